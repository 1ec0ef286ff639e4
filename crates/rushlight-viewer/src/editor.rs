//! All that outlasts a window and its device, and the order of work in each frame.

use std::time::{Duration, Instant};

use eframe::egui::{CentralPanel, Context, Frame, Panel, Ui, ViewportCommand};
use serde_json::json;

use crate::{
    action::Action,
    canvas::{Canvas, Picture},
    chrome::{self, Dialog},
    clock::Clock,
    document::{SaveError, numbers},
    export::{Exporter, Job},
    inspector::{self, Schema},
    project::Project,
    selection::Selection,
    watch::Watch,
};

const NOTICE_LASTS: Duration = Duration::from_secs(6);

pub struct Editor {
    pub project: Project,
    pub schema: Schema,
    pub selection: Selection,
    pub canvas: Canvas,
    pub clock: Clock,
    pub dialog: Option<Dialog>,
    pub exporter: Exporter,
    pub export: Option<Job>,
    /// Whether the user has agreed to lose what closing would lose.
    pub may_close: bool,
    notice: Option<(String, Instant)>,
}

impl Editor {
    pub fn new(project: Project, exporter: Exporter) -> Self {
        // Whoever opens a map on its own first has to say what its walls are.
        let selection = match project.document.has_file() {
            true => Selection::Scene,
            false => Selection::item("map", 0),
        };
        Self {
            canvas: Canvas::new(&project),
            project,
            schema: Schema::new(),
            selection,
            clock: Clock::default(),
            dialog: None,
            exporter,
            export: None,
            may_close: false,
            notice: None,
        }
    }

    pub fn show(&mut self, ui: &mut Ui, picture: &mut Picture, watch: &mut Watch) {
        let egui = &ui.ctx().clone();
        let is_due = watch.is_due();
        self.refresh(egui, is_due);
        if self.is_playing() {
            self.clock.advance(egui.input(|input| input.stable_dt));
        }
        let mut asked = if self.dialog.is_none() { Action::typed(egui) } else { Vec::new() };
        self.show_panels(ui, &mut asked);
        CentralPanel::no_frame().show(ui, |ui| {
            let Self { project, schema, selection, canvas, .. } = self;
            canvas.interact(ui, project, selection).context_menu(|ui| {
                inspector::add_menu(ui, schema, project, canvas.menu_place, &mut asked);
            });
            if asked.contains(&Action::ResetDevice) {
                picture.destroy_device();
            }
            asked.into_iter().for_each(|action| self.perform(egui, action));
            self.refresh(egui, false);
            if let Err(error) = self.project.live.play_to(self.clock.time) {
                self.clock.rewind();
                self.tell(error.to_string().lines().next().unwrap_or_default());
            }
            self.canvas.paint(ui, picture, &self.project, &self.selection, self.clock.time);
            if self.project.error.is_none() {
                chrome::cards(ui, self.canvas.debug, self.canvas.pass_times.as_ref());
            }
            chrome::banners(ui, &mut self.project, picture.error());
        });
        self.guard_closing(egui);
        self.finish_export(egui);
        chrome::dialog(egui, self);
        if let Err(error) = watch.follow(self.project.files(), is_due) {
            self.tell(format!("Changes to files will go unnoticed: {error}"));
        }
        if !egui.input(|input| input.pointer.any_down()) {
            self.project.document.end_step();
        }
        if self.is_playing() {
            egui.request_repaint();
        }
    }

    /// The menus, the time line and the inspector.
    pub fn show_panels(&mut self, ui: &mut Ui, asked: &mut Vec<Action>) {
        let values = self.project.document.values();
        if values.is_object() && self.selection.find(values).is_none() {
            self.selection = Selection::Scene;
        }
        Panel::top("menus").show(ui, |ui| chrome::menus(ui, self, asked));
        Panel::bottom("time line").show(ui, |ui| chrome::time_line(ui, self, asked));
        Panel::right("inspector")
            .frame(Frame::side_top_panel(ui.style()).inner_margin(10))
            .default_size(chrome::INSPECTOR_WIDTH)
            .size_range(chrome::INSPECTOR_WIDTH..=640.0)
            .show(ui, |ui| {
                inspector::show(ui, &self.schema, &mut self.project, &mut self.selection, asked);
            });
    }

    pub fn is_playing(&self) -> bool {
        self.clock.runs(self.project.live.moves())
    }

