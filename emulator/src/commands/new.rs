//! `axel8 new`

use crate::terminal;
use anyhow::Result;
use axel8_project::Template;
use std::path::PathBuf;
use std::process::ExitCode;

/// Make a project: a small game with a sprite, a sound and tests, and its own copy of the SDK
#[derive(Debug, clap::Args)]
pub struct New {
    /// Its folder, which also names it. No file there is overwritten
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Start with a game on voxel terrain
    #[arg(long)]
    voxel: bool,
}

impl New {
    pub fn execute(self) -> Result<ExitCode> {
        let template = if self.voxel { Template::Voxel } else { Template::Flat };
        if let Some(manifest) = axel8_project::create(&self.folder, template)?.excluded_from {
            terminal::report(format_args!(
                "added the project to `exclude` in {}, since it is a workspace of its own",
                manifest.display()
            ));
        }
        terminal::print(format_args!(
            "Made a project in {}. In that folder:\n\n    \
             axel8 run --watch    plays it, and reloads it when you save a file\n    \
             axel8 test           runs its tests\n    \
             axel8 build          writes the cartridge file\n\n\
             The game is in src/main.rs, and cart.ron names its assets.\n",
            self.folder.display()
        ))?;
        Ok(ExitCode::SUCCESS)
    }
}
