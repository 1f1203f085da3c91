//! Skips a build step whose inputs and output are as they were when it last succeeded.

use std::{
    fmt::Write,
    fs,
    path::{Path, PathBuf},
};

use sha2::{Digest, Sha256};

use crate::{Result, files, process::announced};

/// What decides how any Rust code here is compiled.
pub const CARGO_INPUTS: &[&str] = &["Cargo.toml", "Cargo.lock", "rust-toolchain.toml", ".cargo/config.toml"];

pub struct Step<'a> {
    /// What is built, as progress messages call it.
    pub name: &'a str,
    /// Files and folders, relative to the checkout.
    pub inputs: &'a [&'a str],
    /// Folders among the inputs that are no sources.
    pub except: &'a [&'a str],
    pub output: &'a Path,
}

impl Step<'_> {
    pub fn run(&self, root: &Path, build: impl FnOnce() -> Result) -> Result {
        let stamp = root.join("target/stamps").join(self.name.replace(' ', "-"));
        let _lock = files::lock(&stamp.with_added_extension("lock"))?;
        // Read before the build, so that an edit made during it is built next time.
        let inputs = self.digest_inputs(root)?;
        if self.record(&inputs).is_some_and(|now| fs::read_to_string(&stamp).is_ok_and(|then| then == now)) {
            return Ok(());
        }
        // A failed build may have changed more than the one output that is watched.
        files::write(&stamp, b"")?;
        announced(&format!("building {}", self.name), build)?;
        let record = self.record(&inputs).ok_or_else(|| format!("{} was not built", self.output.display()))?;
        files::write(&stamp, record.as_bytes())
    }

    fn digest_inputs(&self, root: &Path) -> Result<String> {
        let except: Vec<PathBuf> = self.except.iter().map(|path| root.join(path)).collect();
        let mut listing = String::new();
        for input in self.inputs {
            for file in files::walk(&root.join(input), &except)? {
                // An editor's temporary file may be gone by now.
                writeln!(listing, "{} {}", file.display(), sha256(&fs::read(&file).unwrap_or_default()))?;
            }
        }
        Ok(sha256(listing.as_bytes()))
    }

    /// The output counts too, since plain `cargo` or `npm` may have rebuilt it from other sources.
    fn record(&self, inputs: &str) -> Option<String> {
        let output = self.output.metadata().ok()?;
        Some(format!("{inputs} {} {:?}\n", output.len(), output.modified().ok()?))
    }
}

pub fn sha256(bytes: &[u8]) -> String {
    Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_step_runs_again_only_when_something_changed() -> Result {
        let root = std::env::temp_dir().join(format!("selda stamp {}", std::process::id()));
        let output = root.join("app/dist/out");
        let step = Step { name: "the app", inputs: &["app", "absent"], except: &["app/dist"], output: &output };
        let builds = || {
            let mut built = false;
            step.run(&root, || {
                built = true;
                files::write(&output, b"built")
            })
            .map(|()| built)
        };
        files::write(&root.join("app/a"), b"1")?;
        assert!(builds()?);
        assert!(!builds()?);

        files::write(&root.join("app/a"), b"2")?;
        assert!(builds()?, "an edit");
        fs::rename(root.join("app/a"), root.join("app/b"))?;
        assert!(builds()?, "a new name");
        files::write(&output, b"built by hand")?;
        assert!(builds()?, "another output");
        fs::remove_file(&output)?;
        assert!(builds()?, "no output");

        files::write(&root.join("app/b"), b"3")?;
        assert!(step.run(&root, || Err("broken".into())).is_err());
        files::write(&root.join("app/b"), b"2")?;
        assert!(builds()?, "a failure in between");
        assert!(!builds()?);
        files::remove_folder(&root)
    }
}
