//! `axel8 test`.

use crate::picture;
use axel8_tests::project::Project;
use image::{Rgb, RgbImage};
use std::fs;

const HARNESS: &str = include_str!("../../cartridges/harness.rs");

#[test]
fn the_harness_tells_good_tests_from_bad() {
    let project = Project::new("harness");
    project.write("src/tests.rs", HARNESS);
    let passing = project.axel8("test --filter pass::").success().stdout;
    assert!(passing.ends_with("8 passed, 0 failed\n") && !passing.contains("chatter"), "{passing}");
    assert!(project.axel8("test --filter pass:: --show-output").stdout.contains("chatter"));

    let failing = project.axel8("test --filter fail::");
    assert_eq!(failing.status, Some(1));
    let reasons = [
        ("a_bad_name", "a screenshot's name"),
        ("a_fault", "stack overflow"),
        ("a_panic", "last words\n    panic: on purpose (src/tests.rs:"),
        ("an_endless_loop", "limit of 3000000 cycles"),
        ("an_exit", "status 3"),
        ("endless_sleep", "limit of 1000000000 cycles"),
        ("measuring_across_pictures", "presented a picture"),
    ];
    let reports: Vec<_> = failing.stdout.split("test tests::fail::").skip(1).collect();
    assert_eq!(reports.len(), reasons.len(), "{}", failing.stdout);
    for (report, (name, reason)) in reports.into_iter().zip(reasons) {
        assert!(report.starts_with(name) && report.contains("FAILED"), "{report}");
        assert!(report.contains(reason), "{report}");
    }
    check_screenshots(&project);
    check_one_name_for_two_pictures(&project);
    check_the_checks(&project);
}

fn check_one_name_for_two_pictures(project: &Project) {
    let tested = project.axel8("test --filter namesakes:: --refresh");
    assert!(
        tested.status == Some(1) && tested.stdout.ends_with("2 passed, 1 failed\n"),
        "{tested:?}"
    );
    assert!(tested.stdout.contains("tests::namesakes::a_black has drawn another"), "{tested:?}");
    project.axel8("test --filter namesakes::a_black").success();
}

fn check_the_checks(project: &Project) {
    let unchecked = project.axel8("test --filter caught:: --unchecked").success().stdout;
    let checked = project.axel8("test --filter caught::");
    assert_eq!(checked.status, Some(1));
    let marked = HARNESS.lines().zip(1..).filter_map(|(line, number)| {
        Some((line.split_once("// Caught: ")?.1, format!("(src/tests.rs:{number}:")))
    });
    let reports: Vec<_> = checked.stdout.split("test tests::caught::").skip(1).collect();
    assert_eq!(reports.len(), marked.clone().count(), "{}", checked.stdout);
    for (report, (reason, place)) in reports.into_iter().zip(marked) {
        assert!(report.contains(&format!("{reason} {place}")), "no {reason} {place} in {report}");
    }
    let cycles = |printed: &str| -> Vec<String> {
        let lines = printed.lines().filter_map(|line| line.strip_suffix(" cycles"));
        lines.filter_map(|line| Some(line.rsplit_once(' ')?.1.into())).collect()
    };
    assert_eq!(cycles(&checked.stdout), cycles(&unchecked));
    assert_eq!(project.cargo("test caught::").stdout, checked.stdout);
}

fn check_screenshots(project: &Project) {
    let fails_with = |reason: &str| {
        let tested = project.axel8("test --filter a_dot");
        assert!(tested.status == Some(1) && tested.stdout.contains(reason), "{tested:?}");
    };
    let golden = project.folder.join("screenshots/dot.png");
    let failures = project.folder.join("screenshots/failures");
    fails_with("--refresh");
    assert!(!golden.exists());
    project.axel8("test --filter a_dot --refresh").success();
    let right = picture(&golden);
    assert_eq!((right[(3, 4)], right[(4, 3)]), (Rgb([255, 128, 0]), Rgb([0, 0, 0])));

    let mut wrong = right.clone();
    wrong[(9, 7)] = Rgb([0, 0, 1]);
    wrong.save(&golden).unwrap();
    fails_with("1 of its pixels");
    assert!(picture(&golden) == wrong && picture(failures.join("dot.expected.png")) == wrong);
    assert!(picture(failures.join("dot.actual.png")) == right);
    let difference = picture(failures.join("dot.difference.png"));
    let marked = difference.enumerate_pixels().filter(|(.., color)| color.0 == [255, 0, 255]);
    assert_eq!(marked.map(|(x, y, _)| (x, y)).collect::<Vec<_>>(), [(9, 7)]);

    RgbImage::new(320, 240).save(&golden).unwrap();
    fails_with("320 x 240");
    // Only colours count, so another program may save the file in another form.
    right.save(&golden).unwrap();
    project.axel8("test --filter a_dot").success();
    assert_eq!(fs::read_dir(failures).unwrap().count(), 0);
}
