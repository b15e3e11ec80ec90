//! `axel8 convert`, which a project's `axel8_assets::build()` calls.

use anyhow::{Context, Result};
use axel8_project::{Mismatch, mismatch};
use std::env;
use std::path::PathBuf;
use std::process::ExitCode;

/// Convert a project's assets, as its build script
#[derive(Debug, clap::Args)]
#[command(hide = true)]
pub struct Convert {
    /// The folder sdk/assets of the project that calls
    caller: PathBuf,
}

impl Convert {
    pub fn execute(self) -> Result<ExitCode> {
        env::var_os("OUT_DIR").context("only a build script calls this: run `axel8 build`")?;
        let root = self.caller.ancestors().nth(2).context("that is no project's sdk/assets")?;
        // Either of these is new after an upgrade, and the assets may then come out differently.
        for input in [env::current_exe()?, root.join("sdk/origin.ron")] {
            if input.exists() {
                println!("cargo::rerun-if-changed={}", input.display());
            }
        }
        // An `axel8` that runs Cargo has compared the two already.
        let is_told = env::var_os("AXEL8_CACHE").is_some();
        match mismatch(root)? {
            Some(newer @ Mismatch::Newer(_)) => {
                println!("cargo::error={newer}");
                return Ok(ExitCode::SUCCESS);
            }
            Some(renewable) if !is_told => println!("cargo::warning={renewable}"),
            _ => {}
        }
        axel8_assets::build();
        Ok(ExitCode::SUCCESS)
    }
}
