//! What a frame's drawings emit and reflect at a point, as `materials.wgsl` draws it.

use glam::{Affine2, DVec2, I64Vec2, Mat2, Vec2, Vec3, Vec4, vec2};

use crate::{
    Assets, Blend, Blending, Color, Drawing, Frame, Gi, Image, ImageId, PlacedTiles, Rect, Sprite,
    Style, Surface, TexelRect, Tile, linear_from_srgb,
};

/// Linear colours, times their alpha.
#[derive(Clone, Copy, Default)]
pub(crate) struct Paint {
    pub emission: Vec3,
    /// The share of a ray that an emitter here stops.
    pub coverage: f32,
    pub albedo: Vec3,
}

/// One sprite or tile.
pub(super) struct Stamp<'a> {
    /// It spans 0 to 1 each way.
    pub own_from_local: Affine2,
    pub bounds: Rect,
    style: &'a Style,
    picture: Option<(ImageId, TexelRect)>,
    surface: Option<&'a Surface>,
}

impl<'a> Stamp<'a> {
    /// Those within `reach` of `viewpoint`, measured from there, with the nearest last.
    pub fn around(frame: &'a Frame, assets: &'a Assets, viewpoint: DVec2, reach: f32) -> Vec<Self> {
        let mut drawings: Vec<_> =
            frame.drawings.iter().filter(|drawing| Gi::sees(drawing.style())).collect();
        drawings.sort_by_key(|drawing| drawing.depth_key());
        let mut stamps = Vec::new();
        for drawing in drawings {
            match drawing {
                Drawing::Sprite(sprite) => {
                    stamps.extend(Self::of(sprite, (frame, assets), viewpoint));
                }
                Drawing::Tiles(tiles) => {
                    Self::add_tiles(&mut stamps, tiles, (frame, assets), viewpoint, reach);
                }
            }
        }
        stamps.retain(|stamp| stamp.bounds.overlaps(Rect::from(Vec2::ZERO).grown(reach)));
        stamps
    }

    fn of(
        sprite: &'a Sprite,
        (frame, assets): (&'a Frame, &'a Assets),
        viewpoint: DVec2,
    ) -> Option<Self> {
        let (picture, size) = sprite.picture_and_size(assets);
        let turn = sprite.world_from_sprite();
        let corner = (sprite.position.as_dvec2() - viewpoint).as_vec2()
            - (turn * sprite.origin + Vec2::Y * sprite.lift);
        let surface = sprite.surface.and_then(|id| frame.surface(id, assets));
        Self::new(turn * Mat2::from_diagonal(size), corner, &sprite.style, picture, surface)
    }

    fn add_tiles(
        stamps: &mut Vec<Self>,
        tiles: &'a PlacedTiles,
        (frame, assets): (&'a Frame, &'a Assets),
        viewpoint: DVec2,
        reach: f32,
    ) {
        let layer = &assets.tile_layers[tiles.layer];
        let (tileset, lattice) = (&assets.tilesets[layer.tileset()], layer.grid().lattice());
        let origin = (tiles.position + vec2(0.0, layer.grid().cell_size.y)).as_dvec2() - viewpoint;
        layer.visit_strips_in(Rect::from(-origin.as_vec2()).grown(reach), |index| {
            let strip = &layer.strips()[index];
            for (slot, &packed) in (0..).zip(&strip.tiles) {
                let Some(tile) = Tile::unpack(packed) else { continue };
                let kind = tileset.shown_at(&tileset.kinds[tile.kind as usize], frame.time);
                let foot = origin + lattice.position(strip.first_slot + I64Vec2::new(slot, 0));
                let (axes, corner) = kind.placement(tile, foot.as_vec2());
                let picture = Some((kind.image, kind.rect));
                let surface = kind.surface.and_then(|id| frame.surface(id, assets));
                stamps.extend(Self::new(axes, corner, &tiles.style, picture, surface));
            }
        });
    }

    fn new(
        axes: Mat2,
        corner: Vec2,
        style: &'a Style,
        picture: Option<(ImageId, TexelRect)>,
        surface: Option<&'a Surface>,
    ) -> Option<Self> {
        let placement = Affine2::from_mat2_translation(axes, corner);
        let corners = Rect::new(0.0, 0.0, 1.0, 1.0).corners();
        let bounds = Rect::around(corners.map(|corner| placement.transform_point2(corner)));
        let has_area = axes.determinant().is_normal();
        has_area.then(|| Self {
            own_from_local: placement.inverse(),
            bounds,
            style,
            picture,
            surface,
        })
    }

