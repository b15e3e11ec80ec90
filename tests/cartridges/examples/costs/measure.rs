//! Timing one call.

use axel8_sdk::{clock, log};
use core::fmt::Display;
use core::hint::black_box;

/// Logs what `call` costs, with arguments that the compiler cannot see.
pub fn measure<A: Copy, R>(name: impl Display, arguments: A, call: impl FnOnce(A) -> R) -> R {
    let (cycles, result) = time(arguments, call);
    log!("{name} {}", cycles - time((), |()| ()).0);
    result
}

#[inline(never)]
fn time<A: Copy, R>(arguments: A, call: impl FnOnce(A) -> R) -> (u32, R) {
    let arguments = black_box(&arguments);
    let start = clock::cycles_used();
    black_box(());
    let result = call(*arguments);
    black_box(&result);
    (clock::cycles_used() - start, result)
}
