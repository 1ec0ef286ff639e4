//! Makes the six faces of a sky.

use std::f32::consts::{PI, TAU};

use glam::{IVec2, UVec2, Vec2, Vec3, Vec4, ivec2, uvec2, vec2, vec3};
use rushlight_core::Image;

/// The faces that one image holds, by its proportions.
pub(crate) fn unfold(image: &Image) -> Option<[Image; 6]> {
    let size = image.size();
    // The side of one square, if the image is this many of them across and down.
    let side_in = |across: u32, down: u32| {
        Some(size.x / across).filter(|&side| uvec2(across, down) * side == size)
    };
    let cut = |side: u32, corner: &dyn Fn(usize) -> UVec2, turned: Option<usize>| {
        faces(side, |face, at| {
            let at = if turned == Some(face) { side - 1 - at } else { at };
            texel(image, corner(face) * side + at)
        })
    };
    let cross = |back: UVec2| {
        move |face: usize| {
            [uvec2(2, 1), uvec2(0, 1), uvec2(1, 0), uvec2(1, 2), UVec2::ONE, back][face]
        }
    };
    if let Some(side) = side_in(6, 1) {
        Some(cut(side, &|face| uvec2(face as u32, 0), None))
    } else if let Some(side) = side_in(1, 6) {
        Some(cut(side, &|face| uvec2(0, face as u32), None))
    } else if let Some(side) = side_in(4, 3) {
        Some(cut(side, &cross(uvec2(3, 1)), None))
    } else if let Some(side) = side_in(3, 4) {
        // Folded under the floor, the last face lies upside down.
        Some(cut(side, &cross(uvec2(1, 3)), Some(5)))
    } else {
        side_in(2, 1).map(|height| paint(height.div_ceil(2), |way| panorama(image, way)))
    }
}

/// The faces that show `color` of each unit direction in the world.
pub(crate) fn paint(side: u32, color: impl Fn(Vec3) -> [u8; 4]) -> [Image; 6] {
    faces(side, |face, at| {
        let Vec2 { x: right, y: down } = (at.as_vec2() + 0.5) * 2.0 / side as f32 - 1.0;
        // The world's z runs against a cube map's.
        let way = match face {
            0 => vec3(1.0, -down, right),
            1 => vec3(-1.0, -down, -right),
            2 => vec3(right, 1.0, -down),
            3 => vec3(right, -1.0, down),
            4 => vec3(right, -down, -1.0),
            _ => vec3(-right, -down, 1.0),
        };
        color(way.normalize())
    })
}

fn faces(side: u32, color: impl Fn(usize, UVec2) -> [u8; 4]) -> [Image; 6] {
    std::array::from_fn(|face| {
        let texels = (0..side * side).flat_map(|at| color(face, uvec2(at % side, at / side)));
        Image::new(side, side, texels.collect()).expect("a face is no larger than its source")
    })
}

fn texel(image: &Image, at: UVec2) -> [u8; 4] {
    image.rgba().as_chunks().0[at.y as usize * image.size().x as usize + at.x as usize]
}

/// Samples by longitude and latitude, with the middle of the image towards −z.
fn panorama(image: &Image, way: Vec3) -> [u8; 4] {
    let size = image.size().as_ivec2();
    let share = vec2(0.5 + way.x.atan2(-way.z) / TAU, way.y.clamp(-1.0, 1.0).acos() / PI);
    let place = share * size.as_vec2() - 0.5;
    let (first, mix) = (place.floor().as_ivec2(), place - place.floor());
    let tap = |step: IVec2| {
        let at = first + step;
        let at = ivec2(at.x.rem_euclid(size.x), at.y.clamp(0, size.y - 1));
        Vec4::from(texel(image, at.as_uvec2()).map(f32::from))
    };
    let row = |down| tap(ivec2(0, down)).lerp(tap(ivec2(1, down)), mix.x);
    row(0).lerp(row(1), mix.y).to_array().map(|channel| (channel + 0.5) as u8)
}
