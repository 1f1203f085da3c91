//! Who sees whom, as a crowd gathers, mills about and leaves.

use std::collections::{BTreeMap, BTreeSet};

use rand_chacha::{
    ChaCha8Rng,
    rand_core::{RngCore, SeedableRng},
};
use selda_protocol::Entity;
use selda_world::{IN_SIGHT, Intent, NEIGHBOURS, Sight, SightChange};

use crate::{Game, HUB};

#[test]
fn what_each_client_is_told_stays_bounded_and_true() {
    let (mut game, mut sight, mut dice) = (Game::new(HUB, 1), Sight::default(), ChaCha8Rng::seed_from_u64(3));
    let mut told: BTreeMap<Entity, BTreeSet<Entity>> = BTreeMap::new();
    for tick in 0..1500 {
        let someone = told.keys().nth(dice.next_u32() as usize % told.len().max(1)).copied();
        let mut changes = match (someone, dice.next_u32() % 8, tick / 500 % 2) {
            (None, ..) | (_, 0..3, 0) => {
                let entity = game.enter(None);
                let changes = sight.enter(entity, &game.world);
                told.insert(entity, sight.sees(entity).iter().copied().collect());
                changes
            }
            (Some(entity), 3, _) | (Some(entity), 0..2, 1) => {
                told.remove(&entity);
                game.world.leave(entity);
                sight.leave(entity, &game.world)
            }
            (Some(entity), ..) => {
                let [dx, dy] = [(); 2].map(|()| (dice.next_u32() % 3) as f32 - 1.0);
                game.world.intend(entity, Intent::Move { seq: tick, dx, dy }).unwrap();
                vec![]
            }
        };
        game.run(1);
        changes.extend(sight.update(&game.world));
        for SightChange { to, who, appears } in changes {
            let view = told.get_mut(&to).unwrap();
            assert!(if appears { view.insert(who) } else { view.remove(&who) });
        }
        for (&viewer, view) in &told {
            assert!(view.len() == sight.sees(viewer).len() && view.len() <= IN_SIGHT + 1 && view.contains(&viewer));
            assert!(view.iter().all(|&seen| sight.seen_by(seen).contains(&viewer)));
            assert!(sight.is_crowded() || view.len() == told.len());
        }
    }
    assert!(sight.is_crowded());
}

#[test]
fn a_party_sees_itself_across_two_crowds() {
    let (mut game, mut sight) = (Game::new(HUB, 1), Sight::default());
    let mut crowd = vec![];
    for _ in 0..120 {
        let entity = game.enter(None);
        crowd.push(entity);
        sight.enter(entity, &game.world);
        game.world.intend(entity, Intent::Move { seq: 1, dx: 0.0, dy: (entity % 2) as f32 }).unwrap();
    }
    let mut settle = |sight: &mut Sight, party| {
        crowd[118..].iter().for_each(|&member| drop(sight.set_party(member, party)));
        for _ in 0..300 {
            game.run(1);
            sight.update(&game.world);
        }
        assert!(crowd.iter().all(|&viewer| sight.sees(viewer).len() == IN_SIGHT + 1));
        let (one, neighbours) = (crowd[118], Vec::from_iter(sight.neighbours(crowd[118])));
        let fellows = if party.is_some() { &crowd[118..] } else { &crowd[118..119] };
        assert!(fellows.iter().all(|fellow| neighbours.contains(fellow)));
        assert_eq!(neighbours.len(), fellows.len() + NEIGHBOURS.min(sight.seen_by(one).len() - fellows.len()));
        [sight.sees(crowd[118]).contains(&crowd[119]), sight.sees(crowd[119]).contains(&crowd[118])]
    };
    assert_eq!(settle(&mut sight, Some(uuid::Uuid::from_u128(7))), [true; 2]);
    assert_eq!(settle(&mut sight, None), [false; 2]);
}

#[test]
fn two_crowds_apart_each_come_to_see_their_own() {
    let (mut game, mut sight) = (Game::new(HUB, 1), Sight::default());
    let mut crowd = vec![];
    for _ in 0..300 {
        let entity = game.enter(None);
        crowd.push(entity);
        sight.enter(entity, &game.world);
        game.world.intend(entity, Intent::Move { seq: 1, dx: 0.0, dy: (entity % 2) as f32 }).unwrap();
    }
    for _ in 0..300 {
        game.run(1);
        sight.update(&game.world);
    }
    assert!(crowd.iter().all(|&viewer| sight.sees(viewer).len() == IN_SIGHT + 1
        && sight.sees(viewer).iter().all(|seen| seen % 2 == viewer % 2)));
}

#[test]
fn a_players_neighbours_are_the_nearest_of_those_who_see_it() {
    let (mut game, mut sight, mut dice) = (Game::new(HUB, 1), Sight::default(), ChaCha8Rng::seed_from_u64(5));
    for _ in 0..100 {
        let entity = game.enter(None);
        sight.enter(entity, &game.world);
        let [dx, dy] = [(); 2].map(|()| (dice.next_u32() % 200) as f32 / 100.0 - 1.0);
        game.world.intend(entity, Intent::Move { seq: 1, dx, dy }).unwrap();
    }
    for _ in 0..100 {
        game.run(1);
        sight.update(&game.world);
    }
    for (entity, at) in game.world.positions() {
        let neighbours = Vec::from_iter(sight.neighbours(entity));
        let away = |other: &Entity| at.distance(game.world.standing(*other).unwrap().at);
        let furthest = neighbours.iter().map(away).max().unwrap();
        assert_eq!(neighbours.len(), sight.seen_by(entity).len().min(NEIGHBOURS + 1));
        assert!(sight.seen_by(entity).iter().all(|other| neighbours.contains(other) || away(other) >= furthest));
    }
}
