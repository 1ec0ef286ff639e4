//! Layers, with their groups folded into them.

use std::sync::Arc;

use glam::{Affine2, BVec2, IVec2, UVec2, Vec2, Vec4};
use rushlight_core::{Blend, ImageId, Rect, SurfaceId};

use super::{
    Block, Marks, Numbering, Object, Reader, TileRef, cells,
    node::{Node, color_bytes},
};
use crate::{
    error::{Place, Result, excerpt},
    limits,
    moving::in_range,
};

#[derive(Debug)]
pub(crate) struct Layer {
    pub look: Look,
    pub content: Content,
}

#[derive(Debug)]
pub(crate) enum Content {
    Tiles(Vec<Block>),
    Cells(Cells),
    /// In drawing order.
    Objects(Vec<Object>),
    Image {
        image: Option<ImageId>,
        surface: Option<SurfaceId>,
        repeats: BVec2,
    },
}

/// One sheet of an LDtk layer, on a grid of its own. A layer's sheets share its [`Heading`].
#[derive(Debug)]
pub(crate) struct Cells {
    pub place: Place,
    pub side: f32,
    /// The size at which a texel is drawn.
    pub zoom: f32,
    /// Shifts the pictures, but not the walls.
    pub nudge: Vec2,
    /// The part of the layer that its level shows.
    pub clip: Rect,
    pub role: Role,
    pub tiles: Vec<(IVec2, TileRef)>,
}

/// What a layer's cells hold.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Role {
    Tiles,
    /// An IntGrid's values, which show as colours where no tiles dress them.
    Values {
        is_drawn: bool,
    },
    /// The tiles that an IntGrid's rules gave.
    Dressing,
}

impl Role {
    pub fn holds_values(self) -> bool {
        matches!(self, Self::Values { .. })
    }
}

impl Content {
    pub fn cells(&self) -> Option<&Cells> {
        if let Self::Cells(cells) = self { Some(cells) } else { None }
    }

    pub fn role(&self) -> Role {
        self.cells().map_or(Role::Tiles, |cells| cells.role)
    }

    pub fn blocks(&self) -> &[Block] {
        if let Self::Tiles(blocks) = self { blocks } else { &[] }
    }

    pub fn objects(&self) -> &[Object] {
        if let Self::Objects(objects) = self { objects } else { &[] }
    }
}

/// What a layer and its groups say together.
#[derive(Clone, Debug)]
pub(crate) struct Look {
    /// Its groups from the outermost in, and then itself.
    pub lineage: Vec<Arc<Heading>>,
    pub offset: Vec2,
    pub parallax: Vec2,
    /// Added to the map's, if it has one.
    pub parallax_origin: Vec2,
    /// sRGB, with the opacity in alpha.
    pub tint: Vec4,
    pub blend: Blend,
}

/// What one layer or group says of itself.
#[derive(Debug)]
pub(crate) struct Heading {
    pub name: String,
    /// Its groups' names and its own, joined by `/`.
    pub path: String,
    /// Where `path` goes on after the name of its map, in a Tiled world.
    map_prefix: usize,
    pub visible: bool,
    pub marks: Marks,
}

impl Heading {
    /// All that it can be called, from the vaguest.
    pub fn names(&self) -> [&str; 3] {
        [&self.name, self.path.get(self.map_prefix..).unwrap_or(&self.name), &self.path]
    }

    pub fn is_called(&self, name: &str) -> bool {
        self.names().contains(&name)
    }
}

impl Default for Look {
    fn default() -> Self {
        let (offset, parallax) = (Vec2::ZERO, Vec2::ONE);
        Self {
            lineage: Vec::new(),
            offset,
            parallax,
            parallax_origin: Vec2::ZERO,
            tint: Vec4::ONE,
            blend: Blend::Over,
        }
    }
}

impl Look {
    /// The group that holds one map of a world.
    pub(super) fn of_map(name: &str) -> Self {
        let (path, map_prefix, marks) = (name.to_owned(), name.len() + 1, Marks::default());
        let heading = Heading { name: path.clone(), path, map_prefix, visible: true, marks };
        Self { lineage: vec![Arc::new(heading)], ..Self::default() }
    }

