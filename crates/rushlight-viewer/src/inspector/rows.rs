//! One row for each key, with further rows beneath a table or a list.

use eframe::egui::{Align, Label, Layout, RichText, Ui, vec2};
use serde_json::{Map, Value as Json};

use super::{
    Pace, fields,
    schema::{self, Form, Schema},
    seeds,
};

/// From the panel's right edge to where the fields start.
const FIELD_SHARE: f32 = 200.0;
const MENU_WIDTH: f32 = 26.0;
/// How many items of a list are shown until more are asked for.
const PAGE: usize = 12;

/// Shows the keys that `is_shown` lets through. One that the table leaves out shows its default.
pub fn table(
    ui: &mut Ui,
    schema: &Schema,
    pace: Pace,
    form: &Json,
    values: &mut Map<String, Json>,
    is_shown: &dyn Fn(&str) -> bool,
) {
    let free = &form["additionalProperties"];
    let named: Vec<_> =
        values.keys().filter(|it| form["properties"].get(it).is_none()).cloned().collect();
    let keys = schema::properties(form).chain(named.iter().map(|key| (key.as_str(), free)));
    for (key, node) in keys.filter(|(key, _)| is_shown(key)) {
        let mut slot = values.remove(key);
        let is_optional = schema::required(form).all(|required| required != key);
        Row { schema, pace: pace.within(key, node), key, node, is_optional }.show(ui, &mut slot);
        values.extend(slot.map(|value| (key.to_owned(), value)));
    }
    if let Some(&entry) = schema.forms(free).first() {
        let mut name = String::new();
        fields::text(ui, &mut name, "Add by name");
        if !name.is_empty() {
            values.entry(name).or_insert_with(|| seeds::seed(schema, "", entry, None));
        }
    }
}

struct Row<'a> {
    schema: &'a Schema,
    pace: Pace,
    key: &'a str,
    node: &'a Json,
    is_optional: bool,
}

impl Row<'_> {
    fn show(&self, ui: &mut Ui, slot: &mut Option<Json>) {
        let forms = self.schema.forms(self.node);
        let before = slot.clone().or_else(|| self.node.get("default").cloned());
        let (mut value, mut is_removed) = (before.clone(), false);
        let form =
            before.as_ref().and_then(|value| forms.iter().copied().find(|it| it.fits(value)));
        ui.push_id(self.key, |ui| {
            let mut is_whole = true;
            ui.horizontal(|ui| {
                self.label(ui, slot.is_some());
                cell(ui, ui.available_width() - MENU_WIDTH, |ui| match &mut value {
                    Some(value) => {
                        is_whole = fields::show(ui, self.schema, self.pace, &forms, form, value);
                    }
                    None if ui.small_button("Set").clicked() => {
                        value = Some(seeds::first(self.schema, self.key, self.node));
                    }
                    None => {}
                });
                is_removed = self.menu(ui, &forms, form, &mut value, slot.is_some());
            });
            if !is_whole && value == before {
                ui.indent("parts", |ui| match (form, &mut value) {
                    (Some(Form::Table(form)), Some(Json::Object(values))) => {
                        table(ui, self.schema, self.pace, form, values, &|_| true);
                    }
                    (Some(Form::List(form)), Some(Json::Array(items))) => {
                        self.list(ui, form, items);
                    }
                    _ => {}
                });
            }
        });
        if is_removed {
            *slot = None;
        } else if value != before {
            *slot = value;
        }
    }

    fn label(&self, ui: &mut Ui, is_set: bool) {
        let text = RichText::new(self.key.replace('_', " "));
        let label = Label::new(if is_set { text.strong() } else { text.weak() }).truncate();
        cell(ui, (ui.available_width() - FIELD_SHARE).max(24.0), |ui| {
            let (label, help) = (ui.add(label), schema::description(self.node));
            if !help.is_empty() {
                label.on_hover_text(help);
            }
        });
    }

    /// Offers the other forms. Says whether the key is to be removed.
    fn menu(
        &self,
        ui: &mut Ui,
        forms: &[Form],
        current: Option<Form>,
        value: &mut Option<Json>,
        is_set: bool,
    ) -> bool {
        let is_choice = forms.iter().all(|form| matches!(form, Form::Word(..)));
        let forms = if is_choice || forms.len() < 2 { &[] } else { forms };
        let can_remove = is_set && self.is_optional;
        if forms.is_empty() && !can_remove {
            return false;
        }
        ui.visuals_mut().button_frame = false;
        let menu = ui.menu_button(" … ", |ui| {
            for (index, &form) in forms.iter().enumerate() {
                if forms[..index].iter().any(|earlier| earlier.name() == form.name()) {
                    continue;
                }
                let is_plain = index == 0 && !matches!(form, Form::Word(..) | Form::Table(_));
                let name = if is_plain { "plain" } else { form.name() };
                let mut choice = ui.selectable_label(Some(form) == current, name);
                if !form.description().is_empty() {
                    choice = choice.on_hover_text(form.description());
                }
                if choice.clicked() && Some(form) != current {
                    *value = Some(seeds::seed(self.schema, self.key, form, value.as_ref()));
                }
            }
            let has_default = self.node.get("default").is_some();
            can_remove
                && ui.button(if has_default { "Back to default" } else { "Remove" }).clicked()
        });
        menu.inner.unwrap_or(false)
    }

    fn list(&self, ui: &mut Ui, form: &Json, items: &mut Vec<Json>) {
        let (fewest, most) = schema::lengths(form);
        let shown_id = ui.id().with("shown");
        let shown = ui.data(|data| data.get_temp(shown_id)).unwrap_or(PAGE);
        let mut removed = None;
        let is_optional = items.len() > fewest;
        for (index, item) in items.iter_mut().enumerate().take(shown) {
            let (key, node) = (&(index + 1).to_string(), schema::item(form, index));
            let mut slot = Some(item.clone());
            Row { key, node, is_optional, ..*self }.show(ui, &mut slot);
            match slot {
                Some(changed) => *item = changed,
                None => removed = Some(index),
            }
        }
        if let Some(index) = removed {
            items.remove(index);
        }
        if items.len() > shown {
            if ui.small_button(format!("{} more", items.len() - shown)).clicked() {
                ui.data_mut(|data| data.insert_temp(shown_id, shown * 2));
            }
        } else if items.len() < most && ui.small_button("Add an item").clicked() {
            let fresh = || seeds::first(self.schema, self.key, schema::item(form, items.len()));
            items.push(items.last().cloned().unwrap_or_else(fresh));
        }
    }
}

/// A part of a row that has this width, whatever it holds.
fn cell(ui: &mut Ui, width: f32, contents: impl FnOnce(&mut Ui)) {
    let size = vec2(width, ui.spacing().interact_size.y);
    ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
        ui.set_min_size(size);
        contents(ui);
    });
}
