//! Says what one of Bevy's cameras shows in the library's terms.

use bevy::{camera::CompositingSpace, prelude::*};
use rushlight::{Apply, Blending};

use crate::{
    axes::{self, Place},
    complaints::Fault,
};

#[derive(Clone, Copy)]
pub struct Lens {
    pub camera: rushlight::Camera,
    /// In the target's pixels.
    pub viewport: URect,
    pub apply: Apply,
}

impl Lens {
    /// `None` for a camera with no pixels to fill.
    pub fn of(
        camera: &Camera,
        transform: &GlobalTransform,
        space: Option<&CompositingSpace>,
    ) -> Result<Option<Self>, Fault> {
        let Some(viewport) = camera.physical_viewport_rect().filter(|it| !it.is_empty()) else {
            return Ok(None);
        };
        let space = Some(match space {
            None | Some(CompositingSpace::Linear) => Blending::Linear,
            Some(CompositingSpace::Srgb) => Blending::Srgb,
            Some(CompositingSpace::Oklab) => {
                return Err(Fault::new("CompositingSpace", "is Oklab, but must be linear or sRGB"));
            }
        });
        let clip_from_view = camera.clip_from_view();
        let is_tilted = transform.affine().z_axis.normalize_or_zero().xy().length() > 1e-3;
        if clip_from_view.w_axis.w != 1.0 || is_tilted {
            return Err(Fault::new("Projection", "must be orthographic and look along z"));
        }
        let place = Place::from(transform);
        let (scale, rotation) = axes::scale_and_rotation(place.0.matrix2);
        let clip_per_unit = vec2(clip_from_view.x_axis.x, clip_from_view.y_axis.y);
        let pixels_per_unit = clip_per_unit * viewport.size().as_vec2() / 2.0 / scale;
        let longer = pixels_per_unit.abs().max_element();
        // The projection's rounding would otherwise turn crisp art into filtered art.
        let zoom =
            if (longer / longer.round() - 1.0).abs() < 1e-5 { longer.round() } else { longer };
        let center = place.point(-clip_from_view.w_axis.xy() / clip_per_unit);
        let camera = rushlight::Camera { center, zoom, rotation };
        camera.validate()?;
        let stretch = pixels_per_unit / longer;
        let apply = Apply { picture_space: space, target_space: space, stretch, ..default() };
        Ok(Some(Self { camera, viewport, apply }))
    }
}
