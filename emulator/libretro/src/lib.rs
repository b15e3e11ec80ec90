//! The host for RetroArch and its kin: an [`axel8_play::Play`] behind the functions of `libretro.h`.
//!
//! The front end keeps the time, the states and the save's file. Each function here is harmless in
//! any order, and with no game loaded.
// Exporting a name is sound while no other symbol has it, and a front end loads one core at a time.
#![allow(unsafe_code, reason = "the whole crate is an interface to C")]

mod api;
mod controls;
mod front_end;
mod game;
mod save_ram;

use axel8_play::MAX_CARTRIDGE_BYTES;
use axel8_play::state::SNAPSHOT_BYTES;
use axel8_sdk::spec::{FRAMES_PER_SECOND, SCREEN_HEIGHT, SCREEN_WIDTH, sound::SAMPLE_RATE};
use front_end::FrontEnd;
use game::{Game, Output};
use std::ffi::{c_char, c_uint, c_void};
use std::mem::MaybeUninit;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::{ptr, slice};

fn game() -> MutexGuard<'static, Option<Game>> {
    static GAME: Mutex<Option<Game>> = Mutex::new(None);
    GAME.lock().unwrap_or_else(PoisonError::into_inner)
}

#[unsafe(no_mangle)]
extern "C" fn retro_api_version() -> c_uint {
    api::API_VERSION
}

#[unsafe(no_mangle)]
extern "C" fn retro_get_system_info(info: &mut MaybeUninit<api::SystemInfo>) {
    info.write(api::SystemInfo {
        library_name: c"AXEL-8".as_ptr(),
        library_version: concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast(),
        valid_extensions: c"elf".as_ptr(),
        need_fullpath: false,
        block_extract: false,
    });
}

#[unsafe(no_mangle)]
extern "C" fn retro_get_system_av_info(info: &mut MaybeUninit<api::AvInfo>) {
    let [width, height] = [SCREEN_WIDTH, SCREEN_HEIGHT].map(|pixels| pixels as c_uint);
    info.write(api::AvInfo {
        geometry: api::Geometry {
            base_width: width,
            base_height: height,
            max_width: width,
            max_height: height,
            aspect_ratio: width as f32 / height as f32,
        },
        timing: api::Timing { fps: FRAMES_PER_SECOND.into(), sample_rate: SAMPLE_RATE.into() },
    });
}

#[unsafe(no_mangle)]
extern "C" fn retro_set_environment(callback: Option<api::Environment>) {
    FrontEnd::lock().environment = callback;
    FrontEnd::get().offer_to_run_without_content();
}

#[unsafe(no_mangle)]
extern "C" fn retro_set_video_refresh(callback: Option<api::VideoRefresh>) {
    FrontEnd::lock().video = callback;
}

#[unsafe(no_mangle)]
extern "C" fn retro_set_audio_sample_batch(callback: Option<api::AudioBatch>) {
    FrontEnd::lock().audio = callback;
}

#[unsafe(no_mangle)]
extern "C" fn retro_set_input_poll(callback: Option<api::InputPoll>) {
    FrontEnd::lock().poll = callback;
}

#[unsafe(no_mangle)]
extern "C" fn retro_set_input_state(callback: Option<api::InputState>) {
    FrontEnd::lock().input = callback;
}

/// # Safety
///
/// The content's data must be null, or have its size.
#[unsafe(no_mangle)]
unsafe extern "C" fn retro_load_game(content: Option<&api::GameInfo>) -> bool {
    let log = FrontEnd::get().find_log();
    FrontEnd::lock().log = log;
    let front_end = FrontEnd::get();
    // Some front ends give an empty description, in place of none.
    let content = content.filter(|it| !(it.data.is_null() && it.path.is_null()));
    // SAFETY: the caller's promise.
    let bytes = content.map(|it| unsafe { bytes_at(it.data, it.size) });
    let loaded = if bytes.is_some_and(|bytes| bytes.len() as u64 > MAX_CARTRIDGE_BYTES) {
        Err(format!("it is too big: the limit is {MAX_CARTRIDGE_BYTES} bytes"))
    } else if front_end.accepts_true_color() {
        Game::load(bytes, front_end.save_folder()).map_err(|error| error.to_string())
    } else {
        Err("this front end cannot show XRGB8888".into())
    };
    let loaded = loaded.map_err(|why| front_end.warn(&format!("cannot load the cartridge: {why}")));
    controls::describe(front_end);
    *game() = loaded.ok();
    game().is_some()
}

