//! The parts of `libretro.h` that this core uses, under its names without `RETRO_`.

use std::ffi::{c_char, c_int, c_uint, c_void};

pub const API_VERSION: c_uint = 1;

pub const SET_MESSAGE: c_uint = 6;
pub const SET_PIXEL_FORMAT: c_uint = 10;
pub const SET_INPUT_DESCRIPTORS: c_uint = 11;
pub const SET_SUPPORT_NO_GAME: c_uint = 18;
pub const GET_LOG_INTERFACE: c_uint = 27;
pub const GET_SAVE_DIRECTORY: c_uint = 31;
pub const GET_SAVESTATE_CONTEXT: c_uint = 72 | 0x1_0000;

pub const PIXEL_FORMAT_XRGB8888: c_int = 1;
pub const SAVESTATE_CONTEXT_NORMAL: c_int = 0;
pub const SAVESTATE_CONTEXT_ROLLBACK_NETPLAY: c_int = 3;
pub const MEMORY_SAVE_RAM: c_uint = 0;
pub const REGION_NTSC: c_uint = 0;

pub const LOG_DEBUG: c_int = 0;
pub const LOG_INFO: c_int = 1;
pub const LOG_WARN: c_int = 2;

pub const DEVICE_JOYPAD: c_uint = 1;
pub const DEVICE_MOUSE: c_uint = 2;
pub const DEVICE_POINTER: c_uint = 6;
pub const MOUSE_RIGHT: c_uint = 3;
pub const MOUSE_MIDDLE: c_uint = 6;
pub const POINTER_X: c_uint = 0;
pub const POINTER_Y: c_uint = 1;
pub const POINTER_PRESSED: c_uint = 2;

pub type Environment = unsafe extern "C" fn(command: c_uint, data: *mut c_void) -> bool;
pub type VideoRefresh =
    unsafe extern "C" fn(pixels: *const u32, width: c_uint, height: c_uint, pitch: usize);
pub type AudioBatch = unsafe extern "C" fn(samples: *const [i16; 2], count: usize) -> usize;
pub type InputPoll = extern "C" fn();
pub type InputState = extern "C" fn(port: c_uint, device: c_uint, index: c_uint, id: c_uint) -> i16;
pub type Log = unsafe extern "C" fn(level: c_int, format: *const c_char, ...);

#[repr(C)]
pub struct SystemInfo {
    pub library_name: *const c_char,
    pub library_version: *const c_char,
    pub valid_extensions: *const c_char,
    pub need_fullpath: bool,
    pub block_extract: bool,
}

#[repr(C)]
pub struct AvInfo {
    pub geometry: Geometry,
    pub timing: Timing,
}

#[repr(C)]
pub struct Geometry {
    pub base_width: c_uint,
    pub base_height: c_uint,
    pub max_width: c_uint,
    pub max_height: c_uint,
    pub aspect_ratio: f32,
}

#[repr(C)]
pub struct Timing {
    pub fps: f64,
    pub sample_rate: f64,
}

#[repr(C)]
pub struct GameInfo {
    pub path: *const c_char,
    pub data: *const u8,
    pub size: usize,
    pub meta: *const c_char,
}

#[repr(C)]
pub struct Message {
    pub text: *const c_char,
    pub frames: c_uint,
}

#[repr(C)]
pub struct InputDescriptor {
    pub port: c_uint,
    pub device: c_uint,
    pub index: c_uint,
    pub id: c_uint,
    pub description: *const c_char,
}
