//! `axel8 export`: a cartridge as a web page, an archive or a program.

use crate::export::program::Player;
use crate::options::Source;
use crate::{cartridges, export, terminal};
use anyhow::{Context, Result};
use axel8_desktop::output::{Kind, Output, Outputs};
use axel8_machine::Parameter;
use std::env;
use std::path::PathBuf;
use std::process::ExitCode;

/// Write a cartridge as a web page, as an archive for itch.io, or as a program
#[derive(Debug, clap::Args)]
#[command(group = clap::ArgGroup::new("forms").required(true).multiple(true))]
pub struct Export {
    #[command(flatten)]
    source: Source,
    /// Write one page, which plays from disk or from any host
    #[arg(long, value_name = "FILE", group = "forms")]
    html: Option<PathBuf>,
    /// Write that page in an archive, as itch.io takes a web game
    #[arg(long, value_name = "FILE", group = "forms")]
    zip: Option<PathBuf>,
    /// Write one program, which needs nothing installed
    #[arg(long, value_name = "FILE", group = "forms")]
    exe: Option<PathBuf>,
    /// The axel8 to make the program from, for another system [default: this one]
    #[arg(long, value_name = "FILE", requires = "exe")]
    player: Option<PathBuf>,
    /// The boot parameter that the cartridge starts with
    #[arg(long, value_name = "TEXT")]
    param: Option<Parameter>,
}

impl Export {
    pub fn execute(self) -> Result<ExitCode> {
        let own_path = env::current_exe().context("cannot find this program's own file")?;
        let programs = [Some(&*own_path), self.player.as_deref()];
        let mut outputs = Outputs::reading(self.source.inputs().into_iter().chain(programs));
        let html = outputs.claim_any("--html", &self.html, Kind::Page)?;
        let zip = outputs.claim_any("--zip", &self.zip, Kind::Archive)?;
        let exe = outputs.claim_any("--exe", &self.exe, Kind::Program)?;
        let player_path = self.player.as_ref().unwrap_or(&own_path);
        let player = exe.as_ref().map(|exe| Player::read(player_path, exe.path())).transpose()?;

        let file = self.source.open()?;
        outputs.also_reading(cartridges::inputs_of(&file))?;
        let parameter = self.param.unwrap_or_default();
        if html.is_some() || zip.is_some() {
            let page = export::page(&file, &parameter)?;
            if let Some(html) = html {
                write(&html, Output::write, page.as_bytes())?;
            }
            if let Some(zip) = zip {
                write(&zip, Output::write, &export::archive(&page)?)?;
            }
        }
        if let Some((exe, player)) = exe.zip(player) {
            write(&exe, Output::write_program, &player.with_game(&file, &parameter)?)?;
        }
        if let Some(home) = export::exposed_home(&file) {
            terminal::report(format_args!(
                "the game names files in {}: to leave such paths out, export the project's folder",
                home.display()
            ));
        }
        Ok(ExitCode::SUCCESS)
    }
}

fn write(output: &Output, how: fn(&Output, &[u8]) -> Result<()>, bytes: &[u8]) -> Result<()> {
    how(output, bytes)?;
    let kilobytes = bytes.len().div_ceil(1024);
    terminal::report(format_args!("wrote {} ({kilobytes} KB)", output.path().display()));
    Ok(())
}
