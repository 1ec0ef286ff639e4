//! One light's edges as a plain list, for the CPU to evaluate.

use glam::Vec2;

use super::{
    OccluderMaterial, Record, Role, Selection, Tree, cards::TurnedCard, casters::Search, polygon,
};
use crate::{LightSource, RaySlope, Rect};

/// A one-sided edge, measured on the ground from the light's centre. It runs clockwise around the
/// light and shades the points on its left.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct ShadowEdge {
    pub from: Vec2,
    pub to: Vec2,
    /// Never a branch or a link.
    pub role: Role,
    /// 0 if it is solid, and otherwise one more than its place in [`Shadows::materials`]. For
    /// [`Role::Bounds`], the number of [inner](Role::is_inner) edges that follow it.
    pub material: u32,
}

/// A [`Selection`] with its links followed, and only the edges that face its light. All but its
/// shift is measured on the ground.
#[derive(Clone, Debug, Default)]
pub(crate) struct Shadows {
    pub shift: Vec2,
    pub is_mounted: bool,
    pub outer: Vec<ShadowEdge>,
    pub core: Vec<ShadowEdge>,
    pub core_radius: f32,
    /// Those of the edges that are low or translucent.
    pub materials: Vec<OccluderMaterial>,
    pub sides: Vec<[Vec2; 2]>,
    /// For sight there are none: they are edges among the others.
    pub cards: Vec<TurnedCard>,
}

impl Shadows {
    pub(super) fn flattened(selection: Selection, search: &Search) -> Self {
        let Selection { shift, is_mounted, sides, outer, core, core_radius, links } = selection;
        let stretched = |side: [Vec2; 2]| side.map(|end| end * search.light.stretch);
        let sides = sides.into_iter().map(stretched).collect();
        let mut shadows = Self { shift, is_mounted, sides, core_radius, ..Self::default() };
        let radius = shadows.radius(search.light);
        [shadows.outer, shadows.core] = [outer, core].map(|records| {
            let Self { materials, cards, sides, .. } = &mut shadows;
            let (edges, slope) = (Vec::new(), search.light.ray_slope());
            let mut list = List { edges, materials, cards, sides, search, slope, radius, group: 0 };
            for record in &records {
                if record.role() == Role::Link {
                    let link = &links[record.extra as usize];
                    link.tree.walk(link.range.clone(), |_, it| match it.is_card() {
                        true => list.take_card(&link.offset.placed(it), &link.tree),
                        false => list.take(&link.offset.placed(it)),
                    });
                } else {
                    list.take(record);
                }
            }
            list.edges
        });
        shadows
    }

    /// The radius of a disc around the centre that holds all of a light that is no sun.
    pub fn radius(&self, light: &LightSource) -> f32 {
        let corners = self.sides.as_flattened().iter();
        corners.map(|corner| corner.length()).reduce(f32::max).unwrap_or(light.radius)
    }

    /// What an edge of this light is made of.
    pub fn material_of(&self, edge: &ShadowEdge) -> OccluderMaterial {
        let place = edge.material.checked_sub(1);
        place.map_or(OccluderMaterial::SOLID, |place| self.materials[place as usize])
    }

    /// The edges that `matters` passes, for points in `area`. A group whose face those points
    /// are not on becomes plain edges.
    pub fn narrowed(
        edges: &[ShadowEdge],
        area: Rect,
        matters: impl Fn(&ShadowEdge) -> bool,
    ) -> Vec<ShadowEdge> {
        let (mut kept, mut rest) = (Vec::with_capacity(edges.len()), edges);
        let mut is_on_group = false;
        while let Some(&edge) = rest.split_off_first() {
            if edge.role != Role::Bounds {
                let role = if is_on_group { edge.role } else { Role::Plain };
                push_if(&mut kept, ShadowEdge { role, ..edge }, matters(&edge));
                continue;
            }
            let inner = rest.split_off(..edge.material as usize).unwrap_or_default();
            let bounds = Rect { min: edge.from, max: edge.to };
            is_on_group = area.overlaps(bounds);
            if is_on_group {
                let start = kept.len();
                kept.push(edge);
                match area.surrounds(bounds) {
                    true => kept.extend_from_slice(inner),
                    false => inner.iter().for_each(|it| push_if(&mut kept, *it, matters(it))),
                }
                kept[start].material = (kept.len() - start - 1) as u32;
            }
        }
        kept
    }
}

