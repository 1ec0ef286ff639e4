//! Errors, hints and questions that lie over the picture and leave it in view.

use eframe::egui::{Color32, Frame, RichText, Ui, UiBuilder};

use crate::project::Project;

const ERROR: Color32 = Color32::from_rgb(96, 24, 28);
const HINT: Color32 = Color32::from_rgb(34, 44, 62);
const QUESTION: Color32 = Color32::from_rgb(84, 62, 20);

pub fn banners(ui: &mut Ui, project: &mut Project, drawing_error: Option<&str>) {
    let ui = &mut ui.new_child(UiBuilder::new().max_rect(ui.max_rect().shrink(12.0)));
    let loading_error = project.error.as_ref().map(ToString::to_string);
    if let Some(error) = loading_error.as_deref().or(drawing_error) {
        banner(ui, ERROR, |ui| {
            ui.label(RichText::new(error).monospace().color(Color32::WHITE));
            ui.label("The picture is the last one that worked.");
        });
    } else if let Some(cause) = project.live.scene().why_blank() {
        banner(ui, HINT, |ui| _ = ui.label(format!("The picture is blank: {cause}.")));
    }
    if project.document.has_rival() {
        banner(ui, QUESTION, |ui| {
            let name = project.name();
            ui.strong(format!("{name} was changed outside, and you have unsaved edits."));
            if ui.button("Load it and drop my edits").clicked() {
                project.document.take_rival();
                ui.ctx().request_repaint();
            }
        });
    }
}

fn banner(ui: &mut Ui, fill: Color32, contents: impl FnOnce(&mut Ui)) {
    Frame::new().fill(fill).corner_radius(6).inner_margin(10).show(ui, contents);
}
