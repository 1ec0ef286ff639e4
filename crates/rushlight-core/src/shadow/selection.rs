//! What shades one light, and how edges that overlap its disc are reshaped.

use std::{f32::consts::PI, ops::Range, sync::Arc};

use glam::Vec2;

use super::{Contents, Offset, Record, Role, Tree, polygon};
use crate::{LightShape, LightSource, Rect};

/// Edges stay this many radii from the centre, so that each is clearly outside the disc.
const RIM: f32 = 1.001;
/// The widest angle that one corner of the polygon around a dark arc may span.
const ARC_STEP: f32 = PI / 8.0;
/// The radii that such a polygon reaches: `RIM` / cos(`ARC_STEP` / 2).
const CORE: f32 = RIM * 1.019_592;
/// The chord of an arc narrower than this stays between the disc and its rim.
const FLAT_ARC: f32 = 0.08;

/// What shades one light, measured from its centre as it is drawn.
///
/// A point sees the disc's rim, and the part of the rim that an edge hides from the centre is
/// dark. Such an edge is therefore replaced by a polygon that hugs that arc. Points within that
/// polygon's reach see the centre or nothing, so they have a list of their own.
#[derive(Default)]
pub struct Selection {
    /// How far the light's centre is from its position. A disc may have been moved out of a wall
    /// or off an edge. For a sun, the centre is the middle of what was asked about.
    pub shift: Vec2,
    /// Whether the light is carried, or has been moved out of a wall.
    pub is_mounted: bool,
    /// The glowing sides of a line, or clockwise, of a polygon.
    pub sides: Vec<[Vec2; 2]>,
    /// What shades the disc, for points at `core_radius` or further.
    pub outer: Vec<Record>,
    /// What shades the centre, for nearer points.
    pub core: Vec<Record>,
    /// 0 unless an edge overlaps the disc.
    pub core_radius: f32,
    /// A [`Role::Link`] has its place among these as its `extra`.
    pub links: Vec<Link>,
}

/// Some records of a tree, as one light sees them.
pub struct Link {
    /// The tree.
    pub tree: Arc<Tree>,
    /// The records.
    pub range: Range<usize>,
    /// Where they lie.
    pub offset: Offset,
    /// Whether the tree is likely to be there in later frames.
    pub is_lasting: bool,
}

impl Selection {
    /// The kinds of edge that it may have.
    pub fn contents(&self) -> Contents {
        self.links.iter().fold(Contents::of(&self.outer), |all, link| all.and(link.tree.contents))
    }

    pub(super) fn forget_edges(&mut self) {
        self.outer.clear();
        self.core.clear();
        self.links.clear();
        self.core_radius = 0.0;
    }
}

/// Fills a [`Selection`] whose `shift` and `sides` are known.
pub(super) struct Collector<'a> {
    selection: &'a mut Selection,
    pub light: &'a LightSource<'a>,
    /// What overlaps this box may look different to this light than to others.
    pub near: Rect,
    /// Edges outside this box shade nothing that is wanted.
    area: Rect,
    /// Whether an edge came within `contact` of the centre, which leaves its side in doubt.
    pub touched: bool,
    contact: f32,
}

impl<'a> Collector<'a> {
    pub fn new(
        selection: &'a mut Selection,
        light: &'a LightSource<'a>,
        area: Rect,
        contact: f32,
    ) -> Self {
        selection.forget_edges();
        let near = match light.shape {
            LightShape::Sun(_) => Rect::EMPTY,
            LightShape::Disc => Rect::from(Vec2::ZERO).grown(light.radius * CORE + contact),
            _ => Rect::around(selection.sides.as_flattened().iter().copied()).grown(contact),
        };
        Self { selection, light, near, area, touched: false, contact }
    }

    /// Whether a shape in this box may hold a part of a glowing line or polygon.
    pub fn meets_sides(&self, bounds: Rect) -> bool {
        self.selection.sides.iter().any(|&side| Rect::around(side).overlaps(bounds))
    }

