//! Ticks which of a map's layers and tiles are walls.

use eframe::egui::{
    Color32, ColorImage, Id, Pos2, Rect, Response, Sense, StrokeKind, TextureHandle,
    TextureOptions, Ui, WidgetInfo, WidgetType, pos2, vec2,
};
use rushlight::{Image, TexelRect};
use rushlight_scene::{Scene, UsedTiles};
use serde_json::{Value as Json, json};

use crate::chrome::{ACCENT, BACKDROP};

const TILE_SIDE: f32 = 32.0;

pub fn show(ui: &mut Ui, scene: &Scene, map: usize, table: &mut Json) {
    let Some(survey) = scene.survey_map(map) else { return };
    let before = table["occluders"].as_array().cloned().unwrap_or_default();
    let mut filters = before.clone();
    ui.strong("Layers that are walls");
    ui.horizontal_wrapped(|ui| {
        for layer in survey.layers.iter().map(String::as_str) {
            let names_it = |filter: &Json| filter == layer || filter["layer"] == layer;
            let mut is_wall = filters.iter().any(names_it);
            if ui.checkbox(&mut is_wall, layer).changed() {
                filters.retain(|filter| !names_it(filter));
                filters.extend(is_wall.then(|| layer.into()));
            }
        }
    });
    for used in &survey.used_tiles {
        let kind = if used.is_int_grid { "Values" } else { "Tiles" };
        ui.collapsing(format!("{kind} of {} that are walls", used.name), |ui| {
            ui.spacing_mut().item_spacing = vec2(2.0, 2.0);
            ui.horizontal_wrapped(|ui| tiles(ui, scene, used, &mut filters));
        });
    }
    ui.separator();
    if filters != before {
        table["occluders"] = filters.into();
    }
}

/// The ticks are the `ids` of the one filter that says nothing else of this tileset.
fn tiles(ui: &mut Ui, scene: &Scene, used: &UsedTiles, filters: &mut Vec<Json>) {
    let key = if used.is_int_grid { "int_grid" } else { "tileset" };
    let filter_of = |ids: &Json| json!({ key: used.name, "ids": ids });
    let place = filters.iter().position(|filter| *filter == filter_of(&filter["ids"]));
    let before =
        place.and_then(|place| filters[place]["ids"].as_array().cloned()).unwrap_or_default();
    let mut ids = before.clone();
    for &(id, image, rect) in &used.tiles {
        let is_wall = ids.contains(&id.into());
        let tile = thumbnail(ui, &scene.assets().images[image], rect, is_wall);
        let label = format!("Tile {id}");
        tile.widget_info(|| WidgetInfo::selected(WidgetType::Checkbox, true, is_wall, &label));
        if tile.on_hover_text(label).clicked() {
            ids.retain(|other| other != id);
            if !is_wall {
                // Sorting the others would part them from their comments.
                let next = ids.iter().position(|other| other.as_u64() > Some(id.into()));
                ids.insert(next.unwrap_or(ids.len()), id.into());
            }
        }
    }
    match place {
        _ if ids == before => {}
        Some(place) if ids.is_empty() => _ = filters.remove(place),
        Some(place) => filters[place]["ids"] = ids.into(),
        None => filters.push(filter_of(&ids.into())),
    }
}

fn thumbnail(ui: &mut Ui, image: &Image, rect: TexelRect, is_wall: bool) -> Response {
    let (area, response) = ui.allocate_exact_size(vec2(TILE_SIDE, TILE_SIDE), Sense::click());
    if ui.is_rect_visible(area) {
        let size = rect.size.as_vec2() / rect.size.max_element() as f32 * TILE_SIDE;
        let shown = Rect::from_center_size(area.center(), vec2(size.x, size.y));
        let whole = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));
        ui.painter().rect_filled(area, 0, BACKDROP);
        ui.painter().image(
            texture(ui, response.id, image, rect).id(),
            shown,
            whole,
            Color32::WHITE,
        );
        if is_wall || response.hovered() {
            let rim = if is_wall { (2.5, ACCENT) } else { (1.0, Color32::WHITE) };
            ui.painter().rect_stroke(area, 0, rim, StrokeKind::Inside);
        }
    }
    response
}

/// A small copy of a tile, which the widget with this id keeps until it shows another.
fn texture(ui: &Ui, id: Id, image: &Image, rect: TexelRect) -> TextureHandle {
    let source = (image.identity().number(), rect);
    let kept = ui.data(|data| data.get_temp::<((u64, TexelRect), TextureHandle)>(id));
    if let Some((_, texture)) = kept.filter(|kept| kept.0 == source) {
        return texture;
    }
    let stride = rect.size.max_element().div_ceil(2 * TILE_SIDE as u32) as usize;
    let (min, size) = (rect.min.as_usizevec2(), rect.size.as_usizevec2());
    let rows = image.rgba().as_chunks::<4>().0.chunks(image.size().x as usize);
    let rows = rows.skip(min.y).take(size.y).step_by(stride);
    let texels: Vec<u8> = rows
        .flat_map(|row| row[min.x..][..size.x].iter().step_by(stride))
        .flatten()
        .copied()
        .collect();
    let small =
        ColorImage::from_rgba_unmultiplied(size.to_array().map(|it| it.div_ceil(stride)), &texels);
    let texture = ui.ctx().load_texture("tile", small, TextureOptions::NEAREST);
    ui.data_mut(|data| data.insert_temp(id, (source, texture.clone())));
    texture
}
