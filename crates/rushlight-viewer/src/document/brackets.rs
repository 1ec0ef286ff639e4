//! The text of an array or inline table, to add entries to and take them from.

use std::{
    fmt::{self, Display},
    mem::take,
};

use toml_parser::lexer::TokenKind;

use super::tokens::tokens;

pub(super) struct Brackets {
    is_table: bool,
    pub entries: Vec<Entry>,
    /// The space and comments before each entry, and at last those before the closing bracket.
    gaps: Vec<String>,
    has_last_comma: bool,
}

#[derive(Default)]
pub(super) struct Entry {
    /// A value, or `key = value`.
    pub text: String,
    /// The space and comments before its comma.
    tail: String,
}

impl Brackets {
    /// `text` is valid TOML, from the opening bracket to the closing one.
    pub fn parse(text: &str) -> Self {
        let (mut entries, mut gaps) = (Vec::new(), Vec::new());
        let (mut entry, mut gap) = (Entry::default(), String::new());
        for token in tokens(text).filter(|token| token.depth > 0) {
            match (token.depth, token.kind) {
                (1, TokenKind::Comma) => {
                    entries.push(Entry { tail: take(&mut gap), ..take(&mut entry) });
                }
                (1, TokenKind::Whitespace | TokenKind::Newline | TokenKind::Comment) => {
                    gap += token.text;
                }
                _ => {
                    match entry.text.is_empty() {
                        true => gaps.push(take(&mut gap)),
                        false => entry.text += &take(&mut gap),
                    }
                    entry.text += token.text;
                }
            }
        }
        let has_last_comma = entry.text.is_empty();
        entries.extend((!has_last_comma).then_some(entry));
        gaps.push(gap);
        Self { is_table: text.starts_with('{'), entries, gaps, has_last_comma }
    }

    /// The comments on both sides of the entry stay.
    pub fn remove(&mut self, index: usize) {
        self.entries.remove(index);
        let (before, after) = (self.gaps.remove(index), take(&mut self.gaps[index]));
        self.gaps[index] = match (before.rfind('\n'), after.find('\n')) {
            // A comment beside the entry takes its place on the line.
            (Some(_), Some(_)) if starts_with_comment(&after) => before + after.trim_start(),
            (Some(line), Some(next)) => format!("{}{}", &before[..line], &after[next..]),
            (None, Some(_)) => after,
            _ if before.contains('#') || index < self.entries.len() => before,
            _ if self.entries.is_empty() => String::new(),
            _ => after,
        };
    }

    /// The entry gets a line of its own if it comes at the end of one that holds a single entry
    /// or a comment. That comment stays beside the entry that it was written for.
    pub fn insert(&mut self, index: usize, text: String) {
        let gap = self.gaps[index].clone();
        let follows_a_row = index > 1 && !self.gaps[index - 1].contains('\n');
        let padding = if self.is_table { " " } else { "" };
        let (before, after) = match gap.find('\n') {
            Some(line_end) if !follows_a_row || starts_with_comment(&gap) => {
                let (beside, below) = gap.split_at(line_end);
                (format!("{beside}\n{}", self.indent()), below.to_owned())
            }
            _ if self.entries.is_empty() => (padding.to_owned(), padding.to_owned()),
            _ if index == 0 => (gap, " ".to_owned()),
            _ => (" ".to_owned(), gap),
        };
        if self.entries.is_empty() {
            self.has_last_comma = after.contains('\n');
        }
        self.gaps.splice(index..=index, [before, after]);
        self.entries.insert(index, Entry { text, tail: String::new() });
    }

    /// That of the first line that is indented, be it an entry's or a comment's.
    fn indent(&self) -> &str {
        let lines = self.gaps.iter().flat_map(|gap| gap.split('\n').skip(1));
        let mut indents = lines.map(|line| &line[..line.len() - line.trim_start().len()]);
        indents.find(|indent| !indent.is_empty()).unwrap_or("    ")
    }
}

fn starts_with_comment(gap: &str) -> bool {
    gap.trim_start_matches([' ', '\t']).starts_with('#')
}

impl Display for Brackets {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let (open, close) = if self.is_table { ('{', '}') } else { ('[', ']') };
        write!(out, "{open}{}", self.gaps[0])?;
        for (index, (Entry { text, tail }, gap)) in
            self.entries.iter().zip(&self.gaps[1..]).enumerate()
        {
            let comma =
                if self.has_last_comma || index + 1 < self.entries.len() { "," } else { "" };
            write!(out, "{text}{tail}{comma}{gap}")?;
        }
        write!(out, "{close}")
    }
}
