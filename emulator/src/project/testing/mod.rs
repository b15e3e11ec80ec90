//! Running a project's tests on the machine, and reporting on them.

mod case;
mod requests;
mod screenshots;

use crate::{cartridges, terminal};
use anyhow::Result;
use axel8_profiler::report::grouped;
use case::{Case, Verdict};
use screenshots::Screenshots;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

#[derive(Debug, clap::Args)]
pub struct TestOptions {
    /// Take what the tests draw as right, and write it to screenshots/
    #[arg(long)]
    refresh: bool,
    /// Print the logs of tests that pass, too
    #[arg(long, alias = "nocapture", alias = "no-capture")]
    show_output: bool,
}

/// How many tests went each way.
#[derive(Debug, Default)]
pub struct Tally {
    pub passed: usize,
    pub failed: usize,
}

impl Tally {
    pub fn exit_code(&self) -> ExitCode {
        if self.failed == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE }
    }
}

/// Runs the tests whose names hold `filter`, in cartridges that were built from `project`.
pub fn run(
    project: &Path,
    cartridges: &[PathBuf],
    filter: &str,
    options: &TestOptions,
) -> Result<Tally> {
    let screenshots = Screenshots::new(project, options.refresh);
    let mut tally = Tally::default();
    for path in cartridges {
        let file = cartridges::open(Some(path), None)?;
        let mut cases = Case::all_in(&file)?;
        cases.retain(|case| case.name.contains(filter));
        let width = cases.iter().map(|case| case.name.chars().count()).max().unwrap_or(0);
        for case in cases {
            terminal::print(format_args!("test {:width$} ", case.name))?;
            let verdict = case.run(&screenshots);
            *if verdict.result.is_ok() { &mut tally.passed } else { &mut tally.failed } += 1;
            print_verdict(&verdict, options)?;
        }
    }
    terminal::print(format_args!("{} passed, {} failed\n", tally.passed, tally.failed))?;
    Ok(tally)
}

fn print_verdict(Verdict { cycles, log, result }: &Verdict, options: &TestOptions) -> Result<()> {
    let word = if result.is_ok() { "ok" } else { "FAILED" };
    terminal::print(format_args!("{word:6} {:>13} cycles\n", grouped(*cycles)))?;
    let log = if result.is_err() || options.show_output { log } else { "" };
    let reason = result.as_ref().err().map(|error| format!("{error:#}")).unwrap_or_default();
    log.lines().chain(reason.lines()).try_for_each(|line| terminal::print(format!("    {line}\n")))
}
