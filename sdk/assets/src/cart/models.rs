//! Models: which file, how large, and which parts turn.

use super::context::Context;
use crate::files::FileError;
use crate::hex::Hex;
use crate::import::{self, Inputs};
use crate::mesh::shades::{self, Paints};
use crate::mesh::vector::Vector;
use crate::mesh::{self, Hinge, Mesh, Triangle, bounds};
use crate::model::Asset;
use crate::source::{Named, Text};
use axel8_terrain::scene::model::MAX_PARTS;
use serde::Deserialize;
use std::collections::BTreeSet;
use std::ops::RangeInclusive;
use std::path::Path;

/// How many triangles a model may be allowed, and how many it is unless it says.
const TRIANGLES: RangeInclusive<usize> = 4..=400;
const USUAL_TRIANGLES: usize = 160;
/// A voxel's side, unless the model has a size.
const CELLS_PER_VOXEL: f64 = 0.25;
/// Files hold colours as fractions, so a part of one may be this far from what its editor shows.
const ROUNDING: u8 = 2;

#[derive(Deserialize)]
#[serde(deny_unknown_fields, bound(deserialize = "'de: 'a"))]
pub struct Model<'a> {
    file: Text<'a>,
    /// Cells along its longest side.
    size: Option<f64>,
    /// Quarter turns to the right, in degrees, for a model that was not drawn facing the front.
    #[serde(default)]
    turn: i32,
    /// The most that it may have.
    triangles: Option<usize>,
    #[serde(default)]
    parts: Vec<Part<'a>>,
    /// Colours of the file, each with the one to use in its place.
    #[serde(default)]
    repaint: Named<'a, Hex>,
    /// Whether the sun shades it, as it does unless this says.
    lit: Option<bool>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, bound(deserialize = "'de: 'a"))]
struct Part<'a> {
    /// Of an object in the file.
    name: Text<'a>,
    #[serde(default)]
    axis: Axis,
    /// Cells to the right of the model's origin, ahead of it and above it.
    pivot: Option<(f64, f64, f64)>,
}

#[derive(Clone, Copy, Default, Deserialize)]
enum Axis {
    Right,
    Forward,
    #[default]
    Up,
}

/// Models come after all other art, since their shades take what is left of the palette.
pub fn convert(context: &mut Context, models: &Named<Model>) -> Result<(), FileError> {
    let mut converted = Vec::new();
    for (name, model) in models.iter() {
        context.item_name(name)?;
        let path = context.input(&model.file)?;
        let blame = context.blame(&model.file);
        let in_file = |cause| blame(format!("cannot use {:?} as a model: {cause}", &*model.file));
        let (paints, bytes) =
            model.convert(&path, &mut context.inputs, &mut context.warnings).map_err(in_file)?;
        converted.push((name, paints, bytes));
    }
    let all_paints = converted.iter().map(|(_, paints, _)| paints);
    shades::add_shades(&mut context.palette, all_paints).map_err(context.blame(""))?;
    for (name, paints, mut bytes) in converted {
        paints.fill_ramps(&mut bytes, &context.palette);
        context.add(name, Asset::Model(bytes))?;
    }
    Ok(())
}

