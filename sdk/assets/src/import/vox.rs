//! MagicaVoxel's `.vox`: the outer faces of the voxels that its world shows.

use crate::files;
use crate::mesh::vector::{Transform, Vector};
use crate::mesh::{GREY, MAX_FILE_BYTES, Mesh, Triangle, bounds, check_nesting};
use dot_vox::{Dict, DotVoxData, Frame, Model, Rotation, SceneNode};
use std::path::Path;

/// The most voxels that are looked at, with each copy of an object counted.
const MAX_VOXELS: usize = 1 << 24;

/// The origin is at the middle of the base, since the editor shows none.
pub fn read(path: &Path, mesh: &mut Mesh) -> Result<(), String> {
    let bytes = files::read(path, MAX_FILE_BYTES).map_err(|error| error.to_string())?;
    check_chunks(&bytes)?;
    let file = dot_vox::load_bytes(&bytes).map_err(|error| format!("it is damaged: {error}"))?;
    let mut reader = Reader { file: &file, mesh, voxels: 0 };
    match (&file.scenes[..], &file.models[..]) {
        ([], [first, ..]) => reader.model(first, &Transform::NONE, 0)?,
        _ => reader.node(0, &Transform::NONE, 0, 0)?,
    }
    let [least, most] = bounds(mesh.triangles.iter().filter(|triangle| triangle.piece == 0));
    let Vector([right, forward, _]) = (least + most) * 0.5;
    mesh.transform(|place| place - Vector([right, forward, least.0[2]]));
    Ok(())
}

/// The library passes over a chunk that is cut short, and follows nested ones to any depth.
fn check_chunks(bytes: &[u8]) -> Result<(), String> {
    if !bytes.starts_with(b"VOX ") {
        return Err("it is not a MagicaVoxel file".into());
    }
    let damaged = "it is damaged, or cut short";
    // After the version, and the head of the chunk that holds all the others.
    let mut rest = bytes.get(20..).ok_or(damaged)?;
    while !rest.is_empty() {
        let [_, _, _, _, a, b, c, d, 0, 0, 0, 0, ref after @ ..] = *rest else {
            return Err(damaged.into());
        };
        rest = after.get(u32::from_le_bytes([a, b, c, d]) as usize..).ok_or(damaged)?;
    }
    if bytes[12..16] == [0; 4] { Ok(()) } else { Err(damaged.into()) }
}

struct Reader<'a> {
    file: &'a DotVoxData,
    mesh: &'a mut Mesh,
    voxels: usize,
}

impl Reader<'_> {
    fn node(
        &mut self,
        number: u32,
        outer: &Transform,
        piece: usize,
        nesting: usize,
    ) -> Result<(), String> {
        check_nesting(nesting)?;
        let missing = "it is damaged: an object is missing";
        let node = self.file.scenes.get(number as usize).ok_or(missing)?;
        let (SceneNode::Transform { attributes, .. }
        | SceneNode::Group { attributes, .. }
        | SceneNode::Shape { attributes, .. }) = node;
        let piece =
            self.mesh.object(attributes.get("_name").map_or("", String::as_str), piece, None)?;
        match node {
            SceneNode::Transform { frames, child, layer_id, .. } => {
                let layer = self.file.layers.get(*layer_id as usize);
                if is_hidden(attributes) || layer.is_some_and(|layer| is_hidden(&layer.attributes))
                {
                    return Ok(());
                }
                let own = frames.first().map_or(Ok(Transform::NONE), placing)?;
                self.node(*child, &outer.then(&own), piece, nesting + 1)
            }
            SceneNode::Group { children, .. } => {
                children.iter().try_for_each(|&child| self.node(child, outer, piece, nesting + 1))
            }
            // Any more models are the later frames of an animation.
            SceneNode::Shape { models, .. } => {
                let first =
                    models.first().and_then(|shape| self.file.models.get(shape.model_id as usize));
                self.model(first.ok_or(missing)?, outer, piece)
            }
        }
    }

    fn model(&mut self, model: &Model, transform: &Transform, piece: usize) -> Result<(), String> {
        let size = [model.size.x, model.size.y, model.size.z].map(|side| side.min(256) as usize);
        self.voxels += model.voxels.len().max(size.iter().product::<usize>() / 64);
        if self.voxels > MAX_VOXELS {
            return Err(format!("it has over {MAX_VOXELS} voxels, which is the limit"));
        }
        let index = |cell: [usize; 3]| {
            (0..3)
                .all(|axis| cell[axis] < size[axis])
                .then(|| (cell[2] * size[1] + cell[1]) * size[0] + cell[0])
        };
        let cell_of = |voxel: &dot_vox::Voxel| [voxel.x, voxel.y, voxel.z].map(usize::from);
        let mut is_solid = vec![false; size.iter().product()];
        for voxel in &model.voxels {
            is_solid[index(cell_of(voxel))
                .ok_or("it is damaged: a voxel lies outside its object")?] = true;
        }
        // An object is placed by its middle, rounded down.
        let place = |corner: [usize; 3]| {
            let from_middle = [0, 1, 2].map(|axis| corner[axis] as f64 - (size[axis] / 2) as f64);
            Vector::from_z_up(transform.apply(Vector(from_middle)).0)
        };
        for voxel in &model.voxels {
            let color = self
                .file
                .palette
                .get(usize::from(voxel.i))
                .map_or(GREY, |color| [color.r, color.g, color.b]);
            for (axis, step) in (0..3).flat_map(|axis| [(axis, -1), (axis, 1)]) {
                let mut beside = cell_of(voxel);
                beside[axis] = beside[axis].wrapping_add_signed(step);
                if index(beside).is_none_or(|beside| !is_solid[beside]) {
                    let [a, b, c, d] = side(cell_of(voxel), axis, step > 0).map(place);
                    self.mesh.add(Triangle { corners: [a, b, c], color, piece })?;
                    self.mesh.add(Triangle { corners: [a, c, d], color, piece })?;
                }
            }
        }
        Ok(())
    }
}

/// The corners of one side of a voxel, anticlockwise from outside.
fn side(cell: [usize; 3], axis: usize, is_far: bool) -> [[usize; 3]; 4] {
    let mut corners = [(0, 0), (1, 0), (1, 1), (0, 1)].map(|(along, across)| {
        let mut corner = cell;
        corner[axis] += usize::from(is_far);
        corner[(axis + 1) % 3] += along;
        corner[(axis + 2) % 3] += across;
        corner
    });
    if !is_far {
        corners.reverse();
    }
    corners
}

fn is_hidden(attributes: &Dict) -> bool {
    attributes.get("_hidden").is_some_and(|value| value == "1")
}

fn placing(frame: &Frame) -> Result<Transform, String> {
    // Two pairs of bits each name an axis, and the library panics unless they are two of the three.
    let rotation = match frame.attributes.get("_r").map(|text| text.parse::<u8>()) {
        None => Rotation::IDENTITY,
        Some(Ok(bits)) if matches!(bits & 15, 1 | 2 | 4 | 6 | 8 | 9) => Rotation::from_byte(bits),
        Some(_) => return Err("it is damaged: an object has an impossible rotation".into()),
    };
    let origin = frame.position().map_or([0; 3], |place| [place.x, place.y, place.z]);
    let axes = rotation.to_cols_array_2d().map(|axis| Vector(axis.map(f64::from)));
    Ok(Transform { axes, origin: Vector(origin.map(f64::from)) })
}
