//! The private Postgres's folder: claiming it, clearing up after a kill, and creating the cluster.
//!
//! A pid in a file proves nothing after a kill, so liveness is read from two file locks, which the system releases.
//! We hold `owner.lock`. Every process of the server inherits `server.lock` as its standard input.

use std::{
    fs::{self, File, Permissions, TryLockError},
    io::{self, ErrorKind, Write},
    os::unix::fs::{MetadataExt, OpenOptionsExt, PermissionsExt, lchown},
    path::{self, Path, PathBuf},
    process::Stdio,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, ensure};
use nix::{
    sys::signal::{Signal, kill},
    unistd::{Pid, Uid, User},
};
use sqlx::{Connection, PgConnection};
use tokio::{process::Command, time::timeout};

use crate::dev::{
    locations, servers,
    service::{POLL, START_LIMIT, Service},
};

/// How long a killed owner may take to let go.
const CLAIM_LIMIT: Duration = Duration::from_secs(2);

const INITDB_ARGS: &[&str] = &[
    "--username=selda",
    "--auth=scram-sha-256",
    // Stretching protects guessable passwords. Ours is 128 random bits, and each round slows every connection.
    "--set=scram_iterations=1",
    // Unicode's case rules, whichever locales the machine has.
    "--encoding=UTF8",
    "--locale=C",
    "--locale-provider=builtin",
    "--builtin-locale=C.UTF-8",
];

pub struct Folder {
    pub dir: PathBuf,
    pub claim: File,
    server_lock: File,
    password: String,
    /// The user and group to run as when we are root, which Postgres refuses to be.
    runner: Option<(u32, u32)>,
}

/// What the server says of itself in `postmaster.pid`.
pub struct Postmaster {
    pid: Pid,
    port: u16,
    pub ready: bool,
}

impl Folder {
    /// On success the folder holds a cluster, and no process of an earlier server is left.
    pub async fn open(dir: &Path) -> Result<Self> {
        servers::POSTGRES.provide().await?;
        let dir = path::absolute(dir)?;
        let folder = Self::claim(&dir).await.with_context(|| format!("cannot use {} for Postgres", dir.display()))?;
        if !folder.data().exists() {
            folder.create_cluster().await?;
        }
        Ok(folder)
    }

    async fn claim(dir: &Path) -> Result<Self> {
        fs::create_dir_all(dir)?;
        let lock_file = |name| File::options().read(true).append(true).create(true).open(dir.join(name));
        let claim = lock_file("owner.lock")?;
        let deadline = Instant::now() + CLAIM_LIMIT;
        while !acquired(&claim)? {
            ensure!(Instant::now() < deadline, "another `selda dev` is running on it");
            tokio::time::sleep(POLL).await;
        }
        let (server_lock, password) = (lock_file("server.lock")?, password(dir)?);
        let folder = Self { dir: dir.to_owned(), claim, server_lock, password, runner: runner(&dir.join("data"))? };
        folder.stop_orphan().await?;
        if folder.data().exists() {
            unless_absent(fs::remove_file(folder.data().join("postmaster.pid")))?;
            folder.hand_over(&folder.data())?;
        }
        Ok(folder)
    }

    pub fn data(&self) -> PathBuf {
        self.dir.join("data")
    }

    pub fn url(&self, port: u16, database: &str) -> String {
        format!("postgres://selda:{}@127.0.0.1:{port}/{database}", self.password)
    }

    pub fn postmaster(&self) -> Option<Postmaster> {
        let text = fs::read_to_string(self.data().join("postmaster.pid")).ok()?;
        let lines: Vec<&str> = text.lines().map(str::trim).collect();
        Some(Postmaster {
            pid: Pid::from_raw(lines.first()?.parse().ok().filter(|pid| *pid > 0)?),
            port: lines.get(3)?.parse().ok()?,
            ready: lines.get(7) == Some(&"ready"),
        })
    }

