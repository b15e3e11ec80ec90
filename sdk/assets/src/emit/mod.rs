//! Writing the model as the Rust module `assets`.

mod graphics;
mod objects;
mod sound;

use crate::Manifest;
use crate::hex::Hex;
use crate::model::palette::Palette;
use crate::model::{Asset, Id, Item, PALETTE};
use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, format_ident, quote};

/// The module, as far as it is written.
pub struct Module<'a> {
    pub code: String,
    /// The names and contents of the files that the code includes.
    pub blobs: Vec<(String, Vec<u8>)>,
    items: &'a [Item],
}

/// What a static is made of.
struct Definition {
    doc: String,
    kind: TokenStream,
    value: TokenStream,
}

pub fn module<'a>(manifest: &Manifest, palette: &Palette, items: &'a [Item]) -> Module<'a> {
    let mut module = Module { code: String::new(), blobs: Vec::new(), items };
    let manifest = ron::to_string(manifest).expect("it is plain data");
    module.write(quote!(::axel8_sdk::manifest!(#manifest);));
    module.define(&format_ident!("{PALETTE}"), colors(palette.entries()));
    module.write(sound::unpacker());
    for (id, item) in items.iter().enumerate() {
        module.item(&module.name(id), &item.asset);
    }
    module
}

impl Module<'_> {
    fn item(&mut self, name: &Ident, asset: &Asset) {
        let definition = match asset {
            Asset::Color(entry) => {
                return self.write(quote! {
                    #[doc = "An entry of the palette."]
                    pub const #name: u8 = #entry;
                });
            }
            Asset::Sprite(sheet) => self.sprite(sheet),
            Asset::Sheet(sheet) => self.sheet(sheet),
            Asset::Animation(animation) => self.animation(animation),
            Asset::Map(map) => self.map(map),
            Asset::Kinds(kinds) => return self.write(objects::kinds(kinds)),
            Asset::Objects(kinds, objects) => self.objects(*kinds, objects),
            Asset::Font(font) => self.font(font),
            Asset::World(bytes) => Definition {
                doc: "A world, for `axel8_terrain::World::parse`.".into(),
                kind: quote!(&[u8]),
                value: self.blob(bytes.clone()),
            },
            Asset::Model(bytes) => {
                let bytes = self.blob(bytes.clone());
                Definition {
                    doc: "A model, for `axel8_terrain::Scene::model`.".into(),
                    kind: quote!(::axel8_terrain::Model),
                    value: quote!(::axel8_terrain::Model::new(#bytes)),
                }
            }
            Asset::Instrument(instrument) => sound::instrument(instrument),
            Asset::Effect(effect) => self.effect(effect),
            Asset::Music(music) => self.music(music),
        };
        self.define(name, definition);
    }

    fn define(&mut self, name: &Ident, Definition { doc, kind, value }: Definition) {
        let visibility = (!name.to_string().starts_with('_')).then(|| quote!(pub));
        self.write(quote! {
            #[doc = #doc]
            #visibility static #name: #kind = #value;
        });
    }

    fn write(&mut self, item: TokenStream) {
        self.code += &format!("{item}\n");
    }

    fn name(&self, id: Id) -> Ident {
        format_ident!("{}", self.items[id].name)
    }

    /// An expression for a reference to `bytes`. A file compiles far faster than an array.
    fn blob(&mut self, bytes: Vec<u8>) -> TokenStream {
        let file = format!("asset-{}.bin", self.blobs.len());
        let expression = quote!(include_bytes!(#file));
        self.blobs.push((file, bytes));
        expression
    }
}

fn colors(entries: &[Hex]) -> Definition {
    let count = entries.len();
    let colors = entries.iter().copied().map(color);
    Definition {
        doc: "The colours, for `Screen::set_palette`.".into(),
        kind: quote!([::axel8_sdk::Rgb; #count]),
        value: quote!([#(#colors),*]),
    }
}

fn color(Hex([red, green, blue]): Hex) -> TokenStream {
    quote!(::axel8_sdk::Rgb::new(#red, #green, #blue))
}

/// An `Option` as an expression. Left to itself, `quote` writes the value or nothing.
fn option(value: Option<impl ToTokens>) -> TokenStream {
    value.map_or_else(|| quote!(None), |value| quote!(Some(#value)))
}
