//! Builds the game: the WebAssembly module, the npm packages and the bundle.

use std::process::Command;

use crate::{
    Result,
    checkout::Checkout,
    files,
    process::{Run, announced},
    stamp::{CARGO_INPUTS, Step},
    tools,
};

pub fn wasm(checkout: &Checkout) -> Result {
    let output = checkout.root.join("app/src/generated/selda.wasm");
    let inputs = [CARGO_INPUTS, &["crates/wasm", "crates/world", "crates/protocol", "toolchain"]].concat();
    Step { name: "the WebAssembly", inputs: &inputs, except: &[], output: &output }.run(&checkout.root, || {
        tools::cross_cargo(checkout, "wasm32")?
            .args(["--package", "selda-wasm", "--profile", "wasm", "--target", "wasm32-unknown-unknown"])
            .run_aside()?;
        let module = checkout.root.join("target/wasm32/wasm32-unknown-unknown/wasm/selda_wasm.wasm");
        files::write(&output, &files::read(&module)?)
    })
}

/// npm, with the packages installed.
pub fn npm(checkout: &Checkout) -> Result<Command> {
    install(checkout, ".")?;
    Ok(checkout.command("npm"))
}

/// Installs the packages of the lock in one of the checkout's folders.
pub fn install(checkout: &Checkout, folder: &str) -> Result {
    let folder = checkout.root.join(folder);
    let _lock = files::lock(&checkout.root.join("target/stamps/npm.lock"))?;
    let modified = |file: &str| folder.join(file).metadata().and_then(|file| file.modified()).ok();
    // npm writes this file last in any install, so a developer's own `npm install` counts too.
    if modified("node_modules/.package-lock.json").is_none_or(|at| Some(at) < modified("package-lock.json")) {
        announced("installing the npm packages", || {
            checkout
                .command("npm")
                .current_dir(&folder)
                .args(["ci", "--include=dev", "--no-audit", "--no-fund"])
                .run_aside()
        })?;
    }
    Ok(())
}

/// Fills `app/dist`.
pub fn bundle(checkout: &Checkout) -> Result {
    wasm(checkout)?;
    let step = Step {
        name: "the app",
        inputs: &["app", "content", "idl", "clients", "package.json", "package-lock.json", "tsconfig.json"],
        except: &["app/dist", "app/node_modules"],
        output: &checkout.root.join("app/dist/index.html"),
    };
    step.run(&checkout.root, || npm(checkout)?.args(["run", "build"]).run_aside())
}