    /// Adds records that need no change for this light. If they are an outline, `role` says so.
    #[inline]
    pub fn link(&mut self, link: Link, role: Role) {
        if link.range.is_empty() {
            return;
        }
        let mut record = link.offset.placed(&link.tree.records[0]).with_role(Role::Link);
        record.flags |= if role.is_inner() { Record::IS_INNER } else { 0 };
        record.extra = self.selection.links.len() as u32;
        self.selection.links.push(link);
        self.selection.outer.push(record);
        if role == Role::Outline && self.near.overlaps(record.bounds()) {
            self.selection.core.push(record);
        }
    }

    /// Adds an edge, or a group's bounds.
    #[inline]
    pub fn add(&mut self, record: Record) {
        let (bounds, role) = (record.bounds(), record.role());
        let is_near = self.near.overlaps(bounds);
        if role == Role::Bounds || role == Role::Outline && self.area.overlaps(bounds) {
            self.selection.outer.push(record);
            self.selection.core.extend(is_near.then_some(record));
        } else if is_near && self.may_reshape(&record) {
            self.add_near(record);
        } else if self.area.overlaps(bounds) {
            self.selection.outer.push(record);
        }
    }

    /// Whether an edge like this one changes if it overlaps the light. A low one lies under it.
    pub fn may_reshape(&self, edge: &Record) -> bool {
        matches!(self.light.shape, LightShape::Disc)
            && edge.role() != Role::Outline
            && edge.material_for(self.light).is_some_and(|material| !material.is_low())
    }

    fn add_near(&mut self, edge: Record) {
        // The disc is round on the ground.
        let stretch = self.light.stretch;
        let [from, to] = edge.ends.map(|end| end * stretch);
        let Selection { outer, core, core_radius, .. } = self.selection;
        let (radius, distance) = (self.light.radius, polygon::nearest_to_origin(from, to).length());
        let hides_centre = from.perp_dot(to) > 0.0;
        self.touched |= distance < self.contact;
        if hides_centre && distance < radius * CORE {
            core.push(edge);
        }
        let rim = radius * RIM;
        if distance >= rim {
            return outer.push(edge);
        }

        *core_radius = radius * CORE;
        // A long edge's ends would drown the crossing points in rounding.
        let along = (to - from).as_dvec2().normalize();
        let foot = along.perp() * along.perp_dot(from.as_dvec2());
        let half_chord = (f64::from(rim).powi(2) - foot.length_squared()).max(0.0).sqrt();
        let on_rim = |end: Vec2, side: f64| match end.length() > rim {
            true => (true, (foot + along * half_chord * side).as_vec2()),
            false => (false, end.normalize_or(Vec2::X) * rim),
        };
        let [(starts_outside, entry), (ends_outside, exit)] = [on_rim(from, -1.0), on_rim(to, 1.0)];
        if hides_centre && starts_outside && ends_outside && distance < radius && edge.is_opaque() {
            outer.push(edge);
        }
        let mut add = |ends: [Vec2; 2]| {
            let drawn = Record { ends: ends.map(|end| end / stretch), ..edge };
            outer.extend((ends[0] != ends[1]).then_some(drawn));
        };
        if starts_outside {
            add([from, entry]);
        }
        if hides_centre {
            let mut last = entry;
            for corner in corners_around_arc(entry, exit).chain([exit]) {
                add([std::mem::replace(&mut last, corner), corner]);
            }
        }
        if ends_outside {
            add([exit, to]);
        }
    }
}

/// The inner corners of a polygon whose sides touch the arc. Seen from outside it, the polygon
/// covers exactly what the arc does.
fn corners_around_arc(start: Vec2, end: Vec2) -> impl Iterator<Item = Vec2> {
    let sweep = start.perp_dot(end).abs().atan2(start.dot(end));
    let count = if sweep < FLAT_ARC { 0 } else { (sweep / ARC_STEP).ceil() as u32 };
    let step = sweep / count as f32;
    (0..count).map(move |corner| {
        Vec2::from_angle((corner as f32 + 0.5) * step).rotate(start) / (step / 2.0).cos()
    })
}
