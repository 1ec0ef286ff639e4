//! An image layer, which may repeat without end.

use glam::{BVec2, UVec2, Vec2, uvec2};
use rushlight_core::{Assets, Frame, Image, ImageId, Rect, Sprite, Style, Surface, SurfaceId};

use crate::{moving::in_range, surfaces::MovingSurfaces};

#[derive(Debug)]
pub(super) struct Backdrop {
    image: ImageId,
    surface: Option<SurfaceId>,
    size: Vec2,
    repeats: BVec2,
}

impl Backdrop {
    /// A smaller image is repeated into one of this size, so that a frame needs few sprites.
    const LEAST_SIDE: u32 = 256;
    /// How many copies are drawn on each side of the view's centre, however far it is zoomed out.
    const MOST_COPIES: f32 = 128.0;

    pub fn new(
        image: ImageId,
        (surface, moving): (Option<SurfaceId>, &mut MovingSurfaces),
        repeats: BVec2,
        assets: &mut Assets,
    ) -> Self {
        let enough = assets.images[image].size().map(|side| Self::LEAST_SIDE.div_ceil(side));
        let maps =
            surface.into_iter().flat_map(|surface| assets.surfaces[surface].maps()).flatten();
        let largest = maps.fold(UVec2::ONE, |size, map| size.max(assets.images[map].size()));
        let room = (Self::LEAST_SIDE * 8 / largest).max(UVec2::ONE);
        let copies = UVec2::select(repeats, enough.min(room), UVec2::ONE);
        let image = repeated(image, copies, assets);
        let surface = surface.map(|original| {
            let surface = assets.surfaces[original];
            let [normal_map, specular_map, emissive_map] =
                surface.maps().map(|map| Some(repeated(map?, copies, assets)));
            let copy = assets.surfaces.insert(Surface {
                normal_map,
                specular_map,
                emissive_map,
                ..surface
            });
            moving.add_copy(original, copy);
            copy
        });
        Self { image, surface, size: assets.images[image].size().as_vec2(), repeats }
    }

    /// The most memory that its repeats take, in its image and in a frame.
    pub fn bytes(&self) -> usize {
        let copies = Vec2::select(self.repeats, Vec2::splat(2.0 * Self::MOST_COPIES), Vec2::ONE);
        let is_repeated =
            self.repeats.any() && self.size.min_element() < 2.0 * Self::LEAST_SIDE as f32;
        let texels = if is_repeated { self.size.element_product() as usize } else { 0 };
        copies.element_product() as usize * size_of::<Sprite>() + 4 * texels
    }

    /// Draws the copies that show in `view`, with the first at `origin`.
    pub fn draw(&self, origin: Vec2, view: Rect, style: Style, frame: &mut Frame) {
        let copy_at = |point: Vec2| {
            Vec2::select(self.repeats, ((point - origin) / self.size).floor(), Vec2::ZERO)
        };
        let middle = copy_at(view.center());
        let first = copy_at(view.min).max(middle - Self::MOST_COPIES);
        let last = (copy_at(view.max) - first).min(Vec2::splat(2.0 * Self::MOST_COPIES)).as_uvec2();
        for step in (0..=last.y).flat_map(|y| (0..=last.x).map(move |x| uvec2(x, y))) {
            let position = in_range(origin + (first + step.as_vec2()) * self.size);
            frame.draw(Sprite {
                style,
                surface: self.surface,
                ..Sprite::new(self.image, position)
            });
        }
    }
}

fn repeated(image: ImageId, copies: UVec2, assets: &mut Assets) -> ImageId {
    if copies == UVec2::ONE {
        return image;
    }
    let source = &assets.images[image];
    let size = source.size() * copies;
    let rows = source.rgba().chunks(4 * source.size().x as usize);
    let band: Vec<u8> = rows.flat_map(|row| row.repeat(copies.x as usize)).collect();
    let repeated = Image::new(size.x, size.y, band.repeat(copies.y as usize));
    repeated.map_or(image, |repeated| assets.images.insert(repeated))
}
