//! Changes TOML from saying one thing to saying another, and touches no more than it must.

use serde_json::{Map, Value as Json};
use toml_edit::{Array, ArrayOfTables, Decor, Item, RawString, Table};

use super::values::{in_reading_order, to_toml};

/// Changes a whole document. Returns what stood above each key and table that it removed.
pub(super) fn merge(root: &mut Item, old: &Json, new: &Json) -> Vec<String> {
    let mut merger = Merger::default();
    if let (Json::Object(old), Json::Object(new)) = (old, new) {
        merger.table(root, old, new, top_level_item);
    }
    merger.orphans
}

#[derive(Default)]
struct Merger {
    orphans: Vec<String>,
}

impl Merger {
    fn item(&mut self, item: &mut Item, old: &Json, new: &Json) {
        match (old, new) {
            _ if old == new => {}
            (Json::Object(old), Json::Object(new)) => {
                self.table(item, old, new, |value| to_toml(value).into());
            }
            (Json::Array(old), Json::Array(new)) => self.list(item, old, new),
            _ => {
                let mut value = to_toml(new);
                if let Some(replaced) = item.as_value() {
                    *value.decor_mut() = replaced.decor().clone();
                }
                *item = value.into();
            }
        }
    }

    fn table(
        &mut self,
        item: &mut Item,
        old: &Map<String, Json>,
        new: &Map<String, Json>,
        make: fn(&Json) -> Item,
    ) {
        let Some(table) = item.as_table_like_mut() else { return };
        for key in old.keys().filter(|&key| !new.contains_key(key)) {
            table.key(key).iter().for_each(|key| self.orphan(key.leaf_decor()));
            match table.remove(key) {
                Some(Item::Table(table)) => self.orphan(table.decor()),
                Some(Item::ArrayOfTables(all)) => all.iter().for_each(|it| self.orphan(it.decor())),
                _ => {}
            }
        }
        for (key, value) in in_reading_order(new) {
            match (old.get(key), table.get_mut(key)) {
                (Some(before), Some(item)) => self.item(item, before, value),
                _ => _ = table.insert(key, make(value)),
            }
        }
        // The space before a closing brace belongs to the last value, which may be last no more.
        if let Some(inline) = item.as_inline_table_mut()
            && !old.keys().eq(new.keys())
            && !inline.to_string().trim().contains('\n')
        {
            inline.fmt();
        }
    }

    /// Items that are the same at the start and at the end stay, with their comments.
    fn list(&mut self, item: &mut Item, old: &[Json], new: &[Json]) {
        let same_at_end = old.iter().rev().zip(new.iter().rev()).take_while(|(a, b)| a == b);
        let same_at_start = old.iter().zip(new).take_while(|(a, b)| a == b).count();
        let shorter = old.len().min(new.len());
        let paired = shorter - same_at_end.count().min(shorter - same_at_start);
        for index in same_at_start..paired {
            item.get_mut(index).into_iter().for_each(|it| self.item(it, &old[index], &new[index]));
        }
        for _ in shorter..old.len() {
            match item {
                Item::ArrayOfTables(tables) => self.orphan(tables.remove(paired).decor()),
                _ => item.as_array_mut().into_iter().for_each(|items| remove(items, paired)),
            }
        }
        for (index, value) in new.iter().enumerate().skip(paired).take(new.len() - shorter) {
            match item {
                Item::ArrayOfTables(tables) => tables.insert(index, table_of(value)),
                _ => item.as_array_mut().into_iter().for_each(|items| insert(items, index, value)),
            }
        }
    }

    fn orphan(&mut self, decor: &Decor) {
        self.orphans.push(text_of(decor.prefix()).to_owned());
    }
}

fn top_level_item(value: &Json) -> Item {
    match value {
        // A colour or a moving value reads best on one line.
        Json::Object(table)
            if !["linear", "base", "keys"].iter().any(|&it| table.contains_key(it)) =>
        {
            table_of(value).into()
        }
        Json::Array(items) if items.first().is_some_and(Json::is_object) => {
            items.iter().map(table_of).collect::<ArrayOfTables>().into()
        }
        _ => to_toml(value).into(),
    }
}

fn table_of(value: &Json) -> Table {
    let entries = value.as_object().into_iter().flat_map(in_reading_order);
    entries.map(|(key, value)| (key, to_toml(value))).collect()
}

fn remove(items: &mut Array, index: usize) {
    items.remove(index);
    tidy(items);
}

/// In a list with an item on each line, the new one gets a line too.
fn insert(items: &mut Array, index: usize, value: &Json) {
    let last = items.iter().last().map_or("", |item| text_of(item.decor().prefix()));
    let lead = last.rfind('\n').map_or(" ", |newline| &last[newline..]).to_owned();
    items.insert_formatted(index, to_toml(value).decorated(lead, ""));
    tidy(items);
}

fn tidy(items: &mut Array) {
    if !items.iter().any(|item| text_of(item.decor().prefix()).contains('\n')) {
        items.fmt();
    }
}

fn text_of(raw: Option<&RawString>) -> &str {
    raw.and_then(RawString::as_str).unwrap_or_default()
}
