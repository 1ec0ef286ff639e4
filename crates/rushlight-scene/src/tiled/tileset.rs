//! Tilesets: where each tile's picture is, and what else is known of it.

use glam::{Affine2, UVec2, Vec2, uvec2, vec2};
use rushlight_core::{ImageId, TexelRect, TileKind};
use rustc_hash::FxHashMap;

use super::{Marks, Numbering, Object, Reader, geometry, node::Node};
use crate::{error::Result, files::Absence, surfaces::Dressed};

#[derive(Debug, Default)]
pub(crate) struct Tileset {
    pub name: String,
    /// Shifts every tile as it is drawn.
    pub offset: Vec2,
    /// The point of a tile object that its position names, as a share of its size.
    pub alignment: Option<Vec2>,
    /// Whether tiles in a layer are scaled to the map's cells.
    pub fits_cells: bool,
    pub keeps_aspect: bool,
    /// Whether its tiles are the values of the IntGrid layer that has its name.
    pub is_int_grid: bool,
    /// The class and properties of the tileset itself.
    pub own_marks: Marks,
    /// Its sheet, if that has maps.
    pub dressed: Option<Dressed>,
    /// The grid that collision shapes are drawn on, if it is isometric.
    isometric_grid: Option<Vec2>,
    /// Set if its file or its image is not there.
    absence: Option<Box<Absence>>,
    sheet: Option<Sheet>,
    tiles: FxHashMap<u32, TileInfo>,
}

/// One image cut into equal tiles.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sheet {
    pub image: ImageId,
    /// The image's.
    pub size: UVec2,
    pub tile: UVec2,
    pub margin: u32,
    pub pitch: UVec2,
    /// Columns and rows.
    pub counts: UVec2,
}

#[derive(Debug, Default)]
pub(crate) struct TileInfo {
    pub marks: Marks,
    /// The objects of the collision editor.
    pub shapes: Vec<Object>,
    /// The id and the milliseconds of each frame.
    pub animation: Vec<(u32, u32)>,
    pub picture: Option<(ImageId, TexelRect)>,
    /// Its picture, if that has maps of its own.
    pub dressed: Option<Dressed>,
    /// Set if its image is not there.
    absence: Option<Box<Absence>>,
}

const ALIGNMENTS: [(&str, Option<Vec2>); 10] = [
    ("unspecified", None),
    ("topleft", Some(vec2(0.0, 0.0))),
    ("top", Some(vec2(0.5, 0.0))),
    ("topright", Some(vec2(1.0, 0.0))),
    ("left", Some(vec2(0.0, 0.5))),
    ("center", Some(vec2(0.5, 0.5))),
    ("right", Some(vec2(1.0, 0.5))),
    ("bottomleft", Some(vec2(0.0, 1.0))),
    ("bottom", Some(vec2(0.5, 1.0))),
    ("bottomright", Some(vec2(1.0, 1.0))),
];

impl Tileset {
    /// A tileset that says nothing of its tiles yet.
    pub fn plain(name: String, sheet: Option<Sheet>) -> Self {
        Self { name, sheet, ..Self::default() }
    }

    /// A tileset whose file is not there, which is no fault until a tile of it is used.
    pub fn absent(name: String, absence: Box<Absence>) -> Self {
        Self { name, absence: Some(absence), ..Self::default() }
    }

    pub(super) fn read(node: &Node, reader: &mut Reader) -> Result<Self> {
        let mut absence = None;
        let image = reader.tiles_image(node, &mut absence)?;
        let sheet = image.map(|(image, size)| Sheet::read(node, image, size));
        let mut tiles = FxHashMap::<u32, TileInfo>::default();
        for tile in node.all("tile") {
            let id = tile.count("id")?.ok_or_else(|| tile.lacks("id"))?;
            tiles.entry(id).or_default().merge(tile, reader)?;
        }
        for tile in tiles.values_mut() {
            tile.marks.add_defaults("tile", None, &node.place, reader)?;
        }
        let offset = node.child("tileoffset").map(|offset| offset.pair(["x", "y"], 0.0));
        let grid = node.child("grid").filter(|grid| grid.text("orientation") == "isometric");
        let grid = grid.map(|grid| {
            Result::<_>::Ok(uvec2(grid.side("width")?, grid.side("height")?).as_vec2())
        });
        let fill_modes = [("stretch", false), ("preserve-aspect-fit", true)];
        Ok(Self {
            name: node.text("name").to_owned(),
            offset: offset.transpose()?.unwrap_or_default(),
            alignment: node.choice("objectalignment", &ALIGNMENTS)?.flatten(),
            fits_cells: node.choice("tilerendersize", &[("tile", false), ("grid", true)])?
                == Some(true),
            keeps_aspect: node.choice("fillmode", &fill_modes)? == Some(true),
            is_int_grid: false,
            own_marks: Marks::read(node, "tileset", reader)?,
            absence,
            dressed: None,
            isometric_grid: grid.transpose()?,
            sheet: sheet.transpose()?,
            tiles,
        })
    }

