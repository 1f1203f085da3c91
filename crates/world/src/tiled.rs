//! Reads a map as the Tiled editor saves it in JSON.

use selda_protocol::{FixtureKind, Selda, text};
use serde::Deserialize;
use serde_json::Value;

use crate::{Fixture, Landmark, Map, Plot, Point, Rect, Spawn, TILE, Velocity, map::PLOT_TILES};

const TILE_PIXELS: u16 = 16;
/// Keeps every position within 16 bits.
const MAX_TILES: u16 = 255;

#[derive(Deserialize)]
struct File {
    width: u16,
    height: u16,
    tilewidth: u16,
    tileheight: u16,
    layers: Vec<Layer>,
}

#[derive(Deserialize)]
struct Layer {
    name: String,
    data: Option<Value>,
    #[serde(default)]
    objects: Vec<Object>,
    #[serde(default)]
    layers: Vec<Layer>,
}

#[derive(Deserialize)]
struct Object {
    id: u32,
    #[serde(default)]
    name: String,
    /// Tiled 1.9 wrote this as `class`.
    #[serde(default, alias = "class")]
    r#type: String,
    x: f32,
    y: f32,
    #[serde(default)]
    width: f32,
    #[serde(default)]
    height: f32,
    #[serde(default)]
    properties: Vec<Property>,
}

#[derive(Deserialize)]
struct Property {
    name: String,
    value: Value,
}

impl Object {
    fn property(&self, name: &str) -> Option<&Value> {
        self.properties.iter().find(|property| text::key(&property.name) == name).map(|property| &property.value)
    }

    /// Zero if it is absent.
    fn number<T: TryFrom<i64> + Default>(&self, name: &str) -> Result<T, String> {
        let Some(value) = self.property(name) else { return Ok(T::default()) };
        let number = value.as_i64().and_then(|number| T::try_from(number).ok());
        number.ok_or_else(|| format!("the property `{name}` must be an int, and {value} is out of its range"))
    }

    fn text(&self, name: &str) -> &str {
        self.property(name).and_then(Value::as_str).unwrap_or_default()
    }
}

fn find<'a>(layers: &'a [Layer], name: &str) -> Option<&'a Layer> {
    layers.iter().find_map(|layer| if text::key(&layer.name) == name { Some(layer) } else { find(&layer.layers, name) })
}

fn point(x: f32, y: f32) -> Point {
    let units = |pixels: f32| (pixels * f32::from(TILE / TILE_PIXELS)).round() as u16;
    Point { x: units(x), y: units(y) }
}

