//! Compiles the program to sBPF v3, with Solana's tools where installed and otherwise with upstream Rust and LLVM.

use std::{
    ffi::OsString,
    path::{Path, PathBuf},
    process::Command,
};

use crate::{
    Result,
    checkout::Checkout,
    files,
    process::{Run, on_path, say},
    stamp::{CARGO_INPUTS, Step},
    tools,
};

const FILE: &str = "selda.so";
const METADATA_FILE: &str = "token_metadata.so";
/// What the localnet loads.
pub const FILES: [&str; 2] = [FILE, METADATA_FILE];
/// Addresses that nobody holds, picked to suit `selda_client::mold`: each has six different bumps, and no two of the
/// bytes that follow from them make the same pair.
const MOLDS: [&str; 2] =
    ["CnDNtKvNwat5R5qpuJZ11NgvUQYBgdXjiC5grZAzafWz", "2WpgASCCogF8443Gi2jyFe85Sgrxru8sDX35E6u8qtDv"];
/// What the program's `declare_id!` reads.
const ADDRESS_VARIABLE: &str = "SELDA_BUILD_FOR";
const SOLANA_TOOL: &str = "cargo-build-sbf";
/// What Anchor passes.
const SOLANA_ARGS: [&str; 4] = ["--tools-version", "v1.57", "--arch", "v3"];

const RUSTFLAGS: &str = r#"-Zunstable-options -Cpanic=immediate-abort -Crelocation-model=static
    --cfg=target_os="solana" --cfg=target_feature="static-syscalls" -Aexplicit_builtin_cfgs_in_flags"#;

const LINKER_ARGS: &[&str] = &[
    "--deploy=false",
    "--export=entrypoint",
    "--arch=v3",
    "--cpu=v4",
    "--cpu-features=+allows-misaligned-mem-access",
    "-O3",
    "--llvm-args=-bpf-stack-size=4096,--bpf-max-stores-per-memfunc=5",
    "--llvm-args=--disable-gotox,--disable-ldsx,--disable-movsx,--disable-bswap",
];

/// `cargo build-sbf ARGS`.
pub fn build_sbf(checkout: &Checkout, args: &[OsString]) -> Result {
    if let Some(solana) = on_path(SOLANA_TOOL) {
        place_token_metadata(checkout)?;
        return Command::new(solana).args(args).take_over();
    }
    match args.chunks(2).find(|option| !honoured(option)) {
        Some(option) => Err(format!(
            "`{}` needs Solana's own {SOLANA_TOOL}; without it the program is built for `--arch v3` with its default features",
            option.join(" ".as_ref()).display()
        )
        .into()),
        None => build(checkout),
    }
}

fn honoured(option: &[OsString]) -> bool {
    matches!(option, [name, value] if name == "--tools-version" || (name == "--arch" && value == "v3"))
}

/// Fills `target/deploy`, with the program at the localnet's address.
pub fn build(checkout: &Checkout) -> Result {
    place_token_metadata(checkout)?;
    build_into(checkout, &checkout.programs(), None)
}

/// Builds the program for an operator's own address, and prints the file's path.
pub fn build_for(checkout: &Checkout, address: &str) -> Result {
    let address = address.trim();
    if !(32..=44).contains(&address.len()) || !address.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
        return Err("the program's address is 32 bytes in base58".into());
    }
    let folder = checkout.root.join("target/programs").join(address);
    build_into(checkout, &folder, Some(address))?;
    println!("{}", folder.join(FILE).display());
    Ok(())
}

/// Fills `target/molds` with the builds from which a shipped `selda` casts the program. Only our own route is known
/// to make molds that fit.
pub fn molds(checkout: &Checkout) -> Result<PathBuf> {
    let folder = checkout.root.join("target/molds");
    for address in MOLDS {
        let output = folder.join(address).with_extension("so");
        step(checkout, &format!("the mold {address}"), &output, || {
            files::write(&output, &compile(checkout, Some(address))?)
        })?;
    }
    Ok(folder)
}

fn build_into(checkout: &Checkout, folder: &Path, address: Option<&str>) -> Result {
    let name = address.map_or("the program".into(), |address| format!("the program for {address}"));
    let output = folder.join(FILE);
    step(checkout, &name, &output, || match on_path(SOLANA_TOOL) {
        Some(solana) => aimed(checkout.command(solana), address)
            .current_dir(checkout.root.join("programs/selda"))
            .args(SOLANA_ARGS)
            .arg("--sbf-out-dir")
            .arg(folder)
            .run_aside(),
        None => files::write(&output, &compile(checkout, address)?),
    })
}

fn step(checkout: &Checkout, name: &str, output: &Path, build: impl FnOnce() -> Result) -> Result {
    let inputs = [CARGO_INPUTS, &["programs", "toolchain"]].concat();
    Step { name, inputs: &inputs, except: &["toolchain/licences"], output }.run(&checkout.root, || {
        // Builds for different addresses pass through the same files.
        let _lock = files::lock(&checkout.root.join("target/stamps/sbpf.lock"))?;
        build()
    })
}

fn aimed(mut compiler: Command, address: Option<&str>) -> Command {
    compiler.env_remove(ADDRESS_VARIABLE).envs(address.map(|address| (ADDRESS_VARIABLE, address)));
    compiler
}

fn place_token_metadata(checkout: &Checkout) -> Result {
    files::write(&checkout.programs().join(METADATA_FILE), &tools::token_metadata(checkout)?)
}

fn compile(checkout: &Checkout, address: Option<&str>) -> Result<Vec<u8>> {
    let llvm = tools::conda(checkout)?.join("lib");
    let linker = tools::linker(checkout)?;
    // Cargo hashes a target's path, so it lies in the cache, where every checkout has the same one.
    let target = checkout.cache.join("sbpf-solana.json");
    files::write(&target, include_bytes!("../sbpf-solana.json"))?;
    aimed(tools::cross_cargo(checkout, "sbpf")?, address)
        .args(["--package", "selda-image", "--crate-type", "staticlib", "--release"])
        .args(["-Zbuild-std-features=", "-Zjson-target-spec", "--target"])
        .arg(target)
        .env("RUSTC_BOOTSTRAP_SYNTHETIC_TARGET", "1")
        .env("CARGO_TARGET_SBPF_SOLANA_RUSTFLAGS", RUSTFLAGS)
        .run_aside()?;

    let folder = checkout.root.join("target/sbpf");
    let object = folder.join("selda.o");
    let linked = Command::new(linker)
        .arg(folder.join("sbpf-solana/release/libselda_image.a"))
        .arg("-o")
        .arg(&object)
        .args(LINKER_ARGS)
        .env("LD_LIBRARY_PATH", &llvm)
        .env("DYLD_FALLBACK_LIBRARY_PATH", &llvm)
        .env("RUST_BACKTRACE", "0")
        .output()?;
    judge(&String::from_utf8_lossy(&linked.stderr), linked.status.success())?;
    files::read(&object.with_extension("so"))
}

/// Passes on what the linker said. It refuses a call to any routine that the image does not supply.
fn judge(said: &str, succeeded: bool) -> Result {
    // It always warns, wrongly, that the builtins were not linked.
    said.lines().filter(|line| !line.contains("`solana-compiler-builtins` was not linked")).for_each(say);
    match succeeded {
        true => Ok(()),
        false if said.contains(" is missing") => {
            Err("the program calls a routine that toolchain/image does not supply, \
             such as signed 128-bit division. Do not export the stock one: see toolchain/image/src/libcalls.rs"
                .into())
        }
        false => Err("sbpf-linker failed".into()),
    }
}
