//! Programs that a test starts, and waiting for what they do.

use crate::outcome;
use std::fs;
use std::path::PathBuf;
use std::process::{Child, Command};
use std::time::{Duration, Instant};

/// Tries until `attempt` gives something, for long enough even on a busy machine.
#[track_caller]
pub fn wait_for<T>(what: &str, mut attempt: impl FnMut() -> Option<T>) -> T {
    let deadline = Instant::now() + Duration::from_secs(90);
    loop {
        if let Some(found) = attempt() {
            return found;
        }
        assert!(Instant::now() < deadline, "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(2));
    }
}

/// A process that ends when this is dropped.
#[derive(Debug)]
pub(super) struct Process(pub Child);

impl Process {
    pub fn is_running(&mut self) -> bool {
        matches!(self.0.try_wait(), Ok(None))
    }

    /// Asks it to end, as a desktop does when it shuts down.
    pub fn terminate(&mut self) {
        if self.is_running() {
            outcome(Command::new("sh").args(["-c", &format!("kill {}", self.0.id())]));
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // Only then does Xvfb remove its socket.
        self.terminate();
        let deadline = Instant::now() + Duration::from_secs(5);
        while self.is_running() && Instant::now() < deadline {
            std::thread::sleep(Duration::from_millis(2));
        }
        _ = (self.0.kill(), self.0.wait());
    }
}

/// Any program that runs on a [`Desktop`](super::Desktop), until this is dropped.
#[derive(Debug)]
pub struct Started {
    pub(super) process: Process,
    pub(super) log: PathBuf,
}

impl Started {
    /// All that it has printed, on either stream.
    pub fn printed(&self) -> String {
        String::from_utf8_lossy(&fs::read(&self.log).expect("it is our file")).into()
    }

    /// Whether it still runs.
    pub fn is_running(&mut self) -> bool {
        self.process.is_running()
    }
}

impl Drop for Started {
    fn drop(&mut self) {
        if std::thread::panicking() {
            let printed = self.printed();
            let last_lines = Vec::from_iter(printed.lines().rev().take(40));
            last_lines.iter().rev().for_each(|line| eprintln!("{line}"));
        }
    }
}
