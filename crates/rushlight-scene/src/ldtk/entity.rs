//! An entity: a box that can be a wall, its tile, and its light.

use glam::{IVec2, uvec2, vec2};
use rushlight_core::{Sprite, TexelRect};
use serde_json::Value;

use super::{
    Reader,
    json::{Entity, Field, TileMode, parse},
    light, picture, share, undefined,
};
use crate::{
    error::{Place, Result},
    tiled::{Marks, Object, Property, Shape},
};

#[rustfmt::skip]
const DOTTED_KEYS: [&str; 14] = [
    "cone.direction", "cone.inner", "cone.outer", "falloff.steps", "falloff.curve",
    "sun.direction", "sun.elevation", "sun.softness", "lights.except", "shadowed_by.except",
    "occluder.height", "occluder.tint", "occluder.layers", "occluder.shades_itself",
];

impl Reader<'_> {
    /// Adds an entity of a layer that has cells of `side`, and is drawn at `zoom`.
    pub(super) fn add_entity(
        &mut self,
        entity: &Entity,
        place: &Place,
        (side, zoom): (f64, f32),
        objects: &mut Vec<Object>,
    ) -> Result<()> {
        let def = self.defs.entities.iter().find(|def| def.uid == entity.def_uid);
        let def = def.ok_or_else(|| undefined(place, "entity", entity.def_uid))?;
        let size = uvec2(entity.width.unwrap_or(def.width), entity.height.unwrap_or(def.height));
        let (size, pivot) = (size.as_vec2(), vec2(def.pivot_x, def.pivot_y).map(share));
        let corner = IVec2::from(entity.px).as_vec2() - pivot * size;

        let mut pictures = Vec::new();
        if let Some(tile) = &entity.tile
            && let Some((_, sheet)) =
                self.tilesets.drawn(tile.tileset_uid, place, &mut self.files.warnings)?
        {
            let [x, y, width, height] = tile.src_rect.unwrap_or([tile.x, tile.y, tile.w, tile.h]);
            let rect = TexelRect::new(x, y, width, height);
            let fit = def.tile_render_mode.unwrap_or(TileMode::Stretch);
            let spans = picture::fitted(rect, size, pivot, fit, &def.nine_slice_borders);
            pictures.extend(self.cut(sheet.image, &spans, place)?.into_iter().map(|piece| {
                let position = (corner + piece.position) * zoom;
                Sprite { position, scale: piece.scale * zoom, ..piece }
            }));
        }

        let fields = entity.field_instances.iter();
        let fields = fields.map(|text| parse::<Field>(&place.source, text.get(), "field"));
        let fields = fields.collect::<Result<Vec<_>>>()?;
        let object = |shape, marks| Object {
            marks,
            size: size * zoom,
            opacity: share(def.tile_opacity.unwrap_or(1.0)),
            pictures,
            ..Object::new(shape, corner * zoom, place)
        };
        if light::is_light(&entity.identifier, def) {
            let properties = light::keys(&fields, def, side, (entity.px, corner + size / 2.0));
            objects.push(object(Shape::Glow, Marks { properties, ..Marks::default() }));
        } else {
            let tags = def.tags.iter().map(|tag| Property::flag(tag, place));
            let fields =
                fields.iter().map(|(it, place)| property(&it.identifier, &it.value, place));
            let (class, properties) = (entity.identifier.clone(), tags.chain(fields).collect());
            objects.push(object(Shape::Rectangle, Marks { class, properties }));
        }
        Ok(())
    }
}

/// A field's value as a scene file would have it.
pub(super) fn property(name: &str, value: &Value, place: &Place) -> Property {
    let value = match value {
        Value::Null => String::new(),
        Value::Array(items) if items.is_empty() => String::new(),
        Value::String(text) => text.trim().to_owned(),
        other => other.to_string(),
    };
    // A field's name cannot hold a dot.
    let dotted = DOTTED_KEYS.iter().find(|key| key.replace('.', "_").eq_ignore_ascii_case(name));
    Property::new(dotted.map_or(name, |key| key), value, place)
}
