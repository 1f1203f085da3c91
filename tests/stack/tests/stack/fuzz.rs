//! Each decoder of client input, fed mutations of what is sound.

mod decoders;
mod http;
mod rounds;
mod sockets;

use std::{cell::Cell, sync::Once};

use rand::Rng;
use selda_protocol::Request;
use serde_json::{Value, json};

use self::rounds::Rounds;

const ID: &str = "7f0c1a52-3b1e-4c57-9a43-0d6f5e2b8c19";
const ADDRESS: &str = "MemoSq4gqABAXKb96qnH8TysNcWxMyWCqXgDLGmfcHr";

/// Between the bars: what parsers, Postgres, pages and people's eyes are apt to trip on.
const AWKWARD: &str = "| |\0|\r\n|\t|\u{a0}|\u{202e}|\u{200d}|\u{feff}|\u{301}|\u{3164}|\u{fdfa}|\u{10ffff}|İ|ß|Ｚ|👩‍👩‍👧|１|'|\"|\\|%|_|\
    <b>|../|/|,|.|-|+|e9|0|-1|0.0000001|2147483648|4294967296|9223372036854.775808|18446744073709.551615|99999999999999999999999|\
    NaN|null|marketplace|greenwood_arena|thorn_blade|healing_draught|Fuzzer|Bystander";

impl Rounds {
    fn text(&mut self, sound: &str) -> String {
        let awkward = *self.pick(&AWKWARD.split('|').collect::<Vec<_>>());
        let cut = sound.floor_char_boundary(self.rng.random_range(0..=sound.len()));
        match self.rng.random_range(0..8) {
            0 | 1 => awkward.into(),
            2 => String::from_utf8_lossy(&self.bytes(sound.as_bytes())).into(),
            3 => [sound, &awkward.repeat(*self.pick(&[3, 20, 100]))].concat(),
            4 => [&sound[..cut], &self.rng.random::<char>().to_string(), &sound[cut..]].concat(),
            5 => self.text(&[awkward, sound].concat()),
            _ => [&sound[..cut], awkward, &sound[cut..]].concat(),
        }
    }

    /// Changes one part, mostly to another of its type, so that much of it gets past the parser.
    fn json(&mut self, value: &mut Value) {
        let numbers =
            json!([0, -1, 1, 255, 256, 10_001, 65_536, u32::MAX, i64::MIN, u64::MAX, 0.5, -1e-40, 3.4e38, 1e300]);
        let others = json!([null, true, "", "1", 1, [], {}, [[[null]]], { "type": "ping" }]);
        match value {
            _ if self.rng.random_ratio(1, 12) => *value = self.pick(others.as_array().unwrap()).clone(),
            Value::String(text) => *text = self.text(text),
            Value::Array(items) if !items.is_empty() && self.rng.random_ratio(1, 4) => {
                *items = vec![items[0].clone(); *self.pick(&[0, 2, 13, 40])];
            }
            Value::Array(items) if !items.is_empty() => {
                let place = self.rng.random_range(0..items.len());
                self.json(&mut items[place]);
            }
            Value::Object(fields) => {
                let names: Vec<String> = fields.keys().filter(|name| *name != "type").cloned().collect();
                let name = if names.is_empty() { "extra".into() } else { self.pick(&names).clone() };
                if self.rng.random_ratio(1, 8) {
                    fields.remove(&name);
                } else {
                    self.json(fields.entry(name).or_insert(Value::Null));
                }
            }
            _ => *value = self.pick(numbers.as_array().unwrap()).clone(),
        }
    }

    fn changed(&mut self, sound: &Value) -> Value {
        let mut value = sound.clone();
        (0..self.rng.random_range(1..=2)).for_each(|_| self.json(&mut value));
        value
    }
}

/// One sound request of each type in the app's generated types, so that a new message is fuzzed from the day it exists.
fn requests() -> Vec<Value> {
    let names = json!({
        "wallet": ADDRESS, "message": "text", "signature": "1111", "transaction": "AA==", "guestToken": "token",
        "resumeToken": "token", "token": "token", "id": ID, "partyId": ID, "roomId": ID, "name": "Bystander",
        "primaryColor": "#fa0", "area": "greenwood", "goal": "greenwood", "npc": "merchant", "quest": "quest",
        "scope": "local", "text": "Hello", "offence": "spam", "note": "note", "slot": "weapon", "action": "trust",
    });
    let mut fields = json!({
        "plot": 1, "seq": 1, "dx": 1, "dy": 0, "target": 1, "tick": 1, "node": 0, "item": "wolf_pelt", "quantity": 1,
        "items": [{ "item": "wolf_pelt", "quantity": 1 }], "selda": "1", "minimum": "1", "amount": "1.5", "price": "2",
        "sol": "0.01", "key": "key", "delivery": "player", "version": 1, "ready": true, "accept": true,
    });
    fields.as_object_mut().unwrap().extend(names.as_object().unwrap().clone());
    let generated = include_str!("../../../../app/src/generated/protocol.ts");
    let listed = generated.split("export type ").find(|declared| declared.starts_with("Request =")).unwrap();
    let mut all = vec![json!({ "type": "character:update", "name": "Second", "primaryColor": "#fa0" })];
    for rest in listed.split("\"type\": \"").skip(1) {
        fields["type"] = rest.split('"').next().into();
        // A type with a field that is not above is fuzzed through its refusals.
        all.push(Request::parse(&fields.to_string()).map_or_else(|_| fields.clone(), |request| json!(request)));
    }
    assert!(all.iter().filter(|request| Request::parse(&request.to_string()).is_ok()).count() > 60);
    all
}

/// The panics on this thread so far. A test's relay runs on the test's thread, and tokio would hide a task's panic.
fn panics() -> u32 {
    thread_local!(static COUNT: Cell<u32> = const { Cell::new(0) });
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let usual = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            COUNT.set(COUNT.get() + 1);
            usual(panic);
        }));
    });
    COUNT.get()
}
