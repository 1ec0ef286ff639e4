//! How far the user has moved from the scene's camera, which may itself be moving.

use std::f32::consts::PI;

use eframe::egui::{self, PointerButton, Rect, Response, Ui};
use rushlight::{Camera, Camera3d, Frame, Projection, UVec2, Vec2, Vec3, glam::Quat};

use super::Shot;

/// Radians for each point that the mouse moves.
const TURN: f32 = 0.006;
/// Scrolling by this many points magnifies by e.
const SCROLL: f32 = 300.0;

pub struct Navigation {
    /// In world units. A 2D view has no use for z.
    pan: Vec3,
    pub magnification: f32,
    /// Round the camera's up, and down from it.
    turn: Vec2,
}

impl Default for Navigation {
    fn default() -> Self {
        Self { pan: Vec3::ZERO, magnification: 1.0, turn: Vec2::ZERO }
    }
}

impl Navigation {
    /// `step` is how far the mouse has dragged.
    pub fn steer(&mut self, ui: &Ui, canvas: &Response, step: egui::Vec2, shot: &Shot) {
        let depth = shot.camera3d.map(|camera| camera.eye.distance(camera.target));
        let middle = shot.rect.center();
        let is_plain =
            canvas.dragged_by(PointerButton::Primary) && !ui.input(|it| it.modifiers.shift);
        if depth.is_some() && is_plain {
            self.turn -= Vec2::new(step.x, step.y) * TURN;
        } else {
            self.pan += shot.world_at(middle, depth) - shot.world_at(middle + step, depth);
        }
        let Some(at) = canvas.hover_pos() else { return };
        let factor = ui.input(|it| it.zoom_delta() * (it.smooth_scroll_delta.y / SCROLL).exp());
        let before = self.magnification;
        self.magnification = (before * factor).clamp(1.0 / 64.0, 256.0);
        if depth.is_none() {
            // What is under the pointer stays there.
            let aside = shot.world_at(at, None) - shot.world_at(middle, None);
            self.pan += aside * (1.0 - before / self.magnification);
        }
    }

    /// Fits the scene's own camera and size into `area`. It leaves the 3D camera out.
    pub fn shot(
        &self,
        area: Rect,
        pixels_per_point: f32,
        (mut own, own_size): (Camera, UVec2),
        frame: &Frame,
    ) -> Shot {
        if frame.pixel_art {
            own.zoom = own.pixel_art_zoom();
        }
        let room =
            (Vec2::new(area.width(), area.height()) * pixels_per_point).max(Vec2::splat(2.0));
        let fit = (room / own_size.as_vec2()).min_element();
        let mut camera = Camera { zoom: own.zoom * fit, ..own };
        let size = if frame.world3d.is_some() {
            (own_size.as_vec2() * fit).round().as_uvec2().max(UVec2::ONE)
        } else {
            // Art is crispest at a whole zoom, which is worth a slightly smaller picture.
            if camera.zoom.floor() > 0.85 * camera.zoom {
                camera.zoom = camera.zoom.floor();
            }
            camera.zoom *= self.magnification;
            camera.center += self.pan.truncate();
            if frame.pixel_art && camera.zoom > 1.0 {
                camera.zoom = camera.zoom.floor();
            }
            // Sides as odd or even as the scene's own keep texels from straddling pixels.
            room.as_uvec2() - ((room.as_uvec2() ^ own_size) & 1)
        };
        let points = egui::vec2(size.x as f32, size.y as f32) / pixels_per_point;
        let corner = ((area.center() - points / 2.0) * pixels_per_point).floor() / pixels_per_point;
        let rect = Rect::from_min_size(corner, points);
        Shot { rect, size, camera, camera3d: None, own, own_size }
    }

    pub fn orbited(&mut self, own: Camera3d) -> Camera3d {
        const POLE: f32 = 0.01;
        let (up, offset) = (own.up.normalize_or(Vec3::Y), own.eye - own.target);
        let from_up = up.angle_between(offset.normalize_or(Vec3::Z));
        self.turn.y = self.turn.y.clamp((POLE - from_up).min(0.0), (PI - POLE - from_up).max(0.0));
        let turn = Quat::from_axis_angle(up, self.turn.x)
            * Quat::from_axis_angle(own.axes().x_axis, self.turn.y);
        let (offset, projection) = match own.projection {
            Projection::Orthographic { height } => {
                (offset, Projection::Orthographic { height: height / self.magnification })
            }
            perspective => (offset / self.magnification, perspective),
        };
        let target = own.target + self.pan;
        Camera3d { eye: target + turn * offset, target, projection, ..own }
    }
}
