//! Running other programs. Standard output belongs to the user's command, so builds report on standard error.

use std::{
    env, io,
    io::Write,
    os::unix::{fs::PermissionsExt, process::CommandExt},
    path::PathBuf,
    process::{Command, Stdio},
    time::Instant,
};

use crate::Result;

pub fn say(message: &str) {
    // A closed standard error is no reason to stop building.
    let _ = writeln!(io::stderr(), "selda: {message}");
}

/// Does slow work between two progress lines.
pub fn announced<T>(what: &str, work: impl FnOnce() -> Result<T>) -> Result<T> {
    say(what);
    let start = Instant::now();
    let result = work()?;
    say(&format!("{what} took {:.1} s", start.elapsed().as_secs_f32()));
    Ok(result)
}

pub fn on_path(name: &str) -> Option<PathBuf> {
    env::split_paths(&env::var_os("PATH")?)
        .map(|folder| folder.join(name))
        .find(|file| file.metadata().is_ok_and(|found| found.is_file() && found.permissions().mode() & 0o111 != 0))
}

pub trait Run {
    /// Runs to success with the standard streams as they are.
    fn run(&mut self) -> Result;
    /// Runs to success without touching standard input or output.
    fn run_aside(&mut self) -> Result;
    /// Replaces this process, so that signals reach the program. Returns only on failure.
    fn take_over(&mut self) -> Result;
}

impl Run for Command {
    fn run(&mut self) -> Result {
        let status = self.status().map_err(|error| cannot_start(self, error))?;
        if status.success() { Ok(()) } else { Err(format!("`{}` failed ({status})", describe(self)).into()) }
    }

    fn run_aside(&mut self) -> Result {
        self.stdin(Stdio::null()).stdout(io::stderr()).run()
    }

    fn take_over(&mut self) -> Result {
        let error = self.exec();
        Err(cannot_start(self, error).into())
    }
}

fn cannot_start(command: &Command, error: io::Error) -> String {
    format!("cannot start {}: {error}", command.get_program().display())
}

fn describe(command: &Command) -> String {
    let words = [command.get_program()].into_iter().chain(command.get_args());
    words.map(|word| word.to_string_lossy()).collect::<Vec<_>>().join(" ")
}
