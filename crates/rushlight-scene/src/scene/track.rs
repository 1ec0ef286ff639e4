//! One value of a sprite, which is written over it.

use glam::UVec2;
use rushlight_core::Sprite;

use crate::{
    animation::Animation,
    format::{Anchor, rect_within},
    moving::{
        Moment, Moving, Signal,
        kinds::{Amount, Color, Factors, Number, Offset, Position, Share, Size, Texels},
    },
};

#[derive(Debug)]
pub(super) enum Track {
    Position(Moving<Position>),
    Scale(Moving<Factors>),
    Parallax(Moving<Factors>),
    Depth(Moving<Share>),
    Rotation(Moving<Number>),
    Z(Moving<Number>),
    Color(Moving<Color>),
    Emissive(Moving<Amount>),
    Backlight(Moving<Share>),
    Rim(Moving<Amount>),
    Lift(Moving<Amount>),
    Size(Moving<Size>),
    /// With the size of the image.
    Rect(Box<(Moving<Texels>, UVec2)>),
    Animation(Box<Animation>),
    Origin(Moving<Offset>),
    /// Follows the size, so it comes after `Size` and `Rect`.
    Anchor(Anchor),
}

impl Track {
    #[inline]
    pub fn apply(&self, sprite: &mut Sprite, moment: &Moment) {
        match self {
            Self::Position(value) => sprite.position = value.at(moment),
            Self::Scale(value) => sprite.scale = value.at(moment),
            Self::Parallax(value) => sprite.style.parallax = value.at(moment),
            Self::Depth(value) => sprite.style.depth = Some(value.at(moment)),
            Self::Rotation(value) => sprite.rotation = value.at(moment),
            Self::Z(value) => sprite.style.z = value.at(moment),
            Self::Color(value) => sprite.style.color = value.at(moment),
            Self::Emissive(value) => sprite.style.emissive = value.at(moment),
            Self::Backlight(value) => sprite.backlight = value.at(moment),
            Self::Rim(value) => sprite.rim = value.at(moment),
            Self::Lift(value) => sprite.lift = value.at(moment),
            Self::Size(value) => sprite.size = Some(value.at(moment)),
            Self::Rect(rect) => sprite.rect = Some(rect_within(rect.0.at(moment), rect.1)),
            Self::Animation(animation) => {
                let picture = animation.at(moment.time);
                (sprite.image, sprite.rect) = (Some(picture.image), picture.cell.or(sprite.rect));
                sprite.surface = picture.surface;
            }
            Self::Origin(value) => sprite.origin = value.at(moment),
            Self::Anchor(anchor) => {
                let size = sprite.size.or(sprite.rect.map(|rect| rect.size.as_vec2()));
                sprite.origin = anchor.share() * size.unwrap_or_default();
            }
        }
    }

    /// What changes the sprite's shadow by this track, but for an animation.
    pub fn outline_signal(&self) -> Option<&Signal> {
        match self {
            Self::Position(value) => Some(value.signal()),
            Self::Scale(value) | Self::Parallax(value) => Some(value.signal()),
            Self::Rotation(value) => Some(value.signal()),
            Self::Lift(value) => Some(value.signal()),
            Self::Size(value) => Some(value.signal()),
            Self::Rect(rect) => Some(rect.0.signal()),
            Self::Origin(value) => Some(value.signal()),
            // Its alpha fades the shadow.
            Self::Color(value) => Some(value.signal()),
            Self::Backlight(_) | Self::Rim(_) | Self::Depth(_) => None,
            Self::Z(_) | Self::Emissive(_) | Self::Animation(_) | Self::Anchor(_) => None,
        }
    }
}
