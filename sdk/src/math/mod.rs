//! Fixed-point maths. Floats work too, but each operation costs over a hundred cycles.

mod angle;
mod fixed;

pub use angle::Angle;
pub use fixed::Fixed;
