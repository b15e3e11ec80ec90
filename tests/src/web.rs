//! The web runtime.
