//! Convex faces, each of which costs the machine little more than one triangle.

use super::vector::Vector;
use super::{Triangle, edges};
use axel8_terrain::scene::model::MAX_FACE_CORNERS;

/// Places this close, in units, are one.
const SAME: f64 = 0.05;
/// The cosine of the greatest angle between triangles that count as flat.
const FLAT: f64 = 0.9998;

#[derive(Clone, Debug)]
pub struct Face {
    /// Anticlockwise.
    pub corners: Vec<Vector>,
    pub normal: Vector,
    pub color: [u8; 3],
}

impl Face {
    /// How far a place is in front of its plane.
    pub fn height_of(&self, place: Vector) -> f64 {
        self.normal.dot(place - self.corners[0])
    }

    /// Both faces as one, if they share an edge and that would be flat and convex.
    fn joined(&self, other: &Self) -> Option<(f64, Self)> {
        if self.color != other.color || self.normal.dot(other.normal) < FLAT {
            return None;
        }
        let (mine, theirs, length) =
            edges(&self.corners).enumerate().find_map(|(mine, (from, to))| {
                let theirs = edges(&other.corners).position(|edge| edge == (to, from))?;
                Some((mine, theirs, (to - from).length()))
            })?;
        let after = |face: &Self, edge: usize| -> Vec<Vector> {
            face.corners
                .iter()
                .copied()
                .cycle()
                .skip(edge + 1)
                .take(face.corners.len() - 1)
                .collect()
        };
        let corners = [after(self, mine), after(other, theirs)].concat();
        let is_convex = edges(&corners).all(|(from, to)| {
            let inward = self.normal.cross(to - from).unit();
            corners.iter().all(|&corner| inward.dot(corner - from) > -SAME)
        });
        (is_convex && corners.len() <= MAX_FACE_CORNERS)
            .then_some((length, Self { corners, ..*self }))
    }

    /// Itself or, if it has too many corners, parts of it.
    pub fn within_limit(self) -> Vec<Self> {
        if self.corners.len() <= MAX_FACE_CORNERS {
            return vec![self];
        }
        let middle = self.corners.len() / 2;
        let halves = [
            self.corners[..=middle].to_vec(),
            [&self.corners[middle..], &self.corners[..1]].concat(),
        ];
        halves.into_iter().flat_map(|corners| Self { corners, ..self }.within_limit()).collect()
    }
}

/// Joins each triangle to its neighbours, across the longest edge first: a rectangle's diagonal.
pub fn join(triangles: &[Triangle]) -> Vec<Face> {
    let mut faces: Vec<Face> = Vec::new();
    for triangle in triangles {
        let normal = triangle.normal().unit();
        faces.push(Face { corners: triangle.corners.into(), normal, color: triangle.color });
    }
    let mut number = 0;
    while number < faces.len() {
        let later = faces.iter().enumerate().skip(number + 1);
        let joins = later.filter_map(|(other, face)| Some((other, faces[number].joined(face)?)));
        match joins.max_by(|(_, (a, _)), (_, (b, _))| a.total_cmp(b)) {
            Some((other, (_, face))) => {
                faces[number] = face;
                faces.remove(other);
            }
            None => number += 1,
        }
    }
    faces
}

/// Where one face's corner lies along another's edge, gives it to that face too. Corners are rounded
/// to pixels, which would otherwise open a crack there.
pub fn close_seams(faces: &mut [&mut Face]) {
    let is_same = |a: Vector, b: Vector| (a - b).widest() < SAME;
    let all_edges: Vec<_> = faces.iter().flat_map(|face| edges(&face.corners)).collect();
    let has_twin =
        |from, to| all_edges.iter().any(|edge| is_same(edge.0, to) && is_same(edge.1, from));
    let loose: Vec<_> = all_edges
        .iter()
        .filter(|edge| !has_twin(edge.0, edge.1))
        .flat_map(|edge| [edge.0, edge.1])
        .collect();
    for face in faces {
        let mut corners = Vec::new();
        for (from, to) in edges(&face.corners) {
            corners.push(from);
            if has_twin(from, to) {
                continue;
            }
            let way = (to - from).unit();
            let is_along = |place: &Vector| {
                let offset = *place - from;
                (SAME..(to - from).length() - SAME).contains(&way.dot(offset))
                    && way.cross(offset).length() < SAME
            };
            let mut along: Vec<_> = loose.iter().copied().filter(is_along).collect();
            along.sort_by(|a, b| way.dot(*a).total_cmp(&way.dot(*b)));
            along.dedup_by(|a, b| is_same(*a, *b));
            corners.extend(along);
        }
        face.corners = corners;
    }
}
