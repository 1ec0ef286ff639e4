//! The tiles that a map uses, each worked out the first time that it is met.

use std::collections::BTreeSet;

use glam::Vec2;
use rushlight_core::{Assets, Tile, TileFrame, TileKind, TilesetId};
use rustc_hash::FxHashMap;

use super::{
    lights::{MapLight, Strays},
    pose::Pose,
    properties,
};
use crate::{
    error::{Place, Result, excerpt},
    files::Files,
    format::MovingBlocking,
    tiled::{Geometry, Marks, Outline, TileInfo, TileRef, Tileset},
};

#[derive(Debug)]
pub(super) struct Catalog {
    pub tilesets: Vec<Tileset>,
    pub geometry: Geometry,
    /// The one set of kinds that all of the map's layers share.
    pub kinds: TilesetId,
    entries: FxHashMap<(usize, u32, u32), Entry>,
}

/// One tile. Places on it are in texels.
#[derive(Debug)]
pub(super) struct Entry {
    pub kind: u32,
    pub texels: Vec2,
    /// The box that it fills in a tile layer.
    size_in_layer: Vec2,
    /// The light that the tile is, if its class says so.
    pub own_light: Option<MapLight>,
    /// The lights in its collision editor.
    pub lights: Vec<MapLight>,
    /// What its properties say of its walls.
    pub blocking: MovingBlocking,
    pub collision: Vec<(Outline, Marks, MovingBlocking)>,
}

/// A tile with all that is known of it.
#[derive(Clone, Copy)]
pub(super) struct Known<'a> {
    pub tile: TileRef,
    pub tileset: &'a Tileset,
    pub info: Option<&'a TileInfo>,
    pub entry: &'a Entry,
    /// The set that `entry` counts its kind in.
    pub kinds: TilesetId,
    /// As a cell holds it.
    pub posed: Tile,
}

impl Known<'_> {
    /// Its pose in a box of `size` that has its bottom left corner at the origin.
    pub fn pose(&self, size: Vec2) -> Pose {
        Pose::in_box(self.entry.texels, size, self.posed, self.tileset)
    }

    /// Its pose in a cell that has its bottom left corner at the origin.
    pub fn pose_in_layer(&self) -> Pose {
        self.pose(self.entry.size_in_layer)
    }
}

impl Catalog {
    pub fn new(tilesets: Vec<Tileset>, geometry: Geometry, assets: &mut Assets) -> Self {
        let kinds = assets.tilesets.insert(rushlight_core::Tileset::default());
        Self { tilesets, geometry, kinds, entries: FxHashMap::default() }
    }

    /// The ids of the tiles that have been met from one tileset, in rising order.
    pub fn ids_in_use(&self, tileset: usize) -> BTreeSet<u32> {
        self.entries.keys().filter(|key| key.0 == tileset).map(|key| key.1).collect()
    }

    /// Looks up a tile that is drawn at `zoom`. `place` is blamed if there is no such tile.
    pub fn find(
        &mut self,
        tile: TileRef,
        zoom: f32,
        place: &Place,
        files: &mut Files,
    ) -> Result<Known<'_>> {
        let tileset = &self.tilesets[tile.tileset];
        let entry = match self.entries.entry((tile.tileset, tile.id, zoom.to_bits())) {
            std::collections::hash_map::Entry::Occupied(entry) => entry.into_mut(),
            std::collections::hash_map::Entry::Vacant(slot) => {
                let map = (&self.geometry, self.kinds);
                slot.insert(Entry::new(tileset, tile.id, zoom, map, place, files)?)
            }
        };
        let posed = tile.posed(entry.kind, &self.geometry);
        Ok(Known { tile, tileset, info: tileset.info(tile.id), entry, kinds: self.kinds, posed })
    }
}

impl Entry {
    fn new(
        tileset: &Tileset,
        id: u32,
        zoom: f32,
        (geometry, kinds): (&Geometry, TilesetId),
        place: &Place,
        files: &mut Files,
    ) -> Result<Self> {
        let picture = |id| {
            tileset.check_present(id)?;
            tileset.kind(id).ok_or_else(|| {
                place
                    .error(format!("tileset `{}` has no tile {id}", excerpt(&tileset.name)))
                    .help("check that its image has not shrunk, or replace the tile")
            })
        };
        let own = picture(id)?;
        let texels = own.size;
        let size_in_layer =
            if tileset.fits_cells { geometry.grid.cell_size } else { texels * zoom };
        let pose = Pose::in_box(texels, size_in_layer, Tile::default(), tileset);
        let size = texels * pose.scale;
        let offset = pose.center - size * Vec2::new(0.5, -0.5);
        let still = TileKind { size, offset, ..own };

        let no_info = TileInfo::default();
        let info = tileset.info(id).unwrap_or(&no_info);
        // Each frame gets a kind of its own, since Tiled draws it at the animated tile's size.
        let kinds = &mut files.assets.tilesets[kinds].kinds;
        let mut animation = Vec::new();
        for &(id, milliseconds) in &info.animation {
            let seconds = f64::from(milliseconds) / 1000.0;
            animation.push(TileFrame { kind: kinds.len() as u32, seconds });
            kinds.push(TileKind { size, offset, ..picture(id)? });
        }
        let kind = kinds.len() as u32;
        kinds.push(TileKind { animation, ..still });

        let own_light = info.marks.is_light().then(|| -> Result<MapLight> {
            let lamp =
                MapLight::read(&info.marks.properties, Strays::LeaveToGame, (place, None), files)?;
            Ok(lamp.standing(texels / 2.0))
        });
        let projection = tileset.projection(texels);
        let (mut lights, mut collision) = (Vec::new(), Vec::new());
        for shape in &info.shapes {
            if !shape.marks.is_light() {
                let own = properties::blocking(&shape.marks, &mut files.layer_names)?;
                collision
                    .extend(shape.outline(projection).map(|it| (it, shape.marks.clone(), own)));
            } else if shape.visible {
                let lamp = MapLight::read(
                    &shape.marks.properties,
                    Strays::Refuse,
                    (&shape.place, None),
                    files,
                )?;
                lights.push(lamp.shaped_by(shape, projection)?);
            }
        }
        Ok(Self {
            kind,
            texels,
            size_in_layer,
            own_light: own_light.transpose()?,
            lights,
            blocking: properties::blocking(&info.marks, &mut files.layer_names)?,
            collision,
        })
    }
}
