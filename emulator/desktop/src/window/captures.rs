//! Screenshots, GIFs and profiles of the play. Each is made in the background, into a new file.

use crate::capture::{self, GifWriter};
use crate::job::Background;
use crate::{Workbench, output, terminal};
use anyhow::Result;
use axel8_machine::Display;
use axel8_play::{CartridgeFile, Clip, Job, Notice, names};
use std::path::PathBuf;
use std::sync::Arc;

/// How much of the play a GIF or a profile covers.
pub const CLIP_SECONDS: usize = 10;

pub struct Captures {
    folder: PathBuf,
    jobs: Vec<Background<Result<Notice>>>,
}

impl Captures {
    pub fn new(folder: PathBuf) -> Self {
        Self { folder, jobs: Vec::new() }
    }

    pub fn screenshot(&mut self, title: &str, display: Display) {
        self.start(title, "png", move || capture::png(&display));
    }

    pub fn gif(&mut self, title: &str, Clip { mut machine, inputs }: Clip) {
        self.start(title, "gif", move || {
            let mut gif = GifWriter::new(Vec::new())?;
            for input in &inputs {
                machine.run_frame(input);
                gif.add_frame(machine.display())?;
            }
            gif.finish()
        });
    }

    pub fn profile(&mut self, file: Arc<CartridgeFile>, clip: Clip, workbench: Workbench) {
        let title = file.title().to_owned();
        self.start(&title, "html", move || Ok((workbench.profile)(&file, clip)?.into()));
    }

    fn start(
        &mut self,
        title: &str,
        extension: &'static str,
        make: impl FnOnce() -> Result<Vec<u8>> + Send + 'static,
    ) {
        let folder = self.folder.clone();
        let stem = names::words_of(title);
        self.jobs.push(Job::start(move || {
            let bytes = make()?;
            let name = |number| folder.join(format!("{stem}-{number:03}.{extension}"));
            let path = output::create_numbered(name, |path| output::write(path, &bytes))?;
            terminal::report(format_args!("saved {}", path.display()));
            Ok(Notice::brief(format!("Saved {}", path.file_name().unwrap_or_default().display())))
        }));
    }

    /// How those that have ended went.
    pub fn poll(&mut self) -> Vec<Result<Notice>> {
        self.jobs.extract_if(.., |job| job.is_done()).map(Job::finish).collect()
    }

    /// Waits for them all.
    pub fn wait(self) -> Result<()> {
        let outcomes: Vec<_> = self.jobs.into_iter().map(Job::finish).collect();
        outcomes.into_iter().try_for_each(|outcome| outcome.map(drop))
    }
}
