//! Draws the picture of a share page from the game's own sprites.

use std::{
    collections::HashMap,
    path::{Path, PathBuf},
    sync::OnceLock,
};

use anyhow::{Context, Result};
use selda_protocol::{DuelAction, DuelCharacter, DuelSide, VaultProfile};
use selda_world::vault::faction_info;
use serde::Deserialize;

use super::{
    Boast,
    picture::{Picture, Rgb},
    signed,
};

/// The size of `vault/chamber.png`. Zoomed, it is the 1200 × 630 that sites ask for.
pub const WIDTH: usize = 240;
pub const HEIGHT: usize = 126;
pub const ZOOM: usize = 5;

const MIDDLE: usize = WIDTH / 2;
const SEATS: [usize; 2] = [60, 180];
const FLOOR: usize = 102;
/// `vault/letters.png` has a cell of this width for each character from the space to Z.
const LETTER: usize = 6;

const INK: Rgb = [30, 22, 38];
const WHITE: Rgb = [255, 251, 239];
const GOLD: Rgb = [255, 224, 112];
const GREEN: Rgb = [169, 213, 96];
const RED: Rgb = [255, 154, 133];
/// What a player's colour is mixed with for the dark, middle and light of its ramp, and by what percentage.
const SHADES: [(Rgb, u16); 3] = [([30, 22, 62], 32), ([0, 0, 0], 0), ([255, 248, 220], 32)];

#[derive(Deserialize)]
struct Frames {
    frames: HashMap<String, Frame>,
    meta: Meta,
}

#[derive(Deserialize)]
struct Frame {
    frame: Bounds,
}

#[derive(Deserialize)]
struct Bounds {
    x: usize,
    y: usize,
    w: usize,
    h: usize,
}

#[derive(Deserialize)]
struct Meta {
    ramps: HashMap<String, [Rgb; 3]>,
}

