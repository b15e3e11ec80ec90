//! `axel8 export`: a cartridge as one web page.

use crate::options::Source;
use crate::{cartridges, export, project, terminal};
use anyhow::Result;
use axel8_desktop::output::{Kind, Outputs};
use axel8_machine::Parameter;
use std::path::PathBuf;
use std::process::ExitCode;

/// Write a cartridge as one web page, which plays from disk or from any host
#[derive(Debug, clap::Args)]
pub struct Export {
    #[command(flatten)]
    source: Source,
    /// The page to write
    #[arg(long, value_name = "FILE")]
    html: PathBuf,
    /// The boot parameter that the page starts the cartridge with
    #[arg(long, value_name = "TEXT")]
    param: Option<Parameter>,
}

impl Export {
    pub fn execute(self) -> Result<ExitCode> {
        let mut outputs = Outputs::reading(self.source.inputs());
        let html = outputs.claim("--html", &self.html, Kind::Page)?;
        let file = project::open(self.source.cartridge.as_deref(), self.source.read_data()?)?;
        outputs.also_reading(cartridges::inputs_of(&file))?;
        let page = export::page(&file, &self.param.unwrap_or_default())?;
        html.write(page.as_bytes())?;
        let kilobytes = page.len().div_ceil(1024);
        terminal::report(format_args!("wrote {} ({kilobytes} KB)", self.html.display()));
        if let Some(home) = export::exposed_home(&file) {
            terminal::report(format_args!(
                "the page names files in {}: to leave such paths out, export the project's folder",
                home.display()
            ));
        }
        Ok(ExitCode::SUCCESS)
    }
}
