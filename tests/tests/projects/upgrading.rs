//! Projects that another `axel8` made, and `axel8 upgrade`.

use axel8_tests::project::{Project, files_in};
use axel8_tests::root;
use flate2::read::GzDecoder;
use std::fs;
use std::path::Path;

/// What `axel8 new old-game` made in the first release, unpacked in `folder`.
fn first_release(folder: &Path) -> Project {
    let archive = fs::File::open(root().join("tests/fixtures/version-1-project.tar.gz")).unwrap();
    tar::Archive::new(GzDecoder::new(archive)).unpack(folder).unwrap();
    Project::at(folder.join("old-game"))
}

#[test]
#[ignore = "compiles the first release's converters; .ci/run runs it"]
fn a_project_of_the_first_release_still_builds_and_passes_its_tests() {
    // The files keep the archive's times, so Cargo compiles its converters only once.
    let project = first_release(&Project::place("first-release"));
    let tested = project.axel8("test").success();
    assert!(tested.stdout.ends_with("2 passed, 0 failed\n"), "{}", tested.stdout);
    assert_eq!(tested.stderr.matches("axel8 upgrade").count(), 1, "{}", tested.stderr);
    project.axel8("build").success();
    project.axel8("run old-game.elf --headless --frames 5").success();
}

#[test]
fn an_upgrade_gives_what_a_new_project_has_and_leaves_the_game_alone() {
    let folder = tempfile::tempdir().unwrap();
    let old = first_release(folder.path());
    // As Git checks it out on Windows.
    old.write("sdk/src/lib.rs", old.read("sdk/src/lib.rs").replace('\n', "\r\n"));
    let mut expected = files_in(&old.folder);
    let is_supplied = |path: &Path| path.starts_with("sdk") || path.starts_with(".cargo");
    expected.retain(|path, _| !is_supplied(path));
    let new = files_in(&Project::fresh("new").folder);
    expected.extend(new.into_iter().filter(|(path, _)| is_supplied(path)));

    assert!(!old.axel8("upgrade").success().stdout.contains("edit"));
    assert!(files_in(&old.folder) == expected);
    assert!(!old.folder.join("sdk/assets/src/terrain").exists());
    assert!(old.axel8("upgrade").success().stdout.contains("up to date"));
}

#[test]
fn an_upgrade_loses_no_edit() {
    let folder = tempfile::tempdir().unwrap();
    let project = first_release(folder.path());
    let unchanged = "sdk/LICENSE";
    let changed = "sdk/src/math/fixed.rs";
    let gone = "sdk/assets/src/terrain/noise.rs";
    let added = "sdk/src/mine.rs";
    let taken = "sdk/src/math/fixed.rs.edited";
    let config = ".cargo/config.toml";
    for file in [unchanged, changed, gone, added, taken, config] {
        project.write(file, format!("my {file}"));
    }
    let said = project.axel8("upgrade").success().stdout;

    for file in [unchanged, added, taken] {
        assert_eq!(project.read(file), format!("my {file}"));
    }
    for (file, ending) in [(changed, "edited-2"), (gone, "edited"), (config, "edited")] {
        assert_eq!(project.read(&format!("{file}.{ending}")), format!("my {file}"));
        assert!(said.contains(&format!("{file} -> {file}.{ending}\n")), "{said}");
    }
    assert!(said.contains(unchanged), "{said}");
    assert_eq!(project.read(changed), fs::read_to_string(root().join(changed)).unwrap());

    project.write(changed, "edited again");
    project.axel8("upgrade").success();
    assert_eq!(project.read(changed), "edited again");
}

#[test]
fn a_project_and_an_axel8_that_do_not_match_say_so() {
    let project = Project::new("mismatched");
    project.edit("sdk/origin.ron", "files: {", "files: {\"sdk/gone.rs\": \"0\",");
    assert!(project.cargo("check").success().stderr.contains("`axel8 upgrade` renews it"));

    project.edit("sdk/origin.ron", "axel8: \"", "axel8: \"99");
    let before = files_in(&project.folder);
    let words = ["came with axel8 99", "install the newer one"];
    project.cargo("check").failure(&words);
    for command in ["run", "build", "test", "upgrade"] {
        project.axel8(command).failure(&words);
    }
    assert!(files_in(&project.folder) == before);
}

#[test]
fn an_upgrade_touches_nothing_but_a_copy_of_the_sdk() {
    let project = Project::fresh("guarded");
    project.edit("sdk/origin.ron", "files: {", "files: {\"sdk/../src/main.rs\": \"0\",");
    let before = files_in(&project.folder);
    project.axel8("upgrade").failure(&["origin.ron", "is no file of the SDK"]);
    assert!(files_in(&project.folder) == before);

    fs::remove_dir_all(project.folder.join("sdk")).unwrap();
    project.axel8("upgrade").failure(&["no copy of the SDK"]);
}
