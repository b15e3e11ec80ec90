//! How cartridges are compiled. It is the same for every project, so that cycle counts are too.

/// The Rust target that cartridges are compiled for.
pub const TARGET: &str = "riscv32im-unknown-none-elf";

/// Where plain Cargo commands find the settings.
pub(crate) const CARGO_CONFIG: &str = ".cargo/config.toml";
/// The settings that name this computer's folders, and so must stay out of the project's own files.
pub(crate) const LOCAL_CONFIG: &str = "target/axel8/paths.toml";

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
    // Functions and lines, for backtraces and the profiler, but no variables.
    "debug = 'limited'",
    "strip = false",
    "debug-assertions = false",
    "overflow-checks = false",
    "build-override.incremental = true",
];

/// Build scripts are left as they were, so that they are not compiled again.
const CHECKED: [&str; 4] = [
    "debug-assertions = true",
    "overflow-checks = true",
    "build-override.debug-assertions = false",
    "build-override.overflow-checks = false",
];

const DEBUGGABLE: [&str; 2] = ["debug = 'full'", "lto = false"];

/// The packages that come with `axel8`. All others with a folder on this computer are the author's.
const SUPPLIED: [&str; 4] = ["axel8-sdk", "axel8-terrain", "axel8-assets", "axel8-files"];

/// How a build differs from the one that is shipped. The default is that one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Flavor {
    /// Overflow and a failed debug assertion are panics.
    pub checked: bool,
    /// The author's code is not optimised, so gdb finds each of its lines and variables.
    pub debuggable: bool,
}

impl Flavor {
    /// Checked, and optimised.
    pub const CHECKED: Self = Self { checked: true, debuggable: false };
    /// For gdb, with no checks.
    pub const DEBUGGABLE: Self = Self { checked: false, debuggable: true };

    /// The folder of its files in `target`, which keeps them from being taken for the shipped ones.
    pub(crate) fn folder(self) -> Option<&'static str> {
        match (self.checked, self.debuggable) {
            (false, false) => None,
            (true, false) => Some("checked"),
            (false, true) => Some("gdb"),
            (true, true) => Some("gdb-checked"),
        }
    }

    /// What it changes in [`PROFILE`], given the names of the packages that have local folders.
    pub(crate) fn profile<'a>(self, packages: impl Iterator<Item = &'a str>) -> Vec<String> {
        let mut settings = Vec::new();
        if self.checked {
            settings.extend(CHECKED.map(String::from));
        }
        if self.debuggable {
            settings.extend(DEBUGGABLE.map(String::from));
        }
        for package in packages {
            let is_supplied = SUPPLIED.contains(&package);
            // The drawing loops are tested apart, and checking them would make most pictures late.
            if self.checked && is_supplied {
                settings.push(format!("package.{package:?}.overflow-checks = false"));
            }
            if self.debuggable && !is_supplied {
                settings.push(format!("package.{package:?}.opt-level = 0"));
            }
        }
        settings
    }
}

/// A project's [`CARGO_CONFIG`], which gives plain Cargo commands the same settings.
pub(crate) fn cargo_config() -> String {
    let profile = PROFILE.join("\n");
    format!(
        "# The settings that `axel8` builds with, so that `cargo run` and `cargo test` do the same.\n\
         \n# `axel8` writes this file. It keeps this computer's paths out of the cartridge.\n\
         include = [{{ path = '../{LOCAL_CONFIG}', optional = true }}]\n\
         \n[build]\ntarget = '{TARGET}'\n\
         \n[target.{TARGET}]\nrunner = 'axel8 runner'\nrustflags = {RUST_FLAGS:?}\n\
         \n[profile.dev]\n{profile}\n\
         \n[profile.release]\n{profile}\n"
    )
}

/// A project's [`LOCAL_CONFIG`]. Cargo puts its flags in front of [`RUST_FLAGS`].
pub(crate) fn local_config(remapping: &[String]) -> String {
    let flags = toml_edit::Array::from_iter(remapping);
    format!("[target.{TARGET}]\nrustflags = {flags}\n")
}
