//! The objects of levels, and the enum `Kind`.

use super::graphics::flip;
use super::{Definition, Module, color, option};
use crate::model::objects::{Field, Kinds, Object, Type, Value};
use crate::model::{Asset, Id};
use proc_macro2::{Ident, Span, TokenStream};
use quote::{format_ident, quote};

pub(super) fn kinds(kinds: &Kinds) -> TokenStream {
    let variants = kinds.0.iter().map(|(name, fields)| {
        let fields = fields.values().map(|field| {
            let kind = rust_type(&field.kind);
            (field, if field.is_optional { quote!(Option<#kind>) } else { kind })
        });
        variant(name, fields)
    });
    quote! {
        #[doc = "The classes of the objects in levels, each with its properties."]
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[allow(missing_docs, clippy::all, reason = "the names and types come from the editor")]
        pub enum Kind { #(#variants),* }
    }
}

/// A variant with each field's type, or with its value.
fn variant<'a>(
    name: &str,
    fields: impl ExactSizeIterator<Item = (&'a Field, TokenStream)>,
) -> TokenStream {
    let name = format_ident!("{name}");
    if fields.len() == 0 {
        return quote!(#name);
    }
    let fields = fields.map(|(field, tokens)| {
        // A property may well be called `type` or `loop`.
        let name = Ident::new_raw(&field.name, Span::call_site());
        quote!(#name: #tokens)
    });
    quote!(#name { #(#fields),* })
}

fn rust_type(kind: &Type) -> TokenStream {
    match kind {
        Type::Bool => quote!(bool),
        Type::Int => quote!(i32),
        Type::Number => quote!(::axel8_sdk::math::Fixed),
        Type::Text => quote!(&'static str),
        Type::Color => quote!(::axel8_sdk::Rgb),
        Type::Point => quote!((i32, i32)),
        Type::List(kind) => {
            let kind = rust_type(kind);
            quote!(&'static [#kind])
        }
    }
}

fn rust_value(value: &Value, kind: &Type) -> TokenStream {
    match value {
        Value::Bool(flag) => quote!(#flag),
        Value::Number(number) if *kind == Type::Int => {
            let number = *number as i32;
            quote!(#number)
        }
        Value::Number(number) => quote!(::axel8_sdk::math::Fixed::from_f64(#number)),
        Value::Text(text) => quote!(#text),
        Value::Color(hex) => color(*hex),
        Value::Point(x, y) => quote!((#x, #y)),
        Value::List(values) => {
            let kind = if let Type::List(kind) = kind { kind } else { kind };
            let values = values.iter().map(|value| rust_value(value, kind));
            quote!(&[#(#values),*])
        }
    }
}

impl Module<'_> {
    pub(super) fn objects(&self, kinds: Id, objects: &[Object]) -> Definition {
        let Asset::Kinds(kinds) = &self.items[kinds].asset else {
            unreachable!("it is their type")
        };
        let doc = format!("{} objects.", objects.len());
        let objects = objects.iter().map(|one| object(one, kinds));
        Definition {
            doc,
            kind: quote!(&[::axel8_sdk::MapObject<Kind>]),
            value: quote!(&[#(#objects),*]),
        }
    }
}

fn object(object: &Object, kinds: &Kinds) -> TokenStream {
    let Object { id, name, corner: (x, y), size: (width, height), .. } = object;
    let fields = kinds.0[&object.kind].iter().map(|(property, field)| {
        let value = object.properties.get(property).and_then(|(_, value)| value.as_ref());
        let value = value.map(|value| rust_value(value, &field.kind));
        (field, if field.is_optional { option(value) } else { quote!(#value) })
    });
    let kind = variant(&object.kind, fields);
    let angle = (object.degrees / 360.0 * 65_536.0).round() as i64 as u16;
    let tile = option(object.tile.map(|(tile, flipped)| {
        let flip = flip(flipped);
        quote!((#tile, #flip))
    }));
    let points = object.points.iter().map(|(x, y)| quote!((#x, #y)));
    quote!(::axel8_sdk::MapObject {
        kind: Kind::#kind, id: #id, name: #name, x: #x, y: #y, width: #width, height: #height,
        angle: ::axel8_sdk::math::Angle(#angle), tile: #tile, points: &[#(#points),*],
    })
}
