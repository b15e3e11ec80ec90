//! The front end's callbacks, made safe to call. One that it has not set does nothing.

use crate::api;
use axel8_machine::Display;
use axel8_play::state::Purpose;
use axel8_sdk::spec::{FRAMES_PER_SECOND, SCREEN_HEIGHT, SCREEN_WIDTH};
use std::ffi::{CStr, CString, c_char, c_int, c_uint};
use std::path::PathBuf;
use std::ptr;
use std::sync::{Mutex, MutexGuard, PoisonError};

const MESSAGE_FRAMES: c_uint = 5 * FRAMES_PER_SECOND;

#[derive(Clone, Copy)]
pub struct FrontEnd {
    pub environment: Option<api::Environment>,
    pub video: Option<api::VideoRefresh>,
    pub audio: Option<api::AudioBatch>,
    pub poll: Option<api::InputPoll>,
    pub input: Option<api::InputState>,
    pub log: Option<api::Log>,
}

static FRONT_END: Mutex<FrontEnd> = Mutex::new(FrontEnd {
    environment: None,
    video: None,
    audio: None,
    poll: None,
    input: None,
    log: None,
});

impl FrontEnd {
    /// For setting a callback.
    pub fn lock() -> MutexGuard<'static, Self> {
        FRONT_END.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// A copy, so that no lock is held if a callback calls the core.
    pub fn get() -> Self {
        *Self::lock()
    }

    /// # Safety
    ///
    /// `T` must be the type that `libretro.h` gives for `command`.
    unsafe fn ask<T: ?Sized>(self, command: c_uint, data: &mut T) -> bool {
        // SAFETY: the caller has matched the data to the command.
        self.environment.is_some_and(|call| unsafe { call(command, ptr::from_mut(data).cast()) })
    }

    pub fn offer_to_run_without_content(self) {
        // SAFETY: it takes a `bool`.
        unsafe { self.ask(api::SET_SUPPORT_NO_GAME, &mut true) };
    }

    pub fn accepts_true_color(self) -> bool {
        let mut format = api::PIXEL_FORMAT_XRGB8888;
        // SAFETY: it takes an enum, which is an `int`.
        unsafe { self.ask(api::SET_PIXEL_FORMAT, &mut format) }
    }

    /// Names the buttons in the front end's menus: a port, an id and a name for each.
    pub fn describe(self, buttons: impl Iterator<Item = (c_uint, c_uint, &'static CStr)>) {
        let named = buttons.map(|(port, id, name)| (port, id, name.as_ptr()));
        let descriptor = |(port, id, description)| api::InputDescriptor {
            port,
            device: api::DEVICE_JOYPAD,
            index: 0,
            id,
            description,
        };
        let mut list = Vec::from_iter(named.chain([(0, 0, ptr::null())]).map(descriptor));
        // SAFETY: it takes a list that ends in one with no description. The names last for ever.
        unsafe { self.ask(api::SET_INPUT_DESCRIPTORS, &mut list[..]) };
    }

    pub fn save_folder(self) -> Option<PathBuf> {
        let mut name: *const c_char = ptr::null();
        // SAFETY: it fills in a pointer.
        let is_known = unsafe { self.ask(api::GET_SAVE_DIRECTORY, &mut name) } && !name.is_null();
        // SAFETY: a name that the front end gives ends in a zero.
        let name = is_known.then(|| unsafe { CStr::from_ptr(name) })?.to_str().ok()?;
        (!name.is_empty()).then(|| name.into())
    }

    /// Why a state is being loaded. A front end that cannot say is taken to act for the player.
    pub fn purpose(self) -> Purpose {
        let mut context = api::SAVESTATE_CONTEXT_NORMAL;
        // SAFETY: it fills in an `int`.
        let is_known = unsafe { self.ask(api::GET_SAVESTATE_CONTEXT, &mut context) };
        // The contexts between these are the two kinds of run-ahead.
        let guesses = api::SAVESTATE_CONTEXT_NORMAL + 1..=api::SAVESTATE_CONTEXT_ROLLBACK_NETPLAY;
        if is_known && guesses.contains(&context) { Purpose::Retract } else { Purpose::Revisit }
    }

    /// Tells the player of trouble, and puts it in the log too.
    pub fn warn(self, text: &str) {
        self.log(api::LOG_WARN, text);
        let text = c_text(text);
        let mut message = api::Message { text: text.as_ptr(), frames: MESSAGE_FRAMES };
        // SAFETY: it takes a message, whose text outlives the call.
        unsafe { self.ask(api::SET_MESSAGE, &mut message) };
    }

    pub fn find_log(self) -> Option<api::Log> {
        let mut log = None;
        // SAFETY: it fills in a struct whose only field is the function.
        unsafe { self.ask(api::GET_LOG_INTERFACE, &mut log) };
        log
    }

    pub fn log(self, level: c_int, line: &str) {
        if let Some(log) = self.log {
            // SAFETY: the format takes one string, so a `%` in the line is only text.
            unsafe { log(level, c"[AXEL-8] %s\n".as_ptr(), c_text(line).as_ptr()) };
        }
    }

    pub fn show(self, picture: &Display) {
        let Some(video) = self.video else { return };
        let xrgb = |[red, green, blue, _]: [u8; 4]| u32::from_be_bytes([0, red, green, blue]);
        let pixels = Vec::from_iter(picture.rgba().map(xrgb));
        let pitch = size_of::<u32>() * SCREEN_WIDTH;
        // SAFETY: there are that many rows of that many pixels, for the length of the call.
        unsafe { video(pixels.as_ptr(), SCREEN_WIDTH as c_uint, SCREEN_HEIGHT as c_uint, pitch) };
    }

    pub fn play(self, mut samples: &[[i16; 2]]) {
        while let Some(audio) = self.audio.filter(|_| !samples.is_empty()) {
            // SAFETY: there are that many pairs, for the length of the call.
            match unsafe { audio(samples.as_ptr(), samples.len()) } {
                0 => return,
                taken => samples = samples.get(taken..).unwrap_or_default(),
            }
        }
    }

    pub fn read(self, port: c_uint, device: c_uint, id: c_uint) -> i16 {
        self.input.map_or(0, |input| input(port, device, 0, id))
    }
}

/// A cartridge's text may hold anything, and the log may be a terminal.
fn c_text(text: &str) -> CString {
    CString::new(text.replace(char::is_control, " ")).expect("a zero is a control character")
}
