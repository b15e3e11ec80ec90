//! The report puts the author's code first, and says what to change in it.

use crate::gunship::{self, PROFILE, RUN, line_of};
use crate::{Bench, assert_in_order, items, named, number};
use axel8_tests::assembly::assemble;
use serde_json::{Value, json};

/// The rows of a terminal as it opens.
const FIRST_SCREEN: usize = 24;

/// Each mistake in `gunship-mistakes.rs` but the spike, and the kind of hint that it should get.
const MISTAKES: [(&str, &str); 7] = [
    ("projection", "repeated"),
    ("float", "float"),
    ("division", "division"),
    ("storage", "wide_storage"),
    ("arithmetic", "wide_arithmetic"),
    ("copy", "copying"),
    ("table", "table_in_rom"),
];

fn hint(profile: &Value, mistake: &str) -> Value {
    let mut hints = items(&profile["after_startup"]["hints"]);
    hints.find(|hint| hint["place"] == line_of(mistake)).expect(mistake).clone()
}

#[test]
fn the_first_screen_points_to_each_mistake() {
    let (report, profile) = &*PROFILE;
    let screen = report.lines().take(FIRST_SCREEN).collect::<Vec<_>>().join("\n");
    for (mistake, kind) in MISTAKES {
        assert!(screen.contains(&format!("{} ", line_of(mistake))), "{mistake}:\n{screen}");
        assert_eq!(hint(profile, mistake)["kind"], kind);
    }
    let spikes = screen.lines().find(|line| line.contains("one picture in every 64"));
    assert!(spikes.is_some_and(|line| line.contains(&line_of("spike"))), "{screen}");
}

#[test]
fn predicted_savings_are_within_a_factor_of_two_of_the_real_ones() {
    let bench = gunship::bench();
    // The rest of the game adapts to the time left, so only the zone with the mistakes is compared.
    let run = |cure: &str| bench.profile(&format!("--frames 12 --param {cure}")).1;
    let mean = |profile: &Value, cycles: &Value| {
        number(cycles) as f64 / (number(&profile["pictures"]) - 1) as f64
    };
    let cost = |profile: &Value| {
        mean(profile, &named(&profile["after_startup"]["zones"], "extras")["total"])
    };
    let before = run("nothing");
    for (mistake, _) in MISTAKES {
        let predicted = mean(&before, &hint(&before, mistake)["saving"]);
        let real = cost(&before) - cost(&run(mistake));
        println!("{mistake}: predicted {predicted:.0}, real {real:.0}");
        assert!((0.5..=2.0).contains(&(predicted / real)), "{mistake}: {predicted} for {real}");
    }
}

#[test]
fn cured_mistakes_are_not_mentioned() {
    let cures = MISTAKES.map(|(mistake, _)| mistake).join(",");
    let (_, profile) = gunship::bench().profile(&format!("{RUN} --param {cures},spike"));
    for advice in [&profile["after_startup"]["hints"], &profile["spikes"]] {
        assert!(items(advice).all(|it| !it.to_string().contains("mistakes.rs")), "{advice}");
    }
}

#[test]
fn work_is_repeated_if_it_is_done_for_each_corner_of_one_thing() {
    // Divides the same numbers so many times in a row, and so ever new ones if that is once.
    let kind = |corners: u32| {
        let program = format!(
            "li t0, 0x20000
        1:  li a0, 100
        2:  li a1, {corners}
        3:  jal project
            addi a1, a1, -1
            bnez a1, 3b
            addi a0, a0, -1
            bnez a0, 2b
            sb zero, 0(t0)
            j 1b
        project:
            div a2, t0, a0
            ret"
        );
        let (_, mut profile) = Bench::with_elf(&assemble(&program)).profile("--frames 3");
        profile["after_startup"]["hints"][0]["kind"].take()
    };
    assert_eq!([kind(1), kind(3)], ["division", "repeated"]);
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
    assert!(hint(&PROFILE.1, "storage")["finding"].as_str().unwrap().contains("fit `i16`"));
}

#[test]
fn libraries_are_charged_to_the_author_until_they_are_opened_up() {
    let (report, profile) = &*PROFILE;
    let lists = |report: &str| report.split(" class\n").next().unwrap().to_string();
    assert!(!lists(report).contains("axel8_"), "{report}");
    let opened = gunship::bench().run("profile", "--frames 6 --libraries");
    assert!(lists(&opened.success().stdout).contains("axel8_terrain::"));

    let functions = &profile["after_startup"]["functions"];
    assert!(items(functions).all(|it| it["own"] == true || it["charged"] == 0), "{functions}");
    let own = named(functions, "gunship::mistakes::engine_heat (closure)");
    assert!(number(&own["self"]) < number(&own["total"]) && own["charged"] == own["total"]);
    for name in items(functions).map(|function| function["name"].as_str().unwrap()) {
        assert!(!name.contains(['<', '{']), "{name}");
    }
}

#[test]
fn work_that_fills_the_time_is_shown_apart() {
    let (report, profile) = &*PROFILE;
    let fills = gunship::line_with("view", "::draw(screen, world");
    assert_in_order(
        report,
        &["is fixed work", "Headroom", "line that fills the time left", &fills],
    );
    let first_line = report.lines().skip_while(|row| !row.ends_with("  line")).nth(1).unwrap();
    assert!(!first_line.contains(&format!("{fills} ")), "{report}");
    let zone = named(&profile["zones"], "terrain");
    assert_eq!([&zone["fills_time"], &zone["total"]], [&json!(true), &profile["filling_cycles"]]);
}
