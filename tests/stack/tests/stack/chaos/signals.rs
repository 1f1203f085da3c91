//! Signals for the run's own processes. However the run ends, even killed, none stays paused or outlives it.

use std::{
    fs,
    os::unix::process::CommandExt,
    process::{Child, Command, Stdio},
};

use nix::{
    sys::signal::{Signal, kill},
    unistd::Pid,
};

/// A shell that signals processes when its pipe from us closes: when it is dropped, or when we die.
///
/// It must go before those processes are reaped, which frees their ids.
pub struct Minder(Child);

impl Minder {
    pub fn new(signal: Signal, processes: &[u32]) -> Self {
        let ids: Vec<String> = processes.iter().map(u32::to_string).collect();
        let mut shell = Command::new("/bin/sh");
        shell.args(["-c", &format!("read -r _; kill -{} {}", signal as i32, ids.join(" "))]);
        // In a group of its own, it outlasts a Ctrl-C.
        Self(shell.process_group(0).stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap())
    }

    pub fn dismiss(mut self) {
        self.0.kill().unwrap();
    }
}

impl Drop for Minder {
    fn drop(&mut self) {
        let _closes_the_pipe_first = self.0.wait();
    }
}

pub fn send(signal: Signal, process: u32) {
    let _already_gone = kill(Pid::from_raw(process.cast_signed()), signal);
}

fn children(parent: u32) -> Vec<u32> {
    let parent_of = |id: &u32| {
        let status = fs::read_to_string(format!("/proc/{id}/status")).ok()?;
        status.lines().find_map(|line| line.strip_prefix("PPid:")?.trim().parse::<u32>().ok())
    };
    let all = fs::read_dir("/proc").unwrap().filter_map(|entry| entry.ok()?.file_name().to_str()?.parse().ok());
    all.filter(|id| parent_of(id) == Some(parent)).collect()
}

/// A child of ours and its own children, stopped until this is dropped.
pub struct Paused {
    /// The children first: while their parent is stopped, it reaps none of them.
    minders: [Minder; 2],
    family: Vec<u32>,
}

impl Paused {
    pub fn new(process: u32) -> Self {
        let of_parent = Minder::new(Signal::SIGCONT, &[process]);
        send(Signal::SIGSTOP, process);
        let mut family = children(process);
        let minders = [Minder::new(Signal::SIGCONT, &family), of_parent];
        family.iter().for_each(|child| send(Signal::SIGSTOP, *child));
        family.push(process);
        Self { minders, family }
    }

    pub fn kill(self) {
        self.family.iter().for_each(|process| send(Signal::SIGKILL, *process));
        self.minders.into_iter().for_each(Minder::dismiss);
    }
}
