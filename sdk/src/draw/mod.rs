//! Drawing: the methods of [`Screen`](crate::Screen), one kind of shape to a file.
//!
//! Shapes are clipped in the caller's coordinates and only then moved by the camera, so that
//! nothing overflows, and only the visible rows or pixels are walked.

mod blocks;
mod ellipse;
#[cfg(feature = "embedded-graphics")]
mod graphics;
mod letters;
mod line;
mod rect;
mod rotated;
mod runs;
mod slope;
mod sprite;
mod text;
mod tile_map;
mod triangle;
mod typeset;
mod view;
pub(crate) mod words;

#[cfg(feature = "embedded-graphics")]
pub use graphics::Indexed;
pub use sprite::SpriteStyle;
pub use text::{TextStyle, text_width};
pub(crate) use view::View;
