//! Parties, and the instances that they enter.

use uuid::Uuid;

use crate::Look;

/// The most in a party, and in any room that is not shared.
pub const PARTY_SEATS: usize = 5;

wire! {
    pub struct PartyView {
        pub party_id: Uuid,
        pub leader: Uuid,
        /// In the order in which they joined.
        pub members: Vec<PartyMember>,
        /// Whether the finder shows it, so that anyone may join.
        pub listed: bool,
        /// The area that a listed party seeks company for.
        pub goal: Option<String>,
        /// Whether an invite link works.
        pub linked: bool,
    }

    pub struct PartyMember {
        /// The character's id.
        pub id: Uuid,
        #[serde(flatten)]
        pub look: Look,
        /// Where it was last seen.
        pub area: String,
        pub online: bool,
        pub ready: bool,
    }

    #[derive(Copy)]
    pub enum Parting {
        Left,
        Kicked,
    }

    pub struct InstanceState {
        pub area: String,
        pub status: InstanceStatus,
        /// Set once it is open.
        pub room: Option<String>,
        /// During the ready check: who is not ready, and the seconds that they have left.
        pub waiting_for: Vec<Uuid>,
        pub seconds_left: Option<u32>,
    }

    #[derive(Copy)]
    pub enum InstanceStatus {
        /// The ready check.
        Gathering,
        Cancelled,
        Open,
        /// The dungeon is done, or the boss dead.
        Cleared,
    }
}

impl InstanceState {
    pub fn new(area: &str, status: InstanceStatus) -> Self {
        Self { area: area.into(), status, room: None, waiting_for: vec![], seconds_left: None }
    }
}
