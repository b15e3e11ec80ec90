//! From the triangles of a model file to what `axel8_terrain::Model` reads.
//!
//! Triangles are turned outwards, simplified, joined into convex faces, put in an order that hides
//! what should be hidden, and stored. The axes are right, forward and up.

mod faces;
mod order;
pub mod shades;
mod sides;
mod simplify;
mod store;
pub mod vector;

pub use store::{Hinge, store};

use axel8_terrain::scene::model::MAX_PARTS;
use vector::Vector;

/// The most triangles in a file, with each copy of an object counted.
pub const MAX_FILE_TRIANGLES: usize = 200_000;
/// The most objects in a file, counted likewise, and how deeply they may nest.
pub const MAX_OBJECTS: usize = 20_000;
const MAX_NESTING: usize = 64;
/// The largest model file, in bytes.
pub const MAX_FILE_BYTES: u64 = 64 << 20;
/// What has no material.
pub const GREY: [u8; 3] = [204; 3];

#[derive(Clone, Copy, Debug)]
pub struct Triangle {
    pub corners: [Vector; 3],
    pub color: [u8; 3],
    /// 0 for the body, and from 1 for the parts.
    pub piece: usize,
}

impl Triangle {
    /// Out of its anticlockwise side, and as long as twice its area.
    pub fn normal(&self) -> Vector {
        let [a, b, c] = self.corners;
        (b - a).cross(c - a)
    }
}

/// What a reader collects.
#[derive(Debug, Default)]
pub struct Mesh {
    pub triangles: Vec<Triangle>,
    /// The names of the objects that are parts.
    parts: Vec<String>,
    /// The origin of each of those, if the format has one.
    pub pivots: [Option<Vector>; MAX_PARTS],
    /// The name of each object in the file.
    pub names: Vec<String>,
    /// Its tool shows the front of a model facing the other way from glTF's.
    pub faces_back: bool,
}

impl Mesh {
    pub fn with_parts(parts: Vec<String>) -> Self {
        Self { parts, ..Self::default() }
    }

    /// Notes an object that lies within the piece `parent`, and gives the piece that it is in.
    pub fn object(
        &mut self,
        name: &str,
        parent: usize,
        origin: Option<Vector>,
    ) -> Result<usize, String> {
        if self.names.len() == MAX_OBJECTS {
            return Err(format!("it has over {MAX_OBJECTS} objects, which is the limit"));
        }
        self.names.push(name.into());
        let Some(part) = self.parts.iter().position(|part| part.eq_ignore_ascii_case(name)) else {
            return Ok(parent);
        };
        self.pivots[part] = self.pivots[part].or(origin);
        Ok(part + 1)
    }

    /// Refuses `count` more triangles, if they would be too many.
    pub fn reserve(&self, count: usize) -> Result<(), String> {
        match self.triangles.len().saturating_add(count) {
            ..=MAX_FILE_TRIANGLES => Ok(()),
            total => Err(format!(
                "it has {total} triangles or more, and the limit is {MAX_FILE_TRIANGLES}: simplify \
                 it in its editor"
            )),
        }
    }

    pub fn add(&mut self, triangle: Triangle) -> Result<(), String> {
        self.reserve(1)?;
        if !triangle.corners.iter().all(|corner| corner.length() < 1e12) {
            return Err("it has a corner that is not a number, or is impossibly far away".into());
        }
        if triangle.normal().length() > 0.0 {
            self.triangles.push(triangle);
        }
        Ok(())
    }

    /// Moves every corner and pivot.
    pub fn transform(&mut self, change: impl Fn(Vector) -> Vector) {
        let corners = self.triangles.iter_mut().flat_map(|triangle| &mut triangle.corners);
        corners.chain(self.pivots.iter_mut().flatten()).for_each(|place| *place = change(*place));
    }
}

/// Refuses an object that lies within too many others, as one that holds itself does.
pub fn check_nesting(nesting: usize) -> Result<(), String> {
    match nesting {
        ..=MAX_NESTING => Ok(()),
        _ => Err(format!("its objects nest over {MAX_NESTING} deep, which is the limit")),
    }
}

/// The least and the greatest corner of the box round some triangles.
pub fn bounds<'a>(triangles: impl IntoIterator<Item = &'a Triangle>) -> [Vector; 2] {
    let corners = triangles.into_iter().flat_map(|triangle| triangle.corners);
    corners.fold([Vector([f64::MAX; 3]), Vector([f64::MIN; 3])], |[least, most], corner| {
        [least.zip(corner, f64::min), most.zip(corner, f64::max)]
    })
}

/// Triangles that share their corners, by number.
#[derive(Debug)]
struct Welded {
    places: Vec<Vector>,
    triangles: Vec<[usize; 3]>,
}

impl Welded {
    /// Corners of one piece are joined if they are the same to a hundredth of a unit.
    fn new(triangles: &[Triangle]) -> Self {
        let mut numbers = std::collections::HashMap::new();
        let mut places = Vec::new();
        let mut number = |piece: usize, place: Vector| {
            let key = (piece, place.0.map(|part| (part * 100.0).round() as i64));
            *numbers.entry(key).or_insert_with(|| {
                places.push(place);
                places.len() - 1
            })
        };
        let corners =
            |triangle: &Triangle| triangle.corners.map(|place| number(triangle.piece, place));
        let triangles = triangles.iter().map(corners).collect();
        Self { places, triangles }
    }
}

/// Each corner of a ring with the next.
fn edges<T: Copy>(ring: &[T]) -> impl Iterator<Item = (T, T)> + Clone {
    ring.iter().copied().zip(ring.iter().copied().cycle().skip(1))
}
