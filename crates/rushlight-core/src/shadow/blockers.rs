//! One light's list of blockers.

use glam::{Vec2, Vec3};

use crate::{Lamp, Rect};

/// A one-sided edge, measured from the light's centre. It runs clockwise around the light and
/// shades the points on its left.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Blocker {
    /// Its start.
    pub from: Vec2,
    /// Its end.
    pub to: Vec2,
    /// What it does.
    pub role: Role,
    /// 0 if it is solid, and otherwise one more than its place in [`Shadows::finishes`]. For
    /// [`Role::Bounds`], the number of [inner](Role::is_inner) blockers that follow it.
    pub finish: u32,
}

/// What a blocker is made of, as far as one light goes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Finish {
    /// The share of each channel that it lets through.
    pub tint: Vec3,
    /// How tall it is.
    pub height: f32,
}

impl Finish {
    /// Opaque, and too tall for any light to pass over.
    pub const SOLID: Self = Self { tint: Vec3::ZERO, height: 1e18 };

    /// Whether some of the light passes over it.
    pub fn is_low(self) -> bool {
        self.height < Self::SOLID.height
    }
}

/// What a [`Blocker`] does. A concave shape must not shade its own face, so it comes as a group:
/// its `Bounds`, its `Outline`, any `Detail` or `Face`, then its `Owned` edges.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
pub enum Role {
    /// Blocks light. A solid one that passes through the disc only marks the full shadow behind
    /// it, for culling: other blockers draw that shadow.
    Plain,
    /// Starts a group. `from` and `to` are opposite corners of a box around the shape.
    Bounds,
    /// Blocks nothing. A point behind an odd number of these, seen from the centre, is inside.
    Outline,
    /// Blocks light from points that are not inside its group's outline.
    Owned,
    /// Like `Owned`, but it matters only within the bounds. Outside them, the shape's convex hull
    /// casts the same shadow with fewer edges.
    Detail,
    /// Blocks light only from points that are inside its group's outline.
    Face,
}

impl Role {
    /// Whether it matters only to points within its group's bounds.
    pub fn is_inner(self) -> bool {
        matches!(self, Self::Outline | Self::Detail | Self::Face)
    }
}

/// What shades one light.
///
/// A point sees the disc's rim, and the part of the rim that an edge hides from the centre is
/// dark. Such an edge is therefore replaced by a polygon that hugs that arc. Points within that
/// polygon's reach see the centre or nothing, so they have a list of their own.
#[derive(Clone, Debug, Default)]
pub struct Shadows {
    /// How far the light's centre is from its position. A disc may have been moved out of a wall
    /// or off an edge. For a sun, the centre is the middle of what was asked about.
    pub shift: Vec2,
    /// Blockers of the disc, for points at `core_radius` or further.
    pub outer: Vec<Blocker>,
    /// Blockers of the centre, for nearer points.
    pub core: Vec<Blocker>,
    /// 0 unless an edge overlaps the disc.
    pub core_radius: f32,
    /// Those of the blockers that are low or translucent.
    pub finishes: Vec<Finish>,
    /// The glowing sides of a line, or clockwise, of a polygon.
    pub sides: Vec<[Vec2; 2]>,
}

impl Shadows {
    pub(super) fn forget_blockers(&mut self) {
        self.outer.clear();
        self.core.clear();
        self.finishes.clear();
        self.core_radius = 0.0;
    }

    /// The radius of a disc around the centre that holds all of a lamp that is no sun.
    pub fn radius(&self, lamp: &Lamp) -> f32 {
        let corners = self.sides.as_flattened().iter();
        corners.map(|corner| corner.length()).reduce(f32::max).unwrap_or(lamp.radius)
    }

    /// What a blocker of this light is made of.
    pub fn finish_of(&self, blocker: &Blocker) -> Finish {
        blocker.finish.checked_sub(1).map_or(Finish::SOLID, |index| self.finishes[index as usize])
    }

    /// The blockers that `matters` passes, for points in `area`. A group whose face those points
    /// are not on becomes plain edges.
    pub fn narrowed(
        blockers: &[Blocker],
        area: Rect,
        matters: impl Fn(&Blocker) -> bool,
    ) -> Vec<Blocker> {
        let (mut kept, mut rest) = (Vec::with_capacity(blockers.len()), blockers);
        let mut is_on_group = false;
        while let Some(&blocker) = rest.split_off_first() {
            if blocker.role != Role::Bounds {
                let role = if is_on_group { blocker.role } else { Role::Plain };
                push_if(&mut kept, Blocker { role, ..blocker }, matters(&blocker));
                continue;
            }
            let inner = rest.split_off(..blocker.finish as usize).unwrap_or_default();
            let bounds = Rect { min: blocker.from, max: blocker.to };
            is_on_group = area.overlaps(bounds);
            if is_on_group {
                let start = kept.len();
                kept.push(blocker);
                match area.surrounds(bounds) {
                    true => kept.extend_from_slice(inner),
                    false => inner.iter().for_each(|it| push_if(&mut kept, *it, matters(it))),
                }
                count_inner(&mut kept[start..]);
            }
        }
        kept
    }
}

/// Which blockers are wanted follows no pattern, so a branch would often be guessed wrong.
#[inline]
pub(super) fn push_if(list: &mut Vec<Blocker>, blocker: Blocker, is_wanted: bool) {
    let length = list.len() + usize::from(is_wanted);
    list.push(blocker);
    list.truncate(length);
}

/// Tells a group's bounds how many inner blockers follow them.
pub(super) fn count_inner(group: &mut [Blocker]) {
    if let [bounds, inner @ ..] = group {
        bounds.finish = inner.len() as u32;
    }
}
