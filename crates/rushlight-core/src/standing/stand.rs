//! Where each pixel of a standing drawing is, and how much of a light it takes there.
//! `lighting/standing/panel.wgsl` and `facing.wgsl` in the renderer are the same.

use std::sync::Arc;

use glam::{Affine2, DVec2, Vec2, Vec3};
use smallvec::SmallVec;

use super::{Footprint, Span, Stencil};
use crate::{Assets, LightSource, Rect, Sprite, TileSprite, WallTile, shadow::Casters, smoothstep};

/// Ground points keep this far within an outline, where its own shadow does not fall.
const INSET: f32 = 1.0 / 16.0;
/// Taller than any drawing.
const ENDLESS: f32 = 1e18;
/// A mounted light is on a face if it is nearer to its plane than this.
const MOUNT: f32 = 1.0;

/// What a drawing, or a pixel of it, turns to the lights.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
#[doc(hidden)]
pub enum Facing {
    /// It lies on the ground, and takes all of each.
    Ground,
    /// It faces +y.
    Card,
    /// A block's side.
    Face,
    /// A block's top.
    Top,
}

/// How one sprite stands. Points are measured from `foot`.
#[derive(Clone, Debug)]
#[doc(hidden)]
pub struct Stand {
    /// From the sprite's position.
    pub foot: Vec2,
    /// Moves all of its ground points, out of a wall or into its trunk.
    pub shift: Vec2,
    /// For a block, `Face`.
    pub facing: Facing,
    /// Its columns, from left to right. There is at least one.
    pub spans: SmallVec<[Span; 2]>,
    /// No pixel is higher.
    pub height: f32,
    /// As [`Sprite::backlight`].
    pub backlight: f32,
    /// What lies within this box is itself, or its trunk, and does not shade it.
    pub own: Rect,
    /// Whether what is drawn below its front edge takes the light on that edge.
    pub is_pinned: bool,
    /// Above 0 for a wall, whose faces take the light this far before them on the ground, and whose top
    /// takes that of the wall at its ground.
    pub standoff: f32,
    /// The share of its height by which its top is drawn above its ground.
    pub top_shift: f32,
    /// The light on its edges.
    pub rim: Option<Rim>,
}

/// How a sprite's edges take a light behind it.
#[derive(Clone, Debug)]
#[doc(hidden)]
pub struct Rim {
    /// As [`Sprite::rim`].
    pub strength: f32,
    /// Its opaque texels.
    pub stencil: Arc<Stencil>,
    /// Finds a drawn point among the stencil's cells.
    pub cell_from_offset: Affine2,
    /// How many cells wide it is.
    pub width: f32,
}

/// A point that takes light.
#[derive(Clone, Copy, Debug)]
#[doc(hidden)]
pub struct Receiver {
    /// From its stand's foot.
    pub ground: Vec2,
    /// Above that.
    pub height: f32,
    /// What it turns to the lights.
    pub facing: Facing,
    /// Of a face.
    pub normal: Vec2,
    /// As [`Stand::backlight`].
    pub backlight: f32,
    /// As [`Stand::own`], but from `ground`.
    pub own: Rect,
    /// Points out of the picture on its edges, and is as long as the rim is strong there.
    pub rim: Vec2,
    /// That of its [drawing](crate::Frame::depth_of).
    pub depth: f32,
}

impl Stand {
    /// How far within an outline its ground points keep.
    pub const INSET: f32 = INSET;
    /// How near to a face's plane a light is mounted on it.
    pub const MOUNT: f32 = MOUNT;
    const FLAT: [Span; 1] = [level([-ENDLESS, ENDLESS], -ENDLESS)];

    /// A picture that lies on the ground.
    fn flat(foot: Vec2, backlight: f32) -> Self {
        Self {
            foot,
            shift: Vec2::ZERO,
            facing: Facing::Ground,
            spans: SmallVec::from_slice(&Self::FLAT),
            height: 0.0,
            backlight,
            own: Rect::EMPTY,
            is_pinned: false,
            standoff: 0.0,
            top_shift: 1.0,
            rim: None,
        }
    }

    /// Stands it up as a card of this width, whose foot lies at `place` in the world.
    fn into_card(mut self, place: DVec2, width: f32, among: &mut Casters) -> Self {
        let foothold = among.foothold(place, width);
        self.spans[0] = level(foothold.columns, 0.0);
        let own = foothold.trunk.union(Vec2::ZERO.into()).grown(INSET);
        let (shift, is_pinned) = (foothold.shift, foothold.is_tight);
        Self { facing: Facing::Card, height: ENDLESS, shift, own, is_pinned, ..self }
    }

