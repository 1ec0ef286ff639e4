//! One light's share at points, with its edges narrowed once it is asked often.

use glam::{DVec2, Vec2, Vec3};

use crate::{
    Assets, LightSource, Receiver, Rect,
    shadow::{ShadowEdge, Shadows},
};

/// The square of a light's reach is cut into this many cells each way.
const CELLS: usize = 12;
/// Narrowing for one point costs more than it saves, so it starts after this many.
const PATIENCE: u32 = 32;

pub(super) struct Shade {
    shadows: Shadows,
    questions: u32,
    /// For each cell that was asked about, the outer edges that matter to it.
    cells: Vec<Option<Box<[ShadowEdge]>>>,
}

impl Shade {
    pub fn new(shadows: Shadows) -> Self {
        Self { shadows, questions: 0, cells: Vec::new() }
    }

    /// The share of each channel of its light that a receiver takes above a point in the world.
    pub fn share_at(
        &mut self,
        light: &LightSource,
        point: DVec2,
        receiver: &Receiver,
        assets: &Assets,
    ) -> Vec3 {
        let from_position = point - light.position.as_dvec2();
        let snapped = |side: f32| (from_position / f64::from(side) + 0.5).floor() * f64::from(side);
        let measured = light.snap.map_or(from_position, snapped);
        let offset = (measured - self.shadows.shift.as_dvec2()).as_vec2() * light.stretch;
        let receiver = &receiver.stretched(light.stretch);
        let from_light = self.shadows.offset_from_light(light, offset);
        let share = light.unshaded(from_light, assets)
            * receiver.share_of(light, from_light, self.shadows.is_mounted);
        if share == 0.0 {
            return Vec3::ZERO;
        }
        let is_sun = light.shape.sun().is_some();
        let on_cookie = if is_sun { from_position.as_vec2() * light.stretch } else { offset };
        let cookie = light.cookie_at(on_cookie, assets);
        self.questions = self.questions.saturating_add(1);
        let cell = (self.questions > PATIENCE && !is_sun).then(|| self.narrow_for(light, offset));
        let outer = cell.and_then(|cell| self.cells[cell].as_deref());
        let seen =
            self.shadows.seen_from(light, offset, receiver, outer.unwrap_or(&self.shadows.outer));
        share * cookie * seen * self.shadows.past_cards(light, offset, receiver)
    }

    /// Fills the cell of a point within reach, and returns its place.
    fn narrow_for(&mut self, light: &LightSource, offset: Vec2) -> usize {
        let glow = self.shadows.radius(light);
        let half = light.extent() + if self.shadows.sides.is_empty() { 0.0 } else { glow };
        let side = 2.0 * half / CELLS as f32;
        let cell = ((offset + half) / side).as_usizevec2().min([CELLS - 1; 2].into());
        let place = cell.y * CELLS + cell.x;
        self.cells.resize(CELLS * CELLS, None);
        self.cells[place].get_or_insert_with(|| {
            let area = Rect::from((cell.as_vec2() + 0.5) * side - half).grown(0.501 * side);
            Shadows::narrowed(&self.shadows.outer, area, ShadowEdge::between(area, glow)).into()
        });
        place
    }
}