pub struct Easel {
    sprites: PathBuf,
    /// By name, read at the first drawing.
    sheets: [(&'static str, OnceLock<(Picture, Frames)>); 2],
}

/// Whether the card's letters can spell it. The page carries every name as text, whatever its script.
fn is_spellable(name: &str) -> bool {
    name.chars().all(|c| c.is_ascii_alphanumeric() || " '-.".contains(c))
}

struct Card {
    picture: Picture,
    letters: Picture,
}

impl Card {
    fn write(&mut self, text: &str, color: Rgb, zoom: usize, middle: usize, bottom: usize) {
        let (text, step) = (text.to_ascii_uppercase(), LETTER * zoom);
        let left = middle.saturating_sub(text.len() * step / 2).min(WIDTH.saturating_sub(text.len() * step));
        for (place, byte) in text.bytes().enumerate() {
            let cell = usize::from(byte.saturating_sub(b' ')) * LETTER;
            let letter = self.letters.part(cell, 0, LETTER, self.letters.height()).scaled(zoom);
            let middle = left + place * step + step / 2;
            self.picture.stand(&letter.recolored(|_| INK), middle + 1, bottom + 1);
            self.picture.stand(&letter.recolored(|_| color), middle, bottom);
        }
    }

    fn name(&mut self, name: &str, character: Option<&DuelCharacter>, middle: usize) {
        let instead = || character.map(|it| format!("Of the {}", faction_info(it.faction).name)).unwrap_or_default();
        self.write(&if is_spellable(name) { name.into() } else { instead() }, WHITE, 1, middle, HEIGHT - 9);
    }
}

impl Easel {
    pub fn new(content_dir: &Path) -> Self {
        Self { sprites: content_dir.join("sprites"), sheets: ["heroes", "atlas"].map(|name| (name, OnceLock::new())) }
    }

    fn sprite(&self, name: &str) -> Result<Picture> {
        Picture::read(&self.sprites.join(format!("{name}.png")))
    }

    /// A hero in their colours and facing right, or the Arbiter.
    fn figure(&self, character: Option<&DuelCharacter>) -> Result<Picture> {
        let (name, sheet) = &self.sheets[usize::from(character.is_none())];
        if sheet.get().is_none() {
            let frames = serde_json::from_slice(&std::fs::read(self.sprites.join(format!("{name}.json")))?)?;
            let _read_meanwhile = sheet.set((self.sprite(name)?, frames));
        }
        let (sheet, Frames { frames, meta }) = sheet.wait();
        let frame = character.map_or("npc/arbiter/0".into(), |it| format!("hero/{}/idle/side/0", it.hero));
        let Bounds { x, y, w, h } = frames.get(&frame).with_context(|| format!("{name}.json has no {frame}"))?.frame;

        let mut swaps = HashMap::new();
        for (ramp, color) in
            character.iter().flat_map(|it| [("primary", &it.primary_color), ("accent", &it.accent_color)])
        {
            let [_, base @ ..] = u32::from_str_radix(color.trim_start_matches('#'), 16)?.to_be_bytes();
            let mix = |(other, part): (Rgb, u16)| {
                [0, 1, 2].map(|at| ((u16::from(base[at]) * (100 - part) + u16::from(other[at]) * part) / 100) as u8)
            };
            swaps.extend(meta.ramps.get(ramp).into_iter().flatten().copied().zip(SHADES.map(mix)));
        }
        Ok(sheet.part(x, y, w, h).recolored(|color| swaps.get(&color).copied().unwrap_or(color)).scaled(2))
    }

    fn duellist(&self, card: &mut Card, side: &DuelSide, seat: usize) -> Result<()> {
        let (figure, action) =
            (self.figure(side.who.character.as_ref())?, side.action.map_or("forfeit", DuelAction::name));
        let (figure, outside) = if seat == 0 { (figure, 24) } else { (figure.flipped(), WIDTH - 24) };
        card.picture.stand(&figure, SEATS[seat] + 12 - 24 * seat, FLOOR);
        card.picture.stand(&self.sprite(&format!("icons/{action}"))?.scaled(2), outside + 4 - 8 * seat, 78);
        card.write(action, GOLD, 2, SEATS[seat], 24);
        let color = [RED, WHITE, GREEN][(side.payoff.signum() + 1) as usize];
        card.write(&signed(side.payoff), color, 2, outside + 4 - 8 * seat, 98);
        card.name(&side.who.name, side.who.character.as_ref(), SEATS[seat]);
        Ok(())
    }

    /// The player on the left, and an emblem over a line of figures on the right.
    fn honour(&self, card: &mut Card, profile: &VaultProfile, title: &str, emblem: &str, caption: &str) -> Result<()> {
        card.write(title, GOLD, 2, MIDDLE, 24);
        card.picture.stand(&self.figure(Some(&profile.character))?, SEATS[0], FLOOR);
        card.name(&profile.name, Some(&profile.character), SEATS[0]);
        card.picture.stand(&self.sprite(&format!("icons/{emblem}"))?.scaled(3), SEATS[1] + 6, FLOOR - 6);
        card.write(caption, GOLD, 1, SEATS[1] + 6, HEIGHT - 9);
        Ok(())
    }

    /// As a PNG.
    pub fn draw(&self, boast: &Boast) -> Result<Vec<u8>> {
        let mut card = Card { picture: self.sprite("vault/chamber")?, letters: self.sprite("vault/letters")? };
        match boast {
            Boast::Duel(duel) => {
                self.duellist(&mut card, &duel.you, 0)?;
                self.duellist(&mut card, &duel.opponent, 1)?;
            }
            Boast::Badge(profile) => {
                let (faction, caption) = (profile.character.faction, format!("Reputation {}", profile.reputation));
                self.honour(&mut card, profile, &faction_info(faction).name, faction.key(), &caption)?;
            }
            Boast::Streak(profile) => {
                let title = format!("{} in a row", profile.best_streak);
                self.honour(&mut card, profile, &title, "streak", &format!("Now on {}", profile.streak))?;
            }
        }
        card.picture.png(ZOOM)
    }
}
