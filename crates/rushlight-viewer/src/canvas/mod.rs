//! The picture, and all that the mouse does in it.

mod grip;
mod handles;
mod navigation;
mod picture;
mod shot;

use eframe::egui::{
    Color32, CursorIcon, Event, PointerButton, Pos2, Response, Sense, Stroke, StrokeKind, Ui,
};
use rushlight::{DebugView, Frame, Vec2, Vec3};
use serde_json::Value as Json;

pub use self::picture::Picture;
use self::{handles::Handle, navigation::Navigation, shot::Shot};
use crate::{
    chrome::PassTimes,
    document::{number, numbers},
    project::Project,
    selection::Selection,
    starter::write_camera3d,
};

pub struct Canvas {
    pub shows_handles: bool,
    pub debug: Option<DebugView>,
    pub pass_times: Option<PassTimes>,
    /// Where the mouse was last seen over the picture.
    pub pointer: Option<Pos2>,
    /// Where the context menu was opened.
    pub menu_place: Option<Pos2>,
    navigation: Navigation,
    frame: Frame,
    /// What is on the screen, which is what the mouse refers to.
    shot: Shot,
    handles: Vec<Handle>,
    drag: Option<Drag>,
    /// How far a drag that moves the view has been followed.
    steered_to: Option<Pos2>,
}

struct Drag {
    handle: Handle,
    /// The table as it was, so that rounding does not add up.
    table: Json,
    start: Vec3,
}

/// A place for something new.
pub struct Spot {
    pub place: Vec2,
    /// In a 3D scene.
    pub place3d: Option<Vec3>,
    /// The height of the view in world units.
    pub room: f32,
}

impl Canvas {
    pub fn new(project: &Project) -> Self {
        let mut canvas = Self {
            shows_handles: true,
            debug: None,
            pass_times: None,
            pointer: None,
            menu_place: None,
            navigation: Navigation::default(),
            frame: Frame::default(),
            shot: Shot::default(),
            handles: Vec::new(),
            drag: None,
            steered_to: None,
        };
        canvas.take_in(project, 0.0);
        canvas
    }

    /// Learns what kind of scene has been loaded, which decides how it is framed.
    pub fn take_in(&mut self, project: &Project, time: f64) {
        project.live.scene().fill(time, &mut self.frame);
    }

    pub fn is_3d(&self) -> bool {
        self.frame.world3d.is_some()
    }

    pub fn reset_view(&mut self) {
        self.navigation = Navigation::default();
    }

    /// Writes the view into the scene's camera.
    pub fn keep_view(&mut self, values: &mut Json) {
        let key = if self.is_3d() { "camera3d" } else { "camera" };
        let table = &mut values[key];
        if !table.is_object() && !table.is_null() {
            return;
        }
        match &self.shot.camera3d {
            Some(camera) => write_camera3d(camera, table),
            None => {
                table["center"] = numbers(self.shot.camera.center.round().as_ref());
                table["zoom"] = number(self.shot.own.zoom * self.navigation.magnification);
            }
        }
        self.reset_view();
    }

    /// At a place in the window, or else in the middle of the view.
    pub fn spot(&self, at: Option<Pos2>) -> Spot {
        let (shot, at) = (&self.shot, at.unwrap_or(self.shot.rect.center()));
        let depth = shot.camera3d.map(|camera| camera.eye.distance(camera.target));
        Spot {
            place: shot.rounded(shot.world_at(at, None), None).truncate(),
            place3d: depth.map(|_| shot.rounded(shot.world_at(at, depth), depth)),
            room: shot.size.y as f32 / shot.camera.zoom,
        }
    }

    pub fn hint(&self) -> String {
        if self.is_3d() {
            return "Drag to orbit, with Shift to pan. Scroll to go nearer.".into();
        }
        let place = self.spot(self.pointer).place;
        format!("Drag to pan. Right-click to add.      {:.0}, {:.0}", place.x, place.y)
    }

