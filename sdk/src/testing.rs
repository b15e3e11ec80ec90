//! Tests that run on the machine, with `axel8 test` or `cargo test`.
//!
//! A test is a `fn(Console)` that is named in [`tests!`](crate::tests!). It starts from a reset
//! machine with empty save memory, and passes by returning.
//!
//! ```
//! use axel8_sdk::{Buttons, Console, input, testing};
//!
//! axel8_sdk::tests!(the_pad_is_read, clearing_is_cheap);
//!
//! fn the_pad_is_read(Console { mut screen, .. }: Console) {
//!     testing::hold(Buttons::A);
//!     screen.present();
//!     assert!(input::pad(0).pressed(Buttons::A));
//! }
//!
//! fn clearing_is_cheap(Console { mut screen, .. }: Console) {
//!     assert!(testing::cycles(|| screen.clear(0)) < 30_000);
//!     testing::assert_screenshot(&mut screen, "empty");
//! }
//! ```
//!
//! Each test runs twice: as shipped, and then with overflow checks and debug assertions. The second
//! run reads from the clock and the other devices what the first did, so cycle counts are always
//! those of the shipped build.
//!
//! A cartridge cannot call the host, so these functions leave requests in the log, for the test
//! runner to pick up. Writing one costs a few thousand cycles.

use crate::hardware::{barrier, write};
use crate::input::{Buttons, PointerButtons};
use crate::spec::{CYCLES_PER_FRAME, registers::LOG};
use crate::{Log, Screen, clock};
use core::fmt::{self, Write};
use core::hint::black_box;
use core::panic::Location;

/// The cycles that a test may take, unless it calls [`set_cycle_limit`]: 1,000 frames' worth.
pub const DEFAULT_CYCLE_LIMIT: u64 = 1_000 * CYCLES_PER_FRAME as u64;

/// The byte before and after a request, which is RON. No UTF-8 text holds it.
#[doc(hidden)]
pub const REQUEST_MARK: u8 = 0xFF;

/// Makes tests of functions, each a `fn(Console)`. Other builds than a test's leave them out.
#[macro_export]
macro_rules! tests {
    ($($test:ident),* $(,)?) => {$(
        #[cfg(test)]
        const _: () = {
            extern "C" fn __entry() -> ! {
                // SAFETY: the runner starts a reset machine here, in place of `main`.
                unsafe { $crate::__start($test) }
            }
            // The runner finds tests by the names of these symbols.
            #[used]
            #[unsafe(export_name = concat!("test ", module_path!(), "::", stringify!($test)))]
            static __ENTRY: extern "C" fn() -> ! = __entry;
        };
    )*};
    ($($other:tt)*) => {
        ::core::compile_error!("write `tests!(one, another);`, where each is a `fn(Console)`");
    };
}

/// Holds exactly these buttons on pad 0, from the next picture on.
pub fn hold(buttons: Buttons) {
    hold_on_pad(0, buttons);
}

/// Holds exactly these buttons on pad 0, 1, 2 or 3, from the next picture on.
pub fn hold_on_pad(pad: usize, buttons: Buttons) {
    request(format_args!("Hold({pad},{})", buttons.bits()));
}

/// Moves the pointer and holds exactly these of its buttons, from the next picture on.
pub fn point(x: u8, y: u8, buttons: PointerButtons) {
    request(format_args!("Point({x},{y},{})", buttons.bits()));
}

/// Changes how long this test may take. Cycles spent asleep in [`Screen::present`] count too.
pub fn set_cycle_limit(cycles: u64) {
    request(format_args!("CycleLimit({cycles})"));
}

/// Presents the picture, and fails the test unless it looks like `screenshots/NAME.png`.
///
/// The name may hold letters, digits, `-` and `_`. `axel8 test --refresh` writes the file.
#[track_caller]
pub fn assert_screenshot(screen: &mut Screen, name: &str) {
    let caller = Location::caller();
    request(format_args!("Screenshot({name:?},{:?},{})", caller.file(), caller.line()));
    screen.present();
}

/// The cycles that `work` costs, a call and a return included. It must not present a picture.
#[track_caller]
pub fn cycles<T>(work: impl FnOnce() -> T) -> u32 {
    /// Keeps the compiler from moving any of the work outside the measurement.
    #[inline(never)]
    fn apart<T>(work: impl FnOnce() -> T) -> T {
        black_box(work())
    }

    let picture = first_frame_of_picture();
    barrier();
    let start = clock::cycles_used();
    apart(work);
    let end = clock::cycles_used();
    barrier();
    assert!(picture == first_frame_of_picture(), "the measured work presented a picture");
    end - start
}

fn first_frame_of_picture() -> u32 {
    loop {
        let frame = clock::frame();
        let cycles = clock::cycles_used();
        if frame == clock::frame() {
            return frame - cycles / CYCLES_PER_FRAME;
        }
    }
}

fn request(request: fmt::Arguments) {
    write(LOG, REQUEST_MARK);
    let _ = Log.write_fmt(request);
    write(LOG, REQUEST_MARK);
}
