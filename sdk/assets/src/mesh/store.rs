//! The bytes of a model, as `axel8_terrain::scene::model` lays them out.

use super::faces::{self, Face};
use super::order::Tree;
use super::simplify::simplify;
use super::vector::Vector;
use super::{Triangle, bounds, sides};
use axel8_terrain::scene::model::{
    FACE_BYTES, HEAD_BYTES, MAX_COLORS, MAX_CORNERS, SHADES, UNITS_PER_SPAN,
};

/// The greatest distance in cells from a model's origin to a corner, and the least size.
const LONGEST_REACH: f64 = 100.0;
const SMALLEST: f64 = 0.1;
/// A coarser level is kept if it is wrong by fewer units than these. More would be seen only where
/// the model is a dot.
const WORST_ERROR: f64 = 64.0;
/// A model stands on this share of its body's width and length.
const FOOTPRINT: f64 = 0.75;

/// What a part turns round.
#[derive(Clone, Copy, Debug)]
pub struct Hinge {
    pub pivot: Vector,
    /// 0 for right, 1 for forward and 2 for up.
    pub axis: usize,
}

/// A stored model, whose ramps are still to be filled in.
#[derive(Debug)]
pub struct Stored {
    pub bytes: Vec<u8>,
    /// How many triangles it has, and how far its surface may have moved to get so few, in cells.
    pub triangles: usize,
    pub error: f64,
}

/// Stores triangles that are measured in cells, with at most `limit` of them. `colors` has theirs.
pub fn store(
    triangles: &[Triangle],
    colors: &[[u8; 3]],
    parts: &[Hinge],
    limit: usize,
) -> Result<Stored, String> {
    let of_piece = |piece: usize| triangles.iter().filter(move |triangle| triangle.piece == piece);
    let [least, most] = bounds(of_piece(0));
    let body = Hinge { pivot: (least + most) * 0.5, axis: 0 };
    let on_grid = |hinge: &Hinge| Hinge {
        pivot: Vector(hinge.pivot.0.map(|part| (part * 256.0).round() / 256.0)),
        ..*hinge
    };
    let hinges: Vec<_> = [body].iter().chain(parts).map(on_grid).collect();

    let offsets = triangles.iter().flat_map(|triangle| {
        let pivot = hinges[triangle.piece].pivot;
        triangle.corners.map(|corner| (triangle.piece, pivot, corner - pivot))
    });
    let distance = |(piece, pivot, offset): (usize, Vector, Vector)| match piece {
        0 => (pivot + offset).length(),
        _ => pivot.length() + offset.length(),
    };
    let reach = offsets.clone().map(distance).fold(0.0, f64::max);
    let widest = offsets.map(|(.., offset)| offset.widest()).fold(0.0, f64::max);
    if reach > LONGEST_REACH || 2.0 * widest < SMALLEST {
        return Err(format!(
            "it is {:.3} cells across and reaches {reach:.3} from its origin, where the limits are \
             {SMALLEST} and {LONGEST_REACH}: give it a `size`, and put its origin in it",
            2.0 * widest
        ));
    }
    let span = (widest * 256.0 * f64::from(UNITS_PER_SPAN) / f64::from(i8::MAX)).ceil();
    let units_per_cell = 256.0 * f64::from(UNITS_PER_SPAN) / span;
    let in_units = |triangle: &Triangle| {
        let pivot = hinges[triangle.piece].pivot;
        Triangle {
            corners: triangle.corners.map(|corner| (corner - pivot) * units_per_cell),
            ..*triangle
        }
    };
    let measured: Vec<_> = triangles.iter().map(in_units).collect();
    let mut kept = sides::outward(&measured);

    let mut error = 0.0;
    let mut target = limit;
    let pieces = loop {
        let (fewer, moved) = simplify(&kept, target);
        if fewer.len() > target || !fewer.iter().any(|triangle| triangle.piece == 0) {
            return Err(format!(
                "it has {} triangles, and cannot be brought down to the limit of {target}: simplify it in its editor",
                triangles.len()
            ));
        }
        kept = fewer;
        error += moved;
        // Faces that cut through each other need more corners than they have in the file.
        let pieces = hinges.iter().enumerate().map(|(number, hinge)| {
            let own: Vec<_> =
                kept.iter().copied().filter(|triangle| triangle.piece == number).collect();
            let is_past_body = hinge.pivot.0[hinge.axis] >= body.pivot.0[hinge.axis];
            let radius = own
                .iter()
                .flat_map(|triangle| triangle.corners)
                .map(Vector::length)
                .fold(0.0, f64::max);
            Some(piece(hinge, radius, if is_past_body { 1 } else { -1 }, &levels(own, colors)?))
        });
        match pieces.collect::<Option<Vec<_>>>() {
            Some(pieces) => break pieces,
            None => target = kept.len() * 4 / 5,
        }
    };

    let half = |axis: usize| ((most - least).0[axis] * FOOTPRINT / 2.0).max(0.125) * 256.0;
    let words = [span, (reach * 256.0).ceil() + 2.0, half(0), half(1)];
    let mut bytes: Vec<_> = words.iter().flat_map(|&word| (word as u16).to_le_bytes()).collect();
    bytes.push(parts.len() as u8);
    bytes.resize(HEAD_BYTES + MAX_COLORS * SHADES, 0);
    bytes.extend(shadow(&kept, hinges[0], colors));
    bytes.extend(pieces.concat());
    Ok(Stored { bytes, triangles: kept.len(), error: error / units_per_cell })
}

fn piece(hinge: &Hinge, radius: f64, side: i8, levels: &[u8]) -> Vec<u8> {
    let pivot = hinge.pivot.0.map(|part| ((part * 256.0) as i16).to_le_bytes());
    let shape = [(radius + 2.0) as u8, hinge.axis as u8, side.cast_unsigned()];
    [pivot.as_flattened(), &shape, &(levels.len() as u16).to_le_bytes(), levels].concat()
}

