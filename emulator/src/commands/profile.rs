//! `axel8 profile`

use crate::debug::PAGE_CONTENTS;
use crate::options::{BootOptions, Source};
use crate::{cartridges, debug, terminal};
use anyhow::{Context, Result, bail, ensure};
use axel8_desktop::files::Files;
use axel8_desktop::output::{Kind, Output, Outputs};
use axel8_machine::{Input, Machine, Status};
use axel8_play::{Launch, Shelf, save};
use axel8_profiler::report::{self, Baseline, Libraries, Listing, grouped};
use axel8_profiler::{Recording, profile};
use indicatif::{ProgressBar, ProgressStyle};
use std::io::{self, Write};
use std::num::NonZeroU64;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

const DEFAULT_FRAMES: u64 = 600;
const NO_PICTURES: &str = "no picture was finished after start-up";
/// Ten times the usual size. Reading one may take over ten times its size in memory.
const MAX_BASELINE_BYTES: u64 = 32 << 20;
/// A run that is over sooner shows no progress.
const QUIET_TIME: Duration = Duration::from_millis(500);
/// Frames between looks at the clock.
const PROGRESS_STEP: u64 = 32;

/// Run a cartridge headless, and show where its cycles went
#[derive(Debug, clap::Args)]
pub struct Profile {
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    boot: BootOptions,
    /// Stop after this many frames, of 1/60 s each [default: the recording's length, or 600]
    #[arg(long, value_name = "N")]
    frames: Option<NonZeroU64>,
    /// Leave out the frames before this one
    #[arg(long, value_name = "FRAME", default_value_t = 0)]
    from: u64,
    /// Show this picture's detail too (may be repeated)
    #[arg(long, value_name = "N")]
    picture: Vec<u64>,
    /// Show this many rows in each list
    #[arg(long, value_name = "N", default_value_t = 6)]
    top: usize,
    /// List the functions and lines of the SDK and other libraries, and not your lines that use them
    #[arg(long)]
    libraries: bool,
    /// List the instructions of the functions whose names contain this, with their cycles
    #[arg(long, value_name = "NAME")]
    annotate: Option<String>,
    /// Show what got dearer or cheaper since an earlier --json, in the report and the page
    #[arg(long, value_name = "OLD.json")]
    baseline: Option<PathBuf>,
    /// Fail if a picture after start-up costs more than this
    #[arg(long, value_name = "N")]
    max_cycles: Option<u64>,
    /// Fail if the statics and the deepest stack take more RAM than this
    #[arg(long, value_name = "BYTES")]
    max_ram: Option<u64>,
    /// Write a page with a timeline, flame graphs, annotated code and heat maps
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Write the profile as JSON
    #[arg(long, value_name = "FILE")]
    json: Option<PathBuf>,
    /// Write collapsed stacks, for flame graph tools
    #[arg(long, value_name = "FILE")]
    folded: Option<PathBuf>,
}

impl Profile {
    pub fn execute(self) -> Result<ExitCode> {
        // Bad paths are found before the run, which may be long.
        let named = [&self.boot.input, &self.boot.save_file, &self.baseline].map(Option::as_deref);
        let mut outputs = Outputs::reading(self.source.inputs().into_iter().chain(named));
        let json = outputs.claim_any("--json", &self.json, Kind::Json)?;
        let folded = outputs.claim_any("--folded", &self.folded, Kind::Stacks)?;
        let html = outputs.claim_any("--html", &self.html, Kind::Page)?;
        let baseline = self.baseline.as_deref().map(read_baseline).transpose()?;
        let launch = self.boot.launch(self.source.open()?)?;
        outputs.also_reading(cartridges::inputs_of(&launch.file))?;

        let input_at = |frame| launch.input_at(frame);
        let mut recording = self.record(&launch, &input_at)?;
        let mut detailed = self.picture.clone();
        if self.json.is_some() {
            detailed.extend(recording.worst_pictures());
        }
        let profile = recording.profile(launch.file.title(), &detailed)?;

        write(json, |out| report::json(&profile, out))?;
        write(folded, |out| report::folded(&profile, out))?;
        write(html, |out| {
            let spinner = ProgressBar::new_spinner().with_message("writing the page");
            spinner.enable_steady_tick(QUIET_TIME);
            let page = debug::page(&launch.file, &mut recording, &profile, baseline.as_ref());
            spinner.finish_and_clear();
            out.write_all(page.as_bytes())
        })?;

        let libraries = if self.libraries { Libraries::Open } else { Libraries::Charged };
        let listing = Listing { rows: self.top, libraries };
        terminal::print(report::text(&profile, &self.picture, listing))?;
        if let Some(baseline) = baseline {
            ensure!(
                profile.summary.cycles.max > 0,
                "--baseline has nothing to compare: {NO_PICTURES}"
            );
            terminal::print(baseline.compare(&profile, listing))?;
        }
        if let Some(name) = &self.annotate {
            let listing = report::annotated(recording.program(), &profile, name).to_string();
            ensure!(!listing.is_empty(), "no function that ran has {name:?} in its name");
            terminal::print(listing)?;
        }
        if let Some(page) = &self.html {
            terminal::print(format_args!(
                "\nWrote {}. It holds {PAGE_CONTENTS}.\n",
                page.display()
            ))?;
        }
        report_fault(&launch, recording.machine());
        self.max_cycles.map_or(Ok(()), |limit| check_cycles(&profile.summary, limit))?;
        self.max_ram.map_or(Ok(()), |limit| check_ram(&profile.summary.memory, limit))?;
        Ok(axel8_desktop::exit_status(recording.machine()))
    }

