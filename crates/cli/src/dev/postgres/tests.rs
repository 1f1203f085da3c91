//! A real server in a closed folder with a space in its name, and each state that a kill can leave it in.

use std::process::Stdio;

use tokio::process::Command;

use std::{
    fs,
    os::unix::fs::{DirBuilderExt, PermissionsExt},
    path::PathBuf,
};

use nix::{sys::signal::kill, unistd::Pid};

use super::*;

struct Home(PathBuf);

impl Home {
    fn new() -> Self {
        let home = std::env::temp_dir().join(format!("selda home {}", rand::random::<u64>()));
        fs::DirBuilder::new().mode(0o700).create(&home).unwrap();
        Self(home)
    }

    fn dir(&self) -> PathBuf {
        self.0.join("postgres")
    }
}

impl Drop for Home {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.0);
    }
}

async fn ask(url: &str, sql: &'static str) -> String {
    sqlx::query_scalar(sql).fetch_one(&mut PgConnection::connect(url).await.unwrap()).await.unwrap()
}

async fn save_note(url: &str) {
    let mut connection = PgConnection::connect(url).await.unwrap();
    sqlx::raw_sql("CREATE TABLE notes AS SELECT 'ÉOWYN' AS note").execute(&mut connection).await.unwrap();
}

async fn assert_note_is_kept(dir: &Path) {
    let postgres = Postgres::start(dir).await.unwrap();
    assert_eq!(ask(postgres.url(), "SELECT lower(note) FROM notes").await, "éowyn");
    postgres.stop().await;
}

#[tokio::test]
async fn the_database_is_private_and_outlives_a_stop() {
    let home = Home::new();
    fs::create_dir_all(home.dir().join("data.partial/left by a kill")).unwrap();
    let postgres = Postgres::start(&home.dir()).await.unwrap();
    let url = postgres.url().to_owned();
    save_note(&url).await;

    assert_eq!(ask(&url, "SHOW listen_addresses").await, "127.0.0.1");
    assert_eq!(home.dir().join("password").metadata().unwrap().permissions().mode() & 0o777, 0o600);
    let refusal = PgConnection::connect(&url.replace("//selda:", "//selda:wrong")).await.unwrap_err();
    assert!(refusal.to_string().contains("password authentication failed"), "{refusal}");
    let second = Postgres::start(&home.dir()).await.err().unwrap();
    assert!(format!("{second:#}").contains("another `selda dev`"), "{second:#}");
    assert_eq!(ask(&url, "SELECT current_database()::text").await, "selda");

    postgres.stop().await;
    assert!(!home.dir().join("data/postmaster.pid").exists());
    assert_note_is_kept(&home.dir()).await;
}

#[tokio::test]
async fn a_killed_server_recovers_and_the_heir_of_its_pid_is_left_alone() {
    let home = Home::new();
    let mut postgres = Postgres::start(&home.dir()).await.unwrap();
    save_note(postgres.url()).await;
    let pid = postgres.server.child.id().unwrap();
    kill(Pid::from_raw(pid.cast_signed()), Signal::SIGKILL).unwrap();
    assert!(postgres.exited().await.to_string().contains("SIGKILL"));
    drop(postgres);

    let mut heir = Command::new("cat").stdin(Stdio::piped()).kill_on_drop(true).spawn().unwrap();
    let file = home.dir().join("data/postmaster.pid");
    let stale = fs::read_to_string(&file).unwrap().replacen(&pid.to_string(), &heir.id().unwrap().to_string(), 1);
    fs::write(&file, stale).unwrap();
    assert_note_is_kept(&home.dir()).await;
    assert_eq!(heir.try_wait().unwrap(), None);
}

#[tokio::test]
async fn the_server_stops_when_its_owner_is_gone_or_else_at_the_next_start() {
    let home = Home::new();
    let mut postgres = Postgres::start(&home.dir()).await.unwrap();
    save_note(postgres.url()).await;
    drop(postgres.watchdog.stdin.take());
    assert!(postgres.exited().await.to_string().contains("fast shutdown"));
    drop(postgres);

    let (mut watchdog, mut orphan, _) = serve(&Folder::open(&home.dir()).await.unwrap()).await.unwrap();
    watchdog.kill().await.unwrap();
    assert_note_is_kept(&home.dir()).await;
    assert!(orphan.child.wait().await.unwrap().success());
}

#[tokio::test]
async fn a_failed_start_quotes_the_log() {
    let home = Home::new();
    drop(Postgres::start(&home.dir()).await.unwrap());
    fs::write(home.dir().join("data/PG_VERSION"), "9.6\n").unwrap();
    let error = Postgres::start(&home.dir()).await.err().unwrap().to_string();
    assert!(error.contains("database files are incompatible"), "{error}");
}
