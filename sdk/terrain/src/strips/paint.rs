//! Painting a strip, by stepping across the map from one line's places to the last line's.

use super::cursor::{AtSpan, Cursor, Number, Role};
use super::nibs::{Colors, Cut, Dry, Nib, Whole};
use super::place::Place;
use super::rows::{Key, LaidRows, Row, RowList, Sample, Span};
use super::sky::{PART, Shades, StripOfSky};
use super::target::{Fit, Target};
use crate::World;
use crate::depth::{Column, MAX_ROWS, SKY};
use crate::fog::{CLEAR, LAST_BAND};
use crate::narrow::exact;
use crate::world::{ColorTable, FOG_BANDS, Page};
use axel8_sdk::SCREEN_WIDTH;
use core::ops::Range;

/// Where pixels may share colours, by depth code. It shows least where cells are large on the screen.
#[derive(Clone, Copy)]
pub struct Grain {
    /// Nearer spans take fewer colours a row.
    pub wide_below: u8,
    /// Spans that are nearer than this too are painted two rows at a time.
    pub tall_below: u8,
}

impl Grain {
    pub const COARSEST: Self = Self { wide_below: SKY, tall_below: SKY };
}

/// What passes from one strip to the next.
pub struct Canvas<'a> {
    pub laid: LaidRows<'a>,
    /// From this row up, all that the rows have shown is sky.
    pub sky_from: usize,
    pub notes: &'a mut Notes,
}

/// The rows of the last strip that need more work.
pub struct Notes {
    /// An outline crosses these. They have the right line's one colour.
    pub outlines: RowList,
    /// These cross to another page, or between floor and slab. They have the right line's page's colours.
    pub borders: RowList,
}

/// What painting one strip takes.
pub struct Job<'a> {
    pub world: &'a World,
    pub rows: Range<usize>,
    pub grain: Grain,
    /// Where to note the right line's depths.
    pub depths: &'a Column,
    pub sky: StripOfSky<'a>,
}

/// Paints a strip of `WIDTH` pixels, with `FINE` colours a row, or `COARSE` where that is enough. A strip
/// that leans out of the viewport is painted in parts, each with the cheapest nib that will do.
pub fn paint<const WIDTH: usize, const FINE: usize, const COARSE: usize>(
    target: &mut Target,
    canvas: &mut Canvas,
    job: &Job,
) {
    let mut rest = job.rows.clone();
    while !rest.is_empty() {
        let part = rest.start..target.end_of_fit(&rest);
        rest.start = part.end;
        if !rest.is_empty() {
            canvas.laid.split_after(&part);
        }
        let paint = match (target.fit(part.start), target.layout.is_on_end()) {
            (Fit::Whole, false) => paint_with::<Whole<1>, WIDTH, FINE, COARSE>,
            (Fit::Whole, true) => paint_with::<Whole<SCREEN_WIDTH>, WIDTH, FINE, COARSE>,
            (Fit::CutAtStart | Fit::CutAtEnd, _) => paint_with::<Cut, WIDTH, FINE, COARSE>,
            (Fit::Unseen, _) => paint_with::<Dry, 1, 1, 1>,
        };
        paint(target, canvas, job, part);
    }
}

