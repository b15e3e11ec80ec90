//! Shapes to test with, in cells to the right, forward and up, and the OBJ files that hold them.

use std::f64::consts::TAU;
use std::fmt::Write;

pub type Place = [f64; 3];

/// Pure hues, so that a pixel tells its paint in any light. A paint is its place here.
pub const PAINTS: [[u8; 3]; 6] =
    [[255, 0, 0], [0, 255, 0], [0, 0, 255], [255, 255, 0], [255, 0, 255], [0, 255, 255]];

#[derive(Clone, Debug)]
pub struct Face {
    pub corners: Vec<Place>,
    pub paint: usize,
    pub object: &'static str,
}

/// A box between two corners. Its sides take the paints in turn, from `first`.
pub fn block(object: &'static str, low: Place, high: Place, first: usize) -> Vec<Face> {
    let side = |number: usize| {
        let (axis, is_high) = (number / 2, number % 2 == 1);
        let corner = |(along, across): (bool, bool)| {
            let mut place = low;
            for (axis, is_high) in
                [(axis, is_high), ((axis + 1) % 3, along), ((axis + 2) % 3, across)]
            {
                place[axis] = if is_high { high[axis] } else { low[axis] };
            }
            place
        };
        let mut corners =
            [(false, false), (true, false), (true, true), (false, true)].map(corner).to_vec();
        if !is_high {
            corners.reverse();
        }
        Face { corners, paint: (first + number) % PAINTS.len(), object }
    };
    (0..6).map(side).collect()
}

/// A ball of radius 2 with `2 x rings x segments` triangles, no two of them in one plane.
pub fn ball(rings: usize, segments: usize) -> Vec<Face> {
    let at = |ring: usize, segment: usize| {
        let down = TAU / 2.0 * ring as f64 / (rings + 1) as f64;
        let round = TAU * ((segment % segments) as f64 + ring as f64 / 2.0) / segments as f64;
        [2.0 * down.sin() * round.cos(), 2.0 * down.sin() * round.sin(), 2.0 * down.cos()]
    };
    let mut faces = Vec::new();
    for (ring, segment) in
        (1..=rings).flat_map(|ring| (0..segments).map(move |segment| (ring, segment)))
    {
        let (here, next) = (at(ring, segment), at(ring, segment + 1));
        let paint =
            if rings > 10 { 2 * ring / (rings + 1) } else { (ring + 2 * segment) % PAINTS.len() };
        faces.push(Face {
            corners: vec![here, next, at(ring - 1, segment + 1)],
            paint,
            object: "ball",
        });
        faces.push(Face {
            corners: vec![next, here, at(ring + 1, segment)],
            paint,
            object: "ball",
        });
    }
    faces
}

/// Where the tank's turret turns.
pub const TURRET_PIVOT: Place = [0.0, -0.5, 1.0];

/// A hull on its origin, and a turret with a gun.
pub fn tank() -> Vec<Face> {
    [
        block("hull", [-1.25, -2.0, 0.0], [1.25, 2.0, 1.0], 0),
        block("turret", [-0.75, -1.25, 1.0], [0.75, 0.25, 1.75], 1),
        block("turret", [-0.25, 0.25, 1.25], [0.25, 2.25, 1.5], 3),
    ]
    .concat()
}

/// A van of 40 triangles, 4 cells long: three boxes and a pointed nose.
pub fn van() -> Vec<Face> {
    let nose = [[-0.75, 1.25, 0.0], [0.75, 1.25, 0.0], [0.0, 1.25, 0.75], [0.0, 2.0, 0.0]];
    let side = |corners: [usize; 3]| Face {
        corners: corners.map(|corner| nose[corner]).into(),
        paint: corners[0],
        object: "van",
    };
    [
        block("van", [-1.0, -2.0, 0.0], [1.0, 1.25, 0.75], 0),
        block("van", [-0.75, 0.0, 0.75], [0.75, 1.0, 1.5], 1),
        block("van", [-0.75, -1.75, 0.75], [0.75, -0.25, 1.75], 2),
        [[0, 1, 2], [1, 0, 3], [2, 1, 3], [3, 0, 2]].map(side).into(),
    ]
    .concat()
}

/// Bars that pass through each other, and a sheet with no back: no one order draws these.
pub fn tangle() -> Vec<Face> {
    let sheet = vec![[-2.0, -2.0, -1.5], [2.0, -1.0, 1.0], [0.0, 2.0, 0.5]];
    [
        block("a", [-2.0, -0.5, -0.5], [2.0, 0.5, 0.5], 0),
        block("b", [-0.25, -2.0, -0.75], [0.75, 2.0, 0.25], 2),
        block("c", [-1.0, -0.25, -2.0], [0.25, 1.0, 2.0], 4),
        vec![Face { corners: sheet, paint: 3, object: "sheet" }],
    ]
    .concat()
}

/// With y up and the front towards z, as exporters write it.
pub fn y_up([right, forward, up]: Place) -> Place {
    [-right, up, forward]
}

/// An OBJ file, whose materials are those of [`materials`] in `paints.mtl`.
pub fn obj(faces: &[Face]) -> String {
    let mut text = String::from("mtllib paints.mtl\n");
    for run in faces.chunk_by(|a, b| (a.object, a.paint) == (b.object, b.paint)) {
        writeln!(text, "o {}\nusemtl paint{}", run[0].object, run[0].paint).unwrap();
        for face in run {
            for [x, y, z] in face.corners.iter().copied().map(y_up) {
                writeln!(text, "v {x:.6} {y:.6} {z:.6}").unwrap();
            }
            let numbers: String =
                (1..=face.corners.len()).rev().map(|back| format!(" -{back}")).collect();
            writeln!(text, "f{numbers}").unwrap();
        }
    }
    text
}

pub fn materials() -> String {
    let material = |(number, color): (usize, &[u8; 3])| {
        format!(
            "newmtl paint{number}\nKd {} {} {}\n",
            color[0] / 255,
            color[1] / 255,
            color[2] / 255
        )
    };
    PAINTS.iter().enumerate().map(material).collect()
}
