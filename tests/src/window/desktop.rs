//! Xvfb with no window manager, driven by xdotool.

use super::process::{Process, Started, wait_for};
use crate::{Outcome, axel8, outcome};
use image::{Rgb, RgbImage};
use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{BufRead, BufReader, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use tempfile::TempDir;

/// A display and a player's home folder, with no sound card. Windows open at its top left.
#[derive(Debug)]
pub struct Desktop {
    server: Process,
    display: String,
    home: TempDir,
}

/// `axel8`, running on a [`Desktop`].
#[derive(Debug)]
pub struct Window<'a> {
    desktop: &'a Desktop,
    process: Process,
    id: String,
}

impl Desktop {
    /// Starts one whose windows open at `scale` times the size of the screen.
    pub fn new(scale: u32) -> Self {
        let desktop = Self::sized(800, 600);
        desktop.set_settings(&format!("(scale: {scale})"));
        desktop
    }

    /// Starts one whose display has this many pixels.
    pub fn sized(width: u32, height: u32) -> Self {
        let home = tempfile::tempdir().expect("there is a temporary folder");
        let mut server = Command::new("Xvfb")
            .args(["-screen", "0", &format!("{width}x{height}x24")])
            .args("-displayfd 1 -nolisten tcp -noreset -nocursor -fbdir".split(' '))
            .arg(home.path())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .expect("Xvfb is installed");
        let mut lines = BufReader::new(server.stdout.take().expect("it is piped")).lines();
        let number = lines.next().and_then(Result::ok).expect("Xvfb starts");
        let desktop = Self { server: Process(server), display: format!(":{number}"), home };
        fs::write(desktop.sound_config(), "").expect("the home is writable");
        desktop.xdotool(&format!("mousemove {} {}", width - 1, height - 1));
        desktop
    }

    /// The player's home, which is also the program's working folder.
    pub fn home(&self) -> &Path {
        self.home.path()
    }

    pub(super) fn sound_config(&self) -> PathBuf {
        self.home().join("alsa.conf")
    }

    /// Ends the X server, as logging out or a lost connection does.
    pub fn end_display(&self) {
        outcome(Command::new("sh").args(["-c", &format!("kill {}", self.server.0.id())])).success();
    }

    /// Writes the settings file.
    pub fn set_settings(&self, text: &str) {
        let folder = self.home().join("config/axel8");
        let written = fs::create_dir_all(&folder).and(fs::write(folder.join("settings.ron"), text));
        written.expect("the home is writable");
    }

    /// Changes the keyboard's layout.
    pub fn set_layout(&self, layout: &str) {
        // The keyboard that xdotool types on keeps a layout only once it has been used.
        self.xdotool("key Shift_L");
        outcome(Command::new("setxkbmap").arg(layout).env("DISPLAY", &self.display)).success();
    }

    /// A command that runs `axel8` here.
    pub fn axel8(&self) -> Command {
        self.command(axel8(self.home()).get_program())
    }

