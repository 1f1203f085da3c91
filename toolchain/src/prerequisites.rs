//! What the user must install themselves, and how. The launcher script checks for rustup and a C compiler.

use std::process::Command;

use crate::{Result, process::on_path};

/// The oldest Node that Vite runs on.
const NODE: (u32, u32) = (20, 19);

pub fn node() -> Result {
    let how = format!("Install Node {}.{} or later, with npm, from https://nodejs.org", NODE.0, NODE.1);
    let output = Command::new("node").arg("--version").output().map_err(|_| format!("Node is missing. {how}"))?;
    let version = String::from_utf8_lossy(&output.stdout);
    if major_and_minor(&version).is_none_or(|found| found < NODE) {
        return Err(format!("Node {} is too old. {how}", version.trim()).into());
    }
    on_path("npm").map(drop).ok_or_else(|| format!("npm is missing. {how}").into())
}

pub fn chromium() -> Result {
    on_path("chromium").map(drop).ok_or_else(|| {
        "the browser tests need `chromium` on PATH. Install it with `apt install chromium` or `brew install chromium`"
            .into()
    })
}

/// Names everything that is missing at once, before the first long build.
pub fn all(checks: impl IntoIterator<Item = Result>) -> Result {
    let missing: Vec<String> = checks.into_iter().filter_map(Result::err).map(|error| error.to_string()).collect();
    if missing.is_empty() { Ok(()) } else { Err(missing.join("\n").into()) }
}

fn major_and_minor(version: &str) -> Option<(u32, u32)> {
    let mut parts = version.strip_prefix('v')?.split('.');
    Some((parts.next()?.parse().ok()?, parts.next()?.parse().ok()?))
}
