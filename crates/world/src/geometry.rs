//! Integer points and velocities, so that the server and every browser compute the same motion.

use selda_protocol::Aim;

/// Units in a tile.
pub const TILE: u16 = 256;
const AIM_LENGTH: u16 = 64;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Point {
    pub x: u16,
    pub y: u16,
}

impl Point {
    pub fn offset_to(self, other: Self) -> (f32, f32) {
        (f32::from(other.x) - f32::from(self.x), f32::from(other.y) - f32::from(self.y))
    }

    /// The point this far along a vector of any length.
    pub fn towards(self, (dx, dy): (f32, f32), distance: f32) -> Self {
        let scale = distance / dx.hypot(dy).max(f32::MIN_POSITIVE);
        let along = |from: u16, part: f32| if part == 0.0 { from } else { (f32::from(from) + part * scale) as u16 };
        Self { x: along(self.x, dx), y: along(self.y, dy) }
    }

    pub fn distance(self, other: Self) -> u32 {
        let (dx, dy) = self.offset_to(other);
        (dx * dx + dy * dy).sqrt() as u32
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Velocity {
    pub x: i16,
    pub y: i16,
}

impl Velocity {
    pub const STILL: Self = Self { x: 0, y: 0 };

    /// A held stick or keys: slower when half pressed, never faster than `speed`.
    pub fn held(dx: f32, dy: f32, speed: u16) -> Self {
        let (dx, dy) = (dx.clamp(-1.0, 1.0), dy.clamp(-1.0, 1.0));
        let scale = f32::from(speed) / (dx * dx + dy * dy).sqrt().max(1.0);
        // The casts round towards zero, and make NaN zero.
        Self { x: (dx * scale) as i16, y: (dy * scale) as i16 }
    }

    /// Full `speed` along a vector of any length.
    pub fn along((dx, dy): (f32, f32), speed: u16) -> Self {
        let longest = dx.abs().max(dy.abs());
        Self::held(dx / longest, dy / longest, speed)
    }
}

/// The aim along a vector, unless it has no direction.
pub fn aim(vector: (f32, f32)) -> Option<Aim> {
    let unit = Velocity::along(vector, AIM_LENGTH);
    (unit != Velocity::STILL).then_some((unit.x as i8, unit.y as i8))
}

pub fn vector(aim: Aim) -> (f32, f32) {
    (aim.0.into(), aim.1.into())
}

pub fn turned((x, y): (f32, f32), degrees: f32) -> (f32, f32) {
    let (sin, cos) = degrees.to_radians().sin_cos();
    (x * cos - y * sin, x * sin + y * cos)
}

/// From 0 to 180.
pub fn degrees_between((ax, ay): (f32, f32), (bx, by): (f32, f32)) -> f32 {
    (ax * by - ay * bx).atan2(ax * bx + ay * by).abs().to_degrees()
}

/// Includes `from`, excludes `to`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rect {
    pub from: Point,
    pub to: Point,
}

impl Rect {
    pub fn centre(&self) -> Point {
        Point { x: self.from.x.midpoint(self.to.x), y: self.from.y.midpoint(self.to.y) }
    }

    pub fn grown(&self, by: u16) -> Self {
        let from = Point { x: self.from.x.saturating_sub(by), y: self.from.y.saturating_sub(by) };
        Self { from, to: Point { x: self.to.x.saturating_add(by), y: self.to.y.saturating_add(by) } }
    }

    pub fn contains(&self, point: Point) -> bool {
        (self.from.x..self.to.x).contains(&point.x) && (self.from.y..self.to.y).contains(&point.y)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_direction_is_faster_than_the_speed() {
        let parts = [f32::NEG_INFINITY, -1e30, -1.0, -0.7, -1e-40, 0.0, 0.3, 0.71, 1.0, 9.0, f32::NAN];
        for (dx, dy) in parts.iter().flat_map(|&dx| parts.map(|dy| (dx, dy))) {
            for Velocity { x, y } in [Velocity::held(dx, dy, 64), Velocity::along((dx, dy), 64)] {
                assert!(i32::from(x).pow(2) + i32::from(y).pow(2) <= 64 * 64, "{dx}, {dy}");
            }
        }
        assert_eq!(Velocity::held(1.0, -1.0, 64), Velocity { x: 45, y: -45 });
        assert_eq!(Velocity::held(0.5, 0.0, 64), Velocity { x: 32, y: 0 });
        assert_eq!(aim((0.0, 0.0)), None);
    }
}
