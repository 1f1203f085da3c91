//! What `./selda ARGS` does: the checkout's own commands, or else the `selda` binary.

use std::{env, ffi::OsString, process::Command};

use crate::{Result, app, bench, checkout::Checkout, host, package, prerequisites, process::Run, program, tools};

const HELP: &str = "\
In a checkout, ./selda also has:
  build [program|wasm|app|binaries]  Build everything that is stale, or one part
  build program ADDRESS              Build the program for an address of your own, and print its path
  build molds|bundle                 Build the molds for `deploy`, or all that `cargo install` embeds; print the path
  package                            Build the release archive, and print its path
  test [chain]                       Run every test, or only the program's and the localnet's
  bench [PART...] [--json]           Measure program, crowds, ledger and app; or wide
  lint                               Run rustfmt, clippy, ESLint, tsc and the check of licences
  generate                           Rewrite the IDL and the generated TypeScript
  anchor ARGS                        Run the Anchor CLI, installing it on first use
";

pub fn launch(checkout: &Checkout, args: &[OsString]) -> Result {
    let words: Vec<_> = args.iter().map(|arg| arg.to_str().unwrap_or_default()).collect();
    let wants_help = words.iter().any(|word| ["-h", "--help"].contains(word));
    match words[..] {
        ["build"] => everything(checkout),
        ["build", "program"] => program::build(checkout),
        ["build", "program", address] if !wants_help => program::build_for(checkout, address),
        ["build", "wasm"] => app::wasm(checkout),
        ["build", "app"] => prerequisites::node().and_then(|()| app::bundle(checkout)),
        ["build", "binaries"] => binaries(checkout),
        ["build", "molds"] => program::molds(checkout).map(|folder| println!("{}", folder.display())),
        ["build", "bundle"] => package::bundle(checkout),
        ["package"] => package::archive(checkout),
        ["test"] => test(checkout),
        ["test", "chain"] => test_chain(checkout),
        ["bench", ..] if !wants_help => everything(checkout).and_then(|()| bench::run(checkout, &args[1..])),
        ["lint"] => lint(checkout),
        ["generate"] => generate(checkout),
        ["anchor", ..] => anchor(checkout)?.args(&args[1..]).take_over(),
        ["build" | "package" | "test" | "bench" | "lint" | "generate", ..] if wants_help => {
            print!("{HELP}");
            Ok(())
        }
        [command @ ("build" | "package" | "test" | "lint" | "generate"), ..] => {
            Err(format!("`{command}` does not take `{}`; see `./selda {command} --help`", words[1..].join(" ")).into())
        }
        ["dev", ..] if !wants_help => everything(checkout).and_then(|()| selda(checkout, args)),
        ["serve", ..] if !wants_help => {
            prerequisites::node()?;
            app::bundle(checkout)?;
            selda(checkout, args)
        }
        [] | ["-h" | "--help" | "help"] => {
            host::selda(checkout)?;
            eprintln!("{HELP}");
            selda(checkout, args)
        }
        _ => selda(checkout, args),
    }
}

fn selda(checkout: &Checkout, args: &[OsString]) -> Result {
    host::selda(checkout)?;
    Command::new(checkout.binary("selda")).args(args).envs(checkout.locations()).take_over()
}

fn anchor(checkout: &Checkout) -> Result<Command> {
    let mut anchor = checkout.command(tools::anchor(checkout)?);
    // Anchor looks for its workspace upwards, and inside ours a relative path must keep its meaning.
    if let Some(folder) = env::current_dir().ok().filter(|folder| folder.starts_with(&checkout.root)) {
        anchor.current_dir(folder);
    }
    Ok(anchor)
}

fn binaries(checkout: &Checkout) -> Result {
    host::localnet(checkout)?;
    host::selda(checkout)
}

fn everything(checkout: &Checkout) -> Result {
    prerequisites::all([tools::conda_obtainable(checkout), prerequisites::node()])?;
    tools::conda(checkout)?;
    program::build(checkout)?;
    app::bundle(checkout)?;
    binaries(checkout)
}

fn test(checkout: &Checkout) -> Result {
    prerequisites::all([tools::conda_obtainable(checkout), prerequisites::node(), prerequisites::chromium()])?;
    everything(checkout)?;
    host::cargo(checkout, "test")?.run()?;
    app::npm(checkout)?.arg("test").envs(checkout.locations()).run()
}

/// What `anchor test` runs. It needs neither the app nor a browser.
fn test_chain(checkout: &Checkout) -> Result {
    tools::conda(checkout)?;
    program::build(checkout)?;
    binaries(checkout)?;
    host::cargo(checkout, "test")?.args(["--test", "program", "--test", "localnet"]).run()?;
    host::cargo(checkout, "test")?.args(["--test", "stack", "trader::"]).run()
}

fn lint(checkout: &Checkout) -> Result {
    prerequisites::node()?;
    checkout.command("cargo").args(["fmt", "--all", "--check"]).run()?;
    host::cargo(checkout, "clippy")?.args(["--all-targets", "--", "-D", "warnings"]).run()?;
    app::npm(checkout)?.args(["run", "licences"]).run()?;
    app::npm(checkout)?.args(["run", "lint"]).run()?;
    app::npm(checkout)?.args(["run", "typecheck"]).run()
}

fn generate(checkout: &Checkout) -> Result {
    prerequisites::all([tools::conda_obtainable(checkout), prerequisites::node()])?;
    // No checkout holds the key of the program's address, so Anchor's comparison with it can only mislead.
    anchor(checkout)?.current_dir(&checkout.root).args(["build", "--ignore-keys"]).run()?;
    host::cargo(checkout, "test")?.args(["--test", "stack", "typescript"]).env("SELDA_BLESS", "1").run()?;
    app::npm(checkout)?.args(["run", "generate"]).run()
}
