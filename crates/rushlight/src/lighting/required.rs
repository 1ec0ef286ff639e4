//! Which light buffers a frame's drawings need.

use rushlight_core::{Assets, Drawing, Frame, Layers, SurfaceId};

use crate::lighting::{probes::Probes, standing::Panels};

/// Drawings that take the same lights share a light buffer.
#[derive(Clone, Default)]
pub(crate) struct RequiredBuffers {
    /// Whether the light buffers must hold the light's direction, for normal maps.
    pub has_direction: bool,
    /// The different sets of layers that lights light.
    lit_sets: Vec<Layers>,
    /// For each light buffer, the layers of one drawing that takes it. The first is for the first layer.
    pub receivers: Vec<Layers>,
    /// The same for drawings that have a depth. Their buffers follow the others, and have no shadows.
    pub distant: Vec<Layers>,
    /// Global illumination, which all but those take.
    pub probes: Option<Probes>,
    /// With these, the light buffers are those of the standing atlas.
    pub panels: Option<Panels>,
    /// Whether the light is wanted on the ground alone, and not in the air.
    pub skips_haze: bool,
    /// Whether the faces of walls are left dark.
    pub skips_walls: bool,
    /// Whether the walls' ground lies hidden under their pictures.
    pub has_raised_walls: bool,
}

impl RequiredBuffers {
    pub fn of(frame: &Frame) -> Self {
        let mut lit_sets: Vec<Layers> = frame.lights.iter().map(|light| light.lights).collect();
        lit_sets.sort_unstable();
        lit_sets.dedup();
        let is_uniform = lit_sets.iter().all(|&set| set == Layers::ALL);
        let mut required = Self { lit_sets, receivers: vec![Layers::FIRST], ..Self::default() };
        if frame.lights.is_empty() {
            return required;
        }
        for style in frame.drawings.iter().map(Drawing::style) {
            if frame.depth_of(style) > 0.0 {
                if frame.shines_on(style)
                    && required.find(&required.distant, style.layers).is_none()
                {
                    required.distant.push(style.layers);
                }
            } else if !is_uniform && frame.shines_on(style) {
                required.add(style.layers);
            }
        }
        required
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

    /// The same for the standing atlas.
    pub fn for_panels(&self, panels: Panels) -> Self {
        let skips_walls = !panels.has_walls;
        Self {
            panels: Some(panels),
            skips_haze: true,
            skips_walls,
            has_raised_walls: false,
            ..self.clone()
        }
    }

    /// Asks for the light's direction if something lit has a normal or a specular map.
    pub fn with_surfaces(mut self, assets: &Assets, frame: &Frame) -> Self {
        let has_direction = |surface: Option<SurfaceId>| {
            let surface = surface.and_then(|id| frame.surface(id, assets));
            surface.is_some_and(|it| it.normal_map.or(it.specular_map).is_some())
        };
        let mut lit = frame.drawings.iter().filter(|drawing| frame.shines_on(drawing.style()));
        self.has_direction |= !assets.surfaces.is_empty()
            && lit.any(|drawing| match drawing {
                Drawing::Sprite(sprite) => has_direction(sprite.surface),
                Drawing::Tiles(tiles) => {
                    let tileset = &assets.tilesets[assets.tile_layers[tiles.layer].tileset()];
                    tileset.kinds.iter().any(|kind| has_direction(kind.surface))
                }
            });
        self
    }

    /// Notes whether some tile layer has raised walls.
    pub fn with_walls(mut self, assets: &Assets, frame: &Frame) -> Self {
        let is_raised = |drawing: &Drawing| matches!(drawing, Drawing::Tiles(it) if assets.tile_layers[it.layer].has_raised_walls());
        self.has_raised_walls = !frame.walls.is_empty() && frame.drawings.iter().any(is_raised);
        self
    }

    /// Makes sure that something on these layers has its light buffer.
    pub fn add(&mut self, layers: Layers) {
        if self.buffer_of(layers).is_none() {
            self.receivers.push(layers);
        }
    }

    /// The place in `receivers` of the light buffer for these layers.
    #[inline]
    pub fn buffer_of(&self, layers: Layers) -> Option<usize> {
        self.find(&self.receivers, layers)
    }

    /// The same for a drawing with a depth.
    pub fn distant_buffer_of(&self, layers: Layers) -> Option<usize> {
        self.find(&self.distant, layers).map(|place| self.receivers.len() + place)
    }

    #[inline]
    fn find(&self, receivers: &[Layers], layers: Layers) -> Option<usize> {
        receivers.iter().position(|&receiver| {
            receiver == layers
                || self.lit_sets.iter().all(|set| set.meets(receiver) == set.meets(layers))
        })
    }
}
