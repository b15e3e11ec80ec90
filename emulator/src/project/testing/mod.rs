//! Running a project's tests on the machine, and reporting on them.

mod case;
mod checks;
mod requests;
mod run;
mod screenshots;

use super::BuildOptions;
use crate::{cartridges, terminal};
use anyhow::{Context, Result};
use axel8_play::CartridgeFile;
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
    /// Do not run the tests a second time, with overflow checks and debug assertions
    #[arg(long)]
    unchecked: bool,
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

/// Runs the tests whose names hold `filter`, in `cartridges` that were built from `project` with the
/// Cargo arguments in `selection`.
pub fn run(
    project: &Path,
    cartridges: &[PathBuf],
    selection: Vec<String>,
    filter: &str,
    options: &TestOptions,
) -> Result<Tally> {
    let files = open_all(cartridges)?;
    let mut cases = Case::all_in(&files)?;
    cases.retain(|case| case.name.contains(filter));
    let checked_files = match options.unchecked || cases.is_empty() {
        true => Vec::new(),
        false => build_checked(project, selection)?,
    };
    let checked_cases = Case::all_in(&checked_files)?;

    let mut screenshots = Screenshots::new(project, options.refresh);
    let mut tally = Tally::default();
    let width = cases.iter().map(|case| case.name.chars().count()).max().unwrap_or(0);
    for case in cases {
        terminal::print(format_args!("test {:width$} ", case.name))?;
        // A test under `#[cfg(not(debug_assertions))]` has none.
        let twin =
            checked_cases.iter().find(|twin| twin.unit == case.unit && twin.name == case.name);
        let verdict = case.judge(twin, &mut screenshots);
        match verdict.result {
            Ok(()) => tally.passed += 1,
            Err(_) => tally.failed += 1,
        }
        print_verdict(&verdict, options)?;
    }
    terminal::print(format_args!("{} passed, {} failed\n", tally.passed, tally.failed))?;
    Ok(tally)
}

fn build_checked(project: &Path, selection: Vec<String>) -> Result<Vec<CartridgeFile>> {
    let options = BuildOptions { checked: true, debuggable: false, selection };
    // Its warnings are those of the shipped build, which have just been shown.
    let built = options.build(project).silent().tests();
    open_all(&built.context("with checks on, which --unchecked leaves out")?)
}

fn open_all(paths: &[PathBuf]) -> Result<Vec<CartridgeFile>> {
    paths.iter().map(|path| cartridges::open(Some(path), None)).collect()
}

fn print_verdict(Verdict { cycles, log, result }: &Verdict, options: &TestOptions) -> Result<()> {
    let word = if result.is_ok() { "ok" } else { "FAILED" };
    terminal::print(format_args!("{word:6} {:>13} cycles\n", grouped(*cycles)))?;
    let log = if result.is_err() || options.show_output { log } else { "" };
    let reason = result.as_ref().err().map(|error| format!("{error:#}")).unwrap_or_default();
    log.lines().chain(reason.lines()).try_for_each(|line| terminal::print(format!("    {line}\n")))
}
