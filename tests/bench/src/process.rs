//! What Linux says of a process.

use std::{fs, path::Path};

use anyhow::{Context, Result};

/// `/proc` counts time in hundredths of a second on every architecture.
const TICKS_PER_SECOND: f64 = 100.0;

/// A numeric field of its `stat`, counted from 1 as proc(5) does.
fn field(process: u32, number: usize) -> Result<u32> {
    let stat = fs::read_to_string(format!("/proc/{process}/stat"))?;
    let field = stat.rsplit(") ").next().and_then(|rest| rest.split(' ').nth(number - 3));
    Ok(field.context("a process's stat is cut short")?.parse()?)
}

/// In user and kernel mode, over all of its threads and the children that have ended.
pub fn cpu_seconds(process: u32) -> Result<f64> {
    (14..=17).map(|number| Ok(f64::from(field(process, number)?) / TICKS_PER_SECOND)).sum()
}

/// With its living children too.
pub fn family_cpu_seconds(parent: u32) -> Result<f64> {
    let processes = fs::read_dir("/proc")?.filter_map(|entry| entry.ok()?.file_name().to_str()?.parse().ok());
    let family = processes.filter(|&process| process == parent || field(process, 4).is_ok_and(|it| it == parent));
    Ok(family.filter_map(|process| cpu_seconds(process).ok()).sum())
}

/// The first process of the Postgres in a data folder of `selda dev`.
pub fn postmaster(data: &Path) -> Result<u32> {
    Ok(fs::read_to_string(data.join("postgres/data/postmaster.pid"))?.lines().next().unwrap_or_default().parse()?)
}

/// Over the last minute.
pub fn load_average() -> Result<f64> {
    Ok(fs::read_to_string("/proc/loadavg")?.split(' ').next().unwrap_or_default().parse()?)
}
