//! The marks over the picture by which things are picked and dragged.

use eframe::egui::{Color32, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, vec2};
use rushlight::{Color, Frame, Light3dKind, Occluder, Vec2, Vec3};
use serde_json::Value as Json;

use super::{Shot, grip::Grip};
use crate::{
    chrome::ACCENT,
    selection::{Selection, count},
};

/// How near the mouse must be, in points.
const WITHIN: f32 = 9.0;
const SHAPE_COLOR: Color32 = Color32::from_rgb(110, 200, 255);

#[derive(Clone)]
pub struct Handle {
    pub owner: Selection,
    pub grip: Grip,
    /// How far it is from the eye, if it is in the 3D world.
    pub depth: Option<f32>,
    at: Pos2,
    color: Color32,
    /// A line that is drawn with it.
    outline: Vec<Pos2>,
}

/// The handles of the file's own things. Those of a map are changed in its editor.
pub fn find(frame: &Frame, values: &Json, selection: &Selection, shot: &Shot) -> Vec<Handle> {
    let mut finder =
        Finder { handles: Vec::new(), selection, shot, foreshortening: frame.foreshortening };
    let owners = |key| (0..count(values, key)).map(move |index| Selection::item(key, index));
    for (owner, occluder) in owners("occluder").zip(&frame.occluders) {
        finder.shape(&owner, occluder);
    }
    for (owner, viewer) in owners("viewer").zip(&frame.viewers) {
        finder.source(&owner, viewer.position, viewer.reach, Color32::LIGHT_GREEN);
    }
    for (owner, flare) in owners("flare").zip(&frame.flares) {
        let place = flare.position + frame.parallax_shift(flare.parallax, &shot.camera);
        match flare.position3d {
            Some(place) => finder.in_3d(owner, place, flare.color),
            None => finder.add(&owner, Grip::Position, place, swatch(flare.color), &[]),
        }
    }
    for (owner, light) in owners("light").zip(&frame.lights) {
        if light.shape.sun().is_none() {
            let color = swatch(light.color);
            finder.source(&owner, light.position, light.reach, color);
            for (index, corner) in light.shape.corners().iter().enumerate() {
                finder.add(&owner, Grip::Point(index), light.position + corner, color, &[]);
            }
        }
    }
    let lights3d = frame.world3d.iter().flat_map(|world| world.lights.iter().rev());
    for (owner, light) in owners("light3d").rev().zip(lights3d) {
        if light.kind != Light3dKind::Sun {
            finder.in_3d(owner, light.position, light.color);
        }
    }
    // What follows the pointer would always be in its way.
    finder.handles.retain(|it| it.owner.find(values).is_some_and(|it| it["position"] != "pointer"));
    finder.handles
}

/// Of handles that lie on each other, the last wins, which is the one on top.
pub fn nearest(handles: &[Handle], at: Pos2) -> Option<&Handle> {
    let near = handles.iter().rev().filter(|handle| handle.at.distance(at) <= WITHIN);
    near.min_by(|a, b| a.at.distance(at).total_cmp(&b.at.distance(at)))
}

pub fn paint(painter: &Painter, handles: &[Handle], selection: &Selection) {
    let shade = Color32::from_black_alpha(170);
    for Handle { owner, grip, at, color, outline, .. } in handles {
        let rim = if owner == selection { ACCENT } else { Color32::from_gray(235) };
        let line = if owner == selection { ACCENT } else { *color };
        painter.add(Shape::line(outline.clone(), Stroke::new(1.0, line.gamma_multiply(0.75))));
        if grip.moves_all() {
            painter.circle_filled(*at, 7.5, shade);
            painter.circle_stroke(*at, 5.5, (1.5, rim));
            painter.circle_filled(*at, 3.0, *color);
        } else {
            let square = Rect::from_center_size(*at, vec2(7.0, 7.0));
            painter.rect(square, 1, rim, (1.0, shade), StrokeKind::Outside);
        }
    }
}

struct Finder<'a> {
    handles: Vec<Handle>,
    selection: &'a Selection,
    shot: &'a Shot,
    foreshortening: f32,
}

impl Finder<'_> {
    /// Only what is selected has more than the handle that moves it.
    fn add(&mut self, owner: &Selection, grip: Grip, at: Vec2, color: Color32, outline: &[Vec2]) {
        if grip.moves_all() || owner == self.selection {
            let outline = outline.iter().map(|&point| self.shot.place(point)).collect();
            let at = self.shot.place(at);
            self.handles.push(Handle {
                owner: owner.clone(),
                grip,
                depth: None,
                at,
                color,
                outline,
            });
        }
    }

    fn source(&mut self, owner: &Selection, at: Vec2, reach: f32, color: Color32) {
        if owner == self.selection {
            let circle = Occluder::Circle { center: at, radius: reach }
                .outlines_under(self.foreshortening)
                .concat();
            self.add(owner, Grip::Reach(reach), at + Vec2::X * reach, color, &circle);
        }
        self.add(owner, Grip::Position, at, color, &[]);
    }

    fn shape(&mut self, owner: &Selection, shape: &Occluder) {
        self.add(
            owner,
            Grip::Shape,
            shape.bounds().center(),
            SHAPE_COLOR,
            &shape.outlines_under(self.foreshortening).concat(),
        );
        let mut add = |grip, at| self.add(owner, grip, at, SHAPE_COLOR, &[]);
        match shape.shape() {
            Occluder::Traced { .. } | Occluder::Card(_) | Occluder::With(..) => {}
            Occluder::Rect(rect) => add(Grip::Corner, rect.max),
            Occluder::Circle { center, radius } => add(Grip::Radius, center + Vec2::X * radius),
            Occluder::Polygon(points) | Occluder::Line(points) => {
                points.iter().enumerate().for_each(|(index, &at)| add(Grip::Point(index), at));
            }
        }
    }

    fn in_3d(&mut self, owner: Selection, at: Vec3, color: Color) {
        let (grip, color, outline) = (Grip::Position, swatch(color), Vec::new());
        if let Some((at, depth)) = self.shot.place3d(at) {
            self.handles.push(Handle { owner, grip, depth: Some(depth), at, color, outline });
        }
    }
}

fn swatch(color: Color) -> Color32 {
    eframe::egui::Rgba::from_rgb(color.r, color.g, color.b).into()
}
