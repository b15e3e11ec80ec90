//! The cartridges in `sdk/examples`.

use axel8_machine::{Input, Machine, Status};
use axel8_project::Build;
use axel8_sdk::Buttons;
use axel8_sdk::spec::sound::{self, Wave};
use axel8_sdk::spec::{self, memory, registers};
use axel8_tests::{axel8, boot, outcome, root};
use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

fn example(name: &str) -> PathBuf {
    root().join("sdk/examples").join(name)
}

fn start(name: &str) -> Machine {
    boot(&Build::new(&example(name)).arguments(&["--quiet"]).run().unwrap(), "", None)
}

/// What was seen and heard in a stretch of play.
#[derive(Default)]
struct Played {
    pictures: BTreeSet<Vec<[u8; 4]>>,
    frames_with_sound: usize,
}

/// Plays with the buttons that `player` holds in each frame. No picture may be late.
fn play(machine: &mut Machine, frames: u64, player: impl Fn(&Machine) -> Buttons) -> Played {
    let mut played = Played::default();
    for frame in 0..frames {
        let mut input = Input::default();
        input.pads[0] = player(machine);
        let output = machine.run_frame(&input);
        assert!(output.picture.is_none_or(|picture| !picture.late), "{:?}", output.picture);
        played.frames_with_sound += usize::from(output.samples.iter().any(|pair| *pair != [0, 0]));
        if frame % 10 == 0 && machine.pictures() > 0 {
            played.pictures.insert(machine.display().rgba().collect());
        }
        assert_eq!(*machine.status(), Status::Running);
    }
    played
}

/// Changes its mind four times a second.
fn random_player(machine: &Machine) -> Buttons {
    Buttons::from_bits_truncate(fastrand::Rng::with_seed(machine.frames() / 15).u16(..))
}

#[test]
fn hello_draws_one_still_picture() {
    let pictures = play(&mut start("hello"), 30, random_player).pictures;
    assert_eq!(pictures.len(), 1);
    assert!(pictures.first().unwrap().contains(&[255; 4]));
}

#[test]
fn the_palette_effect_moves_while_its_pixels_stand_still() {
    let mut machine = start("palette");
    play(&mut machine, 60, |_| Buttons::empty());
    let pixels = machine.display().pixels;
    assert!(play(&mut machine, 200, random_player).pictures.len() > 10);
    assert!(machine.display().pixels == pixels);
}

#[test]
fn highwater_plays_music_and_saves_its_high_score() {
    let mut machine = start("highwater");
    let played = play(&mut machine, 2_000, random_player);
    assert!(played.pictures.len() > 100 && played.frames_with_sound > 1_000);

    let title = |save: &axel8_machine::SaveMemory| {
        let mut machine = start("highwater");
        *machine.save_memory_mut() = *save;
        play(&mut machine, 11, |_| Buttons::empty()).pictures
    };
    assert!(title(machine.save_memory()) != title(&[0; _]), "the title shows no new record");
}

#[test]
fn highwater_passes_its_own_tests() {
    let home = tempfile::tempdir().unwrap();
    let tested = outcome(axel8(home.path()).arg("test").arg(example("highwater"))).success();
    assert!(tested.stdout.ends_with("3 passed, 0 failed\n"), "{}", tested.stdout);
}

#[test]
fn the_voxel_game_runs_on_time_and_its_balloons_can_be_popped() {
    assert!(play(&mut start("voxel"), 600, random_player).pictures.len() > 50);
    assert!(play(&mut start("voxel"), 600, balloon_chaser).frames_with_sound > 0);
}

/// Steers by the red mark along the top of the screen, and climbs or dives to the red balloon.
fn balloon_chaser(machine: &Machine) -> Buttons {
    let pixels = machine.display().rgba().enumerate();
    let red = pixels.filter(|(_, color)| *color == [0xf0, 0x30, 0x4a, 0xff]);
    let (mark, balloon): (Vec<_>, Vec<_>) =
        red.map(|(at, _)| (at % 160, at / 160)).partition(|&(_, y)| y < 7);
    let mut buttons = Buttons::empty();
    if let Some(&(x, _)) = mark.get(mark.len() / 2) {
        buttons |= if x < 80 { Buttons::LEFT } else { Buttons::RIGHT };
    }
    if let Some(&(_, y)) = balloon.get(balloon.len() / 2) {
        buttons |= if y < 60 { Buttons::DOWN } else { Buttons::UP };
    }
    buttons
}

/// Runs the commands in `fire.c`'s opening comment on `source`, with warnings denied.
fn compile_c(folder: &Path, source: &str) -> PathBuf {
    for file in ["axel8.h", "axel8.ld", "memory.c"] {
        fs::copy(example("c").join(file), folder.join(file)).unwrap();
    }
    fs::write(folder.join("fire.c"), source).unwrap();
    let fire = fire();
    let commands: Vec<_> = fire.lines().filter_map(|line| line.strip_prefix(" *   ")).collect();
    let strict = "elf-gcc -Wall -Wextra -Wconversion -Werror -Wl,--fatal-warnings";
    let script = commands.join("\n").replace("elf-gcc", strict);
    outcome(Command::new("sh").args(["-ec", &script]).current_dir(folder)).success();
    folder.join("fire.elf")
}

fn fire() -> String {
    fs::read_to_string(example("c/fire.c")).unwrap()
}