    /// A command that runs any program here.
    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.home()).env_remove("WAYLAND_DISPLAY");
        command.env("DISPLAY", &self.display).env("WINIT_X11_SCALE_FACTOR", "1");
        // The folders that a player has by default.
        command.env_remove("AXEL8_HOME").env("XDG_DATA_HOME", self.home().join("data"));
        command.env("XDG_CONFIG_HOME", self.home().join("config"));
        command.env("XDG_RUNTIME_DIR", self.home()).env("ALSA_CONFIG_PATH", self.sound_config());
        command
    }

    /// Hides every Vulkan and OpenGL driver from a command.
    pub fn without_adapter(command: &mut Command) -> &mut Command {
        let lists = ["VK_DRIVER_FILES", "VK_ICD_FILENAMES", "__EGL_VENDOR_LIBRARY_FILENAMES"];
        command.envs(lists.map(|variable| (variable, "/no-driver.json")))
    }

    /// Starts a command, with its output in the home's `NAME.log`.
    pub fn start(&self, name: &str, command: &mut Command) -> Started {
        let log = self.home().join(name).with_extension("log");
        let file = File::create(&log).expect("the home is writable");
        let child = command.stderr(file.try_clone().expect("it is a file")).stdout(file).spawn();
        Started { process: Process(child.expect("it is installed")), log }
    }

    /// The id of a window on show that matches xdotool's search, such as `--name Weston`.
    pub fn find_window(&self, search: &str) -> Option<String> {
        let found = self.try_xdotool(&format!("search --onlyvisible {search}")).stdout;
        found.lines().next().map(String::from)
    }

    /// Waits for a window with this in its name, and gives its id.
    pub fn await_window(&self, name: &str) -> String {
        wait_for(name, || self.find_window(&format!("--name {name}")))
    }

    /// Starts a command from [`axel8`](Self::axel8), and waits for its window. It has no focus yet.
    pub fn open(&self, command: &mut Command) -> Window<'_> {
        let file = |name| File::create(self.home().join(name)).expect("the home is writable");
        let child = command.stdout(file("stdout")).stderr(file("stderr")).spawn();
        let process = Process(child.expect("axel8 starts"));
        let mut window = Window { desktop: self, process, id: String::new() };
        window.id = wait_for("the window", || {
            assert!(window.is_open(), "{}", window.stderr());
            self.find_window("--name AXEL-8")
        });
        window
    }

    /// Runs xdotool with these words, and gives what it prints.
    #[track_caller]
    pub fn xdotool(&self, words: &str) -> String {
        self.try_xdotool(words).success().stdout
    }

    fn try_xdotool(&self, words: &str) -> Outcome {
        outcome(Command::new("xdotool").args(words.split(' ')).env("DISPLAY", &self.display))
    }

    /// Waits until the player has a state, and gives its path.
    pub fn await_state(&self) -> PathBuf {
        wait_for("a state", || {
            let files = self.home().join("data/axel8/states").read_dir().ok()?.flatten();
            files.map(|file| file.path()).find(|path| path.extension() == Some("state".as_ref()))
        })
    }

    /// One row of the display, in its own format. It is quick enough to see every picture.
    pub fn row(&self, y: u32) -> Vec<u8> {
        let mut dump = File::open(self.screen_dump()).expect("Xvfb keeps its screen there");
        let mut header = [0; 100];
        dump.read_exact(&mut header).expect("it has a header");
        let (start, stride) = rows_of(&header);
        let mut row = vec![0; stride as usize];
        let place = SeekFrom::Start((start + y * stride).into());
        dump.seek(place).and_then(|_| dump.read_exact(&mut row)).expect("it has that row");
        row
    }

    fn screen_dump(&self) -> PathBuf {
        self.home().join("Xvfb_screen0")
    }

    /// The top left of the display.
    pub fn picture(&self, width: u32, height: u32) -> RgbImage {
        let dump = fs::read(self.screen_dump()).expect("Xvfb keeps its screen there");
        let (start, stride) = rows_of(&dump);
        RgbImage::from_fn(width, height, |x, y| {
            let pixel = &dump[(start + y * stride + x * 4) as usize..];
            Rgb([pixel[2], pixel[1], pixel[0]])
        })
    }
}

/// Where the rows of an X window dump start, and how far apart they are. A dump is a header of
/// big-endian words, a colour table, and rows of BGRX.
fn rows_of(dump: &[u8]) -> (u32, u32) {
    let word = |index: usize| u32::from_be_bytes(dump.as_chunks().0[index]);
    (word(0) + 12 * word(19), word(12))
}

impl Window<'_> {
    /// Runs one of xdotool's commands on this window, such as `windowsize` with `640 480`.
    pub fn command(&self, name: &str, arguments: &str) -> String {
        self.desktop.xdotool(format!("{name} {} {arguments}", self.id).trim_end())
    }

    /// Its id on the display.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// Gives it the keyboard.
    pub fn focus(&self) {
        self.command("windowfocus --sync", "");
    }

    /// The program's process.
    pub fn process_id(&self) -> u32 {
        self.process.0.id()
    }

    /// The cartridge's log so far.
    pub fn stdout(&self) -> String {
        self.printed("stdout")
    }

    /// The program's messages so far.
    pub fn stderr(&self) -> String {
        self.printed("stderr")
    }

    fn printed(&self, name: &str) -> String {
        fs::read_to_string(self.desktop.home().join(name)).expect("it is text")
    }

    /// Waits until the log ends with `line`.
    #[track_caller]
    pub fn await_last_line(&self, line: &str) {
        wait_for(line, || self.stdout().ends_with(&format!("{line}\n")).then_some(()));
    }

    /// Waits until the log has a line that starts with `words`, and gives the first.
    #[track_caller]
    pub fn await_line(&self, words: &str) -> String {
        let find = |log: String| {
            let mut lines = log.split_inclusive('\n').filter_map(|line| line.strip_suffix('\n'));
            lines.find(|line| line.starts_with(words)).map(String::from)
        };
        wait_for(words, || find(self.stdout()))
    }

    /// Whether the program still runs.
    pub fn is_open(&mut self) -> bool {
        self.process.is_running()
    }

    /// Asks the program to end, and waits until it has.
    pub fn close(mut self) -> Outcome {
        self.process.terminate();
        let status = wait_for("the end", || self.process.0.try_wait().expect("it is our child"));
        Outcome { status: status.code(), stdout: self.stdout(), stderr: self.stderr() }
    }
}
