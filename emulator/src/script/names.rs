//! Buttons as a script spells them. The names are the SDK's own, in any letter case.

use bitflags::Flags;
use serde::de::{Deserialize, Deserializer, Error, Visitor};
use std::fmt;

/// One button.
pub struct Named<F>(pub F);

/// Such as `Up, Start`.
pub fn of<F: Flags>(buttons: F) -> String {
    let capitalised = |(name, _): (&str, F)| name[..1].to_owned() + &name[1..].to_lowercase();
    Vec::from_iter(buttons.iter_names().map(capitalised)).join(", ")
}

impl<'de, F: Flags> Deserialize<'de> for Named<F> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_identifier(Self(F::all()))
    }
}

impl<F: Flags> Visitor<'_> for Named<F> {
    type Value = Self;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("a button's name")
    }

    fn visit_str<E: Error>(self, name: &str) -> Result<Self, E> {
        let unknown = || E::custom(format!("`{name}` is not one of the buttons {}", of(self.0)));
        F::from_name(&name.to_uppercase()).map(Self).ok_or_else(unknown)
    }
}
