//! What a player asks of a room.

use selda_protocol::{Code, Entity, Refusal, Request};

/// Where a blow or a scroll is meant to go: at a monster, else along a direction, else at the nearest monster.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Aiming {
    pub target: Option<Entity>,
    pub direction: (f32, f32),
    /// The tick that the player was looking at.
    pub seen: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub enum Intent {
    Move {
        seq: u64,
        dx: f32,
        dy: f32,
    },
    Dodge {
        seq: u64,
        dx: f32,
        dy: f32,
    },
    Attack(Aiming),
    Scroll(Aiming),
    Earn {
        node: u32,
    },
    Respawn,
    /// The socket has dropped, so nothing is held any more.
    LetGo,
}

impl Intent {
    /// `None` if the request is not a room's business.
    pub fn of(request: &Request) -> Result<Option<Self>, Refusal> {
        let aiming = |target, dx: Option<f32>, dy: Option<f32>, seen| Aiming {
            target,
            direction: (dx.unwrap_or(0.0), dy.unwrap_or(0.0)),
            seen,
        };
        Ok(Some(match *request {
            Request::Move { dx, dy, .. } | Request::Dodge { dx, dy, .. } if dx.abs() > 1.0 || dy.abs() > 1.0 => {
                return Err(Code::BadMessage.because("dx and dy are each between -1 and 1."));
            }
            Request::Attack { dx, dy, .. } | Request::Scroll { dx, dy, .. }
                if dx.into_iter().chain(dy).any(|part| !part.is_finite()) =>
            {
                return Err(Code::BadMessage.because("dx or dy is too large."));
            }
            Request::Move { seq, dx, dy } => Self::Move { seq, dx, dy },
            Request::Dodge { seq, dx, dy } => Self::Dodge { seq, dx, dy },
            Request::Attack { target, dx, dy, tick } => Self::Attack(aiming(target, dx, dy, tick)),
            Request::Scroll { target, dx, dy } => Self::Scroll(aiming(target, dx, dy, None)),
            Request::Respawn => Self::Respawn,
            Request::Earn { node } => Self::Earn { node },
            _ => return Ok(None),
        }))
    }
}
