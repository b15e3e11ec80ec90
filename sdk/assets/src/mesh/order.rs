//! An order to draw faces in that is right from everywhere.
//!
//! Faces that are turned away are not drawn, so most sets of faces have one order that always serves.
//! A set that has none is divided by a plane, and the side that the eye is on is drawn last.

use super::edges;
use super::faces::Face;

/// A corner this near a plane, in units, lies on it. It is less than the rounding of the corners.
const ON_PLANE: f64 = 0.3;
/// Cutting a face is as bad as so many more faces on one side than on the other.
const CUT_PENALTY: usize = 12;
/// The most planes within each other. It bounds the time that converting takes.
const DEEPEST: usize = 24;

#[derive(Debug)]
pub enum Tree {
    Faces(Vec<Face>),
    /// A face whose plane divides, what lies behind that, and what lies before it.
    Divided(Face, Box<[Tree; 2]>),
}

impl Tree {
    pub fn new(faces: Vec<Face>) -> Self {
        Self::within(faces, DEEPEST)
    }

    fn within(faces: Vec<Face>, depth: usize) -> Self {
        let (order, tangled) = sorted(&faces);
        let score = |divider: usize| {
            // A face that is not quite flat reaches through its own plane, which divides nothing.
            let others = || faces[..divider].iter().chain(&faces[divider + 1..]);
            let count =
                |side| others().filter(|face| side_of(face, &faces[divider]) == side).count();
            let [behind, before, across] = [Side::Behind, Side::Before, Side::Across].map(count);
            (before + across > 0).then(|| CUT_PENALTY * across + behind.abs_diff(before))
        };
        let planes = tangled.iter().filter_map(|&number| Some((score(number)?, number)));
        let Some((_, divider)) = planes.min().filter(|_| depth > 0) else {
            return Self::Faces(
                order.into_iter().chain(tangled).map(|number| faces[number].clone()).collect(),
            );
        };
        let plane = faces[divider].clone();
        let mut halves = [Vec::new(), Vec::new()];
        for (number, face) in faces.into_iter().enumerate() {
            match side_of(&face, &plane) {
                side if side == Side::Behind || number == divider => halves[0].push(face),
                Side::Before => halves[1].push(face),
                _ => {
                    halves[0].push(cut(&face, &plane, -1.0));
                    halves[1].push(cut(&face, &plane, 1.0));
                }
            }
        }
        Self::Divided(plane, Box::new(halves.map(|half| Self::within(half, depth - 1))))
    }

    pub fn faces_mut(&mut self) -> Vec<&mut Face> {
        match self {
            Self::Faces(faces) => faces.iter_mut().collect(),
            Self::Divided(_, halves) => halves.iter_mut().flat_map(Self::faces_mut).collect(),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Side {
    Behind,
    Before,
    Across,
}

/// Whether some of a face lies in front of another's plane, for a `sign` of 1, or behind it, for -1.
fn reaches(face: &Face, plane: &Face, sign: f64) -> bool {
    face.corners.iter().any(|&corner| sign * plane.height_of(corner) > ON_PLANE)
}

fn side_of(face: &Face, plane: &Face) -> Side {
    match (reaches(face, plane, -1.0), reaches(face, plane, 1.0)) {
        (true, true) => Side::Across,
        (false, true) => Side::Before,
        (false, false) if face.normal.dot(plane.normal) < 0.0 => Side::Before,
        _ => Side::Behind,
    }
}

/// As many faces as have an order, each after all that it can hide, and then the rest.
fn sorted(faces: &[Face]) -> (Vec<usize>, Vec<usize>) {
    let can_hide = |near: &Face, far: &Face| reaches(near, far, 1.0) && reaches(far, near, -1.0);
    let hides: Vec<Vec<bool>> =
        faces.iter().map(|near| faces.iter().map(|far| can_hide(near, far)).collect()).collect();
    let mut waiting: Vec<_> =
        hides.iter().map(|row| row.iter().filter(|&&hides| hides).count()).collect();
    let mut rest: Vec<_> = (0..faces.len()).collect();
    let mut order = Vec::new();
    while let Some(place) = rest.iter().position(|&number| waiting[number] == 0) {
        let drawn = rest.remove(place);
        order.push(drawn);
        rest.iter().for_each(|&number| waiting[number] -= usize::from(hides[number][drawn]));
    }
    (order, rest)
}

/// The part of a face on one side of a plane.
fn cut(face: &Face, plane: &Face, sign: f64) -> Face {
    let mut corners = Vec::new();
    for (from, to) in edges(&face.corners) {
        let [start, end] = [from, to].map(|corner| sign * plane.height_of(corner));
        if start >= -ON_PLANE {
            corners.push(from);
        }
        if start.min(end) < -ON_PLANE && start.max(end) > ON_PLANE {
            corners.push(from + (to - from) * (start / (start - end)));
        }
    }
    Face { corners, ..*face }
}
