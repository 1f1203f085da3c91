//! Reads a map as the Tiled editor saves it in JSON.

use selda_protocol::{Selda, text};
use serde::Deserialize;
use serde_json::Value;

use crate::{Map, Plot, Point, Rect, TILE, map::PLOT_TILES};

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
        let arrival = things.iter().find(|thing| text::key(&thing.r#type) == "arrival");
        let arrival = arrival.ok_or("layer `things` has no object of type `arrival`")?;
        let mut map = Self {
            width: file.width.into(),
            height: file.height.into(),
            solid: tiles.iter().map(|tile| tile != 0).collect(),
            arrival: point(arrival.x, arrival.y),
            safe: vec![],
            gates: vec![],
            monsters: vec![],
            nodes: vec![],
            plots: vec![],
        };
        for thing in things {
            map.place(thing).map_err(|cause| format!("object {} (`{}`): {cause}", thing.id, thing.name))?;
        }
        Ok(map)
    }

    fn place(&mut self, thing: &Object) -> Result<(), String> {
        let (at, name) = (point(thing.x, thing.y), text::key(&thing.name));
        let rect = Rect { from: at, to: point(thing.x + thing.width, thing.y + thing.height) };
        match text::key(&thing.r#type).as_str() {
            "arrival" | "monster" if !self.fits(at) => return Err("it stands in a wall".into()),
            "arrival" | "npc" => {}
            "monster" => self.monsters.push((name, at)),
            "node" => self.nodes.push((name, at)),
            "gate" => self.gates.push((name, rect)),
            "safe" => self.safe.push(rect),
            "plot" => {
                let number = name.parse().map_err(|_| "a plot is named by its number")?;
                let price = thing.properties.iter().find(|property| text::key(&property.name) == "price");
                let price = price.and_then(|price| u32::try_from(price.value.as_u64()?).ok());
                let price = Selda::whole(price.ok_or("a plot needs an int property `price`, in whole SELDA")?);
                let lies_within =
                    |edge: u16, tiles: i32| edge.is_multiple_of(TILE) && i32::from(edge / TILE + PLOT_TILES) <= tiles;
                if !lies_within(at.x, self.width) || !lies_within(at.y, self.height) {
                    return Err(format!("a plot covers {PLOT_TILES} by {PLOT_TILES} whole tiles of the map"));
                }
                self.plots.push(Plot { number, corner: at, price });
            }
            other => {
                return Err(format!("`{other}` is not a type: use arrival, gate, monster, node, npc, plot or safe"));
            }
        }
        Ok(())
    }
}
