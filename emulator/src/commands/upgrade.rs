//! `axel8 upgrade`

use crate::terminal;
use anyhow::Result;
use axel8_project::Upgraded;
use std::path::PathBuf;
use std::process::ExitCode;

/// Give a project this axel8's SDK, without losing any edit that was made to its copy
#[derive(Debug, clap::Args)]
pub struct Upgrade {
    /// The project [default: the one that the working folder lies in]
    #[arg(value_name = "DIR")]
    folder: Option<PathBuf>,
}

impl Upgrade {
    pub fn execute(self) -> Result<ExitCode> {
        let folder = axel8_project::locate(self.folder.as_deref())?;
        let Upgraded { renewed, kept, set_aside } = axel8_project::upgrade(&folder)?;
        terminal::print(match renewed {
            0 => "The SDK is up to date.\n".into(),
            1 => "Renewed 1 file.\n".into(),
            _ => format!("Renewed {renewed} files.\n"),
        })?;
        if !kept.is_empty() {
            terminal::print("\nYour edits to these stay in place:\n")?;
        }
        for file in kept {
            terminal::print(format_args!("    {}\n", file.display()))?;
        }
        if !set_aside.is_empty() {
            terminal::print(
                "\nYou edited these, and the new SDK changes them too. Your versions lie beside \
                 them,\nand are not compiled. Carry over what you still need, then delete them:\n",
            )?;
        }
        for (file, aside) in set_aside {
            terminal::print(format_args!("    {} -> {}\n", file.display(), aside.display()))?;
        }
        Ok(ExitCode::SUCCESS)
    }
}
