//! `axel8 test`

use crate::project::testing::{self, TestOptions};
use crate::project::{self, BuildOptions};
use anyhow::{Result, ensure};
use std::path::PathBuf;
use std::process::ExitCode;

/// Run a project's tests on the machine, and print each one's cycles
#[derive(Debug, clap::Args)]
pub struct Test {
    /// The project [default: the one that the working folder lies in]
    #[arg(value_name = "DIR")]
    folder: Option<PathBuf>,
    /// Run only the tests whose names hold this text
    #[arg(long, value_name = "TEXT")]
    filter: Option<String>,
    #[command(flatten)]
    options: TestOptions,
}

impl Test {
    pub fn execute(self) -> Result<ExitCode> {
        let folder = axel8_project::locate(self.folder.as_deref())?;
        project::compare_sdk(&folder)?;
        let cartridges = BuildOptions::default().build(&folder).tests()?;
        let filter = self.filter.unwrap_or_default();
        let tally = testing::run(&folder, &cartridges, Vec::new(), &filter, &self.options)?;
        ensure!(
            tally.passed + tally.failed > 0,
            "no test ran: none that is named in `axel8_sdk::tests!` matches {filter:?}"
        );
        Ok(tally.exit_code())
    }
}
