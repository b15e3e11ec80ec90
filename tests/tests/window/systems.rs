//! Desktops that are not like the usual one: no adapter, a lost surface, a window manager, Wayland.

use crate::{HELD, IDLE, await_corner, await_more_frames, run};
use axel8_tests::outcome;
use axel8_tests::window::{Desktop, wait_for};
use image::Rgb;
use std::fs;

#[test]
#[ignore = "needs Xvfb; .ci/run runs it"]
fn it_plays_with_opengl_and_no_vulkan_and_with_neither() {
    for has_opengl in [true, false] {
        let desktop = Desktop::new(1);
        let mut command = run(&desktop, "playground", "");
        Desktop::without_adapter(&mut command);
        if has_opengl {
            command.env_remove("__EGL_VENDOR_LIBRARY_FILENAMES");
        }
        let window = desktop.open(&mut command);
        await_corner(&desktop, IDLE[0]);
        window.focus();
        desktop.xdotool("keydown Left");
        await_corner(&desktop, HELD[0]);
        let stderr = window.close().success().stderr;
        assert!(stderr.lines().count() == 1 && stderr.contains("no sound"), "{stderr}");
    }
}

#[test]
#[ignore = "needs Xvfb; .ci/run runs it"]
fn a_surface_that_is_lost_is_replaced() {
    let desktop = Desktop::new(1);
    let window = desktop.open(&mut run(&desktop, "playground", "count"));
    window.focus();
    for (action, colors) in [("keydown", HELD), ("keyup", IDLE)] {
        let pane = wait_for("the pane", || desktop.find_window("--class pane"));
        await_more_frames(&window);
        desktop.xdotool(&format!("windowclose {pane} {action} Left"));
        await_corner(&desktop, colors[0]);
    }
    window.close().success();
}

#[test]
#[ignore = "needs Xvfb and Openbox; .ci/run runs it"]
fn f11_stays_in_step_with_the_desktop_s_own_control() {
    let desktop = Desktop::new(1);
    let _manager = desktop.start("openbox", &mut desktop.command("openbox"));
    let wmctrl = |arguments: &[&str]| outcome(desktop.command("wmctrl").args(arguments));
    // Openbox overlooks a window that opens while it starts, so wait until it obeys a request.
    wait_for("the manager", || {
        wmctrl(&["-n", "7"]);
        (wmctrl(&["-d"]).stdout.lines().count() == 7).then_some(())
    });
    let window = desktop.open(&mut run(&desktop, "playground", "count"));
    let await_size = |size: &str| {
        wait_for(size, || window.command("getwindowgeometry", "").contains(size).then_some(()));
        await_more_frames(&window);
    };
    await_size("160x120");
    for (control, size) in [
        ("F11", "800x600"),
        ("remove,fullscreen", "160x120"),
        ("F11", "800x600"),
        ("F11", "160x120"),
        ("add,fullscreen", "800x600"),
        ("F11", "160x120"),
    ] {
        match control {
            "F11" => _ = desktop.xdotool("key F11"),
            change => _ = wmctrl(&["-i", "-r", window.id(), "-b", change]).success(),
        }
        await_size(size);
    }
}

#[test]
#[ignore = "needs Xvfb and Weston; .ci/run runs it"]
fn on_wayland_at_scale_two_the_window_fits_is_sharp_and_has_its_names() {
    for has_adapter in [true, false] {
        let desktop = Desktop::sized(1280, 800);
        desktop.set_settings("(scale: 10)");
        let options = "--backend=x11-backend.so --width=640 --height=400 --scale=2 --socket=weston \
                       --idle-time=0";
        // Weston places a window at random, which may be under its panel.
        fs::write(desktop.home().join("config/weston.ini"), "[shell]\npanel-position=none")
            .unwrap();
        let _weston =
            desktop.start("weston", desktop.command("weston").args(options.split_whitespace()));
        wait_for("Weston", || desktop.home().join("weston").exists().then_some(()));
        let mut command = run(&desktop, "playground", "plain");
        command
            .env_remove("DISPLAY")
            .env("WAYLAND_DISPLAY", "weston")
            .env("WAYLAND_DEBUG", "client");
        if !has_adapter {
            Desktop::without_adapter(&mut command);
        }
        let game = desktop.start("game", &mut command);

        // Six is the largest scale that leaves a tenth of 800 rows for the title bar.
        let await_whole = |colors: [Rgb<u8>; 2]| {
            wait_for("the whole picture", || {
                let picture = desktop.picture(1280, 800);
                let count = picture.pixels().filter(|pixel| colors.contains(pixel)).count();
                // The mouse pointer may cover some of it.
                (160 * 120 * 6 * 6usize).checked_sub(count).filter(|&hidden| hidden < 64 * 64)
            })
        };
        await_whole(IDLE);
        let weston = wait_for("Weston", || desktop.find_window("--class weston"));
        desktop.xdotool(&format!("windowfocus {weston} mousemove 640 400 click 1 keydown Left"));
        await_whole(HELD);
        let protocol = game.printed();
        assert!(
            protocol.contains(r#"set_app_id("axel8")"#) && protocol.contains("ground - AXEL-8\")")
        );
    }
}
