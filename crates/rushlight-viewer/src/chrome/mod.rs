//! What lies around and over the picture, besides the inspector.

mod banners;
mod bars;
mod debug;
mod dialogs;

use eframe::egui::{Color32, Context, CornerRadius, Stroke, Theme, vec2};

pub use self::{
    banners::banners,
    bars::{menus, time_line},
    debug::{DEBUG_VIEWS, PassTimes, cards},
    dialogs::{Dialog, dialog},
};

pub const INSPECTOR_WIDTH: f32 = 330.0;
/// Marks what is selected.
pub const ACCENT: Color32 = Color32::from_rgb(255, 190, 92);
/// Lies behind the picture.
pub const BACKDROP: Color32 = Color32::from_rgb(17, 17, 20);

/// Always dark, since bright panels would make a lit scene hard to judge.
pub fn apply_theme(egui: &Context) {
    egui.set_theme(Theme::Dark);
    egui.style_mut_of(Theme::Dark, |style| {
        style.spacing.item_spacing = vec2(6.0, 5.0);
        style.spacing.button_padding = vec2(6.0, 2.0);
        style.spacing.interact_size.y = 20.0;
        style.spacing.indent = 12.0;
        style.interaction.selectable_labels = false;
        let visuals = &mut style.visuals;
        visuals.panel_fill = Color32::from_rgb(30, 30, 35);
        visuals.window_fill = Color32::from_rgb(36, 36, 42);
        visuals.selection.bg_fill = Color32::from_rgb(104, 72, 28);
        visuals.selection.stroke = Stroke::new(1.0, Color32::from_rgb(255, 226, 176));
        visuals.slider_trailing_fill = true;
        // A blinking cursor would keep the window from resting.
        visuals.text_cursor.blink = false;
        let widgets = &mut visuals.widgets;
        widgets.noninteractive.fg_stroke.color = Color32::from_gray(190);
        widgets.inactive.fg_stroke.color = Color32::from_gray(210);
        widgets.inactive.weak_bg_fill = Color32::from_rgb(50, 50, 58);
        widgets.inactive.bg_fill = Color32::from_rgb(58, 58, 67);
        for state in [&mut widgets.inactive, &mut widgets.hovered, &mut widgets.active] {
            state.corner_radius = CornerRadius::same(4);
        }
    });
}
