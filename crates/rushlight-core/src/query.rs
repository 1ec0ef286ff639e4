//! Light and sight at any point, for gameplay.

use glam::{DVec2, Vec2, Vec3};
use static_aabb2d_index::StaticAABB2DIndex;

use crate::{
    Assets, Frame, InputError, Lamp, LightBlend, PlacedWalls, Rect, Sight,
    lamp::smoothstep,
    shadow::{Casters, Shadows, polygon},
};

/// Answers for one frame, on screen or off, with no GPU. Keep it for many points: it works out
/// each light's shadows once, when a point first needs them.
pub struct Query<'a> {
    frame: &'a Frame,
    assets: &'a Assets,
    casters: Option<Casters<'a>>,
    /// In the order of [`Kind`].
    lamps: [Lamps<'a>; 3],
}

struct Lamps<'a> {
    lamps: Vec<Lamp<'a>>,
    /// Unset until needed, and then `None` for a buried lamp.
    shadows: Vec<Option<Option<Shadows>>>,
    index: Option<StaticAABB2DIndex<f32>>,
    stack: Vec<usize>,
}

impl<'a> Lamps<'a> {
    fn new(lamps: impl Iterator<Item = Lamp<'a>>, slack: f32) -> Self {
        let lamps: Vec<Lamp> = lamps.filter(|lamp| lamp.reach > 0.0).collect();
        let index = Rect::index(lamps.iter().map(|lamp| lamp.bounds(slack)));
        Self { shadows: vec![None; lamps.len()], lamps, index, stack: Vec::new() }
    }
}

/// Which lamps a question is about.
#[derive(Clone, Copy)]
enum Kind {
    Adding,
    Subtracting,
    Viewers,
}

impl<'a> Query<'a> {
    /// A point counts as seen from this level up.
    pub const SEEN: f32 = 0.5;

    /// Checks the frame and gets ready to answer.
    pub fn new(frame: &'a Frame, assets: &'a Assets) -> Result<Self, InputError> {
        frame.validate_lighting(assets)?;
        Ok(Self::of_valid(frame, assets))
    }

    pub(crate) fn of_valid(frame: &'a Frame, assets: &'a Assets) -> Self {
        let slack = Casters::greatest_shift(frame, assets) + 1.0;
        let lights = |blend| {
            Lamps::new(
                frame.lights.iter().filter(|light| light.blend == blend).map(Lamp::from),
                slack,
            )
        };
        let viewers = Lamps::new(frame.viewers.iter().map(Lamp::from), slack);
        let lamps = [lights(LightBlend::Add), lights(LightBlend::Subtract), viewers];
        Self { frame, assets, casters: None, lamps }
    }

    /// The linear light at a point, ambient included, before any dither.
    pub fn light(&mut self, point: Vec2) -> [f32; 3] {
        self.light_at(point.as_dvec2()).to_array()
    }

    /// How clearly a point is seen now, from 0 to 1. Without fog, everything is.
    pub fn sight_level(&mut self, point: Vec2) -> f32 {
        if self.frame.fog.is_none() {
            return 1.0;
        }
        let point = point.as_dvec2();
        let level =
            self.with_walls(point, |query, point| Vec3::splat(query.line_of_sight(point))).x;
        if level > 0.0 { level * self.litness(point) } else { 0.0 }
    }

    /// Whether a point is in sight, remembered or unexplored.
    pub fn sight(&mut self, point: Vec2) -> Sight {
        let memory = self.frame.fog.and_then(|fog| self.assets.fog_memories.get(fog.memory?));
        if self.sight_level(point) >= Self::SEEN {
            Sight::Visible
        } else if memory.is_some_and(|memory| memory.least_level_around(point) >= Self::SEEN) {
            Sight::Remembered
        } else {
            Sight::Unexplored
        }
    }

    /// How far a point is lit well enough to be seen, from 0 to 1.
    pub(crate) fn litness(&mut self, point: DVec2) -> f32 {
        match self.frame.fog.map(|fog| fog.needs_light) {
            Some(needed) if needed > 0.0 => {
                smoothstep(2.0 * self.light_at(point).max_element() / needed - 1.0)
            }
            _ => 1.0,
        }
    }

