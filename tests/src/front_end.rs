//! A libretro front end, written from `libretro.h` alone, that loads the real core.
#![allow(unsafe_code, reason = "it calls a library through its C interface")]
#![allow(missing_docs, reason = "`libretro.h` describes each call")]

use crate::libretro_core;
use axel8_sdk::Buttons;
use libloading::Library;
use std::ffi::{CStr, CString, c_char, c_int, c_uint, c_void};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::{ptr, slice};
use tempfile::TempDir;

/// Some of a RetroPad's buttons.
pub const B: u16 = 1 << 0;
pub const START: u16 = 1 << 3;

/// What the callbacks read and write.
#[derive(Default)]
pub struct Ports {
    pub pads: [u16; 4],
    /// Across, down, and whether it is pressed.
    pub pointer: [i16; 3],
    /// Why states are loaded: 0 for the player, and 3 for network play.
    pub context: c_int,
    /// Red, green, blue and alpha.
    pub picture: Vec<u8>,
    pub sound: Vec<i16>,
    pub messages: Vec<String>,
    folder: CString,
}

static PORTS: Mutex<Option<Ports>> = Mutex::new(None);

pub fn ports<T>(action: impl FnOnce(&mut Ports) -> T) -> T {
    action(PORTS.lock().unwrap_or_else(PoisonError::into_inner).get_or_insert_default())
}

unsafe extern "C" fn environment(command: c_uint, data: *mut c_void) -> bool {
    // SAFETY: each command's data has the type that the header gives it.
    ports(|ports| unsafe {
        match command {
            6 => ports.messages.push(CStr::from_ptr(*data.cast()).to_string_lossy().into()),
            10 => return *data.cast::<c_int>() == 1,
            31 => *data.cast() = ports.folder.as_ptr(),
            0x1_0048 => *data.cast() = ports.context,
            _ => return false,
        }
        true
    })
}

unsafe extern "C" fn video(pixels: *const u32, width: c_uint, height: c_uint, pitch: usize) {
    assert_eq!((width, height, pitch), (160, 120, 640));
    // SAFETY: the core has just said how many there are.
    let pixels = unsafe { slice::from_raw_parts(pixels, 160 * 120) };
    ports(|ports| {
        ports.picture = pixels.iter().flat_map(|it| (it << 8 | 0xFF).to_be_bytes()).collect()
    });
}

/// Takes only a part of what it is offered, as a front end may.
unsafe extern "C" fn audio(samples: *const i16, offered: usize) -> usize {
    let taken = offered.min(512);
    // SAFETY: the core offers that many pairs.
    ports(|ports| ports.sound.extend(unsafe { slice::from_raw_parts(samples, 2 * taken) }));
    taken
}

extern "C" fn poll() {}

extern "C" fn input(port: c_uint, device: c_uint, _index: c_uint, id: c_uint) -> i16 {
    ports(|ports| match device {
        1 => (ports.pads[port as usize] >> id & 1) as i16,
        6 => ports.pointer[id as usize],
        _ => 0,
    })
}

#[repr(C)]
struct GameInfo(*const c_char, *const u8, usize, *const c_char);

/// Calls one of the core's functions, whose type follows from the arguments and the result.
macro_rules! call {
    ($core:expr, $name:literal $(, $argument:expr => $kind:ty)* $(; $result:ty)?) => {
        // SAFETY: the types are the header's, and each pointer is good for the length of the call.
        unsafe {
            let function = $core.library.get::<unsafe extern "C" fn($($kind),*) $(-> $result)?>($name);
            function.unwrap()($($argument),*)
        }
    };
}

/// The core, which a process has only one of.
pub struct Core {
    library: Library,
    /// The folder for saves.
    pub folder: TempDir,
    _turn: MutexGuard<'static, ()>,
}

impl Core {
    pub fn start() -> Self {
        static TURN: Mutex<()> = Mutex::new(());
        let _turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
        let folder = tempfile::tempdir().unwrap();
        let name = CString::new(folder.path().to_str().unwrap()).unwrap();
        ports(|ports| *ports = Ports { folder: name, ..Ports::default() });
        // SAFETY: loading our own core runs no code of note.
        let library = unsafe { Library::new(libretro_core()) }.unwrap();
        let core = Self { library, folder, _turn };
        call!(core, b"retro_set_environment", environment as _ => *const c_void);
        call!(core, b"retro_init");
        call!(core, b"retro_set_video_refresh", video as _ => *const c_void);
        call!(core, b"retro_set_audio_sample_batch", audio as _ => *const c_void);
        call!(core, b"retro_set_input_poll", poll as _ => *const c_void);
        call!(core, b"retro_set_input_state", input as _ => *const c_void);
        core
    }

    /// Loads a cartridge, or none.
    pub fn load(&self, content: Option<&[u8]>) -> bool {
        let info =
            content.map(|it| GameInfo(c"a.elf".as_ptr(), it.as_ptr(), it.len(), ptr::null()));
        call!(self, b"retro_load_game", info.as_ref() => Option<&GameInfo>; bool)
    }

    pub fn run(&self, frames: usize) {
        (0..frames).for_each(|_| call!(self, b"retro_run"));
    }

    /// Runs a frame with these of the first pad's buttons down.
    pub fn run_holding(&self, buttons: Buttons) {
        // The RetroPad's id for each of our bits.
        let ids = [4, 5, 6, 7, 0, 8, 1, 9, 10, 11, 3, 2].into_iter().enumerate();
        ports(|ports| ports.pads[0] = ids.map(|(bit, id)| (buttons.bits() >> bit & 1) << id).sum());
        self.run(1);
    }

    pub fn reset(&self) {
        call!(self, b"retro_reset");
    }

    pub fn state_size(&self) -> usize {
        call!(self, b"retro_serialize_size"; usize)
    }

    pub fn save_state_in(&self, room: &mut [u8]) -> bool {
        call!(self, b"retro_serialize", room.as_mut_ptr() => *mut u8, room.len() => usize; bool)
    }

    pub fn state(&self) -> Vec<u8> {
        let mut state = vec![0xAA; self.state_size()];
        assert!(self.save_state_in(&mut state));
        state
    }

    pub fn load_state(&self, state: &[u8]) -> bool {
        call!(self, b"retro_unserialize", state.as_ptr() => *const u8, state.len() => usize; bool)
    }

    pub fn save_ram(&mut self) -> &mut [u8] {
        let size = call!(self, b"retro_get_memory_size", 0 => c_uint; usize);
        let data = call!(self, b"retro_get_memory_data", 0 => c_uint; *mut u8);
        // SAFETY: it has that size, and the borrow keeps the core from running meanwhile.
        if data.is_null() { &mut [] } else { unsafe { slice::from_raw_parts_mut(data, size) } }
    }
}

impl Drop for Core {
    fn drop(&mut self) {
        call!(self, b"retro_unload_game");
        call!(self, b"retro_deinit");
    }
}
