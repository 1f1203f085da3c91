//! The decoders that are plain functions.

use std::net::IpAddr;

use rand::Rng;
use selda_protocol::{Code, Event, Motion, Request, Selda, Sol, Tick, frame_type, text};
use selda_relay::{Network, client_address, parse_wallet};
use serde_json::json;
use warp::http::{HeaderMap, HeaderValue};

use super::{ADDRESS, Rounds, requests};

#[test]
fn a_frame_is_refused_in_a_short_sentence_or_reads_back_the_same() {
    let (mut rounds, sound, mut accepted) = (Rounds::new(20_000, 1), requests(), 0);
    while rounds.another() {
        let request = rounds.pick(&sound);
        let frame = match rounds.rng.random_ratio(1, 4) {
            true => rounds.text(&request.to_string()),
            false => rounds.changed(request).to_string(),
        };
        assert!(frame_type(&frame).is_none_or(|name| name.chars().count() <= 40));
        match Request::parse(&frame) {
            // JSON cannot hold the infinity that a huge direction becomes, and the rules must refuse it.
            Ok(request) if format!("{request:?}").contains("inf") && selda_world::Intent::of(&request).is_err() => {}
            Ok(request) => {
                assert_eq!(Request::parse(&json!(request).to_string()), Ok(request), "{frame}");
                accepted += 1;
            }
            Err(refusal) => {
                assert!(matches!(refusal.error, Code::BadMessage | Code::UnknownType), "{frame}");
                assert!((10..250).contains(&refusal.message.chars().count()), "{refusal}");
            }
        }
    }
    assert!(accepted > 5000, "{accepted}");
}

#[test]
fn an_amount_is_exactly_its_digits_and_an_address_its_own_spelling() {
    let mut rounds = Rounds::new(20_000, 1);
    while rounds.another() {
        let units = rounds.rng.random::<u64>() >> rounds.rng.random_range(0..64);
        assert_eq!(
            (Selda(units).to_string().parse(), Sol(units).to_string().parse()),
            (Ok(Selda(units)), Ok(Sol(units)))
        );
        let typed = rounds.text(&Selda(units).to_string());
        let digits = |text: &str| {
            let (whole, fraction) = text.trim().split_once('.').unwrap_or((text.trim(), ""));
            (whole.trim_start_matches('0').to_string(), fraction.trim_end_matches('0').to_string())
        };
        let read = [typed.parse::<Selda>().map(|it| it.to_string()), typed.parse::<Sol>().map(|it| it.to_string())];
        for shown in read.into_iter().flatten() {
            assert_eq!(digits(&shown), digits(&typed), "{typed:?}");
        }
        let typed = rounds.text(ADDRESS);
        assert!(parse_wallet(&typed).ok().is_none_or(|wallet| wallet.to_string() == typed.trim()), "{typed:?}");
    }
}

#[test]
fn names_and_chat_come_out_as_one_clean_line_that_stays_as_it_is() {
    let mut rounds = Rounds::new(10_000, 1);
    while rounds.another() {
        let sound = *rounds.pick(&["Zoë the Bold", "李雷", "محمد", "नमस्ते", "한글", "a b", "#12ab9f"]);
        let typed = rounds.text(sound);
        for read in [text::name, text::chat, text::color] {
            match read(&typed) {
                Ok(clean) => {
                    let is_hidden = |c: char| c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2028}');
                    assert!(!clean.is_empty() && clean.trim() == clean && !clean.contains(is_hidden), "{typed:?}");
                    assert_eq!(read(&clean).as_ref(), Ok(&clean), "{typed:?}");
                }
                Err(refusal) => assert!(refusal.message.ends_with('.')),
            }
        }
        // Postgres cannot index a key of more than about 2,700 bytes.
        let key = text::name(&typed).map(|name| text::name_key(&name));
        assert!(key.ok().is_none_or(|key| (1..2000).contains(&key.len())), "{typed:?}");
        assert!(!text::key(&typed).contains(['\0', ' ']), "{typed:?}");
    }
}

#[test]
fn a_tick_is_refused_or_reads_back_the_same() {
    let (mut rounds, mut accepted) = (Rounds::new(50_000, 1), 0);
    let motion = Motion { entity: 9, x: 9000, y: 7000, vx: -45, vy: 45, seq: u64::MAX };
    let events = vec![Event::Swing { entity: 1, aim: (64, -3), finisher: true }, Event::Health { entity: 300, hp: 20 }];
    let first = Tick { tick: 5000, motions: vec![motion; 2], events }.encode();
    // What decodes is mutated further, which reaches the other kinds of event.
    let mut sound = vec![first];
    while rounds.another() {
        let parent = rounds.pick(&sound);
        let frame = rounds.bytes(parent);
        let Some(tick) = Tick::decode(&frame) else { continue };
        assert!(tick.motions.len() + tick.events.len() <= frame.len());
        assert_eq!(Tick::decode(&tick.encode()).as_ref(), Some(&tick), "{frame:?}");
        accepted += 1;
        if sound.len() < 2000 && !tick.events.is_empty() {
            sound.push(tick.encode());
        }
    }
    assert!(accepted > 1000, "{accepted}");
}

#[test]
fn nothing_that_a_client_writes_in_x_forwarded_for_changes_its_address() {
    let mut rounds = Rounds::new(20_000, 1);
    let proxies: [Network; 2] = ["10.0.0.0/8", "fd00::/8"].map(|range| range.parse().unwrap());
    let [proxy, client]: [IpAddr; 2] = ["10.0.0.1", "198.51.100.7"].map(|address| address.parse().unwrap());
    while rounds.another() {
        let sound =
            *rounds.pick(&["192.0.2.1, 10.0.0.2", "[2001:db8::1]:443", "::ffff:10.0.0.3", "10.0.0.0/8", "::/128"]);
        let forged = rounds.bytes(sound.as_bytes());
        if let Ok(range) = rounds.text(sound).parse::<Network>() {
            assert_eq!(client_address(client, &HeaderMap::new(), &[range]), client);
        }
        let appended = *rounds.pick(&["198.51.100.7", " 198.51.100.7:5000 ", "198.51.100.7, fd00::2"]);
        let one_line = vec![[&forged, &b","[..], appended.as_bytes()].concat()];
        for lines in [one_line, vec![forged.clone(), appended.into()], vec![forged]] {
            let mut headers = HeaderMap::new();
            for line in lines.iter().filter_map(|line| HeaderValue::from_bytes(line).ok()) {
                headers.append("x-forwarded-for", line);
            }
            assert_eq!(client_address(client, &headers, &proxies), client, "{headers:?}");
            let read = client_address(proxy, &headers, &proxies);
            let is_appended =
                headers.values().last().is_some_and(|line| line.as_bytes().ends_with(appended.as_bytes()));
            assert!(!is_appended || read == client, "{headers:?}");
        }
    }
}
