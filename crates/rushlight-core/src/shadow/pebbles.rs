//! A shape that is smaller than a light's disc shrinks away as the disc passes over it. At its true
//! size it would hide ever more of the rim from the centre, and in the end put the light out.
//!
//! Small shapes that touch are a heap. One that is wider than the disc's radius may be a wall or a
//! room of small boxes, so it keeps light in as any large shape does.

use glam::Vec2;
use rustc_hash::FxHashMap;

use super::shapes::{Shape, Shapes};
use crate::{Lamp, LightShape, Rect};

/// Boxes touch if they are nearer than this.
const CONTACT: f32 = 1e-3;

pub(super) struct Pebbles<'a> {
    shapes: &'a Shapes,
    light: &'a Lamp<'a>,
    /// Whether the heap that a shape belongs to is small enough, or is that shape alone.
    known: FxHashMap<usize, bool>,
}

impl<'a> Pebbles<'a> {
    pub fn new(shapes: &'a Shapes, light: &'a Lamp<'a>) -> Self {
        Self { shapes, light, known: FxHashMap::default() }
    }

    /// The share of its size that is left of a shape, whose `bounds` are measured from the light.
    pub fn scale(&mut self, shape: usize, bounds: Rect) -> f32 {
        let gap = bounds.gap_to(Vec2::ZERO.into()).length();
        let is_small =
            *self.light.shape == LightShape::Disc && self.is_small(self.shapes.list[shape].bounds);
        // One under the light must not put it out, whatever it touches.
        let shrinks = is_small && (gap == 0.0 || self.is_in_small_heap(shape));
        if shrinks { (gap / self.light.radius).min(1.0) } else { 1.0 }
    }

    fn is_small(&self, bounds: Rect) -> bool {
        bounds.size().max_element() < 2.0 * self.light.radius
    }

    fn is_in_small_heap(&mut self, first: usize) -> bool {
        if let Some(&is_small) = self.known.get(&first) {
            return is_small;
        }
        let (mut heap, mut bounds) = (vec![first], self.shapes.list[first].bounds);
        let (mut touching, mut stack, mut visited, mut is_small) =
            (Vec::new(), Vec::new(), 0, true);
        self.known.insert(first, true);
        while is_small && let Some(&member) = heap.get(visited) {
            visited += 1;
            let around = self.shapes.list[member].bounds.grown(CONTACT);
            self.shapes.find(around, &mut touching, &mut stack);
            for &other in &touching {
                let Shape { bounds: its, ref blocking, .. } = self.shapes.list[other];
                if !self.is_small(its) || self.light.finish_of(blocking).is_none() {
                    continue;
                }
                bounds = bounds.union(its);
                match self.known.insert(other, true) {
                    Some(true) => {}
                    earlier => {
                        heap.push(other);
                        is_small &=
                            earlier.is_none() && bounds.size().max_element() < self.light.radius;
                    }
                }
            }
        }
        self.known.extend(heap.into_iter().map(|member| (member, is_small)));
        is_small
    }
}
