//! Checks what the caller hands over before Rust relies on it.
//!
//! Enums and bools arrive as `MaybeUninit`, since C may have put any number in them. The header
//! shows the type inside.

use std::{
    ffi::{CStr, c_char},
    mem::MaybeUninit,
    ptr, slice,
};

use crate::status::{Result, Status};

pub fn given<T>(pointer: Option<T>, name: &str) -> Result<T> {
    pointer.ok_or_else(|| Status::NullPointer.because(format_args!("`{name}` is null")))
}

/// Stores the result of `make`, which is not run if there is nowhere to put it.
pub fn answer<T>(out: Option<&mut MaybeUninit<T>>, make: impl FnOnce() -> Result<T>) -> Result {
    given(out, "out")?.write(make()?);
    Ok(())
}

/// Like [`answer`], for an object that the caller then owns. A failure leaves null.
pub fn hand_over<T>(
    out: Option<&mut MaybeUninit<*mut T>>,
    make: impl FnOnce() -> Result<T>,
) -> Result {
    let out = given(out, "out")?.write(ptr::null_mut());
    *out = Box::into_raw(Box::new(make()?));
    Ok(())
}

/// Stores a result that the caller need not ask for.
pub fn offer<T>(out: Option<&mut MaybeUninit<T>>, value: T) {
    if let Some(out) = out {
        out.write(value);
    }
}

/// Later versions put new fields in a struct's reserved words, so that its size never changes.
pub fn check_reserved<const N: usize>(reserved: [u64; N], name: &str) -> Result {
    if reserved == [0; N] {
        return Ok(());
    }
    Err(Status::BadStruct.because(format_args!(
        "`{name}` holds fields that version {} does not know; start from its default, or update \
         the library",
        env!("CARGO_PKG_VERSION")
    )))
}

pub fn flag(raw: &MaybeUninit<bool>) -> bool {
    // SAFETY: The caller or a default has written this byte.
    unsafe { raw.as_ptr().cast::<u8>().read() != 0 }
}

/// A value that comes with a `has_` flag.
pub fn optional<T>(has: &MaybeUninit<bool>, value: T) -> Option<T> {
    flag(has).then_some(value)
}

/// What a default stores as an enum or a bool.
pub fn raw<T>(value: impl Into<T>) -> MaybeUninit<T> {
    MaybeUninit::new(value.into())
}

/// An enum of the C interface.
pub trait Choice: Sized {
    fn from_code(code: i32) -> Option<Self>;
}

pub fn choice<T: Choice>(raw: &MaybeUninit<T>, name: &str) -> Result<T> {
    const { assert!(size_of::<T>() == size_of::<i32>()) };
    // SAFETY: The caller or a default has written these four bytes.
    let code = unsafe { raw.as_ptr().cast::<i32>().read() };
    T::from_code(code).ok_or_else(|| {
        Status::BadEnum.because(format_args!("`{name}` is {code}, which is none of its values"))
    })
}

/// Makes an enum a [`Choice`]. With `=`, it also converts to and from the library's enum.
macro_rules! choices {
    ($ours:ident: $($variant:ident),+) => {
        impl $crate::foreign::Choice for $ours {
            fn from_code(code: i32) -> Option<Self> {
                [$(Self::$variant),+].into_iter().find(|&variant| variant as i32 == code)
            }
        }
    };
    ($ours:ident = $theirs:ident: $($variant:ident),+) => {
        choices!($ours: $($variant),+);

        impl From<$ours> for rushlight::$theirs {
            fn from(value: $ours) -> Self {
                match value { $($ours::$variant => Self::$variant),+ }
            }
        }

        impl From<rushlight::$theirs> for $ours {
            fn from(value: rushlight::$theirs) -> Self {
                match value { $(rushlight::$theirs::$variant => Self::$variant),+ }
            }
        }
    };
}
pub(crate) use choices;

/// Items in your memory, which the call copies.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Range<T> {
    /// The first item. It may be null if there is none.
    items: *const T,
    /// How many items there are.
    count: usize,
}

impl<T> Range<T> {
    pub const EMPTY: Self = Self { items: ptr::null(), count: 0 };

    pub fn items(&self, name: &str) -> Result<&[T]> {
        if self.count == 0 {
            return Ok(&[]);
        }
        check_array(self.items, self.count, name)?;
        // SAFETY: Only the caller makes ranges that hold items, and vouches for them.
        Ok(unsafe { slice::from_raw_parts(self.items, self.count) })
    }

    pub fn collect<U: From<T>, C: FromIterator<U>>(&self, name: &str) -> Result<C>
    where
        T: Copy,
    {
        Ok(self.items(name)?.iter().map(|&item| item.into()).collect())
    }
}

fn check_array<T>(first: *const T, count: usize, name: &str) -> Result {
    given((!first.is_null()).then_some(()), name)?;
    if !first.is_aligned() {
        let alignment = align_of::<T>();
        return Err(Status::BadValue
            .because(format_args!("`{name}` must lie at a multiple of {alignment} bytes")));
    }
    if count > isize::MAX as usize / size_of::<T>() {
        return Err(Status::BadValue.because(format_args!("`{name}` cannot hold {count} items")));
    }
    Ok(())
}

/// The first `needed` items of the caller's buffer.
///
/// # Safety
/// `first` is null, or has room for `capacity` items that nothing else uses meanwhile.
pub unsafe fn buffer<'a, T>(
    first: *mut T,
    capacity: usize,
    needed: usize,
    name: &str,
) -> Result<&'a mut [T]> {
    if capacity < needed {
        let [has, needs] = [capacity, needed].map(|count| count as u128 * size_of::<T>() as u128);
        return Err(Status::ShortBuffer
            .because(format_args!("`{name}` has room for {has} bytes, but needs {needs}")));
    }
    if needed == 0 {
        return Ok(&mut []);
    }
    check_array(first, needed, name)?;
    // SAFETY: It is aligned and not null, and the caller vouches for the rest.
    Ok(unsafe { slice::from_raw_parts_mut(first, needed) })
}

/// # Safety
/// `text` is null, or ends in a zero byte.
pub unsafe fn text<'a>(text: *const c_char, name: &str) -> Result<&'a str> {
    given((!text.is_null()).then_some(()), name)?;
    // SAFETY: It is not null, and the caller vouches for the rest.
    let bytes = unsafe { CStr::from_ptr(text) };
    bytes.to_str().map_err(|error| Status::BadUtf8.because(format_args!("`{name}`: {error}")))
}
