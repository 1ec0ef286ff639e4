//! Reads Tiled's JSON into the [`Node`] that the same file in XML would give.

use std::{cell::Cell, collections::BTreeMap, sync::Arc};

use serde::Deserialize;
use serde_json::value::RawValue;

use super::node::{Node, SAVE_AGAIN, color_bytes};
use crate::error::{Place, Result, Source};

/// Raw values are slices of the file, which is how each keeps its place.
type Fields<'a> = BTreeMap<String, &'a RawValue>;

pub(super) fn parse(source: &Arc<Source>, tag: &str) -> Result<Node> {
    let root: &RawValue = serde_json::from_str(&source.text).map_err(|error| {
        let place = source.place_of_json_error(&source.text, &error);
        place.error(format!("this is not valid JSON: {error}")).help(SAVE_AGAIN)
    })?;
    let json = Json { source, items: Cell::new(0) };
    if tag == "objecttypes" {
        let children = json.list(tag, root, 0)?;
        return Ok(Node { children, ..Node::new(tag, json.place(root)) });
    }
    let mut node = json.node(tag, root, 0)?;
    if let Some(kind) = node.attribute("type") {
        node.tag = kind.value.trim().to_lowercase();
    }
    Ok(node)
}

struct Json<'a> {
    source: &'a Arc<Source>,
    items: Cell<usize>,
}

