//! Changes the text of one value, and keeps the layout and comments of its arrays and tables.

use serde_json::{Map, Value as Json};
use toml_edit::Key;
use toml_parser::lexer::TokenKind;

use super::{
    brackets::Brackets,
    steps::{Step, steps},
    tokens::tokens,
    values::{in_reading_order, to_toml},
};

/// A text that says `new` where `text` says `old`.
pub(super) fn rewrite(text: &str, old: &Json, new: &Json) -> String {
    match (old, new) {
        _ if old == new => text.to_owned(),
        (Json::Array(old), Json::Array(new)) => array(Brackets::parse(text), old, new),
        (Json::Object(_), Json::Object(keys)) => table(Brackets::parse(text), old, new, keys),
        _ => to_toml(new).to_string(),
    }
}

fn array(mut brackets: Brackets, old: &[Json], new: &[Json]) -> String {
    for (index, step) in steps(old, new) {
        match step {
            Step::Change(old, new) => {
                let text = &mut brackets.entries[index].text;
                *text = rewrite(text, old, new);
            }
            Step::Remove => brackets.remove(index),
            Step::Insert(value) => brackets.insert(index, to_toml(value).to_string()),
        }
    }
    brackets.to_string()
}

/// An entry's key may be dotted, as in `{ cone.outer = 90 }`, so each is known by its path.
fn table(mut brackets: Brackets, old: &Json, new: &Json, keys: &Map<String, Json>) -> String {
    let mut kept: Vec<Vec<Key>> = Vec::new();
    while let Some(entry) = brackets.entries.get_mut(kept.len()) {
        let equals = tokens(&entry.text).find(|token| token.kind == TokenKind::Equals);
        let equals = equals.expect("an inline table's entry has a key").start;
        let path = Key::parse(&entry.text[..equals]).expect("the document has been parsed");
        let [old, new] =
            [old, new].map(|root| path.iter().try_fold(root, |table, key| table.get(key.get())));
        let Some((old, new)) = old.zip(new) else {
            brackets.remove(kept.len());
            continue;
        };
        let value = entry.text[equals + 1..].trim_start();
        let (start, value) = (entry.text.len() - value.len(), rewrite(value, old, new));
        entry.text.replace_range(start.., &value);
        kept.push(path);
    }
    add_missing(&mut brackets, &kept, &[], keys);
    brackets.to_string()
}

/// Adds the keys of the table at `path` that none of the `kept` entries gives.
fn add_missing(brackets: &mut Brackets, kept: &[Vec<Key>], path: &[Key], keys: &Map<String, Json>) {
    for (key, value) in in_reading_order(keys) {
        let path = [path, &[Key::new(key)]].concat();
        match (kept.iter().find(|other| other.starts_with(&path)), value) {
            (None, _) => {
                let names: Vec<_> = path.iter().map(Key::display_repr).collect();
                let entry = format!("{} = {}", names.join("."), to_toml(value));
                brackets.insert(brackets.entries.len(), entry);
            }
            (Some(dotted), Json::Object(keys)) if dotted.len() > path.len() => {
                add_missing(brackets, kept, &path, keys);
            }
            _ => {}
        }
    }
}
