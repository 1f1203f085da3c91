//! `selda path`: where a part of the installation is, for scripts and for an operator's own copies.

use anyhow::{Context, Result};
use clap::{Args, ValueEnum};
use serde_json::json;

use crate::{
    Output, bundle,
    dev::{locations, servers},
};

#[derive(Args)]
pub struct Path {
    #[arg(ignore_case = true)]
    part: Part,
}

#[derive(Clone, ValueEnum)]
enum Part {
    /// The folder of maps, items and monsters; copy it to change it
    Content,
    /// The commented example of a served world's settings
    Settings,
    /// The localnet's binary
    Localnet,
    /// The folder of programs that the localnet loads
    Programs,
    /// The folder of Postgres's programs, which are installed if need be
    Postgres,
    /// The folder of Valkey's, likewise
    Valkey,
}

impl Path {
    pub async fn run(self, output: Output) -> Result<()> {
        let path = match self.part {
            Part::Content => locations::content(),
            Part::Settings => locations::root().join("selda.example.toml"),
            Part::Localnet => locations::binary(bundle::LOCALNET),
            Part::Programs => locations::programs(),
            Part::Postgres => servers::POSTGRES.provide().await?,
            Part::Valkey => servers::VALKEY.provide().await?,
        };
        let path = path.canonicalize().with_context(|| format!("{} is missing", path.display()))?;
        let path = path.to_string_lossy();
        output.print(&json!({ "path": path }), || path.to_string())
    }
}