impl Model<'_> {
    fn convert(
        &self,
        path: &Path,
        inputs: &mut Inputs,
        warnings: &mut Vec<String>,
    ) -> Result<(Paints, Vec<u8>), String> {
        let limit = self.triangles.unwrap_or(USUAL_TRIANGLES);
        if !TRIANGLES.contains(&limit) {
            return Err(format!(
                "`triangles` is from {} to {}",
                TRIANGLES.start(),
                TRIANGLES.end()
            ));
        } else if self.parts.len() > MAX_PARTS {
            return Err(format!("it has {} parts, and the limit is {MAX_PARTS}", self.parts.len()));
        } else if self.turn % 90 != 0 {
            return Err("`turn` is 90, 180 or 270".into());
        } else if self.size.is_some_and(|size| !size.is_normal() || size < 0.0) {
            return Err("`size` is a number of cells above 0".into());
        }
        let mut mesh = self.read(path, inputs)?;
        let hinges = self.hinges(&mesh)?;
        self.repaint(&mut mesh.triangles)?;
        let paints = Paints::of(&mut mesh.triangles, self.lit.unwrap_or(true));
        let stored = mesh::store(&mesh.triangles, &paints.colors(), &hinges, limit)?;
        if stored.error > 0.0 && self.triangles.is_none() {
            warnings.push(format!(
                "{} was simplified from {} triangles to {}: give `triangles`, up to {}, to choose how many",
                &*self.file, mesh.triangles.len(), stored.triangles, TRIANGLES.end()
            ));
        }
        Ok((paints, stored.bytes))
    }

    /// The file's triangles, in cells and facing forward.
    fn read(&self, path: &Path, inputs: &mut Inputs) -> Result<Mesh, String> {
        let mut mesh =
            Mesh::with_parts(self.parts.iter().map(|part| part.name.to_string()).collect());
        let ending = import::extension(path);
        match ending.as_str() {
            "vox" => import::vox::read(path, &mut mesh)?,
            "gltf" | "glb" => import::gltf::read(path, inputs, &mut mesh)?,
            "obj" => import::obj::read(path, inputs, &mut mesh)?,
            _ => return Err("it is not named .vox, .gltf, .glb or .obj: export it as glTF".into()),
        }
        if !mesh.triangles.iter().any(|triangle| triangle.piece == 0) {
            let apart = if mesh.triangles.is_empty() { "" } else { " apart from its parts" };
            return Err(format!("it has no faces{apart}"));
        }
        let [least, most] = bounds(&mesh.triangles);
        let usual_scale = if ending == "vox" { CELLS_PER_VOXEL } else { 1.0 };
        let scale = self.size.map_or(usual_scale, |size| size / (most - least).widest());
        let quarters = (self.turn / 90 + 2 * i32::from(mesh.faces_back)).rem_euclid(4);
        let turn_right = |Vector([right, forward, up]), _| Vector([forward, -right, up]);
        mesh.transform(|place| (0..quarters).fold(place * scale, turn_right));
        Ok(mesh)
    }

    fn repaint(&self, triangles: &mut [Triangle]) -> Result<(), String> {
        let before: Vec<_> = triangles.iter().map(|triangle| triangle.color).collect();
        for &(ref name, Hex(new)) in self.repaint.iter() {
            let Hex(old) = name.to_string().try_into()?;
            let is_old = |color: &[u8; 3]| {
                color.iter().zip(old).all(|(part, old)| part.abs_diff(old) <= ROUNDING)
            };
            if !before.iter().any(is_old) {
                let colors: BTreeSet<_> = before
                    .iter()
                    .map(|[red, green, blue]| format!("#{red:02x}{green:02x}{blue:02x}"))
                    .collect();
                let some: Vec<_> = colors.iter().take(20).collect();
                return Err(format!("it has no {} to repaint: its colours are {some:?}", &**name));
            }
            for (triangle, _) in
                triangles.iter_mut().zip(&before).filter(|(_, color)| is_old(color))
            {
                triangle.color = new;
            }
        }
        Ok(())
    }

    fn hinges(&self, mesh: &Mesh) -> Result<Vec<Hinge>, String> {
        let hinge = |(number, part): (usize, &Part)| {
            let own = || mesh.triangles.iter().filter(move |triangle| triangle.piece == number + 1);
            if own().next().is_none() {
                let mut names: Vec<_> = mesh.names.iter().filter(|name| !name.is_empty()).collect();
                names.dedup();
                names.truncate(20);
                return Err(format!(
                    "it has no object {:?} with faces: its objects are {names:?}",
                    &*part.name
                ));
            }
            let [least, most] = bounds(own());
            let given = part.pivot.map(|pivot| Vector(pivot.into()));
            let mut pivot = given.or(mesh.pivots[number]).unwrap_or((least + most) * 0.5);
            // Along its axis a pivot may lie anywhere, so it goes to the end that is nearer the body.
            let axis = part.axis as usize;
            let body = bounds(mesh.triangles.iter().filter(|triangle| triangle.piece == 0));
            pivot.0[axis] = ((body[0] + body[1]) * 0.5).0[axis].clamp(least.0[axis], most.0[axis]);
            match pivot.length().is_finite() {
                true => Ok(Hinge { pivot, axis }),
                false => Err(format!("the pivot of {:?} is not a place", &*part.name)),
            }
        };
        self.parts.iter().enumerate().map(hinge).collect()
    }
}
