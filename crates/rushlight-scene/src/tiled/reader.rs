//! Opens the tilesets, templates and images that a map names, each once.

use std::{path::PathBuf, rc::Rc};

use glam::UVec2;
use rushlight_core::ImageId;
use rustc_hash::FxHashMap;

use super::{
    Numbering, Project, Tileset,
    node::{Attribute, Node, color_bytes},
    object::Template,
};
use crate::{
    error::Result,
    files::{Absence, Files},
    limits,
};

pub(super) struct Reader<'a> {
    pub files: &'a mut Files,
    pub project: &'a Project,
    pub tilesets: Vec<Tileset>,
    tileset_in: FxHashMap<PathBuf, usize>,
    template_in: FxHashMap<PathBuf, Rc<Template>>,
    /// The files that are being read, each named by the one before it.
    open: Vec<PathBuf>,
}

impl<'a> Reader<'a> {
    pub fn new(project: &'a Project, files: &'a mut Files) -> Self {
        let (tileset_in, template_in) = Default::default();
        Self { files, project, tilesets: Vec::new(), tileset_in, template_in, open: Vec::new() }
    }

    /// Reads the tilesets of a map or template.
    pub fn numbering(&mut self, owner: &Node) -> Result<Numbering> {
        let mut firsts = Vec::new();
        for node in owner.all("tileset") {
            let tileset = match node.attribute("source") {
                Some(source) => self.external_tileset(source)?,
                None => self.add_tileset(node)?,
            };
            firsts.push((node.count("firstgid")?.ok_or_else(|| node.lacks("firstgid"))?, tileset));
        }
        firsts.sort_by_key(|&(first, _)| first);
        Ok(Numbering(firsts))
    }

    pub fn template(&mut self, name: &Attribute) -> Result<Rc<Template>> {
        let spelling = name.place.source.folder().join(&name.value);
        if let Some(template) = self.template_in.get(&spelling) {
            return Ok(Rc::clone(template));
        }
        let template = self.inside(name, "template", |reader, mut root| {
            let numbering = reader.numbering(&root)?;
            let index = root.children.iter().position(|child| child.tag == "object");
            let index = index.ok_or_else(|| root.lacks("object"))?;
            Ok(Rc::new(Template { object: root.children.swap_remove(index), numbering }))
        })?;
        if let Some(inner) = template.object.attribute("template") {
            return Err(inner.error("but a template cannot use one").help("detach it in Tiled"));
        }
        self.template_in.insert(spelling, Rc::clone(&template));
        Ok(template)
    }

    /// Like [`image`](Self::image), but a file that is not there only sets `absence`.
    pub fn tiles_image(
        &mut self,
        owner: &Node,
        absence: &mut Option<Box<Absence>>,
    ) -> Result<Option<(ImageId, UVec2)>> {
        let name = owner.child("image").and_then(|image| image.attribute("source"));
        match name.and_then(|name| self.files.absence(&name.value, &name.place)) {
            None => self.image(owner),
            found => {
                *absence = found;
                Ok(None)
            }
        }
    }

    /// The image of a tileset, tile or image layer, with its size.
    pub fn image(&mut self, owner: &Node) -> Result<Option<(ImageId, UVec2)>> {
        let Some(node) = owner.child("image") else { return Ok(None) };
        let Some(source) = node.attribute("source") else {
            let Some(data) = node.child("data") else { return Ok(None) };
            let cause = "an image inside the map's own file is not supported";
            return Err(data.place.error(cause).help("save the image as a file, and name that"));
        };
        let image = self.files.image(node.place.source.folder(), &source.value);
        let mut image = image.map_err(|error| error.at(&source.place))?;
        if let Some(trans) = node.attribute("trans") {
            let color = color_bytes(&format!("#{}", trans.value.trim_start_matches('#')));
            let color = color.ok_or_else(|| trans.error("but must be a colour such as ff00ff"))?;
            image = self.files.keyed(image, color).map_err(|error| error.at(&source.place))?;
        }
        Ok(Some((image, self.files.assets.images[image].size())))
    }

    fn external_tileset(&mut self, source: &Attribute) -> Result<usize> {
        let store = &self.files.store;
        let file = store.identity(&store.locate(source.place.source.folder(), &source.value));
        if let Some(&index) = self.tileset_in.get(&file) {
            return Ok(index);
        }
        let index = match self.files.absence(&source.value, &source.place) {
            Some(absence) => {
                self.tilesets.push(Tileset::absent(String::new(), absence));
                self.tilesets.len() - 1
            }
            None => {
                self.inside(source, "tileset", |reader, root| match root.attribute("source") {
                    Some(inner) => Err(inner
                        .error("but a tileset's own file cannot name another")
                        .help("have the map name the file that holds the tiles")),
                    None => reader.add_tileset(&root),
                })?
            }
        };
        self.tileset_in.insert(file, index);
        Ok(index)
    }

    fn add_tileset(&mut self, node: &Node) -> Result<usize> {
        let tileset = Tileset::read(node, self)?;
        self.tilesets.push(tileset);
        Ok(self.tilesets.len() - 1)
    }

    /// Reads the file that `name` names, unless it leads back to itself.
    fn inside<T>(
        &mut self,
        name: &Attribute,
        tag: &str,
        read: impl FnOnce(&mut Self, Node) -> Result<T>,
    ) -> Result<T> {
        let path = self.files.store.locate(name.place.source.folder(), &name.value);
        let file = self.files.store.identity(&path);
        if self.open.contains(&file) || self.open.len() >= limits::NESTING {
            return Err(name
                .error("but files that include each other, or without end, cannot be read")
                .help("detach the template in Tiled"));
        }
        let source = self.files.text(&path);
        let root = Node::parse(&source.map_err(|error| error.at(&name.place))?, tag)?;
        self.open.push(file);
        let result = read(self, root);
        self.open.pop();
        result
    }
}