    /// Refuses a tile whose file is not there.
    pub fn check_present(&self, id: u32) -> Result<()> {
        let absence = self.absence.as_ref().or_else(|| self.info(id)?.absence.as_ref());
        absence.map_or(Ok(()), |it| Err(it.error()))
    }

    pub fn is_absent(&self) -> bool {
        self.absence.is_some()
    }

    pub fn lacks_a_file(&self) -> bool {
        self.is_absent() || self.tiles.values().any(|tile| tile.absence.is_some())
    }

    /// The image and the place in it of a tile, if the tileset has that tile.
    pub fn picture(&self, id: u32) -> Option<(ImageId, TexelRect)> {
        let Some(sheet) = &self.sheet else { return self.tiles.get(&id)?.picture };
        let place = uvec2(id.checked_rem(sheet.counts.x)?, id / sheet.counts.x);
        Some((sheet.image, sheet.rect(place)?))
    }

    /// A tile's picture with its maps, one world unit to a texel.
    pub fn kind(&self, id: u32) -> Option<TileKind> {
        let (image, rect) = self.picture(id)?;
        let dressed = self.info(id).and_then(|info| info.dressed).or(self.dressed);
        let image = dressed.and_then(|(image, _)| image).unwrap_or(image);
        Some(TileKind {
            surface: dressed.map(|(_, surface)| surface),
            ..TileKind::new(image, rect)
        })
    }

    pub fn sheet(&self) -> Option<Sheet> {
        self.sheet
    }

    pub fn info(&self, id: u32) -> Option<&TileInfo> {
        self.tiles.get(&id)
    }

    pub fn infos(&self) -> impl Iterator<Item = (u32, &TileInfo)> {
        self.tiles.iter().map(|(&id, info)| (id, info))
    }

    pub fn info_mut(&mut self, id: u32) -> &mut TileInfo {
        self.tiles.entry(id).or_default()
    }

    pub fn marks(&self) -> impl Iterator<Item = &Marks> {
        self.tiles.values().map(|tile| &tile.marks)
    }

    /// Takes the collision editor's coordinates to texels of a tile of this size.
    pub fn projection(&self, tile: Vec2) -> Affine2 {
        self.isometric_grid.map_or(Affine2::IDENTITY, |grid| {
            geometry::isometric_projection(grid, vec2(grid.x / 2.0, tile.y - grid.y))
        })
    }
}

impl Sheet {
    /// The id and the texels of the tile that has this corner.
    pub fn tile_at(&self, corner: UVec2) -> Option<(u32, TexelRect)> {
        let place = corner.saturating_sub(UVec2::splat(self.margin)) / self.pitch;
        self.rect(place).map(|rect| (place.y * self.counts.x + place.x, rect))
    }

    /// The texels of every tile.
    pub fn cells(&self) -> Vec<TexelRect> {
        let places = (0..self.counts.y).flat_map(|y| (0..self.counts.x).map(move |x| uvec2(x, y)));
        places.filter_map(|place| self.rect(place)).collect()
    }

    fn rect(&self, place: UVec2) -> Option<TexelRect> {
        place.cmplt(self.counts).all().then(|| {
            let min = place * self.pitch + self.margin;
            TexelRect { min, size: self.tile.min(self.size - min) }
        })
    }

    /// Like Tiled, this trusts the image itself over the counts in the file.
    fn read(node: &Node, image: ImageId, size: UVec2) -> Result<Self> {
        let tile = uvec2(node.side("tilewidth")?, node.side("tileheight")?);
        let margin = node.count("margin")?.unwrap_or(0);
        let spacing = UVec2::splat(node.count("spacing")?.unwrap_or(0).min(size.max_element()));
        let pitch = tile + spacing;
        let counts = (size.saturating_sub(UVec2::splat(margin)) + spacing) / pitch;
        Ok(Self { image, size, tile, margin, pitch, counts })
    }
}

impl TileInfo {
    fn merge(&mut self, node: &Node, reader: &mut Reader) -> Result<()> {
        self.marks.merge(node, &node.place, reader)?;
        for object in node.all("objectgroup").flat_map(|group| group.all("object")) {
            self.shapes.push(Object::read(object, &Numbering::default(), reader)?);
        }
        for frame in node.all("animation").flat_map(|animation| animation.all("frame")) {
            let id = frame.count("tileid")?.ok_or_else(|| frame.lacks("tileid"))?;
            self.animation.push((id, frame.count("duration")?.unwrap_or(0)));
        }
        let Some((image, whole)) = reader.tiles_image(node, &mut self.absence)? else {
            return Ok(());
        };
        let rect = TexelRect::new(
            node.count("x")?.unwrap_or(0),
            node.count("y")?.unwrap_or(0),
            node.count("width")?.unwrap_or(whole.x),
            node.count("height")?.unwrap_or(whole.y),
        );
        if !rect.fits(whole) {
            let cause = format!("this tile reaches outside its {}×{} image", whole.x, whole.y);
            return Err(node.place.error(cause).help("mend its image rect in Tiled"));
        }
        self.picture = Some((image, rect));
        Ok(())
    }
}
