//! Seeded rounds of a fuzz test, and the mutation of bytes. `SELDA_FUZZ=SECONDS[:SEED]` makes each test a long one.

use std::time::{Duration, Instant};

use rand::{Rng, SeedableRng, seq::IndexedRandom};
use rand_chacha::ChaCha8Rng;

pub struct Rounds {
    pub rng: ChaCha8Rng,
    left: u32,
    done: u64,
    until: Option<Instant>,
    seed: u64,
}

impl Rounds {
    /// `quick` rounds from a fixed seed. A long run has as many as fit in `1 / share` of its time, from a new seed.
    pub fn new(quick: u32, share: u32) -> Self {
        const FORM: &str = "SELDA_FUZZ is SECONDS or SECONDS:SEED";
        let (seed, until) = std::env::var("SELDA_FUZZ").map_or((1, None), |asked| {
            let mut numbers = asked.split(':').map(|number| number.trim().parse().expect(FORM));
            let time = Duration::from_secs(numbers.next().expect(FORM)) / share;
            (numbers.next().unwrap_or_else(rand::random), Some(Instant::now() + time))
        });
        Self { rng: ChaCha8Rng::seed_from_u64(seed), left: quick, done: 0, until, seed }
    }

    pub fn another(&mut self) -> bool {
        let goes_on = self.left > 0 || self.until.is_some_and(|until| Instant::now() < until);
        (self.left, self.done) = (self.left.saturating_sub(1), self.done + u64::from(goes_on));
        goes_on
    }

    pub fn pick<'a, T>(&mut self, from: &'a [T]) -> &'a T {
        from.choose(&mut self.rng).unwrap()
    }

    /// One to three edits, of the kinds that upset lengths, tags and offsets.
    pub fn bytes(&mut self, sound: &[u8]) -> Vec<u8> {
        let mut bytes = sound.to_vec();
        for _ in 0..self.rng.random_range(1..=3) {
            let start = self.rng.random_range(0..=bytes.len());
            let end = bytes.len().min(start + *self.pick(&[1, 1, 2, 4, 8, 32]));
            match self.rng.random_range(0..7) {
                0 => bytes.truncate(start),
                1 => drop(bytes.drain(start..end)),
                2 => bytes.insert(start, self.rng.random()),
                3 => drop(bytes.splice(start..start, bytes[start..end].to_vec())),
                4 => bytes[start..end].fill(*self.pick(&[0, 1, 0x7f, 0x80, 0xff])),
                5 => self.rng.fill(&mut bytes[start..end]),
                _ => bytes.iter_mut().skip(start).take(1).for_each(|byte| *byte ^= 1 << self.rng.random_range(0..8)),
            }
        }
        bytes
    }
}

impl Drop for Rounds {
    fn drop(&mut self) {
        println!("{}: {} rounds from seed {}", std::thread::current().name().unwrap_or("fuzz"), self.done, self.seed);
    }
}
