//! Walking, walls, and replaying a room.

use rand_chacha::{
    ChaCha8Rng,
    rand_core::{RngCore, SeedableRng},
};
use selda_protocol::Tick;
use selda_world::{Aiming, Intent, Point, TILE, WALK_SPEED};

use crate::{GREENWOOD, Game, HUB};

/// Five players mash their keys for a minute and a half.
fn mash(area: usize, world_seed: u8, mut check: impl FnMut(&Game, Point, Point)) -> Vec<Tick> {
    let (mut game, mut keys) = (Game::new(area, world_seed), ChaCha8Rng::seed_from_u64(1));
    let players: Vec<_> = (0..5).map(|_| game.enter(None)).collect();
    let tick = |seq| {
        let before: Vec<_> = players.iter().map(|&player| game.world.standing(player).unwrap()).collect();
        for &player in &players {
            let mut part = || (keys.next_u32() % 201) as f32 / 100.0 - 1.0;
            let (dx, dy) = (part(), part());
            let intent = match keys.next_u32() % 40 {
                0 => Intent::Move { seq, dx, dy },
                1..8 => Intent::Attack(Aiming { direction: (dx, dy), ..Aiming::default() }),
                _ => continue,
            };
            game.world.intend(player, intent).unwrap();
        }
        let tick = game.world.step(&mut game.rewards);
        players
            .iter()
            .zip(before)
            .filter(|(_, before)| before.hp > 0)
            .for_each(|(&player, before)| check(&game, before.at, game.at(player)));
        tick
    };
    (0..1800).map(tick).collect()
}

#[test]
fn nobody_enters_a_wall_or_outruns_the_speed() {
    for area in [HUB, GREENWOOD] {
        mash(area, 1, |game, from, to| {
            assert!(game.world.map().fits(to) && from.distance(to) <= WALK_SPEED.into(), "{from:?} to {to:?}");
            let mut monsters = game.view().monsters.into_iter().map(|it| Point { x: it.motion.x, y: it.motion.y });
            assert!(monsters.all(|at| game.world.map().fits(at) && !game.world.map().is_safe(at)));
        });
    }
}

#[test]
fn no_input_breaks_any_area() {
    let content = Game::new(HUB, 1).content;
    let gear: Vec<_> = content.items.iter().filter(|item| item.slot.is_some()).collect();
    for (number, area) in content.areas.iter().enumerate() {
        let (mut game, mut dice) = (Game::new(number, 1), ChaCha8Rng::seed_from_u64(number as u64));
        let mut below = |bound: usize| dice.next_u32() as usize % bound.max(1);
        let places = area.map.monsters.iter().map(|spawn| spawn.at);
        let places: Vec<_> = places.chain(area.map.fixtures.iter().map(|fixture| fixture.rect.centre())).collect();
        let mut players = vec![];
        for seq in 0..1500 {
            if seq % 60 == 0 {
                let worn = [(); 8].map(|()| &*gear[below(gear.len())].key);
                let worn = [&[["storm_edge", "tide_trident", "obelisk_maul"][below(3)]], &worn[..]].concat();
                players.push(game.enter_with(places.get(below(places.len())).copied(), 300, &worn));
                if players.len() > 5 {
                    game.world.leave(players.swap_remove(below(5)));
                }
            }
            let [dx, dy] = [(); 2].map(|()| [-1.0, -0.3, 0.0, 1e-30, 1.0][below(5)]);
            let [target, seen] = [(); 2].map(|()| [None, Some(below(30) as u32), Some(u32::MAX)][below(3)]);
            let aiming = Aiming { target, direction: (dx * f32::MAX * 2.0, dy), seen };
            let intent = [
                Intent::Move { seq, dx, dy },
                Intent::Dodge { seq, dx, dy },
                Intent::Attack(aiming),
                Intent::Attack(Aiming::default()),
                Intent::Scroll(aiming),
                Intent::Earn { node: below(30) as u32 },
                Intent::Respawn,
            ];
            let _may_be_refused = game.world.intend(players[below(players.len())], intent[below(intent.len())]);
            game.run(1);
            assert!(players.iter().all(|&player| game.world.map().fits(game.at(player))), "{} at {seq}", area.info.key);
        }
    }
}

#[test]
fn a_seed_and_the_inputs_replay_a_room() {
    let play = |seed| mash(GREENWOOD, seed, |_, _, _| {});
    assert!(play(1) == play(1) && play(1) != play(2));
}

#[test]
fn five_who_arrive_together_stand_apart() {
    let mut game = Game::new(HUB, 1);
    let party = [(); 5].map(|()| game.enter(Some(game.world.next_arrival()))).map(|player| game.at(player));
    assert!((0..5).all(|one| (0..one).all(|other| party[one].distance(party[other]) > TILE.into())), "{party:?}");
}

#[test]
fn a_flood_of_moves_goes_no_further_than_one() {
    let mut game = Game::new(HUB, 1);
    let (honest, flooder) = (game.enter(None), game.enter(None));
    let down = |seq| Intent::Move { seq, dx: 0.0, dy: 1.0 };
    game.world.intend(honest, down(1)).unwrap();
    for _ in 0..10 {
        (0..100).for_each(|seq| game.world.intend(flooder, down(seq)).unwrap());
        game.run(1);
    }
    assert_eq!(game.at(flooder), game.at(honest));
    assert_eq!(game.at(honest).y, game.world.map().arrival.y + 10 * WALK_SPEED);
}

#[test]
fn a_tap_that_lag_puts_into_one_tick_still_moves() {
    let mut game = Game::new(HUB, 1);
    let player = game.enter(None);
    for (seq, dx) in [(1, 1.0), (2, 0.0)] {
        game.world.intend(player, Intent::Move { seq, dx, dy: 0.0 }).unwrap();
    }
    game.run(5);
    assert_eq!(game.at(player).x, game.world.map().arrival.x + WALK_SPEED);
    assert!(game.world.is_idle());
}

#[test]
fn a_saved_place_inside_a_wall_becomes_the_arrival_and_a_new_home_puts_people_at_its_door() {
    let mut game = Game::new(HUB, 1);
    for walled in [Point { x: 0, y: 0 }, Point { x: u16::MAX, y: u16::MAX }] {
        let player = game.enter(Some(walled));
        assert_eq!(game.at(player), game.world.map().arrival);
    }
    let plot = game.world.map().plots[0];
    let inside = Point { y: plot.door().y - 2 * TILE, ..plot.door() };
    let player = game.enter(Some(inside));
    assert_eq!(game.at(player), inside);
    game.world.set_home(plot.number, 1);
    game.world.intend(player, Intent::Move { seq: 1, dx: 0.0, dy: -1.0 }).unwrap();
    game.run(20);
    assert!(game.at(player).distance(plot.door()) < TILE.into());
    game.world.set_home(plot.number, 0);
    assert!(game.world.map().fits(inside));
}
