//! One level: a group that holds its background and its layers.

use glam::{Vec2, Vec4, ivec2, vec2};
use rushlight_core::{Rect, Sprite};

use super::{
    Reader,
    json::{self, LayerKind, Level, SAVE_AGAIN, parse},
    picture::{self, Span},
    share, undefined,
};
use crate::{
    error::{Place, Result},
    tiled::{Content, Layer, Look, Marks},
};

/// No layer of LDtk's can be called this, since their names have no spaces.
const BACKGROUND: &str = "Level background";

impl Reader<'_> {
    pub(super) fn add_level(&mut self, level: &Level, place: &Place, bounds: Rect) -> Result<()> {
        let mut group =
            Look { offset: bounds.min, parallax_origin: bounds.center(), ..<_>::default() };
        group.enter(level.identifier.clone(), true, Marks::default());
        self.add_background(level, place, &group, bounds.size())?;

        let (file, inner);
        let (level, place) = match (&level.layer_instances, &level.external_rel_path) {
            (None, Some(path)) => {
                let text = self.files.text_in(self.project.folder(), path);
                file = text.map_err(|error| error.at(place))?;
                inner = parse::<Level>(&file, &file.text, "level")?;
                (&inner.0, &inner.1)
            }
            _ => (level, place),
        };
        let Some(layers) = &level.layer_instances else {
            return Err(place.error("this level has no `layerInstances`").help(SAVE_AGAIN));
        };
        for text in layers.iter().rev() {
            let (layer, place) = parse(&place.source, text.get(), "layer")?;
            self.add_layer(&layer, &place, group.clone(), bounds.size())?;
        }
        Ok(())
    }

    fn add_layer(
        &mut self,
        layer: &json::Layer,
        place: &Place,
        mut look: Look,
        level_size: Vec2,
    ) -> Result<()> {
        let def = self.defs.layers.iter().find(|def| def.uid == layer.layer_def_uid);
        let def = def.ok_or_else(|| undefined(place, "layer", layer.layer_def_uid))?;
        look.enter(def.identifier.clone(), layer.visible.unwrap_or(true), Marks::default());
        look.tint.w = share(layer.opacity.unwrap_or(1.0));
        let lag = vec2(def.parallax_factor_x, def.parallax_factor_y).clamp(-Vec2::ONE, Vec2::ONE);
        look.parallax = 1.0 - lag;
        let offset = ivec2(
            layer.total_offset_x.unwrap_or(layer.px_offset_x),
            layer.total_offset_y.unwrap_or(layer.px_offset_y),
        );
        let mut zoom = 1.0;
        if def.parallax_scaling {
            zoom = look.parallax.x.max(0.01);
            look.offset += lag * level_size / 2.0;
        }
        look.offset += offset.as_vec2() * zoom;
        if def.kind != LayerKind::Entities {
            let level = Rect { min: Vec2::ZERO, max: level_size }.moved(-offset.as_vec2());
            return self.add_cells(layer, def, place, &look, (level, zoom));
        }
        let mut objects = Vec::new();
        for text in &layer.entity_instances {
            let (entity, place) = parse(&place.source, text.get(), "entity")?;
            self.add_entity(&entity, &place, (layer.side.get().into(), zoom), &mut objects)?;
        }
        self.layers.push(Layer { look, content: Content::Objects(objects) });
        Ok(())
    }

    fn add_background(
        &mut self,
        level: &Level,
        place: &Place,
        group: &Look,
        size: Vec2,
    ) -> Result<()> {
        let mut look = group.clone();
        look.enter(BACKGROUND.to_owned(), true, Marks::default());
        if let Some(color) = level.color {
            let tint = Vec4::from(color.0.map(f32::from)) / 255.0;
            let fill = picture::object(Sprite { size: Some(size), ..Sprite::default() }, place);
            let content = Content::Objects(vec![fill]);
            self.layers.push(Layer { look: Look { tint, ..look.clone() }, content });
        }
        let Some(path) = &level.bg_rel_path else { return Ok(()) };
        // Even in a level's own file, a path is relative to the project.
        let image =
            self.files.image(self.project.folder(), path).map_err(|error| error.at(place))?;
        let Some(crop) = &level.crop else {
            let cause = "this level has a background image, but no `__bgPos`";
            return Err(place.error(cause).help(SAVE_AGAIN));
        };
        let pivot = [level.bg_pivot_x, level.bg_pivot_y].map(share);
        let spans = [0, 1].map(|axis| {
            let (start, texels) = (crop.crop_rect[axis], crop.crop_rect[axis + 2]);
            if level.bg_pos.as_deref() == Some("Repeat") {
                let whole = Span { start, texels, at: 0.0, length: size[axis] };
                return whole.repeated(pivot[axis]);
            }
            let (at, length) = (crop.top_left_px[axis], texels * crop.scale[axis]);
            vec![Span { start, texels, at, length }]
        });
        let pieces = self.cut(image, &spans, place)?;
        let objects = pieces.into_iter().map(|sprite| picture::object(sprite, place)).collect();
        self.layers.push(Layer { look, content: Content::Objects(objects) });
        Ok(())
    }
}
