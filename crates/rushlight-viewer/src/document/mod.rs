//! The scene file as it is being edited: its text, its history, and how it stands to the disk.

mod brackets;
mod comments;
mod inline;
mod merge;
mod steps;
#[cfg(test)]
mod tests;
mod tokens;
mod values;

use std::{
    fs,
    mem::replace,
    path::{Path, PathBuf},
};

use serde_json::Value as Json;
use toml_edit::DocumentMut;

pub use self::values::{in_reading_order, number, numbers};

const BOM: &str = "\u{feff}";

pub struct Document {
    path: PathBuf,
    /// With plain line feeds and no byte order mark, whatever the file has.
    text: String,
    /// What the text says, or null if it is not TOML.
    values: Json,
    /// The text without the unsaved edits.
    clean: String,
    /// The file that the edits were made to, if there was one.
    original: Option<Vec<u8>>,
    /// A change from outside that waits, because there are unsaved edits.
    rival: Option<Vec<u8>>,
    undo: Vec<String>,
    redo: Vec<String>,
    /// Whether the next edit joins the last one's step of undo.
    is_in_step: bool,
}

pub enum SaveError {
    /// Saving would overwrite a change that was made outside.
    ChangedOutside,
    Failed(String),
}

impl Document {
    /// `None` if the file cannot be read.
    pub fn open(path: &Path) -> Option<Self> {
        let bytes = read(path)?;
        let text = decode(&bytes);
        Some(Self { original: Some(bytes), ..Self::unsaved(path.to_owned(), text) })
    }

    /// A text that no file holds yet.
    pub fn unsaved(path: PathBuf, text: String) -> Self {
        Self {
            path,
            values: values::parse(&text),
            clean: text.clone(),
            text,
            original: None,
            rival: None,
            undo: Vec::new(),
            redo: Vec::new(),
            is_in_step: false,
        }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn values(&self) -> &Json {
        &self.values
    }

    pub fn has_edits(&self) -> bool {
        self.text != self.clean
    }

    pub fn has_file(&self) -> bool {
        self.original.is_some()
    }

    pub fn has_rival(&self) -> bool {
        self.rival.is_some()
    }

    /// Writes what `change` does to the values into the text, and leaves the rest of that as it is.
    pub fn edit(&mut self, change: impl FnOnce(&mut Json)) {
        if self.values.is_null() {
            return;
        }
        let mut changed = self.values.clone();
        change(&mut changed);
        if let Some(text) = rewritten(&self.text, &self.values, &changed) {
            let before = self.set_text(text);
            if !replace(&mut self.is_in_step, true) {
                self.undo.push(before);
            }
            self.redo.clear();
        }
    }

    /// Until this is called, edits are undone together, as those of one drag should be.
    pub fn end_step(&mut self) {
        self.is_in_step = false;
    }

    pub fn can_undo(&self) -> bool {
        !self.undo.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.redo.is_empty()
    }

    pub fn undo(&mut self) {
        let undone = self.undo.pop().map(|text| self.set_text(text));
        self.redo.extend(undone);
        self.end_step();
    }

    pub fn redo(&mut self) {
        let redone = self.redo.pop().map(|text| self.set_text(text));
        self.undo.extend(redone);
        self.end_step();
    }

    /// Takes in a change that was made outside, unless that would drop unsaved edits.
    pub fn look_at_disk(&mut self) {
        self.rival = self.change_outside();
        if self.has_file() && !self.has_edits() {
            self.take_rival();
        }
    }

    /// Drops the unsaved edits for the file as it is now. Undo brings them back.
    pub fn take_rival(&mut self) {
        let Some(bytes) = self.rival.take() else { return };
        (self.clean, self.original) = (decode(&bytes), Some(bytes));
        if self.has_edits() {
            let before = self.set_text(self.clean.clone());
            self.undo.push(before);
            self.redo.clear();
            self.end_step();
        }
    }

    /// Saves with the line ends and the byte order mark that the file had.
    pub fn save(&mut self, overwrite: bool) -> Result<(), SaveError> {
        self.rival = self.change_outside();
        if self.has_rival() && !overwrite {
            return Err(SaveError::ChangedOutside);
        }
        let original =
            str::from_utf8(self.original.as_deref().unwrap_or_default()).map_err(|_| {
                SaveError::Failed(format!(
                    "{} is not UTF-8, so saving would change its text\n  \
                 = help: save it as UTF-8 in your text editor",
                    self.path.display()
                ))
            })?;
        let mark = if original.starts_with(BOM) { BOM } else { "" };
        let line_end = if original.contains("\r\n") { "\r\n" } else { "\n" };
        let bytes = format!("{mark}{}", self.text.replace('\n', line_end)).into_bytes();
        rushlight_scene::replace_file(&self.path, &bytes)
            .map_err(|error| SaveError::Failed(error.to_string()))?;
        (self.original, self.rival, self.clean) = (Some(bytes), None, self.text.clone());
        Ok(())
    }

    fn change_outside(&self) -> Option<Vec<u8>> {
        read(&self.path).filter(|bytes| Some(bytes) != self.original.as_ref())
    }

    /// Returns the text that it replaces.
    fn set_text(&mut self, text: String) -> String {
        self.values = values::parse(&text);
        replace(&mut self.text, text)
    }
}

/// A text that says `new` where `text` says `old`. `None` if that is the same text.
pub fn rewritten(text: &str, old: &Json, new: &Json) -> Option<String> {
    let mut toml: DocumentMut = (old != new).then(|| text.parse().ok())??;
    let orphans = merge::merge(toml.as_table_mut(), old, new);
    let merged = comments::restore(text, toml.to_string(), &orphans);
    Some(comments::rescue_bracketed(text, merged)).filter(|new| new != text)
}

fn read(path: &Path) -> Option<Vec<u8>> {
    let file = fs::metadata(path).ok()?;
    let is_fit = file.is_file() && file.len() <= rushlight_scene::limits::FILE_BYTES;
    is_fit.then(|| fs::read(path).ok())?
}

fn decode(bytes: &[u8]) -> String {
    encoding_rs::UTF_8.decode(bytes).0.replace("\r\n", "\n")
}
