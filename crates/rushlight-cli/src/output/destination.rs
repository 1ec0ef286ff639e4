use std::{
    ops::Range,
    path::{Path, PathBuf},
};

use rushlight::UVec2;
use rushlight_scene::limits::OUTPUT_SIDE;

use crate::failure::{Failure, Result};

/// The pixels of a picture that is held whole, as all but a PNG is.
const MOST_IN_MEMORY: u64 = 1 << 28;

#[derive(Clone, Copy, PartialEq)]
pub enum Format {
    Png,
    Exr,
    Gif,
    Apng,
}

impl Format {
    /// Whether one file holds all the frames.
    pub fn is_animated(self) -> bool {
        matches!(self, Self::Gif | Self::Apng)
    }
}

/// The files that OUT stands for.
pub struct Destination {
    path: PathBuf,
    format: Format,
    files: u32,
    /// For a sequence, the file name and where in it the number goes.
    pattern: Option<(String, Range<usize>)>,
}

impl Destination {
    pub fn new(path: &Path, frames: u32) -> Result<Self> {
        let refuse = |why| Err(Failure::bad_input(format!("{}: {why}", path.display())));
        let format = match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("png") => Format::Png,
            Some("exr") => Format::Exr,
            Some("gif") => Format::Gif,
            Some("apng") => Format::Apng,
            _ => {
                return refuse(
                    "unknown output format; end the name in .png, .exr, .gif or .apng".into(),
                );
            }
        };
        if format.is_animated() {
            return Ok(Self { path: path.to_owned(), format, files: 1, pattern: None });
        }
        let pattern = path.file_name().and_then(|name| {
            let name = name.to_str()?;
            // A lone # is too common in ordinary names to stand for the number of a lone frame.
            let lone = || name.rfind('#').filter(|_| frames > 1);
            let end = name.rfind("##").map(|start| start + 1).or_else(lone)? + 1;
            Some((name.to_owned(), name[..end].trim_end_matches('#').len()..end))
        });
        if frames > 1 && pattern.is_none() {
            return refuse(format!(
                "one file cannot hold {frames} frames; put #### in its name where the frame's \
                 number goes, as in frames/####.png, or write a .gif or .apng"
            ));
        }
        Ok(Self { path: path.to_owned(), format, files: frames, pattern })
    }

    /// Refuses a picture that the format cannot take.
    pub fn check_size(&self, size: UVec2) -> Result {
        let (UVec2 { x, y }, pixels) = (size, size.as_u64vec2().element_product());
        let problem = if size.max_element() > OUTPUT_SIDE {
            format!("{x}×{y} is too large; the limit is {OUTPUT_SIDE} a side")
        } else if self.format != Format::Png && pixels > MOST_IN_MEMORY {
            format!("{pixels} pixels is over this format's limit of {MOST_IN_MEMORY}; write a .png")
        } else {
            return Ok(());
        };
        Err(Failure::bad_input(format!("{}: a picture of {problem}", self.path.display())))
    }

    pub fn format(&self) -> Format {
        self.format
    }

    pub fn files(&self) -> Range<u32> {
        0..self.files
    }

    /// Where the frame with this number goes.
    pub fn file(&self, index: u32) -> PathBuf {
        let Some((name, digits)) = &self.pattern else { return self.path.clone() };
        let (before, width, after) = (&name[..digits.start], digits.len(), &name[digits.end..]);
        self.path.with_file_name(format!("{before}{index:0width$}{after}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_last_run_of_hashes_in_the_file_name_becomes_the_number() {
        for (pattern, index, file) in [
            ("out/####.png", 7, "out/0007.png"),
            ("a##/é##-###_b.EXR", 12, "a##/é##-012_b.EXR"),
            ("##.png", 345, "345.png"),
            ("take#2.png", 0, "take#2.png"),
        ] {
            assert_eq!(
                Destination::new(Path::new(pattern), 1).unwrap().file(index),
                Path::new(file)
            );
        }
        assert_eq!(Destination::new(Path::new("#.png"), 2).unwrap().file(1), Path::new("1.png"));
    }
}
