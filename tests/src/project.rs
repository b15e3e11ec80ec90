//! Cartridge projects made for a test.
