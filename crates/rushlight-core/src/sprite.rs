use std::sync::Arc;

use glam::{Affine2, Mat2, Vec2};

use crate::{
    Assets, Color, FootprintId, ImageId, Layers, Stencil, SurfaceId, TexelRect, camera::rotation,
};

/// An image, a part of one, or a solid rectangle, placed in the world.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sprite {
    /// Without an image the sprite is a solid rectangle of `size`.
    pub image: Option<ImageId>,
    /// The part of the image to draw. Nothing outside it bleeds in. Default: all of it.
    pub rect: Option<TexelRect>,
    /// Its normal, specular and emissive maps.
    pub surface: Option<SurfaceId>,
    /// Width and height before scaling. Default: the rect's, or 1×1 without an image.
    pub size: Option<Vec2>,
    /// Where the origin lies in the world.
    pub position: Vec2,
    /// The pivot, from the top left, before scaling.
    pub origin: Vec2,
    /// A negative value flips about the origin.
    pub scale: Vec2,
    /// Degrees clockwise about the origin.
    pub rotation: f32,
    /// Draws it after everything else at its `z`, among such sprites by rising `position.y`.
    pub sort_by_y: bool,
    /// Stands it upright on its [base line](Self::base_line), as a card that faces +y. Each pixel
    /// then has a ground point and a height. Default: as `sort_by_y`.
    pub standing: Option<bool>,
    /// Makes a standing sprite a block, with faces and a top.
    pub footprint: Option<FootprintId>,
    /// The share that a card takes of a light straight behind it, from 0 to 1.
    pub backlight: f32,
    /// Adds this much of a light behind it, on the edges that face the light. Must not be negative.
    pub rim: f32,
    /// How far above its position it jumps or flies. Its shadow stays on the ground. Must not be
    /// negative.
    pub lift: f32,
    /// How it is layered, tinted and lit.
    pub style: Style,
}

impl Default for Sprite {
    fn default() -> Self {
        Self {
            image: None,
            rect: None,
            surface: None,
            size: None,
            position: Vec2::ZERO,
            origin: Vec2::ZERO,
            scale: Vec2::ONE,
            rotation: 0.0,
            sort_by_y: false,
            standing: None,
            footprint: None,
            backlight: 0.2,
            rim: 0.0,
            lift: 0.0,
            style: Style::default(),
        }
    }
}

impl Sprite {
    /// The whole image at its own size, with its top left corner at `position`.
    pub fn new(image: ImageId, position: Vec2) -> Self {
        Self { image: Some(image), position, ..Self::default() }
    }

    /// A rectangle of one colour, with its top left corner at `position`.
    pub fn solid(color: Color, position: Vec2, size: Vec2) -> Self {
        let style = Style { color, ..Style::default() };
        Self { size: Some(size), position, style, ..Self::default() }
    }

    /// The part of an image that it shows, and its unscaled size. It must be valid.
    #[doc(hidden)]
    #[inline]
    pub fn picture_and_size(&self, assets: &Assets) -> (Option<(ImageId, TexelRect)>, Vec2) {
        let picture =
            self.image.map(|id| (id, self.rect.unwrap_or_else(|| assets.images[id].whole())));
        (picture, self.size.unwrap_or(picture.map_or(Vec2::ONE, |(_, rect)| rect.size.as_vec2())))
    }

    /// Whether it is a card or a block, and does not lie on the ground.
    #[inline]
    pub fn stands(&self) -> bool {
        self.standing.unwrap_or(self.sort_by_y)
    }

    /// How far below its top a sprite of this unscaled height has its feet: at its origin if that
    /// is below its middle, and otherwise at its bottom edge.
    #[inline]
    pub fn base_line(&self, height: f32) -> f32 {
        if self.origin.y > height / 2.0 { self.origin.y } else { height }
    }

    /// The middle of its base line in the world, or for a block, that of its front edge. It must be
    /// valid.
    pub fn foot(&self, assets: &Assets) -> Vec2 {
        self.position
            + match self.footprint {
                Some(id) => assets.footprints[id].front() * self.block_scale(),
                None => self.foot_offset(self.picture_and_size(assets).1),
            }
    }

    /// A card's foot from its position, for this unscaled size. The base line stays level as it turns.
    #[inline]
    pub(crate) fn foot_offset(&self, size: Vec2) -> Vec2 {
        let (turn, middle) = (self.world_from_sprite(), size / 2.0 - self.origin);
        match self.base_line(size.y) == self.origin.y {
            true => Vec2::X * turn.x_axis.x * middle.x,
            false => turn * middle + Vec2::Y * turn.row(1).abs().dot(size) / 2.0,
        }
    }

    /// What its footprint is multiplied by. A block is never upside down.
    pub(crate) fn block_scale(&self) -> Vec2 {
        self.scale.with_y(self.scale.y.abs())
    }

