//! Tile sets, in a map or in files of their own.

use super::document::{self, Node};
use crate::hex::Hex;
use crate::import::Inputs;
use crate::model::level::{Art, TileSet};
use crate::model::sheet::Layout;
use serde_json::Value;
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

/// A map's tile sets, in order.
pub struct TileSets(pub Vec<Entry>);

pub struct Entry {
    /// The map's number for the first tile. 0 is an empty cell.
    pub first_gid: u32,
    /// The cartridge's number for it, which starts at 0 and leaves no gap between sets.
    pub first: u32,
    /// The file that holds the set.
    pub path: PathBuf,
    /// Where its tiles are anchored, as objects.
    pub alignment: String,
    /// The tiles that have a class, properties or a picture of their own.
    pub tiles: HashMap<u32, Value>,
    pub set: TileSet,
}

impl TileSets {
    pub fn read(map: &Value, path: &Path, inputs: &mut Inputs) -> Result<Self, String> {
        let mut entries = Vec::<Entry>::new();
        // The number after the last set's tiles, if it says how many it has.
        let mut next = Some(0u32);
        for reference in map.list("tilesets") {
            let first_gid: u32 = reference.whole("firstgid")?;
            let first = match entries.last() {
                Some(last) if first_gid <= last.first_gid => {
                    return Err("its tile sets are out of order".into());
                }
                Some(last) => {
                    (last.first + (first_gid - last.first_gid)).min(next.unwrap_or(u32::MAX))
                }
                None => 0,
            };
            let entry = match reference.text("source") {
                "" => Entry::new(reference, path, first_gid, first),
                source => {
                    let path = inputs.find(path, source)?;
                    let node = document::read(&path).map_err(|error| error.to_string())?;
                    let within = |cause| format!("{source}: {cause}");
                    Entry::new(&node, &path, first_gid, first).map_err(within)
                }
            };
            let (entry, count) = entry?;
            next = count.map(|count| first.saturating_add(count));
            entries.push(entry);
        }
        Ok(Self(entries))
    }

    /// The place of the set that has a map's tile, and the tile's number within that.
    pub fn find(&self, gid: u32) -> Result<(usize, u32), String> {
        let set = self.0.partition_point(|entry| entry.first_gid <= gid).checked_sub(1);
        let set = set.ok_or_else(|| format!("tile {gid} is in no tile set"))?;
        Ok((set, gid - self.0[set].first_gid))
    }
}

impl Entry {
    /// Also gives how many numbers the set takes, if it says.
    fn new(
        node: &Value,
        path: &Path,
        first_gid: u32,
        first: u32,
    ) -> Result<(Self, Option<u32>), String> {
        let mut set = TileSet {
            name: node.text("name").into(),
            first: Some(first),
            art: Vec::new(),
            flaw: None,
            animated: HashSet::new(),
        };
        let art = |node: &Value, first, layout| {
            let key = Some(node.text("transparentcolor").to_owned()).filter(|key| !key.is_empty());
            let file = (path.into(), node.text("image").into());
            Ok::<_, String>(Art { file, first, layout, key: key.map(Hex::try_from).transpose()? })
        };
        let side = |node: &Value, key| node.whole::<u16>(key).map(usize::from);
        let size = |node: &Value, width, height| {
            Ok::<_, String>((side(node, width)?, side(node, height)?))
        };
        if !node.text("image").is_empty() {
            let size = size(node, "tilewidth", "tileheight")?;
            let layout =
                Layout { size, margin: side(node, "margin")?, spacing: side(node, "spacing")? };
            set.art.push(art(node, 0, layout)?);
        }
        let mut count = Some(node.whole("tilecount")?).filter(|&count: &u32| count > 0);
        let mut tiles = HashMap::new();
        for tile in node.list("tiles") {
            let id: u32 = tile.whole("id")?;
            if !tile.text("image").is_empty() {
                let whole = size(tile, "imagewidth", "imageheight")?;
                if ![(0, 0), whole].contains(&size(tile, "width", "height")?) {
                    set.flaw =
                        Some("has tiles that are parts of pictures: give each a whole one".into());
                }
                set.art.push(art(tile, id, Layout::tight(whole))?);
                count = count.max(Some(id.saturating_add(1)));
            }
            if !tile["animation"].is_null() {
                set.animated.insert(id);
            }
            tiles.insert(id, tile.clone());
        }
        if node["tileoffset"].number("x", 0.0)? != 0.0
            || node["tileoffset"].number("y", 0.0)? != 0.0
        {
            set.flaw = Some("has a drawing offset: set it to 0".into());
        }
        let alignment = node.text("objectalignment").into();
        Ok((Self { first_gid, first, path: path.into(), alignment, tiles, set }, count))
    }
}
