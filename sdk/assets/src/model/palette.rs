//! The palette: that of a file, then the named colours, then the sprites' other colours.

use super::grid::Grid;
use super::picture::{Coloring, Picture, opaque};
use super::reduce::reduce;
use crate::hex::Hex;
use axel8_sdk::spec::PALETTE_COLORS;
use std::collections::{HashMap, HashSet};

pub struct Palette {
    /// The cartridge's own colours.
    entries: Vec<Hex>,
    /// The first entry of each colour.
    places: HashMap<Hex, u8>,
    names: HashMap<String, u8>,
    /// How many entries are the cartridge's own. A world has the rest.
    room: usize,
}

impl Palette {
    pub fn new(room: usize) -> Self {
        Self { entries: Vec::new(), places: HashMap::new(), names: HashMap::new(), room }
    }

    pub fn entries(&self) -> &[Hex] {
        &self.entries
    }

    /// Lets art use a world's colours, which have the entries after the cartridge's own.
    pub fn lend(&mut self, colors: impl IntoIterator<Item = Hex>) {
        for (entry, color) in (self.room..PALETTE_COLORS).zip(colors) {
            self.places.entry(color).or_insert(entry as u8);
        }
    }

    /// Each colour that art can use, its own or lent, in the order of their entries.
    pub fn usable(&self) -> Vec<(u8, Hex)> {
        let mut usable: Vec<_> =
            self.places.iter().map(|(&color, &entry)| (entry, color)).collect();
        usable.sort_by_key(|&(entry, _)| entry);
        usable
    }

    /// How many more colours it can take.
    pub fn free(&self) -> usize {
        self.room - self.entries.len()
    }

    /// Gives a colour a name and an entry. Two names for one colour get an entry each, so that a
    /// game can change them apart, unless it is among the first `shared` entries.
    pub fn name(&mut self, name: &str, color: Hex, shared: usize) -> Result<u8, String> {
        let entry = match self.places.get(&color) {
            Some(&entry) if usize::from(entry) < shared => entry,
            _ => self.push(color)?,
        };
        self.names.insert(name.into(), entry);
        Ok(entry)
    }

    /// The entry that has a colour, added if it is new.
    pub fn entry(&mut self, color: Hex) -> Result<u8, String> {
        self.places.get(&color).copied().map_or_else(|| self.push(color), Ok)
    }

    /// The entry for a name from `colors`, or for a colour that is written out.
    pub fn entry_for_text(&mut self, text: &str) -> Result<u8, String> {
        match self.names.get(text) {
            Some(&entry) => Ok(entry),
            None if text.starts_with('#') => self.entry(text.to_owned().try_into()?),
            None => {
                Err(format!("{text:?} is not in `colors`: name it there, or write \"#rrggbb\""))
            }
        }
    }

    /// A picture as entries of the palette, to which it adds its colours.
    pub fn paint(&mut self, mut picture: Picture, coloring: Coloring) -> Result<Grid<u8>, String> {
        picture.settle_holes(coloring)?;
        if let Some(new_colors) = coloring.reduce {
            self.reduce(&mut picture, new_colors.into())?;
        }
        Ok(Grid {
            width: picture.width,
            height: picture.height,
            cells: self.entries_for(&picture)?,
        })
    }

    /// Moves each pixel to the nearest of the colours that are here and `new_colors` more.
    pub fn reduce(&self, picture: &mut Picture, new_colors: usize) -> Result<(), String> {
        let known: Vec<Hex> = self.places.keys().copied().collect();
        reduce(picture, known, new_colors.min(self.free()))
    }

    /// The entry of each of a picture's pixels, or none where it is transparent.
    fn entries_for(&mut self, picture: &Picture) -> Result<Vec<Option<u8>>, String> {
        let colors = picture.pixels.iter().map(|&pixel| opaque(pixel));
        let distinct: HashSet<Hex> = colors.clone().flatten().collect();
        let new = distinct.iter().filter(|color| !self.places.contains_key(color)).count();
        if new > self.free() {
            return Err(format!(
                "it has {} colours, {new} of them new, and there is room for {free} more ({}): add \
                 `reduce: {free}`, or a lower number, to take the nearest colours",
                distinct.len(),
                self.limit(),
                free = self.free(),
            ));
        }
        let Some(indexed) = &picture.indexed else {
            return colors.map(|color| color.map(|color| self.entry(color)).transpose()).collect();
        };

        // New colours come in the file's order. One that is in its place already keeps it, even if
        // an earlier entry looks the same.
        let mut used = [None; PALETTE_COLORS];
        let pixels = colors.zip(indexed.entries.iter().map(|&own| usize::from(own)));
        pixels.clone().for_each(|(color, own)| used[own] = used[own].or(color));
        let mut entries = [None; PALETTE_COLORS];
        for (own, color) in used.into_iter().enumerate() {
            entries[own] = match color {
                Some(color) if self.entries.get(own) == Some(&color) => Some(own as u8),
                color => color.map(|color| self.entry(color)).transpose()?,
            };
        }
        Ok(pixels.map(|(color, own)| color.and(entries[own])).collect())
    }

    /// Adds an entry, even if another has its colour.
    pub fn push(&mut self, color: Hex) -> Result<u8, String> {
        if self.free() == 0 {
            let [red, green, blue] = color.0;
            return Err(format!(
                "the palette has no room for #{red:02x}{green:02x}{blue:02x}: {}",
                self.limit()
            ));
        }
        let entry = self.entries.len() as u8;
        self.entries.push(color);
        self.places.entry(color).or_insert(entry);
        Ok(entry)
    }

    fn limit(&self) -> String {
        match self.room {
            PALETTE_COLORS => format!("the machine has {PALETTE_COLORS} colours"),
            room => format!("terrain leaves it {room} colours, which `kept_colors` can raise"),
        }
    }
}
