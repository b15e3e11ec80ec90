//! Wavefront OBJ, with the colours and textures of its MTL files.

use super::Inputs;
use super::texture::{self, Light};
use crate::files;
use crate::mesh::vector::Vector;
use crate::mesh::{GREY, MAX_FILE_BYTES, Mesh, Triangle};
use crate::model::picture::Picture;
use std::cell::RefCell;
use std::collections::HashSet;
use std::path::Path;

/// The most corners of one face, and the most files of materials and textures.
const MAX_FACE_CORNERS: usize = 1024;
const MAX_FILES: usize = 64;

pub fn read(path: &Path, inputs: &mut Inputs, mesh: &mut Mesh) -> Result<(), String> {
    let text = read_text(path)?;
    mesh.reserve(text.lines().filter(|line| line.starts_with("f ")).count())?;
    let maker = text.trim_start().lines().next().unwrap_or_default();
    mesh.faces_back = maker.contains("Blockbench");
    // Blender writes amounts of light where other tools write colours as they are shown.
    let is_light = maker.contains("Blender");

    let libraries = RefCell::new((inputs, Vec::new()));
    let read_materials = |name: &Path| {
        let (inputs, found) = &mut *libraries.borrow_mut();
        let library = match found.len() {
            MAX_FILES.. => Err(format!("it names over {MAX_FILES} files of materials")),
            _ => inputs.find(path, &name.to_string_lossy()).and_then(|path| read_text(&path)),
        };
        let materials = library.and_then(|text| {
            tobj::load_mtl_buf(&mut text.as_bytes())
                .map_err(|error| format!("{}: {error}", name.display()))
        });
        found.push(materials.as_ref().map(drop).map_err(String::clone));
        Ok(materials.unwrap_or_default())
    };
    let options =
        tobj::LoadOptions { ignore_points: true, ignore_lines: true, ..Default::default() };
    let loaded = tobj::load_obj_buf(&mut text.as_bytes(), &options, read_materials);
    let (inputs, found) = libraries.into_inner();
    let has_library = !found.is_empty();
    found.into_iter().collect::<Result<(), _>>()?;
    let (objects, materials) = loaded.map_err(|error| format!("it is damaged: {error}"))?;
    let materials = materials.unwrap_or_default();
    if has_library {
        check_materials(&text, &materials)?;
    }

    let mut textures: Vec<(&str, Picture)> = Vec::new();
    for tobj::Model { mesh: object, name } in &objects {
        let material = object.material_id.and_then(|number| materials.get(number));
        let file = material.and_then(|material| material.diffuse_texture.as_deref());
        if let Some(file) = file.filter(|file| textures.iter().all(|(known, _)| known != file)) {
            if textures.len() == MAX_FILES {
                return Err(format!("it has over {MAX_FILES} textures, which is the limit"));
            }
            let bytes = files::read(&inputs.find(path, file)?, MAX_FILE_BYTES);
            textures
                .push((file, texture::decode(&bytes.map_err(|error| error.to_string())?, file)?));
        }
        let texture =
            textures.iter().find(|(known, _)| Some(*known) == file).map(|(_, picture)| picture);
        let paint = match material.and_then(|material| material.diffuse) {
            Some([red, green, blue]) if is_light => [red, green, blue, 1.0],
            Some(shown) => light(shown),
            None => light(GREY.map(|part| f32::from(part) / 255.0)),
        };
        let piece = mesh.object(name, 0, None)?;
        add_faces(mesh, object, piece, paint, texture)?;
    }
    Ok(())
}

/// The library would give faces no colour, in silence, if their material is missing.
fn check_materials(text: &str, materials: &[tobj::Material]) -> Result<(), String> {
    let mut known: HashSet<_> = materials.iter().map(|material| &*material.name).collect();
    // Blender's names for no material.
    known.extend(["None", "(null)"]);
    let mut used = text.lines().filter_map(|line| line.trim().strip_prefix("usemtl "));
    match used.find(|name| !known.contains(name.trim())) {
        Some(name) => Err(format!("its MTL file has no material {name:?}: export both again")),
        None => Ok(()),
    }
}

fn read_text(path: &Path) -> Result<String, String> {
    files::read_text(path, MAX_FILE_BYTES).map_err(|error| error.to_string())
}

fn light(shown: [f32; 3]) -> Light {
    let [red, green, blue] = shown.map(texture::to_light);
    [red, green, blue, 1.0]
}

fn add_faces(
    mesh: &mut Mesh,
    object: &tobj::Mesh,
    piece: usize,
    paint: Light,
    texture: Option<&Picture>,
) -> Result<(), String> {
    let positions = object.positions.as_chunks::<3>().0;
    let place = |corner: usize| {
        Vector::from_y_up(positions[object.indices[corner] as usize].map(f64::from))
    };
    let on_texture = |corner: usize| {
        let [across, up] =
            *object.texcoords.as_chunks().0.get(*object.texcoord_indices.get(corner)? as usize)?;
        Some([across, 1.0 - up])
    };
    let own_color = |corner: usize| {
        object.vertex_color.as_chunks().0.get(object.indices[corner] as usize).copied().map(light)
    };

    let mut start = 0;
    // A mesh of triangles alone has no list of its faces' sizes.
    for size in object.face_arities.iter().map(|&size| size as usize).chain(std::iter::repeat(3)) {
        if start + size > object.indices.len() {
            break;
        } else if size > MAX_FACE_CORNERS {
            return Err(format!(
                "it has a face of {size} corners, and the limit is {MAX_FACE_CORNERS}"
            ));
        }
        let outline: Vec<_> = (start..start + size).map(place).collect();
        for corners in triangulate(&outline) {
            let corners = corners.map(|corner| start + corner);
            let light = match (texture, corners.map(on_texture), corners.map(own_color)) {
                (Some(texture), [Some(a), Some(b), Some(c)], _) => {
                    texture::mean(texture, [a, b, c])
                }
                (.., [Some(a), Some(b), Some(c)]) => texture::blend([a, b, c]),
                _ => paint,
            };
            if let Some(color) = texture::shown(&[light]) {
                mesh.add(Triangle { corners: corners.map(place), color, piece })?;
            }
        }
        start += size;
    }
    Ok(())
}

/// The triangles of a face that may be concave, each wound as the face is.
fn triangulate(outline: &[Vector]) -> Vec<[usize; 3]> {
    let fan = (2..outline.len()).map(|corner| [0, corner - 1, corner]);
    let normal_of =
        |[a, b, c]: [usize; 3]| (outline[b] - outline[a]).cross(outline[c] - outline[a]);
    let normal = fan.clone().map(normal_of).fold(Vector::default(), |sum, normal| sum + normal);
    if !normal.length().is_normal()
        || fan.clone().all(|corners| normal_of(corners).dot(normal) > 0.0)
    {
        return fan.collect();
    }
    let facing = (0..3).find(|&axis| normal.0[axis].abs() == normal.widest()).unwrap_or(0);
    let flat = outline.iter().map(|place| [place.0[(facing + 1) % 3], place.0[(facing + 2) % 3]]);
    let mut corners: Vec<usize> = Vec::new();
    earcut::Earcut::new().earcut(flat, &[], &mut corners);
    let wound = |&[a, b, c]: &[usize; 3]| {
        if normal_of([a, b, c]).dot(normal) < 0.0 { [a, c, b] } else { [a, b, c] }
    };
    corners.as_chunks().0.iter().map(wound).collect()
}
