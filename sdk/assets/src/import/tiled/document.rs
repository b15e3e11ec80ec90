//! Tiled's files as one kind of tree. Its XML and its JSON say the same things, so the XML is put
//! into the shape of the JSON, with its numbers left as text.

use crate::files::{self, FileError};
use crate::source::Source;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion, escape};
use serde_json::{Map, Value};
use std::error::Error;
use std::path::Path;

/// The largest map, tile set or template, in bytes.
const MAX_BYTES: u64 = 16 << 20;
/// How deeply XML may nest. The reader of JSON has the same limit.
const MAX_DEPTH: usize = 128;

type Fields = Map<String, Value>;

pub fn read(path: &Path) -> Result<Value, FileError> {
    let text = files::read_text(path, MAX_BYTES)?;
    if !text.trim_start().starts_with('<') {
        let invalid = |error| {
            FileError::invalid(
                path.display(),
                format_args!("it is not Tiled's XML or JSON: {error}"),
            )
        };
        return serde_json::from_str(&text).map_err(invalid);
    }
    let mut reader = Reader::from_str(&text);
    reader.config_mut().expand_empty_elements = true;
    read_xml(&mut reader).map_err(|error| {
        let place = text.floor_char_boundary(reader.buffer_position() as usize);
        Source { path, text: &text }.error(&text[place..], error)
    })
}

fn read_xml(reader: &mut Reader<&[u8]>) -> Result<Value, Box<dyn Error>> {
    // The elements that are open, each with its name, its fields and its text.
    let mut open: Vec<(String, Fields, String)> = Vec::new();
    loop {
        let text = match reader.read_event()? {
            Event::Start(_) if open.len() == MAX_DEPTH => {
                return Err(format!("it nests over {MAX_DEPTH} deep").into());
            }
            Event::Start(tag) => {
                let name = str::from_utf8(tag.name().0)?.into();
                open.push((name, attributes(&tag)?, String::new()));
                continue;
            }
            Event::End(_) => {
                let (name, fields, text) = open.pop().ok_or("this closes nothing")?;
                let Some((parent_name, parent, _)) = open.last_mut() else {
                    return Ok(fields.into());
                };
                attach((parent_name, parent), &name, fields, text);
                continue;
            }
            Event::Text(text) => text.decode()?.into_owned(),
            Event::CData(text) => text.decode()?.into_owned(),
            Event::GeneralRef(name) => {
                escape::unescape(&format!("&{};", name.decode()?))?.into_owned()
            }
            Event::Eof => return Err("the file is cut short".into()),
            _ => continue,
        };
        if let Some((.., gathered)) = open.last_mut() {
            *gathered += &text;
        }
    }
}

fn attributes(tag: &BytesStart) -> Result<Fields, Box<dyn Error>> {
    let mut fields = Fields::new();
    for attribute in tag.attributes() {
        let attribute = attribute?;
        let value = attribute.normalized_value(XmlVersion::Implicit1_0)?;
        fields.insert(str::from_utf8(attribute.key.0)?.into(), value.into());
    }
    Ok(fields)
}

/// Puts an element where the JSON has it.
fn attach(
    (parent_name, parent): (&str, &mut Fields),
    name: &str,
    mut fields: Fields,
    text: String,
) {
    let mut set = |key: &str, value: Value| fields.entry(key).or_insert(value).clone();
    let list = match (parent_name, name) {
        ("data" | "chunk", "tile") => return push(parent, "data", set("gid", 0.into())),
        ("template", _) | (_, "tileoffset" | "animation") => {
            return drop(parent.insert(name.into(), fields.into()));
        }
        (_, "polygon" | "polyline") => {
            return drop(parent.insert(name.into(), set("points", "".into())));
        }
        (_, "properties") => return parent.extend(fields),
        (_, "data") => {
            fields.entry("data").or_insert(text.into());
            return parent.extend(fields);
        }
        (_, "image") => {
            for (from, to) in [
                ("source", "image"),
                ("trans", "transparentcolor"),
                ("width", "imagewidth"),
                ("height", "imageheight"),
            ] {
                parent.extend(fields.remove(from).map(|value| (to.into(), value)));
            }
            return;
        }
        (_, "chunk") => {
            fields.entry("data").or_insert(text.into());
            "chunks"
        }
        (_, "property") => {
            fields.entry("value").or_insert(text.into());
            "properties"
        }
        (_, "layer" | "objectgroup" | "imagelayer" | "group") => {
            fields.insert("type".into(), if name == "layer" { "tilelayer" } else { name }.into());
            "layers"
        }
        (_, "tileset") => "tilesets",
        (_, "tile") => "tiles",
        (_, "object") => "objects",
        _ => return,
    };
    push(parent, list, fields.into());
}

fn push(parent: &mut Fields, list: &str, value: Value) {
    if let Value::Array(values) = parent.entry(list).or_insert(Value::Array(Vec::new())) {
        values.push(value);
    }
}

/// Reading a part of the tree. What is absent has its default, and what is wrong is an error.
pub trait Node {
    fn text(&self, key: &str) -> &str;
    fn list(&self, key: &str) -> &[Value];
    fn number(&self, key: &str, default: f64) -> Result<f64, String>;

    fn whole<Whole: TryFrom<i64>>(&self, key: &str) -> Result<Whole, String> {
        let number = self.number(key, 0.0)?;
        let whole = (number as i64).try_into().ok().filter(|_| number.fract() == 0.0);
        whole.ok_or_else(|| format!("`{key}` cannot be {number}"))
    }
}

impl Node for Value {
    fn text(&self, key: &str) -> &str {
        self[key].as_str().unwrap_or_default()
    }

    fn list(&self, key: &str) -> &[Value] {
        self[key].as_array().map_or(&[], |list| list)
    }

    fn number(&self, key: &str, default: f64) -> Result<f64, String> {
        let number = match &self[key] {
            Value::Null => Some(default),
            Value::Bool(flag) => Some(f64::from(*flag)),
            Value::String(text) => text.trim().parse().ok(),
            other => other.as_f64(),
        };
        number.filter(|number| number.is_finite()).ok_or_else(|| format!("`{key}` is not a number"))
    }
}
