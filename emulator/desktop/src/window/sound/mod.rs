//! The machine's samples on their way to a sound card, if there is one.

mod device;
mod playback;
#[cfg(test)]
mod tests;

use playback::Sample;
use rtrb::Producer;
use std::sync::mpsc::{self, Receiver};

/// News from the thread that looks after the device.
enum Event {
    /// The device plays from this queue.
    Ready(Producer<Sample>),
    Failed(anyhow::Error),
}

/// Plays frames of sound. The machine never waits for it.
pub struct Speaker {
    events: Receiver<Event>,
    queue: Option<Producer<Sample>>,
    warned: bool,
}

impl Speaker {
    /// Plays on the default device, whenever there is one.
    pub fn open() -> Self {
        let (events, speaker) = Self::unconnected();
        std::thread::spawn(move || device::keep_playing(&events));
        speaker
    }

    #[cfg(test)]
    pub fn silent() -> Self {
        Self::unconnected().1
    }

    fn unconnected() -> (mpsc::Sender<Event>, Self) {
        let (sender, events) = mpsc::channel();
        (sender, Self { events, queue: None, warned: false })
    }

    pub fn play(&mut self, samples: &[[i16; 2]], gain: f32) {
        let Some(queue) = &mut self.queue else { return };
        let gain = gain / -f32::from(i16::MIN);
        for sample in samples {
            // The queue is full only if the device has stopped.
            _ = queue.push(sample.map(|side| f32::from(side) * gain));
        }
    }

    /// Follows the device's comings and goings, and gives a warning the first time that it fails.
    pub fn trouble(&mut self) -> Option<String> {
        match self.events.try_recv().ok()? {
            Event::Ready(queue) => self.queue = Some(queue),
            Event::Failed(error) => {
                self.queue = None;
                if !std::mem::replace(&mut self.warned, true) {
                    return Some(format!("playing with no sound: {error:#}"));
                }
            }
        }
        None
    }
}
