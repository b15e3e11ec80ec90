//! glTF 2, as `.gltf` or `.glb`, in its resting pose.

use super::Inputs;
use super::texture::{self, Light};
use crate::files;
use crate::mesh::vector::{Transform, Vector};
use crate::mesh::{GREY, MAX_FILE_BYTES, Mesh, Triangle, check_nesting};
use crate::model::picture::Picture;
use base64::Engine;
use gltf::accessor::{DataType, Dimensions};
use gltf::mesh::{Mode, Semantic};
use gltf::{Accessor, Document, Gltf, Node, Primitive, buffer, image};
use std::collections::HashMap;
use std::path::Path;

const DAMAGED: &str = "it is damaged: a mesh does not fit its data";
/// The most buffers, and the most textures.
const MAX_FILES: usize = 64;

pub fn read(path: &Path, inputs: &mut Inputs, mesh: &mut Mesh) -> Result<(), String> {
    let bytes = files::read(path, MAX_FILE_BYTES).map_err(|error| error.to_string())?;
    let (document, mut blob) = parse(&bytes)?;
    let generator = document.as_json().asset.generator.as_deref();
    mesh.faces_back = generator.is_some_and(|name| name.contains("Blockbench"));
    if document.buffers().len().max(document.images().len()) > MAX_FILES {
        return Err(format!("it has over {MAX_FILES} buffers or pictures, which is the limit"));
    }
    let mut reader = Reader { path, inputs, mesh, buffers: Vec::new(), textures: HashMap::new() };
    for buffer in document.buffers() {
        let bytes = match buffer.source() {
            buffer::Source::Bin => blob.take().ok_or(DAMAGED)?,
            buffer::Source::Uri(uri) => reader.fetch(uri)?,
        };
        reader.buffers.push(bytes);
    }
    let scene = document.default_scene().or(document.scenes().next()).ok_or("it has no scene")?;
    scene.nodes().try_for_each(|node| reader.node(&node, &Transform::NONE, 0, 0))
}

/// The library takes a `.glb` file's length, a mesh's accessors and a picture's source on trust.
fn parse(bytes: &[u8]) -> Result<(Document, Option<Vec<u8>>), String> {
    if let [b'g', b'l', b'T', b'F', _, _, _, _, a, b, c, d, ..] = *bytes
        && !(12..=bytes.len()).contains(&(u32::from_le_bytes([a, b, c, d]) as usize))
    {
        return Err("it is cut short".into());
    }
    let bytes = bytes.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(bytes);
    let damaged = |error: gltf::Error| format!("it is damaged, or is not glTF 2: {error}");
    let Gltf { document, blob } = Gltf::from_slice_without_validation(bytes).map_err(damaged)?;
    let json = document.into_json();
    if let Some(extension) =
        json.extensions_required.iter().find(|name| !name.starts_with("KHR_materials"))
    {
        return Err(format!(
            "it needs the extension {extension}: export it without that, or compression"
        ));
    }
    let primitives = json.meshes.iter().flat_map(|mesh| &mesh.primitives);
    if primitives
        .flat_map(|part| part.attributes.values())
        .any(|index| index.value() >= json.accessors.len())
    {
        return Err(DAMAGED.into());
    }
    let is_placed = |image: &gltf::json::Image| match image.buffer_view {
        Some(_) => image.mime_type.is_some(),
        None => image.uri.is_some(),
    };
    if !json.images.iter().all(is_placed) {
        return Err("it is damaged: a texture has no picture".into());
    }
    let json = gltf::json::Root { extensions_required: Vec::new(), ..json };
    Ok((Document::from_json(json).map_err(damaged)?, blob))
}

struct Reader<'a, 'b> {
    path: &'a Path,
    inputs: &'a mut Inputs<'b>,
    mesh: &'a mut Mesh,
    buffers: Vec<Vec<u8>>,
    /// By the number of their picture.
    textures: HashMap<usize, Picture>,
}

impl Reader<'_, '_> {
    /// The bytes that an address holds, or those of the file that it names.
    fn fetch(&mut self, uri: &str) -> Result<Vec<u8>, String> {
        if let Some((_, text)) =
            uri.strip_prefix("data:").and_then(|data| data.split_once(";base64,"))
        {
            let bytes = base64::engine::general_purpose::STANDARD.decode(text);
            return bytes.map_err(|error| format!("it is damaged: {error}"));
        }
        let name = percent_encoding::percent_decode_str(uri).decode_utf8_lossy();
        files::read(&self.inputs.find(self.path, &name)?, MAX_FILE_BYTES)
            .map_err(|error| error.to_string())
    }

    fn view(&self, view: &buffer::View) -> Option<&[u8]> {
        self.buffers[view.buffer().index()].get(view.offset()..)?.get(..view.length())
    }

    fn node(
        &mut self,
        node: &Node,
        outer: &Transform,
        piece: usize,
        nesting: usize,
    ) -> Result<(), String> {
        check_nesting(nesting)?;
        let columns =
            node.transform().matrix().map(|[x, y, z, _]| Vector([x, y, z].map(f64::from)));
        let [axes @ .., origin] = columns;
        let transform = outer.then(&Transform { axes, origin });
        let pivot = Vector::from_y_up(transform.origin.0);
        let piece = self.mesh.object(node.name().unwrap_or_default(), piece, Some(pivot))?;
        for primitive in node.mesh().iter().flat_map(gltf::Mesh::primitives) {
            self.primitive(&primitive, &transform, piece)?;
        }
        node.children().try_for_each(|child| self.node(&child, &transform, piece, nesting + 1))
    }

