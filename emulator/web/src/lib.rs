//! The machine, compiled to WebAssembly for exported pages.
