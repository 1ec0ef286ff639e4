//! Which table of the scene is being worked on.

use serde_json::{Value as Json, json};

use crate::project::file_name;

#[derive(Clone, Debug, Default, Hash, PartialEq, Eq)]
pub enum Selection {
    /// The keys at the top of the file.
    #[default]
    Scene,
    /// A table such as `[bloom]`.
    Table(String),
    /// One of a list of tables such as `[[light]]`.
    Item(String, usize),
}

impl Selection {
    pub fn item(key: &str, index: usize) -> Self {
        Self::Item(key.to_owned(), index)
    }

    /// Its key at the top of the file.
    pub fn key(&self) -> Option<&str> {
        match self {
            Self::Scene => None,
            Self::Table(key) | Self::Item(key, _) => Some(key),
        }
    }

    /// `None` unless it is there and is a table.
    pub fn find<'a>(&self, values: &'a Json) -> Option<&'a Json> {
        let found = match self {
            Self::Scene => values,
            Self::Table(key) => &values[key],
            Self::Item(key, index) => &values[key][index],
        };
        found.is_object().then_some(found)
    }

    pub fn replace(&self, values: &mut Json, table: Json) {
        if self.find(values).is_some() {
            match self {
                Self::Scene => *values = table,
                Self::Table(key) => values[key] = table,
                Self::Item(key, index) => values[key][index] = table,
            }
        }
    }

    pub fn remove(&self, values: &mut Json) {
        let (Some(key), Some(_)) = (self.key(), self.find(values)) else { return };
        match (self, &mut values[key]) {
            (Self::Item(_, index), Json::Array(items)) if items.len() > 1 => {
                items.remove(*index);
            }
            _ => _ = values.as_object_mut().and_then(|values| values.remove(key)),
        }
    }

    /// Adds a table to the list with this key, and selects it.
    pub fn push(values: &mut Json, key: &str, table: Json) -> Self {
        match &mut values[key] {
            Json::Array(items) => items.push(table),
            missing => *missing = json!([table]),
        }
        Self::item(key, count(values, key) - 1)
    }

    /// What the outline calls it. Items count from 0, as in errors and overrides.
    pub fn title(&self, values: &Json) -> String {
        let Self::Item(key, index) = self else { return title_of(self.key().unwrap_or("scene")) };
        let (table, title) = (&values[key][index], format!("{} [{index}]", title_of(key)));
        let name =
            ["name", "file", "image", "kind", "shape"].iter().find_map(|it| table[it].as_str());
        name.map_or(title.clone(), |name| format!("{title}  ·  {}", file_name(name.as_ref())))
    }
}

/// How many tables the list with this key has.
pub fn count(values: &Json, key: &str) -> usize {
    values[key].as_array().map_or(0, Vec::len)
}

/// A key as a heading: `light3d` becomes "Light 3D".
pub fn title_of(key: &str) -> String {
    let mut title = key.replace('_', " ").replace("3d", " 3D");
    let capitals = if key.len() <= 2 { key.len() } else { 1 };
    title.get_mut(..capitals).into_iter().for_each(str::make_ascii_uppercase);
    title
}
