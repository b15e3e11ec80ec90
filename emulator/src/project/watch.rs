//! Rebuilding and reloading a cartridge when its files change.
//!
//! It compares sizes and times, ten times a second. A project has a hundred files or so, and unlike
//! the system's notifications this works through renames, on shared drives and in containers.

use super::{BuildOptions, Origin};
use crate::{cartridges, terminal};
use anyhow::{Context, Result};
use axel8_desktop::{Change, Watch};
use axel8_play::CartridgeFile;
use axel8_project::source_files;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Weak};
use std::thread;
use std::time::{Duration, SystemTime};

/// Files are read once they have stayed the same for this long. Longer would delay each reload.
const INTERVAL: Duration = Duration::from_millis(100);

/// Watches a project or a cartridge file, on a thread that ends when this is dropped.
#[derive(Debug)]
pub struct Watcher {
    changes: Receiver<Change>,
    _alive: Arc<()>,
}

impl Watcher {
    /// Takes the same arguments as [`BuildOptions::open`], and waits until the cartridge is sound.
    pub fn start(
        options: &BuildOptions,
        argument: Option<&Path>,
        data: Option<Vec<u8>>,
    ) -> Result<(Self, CartridgeFile)> {
        let origin = options
            .origin(argument)?
            .context("there is nothing to watch: name a project's folder or a cartridge file")?;
        let (sender, changes) = mpsc::channel();
        let alive = Arc::new(());
        let wanted = Arc::downgrade(&alive);
        let worker =
            Worker { options: options.clone(), origin, data, listed: Vec::new(), loaded: None };
        thread::spawn(move || worker.run(&sender, &wanted));
        loop {
            if let Change::Loaded(file) = changes.recv()? {
                return Ok((Self { changes, _alive: alive }, file));
            }
        }
    }
}

impl Watch for Watcher {
    fn poll(&self) -> Option<Change> {
        self.changes.try_recv().ok()
    }
}

/// The size and time of each file, or nothing for one that is missing.
type Stamps = BTreeMap<PathBuf, Option<(u64, SystemTime)>>;

struct Worker {
    options: BuildOptions,
    origin: Origin,
    data: Option<Vec<u8>>,
    /// What the builds so far have read or looked for.
    listed: Vec<PathBuf>,
    /// The ELF file that is running.
    loaded: Option<Vec<u8>>,
}

impl Worker {
    fn run(mut self, changes: &Sender<Change>, wanted: &Weak<()>) {
        let mut before = self.stamps();
        let mut tried = None;
        while wanted.strong_count() > 0 {
            let now = self.stamps();
            if now == before && tried.as_ref() != Some(&now) {
                let started = SystemTime::now();
                let _ = changes.send(Change::Building);
                let _ = changes.send(self.reload());
                tried = Some(self.stamps_as_built(&now, started));
            }
            before = now;
            thread::sleep(INTERVAL);
        }
    }

    /// The stamps of the files as a build found them, so that an edit during it counts as a change.
    /// Its list of inputs may have more files than `before` has.
    fn stamps_as_built(&self, before: &Stamps, started: SystemTime) -> Stamps {
        let mut stamps = self.stamps();
        for (path, stamp) in &mut stamps {
            let if_untouched = stamp.filter(|&(_, modified)| modified < started);
            *stamp = before.get(path).copied().unwrap_or(if_untouched);
        }
        stamps
    }

    fn stamps(&self) -> Stamps {
        let stamp = |path: PathBuf| {
            let found = path.metadata().and_then(|found| Ok((found.len(), found.modified()?)));
            (path, found.ok())
        };
        match &self.origin {
            Origin::File(path) => [stamp(path.clone())].into(),
            Origin::Project(folder) => {
                source_files(folder).chain(self.listed.iter().cloned()).map(stamp).collect()
            }
        }
    }

    fn reload(&mut self) -> Change {
        match self.open() {
            Ok(file) if self.loaded.as_deref() == Some(&file.elf) => Change::Same,
            Ok(file) => {
                self.loaded = Some(file.elf.to_vec());
                Change::Loaded(file)
            }
            Err(error) => {
                terminal::report(format_args!("{error:#}; waiting for a change"));
                Change::Failed(error.to_string())
            }
        }
    }

    fn open(&mut self) -> Result<CartridgeFile> {
        let path = match &self.origin {
            Origin::File(path) => path.clone(),
            Origin::Project(folder) => {
                let build = self.options.build(folder);
                let built = build.run();
                if let Some(inputs) = build.inputs() {
                    self.listed = inputs;
                }
                built?
            }
        };
        cartridges::open(Some(&path), self.data.clone())
    }
}
