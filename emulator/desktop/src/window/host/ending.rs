//! Finishing the play however the program ends, so that its save and recording are written.
//!
//! Xlib calls `exit` when it loses the display, and so does macOS at Cmd-Q. Windows ends a program
//! soon after its terminal closes. None of them returns to `main`, so the app lives in a static
//! where their handlers can reach it.
#![allow(unsafe_code, reason = "registering a handler with the system")]

use crate::terminal;
use crate::window::app::App;
use anyhow::Result;
use std::process::{self, ExitCode};
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

static APP: Mutex<Option<App>> = Mutex::new(None);
/// How often the terminal or the system has asked the program to end.
static INTERRUPTIONS: AtomicU32 = AtomicU32::new(0);

/// The exit status that shells expect after Ctrl-C.
const INTERRUPTED: i32 = 130;

/// Takes charge of the app.
pub fn guard(app: App) -> Result<()> {
    *APP.lock().unwrap_or_else(PoisonError::into_inner) = Some(app);
    // The first Ctrl-C closes the window in good order, and the second waits for nothing.
    ctrlc::set_handler(|| {
        if INTERRUPTIONS.fetch_add(1, Relaxed) > 0 {
            process::exit(INTERRUPTED);
        }
    })?;
    register_handler();
    Ok(())
}

pub fn is_interrupted() -> bool {
    INTERRUPTIONS.load(Relaxed) > 0
}

/// Uses the app, unless it has finished. `action` must not call the window system, which may exit.
pub fn with_app<T>(action: impl FnOnce(&mut App) -> T) -> Option<T> {
    APP.lock().unwrap_or_else(PoisonError::into_inner).as_mut().map(action)
}

/// Finishes the app, unless that has been done. Either way, its files are written on return.
pub fn finish() -> Option<Result<ExitCode>> {
    let mut app = APP.lock().unwrap_or_else(PoisonError::into_inner);
    app.take().map(App::finish)
}

fn finish_at_the_last_moment() {
    if INTERRUPTIONS.load(Relaxed) < 2
        && let Some(Err(error)) = finish()
    {
        terminal::report(format_args!("{error:#}"));
    }
}

#[cfg(unix)]
fn register_handler() {
    extern "C" fn at_exit() {
        finish_at_the_last_moment();
    }
    // SAFETY: the handler lives as long as the program, and does not call `exit`.
    unsafe { libc::atexit(at_exit) };
}

#[cfg(windows)]
fn register_handler() {
    use windows_sys::Win32::System::Console::{CTRL_CLOSE_EVENT, SetConsoleCtrlHandler};
    /// Windows waits for as long as a handler runs, up to five seconds.
    extern "system" fn on_console_event(event: u32) -> i32 {
        // Logging off and shutting down come after this one, and Ctrl-C comes before.
        if event >= CTRL_CLOSE_EVENT {
            finish_at_the_last_moment();
        }
        // The next handler is asked too.
        0
    }
    // SAFETY: the handler lives as long as the program.
    unsafe { SetConsoleCtrlHandler(Some(on_console_event), 1) };
}
