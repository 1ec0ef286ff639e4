//! A custom property's value as Tiled shows it: with its class's defaults and its enum's names.

use std::fmt;

use rustc_hash::FxHashMap;

use super::{
    Project,
    node::{Node, color_bytes},
};
use crate::{
    error::{Place, Result},
    limits,
};

pub(super) struct Value {
    pub place: Place,
    pub kind: Kind,
}

pub(super) enum Kind {
    /// A number or a truth value.
    Bare(String),
    /// A colour is turned into CSS's `#RRGGBBAA`.
    Text(String),
    /// An enum that is stored as a number, with the name for that.
    Named(u32, String),
    List(Vec<Value>),
    Class(Vec<(String, Value)>),
}

/// Works out the values of one layer, tileset, tile or object.
pub(super) struct Resolver<'a> {
    project: &'a Project,
    owner: &'a Place,
    /// What the project has added so far. Classes within classes multiply.
    default_bytes: usize,
}

impl<'a> Resolver<'a> {
    pub fn new(project: &'a Project, owner: &'a Place) -> Self {
        Self { project, owner, default_bytes: 0 }
    }

    pub fn default_bytes(&self) -> usize {
        self.default_bytes
    }

    pub fn value(&mut self, property: &Node) -> Result<Value> {
        self.nested(property, None, 0)
    }

    /// `declared` is the class's member that `node` sets. JSON leaves the types to that.
    fn nested(&mut self, node: &Node, declared: Option<&Node>, depth: usize) -> Result<Value> {
        let (text, place) = match node.attribute("value") {
            Some(value) => (value.value.trim(), &value.place),
            None => (node.content.trim(), &node.place),
        };
        self.count(node, text, depth)?;
        let stored_as = declared.unwrap_or(node).text("type");
        let own_type = node.attribute("propertytype");
        let own_type = own_type.or_else(|| declared?.attribute("propertytype"));
        let own_type = own_type.map_or("", |name| name.value.trim());
        let kind = if node.text("type") == "class" || node.child("properties").is_some() {
            Kind::Class(self.members(node, own_type, depth)?)
        } else if node.text("type") == "list" || node.child("item").is_some() {
            let items = node.all("item").map(|item| self.nested(item, None, depth + 1));
            Kind::List(items.collect::<Result<_>>()?)
        } else if let Some(rgba) = color_bytes(text).filter(|_| stored_as == "color") {
            Kind::Text(format!("#{:08x}", u32::from_be_bytes(rgba)))
        } else if let Some(values) = self.project.enumeration(own_type)
            && let Some(number) = whole(text).filter(|_| stored_as == "int")
            && let Some(name) = values.name_of(number)
        {
            self.count_default(name.len())?;
            Kind::Named(number, name)
        } else if matches!(stored_as, "int" | "float" | "bool" | "object") {
            Kind::Bare(text.to_owned())
        } else {
            Kind::Text(text.to_owned())
        };
        Ok(Value { place: place.clone(), kind })
    }

    /// A member that is set replaces its default whole, even if it is a class itself.
    fn members(&mut self, node: &Node, class: &str, depth: usize) -> Result<Vec<(String, Value)>> {
        let name = |node: &Node| node.text("name").trim().to_owned();
        let defaults = self.project.members(class, "property");
        let mut unset: FxHashMap<_, _> = defaults.iter().map(|it| (name(it), it)).collect();
        self.count_default(size_of::<Value>() * defaults.len())?;
        let mut set = Vec::new();
        for member in node.all("properties").flat_map(|list| list.all("property")) {
            let declared = unset.remove(&name(member));
            set.push((name(member), self.nested(member, declared, depth + 1)?));
        }
        let mut members = Vec::new();
        for member in defaults.iter().filter(|it| unset.contains_key(&name(it))) {
            members.push((name(member), self.nested(member, None, depth + 1)?));
        }
        members.append(&mut set);
        Ok(members)
    }

    fn count(&mut self, node: &Node, text: &str, depth: usize) -> Result<()> {
        if depth > limits::NESTING {
            let cause = format!("this is nested more than {} deep", limits::NESTING);
            return Err(node.place.error(cause).help("check that no class contains itself"));
        }
        if self.project.holds(node) {
            self.count_default(size_of::<Value>() + node.text("name").len() + text.len())?;
        }
        Ok(())
    }

    fn count_default(&mut self, bytes: usize) -> Result<()> {
        self.default_bytes += bytes;
        if self.default_bytes > limits::CLASS_BYTES {
            let most = limits::CLASS_BYTES >> 20;
            let cause = format!("the defaults of this one's classes take over {most} MiB");
            return Err(self.owner.error(cause).help("use fewer classes within classes"));
        }
        Ok(())
    }
}

/// A script that rewrites a JSON file may leave `1` as `1.0`.
fn whole(text: &str) -> Option<u32> {
    let number: f64 = text.parse().ok()?;
    (f64::from(number as u32) == number).then_some(number as u32)
}

/// Writes it as TOML.
impl fmt::Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let quoted = |text: &str| serde_json::Value::from(text).to_string();
        match &self.kind {
            Kind::Bare(text) => out.write_str(text),
            // As in a property, a string may spell a list or a table.
            Kind::Text(text) if text.starts_with(['[', '{']) => out.write_str(text),
            Kind::Text(text) | Kind::Named(_, text) => out.write_str(&quoted(text)),
            Kind::List(items) => {
                let items: Vec<_> = items.iter().map(Self::to_string).collect();
                write!(out, "[{}]", items.join(", "))
            }
            Kind::Class(members) => {
                let entry = |(name, value): &(String, Self)| format!("{} = {value}", quoted(name));
                write!(out, "{{ {} }}", members.iter().map(entry).collect::<Vec<_>>().join(", "))
            }
        }
    }
}