    /// The opaque texels of its picture, and where their cells are drawn from a `foot`.
    pub(crate) fn stencil(
        &self,
        picture: Option<(ImageId, TexelRect)>,
        assets: &Assets,
        foot: Vec2,
    ) -> (Arc<Stencil>, Affine2) {
        let (stencil, texels) = match picture {
            Some((image, rect)) => (assets.images[image].stencil(rect), rect.size.as_vec2()),
            None => (Stencil::square(), Vec2::ONE),
        };
        let offset_from_texel = Self { position: -foot, ..*self }.world_from_texel(texels);
        let offset_from_cell = offset_from_texel * stencil.texel_from_cell;
        (stencil, offset_from_cell)
    }

    /// Turns a step on the unscaled sprite into a step in the world.
    #[inline]
    pub fn world_from_sprite(&self) -> Mat2 {
        rotation(self.rotation) * Mat2::from_diagonal(self.scale)
    }

    /// Places the texels of a picture of this size in the world, from its top left corner.
    pub fn world_from_texel(&self, texels: Vec2) -> Affine2 {
        let turn = self.world_from_sprite();
        let corner = self.position - Vec2::Y * self.lift - turn * self.origin;
        Affine2::from_mat2_translation(turn, corner)
            * Affine2::from_scale(self.size.unwrap_or(texels) / texels)
    }
}

/// How a sprite or tile layer is layered, tinted and lit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Style {
    /// Greater is nearer.
    pub z: f32,
    /// The share of the camera's movement by which it scrolls: 1 is the world, 0 stands still.
    pub parallax: Vec2,
    /// How far away it is, from 0 to 1, for the frame's [`Depth`](crate::Depth). Default: by its
    /// parallax.
    pub depth: Option<f32>,
    /// Multiplies the texels, alpha included, in the frame's [`Blending`](crate::Blending) space.
    pub color: Color,
    /// How it mixes with what is behind it.
    pub blend: Blend,
    /// How its texels are enlarged.
    pub filter: Filter,
    /// Which light it takes.
    pub shading: Shading,
    /// It takes the lights whose `lights` has one of these layers.
    pub layers: Layers,
    /// Adds this many times its own colour, whatever the light. Must not be negative.
    pub emissive: f32,
    /// Under fog, draws it only where it is in sight now.
    pub hide_in_fog: bool,
    /// Makes it a part of the HUD. It is placed in output pixels, whatever the camera, and drawn
    /// unlit over fog and all other effects. Only a palette still applies.
    pub overlay: bool,
}

impl Default for Style {
    fn default() -> Self {
        Self {
            z: 0.0,
            parallax: Vec2::ONE,
            depth: None,
            color: Color::WHITE,
            blend: Blend::default(),
            filter: Filter::default(),
            shading: Shading::default(),
            layers: Layers::FIRST,
            emissive: 0.0,
            hide_in_fog: false,
            overlay: false,
        }
    }
}

impl Style {
    /// Whether lights fall on it in [any frame](crate::Frame::shines_on), as well as ambient light.
    pub fn takes_lights(&self) -> bool {
        self.takes_ambient()
            && match self.shading {
                Shading::Auto => self.parallax == Vec2::ONE || self.depth.is_some(),
                shading => shading == Shading::Lit,
            }
    }

    /// Whether ambient light falls on it. What is multiplied has been lit already.
    pub fn takes_ambient(&self) -> bool {
        self.shading != Shading::Unlit && self.blend != Blend::Multiply && !self.overlay
    }
}

/// How a drawing mixes with what is behind it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "schema", derive(serde::Deserialize, serde::Serialize, schemars::JsonSchema))]
#[cfg_attr(feature = "schema", serde(rename_all = "kebab-case"))]
pub enum Blend {
    /// Covers it by its alpha.
    #[default]
    Over,
    /// Adds colour × alpha.
    Add,
    /// Takes away colour × alpha, down to black.
    Subtract,
    /// Multiplies it by the colour, as far as alpha says.
    Multiply,
    /// Covers a share of the pixels equal to alpha, in an ordered pattern.
    ScreenDoor,
}

/// How texels are enlarged. Shrunken images are smoothed through mipmaps under both.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "schema", derive(serde::Deserialize, serde::Serialize, schemars::JsonSchema))]
#[cfg_attr(feature = "schema", serde(rename_all = "kebab-case"))]
pub enum Filter {
    /// Crisp squares.
    #[default]
    Nearest,
    /// Smooth.
    Linear,
}

/// Which light a drawing takes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Shading {
    /// [`Lit`](Self::Lit) at a parallax of 1 or with a depth, and otherwise
    /// [`Ambient`](Self::Ambient). In a frame whose only lights are 3D ones, [`Unlit`](Self::Unlit).
    #[default]
    Auto,
    /// Ambient light and the frame's lights.
    Lit,
    /// Ambient light only.
    Ambient,
    /// None: it shows its own colours.
    Unlit,
}
