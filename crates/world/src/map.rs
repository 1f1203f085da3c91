//! An area's walls and landmarks, and the one movement function that server and browser share.

use selda_protocol::{FixtureKind, Selda};

use crate::{Point, Rect, TILE, Velocity};

/// Half the width and height of the box at a body's feet.
const HALF_WIDTH: i32 = 80;
const HALF_HEIGHT: i32 = 48;
const SIDE: i32 = TILE as i32;
/// Tiles along each side of a plot.
pub const PLOT_TILES: u16 = 5;

#[derive(Clone, Debug)]
pub struct Map {
    pub(crate) width: i32,
    pub(crate) height: i32,
    /// For each tile, how many things make it a wall.
    pub(crate) solid: Vec<u8>,
    pub arrival: Point,
    /// Where those who come from an area appear instead.
    pub entrances: Vec<(String, Point)>,
    /// Where monsters never go, and nobody fights.
    pub safe: Vec<Rect>,
    pub gates: Vec<(String, Rect)>,
    pub monsters: Vec<Spawn>,
    pub nodes: Vec<(String, Point)>,
    pub npcs: Vec<(String, Point)>,
    pub landmarks: Vec<Landmark>,
    pub fixtures: Vec<Fixture>,
    pub plots: Vec<Plot>,
}

#[derive(Clone, Debug)]
pub struct Spawn {
    pub key: String,
    pub at: Point,
    /// The door that waits for its death.
    pub group: String,
}

#[derive(Clone, Debug)]
pub struct Landmark {
    pub key: String,
    pub title: String,
    pub rect: Rect,
    pub secret: bool,
}

#[derive(Clone, Debug)]
pub struct Fixture {
    pub kind: FixtureKind,
    pub group: String,
    pub rect: Rect,
    /// In ticks. A tide, wind or sand is on for the first half of each; a switch stays down this long, or at 0 for good.
    pub period: u16,
    pub phase: u16,
    pub push: Velocity,
    pub on: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Plot {
    pub number: u32,
    pub corner: Point,
    pub price: Selda,
}

impl Plot {
    /// Where to stand to walk in: the middle of the bottom row, which no home covers.
    pub fn door(&self) -> Point {
        Point { x: self.corner.x + PLOT_TILES * TILE / 2, y: self.corner.y + PLOT_TILES * TILE - TILE / 2 }
    }
}

impl Map {
    pub(crate) fn is_solid(&self, column: i32, row: i32) -> bool {
        !(0..self.width).contains(&column)
            || !(0..self.height).contains(&row)
            || self.solid[(row * self.width + column) as usize] > 0
    }

    fn fits_at(&self, x: i32, y: i32) -> bool {
        let columns = [x - HALF_WIDTH, x + HALF_WIDTH - 1].map(|edge| edge.div_euclid(SIDE));
        let rows = [y - HALF_HEIGHT, y + HALF_HEIGHT - 1].map(|edge| edge.div_euclid(SIDE));
        !columns.iter().any(|&column| rows.iter().any(|&row| self.is_solid(column, row)))
    }

    /// Whether a body can stand here.
    pub fn fits(&self, at: Point) -> bool {
        self.fits_at(at.x.into(), at.y.into())
    }

    pub fn is_safe(&self, at: Point) -> bool {
        self.safe.iter().any(|rect| rect.contains(at))
    }

    /// The fixtures that are on at a point.
    pub fn fixtures_at(&self, at: Point) -> impl Iterator<Item = &Fixture> {
        self.fixtures.iter().filter(move |fixture| fixture.on && fixture.rect.contains(at))
    }

    /// Turns a fixture on or off, with its walls.
    pub fn set_fixture(&mut self, number: usize, on: bool) {
        let Some(fixture) = self.fixtures.get_mut(number).filter(|fixture| fixture.on != on) else { return };
        fixture.on = on;
        if matches!(fixture.kind, FixtureKind::Door | FixtureKind::Sand) {
            let Rect { from, to } = fixture.rect;
            for row in from.y / TILE..to.y / TILE {
                for column in from.x / TILE..to.x / TILE {
                    let walls = &mut self.solid[usize::from(row) * self.width as usize + usize::from(column)];
                    *walls = walls.saturating_add_signed(if on { 1 } else { -1 });
                }
            }
        }
    }

    /// One tick of motion. Each axis goes as far as it can, so a body slides along a wall. Wind moves even a still body.
    pub fn step(&self, from: Point, mut velocity: Velocity) -> Point {
        if self.fixtures_at(from).any(|fixture| fixture.kind == FixtureKind::Tide) {
            velocity = Velocity { x: velocity.x / 2, y: velocity.y / 2 };
        }
        for Fixture { push, .. } in self.fixtures_at(from) {
            velocity = Velocity { x: velocity.x.saturating_add(push.x), y: velocity.y.saturating_add(push.y) };
        }
        if velocity == Velocity::STILL {
            return from;
        }
        let (x, y) = (i32::from(from.x), i32::from(from.y));
        let x = advance(x, velocity.x, HALF_WIDTH, |x| self.fits_at(x, y));
        let y = advance(y, velocity.y, HALF_HEIGHT, |y| self.fits_at(x, y));
        Point { x: x as u16, y: y as u16 }
    }

    /// Whether no wall lies between two points.
    pub fn is_clear(&self, from: Point, to: Point) -> bool {
        let samples = (from.distance(to) / 64) as i32 + 1;
        let between = |a: u16, b: u16, n: i32| (i32::from(a) + (i32::from(b) - i32::from(a)) * n / samples) / SIDE;
        !(1..samples).any(|n| self.is_solid(between(from.x, to.x, n), between(from.y, to.y, n)))
    }

    pub fn plot(&self, number: u32) -> Option<&Plot> {
        self.plots.iter().find(|plot| plot.number == number)
    }

    /// Raises or clears (tier 0) the walls on a plot: rows 2 and 3, three tiles wide for a cottage and five above that.
    pub fn set_home(&mut self, number: u32, tier: u8) {
        let Some(&Plot { corner, .. }) = self.plot(number) else { return };
        let (left, top) = (i32::from(corner.x / TILE), i32::from(corner.y / TILE));
        for row in 2..4 {
            for column in 0..i32::from(PLOT_TILES) {
                let walled = tier > 1 || (tier == 1 && (1..4).contains(&column));
                self.solid[((top + row) * self.width + left + column) as usize] = walled.into();
            }
        }
    }
}

/// Moves along one axis, stopping flush against a wall.
fn advance(from: i32, by: i16, half: i32, fits: impl Fn(i32) -> bool) -> i32 {
    // At most half a tile, so that no speed can jump a wall.
    let to = from + i32::from(by).clamp(-SIDE / 2, SIDE / 2);
    if by == 0 || fits(to) {
        return to;
    }
    let flush =
        if by > 0 { (to + half - 1) / SIDE * SIDE - half } else { ((to - half).div_euclid(SIDE) + 1) * SIDE + half };
    if fits(flush) { flush } else { from }
}
