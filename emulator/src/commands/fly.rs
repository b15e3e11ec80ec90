//! `axel8 fly`

use super::run::RunOptions;
use crate::{cartridges, terminal};
use anyhow::{Result, ensure};
use axel8_assets::terrain::{self, MapOptions, Samples, WorldSize};
use axel8_desktop::output::{Kind, Outputs};
use std::path::PathBuf;
use std::process::ExitCode;

/// Fly over your own terrain
#[derive(Debug, clap::Args)]
pub struct Fly {
    /// A height map (PNG, PGM, GeoTIFF, ESRI .asc, SRTM .hgt or .raw), or a world's description (.ron)
    #[arg(value_name = "HEIGHTS")]
    heights: PathBuf,
    /// Cells along each side: 256, 512 or 1024 [default: enough for the file's detail]
    #[arg(long, value_name = "CELLS")]
    size: Option<WorldSize>,
    /// A picture of the ground [default: paint and light the land]
    #[arg(long, value_name = "FILE")]
    colors: Option<PathBuf>,
    /// Add sunlight and shadows to the picture of the ground
    #[arg(long, requires = "colors")]
    light: bool,
    /// Read the heights as Terrain-RGB [default: tell from the colours]
    #[arg(long, conflicts_with = "terrarium")]
    terrain_rgb: bool,
    /// Read the heights as Terrarium [default: tell from the colours]
    #[arg(long)]
    terrarium: bool,
    /// Samples in each row of a raw map [default: tell from the samples]
    #[arg(long, value_name = "SAMPLES")]
    width: Option<usize>,
    /// What a raw map holds: u8, u16, i16 or f32, with `be` if big-endian [default: tell from them]
    #[arg(long, value_name = "TYPE")]
    samples: Option<Samples>,
    /// Flood the land up to this height, in the file's units [default: find the sea]
    #[arg(long, value_name = "HEIGHT", allow_negative_numbers = true)]
    sea_level: Option<f32>,
    /// Write the world to a file for `run --data`, and do not fly
    #[arg(long, value_name = "FILE", conflicts_with_all = ["cart", "headless"])]
    write_world: Option<PathBuf>,
    /// The cartridge to give the world to [default: the built-in cartridge]
    #[arg(long, value_name = "FILE")]
    cart: Option<PathBuf>,
    #[command(flatten)]
    options: RunOptions,
}

impl Fly {
    pub fn execute(self) -> Result<ExitCode> {
        let inputs = [Some(&*self.heights), self.colors.as_deref(), self.cart.as_deref()];
        if let Some(path) = &self.write_world {
            ensure!(
                !terrain::is_height_map(path) && !terrain::is_description(path),
                "{} is named like a map or a description: call the world NAME.world",
                path.display()
            );
            let output = Outputs::reading(inputs).claim("--write-world", path, Kind::World)?;
            return output.write(&self.world()?).map(|()| ExitCode::SUCCESS);
        }
        let run = self.options.prepare(&inputs)?;
        run.play(cartridges::open(self.cart.as_deref(), Some(self.world()?))?)
    }

    fn world(&self) -> Result<Vec<u8>> {
        let Self { size, light, terrain_rgb, terrarium, sea_level, width, samples, .. } = *self;
        let colors = self.colors.clone();
        let options = MapOptions {
            size,
            colors,
            light,
            terrain_rgb,
            terrarium,
            sea_level,
            width,
            samples,
            ..MapOptions::default()
        };
        let converted = terrain::convert(&self.heights, &options)?;
        if let Some(reading) = converted.reading {
            terminal::report(format_args!("{}: {reading}", self.heights.display()));
        }
        Ok(converted.world)
    }
}
