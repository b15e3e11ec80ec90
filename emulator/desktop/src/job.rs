//! Slow work, kept off the thread that runs the machine.

use axel8_play::Job;
use std::panic::resume_unwind;
use std::thread::{self, JoinHandle};

/// A job on a thread of its own.
#[derive(Debug)]
pub struct Background<T>(JoinHandle<T>);

impl<T: Send + 'static> Job<T> for Background<T> {
    fn start(work: impl FnOnce() -> T + Send + 'static) -> Self {
        Self(thread::spawn(work))
    }

    fn is_done(&self) -> bool {
        self.0.is_finished()
    }

    fn finish(self) -> T {
        self.0.join().unwrap_or_else(|panic| resume_unwind(panic))
    }
}

/// Takes a job's result, if it is ready.
pub fn take_if_done<T: Send + 'static>(job: &mut Option<Background<T>>) -> Option<T> {
    job.take_if(|job| job.is_done()).map(Job::finish)
}
