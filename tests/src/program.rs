//! The real `axel8` program.

use crate::root;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

/// A command that runs `axel8`, built with the same profile as the caller. It has no display, and
/// `home` stands in for the user's folders and is its working folder.
pub fn axel8(home: &Path) -> Command {
    static BUILT: LazyLock<PathBuf> = LazyLock::new(|| {
        // The whole workspace is selected so that features match, and nothing is compiled twice.
        let cargo = escargot::CargoBuild::new().manifest_path(root().join("Cargo.toml"));
        let built = cargo.arg("--workspace").bin("axel8").current_release().run();
        built.expect("axel8 builds").path().into()
    });
    let mut command = Command::new(&*BUILT);
    command.current_dir(home).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
    command.env("AXEL8_HOME", home.join("player"));
    command
}

/// `command`, with at most 1 GB of memory. Only Linux enforces that.
pub fn with_one_gigabyte(command: &Command) -> Command {
    after_shell_line(if cfg!(target_os = "linux") { "ulimit -v 1000000" } else { ":" }, command)
}

/// `command`, unable to make any file longer than 512 bytes, as on a full disk.
pub fn with_a_full_disk(command: &Command) -> Command {
    after_shell_line("trap '' XFSZ && ulimit -S -f 1", command)
}

fn after_shell_line(line: &str, command: &Command) -> Command {
    let mut shell = Command::new("sh");
    shell.args(["-c", &format!("{line} && exec \"$@\""), "sh"]);
    shell.arg(command.get_program()).args(command.get_args());
    shell.current_dir(command.get_current_dir().expect("it has a working folder"));
    for (name, value) in command.get_envs() {
        match value {
            Some(value) => shell.env(name, value),
            None => shell.env_remove(name),
        };
    }
    shell
}

/// The memory that a running process holds, as Linux's `/proc` tells it: now for the `field`
/// `VmRSS`, and at most for `VmHWM`.
pub fn megabytes_held(process_id: u32, field: &str) -> Option<f64> {
    let status = fs::read_to_string(format!("/proc/{process_id}/status")).ok()?;
    let value = status.lines().find_map(|line| line.strip_prefix(field)?.strip_prefix(':'))?;
    Some(value.trim().strip_suffix(" kB")?.parse::<f64>().ok()? * 1024.0 / 1e6)
}

/// How a program ended, and what it printed.
#[derive(Debug)]
pub struct Outcome {
    /// Its exit status, unless a signal ended it.
    pub status: Option<i32>,
    /// Its standard output.
    pub stdout: String,
    /// Its standard error.
    pub stderr: String,
}

/// Runs a command to its end.
pub fn outcome(command: &mut Command) -> Outcome {
    let output = command.output().unwrap_or_else(|error| panic!("cannot run {command:?}: {error}"));
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    Outcome {
        status: output.status.code(),
        stdout: text(&output.stdout),
        stderr: text(&output.stderr),
    }
}

impl Outcome {
    /// Panics unless the program succeeded.
    #[track_caller]
    pub fn success(self) -> Self {
        assert_eq!(self.status, Some(0), "{}\n{}", self.stdout, self.stderr);
        self
    }

    /// Panics unless the program failed cleanly, with each of `words` on standard error.
    #[track_caller]
    pub fn failure(self, words: &[&str]) -> Self {
        assert!(self.status.is_some_and(|status| status != 0), "{self:?}");
        assert!(!self.stderr.contains("panicked at"), "{}", self.stderr);
        assert!(
            words.iter().all(|word| self.stderr.contains(word)),
            "no {words:?} in {}",
            self.stderr
        );
        self
    }
}
