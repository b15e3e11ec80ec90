//! `axel8 runner`, which a project's `cargo run` and `cargo test` call with what they built.

use super::run::Run;
use crate::project::BuildOptions;
use crate::project::testing::{self, TestOptions};
use anyhow::Result;
use clap::Parser;
use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

/// Play or test a file that Cargo has built
#[derive(Debug, clap::Args)]
#[command(hide = true, disable_help_flag = true)]
pub struct Runner {
    file: PathBuf,
    #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
    arguments: Vec<OsString>,
}

#[derive(Parser)]
#[command(name = "cargo run --", no_binary_name = true)]
struct CargoRun {
    #[command(flatten)]
    run: Run,
}

#[derive(Parser)]
#[command(name = "cargo test --", no_binary_name = true)]
struct CargoTest {
    /// Run only the tests whose names hold this text
    filter: Option<String>,
    #[command(flatten)]
    options: TestOptions,
    /// `cargo test --quiet` passes this on.
    #[arg(long = "quiet", hide = true)]
    _quiet: bool,
}

impl Runner {
    pub fn execute(self) -> Result<ExitCode> {
        let folder = PathBuf::from(env::var_os("CARGO_MANIFEST_DIR").unwrap_or(".".into()));
        // The build script passes on the features that Cargo was asked for.
        let mut selection = match env::var("AXEL8_FEATURES") {
            Ok(names) => vec!["--no-default-features".into(), format!("--features={names}")],
            Err(_) => Vec::new(),
        };
        if holds_tests(&self.file) {
            let CargoTest { filter, options, .. } = CargoTest::parse_from(self.arguments);
            let filter = filter.unwrap_or_default();
            let tally = testing::run(&folder, &[self.file], selection, &filter, &options)?;
            return Ok(tally.exit_code());
        }
        let is_example = self.file.parent().is_some_and(|built| built.ends_with("examples"));
        selection.push(if is_example { "--example" } else { "--bin" }.into());
        selection.push(self.file.file_name().unwrap_or_default().to_string_lossy().into());

        let plays_file = !self.asks_for_a_build()
            && BuildOptions::default().build(&folder).accepts(&self.file)?;
        let cartridge = if plays_file { self.file } else { folder };
        let mut run =
            CargoRun::parse_from([cartridge.into()].into_iter().chain(self.arguments)).run;
        run.build.selection = selection;
        run.execute()
    }

    fn asks_for_a_build(&self) -> bool {
        let mut options = self.arguments.iter().filter_map(|word| word.to_str()?.split('=').next());
        options.any(|option| ["--watch", "--checked", "--gdb"].contains(&option))
    }
}

/// Cargo names only test builds `NAME-HASH`. Symbols would not show a build that has no tests yet.
fn holds_tests(file: &Path) -> bool {
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    name.rsplit_once('-')
        .is_some_and(|(_, hash)| hash.len() == 16 && u64::from_str_radix(hash, 16).is_ok())
}
