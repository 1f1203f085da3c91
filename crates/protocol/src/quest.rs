//! Quests, and how far a character is with them.

use crate::{Selda, Stack};

wire! {
    #[serde(deny_unknown_fields)]
    pub struct QuestInfo {
        pub key: String,
        pub name: String,
        pub kind: QuestKind,
        /// The NPC who offers it, and the one to return to.
        pub from: String,
        pub to: String,
        /// The quest that comes before it.
        pub after: Option<String>,
        /// What is said when it is offered, and when it is completed. A line break starts a new page.
        pub offer: String,
        pub thanks: String,
        pub goals: Vec<Goal>,
        pub prize: Prize,
    }

    #[derive(Copy)]
    pub enum QuestKind {
        Main,
        Side,
        /// Three are offered each day.
        Bounty,
    }

    #[serde(deny_unknown_fields)]
    pub struct Goal {
        pub deed: Deed,
        pub what: String,
        #[serde(default = "one")]
        pub count: u32,
    }

    /// Each names what a goal's `what` is.
    #[derive(Copy)]
    pub enum Deed {
        /// A monster.
        Slay,
        /// A node.
        Gather,
        /// An item that stacks, which is handed over.
        Bring,
        /// A landmark, found at any time.
        Visit,
        /// An NPC.
        Talk,
        /// A dungeon or an arena.
        Clear,
        /// An item.
        Craft,
        /// An item, to the hub.
        Sell,
    }

    #[derive(Default)]
    #[serde(default)]
    pub struct Prize {
        pub xp: u32,
        pub renown: u32,
        pub selda: Selda,
        pub items: Vec<Stack>,
    }

    #[derive(Default)]
    pub struct Journal {
        /// Oldest first.
        pub active: Vec<Errand>,
        /// What could be accepted now.
        pub offered: Vec<String>,
    }

    pub struct Errand {
        pub quest: String,
        /// For each goal, up to its `count`.
        pub progress: Vec<u32>,
        pub ready: bool,
    }

    #[derive(Copy)]
    pub enum QuestStatus { Accepted, Completed, Abandoned }
}

fn one() -> u32 {
    1
}
