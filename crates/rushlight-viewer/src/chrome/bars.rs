//! The menus at the top, and the time line at the bottom.

use eframe::egui::{
    Align, Button, DragValue, Label, Layout, MenuBar, ProgressBar, RichText, Slider, Ui,
};

use super::debug;
use crate::{action::Action, editor::Editor, inspector, selection::Selection};

pub fn menus(ui: &mut Ui, editor: &mut Editor, asked: &mut Vec<Action>) {
    let Editor { project, schema, selection, canvas, .. } = editor;
    let document = &project.document;
    MenuBar::new().ui(ui, |ui| {
        ui.menu_button("File", |ui| {
            Action::Save.offer(ui, &format!("Save {}", project.name()), true, asked);
            Action::Export.offer(ui, "Export a PNG or GIF…", true, asked);
            ui.separator();
            Action::Quit.offer(ui, "Quit", true, asked);
        });
        ui.menu_button("Edit", |ui| {
            Action::Undo.offer(ui, "Undo", document.can_undo(), asked);
            Action::Redo.offer(ui, "Redo", document.can_redo(), asked);
            ui.separator();
            let can_follow = schema.can_follow_pointer(selection);
            Action::AddLight.offer(ui, "Add a light", true, asked);
            Action::FollowPointer.offer(ui, "Follow the pointer, or stop", can_follow, asked);
            Action::Duplicate.offer(
                ui,
                "Duplicate",
                matches!(selection, Selection::Item(..)),
                asked,
            );
            Action::Delete.offer(ui, "Delete", selection.key().is_some(), asked);
        });
        ui.menu_button("Add", |ui| inspector::add_menu(ui, schema, project, None, asked));
        ui.menu_button("View", |ui| {
            Action::ResetView.offer(ui, "Back to the scene's camera", true, asked);
            Action::KeepView.offer(ui, "Make this the scene's camera", true, asked);
            let handles = if canvas.shows_handles { "Hide handles" } else { "Show handles" };
            Action::ToggleHandles.offer(ui, handles, true, asked);
        });
        ui.menu_button("Debug", |ui| debug::menu(ui, canvas, asked));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let warnings = project.live.scene().warnings();
            if !warnings.is_empty() {
                let count = RichText::new(format!("⚠ {}", warnings.len()));
                ui.menu_button(count.color(ui.visuals().warn_fg_color), |ui| {
                    warnings.iter().for_each(|warning| _ = ui.label(warning));
                });
            }
            if document.has_edits() {
                ui.weak("Unsaved edits");
            }
        });
    });
}

pub fn time_line(ui: &mut Ui, editor: &mut Editor, asked: &mut Vec<Action>) {
    ui.add_space(3.0);
    ui.horizontal(|ui| {
        let play = if editor.is_playing() { "⏸" } else { "▶" };
        for (sign, hint, action) in [
            ("⏮", "Back to the start (Home)", Action::Rewind),
            (play, "Play or pause (Space)", Action::PlayOrPause),
        ] {
            if ui.add_sized([28.0, 20.0], Button::new(sign)).on_hover_text(hint).clicked() {
                asked.push(action);
            }
        }
        let clock = &mut editor.clock;
        let (end, mut time) = (clock.end(), clock.time);
        ui.spacing_mut().slider_width = ui.available_width() * 0.4;
        let line = ui.add(Slider::new(&mut time, 0.0..=end).show_value(false));
        let seconds = DragValue::new(&mut time).range(0.0..=1e6).speed(0.01).fixed_decimals(2);
        let seconds = ui.add_sized([64.0, 20.0], seconds.suffix(" s").update_while_editing(false));
        if line.changed() || seconds.changed() || seconds.has_focus() {
            (clock.time, clock.is_playing) = (time, Some(false));
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| status(ui, editor));
    });
    ui.add_space(1.0);
}

fn status(ui: &mut Ui, editor: &mut Editor) {
    if let Some(job) = &editor.export {
        let bar = ProgressBar::new(job.share_done()).desired_width(140.0).text("Exporting");
        if ui.button("Stop").clicked() {
            editor.export = None;
        }
        ui.add(bar);
    } else if let Some(notice) = editor.notice(ui.ctx()) {
        ui.add(Label::new(notice).truncate());
    } else {
        ui.add(Label::new(RichText::new(editor.canvas.hint()).weak()).truncate());
    }
}
