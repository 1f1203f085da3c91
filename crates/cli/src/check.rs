//! `selda check`: loads the content, and proves that all of it can be reached.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use serde_json::json;

use crate::{Output, dev::locations};

#[derive(clap::Args)]
pub struct Check {
    /// The content folder [default: the checkout's]
    #[arg(long, value_name = "DIR")]
    content: Option<PathBuf>,
}

impl Check {
    pub fn run(self, output: Output) -> Result<()> {
        let content = selda_relay::load_content(&self.content.unwrap_or_else(|| locations::root().join("content")))?;
        let faults: Vec<_> = content.unreachable().iter().map(ToString::to_string).collect();
        ensure!(faults.is_empty(), "not everything can be reached\n{}", faults.join("\n"));
        let (areas, items, quests) = (content.areas.len(), content.items.len(), content.quests.len());
        output.print(&json!({ "areas": areas, "items": items, "quests": quests }), || {
            format!("All {areas} areas, {items} items and {quests} quests can be reached.")
        })
    }
}
