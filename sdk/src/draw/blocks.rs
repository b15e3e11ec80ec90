//! Filling a rectangle, and pasting a sprite into one: the loops that most cycles go to.
//!
//! A rectangle is covered in upright strips of 16 pixels, then of 8, 4, 2 and 1, so that its width
//! is looked at once and each row is straight-line code. On the machine the strips are assembly,
//! which is twice as fast as what the compiler makes. The host's loops say the same thing plainly.

#[cfg(not(target_os = "none"))]
pub(super) use host::*;
#[cfg(target_os = "none")]
pub(super) use machine::*;

#[cfg(not(target_os = "none"))]
mod host {
    use crate::draw::view::Stretch;
    use crate::{Framebuffer, Sprite};

    pub fn fill(pixels: &mut Framebuffer, [columns, rows]: [Stretch; 2], color: u8) {
        rows.of(pixels).iter_mut().for_each(|row| row[columns.range()].fill(color));
    }

    pub fn paste<const FLIP_X: bool>(
        pixels: &mut Framebuffer,
        [columns, rows]: [Stretch; 2],
        sprite: &Sprite,
        flip_y: bool,
    ) {
        for (y, row) in (rows.skipped as i32..).zip(rows.of(pixels)) {
            let y = if flip_y { sprite.height() - 1 - y } else { y };
            for (x, pixel) in (columns.skipped as i32..).zip(&mut row[columns.range()]) {
                let x = if FLIP_X { sprite.width() - 1 - x } else { x };
                *pixel = sprite.pixel(x, y).unwrap_or(*pixel);
            }
        }
    }

    pub fn paste_square<const SIZE: usize>(
        pixels: &mut Framebuffer,
        corner: [usize; 2],
        sprite: &Sprite,
    ) {
        let area = corner.map(|start| Stretch { start, length: SIZE, skipped: 0 });
        paste::<false>(pixels, area, sprite, false);
    }
}

#[cfg(target_os = "none")]
mod machine {
    use crate::draw::view::Stretch;
    use crate::draw::words::in_strips;
    use crate::{Framebuffer, SCREEN_HEIGHT, SCREEN_WIDTH, Sprite};

    /// Runs `code` for each pixel of a strip `width` wide, from `target` down to `end`. In `code`,
    /// `.Lto` and `.Lfrom` are the pixel's offsets from `{target}` and `{source}`. A turn of the
    /// loop does `rows` rows, which lie `width` apart in the source, and then adds `stride` to that.
    macro_rules! strip {
        (
            $width:expr, $rows:expr, $flip:expr, $target:expr, $end:expr,
            [$($code:literal),*], $($operands:tt)*
        ) => {
            core::arch::asm!(
                "2:",
                ".set .Lat, 0",
                ".rept {width} * {rows}",
                ".set .Lto, .Lat / {width} * {screen} + .Lat % {width}",
                ".set .Lfrom, .Lat * (1 - 2 * {flip})",
                $($code,)*
                "addi {target}, {target}, {screen} * {rows}",
                "bne {target}, {end}, 2b",
                width = const $width,
                rows = const $rows,
                flip = const $flip as usize,
                screen = const SCREEN_WIDTH,
                target = inout(reg) $target => _,
                end = in(reg) $end,
                $($operands)*
                options(nostack, preserves_flags),
            )
        };
    }

    /// The top left pixel of an area, and the place below its bottom left. Panics if the area is
    /// empty or not all on the screen.
    #[inline(always)]
    fn left_edge(pixels: &mut Framebuffer, [columns, rows]: [Stretch; 2]) -> [*mut u8; 2] {
        let fits = |part: Stretch, whole: usize| {
            part.length.wrapping_sub(1) < whole && part.start <= whole - part.length
        };
        assert!(fits(columns, SCREEN_WIDTH) && fits(rows, SCREEN_HEIGHT));
        let first = pixels.as_mut_ptr().cast::<u8>().wrapping_add(columns.start);
        let corner = first.wrapping_add(rows.start * SCREEN_WIDTH);
        [corner, corner.wrapping_add(rows.length * SCREEN_WIDTH)]
    }

