//! Whose code an address lies in.

use super::as_written;
use axel8_profiler_core::code::{Role, SourceLine};
use std::sync::Arc;

/// The crates that come with AXEL-8. A project has copies of them, so their paths tell nothing.
const SDK_CRATES: [&str; 2] = ["axel8_sdk::", "axel8_terrain::"];
const STANDARD_CRATES: [&str; 3] = ["core::", "alloc::", "compiler_builtins::"];
/// Where `axel8 build` and Rust's own builds say that published crates lie.
const REGISTRIES: [&str; 3] = ["/crates/", "/cargo/", "/rust/deps/"];
/// Libraries whose functions stand for the author's own arithmetic.
const OPERATORS: [&str; 5] = [
    "axel8_sdk::math::fixed::",
    "axel8_sdk::math::vector::",
    "core::num::",
    "core::slice::",
    "fixed::",
];

/// A function that an address lies in, and the line that it has reached.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Scope {
    /// The name that the compiler gave it.
    pub function: Arc<str>,
    /// With the path that the compiler recorded.
    pub line: Option<SourceLine>,
    pub inlined: bool,
}

impl Scope {
    /// The function's name, as its author would write it.
    pub fn name(&self) -> Arc<str> {
        as_written(&self.function).into()
    }

    /// Whether it is known which one line this is.
    pub fn has_line(&self) -> bool {
        self.line.as_ref().is_some_and(|place| place.line > 0)
    }

    /// The file's path, with slashes even if the cartridge was built on Windows.
    pub fn path(&self) -> Option<String> {
        Some(self.line.as_ref()?.file.replace('\\', "/"))
    }

    /// Whether this is what the SDK's `entry!` puts around the author's `main`.
    pub fn is_wrapper(&self) -> bool {
        self.function.starts_with("axel8_sdk::runtime::start")
            || self.function.ends_with("::_::entry::{{closure}}")
    }

    /// Whether profiles leave it out. What is inlined from the standard library counts as part of
    /// its caller, or most cycles would go to the likes of `wrapping_add` and `Range::next`.
    pub fn is_part_of_caller(&self) -> bool {
        self.inlined && (self.is_standard() || self.is_wrapper())
    }

    /// Whether this is Rust's standard library.
    pub fn is_standard(&self) -> bool {
        let standard = |file: &str| file.starts_with("/rustc/") || file.contains("/rustlib/");
        self.path().is_some_and(|path| standard(&path)) || is_in(&self.function, &STANDARD_CRATES)
    }

    /// Whether its name shows it to be the SDK's.
    pub fn is_sdk(&self) -> bool {
        is_in(&self.function, &SDK_CRATES) && !self.function.starts_with('<')
    }

    /// Whether this is a line that the cartridge's author wrote, and not a library's.
    pub fn is_own(&self) -> bool {
        let is_published = |file: &str| {
            REGISTRIES.iter().any(|registry| file.starts_with(registry))
                || file.contains("/registry/src/")
                || file.contains("/git/checkouts/")
        };
        self.path().is_some_and(|path| !is_published(&path))
            && !self.is_standard()
            && !is_in(&self.function, &SDK_CRATES)
    }

    /// What kind of code it is, if it is a library's. The routines of `compiler_builtins`,
    /// `libgcc`, `libm` and `core::fmt` are known by name.
    pub fn library_role(&self) -> Role {
        let name = &*self.function;
        let last = name.rsplit("::").next().unwrap_or_default();
        let is_routine =
            |parts: &[&str]| last.starts_with("__") && parts.iter().any(|part| last.contains(part));
        if is_in(name, &["compiler_builtins::float::", "compiler_builtins::math::", "libm::"])
            || is_routine(&["sf2", "sf3", "df2", "df3", "sisf", "sidf", "disf", "didf", "__fix"])
        {
            Role::Float
        } else if is_routine(&["divdi3", "moddi3", "divti3", "modti3", "divmoddi4"]) {
            Role::LongDivision
        } else if is_in(name, &["core::fmt::"]) {
            Role::Formatting
        } else if matches!(last, "memcpy" | "memmove" | "memset") {
            Role::Copying
        } else if is_in(name, &OPERATORS) {
            Role::Operator
        } else {
            Role::Library
        }
    }
}

/// Whether a function is a library's, as far as its name alone can tell.
pub(crate) fn is_library_name(name: &str) -> bool {
    let scope = Scope { function: name.into(), line: None, inlined: false };
    is_in(name, &SDK_CRATES)
        || scope.is_standard()
        || scope.library_role() != Role::Library
        || name.starts_with('_')
}

fn is_in(name: &str, modules: &[&str]) -> bool {
    modules.iter().any(|module| name.trim_start_matches('<').starts_with(module))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn libraries_are_known_by_paths_from_any_system() {
        for (file, is_standard, is_own) in [
            (r"src\main.rs", false, true),
            (r"/crates\libm-0.2.0\src\lib.rs", false, false),
            (r"C:\Users\me\.cargo\registry\src\index\libm-0.2.0\src\lib.rs", false, false),
            (r"/rust\lib\rustlib\src\rust\library\core\src\ops.rs", true, false),
        ] {
            for file in [file.into(), file.replace('\\', "/")] {
                let line = Some(SourceLine { file: file.into(), line: 1 });
                let scope = Scope { function: "f".into(), line, inlined: false };
                assert_eq!(
                    (scope.is_standard(), scope.is_own()),
                    (is_standard, is_own),
                    "{scope:?}"
                );
            }
        }
    }
}
