//! Entities as objects, and their fields as properties.

use super::fields::{Entity, Field, LayerFields};
use crate::hex::Hex;
use crate::model::objects::{Object, Property, Type, Value, variant_name};
use serde_json::Value as Json;

impl Entity {
    pub fn read(&self, layer: &LayerFields) -> Result<Object, String> {
        let edge = |at: f64, pivot: f64, size: i32, offset: i16| {
            (at - pivot * f64::from(size) + f64::from(offset)).round() as i32
        };
        let property = |field: &Field| {
            let unknown = || {
                format!(
                    "{:?} of {:?} is a field of type {:?} that cannot be read: use a simpler type, with no gaps in a list",
                    field.name, self.class, field.kind
                )
            };
            Ok((
                field.name.clone(),
                property(&field.kind, &field.value, layer).ok_or_else(unknown)?,
            ))
        };
        Ok(Object {
            kind: variant_name(&self.class)?,
            name: self.iid.clone(),
            corner: (
                edge(self.px.0, self.pivot.0, self.width, layer.offset_x),
                edge(self.px.1, self.pivot.1, self.height, layer.offset_y),
            ),
            size: (self.width, self.height),
            properties: self.field_instances.iter().map(property).collect::<Result<_, String>>()?,
            ..Object::default()
        })
    }
}

fn property(kind: &str, json: &Json, layer: &LayerFields) -> Option<Property> {
    if let Some(kind) = kind.strip_prefix("Array<").and_then(|kind| kind.strip_suffix('>')) {
        let element = |json| property(kind, json, layer).filter(|_| !kind.contains('<'));
        let values = json.as_array()?.iter().map(|json| element(json)?.1).collect::<Option<_>>()?;
        return Some((Type::List(element(&Json::Null)?.0.into()), Some(Value::List(values))));
    }
    let whole = |key: &str| json[key].as_i64().and_then(|number| i32::try_from(number).ok());
    let pixels =
        |key, offset: i16| whole(key)?.checked_mul(layer.grid.into())?.checked_add(offset.into());
    let point = |x: Option<i32>, y: Option<i32>| Some(Value::Point(x?, y?));
    let text = json.as_str().map(String::from);
    Some(match kind {
        "Bool" => (Type::Bool, json.as_bool().map(Value::Bool)),
        "Int" => (Type::Int, json.as_f64().map(Value::Number)),
        "Float" => (Type::Number, json.as_f64().map(Value::Number)),
        "Color" => (Type::Color, text.and_then(|text| Hex::try_from(text).ok()).map(Value::Color)),
        "Point" => (Type::Point, point(pixels("cx", layer.offset_x), pixels("cy", layer.offset_y))),
        "Tile" => (Type::Point, point(whole("x"), whole("y"))),
        "EntityRef" => (Type::Text, json["entityIid"].as_str().map(|iid| Value::Text(iid.into()))),
        "String" | "Multilines" | "FilePath" => (Type::Text, text.map(Value::Text)),
        _ if kind.contains("Enum.") => (Type::Text, text.map(Value::Text)),
        _ => return None,
    })
}
