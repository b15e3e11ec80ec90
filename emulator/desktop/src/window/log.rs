//! The cartridge's log on its way to standard output, where a slow reader must not stall the game.

use crate::job::{Background, take_if_done};
use crate::terminal;
use anyhow::Result;
use axel8_play::Job;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, Sender};

/// How much may wait. Past this, frames' logs are left out.
const MAX_WAITING_BYTES: usize = 4 << 20;
/// About what it takes to keep one frame's log in the queue, however short.
const OVERHEAD_BYTES: usize = 64;

pub struct Log {
    queue: Sender<Vec<u8>>,
    waiting_bytes: Arc<AtomicUsize>,
    printer: Option<Background<Result<()>>>,
    left_out_bytes: u64,
}

impl Log {
    pub fn new(mut print: impl FnMut(&[u8]) -> Result<()> + Send + 'static) -> Self {
        let (queue, waiting) = mpsc::channel::<Vec<u8>>();
        let waiting_bytes = Arc::new(AtomicUsize::new(0));
        let count = waiting_bytes.clone();
        let printer = Job::start(move || {
            waiting.iter().try_for_each(|log| {
                count.fetch_sub(log.len() + OVERHEAD_BYTES, Relaxed);
                print(&log)
            })
        });
        Self { queue, waiting_bytes, printer: Some(printer), left_out_bytes: 0 }
    }

    pub fn add(&mut self, log: &[u8]) {
        if self.waiting_bytes.load(Relaxed) > MAX_WAITING_BYTES {
            self.left_out_bytes += log.len() as u64;
        } else if !log.is_empty() {
            self.waiting_bytes.fetch_add(log.len() + OVERHEAD_BYTES, Relaxed);
            // If the printer has failed, `poll` says why.
            _ = self.queue.send(log.into());
        }
    }

    /// Fails once if standard output has failed.
    pub fn poll(&mut self) -> Result<()> {
        take_if_done(&mut self.printer).unwrap_or(Ok(()))
    }

    /// Waits until all is printed.
    pub fn finish(self) -> Result<()> {
        drop(self.queue);
        let printed = self.printer.map(Job::finish);
        if self.left_out_bytes > 0 && printed.is_some() {
            terminal::report(format_args!(
                "{} bytes of the log were left out, as they came faster than they were read; \
                 --headless prints them all",
                self.left_out_bytes
            ));
        }
        printed.unwrap_or(Ok(()))
    }
}
