//! What stands on the land and flies over it.

pub mod landmarks;
mod livery;
mod props;
mod stage;
mod verges;

pub use livery::Livery;
pub use stage::Stage;
pub use verges::Verges;