    /// A machine at reset. A profile reads the save that the options name, and never writes it.
    fn machine(&self, launch: &Launch) -> Result<Machine> {
        let files = Files { saves: self.boot.saves()?.unwrap_or_default(), states: None };
        let (stored, warning) =
            files.save(&launch.file).map_or((save::EMPTY, None), |it| save::load(&it));
        warning.into_iter().for_each(|warning| terminal::report(warning.text));
        launch.replay_warning().into_iter().for_each(terminal::report);
        Ok(launch.boot(stored))
    }

    fn record<'a>(
        &self,
        launch: &'a Launch,
        input_at: &'a dyn Fn(u64) -> Input,
    ) -> Result<Recording<'a>> {
        let recorded = launch.script.as_ref().and_then(|script| script.frames);
        let from = self.from;
        let end = self.frames.map(u64::from).or(recorded).unwrap_or(DEFAULT_FRAMES);
        ensure!(
            from < end,
            "--from {from} leaves nothing to profile: --frames ends the run at {end}"
        );
        // The bar draws itself only on a terminal.
        let style =
            ProgressStyle::with_template("profiling {wide_bar} frame {pos} of {len}, {eta} left")?;
        let bar = ProgressBar::new(end).with_style(style);
        let program = debug::program(&launch.file);
        let recording =
            Recording::run(program, self.machine(launch)?, from..end, input_at, &mut |machine| {
                if machine.frames() % PROGRESS_STEP == 0 && bar.elapsed() > QUIET_TIME {
                    bar.set_position(machine.frames());
                }
            });
        bar.finish_and_clear();
        let machine = recording.machine();
        if machine.frames() <= self.from && *machine.status() != Status::Running {
            report_fault(launch, machine);
            bail!("the cartridge stopped in frame {}, before --from", machine.frames() - 1);
        }
        Ok(recording)
    }
}

fn write(
    output: Option<Output>,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<()> {
    let Some(mut file) = output.as_ref().map(Output::create).transpose()? else { return Ok(()) };
    fill(&mut file)?;
    file.finish()
}

fn report_fault(launch: &Launch, machine: &Machine) {
    debug::fault_report(&launch.file, machine).into_iter().for_each(terminal::report);
}

fn read_baseline(path: &Path) -> Result<Baseline> {
    Baseline::parse(&axel8_files::read(path, MAX_BASELINE_BYTES)?)
        .with_context(|| format!("cannot use {} as a baseline", path.display()))
}

fn check_ram(memory: &profile::Memory, limit: u64) -> Result<()> {
    let [statics, stack] = [memory.statics, memory.stack].map(u64::from);
    let fits = statics + stack <= limit;
    let [used, statics, stack, allowed] = [statics + stack, statics, stack, limit].map(grouped);
    ensure!(
        fits,
        "the run took {used} bytes of RAM ({statics} of statics and {stack} of stack), \
         and --max-ram allows {allowed}"
    );
    Ok(())
}

/// A picture that was never finished counts with what it has cost so far.
fn check_cycles(summary: &profile::Summary, limit: u64) -> Result<()> {
    let unfinished = (summary.timeline.first + summary.pictures, summary.unfinished_cycles);
    let worst = summary.worst_picture.map(|number| (number, summary.cycles.max));
    match worst
        .into_iter()
        .chain([unfinished])
        .find(|&(number, cycles)| number > 0 && cycles > limit)
    {
        Some((number, cycles)) => bail!(
            "picture {number} cost {} cycles, and --max-cycles allows {}",
            grouped(cycles),
            grouped(limit)
        ),
        None if worst.is_none() => {
            bail!("--max-cycles has nothing to check: {NO_PICTURES}")
        }
        None => Ok(()),
    }
}
