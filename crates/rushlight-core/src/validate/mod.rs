//! The rules that values must keep before they are drawn.

mod effects;
mod lighting;
mod surface;
mod world3d;

use std::ops::RangeInclusive;

use glam::{UVec2, Vec2};

use crate::{
    Assets, Camera, Color, Drawing, Frame, Gamma, ImageId, InputError, Occluder, Output,
    PlacedTiles, Sprite, Style, TexelRect, Tileset,
};

/// No position, length or other number may be larger than this. Beyond it, neighbouring
/// 32-bit floats are more than 64 units apart.
pub const MAX_COORDINATE: f32 = 1e9;

type Checked = Result<(), InputError>;

#[inline]
fn within(field: &'static str, value: f32, least: f32, most: f32) -> Checked {
    if value >= least && value <= most { Ok(()) } else { Err(outside(field, value, least, most)) }
}

#[cold]
fn outside(field: &'static str, value: f32, least: f32, most: f32) -> InputError {
    let rule = if !value.is_finite() {
        "must be a finite number".to_owned()
    } else if value > most {
        format!("must be at most {most}")
    } else if least == 0.0 {
        "must not be negative".to_owned()
    } else if least > 0.0 && value <= 0.0 {
        "must be above 0".to_owned()
    } else {
        format!("must be at least {least}")
    };
    InputError::new(field, format!("is {value}, but {rule}"))
}

#[inline]
fn number(field: &'static str, value: f32) -> Checked {
    within(field, value, -MAX_COORDINATE, MAX_COORDINATE)
}

#[inline]
fn amount(field: &'static str, value: f32) -> Checked {
    within(field, value, 0.0, MAX_COORDINATE)
}

#[inline]
fn share(field: &'static str, value: f32) -> Checked {
    within(field, value, 0.0, 1.0)
}

#[inline]
pub(crate) fn positive(field: &'static str, value: f32) -> Checked {
    within(field, value, 1e-6, 1e6)
}

#[inline]
pub(crate) fn point(field: &'static str, value: Vec2) -> Checked {
    number(field, value.x)?;
    number(field, value.y)
}

#[inline]
fn extent(field: &'static str, value: Vec2) -> Checked {
    amount(field, value.x)?;
    amount(field, value.y)
}

#[inline]
fn color(field: &'static str, value: Color) -> Checked {
    amount(field, value.r)?;
    amount(field, value.g)?;
    amount(field, value.b)?;
    within(field, value.a, 0.0, 1.0)
}

pub(crate) fn points(field: &'static str, values: &[Vec2], fewest: usize) -> Checked {
    if values.len() < fewest {
        let problem = format!("has {} points, but needs at least {fewest}", values.len());
        return Err(InputError::new(field, problem));
    }
    values.iter().try_for_each(|&value| point(field, value))
}

pub(crate) fn corners(
    field: &'static str,
    all: &[Vec2],
    allowed: RangeInclusive<usize>,
) -> Checked {
    let (count, most) = (all.len(), *allowed.end());
    if count > most {
        return Err(InputError::new(field, format!("has {count} points, but the limit is {most}")));
    }
    points(field, all, *allowed.start())
}

#[cold]
fn stale(field: &'static str) -> InputError {
    InputError::new(field, InputError::STALE)
}

#[inline]
fn source(assets: &Assets, image: ImageId, rect: Option<TexelRect>) -> Checked {
    inside(assets.images.get(image).ok_or_else(|| stale("image"))?.size(), rect)
}

#[inline]
fn inside(image: UVec2, rect: Option<TexelRect>) -> Checked {
    match rect {
        Some(rect) if !rect.fits(image) => Err(misplaced(rect, image)),
        _ => Ok(()),
    }
}

#[cold]
fn misplaced(TexelRect { min, size }: TexelRect, image: UVec2) -> InputError {
    let problem = format!(
        "is [{}, {}, {}, {}], but must hold a texel and lie within its {}×{} image",
        min.x, min.y, size.x, size.y, image.x, image.y
    );
    InputError::new("rect", problem)
}

pub(crate) fn each<T>(name: &str, items: &[T], check: impl Fn(&T) -> Checked) -> Checked {
    items.iter().enumerate().try_for_each(|(index, item)| {
        check(item).map_err(|error| error.about(format!("{name} {index}")))
    })
}

impl Frame {
    /// Finds the first value that cannot be drawn. A renderer does this itself.
    pub fn validate(&self, assets: &Assets) -> Checked {
        self.validate_lighting(assets)?;
        self.output.validate()?;
        self.validate_effects(assets)?;
        self.world3d.as_ref().map_or(Ok(()), |world| world.validate(assets))?;
        for surface in self.changed_surfaces.values() {
            surface.validate(assets).map_err(|error| error.about("a changed surface"))?;
        }
        each("drawing", &self.drawings, |drawing| match drawing {
            Drawing::Sprite(sprite) => sprite.validate(assets),
            Drawing::Tiles(tiles) => tiles.validate(assets),
        })
    }

