//! Doors, tides, wind and sand; bosses; falling and rising; finding a way; fishing, chests and landmarks.

use selda_protocol::{Deed, Entity, Event, FixtureKind, Selda};
use selda_world::{Fixture, Intent, Point, TICKS_PER_SECOND, TILE};

use crate::{Game, attack};

impl Game {
    fn fixtures(&self, kind: FixtureKind, group: &str) -> Vec<(usize, Fixture)> {
        let all = self.world.map().fixtures.iter().cloned().enumerate();
        all.filter(|(_, it)| it.kind == kind && (group.is_empty() || it.group == group)).collect()
    }

    fn is_on(&self, fixture: usize) -> bool {
        self.world.map().fixtures[fixture].on
    }

    /// Someone stands there for a tick, and is gone.
    fn tread(&mut self, at: Point) {
        let visitor = self.enter(Some(at));
        assert_eq!(self.at(visitor), at);
        self.run(1);
        self.world.leave(visitor);
    }

    fn beside_node(&mut self, key: &str) -> (Entity, u32) {
        let map = self.world.map();
        let (node, &(_, at)) = (0..).zip(&map.nodes).find(|(_, (kind, _))| kind == key).unwrap();
        let (_, shore) = map.flood(map.arrival, 1000, None).approach(at, 400).unwrap();
        (self.enter_with(Some(shore), 1000, &["training_sword"]), node)
    }
}

#[test]
fn a_locked_door_needs_all_its_keys_and_someone_at_it() {
    let mut game = Game::in_area("greenwood_dungeon");
    let (door, Fixture { rect, .. }) = game.fixtures(FixtureKind::Door, "rootgate").remove(0);
    let doorstep = Point { y: rect.to.y + TILE / 2, ..rect.centre() };
    for (_, key) in game.fixtures(FixtureKind::Key, "rootgate") {
        game.tread(doorstep);
        game.tread(key.rect.centre());
        game.run(5);
        assert!(game.is_on(door) && !game.world.map().fits(rect.centre()));
    }
    game.tread(doorstep);
    assert!(!game.is_on(door) && game.world.map().fits(rect.centre()));
}

#[test]
fn timed_switches_must_all_be_down_at_once() {
    for (dawdles, opens) in [(200, false), (100, true)] {
        let mut game = Game::in_area("reef_dungeon");
        let switches = game.fixtures(FixtureKind::Switch, "bells");
        game.tread(switches[0].1.rect.centre());
        game.run(dawdles);
        switches[1..].iter().for_each(|(_, switch)| game.tread(switch.rect.centre()));
        game.run(400);
        assert_eq!(!game.is_on(game.fixtures(FixtureKind::Door, "bells")[0].0), opens);
    }
}

#[test]
fn a_tide_hurts_wind_pushes_and_sand_shoves_aside() {
    let caught_in = |area, kind| {
        let mut game = Game::in_area(area);
        let (number, Fixture { rect, .. }) = game.fixtures(kind, "").remove(0);
        game.run(1);
        game.run_until(|game| !game.is_on(number));
        let player = game.enter_with(Some(rect.centre()), 600, &["training_sword"]);
        game.run_until(|game| game.is_on(number));
        game.run(TICKS_PER_SECOND);
        assert!(game.world.map().fits(game.at(player)));
        let own = |event: &Event| match *event {
            Event::Hit { entity, by, damage, .. } if entity == by => Some(damage),
            _ => None,
        };
        (game.at(player) != rect.centre(), game.events.iter().find_map(own))
    };
    assert_eq!(caught_in("reef_dungeon", FixtureKind::Tide), (false, Some(60)));
    assert_eq!(caught_in("stormpeak_dungeon", FixtureKind::Wind), (true, None));
    assert_eq!(caught_in("glassdune_dungeon", FixtureKind::Sand), (true, Some(100)));
}

#[test]
fn a_boss_grows_with_the_party_passes_three_phases_and_pays_each_member() {
    let mut game = Game::in_area("greenwood_arena");
    let (boss, lair) = game.lair("bramble_king");
    let alone = game.hp(boss);
    let party = [(); 3].map(|()| game.enter_with(Some(lair), 9000, &["copper_sword"]));
    game.run(1);
    assert_eq!(u32::from(game.hp(boss)), u32::from(alone) * 24 / 10);
    (0..3).for_each(|_| game.fight(&party, boss));
    game.run(2);

    let phase = |event: &Event| if let Event::Might { phase, .. } = event { Some(*phase) } else { None };
    assert_eq!(game.events.iter().filter_map(phase).collect::<Vec<_>>(), [1, 2, 3]);
    assert!(game.world.is_cleared() && game.view().monsters.iter().all(|monster| monster.hp == 0));
    let earned: Vec<_> = game.rewards.iter().map(|reward| (reward.deed, reward.prize.selda)).collect();
    assert_eq!(earned, [[(Deed::Slay, Selda::whole(20)); 3], [(Deed::Clear, Selda::ZERO); 3]].concat());
}

