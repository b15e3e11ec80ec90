//! Running `cargo build` for the machine.

use cargo_metadata::Message;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, io};

/// The Rust target that cartridges are compiled for.
pub const TARGET: &str = "riscv32im-unknown-none-elf";

/// Set here and not in `.cargo/config.toml`, which any `RUSTFLAGS` would override.
const RUST_FLAGS: [&str; 3] =
    ["-Ctarget-feature=+zbb", "-Clink-arg=-Taxel8.x", "-Clink-arg=--nmagic"];

/// The profile `cartridge`. It is the same for every project, so that cycle counts are too.
const PROFILE: [&str; 5] =
    ["inherits='release'", "lto='fat'", "codegen-units=1", "panic='abort'", "strip=false"];

/// Why no cartridge was built.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum BuildError {
    #[error("cannot run cargo: {0}")]
    Cargo(#[from] io::Error),
    #[error("the cartridge did not build")]
    Failed,
    #[error("the project builds no cartridge")]
    NoCartridge,
}

/// A build of the cartridges in one project.
#[derive(Debug)]
pub struct Build {
    folder: PathBuf,
    arguments: Vec<String>,
    rust_flags: Vec<String>,
    debug_info: &'static str,
}

impl Build {
    /// A build of the package in `folder`, with all that a debugger needs.
    pub fn new(folder: &Path) -> Self {
        let rust_flags = RUST_FLAGS.map(String::from).into();
        Self { folder: folder.into(), arguments: Vec::new(), rust_flags, debug_info: "full" }
    }

    /// Passes more arguments to Cargo, such as `--bin NAME`.
    pub fn arguments(mut self, arguments: &[&str]) -> Self {
        self.arguments.extend(arguments.iter().map(|&argument| argument.into()));
        self
    }

    /// Keeps only symbols and line tables, and none of this machine's paths. Sources are named from
    /// `root`.
    pub fn for_shipping(mut self, root: &Path) -> Self {
        let cargo_home = env::var_os("CARGO_HOME").map(PathBuf::from);
        let cargo_home = cargo_home.or_else(|| Some(env::home_dir()?.join(".cargo")));
        // A registry's folder is named after its host, so each gets a rule of its own.
        let registries = cargo_home.and_then(|home| home.join("registry/src").read_dir().ok());
        let registries =
            registries.into_iter().flatten().flatten().map(|entry| (entry.path(), "/crates"));
        for (from, to) in registries.chain([(root.into(), ".")]) {
            self.rust_flags.push(format!("--remap-path-prefix={}={to}", from.display()));
        }
        self.debug_info = "limited";
        self
    }

    /// The Cargo command `verb`, set up for the machine.
    pub fn command(&self, verb: &str) -> Command {
        let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
        cargo
            .current_dir(&self.folder)
            .env("CARGO_ENCODED_RUSTFLAGS", self.rust_flags.join("\x1f"));
        cargo.args([verb, "--target", TARGET, "--profile", "cartridge"]);
        for setting in PROFILE.into_iter().chain([&*format!("debug='{}'", self.debug_info)]) {
            cargo.arg("--config").arg(format!("profile.cartridge.{setting}"));
        }
        cargo.args(&self.arguments);
        cargo
    }

    /// Builds, with the compiler's messages on standard error, and gives the cartridge file.
    pub fn run(&self) -> Result<PathBuf, BuildError> {
        let mut cargo = self.command("build");
        let output = cargo
            .arg("--message-format=json-render-diagnostics")
            .stderr(Stdio::inherit())
            .output()?;
        if !output.status.success() {
            return Err(BuildError::Failed);
        }
        let executable = |message| match message {
            Ok(Message::CompilerArtifact(artifact)) => artifact.executable,
            _ => None,
        };
        let cartridge = Message::parse_stream(&output.stdout[..]).filter_map(executable).last();
        cartridge.map(Into::into).ok_or(BuildError::NoCartridge)
    }
}
