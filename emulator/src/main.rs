//! `axel8`: plays, builds and profiles cartridges.

mod cartridges;
mod commands;
mod debug;
mod export;
mod headless;
mod options;
mod project;
mod workbench;

use axel8_desktop::{capture, terminal};
use clap::Parser;
use std::process::ExitCode;

fn main() -> ExitCode {
    commands::Cli::parse().execute().unwrap_or_else(|error| {
        terminal::report(format_args!("{error:#}"));
        ExitCode::FAILURE
    })
}
