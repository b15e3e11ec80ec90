//! What the tests and the benchmarks share.

pub mod assembly;
pub mod browser;
mod cartridges;
pub mod front_end;
mod other_hosts;
mod program;
pub mod project;
pub mod random;
pub mod terrain;
pub mod web;
pub mod window;

pub use cartridges::{boot, built_in_cartridge, run_pictures, test_cartridge, test_file};
pub use other_hosts::{libretro_core, windows_player};
pub use program::{Outcome, axel8, megabytes_held, outcome, with_a_full_disk, with_one_gigabyte};

use std::path::Path;

/// The top of the checkout.
pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("the tests lie in the checkout")
}

/// How many cases a property test runs: `usual`, times `AXEL8_THOROUGHNESS` for a longer run.
pub fn property_cases(usual: u64) -> u64 {
    let factor =
        std::env::var("AXEL8_THOROUGHNESS").map(|text| text.parse().expect("a whole number"));
    usual * factor.unwrap_or(1)
}
