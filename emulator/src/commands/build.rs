//! `axel8 build`

use crate::{cartridges, debug, project, terminal};
use anyhow::Result;
use axel8_desktop::output::{Kind, Outputs};
use axel8_machine::Cartridge;
use axel8_profiler::report::largest_frames;
use axel8_sdk::spec::memory::{ROM, Region, WORK_RAM};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

const LISTED_FRAMES: usize = 3;

/// Write a project's cartridge file, to give to others, and print its use of ROM, RAM and stack
#[derive(Debug, clap::Args)]
pub struct Build {
    /// The project [default: the one that the working folder lies in]
    #[arg(value_name = "DIR")]
    folder: Option<PathBuf>,
    /// Where to write it [default: NAME.elf, in the project's folder]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Build {
    pub fn execute(self) -> Result<ExitCode> {
        let folder = axel8_project::locate(self.folder.as_deref())?;
        let mut outputs = Outputs::default();
        let chosen = outputs.claim_any("--output", &self.output, Kind::Cartridge)?;
        let file = project::open(Some(&folder), None)?;
        outputs.also_reading(cartridges::inputs_of(&file))?;
        let name = cartridges::path_of(&file).and_then(Path::file_name).unwrap_or_default();
        let usual = folder.join(name).with_extension("elf");
        let output = match chosen {
            Some(output) => output,
            None => outputs.claim("--output", &usual, Kind::Cartridge)?,
        };
        output.write(&file.elf)?;

        let (rom, rom_share) = used(&file.cartridge, ROM);
        let (statics, ram_share) = used(&file.cartridge, WORK_RAM);
        terminal::print(format_args!(
            "{}\n\
             ROM {rom:>7} of {:>7} bytes ({rom_share:.1}%) for code and assets\n\
             RAM {statics:>7} of {:>7} bytes ({ram_share:.1}%) for statics; the stack has the rest\n\
             \n{}",
            output.path().display(),
            ROM.size(),
            WORK_RAM.size(),
            largest_frames(&debug::program(&file), LISTED_FRAMES),
        ))?;
        Ok(ExitCode::SUCCESS)
    }
}

/// How much of a region the cartridge fills, in bytes and per cent.
fn used(cartridge: &Cartridge, region: Region) -> (u32, f64) {
    let inside =
        cartridge.segments().iter().filter(|part| region.offset_of(part.start, 1).is_some());
    let bytes: u32 = inside.map(|part| part.end - part.start).sum();
    (bytes, f64::from(bytes) * 100.0 / region.size() as f64)
}
