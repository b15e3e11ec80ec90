//! Projects as `axel8 new` makes them, which use nothing of the checkout.

use crate::{Outcome, axel8, outcome, root};
use std::collections::BTreeMap;
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};
use std::{env, fs, thread};
use tempfile::TempDir;

/// A project made by `axel8 new`.
#[derive(Debug)]
pub struct Project {
    /// Where it lies now.
    pub folder: PathBuf,
    home: TempDir,
}

impl Project {
    /// Makes one in a temporary folder, where nothing has been compiled.
    pub fn fresh(name: &str) -> Self {
        Self::made_with(&["new", name], name)
    }

    /// Makes one that keeps its compiled SDK from the last run of the tests. Projects that exist at
    /// the same time need different names.
    pub fn new(name: &str) -> Self {
        Self::fresh(name).moved_to_its_place(name)
    }

    /// Like [`new`](Self::new), with `--voxel`.
    pub fn voxel(name: &str) -> Self {
        Self::made_with(&["new", "--voxel", name], name).moved_to_its_place(name)
    }

    /// One that lies in `folder` already.
    pub fn at(folder: PathBuf) -> Self {
        Self { folder, home: tempfile::tempdir().expect("there is a temporary folder") }
    }

    /// A folder of this name's own, which outlasts the tests.
    pub fn place(name: &str) -> PathBuf {
        root().join("target/projects").join(name)
    }

    fn made_with(arguments: &[&str], name: &str) -> Self {
        let mut project = Self::at(PathBuf::new());
        outcome(axel8(project.home.path()).args(arguments)).success();
        project.folder = project.home.path().join(name);
        project
    }

    /// Makes the files there the same as its own, and touches no others than it must.
    fn moved_to_its_place(self, name: &str) -> Self {
        let moved = Self { folder: Self::place(name).join(name), home: self.home };
        let wanted = files_in(&self.folder);
        let found = files_in(&moved.folder);
        for left_over in found.keys().filter(|&path| !wanted.contains_key(path)) {
            fs::remove_file(moved.folder.join(left_over)).expect("the file can be removed");
        }
        for (path, bytes) in wanted.iter().filter(|&(path, bytes)| found.get(path) != Some(bytes)) {
            moved.write(path, bytes);
        }
        moved
    }

    /// Where Cargo leaves the cartridge of this name.
    pub fn built(&self, name: &str) -> PathBuf {
        self.folder.join("target").join(axel8_project::TARGET).join("debug").join(name)
    }

    /// `axel8` with these arguments, in the project's folder.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = axel8(self.home.path());
        command.current_dir(&self.folder).env("CARGO_TARGET_DIR", self.folder.join("target"));
        command.args(arguments.split_whitespace());
        command
    }

    /// Runs `axel8` to its end.
    pub fn axel8(&self, arguments: &str) -> Outcome {
        outcome(&mut self.command(arguments))
    }

    /// Runs plain `cargo` to its end, with `axel8` on the path.
    pub fn cargo(&self, arguments: &str) -> Outcome {
        outcome(&mut self.cargo_command(arguments))
    }

    /// The command that [`cargo`](Self::cargo) runs.
    pub fn cargo_command(&self, arguments: &str) -> Command {
        let axel8 = self.command("");
        let installed = Path::new(axel8.get_program()).parent().map(PathBuf::from);
        let path = env::var_os("PATH").unwrap_or_default();
        let path = env::join_paths(installed.into_iter().chain(env::split_paths(&path)));
        let mut cargo = Command::new(env!("CARGO"));
        cargo.envs(axel8.get_envs().filter_map(|(name, value)| Some((name, value?))));
        cargo.env("PATH", path.expect("the path joins")).env_remove("RUSTFLAGS");
        cargo.current_dir(&self.folder).args(arguments.split_whitespace());
        cargo
    }

    /// The text of one of its files.
    pub fn read(&self, file: &str) -> String {
        fs::read_to_string(self.folder.join(file)).expect("the file reads")
    }

    /// Writes one of its files.
    pub fn write(&self, file: impl AsRef<Path>, contents: impl AsRef<[u8]>) {
        let path = self.folder.join(file);
        fs::create_dir_all(path.with_file_name("")).expect("its folder can be made");
        fs::write(path, contents).expect("the file writes");
    }

    /// Replaces text in one of its files.
    #[track_caller]
    pub fn edit(&self, file: &str, old: &str, new: &str) {
        let text = self.read(file);
        assert!(text.contains(old), "no {old:?} in {file}");
        self.write(file, text.replace(old, new));
    }
}

/// The contents of all the files under `folder`, by their paths from it, apart from Cargo's own.
pub fn files_in(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let mut files = BTreeMap::new();
    for entry in folder.read_dir().into_iter().flatten().flatten() {
        let name = PathBuf::from(entry.file_name());
        if name == Path::new("target") || name == Path::new("Cargo.lock") {
            continue;
        } else if entry.path().is_dir() {
            let inner = files_in(&entry.path()).into_iter();
            files.extend(inner.map(|(path, bytes)| (name.join(path), bytes)));
        } else {
            files.insert(name, fs::read(entry.path()).expect("the file reads"));
        }
    }
    files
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
