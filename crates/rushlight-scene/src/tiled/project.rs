//! The classes and enums of a `.tiled-project`. A map stores only what differs from their defaults.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use rustc_hash::FxHashMap;

use super::node::Node;
use crate::{
    error::{Result, Source},
    files::{Files, Store},
};

#[derive(Default)]
pub(crate) struct Project {
    /// Classes may share a name if different things use them.
    classes: FxHashMap<String, Vec<Class>>,
    enums: FxHashMap<String, Enum>,
    sources: Vec<Arc<Source>>,
    /// Whether there may be one that could not be looked for.
    pub(super) is_unknown: bool,
}

struct Class {
    /// What may have it, such as `tile` or `property`. `None` is anything.
    users: Option<Vec<String>>,
    members: Vec<Node>,
}

pub(super) struct Enum {
    values: Vec<String>,
    is_flags: bool,
}

impl Project {
    /// The project in the nearest folder, from `folder` upwards, that has one. No map names its own.
    pub fn find(folder: &Path, files: &mut Files) -> Result<Self> {
        if !files.store.lists_folders() {
            return Ok(Self { is_unknown: true, ..Self::default() });
        }
        let folder = files.store.identity(&Path::new(".").join(folder));
        let found = folder
            .ancestors()
            .map(|it| projects_in(it, &files.store))
            .find(|paths| !paths.is_empty());
        let mut roots = Vec::new();
        for path in found.unwrap_or_default() {
            let source = files.text(&path)?;
            roots.push(Node::parse(&source, "project").map_err(|error| {
                error
                    .help("or name another with the map's `project`, or none with `project = \"\"`")
            })?);
        }
        let shows_map = |root: &Node| {
            let (own, store) = (root.place.source.folder(), &files.store);
            words(root, "folders")
                .any(|name| folder.starts_with(store.identity(&store.locate(own, &name))))
        };
        if roots.iter().any(shows_map) {
            roots.retain(shows_map);
        }
        if let [first, second, ..] = &roots[..] {
            let [first, second] = [first, second].map(|root| root.place.source.path.display());
            files.warnings.push(format!(
                "{first}: its classes are used, and not those of {second}; choose with the map's \
                 `project`"
            ));
        }
        roots.into_iter().next().map_or(Ok(Self::default()), |root| Self::read(root, files))
    }

    pub fn open(path: &Path, files: &mut Files) -> Result<Self> {
        Self::read(Node::parse(&files.text(path)?, "project")?, files)
    }

    fn read(mut root: Node, files: &mut Files) -> Result<Self> {
        let mut project = Self { sources: vec![Arc::clone(&root.place.source)], ..Self::default() };
        for mut node in root.children.extract_if(.., |node| node.tag == "propertyType") {
            let name = node.text("name").trim().to_owned();
            // Before classes came, a type did not say that it was an enum.
            if node.choice("type", &[("class", true), ("enum", false)])? == Some(true) {
                let users = node.child("useAs").map(|_| words(&node, "useAs").collect());
                let members = take_members(&mut node);
                project.classes.entry(name).or_default().push(Class { users, members });
            } else {
                let values = words(&node, "values").collect();
                let is_flags = node.flag("valuesAsFlags")? == Some(true);
                project.enums.entry(name).or_insert(Enum { values, is_flags });
            }
        }
        // Before Tiled 1.9, the classes of objects and tiles had a file of their own.
        if let Some(name) = root.attribute("objectTypesFile") {
            let source = files.text_in(name.place.source.folder(), &name.value);
            let source = source.map_err(|error| error.at(&name.place))?;
            for mut node in Node::parse(&source, "objecttypes")?.children {
                let users = Some(vec!["object".to_owned(), "tile".to_owned()]);
                let class = Class { users, members: take_members(&mut node) };
                let name = node.text("name").trim().to_owned();
                project.classes.entry(name).or_default().insert(0, class);
            }
            project.sources.push(source);
        }
        Ok(project)
    }

    /// The members of the class with this name, if a `user` such as `tile` may have it.
    pub(super) fn members(&self, class: &str, user: &str) -> &[Node] {
        let suits = |class: &&Class| {
            class
                .users
                .as_ref()
                .is_none_or(|all| all.iter().any(|it| it.eq_ignore_ascii_case(user)))
        };
        self.classes.get(class).and_then(|all| all.iter().find(suits)).map_or(&[], |it| &it.members)
    }

    /// Whether a node comes from one of its files.
    pub(super) fn holds(&self, node: &Node) -> bool {
        self.sources.iter().any(|source| Arc::ptr_eq(source, &node.place.source))
    }

    pub(super) fn enumeration(&self, name: &str) -> Option<&Enum> {
        self.enums.get(name)
    }
}

impl Enum {
    /// What Tiled shows for a value that is stored as a number, if the enum has that value.
    pub fn name_of(&self, number: u32) -> Option<String> {
        if !self.is_flags {
            return self.values.get(number as usize).cloned();
        }
        let bits = (0..u32::BITS).filter(|bit| number >> bit & 1 == 1);
        let names: Option<Vec<_>> =
            bits.map(|bit| self.values.get(bit as usize).cloned()).collect();
        names.map(|names| names.join(","))
    }
}

fn projects_in(folder: &Path, store: &Store) -> Vec<PathBuf> {
    // macOS leaves a `._game.tiled-project` beside the real one on other systems' disks.
    let is_project =
        |name: &String| name.to_lowercase().ends_with(".tiled-project") && !name.starts_with("._");
    let paths = store.entries(folder).into_iter().filter(is_project).map(|name| folder.join(name));
    paths.filter(|path| store.is_file(path)).collect()
}

/// The strings in one of a node's lists.
fn words<'a>(node: &'a Node, list: &'a str) -> impl Iterator<Item = String> {
    node.all(list).flat_map(|list| &list.children).map(|word| word.content.trim().to_owned())
}

/// An object type in XML holds its members directly, and calls each one's value `default`.
fn take_members(class: &mut Node) -> Vec<Node> {
    let members =
        |child: Node| if child.tag == "properties" { child.children } else { vec![child] };
    let mut members: Vec<_> = class.children.drain(..).flat_map(members).collect();
    members.retain(|member| member.tag == "property");
    for attribute in members.iter_mut().flat_map(|member| &mut member.attributes) {
        if attribute.name == "default" {
            "value".clone_into(&mut attribute.name);
        }
    }
    members
}
