//! Playing in a window.

#[cfg(test)]
pub mod testing;
