//! How a cartridge starts, and what happens when it panics.

use crate::{Screen, system};

/// The devices that only one part of a program may hold at a time. `main` receives it.
#[derive(Debug)]
#[non_exhaustive]
pub struct Console {
    /// The framebuffer and the palette.
    pub screen: Screen,
}

#[cfg(not(target_os = "none"))]
impl Default for Console {
    /// A console made of ordinary memory, for tests on the host.
    fn default() -> Self {
        Self { screen: Screen::new() }
    }
}

/// Names the cartridge's main function, a `fn(Console)`. If it returns, the machine stops.
#[macro_export]
macro_rules! entry {
    ($main:path) => {
        const _: () = {
            // The start-up code calls `main`, as a host's C runtime does.
            #[unsafe(export_name = "main")]
            extern "C" fn entry() -> ! {
                // SAFETY: a program has one `main` symbol, and this block keeps it out of reach.
                unsafe { $crate::__start(|console| $main(console)) }
            }
        };
    };
    ($($other:tt)*) => {
        ::core::compile_error!("write `entry!(main);`, where `main` is a `fn(Console)`");
    };
}

/// Hands the devices to `main`.
///
/// # Safety
///
/// Call it once: two consoles would both own the screen.
#[inline(always)]
pub unsafe fn start(main: impl FnOnce(Console)) -> ! {
    main(Console { screen: Screen::new() });
    system::exit(0)
}

#[cfg(target_os = "none")]
mod machine {
    use crate::hardware::{write, write_text};
    use crate::spec::registers::{PANIC, PANIC_TEXT};
    use core::fmt::{self, Write};

    // The loader has placed the statics, so only the stack is left to set up.
    core::arch::global_asm!(
        ".pushsection .text.start, \"ax\"",
        ".global _start",
        ".type _start, @function",
        "_start:",
        "la sp, __stack_top",
        "call main",
        ".size _start, . - _start",
        ".popsection",
    );

    struct PanicText;

    impl Write for PanicText {
        fn write_str(&mut self, text: &str) -> fmt::Result {
            write_text(PANIC_TEXT, text);
            Ok(())
        }
    }

    #[panic_handler]
    fn panic(info: &core::panic::PanicInfo) -> ! {
        let _ = write!(PanicText, "{}", info.message());
        if let Some(location) = info.location() {
            let _ = write!(PanicText, " ({location})");
        }
        loop {
            write(PANIC, 0u8);
        }
    }
}

/// Embeds the cartridge's manifest, given as RON: `(version: 1, title: "Hello", save_id: None)`.
#[macro_export]
macro_rules! manifest {
    ($ron:expr) => {
        #[cfg(target_os = "none")]
        const _: () = {
            #[used]
            #[unsafe(link_section = ".axel8.manifest")]
            static MANIFEST: [u8; $ron.len()] = *$ron.as_bytes().first_chunk().unwrap();
        };
    };
}

/// Declares `mod assets`, with all that `cart.ron` names, and embeds the manifest.
///
/// The package's `build.rs` must be `fn main() { axel8_assets::build(); }`. Write `assets!(pub)`
/// for a public module.
#[macro_export]
macro_rules! assets {
    ($visibility:vis) => {
        /// What `cart.ron` names.
        #[allow(dead_code, reason = "the linker drops the assets that nothing uses")]
        $visibility mod assets {
            ::core::include!(::core::env!(
                "AXEL8_ASSETS",
                "`assets!` needs a build.rs that says `fn main() { axel8_assets::build(); }`"
            ));
        }
    };
    () => {
        $crate::assets!(pub(crate));
    };
}