#[test]
#[ignore = "needs riscv64-unknown-elf-gcc; .ci/run runs it"]
fn c_can_use_floats_long_division_and_big_structs() {
    let source = r#"
        #include "axel8.h"
        ENTRY(main);
        volatile float half = 0.5f;
        volatile double third = 1.0 / 3;
        volatile int64_t large = 7000000000000;
        struct big { uint8_t bytes[500]; } one = {{[499] = 9}}, other;
        int main(void) {
            other = one;
            one = (struct big){0};
            __asm__ volatile("" ::: "memory");
            SAVE[0] = (uint8_t)(half * 84.0f);
            SAVE[1] = (uint8_t)(third * 100.0);
            SAVE[2] = (uint8_t)(large / (large / 100 + 1));
            SAVE[3] = other.bytes[499];
            SAVE[4] = one.bytes[499];
            stop(0);
        }"#;
    let folder = tempfile::tempdir().unwrap();
    let cartridge = compile_c(folder.path(), source);
    let mut machine = boot(&cartridge, "", None);
    machine.run_frame(&Input::default());
    assert_eq!(*machine.status(), Status::Exited(0));
    assert_eq!(machine.save_memory()[..5], [42, 33, 99, 9, 0]);
    let file = fs::read(cartridge).unwrap();
    assert!(!String::from_utf8_lossy(&file).contains(folder.path().to_str().unwrap()));
}

#[test]
#[ignore = "needs riscv64-unknown-elf-gcc; .ci/run runs it"]
fn the_c_fire_burns_on_time_until_it_is_smothered() {
    let folder = tempfile::tempdir().unwrap();
    let mut machine = boot(&compile_c(folder.path(), &fire()), "", None);
    let lit = |machine: &Machine| machine.display().pixels.iter().filter(|&&heat| heat > 0).count();
    assert_eq!(play(&mut machine, 200, |_| Buttons::LEFT).frames_with_sound, 0);
    assert!(lit(&machine) > 3_000);
    assert!(play(&mut machine, 500, |_| Buttons::A).frames_with_sound > 10);
    assert_eq!(lit(&machine), 0);
}

#[test]
#[ignore = "needs riscv64-unknown-elf-gcc; .ci/run runs it"]
fn the_c_header_and_linker_script_agree_with_the_sdk() {
    let constants = [
        ("SCREEN_WIDTH", spec::SCREEN_WIDTH as u32),
        ("SCREEN_HEIGHT", spec::SCREEN_HEIGHT as u32),
        ("PALETTE_COLORS", spec::PALETTE_COLORS as u32),
        ("SAVE_BYTES", memory::SAVE.size() as u32),
        ("AT_PALETTE", memory::PALETTE.start),
        ("AT_FRAMEBUFFER", memory::FRAMEBUFFER.start),
        ("AT_PRESENT", registers::PRESENT),
        ("AT_LOG", registers::LOG),
        ("AT_EXIT", registers::EXIT),
        ("AT_CYCLES", registers::CYCLES),
        ("AT_FRAME", registers::FRAME),
        ("AT_PADS", registers::BUTTONS),
        ("AT_CHANNELS", sound::CHANNEL),
        ("AT_SAVE", memory::SAVE.start),
        ("WAVE_PULSE", Wave::Pulse as u32),
        ("WAVE_TRIANGLE", Wave::Triangle as u32),
        ("WAVE_NOISE", Wave::Noise as u32),
    ];
    let mut facts = Vec::from(constants.map(|(name, value)| (name.to_owned(), value)));
    let buttons = Buttons::all().iter_names();
    facts.extend(buttons.map(|(name, button)| (format!("BUTTON_{name}"), button.bits().into())));
    let header = fs::read_to_string(example("c/axel8.h")).unwrap();
    let defined = header.lines().filter(|line| line.contains(" = ") && line.ends_with(','));
    assert_eq!(defined.count(), facts.len(), "a constant goes unchecked");

    let fields = [
        ("pad, held", registers::HELD),
        ("pad, pressed", registers::PRESSED),
        ("pad, released", registers::RELEASED),
        ("channel, pitch", sound::PITCH),
        ("channel, slide", sound::SLIDE),
        ("channel, wave", sound::WAVE),
        ("channel, duty", sound::DUTY),
        ("channel, volume", sound::VOLUME),
        ("channel, pan", sound::PAN),
        ("channel, attack", sound::ATTACK),
        ("channel, decay", sound::DECAY),
        ("channel, sustain", sound::SUSTAIN),
        ("channel, release", sound::RELEASE),
        ("channel, play", sound::PLAY),
        ("channel, playing", sound::PLAYING),
    ];
    facts.extend(fields.map(|(field, at)| (format!("__builtin_offsetof(struct {field})"), at)));
    facts.push(("sizeof(struct pad)".into(), registers::BUTTONS_STRIDE));
    facts.push(("sizeof(struct channel)".into(), sound::CHANNEL_STRIDE));
    let assertion = |(name, value)| format!("_Static_assert({name} == {value}, \"{name}\");\n");
    let folder = tempfile::tempdir().unwrap();
    compile_c(folder.path(), &(fire() + &facts.into_iter().map(assertion).collect::<String>()));

    let script = fs::read_to_string(example("c/axel8.ld")).unwrap();
    assert!(script.contains(&format!("__work_ram_end = {:#X};", memory::WORK_RAM.end)));
    assert!(script.contains(&format!("__rom_start = {:#X};", memory::ROM.start)));
}
