//! Monsters, loot and trees.

use selda_protocol::{Code, Event};
use selda_world::{Intent, Point, TICKS_PER_SECOND, TILE};

use crate::{GREENWOOD, Game, attack};

#[test]
fn a_flood_of_attacks_strikes_at_the_weapons_pace() {
    let mut game = Game::new(GREENWOOD, 1);
    let player = game.enter(None);
    for _ in 0..90 {
        (0..50).for_each(|_| game.world.intend(player, attack(0)).unwrap());
        game.run(1);
    }
    assert_eq!(game.events.iter().filter(|event| matches!(event, Event::Swing { .. })).count(), 10);
    assert_eq!(game.hits_on(0).len(), 0, "it is far out of reach");
}

#[test]
fn everyone_who_hurt_a_monster_gets_their_own_loot_and_it_comes_back() {
    let mut game = Game::new(GREENWOOD, 1);
    let (slime, lair) = game.lair("moss_slime");
    let [first, second, onlooker] = [(); 3].map(|()| game.enter(Some(lair)));
    game.fight(&[first, second], slime);
    let rewarded: Vec<_> = game
        .rewards
        .iter()
        .map(|reward| (Some(reward.character), reward.prize.xp, &*reward.prize.items[0].item))
        .collect();
    assert_eq!(rewarded, [first, second].map(|player| (game.world.character(player), 10, "slime_gel")));

    game.rewards.clear();
    game.world.intend(onlooker, attack(slime)).unwrap();
    game.run(5);
    assert!(game.rewards.is_empty(), "a corpse gives nothing");
    game.run_until(|game| game.hp(slime) == 24);
}

#[test]
fn a_new_hero_beats_a_slime_on_any_seed_and_falls_to_the_wolf() {
    for seed in 0..20 {
        let mut game = Game::new(GREENWOOD, seed);
        let (slime, lair) = game.lair("moss_slime");
        let player = game.enter(Some(lair));
        game.fight(&[player], slime);
        assert_eq!(game.rewards.len(), 1, "seed {seed}");
    }
    let mut game = Game::new(GREENWOOD, 1);
    let player = game.enter(Some(game.lair("dusk_wolf").1));
    game.run_until(|game| game.world.standing(player).unwrap().hp == 0);
    let fell_at = game.at(player);
    game.world.intend(player, Intent::Move { seq: 1, dx: 1.0, dy: 0.0 }).unwrap();
    game.run(TICKS_PER_SECOND);
    assert!(game.at(player) == fell_at && !game.world.is_safe(player));
    game.run_until(|game| game.world.standing(player).unwrap().hp == 60);
    assert!(game.at(player) == game.world.map().arrival && game.world.is_safe(player));
}

#[test]
fn a_blow_is_announced_and_misses_whoever_steps_away() {
    for (dx, hits) in [(0.0, 1), (-1.0, 0)] {
        let mut game = Game::new(GREENWOOD, 1);
        let (slime, lair) = game.lair("moss_slime");
        let player = game.enter(Some(Point { x: lair.x - 200, ..lair }));
        game.run_until(|game| game.events.iter().any(|event| matches!(event, Event::Windup { .. })));
        assert!(!game.world.is_safe(player));
        game.world.intend(player, Intent::Move { seq: 1, dx, dy: 0.0 }).unwrap();
        game.run_until(|game| {
            game.events.iter().any(|event| matches!(event, Event::Swing { entity, .. } if *entity == slime))
        });
        assert_eq!(game.hits_on(player).len(), hits);
    }
}

#[test]
fn a_monster_gives_up_at_safe_ground_and_mends() {
    let mut game = Game::new(GREENWOOD, 1);
    let (slime, lair) = game.lair("moss_slime");
    let player = game.enter(Some(Point { x: lair.x - TILE, ..lair }));
    game.world.intend(player, attack(slime)).unwrap();
    game.run(1);
    assert_eq!(game.hits_on(slime).len(), 1);
    game.world.intend(player, Intent::Move { seq: 1, dx: -1.0, dy: 0.0 }).unwrap();
    game.run_until(|game| game.world.map().is_safe(game.at(player)));
    assert!(game.world.is_safe(player));
    game.run_until(|game| game.hp(slime) == 24);
}

#[test]
fn a_tree_takes_its_time_from_close_by_and_then_must_regrow() {
    let mut game = Game::new(GREENWOOD, 1);
    let map = game.world.map();
    let (node, &(_, tree)) = (0..).zip(&map.nodes).find(|(_, (key, at))| key == "oak" && map.is_safe(*at)).unwrap();
    let (far, near) = (game.enter(None), game.enter(Some(Point { y: tree.y - TILE, ..tree })));
    let earn =
        |game: &mut Game, player| game.world.intend(player, Intent::Earn { node }).map_err(|refusal| refusal.error);
    assert_eq!(earn(&mut game, far), Err(Code::TooFar));

    // A swing spoils the work, and asking again and again does not hurry it.
    earn(&mut game, near).unwrap();
    game.run(30);
    game.world.intend(near, attack(0)).unwrap();
    game.run(30);
    for _ in 0..40 {
        assert!(game.rewards.is_empty());
        earn(&mut game, near).unwrap();
        game.run(1);
    }
    assert_eq!((game.rewards.len(), &*game.rewards[0].prize.items[0].item), (1, "oak_timber"));
    assert_eq!(earn(&mut game, near), Err(Code::NotReady));
    game.run(400);
    assert_eq!(earn(&mut game, near), Ok(()));
}
