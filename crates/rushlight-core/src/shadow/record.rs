//! The one kind of entry in a [`Tree`](super::Tree), which the device reads as it is.

use bytemuck::{Pod, Zeroable};
use glam::{DVec2, Vec2, Vec3};

use crate::{Blocking, Layers, LightSource, Rect};

/// What a [`Record`] does. A concave shape must not shade its own face, so it comes as a group:
/// its `Bounds`, its `Outline`, any `Detail` or `Face`, then its `Owned` edges.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
pub enum Role {
    /// An edge that blocks light. A solid one that passes through the disc only marks the full
    /// shadow behind it, for culling: other edges draw that shadow.
    Plain,
    /// A box that starts a group. The records that it counts matter only to points within it.
    Bounds,
    /// Blocks nothing. A point behind an odd number of these, seen from the centre, is inside.
    Outline,
    /// Blocks light from points that are not inside its group's outline.
    Owned,
    /// Like `Owned`, but it matters only within the bounds. Outside them, the shape's convex hull
    /// casts the same shadow with fewer edges.
    Detail,
    /// Blocks light only from points that are inside its group's outline, however low it is.
    Face,
    /// A box around the records that it counts, which are skipped where it casts no shadow.
    Branch,
    /// Stands for a range of another tree's records.
    Link,
}

impl Role {
    /// Whether it matters only to points within its group's bounds.
    pub(super) fn is_inner(self) -> bool {
        matches!(self, Self::Outline | Self::Detail | Self::Face)
    }
}

/// What an edge is made of, as far as one light goes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct OccluderMaterial {
    /// The share of each channel that it lets through.
    pub tint: Vec3,
    /// How tall it is.
    pub height: f32,
}

impl OccluderMaterial {
    /// Opaque, and too tall for any light to pass over.
    pub const SOLID: Self = Self { tint: Vec3::ZERO, height: 1e18 };

    /// Whether some of the light passes over it.
    pub fn is_low(self) -> bool {
        self.height < Self::SOLID.height
    }
}

/// An edge, or a box around the records that follow it. An edge shades the points on its left.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Record {
    /// An edge's start and end, or a box's least and greatest corner.
    pub ends: [Vec2; 2],
    /// Its [`Role`] and flags, and above 16 bits an edge's blue tint.
    pub flags: u32,
    /// The layers that it shadows.
    pub layers: u32,
    /// For a box, that of the tallest thing in it.
    pub height: f32,
    /// An edge's red and green tint, or the number of records that a box holds.
    pub extra: u32,
}

impl Record {
    /// The bits of `flags` that hold the role.
    pub const ROLE_BITS: u32 = 7;
    /// It is opaque enough to block sight.
    pub const BLOCKS_SIGHT: u32 = 1 << 3;
    /// A branch that holds one whole shape.
    pub(super) const IS_SHAPE: u32 = 1 << 4;
    /// A link to edges of an inner role.
    pub(super) const IS_INNER: u32 = 1 << 5;
    /// A plain one that is no edge, but the box that a card turns in. Its `extra` is its place
    /// among its tree's cards.
    pub const IS_CARD: u32 = 1 << 6;
    /// A card that does not turn.
    pub const IS_IN_ROW: u32 = 1 << 7;
    /// An edge of a line, which has no inside for a ray to enter.
    pub const IS_THIN: u32 = 1 << 8;
    /// The height of a box that matters only to the points within it.
    pub(super) const FLAT: f32 = -1.0;

    /// An edge of no length that blocks in this way, to make others from.
    #[inline]
    pub(crate) fn of(blocking: &Blocking) -> Self {
        let (tint, height) = (blocking.transmittance(), blocking.height);
        // Glass must not round to black, which is another kind of thing.
        let [red, green, blue] = (tint * 65535.0).to_array().map(|it| (it + 0.999) as u32);
        let blocks_sight = blocking.opacity >= 0.5 && blocking.tint.rgb() == Vec3::ZERO;
        let is_there = height != Some(0.0) && tint != Vec3::ONE;
        Self {
            ends: [Vec2::ZERO; 2],
            flags: blue.min(0xffff) << 16 | if blocks_sight { Self::BLOCKS_SIGHT } else { 0 },
            layers: if is_there { blocking.layers.0 } else { 0 },
            height: height.unwrap_or(OccluderMaterial::SOLID.height),
            extra: green.min(0xffff) << 16 | red.min(0xffff),
        }
    }

