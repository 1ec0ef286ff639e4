//! Changes TOML from saying one thing to saying another, and touches no more than it must.

use serde_json::{Map, Value as Json};
use toml_edit::{ArrayOfTables, Decor, Item, RawString, Table};

use super::{
    inline::rewrite,
    steps::{Step, steps},
    values::{in_reading_order, to_toml},
};

/// Changes a whole document. Returns what stood above each key and table that it removed.
pub(super) fn merge(root: &mut Table, old: &Json, new: &Json) -> Vec<String> {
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
        match (&mut *item, old, new) {
            _ if old == new => {}
            (Item::Value(value), ..) => {
                let text = rewrite(&value.clone().decorated("", "").to_string(), old, new);
                let decor = value.decor().clone();
                *value = text.parse().expect("a rewritten value is valid TOML");
                *value.decor_mut() = decor;
            }
            (Item::Table(table), Json::Object(old), Json::Object(new)) => {
                self.table(table, old, new, |value| to_toml(value).into());
            }
            (Item::ArrayOfTables(tables), Json::Array(old), Json::Array(new)) => {
                self.tables(tables, old, new);
            }
            _ => *item = to_toml(new).into(),
        }
    }

    fn table(
        &mut self,
        table: &mut Table,
        old: &Map<String, Json>,
        new: &Map<String, Json>,
        make: fn(&Json) -> Item,
    ) {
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
    }

    fn tables(&mut self, tables: &mut ArrayOfTables, old: &[Json], new: &[Json]) {
        for (index, step) in steps(old, new) {
            match step {
                Step::Change(Json::Object(old), Json::Object(new)) => {
                    if let Some(table) = tables.get_mut(index) {
                        self.table(table, old, new, |value| to_toml(value).into());
                    }
                }
                Step::Change(..) => {}
                Step::Remove => self.orphan(tables.remove(index).decor()),
                Step::Insert(value) => tables.insert(index, table_of(value)),
            }
        }
    }

    fn orphan(&mut self, decor: &Decor) {
        self.orphans
            .push(decor.prefix().and_then(RawString::as_str).unwrap_or_default().to_owned());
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
