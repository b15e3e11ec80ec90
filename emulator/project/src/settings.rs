//! How cartridges are compiled. It is the same for every project, so that cycle counts are too.

/// The Rust target that cartridges are compiled for.
pub const TARGET: &str = "riscv32im-unknown-none-elf";

pub(crate) const RUST_FLAGS: [&str; 3] =
    ["-Ctarget-feature=+zbb", "-Clink-arg=-Taxel8.x", "-Clink-arg=--nmagic"];

/// Settings for the profile `dev`, as lines of TOML. That is the profile of a plain `cargo run`,
/// which therefore plays the very file that `axel8 run` does.
pub(crate) const PROFILE: [&str; 9] = [
    "opt-level = 3",
    "lto = 'fat'",
    "codegen-units = 1",
    "incremental = false",
    "debug = 'full'",
    "strip = false",
    "debug-assertions = false",
    "overflow-checks = false",
    "build-override.incremental = true",
];
