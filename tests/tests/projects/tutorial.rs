//! The listings in the tutorials.

use axel8_tests::project::Project;
use axel8_tests::root;
use std::fs;

#[test]
fn the_tutorial_can_be_followed() {
    let project = Project::new("bricks");
    follow(&project, "tutorial.md");
    for made in ["screenshots/start.png", "bricks.elf", "bricks.html"] {
        assert!(project.folder.join(made).exists(), "there is no {made}");
    }
}

#[test]
#[ignore = "compiles the terrain crate for each flavour of build"]
fn the_terrain_tutorial_can_be_followed() {
    follow(&Project::voxel("hunt"), "tutorial-terrain.md");
}

fn follow(project: &Project, page: &str) {
    let tutorial = fs::read_to_string(root().join("docs").join(page)).unwrap();
    for step in tutorial.split("\n## ").filter(|step| step.contains("```")) {
        for [prose, listing] in step.split("```").collect::<Vec<_>>().as_chunks().0 {
            let (language, text) = listing.split_once('\n').unwrap();
            // The sentence before a listing ends with the name of its file.
            let file = prose.rsplit('`').nth(1).unwrap_or_default();
            match language {
                "rust" => project.write(file, text),
                "diff" => text.split("@@\n").for_each(|hunk| apply(project, file, hunk)),
                "sh" => text.lines().for_each(|line| run_command(project, line)),
                _ => panic!("nothing checks a listing of {language:?}"),
            }
        }
        let played = project.axel8("run --headless --frames 60").success();
        assert!(!played.stderr.contains("warning"), "{}", played.stderr);
    }
}

fn apply(project: &Project, file: &str, hunk: &str) {
    let without = |mark| {
        let kept = hunk.lines().filter(|line| !line.starts_with(mark));
        kept.map(|line| format!("\n{}", &line[1..])).collect::<String>()
    };
    let (old, new) = (without('+'), without('-'));
    let text = format!("\n{}", project.read(file));
    assert_eq!(text.matches(&old).count(), 1, "a reader could not place this in {file}:\n{hunk}");
    project.write(file, &text.replace(&old, &new)[1..]);
}

fn run_command(project: &Project, line: &str) {
    if !["axel8 new ", "cd ", "axel8 run --watch"].iter().any(|start| line.starts_with(start)) {
        project.axel8(line.strip_prefix("axel8 ").unwrap()).success();
    }
}
