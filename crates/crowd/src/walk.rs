//! One bot's life in its room.

use std::{sync::Arc, time::Duration};

use anyhow::{Context, Result, bail};
use futures_util::{SinkExt, StreamExt};
use parking_lot::Mutex;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use tokio::time::{Instant, sleep};

use crate::{Dialect, Message, Seat, Tally};

const DIRECTIONS: [(i8, i8); 8] = [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)];
/// One who will stand still first takes this many turns, so that the crowd is not all on one spot.
const TURNS_TO_SPREAD: u16 = 3;

/// Ends only with the socket.
pub async fn walk(
    dialect: Arc<dyn Dialect>,
    seat: Seat,
    number: u32,
    moves: bool,
    tally: Arc<Mutex<Tally>>,
) -> Result<()> {
    let Seat { mut socket, room, entity, listens } = seat;
    let (room, mut dice) = (Arc::<str>::from(room), ChaCha8Rng::seed_from_u64(number.into()));
    let (mut seq, mut heading) = (0, dice.random_range(0..DIRECTIONS.len()));
    let next_turn = sleep(Duration::from_millis(dice.random_range(0..500)));
    tokio::pin!(next_turn);
    loop {
        tokio::select! {
            () = &mut next_turn, if moves || seq <= TURNS_TO_SPREAD => {
                seq += 1;
                heading = (heading + dice.random_range(1..DIRECTIONS.len())) % DIRECTIONS.len();
                let direction = if moves || seq <= TURNS_TO_SPREAD { DIRECTIONS[heading] } else { (0, 0) };
                tally.lock().turned(&room, entity, seq);
                socket.send(dialect.turn(seq, direction)).await?;
                next_turn.as_mut().reset(Instant::now() + Duration::from_millis(dice.random_range(500..1500)));
            }
            message = socket.next() => {
                let message = message.context("the server hung up")??;
                let turns = match &message {
                    Message::Binary(frame) if listens => dialect.turns_in(frame)?,
                    Message::Close(reason) => bail!("the server closed the socket: {reason:?}"),
                    _ => vec![],
                };
                tally.lock().heard(&room, message.len(), turns.into_iter().filter(|(other, _)| *other != entity));
            }
        }
    }
}

impl Tally {
    fn turned(&mut self, room: &Arc<str>, entity: u32, seq: u16) {
        self.turns += 1;
        self.untold.insert((room.clone(), entity), (seq.into(), Instant::now()));
    }

    fn heard(&mut self, room: &Arc<str>, length: usize, turns: impl Iterator<Item = (u32, u64)>) {
        self.bytes += length + if length < 126 { 2 } else { 4 };
        for (entity, seq) in turns {
            let key = (room.clone(), entity);
            if let Some(&(_, sent)) = self.untold.get(&key).filter(|(untold, _)| *untold == seq) {
                self.delays.push(sent.elapsed());
                self.untold.remove(&key);
            }
        }
    }
}