    /// One of Postgres's programs, holding the server lock and deaf to the user's `PG…` variables.
    pub fn command(&self, program: &str) -> Result<Command> {
        let program = path::absolute(locations::postgres().join(program))?;
        let mut command = match self.runner {
            None => Command::new(program),
            Some((user, group)) => {
                let mut setpriv = Command::new("setpriv");
                setpriv.args([format!("--reuid={user}"), format!("--regid={group}")]).arg("--clear-groups");
                // The programs and the data may lie under root's closed home. The last flag makes access(2) agree.
                setpriv.args(["--inh-caps=+dac_override", "--ambient-caps=+dac_override"]);
                setpriv.arg("--securebits=+no_setuid_fixup").arg(program);
                setpriv
            }
        };
        command.env_clear().envs(std::env::var_os("PATH").map(|path| ("PATH", path))).env("LC_ALL", "C");
        command.current_dir(&self.dir).stdin(self.server_lock.try_clone()?).stdout(Stdio::null());
        Ok(command)
    }

    async fn stop_orphan(&self) -> Result<()> {
        let deadline = Instant::now() + START_LIMIT;
        while !acquired(&self.server_lock)? {
            ensure!(Instant::now() < deadline, "a process of an earlier server still holds server.lock");
            // Only this folder's server knows its password, so an answer proves that the pid is still its own.
            if let Some(Postmaster { pid, port, ready: true }) = self.postmaster()
                && let Ok(Ok(_)) = timeout(CLAIM_LIMIT, PgConnection::connect(&self.url(port, "postgres"))).await
            {
                let _ = kill(pid, Signal::SIGINT);
            }
            tokio::time::sleep(POLL).await;
        }
        Ok(())
    }

    /// Builds the cluster aside and moves it into place, so that a kill leaves a whole one or none.
    async fn create_cluster(&self) -> Result<()> {
        let partial = self.dir.join("data.partial");
        unless_absent(fs::remove_dir_all(&partial))?;
        fs::create_dir(&partial)?;
        self.hand_over(&partial)?;
        let mut command = self.command("initdb")?;
        command.arg("-D").arg(&partial).arg("--pwfile").arg(self.dir.join("password")).args(INITDB_ARGS);
        let mut initdb = Service::spawn("initdb", &mut command, &self.dir.join("initdb.log"), Signal::SIGKILL)?;
        if !initdb.child.wait().await?.success() {
            return Err(initdb.exited().await);
        }
        fs::rename(&partial, self.data())?;
        Ok(File::open(&self.dir)?.sync_all()?)
    }

    /// Postgres wants to own its data and be alone in reading it, which a copied folder may have lost.
    fn hand_over(&self, data: &Path) -> io::Result<()> {
        if let Some((user, group)) = self.runner
            && data.metadata()?.uid() != user
        {
            change_owner(data, user, group)?;
        }
        fs::set_permissions(data, Permissions::from_mode(0o700))
    }
}

fn acquired(lock: &File) -> io::Result<bool> {
    match lock.try_lock() {
        Ok(()) => Ok(true),
        Err(TryLockError::WouldBlock) => Ok(false),
        Err(TryLockError::Error(error)) => Err(error),
    }
}

/// The cluster's password, or a new one while there is no cluster.
fn password(dir: &Path) -> Result<String> {
    let path = dir.join("password");
    if dir.join("data").exists() {
        return Ok(fs::read_to_string(&path).context("its password file cannot be read")?.trim().to_owned());
    }
    let password = format!("{:032x}", rand::random::<u128>());
    let mut file = File::options().write(true).create(true).truncate(true).mode(0o600).open(path)?;
    file.write_all(password.as_bytes())?;
    file.sync_all()?;
    Ok(password)
}

/// As root: the ordinary user who owns the data already, or else `nobody`.
fn runner(data: &Path) -> Result<Option<(u32, u32)>> {
    if !Uid::effective().is_root() {
        return Ok(None);
    }
    if let Some(owned) = data.metadata().ok().filter(|data| data.uid() != 0) {
        return Ok(Some((owned.uid(), owned.gid())));
    }
    let nobody = User::from_name("nobody")?.context("there is no user `nobody`; run as an ordinary user")?;
    Ok(Some((nobody.uid.as_raw(), nobody.gid.as_raw())))
}

/// The top comes last, so that an interrupted change is taken up again.
fn change_owner(path: &Path, user: u32, group: u32) -> io::Result<()> {
    if path.symlink_metadata()?.is_dir() {
        for entry in fs::read_dir(path)? {
            change_owner(&entry?.path(), user, group)?;
        }
    }
    lchown(path, Some(user), Some(group))
}

fn unless_absent(removal: io::Result<()>) -> io::Result<()> {
    removal.or_else(|error| if error.kind() == ErrorKind::NotFound { Ok(()) } else { Err(error) })
}
