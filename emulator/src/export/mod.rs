//! A cartridge as one web page.