impl Json<'_> {
    fn node(&self, tag: &str, raw: &RawValue, depth: usize) -> Result<Node> {
        let mut node = Node::new(tag, self.place(raw));
        Node::check_depth(depth, &node.place)?;
        let fields: Fields = self.read(raw, "an object")?;
        self.count(1 + fields.len(), &node.place)?;
        for (key, &value) in fields.iter().filter(|(_, value)| value.get() != "null") {
            let empty = |tag: &str| Node::new(tag, self.place(value));
            match key.as_str() {
                "layers" | "tilesets" | "objects" | "tiles" => {
                    node.children.extend(self.list(key, value, depth)?);
                }
                "maps" | "patterns" if tag == "world" => {
                    node.children.extend(self.list(key, value, depth)?);
                }
                "propertyTypes" if tag == "project" => {
                    node.children.extend(self.list(key, value, depth)?);
                }
                "members" if tag == "propertyType" => {
                    node.children.push(self.properties(value, depth)?);
                }
                "folders" | "useAs" | "values" if matches!(tag, "project" | "propertyType") => {
                    node.children.push(self.words(key, value)?);
                }
                "animation" => {
                    let children = self.list("frames", value, depth)?;
                    node.children.push(Node { children, ..empty(key) });
                }
                "objectgroup" | "tileoffset" | "grid" | "object" | "tileset" => {
                    node.children.push(self.node(key, value, depth + 1)?);
                }
                "ellipse" | "point" | "capsule" if value.get() == "true" => {
                    node.children.push(empty(key));
                }
                "text" => node.children.push(empty(key)),
                "polygon" | "polyline" => node.children.push(self.points(key, value)?),
                "properties" => node.children.push(self.properties(value, depth)?),
                // Before Tiled 1.2, tiles' properties were listed apart from the tiles.
                "tileproperties" => {
                    for (id, properties) in self.read::<Fields>(value, "an object")? {
                        let mut tile = empty("tile");
                        tile.set("id", id, self.place(properties));
                        tile.children.push(self.properties(properties, depth)?);
                        node.children.push(tile);
                    }
                }
                "data" if tag == "chunk" => node.content = self.cells(value)?,
                "data" | "chunks" => {
                    let mut data = empty("data");
                    self.copy(&fields, "encoding", &mut data, "encoding")?;
                    self.copy(&fields, "compression", &mut data, "compression")?;
                    match key.as_str() {
                        "data" => data.content = self.cells(value)?,
                        _ => data.children = self.list(key, value, depth)?,
                    }
                    node.children.push(data);
                }
                "image" => {
                    let mut image = empty(key);
                    self.copy(&fields, key, &mut image, "source")?;
                    self.copy(&fields, "transparentcolor", &mut image, "trans")?;
                    node.children.push(image);
                }
                _ if is_nested(value) => {}
                _ => self.copy(&fields, key, &mut node, key)?,
            }
        }
        if tag == "layer" {
            let kinds = [
                ("tilelayer", "layer"),
                ("objectgroup", "objectgroup"),
                ("imagelayer", "imagelayer"),
                ("group", "group"),
            ];
            node.tag = node.choice("type", &kinds)?.ok_or_else(|| node.lacks("type"))?.to_owned();
        }
        Ok(node)
    }

    /// The items of `plural`, each tagged with its singular.
    fn list(&self, plural: &str, raw: &RawValue, depth: usize) -> Result<Vec<Node>> {
        let item = |raw| self.node(plural.trim_end_matches('s'), raw, depth + 1);
        // Before Tiled 1.2, tiles were keyed by their ids.
        if plural == "tiles" && raw.get().starts_with('{') {
            let with_id = |(id, raw)| {
                let mut tile = item(raw)?;
                tile.set("id", id, self.place(raw));
                Ok(tile)
            };
            return self.read::<Fields>(raw, "an object")?.into_iter().map(with_id).collect();
        }
        self.read::<Vec<&RawValue>>(raw, "a list")?.into_iter().map(item).collect()
    }

    /// Reads a list of typed properties, or the plain members of a class.
    fn properties(&self, raw: &RawValue, depth: usize) -> Result<Node> {
        let mut properties = Node::new("properties", self.place(raw));
        Node::check_depth(depth, &properties.place)?;
        self.count(1, &properties.place)?;
        if raw.get().starts_with('{') {
            for (name, value) in self.read::<Fields>(raw, "an object")? {
                let mut property = self.untyped(value, depth)?;
                property.set("name", name, self.place(value));
                properties.children.push(property);
            }
            return Ok(properties);
        }
        for fields in self.read::<Vec<Fields>>(raw, "a list of objects")? {
            properties.children.extend(self.typed(&fields, depth)?);
        }
        Ok(properties)
    }

    /// A property or an item that says its type, if it has a value.
    fn typed(&self, fields: &Fields, depth: usize) -> Result<Option<Node>> {
        let Some(value) = fields.get("value") else { return Ok(None) };
        let mut property = self.property(value, depth)?;
        self.copy(fields, "name", &mut property, "name")?;
        self.copy(fields, "type", &mut property, "type")?;
        // Maps spell it one way, and projects the other.
        self.copy(fields, "propertytype", &mut property, "propertytype")?;
        self.copy(fields, "propertyType", &mut property, "propertytype")?;
        Ok(Some(property))
    }

    fn property(&self, value: &RawValue, depth: usize) -> Result<Node> {
        let mut property = Node::new("property", self.place(value));
        self.count(3, &property.place)?;
        if value.get().starts_with('{') {
            property.children.push(self.properties(value, depth + 1)?);
        } else if value.get().starts_with('[') {
            Node::check_depth(depth, &property.place)?;
            for item in self.read::<Vec<&RawValue>>(value, "a list")? {
                property.children.push(self.item(item, depth + 1)?);
            }
        } else if value.get() != "null" {
            property.set("value", self.text(value)?, self.place(value));
        }
        Ok(property)
    }

    /// Tiled gives each item of a list a type. A script may write the bare values.
    fn item(&self, raw: &RawValue, depth: usize) -> Result<Node> {
        let fields: Fields =
            if raw.get().starts_with('{') { self.read(raw, "an object")? } else { Fields::new() };
        let typed = if fields.contains_key("type") { self.typed(&fields, depth)? } else { None };
        let mut item = typed.map_or_else(|| self.untyped(raw, depth), Ok)?;
        "item".clone_into(&mut item.tag);
        Ok(item)
    }

    /// A value that only its looks give a type.
    fn untyped(&self, value: &RawValue, depth: usize) -> Result<Node> {
        let mut property = self.property(value, depth)?;
        if color_bytes(property.text("value")).is_some() {
            property.set("type", "color", self.place(value));
        } else if !is_nested(value) && !value.get().starts_with(['"', 'n']) {
            property.set("type", "float", self.place(value));
        }
        Ok(property)
    }

    /// A list of strings, each the content of a child.
    fn words(&self, tag: &str, raw: &RawValue) -> Result<Node> {
        let mut list = Node::new(tag, self.place(raw));
        for word in self.read::<Vec<&RawValue>>(raw, "a list")? {
            self.count(1, &list.place)?;
            let content = self.text(word)?;
            list.children.push(Node { content, ..Node::new("word", self.place(word)) });
        }
        Ok(list)
    }

    fn points(&self, tag: &str, raw: &RawValue) -> Result<Node> {
        #[derive(Deserialize)]
        struct Point {
            x: f64,
            y: f64,
        }
        let points: Vec<Point> = self.read(raw, "a list of points")?;
        let points: String = points.iter().map(|Point { x, y }| format!("{x},{y} ")).collect();
        let mut node = Node::new(tag, self.place(raw));
        node.set("points", points, self.place(raw));
        Ok(node)
    }

    /// Base64, or a list of numbers, which without its brackets is CSV.
    fn cells(&self, raw: &RawValue) -> Result<String> {
        match raw.get().strip_prefix('[').and_then(|list| list.strip_suffix(']')) {
            Some(numbers) => Ok(numbers.to_owned()),
            None => self.read(raw, "a list or a string"),
        }
    }

    fn copy(&self, fields: &Fields, key: &str, node: &mut Node, name: &str) -> Result<()> {
        if let Some(value) = fields.get(key) {
            node.set(name, self.text(value)?, self.place(value));
        }
        Ok(())
    }

    fn text(&self, raw: &RawValue) -> Result<String> {
        if raw.get().starts_with('"') { self.read(raw, "a string") } else { Ok(raw.get().into()) }
    }

    fn read<'a, T: Deserialize<'a>>(&self, raw: &'a RawValue, expected: &str) -> Result<T> {
        serde_json::from_str(raw.get()).map_err(|_| {
            self.place(raw).error(format!("Tiled has {expected} here")).help(SAVE_AGAIN)
        })
    }

    fn count(&self, items: usize, place: &Place) -> Result<()> {
        self.items.update(|before| before + items);
        Node::check_items(self.items.get(), place)
    }

    fn place(&self, raw: &RawValue) -> Place {
        self.source.place_of(raw.get().as_bytes())
    }
}

fn is_nested(raw: &RawValue) -> bool {
    raw.get().starts_with(['[', '{'])
}
