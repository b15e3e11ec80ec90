//! No output replaces an input, another output, or a file that is plainly something else.

use crate::{PLAY, command, files_in, home};
use axel8_tests::outcome;
use axel8_tests::project::Project;
use std::fs;
use tempfile::TempDir;

/// Each option that names an output, after the rest of its command.
const OUTPUTS: [(&str, &str); 10] = [
    (PLAY, "--save-file"),
    (PLAY, "--record"),
    (PLAY, "--gif"),
    (PLAY, "--wav"),
    (PLAY, "--screenshot"),
    ("profile cart.elf --frames 2", "--json"),
    ("profile cart.elf --frames 2", "--folded"),
    ("profile cart.elf --frames 2", "--html"),
    ("export cart.elf", "--html"),
    ("fly map.pgm", "--write-world"),
];

/// Requires a refusal that comes before any work, and changes nothing.
#[track_caller]
fn refuses(home: &TempDir, arguments: &str, words: &[&str]) {
    let before = files_in(home.path());
    assert_eq!(outcome(&mut command(home, arguments)).failure(words).stdout, "", "{arguments}");
    assert!(files_in(home.path()) == before, "{arguments}");
}

#[test]
fn an_input_is_never_replaced() {
    let home = home();
    let heights = image::GrayImage::from_fn(8, 8, |x, y| [(x * y) as u8].into());
    heights.save(home.path().join("h.png")).unwrap();
    outcome(&mut command(&home, "profile cart.elf --frames 3 --json old.json")).success();
    for arguments in [
        "fly h.png --headless --frames 5 --screenshot h.png",
        "fly map.pgm --colors h.png --headless --frames 5 --screenshot h.png",
        "fly map.pgm --cart cart.elf --headless --frames 5 --gif cart.elf",
        "run --data h.png --headless --frames 5 --screenshot h.png",
        "run --input in.ron --record in.ron --frames 5",
        "run cart.elf --save-file cart.elf --headless --frames 5",
        "export cart.elf --html cart.elf",
        "profile cart.elf --baseline old.json --json old.json",
    ] {
        refuses(&home, arguments, &["which this command reads"]);
    }
}

#[test]
fn an_input_is_known_however_it_is_spelled_or_linked() {
    let home = home();
    let at = |name| home.path().join(name);
    fs::create_dir(at("folder")).and(fs::hard_link(at("in.ron"), at("hard.ron"))).unwrap();
    let mut spellings = vec!["./in.ron", "folder/../in.ron", "hard.ron"];
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("in.ron", at("soft.ron")).unwrap();
        std::os::unix::fs::symlink("..", at("folder/up")).unwrap();
        spellings.extend(["soft.ron", "folder/up/soft.ron"]);
    }
    for spelling in spellings {
        refuses(&home, &format!("{PLAY} --record {spelling}"), &["in.ron", "reads"]);
    }
}

#[test]
fn a_project_s_own_files_are_inputs() {
    let project = Project::new("own-files");
    let before = files_in(&project.folder);
    project.axel8("build -o cart.ron").failure(&["cart.ron", "another kind of file"]);
    project.axel8("run --headless --frames 1 --record cart.ron").failure(&["cart.ron"]);
    project
        .axel8("run --headless --frames 1 --screenshot moth.png")
        .failure(&["moth.png", "reads"]);
    assert!(before.iter().all(|(path, bytes)| fs::read(path).unwrap() == *bytes));
}

#[test]
fn an_output_replaces_its_own_kind_of_file_and_no_other() {
    for (start, option) in OUTPUTS {
        let home = home();
        fs::copy(home.path().join("cart.elf"), home.path().join("game.elf")).unwrap();
        fs::write(home.path().join("notes"), "Buy milk.\nFix level 2\n").unwrap();
        refuses(&home, &format!("{start} {option} game.elf"), &[option, "is a cartridge"]);
        refuses(&home, &format!("{start} {option} notes"), &[option, "another kind of file"]);
        for _ in 0..2 {
            outcome(&mut command(&home, &format!("{start} {option} made"))).success();
        }
    }
}

#[test]
fn an_option_that_is_taken_for_a_switch_spares_the_cartridge() {
    let home = home();
    for start in ["export --html", "profile --json", "run --record"] {
        refuses(&home, &format!("{start} cart.elf"), &["cart.elf", "is a cartridge"]);
    }
}

#[test]
fn two_outputs_never_share_a_file() {
    let home = home();
    refuses(&home, &format!("{PLAY} --screenshot x --gif ./x"), &["--screenshot and --gif"]);
    refuses(&home, &format!("{PLAY} --save-file x --record x"), &["--save-file and --record"]);
    refuses(&home, "profile --json y --html y", &["--json and --html"]);
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("x", home.path().join("to-x")).unwrap();
        refuses(&home, &format!("{PLAY} --gif x --wav to-x"), &["--gif and --wav"]);
        outcome(&mut command(&home, &format!("{PLAY} --gif /dev/null --wav /dev/null"))).success();
    }
}

#[test]
fn a_read_only_file_is_not_replaced() {
    for (start, option) in OUTPUTS {
        let home = home();
        let mut command = command(&home, &format!("{start} {option} made"));
        outcome(&mut command).success();
        let path = home.path().join("made");
        let mut permissions = path.metadata().unwrap().permissions();
        permissions.set_readonly(true);
        fs::set_permissions(&path, permissions).unwrap();
        let before = fs::read(&path).unwrap();
        outcome(&mut command).failure(&["made", "read-only"]);
        assert!(fs::read(path).unwrap() == before, "{option}");
    }
}

#[test]
#[cfg(unix)]
fn an_output_to_standard_output_joins_what_the_shell_sends_there() {
    let home = home();
    let profile = "profile cart.elf --frames 3 --folded";
    let report = outcome(&mut command(&home, &format!("{profile} stacks"))).success().stdout;
    let stacks = fs::read_to_string(home.path().join("stacks")).unwrap();
    let path = home.path().join("log.txt");
    for (earlier, appends) in [("earlier\n", true), ("", false)] {
        fs::write(&path, earlier).unwrap();
        let log = fs::File::options().write(true).append(appends).open(&path).unwrap();
        outcome(command(&home, &format!("{profile} /dev/stdout")).stdout(log)).success();
        assert_eq!(fs::read_to_string(&path).unwrap(), format!("{earlier}{stacks}{report}"));
    }
}

#[test]
fn a_run_that_never_starts_leaves_the_old_recording() {
    let home = home();
    outcome(&mut command(&home, &format!("{PLAY} --record play.ron"))).success();
    refuses(&home, &format!("{PLAY} --record play.ron --gif typo/a.gif"), &["typo/a.gif"]);
    refuses(&home, &format!("{PLAY} --record play.ron --state none.state"), &["none.state"]);
}
