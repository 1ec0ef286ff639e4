//! The widget for each kind of value.

use color::Srgb;
use eframe::egui::{ComboBox, DragValue, Slider, SliderClamping, TextEdit, Ui};
use rushlight::srgb_from_linear;
use serde_json::Value as Json;

use super::{
    Pace,
    schema::{self, Form, Schema},
};
use crate::document::number;

/// A number whose range is no wider than this gets a slider.
const SLIDER_SPAN: f64 = 360.0;

/// Fills the rest of a row. Says whether that shows all of the value.
pub fn show(
    ui: &mut Ui,
    schema: &Schema,
    pace: Pace,
    forms: &[Form],
    form: Option<Form>,
    value: &mut Json,
) -> bool {
    if schema::is_color(forms) && color(ui, value) {
        return true;
    }
    match (form, &mut *value) {
        (Some(Form::Word(word, _)), _) => choice(ui, forms, word, value),
        (Some(Form::Flag), Json::Bool(flag)) => _ = ui.checkbox(flag, ""),
        (Some(Form::Number(node)), _) => amount(ui, node, pace, value, ui.available_width()),
        (Some(Form::Text(node)), Json::String(words)) => {
            if node["examples"].is_array() {
                ui.menu_button("⏷", |ui| {
                    for example in schema::strings(&node["examples"]) {
                        ui.selectable_value(words, example.to_owned(), example);
                    }
                });
            }
            text(ui, words, "");
        }
        (Some(Form::List(list)), Json::Array(items)) => {
            return vector(ui, schema, pace, list, items);
        }
        (Some(table @ Form::Table(_)), _) => {
            ui.weak(if forms.len() > 1 { table.name() } else { "" });
            return false;
        }
        _ => _ = ui.colored_label(ui.visuals().error_fg_color, "not valid here"),
    }
    true
}

/// Changes `value` only when typing is done, since half a name is no name.
pub fn text(ui: &mut Ui, value: &mut String, hint: &str) {
    let id = ui.id().with("text");
    let mut typed = ui.data_mut(|data| data.remove_temp(id)).unwrap_or_else(|| value.clone());
    let size = [ui.available_width(), ui.spacing().interact_size.y];
    let field = ui.add_sized(size, TextEdit::singleline(&mut typed).hint_text(hint));
    if field.has_focus() {
        ui.data_mut(|data| data.insert_temp(id, typed));
    } else if field.lost_focus() {
        *value = typed;
    }
}

fn choice(ui: &mut Ui, forms: &[Form], current: &str, value: &mut Json) {
    let list = ComboBox::from_id_salt("choice").width(ui.available_width());
    list.selected_text(current).show_ui(ui, |ui| {
        for form in forms {
            if let Form::Word(word, meaning) = *form {
                let entry = ui.selectable_value(value, word.into(), word);
                if !meaning.is_empty() {
                    entry.on_hover_text(meaning);
                }
            }
        }
    });
}

fn amount(ui: &mut Ui, node: &Json, pace: Pace, value: &mut Json, width: f32) {
    const BOX: f32 = 52.0;
    let ((least, most), before) = (schema::range(node), value.as_f64().unwrap_or_default());
    let (mut now, mut width, is_whole) = (before, width, schema::is_whole(node));
    let mut is_changed = false;
    if least < most && most - least <= SLIDER_SPAN && width > 2.0 * BOX {
        ui.spacing_mut().slider_width = width - BOX - ui.spacing().item_spacing.x;
        let slider = Slider::new(&mut now, least..=most).clamping(SliderClamping::Edits);
        is_changed = ui.add(slider.show_value(false)).changed();
        width = BOX;
    }
    let speed = (before.abs() / 200.0).max(if is_whole { 0.1 } else { pace.least });
    let field = DragValue::new(&mut now)
        .range(least..=most)
        .clamp_existing_to_range(false)
        .speed(speed)
        .custom_formatter(|now, _| number(now).to_string())
        .update_while_editing(false);
    is_changed |= ui.add_sized([width, ui.spacing().interact_size.y], field).changed();
    if is_changed && now.is_finite() {
        *value = number(if is_whole { now.round() } else { now });
    }
}

/// Shows a short list of plain numbers side by side, and says whether it was one.
fn vector(ui: &mut Ui, schema: &Schema, pace: Pace, list: &Json, items: &mut [Json]) -> bool {
    if items.is_empty() || schema::lengths(list).1 > 4 || !items.iter().all(Json::is_number) {
        return false;
    }
    const GAP: f32 = 3.0;
    let width = (ui.available_width() + GAP) / items.len() as f32 - GAP;
    let spacing = ui.spacing_mut();
    (spacing.item_spacing.x, spacing.interact_size.x, spacing.button_padding.x) = (GAP, 0.0, 1.0);
    for (index, item) in items.iter_mut().enumerate() {
        let node =
            schema.forms(schema::item(list, index)).into_iter().find_map(|form| match form {
                Form::Number(node) => Some(node),
                _ => None,
            });
        amount(ui, node.unwrap_or(&Json::Null), pace, item, width);
    }
    true
}

/// Shows a swatch and its name, and says whether the value was a colour that those can show.
fn color(ui: &mut Ui, value: &mut Json) -> bool {
    let Some(mut bytes) = srgb_bytes(value) else { return false };
    let before = value.as_str().map_or_else(|| hexadecimal(bytes), str::to_owned);
    let mut name = before.clone();
    if ui.color_edit_button_srgba_unmultiplied(&mut bytes).changed() {
        name = hexadecimal(bytes);
    }
    text(ui, &mut name, "");
    if name != before {
        *value = name.into();
    }
    true
}

fn srgb_bytes(value: &Json) -> Option<[u8; 4]> {
    if let Some(name) = value.as_str() {
        return Some(
            color::parse_color(name).ok()?.to_alpha_color::<Srgb>().to_rgba8().to_u8_array(),
        );
    }
    let mut channels = [1.0; 4];
    for (channel, written) in channels.iter_mut().zip(value["linear"].as_array()?) {
        *channel = written.as_f64().filter(|it| (0.0..=1.0).contains(it))? as f32;
    }
    channels[..3].iter_mut().for_each(|channel| *channel = srgb_from_linear(*channel));
    Some(channels.map(|channel| (channel * 255.0).round() as u8))
}

fn hexadecimal([red, green, blue, alpha]: [u8; 4]) -> String {
    let alpha = if alpha == u8::MAX { String::new() } else { format!("{alpha:02x}") };
    format!("#{red:02x}{green:02x}{blue:02x}{alpha}")
}
