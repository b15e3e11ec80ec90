//! Running Cargo for the machine.

use crate::inputs::{converted_inputs, listed_inputs};
use crate::ledger::Ledger;
use crate::settings::{CARGO_CONFIG, LOCAL_CONFIG, PROFILE, RUST_FLAGS, local_config};
use crate::tools::{self, digest, replace_file, tool};
use crate::workspace::Workspace;
use crate::{BuildError, Flavor, TARGET, hints, paths};
use cargo_metadata::diagnostic::DiagnosticLevel;
use cargo_metadata::{Artifact, Message};
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::sync::OnceLock;

/// A build of the cartridges in one project. They hold none of this computer's paths.
#[derive(Debug)]
pub struct Build {
    folder: PathBuf,
    arguments: Vec<String>,
    flavor: Flavor,
    converter: Option<PathBuf>,
    is_silent: bool,
    workspace: OnceLock<Workspace>,
}

impl Build {
    /// A build of the package in `folder`, as it is shipped.
    pub fn new(folder: &Path) -> Self {
        Self {
            folder: folder.into(),
            arguments: Vec::new(),
            flavor: Flavor::default(),
            converter: None,
            is_silent: false,
            workspace: OnceLock::new(),
        }
    }

    /// Passes more arguments to Cargo, such as `--bin NAME`.
    pub fn arguments(mut self, arguments: &[&str]) -> Self {
        self.arguments.extend(arguments.iter().map(|&argument| argument.into()));
        self
    }

    /// Builds another flavor than the shipped one.
    pub fn flavor(self, flavor: Flavor) -> Self {
        Self { flavor, ..self }
    }

    /// Names the `axel8` that converts a project's assets. Otherwise it is the one on the `PATH`.
    pub fn converter(self, converter: Option<PathBuf>) -> Self {
        Self { converter, ..self }
    }

    /// Shows the compiler's messages only if the build fails.
    pub fn silent(self) -> Self {
        Self { is_silent: true, ..self }
    }

    /// Builds, with the compiler's messages on standard error, and gives the cartridge file.
    pub fn run(&self) -> Result<PathBuf, BuildError> {
        match &self.executables(&["build"])?[..] {
            [] => Err(BuildError::NoCartridge),
            [(_, cartridge)] => Ok(cartridge.clone()),
            several => {
                let names: Vec<_> = several.iter().map(|(built, _)| &*built.target.name).collect();
                Err(BuildError::SeveralCartridges(names.join(", ")))
            }
        }
    }

    /// Builds the cartridges that hold the project's tests.
    pub fn tests(&self) -> Result<Vec<PathBuf>, BuildError> {
        let built = self.executables(&["test", "--no-run", "--bins", "--tests"])?;
        let tests = built.into_iter().filter(|(built, _)| built.profile.test);
        Ok(tests.map(|(_, path)| path).collect())
    }

    /// Whether the `cartridge` that plain Cargo has just built is as good as this build's. It is not
    /// if Cargo has overlooked a change, or has not yet been told which paths to leave out.
    pub fn accepts(&self, cartridge: &Path) -> Result<bool, BuildError> {
        let mut ledger = Ledger::read(&self.ledger()?);
        let was_overlooked = ledger.check()?;
        self.record(ledger, listed_inputs(cartridge))?;
        let was_untold = self.tell_plain_cargo(&self.remapping()?)?;
        Ok(!was_overlooked && !was_untold)
    }

    /// The files that the project's builds have read or looked for, even if they failed. It gives
    /// nothing unless this build has got as far as reading the manifest.
    pub fn inputs(&self) -> Option<Vec<PathBuf>> {
        self.workspace.get()?;
        Some(Ledger::read(&self.ledger().ok()?).into_inputs())
    }

    /// The top folder of the project's workspace, which the cartridge names its sources from.
    pub fn workspace_root(&self) -> Result<PathBuf, BuildError> {
        Ok(self.workspace()?.root.clone())
    }

    /// The Cargo command `verb`, with no more than the settings that the machine needs.
    pub fn command(&self, verb: &str) -> Command {
        self.cargo(&[verb], &[], &[])
    }

    /// Nothing is left to `.cargo/config.toml`, which any `RUSTFLAGS` would override.
    fn cargo(&self, words: &[&str], remapping: &[String], profile: &[String]) -> Command {
        let mut cargo = tool("cargo", &self.folder);
        let flags: Vec<_> = remapping.iter().map(String::as_str).chain(RUST_FLAGS).collect();
        cargo.env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f")).env_remove("CARGO_INCREMENTAL");
        cargo.envs(self.converter.iter().map(|program| ("AXEL8", program)));
        cargo.args(words).args(["--target", TARGET]);
        for setting in PROFILE.into_iter().chain(profile.iter().map(String::as_str)) {
            cargo.arg("--config").arg(format!("profile.dev.{setting}"));
        }
        cargo.args(&self.arguments);
        cargo
    }

