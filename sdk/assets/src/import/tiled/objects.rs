//! Objects, with what they take from their templates and their tiles.

use super::document::{self, Node};
use super::split_flips;
use super::tile_sets::{Entry, TileSets};
use crate::hex::Hex;
use crate::import::Inputs;
use crate::model::map::LAST_TILE;
use crate::model::objects::{self, Object, Property, Type, variant_name};
use serde_json::Value;
use std::collections::{BTreeMap, HashMap};
use std::fs;
use std::path::{Path, PathBuf};

pub struct Reader<'a, 'b> {
    pub map: &'a Path,
    pub tile_sets: &'a TileSets,
    pub inputs: &'a mut Inputs<'b>,
    /// Each template's object, by the name that the map has for its file.
    pub templates: HashMap<String, Value>,
}

impl Reader<'_, '_> {
    /// `offset` is added to its place.
    pub fn object(&mut self, own: &Value, offset: (f64, f64)) -> Result<Object, String> {
        let template = self.template(own.text("template"))?;
        let field = |key: &str| if own[key].is_null() { &template } else { own };
        let number = |key| field(key).number(key, 0.0);

        let (gid, flip) = split_flips(field("gid").whole("gid")?);
        let tile = (gid != 0).then(|| self.tile_sets.find(gid)).transpose()?;
        let tile = tile.map(|(set, id)| (&self.tile_sets.0[set], id));
        let tile_node = tile.and_then(|(entry, id)| entry.tiles.get(&id)).unwrap_or(&Value::Null);
        // Tiled 1.9 alone says `class`.
        let classes =
            [own, &template, tile_node].map(|node| [node.text("type"), node.text("class")]);
        let class = classes.as_flattened().iter().find(|class| !class.is_empty());
        let mut properties = BTreeMap::new();
        if let Some((entry, id)) = tile {
            let within = |cause| format!("tile {id} of {}: {cause}", entry.path.display());
            add_properties(&mut properties, "", tile_node).map_err(within)?;
        }
        for node in [&template, own] {
            add_properties(&mut properties, "", node)?;
        }

        // Tiled turns an object about its origin, where the SDK turns a sprite about its middle.
        let degrees = number("rotation")?;
        let origin = (number("x")? + offset.0, number("y")? + offset.1);
        let (sin, cos) = degrees.to_radians().sin_cos();
        let place =
            |(x, y): (f64, f64)| (origin.0 + x * cos - y * sin, origin.1 + x * sin + y * cos);
        let round = |(x, y): (f64, f64)| (x.round() as i32, y.round() as i32);
        let (width, height) = (number("width")?, number("height")?);
        let anchor = tile.map_or((0.0, 0.0), |(entry, _)| anchor(entry));
        let middle = place(((0.5 - anchor.0) * width, (0.5 - anchor.1) * height));
        let points =
            [points(&field("polygon")["polygon"])?, points(&field("polyline")["polyline"])?];
        let tile = tile.map(|(entry, id)| entry.first.saturating_add(id));
        if tile.is_some_and(|tile| tile > u32::from(LAST_TILE)) {
            return Err(format!("its tile's number is over {LAST_TILE}"));
        }
        Ok(Object {
            kind: variant_name(class.unwrap_or(&""))?,
            id: own.whole("id")?,
            name: field("name").text("name").into(),
            corner: round((middle.0 - width / 2.0, middle.1 - height / 2.0)),
            size: round((width, height)),
            degrees,
            tile: tile.map(|tile| (tile as u16, flip)),
            points: points.concat().into_iter().map(place).map(round).collect(),
            properties,
        })
    }