#[test]
fn in_a_boss_fight_only_a_friend_raises_the_fallen_and_a_wipe_heals_the_boss() {
    let mut game = Game::in_area("greenwood_arena");
    let (boss, lair) = game.lair("bramble_king");
    let frail = game.enter_with(Some(Point { x: lair.x - 400, ..lair }), 10, &["training_sword"]);
    let far = game.enter_with(Some(Point { x: lair.x + 1500, ..lair }), 9000, &["training_sword"]);
    game.intend(frail, attack(boss));
    game.run_until(|game| game.hp(frail) == 0);
    game.intend(frail, Intent::Respawn);
    game.run(30 * TICKS_PER_SECOND);
    assert!(game.hp(frail) == 0 && game.events.contains(&Event::Fall { entity: frail, ticks: 0 }));

    // Nor does dropping out and coming back.
    let (fell_at, began) = (game.at(frail), game.world.tick());
    let (id, sheet) = (game.world.character(frail).unwrap(), game.sheet(10, &["training_sword"]));
    game.world.leave(frail);
    let frail = game.world.enter(id, sheet, 0, Some(fell_at));
    let friend = game.enter_with(Some(fell_at), 9000, &["training_sword"]);
    game.run_until(|game| game.hp(frail) > 0);
    assert_eq!((game.hp(frail), game.at(frail), game.world.tick() - began), (5, fell_at, 41));

    [far, friend].into_iter().for_each(|player| assert!(game.world.leave(player).is_some()));
    game.run_until(|game| game.hp(frail) == 10);
    let view = game.view().monsters.remove(boss as usize);
    assert_eq!((game.at(frail), view.hp), (game.world.map().arrival, view.max_hp));
}

#[test]
fn a_monster_finds_its_way_round_a_wall() {
    let mut game = Game::in_area("greenwood_arena");
    let ((boss, lair), map) = (game.lair("bramble_king"), game.world.map().clone());
    let flood = map.flood(lair, 40, None);
    let tiles =
        (0..24).flat_map(|row| (0..26).map(move |column| Point { x: column * TILE + 128, y: row * TILE + 128 }));
    let mut hidden = tiles.filter(|&at| flood.approach(at, 0).is_some() && !map.is_clear(lair, at) && !map.is_safe(at));
    let lure = game.enter(Some(lair));
    let player = game.enter_with(hidden.next(), 9000, &["training_sword"]);
    game.run(4);
    game.world.leave(lure);
    game.run_until(|game| {
        game.at(boss).distance(game.at(player)) < 700 && map.is_clear(game.at(boss), game.at(player))
    });
}

#[test]
fn monsters_hide_summon_mend_and_burst() {
    let meet = |area, key| {
        let mut game = Game::in_area(area);
        let (monster, lair) = game.lair(key);
        let before = game.view();
        game.enter_with(Some(lair), 9000, &["training_sword"]);
        (game, monster, before)
    };
    let (mut game, eel, before) = meet("reef", "reef_eel");
    game.run(4);
    assert!(before.monsters[eel as usize].hidden && !game.view().monsters[eel as usize].hidden);

    let (mut game, _, before) = meet("glassdune", "tomb_priest");
    let was_dead = |entity: Entity| before.monsters.get(entity as usize).is_some_and(|monster| monster.hp == 0);
    let minion = game.next(|event| match *event {
        Event::Health { entity, .. } => was_dead(entity).then_some(entity),
        _ => None,
    });
    game.run_until(|game| game.hp(minion) == 0);
    assert!(
        game.rewards.is_empty() && game.events.iter().any(|it| matches!(it, Event::Hit { by, .. } if *by == minion))
    );

    let (mut game, shaman, before) = meet("stormpeak", "goat_shaman");
    game.intend(before.monsters.len() as Entity, attack(shaman));
    game.run_until(|game| !game.hits_on(shaman).is_empty());
    game.run_until(|game| game.hp(shaman) == before.monsters[shaman as usize].max_hp);
}

#[test]
fn a_fish_is_landed_only_by_pulling_while_it_bites() {
    for (pull_after_bite, caught) in [(None, false), (Some(5), true), (Some(25), false)] {
        let mut game = Game::in_area("greenwood");
        let (player, node) = game.beside_node("pond_shoal");
        game.intend(player, Intent::Earn { node });
        match pull_after_bite {
            None => game.run(5),
            Some(ticks) => {
                game.next(|event| matches!(event, Event::Bite { .. }).then_some(()));
                game.run(ticks);
            }
        }
        game.intend(player, Intent::Earn { node });
        game.run(1);
        assert_eq!(game.rewards.iter().any(|reward| reward.prize.items[0].item == "pond_perch"), caught);
        assert_eq!(game.events.contains(&Event::Slip { entity: player }), !caught);
    }
}

#[test]
fn a_chest_and_a_secret_are_each_characters_own() {
    let mut game = Game::in_area("greenwood");
    for opened in 1..=2 {
        let (player, node) = game.beside_node("wood_chest");
        game.intend(player, Intent::Earn { node });
        game.run(20);
        assert_eq!(game.rewards[opened - 1].once, Some(format!("today/greenwood/{node}")));
        assert_eq!((game.found.len(), game.found[opened - 1].prize.renown), (opened, 5));
    }
}
