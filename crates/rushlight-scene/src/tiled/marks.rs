//! The class and custom properties of a layer, a tile or an object.

use super::node::{Node, color_bytes};
use crate::error::Place;

#[derive(Clone, Debug, Default)]
pub(crate) struct Marks {
    pub class: String,
    /// Where a name is repeated, the last one holds.
    pub properties: Vec<Property>,
}

#[derive(Clone, Debug)]
pub(crate) struct Property {
    /// A member of a class is named `owner.member`.
    pub name: String,
    /// A colour is turned into CSS's `#RRGGBBAA`.
    pub value: String,
    pub place: Place,
}

impl Property {
    /// A property that is true.
    pub fn flag(name: &str, place: &Place) -> Self {
        Self { name: name.to_owned(), value: true.to_string(), place: place.clone() }
    }
}

impl Marks {
    /// Lays a node's class and properties over these.
    pub(super) fn merge(&mut self, node: &Node) {
        // Only tiles and objects ever called their class `type`. In JSON, layers' is their kind.
        let has_type = matches!(node.tag.as_str(), "tile" | "object");
        let class = node.attribute("class").or(node.attribute("type").filter(|_| has_type));
        if let Some(class) = class {
            class.value.trim().clone_into(&mut self.class);
        }
        self.add_members(node, "");
    }

    fn add_members(&mut self, owner: &Node, prefix: &str) {
        for property in owner.all("properties").flat_map(|list| list.all("property")) {
            let name = format!("{prefix}{}", property.text("name").trim());
            if property.child("properties").is_some() {
                self.add_members(property, &format!("{name}."));
                continue;
            }
            let (text, place) = match property.attribute("value") {
                Some(value) => (value.value.trim(), &value.place),
                None => (property.content.trim(), &property.place),
            };
            let items: Vec<&str> = property.all("item").map(|item| item.text("value")).collect();
            let value = match color_bytes(text) {
                Some(rgba) if property.text("type") == "color" => {
                    format!("#{:08x}", u32::from_be_bytes(rgba))
                }
                _ if !items.is_empty() => format!("[{}]", items.join(", ")),
                _ => text.to_owned(),
            };
            self.properties.push(Property { name, value, place: place.clone() });
        }
    }

    pub fn is_light(&self) -> bool {
        self.class.eq_ignore_ascii_case("light")
    }

    /// Whether the property is other than false, 0 or empty, if it is there at all.
    pub fn is_set(&self, name: &str) -> Option<bool> {
        let value = &self.properties.iter().rfind(|property| property.name == name)?.value;
        Some(!(value.is_empty() || value.eq_ignore_ascii_case("false") || value.parse() == Ok(0.0)))
    }

    /// What it takes in memory besides itself.
    pub(super) fn bytes(&self) -> usize {
        let bytes = |it: &Property| size_of_val(it) + it.name.len() + it.value.len();
        self.class.len() + self.properties.iter().map(bytes).sum::<usize>()
    }
}
