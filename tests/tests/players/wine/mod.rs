//! Programs for Windows, made here and run under Wine.

use crate::{contains, export_program, highwater};
use axel8_play::save;
use axel8_tests::window::{Desktop, wait_for};
use axel8_tests::{outcome, root, test_cartridge, windows_player};
use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Mutex, MutexGuard, PoisonError};

/// A Windows on a desktop of its own. All share one drive, which is slow to make, so they take turns.
pub struct Wine {
    desktop: Desktop,
    prefix: PathBuf,
    _turn: MutexGuard<'static, ()>,
}

impl Wine {
    pub fn start() -> Self {
        static TURN: Mutex<()> = Mutex::new(());
        let _turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
        let prefix = Path::new(env!("CARGO_TARGET_TMPDIR")).join("wine");
        let wine = Self { desktop: Desktop::new(1), prefix, _turn };
        // With no window manager, Wine draws a title bar and drags windows as Windows does.
        let driver = r"HKCU\Software\Wine\X11 Driver";
        let mut set = wine.command("reg");
        set.args(["add", driver, "/v", "Managed", "/d", "N", "/f"]);
        assert!(set.stdout(std::process::Stdio::null()).status().unwrap().success());
        let library = wine.prefix.join("drive_c/windows/system32/bcryptprimitives.dll");
        compile("random.c", &library, &["-shared"]);
        wine
    }

    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = self.desktop.command("wine");
        command.arg(program).env("WINEPREFIX", &self.prefix).env("WINEDEBUG", "-all");
        // Wine would offer to download these, and would add menu entries to the real desktop.
        command.env("WINEDLLOVERRIDES", "mscoree,mshtml,winemenubuilder.exe=");
        command.env("LC_ALL", "C.UTF-8").env("AXEL8_HOME", self.desktop.home().join("player"));
        command
    }

    pub fn export(&self, cartridge: &Path, name: &str) -> PathBuf {
        let options = ["--player", windows_player().to_str().unwrap()];
        export_program(self.desktop.home(), cartridge, name, &options)
    }
}

impl Drop for Wine {
    fn drop(&mut self) {
        for option in ["--kill", "--wait"] {
            _ = Command::new("wineserver").arg(option).env("WINEPREFIX", &self.prefix).status();
        }
    }
}

fn compile(source: &str, output: &Path, options: &[&str]) {
    let mut gcc = Command::new("x86_64-w64-mingw32-gcc");
    gcc.arg(root().join("tests/tests/players/wine").join(source)).arg("-o").arg(output);
    outcome(gcc.args(["-Wall", "-Wextra", "-Werror"]).args(options)).success();
}

#[test]
#[ignore = "needs MinGW; .ci/run runs it"]
fn a_windows_program_has_no_console_and_has_the_icon_and_the_names() {
    let home = tempfile::tempdir().unwrap();
    let options = ["--player", windows_player().to_str().unwrap()];
    let path = export_program(home.path(), &highwater(), "game.exe", &options);
    let bytes = fs::read(&path).unwrap();
    let mut objdump = Command::new("x86_64-w64-mingw32-objdump");
    assert!(outcome(objdump.arg("-p").arg(&path)).success().stdout.contains("(Windows GUI)"));
    assert!(!contains(&bytes, root().to_str().unwrap()) && !contains(&bytes, ".cargo/registry"));

    let extract = |kind: &str| {
        let output = Command::new("wrestool").args(["-x", "--raw", "-t", kind]).arg(&path).output();
        output.expect("icoutils is installed").stdout
    };
    let icon = image::load_from_memory(&extract("icon")).unwrap();
    assert_eq!((icon.width(), icon.height()), (256, 256));
    for name in ["Highwater", "The AXEL-8 authors"] {
        let wide = Vec::from_iter(name.encode_utf16().flat_map(u16::to_le_bytes));
        assert!(contains(&extract("version"), wide), "{name}");
    }
}

#[test]
#[ignore = "needs Wine; .ci/run runs it"]
fn a_windows_program_plays_in_a_window_goes_on_while_it_is_dragged_and_keeps_its_save() {
    let wine = Wine::start();
    let desktop = &wine.desktop;
    fs::create_dir(desktop.home().join("Mes jeux préférés")).unwrap();
    let program = wine.export(&test_cartridge("playground"), "Mes jeux préférés/Jeu d'été.exe");
    let mut command = wine.command(&program);
    let mut window = desktop.open(Desktop::without_adapter(command.args(["--param", "count"])));
    let corner_of = |color: [u8; 3]| {
        let screen = desktop.picture(800, 600);
        screen.enumerate_pixels().find(|(.., pixel)| pixel.0 == color).map(|(x, y, _)| (x, y))
    };
    let (left, top) = wait_for("the picture", || corner_of([0x20, 0x40, 0xC0]));
    desktop.xdotool(&format!("mousemove {} {} click 1 keydown z", left + 20, top + 20));
    window.await_line("score 1");
    wait_for("the other colours", || corner_of([0xC0, 0x20, 0x20]));
    desktop.xdotool("keyup z");

    desktop.xdotool(&format!("mousemove {} {} mousedown 1", left + 100, top - 8));
    wait_for("the window to move", || {
        desktop.xdotool("mousemove_relative 2 1");
        corner_of([0x20, 0x40, 0xC0]).filter(|&(x, _)| x > left + 10)
    });
    let frames = || window.stdout().matches("frame ").count();
    let at_start = frames();
    wait_for("frames during the drag", || (frames() > at_start + 60).then_some(()));
    desktop.xdotool("mouseup 1 key alt+F4");
    wait_for("the end", || (!window.is_open()).then_some(()));
    window.close().success();

    let again =
        outcome(wine.command(&program).args(["--headless", "--player-save", "--frames", "1"]));
    assert!(again.success().stdout.starts_with("score 1\n"));
}

#[test]
#[ignore = "needs Wine; .ci/run runs it"]
fn a_save_that_a_scanner_holds_is_written_once_it_lets_go() {
    let wine = Wine::start();
    let home = wine.desktop.home();
    let program = wine.export(&test_cartridge("echo"), "echo.exe");
    compile("scanner.c", &home.join("scanner.exe"), &[]);
    let start = || {
        let options = ["--headless", "--frames", "1", "--save-file", "a.sav"];
        outcome(wine.command(&program).args(options)).success()
    };
    start();
    let scanner = wine.desktop.start("scanner", wine.command("scanner.exe").arg("a.sav"));
    wait_for("the scanner", || scanner.printed().contains("held").then_some(()));
    assert_eq!(start().stderr, "");
    assert_eq!(save::decode(&fs::read(home.join("a.sav")).unwrap()).unwrap()[0], 2);
}