    #[inline(always)]
    pub fn fill(pixels: &mut Framebuffer, area @ [columns, _]: [Stretch; 2], color: u8) {
        let ([corner, end], word) = (left_edge(pixels, area), u32::from_ne_bytes([color; 4]));
        in_strips!(columns.length, [32, 16, 8, 4, 2, 1], |offset, WIDTH| {
            // SAFETY: the strip lies in the area, which lies in `pixels`.
            unsafe {
                strip!(
                    WIDTH, 1, false, corner.wrapping_add(offset), end.wrapping_add(offset),
                    [
                        ".if {width} < 4",
                        "sb {word}, .Lto({target})",
                        ".elseif .Lat % 4 == 0",
                        "sw {word}, .Lto({target})",
                        ".endif",
                        ".set .Lat, .Lat + 1",
                        ".endr"
                    ],
                    word = in(reg) word,
                )
            }
        });
    }

    /// Pastes the part of a sprite that an area shows.
    #[inline(always)]
    pub fn paste<const FLIP_X: bool>(
        pixels: &mut Framebuffer,
        area @ [columns, rows]: [Stretch; 2],
        sprite: &Sprite,
        flip_y: bool,
    ) {
        let edge = left_edge(pixels, area);
        let (width, height) = (sprite.width() as usize, sprite.height() as usize);
        let (left, top) = (columns.skipped as u16 as usize, rows.skipped as u16 as usize);
        assert!(left + columns.length <= width && top + rows.length <= height);
        let left = if FLIP_X { width - 1 - left } else { left };
        let (top, stride) =
            if flip_y { (height - 1 - top, -sprite.width()) } else { (top, sprite.width()) };
        let first = sprite.pixels.as_ptr().wrapping_add(top * width + left);
        in_strips!(columns.length, [16, 8, 4, 2, 1], |offset, WIDTH| {
            let source =
                if FLIP_X { first.wrapping_sub(offset) } else { first.wrapping_add(offset) };
            let edge = edge.map(|end| end.wrapping_add(offset));
            // SAFETY: the strip lies in the area, which lies in both `pixels` and the sprite.
            unsafe { paste_strip::<WIDTH, 1, FLIP_X>(edge, source, stride, sprite.transparent) }
        });
    }

    /// Pastes the whole of a square sprite, four rows at a time.
    #[inline(always)]
    pub fn paste_square<const SIZE: usize>(
        pixels: &mut Framebuffer,
        corner: [usize; 2],
        sprite: &Sprite,
    ) {
        assert!(SIZE.is_multiple_of(4) && sprite.pixels.len() == SIZE * SIZE);
        let edge =
            left_edge(pixels, corner.map(|start| Stretch { start, length: SIZE, skipped: 0 }));
        let (source, stride) = (sprite.pixels.as_ptr(), 4 * SIZE as i32);
        // SAFETY: the square lies in `pixels`, the sprite fills it, and its rows come in fours.
        unsafe { paste_strip::<SIZE, 4, false>(edge, source, stride, sprite.transparent) }
    }

    /// # Safety
    ///
    /// The strip must be writable and a positive multiple of `ROWS` high, and each of its pixels
    /// must have a readable byte in the source, as `strip!` walks it.
    #[inline(always)]
    unsafe fn paste_strip<const WIDTH: usize, const ROWS: usize, const FLIP: bool>(
        [corner, end]: [*mut u8; 2],
        source: *const u8,
        stride: i32,
        transparent: Option<u8>,
    ) {
        macro_rules! paste {
            ([$($code:literal),*], $($operands:tt)*) => {
                // SAFETY: the caller vouches for all that this reads and writes.
                unsafe {
                    strip!(
                        WIDTH, ROWS, FLIP, corner, end,
                        [$($code,)* ".set .Lat, .Lat + 1", ".endr", "add {source}, {source}, {stride}"],
                        source = inout(reg) source => _,
                        stride = in(reg) stride,
                        color = out(reg) _,
                        $($operands)*
                    )
                }
            };
        }
        match transparent {
            Some(hole) => paste!(
                [
                    "lbu {color}, .Lfrom({source})",
                    "beq {color}, {hole}, . + 8",
                    "sb {color}, .Lto({target})"
                ],
                hole = in(reg) u32::from(hole),
            ),
            None => paste!([
                ".if {width} < 4 || {flip}",
                "lbu {color}, .Lfrom({source})",
                "sb {color}, .Lto({target})",
                ".elseif .Lat % 4 == 0",
                "lw {color}, .Lfrom({source})",
                "sw {color}, .Lto({target})",
                ".endif"
            ],),
        }
    }
}