    fn into_block(mut self, footprint: &Footprint, scale: Vec2) -> Self {
        self.spans = footprint.spans.iter().map(|span| span.scaled(scale)).collect();
        if scale.x < 0.0 {
            self.spans.reverse();
        }
        let own =
            Rect::around(footprint.outline().iter().map(|corner| corner * scale)).grown(INSET);
        Self { facing: Facing::Face, height: footprint.height() * scale.y, own, ..self }
    }

    /// That of a standing tile, which is drawn `parallax_shift` from its position.
    pub fn of_tile(tile: &TileSprite, parallax_shift: Vec2, among: &mut Casters) -> Self {
        let TileSprite { sprite, wall } = tile;
        let Some(WallTile { footprint, origin, is_drawn_in_place, standoff }) = wall else {
            let place = sprite.position.as_dvec2() + parallax_shift.as_dvec2();
            let width = sprite.size.unwrap_or_default().x;
            return Self::flat(Vec2::ZERO, sprite.backlight).into_card(place, width, among);
        };
        let mut stand = Self::flat(*origin, 1.0).into_block(footprint, Vec2::ONE);
        if *is_drawn_in_place {
            // The wall goes on above its lowest tile.
            stand.spans.iter_mut().for_each(|span| span.back = [-ENDLESS; 2]);
        }
        let standoff = standoff / among.tracing.foreshortening;
        Self { standoff, top_shift: f32::from(!is_drawn_in_place), ..stand }
    }

    /// That of a valid sprite, which is drawn `parallax_shift` from its position.
    pub fn of(sprite: &Sprite, assets: &Assets, parallax_shift: Vec2, among: &mut Casters) -> Self {
        let (picture, size) = sprite.picture_and_size(assets);
        let footprint = sprite.footprint.filter(|_| sprite.stands());
        let foot = if footprint.is_some() { Vec2::ZERO } else { sprite.foot_offset(size) };
        let mut stand = Self::flat(foot, sprite.backlight);
        if let Some(footprint) = footprint {
            stand = stand.into_block(&assets.footprints[footprint], sprite.block_scale());
            stand.height += sprite.lift;
        } else if sprite.stands() {
            let place = sprite.position.as_dvec2() + (foot + parallax_shift).as_dvec2();
            stand = stand.into_card(place, size.x * sprite.scale.x.abs(), among);
        }
        if sprite.rim > 0.0 {
            let (stencil, offset_from_cell) = sprite.stencil(picture, assets, foot);
            let width = (stencil.size.min_element() as f32 / 12.0).round().max(2.0);
            let is_sound = offset_from_cell.matrix2.determinant().abs() > 1e-12;
            stand.rim = is_sound.then(|| Rim {
                strength: sprite.rim,
                cell_from_offset: offset_from_cell.inverse(),
                stencil,
                width,
            });
        }
        stand
    }

    /// From its first column to its last.
    pub fn columns(&self) -> [f32; 2] {
        [self.spans[0].x[0], self.spans[self.spans.len() - 1].x[1]]
    }

    /// A box around the ground points of all that is drawn within `area`.
    pub fn ground_under(&self, area: Rect) -> Rect {
        let [first, last] = self.columns();
        let columns = [area.min.x, area.max.x].map(|x| x.max(first).min(last));
        let rows = match self.facing {
            Facing::Ground => [area.min.y, area.max.y],
            Facing::Card => [0.0, if self.is_pinned { 0.0 } else { area.max.y.max(0.0) }],
            Facing::Face | Facing::Top => {
                let back = if self.top_shift > 0.0 { self.own.min.y } else { area.min.y };
                [back.min(self.own.min.y), self.own.max.y.max(area.max.y)]
            }
        };
        let [min, max] = [0, 1].map(|end| Vec2::new(columns[end], rows[end]));
        Rect { min, max }.grown(INSET + self.standoff).moved(self.shift)
    }

