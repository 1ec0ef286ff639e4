//! Which fields a frame's drawings need.

use rushlight_core::{Frame, Layers};

/// Drawings that take the same lights share a field.
#[derive(Clone, Default)]
pub(crate) struct Demand {
    /// Whether the fields must hold the light's direction, for normal maps.
    pub slants: bool,
    /// The different sets of layers that lights light.
    lit_sets: Vec<Layers>,
    /// For each field, the layers of one drawing that takes it. The first is for the first layer.
    pub receivers: Vec<Layers>,
}

impl Demand {
    pub fn of(frame: &Frame) -> Self {
        let mut lit_sets: Vec<Layers> = frame.lights.iter().map(|light| light.lights).collect();
        lit_sets.sort_unstable();
        lit_sets.dedup();
        let is_uniform = lit_sets.iter().all(|&set| set == Layers::ALL);
        let mut demand = Self { slants: false, lit_sets, receivers: vec![Layers::FIRST] };
        if !is_uniform {
            let styles = frame.drawings.iter().map(|drawing| drawing.style());
            styles.filter(|style| style.takes_lights()).for_each(|style| demand.add(style.layers));
        }
        demand
    }

    /// Makes sure that something on these layers has its field.
    pub fn add(&mut self, layers: Layers) {
        if self.field_of(layers).is_none() {
            self.receivers.push(layers);
        }
    }

    /// The place in `receivers` of the field for these layers.
    #[inline]
    pub fn field_of(&self, layers: Layers) -> Option<usize> {
        self.receivers.iter().position(|&receiver| {
            receiver == layers
                || self.lit_sets.iter().all(|set| set.meets(receiver) == set.meets(layers))
        })
    }
}
