//! Levels from LDtk's `.ldtk` projects.

mod entities;
mod fields;

use super::Inputs;
use crate::files::{self, FileError};
use crate::model::level::{Art, Layer, Level, Placed, TileSet, Tiles};
use crate::model::sheet::Layout;
use axel8_sdk::Flip;
use fields::{Definitions, LayerFields, Project, TileFields, TileSetFields};
use serde::de::DeserializeOwned;
use std::collections::HashSet;
use std::path::Path;

/// The largest project or level, in bytes.
const MAX_BYTES: u64 = 64 << 20;

fn parse<Fields: DeserializeOwned>(path: &Path) -> Result<Fields, FileError> {
    serde_json::from_str(&files::read_text(path, MAX_BYTES)?).map_err(|error| {
        FileError::invalid(path.display(), format_args!("cannot read it as LDtk 1 saves: {error}"))
    })
}

pub fn read(path: &Path, wanted: Option<&str>, inputs: &mut Inputs) -> Result<Level, FileError> {
    let invalid = |cause| FileError::invalid(path.display(), cause);
    let Project { defs, mut levels, worlds } = parse(path)?;
    levels.extend(worlds.into_iter().flat_map(|world| world.levels));
    let names: Vec<String> = levels.iter().map(|level| level.identifier.clone()).collect();
    levels
        .retain(|level| wanted.is_none_or(|wanted| level.identifier.eq_ignore_ascii_case(wanted)));
    let Ok([mut level]) = <[_; 1]>::try_from(levels) else {
        return Err(invalid(format!(
            "it needs one `level`, by a name that no other has: choose from {names:?}"
        )));
    };
    if let Some(file) =
        level.external_rel_path.as_deref().filter(|_| level.layer_instances.is_none())
    {
        level = parse(&inputs.find(path, file).map_err(invalid)?)?;
    }

    let mut layers = Vec::new();
    if level.bg_rel_path.is_some() {
        let flaw = "is a picture: list that under `sprites`, and choose a `layer`";
        layers.push(Layer {
            path: vec![("background".into(), true)],
            flaw: Some(flaw.into()),
            ..Layer::default()
        });
    }
    let fields = level.layer_instances.unwrap_or_default();
    for layer in fields.iter().rev() {
        layers.push(
            layer
                .read(&defs)
                .map_err(|cause| invalid(format!("layer {:?}: {cause}", layer.name)))?,
        );
    }
    Ok(Level { tile_sets: defs.tilesets.iter().map(|set| set.read(path)).collect(), layers })
}

impl TileSetFields {
    fn layout(&self) -> Layout {
        let side = self.tile_grid_size.into();
        Layout { size: (side, side), margin: self.padding.into(), spacing: self.spacing.into() }
    }

    fn read(&self, project: &Path) -> TileSet {
        let art = |file: &String| Art {
            file: (project.into(), file.clone()),
            first: 0,
            layout: self.layout(),
            key: None,
        };
        TileSet {
            name: self.identifier.clone(),
            first: None,
            art: self.rel_path.iter().map(art).collect(),
            flaw: self.rel_path.is_none().then(|| "has no picture of its own: give it one".into()),
            animated: HashSet::new(),
        }
    }

    /// The number of the whole tile that starts at a place in the picture.
    fn tile_at(&self, (x, y): (u16, u16)) -> Option<u32> {
        let Layout { size: (side, _), margin, spacing } = self.layout();
        let pitch = side + spacing;
        let cell = |at: u16| usize::from(at).checked_sub(margin)?.checked_div(pitch);
        let columns =
            (usize::from(self.px_wid) + spacing).checked_sub(margin)?.checked_div(pitch)?;
        let column = cell(x).filter(|&column| column < columns)?;
        Some((cell(y)? * columns + column) as u32)
    }
}

impl LayerFields {
    fn read(&self, defs: &Definitions) -> Result<Layer, String> {
        let mut layer = Layer {
            path: vec![(self.name.clone(), self.visible)],
            parallax: (1.0, 1.0),
            ..Layer::default()
        };
        if self.kind == "Entities" {
            let objects = self.entity_instances.iter().map(|entity| entity.read(self));
            return Ok(Layer { objects: Some(objects.collect::<Result<_, _>>()?), ..layer });
        }
        let mut flaw = None;
        if let Some(definition) = defs.layers.iter().find(|layer| layer.uid == self.layer_def_uid) {
            layer.parallax =
                (1.0 - definition.parallax_factor_x, 1.0 - definition.parallax_factor_y);
            if definition.parallax_scaling && layer.parallax != (1.0, 1.0) {
                flaw = Some("is scaled by its parallax: turn that off");
            }
        }
        if self.opacity != 1.0 {
            flaw = Some("is partly transparent: set its opacity to 100%");
        } else if (self.offset_x, self.offset_y) != (0, 0) {
            flaw = Some("has an offset: set it to 0, and give it to `tile_map`");
        }

        let grid = i32::from(self.grid.max(1));
        let set = defs.tilesets.iter().position(|set| Some(set.uid) == self.tile_set);
        let mut placed = Vec::new();
        for &TileFields { px: (x, y), src, flips, alpha } in
            self.auto_layer_tiles.iter().chain(&self.grid_tiles)
        {
            let set = set.ok_or("its tile set is not in the project")?;
            match defs.tilesets[set].tile_at(src) {
                _ if x % grid != 0 || y % grid != 0 => {
                    flaw = Some("has tiles off its grid: remove the offsets from its rules")
                }
                _ if alpha.is_some_and(|alpha| alpha != 1.0) => {
                    flaw = Some("has partly transparent tiles: set its rules' opacity to 100%")
                }
                Some(tile) => {
                    let flip = Flip { x: flips & 1 != 0, y: flips & 2 != 0, transposed: false };
                    placed.push(Placed {
                        column: x / grid,
                        row: y / grid,
                        set: set as u32,
                        tile,
                        flip,
                    });
                }
                None => {
                    flaw = Some("has a tile that the edge of its picture cuts: widen the picture")
                }
            }
        }
        let columns = i32::from(self.columns.max(1));
        let values = (0..).zip(&self.int_grid_csv).filter(|&(_, &value)| value != 0).map(
            |(index, &tile)| Placed {
                column: index % columns,
                row: index / columns,
                set: 0,
                tile,
                flip: Flip::NONE,
            },
        );
        let tiles = Tiles {
            tile_size: (self.grid.into(), self.grid.into()),
            columns: self.columns.into(),
            rows: self.rows.into(),
            placed,
            values: (self.kind == "IntGrid").then(|| values.collect()),
        };
        Ok(Layer { tiles: Some(tiles), flaw: flaw.map(String::from), ..layer })
    }
}
