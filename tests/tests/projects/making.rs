//! `axel8 new`.

use axel8_tests::project::{Project, files_in};
use axel8_tests::{axel8, outcome, root};
use std::fs;

#[test]
fn new_overwrites_nothing_and_gives_each_project_its_own_save_id() {
    let [one, other] = ["same", "same"].map(Project::fresh);
    assert_ne!(one.read("cart.ron"), other.read("cart.ron"));
    assert_eq!(one.read("sdk/LICENSE"), fs::read_to_string(root().join("LICENSE")).unwrap());

    let home = tempfile::tempdir().unwrap();
    fs::write(home.path().join("cart.ron"), "mine").unwrap();
    outcome(axel8(home.path()).args(["new", "."])).failure(&["cart.ron exists already"]);
    assert_eq!(fs::read_dir(home.path()).unwrap().count(), 1);
    assert_eq!(fs::read_to_string(home.path().join("cart.ron")).unwrap(), "mine");
    outcome(axel8(home.path()).args(["new", "cart.ron"])).failure(&["cannot write cart.ron"]);
}

#[test]
fn a_voxel_project_builds_without_a_warning_and_shows_land() {
    let project = Project::voxel("voxel");
    let run = project.axel8("run --headless --frames 30 --screenshot shot.png").success();
    assert!(!run.stderr.contains("warning"), "{}", run.stderr);
    let shot = crate::picture(project.folder.join("shot.png"));
    let colors: std::collections::HashSet<_> = shot.pixels().collect();
    assert!(colors.len() > 20, "it has {} colours", colors.len());
}

/// A workspace that is a package too, with a comment and Windows's line ends.
fn parent_with(members: &str) -> (tempfile::TempDir, Project) {
    let folder = tempfile::tempdir().unwrap();
    let parent = Project::at(folder.path().into());
    let package = |name| format!("[package]\nname = '{name}'\nedition = '2024'\n");
    let workspace = format!("{}[workspace]\nmembers = [{members}] # All mine\n", package("top"));
    parent.write("Cargo.toml", workspace.replace('\n', "\r\n"));
    parent.write("src/lib.rs", "");
    parent.write("games/tool/Cargo.toml", package("tool"));
    parent.write("games/tool/src/lib.rs", "");
    (folder, parent)
}

#[test]
fn a_workspace_whose_members_would_take_the_project_in_still_builds() {
    for members in ["'games/*'", "'.', 'games/*'"] {
        let (_folder, parent) = parent_with(members);
        let before = parent.read("Cargo.toml");
        parent.axel8("new elsewhere").success();
        assert_eq!(parent.read("Cargo.toml"), before);

        for game in ["games/one", "games/two"] {
            assert!(parent.axel8(&format!("new {game}")).success().stderr.contains("`exclude`"));
            let project = Project::at(parent.folder.join(game));
            let top = project.cargo("locate-project --workspace").success().stdout;
            assert!(top.replace("\\\\", "/").contains(game), "{top}");
        }
        assert!(parent.read("Cargo.toml").contains("'games/*'] # All mine\r\n"));
        let built = parent.cargo("check --workspace").success().stderr;
        assert!(built.contains("Checking tool") && built.contains("Checking top"), "{built}");
    }
}

#[test]
fn a_workspace_that_lists_the_folder_itself_is_left_as_it_was() {
    let (_folder, parent) = parent_with("'games/one'");
    let before = files_in(&parent.folder);
    parent.axel8("new games/one").failure(&["take it out of `members`"]);
    assert!(files_in(&parent.folder) == before && !parent.folder.join("games/one").exists());
}
