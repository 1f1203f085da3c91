//! An operator's folder, with settings and keys, and the real `selda` commands that run from it.

use std::{
    fs::{self, File},
    path::PathBuf,
    process::{ExitStatus, Stdio},
};

use nix::{
    sys::signal::{Signal, kill},
    unistd::Pid,
};
use selda_cli::{
    dev::{Postgres, locations},
    keyfile,
};
use selda_client::{Keypair, PROGRAM_ID, Pubkey, Signer};
use serde_json::Value;
use tempfile::TempDir;
use tokio::{
    io::{AsyncBufReadExt, BufReader},
    process::{Child, Command},
};

use crate::{PATIENCE, TestChain};

pub struct Operator {
    dir: TempDir,
    pub admin: Keypair,
    /// Given to every command.
    pub environment: Vec<(&'static str, String)>,
}

/// A running `selda serve`.
pub struct Serving {
    child: Child,
    log: PathBuf,
    pub port: u16,
}

impl Operator {
    /// With `selda.toml` made from the example, and `admin.json` and `relay.json` beside it.
    pub fn new(rpc_url: &str, program: &Pubkey) -> Self {
        let operator = Self { dir: tempfile::tempdir().unwrap(), admin: Keypair::new(), environment: vec![] };
        let settings = fs::read_to_string(locations::root().join("selda.example.toml")).unwrap();
        let settings = settings
            .replace("http://127.0.0.1:8899", rpc_url)
            .replace("program_id = \"\"", &format!("program_id = \"{program}\"\napp_dir = \".\""))
            .replace("# app_dir = \"app/dist\"", "")
            .replace("127.0.0.1:7777", "127.0.0.1:0");
        fs::write(operator.file("selda.toml"), settings).unwrap();
        fs::write(operator.file("index.html"), "<!doctype html>").unwrap();
        keyfile::write(&operator.file("admin.json"), &operator.admin).unwrap();
        keyfile::write(&operator.file("relay.json"), &Keypair::new()).unwrap();
        operator
    }

    /// A new database, and a localnet whose development keys have given way to the operator's.
    pub async fn with_world() -> (Self, TestChain, Postgres) {
        let chain = TestChain::start().await;
        let mut operator = Self::new(chain.url(), &PROGRAM_ID);
        let (first, admin, selda) = (&chain.keys.admin, operator.admin.pubkey(), &chain.deployment);
        let take_over = async {
            tokio::join!(chain.fund(&admin, "0"), async { chain.fund(&operator.relay_key().pubkey(), "0").await });
            chain.act(first, |selda, first| selda.admin_propose(first, Some(admin))).await;
            chain.rpc.send(&[selda.admin_accept(&admin)], &operator.admin).await.unwrap();
            operator.run(&["program", "rotate", "--keypair", "admin.json"]).await;
        };
        let folder = operator.file("postgres");
        let postgres = tokio::join!(Postgres::start(&folder), take_over).0.unwrap();
        operator.environment = vec![
            ("SELDA_DATABASE_URL", postgres.url().into()),
            ("SELDA_ECONOMY_MINIMUM_CLAIM", "1".into()),
            ("SELDA_ECONOMY_CLAIMS_PER_HOUR", "10".into()),
        ];
        (operator, chain, postgres)
    }

    pub fn file(&self, name: &str) -> PathBuf {
        self.dir.path().join(name)
    }

    pub fn relay_key(&self) -> Keypair {
        keyfile::read(&self.file("relay.json")).unwrap()
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(locations::binary("selda"));
        command.env_remove("SELDA_DATA").envs(self.environment.clone()).current_dir(&self.dir).kill_on_drop(true);
        command.args(arguments).args(["--json", "--config", "selda.toml"]);
        command
    }

    /// The JSON of a command that must succeed.
    pub async fn run(&self, arguments: &[&str]) -> Value {
        let output = self.command(arguments).output().await.unwrap();
        assert!(output.status.success(), "selda {arguments:?}: {}", String::from_utf8_lossy(&output.stderr));
        serde_json::from_slice(&output.stdout).unwrap()
    }

    /// Runs a command that must fail and name `cause`. Returns all that it said.
    pub async fn refused(&self, arguments: &[&str], cause: &str) -> String {
        let output = self.command(arguments).output().await.unwrap();
        let said = String::from_utf8_lossy(&output.stderr).into_owned();
        assert!(!output.status.success() && said.contains(cause), "selda {arguments:?}: {said}");
        said
    }

    pub async fn serve(&self) -> Serving {
        let log = self.file(&format!("serve-{}.log", rand::random::<u64>()));
        let mut command = self.command(&["serve"]);
        let mut child = command.stdout(Stdio::piped()).stderr(File::create(&log).unwrap()).spawn().unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
        let ready = tokio::time::timeout(PATIENCE, lines.next_line()).await.unwrap().unwrap();
        let ready = ready.unwrap_or_else(|| panic!("selda serve: {}", fs::read_to_string(&log).unwrap()));
        let ready: Value = serde_json::from_str(&ready).unwrap();
        Serving { child, log, port: ready["listen"].as_str().unwrap().rsplit(':').next().unwrap().parse().unwrap() }
    }
}

impl Serving {
    /// The status and the body.
    pub async fn get(&self, path: &str) -> (u16, String) {
        let response = reqwest::get(format!("http://127.0.0.1:{}{path}", self.port)).await.unwrap();
        (response.status().as_u16(), response.text().await.unwrap())
    }

    /// Waits for an answer with this status that holds `text`.
    pub async fn await_answer(&self, path: &str, status: u16, text: &str) {
        let fits = async || Some(self.get(path).await).filter(|got| got.0 == status && got.1.contains(text));
        crate::eventually(&format!("{path} gives {status} {text}"), fits).await;
    }

    pub fn pid(&self) -> Option<u32> {
        self.child.id()
    }

    pub fn log(&self) -> String {
        fs::read_to_string(&self.log).unwrap()
    }

    pub async fn exited(&mut self) -> ExitStatus {
        tokio::time::timeout(PATIENCE, self.child.wait()).await.expect("the relay has not ended").unwrap()
    }

    pub fn signal(&self, signal: Signal) {
        kill(Pid::from_raw(self.child.id().unwrap().cast_signed()), signal).unwrap();
    }

    /// SIGTERM, which must end it cleanly. Returns its log.
    pub async fn stop(mut self) -> String {
        self.signal(Signal::SIGTERM);
        assert!(self.exited().await.success());
        self.log()
    }
}
