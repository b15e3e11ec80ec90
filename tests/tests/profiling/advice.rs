//! The report puts the author's code first, and says what to change in it.

use crate::{Bench, assert_in_order, items, line_with, named, number};
use axel8_tests::assembly::assemble;
use serde_json::{Value, json};
use std::sync::LazyLock;

/// The rows of a terminal that is not too small to work in.
const FIRST_SCREEN: usize = 30;
/// Three spikes, whether or not they are late.
const RUN: &str = "--frames 200 --data world.bin";

/// Each mistake in `sortie.rs` but the spike, and the kind of hint that it should get.
const MISTAKES: [(&str, &str); 7] = [
    ("projection", "repeated"),
    ("float", "float"),
    ("division", "division"),
    ("storage", "wide_storage"),
    ("arithmetic", "wide_arithmetic"),
    ("copy", "copying"),
    ("table", "table_in_rom"),
];

/// The report and the JSON, with every mistake in.
static SORTIE: LazyLock<(String, Value)> = LazyLock::new(|| {
    let (outcome, profile) = Bench::with_sortie().profile(RUN);
    (outcome.success().stdout, profile)
});

fn line_of(mistake: &str) -> String {
    line_with("sortie", &format!("Mistake: {mistake}."))
}

fn hint(profile: &Value, mistake: &str) -> Value {
    let mut hints = items(&profile["after_startup"]["hints"]);
    hints.find(|hint| hint["place"] == line_of(mistake)).expect(mistake).clone()
}

#[test]
fn the_first_screen_points_to_each_mistake() {
    let (report, profile) = &*SORTIE;
    let screen = report.lines().take(FIRST_SCREEN).collect::<Vec<_>>().join("\n");
    for (mistake, kind) in MISTAKES {
        assert!(screen.contains(&format!("{} ", line_of(mistake))), "{mistake}:\n{screen}");
        assert_eq!(hint(profile, mistake)["kind"], kind);
    }
    assert_in_order(&screen, &["one picture in every 64", &line_of("spike")]);
}

#[test]
fn predicted_savings_are_within_a_factor_of_two_of_the_real_ones() {
    let bench = Bench::with_sortie();
    let run = |cure: &str| bench.profile(&format!("--frames 8 --data world.bin --param {cure}")).1;
    let fixed_work = |profile: &Value| profile["fixed_work"]["cycles"]["mean"].as_f64().unwrap();
    let before = run("nothing");
    let pictures = (number(&before["pictures"]) - 1) as f64;
    for (mistake, kind) in MISTAKES {
        // The copy is made on one line, and copied back on another.
        let function = hint(&before, mistake)["function"].clone();
        let hints = items(&before["after_startup"]["hints"]);
        let hints = hints.filter(|hint| hint["kind"] == kind && hint["function"] == function);
        let predicted = hints.map(|hint| number(&hint["saving"])).sum::<u64>() as f64 / pictures;
        let real = fixed_work(&before) - fixed_work(&run(mistake));
        println!("{mistake}: predicted {predicted:.0}, real {real:.0}");
        assert!((0.5..=2.0).contains(&(predicted / real)), "{mistake}: {predicted} for {real}");
    }
}

#[test]
fn cured_mistakes_get_no_hint() {
    let cures = MISTAKES.map(|(mistake, _)| mistake).join(",");
    let (_, profile) = Bench::with_sortie().profile(&format!("{RUN} --param {cures},spike"));
    assert_eq!(profile["after_startup"]["hints"], json!([]));
    assert_eq!(profile["spikes"], Value::Null);
}

#[test]
fn hints_give_the_range_of_the_values() {
    // Divides by -300 to 699, and then presents.
    let program = "
        li t0, 0x20000
    1:  li a0, -300
        li a1, 700
    2:  div a2, t0, a0
        addi a0, a0, 1
        bne a0, a1, 2b
        sb zero, 0(t0)
        j 1b";
    let (outcome, profile) = Bench::with_elf(&assemble(program)).profile("--frames 3");
    assert_eq!(profile["after_startup"]["hints"][0]["values"], json!([-300, 699]));
    assert!(outcome.stdout.contains("Division by -300 to 699"), "{}", outcome.stdout);
    assert!(hint(&SORTIE.1, "storage")["finding"].as_str().unwrap().contains("fit `i16`"));
}

#[test]
fn libraries_are_charged_to_the_author_until_they_are_opened_up() {
    let (report, profile) = &*SORTIE;
    let lists = |report: &str| report.split(" class\n").next().unwrap().to_string();
    assert!(!lists(report).contains("axel8_"), "{report}");
    let opened = Bench::with_sortie().run("profile", "--frames 4 --data world.bin --libraries");
    assert!(lists(&opened.success().stdout).contains("axel8_terrain::"));

    let functions = &profile["after_startup"]["functions"];
    assert!(items(functions).all(|it| it["own"] == true || it["charged"] == 0), "{functions}");
    let own = named(functions, "sortie::engine_heat (closure)");
    assert!(number(&own["self"]) < number(&own["total"]) && own["charged"] == own["total"]);
    for name in items(functions).map(|function| function["name"].as_str().unwrap()) {
        assert!(!name.contains(['<', '{']), "{name}");
    }
}

#[test]
fn work_that_fills_the_time_is_shown_apart() {
    let (report, profile) = &*SORTIE;
    let fills = line_with("sortie", "Fills the time.");
    assert_in_order(
        report,
        &["is fixed work", "Headroom", "line that fills the time left", &fills],
    );
    assert_eq!(
        report.split("line that fills").next().unwrap().matches(&format!("{fills} ")).count(),
        0
    );
    let zone = named(&profile["zones"], "land");
    assert_eq!([&zone["fills_time"], &zone["total"]], [&json!(true), &profile["filling_cycles"]]);
}
