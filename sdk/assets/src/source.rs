//! Text that knows where it came from.
//!
//! Strings are borrowed from the file, so any part of one, down to a single note, can be traced to
//! its line and column by its address.

use crate::files::FileError;
use serde::Deserialize;
use serde::de::{Deserializer, MapAccess, Visitor};
use std::borrow::Cow;
use std::fmt::{self, Display};
use std::marker::PhantomData;
use std::ops::Deref;
use std::path::Path;

/// A text file.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    pub path: &'a Path,
    pub text: &'a str,
}

impl Source<'_> {
    /// An error at `part`, which is a slice of this file's text.
    pub fn error(&self, part: &str, message: impl Display) -> FileError {
        let name = self.path.display().to_string();
        let message = message.to_string();
        let offset = part.as_ptr().addr().wrapping_sub(self.text.as_ptr().addr());
        // A string with escapes in it is a copy, and has to be searched for.
        let offset = if offset <= self.text.len() { Some(offset) } else { self.find(part) };
        let Some(before) = offset.map(|offset| &self.text[..offset]) else {
            return FileError::Invalid { name, message };
        };
        let column = before.chars().rev().take_while(|&character| character != '\n').count() + 1;
        FileError::Syntax { name, line: before.matches('\n').count() + 1, column, message }
    }

    /// Where `part` lies, if it occurs just once.
    fn find(&self, part: &str) -> Option<usize> {
        self.text.find(part).filter(|&first| Some(first) == self.text.rfind(part))
    }
}

/// A string in `cart.ron`.
#[derive(Deserialize)]
#[serde(transparent)]
pub struct Text<'a>(#[serde(borrow)] Cow<'a, str>);

impl Deref for Text<'_> {
    type Target = str;
    fn deref(&self) -> &str {
        &self.0
    }
}

/// A map's entries in the file's order, with any that repeat a key.
pub struct Entries<Key, Value>(Vec<(Key, Value)>);

/// Assets by name.
pub type Named<'a, Value> = Entries<Text<'a>, Value>;

impl<Key, Value> Default for Entries<Key, Value> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<Key, Value> Deref for Entries<Key, Value> {
    type Target = [(Key, Value)];
    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl<'de, Key: Deserialize<'de>, Value: Deserialize<'de>> Deserialize<'de> for Entries<Key, Value> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(EntriesVisitor(PhantomData))
    }
}

struct EntriesVisitor<Key, Value>(PhantomData<(Key, Value)>);

impl<'de, Key: Deserialize<'de>, Value: Deserialize<'de>> Visitor<'de>
    for EntriesVisitor<Key, Value>
{
    type Value = Entries<Key, Value>;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a map in braces")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        std::iter::from_fn(|| map.next_entry().transpose()).collect::<Result<_, _>>().map(Entries)
    }
}
