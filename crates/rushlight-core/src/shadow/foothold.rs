//! Finds a card some ground on which nothing that it stands in shades it.

use glam::{DVec2, Vec2};

use super::{Casters, Offset, Record, polygon, shapes::Kind};
use crate::{Footing, Occluder, Rect, Stand};

/// A trunk is looked for this far behind the foot, since it often ends at the base line.
const TRUNK_DEPTH: f32 = 0.5;

/// Where a card takes its light. All is measured from its foot.
pub(crate) struct Foothold {
    pub shift: Vec2,
    /// Columns beyond these take the light of the nearer one.
    pub columns: [f32; 2],
    /// A box around the occluder under its foot, which may be empty.
    pub trunk: Rect,
    /// Whether it may not stray from its base line.
    pub is_tight: bool,
}

impl Casters<'_> {
    /// For a card of this width.
    pub(crate) fn foothold(&mut self, foot: DVec2, width: f32) -> Foothold {
        let columns = [-crate::MAX_COORDINATE, crate::MAX_COORDINATE];
        let mut foothold =
            Foothold { shift: Vec2::ZERO, columns, trunk: Rect::EMPTY, is_tight: false };
        self.stand_in_trunk(foot, width, &mut foothold);
        self.keep_out_of_walls(foot, width, &mut foothold);
        foothold
    }

    /// A closed shape does not shade its own face, so a tree takes the light within its trunk.
    fn stand_in_trunk(&mut self, foot: DVec2, width: f32, foothold: &mut Foothold) {
        let Self { sets, tracing, shape, stack, .. } = self;
        let (shift, mut found) = (Vec2::NEG_Y * TRUNK_DEPTH, None);
        let point = foot + shift.as_dvec2();
        for (set, _) in sets.iter().filter(|(set, _)| set.has_shapes()) {
            set.visit_blocks(point.as_vec2().into(), stack, |block| {
                let offset = Offset::between(block.origin.as_dvec2(), point);
                let traced = set.traced(block, *tracing);
                traced.visit_shapes(offset.unplaced(Vec2::ZERO.into()), |_, place| {
                    let occluder = &set.occluders()[place];
                    if matches!(occluder.shape(), Occluder::Card(_))
                        || occluder.blocking().shades_itself
                        || occluder.bounds().size().x > width
                    {
                        return;
                    }
                    shape.trace(occluder, block.origin, traced.tracing);
                    shape.corners.iter_mut().for_each(|corner| *corner = offset.place(*corner));
                    if shape.kind != Kind::Open && shape.surrounds_origin() {
                        let sides = shape.outlines().flat_map(polygon::edges).map(Into::into);
                        let bounds = Rect::around(shape.corners.iter().copied());
                        found = Some((gap_around_origin(sides), bounds.moved(shift)));
                    }
                });
            });
        }
        if let Some((columns, trunk)) = found {
            *foothold = Foothold { shift, columns, trunk, is_tight: true };
        }
    }

    /// A foot in a wall steps out as a light does, and a base line ends where it meets one.
    fn keep_out_of_walls(&mut self, foot: DVec2, width: f32, foothold: &mut Foothold) {
        let is_solid = |edge: Record| edge.layers != 0 && edge.is_opaque();
        let walls = self.walls.iter().filter(|walls| is_solid(Record::of(&walls.blocking)));
        let point = foot + foothold.shift.as_dvec2();
        self.sides.clear();
        for walls in walls.clone() {
            let area = Rect::from(Vec2::ZERO).grown(walls.tile());
            let area = area.union(Rect::new(-width / 2.0, 0.0, width, 0.0));
            super::walls::visit_sides(walls, point, area, |side| self.sides.push(side));
        }
        // Of the two sides at a corner, the one that the point is more squarely off decides.
        let nearness = |&[a, b]: &[Vec2; 2]| {
            let depth = (b - a).normalize_or_zero().perp_dot(-a);
            (polygon::nearest_to_origin(a, b).length() - 1e-3 * depth.abs(), depth)
        };
        let nearest = self.sides.iter().map(nearness).min_by(|a, b| a.0.total_cmp(&b.0));
        let Some((distance, depth)) = nearest else { return };
        let mut step = Vec2::ZERO;
        if (depth > 0.0 || distance < Stand::INSET)
            && let Footing::Moved(out) = Footing::among(walls, point)
        {
            step = out;
        }
        let [left, right] =
            gap_around_origin(self.sides.iter().map(|side| side.map(|end| end - step)));
        foothold.columns = [foothold.columns[0].max(left), foothold.columns[1].min(right)];
        (foothold.shift, foothold.is_tight) = (foothold.shift + step, true);
    }
}

/// Where the nearest sides to the left and the right of the origin cross its row.
fn gap_around_origin(sides: impl Iterator<Item = [Vec2; 2]>) -> [f32; 2] {
    let crossing = sides.filter(|[a, b]| (a.y <= 0.0) != (b.y <= 0.0));
    let places = crossing.map(|[a, b]| a.x - (b.x - a.x) * a.y / (b.y - a.y));
    places.fold([-crate::MAX_COORDINATE, crate::MAX_COORDINATE], |[left, right], x| {
        if x < 0.0 { [left.max(x), right] } else { [left, right.min(x)] }
    })
}
