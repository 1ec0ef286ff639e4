//! A shape that is smaller than a light's disc shrinks away as the disc passes over it. At its true
//! size it would hide ever more of the rim from the centre, and in the end put the light out.
//!
//! Small shapes that touch are a heap. One that is wider than the disc's radius may be a wall or a
//! room of small boxes, so it keeps light in as any large shape does.

use glam::Vec2;
use rustc_hash::FxHashMap;

use super::{OccluderSet, Record, shapes::Tracing};
use crate::{LightShape, LightSource, Occluder, Rect};

/// Boxes touch if they are nearer than this.
const CONTACT: f32 = 1e-3;

pub(super) struct Pebbles<'a> {
    sets: &'a [(OccluderSet, bool)],
    light: &'a LightSource<'a>,
    tracing: Tracing,
    /// Whether the heap that a shape belongs to is small enough, or is that shape alone.
    known: FxHashMap<*const Occluder, bool>,
}

impl<'a> Pebbles<'a> {
    pub fn new(
        sets: &'a [(OccluderSet, bool)],
        light: &'a LightSource<'a>,
        tracing: Tracing,
    ) -> Self {
        Self { sets, light, tracing, known: FxHashMap::default() }
    }

    /// The share of its size that is left of a shape, whose `bounds` are measured from the light.
    pub fn scale(&mut self, shape: &Occluder, bounds: Rect) -> f32 {
        let gap = (bounds.gap_to(Vec2::ZERO.into()) * self.light.stretch).length();
        let radius = self.light.radius;
        let is_small =
            *self.light.shape == LightShape::Disc && self.is_small(self.bounds_of(shape));
        // One under the light must not put it out, whatever it touches.
        let shrinks = is_small && gap < radius && (gap == 0.0 || self.is_in_small_heap(shape));
        if shrinks { gap / radius } else { 1.0 }
    }

    /// A circle's are squashed.
    fn bounds_of(&self, shape: &Occluder) -> Rect {
        match *shape.shape() {
            Occluder::Circle { center, radius } => Rect::from(Vec2::ZERO)
                .grown(radius)
                .scaled(self.light.stretch.recip())
                .moved(center),
            _ => shape.bounds(),
        }
    }

    fn is_small(&self, bounds: Rect) -> bool {
        self.width_of(bounds) < 2.0 * self.light.radius
    }

    fn width_of(&self, bounds: Rect) -> f32 {
        (bounds.size() * self.light.stretch).max_element()
    }

    fn is_in_small_heap(&mut self, first: &Occluder) -> bool {
        if let Some(&is_small) = self.known.get(&std::ptr::from_ref(first)) {
            return is_small;
        }
        let (mut heap, mut bounds) = (vec![first], self.bounds_of(first));
        let (mut visited, mut is_small) = (0, true);
        self.known.insert(first, true);
        while is_small && let Some(&member) = heap.get(visited) {
            visited += 1;
            for other in self.small_shapes_in(self.bounds_of(member).grown(CONTACT)) {
                bounds = bounds.union(self.bounds_of(other));
                match self.known.insert(other, true) {
                    Some(true) => {}
                    earlier => {
                        heap.push(other);
                        is_small &= earlier.is_none() && self.width_of(bounds) < self.light.radius;
                    }
                }
            }
        }
        self.known.extend(heap.into_iter().map(|member| (std::ptr::from_ref(member), is_small)));
        is_small
    }

    fn small_shapes_in(&self, area: Rect) -> Vec<&'a Occluder> {
        let (mut found, mut stack) = (Vec::new(), Vec::new());
        for (set, _) in self.sets {
            set.visit_blocks(area, &mut stack, |block| {
                // A circle's polygon may fall a little short of it.
                let local = area.moved(-block.origin).grown(self.tracing.pixel);
                set.traced(block, self.tracing)
                    .visit_shapes(local, |_, place| found.push(&set.occluders()[place]));
            });
        }
        found.retain(|shape| {
            let blocks = Record::of(&shape.blocking()).material_for(self.light).is_some();
            let is_card = matches!(shape.shape(), Occluder::Card(_));
            blocks
                && !is_card
                && self.bounds_of(shape).overlaps(area)
                && self.is_small(self.bounds_of(shape))
        });
        found
    }
}
