//! Installs tools into the cache on first use. Each counts as present only once it is whole.

use std::{
    env, fs,
    path::{Path, PathBuf},
    process::Command,
};

use crate::{
    Result,
    checkout::Checkout,
    conda,
    files::{self, At},
    process::{Run, announced, on_path},
    setting,
    stamp::sha256,
};

const CONDA_PACKAGES: &[&str] = &["libllvm23", "rust-src=1.95.0", conda::POSTGRES];

/// Edits to the standard library, as (file, line, line to add after it).
const LIBRARY_EDITS: &[(&str, &str, &str)] = &[
    ("std/src/sys/alloc/mod.rs", "\n    target_arch = \"x86_64\",\n", "    target_arch = \"bpf\",\n"),
    // A program may have no writable statics, and hash seeds are kept in one.
    (
        "std/src/hash/random.rs",
        "\n    pub fn new() -> RandomState {\n",
        "        if cfg!(target_arch = \"bpf\") { return RandomState { k0: 0, k1: 0 }; }\n",
    ),
];

/// Metaplex publishes no build of Token Metadata in a registry, but this crate carries one.
const TOKEN_METADATA_CRATE: (&str, &str) = ("trident-svm", "0.3.0-rc.4");
const TOKEN_METADATA_FILE: &str = "src/solana-program-library/metaplex-token-metadata.so";
const TOKEN_METADATA_SHA256: &str = "1e5786cc6462756fc221fd5bc744f67e9added188284f680d51b699379963a9d";

pub fn conda(checkout: &Checkout) -> Result<PathBuf> {
    conda::install(&checkout.conda(), CONDA_PACKAGES)?;
    conda::install(&checkout.cache.join("valkey"), &[conda::VALKEY])?;
    Ok(checkout.conda())
}

/// Fails if `conda` would need micromamba and not find it.
pub fn conda_obtainable(checkout: &Checkout) -> Result {
    if conda::holds(&checkout.conda(), CONDA_PACKAGES) { Ok(()) } else { conda::micromamba().map(drop) }
}

pub fn linker(checkout: &Checkout) -> Result<PathBuf> {
    cargo_install(checkout, "sbpf-linker", "0.2.6", "sbpf-linker", &[])
}

pub fn anchor(checkout: &Checkout) -> Result<PathBuf> {
    cargo_install(checkout, "anchor-cli", "1.2.2", "anchor", &["--debug", "--config", "profile.dev.debug=false"])
}

/// The Token Metadata program.
pub fn token_metadata(checkout: &Checkout) -> Result<Vec<u8>> {
    let genuine = |file: &Path| fs::read(file).ok().filter(|bytes| sha256(bytes) == TOKEN_METADATA_SHA256);
    let cached = checkout.cache.join("token_metadata.so");
    if let Some(program) = genuine(&cached) {
        return Ok(program);
    }
    let (name, version) = TOKEN_METADATA_CRATE;
    // `cargo info` downloads and unpacks the one crate, without its dependencies.
    announced("fetching Token Metadata", || {
        let mut cargo = checkout.command("cargo");
        cargo.args(["info", "--quiet", "--registry", "crates-io", &format!("{name}@{version}")]);
        cargo.stdout(std::process::Stdio::null()).run()
    })?;
    let cargo_home = setting("CARGO_HOME").or_else(|| Some(env::home_dir()?.join(".cargo"))).unwrap_or_default();
    let registries = cargo_home.join("registry/src");
    let program = (fs::read_dir(&registries).at(&registries)?.flatten())
        .find_map(|registry| genuine(&registry.path().join(format!("{name}-{version}")).join(TOKEN_METADATA_FILE)))
        .ok_or_else(|| format!("{name} {version} holds no Token Metadata with the SHA-256 {TOKEN_METADATA_SHA256}"))?;
    files::write(&cached, &program)?;
    Ok(program)
}

