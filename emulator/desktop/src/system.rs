//! What a program with no console window needs on Windows. Elsewhere these do nothing.
#![allow(unsafe_code, reason = "two calls of the Windows API")]

/// Lets the program print in the terminal that started it, if one did.
pub fn join_terminal() {
    #[cfg(windows)]
    {
        use windows_sys::Win32::System::Console::{ATTACH_PARENT_PROCESS, AttachConsole};
        // SAFETY: it takes no pointer, and fails harmlessly where there is no console to join.
        unsafe { AttachConsole(ATTACH_PARENT_PROCESS) };
    }
}

/// Shows why the program cannot go on, if it has nowhere to print that.
#[cfg_attr(not(windows), expect(unused_variables))]
pub fn show_failure(title: &str, text: &str) {
    #[cfg(windows)]
    {
        use std::os::windows::io::AsRawHandle;
        use windows_sys::Win32::UI::WindowsAndMessaging::{MB_ICONERROR, MessageBoxW};
        if std::io::stderr().as_raw_handle().is_null() {
            let [title, text] =
                [title, text].map(|it| Vec::from_iter(it.encode_utf16().chain([0])));
            // SAFETY: both texts end in a zero, and outlive the call.
            unsafe {
                MessageBoxW(std::ptr::null_mut(), text.as_ptr(), title.as_ptr(), MB_ICONERROR)
            };
        }
    }
}
