//! How cartridges are compiled. It is the same for every project, so that cycle counts are too.

/// The Rust target that cartridges are compiled for.
pub const TARGET: &str = "riscv32im-unknown-none-elf";

pub(crate) const RUST_FLAGS: [&str; 4] = [
    "-Ctarget-feature=+zbb",
    "-Clink-arg=-Taxel8.x",
    // Otherwise the ELF header lands in a loaded segment.
    "-Clink-arg=--nmagic",
    // The assembler's own labels would be most of the symbol table.
    "-Clink-arg=--discard-locals",
];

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

/// A project's `.cargo/config.toml`, which gives plain Cargo commands the same settings.
pub(crate) fn cargo_config() -> String {
    let profile = PROFILE.join("\n");
    format!(
        "# The settings that `axel8` builds with, so that `cargo run` and `cargo test` do the same.\n\
         \n[build]\ntarget = '{TARGET}'\n\
         \n[target.{TARGET}]\nrunner = 'axel8 runner'\nrustflags = {RUST_FLAGS:?}\n\
         \n[profile.dev]\n{profile}\n\
         \n[profile.release]\n{profile}\n"
    )
}
