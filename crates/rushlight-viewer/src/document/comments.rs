//! Keeps the comments that would go with a key or table, but are not its own.

use toml_parser::lexer::TokenKind;

use super::tokens::tokens;

/// Puts back into `new` the comment that heads the file, and of what stood above each removed
/// thing, the part that a blank line sets apart from it.
pub(super) fn restore(old: &str, mut new: String, orphans: &[String]) -> String {
    for orphan in orphans {
        let Some(blank) = orphan.rfind("\n\n") else { continue };
        let apart = &orphan[..=blank];
        // Nothing above the removed thing has changed, so its place is still where it was.
        let same = old.bytes().zip(new.bytes()).take_while(|(old, new)| old == new).count();
        let places = old.match_indices(orphan.as_str()).map(|(place, _)| place);
        if let Some(place) = places.take_while(|&place| place <= same).last()
            && apart.contains('#')
        {
            new.insert_str(place, apart);
        }
    }
    let lines = old.split_inclusive('\n').take_while(|line| line.starts_with('#'));
    let heading = &old[..lines.map(str::len).sum()];
    if !new.starts_with(heading) {
        let line_end = if heading.ends_with('\n') { "" } else { "\n" };
        new = format!("{heading}{line_end}{}", new.replacen(heading, "", 1));
    }
    new
}

/// Gives a line of its own, where the change is, to each comment that `old` has in an array or
/// inline table and `new` lacks. Such a comment goes missing when its brackets do.
pub(super) fn rescue_bracketed(old: &str, mut new: String) -> String {
    let mut lost: Vec<_> = bracketed(old).collect();
    for kept in bracketed(&new) {
        if let Some(index) = lost.iter().position(|&comment| comment == kept) {
            lost.remove(index);
        }
    }
    if lost.is_empty() {
        return new;
    }
    // Where text repeats, the change could be said to start anywhere from `first` to `last`.
    let last = old.bytes().zip(new.bytes()).take_while(|(old, new)| old == new).count();
    let same_at_end = old.bytes().rev().zip(new.bytes().rev()).take_while(|(old, new)| old == new);
    let first = new.len() - same_at_end.count();
    let line_ends = tokens(&new).filter(|token| token.kind == TokenKind::Newline);
    let mut place = 0;
    for line in line_ends.map(|end| end.start + end.text.len()).take_while(|&line| line <= last) {
        if place < first {
            place = line;
        }
    }
    let indent: String = new[place..].chars().take_while(|it| matches!(it, ' ' | '\t')).collect();
    let lines: String = lost.iter().flat_map(|comment| [&indent, *comment, "\n"]).collect();
    new.insert_str(place, &lines);
    new
}

fn bracketed(text: &str) -> impl Iterator<Item = &str> {
    let comments = tokens(text).filter(|token| token.kind == TokenKind::Comment && token.depth > 0);
    comments.map(|token| token.text)
}