    /// The part that light and sight depend on.
    pub(crate) fn validate_lighting(&self, assets: &Assets) -> Checked {
        self.validate_settings().map_err(|error| error.about("frame"))?;
        self.validate_fog(assets)?;
        self.depth
            .map_or(Ok(()), |depth| depth.validate())
            .map_err(|error| error.about("depth"))?;
        self.gi.map_or(Ok(()), |gi| gi.validate()).map_err(|error| error.about("gi"))?;
        each("light", &self.lights, |light| light.validate(assets))?;
        each("occluder", &self.occluders, Occluder::validate)?;
        each("walls", &self.walls, |walls| walls.validate(assets))
    }

    fn validate_settings(&self) -> Checked {
        color("background", self.background)?;
        color("ambient", self.ambient)?;
        within("time", self.time as f32, f32::MIN, f32::MAX)?;
        positive("overlay_scale", self.overlay_scale)?;
        within("foreshortening", self.foreshortening, Self::LEAST_FORESHORTENING, 1.0)?;
        point("parallax_origin", self.parallax_origin)
    }
}

impl crate::Depth {
    /// Finds the first value that cannot be drawn. A renderer does this itself.
    pub fn validate(&self) -> Checked {
        share("light", self.light).and(color("tint", self.tint))
    }
}

impl Output {
    fn validate(&self) -> Checked {
        let gamma = match self.gamma {
            Gamma::Srgb => Ok(()),
            Gamma::Exponent(exponent) => positive("gamma", exponent),
        };
        gamma.and(amount("exposure", self.exposure)).map_err(|error| error.about("output"))
    }
}

impl Camera {
    /// Finds the first value that cannot be drawn. A renderer does this itself.
    pub fn validate(&self) -> Checked {
        point("center", self.center)
            .and(positive("zoom", self.zoom))
            .and(number("rotation", self.rotation))
            .map_err(|error| error.about("camera"))
    }
}

impl Style {
    #[inline]
    fn validate(&self) -> Checked {
        number("z", self.z)?;
        point("parallax", self.parallax)?;
        color("color", self.color)?;
        self.depth.map_or(Ok(()), |depth| share("depth", depth))?;
        amount("emissive", self.emissive)
    }
}

impl Sprite {
    /// Finds the first value that cannot be drawn. A renderer does this itself.
    #[inline]
    pub fn validate(&self, assets: &Assets) -> Checked {
        self.image.map_or(Ok(()), |image| source(assets, image, self.rect))?;
        surface::check(assets, self.surface)?;
        self.size.map_or(Ok(()), |size| extent("size", size))?;
        point("position", self.position)?;
        point("origin", self.origin)?;
        point("scale", self.scale)?;
        number("rotation", self.rotation)?;
        if self.footprint.is_some_and(|id| !assets.footprints.contains_key(id)) {
            return Err(stale("footprint"));
        }
        share("backlight", self.backlight)?;
        amount("rim", self.rim)?;
        amount("lift", self.lift)?;
        self.style.validate()
    }
}

impl PlacedTiles {
    fn validate(&self, assets: &Assets) -> Checked {
        let layer = assets.tile_layers.get(self.layer).ok_or_else(|| stale("layer"))?;
        let tileset = assets.tilesets.get(layer.tileset()).ok_or_else(|| stale("tileset"))?;
        let kinds = tileset.kinds.len();
        if let Some(kind) = layer.highest_kind().filter(|&kind| kind as usize >= kinds) {
            let problem = format!("has held a tile of kind {kind}, but its tileset has {kinds}");
            return Err(InputError::new("layer", problem));
        }
        tileset
            .validate(assets)
            .map_err(|error| InputError::new("tileset", format!("has {error}")))?;
        point("position", self.position)?;
        self.style.validate()
    }
}

impl Tileset {
    fn validate(&self, assets: &Assets) -> Checked {
        each("a faulty kind", &self.kinds, |kind| {
            source(assets, kind.image, Some(kind.rect))?;
            surface::check(assets, kind.surface)?;
            extent("size", kind.size)?;
            point("offset", kind.offset)?;
            kind.animation.iter().try_for_each(|frame| {
                if frame.kind as usize >= self.kinds.len() {
                    let problem = format!("shows kind {}, which the tileset lacks", frame.kind);
                    return Err(InputError::new("animation", problem));
                }
                amount("animation", frame.seconds as f32)
            })
        })
    }
}
