//! Maps from Tiled, as `.tmx` or `.tmj`.

mod data;
mod document;
mod objects;
mod tile_sets;

pub use data::split_flips;

use super::Inputs;
use crate::files::FileError;
use crate::model::level::{Layer, Level, Placed, Tiles};
use document::Node;
use serde_json::Value;
use std::collections::HashMap;
use std::path::Path;
use tile_sets::TileSets;

/// The most cells in all of a map's layers: four times what ROM holds.
const MAX_CELLS: usize = 8 << 20;

/// Columns and rows, from a corner.
#[derive(Clone, Copy)]
struct Area {
    corner: (i32, i32),
    size: (usize, usize),
}

struct Reader<'a, 'b> {
    objects: objects::Reader<'a, 'b>,
    tile_size: (usize, usize),
    bounds: Area,
    cells_left: usize,
    layers: Vec<Layer>,
}

pub fn read(path: &Path, inputs: &mut Inputs) -> Result<Level, FileError> {
    level(&document::read(path)?, path, inputs)
        .map_err(|cause| FileError::invalid(path.display(), cause))
}

fn level(map: &Value, path: &Path, inputs: &mut Inputs) -> Result<Level, String> {
    match map.text("orientation") {
        "orthogonal" => {}
        "" => return Err("it is not a map from Tiled".into()),
        other => return Err(format!("it is {other}, and the machine draws only orthogonal maps")),
    }
    let tile_size = (map.whole::<u16>("tilewidth")?.into(), map.whole::<u16>("tileheight")?.into());
    let tile_sets = TileSets::read(map, path, inputs)?;
    let is_infinite = map.number("infinite", 0.0)? != 0.0;
    let mut reader = Reader {
        objects: objects::Reader {
            map: path,
            tile_sets: &tile_sets,
            inputs,
            templates: HashMap::new(),
        },
        tile_size,
        bounds: if is_infinite {
            Area::of_chunks(map)?.unwrap_or(Area::of(map)?)
        } else {
            Area::of(map)?
        },
        cells_left: MAX_CELLS,
        layers: Vec::new(),
    };
    reader.group(map, &Layer { parallax: (1.0, 1.0), ..Layer::default() }, (0.0, 0.0))?;
    let layers = reader.layers;
    Ok(Level { tile_sets: tile_sets.0.into_iter().map(|entry| entry.set).collect(), layers })
}

impl Area {
    fn of(node: &Value) -> Result<Self, String> {
        let place = |key| node.whole::<i16>(key).map(i32::from);
        let side = |key| node.whole::<u16>(key).map(usize::from);
        Ok(Self { corner: (place("x")?, place("y")?), size: (side("width")?, side("height")?) })
    }

    fn end(self) -> (i32, i32) {
        (self.corner.0 + self.size.0 as i32, self.corner.1 + self.size.1 as i32)
    }

    /// What holds all the chunks of an infinite map, or of a layer or a group in one.
    fn of_chunks(node: &Value) -> Result<Option<Self>, String> {
        let chunks = node.list("chunks").iter().map(|chunk| Self::of(chunk).map(Some));
        let areas = chunks.chain(node.list("layers").iter().map(Self::of_chunks));
        let areas: Vec<Option<Self>> = areas.collect::<Result<_, _>>()?;
        Ok(areas.into_iter().flatten().reduce(|one, other| {
            let corner = (one.corner.0.min(other.corner.0), one.corner.1.min(other.corner.1));
            let end = (one.end().0.max(other.end().0), one.end().1.max(other.end().1));
            Self { corner, size: ((end.0 - corner.0) as usize, (end.1 - corner.1) as usize) }
        }))
    }
}

impl Reader<'_, '_> {
    /// Reads the layers in `node`, which inherit from `group`, and are moved by `offset`.
    fn group(&mut self, node: &Value, group: &Layer, offset: (f64, f64)) -> Result<(), String> {
        for node in node.list("layers") {
            let within = |cause| format!("layer {:?}: {cause}", node.text("name"));
            self.layer(node, group.clone(), offset).map_err(within)?;
        }
        Ok(())
    }

    fn layer(&mut self, node: &Value, mut layer: Layer, offset: (f64, f64)) -> Result<(), String> {
        let offset =
            (offset.0 + node.number("offsetx", 0.0)?, offset.1 + node.number("offsety", 0.0)?);
        layer.path.push((node.text("name").into(), node.number("visible", 1.0)? != 0.0));
        layer.parallax.0 *= node.number("parallaxx", 1.0)?;
        layer.parallax.1 *= node.number("parallaxy", 1.0)?;
        layer.flaw = layer.flaw.or(blending(node)?.map(String::from));
        match node.text("type") {
            "group" => return self.group(node, &layer, offset),
            "tilelayer" => {
                if offset != (0.0, 0.0) {
                    layer.flaw =
                        Some("has an offset: set it to 0, and give it to `tile_map`".into());
                }
                layer.tiles = Some(self.tiles(node)?);
            }
            "objectgroup" => {
                let pixels = |cells: i32, size: usize| f64::from(cells) * size as f64;
                let left = offset.0 - pixels(self.bounds.corner.0, self.tile_size.0);
                let top = offset.1 - pixels(self.bounds.corner.1, self.tile_size.1);
                let object = |node: &Value| {
                    let within = |cause| {
                        format!("object {}: {cause}", node.number("id", 0.0).unwrap_or(0.0))
                    };
                    self.objects.object(node, (left, top)).map_err(within)
                };
                layer.objects =
                    Some(node.list("objects").iter().map(object).collect::<Result<_, _>>()?);
            }
            _ => {
                layer.flaw = Some(
                    "is a picture: list that under `sprites`, and hide this or choose a `layer`"
                        .into(),
                )
            }
        }
        self.layers.push(layer);
        Ok(())
    }

    fn tiles(&mut self, layer: &Value) -> Result<Tiles, String> {
        let Area { corner: origin, size: (columns, rows) } = self.bounds;
        let is_whole = layer["chunks"].is_null()
            && layer["data"].as_str().is_none_or(|data| !data.trim().is_empty());
        let mut placed = Vec::new();
        for chunk in if is_whole { std::slice::from_ref(layer) } else { layer.list("chunks") } {
            let Area { corner, size: (width, height) } = Area::of(chunk)?;
            let too_big = || format!("the layers have over {MAX_CELLS} cells in all");
            self.cells_left = self.cells_left.checked_sub(width * height).ok_or_else(too_big)?;
            for (index, word) in
                data::words(layer, &chunk["data"], width * height)?.into_iter().enumerate()
            {
                let (gid @ 1.., flip) = split_flips(word) else { continue };
                let (set, tile) = self.objects.tile_sets.find(gid)?;
                let column = corner.0 - origin.0 + (index % width) as i32;
                let row = corner.1 - origin.1 + (index / width) as i32;
                placed.push(Placed { column, row, set: set as u32, tile, flip });
            }
        }
        Ok(Tiles { tile_size: self.tile_size, columns, rows, placed, values: None })
    }
}

/// How a layer is mixed with those under it, if it is.
fn blending(layer: &Value) -> Result<Option<&'static str>, String> {
    let is_white = |color: &str| color.chars().all(|digit| "#fF".contains(digit));
    Ok(if layer.number("opacity", 1.0)? != 1.0 {
        Some("is partly transparent: set its opacity to 1")
    } else if !is_white(layer.text("tintcolor")) {
        Some("is tinted: remove its tint colour")
    } else if !matches!(layer.text("mode"), "" | "normal") {
        Some("has a blend mode: set it to normal")
    } else {
        None
    })
}
