//! A served world whose every process can be ended and started again: relays, Postgres, Valkey and the localnet.

use std::{collections::BTreeMap, fs, os::unix::fs::symlink, path::Path};

use nix::sys::signal::Signal;
use selda_cli::dev::{Localnet, Postgres, Valkey, locations};
use selda_client::{Chain, PROGRAM_ID, Signer};
use selda_stack_tests::{Operator, SLOT_MS, Serving, TestChain};
use serde_json::{Value, json};
use sqlx::{Connection, PgConnection};

use super::{
    door::Door,
    signals::{self, Minder, Paused},
};

/// What one felling of an oak pays here.
pub const OAK_XP: i64 = 4;
pub const OAK_TIMBER: i64 = 2;
pub const BAZAAR_FEE_BPS: i64 = 250;
pub const SOL_PRICE: i64 = 10;
const LOG_LINES_SHOWN: usize = 40;

/// Budgets that a day of bots does not reach.
const SETTINGS: &[(&str, &str)] = &[
    ("SELDA_ECONOMY_WALLET_PER_DAY", "100000"),
    ("SELDA_ECONOMY_WORLD_PER_HOUR", "1000000"),
    ("SELDA_ECONOMY_CLAIMS_PER_HOUR", "3600"),
    ("SELDA_ECONOMY_SOL_SALES_PER_DAY", "100"),
    ("SELDA_ECONOMY_SOL_PER_WALLET_PER_DAY", "100"),
    ("SELDA_ECONOMY_VOUCHER_SECONDS", "30"),
    ("SELDA_TRUSTED_PROXIES", "127.0.0.1"),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Part {
    Postgres,
    Valkey,
    Rpc,
    /// Last, since a relay is started after what it needs.
    Relay(usize),
}

struct Relay {
    /// First, so that it goes first.
    minder: Option<Minder>,
    serving: Serving,
}

pub struct World {
    // Fields drop in this order, and the operator's folder holds the others' files.
    relays: BTreeMap<usize, Relay>,
    postgres: Option<Postgres>,
    /// A relay that is alone has none.
    valkey: Option<Valkey>,
    pub doors: BTreeMap<Part, Door>,
    pub chain: TestChain,
    pub operator: Operator,
    pub database_url: String,
}

/// The game's content, but an oak is felled in half a second from where one arrives, regrows at once and always pays the same.
fn write_content(dir: &Path) {
    let shipped = locations::root().join("content");
    let mut nodes: Vec<Value> = serde_json::from_slice(&fs::read(shipped.join("nodes.json")).unwrap()).unwrap();
    let oak = nodes.iter_mut().find(|node| node["key"] == "oak").unwrap();
    (oak["work"], oak["respawn"], oak["reach"], oak["xp"]) = (10.into(), 1.into(), 2560.into(), OAK_XP.into());
    oak["loot"] = json!([{ "item": "oak_timber", "percent": 100, "quantity": [OAK_TIMBER, OAK_TIMBER] }]);
    fs::create_dir(dir).unwrap();
    fs::write(dir.join("nodes.json"), json!(nodes).to_string()).unwrap();
    for entry in fs::read_dir(shipped).unwrap().map(Result::unwrap).filter(|it| it.file_name() != "nodes.json") {
        symlink(entry.path(), dir.join(entry.file_name())).unwrap();
    }
}

/// On any free port, as its last may have been taken since, and always with one password.
async fn start_valkey(operator: &Operator) -> Valkey {
    let password = operator.admin.pubkey().to_string();
    Valkey::start_with(&operator.file("valkey"), &password).await.unwrap()
}

impl World {
    pub async fn start(relays: usize) -> Self {
        let (mut operator, mut chain, postgres) = Operator::with_world().await;
        let mut doors = BTreeMap::new();
        for part in [Part::Postgres, Part::Rpc].into_iter().chain((0..relays).map(Part::Relay)) {
            doors.insert(part, Door::new().await);
        }
        let (database_url, rpc_url) =
            (doors[&Part::Postgres].open(postgres.url()), doors[&Part::Rpc].open(chain.url()));
        chain.rpc = Chain::new(&rpc_url, PROGRAM_ID);
        let content = operator.file("content");
        write_content(&content);
        operator.environment.extend(SETTINGS.iter().map(|&(name, value)| (name, value.into())));
        operator.environment.extend([
            ("SELDA_DATABASE_URL", database_url.clone()),
            ("SELDA_RPC_URL", rpc_url),
            ("SELDA_CONTENT_DIR", content.display().to_string()),
            ("SELDA_ECONOMY_SOL_PRICE", SOL_PRICE.to_string()),
            ("SELDA_ECONOMY_BAZAAR_FEE_BPS", BAZAAR_FEE_BPS.to_string()),
        ]);
        let mut valkey = None;
        if relays > 1 {
            let (door, server) = (Door::new().await, start_valkey(&operator).await);
            operator.environment.push(("SELDA_VALKEY_URL", door.open(&server.url())));
            doors.insert(Part::Valkey, door);
            valkey = Some(server);
        }
        let mut world =
            Self { relays: BTreeMap::new(), postgres: Some(postgres), valkey, doors, chain, operator, database_url };
        world.start_relays().await;
        world
    }

    pub fn parts(&self) -> Vec<Part> {
        self.doors.keys().copied().collect()
    }

    fn relay_parts(&self) -> Vec<Part> {
        self.parts().into_iter().filter(|part| matches!(part, Part::Relay(_))).collect()
    }

    pub fn relay_ports(&self) -> Vec<u16> {
        self.relay_parts().iter().map(|part| self.doors[part].port).collect()
    }

    pub async fn database(&self) -> PgConnection {
        PgConnection::connect(&self.database_url).await.unwrap()
    }

    pub fn pause(&self, part: Part) -> Paused {
        Paused::new(self.process(part))
    }

    fn process(&self, part: Part) -> u32 {
        let id = match part {
            Part::Postgres => self.postgres.as_ref().and_then(Postgres::pid),
            Part::Valkey => self.valkey.as_ref().and_then(Valkey::id),
            Part::Rpc => self.chain.localnet.pid(),
            Part::Relay(number) => self.relays[&number].serving.pid(),
        };
        id.unwrap_or_else(|| panic!("{part:?} is not running"))
    }

    /// SIGKILL, for all of its processes at one instant. [`Self::restart`] must follow.
    pub fn kill(&mut self, part: Part) {
        self.doors[&part].shut();
        self.pause(part).kill();
    }

    /// Asks it to stop, and does not wait. [`Self::restart`] must follow.
    pub fn terminate(&mut self, part: Part) {
        self.doors[&part].shut();
        // At SIGTERM Postgres would wait for its clients to leave.
        signals::send(if part == Part::Postgres { Signal::SIGINT } else { Signal::SIGTERM }, self.process(part));
    }

    /// Waits until it has ended, and starts it again on what it left behind.
    pub async fn restart(&mut self, part: Part) {
        match part {
            Part::Postgres => {
                self.postgres.take().unwrap().exited().await;
                let postgres = Postgres::start(&self.operator.file("postgres")).await.unwrap();
                self.doors[&part].open(postgres.url());
                self.postgres = Some(postgres);
            }
            Part::Valkey => {
                self.valkey.take().unwrap().exited().await;
                let valkey = start_valkey(&self.operator).await;
                self.doors[&part].open(&valkey.url());
                self.valkey = Some(valkey);
            }
            Part::Rpc => {
                self.chain.localnet.exited().await;
                let (dir, authority) = (self.chain.dir.path().join("chain"), self.chain.keys.admin.pubkey());
                self.chain.localnet = Localnet::start(&dir, authority, SLOT_MS, None).await.unwrap();
                self.doors[&part].open(self.chain.url());
            }
            Part::Relay(number) => {
                self.bury(number).await;
                let serving = self.operator.serve().await;
                self.doors[&part].open(&format!("http://127.0.0.1:{}", serving.port));
                let minder = Some(Minder::new(Signal::SIGKILL, &[serving.pid().unwrap()]));
                self.relays.insert(number, Relay { minder, serving });
            }
        }
    }

    /// A relay ends only by SIGKILL or cleanly, and never panics.
    async fn bury(&mut self, number: usize) {
        let Some(relay) = self.relays.get_mut(&number) else { return };
        relay.minder.take().into_iter().for_each(Minder::dismiss);
        let (status, log) = (relay.serving.exited().await, relay.serving.log());
        assert!(status.code().is_none_or(|code| code == 0), "relay {number} ended with {status}");
        assert_eq!(log.lines().find(|line| line.contains("panicked")), None);
        self.relays.remove(&number);
    }

    pub async fn start_relays(&mut self) {
        for part in self.relay_parts() {
            self.restart(part).await;
        }
    }

    pub async fn stop_relays(&mut self) {
        for number in self.relays.keys().copied().collect::<Vec<_>>() {
            self.terminate(Part::Relay(number));
            self.bury(number).await;
        }
    }
}

impl Drop for World {
    fn drop(&mut self) {
        for (number, relay) in self.relays.iter().filter(|_| std::thread::panicking()) {
            let log = relay.serving.log();
            let lines: Vec<&str> = log.lines().collect();
            println!("relay {number}:\n{}", lines[lines.len().saturating_sub(LOG_LINES_SHOWN)..].join("\n"));
        }
    }
}
