//! The core in Debian's RetroArch.

use crate::built_in;
use axel8_play::Script;
use axel8_sdk::Buttons;
use axel8_tests::front_end::Core;
use axel8_tests::window::{Desktop, Started, wait_for};
use axel8_tests::{libretro_core, root, test_cartridge};
use std::collections::BTreeMap;
use std::fs;
use std::net::TcpListener;
use std::path::Path;

/// It draws in software, logs all, and tells no server on the internet about a game.
const SETTINGS: &str = r#"
video_driver = "sdl2"
input_driver = "sdl2"
audio_driver = "null"
menu_driver = "rgui"
video_scale = "1"
video_font_enable = "false"
vrr_runloop_enable = "true"
pause_nonactive = "false"
gamemode_enable = "false"
suspend_screensaver_enable = "false"
config_save_on_exit = "false"
quit_press_twice = "false"
log_verbosity = "true"
libretro_log_level = "0"
savefile_directory = "~/"
savestate_directory = "~/"
libretro_directory = "~/"
netplay_public_announce = "false"
netplay_nat_traversal = "false"
netplay_use_mitm_server = "false"
"#;

fn start(desktop: &Desktop, more_settings: &str, arguments: &[&str]) -> Started {
    let info = root().join("emulator/libretro");
    let settings = format!(
        "{SETTINGS}libretro_info_path = {info:?}\ncore_info_cache_enable = \"false\"\n{more_settings}"
    );
    fs::write(desktop.home().join("retroarch.cfg"), settings).unwrap();
    // RetroArch finds a core's `.info` by the name of its file.
    let core = desktop.home().join("axel8_libretro.so");
    fs::copy(libretro_core(), &core).unwrap();
    let mut command = desktop.command("retroarch");
    command.env("HOME", desktop.home()).env("SDL_RENDER_DRIVER", "software");
    command.args(["--config", "retroarch.cfg", "--libretro"]).arg(core).args(arguments);
    let started = desktop.start("retroarch", &mut command);
    let window = desktop.await_window("RetroArch");
    desktop.xdotool(&format!("windowfocus {window}"));
    started
}

/// RetroArch reads keys once a frame, so each is held until it has done its work.
fn hold_until(desktop: &Desktop, key: &str, is_done: impl Fn() -> bool) {
    desktop.xdotool(&format!("keydown {key}"));
    wait_for(key, || is_done().then_some(()));
    desktop.xdotool(&format!("keyup {key}"));
}

/// The hashes of the machine that the core has logged, with their frames.
fn hashes(retroarch: &Started) -> Vec<(u64, String)> {
    let parse = |line: &str| {
        let (frame, hash) = line.split_once("[AXEL-8] frame ")?.1.split_once(" has the hash ")?;
        Some((frame.parse().ok()?, hash.get(..16)?.into()))
    };
    retroarch.printed().lines().filter_map(parse).collect()
}

fn saves_loads_and_rewinds(content: &Path) {
    let desktop = Desktop::new(1);
    let retroarch = start(&desktop, "rewind_enable = \"true\"", &[content.to_str().unwrap()]);
    let state = desktop.home().join(content.with_extension("state").file_name().unwrap());
    hold_until(&desktop, "F2", || state.exists());
    let await_hashes =
        |count| wait_for("frame 600", || (hashes(&retroarch).len() >= count).then_some(()));
    await_hashes(1);
    hold_until(&desktop, "F4", || retroarch.printed().contains("Loading state"));
    await_hashes(2);
    // Going back over that frame runs it once more.
    hold_until(&desktop, "r", || hashes(&retroarch).len() >= 3);
    await_hashes(4);
    let hashes = hashes(&retroarch);
    assert!(hashes[..4].iter().all(|hash| *hash == hashes[0]) && hashes[0].0 == 600, "{hashes:?}");
    let picture = desktop.picture(800, 600);
    assert!(std::collections::BTreeSet::from_iter(picture.pixels().map(|it| it.0)).len() > 16);
}

#[test]
#[ignore = "needs RetroArch; .ci/run runs it"]
fn the_built_in_game_saves_loads_and_rewinds() {
    saves_loads_and_rewinds(&built_in());
}

