//! Sprites, animations, maps and fonts.

use super::{Definition, Module, option};
use crate::model::font::{Font, Glyph};
use crate::model::map::Map;
use crate::model::sheet::{Animation, Sheet};
use crate::model::{Asset, Id};
use axel8_sdk::{Flip, TileMap, TileVariant};
use proc_macro2::TokenStream;
use quote::quote;

impl Module<'_> {
    pub(super) fn sheet(&mut self, sheet: &Sheet) -> Definition {
        let [width, height] = [sheet.width, sheet.height].map(|side| side as u16);
        let count = sheet.sprites.len();
        let pictures = self.blob(sheet.pictures.clone());
        let sprites = sheet.sprites.iter().map(|&(picture, hole)| {
            let hole = option(hole);
            quote!((#picture, #hole))
        });
        Definition {
            doc: format!("{width} x {height} pixels."),
            kind: quote!([::axel8_sdk::Sprite; #count]),
            value: quote!(::axel8_sdk::Sprite::sheet((#width, #height), #pictures, &[#(#sprites),*])),
        }
    }

    pub(super) fn sprite(&mut self, sheet: &Sheet) -> Definition {
        let Definition { doc, value, .. } = self.sheet(sheet);
        Definition { doc, kind: quote!(::axel8_sdk::Sprite), value: quote!(#value[0]) }
    }

    /// An expression for a slice of an item's sprites.
    fn sprites(&self, sheet: Id) -> TokenStream {
        let name = self.name(sheet);
        match self.items[sheet].asset {
            Asset::Sprite(_) => quote!(::core::slice::from_ref(&#name)),
            _ => quote!(#name.as_slice()),
        }
    }

    pub(super) fn animation(&self, Animation { sheet, steps, repeats }: &Animation) -> Definition {
        let sprites = self.sprites(*sheet);
        let steps = steps.iter().map(|(sprite, end)| quote!((#sprite, #end)));
        Definition {
            doc: format!("An animation of `{}`.", self.name(*sheet)),
            kind: quote!(::axel8_sdk::Animation),
            value: quote!(::axel8_sdk::Animation::new(#sprites, &[#(#steps),*], #repeats)),
        }
    }

    pub(super) fn map(&mut self, map: &Map) -> Definition {
        let tiles = self.sprites(map.tiles);
        let area = map.cells.len();
        let columns = map.columns as u16;
        let doc = format!("{columns} x {} cells.", area / map.columns);
        if !map.is_wide {
            // A sheet may have more tiles than a cell can name.
            let count =
                self.items[map.tiles].asset.sheet().sprites.len().min(TileMap::EMPTY.into());
            let cells = self.blob(map.cells.iter().map(|&cell| cell as u8).collect());
            let value =
                quote!(::axel8_sdk::TileMap::new(#tiles.split_at(#count).0, #columns, *#cells));
            return Definition { doc, kind: quote!(::axel8_sdk::TileMap<[u8; #area]>), value };
        }
        let [width, height] =
            [map.variant_sprites.width, map.variant_sprites.height].map(|side| side as u16);
        let cells = self.blob(map.cells.iter().flat_map(|cell| cell.to_le_bytes()).collect());
        let variants = map.variants.iter().map(|&TileVariant { tile, flip: flipped, is_stack }| {
            let flip = flip(flipped);
            quote!(::axel8_sdk::TileVariant { tile: #tile, flip: #flip, is_stack: #is_stack })
        });
        let sprites = self.sheet(&map.variant_sprites).value;
        Definition {
            doc,
            kind: quote!(::axel8_sdk::TileMap<[u16; #area]>),
            value: quote!(::axel8_sdk::TileMap::wide(
                (#width, #height), #tiles, (&[#(#variants),*], &#sprites), #columns, #cells,
            )),
        }
    }

    pub(super) fn font(&mut self, Font { line_height, glyphs }: &Font) -> Definition {
        let mut all_ink = Vec::new();
        let glyph = |(character, glyph): (&char, &Glyph)| {
            let Glyph { advance, offset: (left, top), size: (width, height), ink } = glyph;
            let start = all_ink.len() as u32;
            all_ink.extend(ink);
            quote!(::axel8_sdk::Glyph::new(#character, #advance, (#left, #top), (#width, #height), #start))
        };
        let glyphs: Vec<_> = glyphs.iter().map(glyph).collect();
        let ink = self.blob(all_ink);
        Definition {
            doc: format!("A font, with lines {line_height} pixels apart."),
            kind: quote!(::axel8_sdk::Font),
            value: quote!(::axel8_sdk::Font::new(#line_height, &[#(#glyphs),*], #ink)),
        }
    }
}

pub(super) fn flip(Flip { x, y, transposed }: Flip) -> TokenStream {
    quote!(::axel8_sdk::Flip { x: #x, y: #y, transposed: #transposed })
}
