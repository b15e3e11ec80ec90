//! The built-in cartridge's entry point. The game is in the library beside it.
#![no_std]
#![no_main]
#![forbid(unsafe_code)]

axel8_sdk::entry!(axel8_cart::run);
