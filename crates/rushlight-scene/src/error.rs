//! Errors, and the places in files that they point at.

use std::{
    fmt::Display,
    ops::Range,
    path::{Path, PathBuf},
    sync::Arc,
};

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use crate::files::folder_of;

/// Bad input. Its `Display` is the whole message: the cause, the place and the way out.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    /// An error that has no line to show.
    pub(crate) fn new(cause: impl Display) -> Self {
        Self(cause.to_string())
    }

    /// Adds the way out.
    pub(crate) fn help(self, help: impl Display) -> Self {
        Self(format!("{}\n  = help: {help}", self.0))
    }

    /// Adds a circumstance.
    pub(crate) fn note(self, note: impl Display) -> Self {
        Self(format!("{}\n  = note: {note}", self.0))
    }
}

/// The text of a file.
#[derive(Debug)]
pub(crate) struct Source {
    pub path: PathBuf,
    pub text: String,
}

impl Source {
    /// The folder that paths in this file are relative to.
    pub fn folder(&self) -> &Path {
        folder_of(&self.path)
    }

    pub fn place(self: &Arc<Self>, span: Range<usize>) -> Place {
        Place { source: Arc::clone(self), span }
    }

    /// The place of `part`, which is a slice of this text.
    pub fn place_of(self: &Arc<Self>, part: &[u8]) -> Place {
        let start = part.as_ptr().addr().saturating_sub(self.text.as_ptr().addr());
        self.place(start..start.saturating_add(part.len()))
    }

    /// Where the parsing of `json`, which is a slice of this text, has failed.
    pub fn place_of_json_error(self: &Arc<Self>, json: &str, error: &serde_json::Error) -> Place {
        let lines = json.split_inclusive('\n').take(error.line().saturating_sub(1));
        let offset = lines.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
        let at = self.place_of(json.as_bytes()).span.start + offset;
        self.place(at..at + 1)
    }
}

/// A run of bytes in a file.
#[derive(Clone, Debug)]
pub(crate) struct Place {
    pub source: Arc<Source>,
    pub span: Range<usize>,
}

impl Place {
    /// An error that shows the line on which this place starts.
    pub fn error(&self, cause: impl Display) -> Error {
        // A minified map is one line of megabytes, so only this many bytes are shown each way.
        const CONTEXT: usize = 60;
        let text = self.source.text.as_str();
        let start = text.floor_char_boundary(self.span.start);
        let line_start = text[..start].rfind('\n').map_or(0, |newline| newline + 1);
        let line_end = text[start..].find(['\r', '\n']).map_or(text.len(), |end| start + end);
        let line = text[..start].matches('\n').count() + 1;
        let column = text[line_start..start].chars().count() + 1;

        let from = text.floor_char_boundary(start.saturating_sub(CONTEXT)).max(line_start);
        let to = text.floor_char_boundary(start + 2 * CONTEXT).min(line_end);
        let end = text.floor_char_boundary(self.span.end).clamp(start, to);
        let snippet = Snippet::source(&text[from..to])
            .line_start(line)
            .fold(false)
            .annotation(AnnotationKind::Primary.span(start - from..end - from));
        let report = [Group::with_level(Level::ERROR).element(snippet)];
        let shown = Renderer::plain().term_width(4 * CONTEXT).render(&report);
        Error(format!("{cause}\n --> {}:{line}:{column}\n{shown}", self.source.path.display()))
    }
}

/// The name that `given` is most likely a slip for.
#[doc(hidden)]
pub fn nearest<'a>(given: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let given = excerpt(given).to_lowercase();
    let distances =
        known.into_iter().map(|name| (strsim::osa_distance(&given, &name.to_lowercase()), name));
    let (distance, name) = distances.min_by_key(|&(distance, _)| distance)?;
    (distance <= (given.len().max(2) + 1) / 3).then_some(name)
}

/// The way out of a wrong name: the nearest of those that are known, or else a list of them.
pub(crate) fn suggestion<'a>(given: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    const MOST_LISTED: usize = 24;
    let known: Vec<&str> = known.into_iter().filter(|name| !name.is_empty()).collect();
    match nearest(given, known.iter().copied()) {
        Some(name) => format!("did you mean `{name}`?"),
        None if known.is_empty() => "there is none to choose from, so remove it".to_owned(),
        None if known.len() > MOST_LISTED => {
            format!("choose from `{}`, …", known[..MOST_LISTED].join("`, `"))
        }
        None => format!("choose from `{}`", known.join("`, `")),
    }
}

/// As much of a value as is worth quoting.
pub(crate) fn excerpt(text: &str) -> &str {
    &text[..text.floor_char_boundary(80)]
}