    /// Refuses an accessor that the library would fail on.
    fn check(
        &self,
        accessor: Option<Accessor>,
        shapes: &[Dimensions],
        types: &[DataType],
    ) -> Result<(), String> {
        let Some(accessor) = accessor else { return Ok(()) };
        if accessor.sparse().is_some() {
            return Err("it has a sparse accessor: export it without those".into());
        }
        let view = accessor.view().ok_or(DAMAGED)?;
        let stride = view.stride().unwrap_or(accessor.size());
        let end = accessor.count().checked_sub(1).and_then(|last| {
            last.checked_mul(stride)?.checked_add(accessor.offset())?.checked_add(accessor.size())
        });
        let fits = end.zip(self.view(&view)).is_some_and(|(end, bytes)| end <= bytes.len());
        let is_usual =
            shapes.contains(&accessor.dimensions()) && types.contains(&accessor.data_type());
        if fits && is_usual && stride >= accessor.size() { Ok(()) } else { Err(DAMAGED.into()) }
    }

    fn load_texture(&mut self, picture: &gltf::Image) -> Result<(), String> {
        if !self.textures.contains_key(&picture.index()) {
            let bytes = match picture.source() {
                image::Source::View { view, .. } => self.view(&view).ok_or(DAMAGED)?.to_vec(),
                image::Source::Uri { uri, .. } => self.fetch(uri)?,
            };
            let decoded = texture::decode(&bytes, picture.name().unwrap_or("texture"))?;
            self.textures.insert(picture.index(), decoded);
        }
        Ok(())
    }

    fn primitive(
        &mut self,
        primitive: &Primitive,
        transform: &Transform,
        piece: usize,
    ) -> Result<(), String> {
        use {DataType::*, Dimensions::*};
        let material = primitive.material();
        let surface = material.pbr_metallic_roughness();
        let set = surface.base_color_texture().map_or(0, |info| info.tex_coord());
        let picture = surface.base_color_texture().map(|info| info.texture().source());
        if let Some(picture) = &picture {
            self.load_texture(picture)?;
        }
        self.check(primitive.get(&Semantic::Positions), &[Vec3], &[F32])?;
        self.check(primitive.get(&Semantic::Colors(0)), &[Vec3, Vec4], &[U8, U16, F32])?;
        self.check(primitive.get(&Semantic::TexCoords(set)), &[Vec2], &[U8, U16, F32])?;
        self.check(primitive.indices(), &[Scalar], &[U8, U16, U32])?;
        let corners = primitive.indices().or(primitive.get(&Semantic::Positions));
        self.mesh.reserve(corners.map_or(0, |corners| corners.count() / 3))?;

        let data = primitive.reader(|buffer| Some(&self.buffers[buffer.index()][..]));
        let positions: Vec<_> = data.read_positions().ok_or(DAMAGED)?.collect();
        let colors: Vec<Light> =
            data.read_colors(0).into_iter().flat_map(|all| all.into_rgba_f32()).collect();
        let on_texture: Vec<_> =
            data.read_tex_coords(set).into_iter().flat_map(|all| all.into_f32()).collect();
        let indices: Vec<usize> = match data.read_indices() {
            Some(indices) => indices.into_u32().map(|index| index as usize).collect(),
            None => (0..positions.len()).collect(),
        };
        let has_no_color = material.index().is_none() && colors.is_empty();
        let is_opaque = material.alpha_mode() == gltf::material::AlphaMode::Opaque;
        let texture = picture.map(|picture| &self.textures[&picture.index()]);
        for corners in triangles(primitive.mode(), &indices) {
            let mut factors = vec![surface.base_color_factor()];
            factors.extend(pick(&colors, corners).map(texture::blend));
            factors.extend(
                texture
                    .zip(pick(&on_texture, corners))
                    .map(|(texture, at)| texture::mean(texture, at)),
            );
            if is_opaque {
                factors.iter_mut().for_each(|[.., alpha]| *alpha = 1.0);
            }
            let Some(color) = (if has_no_color { Some(GREY) } else { texture::shown(&factors) })
            else {
                continue;
            };
            let place = |position: [f32; 3]| {
                Vector::from_y_up(transform.apply(Vector(position.map(f64::from))).0)
            };
            let corners = pick(&positions, corners).ok_or(DAMAGED)?.map(place);
            self.mesh.add(Triangle { corners, color, piece })?;
        }
        Ok(())
    }
}

fn pick<T: Copy>(values: &[T], [a, b, c]: [usize; 3]) -> Option<[T; 3]> {
    Some([*values.get(a)?, *values.get(b)?, *values.get(c)?])
}

/// Points and lines have no surface, and give none.
fn triangles(mode: Mode, indices: &[usize]) -> Vec<[usize; 3]> {
    let later = 2..indices.len();
    match mode {
        Mode::Triangles => indices.as_chunks().0.to_vec(),
        Mode::TriangleFan => {
            later.map(|last| [indices[0], indices[last - 1], indices[last]]).collect()
        }
        Mode::TriangleStrip => later
            .map(|last| [indices[last - 2 + last % 2], indices[last - 1 - last % 2], indices[last]])
            .collect(),
        _ => Vec::new(),
    }
}
