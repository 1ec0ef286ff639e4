//! How a call ends.

use std::{
    cell::RefCell,
    ffi::{CStr, CString, c_char},
    fmt::Display,
    panic::{AssertUnwindSafe, catch_unwind},
};

use crate::foreign::{Choice, choices};

/// How a call ended. After any but the first, `rushlight_error_message` says more.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Status {
    /// It worked.
    Ok,
    /// A pointer that is needed is null.
    NullPointer,
    /// A handle was removed, is of another kind, or belongs to another world.
    StaleHandle,
    /// A buffer is too short.
    ShortBuffer,
    /// A value is none of its enum's.
    BadEnum,
    /// A text is not UTF-8.
    BadUtf8,
    /// A struct did not start from its default, or needs a newer library.
    BadStruct,
    /// A value is out of range.
    BadValue,
    /// A file cannot be read or has a mistake.
    BadFile,
    /// The world was not loaded from a file.
    NoScene,
    /// Something is larger than the device can hold.
    TooLarge,
    /// No graphics driver was found.
    NoAdapter,
    /// The device refused or failed. Make a new renderer.
    DeviceFailed,
    /// A bug in rushlight. Destroy the world and the renderer that the call was given.
    Panic,
    /// The device cannot draw one of the frame's effects.
    Unsupported,
}

choices!(Status: Ok, NullPointer, StaleHandle, ShortBuffer, BadEnum, BadUtf8, BadStruct, BadValue,
    BadFile, NoScene, TooLarge, NoAdapter, DeviceFailed, Panic, Unsupported);

impl Status {
    #[cold]
    pub fn because(self, message: impl Display) -> Failure {
        Failure { status: self, message: message.to_string() }
    }

    fn name(self) -> &'static CStr {
        match self {
            Self::Ok => c"OK",
            Self::NullPointer => c"NULL_POINTER",
            Self::StaleHandle => c"STALE_HANDLE",
            Self::ShortBuffer => c"SHORT_BUFFER",
            Self::BadEnum => c"BAD_ENUM",
            Self::BadUtf8 => c"BAD_UTF8",
            Self::BadStruct => c"BAD_STRUCT",
            Self::BadValue => c"BAD_VALUE",
            Self::BadFile => c"BAD_FILE",
            Self::NoScene => c"NO_SCENE",
            Self::TooLarge => c"TOO_LARGE",
            Self::NoAdapter => c"NO_ADAPTER",
            Self::DeviceFailed => c"DEVICE_FAILED",
            Self::Panic => c"PANIC",
            Self::Unsupported => c"UNSUPPORTED",
        }
    }
}

#[derive(Debug)]
pub struct Failure {
    status: Status,
    message: String,
}

pub type Result<T = ()> = std::result::Result<T, Failure>;

impl From<rushlight::InputError> for Failure {
    fn from(error: rushlight::InputError) -> Self {
        let status = if error.is_stale_handle() { Status::StaleHandle } else { Status::BadValue };
        status.because(error)
    }
}

impl From<rushlight_scene::Error> for Failure {
    fn from(error: rushlight_scene::Error) -> Self {
        Status::BadFile.because(error)
    }
}

impl From<rushlight::Error> for Failure {
    fn from(error: rushlight::Error) -> Self {
        let status = match error {
            rushlight::Error::Input(error) => return error.into(),
            rushlight::Error::TooLarge { .. } => Status::TooLarge,
            rushlight::Error::NoAdapter(_) => Status::NoAdapter,
            rushlight::Error::Unsupported { .. } => Status::Unsupported,
            _ if error.is_bad_input() => Status::BadValue,
            _ => Status::DeviceFailed,
        };
        status.because(error)
    }
}

thread_local! {
    static MESSAGE: RefCell<CString> = RefCell::default();
}

/// Runs the body of an exported function, and keeps its panics from reaching the caller.
pub fn guard(body: impl FnOnce() -> Result) -> Status {
    let outcome = catch_unwind(AssertUnwindSafe(body)).unwrap_or_else(|panic| {
        let formatted = panic.downcast_ref::<String>().map(String::as_str);
        let cause = formatted.or(panic.downcast_ref::<&str>().copied()).unwrap_or("unknown");
        Err(Status::Panic.because(format_args!("a bug in rushlight: {cause}")))
    });
    let Err(Failure { status, message }) = outcome else { return Status::Ok };
    // This fails in an `atexit` handler, once the thread's storage is gone.
    MESSAGE.try_with(|slot| slot.replace(c_text(&message))).ok();
    status
}

pub fn c_text(text: &str) -> CString {
    CString::new(text.replace('\0', "\\0")).unwrap_or_default()
}

/// Why this thread's latest failed call failed, in UTF-8. It lasts until the next one fails.
#[unsafe(no_mangle)]
pub extern "C" fn rushlight_error_message() -> *const c_char {
    MESSAGE.try_with(|message| message.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

/// A status as text, such as "STALE_HANDLE".
#[unsafe(no_mangle)]
pub extern "C" fn rushlight_status_name(status: i32) -> *const c_char {
    Status::from_code(status).map_or(c"UNKNOWN", Status::name).as_ptr()
}

/// The library's version, such as "0.1.0".
#[unsafe(no_mangle)]
pub extern "C" fn rushlight_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_a_status_with_its_message() {
        assert_eq!(guard(|| panic!("out of {}\0", "wicks".to_owned())), Status::Panic);
        assert_eq!(MESSAGE.take().as_bytes(), b"a bug in rushlight: out of wicks\\0");
    }
}
