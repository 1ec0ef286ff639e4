//! Light and sight at any point, for gameplay.

mod gi;
mod horizon;
mod shade;
mod sight;

use std::sync::Arc;

use glam::{DVec2, IVec2, Vec2, Vec3};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use static_aabb2d_index::StaticAABB2DIndex;

use self::shade::Shade;
use crate::{
    Assets, Frame, Gi, InputError, JoinedWalls, Layers, Light, LightBlend, LightSource, Receiver,
    Rect, Sight, Sprite, Stand,
    gi::Scenery,
    shadow::{Casters, Shadows},
};

/// A sun's shadows are worked out for squares of this side.
const SUN_SQUARE: f32 = 128.0;

/// Answers for one frame, on screen or off, with no GPU. Keep it for many points: it works out
/// each light's shadows once, when a point first needs them.
pub struct Query<'a> {
    frame: &'a Frame,
    assets: &'a Assets,
    casters: Option<Casters<'a>>,
    /// Those whose faces take light.
    walls: Vec<JoinedWalls<'a>>,
    /// In the order of [`Kind`].
    lights: [LightSources<'a>; 3],
    /// The frame's, if it is to count.
    gi: Option<Gi>,
    scenery: FxHashMap<IVec2, Arc<Scenery<'a>>>,
}

struct LightSources<'a> {
    /// Each with the layers that it lights.
    list: Vec<(LightSource<'a>, Layers)>,
    /// For each light that was needed, for a sun each square, and by whether the point is raised or
    /// distant. `None` for a buried light.
    shadows: FxHashMap<(usize, IVec2, [bool; 2]), Option<Shade>>,
    index: Option<StaticAABB2DIndex<f32>>,
    stack: Vec<usize>,
    slack: f32,
}

