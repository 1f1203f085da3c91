//! `selda check`: loads the content, and proves that all of it can be reached.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use selda_world::Content;
use serde_json::json;

use crate::{Output, dev::locations};

#[derive(clap::Args)]
pub struct ContentDir {
    /// A content folder of your own [default: SELDA_CONTENT_DIR, or else the game's]
    #[arg(long, value_name = "DIR")]
    content: Option<PathBuf>,
}

impl ContentDir {
    pub fn load(&self) -> Result<Content> {
        selda_relay::load_content(&self.content.clone().unwrap_or_else(locations::content))
    }
}

#[derive(clap::Args)]
pub struct Check {
    #[command(flatten)]
    content: ContentDir,
}

impl Check {
    pub fn run(self, output: Output) -> Result<()> {
        let content = self.content.load()?;
        let faults: Vec<_> = content.unreachable().iter().map(ToString::to_string).collect();
        ensure!(faults.is_empty(), "not everything can be reached\n{}", faults.join("\n"));
        let (areas, items, quests) = (content.areas.len(), content.items.len(), content.quests.len());
        output.print(&json!({ "areas": areas, "items": items, "quests": quests }), || {
            format!("All {areas} areas, {items} items and {quests} quests can be reached.")
        })
    }
}
