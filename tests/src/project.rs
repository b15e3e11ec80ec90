//! Fresh projects, outside the checkout.

use crate::{Outcome, axel8, outcome, root};
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};
use std::{env, fs, thread};
use tempfile::TempDir;

/// A project made by `axel8 new`, in a temporary folder.
#[derive(Debug)]
pub struct Project {
    /// Where it lies now.
    pub folder: PathBuf,
    /// Where Cargo builds it. Projects share this, so that the SDK's dependencies compile once.
    pub target: PathBuf,
    home: TempDir,
}

impl Project {
    /// Makes one. Projects that exist at the same time need different names.
    pub fn new(name: &str) -> Self {
        let home = tempfile::tempdir().expect("there is a temporary folder");
        outcome(axel8(home.path()).args(["new", name])).success();
        Self { folder: home.path().join(name), target: root().join("target/projects"), home }
    }

    /// `axel8` with these arguments, in the project's folder.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = axel8(self.home.path());
        command.current_dir(&self.folder).env("CARGO_TARGET_DIR", &self.target);
        command.args(arguments.split_whitespace());
        command
    }

    /// Runs `axel8` to its end.
    pub fn axel8(&self, arguments: &str) -> Outcome {
        outcome(&mut self.command(arguments))
    }

    /// Runs plain `cargo` to its end, with `axel8` on the path.
    pub fn cargo(&self, arguments: &str) -> Outcome {
        let axel8 = self.command("");
        let installed = Path::new(axel8.get_program()).parent().map(PathBuf::from);
        let path = env::var_os("PATH").unwrap_or_default();
        let path = env::join_paths(installed.into_iter().chain(env::split_paths(&path)));
        let mut cargo = Command::new(env!("CARGO"));
        cargo.envs(axel8.get_envs().filter_map(|(name, value)| Some((name, value?))));
        cargo.env("PATH", path.expect("the path joins")).env_remove("RUSTFLAGS");
        outcome(cargo.current_dir(&self.folder).args(arguments.split_whitespace()))
    }

    /// The text of one of its files.
    pub fn read(&self, file: &str) -> String {
        fs::read_to_string(self.folder.join(file)).expect("the file reads")
    }

    /// Writes one of its files.
    pub fn write(&self, file: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.folder.join(file), contents).expect("the file writes");
    }

    /// Replaces text in one of its files.
    #[track_caller]
    pub fn edit(&self, file: &str, old: &str, new: &str) {
        let text = self.read(file);
        assert!(text.contains(old), "no {old:?} in {file}");
        self.write(file, text.replace(old, new));
    }
}

/// A program that goes on running, until this is dropped.
#[derive(Debug)]
pub struct Running {
    child: Child,
    lines: Receiver<String>,
}

impl Running {
    /// Starts it.
    pub fn start(command: &mut Command) -> Self {
        let child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn();
        let mut child = child.expect("the program starts");
        let (sender, lines) = mpsc::channel();
        forward(child.stdout.take().expect("it is piped"), sender.clone());
        forward(child.stderr.take().expect("it is piped"), sender);
        Self { child, lines }
    }

    /// What it prints on either stream, up to the next line that holds `text`, that line included.
    #[track_caller]
    pub fn lines_until(&self, text: &str) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        let deadline = Instant::now() + Duration::from_secs(600);
        while !lines.last().is_some_and(|line| line.contains(text)) {
            let wait = deadline.saturating_duration_since(Instant::now());
            match self.lines.recv_timeout(wait) {
                Ok(line) if !wait.is_zero() => lines.push(line),
                _ => panic!("no {text:?} in:\n{}", lines.join("\n")),
            }
        }
        lines
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

fn forward(stream: impl Read + Send + 'static, lines: Sender<String>) {
    let read = BufReader::new(stream).lines().map_while(Result::ok);
    thread::spawn(move || read.into_iter().try_for_each(|line| lines.send(line)));
}
