//! Drawing with no graphics adapter, through softbuffer.

use crate::window::host::placement::{Placement, SCREEN};
use anyhow::{Result, anyhow};
use softbuffer::{Context, SoftBufferError, Surface};
use std::num::NonZeroU32;
use std::sync::Arc;
use winit::window::Window;

pub struct Software(Surface<Arc<Window>, Arc<Window>>);

impl Software {
    pub fn open(window: Arc<Window>) -> Result<Self> {
        let context = Context::new(window.clone()).map_err(in_words)?;
        Surface::new(&context, window).map(Self).map_err(in_words)
    }

    pub fn paint(&mut self, rgba: &[u8]) -> Result<()> {
        let size = self.0.window().inner_size();
        let Some((width, height)) = NonZeroU32::new(size.width).zip(NonZeroU32::new(size.height))
        else {
            return Ok(());
        };
        self.0.resize(width, height).map_err(in_words)?;
        let mut buffer = self.0.buffer_mut().map_err(in_words)?;
        enlarge(rgba, Placement::within(size), &mut buffer, size.width as usize);
        buffer.present().map_err(in_words)
    }
}

/// Fills a window's rows of `0x00RRGGBB` with the picture, and black around it.
fn enlarge(rgba: &[u8], placement: Placement, window: &mut [u32], width: usize) {
    let (pixels, _) = rgba.as_chunks::<4>();
    let mut row_above = None;
    for y in 0..window.len() / width {
        let row = placement.row_at(y as i64);
        let start = y * width;
        // Most rows repeat the one above, and copying is many times as quick as enlarging.
        if row_above.replace(row) == Some(row) {
            window.copy_within(start - width..start, start);
        } else if (0..SCREEN.height.into()).contains(&row) {
            let source = &pixels[row as usize * SCREEN.width as usize..][..SCREEN.width as usize];
            for (x, target) in window[start..][..width].iter_mut().enumerate() {
                let column = usize::try_from(placement.column_at(x as i64)).ok();
                let [red, green, blue, _] =
                    *column.and_then(|it| source.get(it)).unwrap_or(&[0; 4]);
                *target = u32::from_be_bytes([0, red, green, blue]);
            }
        } else {
            window[start..][..width].fill(0);
        }
    }
}

/// The library's errors hold handles that cannot go to another thread, as `anyhow`'s must.
fn in_words(error: SoftBufferError) -> anyhow::Error {
    anyhow!("{error}")
}
