use bevy::prelude::*;

use super::LightLayers;
use crate::{axes, gather::Kept};

/// Blocks light and sight, and draws nothing. Its shape follows the entity's transform.
#[derive(Component, Clone, Debug, PartialEq, Reflect)]
#[reflect(Component, Clone, Debug, Default)]
#[require(Transform, Visibility, Kept<rushlight::Occluder>)]
pub struct Occluder2d {
    /// What blocks.
    pub shape: OccluderShape,
    /// How tall it is. Under a light that is higher, its shadow ends. Default: without end.
    pub height: Option<f32>,
    /// What it lets through, like stained glass. Black is opaque, and only that blocks sight.
    pub tint: Color,
    /// It shadows the lights whose `shadowed_by` has one of these.
    pub layers: LightLayers,
    /// Starts its shadow at its near side, so that it covers its own face.
    pub shades_itself: bool,
    /// Makes a line block only what comes from above where it runs from left to right in the world.
    pub one_sided: bool,
}

/// The shape of an [`Occluder2d`], about the entity's origin.
#[derive(Clone, Debug, Default, PartialEq, Reflect)]
#[reflect(Clone, Debug, Default)]
pub enum OccluderShape {
    /// The opaque texels of the entity's `Sprite`, with its atlas frame, size, flips and anchor.
    #[default]
    Sprite,
    /// A centred box of this width and height.
    Rectangle(Vec2),
    /// A disc of this radius.
    Circle(f32),
    /// A closed outline of three or more corners, in either winding. It may be concave.
    Polygon(Vec<Vec2>),
    /// An open run of two or more corners, which blocks from both sides.
    Line(Vec<Vec2>),
    /// The cells of the entity's `TilemapChunk` that show one of these tileset indices. They are
    /// [walls](Wall2d), with or without that component.
    Tiles(Vec<u16>),
}

impl Default for Occluder2d {
    fn default() -> Self {
        Self::new(default())
    }
}

impl Occluder2d {
    /// Opaque and without end in height.
    pub fn new(shape: OccluderShape) -> Self {
        let layers = LightLayers::FIRST;
        Self {
            shape,
            height: None,
            tint: Color::BLACK,
            layers,
            shades_itself: false,
            one_sided: false,
        }
    }

    /// The opaque texels of the entity's `Sprite`.
    pub fn sprite() -> Self {
        Self::new(OccluderShape::Sprite)
    }

    /// A centred box.
    pub fn rectangle(width: f32, height: f32) -> Self {
        Self::new(OccluderShape::Rectangle(Vec2::new(width, height)))
    }

    /// A disc.
    pub fn circle(radius: f32) -> Self {
        Self::new(OccluderShape::Circle(radius))
    }

    /// The cells of the entity's `TilemapChunk` that show one of these tileset indices.
    pub fn tiles(indices: impl IntoIterator<Item = u16>) -> Self {
        Self::new(OccluderShape::Tiles(indices.into_iter().collect()))
    }

    pub(crate) fn blocking(&self) -> rushlight::Blocking {
        rushlight::Blocking {
            height: self.height,
            tint: axes::color(self.tint),
            layers: rushlight::Layers(self.layers.0),
            shades_itself: self.shades_itself,
            one_sided: self.one_sided,
            ..default()
        }
    }
}

/// Makes the entity's [`Occluder2d`] a piece of the level's thick, joined walls.
///
/// Pieces with equal settings merge. Light fades into their faces, nothing comes out behind, and a
/// light within a tile of their edge acts from just outside it.
#[derive(Component, Clone, Copy, Debug, PartialEq, Reflect)]
#[reflect(Component, Clone, Debug, Default)]
#[require(Occluder2d)]
pub struct Wall2d {
    /// The side of one of the level's tiles in world units.
    pub tile: f32,
    /// How many tiles deep light fades into the face.
    pub depth: f32,
}

impl Default for Wall2d {
    fn default() -> Self {
        Self { tile: 16.0, depth: rushlight::PlacedWalls::new(default()).depth }
    }
}
