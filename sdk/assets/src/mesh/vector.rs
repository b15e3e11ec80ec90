//! Places and directions in a model.

use std::array;
use std::ops::{Add, Mul, Sub};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Vector(pub [f64; 3]);

impl Vector {
    /// From the axes of glTF and OBJ, where y is up and a model faces z.
    pub fn from_y_up([x, y, z]: [f64; 3]) -> Self {
        Self([-x, z, y])
    }

    /// From the axes of MagicaVoxel, where z is up and a model faces -y.
    pub fn from_z_up([x, y, z]: [f64; 3]) -> Self {
        Self([-x, -y, z])
    }

    pub fn zip(self, other: Self, combine: impl Fn(f64, f64) -> f64) -> Self {
        Self(array::from_fn(|axis| combine(self.0[axis], other.0[axis])))
    }

    pub fn dot(self, other: Self) -> f64 {
        self.zip(other, Mul::mul).0.iter().sum()
    }

    pub fn cross(self, other: Self) -> Self {
        let (Self([a, b, c]), Self([x, y, z])) = (self, other);
        Self([b * z - c * y, c * x - a * z, a * y - b * x])
    }

    pub fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    /// Of length 1, unless it has none.
    pub fn unit(self) -> Self {
        self * (1.0 / self.length().max(1e-30))
    }

    /// The longest of its three parts.
    pub fn widest(self) -> f64 {
        self.0.iter().fold(0.0, |widest, part| part.abs().max(widest))
    }
}

impl Add for Vector {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        self.zip(other, Add::add)
    }
}

impl Sub for Vector {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        self.zip(other, Sub::sub)
    }
}

impl Mul<f64> for Vector {
    type Output = Self;
    fn mul(self, factor: f64) -> Self {
        Self(self.0.map(|part| part * factor))
    }
}

/// Where an object's axes point, and where its origin is.
#[derive(Clone, Copy, Debug)]
pub struct Transform {
    pub axes: [Vector; 3],
    pub origin: Vector,
}

impl Transform {
    pub const NONE: Self = Self {
        axes: [Vector([1.0, 0.0, 0.0]), Vector([0.0, 1.0, 0.0]), Vector([0.0, 0.0, 1.0])],
        origin: Vector([0.0; 3]),
    };

    pub fn apply(&self, Vector([x, y, z]): Vector) -> Vector {
        self.origin + self.axes[0] * x + self.axes[1] * y + self.axes[2] * z
    }

    /// That of an object within this one.
    pub fn then(&self, inner: &Self) -> Self {
        let axes = inner.axes.map(|axis| self.apply(axis) - self.origin);
        Self { axes, origin: self.apply(inner.origin) }
    }
}
