//! One light's edges as a plain list, for the CPU to evaluate.

use glam::Vec2;

use super::{OccluderMaterial, Record, Role, Selection, casters::Search};
use crate::{LightSource, Rect};

/// A one-sided edge, measured from the light's centre. It runs clockwise around the light and
/// shades the points on its left.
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

/// A [`Selection`] with its links followed, and only the edges that face its light.
#[derive(Clone, Debug, Default)]
pub(crate) struct Shadows {
    pub shift: Vec2,
    pub outer: Vec<ShadowEdge>,
    pub core: Vec<ShadowEdge>,
    pub core_radius: f32,
    /// Those of the edges that are low or translucent.
    pub materials: Vec<OccluderMaterial>,
    pub sides: Vec<[Vec2; 2]>,
}

impl Shadows {
    pub(super) fn flattened(selection: Selection, search: &Search) -> Self {
        let Selection { shift, sides, outer, core, core_radius, links } = selection;
        let mut shadows = Self { shift, sides, core_radius, ..Self::default() };
        let radius = shadows.radius(search.light);
        [shadows.outer, shadows.core] = [outer, core].map(|records| {
            let materials = &mut shadows.materials;
            let mut list = List { edges: Vec::new(), materials, search, radius, group: 0 };
            for record in &records {
                if record.role() == Role::Link {
                    let link = &links[record.extra as usize];
                    link.tree.walk(link.range.clone(), |_, it| list.take(&link.offset.placed(it)));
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
    search: &'a Search<'a>,
    radius: f32,
    /// The place of the last group's bounds.
    group: usize,
}

impl List<'_> {
    /// Adds a record if it matters, and says whether what it holds may.
    #[inline]
    fn take(&mut self, record: &Record) -> bool {
        let Search { light, area, corridor, .. } = *self.search;
        let (role, bounds, [mut from, mut to]) = (record.role(), record.bounds(), record.ends);
        let length = || light.ray_slope().last(record.acting_height().max(0.0));
        let is_met = area.overlaps(bounds)
            && corridor.is_none_or(|corridor| corridor.holds(bounds.corners(), length()));
        if role == Role::Bounds {
            self.group = self.edges.len();
            self.edges.push(ShadowEdge { from, to, role, material: 0 });
        }
        if !is_met || !record.is_edge() {
            return is_met;
        }
        let (way, radius) = corridor.map_or((from, self.radius), |it| (it.way, it.spread));
        let facing = way.perp_dot(to - from);
        if role == Role::Outline && facing < 0.0 {
            (from, to) = (to, from);
        }
        let grazes = facing.powi(2) < radius.powi(2) * from.distance_squared(to);
        if (role == Role::Outline || facing > 0.0 || grazes)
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
