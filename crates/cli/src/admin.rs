//! `selda admin`: all that the admin page shows and does.

use anyhow::{Result, ensure};
use clap::{Args, Subcommand};
use selda_client::Pubkey;
use selda_protocol::{AdminAction, AdminView, Selda};
use selda_relay::{
    admin::{self, Done, Warrant, access},
    parse_wallet,
};
use serde_json::Value;
use sqlx::types::Uuid;

use crate::{
    Output,
    market::table,
    world::{Whereabouts, World},
};

#[derive(Args)]
pub struct Admin {
    #[command(subcommand)]
    command: Command,
    /// The reason, for the record. A muted or banned player is shown it
    #[arg(long, global = true, visible_alias = "note", value_name = "TEXT")]
    why: Option<String>,
    #[command(flatten)]
    world: Whereabouts,
}

#[derive(Args)]
struct Player {
    /// A character's name, a wallet or a player's id
    player: String,
}

#[derive(Subcommand)]
enum Command {
    /// List who is playing, on every node
    Online {
        /// Part of a name or of a wallet
        find: Option<String>,
    },
    /// List the claims that wait for review, with the evidence
    Held,
    /// Let a held claim go on to the chain
    Release { id: Uuid },
    /// End a held claim; its SELDA stays in the treasury
    Forfeit { id: Uuid },
    /// List the open reports, with what the reported player said
    Reports {
        /// List the resolved ones instead
        #[arg(long)]
        resolved: bool,
    },
    /// Close a report
    Resolve { id: Uuid },
    /// Stop a player's chat, whispers and emotes for a time
    Mute {
        #[command(flatten)]
        who: Player,
        /// Such as 30m, 12h or 7d
        #[arg(long = "for")]
        duration: String,
    },
    /// End a mute
    Unmute(Player),
    /// Disconnect a player and keep them out. What they own stays theirs
    Ban {
        #[command(flatten)]
        who: Player,
        /// Such as 30m, 12h or 7d
        #[arg(long = "for", required_unless_present = "for_good")]
        duration: Option<String>,
        /// With no end
        #[arg(long, conflicts_with = "duration")]
        for_good: bool,
    },
    /// End a ban
    Unban(Player),
    /// List the mutes and bans in force
    Sanctions,
    /// Show a line of text to everyone who is playing
    Announce { text: String },
    /// Tabulate emission and the treasury: by the hour for up to 3 days, else by the day
    History {
        #[arg(long, default_value_t = 14)]
        days: u16,
    },
    /// List what admins have done, newest first
    Record {
        /// An entry's id, for the page before it
        #[arg(long)]
        before: Option<i64>,
    },
    /// Credit a wallet's ledger balance
    Grant {
        #[arg(value_parser = parse_wallet)]
        wallet: Pubkey,
        /// In SELDA, such as 12.5
        #[arg(allow_negative_numbers = true)]
        amount: Selda,
    },
    /// Put an unbound item into the inventory of a wallet's first character
    Give {
        #[arg(value_parser = parse_wallet)]
        wallet: Pubkey,
        /// Its key or its name
        item: String,
        #[arg(long, default_value_t = 1)]
        quantity: u32,
    },
    /// End a season of the Vault now, and pay it. A season that has ended is only reported
    EndSeason {
        /// Its number, as `GET /api/vault` shows it
        season: i32,
    },
    /// For `selda dev`: let a wallet sign in at /admin
    Appoint {
        #[arg(value_parser = parse_wallet)]
        wallet: Pubkey,
    },
    /// For `selda dev`: undo `appoint`
    Dismiss {
        #[arg(value_parser = parse_wallet)]
        wallet: Pubkey,
    },
}

impl Admin {
    pub async fn run(self, output: Output) -> Result<()> {
        if matches!(self.command, Command::Appoint { .. } | Command::Dismiss { .. }) {
            ensure!(self.world.served()?.is_none(), "a served world's admins are the `admins` of its settings");
        }
        let warrant = Warrant::local(&self.why.unwrap_or_default())?;
        let World { db, content_dir, .. } = self.world.open().await?;
        let report = |done: Done| output.print(&done.details, || done.what.clone());
        let show = async |view: AdminView| {
            let shown = admin::view(&db, view.clone()).await?;
            output.print(&shown, || describe(&view, &shown))
        };
        let action = match self.command {
            Command::Online { find } => return show(AdminView::Online { find }).await,
            Command::Reports { resolved } => return show(AdminView::Reports { resolved: Some(resolved) }).await,
            Command::Held => return show(AdminView::Held).await,
            Command::Sanctions => return show(AdminView::Sanctions).await,
            Command::History { days } => return show(AdminView::History { days }).await,
            Command::Record { before } => return show(AdminView::Record { before }).await,
            Command::Appoint { wallet } => return report(access::appoint(&db, &warrant, &wallet).await?),
            Command::Dismiss { wallet } => return report(access::dismiss(&db, &warrant, &wallet).await?),
            Command::Release { id } => AdminAction::Release { id },
            Command::Forfeit { id } => AdminAction::Forfeit { id },
            Command::Resolve { id } => AdminAction::Resolve { id },
            Command::Mute { who, duration } => AdminAction::Mute { player: who.player, duration },
            Command::Unmute(Player { player }) => AdminAction::Unmute { player },
            Command::Ban { who, duration, .. } => AdminAction::Ban { player: who.player, duration },
            Command::Unban(Player { player }) => AdminAction::Unban { player },
            Command::Announce { text } => AdminAction::Announce { text },
            Command::Grant { wallet, amount } => AdminAction::Grant { wallet: wallet.to_string(), amount },
            Command::Give { wallet, item, quantity } => {
                AdminAction::Give { wallet: wallet.to_string(), item, quantity }
            }
            Command::EndSeason { season } => AdminAction::EndSeason { season },
        };
        report(admin::act(&db, &selda_relay::load_content(&content_dir)?, &warrant, action).await?)
    }
}

fn rows<'a>(shown: &'a Value, name: &str) -> &'a [Value] {
    shown[name].as_array().map_or(&[], Vec::as_slice)
}

fn describe(view: &AdminView, shown: &Value) -> String {
    let table = |name, columns: &[&str]| table::render(name, columns, rows(shown, name));
    match view {
        AdminView::Online { .. } => {
            let players = table("players", &["name", "level", "area", "muted", "wallet", "node", "player"]);
            format!("{players}\n{} online.", shown["total"])
        }
        AdminView::Reports { .. } if rows(shown, "reports").is_empty() => "No reports.".into(),
        AdminView::Reports { .. } => rows(shown, "reports").iter().map(evidence).collect::<Vec<_>>().join("\n\n"),
        AdminView::Held => table("holds", &["id", "at", "wallet", "amount", "reason", "evidence"]),
        AdminView::Sanctions => table("sanctions", &["kind", "name", "at", "expiresAt", "why", "wallet", "player"]),
        AdminView::History { .. } => table("periods", &["at", "emitted", "treasury", "owed"]),
        AdminView::Record { .. } => table("entries", &["id", "at", "who", "what", "why"]),
    }
}

fn evidence(report: &Value) -> String {
    let facts = table::pairs(report, &["id", "at", "name", "player", "offence", "reporter", "note", "resolution"]);
    let lines = table::render("lines of chat", &["at", "scope", "name", "text"], rows(report, "lines"));
    format!("{}\n{lines}", facts.join("\n"))
}