#[unsafe(no_mangle)]
extern "C" fn retro_unload_game() {
    *game() = None;
}

#[unsafe(no_mangle)]
extern "C" fn retro_deinit() {
    retro_unload_game();
}

#[unsafe(no_mangle)]
extern "C" fn retro_reset() {
    game().iter_mut().for_each(Game::reset);
}

#[unsafe(no_mangle)]
extern "C" fn retro_run() {
    let front_end = FrontEnd::get();
    let input = controls::read(front_end);
    let output = game().as_mut().map(|game| game.run_frame(&input));
    let Some(Output { picture, frame, warnings, hash }) = output else { return };
    front_end.show(&picture);
    front_end.play(&frame.samples);
    warnings.iter().for_each(|warning| front_end.warn(warning));
    String::from_utf8_lossy(&frame.log).lines().for_each(|line| front_end.log(api::LOG_INFO, line));
    hash.inspect(|hash| front_end.log(api::LOG_DEBUG, hash));
}

#[unsafe(no_mangle)]
extern "C" fn retro_serialize_size() -> usize {
    SNAPSHOT_BYTES
}

/// # Safety
///
/// `data` must be null, or have room for `size` bytes.
#[unsafe(no_mangle)]
unsafe extern "C" fn retro_serialize(data: *mut u8, size: usize) -> bool {
    let state = game().as_mut().and_then(Game::save_state);
    let Some(state) = state.filter(|state| state.len() <= size && !data.is_null()) else {
        return false;
    };
    // SAFETY: there is room, and the state is a buffer of our own.
    unsafe { data.copy_from_nonoverlapping(state.as_ptr(), state.len()) };
    true
}

/// # Safety
///
/// `data` must be null, or have `size` bytes.
#[unsafe(no_mangle)]
unsafe extern "C" fn retro_unserialize(data: *const u8, size: usize) -> bool {
    let front_end = FrontEnd::get();
    let purpose = front_end.purpose();
    // SAFETY: the caller's promise.
    let state = unsafe { bytes_at(data, size) };
    let Some(loaded) = game().as_mut().map(|game| game.load_state(state, purpose)) else {
        return false;
    };
    loaded.map_err(|why| front_end.warn(&format!("cannot load the state: {why}"))).is_ok()
}

#[unsafe(no_mangle)]
extern "C" fn retro_get_memory_size(id: c_uint) -> usize {
    let has_save = game().as_ref().is_some_and(Game::has_save);
    if id == api::MEMORY_SAVE_RAM && has_save { save_ram::BYTES } else { 0 }
}

#[unsafe(no_mangle)]
extern "C" fn retro_get_memory_data(id: c_uint) -> *mut u8 {
    if retro_get_memory_size(id) > 0 { save_ram::address() } else { ptr::null_mut() }
}

#[unsafe(no_mangle)]
extern "C" fn retro_get_region() -> c_uint {
    api::REGION_NTSC
}

// A front end refuses a core that lacks any of the rest, though this one has no use for them.

#[unsafe(no_mangle)]
extern "C" fn retro_init() {}

#[unsafe(no_mangle)]
extern "C" fn retro_set_audio_sample(_callback: *const c_void) {}

#[unsafe(no_mangle)]
extern "C" fn retro_set_controller_port_device(_port: c_uint, _device: c_uint) {}

#[unsafe(no_mangle)]
extern "C" fn retro_cheat_reset() {}

#[unsafe(no_mangle)]
extern "C" fn retro_cheat_set(_index: c_uint, _enabled: bool, _code: *const c_char) {}

#[unsafe(no_mangle)]
extern "C" fn retro_load_game_special(_kind: c_uint, _list: *const c_void, _count: usize) -> bool {
    false
}

/// # Safety
///
/// `data` must be null, or have `size` bytes that stay as they are for `'a`.
unsafe fn bytes_at<'a>(data: *const u8, size: usize) -> &'a [u8] {
    // SAFETY: the caller's promise.
    if data.is_null() { &[] } else { unsafe { slice::from_raw_parts(data, size) } }
}