    /// Runs Cargo in this build's flavor.
    fn compile(
        &self,
        words: &[&str],
        remapping: &[String],
        stderr: Stdio,
    ) -> Result<Output, BuildError> {
        let workspace = self.workspace()?;
        let profile = self.flavor.profile(workspace.local_packages.iter().map(String::as_str));
        let mut cargo = self.cargo(words, remapping, &profile);
        cargo.env("AXEL8_CACHE", self.cache()?).stderr(stderr);
        if let Some(folder) = self.flavor.folder() {
            // Only the finished files go there, so the flavors share all that they can.
            cargo.env("CARGO_BUILD_BUILD_DIR", &workspace.build_folder);
            cargo.arg("--target-dir").arg(workspace.target_folder.join(folder));
        }
        cargo.output().map_err(|error| BuildError::tool(&cargo, error))
    }

    fn executables(&self, words: &[&str]) -> Result<Vec<(Artifact, PathBuf)>, BuildError> {
        let remapping = self.remapping()?;
        let mut ledger = Ledger::read(&self.ledger()?);
        ledger.check()?;
        let stderr = if self.is_silent { Stdio::piped() } else { Stdio::inherit() };
        let rendered = [words, &["--message-format=json-render-diagnostics"]].concat();
        let output = self.compile(&rendered, &remapping, stderr)?;

        let mut built = Vec::new();
        let mut inputs = converted_inputs(&self.cache()?);
        for message in messages(&output) {
            match message {
                Message::BuildScriptExecuted(script) => {
                    inputs.extend(converted_inputs(script.out_dir.as_ref()));
                }
                Message::CompilerArtifact(artifact) => {
                    let Some(path) = artifact.executable.clone() else { continue };
                    inputs.extend(listed_inputs(path.as_ref()));
                    built.push((artifact, PathBuf::from(path)));
                }
                _ => {}
            }
        }
        self.record(ledger, inputs)?;
        self.tell_plain_cargo(&remapping)?;
        if !output.status.success() {
            _ = io::stderr().write_all(&output.stderr);
            return Err(BuildError::Failed { hints: self.hints(words, &remapping)? });
        }
        built.sort_by(|(_, one), (_, other)| one.cmp(other));
        Ok(built)
    }

    /// Cargo either shows errors or hands them over, so it fails a second time, unseen.
    fn hints(&self, words: &[&str], remapping: &[String]) -> Result<Vec<&'static str>, BuildError> {
        let words = [words, &["--message-format=json", "--offline"]].concat();
        let output = self.compile(&words, remapping, Stdio::null())?;
        let errors = messages(&output).filter_map(|message| match message {
            Message::CompilerMessage(said) if said.message.level == DiagnosticLevel::Error => {
                Some(said.message)
            }
            _ => None,
        });
        Ok(hints::for_errors(&errors.collect::<Vec<_>>()))
    }

    fn remapping(&self) -> Result<Vec<String>, BuildError> {
        let sysroot = tools::sysroot(&self.folder)?;
        tools::check_target(&sysroot)?;
        let Workspace { root, build_folder, .. } = self.workspace()?;
        if !paths::knows_a_registry() {
            // On a new computer, the folder that needs a rule appears with the first download.
            tools::answer(tool("cargo", &self.folder).args(["fetch", "--target", TARGET]))?;
        }
        Ok(paths::remapping(root, build_folder, Some(&sysroot)))
    }

    /// Gives plain Cargo commands the same flags, so that they share this build's files. Tells
    /// whether they had others.
    fn tell_plain_cargo(&self, remapping: &[String]) -> Result<bool, BuildError> {
        let root = &self.workspace()?.root;
        let read = |file| fs::read_to_string(root.join(file)).unwrap_or_default();
        let config = local_config(remapping);
        let is_due = read(CARGO_CONFIG).contains(LOCAL_CONFIG) && read(LOCAL_CONFIG) != config;
        if is_due {
            // If this fails, it is due again next time.
            _ = replace_file(&root.join(LOCAL_CONFIG), config.as_bytes());
        }
        Ok(is_due)
    }

    /// Adds to the ledger those inputs that people edit, and saves it.
    fn record(&self, mut ledger: Ledger, inputs: Vec<PathBuf>) -> Result<(), BuildError> {
        let Workspace { root, build_folder, .. } = self.workspace()?;
        let is_generated = |path: &PathBuf| path.starts_with(build_folder);
        let is_converter = |path: &PathBuf| self.converter.as_ref() == Some(path);
        let inputs = inputs.into_iter().map(|path| root.join(path));
        ledger.extend(inputs.filter(|path| !is_generated(path) && !is_converter(path)));
        ledger.write(&self.ledger()?);
        Ok(())
    }

    fn ledger(&self) -> Result<PathBuf, BuildError> {
        Ok(self.cache()?.join("ledger.ron"))
    }

    /// The folder for what all builds of this package share. Several may share a build folder.
    fn cache(&self) -> Result<PathBuf, BuildError> {
        let package = self.folder.canonicalize().unwrap_or(self.folder.clone());
        let name = digest(package.as_os_str().as_encoded_bytes());
        Ok(self.workspace()?.build_folder.join("axel8").join(name))
    }

    fn workspace(&self) -> Result<&Workspace, BuildError> {
        if let Some(known) = self.workspace.get() {
            return Ok(known);
        }
        let found = Workspace::around(&self.folder)?;
        Ok(self.workspace.get_or_init(|| found))
    }
}

fn messages(output: &Output) -> impl Iterator<Item = Message> {
    Message::parse_stream(&output.stdout[..]).flatten()
}
