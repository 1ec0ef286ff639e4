//! The menu of debug views, and the card that explains the one that is on.

use std::time::{Duration, Instant};

use eframe::egui::{Align, Color32, Frame, Grid, Layout, ProgressBar, RichText, Ui, UiBuilder};
use rushlight::{DebugView, Headless};

use crate::{action::Action, canvas::Canvas};

/// In the order of the keys 1 to 7.
pub const DEBUG_VIEWS: [(DebugView, &str, &str); 7] = [
    (DebugView::Light, "Light only", "As if every surface were white."),
    (DebugView::Occluders, "Occluders", "Walls are blue, and other 2D occluders orange."),
    (DebugView::Normals, "Normals", "Red is x, green is up, and blue is z."),
    (DebugView::Fog, "Fog", "White is in sight, grey remembered, and black unexplored."),
    (
        DebugView::ShadowMaps,
        "Shadow maps",
        "Nearer the light is brighter. In 2D: what each light reaches.",
    ),
    (DebugView::Bloom, "Bloom", "The halo alone, at a strength of 1."),
    (DebugView::TileCost, "Cost per tile", "2D lights and edges for each 8×8 pixels:"),
];

/// Timing draws the frame a second time, so it is not done for every frame.
const BETWEEN_TIMINGS: Duration = Duration::from_millis(500);

/// The device's time for each pass. It has a device of its own, so egui's work is not counted.
#[derive(Default)]
pub struct PassTimes {
    headless: Option<Headless>,
    /// Which picture was timed, and when.
    timed: Option<(u64, Instant)>,
    passes: Vec<(&'static str, Duration)>,
    error: Option<String>,
}

pub fn menu(ui: &mut Ui, canvas: &Canvas, asked: &mut Vec<Action>) {
    Action::Debug(None).offer(ui, "The picture", canvas.debug.is_some(), asked);
    for (view, name, _) in DEBUG_VIEWS {
        Action::Debug(Some(view)).offer(ui, name, canvas.debug != Some(view), asked);
    }
    ui.separator();
    Action::TogglePassTimes.offer(ui, "Time per pass", true, asked);
    Action::ResetDevice.offer(ui, "Reset the graphics device", true, asked);
}

pub fn cards(ui: &mut Ui, view: Option<DebugView>, times: Option<&PassTimes>) {
    let corner = UiBuilder::new().max_rect(ui.max_rect().shrink(12.0));
    let mut ui = ui.new_child(corner.layout(Layout::top_down(Align::Min)));
    let card = Frame::new().fill(Color32::from_black_alpha(215)).corner_radius(6).inner_margin(10);
    if let Some((view, name, meaning)) = DEBUG_VIEWS.into_iter().find(|it| Some(it.0) == view) {
        card.show(&mut ui, |ui| {
            ui.horizontal(|ui| {
                ui.strong(name);
                ui.label(meaning);
                let costs = DebugView::COST_COLORS.into_iter().zip(["1", "4", "16", "64", "256"]);
                for ([r, g, b], cost) in costs.filter(|_| view == DebugView::TileCost) {
                    ui.label(RichText::new("■").color(Color32::from_rgb(r, g, b)));
                    ui.label(cost);
                }
            });
        });
    }
    if let Some(times) = times {
        card.show(&mut ui, |ui| times.show(ui));
    }
}

impl PassTimes {
    /// Calls `time` if the picture with this number is new, and it is not too soon.
    pub fn update(
        &mut self,
        ui: &Ui,
        picture: u64,
        time: impl FnOnce(&mut Headless) -> Result<Vec<(&'static str, Duration)>, rushlight::Error>,
    ) {
        match self.timed {
            Some((timed, _)) if timed == picture => return,
            Some((_, when)) if when.elapsed() < BETWEEN_TIMINGS => {
                return ui.ctx().request_repaint_after(BETWEEN_TIMINGS);
            }
            _ => {}
        }
        let headless = self.headless.take().map_or_else(Headless::new, Ok);
        let outcome = headless.and_then(|mut headless| {
            self.passes = time(&mut headless)?;
            self.headless = Some(headless);
            Ok(())
        });
        self.error = outcome.err().map(|error| error.to_string());
        self.timed = Some((picture, Instant::now()));
    }

    fn show(&self, ui: &mut Ui) {
        ui.strong("Time per pass");
        if self.error.is_some() || self.passes.is_empty() {
            ui.label(self.error.as_deref().unwrap_or("This device has no timestamps."));
            return;
        }
        let total: Duration = self.passes.iter().map(|pass| pass.1).sum();
        Grid::new("passes").min_row_height(12.0).show(ui, |ui| {
            for &(name, time) in self.passes.iter().chain([&("all", total)]) {
                ui.label(name);
                ui.monospace(format!("{:7.2} ms", time.as_secs_f64() * 1e3));
                let share = time.as_secs_f32() / total.as_secs_f32().max(f32::MIN_POSITIVE);
                ui.add(ProgressBar::new(share).desired_width(100.0).desired_height(6.0));
                ui.end_row();
            }
        });
    }
}
