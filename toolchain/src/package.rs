//! Gathers what a shipped `selda` holds, and builds the archive.

use std::{
    env::consts::{ARCH, OS},
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use crate::{
    Result, app,
    checkout::Checkout,
    files::{self, At},
    host, prerequisites,
    process::{Run, announced},
    program, tools,
};

const LOCALNET: &str = "selda-localnet";
/// They are compiled into the sprites and the app.
const CONTENT_SOURCES: [&str; 2] = ["content/art", "content/sound"];
const PAPERS: [&str; 6] = ["README.md", "CHANGELOG.md", "SECURITY.md", "LICENSE", "selda.example.toml", "docs"];

/// What `cargo install` embeds. It installs one binary, so the localnet is among the files.
pub fn bundle(checkout: &Checkout) -> Result {
    let _lock = files::lock(&checkout.root.join("target/stamps/package.lock"))?;
    let folder = gather(checkout)?;
    strip(&checkout.binary(LOCALNET), &folder.join(LOCALNET))?;
    println!("{}", folder.display());
    Ok(())
}

/// Builds the archive, and prints its path.
pub fn archive(checkout: &Checkout) -> Result {
    let _lock = files::lock(&checkout.root.join("target/stamps/package.lock"))?;
    let bundle = gather(checkout)?;
    let selda = announced("building selda for release", || host::release(checkout, Some(&bundle)))?;

    let name = format!("selda-{}-{ARCH}-{OS}", env!("CARGO_PKG_VERSION"));
    let packages = checkout.root.join("target/package");
    let (folder, archive) = (packages.join(&name), packages.join(format!("{name}.tar.gz")));
    files::remove_folder(&folder)?;
    for paper in PAPERS {
        copy(&checkout.root.join(paper), &folder.join(paper), &[])?;
    }
    strip(&selda, &folder.join("selda"))?;
    strip(&checkout.binary(LOCALNET), &folder.join(LOCALNET))?;
    app::npm(checkout)?.args(["run", "--silent", "notices"]).arg(folder.join("THIRD-PARTY-NOTICES.txt")).run_aside()?;

    let partial = archive.with_added_extension("partial");
    Command::new("tar").arg("-czf").arg(&partial).arg("-C").arg(&packages).arg(&name).run_aside()?;
    fs::rename(&partial, &archive).at(&archive)?;
    files::remove_folder(&folder)?;
    println!("{}", archive.display());
    Ok(())
}

/// Builds all but `selda`, and fills `target/bundle`. If no file changes, Cargo has nothing to link again.
fn gather(checkout: &Checkout) -> Result<PathBuf> {
    prerequisites::all([tools::conda_obtainable(checkout), prerequisites::node()])?;
    program::build(checkout)?;
    let molds = program::molds(checkout)?;
    app::bundle(checkout)?;
    host::localnet(checkout)?;

    let (root, folder) = (&checkout.root, checkout.root.join("target/bundle"));
    let mut places = vec![(molds, "molds".to_owned())];
    places.extend(["content", "app/dist", "selda.example.toml"].map(|name| (root.join(name), name.into())));
    // Not the whole folder: Anchor leaves a keypair there.
    places.extend(program::FILES.map(|name| (checkout.programs().join(name), format!("programs/{name}"))));
    let mut kept = Vec::new();
    for (source, name) in places {
        kept.extend(copy(&source, &folder.join(name), &CONTENT_SOURCES.map(|name| root.join(name)))?);
    }
    for stale in files::walk(&folder, &kept)? {
        fs::remove_file(&stale).at(&stale)?;
    }
    Ok(folder)
}

/// Copies a file or a folder, and returns the copies.
fn copy(from: &Path, to: &Path, except: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let copy = |file: PathBuf| {
        let copy = to.iter().chain(file.strip_prefix(from)?).collect::<PathBuf>();
        files::write(&copy, &files::read(&file)?).map(|()| copy)
    };
    from.metadata().at(from)?;
    files::walk(from, except)?.into_iter().map(copy).collect()
}

fn strip(binary: &Path, to: &Path) -> Result {
    Command::new("strip").arg("-o").arg(to).arg(binary).run_aside()
}