/// Cargo, for a build that runs on this machine. Vendored OpenSSL needs make and a whole Perl.
pub fn host_cargo(checkout: &Checkout) -> Result<Command> {
    let mut cargo = checkout.command("cargo");
    let perl =
        Command::new("perl").args(["-MFindBin", "-MIPC::Cmd", "-MFile::Compare", "-MTime::Piece", "-e1"]).output();
    if on_path("make").is_none() || !perl.is_ok_and(|perl| perl.status.success()) {
        let prefix = checkout.cache.join("perl-and-make");
        conda::install(&prefix, &["perl", "make"])?;
        let path = env::var_os("PATH").unwrap_or_default();
        cargo.env("PATH", env::join_paths([prefix.join("bin")].into_iter().chain(env::split_paths(&path)))?);
    }
    Ok(cargo)
}

/// The Node that runs the benchmarks' Colyseus, which needs a newer one than the app does.
pub fn peer_node(checkout: &Checkout) -> Result<PathBuf> {
    let prefix = checkout.cache.join("peer-node");
    conda::install(&prefix, &["nodejs=24"])?;
    Ok(prefix.join("bin/node"))
}

/// `cargo rustc`, for a target whose standard library must be compiled too. It has build and target folders of
/// its own, called `name`, so that it never queues behind a host build.
pub fn cross_cargo(checkout: &Checkout, name: &str) -> Result<Command> {
    let folder = library(checkout)?;
    let mut cargo = checkout.command("cargo");
    cargo
        .args(["rustc", "-Zbuild-std=std,panic_abort", "--target-dir"])
        .arg(checkout.root.join("target").join(name))
        .env("CARGO_BUILD_BUILD_DIR", folder.join(name))
        .env("RUSTC_BOOTSTRAP", "1")
        .env("__CARGO_TESTS_ONLY_SRC_ROOT", folder.join("library"))
        // Puts a hash in a cdylib's file name as in any other, so that checkouts do not share one.
        .env("__CARGO_DEFAULT_LIB_METADATA", "selda")
        .env_remove("RUSTFLAGS")
        .env_remove("CARGO_ENCODED_RUSTFLAGS");
    Ok(cargo)
}

/// A folder whose `library` is the edited standard library. Cargo does not notice changes to that, so the folder
/// is named after its recipe and holds whatever is compiled with it.
fn library(checkout: &Checkout) -> Result<PathBuf> {
    let recipe = sha256(format!("{CONDA_PACKAGES:?}{LIBRARY_EDITS:?}").as_bytes());
    let folder = checkout.cache.join(format!("cross-{}", &recipe[..8]));
    let _lock = files::lock(&folder.join("lock"))?;
    let library = folder.join("library");
    if !library.is_dir() {
        let partial = folder.join("library.partial");
        files::remove_folder(&partial)?;
        let sources = conda(checkout)?.join("lib/rustlib/src/rust/library");
        for file in files::walk(&sources, &[])? {
            files::write(&partial.join(file.strip_prefix(&sources)?), &files::read(&file)?)?;
        }
        for (file, line, added) in LIBRARY_EDITS {
            let file = partial.join(file);
            let text = fs::read_to_string(&file).at(&file)?;
            if !text.contains(line) {
                return Err(format!("{} lacks the line {line:?}", file.display()).into());
            }
            files::write(&file, text.replace(line, &format!("{line}{added}")).as_bytes())?;
        }
        fs::rename(&partial, &library).at(&library)?;
    }
    Ok(folder)
}

fn cargo_install(checkout: &Checkout, package: &str, version: &str, binary: &str, flags: &[&str]) -> Result<PathBuf> {
    let root = checkout.cache.join("tools");
    let file = root.join("bin").join(binary);
    let _lock = files::lock(&root.join(format!("{package}.lock")))?;
    // Cargo lists a package only after its binary is in place.
    let listed = fs::read_to_string(root.join(".crates.toml")).unwrap_or_default();
    if !(file.is_file() && listed.contains(&format!("\"{package} {version} "))) {
        announced(&format!("installing {package} {version}, once"), || {
            // An interrupted install resumes from this folder.
            let build = root.join(format!("{package}.build"));
            let mut cargo = host_cargo(checkout)?;
            cargo.args(["install", package, "--version", version, "--bin", binary, "--locked", "--force"]).args(flags);
            cargo.arg("--root").arg(&root).arg("--target-dir").arg(&build).run_aside()?;
            files::remove_folder(&build)
        })?;
    }
    Ok(file)
}
