//! What `axel8 profile` prints and writes.

use crate::{Bench, assert_in_order, elf, gunship, items, line_with, named, number, stripped};
use axel8_tests::{boot, root, run_pictures, test_cartridge};
use std::fs;

#[test]
fn the_report_names_a_planted_picture_and_line() {
    let (outcome, profile) = Bench::with("planted").profile("--frames 120");
    let line = line_with("planted", "The planted cost");
    let report = outcome.success().stdout;
    let blame = format!("more than the mean at {line}, in planted::acceleration");
    assert_in_order(&report, &["late 1", "(picture 57)", "Picture 57 spent", &blame]);
    assert!(report.contains(&format!("{line}  Software floating point")));
    assert!(report.lines().count() <= 60, "it fits a screen:\n{report}");
    assert_eq!(profile["worst_lines"][0]["place"], line);
    assert_eq!(named(&profile["functions"], "planted::acceleration")["inlined"], true);
}

#[test]
fn the_figures_leave_out_start_up() {
    let (_, profile) = Bench::with("fireflies").profile("--frames 30 --param 2");
    let pictures = run_pictures(&mut boot(&test_cartridge("fireflies"), "2", None), 30);
    let mut cycles: Vec<u64> = pictures[1..].iter().map(|picture| picture.cycles).collect();
    cycles.sort_unstable();
    let total: u64 = cycles.iter().sum();
    assert_eq!([&profile["pictures"], &profile["startup_cycles"]], [30, pictures[0].cycles]);
    assert!((profile["cycles"]["mean"].as_f64().unwrap() - total as f64 / 29.0).abs() < 1e-6);
    assert_eq!([&profile["cycles"]["median"], &profile["cycles"]["max"]], [cycles[14], cycles[28]]);
    assert_eq!(profile["sleep_cycles"], 30_000_000 - total - pictures[0].cycles);
}

#[test]
fn an_endless_loop_is_named_by_its_line() {
    let bench = Bench::with("calls");
    let report = bench.run("profile", "--frames 9 --param unfinished").success().stdout;
    assert_in_order(
        &report,
        &[
            "Picture 3: unfinished",
            "Cycles in the unfinished picture",
            &line_with("calls", "Never ends"),
        ],
    );
    bench
        .run("profile", "--frames 9 --param unfinished --max-cycles 1000000")
        .failure(&["picture 3"]);
}

#[test]
fn a_cartridge_without_symbols_profiles_by_address() {
    let options = "--frames 4 --param pointers";
    let (_, full) = Bench::with("calls").profile(options);
    let (outcome, bare) = Bench::with_elf(&stripped(elf("calls"))).profile(options);
    let listing = Bench::with("calls").run("disasm", "--function calls::square").success().stdout;
    let address = listing.split_whitespace().find(|word| word.starts_with("10")).unwrap();
    let (known, found) = (
        named(&full["functions"], "calls::square"),
        named(&bare["functions"], &format!("0x{address}")),
    );
    assert_eq!([&found["self"], &found["calls"]], [&known["total"], &known["calls"]]);
    assert_in_order(&outcome.success().stdout, &["instruction", "0x10", "function", "0x10"]);
}

#[test]
fn collapsed_stacks_hold_every_cycle() {
    let bench = Bench::with("planted");
    let (_, profile) = bench.profile("--frames 60 --folded stacks.txt");
    let folded = fs::read_to_string(bench.path("stacks.txt")).unwrap();
    let cycles = |line: &str| line.rsplit_once(' ').unwrap().1.parse::<u64>().unwrap();
    assert_eq!(folded.lines().map(cycles).sum::<u64>(), number(&profile["total_cycles"]));
    assert!(
        folded.contains("_start;main;planted::main;planted::acceleration;__divsf3"),
        "{folded}"
    );
}

