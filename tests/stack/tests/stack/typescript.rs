//! Keeps the app's message types equal to the protocol's. `SELDA_BLESS=1` rewrites them.

use std::collections::BTreeMap;

use selda_protocol::*;
use ts_rs::{Config, TS, TypeVisitor};

struct Declarations {
    config: Config,
    found: BTreeMap<String, String>,
}

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        if T::output_path().is_some() {
            let declaration = format!("{}export {}\n", T::docs().unwrap_or_default(), T::decl(&self.config));
            if self.found.insert(T::ident(&self.config), declaration).is_none() {
                T::visit_dependencies(self);
            }
        }
    }
}

#[test]
fn the_apps_types_are_current() {
    let mut all = Declarations { config: Config::new().with_large_int("number"), found: BTreeMap::new() };
    all.visit::<AdminAction>();
    all.visit::<AdminOrder>();
    all.visit::<AdminView>();
    all.visit::<AdminSession>();
    all.visit::<Roll>();
    all.visit::<HeldClaim>();
    all.visit::<FiledReport>();
    all.visit::<Sanction>();
    all.visit::<Period>();
    all.visit::<RecordEntry>();
    all.visit::<Solvency>();
    all.visit::<Request>();
    all.visit::<Notice>();
    all.visit::<Tick>();
    all.visit::<Catalog>();
    all.visit::<Leaderboard>();
    all.visit::<PublicConfig>();
    all.visit::<PlayerProfile>();
    all.visit::<VaultBoard>();
    all.visit::<VaultProfile>();
    all.visit::<Sales>();
    all.visit::<Holdings>();
    all.visit::<Land>();
    all.visit::<MarketSnapshot>();
    all.visit::<Floors>();

    let body = all.found.into_values().collect::<Vec<_>>().join("\n");
    let body = body.replace(r#" | { "type""#, "\n  | { \"type\"");
    let expected = format!("// Generated from crates/protocol by `./selda generate`.\n\n{body}");
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../app/src/generated/protocol.ts");
    if std::env::var_os("SELDA_BLESS").is_some() {
        std::fs::write(path, &expected).unwrap();
    }
    assert!(std::fs::read_to_string(path).unwrap() == expected, "protocol.ts is stale: run ./selda generate");
}
