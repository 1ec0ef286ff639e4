use std::{
    fs::File,
    io::{self, Cursor, Read, Seek, Write},
    path::Path,
};

use rushlight::{Picture, uvec2};

use crate::output::encode_png;

/// Pictures that wait on the disk, each as a length and a PNG.
pub struct Spool {
    file: File,
    len: u32,
}

impl Spool {
    pub fn new_in(folder: &Path) -> io::Result<Self> {
        Ok(Self { file: tempfile::tempfile_in(folder)?, len: 0 })
    }

    pub fn len(&self) -> u32 {
        self.len
    }

    pub fn push(&mut self, picture: &Picture<u8>) -> io::Result<()> {
        let mut png = Vec::new();
        encode_png(picture, &mut png)?;
        self.len += 1;
        self.file.write_all(&png.len().to_ne_bytes())?;
        self.file.write_all(&png)
    }

    pub fn into_pictures(mut self) -> io::Result<impl Iterator<Item = io::Result<Picture<u8>>>> {
        self.file.rewind()?;
        Ok((0..self.len).map(move |_| self.next_picture()))
    }

    fn next_picture(&mut self) -> io::Result<Picture<u8>> {
        let mut length = [0; _];
        self.file.read_exact(&mut length)?;
        let mut png = vec![0; usize::from_ne_bytes(length)];
        self.file.read_exact(&mut png)?;
        let mut reader = png::Decoder::new(Cursor::new(png)).read_info()?;
        let size = uvec2(reader.info().width, reader.info().height);
        let mut pixels = vec![[0; 4]; size.element_product() as usize];
        reader.next_frame(pixels.as_flattened_mut())?;
        Ok(Picture { size, pixels })
    }
}
