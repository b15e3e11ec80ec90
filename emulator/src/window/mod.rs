//! Playing in a window.
