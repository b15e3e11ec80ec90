//! Ending work that would otherwise never end.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::thread;
use std::time::Duration;

/// Work is stuck if it is found under way twice, this far apart.
const PATIENCE: Duration = Duration::from_secs(1);

pub struct Watchdog(Arc<Watched>);

struct Watched {
    /// Counts each start and each end, so it is odd while work is under way.
    steps: AtomicU64,
    rescue: Box<dyn Fn() + Send + Sync>,
}

impl Watchdog {
    /// `rescue` is called on another thread, and must make the work return.
    pub fn new(rescue: impl Fn() + Send + Sync + 'static) -> Self {
        let watched = Arc::new(Watched { steps: AtomicU64::new(0), rescue: Box::new(rescue) });
        let weak = Arc::downgrade(&watched);
        thread::spawn(move || {
            let mut last_seen = 0;
            loop {
                thread::sleep(PATIENCE);
                let Some(watched) = weak.upgrade() else { return };
                let steps = watched.steps.load(Relaxed);
                if steps == last_seen && steps % 2 == 1 {
                    (watched.rescue)();
                }
                last_seen = steps;
            }
        });
        Self(watched)
    }

    pub fn watch<T>(&self, work: impl FnOnce() -> T) -> T {
        self.0.steps.fetch_add(1, Relaxed);
        let result = work();
        self.0.steps.fetch_add(1, Relaxed);
        result
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::sync::mpsc;

    #[test]
    fn work_that_never_ends_by_itself_is_rescued() {
        let (rope, end) = mpsc::channel();
        let watchdog = Watchdog::new(move || _ = rope.send("rescued"));
        assert_eq!(watchdog.watch(|| end.recv()), Ok("rescued"));
    }
}
