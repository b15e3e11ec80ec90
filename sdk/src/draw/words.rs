//! Moving pixels four at a time.
//!
//! The machine takes a word at any alignment, but the compiler does not know it, and would move an
//! unaligned word as four bytes. Hence the assembly.

/// Runs `body` for strips that together make up `width`: as many of the first size as fit, then one
/// of each other size if it fits. `SIZE` is a constant in `body`, so that loops over it unroll.
macro_rules! in_strips {
    ($width:expr, [$widest:literal, $($size:literal),*], |$offset:ident, $SIZE:ident| $body:expr) => {{
        let (width, mut $offset): (usize, usize) = ($width, 0);
        while $offset + $widest <= width {
            const $SIZE: usize = $widest;
            $body;
            $offset += $SIZE;
        }
        $(if width & $size != 0 {
            const $SIZE: usize = $size;
            $body;
            $offset += $SIZE;
        })*
        debug_assert_eq!($offset, width);
    }};
}
pub(super) use in_strips;

/// The `SIZE` bytes from `start` on.
#[inline(always)]
pub(super) fn part_mut<const SIZE: usize>(bytes: &mut [u8], start: usize) -> &mut [u8; SIZE] {
    bytes[start..].first_chunk_mut().expect("clipped")
}

/// Fills `target` with `word`, which holds one colour four times.
#[inline(always)]
pub(crate) fn fill<const SIZE: usize>(target: &mut [u8; SIZE], word: u32) {
    #[cfg(target_os = "none")]
    if SIZE.is_multiple_of(4) {
        // SAFETY: it writes the bytes of `target`, and no others.
        return unsafe {
            core::arch::asm!(
                ".set .Lat, 0",
                ".rept {words}",
                "sw {word}, .Lat({target})",
                ".set .Lat, .Lat + 4",
                ".endr",
                words = const SIZE / 4,
                word = in(reg) word,
                target = in(reg) target,
                options(nostack, preserves_flags),
            )
        };
    }
    *target = [word as u8; SIZE];
}

/// Fills a run of any length with `word`, which holds one colour four times.
#[doc(hidden)]
#[inline(always)]
pub fn fill_run(mut run: &mut [u8], word: u32) {
    let Some(end) = run.last_chunk_mut::<4>() else {
        if let Some(last) = run.len().checked_sub(1) {
            [run[0], run[last / 2], run[last]] = [word as u8; 3];
        }
        return;
    };
    // The last word may overlap the others, which is cheaper than storing the odd bytes.
    fill(end, word);
    while run.len() > 16 {
        fill::<16>(part_mut(run, 0), word);
        run = &mut run[16..];
    }
    if run.len() > 8 {
        fill::<8>(part_mut(run, 0), word);
        run = &mut run[8..];
    }
    if run.len() > 4 {
        fill::<4>(part_mut(run, 0), word);
    }
}