#[test]
fn the_hints_lead_the_cartridge_of_the_guide_from_late_to_on_time() {
    let bench = Bench::with("fireflies");
    let steps =
        [("Software floating point", "2400.0 /"), ("Division by 8 to", "let light = 2400 /")];
    for (cures, (finding, words)) in steps.into_iter().enumerate() {
        let (outcome, profile) = bench.profile(&format!("--frames 60 --param {cures}"));
        assert_in_order(
            &outcome.stdout,
            &["what to change", &line_with("fireflies", words), finding],
        );
        assert!(number(&profile["late"]) > 0);
        assert_eq!(items(&profile["after_startup"]["hints"]).count(), 1, "{}", outcome.stdout);
    }
    bench.run("profile", "--frames 300 --param 2 --max-cycles 1000000").success();
}

#[test]
fn max_cycles_fails_on_a_dearer_picture_and_still_writes_the_reports() {
    let bench = Bench::with("planted");
    let (outcome, profile) = bench.profile("--frames 60 --max-cycles 1000000");
    outcome.failure(&["picture 57", "1,000,000"]);
    let worst = number(&profile["cycles"]["max"]);
    bench.run("profile", &format!("--frames 60 --max-cycles {worst}")).success();
    bench.run("profile", &format!("--frames 60 --max-cycles {}", worst - 1)).failure(&["57"]);
    bench.run("profile", "--frames 1 --max-cycles 1000000").failure(&["nothing to check"]);
}

#[test]
fn options_that_ask_for_nothing_say_so() {
    let bench = Bench::with("calls");
    fs::write(bench.path("kept.json"), "kept").unwrap();
    bench
        .run("profile", "--frames 5 --picture 5 --json kept.json")
        .failure(&["no picture 5", "0 to 4"]);
    assert_eq!(fs::read_to_string(bench.path("kept.json")).unwrap(), "kept");
    bench.run("profile", "--frames 5 --from 2 --picture 1").failure(&["no picture 1", "2 to 4"]);
    bench.run("profile", "--frames 5 --from 5").failure(&["--from 5"]);
    bench.run("profile", "--frames 9 --from 8 --param fault").failure(&["panic", "before --from"]);
    bench.run("profile", "--frames 5 --annotate nothing").failure(&["nothing"]);
    bench.run("profile", "--html missing/page.html").failure(&["missing/page.html"]);
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs `script`; .ci/run runs it"]
fn a_long_run_shows_progress_on_a_terminal_and_nowhere_else() {
    use std::io::{BufRead, BufReader};
    use std::process::{Command, Stdio};

    let bench = Bench::with("calls");
    assert_eq!(bench.run("profile", "--frames 3000 --html page.html").success().stderr, "");
    // `script` gives the program a terminal, and hangs it up when it is killed.
    let mut script = Command::new("script");
    script.args(["-qfc", r#"exec "$AXEL8" profile cart.elf --frames 2000000"#, "/dev/null"]);
    script.env("AXEL8", axel8_tests::axel8(bench.folder()).get_program()).env("TERM", "xterm");
    script.current_dir(bench.folder()).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut script = script.spawn().unwrap();
    let mut words = BufReader::new(script.stdout.take().unwrap()).split(b' ').map(Result::unwrap);
    let shows_progress = words.any(|word| word == b"2000000,");
    script.kill().and_then(|()| script.wait()).unwrap();
    assert!(shows_progress);
}

#[test]
fn every_field_of_the_json_is_documented() {
    fn check(value: &serde_json::Value, manual: &str) {
        for (key, field) in value.as_object().into_iter().flatten() {
            assert!(manual.contains(&format!("`{key}`")), "`{key}` is not documented");
            check(field.get(0).unwrap_or(field), manual);
        }
    }
    let (_, profile) = &*gunship::PROFILE;
    assert!(profile["spikes"][0].is_object() && profile["fixed_work"].is_object());
    check(profile, &fs::read_to_string(root().join("docs/profile-json.md")).unwrap());
}
