//! Sprites and maps.

use super::{Definition, Module};
use crate::model::grid::Grid;
use crate::model::sheet::Sheet;
use crate::model::{Asset, Id};
use axel8_sdk::TileMap;
use quote::quote;

impl Module<'_> {
    pub(super) fn sheet(&mut self, sheet: &Sheet) -> Definition {
        let [width, height] = [sheet.width, sheet.height].map(|side| side as u16);
        let area = sheet.width * sheet.height;
        let count = sheet.sprites.len();
        let pictures = self.blob(sheet.pictures.clone());
        let sprites = sheet.sprites.iter().map(|&(picture, hole)| {
            let start = usize::from(picture) * area;
            let holes = hole.map(|hole| quote!(.with_transparent(#hole)));
            quote!(::axel8_sdk::Sprite::new(#width, #height, PIXELS.split_at(#start).1.split_at(#area).0)#holes)
        });
        Definition {
            doc: format!("{width} x {height} pixels."),
            kind: quote!([::axel8_sdk::Sprite; #count]),
            value: quote!({ const PIXELS: &[u8] = #pictures; [#(#sprites),*] }),
        }
    }

    pub(super) fn sprite(&mut self, sheet: &Sheet) -> Definition {
        let Definition { doc, value, .. } = self.sheet(sheet);
        Definition { doc, kind: quote!(::axel8_sdk::Sprite), value: quote!((#value)[0]) }
    }

    pub(super) fn map(&mut self, tiles: Id, grid: &Grid<u8>) -> Definition {
        let name = self.name(tiles);
        let slice = match self.items[tiles].asset {
            Asset::Sprite(_) => quote!(::core::slice::from_ref(&#name)),
            _ => quote!(&#name),
        };
        // A sheet may have more tiles than a cell can name.
        let count = self.items[tiles].asset.sheet().sprites.len().min(TileMap::EMPTY.into());
        let cells =
            self.blob(grid.cells.iter().map(|cell| cell.unwrap_or(TileMap::EMPTY)).collect());
        let area = grid.cells.len();
        let columns = grid.width as u16;
        Definition {
            doc: format!("{columns} x {} cells.", grid.height),
            kind: quote!(::axel8_sdk::TileMap<[u8; #area]>),
            value: quote!(::axel8_sdk::TileMap::new(<[_]>::split_at(#slice, #count).0, #columns, *#cells)),
        }
    }
}
