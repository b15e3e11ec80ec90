//! Scripts and replays, as text.

use axel8_machine::Input;
use axel8_play::script::{MAX_BYTES, MAX_CHANGES, Script};
use axel8_sdk::spec::input::{Buttons, Device, PointerButtons};
use axel8_tests::random::{damaged, random_input};

fn parse(text: &str) -> Result<Script, String> {
    Script::parse(text.as_bytes(), "play.ron").map_err(|error| error.to_string())
}

fn random_recording(random: &mut fastrand::Rng) -> (Script, Vec<Input>) {
    let mut save = [0; _];
    random.fill(&mut save[..40]);
    let parameter = Some("a=\"\\\n\u{1b}é".parse().unwrap());
    let mut script = Script::default();
    script.parameter = parameter;
    script.save = Some(save);
    let inputs: Vec<Input> = (0..30).flat_map(|_| [random_input(random); 2]).collect();
    (0..).zip(&inputs).for_each(|(frame, &input)| script.record(frame, input));
    (script, inputs)
}

#[test]
fn an_entry_changes_only_what_it_names() {
    let script = parse(
        "(inputs: [(frame: 20, pointer: (159, 3), clicks: [Middle]),
                   (frame: 10, buttons: [UP, select]), (frame: 10, pad: 3, buttons: [L])])",
    )
    .unwrap();
    let pads = [Buttons::UP | Buttons::SELECT, Buttons::empty(), Buttons::empty(), Buttons::L];
    assert_eq!(script.input_at(9), Input::default());
    assert_eq!(script.input_at(10), Input { pads, ..Input::default() });
    let pointer_buttons = PointerButtons::MIDDLE;
    assert_eq!(
        script.input_at(999),
        Input { pads, pointer: (159, 3), pointer_buttons, ..Input::default() }
    );
}

#[test]
fn a_recording_reads_back_whole() {
    let (script, inputs) = random_recording(&mut fastrand::Rng::with_seed(1));
    let read = parse(&script.to_string()).unwrap();
    assert_eq!(read, script);
    assert_eq!((0..60).map(|frame| read.input_at(frame)).collect::<Vec<_>>(), inputs);
    assert_eq!(read.input_at(60), Input { devices: inputs[59].devices, ..Input::default() });
}

#[test]
fn a_mistake_is_named_with_its_place() {
    for (text, expected) in [
        ("(inputs: [\n(frame: 1, button: [A])])", "play.ron:2:12"),
        ("(inputs: [(frame: 1, buttons: [Jump])])", "`Jump` is not one of the buttons Up, Down"),
        ("(inputs: [(frame: 7, pad: 4, buttons: [])])", "play.ron: at frame 7: there is no pad 4"),
        ("(inputs: [(frame: 1, buttons: [A]), (frame: 1, buttons: [B])])", "list them all"),
        ("(inputs: [(frame: 1)])", "changes nothing"),
        ("(inputs: [(frame: 1, pointer: (0, 120))])", "off the screen"),
        ("(inputs: [(frame: 1, device: Mouse)])", "`Mouse` is not one of [Keyboard"),
        ("(version: 3, inputs: [])", "version 3"),
        ("(save: \"?\", inputs: [])", "Base64"),
    ] {
        let message = parse(text).unwrap_err();
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn a_damaged_replay_is_read_or_named() {
    let mut random = fastrand::Rng::with_seed(2);
    let text = random_recording(&mut random).0.to_string();
    for _ in 0..axel8_tests::property_cases(300) {
        match Script::parse(&damaged(text.as_bytes(), &mut random), "play.ron") {
            Ok(script) => _ = script.input_at(script.end()),
            Err(error) => assert!(format!("{error:#}").contains("play.ron")),
        }
    }
}

/// A recording whose every change names as much as a change can, at the latest frames there are.
fn widest_recording(changes: usize) -> Script {
    let mut script = Script::default();
    for (frame, odd) in (u64::MAX - changes as u64..u64::MAX).zip([0, 1].into_iter().cycle()) {
        let input = Input {
            pads: [Buttons::all() - Buttons::from_bits_truncate(Buttons::A.bits() * odd); _],
            devices: [[Device::Keyboard, Device::Gamepad][usize::from(odd)]; _],
            pointer: (159 - odd as u8, 119),
            pointer_buttons: PointerButtons::all() - PointerButtons::from_bits_truncate(odd),
        };
        script.record(frame, input);
    }
    script
}

#[test]
fn the_longest_recording_is_within_the_limit_on_reading() {
    const SAMPLE: usize = 1000;
    let bytes = widest_recording(SAMPLE).to_string().len() * (MAX_CHANGES / SAMPLE);
    assert!(bytes as u64 <= MAX_BYTES, "{bytes} bytes");
}

#[test]
#[ignore = "exhaustive; .ci/run runs it"]
fn the_longest_recording_reads_back_whole() {
    let script = widest_recording(MAX_CHANGES);
    assert!(script.is_full() && parse(&script.to_string()).unwrap() == script);
}
