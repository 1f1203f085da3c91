//! Weapon families, the dodge, scrolls, relics, companions, potions and lag.

use selda_protocol::{Code, Effect, Entity, Event, Force, Status};
use selda_world::{Aiming, Intent, Point, TICKS_PER_SECOND, TILE, WALK_SPEED};

use crate::{GREENWOOD, Game, HUB, attack};

/// A sturdy hero this many units west of the first monster of a kind.
fn facing(area: &str, key: &str, west: u16, worn: &[&str]) -> (Game, Entity, Entity) {
    let mut game = Game::in_area(area);
    let (monster, lair) = game.lair(key);
    let player = game.enter_with(Some(Point { x: lair.x - west, ..lair }), 1000, worn);
    (game, player, monster)
}

fn strike(game: &mut Game, player: Entity, monster: Entity) -> (u16, Force) {
    loop {
        let seen = game.events.len();
        game.intend(player, attack(monster));
        game.run(1);
        for event in &game.events[seen..] {
            if let Event::Hit { by, damage, force, .. } = *event
                && by == player
            {
                return (damage, force);
            }
        }
        assert!(game.world.tick() < 2000, "it never hits");
    }
}

fn await_windup(game: &mut Game) -> u16 {
    game.next(|event| if let Event::Windup { ticks, .. } = event { Some(*ticks) } else { None })
}

#[test]
fn every_third_slash_is_a_hard_one() {
    let (mut game, player, boss) = facing("greenwood_arena", "bramble_king", 300, &["training_sword"]);
    let forces = [(); 6].map(|()| strike(&mut game, player, boss).1 == Force::Strong);
    assert_eq!(forces, [false, false, true, false, false, true]);
}

#[test]
fn a_guard_turns_a_slash_but_not_a_thrust_which_is_hardest_at_the_tip() {
    for (weapon, force) in [("training_sword", Force::Blocked), ("training_spear", Force::Plain)] {
        let (mut game, player, crab) = facing("reef", "shell_crab", 200, &[weapon]);
        await_windup(&mut game);
        assert_eq!(strike(&mut game, player, crab).1, force, "{weapon}");
    }
    let (mut game, player, boss) = facing("greenwood_arena", "bramble_king", 600, &["training_spear"]);
    assert_eq!(strike(&mut game, player, boss).1, Force::Strong);
}

#[test]
fn a_smash_knocks_a_monster_out_of_its_attack() {
    let (mut game, player, capling) = facing("greenwood", "capling", 200, &["training_maul"]);
    strike(&mut game, player, capling);
    game.run_until(|game| !game.hits_on(player).is_empty() && game.world.tick() > 70);
    let (ticks, hurt) = (await_windup(&mut game), game.hits_on(player).len());
    let before = game.at(capling).distance(game.at(player));
    strike(&mut game, player, capling);
    game.run(3);
    assert!(game.at(capling).distance(game.at(player)) > before + 100);
    game.run(u32::from(ticks) - 3);
    assert_eq!(game.hits_on(player).len(), hurt);
}

#[test]
fn a_roll_passes_through_a_blow_and_cannot_be_hurried() {
    let (mut game, player, _) = facing("greenwood", "moss_slime", 200, &["training_sword"]);
    let ticks = await_windup(&mut game);
    game.run(u32::from(ticks) - 1);
    game.intend(player, Intent::Dodge { seq: 1, dx: 1.0, dy: 0.0 });
    game.next(|event| matches!(event, Event::Evade { .. }).then_some(()));
    assert_eq!(game.hp(player), 1000);

    let mut game = Game::new(HUB, 1);
    let player = game.enter(None);
    game.intend(player, Intent::Dodge { seq: 1, dx: 0.0, dy: 1.0 });
    game.run(12);
    assert_eq!(game.at(player).y, game.world.map().arrival.y + 10 * WALK_SPEED);
    for seq in 2..230 {
        game.intend(player, Intent::Dodge { seq, dx: 0.0, dy: 0.0 });
        game.run(1);
    }
    assert_eq!(game.events.iter().filter(|event| matches!(event, Event::Dodge { .. })).count(), 11);
}

#[test]
fn a_blow_lands_where_the_player_saw_the_monster_but_only_so_long_ago() {
    for (late_by, lands) in [(5, true), (12, false)] {
        let (mut game, bait, boar) = facing("greenwood", "thorn_boar", 900, &["training_sword"]);
        let ticks = await_windup(&mut game);
        let lair = game.at(boar);
        let player = game.enter(Some(Point { x: lair.x + 300, ..lair }));
        game.run(ticks.into());
        let seen = game.world.tick() - 1;
        game.run(late_by - 1);
        assert!(game.at(boar).distance(game.at(player)) > 700 && game.hp(bait) < 1000, "it has charged off");
        game.intend(player, Intent::Attack(Aiming { direction: (-1.0, 0.0), seen: Some(seen), target: None }));
        game.run(1);
        assert_eq!(!game.hits_on(boar).is_empty(), lands, "{late_by} ticks late");
    }
}

