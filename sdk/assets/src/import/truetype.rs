//! TrueType and OpenType fonts, at one size and with no shades of grey.
//!
//! A pixel font at its own size comes out exactly. Other outlines do not lie on the grid, so each
//! is nudged sideways to where it is crispest, and its thin strokes are kept from dropping out.

use crate::model::font::{Draft, MAX_SIDE};
use crate::model::grid::Grid;
use ab_glyph::{Font, FontRef, GlyphId, PxScale, ScaleFont, point};
use std::ops::RangeInclusive;

const MAX_PIXELS: u8 = 96;
/// What is taken unless `cart.ron` lists characters: Latin, Greek, Cyrillic, and punctuation.
const USUAL: [RangeInclusive<char>; 5] = [
    ' '..='\u{17F}',
    '\u{218}'..='\u{21B}',
    '\u{384}'..='\u{491}',
    '\u{2010}'..='\u{203A}',
    '€'..='€',
];
/// The sideways nudges that are tried, in pixels. The first wins a tie.
const NUDGES: [f32; 4] = [0.0, 0.25, -0.25, -0.5];
/// The least share of a pixel that a stroke with no darker pixel beside it must cover.
const THIN_STROKE: f32 = 0.3;

pub fn read(bytes: &[u8], pixels: Option<u8>, wanted: Option<&str>) -> Result<Draft, String> {
    let not_a_font =
        "it is not a TrueType, OpenType or BDF font (a picture needs the `size` of its cells)";
    let font = FontRef::try_from_slice(bytes).map_err(|_| not_a_font)?;
    let pixels = pixels
        .filter(|pixels| (1..=MAX_PIXELS).contains(pixels))
        .ok_or(format!("it needs its size, as in `pixels: 8`, from 1 to {MAX_PIXELS}"))?;
    // Tools give the size of an em. The library wants that of a line.
    let em = font.units_per_em().ok_or(not_a_font)?;
    let font = font.as_scaled(PxScale::from(f32::from(pixels) * font.height_unscaled() / em));
    let mut draft = Draft::default();
    draft.ascent = font.ascent().round() as i32;
    draft.line_height = draft.ascent + (font.line_gap() - font.descent()).round() as i32;

    let characters: Vec<char> = match wanted {
        Some(wanted) => wanted.chars().chain([' ']).collect(),
        None => USUAL.into_iter().flatten().collect(),
    };
    let mut has_outlines = false;
    for character in characters.into_iter().filter(|character| !character.is_control()) {
        let id = font.glyph_id(character);
        if id != GlyphId(0) {
            let nudged = NUDGES.into_iter().map(|nudge| Shades::draw(&font, id, nudge));
            let nudged: Vec<Shades> =
                nudged.collect::<Option<_>>().ok_or(format!("{character:?} is too big"))?;
            let crispest =
                nudged.iter().min_by_key(|shades| shades.blur()).expect("some are tried");
            has_outlines |= crispest.width > 0;
            let offset = (crispest.corner.0, draft.ascent + crispest.corner.1);
            draft.add(character, font.h_advance(id).round() as i32, offset, &crispest.ink())?;
        }
    }
    if !has_outlines && wanted.is_none() {
        return Err(
            "it has no outlines of Latin letters: list its `characters`, or use a BDF font".into(),
        );
    }
    Ok(draft)
}

/// How much of each pixel an outline covers.
#[derive(Default)]
struct Shades {
    /// From the pen on the baseline.
    corner: (i32, i32),
    width: usize,
    height: usize,
    coverage: Vec<f32>,
}

impl Shades {
    /// Gives none if the outline is too big.
    fn draw<F: Font>(font: &impl ScaleFont<F>, id: GlyphId, nudge: f32) -> Option<Self> {
        let glyph = id.with_scale_and_position(font.scale(), point(nudge, 0.0));
        let Some(outline) = font.outline_glyph(glyph) else { return Some(Self::default()) };
        let bounds = outline.px_bounds();
        if !(0.0..=2.0 * MAX_SIDE as f32).contains(&bounds.width().max(bounds.height())) {
            return None;
        }
        let (width, height) = (bounds.width() as usize, bounds.height() as usize);
        let mut coverage = vec![0.0; width * height];
        outline.draw(|x, y, share| coverage[y as usize * width + x as usize] = share.min(1.0));
        Some(Self { corner: (bounds.min.x as i32, bounds.min.y as i32), width, height, coverage })
    }

    /// How grey it is, in hundredths of a pixel.
    fn blur(&self) -> u32 {
        (100.0 * self.coverage.iter().map(|share| share * (1.0 - share)).sum::<f32>()).round()
            as u32
    }

    fn at(&self, x: usize, y: usize) -> f32 {
        if x < self.width && y < self.height { self.coverage[y * self.width + x] } else { 0.0 }
    }

    fn ink(&self) -> Grid<()> {
        let is_ink = |index: usize| {
            let (x, y) = (index % self.width, index / self.width);
            let share = self.at(x, y);
            let is_ridge = |before: f32, after: f32| share > before && share >= after;
            let is_stroke = is_ridge(self.at(x.wrapping_sub(1), y), self.at(x + 1, y))
                || is_ridge(self.at(x, y.wrapping_sub(1)), self.at(x, y + 1));
            share >= 0.5 || share >= THIN_STROKE && is_stroke
        };
        let cells = (0..self.coverage.len()).map(|index| is_ink(index).then_some(())).collect();
        Grid { width: self.width, height: self.height, cells }
    }
}
