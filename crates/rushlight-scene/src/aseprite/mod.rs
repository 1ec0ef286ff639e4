//! Aseprite files: their layers, cels and tags, flattened into one image for each frame.

mod blend;
mod bytes;
mod flatten;
mod parse;

use std::{path::PathBuf, sync::Arc};

use glam::{IVec2, UVec2};
use rustc_hash::FxHashMap;

use self::blend::Mode;
use crate::{
    animation::Direction,
    document::Fault,
    error::{excerpt, suggestion},
};

type Rgba = [u8; 4];

/// What a scene's Aseprite files have cost so far.
#[derive(Default)]
pub(crate) struct Spent {
    unpacked: u64,
    painted: u64,
}

/// What is painted into one image.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Selection {
    pub frame: usize,
    /// These layers, in rising order, or else all that are visible.
    pub picked: Option<Vec<usize>>,
    /// But not these.
    pub hidden: Vec<usize>,
}

/// One file, unpacked.
pub(crate) struct Aseprite {
    pub path: PathBuf,
    pub size: UVec2,
    pub has_square_pixels: bool,
    /// Never empty.
    pub frames: Vec<Frame>,
    depth: Depth,
    /// Whether groups have an opacity and a blend mode of their own.
    isolates_groups: bool,
    /// From the bottom up, each group before what it holds.
    layers: Vec<Layer>,
    tags: Vec<Tag>,
    tilesets: FxHashMap<u32, Tileset>,
}

#[derive(Clone, Copy)]
enum Depth {
    Indexed { transparent: u8 },
    Gray,
    Rgba,
}

impl Depth {
    fn bytes(self) -> usize {
        match self {
            Self::Indexed { .. } => 1,
            Self::Gray => 2,
            Self::Rgba => 4,
        }
    }
}

pub(crate) struct Frame {
    pub seconds: f64,
    palette: Arc<[Rgba; 256]>,
    /// By the index of their layer.
    cels: FxHashMap<usize, Cel>,
}

struct Layer {
    name: String,
    kind: LayerKind,
    parent: Option<usize>,
    is_visible: bool,
    is_background: bool,
    mode: Mode,
    opacity: u8,
}

#[derive(Clone, Copy, PartialEq)]
enum LayerKind {
    Image,
    Group,
    Tilemap { tileset: u32 },
}

struct Cel {
    position: IVec2,
    opacity: u8,
    /// How many layers it is moved up.
    z: i32,
    /// Shared by linked cels.
    grid: Arc<Grid>,
}

/// Rows of pixels, or of tiles.
struct Grid {
    size: IVec2,
    data: Vec<u8>,
    tiles: Option<TileBits>,
}

/// How one cell of a tilemap is packed.
struct TileBits {
    bytes: usize,
    id: u32,
    flip_x: u32,
    flip_y: u32,
    flip_diagonal: u32,
}

struct Tileset {
    size: IVec2,
    /// The tiles, one below the other. `None` if they lie in another file.
    pixels: Option<Vec<u8>>,
    empty: u32,
}

/// A named run of frames.
pub(crate) struct Tag {
    name: String,
    pub frames: std::ops::RangeInclusive<usize>,
    pub direction: Direction,
    /// 0 is for ever.
    pub passes: u16,
}

impl Aseprite {
    pub fn tag(&self, name: &str) -> Result<&Tag, Fault> {
        let names = self.tags.iter().map(|tag| tag.name.as_str());
        self.tags.iter().find(|tag| tag.name == name).ok_or_else(|| self.lacks("tag", name, names))
    }

    /// The layers that a name, or a path such as `group/layer`, means. A whole path comes first.
    pub fn layers_called(&self, name: &str) -> Result<Vec<usize>, Fault> {
        let find = |matches: &dyn Fn(usize) -> bool| {
            let found: Vec<_> = (0..self.layers.len()).filter(|&index| matches(index)).collect();
            (!found.is_empty()).then_some(found)
        };
        let names = self.layers.iter().map(|layer| layer.name.as_str());
        find(&|index| self.has_path(index, name))
            .or_else(|| find(&|index| self.layers[index].name == name))
            .ok_or_else(|| self.lacks("layer", name, names))
    }

    fn has_path(&self, index: usize, path: &str) -> bool {
        let layer = &self.layers[index];
        path.strip_suffix(&layer.name).is_some_and(|rest| match layer.parent {
            Some(group) => rest.strip_suffix('/').is_some_and(|rest| self.has_path(group, rest)),
            None => rest.is_empty(),
        })
    }

    fn lacks<'a>(&self, key: &str, name: &str, known: impl Iterator<Item = &'a str>) -> Fault {
        Fault::new(format!("is {:?}, but {} has no such {key}", excerpt(name), self.path.display()))
            .help(suggestion(name, known))
            .under(key)
    }
}