    /// Says something in the bar at the bottom, for a while.
    pub fn tell(&mut self, notice: impl Into<String>) {
        self.notice = Some((notice.into(), Instant::now() + NOTICE_LASTS));
    }

    pub fn notice(&self, egui: &Context) -> Option<&str> {
        let (notice, until) = self.notice.as_ref()?;
        egui.request_repaint_after(until.checked_duration_since(Instant::now())?);
        Some(notice)
    }

    /// Says whether it saved. If not, a dialog says why.
    pub fn save(&mut self, overwrite: bool) -> bool {
        self.dialog = match self.project.document.save(overwrite) {
            Ok(()) => {
                self.tell(format!("Saved {}", self.project.document.path().display()));
                None
            }
            Err(SaveError::ChangedOutside) => Some(Dialog::Overwrite),
            Err(SaveError::Failed(cause)) => Some(Dialog::Failure(cause)),
        };
        self.dialog.is_none()
    }

    pub fn perform(&mut self, egui: &Context, action: Action) {
        let Self { project: Project { document, .. }, selection, canvas, .. } = self;
        match action {
            Action::Save => _ = self.save(false),
            Action::Export if self.export.is_some() => self.tell("An export is under way."),
            Action::Export => self.dialog = Some(Dialog::export(&self.project, self.clock.time)),
            Action::Quit => egui.send_viewport_cmd(ViewportCommand::Close),
            Action::Undo => document.undo(),
            Action::Redo => document.redo(),
            Action::Duplicate => document.edit(|values| {
                if let (Selection::Item(key, _), Some(table)) =
                    (&*selection, selection.find(values))
                {
                    let mut copy = table.clone();
                    // What follows a name needs it to be the only one.
                    copy.as_object_mut().and_then(|copy| copy.remove("name"));
                    *selection = Selection::push(values, key, copy);
                }
            }),
            Action::Delete => document.edit(|values| std::mem::take(selection).remove(values)),
            Action::FollowPointer => document.edit(|values| {
                if self.schema.can_follow_pointer(selection)
                    && let Some(mut table) = selection.find(values).cloned()
                {
                    table["position"] = match table["position"] == "pointer" {
                        true => numbers(canvas.spot(canvas.pointer).place.as_ref()),
                        false => json!("pointer"),
                    };
                    selection.replace(values, table);
                }
            }),
            Action::AddLight => {
                let key = if canvas.is_3d() { "light3d" } else { "light" }.to_owned();
                let at = canvas.pointer;
                self.perform(egui, Action::Add { key, shape: None, at });
            }
            Action::Add { key, shape, at } => document.edit(|values| {
                *selection = inspector::add(&self.schema, values, &key, shape, &canvas.spot(at));
            }),
            Action::PlayOrPause => self.clock.is_playing = Some(!self.is_playing()),
            Action::Rewind => self.clock.rewind(),
            Action::ResetView => canvas.reset_view(),
            Action::KeepView => document.edit(|values| canvas.keep_view(values)),
            Action::ToggleHandles => canvas.shows_handles ^= true,
            Action::Debug(view) => canvas.debug = view,
            Action::TogglePassTimes => {
                canvas.pass_times = canvas.pass_times.is_none().then(Default::default);
            }
            Action::ResetDevice => {}
        }
        egui.request_repaint();
    }

    fn refresh(&mut self, egui: &Context, look_at_disk: bool) {
        if self.project.refresh(look_at_disk) {
            self.canvas.take_in(&self.project, self.clock.time);
            // The panels of this frame may have been laid out already.
            if !look_at_disk {
                egui.request_repaint();
            }
        }
    }

    fn guard_closing(&mut self, egui: &Context) {
        let is_closing = egui.input(|input| input.viewport().close_requested());
        if is_closing && self.project.document.has_edits() && !self.may_close {
            egui.send_viewport_cmd(ViewportCommand::CancelClose);
            self.dialog = Some(Dialog::Unsaved);
        }
    }

    fn finish_export(&mut self, egui: &Context) {
        let Some(job) = &mut self.export else { return };
        egui.request_repaint_after(Duration::from_millis(200));
        let Some(outcome) = job.outcome() else { return };
        let done = format!("Exported {}", job.export.path.display());
        self.export = None;
        match outcome {
            Ok(()) => self.tell(done),
            Err(cause) => self.dialog = Some(Dialog::Failure(cause)),
        }
    }
}