#[test]
#[ignore = "needs RetroArch; .ci/run runs it"]
fn gunship_saves_loads_and_rewinds() {
    let build = axel8_project::Build::new(&root().join("sdk/examples/gunship"));
    saves_loads_and_rewinds(&build.arguments(&["--quiet"]).run().unwrap());
}

#[test]
#[ignore = "needs RetroArch; .ci/run runs it"]
fn a_save_outlasts_retroarch_even_with_run_ahead() {
    let desktop = Desktop::new(1);
    let cartridge = test_cartridge("playground");
    let settings = "run_ahead_enabled = \"true\"\nrun_ahead_secondary_instance = \"false\"";
    for score in 0..2 {
        let mut retroarch = start(&desktop, settings, &[cartridge.to_str().unwrap()]);
        let has_logged = |score| retroarch.printed().contains(&format!("] score {score}\n"));
        wait_for("the start", || has_logged(score).then_some(()));
        hold_until(&desktop, "z", || has_logged(score + 1));
        desktop.xdotool("keydown Escape");
        wait_for("the end", || (!retroarch.is_running()).then_some(()));
        desktop.xdotool("keyup Escape");
        assert_eq!(fs::read(desktop.home().join("playground.srm")).unwrap()[0], score + 1);
        assert!(!retroarch.printed().contains("is kept as"));
    }
}

#[test]
#[ignore = "needs RetroArch; .ci/run runs it"]
fn two_players_race_over_the_network_for_a_minute_and_stay_in_step() {
    let port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port().to_string();
    let desktops = [Desktop::new(1), Desktop::new(1)];
    let game = built_in();
    // RetroArch would mend a difference in silence if it were let to look for them.
    let common = ["--check-frames", "0", "--port", &port, game.to_str().unwrap()];
    let host = start(&desktops[0], "", &[&["--host"], &common[..]].concat());
    wait_for("the host", || host.printed().contains("joined as player 1").then_some(()));
    let guest = start(&desktops[1], "", &[&["--connect", "127.0.0.1"], &common[..]].concat());
    wait_for("the guest", || guest.printed().contains("joined as player 2").then_some(()));

    // The host loads a state, which RetroArch sends to the guest.
    fs::write(desktops[0].home().join("cartridge.state"), before_a_race_for_two()).unwrap();
    hold_until(&desktops[0], "F4", || host.printed().contains("Loading state"));
    hold_until(&desktops[0], "Return", || guest.printed().contains("players=2"));
    // A frame that was rolled back is logged again, and its last hash stands.
    let by_frame = |retroarch| BTreeMap::from_iter(hashes(retroarch));
    let last_frame = |retroarch| hashes(retroarch).last().map_or(0, |&(frame, _)| frame);
    let first = 600;
    let mut random = fastrand::Rng::with_seed(1);
    for end in (first..=first + 4_200).step_by(600) {
        wait_for("ten seconds of racing", || {
            let key = random.choice(["Left", "Right", "Up", "Down", "z"]).unwrap();
            let action = random.choice(["keydown", "keyup"]).unwrap();
            desktops[random.usize(..2)].xdotool(&format!("{action} {key} sleep 0.1"));
            (last_frame(&host).min(last_frame(&guest)) >= end).then_some(())
        });
    }
    let minute = |retroarch| {
        Vec::from_iter(
            by_frame(retroarch)
                .into_iter()
                .filter(|(frame, _)| (first..=first + 3_600).contains(frame)),
        )
    };
    assert_eq!(minute(&host).len(), 7);
    assert_eq!(minute(&host), minute(&guest));
}

/// A state of the built-in game in which Start begins a race on a split screen.
fn before_a_race_for_two() -> Vec<u8> {
    let replay = fs::read(root().join("tests/replays/split-screen-1.ron")).unwrap();
    let replay = Script::parse(&replay, "the replay").unwrap();
    let pads = Vec::from_iter((0..replay.end()).map(|frame| replay.input_at(frame).pads[0]));
    let start = pads.iter().rposition(|pad| pad.contains(Buttons::START)).unwrap();
    let core = Core::start();
    assert!(core.load(None));
    pads[..start].iter().for_each(|&buttons| core.run_holding(buttons));
    core.state()
}