    /// What is drawn at this offset from the foot. It must be no wall.
    pub fn receiver_at(&self, drawn: Vec2) -> Receiver {
        let [first, last] = self.columns();
        let x = drawn.x.min(last - INSET).max(first + INSET);
        let span = self.spans.iter().rfind(|span| span.x[0] <= x).unwrap_or(&self.spans[0]);
        let share = ((x - span.x[0]) / (span.x[1] - span.x[0]).max(1e-9)).min(1.0);
        let [front, back, lean] =
            [span.front, span.back, span.lean].map(|[a, b]| a + (b - a) * share);

        let above = front - drawn.y;
        let (height, inset) = (above.min(self.height).max(0.0), INSET.min((front - back) / 2.0));
        let y = match above >= 0.0 || self.is_pinned {
            true => (drawn.y + height).max(back + inset).min(front - inset),
            false => drawn.y,
        };
        let facing = match self.facing {
            Facing::Face if above < 0.0 => Facing::Ground,
            Facing::Face if above >= self.height => Facing::Top,
            facing => facing,
        };
        let ground = Vec2::new(x, y) + self.shift;
        Receiver {
            ground,
            height,
            facing,
            normal: Vec2::new(lean, (1.0 - lean * lean).max(0.0).sqrt()),
            backlight: self.backlight,
            own: self.own.moved(-ground),
            rim: self.rim.as_ref().map_or(Vec2::ZERO, |rim| rim.at(drawn)),
            depth: 0.0,
        }
    }
}

/// Columns whose ground is one row.
const fn level(x: [f32; 2], y: f32) -> Span {
    Span { x, front: [y; 2], back: [y; 2], lean: [0.0; 2] }
}

impl Rim {
    /// The slope of the stencil's coverage, downhill.
    fn at(&self, drawn: Vec2) -> Vec2 {
        let (cell, half) = (self.cell_from_offset.transform_point2(drawn), self.width / 2.0);
        let slope = |way: Vec2| {
            let side = |sign: f32| {
                let middle = cell.floor() + 0.5 + way * half * sign;
                self.stencil.covered(middle, Vec2::splat(half))
            };
            side(-1.0) - side(1.0)
        };
        let in_cells = Vec2::new(slope(Vec2::X), slope(Vec2::Y));
        let way = (self.cell_from_offset.matrix2.transpose() * in_cells).normalize_or_zero();
        way * in_cells.length() * self.strength
    }
}

impl Receiver {
    /// A point in the air, which takes light from all sides.
    pub(crate) fn at_height(height: f32) -> Self {
        let (ground, normal, rim) = Default::default();
        let (facing, own) = (Facing::Ground, Rect::EMPTY);
        Self { ground, height, facing, normal, backlight: 1.0, own, rim, depth: 0.0 }
    }

    /// With its normal and its own box on the ground, where a light measures them.
    pub(crate) fn stretched(self, stretch: Vec2) -> Self {
        let normal = (self.normal / stretch).normalize_or_zero();
        Self { normal, own: self.own.scaled(stretch), ..self }
    }

    /// The share that it takes of a light, from whose nearest point it lies `offset` away.
    pub(crate) fn share_of(&self, light: &LightSource, offset: Vec2, is_mounted: bool) -> f32 {
        let sun = light.sun();
        let to_light = sun.map_or((-offset).extend(light.height), |sun| {
            let (sine, cosine) = sun.elevation.to_radians().sin_cos();
            (-sun.way() * cosine).extend(sine)
        });
        let along_ground = sun.map_or(-offset, |sun| -sun.way()).normalize_or_zero();
        let before = smoothstep(to_light.normalize_or(Vec3::Z).y / 0.75 + 1.0);
        let share = match self.facing {
            Facing::Ground => 1.0,
            Facing::Card => self.backlight + (1.0 - self.backlight) * before,
            Facing::Face if is_mounted && self.normal.dot(offset).abs() < MOUNT => 1.0,
            Facing::Face => (2.0 * self.normal.dot(along_ground)).clamp(0.0, 1.0),
            Facing::Top if sun.is_some() => 1.0,
            Facing::Top => (2.0 * light.height / self.height.max(1e-9) - 1.0).clamp(0.0, 1.0),
        };
        // Seen from the side, every light is behind a picture, and is where it is drawn.
        let rise = to_light.z - if sun.is_some() { 0.0 } else { self.height };
        let (behind, as_drawn) = match self.facing {
            Facing::Ground => (1.0, along_ground / light.stretch),
            _ => (1.0 - before, to_light.truncate() / light.stretch - Vec2::Y * rise),
        };
        share + behind * self.rim.dot(as_drawn.normalize_or_zero()).max(0.0)
    }
}