#[inline(never)]
fn paint_with<N: Nib, const WIDTH: usize, const FINE: usize, const COARSE: usize>(
    target: &mut Target,
    canvas: &mut Canvas,
    job: &Job,
    part: Range<usize>,
) {
    let Canvas { laid, sky_from, notes } = canvas;
    let tolerance = i32::from(target.layout.same_surface);
    let Some(mut cursor) = Cursor::<N, WIDTH>::new(target, laid, job.depths, part.clone()) else {
        return;
    };
    let cursor = &mut cursor;
    let mut ground_end = part.end;
    while let Some(span) = cursor.span() {
        let Span { key, band, end, .. } = *span.get();
        let Some(surface) = key.surface() else {
            if usize::from(end) >= part.end {
                ground_end = cursor.number();
            }
            paint_sky(cursor, &job.sky, *sky_from, &mut notes.outlines);
            continue;
        };
        let Grain { wide_below, tall_below } = job.grain;
        let wide_below = if FINE == COARSE { SKY } else { wide_below };
        let colors = job.world.color_grid(surface).page(key.page());
        let mut brush = Brush {
            colors,
            fog: job.world.fog(),
            tolerance,
            twice_tolerance: exact(2 * tolerance) as u32,
            notes,
        };
        let keys =
            |from: u8, to: u8| [from, to].map(|depth| i32::from(key.0 & 0xFF00) + i32::from(depth));
        let is_fogged = band > 0;
        if FINE != COARSE && key.depth() >= wide_below {
            brush.paint::<N, WIDTH, FINE, false>(cursor, keys(wide_below, SKY), is_fogged);
        } else if key.depth() >= tall_below {
            brush.paint::<N, WIDTH, COARSE, false>(cursor, keys(tall_below, wide_below), is_fogged);
        } else {
            brush.paint::<N, WIDTH, COARSE, true>(
                cursor,
                keys(0, tall_below.min(wide_below)),
                is_fogged,
            );
        }
    }
    if part.end >= *sky_from {
        *sky_from = ground_end;
    }
}

/// Paints a span of sky. Under the row `sky_from`, the last line may have shown ground.
#[inline(always)]
fn paint_sky<N: Nib, const WIDTH: usize>(
    cursor: &mut Cursor<N, WIDTH>,
    sky: &StripOfSky,
    sky_from: usize,
    outlines: &mut RowList,
) {
    let number = cursor.number();
    let Some(mut span) = cursor.span() else { return };
    for (number, row) in (number..).zip(span.rows(sky_from.saturating_sub(number))) {
        if core::mem::replace(&mut row.shown.key, Key::SKY).depth() != SKY {
            outlines.push(number);
        }
    }
    match *sky {
        StripOfSky::Level(shades) => paint_shades(span, number, shades, |offset| offset % 2),
        StripOfSky::Slanted(shades) => {
            paint_shades(span, number, shades, |offset| offset * WIDTH.div_ceil(PART) / WIDTH);
        }
    }
}

/// Paints a span that starts at row `first`. `choose` says which of the shades a pixel takes.
#[inline(always)]
fn paint_shades<N: Nib, const WIDTH: usize, const COUNT: usize>(
    span: AtSpan<N, WIDTH>,
    first: usize,
    shades: [Shades; COUNT],
    choose: impl Fn(usize) -> usize,
) {
    let mut rows = first..MAX_ROWS;
    span.paint::<false>(
        SKY,
        #[inline(always)]
        |_, _, _| {
            let row = rows.next().expect("each row has a sky");
            let colors = shades.map(|shades| i32::from(shades[row]));
            core::array::from_fn(|offset| colors[choose(offset)])
        },
    );
}

/// What paints a run of spans from one page of colours.
struct Brush<'a> {
    colors: Page,
    fog: &'static [ColorTable; FOG_BANDS],
    /// See `Layout::same_surface`.
    tolerance: i32,
    twice_tolerance: u32,
    notes: &'a mut Notes,
}

