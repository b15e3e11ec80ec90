//! `axel8 info`

use crate::{debug, project, terminal};
use anyhow::Result;
use axel8_profiler::report;
use std::path::PathBuf;
use std::process::ExitCode;

/// How many of the largest things in RAM and in ROM are listed.
const ROWS: usize = 10;

/// Print a cartridge's manifest, and the RAM and ROM that it takes
#[derive(Debug, clap::Args)]
pub struct Info {
    /// A cartridge file or a project folder [default: the project here, or the built-in cartridge]
    #[arg(value_name = "CART")]
    cartridge: Option<PathBuf>,
}

impl Info {
    pub fn execute(self) -> Result<ExitCode> {
        let file = project::open(self.cartridge.as_deref(), None)?;
        let one_line = |text: &str| text.replace('\n', "\\n");
        let save_id = match &file.manifest {
            Some(manifest) => manifest.save_id.as_deref().unwrap_or("none, so nothing is saved"),
            None => "none, as there is no manifest",
        };
        let title = one_line(file.title());
        let author = file.author().map(|name| format!("Author   {}\n", one_line(name)));
        let author = author.unwrap_or_default();
        let save_id = one_line(save_id);
        let entry = file.cartridge.entry();
        let program = debug::program(&file);
        let memory = report::memory(&program, ROWS);
        terminal::print(format_args!(
            "Title    {title}\n{author}Save id  {save_id}\nEntry    {entry:#08x}\n{memory}"
        ))?;
        Ok(ExitCode::SUCCESS)
    }
}
