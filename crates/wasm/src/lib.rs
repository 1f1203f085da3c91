//! The relay's own movement and frame decoding, for the browser to predict with.
//!
//! Bytes cross in one buffer: the caller sizes it with `reserve`, fills it, and calls a function that reads it.
#![allow(unsafe_code, reason = "exporting a symbol counts as unsafe")]

use std::cell::RefCell;

use selda_protocol::Tick;
use selda_world::{Gait, Map, Point, Velocity};

thread_local! {
    static BUFFER: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
    static MAP: RefCell<Option<Map>> = const { RefCell::new(None) };
}

/// Two 16-bit numbers in one result: the first in the high half.
fn pair(first: u16, second: u16) -> u32 {
    u32::from(first) << 16 | u32::from(second)
}

/// Resizes the buffer, keeping what it holds, and returns its address.
#[unsafe(no_mangle)]
pub extern "C" fn reserve(length: usize) -> *mut u8 {
    BUFFER.with_borrow_mut(|buffer| {
        buffer.resize(length, 0);
        buffer.as_mut_ptr()
    })
}

/// Takes the buffer as the Tiled map to move in. False if it is not one.
#[unsafe(no_mangle)]
pub extern "C" fn load_map() -> bool {
    MAP.set(BUFFER.with_borrow(|buffer| Map::parse(std::str::from_utf8(buffer).ok()?).ok()));
    MAP.with_borrow(Option::is_some)
}

/// Makes the walls of a plot's home solid; tier 0 clears the plot.
#[unsafe(no_mangle)]
pub extern "C" fn set_home(plot: u32, tier: u8) {
    MAP.with_borrow_mut(|map| map.as_mut().map(|map| map.set_home(plot, tier)));
}

/// Turns a door, tide, wind or wall of sand on or off.
#[unsafe(no_mangle)]
pub extern "C" fn set_fixture(fixture: usize, on: bool) {
    MAP.with_borrow_mut(|map| map.as_mut().map(|map| map.set_fixture(fixture, on)));
}

/// The velocity of a player who holds a direction, as two signed halves. Gait 1 is slowed, and 2 is a roll.
#[unsafe(no_mangle)]
pub extern "C" fn walk(dx: f32, dy: f32, gait: usize) -> u32 {
    let velocity = [Gait::Walk, Gait::Slowed, Gait::Roll].get(gait).unwrap_or(&Gait::Walk).velocity((dx, dy));
    pair(velocity.x as u16, velocity.y as u16)
}

/// The position one tick later, as two unsigned halves.
#[unsafe(no_mangle)]
pub extern "C" fn step(x: u16, y: u16, vx: i16, vy: i16) -> u32 {
    let from = Point { x, y };
    let to = MAP.with_borrow(|map| map.as_ref().map_or(from, |map| map.step(from, Velocity { x: vx, y: vy })));
    pair(to.x, to.y)
}

/// Replaces the binary frame in the buffer with its `Tick` as JSON, and returns that length; 0 if it is no frame.
#[unsafe(no_mangle)]
pub extern "C" fn decode() -> usize {
    BUFFER.with_borrow_mut(|buffer| {
        *buffer = Tick::decode(buffer).and_then(|tick| serde_json::to_vec(&tick).ok()).unwrap_or_default();
        buffer.len()
    })
}
