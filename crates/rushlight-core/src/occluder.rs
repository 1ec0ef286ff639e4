use std::{hash::Hash, sync::Arc};

use glam::{Affine2, Vec2, Vec3};

use crate::{Assets, Card, Color, InputError, Layers, Rect, Silhouette, Sprite};

/// A shape that blocks light and draws nothing.
///
/// A closed shape does not shade its own face: its shadow starts at its far side. A light
/// inside a closed shape stays inside, unless the shape is smaller than the light's disc.
#[derive(Clone, Debug, PartialEq)]
pub enum Occluder {
    /// An axis-aligned box.
    Rect(Rect),
    /// A closed outline of three or more points, in either winding. It may be concave.
    Polygon(Vec<Vec2>),
    /// An open run of two or more points, which blocks from both sides.
    Line(Vec<Vec2>),
    /// A disc on the ground, which [foreshortening](crate::Frame::foreshortening) squashes.
    Circle {
        /// Its centre.
        center: Vec2,
        /// Its radius. Must not be negative.
        radius: f32,
    },
    /// The opaque texels of a picture, as [`of_sprite`](Self::of_sprite) gives them. It never
    /// blocks a light that lies on one of them.
    Traced {
        /// Their outlines.
        silhouette: Arc<Silhouette>,
        /// Places those in the world.
        world_from_texel: Affine2,
    },
    /// The same for a sprite that stands. Its blocking's `height` and `shades_itself` do not count.
    Card(Card),
    /// Another occluder that is low, translucent or on other layers; see [`with`](Self::with).
    With(Box<Occluder>, Blocking),
}

/// How an occluder or a level's walls block light.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Blocking {
    /// How tall it is. Under a light that is higher, its shadow ends. Default: without end.
    pub height: Option<f32>,
    /// The share of each channel that it lets through, like stained glass. Alpha is ignored.
    /// Black is opaque, and only what is opaque blocks sight.
    pub tint: Color,
    /// It shadows the lights whose `shadowed_by` has one of these.
    pub layers: Layers,
    /// Starts its shadow at its near side, so that it covers its own face.
    pub shades_itself: bool,
    /// Makes a line block only what comes from above where it runs from left to right, as a
    /// platform does. A closed shape ignores it.
    pub one_sided: bool,
    /// How much of its shadow is left, from 0 to 1. Below one half, it blocks no sight.
    pub opacity: f32,
}

impl Default for Blocking {
    fn default() -> Self {
        let (tint, layers) = (Color::BLACK, Layers::FIRST);
        Self { height: None, tint, layers, shades_itself: false, one_sided: false, opacity: 1.0 }
    }
}

impl Blocking {
    /// Its very bits, to sort or hash it by.
    pub(crate) fn bits(self) -> impl Ord + Hash {
        let Self { height, tint, layers, shades_itself, one_sided, opacity } = self;
        let tint = tint.rgb().extend(opacity).to_array().map(f32::to_bits);
        (height.map(f32::to_bits), tint, layers, shades_itself, one_sided)
    }

    /// The share of each channel that it lets through, by its tint and its opacity.
    #[inline]
    pub fn transmittance(&self) -> Vec3 {
        self.tint.rgb() * self.opacity + (1.0 - self.opacity)
    }
}

impl Occluder {
    /// The box with its top left corner at (x, y).
    pub fn rect(x: f32, y: f32, width: f32, height: f32) -> Self {
        Self::Rect(Rect::new(x, y, width, height))
    }

    /// What a sprite blocks where it is now, on the sprite's layers and as opaque as its `color`:
    /// its opaque texels, as a [`Card`] if it stands, or a block's footprint up to its height. Each
    /// rectangle of an image is traced only once, so call this every frame.
    pub fn of_sprite(sprite: &Sprite, assets: &Assets) -> Result<Self, InputError> {
        let blocking = Blocking { layers: sprite.style.layers, ..Blocking::default() };
        Self::of_sprite_with(sprite, assets, blocking)
    }

    /// The same, blocking light in another way. A block keeps its height unless that has one.
    pub fn of_sprite_with(
        sprite: &Sprite,
        assets: &Assets,
        mut blocking: Blocking,
    ) -> Result<Self, InputError> {
        sprite.validate(assets).map_err(|error| error.about("sprite"))?;
        blocking.opacity = blocking.opacity.min(sprite.style.color.a);
        let (picture, size) = sprite.picture_and_size(assets);
        let shape = if !sprite.stands() {
            let (silhouette, texels) = match picture {
                Some((image, rect)) => (assets.images[image].silhouette(rect), rect.size.as_vec2()),
                None => (Silhouette::square(), Vec2::ONE),
            };
            Self::Traced { silhouette, world_from_texel: sprite.world_from_texel(texels) }
        } else if let Some(footprint) = sprite.footprint.map(|id| &assets.footprints[id]) {
            let scale = sprite.block_scale();
            blocking.height.get_or_insert(footprint.height() * scale.y + sprite.lift);
            Self::Polygon(
                footprint.outline().iter().map(|at| sprite.position + at * scale).collect(),
            )
        } else {
            Self::Card(Card::of(sprite, sprite.foot_offset(size), assets))
        };
        Ok(shape.with(blocking))
    }

    /// The same shape, blocking light in another way. One that has faded stays as faint.
    pub fn with(self, blocking: Blocking) -> Self {
        match self {
            Self::With(shape, Blocking { opacity, .. }) if opacity < blocking.opacity => {
                shape.with(Blocking { opacity, ..blocking })
            }
            Self::With(shape, _) => shape.with(blocking),
            shape if blocking == Blocking::default() => shape,
            shape => Self::With(Box::new(shape), blocking),
        }
    }

    /// How it blocks light.
    pub fn blocking(&self) -> Blocking {
        if let Self::With(_, blocking) = self { *blocking } else { Blocking::default() }
    }

    /// The shape alone, which is never [`With`](Self::With).
    pub fn shape(&self) -> &Self {
        if let Self::With(shape, _) = self { shape.shape() } else { self }
    }

    /// A box that holds the shape.
    pub fn bounds(&self) -> Rect {
        match self {
            Self::Rect(rect) => *rect,
            Self::Polygon(points) | Self::Line(points) => Rect::around(points.iter().copied()),
            Self::Circle { center, radius } => Rect::from(*center).grown(*radius),
            Self::Traced { silhouette, world_from_texel } => Rect::around(
                silhouette.bounds().corners().map(|at| world_from_texel.transform_point2(at)),
            ),
            Self::Card(card) => Rect::from(card.foot).grown(card.radius()),
            Self::With(shape, _) => shape.bounds(),
        }
    }
}
