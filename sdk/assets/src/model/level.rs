//! What a level editor saves, whichever it is: layers of tiles and of objects.
//!
//! A file may hold much that the machine cannot draw. Each such thing is kept as a *flaw*: a
//! sentence with its cause and its cure, which is an error only if `cart.ron` asks for that part.

use super::objects::Object;
use super::sheet::Layout;
use crate::hex::Hex;
use axel8_sdk::Flip;
use std::collections::HashSet;
use std::path::PathBuf;

pub struct Level {
    /// In the order of their tiles' numbers.
    pub tile_sets: Vec<TileSet>,
    /// From the bottom up.
    pub layers: Vec<Layer>,
}

pub struct TileSet {
    pub name: String,
    /// The number of its first tile. With none, it follows the other sets that a map uses.
    pub first: Option<u32>,
    pub art: Vec<Art>,
    pub flaw: Option<String>,
    /// The tiles that change with time, counted within the set.
    pub animated: HashSet<u32>,
}

/// A picture with some of a set's tiles.
pub struct Art {
    /// The file that names the picture, and the name.
    pub file: (PathBuf, String),
    /// Its first tile, counted within the set.
    pub first: u32,
    pub layout: Layout,
    pub key: Option<Hex>,
}

/// A layer, with all that it inherits from its groups.
#[derive(Clone, Default)]
pub struct Layer {
    /// The names of its groups and then its own, each with whether that is shown.
    pub path: Vec<(String, bool)>,
    pub flaw: Option<String>,
    /// How fast it scrolls, where 1 is as fast as the camera.
    pub parallax: (f64, f64),
    pub tiles: Option<Tiles>,
    pub objects: Option<Vec<Object>>,
}

#[derive(Clone)]
pub struct Tiles {
    pub tile_size: (usize, usize),
    pub columns: usize,
    pub rows: usize,
    /// From the bottom up.
    pub placed: Vec<Placed>,
    /// Numbers that are for the game and are not drawn, as in LDtk's IntGrid.
    pub values: Option<Vec<Placed>>,
}

#[derive(Clone, Copy)]
pub struct Placed {
    pub column: i32,
    pub row: i32,
    /// The set's place in the level's list.
    pub set: u32,
    /// Counted within the set.
    pub tile: u32,
    pub flip: Flip,
}

impl Layer {
    /// Its name after those of its groups, as in `Back/Sky`.
    pub fn name(&self) -> String {
        self.name_to(self.path.len())
    }

    fn name_to(&self, depth: usize) -> String {
        self.path[..depth].iter().map(|(name, _)| &**name).collect::<Vec<_>>().join("/")
    }

    fn is_shown_from(&self, depth: usize) -> bool {
        self.path[depth..].iter().all(|&(_, is_shown)| is_shown)
    }

    /// How much of its path leads to the layer or the group of this name.
    fn depth_of(&self, wanted: &str, is_same: fn(&str, &str) -> bool) -> Option<usize> {
        (1..=self.path.len()).find(|&depth| {
            is_same(&self.path[depth - 1].0, wanted) || is_same(&self.name_to(depth), wanted)
        })
    }
}

impl Level {
    /// The layer of this name, or those that show in the group of this name, or all that show.
    pub fn select(&self, name: Option<&str>) -> Result<Vec<&Layer>, String> {
        let Some(name) = name else {
            return Ok(self.layers.iter().filter(|layer| layer.is_shown_from(0)).collect());
        };
        let matching = |is_same| -> Vec<_> {
            self.layers
                .iter()
                .filter_map(|layer| Some((layer, layer.depth_of(name, is_same)?)))
                .collect()
        };
        let mut found = matching(|one, other| one == other);
        if found.is_empty() {
            found = matching(|one, other| one.to_lowercase() == other.to_lowercase());
        }
        let mut paths: Vec<_> = found.iter().map(|&(layer, depth)| layer.name_to(depth)).collect();
        paths.dedup();
        // A layer at the top has no longer name, so its own must choose it.
        if paths.iter().any(|path| path == name) {
            found.retain(|&(layer, depth)| layer.name_to(depth) == name);
        } else if paths.len() != 1 {
            let all: Vec<_> = self.layers.iter().map(Layer::name).collect();
            return Err(match paths.len() {
                0 => format!("it has no layer {name:?}: choose from {all:?}"),
                _ => format!("it has several layers {name:?}: choose from {paths:?}"),
            });
        }
        let shown = found.into_iter().filter(|&(layer, depth)| layer.is_shown_from(depth));
        Ok(shown.map(|(layer, _)| layer).collect())
    }
}
