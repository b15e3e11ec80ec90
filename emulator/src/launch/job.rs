//! Slow work, kept off the thread that runs the machine.

use std::panic::resume_unwind;
use std::thread::{self, JoinHandle};

/// A place for one piece of work in the background.
#[derive(Debug)]
pub struct Job<T>(Option<JoinHandle<T>>);

impl<T> Default for Job<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T: Send + 'static> Job<T> {
    pub fn start(work: impl FnOnce() -> T + Send + 'static) -> Self {
        Self(Some(thread::spawn(work)))
    }

    /// Whether there is a result still to take.
    pub fn is_pending(&self) -> bool {
        self.0.is_some()
    }

    /// Takes the result, if it is ready.
    pub fn poll(&mut self) -> Option<T> {
        self.0.as_ref()?.is_finished().then(|| self.wait())?
    }

    /// Takes the result, however long it takes.
    pub fn wait(&mut self) -> Option<T> {
        Some(self.0.take()?.join().unwrap_or_else(|panic| resume_unwind(panic)))
    }
}
