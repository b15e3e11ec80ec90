//! The player's settings file. It is optional, and the program never writes it.

use anyhow::Result;
use axel8_files::Version;
use axel8_play::console::{Bindings, Choice, Control};
use gilrs::Button as GamepadButton;
use serde::Deserialize;
use serde::de::{Deserializer, Error, MapAccess, Visitor};
use std::fmt;
use std::path::Path;
use winit::keyboard::KeyCode;

const MAX_BYTES: u64 = 64 << 10;

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    version: Version<1>,
    /// The window's size at the start, in screens.
    #[serde(deserialize_with = "between::<_, 1, 32>")]
    pub scale: u32,
    pub fullscreen: bool,
    /// In per cent.
    #[serde(deserialize_with = "between::<_, 0, 100>")]
    pub volume: u32,
    /// How many times faster fast-forwarding is, if the host can keep up.
    #[serde(deserialize_with = "between::<_, 2, 1000>")]
    pub fast_forward: u32,
    keys: Chosen<KeyCode>,
    second_keys: Chosen<KeyCode>,
    gamepad: Chosen<GamepadButton>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            version: Version::default(),
            scale: 5,
            fullscreen: false,
            volume: 80,
            fast_forward: 4,
            keys: Chosen(Vec::new()),
            second_keys: Chosen(Vec::new()),
            gamepad: Chosen(Vec::new()),
        }
    }
}

impl Settings {
    /// Gives the defaults if there is no such file, or it holds only comments.
    pub fn read(path: &Path) -> Result<Self> {
        if !path.exists() {
            return Ok(Self::default());
        }
        let text = axel8_files::read_text(path, MAX_BYTES)?;
        let is_blank = ron::Deserializer::from_str(&text).is_ok_and(|mut rest| rest.end().is_ok());
        if is_blank {
            return Ok(Self::default());
        }
        Ok(axel8_files::parse_ron(text.as_bytes(), path.display())?)
    }

    pub fn keys(&self) -> [Bindings; 2] {
        let first = Bindings::of_keys(&self.keys.by_name());
        let second = Bindings::of_second_keys(&self.second_keys.by_name(), &first);
        [first, second]
    }

    pub fn gamepad(&self) -> Bindings {
        Bindings::of_gamepad(&self.gamepad.by_name())
    }
}

fn between<'de, D: Deserializer<'de>, const LEAST: u32, const MOST: u32>(
    from: D,
) -> Result<u32, D::Error> {
    let number = Some(u32::deserialize(from)?).filter(|number| (LEAST..=MOST).contains(number));
    number.ok_or_else(|| Error::custom(format!("expected a whole number from {LEAST} to {MOST}")))
}

/// A map from controls to their keys. Unlike serde's maps, it loses no entry to a later one.
#[derive(Clone, Debug, PartialEq)]
struct Chosen<T>(Vec<(Control, Vec<T>)>);

impl<T: fmt::Debug> Chosen<T> {
    fn by_name(&self) -> Vec<Choice> {
        let names = |keys: &[T]| keys.iter().map(|key| format!("{key:?}")).collect();
        self.0.iter().map(|(control, keys)| (*control, names(keys))).collect()
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Chosen<T> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_map(Self(Vec::new()))
    }
}

impl<'de, T: Deserialize<'de>> Visitor<'de> for Chosen<T> {
    type Value = Self;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("a map such as {A: [KeyJ, Space]}")
    }

    fn visit_map<M: MapAccess<'de>>(mut self, mut map: M) -> Result<Self, M::Error> {
        while let Some(entry) = map.next_entry()? {
            self.0.push(entry);
        }
        Ok(self)
    }
}
