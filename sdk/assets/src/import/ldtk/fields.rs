//! The parts of LDtk's JSON that matter here. Its fields that start with `__` are copies for importers.

use serde::Deserialize;
use serde_json::Value as Json;

#[derive(Deserialize)]
pub struct Project {
    pub defs: Definitions,
    pub levels: Vec<LevelFields>,
    #[serde(default)]
    pub worlds: Vec<World>,
}

#[derive(Deserialize)]
pub struct World {
    pub levels: Vec<LevelFields>,
}

#[derive(Deserialize)]
pub struct Definitions {
    pub tilesets: Vec<TileSetFields>,
    #[serde(default)]
    pub layers: Vec<LayerDefinition>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct LayerDefinition {
    pub uid: i64,
    #[serde(default)]
    pub parallax_factor_x: f64,
    #[serde(default)]
    pub parallax_factor_y: f64,
    #[serde(default)]
    pub parallax_scaling: bool,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct TileSetFields {
    pub uid: i64,
    pub identifier: String,
    pub rel_path: Option<String>,
    pub tile_grid_size: u16,
    pub padding: u16,
    pub spacing: u16,
    pub px_wid: u16,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct LevelFields {
    pub identifier: String,
    pub external_rel_path: Option<String>,
    pub bg_rel_path: Option<String>,
    /// From the top down.
    pub layer_instances: Option<Vec<LayerFields>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct LayerFields {
    #[serde(rename = "__identifier")]
    pub name: String,
    #[serde(rename = "__type")]
    pub kind: String,
    #[serde(rename = "__cWid")]
    pub columns: u16,
    #[serde(rename = "__cHei")]
    pub rows: u16,
    #[serde(rename = "__gridSize")]
    pub grid: u16,
    #[serde(rename = "__opacity")]
    pub opacity: f64,
    #[serde(rename = "__pxTotalOffsetX")]
    pub offset_x: i16,
    #[serde(rename = "__pxTotalOffsetY")]
    pub offset_y: i16,
    #[serde(rename = "__tilesetDefUid")]
    pub tile_set: Option<i64>,
    pub layer_def_uid: i64,
    pub visible: bool,
    pub int_grid_csv: Vec<u32>,
    pub auto_layer_tiles: Vec<TileFields>,
    pub grid_tiles: Vec<TileFields>,
    pub entity_instances: Vec<Entity>,
}

#[derive(Deserialize)]
pub struct TileFields {
    pub px: (i32, i32),
    /// Its place in the tile set's picture.
    pub src: (u16, u16),
    #[serde(rename = "f")]
    pub flips: u8,
    #[serde(rename = "a")]
    pub alpha: Option<f64>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Entity {
    #[serde(rename = "__identifier")]
    pub class: String,
    #[serde(rename = "__pivot")]
    pub pivot: (f64, f64),
    pub iid: String,
    pub px: (f64, f64),
    pub width: i32,
    pub height: i32,
    pub field_instances: Vec<Field>,
}

#[derive(Deserialize)]
pub struct Field {
    #[serde(rename = "__identifier")]
    pub name: String,
    #[serde(rename = "__type")]
    pub kind: String,
    #[serde(rename = "__value")]
    pub value: Json,
}