    pub fn interact(
        &mut self,
        ui: &Ui,
        project: &mut Project,
        selection: &mut Selection,
    ) -> Response {
        let response = ui.interact(ui.max_rect(), ui.id().with("canvas"), Sense::click_and_drag());
        if let Some(at) = response.interact_pointer_pos().or(response.hover_pos()) {
            self.pointer = Some(at);
            project.live.set_pointer(self.shot.world_at(at, None).truncate());
        }
        let under = |at: Option<Pos2>| handles::nearest(&self.handles, at?);
        if response.secondary_clicked() {
            self.menu_place = self.pointer;
        }
        if response.clicked() {
            *selection = under(self.pointer).map(|it| it.owner.clone()).unwrap_or_default();
        }
        let origin = ui.input(|input| input.pointer.press_origin());
        if response.drag_started_by(PointerButton::Primary) {
            self.drag = under(origin).zip(origin).and_then(|(handle, origin)| {
                let table = handle.owner.find(project.document.values())?.clone();
                *selection = handle.owner.clone();
                let start = self.shot.world_at(origin, handle.depth);
                Some(Drag { handle: handle.clone(), table, start })
            });
        }
        // In a slow frame, the mouse may have let go and moved on.
        let release = ui.input(|input| {
            input.events.iter().find_map(|event| match *event {
                Event::PointerButton { pos, pressed: false, .. } => Some(pos),
                _ => None,
            })
        });
        if let Some((drag, at)) = self.drag.as_ref().zip(release.or(self.pointer)) {
            let Drag { handle, table, start } = drag;
            let step = self.shot.world_at(at, handle.depth) - *start;
            let table = handle.grip.pulled(table, self.shot.rounded(step, handle.depth));
            project.document.edit(|values| handle.owner.replace(values, table));
            ui.ctx().set_cursor_icon(CursorIcon::Grabbing);
        } else {
            let to = self.pointer.filter(|_| response.dragged());
            let from = std::mem::replace(&mut self.steered_to, to).or(origin);
            let step = to.zip(from).map(|(to, from)| to - from).unwrap_or_default();
            self.navigation.steer(ui, &response, step, &self.shot);
            if under(response.hover_pos()).is_some() {
                ui.ctx().set_cursor_icon(CursorIcon::Grab);
            }
        }
        self.drag.take_if(|_| release.is_some() || !response.dragged());
        response
    }

    pub fn paint(
        &mut self,
        ui: &Ui,
        picture: &mut Picture,
        project: &Project,
        selection: &Selection,
        time: f64,
    ) {
        let (live, area) = (&project.live, ui.max_rect());
        let own = (live.camera(time), live.scene().size());
        self.shot = self.navigation.shot(area, ui.pixels_per_point(), own, &self.frame);
        let (shot, frame) = (&mut self.shot, &mut self.frame);
        live.fill(time, &shot.camera, shot.size, frame);
        if let Some(world) = &mut frame.world3d {
            world.camera = self.navigation.orbited(world.camera);
            shot.camera3d = Some(world.camera);
        }
        frame.pinhole = frame.pinhole.map(|pinhole| shot.carried_over(pinhole));
        frame.debug = self.debug;

        let painter = ui.painter_at(area);
        picture.paint(&painter, project, frame, shot);
        if let Some(times) = &mut self.pass_times {
            frame.debug = None;
            times.update(ui, picture.number, |headless| {
                headless.time_passes(live.scene().assets(), frame, &shot.camera, shot.size)
            });
        }
        if shot.camera3d.is_none() {
            // What lies outside the scene's own picture is veiled.
            let (inside, width) = (shot.own_rect(), area.size().max_elem());
            let inside = inside.intersect(area.expand(2.0));
            let veil = Color32::from_black_alpha(110);
            if inside.is_positive() {
                painter.rect_stroke(inside, 0, Stroke::new(width, veil), StrokeKind::Outside);
                painter.rect_stroke(inside, 0, (1.0, Color32::from_gray(70)), StrokeKind::Outside);
            } else {
                painter.rect_filled(area, 0, veil);
            }
        }
        self.handles.clear();
        if self.shows_handles && project.error.is_none() {
            self.handles = handles::find(frame, project.document.values(), selection, shot);
            handles::paint(&painter, &self.handles, selection);
        }
    }
}
