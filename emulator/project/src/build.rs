//! Running Cargo for the machine.

use crate::settings::{PROFILE, RUST_FLAGS};
use crate::{BuildError, TARGET};
use cargo_metadata::{Artifact, Message};
use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

/// A build of the cartridges in one project.
#[derive(Debug)]
pub struct Build {
    folder: PathBuf,
    arguments: Vec<String>,
    rust_flags: Vec<String>,
}

impl Build {
    /// A build of the package in `folder`, with all that a debugger needs.
    pub fn new(folder: &Path) -> Self {
        let rust_flags = RUST_FLAGS.map(String::from).into();
        Self { folder: folder.into(), arguments: Vec::new(), rust_flags }
    }

    /// Passes more arguments to Cargo, such as `--bin NAME`.
    pub fn arguments(mut self, arguments: &[&str]) -> Self {
        self.arguments.extend(arguments.iter().map(|&argument| argument.into()));
        self
    }

    /// Keeps only symbols and line tables, and none of this machine's paths. Sources are named from
    /// `root`.
    pub fn for_shipping(mut self, root: &Path) -> Self {
        self.rust_flags.extend(path_remapping(root));
        self.arguments(&["--config", "profile.dev.debug = 'limited'"])
    }

    /// The Cargo command `verb`, set up for the machine. Nothing is left to `.cargo/config.toml`,
    /// which any `RUSTFLAGS` would override.
    pub fn command(&self, verb: &str) -> Command {
        let mut cargo = self.tool("cargo");
        cargo.env("CARGO_ENCODED_RUSTFLAGS", self.rust_flags.join("\x1f"));
        cargo.envs(env::current_exe().map(|program| ("AXEL8", program)));
        cargo.env_remove("CARGO_INCREMENTAL").args([verb, "--target", TARGET]);
        for setting in PROFILE {
            cargo.arg("--config").arg(format!("profile.dev.{setting}"));
        }
        cargo.args(&self.arguments);
        cargo
    }

    /// Builds, with the compiler's messages on standard error, and gives the cartridge file.
    pub fn run(&self) -> Result<PathBuf, BuildError> {
        match &self.executables(self.command("build"))?[..] {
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
        let mut cargo = self.command("test");
        cargo.args(["--no-run", "--bins", "--tests"]);
        let built = self.executables(cargo)?.into_iter();
        Ok(built.filter_map(|(built, path)| built.profile.test.then_some(path)).collect())
    }

    /// The top folder of the workspace that the project belongs to.
    pub fn workspace_root(&self) -> Result<PathBuf, BuildError> {
        let question = ["locate-project", "--workspace", "--message-format=plain"];
        let mut manifest = answered_path(self.tool("cargo").args(question))?;
        manifest.pop();
        Ok(manifest)
    }

    fn executables(&self, mut cargo: Command) -> Result<Vec<(Artifact, PathBuf)>, BuildError> {
        self.check_target()?;
        let messages = output(cargo.arg("--message-format=json-render-diagnostics"))?;
        let executable = |message| match message {
            Ok(Message::CompilerArtifact(artifact)) => {
                artifact.executable.clone().map(|path| (artifact, PathBuf::from(path)))
            }
            _ => None,
        };
        let mut built: Vec<_> =
            Message::parse_stream(&messages[..]).filter_map(executable).collect();
        built.sort_by(|(_, one), (_, other)| one.cmp(other));
        Ok(built)
    }

    /// Looks in the sysroot, since `rustup` does not list a target that was built locally.
    fn check_target(&self) -> Result<(), BuildError> {
        let libraries = self.ask_rustc("target-libdir")?;
        let installed = libraries.read_dir().is_ok_and(|mut files| files.next().is_some());
        if installed { Ok(()) } else { Err(BuildError::TargetMissing) }
    }

    fn ask_rustc(&self, topic: &str) -> Result<PathBuf, BuildError> {
        answered_path(self.tool("rustc").args(["--target", TARGET, "--print", topic]))
    }

    /// `cargo` or `rustc`, unless the variable of that name points elsewhere.
    fn tool(&self, name: &str) -> Command {
        let mut tool = Command::new(env::var_os(name.to_uppercase()).unwrap_or(name.into()));
        tool.current_dir(&self.folder);
        tool
    }
}

/// Flags for `rustc` that keep this machine's paths out of what it builds from `root`.
pub fn path_remapping(root: &Path) -> Vec<String> {
    let cargo_home = env::var_os("CARGO_HOME").map(PathBuf::from);
    let cargo_home = cargo_home.or_else(|| Some(env::home_dir()?.join(".cargo")));
    // A registry's folder is named after its host, so each gets a rule of its own.
    let registries = cargo_home.as_ref().and_then(|home| home.join("registry/src").read_dir().ok());
    let registries =
        registries.into_iter().flatten().flatten().map(|entry| (entry.path(), "/crates"));
    // Where the standard library's source is installed, the compiler names it by its real path.
    let toolchain = Build::new(root).ask_rustc("sysroot").ok().map(|path| (path, "/rust"));
    // Of the rules that match a path, the last applies.
    let rules = cargo_home.map(|path| (path, "/cargo")).into_iter().chain(toolchain);
    let rules = rules.chain(registries).chain([(root.into(), ".")]);
    rules.map(|(from, to)| format!("--remap-path-prefix={}={to}", from.display())).collect()
}

fn output(command: &mut Command) -> Result<Vec<u8>, BuildError> {
    let tool = command.get_program().display().to_string();
    let output = command.stderr(Stdio::inherit()).output();
    let output = output.map_err(|error| BuildError::Tool { tool, error })?;
    if output.status.success() { Ok(output.stdout) } else { Err(BuildError::Failed) }
}

fn answered_path(command: &mut Command) -> Result<PathBuf, BuildError> {
    Ok(String::from_utf8_lossy(&output(command)?).trim_end_matches(['\r', '\n']).into())
}