    fn template(&mut self, name: &str) -> Result<Value, String> {
        if !name.is_empty() && !self.templates.contains_key(name) {
            let path = self.inputs.find(self.map, name)?;
            let template = document::read(&path).map_err(|error| error.to_string())?;
            let mut object = template["object"].clone();
            // A template numbers its tile in its own way.
            let word: u32 = object.whole("gid")?;
            if word != 0 {
                let gid = split_flips(word).0;
                let within = gid.saturating_sub(template["tileset"].whole("firstgid")?);
                let set = self.inputs.find(&path, template["tileset"].text("source"))?;
                object["gid"] =
                    (u64::from(word - gid) + self.first_gid(set)? + u64::from(within)).into();
            }
            self.templates.insert(name.into(), object);
        }
        Ok(self.templates.get(name).cloned().unwrap_or_default())
    }

    fn first_gid(&self, tile_set: PathBuf) -> Result<u64, String> {
        let wanted = fs::canonicalize(tile_set).ok();
        let entry =
            self.tile_sets.0.iter().find(|entry| fs::canonicalize(&entry.path).ok() == wanted);
        Ok(entry.ok_or("its template's tile set is not in the map")?.first_gid.into())
    }
}

/// Where the origin of an object with a tile lies, as shares of its width and its height.
fn anchor(Entry { alignment, .. }: &Entry) -> (f64, f64) {
    let share = |start: &str, end: &str| match alignment {
        _ if alignment.contains(start) => 0.0,
        _ if alignment.contains(end) => 1.0,
        _ => 0.5,
    };
    match &**alignment {
        "" | "unspecified" => (0.0, 1.0),
        _ => (share("left", "right"), share("top", "bottom")),
    }
}

fn points(shape: &Value) -> Result<Vec<(f64, f64)>, String> {
    let pair = |pair: &str| {
        let (x, y) = pair.split_once(',')?;
        Some((x.parse().ok()?, y.parse().ok()?))
    };
    match shape {
        Value::Array(points) => points
            .iter()
            .map(|point| Ok((point.number("x", 0.0)?, point.number("y", 0.0)?)))
            .collect(),
        Value::String(text) => text
            .split_whitespace()
            .map(|text| pair(text).ok_or("a point is not two numbers".into()))
            .collect(),
        _ => Ok(Vec::new()),
    }
}

/// The members of a property that is itself a class are named after it: `door_key`.
fn add_properties(
    all: &mut BTreeMap<String, Property>,
    prefix: &str,
    node: &Value,
) -> Result<(), String> {
    for property in node.list("properties") {
        let name = format!("{prefix}{}", property.text("name"));
        let text = property.text("value");
        let number = || property.number("value", 0.0).map(objects::Value::Number);
        let typed = match property.text("type") {
            "bool" => (
                Type::Bool,
                Some(objects::Value::Bool(property["value"] == true || text == "true")),
            ),
            "int" | "object" => (Type::Int, Some(number()?)),
            "float" => (Type::Number, Some(number()?)),
            "color" if text.is_empty() => (Type::Color, None),
            // The alpha comes first, if there is one.
            "color" => {
                let color = text.get(text.len().saturating_sub(6)..).unwrap_or(text);
                (Type::Color, Some(objects::Value::Color(Hex::try_from(color.to_owned())?)))
            }
            "" | "string" | "file" => (Type::Text, Some(objects::Value::Text(text.into()))),
            "class" => {
                add_properties(all, &format!("{name} "), &members(property))?;
                continue;
            }
            other => {
                return Err(format!(
                    "{name:?} is a property of type {other:?}: use a simpler type"
                ));
            }
        };
        all.insert(name, typed);
    }
    Ok(())
}

/// A node whose properties are a class's members. The JSON gives only their names and values.
fn members(property: &Value) -> Value {
    let Value::Object(members) = &property["value"] else { return property.clone() };
    let member = |(name, value): (&String, &Value)| {
        let kind = match value {
            Value::Bool(_) => "bool",
            Value::Number(number) if number.is_f64() => "float",
            Value::Number(_) => "int",
            Value::Object(_) => "class",
            Value::Array(_) => "list",
            _ => "string",
        };
        serde_json::json!({ "name": name, "type": kind, "value": value })
    };
    serde_json::json!({ "properties": members.iter().map(member).collect::<Vec<_>>() })
}