/// A list that is being flattened.
struct List<'a> {
    edges: Vec<ShadowEdge>,
    materials: &'a mut Vec<OccluderMaterial>,
    cards: &'a mut Vec<TurnedCard>,
    sides: &'a [[Vec2; 2]],
    search: &'a Search<'a>,
    slope: RaySlope,
    radius: f32,
    /// The place of the last group's bounds.
    group: usize,
}

impl List<'_> {
    #[inline]
    fn is_met(&self, record: &Record) -> bool {
        let length = || self.slope.last(record.acting_height().max(0.0));
        let (Search { area, corridor, .. }, bounds) = (self.search, record.bounds());
        area.overlaps(bounds) && corridor.is_none_or(|it| it.holds(bounds.corners(), length()))
    }

    /// Turns a card to the light, if it matters. It holds nothing.
    fn take_card(&mut self, record: &Record, tree: &Tree) -> bool {
        let (light, foot) =
            (self.search.light, record.bounds().center() * self.search.light.stretch);
        let nearest =
            self.sides.iter().map(|&[a, b]| polygon::nearest_to_origin(a - foot, b - foot));
        let nearest = nearest.min_by(|a, b| a.length_squared().total_cmp(&b.length_squared()));
        let source = nearest.map_or(Vec2::ZERO, |step| foot + step);
        let way = light.sun().map_or(foot - source, |sun| sun.way());
        let is_in_row = record.flags & Record::IS_IN_ROW != 0;
        let matters = self.is_met(record) && record.material_for(light).is_some();
        let Some(right) = TurnedCard::right_for(way, is_in_row).filter(|_| matters) else {
            return false;
        };
        let (card, record) = &tree.cards[record.extra as usize];
        if light.is_sight {
            for run in card.opaque_at(light.height) {
                let [a, b] = run.map(|x| foot + right * x);
                let (from, to) = if a.perp_dot(b) > 0.0 { (a, b) } else { (b, a) };
                self.edges.push(ShadowEdge { from, to, role: Role::Plain, material: 0 });
            }
        } else {
            let (record, stencil) = (*record, card.stencil.clone());
            self.cards.push(TurnedCard { foot, source, right, is_in_row, record, stencil });
        }
        false
    }

    /// Adds a record if it matters, and says whether what it holds may.
    #[inline]
    fn take(&mut self, record: &Record) -> bool {
        let Search { light, corridor, .. } = *self.search;
        let (role, is_met) = (record.role(), self.is_met(record));
        let [mut from, mut to] = record.ends.map(|end| end * light.stretch);
        if role == Role::Bounds {
            self.group = self.edges.len();
            self.edges.push(ShadowEdge { from, to, role, material: 0 });
        }
        if !is_met || !record.is_edge() {
            return is_met;
        }
        let (way, radius) = corridor.map_or((from, self.radius), |it| (it.way, it.spread));
        let facing = way.perp_dot(to - from);
        let grazes = facing.powi(2) < radius.powi(2) * from.distance_squared(to);
        // A ray that climbs from the light is lowest where it enters a shape.
        let may_be_entered = light.is_raised
            && corridor.is_none()
            && matches!(role, Role::Plain | Role::Owned)
            && record.flags & Record::IS_THIN == 0
            && record.is_opaque()
            && record.height < light.top()
            && self.slope.last(record.height) > 1.0;
        let turns = facing < 0.0 && (role == Role::Outline || may_be_entered && !grazes);
        if turns {
            (from, to) = (to, from);
        }
        if (role == Role::Outline || facing > 0.0 || grazes || turns)
            && let Some(material) = record.material_for(light)
        {
            let is_solid = material == OccluderMaterial::SOLID || role == Role::Outline;
            if !is_solid && self.materials.last() != Some(&material) {
                self.materials.push(material);
            }
            let material = if is_solid { 0 } else { self.materials.len() as u32 };
            self.edges.push(ShadowEdge { from, to, role, material });
            if role.is_inner() {
                self.edges[self.group].material += 1;
            }
        }
        true
    }
}

/// Which edges are wanted follows no pattern, so a branch would often be guessed wrong.
#[inline]
fn push_if(list: &mut Vec<ShadowEdge>, edge: ShadowEdge, is_wanted: bool) {
    let length = list.len() + usize::from(is_wanted);
    list.push(edge);
    list.truncate(length);
}