#[test]
fn scrolls_burn_mend_shield_and_hold() {
    let read = |game: &mut Game, player| {
        game.intend(player, Intent::Scroll(Aiming::default()));
        game.next(|event| if let Event::Cast { effect, .. } = event { Some(*effect) } else { None })
    };
    let (mut game, player, slime) = facing("greenwood", "moss_slime", 3 * TILE, &["training_sword", "scroll_ember"]);
    assert_eq!((read(&mut game, player), game.hp(slime)), (Effect::Damage, 0));
    assert_eq!(game.world.intend(player, Intent::Scroll(Aiming::default())).unwrap_err().error, Code::NotReady);

    let (mut game, friend, _) = facing("greenwood", "moss_slime", 200, &["training_sword"]);
    assert_eq!(game.world.intend(friend, Intent::Scroll(Aiming::default())).unwrap_err().error, Code::NotOwned);
    game.run_until(|game| game.hp(friend) < 1000);
    let beside = Some(Point { x: game.at(friend).x - 2 * TILE, ..game.at(friend) });
    let [healer, warder, binder] = ["scroll_mending", "scroll_bark", "scroll_roots"]
        .map(|it| game.enter_with(beside, 60, &["training_sword", it]));
    assert_eq!((read(&mut game, healer), game.hp(friend)), (Effect::Heal, 1000));
    assert_eq!(read(&mut game, warder), Effect::Shield);
    let force = game.next(|event| if let Event::Hit { force, .. } = event { Some(*force) } else { None });
    assert_eq!((force, game.hp(friend)), (Force::Blocked, 1000));
    await_windup(&mut game);
    let hits = game.hits_on(friend).len();
    assert_eq!(read(&mut game, binder), Effect::Control);
    game.run(50);
    assert_eq!(game.hits_on(friend).len(), hits);
}

#[test]
fn relics_change_the_rules() {
    let (mut game, player, slime) = facing("greenwood", "moss_slime", 200, &["training_sword", "thorn_crown"]);
    game.run_until(|game| game.hits_on(player).len() == 3);
    assert!(game.hits_on(slime).is_empty());
    strike(&mut game, player, slime);
    game.run_until(|game| game.hits_on(player).len() == 4);
    assert_eq!(game.hits_on(slime)[1], game.hits_on(player)[3]);

    let (mut game, player, boss) = facing("greenwood_arena", "bramble_king", 300, &["training_sword", "leech_pearl"]);
    game.run_until(|game| game.hp(player) < 1000);
    let before = game.hp(player);
    strike(&mut game, player, boss);
    assert_eq!(game.hp(player), before + 1);

    let (mut game, player, boss) = facing("greenwood_arena", "bramble_king", 300, &["training_sword", "gale_feather"]);
    game.intend(player, Intent::Dodge { seq: 1, dx: 1.0, dy: 0.0 });
    let (damage, _) = strike(&mut game, player, boss);
    assert!(damage >= 14 && game.events.contains(&Event::Dodge { entity: player, cooldown: 12 }), "{damage}");
}

#[test]
fn a_companion_helps_only_a_keeper_who_fights() {
    let (mut game, player, boss) = facing("greenwood_arena", "bramble_king", 300, &["training_sword", "pet_fox"]);
    game.run(6 * TICKS_PER_SECOND);
    assert!(game.hits_on(boss).is_empty());
    strike(&mut game, player, boss);
    game.run(20 * TICKS_PER_SECOND);
    assert_eq!(game.hits_on(boss)[1..], [7, 7, 7]);
}

#[test]
fn a_potion_is_for_the_hurt_and_not_twice_running() {
    let mut game = Game::new(GREENWOOD, 1);
    let player = game.enter(Some(game.lair("moss_slime").1));
    assert!(game.world.may_drink(player).is_err());
    game.run_until(|game| game.hp(player) < 50);
    game.world.may_drink(player).unwrap();
    game.world.drink(player, 1);
    assert!(game.world.may_drink(player).is_err());
    game.run(8 * TICKS_PER_SECOND);
    game.world.may_drink(player).unwrap();
}

#[test]
fn a_shock_slows_and_venom_goes_on_hurting() {
    let ailed = |event: &Event| if let Event::Status { status, .. } = event { Some(*status) } else { None };
    let (mut game, player, _) = facing("reef", "drift_jelly", 200, &["training_sword"]);
    assert_eq!(game.next(ailed), Status::Slowed);
    game.intend(player, Intent::Move { seq: 1, dx: 1.0, dy: 0.0 });
    game.run(1);
    assert_eq!(game.world.player_view(player).unwrap().motion.vx, 40);

    let (mut game, player, _) = facing("glassdune", "glass_scorpion", 200, &["training_sword"]);
    assert_eq!(game.next(ailed), Status::Poisoned);
    game.next(|event| matches!(event, Event::Hit { by, damage: 40, .. } if *by == player).then_some(()));
}
