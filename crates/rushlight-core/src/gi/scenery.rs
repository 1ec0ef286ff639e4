//! Casts single rays through a part of a frame.

use glam::{DVec2, Vec2, Vec3, vec2};
use smallvec::{SmallVec, smallvec};
use static_aabb2d_index::StaticAABB2DIndex;

use super::paint::{Paint, Stamp};
use crate::{
    Assets, Blending, Frame, Rect,
    shadow::{Barrier, Face},
};

/// How far before an edge its light is measured, and how far behind it its colour.
const STANDOFF: f32 = 0.25;
const SKIN: f32 = 0.75;
/// A ray looks at an emitter at least this often, in shares of its side. From afar it strides.
const LOOKS: f32 = 64.0;

/// Everything is measured from [`viewpoint`](Self::viewpoint).
pub(crate) struct Scenery<'a> {
    pub viewpoint: DVec2,
    look: (Blending, &'a Assets),
    barriers: Vec<Barrier>,
    stamps: Vec<Stamp<'a>>,
    /// Places in `stamps`.
    emitters: Vec<usize>,
    barrier_tree: Option<StaticAABB2DIndex<f32>>,
    stamp_tree: Option<StaticAABB2DIndex<f32>>,
    emitter_tree: Option<StaticAABB2DIndex<f32>>,
}

/// What a ray brings back.
pub(crate) struct Arrival {
    pub emitted: Vec3,
    /// Where it met a painted edge, and the share of the light there that comes back.
    pub bounce: Option<(Vec2, Vec3)>,
}

/// A stretch of a ray, by distance from its start.
#[derive(Clone, Copy)]
enum Stretch {
    Emitter { end: f32, stride: f32 },
    Glass(f32),
}

impl<'a> Scenery<'a> {
    /// How far a ray goes.
    pub const REACH: f32 = 2048.0;

    /// For rays that start within `slack` of `viewpoint`.
    pub fn new(frame: &'a Frame, assets: &'a Assets, viewpoint: DVec2, slack: f32) -> Self {
        let reach = Self::REACH + slack;
        let barriers = Barrier::around(frame, assets, viewpoint, Vec2::splat(reach), 1.0);
        let stamps = Stamp::around(frame, assets, viewpoint, reach);
        let emitters: Vec<_> = (0..stamps.len()).filter(|&it| stamps[it].emits(assets)).collect();
        Self {
            viewpoint,
            look: (frame.effective_blending(), assets),
            barrier_tree: Rect::index(barriers.iter().map(|it| Rect::around(it.ends).grown(0.01))),
            stamp_tree: Rect::index(stamps.iter().map(|stamp| stamp.bounds)),
            emitter_tree: Rect::index(emitters.iter().map(|&stamp| stamps[stamp].bounds)),
            barriers,
            stamps,
            emitters,
        }
    }

    pub fn has_emitters(&self) -> bool {
        !self.emitters.is_empty()
    }

    pub fn paint_at(&self, point @ Vec2 { x, y }: Vec2) -> Paint {
        let mut found = self.stamp_tree.as_ref().map_or(Vec::new(), |tree| tree.query(x, y, x, y));
        found.sort_unstable();
        let (mut paint, mut clear) = (Paint::default(), Vec2::ONE);
        for stamp in found.into_iter().rev() {
            self.stamps[stamp].show_behind((&mut paint, &mut clear), point, self.look);
            if clear == Vec2::ZERO {
                break;
            }
        }
        paint
    }

    /// `coverage` is that of the paint at `start`, and `way` a unit vector.
    pub fn cast(&self, start: Vec2, way: Vec2, mut coverage: f32) -> Arrival {
        let mut stretches = SmallVec::<[(f32, Stretch); 16]>::new();
        let (mut length, mut inward) = (Self::REACH, None);
        along_ray(&self.barrier_tree, start, way, |barrier| {
            let Barrier { ends, faces } = self.barriers[barrier];
            let ([a, b], side) = (ends.map(|end| end - start), ends[1] - ends[0]);
            let distance = a.perp_dot(side) / way.perp_dot(side);
            let crosses = (way.perp_dot(a) > 0.0) != (way.perp_dot(b) > 0.0);
            if crosses && (0.0..length).contains(&distance) {
                match faces[usize::from(side.perp_dot(way) < 0.0)] {
                    Face::Exit => {}
                    Face::Glass(clear) => stretches.push((distance, Stretch::Glass(clear))),
                    Face::Inner | Face::Bare => (length, inward) = (distance, None),
                    Face::Painted => (length, inward) = (distance, side.perp().try_normalize()),
                }
            }
            length
        });
        along_ray(&self.emitter_tree, start, way, |emitter| {
            let placement = self.stamps[self.emitters[emitter]].own_from_local;
            let step = placement.transform_vector2(way);
            let own = Rect::new(0.0, 0.0, 1.0, 1.0);
            let [from, end] = own.span(placement.transform_point2(start), step.recip());
            if from < end {
                let stride = step.length_recip() / LOOKS;
                stretches.push((from, Stretch::Emitter { end: end.min(length), stride }));
            }
            length
        });
        stretches.retain(|(from, _)| *from < length);
        stretches.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));

        let (mut emitted, mut clear, mut reached) = (Vec3::ZERO, 1.0, 0.0);
        for (from, stretch) in stretches {
            let (end, stride) = match stretch {
                Stretch::Emitter { end, stride } => (end, stride),
                Stretch::Glass(share) => {
                    clear *= share;
                    continue;
                }
            };
            if from > reached + stride {
                coverage = 0.0;
            }
            reached = from.max(reached);
            while reached < end && clear > 0.0 {
                let next = (reached + stride.min(1.0).max(reached / LOOKS).max(1e-3)).min(end);
                let paint = self.paint_at(start + way * reached.midpoint(next));
                if paint.coverage > coverage {
                    let stopped = ((paint.coverage - coverage) / (1.0 - coverage)).clamp(0.0, 1.0);
                    emitted += clear * stopped * paint.emission / paint.coverage;
                    clear *= 1.0 - stopped;
                }
                (coverage, reached) = (paint.coverage, next);
            }
        }
        let bounce = inward.filter(|_| clear > 0.0).map(|inward| {
            let paint = self.paint_at(start + way * length + inward * SKIN);
            emitted += clear * paint.emission;
            (start + way * (length - STANDOFF).max(0.0), clear * paint.albedo)
        });
        Arrival { emitted, bounce }
    }
}

/// Visits each item whose box a ray meets. `visit` says how long the ray still is.
fn along_ray(
    tree: &Option<StaticAABB2DIndex<f32>>,
    start: Vec2,
    way: Vec2,
    mut visit: impl FnMut(usize) -> f32,
) {
    let Some(tree) = tree.as_ref().filter(|tree| tree.count() > 0) else { return };
    let (boxes, per_step, mut length) = (tree.all_boxes(), way.recip(), Scenery::REACH);
    let mut stack: SmallVec<[_; 32]> = smallvec![(boxes.len() - 1, tree.level_bounds().len() - 1)];
    while let Some((first, level)) = stack.pop() {
        let nodes = first..(first + tree.node_size()).min(tree.level_bounds()[level]);
        for (it, &index) in boxes[nodes.clone()].iter().zip(&tree.all_box_indices()[nodes]) {
            let bounds = Rect { min: vec2(it.min_x, it.min_y), max: vec2(it.max_x, it.max_y) };
            let [from, to] = bounds.span(start, per_step);
            match level.checked_sub(1) {
                _ if from > to.min(length) => {}
                Some(below) => stack.push((index, below)),
                None => length = visit(index),
            }
        }
    }
}
