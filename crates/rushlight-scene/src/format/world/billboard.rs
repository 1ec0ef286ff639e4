use std::path::Path;

use glam::vec2;
use rushlight_core::{AlphaMode, Assets, Billboard, TextureFilter};
use schemars::JsonSchema;
use serde::{Deserialize, de::Error};

use super::mesh::{Alpha, SurfaceBlend};
use crate::{
    document::Fault,
    files::Files,
    format::{Anchor, WordOr, check_rect, image_file::ImageFile, rect_within},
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
    /// Its picture.
    image: Option<ImageFile>,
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
}

impl Default for BillboardTable {
    fn default() -> Self {
        Self {
            image: None,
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
        }
    }
}

impl BillboardTable {
    pub fn load(&mut self, folder: &Path, files: &mut Files) -> Result<(), Fault> {
        let file = self.image.as_mut().ok_or_else(|| Fault::missing_field("image"))?;
        file.load(folder, files).map_err(|fault| fault.under("image"))?;
        match (&self.rect, file.image) {
            (Some(rect), Some(image)) => check_rect(rect, files.assets.images[image].size()),
            _ => Ok(()),
        }
    }

    /// `None` until it is loaded.
    pub fn at(&self, moment: &Moment, assets: &Assets) -> Option<Billboard> {
        let image = self.image.as_ref()?.image?;
        let whole = assets.images[image].size();
        let rect = self.rect.as_ref().map(|rect| rect_within(rect.at(moment), whole));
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
