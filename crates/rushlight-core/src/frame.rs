use std::collections::HashMap;

use glam::Vec2;

use crate::{
    Assets, Bloom, Camera, Color, CustomPass, Darkness, DebugView, Depth, Dither, Flare, Fog, Gi,
    Light, Occluder, OccluderSet, Output, Palette, Pinhole, PlacedTiles, PlacedWalls, Sprite,
    Style, Surface, SurfaceId, Viewer, World3d,
};

/// Everything in one picture. Fill it anew each frame, as you would a sprite batch.
#[derive(Clone, Debug, PartialEq)]
pub struct Frame {
    /// Behind everything, and never lit. May be transparent.
    pub background: Color,
    /// Light that reaches everywhere. White shows the art as it is.
    pub ambient: Color,
    /// The space in which drawings are tinted and mixed.
    pub blending: Blending,
    /// How light becomes bytes.
    pub output: Output,
    /// Seconds, which choose the picture of each animated tile.
    pub time: f64,
    /// The camera centre at which parallax shifts nothing.
    pub parallax_origin: Vec2,
    /// Lengths along y on the ground are drawn this much shorter, from
    /// [`LEAST_FORESHORTENING`](Self::LEAST_FORESHORTENING) to 1. It is 0.5 for most isometric art.
    ///
    /// Positions, outlines and directions are as drawn. Reach, radius, cone widths, cookies, circles
    /// and the lengths of shadows are measured on the ground. Heights are not scaled.
    pub foreshortening: f32,
    /// Lights and tints parallax layers by how far away they are.
    pub depth: Option<Depth>,
    /// Sprites and tile layers. They are drawn by rising `z`, and in this order at equal `z`.
    pub drawings: Vec<Drawing>,
    /// Stand in for the surfaces in [`Assets`] in this frame alone, as for a glow that pulses.
    pub changed_surfaces: HashMap<SurfaceId, Surface>,
    /// Lights, on screen or off.
    pub lights: Vec<Light>,
    /// Shapes that block light and draw nothing.
    pub occluders: Vec<Occluder>,
    /// More of those, which stand still and cost nothing to list.
    pub occluder_sets: Vec<OccluderSet>,
    /// A level's thick, joined walls.
    pub walls: Vec<PlacedWalls>,
    /// Global illumination.
    pub gi: Option<Gi>,
    /// What covers the unlit.
    pub darkness: Darkness,
    /// Dithered light.
    pub dither: Option<Dither>,
    /// Fog of war.
    pub fog: Option<Fog>,
    /// Who sees through the fog, on screen or off.
    pub viewers: Vec<Viewer>,
    /// Lens flares.
    pub flares: Vec<Flare>,
    /// A halo around what is bright.
    pub bloom: Option<Bloom>,
    /// Your own passes, run in this order after bloom.
    pub custom_passes: Vec<CustomPass>,
    /// The only colours that the picture may have.
    pub palette: Option<Palette>,
    /// A circle outside which the picture is covered.
    pub pinhole: Option<Pinhole>,
    /// Renders one pixel to a world unit, with no antialiasing, and enlarges that by the camera's
    /// zoom rounded to a whole number. The camera still moves by single output pixels.
    pub pixel_art: bool,
    /// The output pixels to a unit of the [overlay](Style::overlay)'s drawings. Must be above 0.
    pub overlay_scale: f32,
    /// Meshes, behind all 2D drawings.
    pub world3d: Option<World3d>,
    /// Shows one of its ingredients in place of the picture.
    pub debug: Option<DebugView>,
}

impl Default for Frame {
    fn default() -> Self {
        Self {
            background: Color::BLACK,
            ambient: Color::WHITE,
            blending: Blending::default(),
            output: Output::default(),
            time: 0.0,
            parallax_origin: Vec2::ZERO,
            foreshortening: 1.0,
            depth: None,
            drawings: Vec::new(),
            changed_surfaces: HashMap::new(),
            lights: Vec::new(),
            occluders: Vec::new(),
            occluder_sets: Vec::new(),
            walls: Vec::new(),
            gi: None,
            darkness: Darkness::default(),
            dither: None,
            fog: None,
            viewers: Vec::new(),
            flares: Vec::new(),
            bloom: None,
            custom_passes: Vec::new(),
            palette: None,
            pinhole: None,
            pixel_art: false,
            overlay_scale: 1.0,
            world3d: None,
            debug: None,
        }
    }
}

