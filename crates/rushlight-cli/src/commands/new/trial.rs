//! A map that is loaded with some walls, and the camera and exposure that suit it.

use std::path::Path;

use rushlight::{Camera, Color, Drawing, Frame, Rect, Sprite, UVec2, Vec2, orbit, uvec2, vec2};
use rushlight_scene::{LoadOptions, MapSurvey, Scene};

use super::walls::{Filter, joined};
use crate::failure::Result;

pub const SIZE: UVec2 = uvec2(1280, 720);
/// The linear brightness of the lighter parts of art that needs no more exposure.
const PLAIN_ART: f32 = 0.3;

pub struct Trial {
    scene: Scene,
    frame: Frame,
    pub map: MapSurvey,
}

impl Trial {
    pub fn new(path: &Path, walls: &[Filter]) -> Result<Self> {
        let overrides = vec![format!("map.0.occluders=[{}]", joined(walls))];
        let scene = Scene::load_with(path, &LoadOptions { size: Some(SIZE), overrides })?;
        let mut frame = Frame::default();
        scene.fill(0.0, &mut frame);
        let map = scene.survey_map(0).expect("a map on its own is its scene's first");
        Ok(Self { scene, frame, map })
    }

    fn is_in_wall(&self, point: Vec2) -> bool {
        self.frame.is_in_wall(point, self.scene.assets())
    }

    /// A layer that fills the map is a backdrop, whatever its name.
    pub fn leaves_room(&self) -> bool {
        let points = points_in(self.map.bounds);
        points.iter().filter(|&&point| !self.is_in_wall(point)).count() * 20 > points.len()
    }

    /// The brightest linear channel of the chosen drawings, at each point where they show.
    fn levels(&self, points: &[Vec2], is_chosen: fn(&&Drawing) -> bool) -> Vec<Option<f32>> {
        let drawings = self.frame.drawings.iter().filter(is_chosen).cloned().collect();
        let colors =
            Frame { drawings, ..Frame::default() }.unlit_colors(points, self.scene.assets());
        colors.iter().map(|it| (it.w > 0.5).then(|| it.truncate().max_element() / it.w)).collect()
    }

    /// Art that is painted dark already would be lost under dim light. It is judged by its lighter
    /// parts, and also without its background, so that a dark one burns no bright art out.
    pub fn exposure(&self, camera: &Camera) -> f32 {
        let view = camera.visible_bounds(SIZE).intersection(self.map.bounds);
        let points = points_in(view);
        let backdrop =
            self.map.background.map(|[r, g, b, _]| Color::srgb8(r, g, b).rgb().max_element());
        let art = upper_quartile(self.levels(&points, is_art).into_iter().flatten());
        let picture = self.levels(&points, |_| true).into_iter().filter_map(|it| it.or(backdrop));
        let picture = upper_quartile(picture);
        let level = art.into_iter().chain(picture).reduce(f32::max).unwrap_or(PLAIN_ART);
        ((PLAIN_ART / level).clamp(1.0, 3.0) * 4.0).round() / 4.0
    }

    /// With no mouse the torch is in the middle of the view, so that must be open ground.
    pub fn camera(&self) -> Camera {
        let (bounds, tile) = (self.map.bounds, self.map.cell.min_element());
        // On a wall's very edge, its tile would pass for open ground.
        let points: Vec<_> = points_in(bounds).iter().map(|it| it.round() + 0.5).collect();
        let shown = |is_chosen| -> Vec<_> {
            let levels = self.levels(&points, is_chosen);
            points.iter().zip(levels).filter_map(|(&point, level)| level.and(Some(point))).collect()
        };
        // Where there are tiles, they are the level, and images only surround it.
        let tiled = shown(|drawing| matches!(drawing, Drawing::Tiles(_)));
        let painted = if tiled.is_empty() { shown(is_art) } else { tiled };
        let middle = match painted.is_empty() {
            true => bounds.center(),
            false => Rect::around(painted.iter().copied()).center(),
        };
        let cost = |&(point, level): &(Vec2, Option<f32>)| {
            let ring = (0..8).map(|step| point + orbit(step.into(), 8.0, 0.0) * tile);
            let crowding = ring.filter(|&point| self.is_in_wall(point)).count() as f32;
            let is_deserted = painted.iter().all(|art| art.distance(point) > 4.0 * tile);
            let detour = point.distance(middle) / tile + 2.0 * crowding;
            (self.is_in_wall(point), level.is_none(), is_deserted, (detour * 16.0) as u32)
        };
        // Whole zooms keep pixel art crisp. A map is cut off rather than made tiny, and so is one
        // that nearly fits the next zoom.
        let least = if tile >= 64.0 { 0.5 } else { (32.0 / tile).round().max(1.0) };
        let zoom = (Camera::fitting(bounds, SIZE).zoom + 0.25).floor().max(least);
        let samples = points.iter().copied().zip(self.levels(&points, |_| true));
        let center = samples.min_by_key(cost).map_or(middle, |(point, _)| point.floor());
        Camera { center, zoom, rotation: 0.0 }
    }
}

/// A plain rectangle is no art, but a background such as an LDtk level's colour.
fn is_art(drawing: &&Drawing) -> bool {
    !matches!(drawing, Drawing::Sprite(Sprite { image: None, .. }))
}

/// Points all over an area, its very middle among them.
fn points_in(area: Rect) -> Vec<Vec2> {
    let shares = || (-24..=24).map(|step| step as f32 / 49.0);
    let row = |y| shares().map(move |x| area.center() + vec2(x, y) * area.size());
    shares().flat_map(row).collect()
}

fn upper_quartile(levels: impl Iterator<Item = f32>) -> Option<f32> {
    let mut levels: Vec<_> = levels.collect();
    levels.sort_by(f32::total_cmp);
    levels.get(levels.len() * 3 / 4).copied()
}
