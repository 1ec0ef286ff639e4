//! Which fields a frame's drawings need.

use rushlight_core::{Assets, Drawing, Frame, Layers, SurfaceId};

use crate::lighting::probes::Probes;

/// Drawings that take the same lights share a field.
#[derive(Clone, Default)]
pub(crate) struct Demand {
    /// Whether the fields must hold the light's direction, for normal maps.
    pub slants: bool,
    /// The different sets of layers that lights light.
    lit_sets: Vec<Layers>,
    /// For each field, the layers of one drawing that takes it. The first is for the first layer.
    pub receivers: Vec<Layers>,
    /// Global illumination, which every field takes.
    pub probes: Option<Probes>,
    /// Whether the light is wanted on the ground alone, and not in the air.
    pub skips_haze: bool,
    /// Whether the faces of walls are left dark.
    pub skips_walls: bool,
}

impl Demand {
    pub fn of(frame: &Frame) -> Self {
        let mut lit_sets: Vec<Layers> = frame.lights.iter().map(|light| light.lights).collect();
        lit_sets.sort_unstable();
        lit_sets.dedup();
        let is_uniform = lit_sets.iter().all(|&set| set == Layers::ALL);
        let mut demand = Self { lit_sets, receivers: vec![Layers::FIRST], ..Self::default() };
        if !is_uniform {
            let styles = frame.drawings.iter().map(|drawing| drawing.style());
            styles.filter(|style| style.takes_lights()).for_each(|style| demand.add(style.layers));
        }
        demand
    }

    /// The first layer's light on open ground.
    pub fn for_bounces() -> Self {
        Self {
            receivers: vec![Layers::FIRST],
            skips_haze: true,
            skips_walls: true,
            ..Self::default()
        }
    }

    /// Asks for the light's direction if something lit has a normal or a specular map.
    pub fn with_surfaces(mut self, assets: &Assets, frame: &Frame) -> Self {
        let slants = |surface: Option<SurfaceId>| {
            let surface = surface.and_then(|id| frame.surface(id, assets));
            surface.is_some_and(|it| it.normal_map.or(it.specular_map).is_some())
        };
        let mut lit = frame.drawings.iter().filter(|drawing| drawing.style().takes_lights());
        self.slants |= !assets.surfaces.is_empty()
            && lit.any(|drawing| match drawing {
                Drawing::Sprite(sprite) => slants(sprite.surface),
                Drawing::Tiles(tiles) => {
                    let tileset = &assets.tilesets[assets.tile_layers[tiles.layer].tileset()];
                    tileset.kinds.iter().any(|kind| slants(kind.surface))
                }
            });
        self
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