impl<'a> LightSources<'a> {
    fn new(lights: impl Iterator<Item = (LightSource<'a>, Layers)>, slack: f32) -> Self {
        let lights: Vec<_> = lights.filter(|(light, _)| light.shines()).collect();
        let index = Rect::index(lights.iter().map(|(light, _)| light.bounds(slack)));
        Self { shadows: FxHashMap::default(), list: lights, index, stack: Vec::new(), slack }
    }
}

/// A point on the ground, and the share of its light that some other point takes.
type Source = (DVec2, f32);

/// Which lights a question is about.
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
        match frame.gi {
            Some(_) => frame.validate(assets)?,
            None => frame.validate_lighting(assets)?,
        }
        Ok(Self { gi: frame.gi, ..Self::of_valid(frame, assets) })
    }

    /// Leaves out global illumination, which is too slow for every cell of a fog's memory.
    pub(crate) fn of_valid(frame: &'a Frame, assets: &'a Assets) -> Self {
        let slack = Casters::greatest_shift(frame, assets) + 1.0;
        let lights = |subtracts: bool| {
            let is_meant = |light: &&Light| (light.blend == LightBlend::Subtract) == subtracts;
            let lights = frame.lights.iter().filter(is_meant);
            LightSources::new(
                lights.map(|light| (LightSource::of_light(light, frame), light.lights)),
                slack,
            )
        };
        let viewers =
            frame.viewers.iter().map(|viewer| (LightSource::of_viewer(viewer, frame), Layers::ALL));
        let kinds = [lights(false), lights(true), LightSources::new(viewers, slack)];
        let mut walls = frame.joined_walls(assets);
        walls.retain(|walls| walls.depth > 0.0);
        Self {
            frame,
            assets,
            casters: None,
            walls,
            lights: kinds,
            gi: None,
            scenery: FxHashMap::default(),
        }
    }

    /// The linear light on flat ground at a point, ambient included, before any dither. With
    /// global illumination, each point takes milliseconds.
    pub fn light(&mut self, point: Vec2) -> [f32; 3] {
        self.light_on(Layers::FIRST, point)
    }

    /// The same for something on other layers than the first.
    pub fn light_on(&mut self, layers: Layers, point: Vec2) -> [f32; 3] {
        self.light_at(layers, point.as_dvec2()).to_array()
    }

    /// The same for a point in the air, `height` above a ground point. Light passes over what is low
    /// enough, so a head can be in the sun while its feet are in shadow.
    pub fn light_above(&mut self, layers: Layers, ground: Vec2, height: f32) -> [f32; 3] {
        match height > 0.0 {
            true => self.light_of(layers, ground.as_dvec2(), &Receiver::at_height(height)),
            false => self.light_on(layers, ground),
        }
    }

    /// The light on the part of a sprite that is drawn at `point`, before any normal map. For a card
    /// or a block, that depends on the point's height and on which way it faces.
    pub fn light_on_sprite(
        &mut self,
        sprite: &Sprite,
        point: Vec2,
    ) -> Result<[f32; 3], InputError> {
        sprite.validate(self.assets).map_err(|error| error.about("sprite"))?;
        let depth = self.frame.depth_of(&sprite.style);
        if !sprite.stands() && sprite.rim == 0.0 && depth == 0.0 {
            return Ok(self.light_on(sprite.style.layers, point));
        }
        let stand = Stand::of(sprite, self.assets, Vec2::ZERO, self.casters());
        let receiver =
            Receiver { depth, ..stand.receiver_at(point - sprite.position - stand.foot) };
        let ground = sprite.position.as_dvec2() + (stand.foot + receiver.ground).as_dvec2();
        Ok(self.light_of(sprite.style.layers, ground, &receiver))
    }

    /// How clearly a point is seen now, from 0 to 1. Without fog, everything is.
    pub fn sight_level(&mut self, point: Vec2) -> f32 {
        if self.frame.fog.is_none() {
            return 1.0;
        }
        let point = point.as_dvec2();
        let sources = self.sources_of(point).into_iter();
        let level = sources.map(|(at, share)| self.clearest_view(at) * share).fold(0.0, f32::max);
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
        let fog = self.frame.fog_that_needs_light();
        fog.map_or(1.0, |fog| fog.litness(self.light_at(Layers::FIRST, point)))
    }

    /// The [`litness`](Self::litness) of every point in `area` lies between these. Finding them
    /// takes no shadows.
    pub(crate) fn litness_range(&mut self, area: Rect) -> [f32; 2] {
        let Some(fog) = self.frame.fog_that_needs_light() else { return [1.0; 2] };
        let area = area.grown(self.face_depth());
        let [added, taken] = [Kind::Adding, Kind::Subtracting].map(|kind| {
            let (mut sum, Rect { min, max }) = (Vec3::ZERO, area);
            if let LightSources { list: lights, index: Some(index), stack, slack, .. } =
                self.lights(kind)
            {
                let mut add = |place: usize| {
                    let light = &lights[place].0;
                    sum += light.strength * light.greatest_share(area, *slack);
                };
                index.visit_query_with_stack(min.x, min.y, max.x, max.y, &mut add, stack);
            }
            sum
        });
        let ambient = self.frame.ambient.rgb();
        [ambient - taken, ambient + added].map(|light| fog.litness(light))
    }

    /// No point takes its light from ground that is further away than this.
    pub(crate) fn face_depth(&self) -> f32 {
        self.walls.iter().map(|walls| walls.depth + walls.tile() / 4.0).fold(0.0, f32::max)
    }

    /// A light's edges for points in a box, or `None` if it is buried.
    pub(crate) fn shadows_of(&mut self, light: &LightSource, receivers: Rect) -> Option<Shadows> {
        self.casters().shadows(light, receivers)
    }

    fn casters(&mut self) -> &mut Casters<'a> {
        self.casters.get_or_insert_with(|| Casters::of(self.frame, self.assets))
    }

    fn light_of(&mut self, layers: Layers, ground: DVec2, receiver: &Receiver) -> [f32; 3] {
        let [added, taken] = [Kind::Adding, Kind::Subtracting]
            .map(|kind| self.lights_at(kind, layers, ground, Some(receiver)));
        let indirect = match receiver.depth > 0.0 {
            true => Vec3::ZERO,
            // A card stands on an edge of its own.
            false => self.gi_on_ground(ground + receiver.normal.as_dvec2() / 2.0),
        };
        let share = self.frame.depth.unwrap_or_default().light_at(receiver.depth);
        (self.frame.ambient.rgb() + (added + indirect - taken) * share).max(Vec3::ZERO).to_array()
    }

    fn light_at(&mut self, layers: Layers, point: DVec2) -> Vec3 {
        let mut sources = self.sources_of(point);
        if sources.len() > 1 && self.frame.fog.is_some() {
            self.dim_unseen_sides(&mut sources);
        }
        let [added, taken] = [Kind::Adding, Kind::Subtracting].map(|kind| {
            let has_gi = matches!(kind, Kind::Adding) && self.gi.is_some();
            if self.lights(kind).list.is_empty() && !has_gi {
                return Vec3::ZERO;
            }
            let light = |&(ground, share): &Source| {
                let indirect = if has_gi { self.gi_on_ground(ground) } else { Vec3::ZERO };
                (self.lights_at(kind, layers, ground, None) + indirect) * share
            };
            sources.iter().map(light).fold(Vec3::ZERO, Vec3::max)
        });
        (self.frame.ambient.rgb() + added - taken).max(Vec3::ZERO)
    }

    /// On the ground at a point, or on a receiver above it.
    fn lights_at(
        &mut self,
        kind: Kind,
        layers: Layers,
        point: DVec2,
        receiver: Option<&Receiver>,
    ) -> Vec3 {
        // Of the lights that show everywhere, and of those that hide in fog.
        let (mut sums, mut brightest) = ([Vec3::ZERO; 2], [Vec3::ZERO; 2]);
        self.visit(kind, layers, point, receiver, |light, share| {
            let (given, place) = (light.strength * share, usize::from(light.hides_in_fog));
            match light.competes {
                true => brightest[place] = brightest[place].max(given),
                false => sums[place] += given,
            }
        });
        let is_fogged = sums[1] + brightest[1] != Vec3::ZERO;
        let sight = if is_fogged { self.clearest_view(point) } else { 1.0 };
        sums[0] + sums[1] * sight + brightest[0].max(brightest[1] * sight)
    }

    fn clearest_view(&mut self, point: DVec2) -> f32 {
        let mut clearest = 0.0;
        self.visit(Kind::Viewers, Layers::ALL, point, None, |_, share| {
            clearest = share.x.max(clearest);
        });
        clearest
    }

    /// Gives each light near a point, with the share of it that arrives.
    fn visit(
        &mut self,
        kind: Kind,
        layers: Layers,
        point: DVec2,
        receiver: Option<&Receiver>,
        mut take: impl FnMut(&LightSource, Vec3),
    ) {
        let place @ Vec2 { x, y } = point.as_vec2();
        let mut nearby = SmallVec::<[usize; 32]>::new();
        if let LightSources { index: Some(index), stack, .. } = self.lights(kind) {
            index.visit_query_with_stack(x, y, x, y, &mut |light| nearby.push(light), stack);
        }
        let (assets, is_raised) = (self.assets, receiver.is_some());
        let receiver = receiver.copied().unwrap_or(Receiver::at_height(0.0));
        for index in nearby {
            let (light, lit_layers) = self.lights(kind).list[index];
            if !lit_layers.meets(layers) {
                continue;
            }
            let is_distant = receiver.depth > 0.0;
            let blocked_by = if is_distant { Layers::NONE } else { light.blocked_by };
            let light = LightSource { is_raised, blocked_by, ..light };
            let square = light.shape.sun().map(|_| (place / SUN_SQUARE).floor());
            let key = (index, square.unwrap_or_default().as_ivec2(), [is_raised, is_distant]);
            if !self.lights(kind).shadows.contains_key(&key) {
                let receivers = match square {
                    Some(min) => Rect { min: min * SUN_SQUARE, max: (min + 1.0) * SUN_SQUARE },
                    None => light.bounds(self.lights(kind).slack),
                };
                let shadows = self.shadows_of(&light, receivers).map(Shade::new);
                self.lights(kind).shadows.insert(key, shadows);
            }
            if let Some(Some(shade)) = self.lights(kind).shadows.get_mut(&key) {
                take(&light, shade.share_at(&light, point, &receiver, assets));
            }
        }
    }

    fn lights(&mut self, kind: Kind) -> &mut LightSources<'a> {
        &mut self.lights[kind as usize]
    }

    /// Where a point takes its light and sight from: itself, and in a wall, the foot of each side
    /// that reaches it. The brightest counts.
    fn sources_of(&self, point: DVec2) -> SmallVec<[Source; 4]> {
        let mut sources = smallvec::smallvec![(point, 1.0)];
        for walls in self.walls.iter().filter(|it| it.contains(point - it.position.as_dvec2())) {
            walls.visit_faces(point, Rect::from(Vec2::ZERO), |start, face| {
                let foot = point + (start + face.foot(-start.dot(face.along))).as_dvec2();
                let share = face.share_at(-start, walls.depth);
                sources.extend((share > 0.0).then_some((foot, share)));
            });
        }
        sources
    }

    /// A side's light shows no more clearly than that side is seen, as in `walls.wgsl`.
    fn dim_unseen_sides(&mut self, sources: &mut [Source]) {
        let views: SmallVec<[f32; 4]> = sources.iter().map(|it| self.clearest_view(it.0)).collect();
        let level = sources.iter().zip(&views).map(|(it, view)| it.1 * view).fold(0.0, f32::max);
        for ((_, share), view) in sources.iter_mut().zip(views).skip(1) {
            *share *= if view < level { view / level } else { 1.0 };
        }
    }
}
