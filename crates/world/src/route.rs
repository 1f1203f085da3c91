//! Finding a way round walls, tile by tile.

use std::collections::VecDeque;

use crate::{Map, Point, Rect, TILE};

/// How many tiles of a route are looked at for a straight short cut.
const LOOK_AHEAD: usize = 6;
const SIDES: [(i32, i32); 4] = [(1, 0), (-1, 0), (0, 1), (0, -1)];
const UNREACHED: u16 = u16::MAX;

type Tile = (i32, i32);

fn tile(at: Point) -> Tile {
    ((at.x / TILE).into(), (at.y / TILE).into())
}

fn centre((column, row): Tile) -> Point {
    Point { x: column as u16 * TILE + TILE / 2, y: row as u16 * TILE + TILE / 2 }
}

/// The steps from a point to each tile that can be walked to.
pub struct Flood<'a> {
    map: &'a Map,
    steps: Vec<u16>,
}

impl Flood<'_> {
    fn index(&self, (column, row): Tile) -> Option<usize> {
        (!self.map.is_solid(column, row)).then_some((row * self.map.width + column) as usize)
    }

    fn steps(&self, tile: Tile) -> Option<u16> {
        Some(self.steps[self.index(tile)?]).filter(|&steps| steps != UNREACHED)
    }

    /// The place to stand that is fewest steps away and within `reach` of a point, with those steps.
    pub fn approach(&self, goal: Point, reach: u16) -> Option<(u16, Point)> {
        let ((column, row), radius) = (tile(goal), i32::from(reach / TILE) + 1);
        let around = (-radius..=radius).flat_map(|dy| (-radius..=radius).map(move |dx| (column + dx, row + dy)));
        let reached = around.filter_map(|tile| Some((self.steps(tile)?, centre(tile))));
        reached.filter(|(_, at)| at.distance(goal) <= reach.into()).min_by_key(|(steps, _)| *steps)
    }

    /// The place to stand within a rectangle that is fewest steps away.
    pub fn inside(&self, rect: Rect) -> Option<Point> {
        let ((left, top), (right, bottom)) = (tile(rect.from), tile(rect.to));
        let tiles = (top..=bottom).flat_map(|row| (left..=right).map(move |column| (column, row)));
        let reached = tiles.filter_map(|tile| Some((self.steps(tile)?, centre(tile))));
        reached.filter(|(_, at)| rect.contains(*at)).min_by_key(|(steps, _)| *steps).map(|(_, at)| at)
    }
}

impl Map {
    /// Spreads from a point for at most `limit` steps, or until it reaches `until`.
    pub fn flood(&self, from: Point, limit: u16, until: Option<Point>) -> Flood<'_> {
        let mut flood = Flood { map: self, steps: vec![UNREACHED; self.solid.len()] };
        let mut frontier = VecDeque::from([(tile(from), 0)]);
        while let Some((here, steps)) = frontier.pop_front() {
            let Some(index) = flood.index(here).filter(|&index| flood.steps[index] == UNREACHED) else { continue };
            flood.steps[index] = steps;
            if until.map(tile) == Some(here) {
                break;
            }
            if steps < limit {
                frontier.extend(SIDES.map(|(dx, dy)| ((here.0 + dx, here.1 + dy), steps + 1)));
            }
        }
        flood
    }

    /// Whether a body can go straight from one point to the other.
    pub fn is_walkable(&self, from: Point, to: Point) -> bool {
        let offset = from.offset_to(to);
        (64..from.distance(to)).step_by(64).all(|along| self.fits(from.towards(offset, along as f32)))
    }

    /// Where to head next, on a way of at most `limit` tiles to the goal.
    pub fn route(&self, from: Point, goal: Point, limit: u16) -> Option<Point> {
        if self.is_walkable(from, goal) {
            return Some(goal);
        }
        let flood = self.flood(goal, limit, Some(from));
        let nearer = |&(column, row): &Tile| {
            let steps = flood.steps((column, row))?;
            let sides = SIDES.map(|(dx, dy)| (column + dx, row + dy));
            let nearer = sides.into_iter().filter(|&side| flood.steps(side).is_some_and(|there| there < steps));
            nearer.min_by_key(|&side| centre(side).distance(goal))
        };
        flood.steps(tile(from))?;
        let ahead = std::iter::successors(Some(tile(from)), nearer).take(LOOK_AHEAD).map(centre);
        Some(ahead.filter(|&next| self.is_walkable(from, next)).last().unwrap_or(centre(tile(from))))
    }

    /// The nearest place to stand, for a body that a wall has risen round.
    pub(crate) fn beside(&self, at: Point) -> Point {
        let (column, row) = tile(at);
        let around = (-4..=4).flat_map(|dy| (-4..=4).map(move |dx| (column + dx, row + dy)));
        let open = around.filter(|&(column, row)| !self.is_solid(column, row)).map(centre);
        open.min_by_key(|open| open.distance(at)).unwrap_or(self.arrival)
    }
}