impl Frame {
    /// The most that the ground may be squashed.
    pub const LEAST_FORESHORTENING: f32 = 0.1;

    /// Adds a [`Sprite`] or [`PlacedTiles`].
    pub fn draw(&mut self, drawing: impl Into<Drawing>) {
        self.drawings.push(drawing.into());
    }

    /// Empties the lists for the next frame. The settings and the lists' memory stay.
    pub fn clear(&mut self) {
        self.drawings.clear();
        self.changed_surfaces.clear();
        self.lights.clear();
        self.occluders.clear();
        self.occluder_sets.clear();
        self.walls.clear();
        self.viewers.clear();
        self.flares.clear();
        self.custom_passes.clear();
        if let Some(world) = &mut self.world3d {
            world.meshes.clear();
            world.billboards.clear();
            world.lights.clear();
        }
    }

    /// Its [`occluders`](Self::occluders), and then those of its sets.
    pub fn all_occluders(&self) -> impl Iterator<Item = &Occluder> + Clone {
        self.occluders.iter().chain(self.occluder_sets.iter().flat_map(OccluderSet::occluders))
    }

    /// A surface as this frame has it, unless it has been removed.
    #[inline]
    pub fn surface<'a>(&'a self, id: SurfaceId, assets: &'a Assets) -> Option<&'a Surface> {
        assets.surfaces.get(id).map(|kept| self.changed_surfaces.get(&id).unwrap_or(kept))
    }

    /// Whether a point lies in one of its [`walls`](Self::walls), as for collisions.
    pub fn is_in_wall(&self, point: Vec2, assets: &Assets) -> bool {
        self.walls.iter().any(|placed| {
            let local = point.as_dvec2() - placed.position.as_dvec2();
            assets.walls.get(placed.walls).is_some_and(|walls| walls.contains(local))
        })
    }

    /// The space in which drawings are really mixed: over meshes it is always linear.
    pub fn effective_blending(&self) -> Blending {
        if self.world3d.is_some() { Blending::Linear } else { self.blending }
    }

    /// Multiplies a step as it is drawn, to give that step on the ground.
    #[inline]
    pub(crate) fn stretch(&self) -> Vec2 {
        Vec2::new(1.0, self.foreshortening.recip())
    }

    /// How far a drawing with this parallax factor is shifted in the world under `camera`.
    pub fn parallax_shift(&self, parallax: Vec2, camera: &Camera) -> Vec2 {
        (camera.center - self.parallax_origin) * (1.0 - parallax)
    }
}

/// Something visible.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Drawing {
    /// One image or solid rectangle.
    Sprite(Sprite),
    /// A whole tile layer.
    Tiles(PlacedTiles),
}

impl Drawing {
    /// Rises in drawing order: by `z`, then with those that are sorted by y after the rest.
    #[doc(hidden)]
    #[inline]
    pub fn depth_key(&self) -> u64 {
        // Maps floats to integers in the same order. Adding 0 turns -0 into 0.
        let ordered = |value: f32| {
            let bits = (value + 0.0).to_bits();
            u64::from(if bits >> 31 == 0 { bits | 1 << 31 } else { !bits })
        };
        let y = match self {
            Self::Sprite(sprite) if sprite.sort_by_y => ordered(sprite.position.y),
            _ => 0,
        };
        ordered(self.style().z) << 32 | y
    }

    /// How it is layered, tinted and lit.
    pub fn style(&self) -> &Style {
        match self {
            Self::Sprite(sprite) => &sprite.style,
            Self::Tiles(tiles) => &tiles.style,
        }
    }

    /// The same, to be changed.
    pub fn style_mut(&mut self) -> &mut Style {
        match self {
            Self::Sprite(sprite) => &mut sprite.style,
            Self::Tiles(tiles) => &mut tiles.style,
        }
    }
}

impl From<Sprite> for Drawing {
    fn from(sprite: Sprite) -> Self {
        Self::Sprite(sprite)
    }
}

impl From<PlacedTiles> for Drawing {
    fn from(tiles: PlacedTiles) -> Self {
        Self::Tiles(tiles)
    }
}

/// The space in which drawings are tinted and mixed. Light is applied in linear values in both.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "schema", derive(serde::Deserialize, serde::Serialize, schemars::JsonSchema))]
#[cfg_attr(feature = "schema", serde(rename_all = "kebab-case"))]
pub enum Blending {
    /// Encoded values, as in art tools and Tiled.
    #[default]
    Srgb,
    /// Linear light.
    Linear,
}
