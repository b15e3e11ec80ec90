//! Text for the host's standard output.

use crate::hardware::write_text;
use crate::spec::registers::LOG;
use core::fmt;

/// Writes to the host's standard output. [`log!`](crate::log!) is the short way to use it.
#[derive(Clone, Copy, Debug)]
pub struct Log;

impl fmt::Write for Log {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        write_text(LOG, text);
        Ok(())
    }
}

/// Prints a line on the host's standard output, formatted as by `println!`.
///
/// Cost: 32 cycles for 10 characters, and 1,100 cycles if four of them are a formatted number.
#[macro_export]
macro_rules! log {
    ($($format:tt)*) => {{
        use ::core::fmt::Write as _;
        let _ = ::core::writeln!($crate::Log, $($format)*);
    }};
}
