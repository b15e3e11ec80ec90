//! The camera and the clip rectangle, and single pixels.

use super::words;
use crate::{Framebuffer, SCREEN_HEIGHT, SCREEN_WIDTH, Screen};

/// Which part of the caller's plane the screen shows, and which part of that may be drawn on.
#[derive(Clone, Copy, Debug)]
pub(crate) struct View {
    pub(super) across: Axis,
    pub(super) down: Axis,
}

/// The view along one axis.
#[derive(Clone, Copy, Debug)]
pub(super) struct Axis {
    /// The coordinate of the screen's first pixel. Adding a `u8` to it cannot overflow.
    pub camera: i32,
    /// The first pixel of the screen that may be drawn on.
    pub start: u8,
    /// How many may be.
    pub length: u8,
}

/// The visible part of a shape along one axis. Clipping never gives an empty one.
#[derive(Clone, Copy)]
pub(super) struct Stretch {
    /// Its first pixel on the screen.
    pub start: usize,
    pub length: usize,
    /// How many of the shape's pixels come before it.
    pub skipped: u32,
}

impl View {
    pub(crate) const WHOLE: Self = Self {
        across: Axis { camera: 0, start: 0, length: SCREEN_WIDTH as u8 },
        down: Axis { camera: 0, start: 0, length: SCREEN_HEIGHT as u8 },
    };

    /// The same clip rectangle, for places that are counted on the screen.
    #[inline(always)]
    pub(super) fn without_camera(&self) -> Self {
        Self { across: Axis { camera: 0, ..self.across }, down: Axis { camera: 0, ..self.down } }
    }

    /// The visible columns and rows of a rectangle.
    #[inline(always)]
    pub(super) fn clip(&self, x: i32, y: i32, width: i32, height: i32) -> Option<[Stretch; 2]> {
        Some([self.across.clip(x, width)?, self.down.clip(y, height)?])
    }
}

impl Axis {
    /// The first coordinate that is visible.
    #[inline(always)]
    pub fn first(&self) -> i32 {
        self.camera + i32::from(self.start)
    }

    /// Where a coordinate lies on the screen, if it is visible.
    #[inline(always)]
    pub fn locate(&self, at: i32) -> Option<usize> {
        let offset = at.wrapping_sub(self.first()) as u32;
        (offset < self.length.into()).then(|| usize::from(self.start) + offset as usize)
    }

    /// Where a stretch starts on the screen, if all of it is visible.
    #[inline(always)]
    pub fn locate_whole(&self, at: i32, length: usize) -> Option<usize> {
        let offset = at.wrapping_sub(self.first()) as u32 as usize;
        let room = usize::from(self.length).checked_sub(length)?;
        (offset <= room).then(|| usize::from(self.start) + offset)
    }

    /// The visible part of the `length` pixels from `at`.
    #[inline(always)]
    pub fn clip(&self, at: i32, length: i32) -> Option<Stretch> {
        let first = at.max(self.first());
        let skipped = first.wrapping_sub(at) as u32;
        let start = self.locate(first)?;
        let room = usize::from(self.start) + usize::from(self.length) - start;
        let left = (length.max(0) as u32).checked_sub(skipped).filter(|&left| left > 0)?;
        Some(Stretch { start, length: room.min(left as usize), skipped })
    }

    /// The visible part of the pixels from `from` to `to`, both included.
    #[inline(always)]
    pub fn clip_between(&self, from: i32, to: i32) -> Option<Stretch> {
        let end = self.first() + i32::from(self.length);
        let (first, last) = (from.max(self.first()), to.min(end.checked_sub(1)?));
        (first <= last).then(|| Stretch {
            start: (first - self.camera) as usize,
            length: (last - first) as usize + 1,
            skipped: first.wrapping_sub(from) as u32,
        })
    }

    /// Fills the visible pixels of a row from `from` to `to`, both included.
    #[inline(always)]
    pub fn fill_between(&self, row: &mut [u8; SCREEN_WIDTH], from: i32, to: i32, word: u32) {
        if let Some(columns) = self.clip_between(from, to) {
            words::fill_run(&mut row[columns.range()], word);
        }
    }
}

impl Stretch {
    #[inline(always)]
    pub fn range(&self) -> core::ops::Range<usize> {
        self.start..self.start + self.length
    }

    /// The rows of the screen that this stretch covers.
    #[inline(always)]
    pub fn of<'a>(&self, pixels: &'a mut Framebuffer) -> &'a mut [[u8; SCREEN_WIDTH]] {
        &mut pixels[self.range()]
    }
}

impl Screen {
    /// Puts the point `x`, `y` at the screen's top left corner, for all that is drawn from now on.
    /// The camera stops 255 short of `i32::MAX`.
    ///
    /// Cost: 36 cycles.
    #[inline]
    pub fn set_camera(&mut self, x: i32, y: i32) {
        const LIMIT: i32 = i32::MAX - u8::MAX as i32;
        self.view.across.camera = x.min(LIMIT);
        self.view.down.camera = y.min(LIMIT);
    }

    /// The point at the screen's top left corner.
    pub const fn camera(&self) -> (i32, i32) {
        (self.view.across.camera, self.view.down.camera)
    }

    /// Keeps drawing inside a rectangle of the screen. The camera does not move it.
    ///
    /// Cost: 53 cycles.
    pub fn set_clip(&mut self, x: i32, y: i32, width: i32, height: i32) {
        let [columns, rows] = View::WHOLE
            .clip(x, y, width, height)
            .map_or([(0, 0); 2], |area| area.map(|part| (part.start as u8, part.length as u8)));
        (self.view.across.start, self.view.across.length) = columns;
        (self.view.down.start, self.view.down.length) = rows;
    }

    /// Lets drawing reach the whole screen again.
    ///
    /// Cost: 6 cycles.
    #[inline]
    pub fn reset_clip(&mut self) {
        self.set_clip(0, 0, i32::MAX, i32::MAX);
    }

    /// Sets one pixel. For many, [`pixels_mut`](Self::pixels_mut) is cheaper.
    ///
    /// Cost: 58 cycles.
    #[inline]
    pub fn set_pixel(&mut self, x: i32, y: i32, color: u8) {
        if let Some(column) = self.view.across.locate(x)
            && let Some(row) = self.view.down.locate(y)
        {
            self.pixels_mut()[row][column] = color;
        }
    }

    /// The colour of the pixel that [`set_pixel`](Self::set_pixel) would set, if it would.
    ///
    /// Cost: 64 cycles.
    #[inline]
    pub fn pixel(&self, x: i32, y: i32) -> Option<u8> {
        Some(self.pixels()[self.view.down.locate(y)?][self.view.across.locate(x)?])
    }
}
