//! Buttons as a script spells them. The names are the SDK's own, in any letter case.

use alloc::{borrow::ToOwned, format, string::String, vec::Vec};
use axel8_sdk::spec::input::Device;
use bitflags::Flags;
use core::fmt;
use serde::de::{Deserialize, Deserializer, Error, SeqAccess, Visitor};

/// Such as `Up, Start`.
pub fn of<F: Flags>(buttons: F) -> String {
    let capitalised = |(name, _): (&str, F)| name[..1].to_owned() + &name[1..].to_ascii_lowercase();
    Vec::from_iter(buttons.iter_names().map(capitalised)).join(", ")
}

/// The buttons of a list such as `[Up, Start]`.
#[derive(Clone, Copy)]
pub struct Listed<F>(pub F);

impl<'de, F: Flags> Deserialize<'de> for Listed<F> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_seq(Self(F::empty()))
    }
}

impl<'de, F: Flags> Visitor<'de> for Listed<F> {
    type Value = Self;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("a list of buttons")
    }

    fn visit_seq<L: SeqAccess<'de>>(mut self, mut list: L) -> Result<Self, L::Error> {
        while let Some(Named(button)) = list.next_element()? {
            self.0.insert(button);
        }
        Ok(self)
    }
}

/// One button.
struct Named<F>(F);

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
        F::from_name(&name.to_ascii_uppercase()).map(Self).ok_or_else(unknown)
    }
}

/// A device, by its name.
#[derive(Clone, Copy)]
pub struct NamedDevice(pub Device);

impl<'de> Deserialize<'de> for NamedDevice {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_identifier(Self(Device::default()))
    }
}

impl Visitor<'_> for NamedDevice {
    type Value = Self;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("a device's name")
    }

    fn visit_str<E: Error>(self, name: &str) -> Result<Self, E> {
        let all = [Device::Keyboard, Device::Gamepad, Device::Touch, Device::Other];
        let found = all.into_iter().find(|it| format!("{it:?}").eq_ignore_ascii_case(name));
        found.map(Self).ok_or_else(|| E::custom(format!("`{name}` is not one of {all:?}")))
    }
}