    /// A box that holds no records yet.
    #[inline]
    pub(super) fn around(Rect { min, max }: Rect, role: Role, layers: u32, height: f32) -> Self {
        Self { ends: [min, max], flags: role as u32, layers, height, extra: 0 }
    }

    #[inline]
    pub(super) fn with_role(self, role: Role) -> Self {
        Self { flags: self.flags & !Self::ROLE_BITS | role as u32, ..self }
    }

    /// What it does.
    #[inline]
    pub fn role(&self) -> Role {
        use Role::*;
        [Plain, Bounds, Outline, Owned, Detail, Face, Branch, Link]
            [(self.flags & Self::ROLE_BITS) as usize]
    }

    /// How many of the records after it lie within it.
    #[inline]
    pub(super) fn count(&self) -> usize {
        if matches!(self.role(), Role::Bounds | Role::Branch) { self.extra as usize } else { 0 }
    }

    #[inline]
    pub(super) fn is_edge(&self) -> bool {
        !matches!(self.role(), Role::Bounds | Role::Branch | Role::Link)
    }

    /// Whether it stands for a card.
    #[inline]
    pub fn is_card(&self) -> bool {
        self.flags & Self::IS_CARD != 0
    }

    #[inline]
    pub(super) fn is_inner(&self) -> bool {
        self.role().is_inner() || self.flags & Self::IS_INNER != 0
    }

    #[inline]
    pub(super) fn is_opaque(&self) -> bool {
        self.flags >> 16 == 0 && self.extra == 0
    }

    #[inline]
    pub(super) fn bounds(&self) -> Rect {
        let [from, to] = self.ends;
        Rect { min: from.min(to), max: from.max(to) }
    }

    /// The height that decides how far it acts.
    #[inline]
    pub(super) fn acting_height(&self) -> f32 {
        match self.role() {
            Role::Outline | Role::Face => OccluderMaterial::SOLID.height,
            _ => self.height,
        }
    }

    /// What an edge does to a light, if anything. `read_edge` in `walk.wgsl` is the same.
    #[inline]
    pub(crate) fn material_for(&self, light: &LightSource) -> Option<OccluderMaterial> {
        let is_above = self.height >= light.top();
        let matters = Layers(self.layers).meets(light.blocked_by)
            && (!light.is_sight || is_above && self.flags & Self::BLOCKS_SIGHT != 0);
        let tint = [self.extra & 0xffff, self.extra >> 16, self.flags >> 16];
        matters.then(|| OccluderMaterial {
            tint: Vec3::from(tint.map(|it| if light.is_sight { 0.0 } else { it as f32 / 65535.0 })),
            height: if is_above { OccluderMaterial::SOLID.height } else { self.acting_height() },
        })
    }
}

/// Takes a point from a tree's origin to a light's centre.
///
/// The first step is by whole units and so is exact. That keeps points precise far from the world's
/// origin, and makes a corner that two trees share the same point in both.
#[derive(Clone, Copy, Debug)]
pub struct Offset(pub [Vec2; 2]);

impl Offset {
    #[inline]
    pub(super) fn between(origin: DVec2, center: DVec2) -> Self {
        let whole = center.as_i64vec2().as_dvec2();
        Self([origin - whole, whole - center].map(|step| step.as_vec2()))
    }

    #[inline]
    pub(super) fn place(self, point: Vec2) -> Vec2 {
        point + self.0[0] + self.0[1]
    }

    /// A box in the tree that holds one around the light, in spite of rounding.
    #[inline]
    pub(super) fn unplaced(self, area: Rect) -> Rect {
        let area = area.moved(-self.0[1]).moved(-self.0[0]);
        area.grown(4.0 * f32::EPSILON * (area.min.abs().max(area.max.abs()).max_element() + 1.0))
    }

    #[inline]
    pub(super) fn placed(self, record: &Record) -> Record {
        Record { ends: record.ends.map(|end| self.place(end)), ..*record }
    }
}
