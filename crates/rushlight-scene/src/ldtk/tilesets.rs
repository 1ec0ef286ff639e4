//! A project's tilesets, and its IntGrid layers' values as tilesets of plain colours.

use std::sync::Arc;

use glam::UVec2;
use rushlight_core::{Image, TexelRect};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    json::{Definitions, LayerKind, TilesetDef, parse},
    undefined,
};
use crate::{
    error::{Place, Result, Source, excerpt},
    files::Files,
    tiled::{Property, Sheet, Tileset},
};

#[derive(Default)]
pub(super) struct Tilesets {
    pub all: Vec<Tileset>,
    /// The index of each IntGrid layer's values, by the layer's uid.
    pub values: FxHashMap<i64, usize>,
    /// The index and the sheet of each tileset, by its uid.
    by_uid: FxHashMap<i64, (usize, Option<Sheet>)>,
    warned: FxHashSet<i64>,
}

impl Tilesets {
    pub fn read(defs: &Definitions, source: &Arc<Source>, files: &mut Files) -> Result<Self> {
        let mut tilesets = Self::default();
        for text in &defs.tilesets {
            let (def, place) = parse::<TilesetDef>(source, text.get(), "tileset")?;
            if let Some(absence) = def.rel_path.as_ref().and_then(|it| files.absence(it, &place)) {
                tilesets.by_uid.insert(def.uid, (tilesets.all.len(), None));
                tilesets.all.push(Tileset::absent(def.identifier, absence));
                continue;
            }
            let image = def.rel_path.as_ref().map(|path| files.image(source.folder(), path));
            let sheet = image.transpose().map_err(|error| error.at(&place))?.map(|image| {
                let (size, margin) = (files.assets.images[image].size(), u32::from(def.padding));
                let tile = UVec2::splat(def.tile_grid_size.get().into());
                let pitch = tile + u32::from(def.spacing);
                // Unlike Tiled, LDtk counts a tile that the image's edge cuts.
                let counts = (size.saturating_sub(UVec2::splat(2 * margin)) + pitch - 1) / pitch;
                Sheet { image, size, tile, margin, pitch, counts }
            });
            let mut tileset = Tileset::plain(def.identifier, sheet);
            for tag in &def.enum_tags {
                for &id in &tag.tile_ids {
                    let flag = Property::flag(&tag.enum_value_id, &place);
                    tileset.info_mut(id).marks.properties.push(flag);
                }
            }
            tilesets.by_uid.insert(def.uid, (tilesets.all.len(), sheet));
            tilesets.all.push(tileset);
        }
        for def in defs.layers.iter().filter(|def| def.kind == LayerKind::IntGrid) {
            let mut tileset = Tileset::plain(def.identifier.clone(), None);
            tileset.is_int_grid = true;
            for (value, position) in def.int_grid_values.iter().zip(1..) {
                let texel = Image::new(1, 1, value.color.0.to_vec()).expect("it is one texel");
                let info = tileset.info_mut(value.value.unwrap_or(position));
                info.picture =
                    Some((files.assets.images.insert(texel), TexelRect::new(0, 0, 1, 1)));
                info.marks.properties.extend(
                    value.identifier.as_ref().map(|name| Property::flag(name, &source.place(0..0))),
                );
            }
            tilesets.values.insert(def.uid, tilesets.all.len());
            tilesets.all.push(tileset);
        }
        Ok(tilesets)
    }

    /// The index and the sheet of a tileset that is about to be drawn, if it has an image.
    pub fn drawn(
        &mut self,
        uid: i64,
        place: &Place,
        warnings: &mut Vec<String>,
    ) -> Result<Option<(usize, Sheet)>> {
        let &(index, sheet) =
            self.by_uid.get(&uid).ok_or_else(|| undefined(place, "tileset", uid))?;
        self.all[index].check_present(0)?;
        if sheet.is_none() && self.warned.insert(uid) {
            let (file, name) = (place.source.path.display(), excerpt(&self.all[index].name));
            warnings.push(format!(
                "{file}: tileset `{name}` has no image file (LDtk's own icons have none), so its \
                 tiles are not drawn"
            ));
        }
        Ok(sheet.map(|sheet| (index, sheet)))
    }
}
