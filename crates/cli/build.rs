//! Lists the files that `selda` holds. In a checkout there are none, since it reads them where they lie.
//!
//! `./selda package` names a folder of them. `cargo install --git` has nobody to build one first, so the feature
//! `bundle` does it here. Cargo takes no flag for that command alone, so the feature is a default, and acts only in a
//! clone that Cargo made.

use std::{
    env,
    error::Error,
    fmt::Write,
    fs,
    hash::{DefaultHasher, Hash, Hasher},
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

/// What Cargo tells a build script about its own build. Another Cargo must not take it for settings.
const OUTER_PREFIXES: [&str; 6] =
    ["CARGO_CFG_", "CARGO_FEATURE_", "CARGO_PKG_", "CARGO_MANIFEST_", "CARGO_BUILD_", "DEP_"];
const OUTER_VARIABLES: &str = "CARGO CARGO_ENCODED_RUSTFLAGS CARGO_MAKEFLAGS DEBUG DYLD_FALLBACK_LIBRARY_PATH HOST \
    LD_LIBRARY_PATH NUM_JOBS OPT_LEVEL OUT_DIR PROFILE RUSTC RUSTDOC RUSTUP_TOOLCHAIN TARGET";

fn main() -> Result {
    println!("cargo::rerun-if-env-changed=SELDA_BUNDLE");
    let out = PathBuf::from(env::var_os("OUT_DIR").ok_or("no OUT_DIR")?);
    let root = Path::new("../..").canonicalize()?;
    let folder = match env::var_os("SELDA_BUNDLE").map(PathBuf::from) {
        Some(folder) => {
            println!("cargo::rerun-if-changed={}", folder.display());
            Some(folder)
        }
        None if cfg!(feature = "bundle") && root.join(".cargo-ok").exists() => Some(build(&root, &out)?),
        None => None,
    };

    let (mut list, mut digest) = (String::new(), DefaultHasher::new());
    if let Some(folder) = folder {
        for name in names(&folder, Path::new(""))? {
            let file = folder.join(&name);
            (&name, fs::read(&file)?).hash(&mut digest);
            write!(list, "({name:?}, include_bytes!({file:?})), ")?;
        }
    }
    let source = format!("Bundle {{ digest: \"{:016x}\", files: &[{list}] }}", digest.finish());
    Ok(fs::write(out.join("bundle.rs"), source)?)
}

/// Runs the toolchain in a copy, since Cargo's clone must stay as it is.
fn build(root: &Path, out: &Path) -> Result<PathBuf> {
    let (copy, folder) = (out.join("checkout"), out.join("bundle"));
    for left_over in [&copy, &folder].into_iter().filter(|path| path.exists()) {
        fs::remove_dir_all(left_over)?;
    }
    for name in names(root, Path::new(""))?.iter().filter(|name| !name.starts_with(".git")) {
        fs::create_dir_all(copy.join(name).parent().ok_or("no folder")?)?;
        fs::copy(root.join(name), copy.join(name))?;
    }
    let is_outer = |name: &str| {
        OUTER_PREFIXES.iter().any(|prefix| name.starts_with(prefix))
            || OUTER_VARIABLES.split_whitespace().any(|outer| name == outer)
    };
    let mut launcher = Command::new(copy.join("selda"));
    launcher.env_clear().envs(env::vars_os().filter(|(name, _)| !is_outer(&name.to_string_lossy())));
    fs::remove_file(copy.join(".cargo-ok"))?;
    if !launcher.args(["build", "bundle"]).stdout(Stdio::null()).status()?.success() {
        return Err("the app, the program and the localnet were not built; the cause is above".into());
    }
    fs::rename(copy.join("target/bundle"), &folder)?;
    fs::remove_dir_all(copy)?;
    Ok(folder)
}

/// The files under `folder`, relative to `root`, in a fixed order.
fn names(root: &Path, folder: &Path) -> Result<Vec<PathBuf>> {
    let mut found = Vec::new();
    for entry in fs::read_dir(root.join(folder))? {
        let name = folder.join(entry?.file_name());
        if root.join(&name).is_dir() { found.extend(names(root, &name)?) } else { found.push(name) }
    }
    found.sort();
    Ok(found)
}