    /// The look of `node`, which lies in a group with this look.
    fn inside(&self, node: &Node, reader: &mut Reader) -> Result<Self> {
        let name = node.text("name").to_owned();
        let mut warn = |problem: String| {
            let file = node.place.source.path.display();
            reader.files.warnings.push(format!("{file}: layer `{}` {problem}", excerpt(&name)));
        };
        let mut look = self.clone();
        look.offset += node.pair(["offsetx", "offsety"], 0.0)?;
        // Before Tiled 0.15, image layers had a position in place of an offset.
        if node.tag == "imagelayer" && node.attribute("offsetx").is_none() {
            look.offset += node.pair(["x", "y"], 0.0)?;
        }
        look.parallax = in_range(look.parallax * node.pair(["parallaxx", "parallaxy"], 1.0)?);
        look.tint.w *= node.opacity()?;
        match (node.text("tintcolor"), color_bytes(node.text("tintcolor"))) {
            (_, Some(rgba)) => look.tint *= Vec4::from(rgba.map(f32::from)) / 255.0,
            ("", None) => {}
            (tint, None) => warn(format!(
                "has the tint {:?}, which Tiled ignores too; write #RRGGBB or #AARRGGBB",
                excerpt(tint)
            )),
        }
        match node.text("mode") {
            // Tiled saves a group's mode, but draws each layer in it by that layer's own.
            _ if node.tag == "group" => {}
            "" | "normal" => {}
            "add" => look.blend = Blend::Add,
            "multiply" => look.blend = Blend::Multiply,
            mode => warn(format!(
                "has the blend mode `{}`, and is drawn as `normal`; use `add` or `multiply`",
                excerpt(mode)
            )),
        }
        let marks = Marks::read(node, "layer", reader)?;
        look.enter(name, node.flag("visible")?.unwrap_or(true), marks);
        Ok(look)
    }

    /// Makes it the look of a layer or group within the one that it was.
    pub fn enter(&mut self, name: String, visible: bool, marks: Marks) {
        let path =
            self.lineage.last().map_or(name.clone(), |group| format!("{}/{name}", group.path));
        let map_prefix = self.lineage.last().map_or(0, |group| group.map_prefix);
        self.lineage.push(Arc::new(Heading { name, path, map_prefix, visible, marks }));
    }

    /// Whether it has this name or lies in a group that has.
    pub fn is_within(&self, name: &str) -> bool {
        self.lineage.iter().any(|heading| heading.is_called(name))
    }
}

/// Gathers the layers of one map in drawing order.
pub(super) struct Layers<'a> {
    pub map_size: UVec2,
    /// Takes objects' coordinates to the map.
    pub projection: Affine2,
    pub numbering: &'a Numbering,
    pub found: Vec<Layer>,
}

impl Layers<'_> {
    pub fn read(&mut self, parent: &Node, look: &Look, reader: &mut Reader) -> Result<()> {
        for node in &parent.children {
            let content = match node.tag.as_str() {
                "group" => {
                    self.read(node, &look.inside(node, reader)?, reader)?;
                    continue;
                }
                "layer" => {
                    Content::Tiles(cells::read(node, self.map_size, &mut reader.files.cells)?)
                }
                "objectgroup" => Content::Objects(self.objects(node, reader)?),
                "imagelayer" => {
                    let repeats = |axis| node.flag(axis).map(Option::unwrap_or_default);
                    let repeats = BVec2::new(repeats("repeatx")?, repeats("repeaty")?);
                    let image = reader.image(node)?.map(|(image, _)| image);
                    Content::Image { image, surface: None, repeats }
                }
                "tileset" | "properties" | "editorsettings" => continue,
                other => {
                    let (file, other) = (node.place.source.path.display(), excerpt(other));
                    let warning = format!("{file}: `{other}` is no kind of layer, and is left out");
                    reader.files.warnings.push(warning);
                    continue;
                }
            };
            // Names and nesting are limited, so that no layer takes more than this.
            reader.files.count_map_bytes(4 * limits::NAME_BYTES, &node.place)?;
            self.found.push(Layer { look: look.inside(node, reader)?, content });
        }
        Ok(())
    }

    fn objects(&self, group: &Node, reader: &mut Reader) -> Result<Vec<Object>> {
        let objects = group.all("object").map(|node| Object::read(node, self.numbering, reader));
        let mut objects = objects.collect::<Result<Vec<_>>>()?;
        if group.choice("draworder", &[("topdown", true), ("index", false)])?.unwrap_or(true) {
            // The editor goes by the screen's y. Its exporters go by the file's, and so differ.
            let depth = |object: &Object| self.projection.transform_point2(object.position).y;
            objects.sort_by(|a, b| depth(a).total_cmp(&depth(b)));
        }
        Ok(objects)
    }
}
