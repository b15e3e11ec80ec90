//! The machine, compiled to WebAssembly for exported pages.
//!
//! These functions are all that a page's script can call. To the script, each `Box` and reference
//! is a number: an address in the module's memory.
#![cfg_attr(target_family = "wasm", no_std)]
// Exporting a name is sound while no other symbol has it, and the module links nothing else.
#![allow(unsafe_code, reason = "only `no_mangle`")]
#![allow(clippy::box_collection, clippy::boxed_local, reason = "a handle is one pointer wide")]

extern crate alloc;

use alloc::{boxed::Box, format, string::String, vec, vec::Vec};
use axel8_machine::{Cartridge, Display, Input, Machine, SaveMemory, Status};
use axel8_sdk::spec::input::{Buttons, PointerButtons};
use axel8_sdk::spec::{SCREEN_PIXELS, sound::SAMPLES_PER_FRAME};

#[cfg(target_family = "wasm")]
#[global_allocator]
static ALLOCATOR: dlmalloc::GlobalDlmalloc = dlmalloc::GlobalDlmalloc;

#[cfg(target_family = "wasm")]
#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    core::arch::wasm32::unreachable()
}

/// Bytes that pass between the script and the machine.
type Buffer = Vec<u8>;

/// A machine, with its last frame in the forms that a browser takes.
#[derive(Debug)]
pub struct Console {
    machine: Machine,
    input: Input,
    pixels: Vec<[u8; 4]>,
    samples: [[f32; SAMPLES_PER_FRAME]; 2],
    log: Buffer,
}

/// A buffer for the script to fill.
#[unsafe(no_mangle)]
pub extern "C" fn buffer_new(length: usize) -> Box<Buffer> {
    vec![0; length].into()
}

/// Where a buffer's bytes are.
#[unsafe(no_mangle)]
pub extern "C" fn buffer_address(buffer: &mut Buffer) -> *mut u8 {
    buffer.as_mut_ptr()
}

/// How many bytes a buffer holds.
#[unsafe(no_mangle)]
pub extern "C" fn buffer_length(buffer: &Buffer) -> usize {
    buffer.len()
}

/// A console at reset, or null if the cartridge does not load. It takes the buffers.
#[unsafe(no_mangle)]
pub extern "C" fn boot(
    elf: Box<Buffer>,
    data: Option<Box<Buffer>>,
    parameter: Box<Buffer>,
) -> Option<Box<Console>> {
    let cartridge = Cartridge::load(&elf, data.as_deref().map(Vec::as_slice)).ok()?;
    let parameter = String::from_utf8(*parameter).ok()?.try_into().ok()?;
    Some(Box::new(Console {
        machine: Machine::new(cartridge.into(), parameter),
        input: Input::default(),
        pixels: vec![[0; 4]; SCREEN_PIXELS],
        samples: [[0.0; _]; _],
        log: Buffer::new(),
    }))
}

/// Starts the cartridge again. Save memory stays.
#[unsafe(no_mangle)]
pub extern "C" fn reset(Console { machine, .. }: &mut Console) {
    let save = *machine.save_memory();
    *machine = Machine::new(machine.cartridge().clone(), machine.parameter().clone());
    *machine.save_memory_mut() = save;
}

/// Sets the buttons that are down on a pad.
#[unsafe(no_mangle)]
pub extern "C" fn set_pad(console: &mut Console, pad: usize, buttons: u16) {
    console.input.pads[pad] = Buttons::from_bits_truncate(buttons);
}

/// Sets the pointer's column, row and buttons.
#[unsafe(no_mangle)]
pub extern "C" fn set_pointer(console: &mut Console, x: u8, y: u8, buttons: u16) {
    console.input.pointer = (x, y);
    console.input.pointer_buttons = PointerButtons::from_bits_truncate(buttons);
}

/// Runs one frame, and tells whether the machine goes on.
#[unsafe(no_mangle)]
pub extern "C" fn run_frame(console: &mut Console) -> bool {
    let frame = console.machine.run_frame(&console.input);
    for (side, levels) in console.samples.iter_mut().enumerate() {
        for (level, sample) in levels.iter_mut().zip(&frame.samples) {
            *level = f32::from(sample[side]) / 32_768.0;
        }
    }
    console.log.clone_from(&frame.log);
    if let Status::Faulted(fault) = console.machine.status() {
        console.log.extend(format!("the cartridge crashed: {fault}\n").bytes());
    }
    *console.machine.status() == Status::Running
}

/// The picture on show, or the crash screen: red, green, blue and alpha, row by row.
#[unsafe(no_mangle)]
pub extern "C" fn pixels(Console { machine, pixels, .. }: &mut Console) -> *const [u8; 4] {
    let mut paint = |display: &Display| {
        pixels.iter_mut().zip(display.rgba()).for_each(|(pixel, color)| *pixel = color);
    };
    match machine.status() {
        Status::Faulted(fault) => paint(&fault.crash_screen()),
        _ => paint(machine.display()),
    }
    pixels.as_ptr()
}

/// The last frame's samples, from -1 to 1, for the left (0) or the right (1).
#[unsafe(no_mangle)]
pub extern "C" fn samples(console: &Console, side: usize) -> &[f32; SAMPLES_PER_FRAME] {
    &console.samples[side]
}

/// What the last frame logged.
#[unsafe(no_mangle)]
pub extern "C" fn frame_log(console: &mut Console) -> &mut Buffer {
    &mut console.log
}

/// Save memory, to read or to fill.
#[unsafe(no_mangle)]
pub extern "C" fn save_memory(console: &mut Console) -> &mut SaveMemory {
    console.machine.save_memory_mut()
}
