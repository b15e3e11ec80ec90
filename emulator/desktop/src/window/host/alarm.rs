//! Waking the host when the event loop's own timer does not.
//!
//! While a window is dragged or resized, Windows runs a loop of its own, in which winit's timer
//! never fires. Messages from another thread still arrive.

use axel8_play::console::FRAME;
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::Instant;
use winit::event_loop::EventLoopProxy;

/// When the host wants to be woken, unless it has been since it said so.
pub struct Alarm(Arc<Mutex<Option<Instant>>>);

impl Alarm {
    pub fn new(event_loop: EventLoopProxy<()>) -> Self {
        let due = Arc::new(Mutex::new(None));
        let weak = Arc::downgrade(&due);
        thread::spawn(move || {
            while let Some(due) = weak.upgrade().map(Self) {
                let is_overdue = |due: &mut Instant| due.elapsed() > FRAME / 4;
                if due
                    .0
                    .lock()
                    .unwrap_or_else(PoisonError::into_inner)
                    .take_if(is_overdue)
                    .is_some()
                {
                    // This fails only once the loop has ended.
                    _ = event_loop.send_event(());
                }
                thread::sleep(FRAME / 4);
            }
        });
        Self(due)
    }

    pub fn set(&self, due: Instant) {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = Some(due);
    }
}
