//! The class and custom properties of a layer, a tileset, a tile or an object.

use rustc_hash::FxHashSet;

use super::{
    Project, Reader, TileRef,
    node::Node,
    value::{Kind, Resolver, Value},
};
use crate::{
    error::{Place, Result},
    files::Files,
};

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
    /// As a scene file would have it, but a string has no quotes. Empty if it has no value.
    pub value: String,
    pub place: Place,
    /// Whether it comes from its owner's class.
    pub is_default: bool,
    /// Whether it is other than false, 0 or empty.
    is_set: bool,
}

impl Property {
    pub fn new(name: &str, value: String, place: &Place) -> Self {
        let is_off =
            value.is_empty() || value.eq_ignore_ascii_case("false") || value.parse() == Ok(0.0);
        let (name, place) = (name.to_owned(), place.clone());
        Self { name, value, place, is_default: false, is_set: !is_off }
    }

    /// A property that is true.
    pub fn flag(name: &str, place: &Place) -> Self {
        Self::new(name, true.to_string(), place)
    }
}

impl Marks {
    /// The marks of a node, which is a `user` such as `layer` to the project's classes.
    pub(super) fn read(node: &Node, user: &str, reader: &mut Reader) -> Result<Self> {
        let mut marks = Self::default();
        marks.merge(node, &node.place, reader)?;
        marks.add_defaults(user, None, &node.place, reader)?;
        Ok(marks)
    }

    /// Lays a node's class and properties over these. `owner` is blamed if they take too much room.
    pub(super) fn merge(&mut self, node: &Node, owner: &Place, reader: &mut Reader) -> Result<()> {
        // Only tiles and objects ever called their class `type`. In JSON, layers' is their kind.
        let has_type = matches!(node.tag.as_str(), "tile" | "object");
        let class = node.attribute("class").or(node.attribute("type").filter(|_| has_type));
        if let Some(class) = class {
            reader.files.count_map_bytes(class.value.len(), owner)?;
            class.value.trim().clone_into(&mut self.class);
        }
        let own = node.all("properties").flat_map(|list| list.all("property"));
        self.properties.extend(resolve(own, owner, reader.project, reader.files)?);
        Ok(())
    }

    /// Lays its class's members under its properties. `tile` is a tile object's tile, which
    /// lends its class to an object that has none, and whose own properties beat any default.
    pub(super) fn add_defaults(
        &mut self,
        user: &str,
        tile: Option<TileRef>,
        place: &Place,
        reader: &mut Reader,
    ) -> Result<()> {
        let tile = tile.and_then(|it| Some(&reader.tilesets[it.tileset].info(it.id)?.marks));
        let class = tile.filter(|_| self.class.is_empty()).map_or(&self.class, |tile| &tile.class);
        if reader.project.is_unknown && !class.is_empty() {
            let warning = "a fetch cannot look for the Tiled project that gives a map's classes; \
                           name it with the map's `project`, or none with `project = \"\"`";
            if !reader.files.warnings.iter().any(|said| said.ends_with(warning)) {
                reader.files.warnings.push(format!("{}: {warning}", place.source.path.display()));
            }
        }
        let members = reader.project.members(class, user);
        let mut defaults = resolve(members.iter(), place, reader.project, reader.files)?;
        let has_defaults = |tile: &Self| tile.properties.first().is_some_and(|it| it.is_default);
        if let Some(tile) = tile.filter(|tile| !defaults.is_empty() || has_defaults(tile)) {
            let (of_class, own): (Vec<_>, Vec<_>) =
                tile.properties.iter().partition(|it| it.is_default);
            // An object with a class of its own does not have the members of its tile's.
            if *class != tile.class {
                let cleared = |it: &&Property| Property::new(&it.name, String::new(), &it.place);
                let cleared: Vec<_> = of_class.iter().map(cleared).collect();
                reader.files.count_map_bytes(cleared.iter().map(bytes).sum(), place)?;
                defaults.splice(..0, cleared);
            }
            let own: FxHashSet<_> = own.into_iter().map(|it| &it.name).collect();
            defaults.retain(|it| !own.contains(&it.name));
        }
        let defaults = defaults.into_iter().map(|it| Property { is_default: true, ..it });
        self.properties.splice(..0, defaults);
        Ok(())
    }

    pub fn is_light(&self) -> bool {
        self.class.eq_ignore_ascii_case("light")
    }

    /// Whether the property is other than false, 0 or empty, if it is there at all.
    pub fn is_set(&self, name: &str) -> Option<bool> {
        Some(self.properties.iter().rfind(|property| property.name == name)?.is_set)
    }
}

fn resolve<'a>(
    nodes: impl Iterator<Item = &'a Node>,
    owner: &Place,
    project: &Project,
    files: &mut Files,
) -> Result<Vec<Property>> {
    let (mut resolver, mut properties) = (Resolver::new(project, owner), Vec::new());
    let mut count = |bytes| files.count_map_bytes(bytes, owner);
    for node in nodes {
        flatten(node.text("name").trim(), resolver.value(node)?, &mut properties, &mut count)?;
    }
    count(resolver.default_bytes())?;
    Ok(properties)
}

fn flatten(
    name: &str,
    value: Value,
    found: &mut Vec<Property>,
    count: &mut dyn FnMut(usize) -> Result<()>,
) -> Result<()> {
    let property = match value.kind {
        Kind::Class(members) => {
            return members.into_iter().try_for_each(|(member, value)| {
                flatten(&format!("{name}.{member}"), value, found, count)
            });
        }
        Kind::Bare(text) | Kind::Text(text) => Property::new(name, text, &value.place),
        Kind::Named(number, text) => {
            Property { is_set: number != 0, ..Property::new(name, text, &value.place) }
        }
        Kind::List(items) if items.is_empty() => Property::new(name, String::new(), &value.place),
        Kind::List(_) => Property::new(name, value.to_string(), &value.place),
    };
    count(bytes(&property))?;
    found.push(property);
    Ok(())
}

/// What a property takes in memory.
fn bytes(property: &Property) -> usize {
    size_of_val(property) + property.name.len() + property.value.len()
}