impl Map {
    pub fn parse(json: &str) -> Result<Self, String> {
        let file: File = serde_json::from_str(json).map_err(|cause| cause.to_string())?;
        if (file.tilewidth, file.tileheight) != (TILE_PIXELS, TILE_PIXELS) || file.width.max(file.height) > MAX_TILES {
            return Err(format!("a map has {TILE_PIXELS}-pixel tiles, and at most {MAX_TILES} along a side"));
        }
        let layer = |name| find(&file.layers, name).ok_or(format!("there is no layer named `{name}`"));
        let tiles = layer("solid")?.data.as_ref().and_then(Value::as_array);
        let tiles = tiles
            .filter(|tiles| tiles.len() == usize::from(file.width) * usize::from(file.height))
            .ok_or("layer `solid`: in Map Properties, turn Infinite off and set Tile Layer Format to CSV")?;
        let things = &layer("things")?.objects;
        let arrival = things.iter().find(|thing| text::key(&thing.r#type) == "arrival" && thing.name.trim().is_empty());
        let arrival = arrival.ok_or("layer `things` has no object of type `arrival` without a name")?;
        let mut map = Self {
            width: file.width.into(),
            height: file.height.into(),
            solid: tiles.iter().map(|tile| (tile != 0).into()).collect(),
            arrival: point(arrival.x, arrival.y),
            entrances: vec![],
            safe: vec![],
            gates: vec![],
            monsters: vec![],
            nodes: vec![],
            npcs: vec![],
            landmarks: vec![],
            fixtures: vec![],
            plots: vec![],
        };
        for thing in things {
            map.place(thing).map_err(|cause| format!("object {} (`{}`): {cause}", thing.id, thing.name))?;
        }
        for number in 0..map.fixtures.len() {
            map.set_fixture(number, matches!(map.fixtures[number].kind, FixtureKind::Door | FixtureKind::Key));
        }
        Ok(map)
    }

    fn holds_whole_tiles(&self, Rect { from, to }: Rect) -> bool {
        let on_grid = [from.x, from.y, to.x, to.y].iter().all(|edge| edge.is_multiple_of(TILE));
        let inside = i32::from(to.x / TILE) <= self.width && i32::from(to.y / TILE) <= self.height;
        on_grid && inside && from.x < to.x && from.y < to.y
    }

    fn fix(&mut self, kind: FixtureKind, thing: &Object, mut rect: Rect) -> Result<(), String> {
        let (mut period, mut push) = (thing.number("period")?, Velocity::STILL);
        match kind {
            FixtureKind::Key | FixtureKind::Switch => {
                (rect, period) = (rect.grown(TILE * 5 / 8), thing.number("hold")?)
            }
            _ if !self.holds_whole_tiles(rect) => return Err("it must cover whole tiles of the map".into()),
            FixtureKind::Door => {}
            _ if period < 2 => return Err("it needs an int property `period`, of at least 2 ticks".into()),
            FixtureKind::Wind => push = Velocity { x: thing.number("dx")?, y: thing.number("dy")? },
            FixtureKind::Tide | FixtureKind::Sand => {}
        }
        let (group, phase) = (text::key(&thing.name), thing.number("phase")?);
        self.fixtures.push(Fixture { kind, group, rect, period, phase, push, on: false });
        Ok(())
    }

    fn place(&mut self, thing: &Object) -> Result<(), String> {
        let (at, name) = (point(thing.x, thing.y), text::key(&thing.name));
        let rect = Rect { from: at, to: point(thing.x + thing.width, thing.y + thing.height) };
        match text::key(&thing.r#type).as_str() {
            "arrival" | "monster" if !self.fits(at) => return Err("it stands in a wall".into()),
            "arrival" => self.entrances.push((name, at)),
            "monster" => self.monsters.push(Spawn { key: name, at, group: text::key(thing.text("group")) }),
            "node" => self.nodes.push((name, at)),
            "npc" => self.npcs.push((name, at)),
            "gate" => self.gates.push((name, rect)),
            "safe" => self.safe.push(rect),
            "landmark" if thing.text("title").is_empty() => return Err("it needs a string property `title`".into()),
            "landmark" => {
                let secret = thing.property("secret").is_some_and(|secret| secret == true);
                self.landmarks.push(Landmark { key: name, title: thing.text("title").into(), rect, secret });
            }
            "door" => self.fix(FixtureKind::Door, thing, rect)?,
            "key" => self.fix(FixtureKind::Key, thing, rect)?,
            "switch" => self.fix(FixtureKind::Switch, thing, rect)?,
            "tide" => self.fix(FixtureKind::Tide, thing, rect)?,
            "wind" => self.fix(FixtureKind::Wind, thing, rect)?,
            "sand" => self.fix(FixtureKind::Sand, thing, rect)?,
            "plot" => {
                let number = name.parse().map_err(|_| "a plot is named by its number")?;
                let price = Some(thing.number("price")?).filter(|&price| price > 0);
                let price = Selda::whole(price.ok_or("a plot needs an int property `price`, in whole SELDA")?);
                let far = |edge: u16| edge.saturating_add(PLOT_TILES * TILE);
                if !self.holds_whole_tiles(Rect { from: at, to: Point { x: far(at.x), y: far(at.y) } }) {
                    return Err(format!("a plot covers {PLOT_TILES} by {PLOT_TILES} whole tiles of the map"));
                }
                self.plots.push(Plot { number, corner: at, price });
            }
            other => {
                let types =
                    "arrival, door, gate, key, landmark, monster, node, npc, plot, safe, sand, switch, tide or wind";
                return Err(format!("`{other}` is not a type: use {types}"));
            }
        }
        Ok(())
    }
}
