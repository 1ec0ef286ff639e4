//! Questions that must be answered before work goes on.

use std::path::Path;

use eframe::egui::{
    Context, DragValue, Grid, Id, Key, Modal, RichText, TextEdit, Ui, ViewportCommand,
};

use crate::{
    editor::Editor,
    export::{Export, Job},
    project::Project,
    starter::free_name,
};

pub enum Dialog {
    /// Closing would drop edits.
    Unsaved,
    /// Saving would drop a change from outside.
    Overwrite,
    Export(ExportForm),
    Failure(String),
}

pub struct ExportForm {
    file: String,
    time: f64,
    seconds: f64,
    fps: f64,
}

impl Dialog {
    pub fn export(project: &Project, time: f64) -> Self {
        let file = free_name(project.document.path(), "png").display().to_string();
        Self::Export(ExportForm { file, time, seconds: 4.0, fps: 25.0 })
    }
}

/// Shows the editor's dialog, if it has one.
pub fn dialog(egui: &Context, editor: &mut Editor) {
    let Some(mut dialog) = editor.dialog.take() else { return };
    let modal = Modal::new(Id::new("dialog")).show(egui, |ui| {
        ui.set_width(420.0);
        ui.spacing_mut().item_spacing.y = 10.0;
        let name = editor.project.name();
        match &mut dialog {
            Dialog::Unsaved => {
                ui.heading(format!("Save your edits to {name}?"));
                let answer = answer(ui, &["Save", "Don't save", "Cancel"])?;
                if answer == 1 || answer == 0 && editor.save(false) {
                    editor.may_close = true;
                    egui.send_viewport_cmd(ViewportCommand::Close);
                }
            }
            Dialog::Overwrite => {
                ui.heading(format!("{name} was changed outside"));
                ui.label("Saving would overwrite that change with your edits.");
                match answer(ui, &["Overwrite it", "Load it and drop my edits", "Cancel"])? {
                    0 => _ = editor.save(true),
                    1 => editor.project.document.take_rival(),
                    _ => {}
                }
            }
            Dialog::Export(form) => {
                let export = form.show(ui);
                let is_taken = export.path.exists();
                let is_entered = !is_taken && ui.input(|input| input.key_pressed(Key::Enter));
                let go = if is_taken { "Replace that file" } else { "Export" };
                if answer(ui, &[go, "Cancel"]).or(is_entered.then_some(0))? == 0 {
                    editor.export =
                        Some(Job::start(editor.exporter, export, editor.project.loader()));
                }
            }
            Dialog::Failure(cause) => {
                ui.label(RichText::new(cause.as_str()).monospace());
                answer(ui, &["Close"])?;
            }
        }
        Some(())
    });
    if modal.inner.is_none() && !modal.should_close() {
        editor.dialog = Some(dialog);
    } else {
        egui.request_repaint();
    }
}

/// The index of the button that was clicked.
fn answer(ui: &mut Ui, choices: &[&str]) -> Option<usize> {
    let buttons = |ui: &mut Ui| choices.iter().map(|&it| ui.button(it).clicked()).collect();
    let clicks: Vec<bool> = ui.horizontal(buttons).inner;
    clicks.iter().position(|&is_clicked| is_clicked)
}

impl ExportForm {
    fn show(&mut self, ui: &mut Ui) -> Export {
        ui.heading("Export");
        ui.weak("Through the scene's own camera and at its own size, with your unsaved edits.");
        let extension = Path::new(&self.file).extension().unwrap_or_default().to_ascii_lowercase();
        let is_animated = extension == "gif" || extension == "apng";
        Grid::new("export").show(ui, |ui| {
            ui.label("Format");
            ui.horizontal(|ui| {
                for (label, format) in [("PNG picture", "png"), ("GIF animation", "gif")] {
                    if ui.selectable_label(extension == format, label).clicked() {
                        self.file =
                            Path::new(&self.file).with_extension(format).display().to_string();
                    }
                }
            });
            ui.end_row();
            ui.label("File");
            ui.add_sized([340.0, 20.0], TextEdit::singleline(&mut self.file));
            ui.end_row();
            let mut row = |label, value, range, suffix| {
                ui.label(label);
                ui.add(
                    DragValue::new(value).range(range).speed(0.05).max_decimals(2).suffix(suffix),
                );
                ui.end_row();
            };
            row(if is_animated { "From" } else { "At" }, &mut self.time, 0.0..=1e6, " s");
            if is_animated {
                row("Length", &mut self.seconds, 0.1..=600.0, " s");
                row("Rate", &mut self.fps, 1.0..=50.0, " frames a second");
            }
        });
        let frames =
            if is_animated { (self.seconds * self.fps).round().max(1.0) as u32 } else { 1 };
        Export { path: self.file.clone().into(), time: self.time, frames, fps: self.fps }
    }
}
