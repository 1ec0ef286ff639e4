//! The panel that lists the scene's tables and edits the selected one.
//!
//! It is built from the scene's JSON Schema, so a new key needs nothing here.

mod fields;
mod pace;
mod rows;
mod schema;
mod seeds;
#[cfg(test)]
mod tests;
mod walls;

use eframe::egui::{Align, Button, Layout, Pos2, ScrollArea, Ui};
use serde_json::Value as Json;

use self::pace::Pace;
pub use self::{schema::Schema, seeds::add};
use crate::{
    action::Action,
    project::Project,
    selection::{Selection, count, title_of},
};

/// The tables that come in several shapes, each named by its key.
const SHAPES: [(&str, [&str; 4]); 2] = [
    ("light", ["disc", "sun", "line", "polygon"]),
    ("occluder", ["rect", "circle", "line", "polygon"]),
];

pub fn show(
    ui: &mut Ui,
    schema: &Schema,
    project: &mut Project,
    selection: &mut Selection,
    asked: &mut Vec<Action>,
) {
    let Some(table) = selection.find(project.document.values()) else {
        ui.weak("The file is not valid TOML. Mend it in your text editor, or undo.");
        ui.take_available_space();
        return;
    };
    let (shown, mut table) = (selection.clone(), table.clone());
    outline(ui, schema, project.document.values(), selection);
    ui.separator();
    heading(ui, schema, &shown, project.document.values(), asked);
    ScrollArea::vertical().id_salt(&shown).auto_shrink(false).show(ui, |ui| {
        if let Selection::Item(key, index) = &shown
            && key == "map"
        {
            walls::show(ui, project.live.scene(), *index, &mut table);
        }
        if let Some((form, values)) = schema.of(&shown).zip(table.as_object_mut()) {
            let is_own = |key: &str| shown != Selection::Scene || schema.section(key).is_none();
            ui.push_id(&shown, |ui| {
                rows::table(ui, schema, Pace::of(&shown), form, values, &is_own);
            });
        }
    });
    if shown.find(project.document.values()) != Some(&table) {
        project.document.edit(|values| shown.replace(values, table));
    }
}

/// Offers each kind of table that can be added.
pub fn add_menu(
    ui: &mut Ui,
    schema: &Schema,
    project: &Project,
    at: Option<Pos2>,
    asked: &mut Vec<Action>,
) {
    let add = |key: &str, shape| Action::Add { key: key.to_owned(), shape, at };
    let offer = |ui: &mut Ui, key: &str, description: &str, asked: &mut Vec<Action>| {
        if ui.button(title_of(key)).on_hover_text(description).clicked() {
            asked.push(add(key, None));
        }
    };
    let (lists, tables): (Vec<_>, Vec<_>) = schema.sections().partition(|(_, it)| it.is_list);
    for (key, section) in lists {
        let Some((_, shapes)) = SHAPES.into_iter().find(|it| it.0 == key) else {
            offer(ui, key, section.description, asked);
            continue;
        };
        ui.menu_button(title_of(key), |ui| {
            for shape in shapes {
                add(key, Some(shape)).offer(ui, &title_of(shape), true, asked);
            }
        });
    }
    ui.separator();
    ui.menu_button("Effect or setting", |ui| {
        for (key, section) in tables.iter().filter(|it| project.document.values()[it.0].is_null()) {
            offer(ui, key, section.description, asked);
        }
    });
}

fn outline(ui: &mut Ui, schema: &Schema, values: &Json, selection: &mut Selection) {
    let (mut entries, mut items) = (vec![Selection::Scene], Vec::new());
    for (key, _) in schema.sections() {
        entries.extend(values[key].is_object().then(|| Selection::Table(key.to_owned())));
        items.extend((0..count(values, key)).map(|index| Selection::item(key, index)));
    }
    entries.append(&mut items);
    let list = ScrollArea::vertical().id_salt("outline").max_height(ui.available_height() * 0.3);
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        let height = ui.spacing().interact_size.y;
        list.auto_shrink([false, true]).show_rows(ui, height, entries.len(), |ui, shown| {
            ui.with_layout(Layout::top_down_justified(Align::Min), |ui| {
                for entry in &entries[shown] {
                    let button = Button::selectable(entry == selection, entry.title(values));
                    if ui.add(button.truncate()).clicked() {
                        *selection = entry.clone();
                    }
                }
            });
        });
    });
}

fn heading(
    ui: &mut Ui,
    schema: &Schema,
    shown: &Selection,
    values: &Json,
    asked: &mut Vec<Action>,
) {
    ui.horizontal(|ui| {
        ui.heading(title_of(shown.key().unwrap_or("scene")))
            .on_hover_text(schema.of(shown).map_or("", schema::description));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if shown.key().is_some() && ui.button("Delete").clicked() {
                asked.push(Action::Delete);
            }
            let follows = shown.find(values).is_some_and(|table| table["position"] == "pointer");
            if matches!(shown.key(), Some("light" | "flare" | "viewer"))
                && ui
                    .add(Button::new("Follow pointer").selected(follows))
                    .on_hover_text("Press P in the picture to drop it there")
                    .clicked()
            {
                asked.push(Action::FollowPointer);
            }
        });
    });
}
