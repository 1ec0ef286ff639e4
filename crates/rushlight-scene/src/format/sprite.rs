use glam::{Vec2, vec2};
use rushlight_core::{Blend, Filter, Shading};
use schemars::JsonSchema;
use serde::Deserialize;

use super::{AnimationTable, FootprintTable, LayerSet, SpriteOccluder, WordOr, with_surface_keys};
use crate::moving::{
    Moving,
    kinds::{Amount, Color, Factors, Number, Offset, Position, Share, Size, Texels},
};

with_surface_keys! {
    /// An image, a part of one, or a solid rectangle.
    #[derive(Debug, Deserialize, JsonSchema)]
    #[serde(default, deny_unknown_fields)]
    pub(crate) struct SpriteTable {
        /// What `follow` calls it.
        pub name: Option<String>,
        /// A PNG, JPEG, BMP, GIF, WebP or Aseprite file. Without one, it is a solid rectangle of `size`.
        pub image: Option<String>,
        /// The only layer or group of an Aseprite file to draw: its name, or a path such as "body/arm".
        pub layer: Option<String>,
        /// The tag of an Aseprite file to play. Default: all its frames.
        pub tag: Option<String>,
        /// Plays the cells of a sprite sheet, or changes how an Aseprite file plays.
        pub animation: Option<Box<AnimationTable>>,
        /// The part of the image to draw, in whole texels. Default: all of it.
        pub rect: Option<Moving<Texels>>,
        /// Width and height before scaling. Default: the rect's.
        pub size: Option<Moving<Size>>,
        /// Where the origin lies in the world.
        pub position: Moving<Position>,
        /// The pivot, from the top left, before scaling.
        #[schemars(extend("default" = [0, 0]))]
        pub origin: WordOr<Anchor, Moving<Offset>>,
        /// A negative factor flips about the origin.
        pub scale: Moving<Factors>,
        /// The share of the camera's movement by which it scrolls: 1 is the world, 0 stands still.
        pub parallax: Moving<Factors>,
        /// How far away it is, for the scene's `[depth]`. Default: 1 less its parallax along x.
        pub depth: Option<Moving<Share>>,
        /// Degrees clockwise about the origin.
        pub rotation: Moving<Number>,
        /// Greater is nearer.
        pub z: Moving<Number>,
        /// Draws it after the rest at its `z`, by rising y. Default: the scene's `sort_by_y`.
        pub sort_by_y: Option<bool>,
        /// Stands it upright on its base line, where it would lie flat. Default: as `sort_by_y`.
        pub standing: Option<bool>,
        /// Makes a standing sprite a block, with faces and a top.
        pub footprint: Option<Box<FootprintTable>>,
        /// The share that a standing sprite takes of a light straight behind it.
        pub backlight: Moving<Share>,
        /// Adds this much of a light behind it, on the edges that face the light.
        pub rim: Moving<Amount>,
        /// How far above its position it jumps or flies. Its shadow stays on the ground.
        pub lift: Moving<Amount>,
        /// Multiplies the texels, alpha included.
        pub color: Moving<Color>,
        /// How it mixes with what is behind it.
        pub blend: Blend,
        /// How its texels are enlarged.
        pub filter: Filter,
        /// Shows its own colours, whatever the light.
        pub unlit: bool,
        /// Whether lights fall on it, as well as ambient light. Default: at a parallax of 1, or with a depth.
        pub lit: Option<bool>,
        /// Adds this many times its own colour, whatever the light.
        pub emissive: Moving<Amount>,
        /// Under fog, draws it only where it is in sight now.
        pub hide_in_fog: bool,
        /// Makes it a part of the HUD: unlit, in output pixels, over fog and all other effects.
        pub overlay: bool,
        /// The layers that it is on, for a light's `lights` and `shadowed_by`.
        pub layers: Option<LayerSet>,
        /// Whether its opaque texels or its footprint block light and sight, or a table that says how.
        #[schemars(extend("default" = false))]
        pub occluder: SpriteOccluder,
    }
}

impl Default for SpriteTable {
    fn default() -> Self {
        Self {
            name: None,
            image: None,
            layer: None,
            tag: None,
            animation: None,
            rect: None,
            size: None,
            position: Moving::splat(0.0),
            origin: WordOr::Value(Moving::splat(0.0)),
            scale: Moving::splat(1.0),
            parallax: Moving::splat(1.0),
            depth: None,
            rotation: Moving::splat(0.0),
            z: Moving::splat(0.0),
            sort_by_y: None,
            standing: None,
            footprint: None,
            backlight: Moving::splat(rushlight_core::Sprite::default().backlight),
            rim: Moving::splat(0.0),
            lift: Moving::splat(0.0),
            color: Moving::color(rushlight_core::Color::WHITE),
            blend: Blend::default(),
            filter: Filter::default(),
            unlit: false,
            lit: None,
            emissive: Moving::splat(0.0),
            hide_in_fog: false,
            overlay: false,
            layers: None,
            occluder: SpriteOccluder::Flag(false),
            normal_map: None,
            normal_green: None,
            normal_strength: None,
            specular_map: None,
            specular_strength: None,
            shininess: None,
            emissive_map: None,
            emissive_strength: None,
        }
    }
}

/// A pivot that has a name.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Anchor {
    /// The middle.
    Center,
    /// The middle of the bottom edge.
    Bottom,
}

impl Anchor {
    /// Where it lies, as a share of the size.
    pub fn share(self) -> Vec2 {
        match self {
            Self::Center => vec2(0.5, 0.5),
            Self::Bottom => vec2(0.5, 1.0),
        }
    }
}

/// What the keys `unlit` and `lit` mean together.
pub(crate) fn shading(unlit: bool, lit: Option<bool>) -> Shading {
    match (unlit, lit) {
        (true, _) => Shading::Unlit,
        (false, Some(true)) => Shading::Lit,
        (false, Some(false)) => Shading::Ambient,
        (false, None) => Shading::Auto,
    }
}
