//! An image layer, which may repeat without end.

use glam::{BVec2, UVec2, Vec2, uvec2};
use rushlight_core::{Assets, Frame, Image, ImageId, Rect, Sprite, Style};

use crate::moving::in_range;

#[derive(Debug)]
pub(super) struct Backdrop {
    image: ImageId,
    size: Vec2,
    repeats: BVec2,
}

impl Backdrop {
    /// A smaller image is repeated into one of this size, so that a frame needs few sprites.
    const LEAST_SIDE: u32 = 256;
    /// How many copies are drawn on each side of the view's centre, however far it is zoomed out.
    const MOST_COPIES: f32 = 128.0;

    pub fn new(mut image: ImageId, repeats: BVec2, assets: &mut Assets) -> Self {
        let source = &assets.images[image];
        let enough = source.size().map(|side| Self::LEAST_SIDE.div_ceil(side));
        let copies = UVec2::select(repeats, enough, UVec2::ONE);
        if copies != UVec2::ONE {
            let size = source.size() * copies;
            let rows = source.rgba().chunks(4 * source.size().x as usize);
            let band: Vec<u8> = rows.flat_map(|row| row.repeat(copies.x as usize)).collect();
            let repeated = Image::new(size.x, size.y, band.repeat(copies.y as usize));
            image = repeated.map_or(image, |repeated| assets.images.insert(repeated));
        }
        Self { image, size: assets.images[image].size().as_vec2(), repeats }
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
            frame.draw(Sprite { style, ..Sprite::new(self.image, position) });
        }
    }
}