    pub fn emits(&self, assets: &Assets) -> bool {
        self.style.emissive > 0.0 || self.glow(assets).is_some()
    }

    /// Its emissive map, and that map's strength.
    fn glow<'b>(&self, assets: &'b Assets) -> Option<(&'b Image, f32)> {
        let Surface { emissive_map, emissive_strength, .. } = *self.surface?;
        (emissive_strength > 0.0).then_some((&assets.images[emissive_map?], emissive_strength))
    }

    /// Puts it behind `front`. `clear` is the share of each of that paint's values that is left
    /// for what lies behind.
    pub fn show_behind(
        &self,
        (front, clear): (&mut Paint, &mut Vec2),
        point: Vec2,
        (blending, assets): (Blending, &Assets),
    ) {
        let share = self.own_from_local.transform_point2(point);
        if share.min_element() < 0.0 || share.max_element() >= 1.0 {
            return;
        }
        let texel =
            self.picture.map_or(Vec4::ONE, |(id, rect)| nearest(&assets.images[id], rect, share));
        let color = tinted(texel.truncate(), self.style.color, blending);
        let alpha = texel.w * self.style.color.to_array()[3];
        let (glow, strength) = self.glow(assets).map_or((Vec3::ZERO, 0.0), |(map, strength)| {
            let texel = nearest(map, Surface::rect_in(map, self.picture, assets), share);
            (texel.truncate().map(linear_from_srgb) * texel.w, strength)
        });
        let adds = self.style.blend == Blend::Add;
        let body = if adds { color.max_element().min(1.0) } else { 1.0 };
        let coverage = glow.max_element().max(if self.style.emissive > 0.0 { body } else { 0.0 });
        front.emission += (color * self.style.emissive + glow * strength) * alpha * clear.x;
        front.coverage += coverage * alpha * clear.y;
        if adds {
            clear.y *= 1.0 - coverage * alpha;
        } else {
            front.albedo += color.min(Vec3::ONE) * alpha * clear.x;
            *clear *= 1.0 - alpha;
        }
    }
}

impl Frame {
    /// The drawings' own linear colours at these points, times their alpha, and that alpha.
    /// Parallax is left out.
    #[doc(hidden)]
    pub fn unlit_colors(&self, points: &[Vec2], assets: &Assets) -> Vec<Vec4> {
        let mut drawings: Vec<_> = self.drawings.iter().collect();
        drawings.sort_by_key(|drawing| drawing.depth_key());
        let (look, mut stamps) = ((self.effective_blending(), assets), Vec::new());
        let mut paints = vec![(Paint::default(), Vec2::ONE); points.len()];
        for drawing in drawings.into_iter().rev() {
            stamps.clear();
            if let Drawing::Sprite(sprite) = drawing {
                stamps.extend(Stamp::of(sprite, (self, assets), DVec2::ZERO));
            }
            for ((paint, clear), &(mut point)) in paints.iter_mut().zip(points) {
                if let Drawing::Tiles(tiles) = drawing {
                    stamps.clear();
                    Stamp::add_tiles(&mut stamps, tiles, (self, assets), point.as_dvec2(), 1.0);
                    point = Vec2::ZERO;
                }
                stamps.iter().rev().for_each(|it| it.show_behind((paint, clear), point, look));
            }
        }
        paints.into_iter().map(|(paint, clear)| paint.albedo.extend(1.0 - clear.x)).collect()
    }
}

/// Encoded, with straight alpha.
fn nearest(image: &Image, rect: TexelRect, share: Vec2) -> Vec4 {
    let texel = rect.min + (share * rect.size.as_vec2()).as_uvec2().min(rect.size - 1);
    Vec4::from_array(image.texel(texel).map(f32::from)) / 255.0
}

fn tinted(encoded: Vec3, tint: Color, blending: Blending) -> Vec3 {
    match blending {
        Blending::Srgb => (encoded * Vec3::from_slice(&tint.to_srgb())).map(linear_from_srgb),
        Blending::Linear => encoded.map(linear_from_srgb) * tint.rgb(),
    }
}
