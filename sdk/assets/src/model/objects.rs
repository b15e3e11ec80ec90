//! The objects of levels, and the one type that they all have.
//!
//! Each class becomes a variant of an enum, and its properties become that variant's fields.

use super::map::Tile;
use crate::hex::Hex;
use std::collections::BTreeMap;
use unicode_ident::{is_xid_continue, is_xid_start};

/// What an object takes of ROM besides its lists and its text, if its kind is small.
const OBJECT_BYTES: usize = 56;
/// The most properties of one class.
const MAX_FIELDS: usize = 256;

#[derive(Clone, Default)]
pub struct Object {
    /// Its class, as [`variant_name`] gives it.
    pub kind: String,
    pub id: i32,
    pub name: String,
    /// Its left and top edges, before it is turned.
    pub corner: (i32, i32),
    pub size: (i32, i32),
    /// Clockwise, about its middle.
    pub degrees: f64,
    pub tile: Option<Tile>,
    pub points: Vec<(i32, i32)>,
    /// By their names in the editor.
    pub properties: BTreeMap<String, Property>,
}

/// A property's type, and its value unless that is left unset.
pub type Property = (Type, Option<Value>);

#[derive(Clone, Debug, PartialEq)]
pub enum Type {
    Bool,
    Int,
    Number,
    Text,
    Color,
    Point,
    List(Box<Type>),
}

#[derive(Clone)]
pub enum Value {
    Bool(bool),
    /// Of an `Int` too.
    Number(f64),
    Text(String),
    Color(Hex),
    Point(i32, i32),
    List(Vec<Value>),
}

impl Object {
    pub fn rom_bytes(&self) -> usize {
        let values = self.properties.values().filter_map(|(_, value)| value.as_ref());
        let properties: usize = values.map(Value::rom_bytes).sum();
        OBJECT_BYTES + self.name.len() + size_of_val(&*self.points) + properties
    }
}

impl Value {
    fn rom_bytes(&self) -> usize {
        match self {
            Self::Text(text) => 8 + text.len(),
            Self::List(values) => 8 + values.iter().map(Self::rom_bytes).sum::<usize>(),
            _ => 4,
        }
    }

    /// Whether the machine's type for `kind` can hold it.
    fn fits(&self, kind: &Type) -> bool {
        match (self, kind) {
            (Self::Number(number), Type::Int) => *number == f64::from(*number as i32),
            (Self::Number(number), _) => number.abs() <= i16::MAX.into(),
            (Self::List(values), Type::List(kind)) => values.iter().all(|value| value.fits(kind)),
            _ => true,
        }
    }
}

/// The fields of each variant, by the names of their properties.
#[derive(Default)]
pub struct Kinds(pub BTreeMap<String, BTreeMap<String, Field>>);

pub struct Field {
    /// Its name in Rust.
    pub name: String,
    pub kind: Type,
    /// Whether some object of the class lacks it.
    pub is_optional: bool,
}

impl Kinds {
    /// Widens the type to hold an object.
    pub fn add(&mut self, object: &Object) -> Result<(), String> {
        let is_first = !self.0.contains_key(&object.kind);
        let fields = self.0.entry(object.kind.clone()).or_default();
        for (property, (kind, _)) in &object.properties {
            if !fields.contains_key(property) {
                let name = field_name(property)?;
                if fields.values().any(|field| field.name == name) {
                    return Err(format!("two properties would both be `{name}`: rename one"));
                } else if fields.len() == MAX_FIELDS {
                    return Err(format!("a class has at most {MAX_FIELDS} properties"));
                }
                let field = Field { name, kind: kind.clone(), is_optional: !is_first };
                fields.insert(property.clone(), field);
            }
        }
        for (property, field) in fields {
            let Some((kind, value)) = object.properties.get(property) else {
                field.is_optional = true;
                continue;
            };
            field.is_optional |= value.is_none();
            match (&field.kind, kind) {
                (Type::Int | Type::Number, Type::Number) => field.kind = Type::Number,
                (Type::Number, Type::Int) => {}
                (before, now) if before == now => {}
                (before, now) => {
                    return Err(format!(
                        "{property:?} is of type {now:?} here, and {before:?} in another `{}`: \
                         give them one type",
                        object.kind
                    ));
                }
            }
        }
        Ok(())
    }

    /// Whether an object's values fit their fields, once all objects have been added.
    pub fn check(&self, object: &Object) -> Result<(), String> {
        for (property, (_, value)) in &object.properties {
            let kind = &self.0[&object.kind][property].kind;
            if value.as_ref().is_some_and(|value| !value.fits(kind)) {
                return Err(format!(
                    "{property:?} is too big: an int has 32 bits, and a float is a `Fixed`, \
                     which reaches 32,767"
                ));
            }
        }
        Ok(())
    }
}

/// The words in a name, in small letters: `maxSpeed`, `max speed` and `MAX_SPEED` have the same.
fn words(name: &str) -> Result<Vec<String>, String> {
    let mut spaced = String::new();
    let mut follows_small = false;
    for character in name.chars() {
        let is_letter = is_xid_continue(character) && character != '_';
        if !is_letter || follows_small && character.is_uppercase() {
            spaced.push(' ');
        }
        spaced.extend(character.to_lowercase().filter(|_| is_letter));
        follows_small = character.is_lowercase();
    }
    if !spaced.trim_start().starts_with(is_xid_start) {
        return Err(format!("{name:?} cannot be a name in Rust: start it with a letter"));
    }
    Ok(spaced.split_whitespace().map(String::from).collect())
}

/// `wasp nest` becomes `WaspNest`, and no class becomes `Other`.
pub fn variant_name(class: &str) -> Result<String, String> {
    let capital = |word: String| {
        let mut letters = word.chars();
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect::<String>()
    };
    let words = words(if class.is_empty() { "other" } else { class })?;
    Ok(allowed(words.into_iter().map(capital).collect()))
}

fn field_name(property: &str) -> Result<String, String> {
    Ok(allowed(words(property)?.join("_")))
}

/// Other keywords can be written as raw names, but not these.
fn allowed(name: String) -> String {
    if matches!(&*name, "self" | "Self" | "super" | "crate") { name + "_" } else { name }
}