/// The body's outline from above: its furthest corner in each of eight directions.
fn shadow(triangles: &[Triangle], body: Hinge, colors: &[[u8; 3]]) -> Vec<u8> {
    let flat = |Vector([right, forward, _]): Vector| Vector([right, forward, 0.0]);
    let corners = triangles
        .iter()
        .filter(|triangle| triangle.piece == 0)
        .flat_map(|triangle| triangle.corners.map(flat));
    let ways = [(4, 1), (1, 1), (-1, 4), (-1, 1), (-4, -1), (-1, -1), (1, -4), (1, -1)];
    let mut outline: Vec<Vector> = Vec::new();
    for (right, forward) in ways {
        let way = Vector([right.into(), forward.into(), 0.0]);
        let furthest = corners.clone().max_by(|a, b| way.dot(*a).total_cmp(&way.dot(*b)));
        outline.extend(furthest.filter(|corner| !outline.contains(corner)));
    }
    // It is stretched to lie on a slope.
    let radius = outline.iter().map(|corner| corner.length() * 1.42).fold(0.0, f64::max);
    // With no normal, it faces every way.
    let face = Face { corners: outline, normal: Vector::default(), color: colors[0] };
    let level = level(Tree::Faces(vec![face]), 0.0, colors).expect("eight corners fit");
    piece(&Hinge { pivot: flat(body.pivot), axis: 0 }, radius, 1, &level)
}

/// A piece's levels of detail, each with about two thirds of the triangles of the next. Gives nothing
/// if they do not fit the format.
fn levels(triangles: Vec<Triangle>, colors: &[[u8; 3]]) -> Option<Vec<u8>> {
    let arranged =
        |triangles: &[Triangle], error| level(Tree::new(faces::join(triangles)), error, colors);
    let mut levels = arranged(&triangles, 0.0)?;
    let mut finer = levels.len();
    let mut target = triangles.len() * 2 / 3;
    while target >= 6 {
        let (coarse, error) = simplify(&triangles, target);
        let level = arranged(&coarse, error.ceil().max(1.0));
        if let Some(level) =
            level.filter(|level| error < WORST_ERROR && level.len() < finer * 7 / 8)
        {
            finer = level.len();
            levels.splice(..0, level);
        }
        target = target * 2 / 3;
    }
    (levels.len() <= u16::MAX.into()).then_some(levels)
}

fn level(mut tree: Tree, error: f64, colors: &[[u8; 3]]) -> Option<Vec<u8>> {
    faces::close_seams(&mut tree.faces_mut());
    let mut writer = Writer { colors, corners: Vec::new(), faces: Vec::new() };
    writer.tree(&tree);
    let Writer { corners, faces, .. } = writer;
    let [low, high] = u16::try_from(faces.len()).ok()?.to_le_bytes();
    let head = [error as u8, corners.len() as u8, low, high];
    (corners.len() <= MAX_CORNERS)
        .then(|| [&head, corners.as_flattened(), faces.as_flattened()].concat())
}

struct Writer<'a> {
    colors: &'a [[u8; 3]],
    corners: Vec<[u8; 3]>,
    faces: Vec<[u8; FACE_BYTES]>,
}

impl Writer<'_> {
    fn tree(&mut self, tree: &Tree) {
        match tree {
            Tree::Faces(faces) => {
                let faces = faces.iter().cloned().flat_map(Face::within_limit);
                faces.for_each(|face| self.face(&face));
            }
            Tree::Divided(divider, halves) => {
                let [behind, before] = &**halves;
                let opening = self.leave_room();
                self.tree(before);
                let middle = self.leave_room();
                self.tree(behind);
                let closing = self.leave_room();
                for (jump, past) in [(opening, middle), (middle, closing), (closing, opening)] {
                    let target = (past + 1) as u16;
                    self.faces[jump] = padded(&[&plane(divider), &[0, 0], &target.to_le_bytes()]);
                }
            }
        }
    }

    /// The place of a jump whose target is not known yet.
    fn leave_room(&mut self) -> usize {
        self.faces.push([0; _]);
        self.faces.len() - 1
    }

    fn face(&mut self, face: &Face) {
        let mut ring: Vec<_> = face.corners.iter().map(|&corner| self.number(corner)).collect();
        ring.dedup();
        if ring.len() >= 3 {
            let ramp = self.colors.iter().position(|&color| color == face.color).unwrap_or(0);
            let middle_shade = (ramp * SHADES + SHADES / 2) as u8;
            self.faces.push(padded(&[&plane(face), &[middle_shade, ring.len() as u8], &ring]));
        }
    }

    fn number(&mut self, place: Vector) -> u8 {
        let corner = place.0.map(byte);
        let known = self.corners.iter().position(|&known| known == corner);
        known.unwrap_or_else(|| {
            self.corners.push(corner);
            self.corners.len() - 1
        }) as u8
    }
}

fn padded(fields: &[&[u8]]) -> [u8; FACE_BYTES] {
    let bytes = fields.concat();
    let mut record = [0; _];
    record[..bytes.len()].copy_from_slice(&bytes);
    record
}

fn byte(number: f64) -> u8 {
    (number.round() as i8).cast_unsigned()
}

fn plane(face: &Face) -> [u8; 4] {
    let normal = Vector((face.normal * i8::MAX.into()).0.map(f64::round));
    let sum = face.corners.iter().map(|&corner| normal.dot(corner)).sum::<f64>();
    let Vector([x, y, z]) = normal;
    [x, y, z, sum / face.corners.len() as f64 / 256.0].map(byte)
}
