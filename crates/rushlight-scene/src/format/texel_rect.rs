//! The `rect` that cuts a part out of an image.

use glam::{UVec2, Vec4, Vec4Swizzles};
use rushlight_core::TexelRect;

use crate::{
    document::Fault,
    moving::{Moving, kinds::Texels},
};

pub(crate) fn check_rect(rect: &Moving<Texels>, image: UVec2) -> Result<(), Fault> {
    let [_, most] = rect.signal().range();
    // The bounds of a moving rect may pair a far corner with a size that it never has there.
    let far_corner = if rect.is_still() { most.xy() + most.zw() } else { most.xy().max(most.zw()) };
    let fault = if far_corner.cmpgt(image.as_vec2()).any() {
        Fault::new(format!("reaches outside its {}×{} image", image.x, image.y))
    } else if rect.is_still() && most.round() != most {
        Fault::new("must be whole numbers")
    } else {
        return Ok(());
    };
    Err(fault.help("give [x, y, width, height] in the image's texels").under("rect"))
}

pub(crate) fn rect_within(area: Vec4, image: UVec2) -> TexelRect {
    let size = area.zw().round().as_uvec2().clamp(UVec2::ONE, image);
    TexelRect { min: area.xy().round().as_uvec2().min(image - size), size }
}
