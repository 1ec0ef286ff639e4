use std::{
    fs::File,
    io::{self, Read, Seek, Write},
    path::Path,
};

/// Records that wait on the disk, each after its length.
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

    pub fn push(&mut self, record: &[u8]) -> io::Result<()> {
        self.len += 1;
        self.file.write_all(&record.len().to_ne_bytes())?;
        self.file.write_all(record)
    }

    pub fn into_records(mut self) -> io::Result<impl Iterator<Item = io::Result<Vec<u8>>>> {
        self.file.rewind()?;
        Ok((0..self.len).map(move |_| {
            let mut length = [0; _];
            self.file.read_exact(&mut length)?;
            let mut record = vec![0; usize::from_ne_bytes(length)];
            self.file.read_exact(&mut record)?;
            Ok(record)
        }))
    }
}
