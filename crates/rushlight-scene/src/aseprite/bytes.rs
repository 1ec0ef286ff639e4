//! Reads little-endian values, and knows where in the file it is.

use std::{fmt::Display, io::Read};

use flate2::bufread::ZlibDecoder;

use super::Spent;
use crate::limits;

/// What is wrong at one byte of a file.
pub(super) struct Flaw {
    pub cause: String,
    pub help: &'static str,
}

pub(super) type Result<T> = std::result::Result<T, Flaw>;

pub(super) struct Bytes<'a> {
    rest: &'a [u8],
    offset: usize,
}

impl<'a> Bytes<'a> {
    pub fn new(file: &'a [u8]) -> Self {
        Self { rest: file, offset: 0 }
    }

    pub fn flaw(&self, cause: impl Display) -> Flaw {
        Flaw {
            cause: format!("{cause}, near byte {}", self.offset),
            help: "it is cut off, damaged or of a newer format; save it again from Aseprite, or \
                   export it as PNG",
        }
    }

    pub fn too_large(&self, cause: impl Display) -> Flaw {
        Flaw { help: "use fewer or smaller frames and layers", ..self.flaw(cause) }
    }

    pub fn take(&mut self, length: usize) -> Result<&'a [u8]> {
        let split = self.rest.split_at_checked(length);
        let (taken, rest) = split.ok_or_else(|| self.flaw("the data ends too soon"))?;
        (self.rest, self.offset) = (rest, self.offset + length);
        Ok(taken)
    }

    /// A frame or chunk, which starts with its whole length.
    pub fn block(&mut self) -> Result<Self> {
        let length = (self.dword()? as usize).saturating_sub(4);
        Ok(Self { offset: self.offset, rest: self.take(length)? })
    }

    pub fn array<const N: usize>(&mut self) -> Result<[u8; N]> {
        self.take(N).map(|bytes| std::array::from_fn(|index| bytes[index]))
    }

    pub fn byte(&mut self) -> Result<u8> {
        self.array().map(u8::from_le_bytes)
    }

    pub fn word(&mut self) -> Result<u16> {
        self.array().map(u16::from_le_bytes)
    }

    pub fn short(&mut self) -> Result<i32> {
        self.array().map(|bytes| i16::from_le_bytes(bytes).into())
    }

    pub fn dword(&mut self) -> Result<u32> {
        self.array().map(u32::from_le_bytes)
    }

    pub fn size(&mut self) -> Result<glam::IVec2> {
        Ok(glam::ivec2(self.word()?.into(), self.word()?.into()))
    }

    pub fn text(&mut self) -> Result<String> {
        let length = self.word()?;
        Ok(String::from_utf8_lossy(self.take(length.into())?).into_owned())
    }

    /// Reads `length` bytes of pixels, and never more, however many the stream holds.
    pub fn pixels(&mut self, length: u64, is_packed: bool, spent: &mut Spent) -> Result<Vec<u8>> {
        spent.unpacked = spent.unpacked.saturating_add(length);
        if spent.unpacked > limits::ASEPRITE_BYTES {
            let most = limits::ASEPRITE_BYTES >> 20;
            return Err(self.too_large(format!("the scene's cels unpack to over {most} MiB")));
        }
        if !is_packed {
            return Ok(self.take(length as usize)?.to_vec());
        }
        let mut pixels = Vec::new();
        // Asking for one byte more reaches the checksum.
        match ZlibDecoder::new(self.rest).take(length + 1).read_to_end(&mut pixels) {
            Ok(read) if read as u64 == length => Ok(pixels),
            Ok(_) => Err(self.flaw(format!("the pixels do not unpack to {length} bytes"))),
            Err(error) => Err(self.flaw(format!("the pixels do not unpack: {error}"))),
        }
    }
}
