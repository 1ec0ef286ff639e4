use std::path::Path;

use glam::{Affine2, Mat2, Vec2};
use rushlight_core::{MAX_COORDINATE, Projector, Texture, TextureFilter, TextureValue, Wrap};
use schemars::JsonSchema;
use serde::Deserialize;

use super::both;
use crate::{
    document::Fault,
    files::Files,
    format::WordOr,
    moving::{
        Moment, Moving,
        kinds::{Color, Factors, Number, Offset},
        tinted,
    },
};

/// An image's path, or a table that says more.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(from = "WordOr<String, TextureTable>")]
#[schemars(inline)]
pub(super) struct TextureKey(pub Box<TextureTable>);

impl From<WordOr<String, TextureTable>> for TextureKey {
    fn from(written: WordOr<String, TextureTable>) -> Self {
        Self(Box::new(match written {
            WordOr::Word(path) => TextureTable { image: Some(path), ..TextureTable::default() },
            WordOr::Value(table) => table,
        }))
    }
}

/// An image or a pattern, and how it lies on a surface.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(super) struct TextureTable {
    /// A PNG, JPEG, BMP, GIF, WebP or Aseprite file.
    image: Option<String>,
    /// A pattern in place of an image.
    pattern: Option<SurfacePattern>,
    /// Turns a point on the surface into texture coordinates.
    projector: Projector,
    /// How many times it repeats across a shape.
    scale: Moving<Factors>,
    /// Added to the coordinates, in repeats.
    offset: Moving<Offset>,
    /// Degrees clockwise about the middle of the shape.
    rotation: Moving<Number>,
    /// What lies outside it: one way, or one for u and one for v.
    wrap: WordOr<Wrap, Vec<Wrap>>,
    /// The colour outside it under `wrap = "border"`.
    border: Moving<Color>,
    /// How an image is sampled.
    filter: TextureFilter,
    /// Multiplies it.
    tint: Moving<Color>,
    /// The colours that black and white become. Holes stay.
    remap: [Moving<Color>; 2],
    /// In a `normal_map`, multiplies the slopes. Default: 1.
    pub strength: Option<Moving<Number>>,
    /// In a `bump_map`, the height in units between black and white. Default: 0.02.
    pub height: Option<Moving<Number>>,
    /// Set by `load`.
    #[serde(skip)]
    value: Option<TextureValue>,
}

/// A texture that needs no image.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
enum SurfacePattern {
    /// Two by two squares of white and black.
    Checker,
    /// Cloudy noise that tiles.
    Noise,
}

impl Default for TextureTable {
    fn default() -> Self {
        use rushlight_core::Color;
        Self {
            image: None,
            pattern: None,
            projector: Projector::default(),
            scale: Moving::splat(1.0),
            offset: Moving::splat(0.0),
            rotation: Moving::splat(0.0),
            wrap: WordOr::Word(Wrap::default()),
            border: Moving::color(Color::TRANSPARENT),
            filter: TextureFilter::default(),
            tint: Moving::color(Color::WHITE),
            remap: [Color::BLACK, Color::WHITE].map(Moving::color),
            strength: None,
            height: None,
            value: None,
        }
    }
}

impl TextureTable {
    /// `role` is the key that holds the table.
    pub fn load(&mut self, role: &str, folder: &Path, files: &mut Files) -> Result<(), Fault> {
        for (key, value, home) in
            [("strength", &self.strength, "normal_map"), ("height", &self.height, "bump_map")]
        {
            if value.is_some() && role != home {
                let problem = format!("belongs in a `{home}`");
                return Err(Fault::new(problem).help("remove it").under(key));
            }
        }
        if matches!(&self.wrap, WordOr::Value(ways) if ways.len() != 2) {
            return Err(Fault::new("must be one way to wrap, or a list of two").under("wrap"));
        }
        self.value = Some(match (&self.image, self.pattern) {
            (Some(_), Some(_)) => return Err(both("image", "pattern")),
            (Some(name), _) => TextureValue::Image(
                files.image(folder, name).map_err(|error| Fault::from(error).under("image"))?,
            ),
            (_, Some(SurfacePattern::Checker)) => TextureValue::Checker,
            (_, Some(SurfacePattern::Noise)) => TextureValue::Noise,
            _ => {
                return Err(Fault::new("has neither `image` nor `pattern`")
                    .help("name an image, or write `pattern = \"checker\"`"));
            }
        });
        Ok(())
    }

    pub fn is_still(&self) -> bool {
        let colors = [&self.border, &self.tint, &self.remap[0], &self.remap[1]];
        let numbers = self.strength.iter().chain(&self.height).chain([&self.rotation]);
        (self.scale.is_still() && self.offset.is_still())
            && colors.into_iter().all(Moving::is_still)
            && numbers.into_iter().all(Moving::is_still)
    }

    /// `None` until it is loaded.
    pub fn at(&self, moment: &Moment) -> Option<Texture> {
        let (scale, middle) = (self.scale.at(moment), Vec2::splat(0.5));
        let turn = Mat2::from_angle(-self.rotation.at(moment).to_radians());
        let linear = turn * Mat2::from_diagonal(scale);
        let shift = self.offset.at(moment) + (scale * middle - linear * middle);
        let in_range = |number: f32| number.clamp(-MAX_COORDINATE, MAX_COORDINATE);
        let matrix = Affine2::from_mat2_translation(linear, shift).to_cols_array().map(in_range);
        let [low, high] =
            self.remap.each_ref().map(|end| tinted(end.at(moment), self.tint.at(moment)));
        Some(Texture {
            projector: self.projector,
            matrix: Affine2::from_cols_array(&matrix),
            wrap: match &self.wrap {
                WordOr::Word(way) => [*way; 2],
                WordOr::Value(ways) => ways.as_slice().try_into().ok()?,
            },
            border: self.border.at(moment),
            value: self.value?,
            filter: self.filter,
            remap: [low.with_alpha(0.0), high],
        })
    }
}
