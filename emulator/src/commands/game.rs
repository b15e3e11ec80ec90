//! The command line of a program that `axel8 export --exe` wrote.

use super::run::RunOptions;
use crate::terminal;
use crate::workbench::WORKBENCH;
use anyhow::{Result, bail};
use axel8_desktop::Workbench;
use axel8_machine::Parameter;
use axel8_play::CartridgeFile;
use clap::{CommandFactory, FromArgMatches, Parser};
use std::process::ExitCode;

const NOTICES: &str = include_str!("../../built/NOTICES.txt");

const NO_TOOLS: Workbench = Workbench {
    open: |_| bail!("this program plays only its own game, and its states"),
    profile: |_, _| bail!("this program has no profiler: that is in axel8"),
    ..WORKBENCH
};

#[derive(Debug, Parser)]
#[command(name = "game")]
struct Game {
    /// Print the licence notices of the console's code
    #[arg(long, alias = "licenses")]
    licences: bool,
    #[command(flatten)]
    options: RunOptions,
}

pub fn play(file: CartridgeFile, parameter: Parameter) -> Result<ExitCode> {
    let by = file.author().map(|author| format!(", by {author}")).unwrap_or_default();
    let about = terminal::printable(&format!("{}{by}. A game for AXEL-8", file.title()));
    let command = Game::command().about(about).mut_arg("gdb", |option| option.hide(true));
    let Game { licences, options } = Game::from_arg_matches(&command.get_matches())?;
    if licences {
        return terminal::print(NOTICES).map(|()| ExitCode::SUCCESS);
    }
    let mut run = options.prepare(&[])?;
    run.attendant.workbench = NO_TOOLS;
    run.default_parameter = parameter;
    run.play(file)
}
