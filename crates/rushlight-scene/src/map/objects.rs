//! Puts one object or LDtk entity in a [`Map`], with its walls and lights.

use glam::{Affine2, Mat2, Vec2};
use rushlight_core::{Rect, Sprite, TileKind};

use super::{
    Map,
    cards::CardPicture,
    filter::Part,
    fixtures::Additions,
    layer::{Content, Layer, TileObject},
    lights::{MapLight, Strays},
    properties, stance,
};
use crate::{
    Error,
    error::Result,
    files::Files,
    format::WallShape,
    tiled::{Object, Outline, Shape, TileRef},
};

impl Map {
    pub(super) fn add_object(
        &mut self,
        index: usize,
        object: &Object,
        files: &mut Files,
    ) -> Result<()> {
        let Layer { look, filters, blocking, style, content, sort_by_y, .. } =
            &mut self.layers[index];
        let layers = style.layers;
        let placed =
            object.pictures.iter().map(|it| Sprite { position: it.position + look.offset, ..*it });
        let mut pictures: Vec<_> = placed.collect();
        let foot =
            sort_by_y.then(|| stance::stand_together(&mut pictures, &files.assets)).flatten();
        if let Content::Objects(drawn) = content {
            let opacity = object.opacity;
            drawn.extend(pictures.iter().map(|&sprite| TileObject { sprite, kind: None, opacity }));
        }
        let mut projection = self.catalog.geometry.projection;
        projection.translation += look.offset;
        let mut additions = Additions::default();
        if let Shape::Tile(tile) = object.shape {
            let position = projection.transform_point2(object.position);
            additions = self.add_tile_object(index, object, tile, position, files)?;
        } else if object.marks.is_light() || matches!(object.shape, Shape::Glow) {
            // In LDtk, even a path in a level's own file is relative to the project.
            let (strays, folder) = match object.shape {
                Shape::Glow => (Strays::LeaveToGame, Some(self.place.source.folder())),
                _ => (Strays::Refuse, None),
            };
            let lamp =
                MapLight::read(&object.marks.properties, strays, (&object.place, folder), files)?;
            additions.lights.push_mut(lamp.shaped_by(object, projection)?).carrier = foot;
        } else if let Some(outline) = object.outline(projection)
            && let Some(chosen) = self.filters.choose_shape(filters, look, &object.marks)
        {
            let own = properties::blocking(&object.marks, &mut files.layer_names)?;
            let blocking = own.over(blocking).over(&chosen);
            match foot {
                Some(_) => pictures.iter().for_each(|it| additions.add_picture(*it, &blocking)),
                None => additions.add_outline(outline, blocking),
            }
        }
        if !object.visible {
            additions.lights.clear();
        }
        files.count_map_bytes(additions.bytes(), &object.place)?;
        self.fixtures.add(additions, (index, layers), &object.place, &mut files.assets).map(drop)
    }

    fn add_tile_object(
        &mut self,
        index: usize,
        object: &Object,
        tile: TileRef,
        position: Vec2,
        files: &mut Files,
    ) -> Result<Additions> {
        let Layer { look, filters, blocking, content, sort_by_y, .. } = &mut self.layers[index];
        let geometry = self.catalog.geometry;
        let known = self.catalog.find(tile, 1.0, &object.place, files)?;
        let texels = known.entry.texels;
        let size = Vec2::select(object.size.cmpeq(Vec2::ZERO), texels, object.size);
        let alignment = known.tileset.alignment.unwrap_or(geometry.default_alignment());
        let bottom_left = (Vec2::Y - alignment) * size;
        let pose = known.pose(size).moved(bottom_left).turned(object.rotation).moved(position);
        // Only without a projection is a half in the file still exactly a half in Tiled.
        let is_exact = geometry.projection.matrix2 == Mat2::IDENTITY;
        let shown = if is_exact { pose.past_halfway() } else { pose };
        let sprite = match *sort_by_y {
            true => stance::object(&known, &shown, &mut files.assets),
            false => shown.sprite(),
        };
        if let (Content::Objects(drawn), true) = (content, object.visible) {
            let (kind, opacity) = (known.entry.kind, object.opacity);
            drawn.push(TileObject { sprite, kind: Some(kind), opacity });
        }

        // A tile object takes its tile's class and properties, where it has none of its own.
        let inherits_light = object.marks.class.is_empty() && known.entry.own_light.is_some();
        let own_light = (object.marks.is_light() || inherits_light).then(|| {
            let inherited = known.info.into_iter().flat_map(|info| &info.marks.properties);
            let properties = inherited.chain(&object.marks.properties);
            let lamp =
                MapLight::read(properties, Strays::LeaveToGame, (&object.place, None), files)?;
            Ok::<_, Error>(lamp.standing(texels / 2.0))
        });
        let mut additions = Additions::lights_of(&known, &pose, own_light.transpose()?.as_ref());
        for lamp in additions.lights.iter_mut().filter(|_| *sort_by_y) {
            lamp.carrier = Some(sprite.foot(&files.assets));
        }
        let own = properties::blocking(&object.marks, &mut files.layer_names)?;
        let map_from_texel = pose.map_from_texel();
        let placed =
            |it: &TileKind| map_from_texel * Affine2::from_scale(texels / it.rect.size.as_vec2());
        let choice = self.filters.choose_of_tile(
            filters,
            look,
            &known,
            Some(&object.marks),
            WallShape::Cell,
        );
        for (part, chosen) in choice.parts {
            let blocking = own.over(&known.entry.blocking).over(blocking).over(&chosen);
            if sprite.footprint.is_some() || *sort_by_y && !matches!(part, Part::Collision(_)) {
                let picture = CardPicture::Object(sprite, known.entry.kind);
                additions.add_card(&known, &files.assets, picture, blocking);
                break;
            }
            match part {
                Part::Cell => {
                    let points = Rect { min: Vec2::ZERO, max: texels }.corners().into();
                    let whole = Outline { points, closed: true };
                    additions.add_outline(whole.transformed(map_from_texel), blocking);
                }
                Part::Collision(shape) => additions.add_collision(&known, shape, &pose, &blocking),
                Part::Alpha => additions.add_alpha(&known, &files.assets, placed, &blocking),
            }
        }
        Ok(additions)
    }
}
