//! What the page's script can ask of the console.

use super::buffer::{Buffer, text_of};
use super::page::{self, Lent};
use super::storage::Browser;
use alloc::string::ToString;
use alloc::{boxed::Box, format, vec::Vec};
use axel8_files::Manifest;
use axel8_machine::{Machine, Status};
use axel8_play::console::{Condition, DEFAULTS, GamepadEvent, Outlet, Switch, Waker};
use axel8_play::{CartridgeFile, Event, Launch, Notice, Place, Play, Shelf, save};
use axel8_sdk::spec::input::{Device, PointerButtons};
use core::{mem, time::Duration};

type Console = axel8_play::Console<Browser, Page>;

/// Sends each frame's sound and log to the script.
struct Page;

impl Outlet for Page {
    fn frame_ended(&mut self, machine: &Machine, gain: Option<f32>) {
        let frame = machine.frame();
        if let Some(gain) = gain {
            page::play_sound(frame.samples.as_ptr(), frame.samples.len(), gain);
        }
        if !frame.log.is_empty() {
            page::print_log(&Lent::new(&frame.log));
        }
    }
}

/// A console at reset, or null if the cartridge does not load.
#[unsafe(no_mangle)]
extern "C" fn boot(
    elf: Box<Buffer>,
    data: Option<Box<Buffer>>,
    title: Box<Buffer>,
    save_id: Option<Box<Buffer>>,
    parameter: Box<Buffer>,
    muted: bool,
    has_touch_screen: bool,
) -> Option<Box<Console>> {
    let save_id = save_id.map(|id| text_of(&id));
    let manifest = Some(Manifest { title: text_of(&title), save_id, ..Manifest::default() });
    let data = data.map(|data| *data);
    let file = CartridgeFile::with_manifest((*elf).into(), data, manifest.clone()).ok()?;
    let parameter = text_of(&parameter).try_into().ok()?;
    let play = Play::new(Launch { parameter, ..Launch::of(file) }, Browser { manifest });
    let mut console = Console::new(play, Page, Waker::Display);
    console.muted = muted;
    if has_touch_screen {
        console.controls.devices[0] = Device::Touch;
    }
    Some(console.into())
}

/// Runs the frames that are due at a refresh of the display.
#[unsafe(no_mangle)]
extern "C" fn tick(console: &mut Console, milliseconds: f64) {
    console.tick(|| Duration::from_micros((milliseconds * 1000.0) as u64));
}

/// Tells the script all that has changed.
#[unsafe(no_mangle)]
extern "C" fn report(console: &mut Console) {
    for event in mem::take(&mut console.play.events) {
        match event {
            Event::Notice(notice) => page::show_notice(&Lent::new(&notice.text), notice.is_warning),
            Event::Faulted(moment) => {
                if let Status::Faulted(fault) = moment.machine.status() {
                    page::print_log(&Lent::new(&format!("the cartridge crashed: {fault}\n")));
                }
            }
            Event::Stuck(_) | Event::Jumped | Event::Recorded { .. } => {}
        }
    }
    if mem::take(&mut console.changed) {
        let rgba: Vec<[u8; 4]> = console.play.picture().rgba().collect();
        page::show_picture(&Lent::new(rgba.as_flattened()));
        report_status(console);
    }
}

fn report_status(console: &Console) {
    let condition = console.condition();
    // `FLAGS` in `runtime.js` names these, from the lowest bit.
    let flags = [
        console.paused,
        console.shows_help,
        console.muted,
        condition == Some(Condition::Unfocused),
        matches!(condition, Some(Condition::Exited(_))),
        !console.play.is_running(),
    ];
    let flags = flags.iter().rev().fold(0, |bits, &flag| bits << 1 | u32::from(flag));
    let words = condition.as_ref().map(ToString::to_string).unwrap_or_default();
    page::show_status(&Lent::new(&words), flags, console.slot);
}

/// A key goes down or comes up.
#[unsafe(no_mangle)]
extern "C" fn key(console: &mut Console, name: Box<Buffer>, down: bool) {
    console.switch(Switch::Key(text_of(&name)), down);
}

/// A button of the page goes down or comes up. Its control is given as a row of [`DEFAULTS`].
#[unsafe(no_mangle)]
extern "C" fn button(console: &mut Console, row: usize, down: bool) {
    console.switch(Switch::OnScreen(DEFAULTS[row].0), down);
}

/// Sets the pointer's column, row and buttons.
#[unsafe(no_mangle)]
extern "C" fn point(console: &mut Console, x: u8, y: u8, buttons: u16) {
    console.controls.pointer = Some((x, y));
    for button in PointerButtons::all() {
        console.switch(Switch::Pointer(button), buttons & button.bits() != 0);
    }
}

#[unsafe(no_mangle)]
extern "C" fn gamepad_button(console: &mut Console, gamepad: usize, name: Box<Buffer>, down: bool) {
    console.gamepad(gamepad, GamepadEvent::Button(text_of(&name), down));
}

#[unsafe(no_mangle)]
extern "C" fn gamepad_stick(console: &mut Console, gamepad: usize, right: f32, up: f32) {
    console.gamepad(gamepad, GamepadEvent::LeansRight(right));
    console.gamepad(gamepad, GamepadEvent::LeansUp(up));
}

#[unsafe(no_mangle)]
extern "C" fn gamepad_unplugged(console: &mut Console, gamepad: usize) {
    console.gamepad(gamepad, GamepadEvent::Unplugged);
}

#[unsafe(no_mangle)]
extern "C" fn set_focus(console: &mut Console, focused: bool) {
    console.set_focus(focused);
}

/// A hidden page may be closed with no more warning, so its progress is stored at once.
#[unsafe(no_mangle)]
extern "C" fn set_hidden(console: &mut Console, hidden: bool) {
    console.hidden = hidden;
    // A failure has its own notice.
    _ = console.play.flush();
}

/// Ends a pause, and closes the menu.
#[unsafe(no_mangle)]
extern "C" fn go_on(console: &mut Console) {
    console.go_on();
}

#[unsafe(no_mangle)]
extern "C" fn set_slot(console: &mut Console, slot: u8) {
    console.slot = slot;
}

/// Offers the newest progress as a save file, and then each kept copy that is whole.
#[unsafe(no_mangle)]
extern "C" fn list_saves(console: &mut Console) {
    let Some(entry) = console.play.shelf.save(&console.play.launch.file) else { return };
    let offer = |memory, copy| page::offer_save(&Lent::new(&save::encode(&memory)), copy);
    offer(console.play.newest_save(), 0);
    for number in (1..).take_while(|&number| entry.copy(number).exists()) {
        if let Ok(Some(memory)) = entry.copy(number).read_save() {
            offer(memory, number);
        }
    }
}

/// Starts afresh from a save file.
#[unsafe(no_mangle)]
extern "C" fn restore_save(console: &mut Console, file: Box<Buffer>) {
    match save::decode(&file) {
        Ok(memory) => {
            console.play.notify(Notice::brief("Restored the save"));
            console.play.restore_save(memory);
        }
        Err(why) => console.play.notify(Notice::warning(format!("that is not a save: {why}"))),
    }
    console.go_on();
}
