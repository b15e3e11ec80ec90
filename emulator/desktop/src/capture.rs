//! Pictures as PNG and GIF.

use anyhow::Result;
use axel8_machine::Display;
use axel8_sdk::spec::{FRAMES_PER_SECOND, SCREEN_HEIGHT, SCREEN_WIDTH};
use std::io::Write;

/// A PNG file of the picture.
pub fn png(display: &Display) -> Result<Vec<u8>> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, SCREEN_WIDTH as u32, SCREEN_HEIGHT as u32);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(&display.palette[..]);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&display.pixels)?;
    writer.finish()?;
    Ok(file)
}

/// Viewers slow down any GIF delay under this many hundredths of a second.
const SHORTEST_DELAY: u64 = 2;

/// Writes a GIF that plays at the machine's speed, by leaving out one frame in six.
pub struct GifWriter<W: Write> {
    encoder: gif::Encoder<W>,
    frames: u64,
    /// A picture that waits for its delay to be known, and when it appeared, in hundredths.
    waiting: Option<(Box<Display>, u64)>,
}

impl<W: Write> GifWriter<W> {
    /// Starts one that loops.
    pub fn new(writer: W) -> Result<Self> {
        let mut encoder =
            gif::Encoder::new(writer, SCREEN_WIDTH as u16, SCREEN_HEIGHT as u16, &[])?;
        encoder.set_repeat(gif::Repeat::Infinite)?;
        Ok(Self { encoder, frames: 0, waiting: None })
    }

    /// Adds what the display showed for one frame.
    pub fn add_frame(&mut self, display: &Display) -> Result<()> {
        // Starting on a multiple of the shortest delay leaves room for it before a whole second.
        let now = self.hundredths() / SHORTEST_DELAY * SHORTEST_DELAY;
        self.frames += 1;
        let goes_on = |(shown, since): &(Box<Display>, u64)| {
            now == *since || **shown == *display && now - since < u64::from(u16::MAX / 2)
        };
        if !self.waiting.as_ref().is_some_and(goes_on) {
            self.write_waiting(now)?;
            self.waiting = Some((display.clone().into(), now));
        }
        Ok(())
    }

    /// Ends it, and gives the writer back.
    pub fn finish(mut self) -> Result<W> {
        self.write_waiting(self.hundredths())?;
        Ok(self.encoder.into_inner()?)
    }

    fn hundredths(&self) -> u64 {
        self.frames * 100 / u64::from(FRAMES_PER_SECOND)
    }

    fn write_waiting(&mut self, until: u64) -> Result<()> {
        let Some((display, since)) = self.waiting.take() else { return Ok(()) };
        Ok(self.encoder.write_frame(&gif::Frame {
            width: SCREEN_WIDTH as u16,
            height: SCREEN_HEIGHT as u16,
            delay: (until - since).max(SHORTEST_DELAY) as u16,
            palette: Some(display.palette.into()),
            buffer: display.pixels[..].into(),
            ..gif::Frame::default()
        })?)
    }
}
