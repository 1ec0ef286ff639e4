use std::path::Path;

use glam::vec2;
use rushlight_core::{AlphaMode, Assets, Billboard, ImageId, TextureFilter};
use schemars::JsonSchema;
use serde::{Deserialize, de::Error};

use super::mesh::{Alpha, SurfaceBlend};
use crate::{
    animation::Animation,
    document::Fault,
    files::Files,
    format::{Anchor, AnimationTable, Art, WordOr, rect_within},
    moving::{
        Moment, Moving, in_range,
        kinds::{Amount, Color, Factors, Offset, Size, Texels, Vector},
    },
};

/// A sprite that stands in the 3D scene and turns to face the camera.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(extend("required" = ["image"]))]
pub(crate) struct BillboardTable {
    /// A PNG, JPEG, BMP, GIF, WebP or Aseprite file.
    image: Option<String>,
    /// The only layer or group of an Aseprite file to draw: its name, or a path such as "body/arm".
    layer: Option<String>,
    /// The tag of an Aseprite file to play. Default: all its frames.
    tag: Option<String>,
    /// Plays the cells of a sprite sheet, or changes how an Aseprite file plays.
    animation: Option<Box<AnimationTable>>,
    /// The part of the image to draw, in whole texels. Default: all of it.
    rect: Option<Moving<Texels>>,
    /// Where its origin stands.
    position: Moving<Vector>,
    /// Width and height in units, before scaling. Default: 1 high, in the picture's proportions.
    size: Option<Moving<Size>>,
    /// A negative factor flips about the origin.
    scale: Moving<Factors>,
    /// The pivot, as a share of the size from the top left.
    #[schemars(extend("default" = "bottom"))]
    origin: WordOr<Anchor, Moving<Offset>>,
    /// Turns only about y, like a tree. Otherwise it also tilts, like a spark.
    upright: bool,
    /// Multiplies the texels. Alpha below 1 makes it transparent.
    color: Moving<Color>,
    /// What alpha means. A number cuts out all that has less. Default: 0.5.
    alpha: Option<Alpha>,
    /// How it mixes with what is behind it.
    blend: SurfaceBlend,
    /// How it is sampled.
    filter: TextureFilter,
    /// Shows its own colours, whatever the light.
    unlit: bool,
    /// Adds this many times its own colour, whatever the light.
    emissive: Moving<Amount>,
    /// Whether it blocks light.
    shadows: bool,
    /// Set by `load`.
    #[serde(skip)]
    loaded: (Option<ImageId>, Option<Animation>),
}

impl Default for BillboardTable {
    fn default() -> Self {
        Self {
            image: None,
            layer: None,
            tag: None,
            animation: None,
            rect: None,
            position: Moving::splat(0.0),
            size: None,
            scale: Moving::splat(1.0),
            origin: WordOr::Word(Anchor::Bottom),
            upright: true,
            color: Moving::color(rushlight_core::Color::WHITE),
            alpha: None,
            blend: SurfaceBlend::default(),
            filter: TextureFilter::Nearest,
            unlit: false,
            emissive: Moving::splat(0.0),
            shadows: true,
            loaded: (None, None),
        }
    }
}

impl BillboardTable {
    pub fn load(&mut self, folder: &Path, files: &mut Files) -> Result<(), Fault> {
        let art = Art {
            image: Some(self.image.as_deref().ok_or_else(|| Fault::missing_field("image"))?),
            layer: self.layer.as_deref(),
            tag: self.tag.as_deref(),
            animation: self.animation.as_deref(),
            rect: self.rect.as_ref(),
        };
        self.loaded = art.load(folder, files)?;
        Ok(())
    }

    /// `None` until it is loaded.
    pub fn at(&self, moment: &Moment, assets: &Assets) -> Option<Billboard> {
        let (first, animation) = &self.loaded;
        let picture = animation.as_ref().map(|animation| animation.at(moment.time));
        let image = picture.map(|picture| picture.image).or(*first)?;
        let whole = assets.images[image].size();
        let rect = self.rect.as_ref().map(|rect| rect_within(rect.at(moment), whole));
        let rect = picture.and_then(|picture| picture.cell).or(rect);
        let texels = rect.map_or(whole, |rect| rect.size).as_vec2();
        let size = Moving::at_or(&self.size, moment, vec2(texels.x / texels.y, 1.0));
        let color = self.color.at(moment);
        let own_alpha = if color.a < 1.0 { AlphaMode::Blend } else { AlphaMode::Cutout(0.5) };
        Some(Billboard {
            image,
            rect,
            position: self.position.at(moment),
            size: in_range(size * self.scale.at(moment)),
            origin: match &self.origin {
                WordOr::Word(anchor) => anchor.share(),
                WordOr::Value(share) => share.at(moment),
            },
            upright: self.upright,
            color,
            alpha: self.blend.with(&self.alpha, own_alpha, moment),
            filter: self.filter,
            unlit: self.unlit,
            emissive: self.emissive.at(moment),
            casts_shadows: self.shadows,
        })
    }
}