    /// A lamp's blockers, or `None` if it is buried.
    pub(crate) fn shadows_of(&mut self, lamp: &Lamp) -> Option<Shadows> {
        let everywhere = Rect { min: Vec2::NEG_INFINITY, max: Vec2::INFINITY };
        let casters = self
            .casters
            .get_or_insert_with(|| Casters::new(self.frame, self.assets, everywhere, 1.0));
        let mut shadows = Shadows::default();
        casters.find(lamp, everywhere, &mut shadows).then_some(shadows)
    }

    fn light_at(&mut self, point: DVec2) -> Vec3 {
        let [added, taken] = [Kind::Adding, Kind::Subtracting].map(|kind| {
            if self.lamps(kind).lamps.is_empty() {
                return Vec3::ZERO;
            }
            self.with_walls(point, |query, point| query.lights_on_ground(kind, point))
        });
        (self.frame.ambient.rgb() + added - taken).max(Vec3::ZERO)
    }

    fn lights_on_ground(&mut self, kind: Kind, point: DVec2) -> Vec3 {
        let (mut open, mut hidden) = (Vec3::ZERO, Vec3::ZERO);
        self.visit(kind, point, |lamp, share| {
            *(if lamp.hides_in_fog { &mut hidden } else { &mut open }) += lamp.strength * share;
        });
        let is_fogged = hidden != Vec3::ZERO && self.frame.fog.is_some();
        open + hidden * if is_fogged { self.line_of_sight(point) } else { 1.0 }
    }

    fn line_of_sight(&mut self, point: DVec2) -> f32 {
        let mut clearest = 0.0;
        self.visit(Kind::Viewers, point, |_, share| clearest = share.max(clearest));
        clearest
    }

    /// Gives each lamp near a point, with the share of it that arrives.
    fn visit(&mut self, kind: Kind, point: DVec2, mut take: impl FnMut(&Lamp, f32)) {
        let Vec2 { x, y } = point.as_vec2();
        let mut nearby = smallvec::SmallVec::<[usize; 32]>::new();
        if let Lamps { index: Some(index), stack, .. } = self.lamps(kind) {
            index.visit_query_with_stack(x, y, x, y, &mut |lamp| nearby.push(lamp), stack);
        }
        let assets = self.assets;
        for index in nearby {
            let lamp = self.lamps(kind).lamps[index];
            if self.lamps(kind).shadows[index].is_none() {
                self.lamps(kind).shadows[index] = Some(self.shadows_of(&lamp));
            }
            let Some(Some(shadows)) = &self.lamps(kind).shadows[index] else { continue };
            let offset = (point - lamp.position.as_dvec2()).as_vec2();
            let offset = lamp.snap.map_or(offset, |side| (offset / side + 0.5).floor() * side)
                - shadows.shift;
            let share = lamp.unshaded(offset, assets);
            if share > 0.0 {
                take(&lamp, share * shadows.visibility(offset, lamp.radius));
            }
        }
    }

    fn lamps(&mut self, kind: Kind) -> &mut Lamps<'a> {
        &mut self.lamps[kind as usize]
    }

    /// A point in a wall also takes what is measured at the foot of each side near it.
    fn with_walls(&mut self, point: DVec2, measure: impl Fn(&mut Self, DVec2) -> Vec3) -> Vec3 {
        let mut brightest = measure(self, point);
        let (frame, assets) = (self.frame, self.assets);
        for placed in frame.walls.iter().filter(|placed| placed.depth > 0.0) {
            let (walls, local) = (&assets.walls[placed.walls], point - placed.position.as_dvec2());
            if !walls.contains(local) {
                continue;
            }
            let depth = placed.depth * walls.tile();
            let outlines = walls.outlines_in(Rect::from(local.as_vec2()).grown(depth));
            for [start, end] in outlines.flat_map(|outline| outline.sides_from(local)) {
                let fade =
                    PlacedWalls::fade(polygon::nearest_to_origin(start, end).length() / depth);
                if fade > 0.0 {
                    let run = -start.dot((end - start).normalize_or_zero());
                    let foot = point + walls.ground_before([start, end], run).as_dvec2();
                    brightest = brightest.max(measure(self, foot) * fade);
                }
            }
        }
        brightest
    }
}
