//! What a player can share, and its public page with Open Graph tags.

mod card;
mod picture;

use selda_protocol::{DuelAction, DuelResult, DuelSide, VaultProfile};
use selda_world::vault::faction_info;

pub use self::card::Easel;

pub enum Boast {
    Duel(Box<DuelResult>),
    Badge(VaultProfile),
    Streak(VaultProfile),
}

/// Keeps a name in a right-to-left script from reordering the sentence round it.
fn isolated(name: &str) -> String {
    format!("\u{2068}{name}\u{2069}")
}

fn escaped(text: &str) -> String {
    [('&', "&amp;"), ('<', "&lt;"), ('>', "&gt;"), ('"', "&quot;"), ('\'', "&#39;")]
        .into_iter()
        .fold(text.into(), |text, (special, entity)| text.replace(special, entity))
}

fn deed(side: &DuelSide) -> String {
    let did = match side.action {
        Some(DuelAction::Trust) => "trusted",
        Some(DuelAction::Betray) => "betrayed",
        Some(DuelAction::Run) => "ran",
        None => "let the clock run out",
    };
    format!("{} {did} ({}).", isolated(&side.who.name), signed(side.payoff))
}

fn signed(payoff: i8) -> String {
    if payoff == 0 { "0".into() } else { format!("{payoff:+}") }
}

impl Boast {
    /// The title and the description.
    fn words(&self) -> (String, String) {
        match self {
            Self::Duel(duel) => (
                format!("{} met {} in the Vault", isolated(&duel.you.who.name), isolated(&duel.opponent.who.name)),
                format!("{} {}", deed(&duel.you), deed(&duel.opponent)),
            ),
            Self::Badge(VaultProfile { name, character, reputation, vault_score, .. }) => {
                let faction = faction_info(character.faction);
                (
                    format!("{} of the {}", isolated(name), faction.name),
                    format!("“{}” Reputation {reputation}, Vault score {vault_score}.", faction.motto),
                )
            }
            Self::Streak(VaultProfile { name, streak, best_streak, .. }) => (
                format!("{} has come out ahead {best_streak} in a row in the Vault", isolated(name)),
                format!("Best streak {best_streak}, present streak {streak}."),
            ),
        }
    }

    /// The page that is served at `path`.
    pub fn page(&self, origin: &str, path: &str) -> String {
        let (title, description) = self.words();
        format!(
            include_str!("page.html"),
            title = escaped(&title),
            description = escaped(&description),
            origin = escaped(origin),
            path = escaped(path),
            width = card::WIDTH * card::ZOOM,
            height = card::HEIGHT * card::ZOOM,
        )
    }
}
