//! Fewer triangles, by moving corners onto their neighbours where that shows least.
//!
//! Each corner keeps the planes of the triangles that it stands for, and a move costs the sum of the
//! squares of its distances from them: Garland and Heckbert's quadric error.

use super::vector::Vector;
use super::{Triangle, Welded, edges};
use std::array;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// Costs are counted in steps of this many square units. Less is rounding, and changes nothing.
const COST_STEP: f64 = 0.01;
/// The cosine of the most that a move may tip a triangle.
const LEAST_UPRIGHT: f64 = 0.2;
/// A corner with more triangles is not moved, as that would be slow to check.
const MOST_AROUND: usize = 48;

/// At most `target` triangles if that can be done, and fewer if they have the same shape and colours.
/// Also gives how far the surface may have moved.
pub fn simplify(triangles: &[Triangle], target: usize) -> (Vec<Triangle>, f64) {
    let mut surface = Surface::new(triangles);
    let mut worst = 0;
    // A move that was refused may be possible after others, so they are all tried again.
    loop {
        let before = surface.count;
        let mut moves: BinaryHeap<_> =
            (0..surface.places.len()).flat_map(|from| surface.moves_from(from)).collect();
        while let Some(Reverse(step)) = moves.pop() {
            if step.cost > 0 && surface.count <= target {
                break;
            }
            if surface.try_move(&step) {
                worst = worst.max(step.cost);
                for neighbor in surface.neighbors(step.to) {
                    moves
                        .extend([surface.plan(step.to, neighbor), surface.plan(neighbor, step.to)]);
                }
            }
        }
        if surface.count == before {
            break;
        }
    }
    let kept = triangles.iter().zip(&surface.triangles).filter_map(|(triangle, corners)| {
        Some(Triangle { corners: (*corners)?.map(|corner| surface.places[corner]), ..*triangle })
    });
    (kept.collect(), (worst as f64 * COST_STEP).sqrt())
}

/// The sum of the squared distances from some planes, as a matrix.
#[derive(Clone, Copy, Default)]
struct Quadric([[f64; 4]; 4]);

impl Quadric {
    fn of_plane(normal: Vector, point: Vector) -> Self {
        let Vector([x, y, z]) = normal;
        let plane = [x, y, z, -normal.dot(point)];
        Self(plane.map(|row| plane.map(|column| row * column)))
    }

    fn add(&mut self, other: Self) {
        self.0 = array::from_fn(|row| {
            array::from_fn(|column| self.0[row][column] + other.0[row][column])
        });
    }

    fn at(&self, Vector([x, y, z]): Vector) -> f64 {
        let times = |row: [f64; 4]| row[0] * x + row[1] * y + row[2] * z + row[3];
        times(self.0.map(times))
    }
}

/// Of two that cost the same the shorter comes first, which keeps the triangles even.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Move {
    cost: u64,
    length: u32,
    from: usize,
    to: usize,
    /// The sum of both corners' `changes` when it was planned.
    stamp: u32,
}

struct Surface {
    places: Vec<Vector>,
    triangles: Vec<Option<[usize; 3]>>,
    count: usize,
    /// For each corner, its triangles.
    around: Vec<Vec<usize>>,
    quadrics: Vec<Quadric>,
    changes: Vec<u32>,
}

impl Surface {
    fn new(source: &[Triangle]) -> Self {
        let Welded { places, triangles } = Welded::new(source);
        let is_whole = |&[a, b, c]: &[usize; 3]| a != b && b != c && c != a;
        let triangles: Vec<_> =
            triangles.into_iter().map(|corners| Some(corners).filter(is_whole)).collect();
        let whole = || {
            triangles.iter().enumerate().filter_map(|(number, corners)| Some((number, (*corners)?)))
        };
        let mut around = vec![Vec::new(); places.len()];
        // How many triangles of each colour have each edge.
        let mut sharers = std::collections::HashMap::new();
        let key = |number: usize, from: usize, to: usize| {
            (from.min(to), from.max(to), source[number].color)
        };
        for (number, corners) in whole() {
            for (from, to) in edges(&corners) {
                around[from].push(number);
                *sharers.entry(key(number, from, to)).or_insert(0) += 1;
            }
        }
        let mut quadrics = vec![Quadric::default(); places.len()];
        for (number, corners) in whole() {
            let normal = source[number].normal().unit();
            for (from, to) in edges(&corners) {
                quadrics[from].add(Quadric::of_plane(normal, places[from]));
                // A rim, or a border between colours, is held in place by a wall that stands on it.
                // So is a fold, where a sheet with two sides ends.
                let is_fold = around[from].len() <= MOST_AROUND
                    && around[from].iter().any(|&other| {
                        triangles[other].is_some_and(|corners| corners.contains(&to))
                            && source[other].normal().unit().dot(normal) < -0.9
                    });
                if sharers[&key(number, from, to)] != 2 || is_fold {
                    let across = (places[to] - places[from]).cross(normal).unit();
                    let wall = Quadric::of_plane(across, places[from]);
                    quadrics[from].add(wall);
                    quadrics[to].add(wall);
                }
            }
        }
        let count = whole().count();
        Self { changes: vec![0; places.len()], places, triangles, count, around, quadrics }
    }

    fn neighbors(&self, corner: usize) -> Vec<usize> {
        let corners = self.around[corner].iter().filter_map(|&number| self.triangles[number]);
        let mut neighbors: Vec<_> = corners.flatten().filter(|&other| other != corner).collect();
        neighbors.sort_unstable();
        neighbors.dedup();
        neighbors
    }

    fn moves_from(&self, from: usize) -> impl Iterator<Item = Reverse<Move>> {
        self.neighbors(from).into_iter().map(move |to| self.plan(from, to))
    }

    fn plan(&self, from: usize, to: usize) -> Reverse<Move> {
        let place = self.places[to];
        Reverse(Move {
            cost: ((self.quadrics[from].at(place) + self.quadrics[to].at(place)) / COST_STEP)
                as u64,
            length: ((place - self.places[from]).length() * 256.0) as u32,
            from,
            to,
            stamp: self.changes[from] + self.changes[to],
        })
    }

    fn try_move(&mut self, &Move { from, to, stamp, .. }: &Move) -> bool {
        if stamp != self.changes[from] + self.changes[to]
            || self.around[from].len() > MOST_AROUND
            || self.around[to].len() > 8 * MOST_AROUND
        {
            return false;
        }
        let moved =
            |corners: [usize; 3]| corners.map(|corner| if corner == from { to } else { corner });
        let normal = |corners: [usize; 3]| {
            let [a, b, c] = corners.map(|corner| self.places[corner]);
            (b - a).cross(c - a)
        };
        let tips = |corners: [usize; 3]| {
            let after = normal(moved(corners));
            !corners.contains(&to)
                && (after.length() < 1e-6
                    || normal(corners).unit().dot(after.unit()) < LEAST_UPRIGHT)
        };
        if self.around[from].iter().filter_map(|&number| self.triangles[number]).any(tips) {
            return false;
        }
        for number in std::mem::take(&mut self.around[from]) {
            let Some(corners) = self.triangles[number] else { continue };
            if corners.contains(&to) {
                self.triangles[number] = None;
                self.count -= 1;
                for corner in corners {
                    self.around[corner].retain(|&other| other != number);
                }
            } else {
                self.triangles[number] = Some(moved(corners));
                self.around[to].push(number);
            }
        }
        let quadric = self.quadrics[from];
        self.quadrics[to].add(quadric);
        self.changes[from] += 1;
        self.changes[to] += 1;
        true
    }
}