impl Brush<'_> {
    /// Paints spans with `READS` colours a row, until one's key or its fog calls for another brush.
    #[inline(always)]
    fn paint<N: Nib, const WIDTH: usize, const READS: usize, const TALL: bool>(
        &mut self,
        cursor: &mut Cursor<N, WIDTH>,
        keys: [i32; 2],
        is_fogged: bool,
    ) {
        match is_fogged || N::IS_RARE {
            true => self.paint_spans::<N, WIDTH, READS, TALL, true>(cursor, keys),
            false => self.paint_spans::<N, WIDTH, READS, TALL, false>(cursor, keys),
        }
    }

    #[inline(always)]
    fn paint_spans<
        N: Nib,
        const WIDTH: usize,
        const READS: usize,
        const TALL: bool,
        const FOG: bool,
    >(
        &mut self,
        cursor: &mut Cursor<N, WIDTH>,
        [first_key, end_key]: [i32; 2],
    ) {
        let key_count = exact(end_key - first_key) as u32;
        while let Some(span) = cursor.span() {
            let key = exact(span.get().key.0.into());
            let band = exact(span.get().band.into()) as usize;
            if (key - first_key) as u32 >= key_count || (!N::IS_RARE && (band > 0) != FOG) {
                return;
            }
            let mut place = span.get().place.load();
            let step = span.get().step.load();
            // Two bands in a chequer hide the steps between bands.
            let tables = match band {
                0 if N::IS_RARE => &CLEAR[..2],
                _ => &self.fog[band.min(LAST_BAND)..][..2],
            };
            let seen = Seen { key, least_key: exact(key - self.tolerance), band };
            span.paint::<TALL>(
                key as u8,
                #[inline(always)]
                |row, number, role| {
                    let left = self.exchange(row, number, place, seen);
                    let colors = match role {
                        Role::Upper(colors) => colors,
                        Role::Alone | Role::Lower => {
                            // A stroke stays between places that the lines show, and so in their page.
                            let right = match role {
                                Role::Lower => place.plus(step.map(|part| part >> 1)),
                                _ => place,
                            };
                            let first = number.alternation(TALL.into());
                            let fog = [&tables[first], &tables[first ^ 1]];
                            stroke::<WIDTH, READS>(
                                self.colors,
                                right,
                                right.way_to(left),
                                FOG.then_some(fog),
                            )
                        }
                    };
                    place = place.plus(step);
                    colors
                },
            );
        }
    }

    /// Notes what a row shows now. Gives the place that it showed, if that is on the same surface.
    #[inline(always)]
    fn exchange(&mut self, row: &mut Row, number: Number, place: Place, seen: Seen) -> Place {
        let is_close = |left: i32, least: i32| (left - least) as u32 <= self.twice_tolerance;
        let mut left = Place { x: row.shown.place.x.into(), y: row.shown.place.y.into() };
        let left_key = row.shown.key;
        if !is_close(left_key.0.into(), seen.least_key) {
            core::hint::cold_path();
            if !is_close(left_key.depth().into(), exact(seen.least_key) & 0xFF) {
                self.notes.outlines.push(number.get());
                left = place;
            } else if left_key.borders(Key(exact(seen.key) as u16)) {
                self.notes.borders.push(number.get());
                row.before = Sample { place: row.shown.place, key: left_key };
                row.span.band = seen.band as u8;
            }
        }
        row.shown = Sample { place: place.within_page(), key: Key(seen.key as u16) };
        left
    }
}

/// What all the rows of a span share.
#[derive(Clone, Copy)]
struct Seen {
    key: i32,
    /// The least key that counts as the same surface.
    least_key: i32,
    band: usize,
}

/// A row's pixels, from `READS` colours that are evenly spread from a place along a `way` to the left.
/// They go through the two tables of `fog` by turns.
#[inline(always)]
fn stroke<const WIDTH: usize, const READS: usize>(
    page: Page,
    mut place: Place,
    way: Place,
    fog: Option<[&ColorTable; 2]>,
) -> Colors<WIDTH> {
    let step = way.over::<READS>();
    let mut colors = [0; READS];
    for (read, color) in colors.iter_mut().enumerate() {
        if read > 0 {
            place = place.plus(step);
        }
        *color = page.at(place.x, place.y);
        if let Some(tables) = fog {
            *color = tables[read % 2][usize::from(*color)];
        }
    }
    core::array::from_fn(|pixel| colors[((WIDTH - pixel) * READS - 1) / WIDTH].into())
}
