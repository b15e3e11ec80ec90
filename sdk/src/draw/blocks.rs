//! Filling a rectangle, and pasting sprites into one: the loops that most cycles go to.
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
    use crate::{Framebuffer, Sprite, TileMap, TileNumber};

    pub fn fill(pixels: &mut Framebuffer, [columns, rows]: [Stretch; 2], color: u8) {
        rows.of(pixels).iter_mut().for_each(|row| row[columns.range()].fill(color));
    }

    pub fn paste<const FLIP_X: bool>(
        pixels: &mut Framebuffer,
        [columns, rows]: [Stretch; 2],
        sprite: &Sprite,
        flip_y: bool,
        table: Option<&[u8; 256]>,
    ) {
        let recolor = |color| table.map_or(color, |table| table[usize::from(color)]);
        for (y, row) in (rows.skipped as i32..).zip(rows.of(pixels)) {
            let y = if flip_y { sprite.height() - 1 - y } else { y };
            for (x, pixel) in (columns.skipped as i32..).zip(&mut row[columns.range()]) {
                let x = if FLIP_X { sprite.width() - 1 - x } else { x };
                *pixel = sprite.pixel(x, y).map_or(*pixel, recolor);
            }
        }
    }

    pub fn paste_tiles<Tile: TileNumber>(
        pixels: &mut Framebuffer,
        [columns, rows]: [Stretch; 2],
        cells: &[Tile],
        map: &TileMap<[Tile]>,
    ) {
        let (width, height) = map.tile_size();
        let parts = |whole: Stretch, size: i32| {
            let length = whole.length.min(size as usize);
            whole.range().step_by(length).map(move |start| Stretch { start, length, ..whole })
        };
        for (rows, line) in parts(rows, height).zip(cells.chunks(map.columns() as usize)) {
            for (columns, &cell) in parts(columns, width).zip(line) {
                if let Some(tile) = map.sprite_in(cell) {
                    paste::<false>(pixels, [columns, rows], tile, false, None);
                }
            }
        }
    }
}

#[cfg(target_os = "none")]
mod machine {
    use crate::draw::view::Stretch;
    use crate::draw::words::in_strips;
    use crate::{Framebuffer, SCREEN_HEIGHT, SCREEN_WIDTH, Sprite, TileMap, TileNumber};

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
        let [corner, end] = left_edge(pixels, area);
        let word = u32::from_ne_bytes([color; 4]);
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

    /// Pastes the part of a sprite that an area shows, through a table of colours if there is one.
    #[inline(always)]
    pub fn paste<const FLIP_X: bool>(
        pixels: &mut Framebuffer,
        area @ [columns, rows]: [Stretch; 2],
        sprite: &Sprite,
        flip_y: bool,
        table: Option<&[u8; 256]>,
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
            unsafe {
                paste_strip::<WIDTH, 1, FLIP_X>(edge, source, stride, sprite.transparent, table)
            }
        });
    }

    /// Fills an area with tiles. Along each axis it holds whole ones, or part of one.
    #[inline(never)]
    pub fn paste_tiles<Tile: TileNumber>(
        pixels: &mut Framebuffer,
        area @ [columns, rows]: [Stretch; 2],
        cells: &[Tile],
        map: &TileMap<[Tile]>,
    ) {
        let [corner, _] = left_edge(pixels, area);
        let (width, height) = (map.tile_size().0 as usize, map.tile_size().1 as usize);
        let (left, top) = (columns.skipped as u16 as usize, rows.skipped as u16 as usize);
        // What shows of each tile.
        let part = columns.length.min(width);
        let band = rows.length.min(height);
        assert!(left + part <= width && top + band <= height);
        let (across, down) = (columns.length / part, rows.length / band);
        macro_rules! paste_in_each_cell {
            ($offset:expr, $width:expr, $rows:expr) => {{
                let first = top * width + left + $offset;
                let stride = $rows * width as i32;
                let mut band_corner = corner.wrapping_add($offset);
                let mut line = 0;
                for _ in 0..down {
                    let mut edge = [band_corner, band_corner.wrapping_add(band * SCREEN_WIDTH)];
                    band_corner = edge[1];
                    for &cell in &cells[line..][..across] {
                        if let Some(tile) = map.sprite_in(cell) {
                            let source = tile.pixels.as_ptr().wrapping_add(first);
                            // SAFETY: the strip lies in this cell's part of the area, and so in
                            // `pixels` and in the tile, since all of a map's sprites have its tile
                            // size. Rows are taken several at a time only if they divide evenly.
                            unsafe {
                                paste_strip::<$width, $rows, false>(
                                    edge,
                                    source,
                                    stride,
                                    tile.transparent,
                                    None,
                                )
                            }
                        }
                        edge = edge.map(|end| end.wrapping_add(part));
                    }
                    line += map.columns() as usize;
                }
            }};
        }
        match width {
            2 if part == 2 && band.is_multiple_of(2) => paste_in_each_cell!(0, 2, 2),
            4 if part == 4 && band.is_multiple_of(4) => paste_in_each_cell!(0, 4, 4),
            8 if part == 8 && band.is_multiple_of(8) => paste_in_each_cell!(0, 8, 8),
            16 if part == 16 && band.is_multiple_of(4) => paste_in_each_cell!(0, 16, 4),
            _ => in_strips!(part, [16, 8, 4, 2, 1], |offset, WIDTH| {
                paste_in_each_cell!(offset, WIDTH, 1)
            }),
        }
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
        table: Option<&[u8; 256]>,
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
        match (transparent, table) {
            (_, Some(table)) => paste!(
                [
                    "lbu {color}, .Lfrom({source})",
                    "beq {color}, {hole}, . + 16",
                    "add {color}, {color}, {table}",
                    "lbu {color}, 0({color})",
                    "sb {color}, .Lto({target})"
                ],
                hole = in(reg) transparent.map_or(-1, i32::from),
                table = in(reg) table,
            ),
            (Some(hole), None) => paste!(
                [
                    "lbu {color}, .Lfrom({source})",
                    "beq {color}, {hole}, . + 8",
                    "sb {color}, .Lto({target})"
                ],
                hole = in(reg) u32::from(hole),
            ),
            (None, None) => paste!([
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
