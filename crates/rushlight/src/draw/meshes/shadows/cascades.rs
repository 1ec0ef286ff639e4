//! A sun's shadow maps: one for each doubling of the distance from the camera.

use glam::{Affine3A, Vec2, Vec3, vec2};
use rushlight_core::{Box3, Light3d, Rect};

use super::{
    fit::{FILTER_MARGIN, FINEST, Fitter, MAX_SIDE, SOFT_MARGIN, Tile, basis, whole_texels},
    outline::Outline,
};
use crate::{
    draw::meshes::source::{axis, spread},
    gpu::fingerprint,
};

/// A sun's texel, in pixels at the near end of its cascade. At the far end it is half that.
const TEXEL_PIXELS: f32 = 1.2;
/// Each cascade reaches twice as deep as the one before.
const MAX_CASCADES: i32 = 14;

impl Fitter<'_> {
    pub fn cascades(&self, sun: &Light3d) -> (Vec<Tile>, i32) {
        let (direction, spread) = (axis(sun), spread(sun));
        let depths = self.visible.iter().map(|&bounds| self.lens.depths_of(bounds));
        let [near, far] = depths
            .fold([f32::INFINITY, 0.0_f32], |all, each| [all[0].min(each[0]), all[1].max(each[1])]);
        if !self.lens.is_perspective() {
            let pixel = self.lens.pixel_at(0.0).log2().floor().exp2();
            return (vec![self.cascade(direction, spread, [0.0, far * 1.01], pixel)], 0);
        }
        let level = |depth: f32| depth.max(1e-30).log2().floor() as i32;
        let last = level(far);
        let first = level(near.max(self.lens.focus / 8.0)).clamp(last + 1 - MAX_CASCADES, last);
        let cascade = |level: i32| {
            let start = (level as f32).exp2();
            let depths = [if level == first { 0.0 } else { start * 0.99 }, start * 2.02];
            self.cascade(direction, spread, depths, self.lens.pixel_at(start) * TEXEL_PIXELS)
        };
        ((first..=last).map(cascade).collect(), first)
    }

    fn cascade(&self, direction: Vec3, spread: f32, depths: [f32; 2], texel: f32) -> Tile {
        let light_from_world = Affine3A::from_mat3(basis(direction).transpose());
        let in_light = |bounds: Box3| bounds.transformed(&light_from_world);
        let flat = |bounds: Box3| Rect { min: bounds.min.truncate(), max: bounds.max.truncate() };

        let slice = self.lens.volume(self.lens.whole_view(), depths);
        let receivers = self
            .visible
            .iter()
            .copied()
            .filter(|&bounds| slice.touches(bounds))
            .reduce(Box3::union);
        let corners = receivers.map_or(Vec::new(), |bounds| slice.corners_within(bounds));
        let corners: Vec<Vec2> = corners
            .iter()
            .map(|&corner| light_from_world.transform_point3(corner).truncate())
            .collect();
        let (seen, outline) = (Rect::around(corners.iter().copied()), Outline::around(&corners));
        let extent = self
            .occupied
            .iter()
            .copied()
            .reduce(Box3::union)
            .map_or(0.0, |bounds| bounds.size().length());
        // Under a low sun, a shadow falls much further from its caster than the caster is tall.
        let elevation = direction.y.abs().max(1.0 / 16.0);
        let height = self.occupied.iter().map(|bounds| bounds.size().y).fold(0.0, f32::max);
        let blur = spread * extent.max(height / elevation);
        let around =
            self.occupied.iter().map(|&bounds| flat(in_light(bounds))).filter(|rect| {
                rect.overlaps(seen.grown(blur)) && outline.touches(rect.grown(blur))
            });
        let area = around.fold(Rect::EMPTY, Rect::union).intersection(seen.grown(blur)).grown(blur);
        if area.is_empty() {
            return Tile::empty();
        }

        // The ground stretches texels along a low sun's direction, so they start flatter.
        let wanted = vec2(1.0, elevation) * texel.max(FINEST) * self.coarseness;
        let least =
            (area.size() / (MAX_SIDE - 4.0 * FILTER_MARGIN)).max(Vec2::splat(blur / SOFT_MARGIN));
        // Texel coordinates must stay small enough for floats to count them.
        let least = least.max(area.min.abs().max(area.max.abs()) / (1 << 20) as f32);
        let texel = wanted * (least / wanted).map(|ratio| ratio.log2().ceil().max(0.0).exp2());
        let casters = self.objects.select(|object| {
            let rect = flat(in_light(object.bounds));
            let felt = rect.grown(blur + FILTER_MARGIN * texel.max_element());
            object.casts_shadows && rect.overlaps(area) && outline.touches(felt)
        });
        let reach = casters.iter().map(|&index| in_light(self.objects.list[index as usize].bounds));
        let Some(reach) = reach.reduce(Box3::union) else { return Tile::empty() };
        let padding = reach.size().z * 0.01 + texel.x * 4.0;
        let range = reach.size().z + 2.0 * padding;

        let eye = light_from_world.matrix3.as_dmat3() * self.lens.camera.eye.as_dvec3();
        let eye = eye.truncate() / texel.as_dvec2();
        let phase = eye.fract_gl().as_vec2();
        let offset = phase.extend((padding - reach.min.z) / range);
        let to_grid =
            Affine3A::from_translation(offset) * Affine3A::from_scale(texel.extend(range).recip());
        let window = Rect { min: area.min / texel, max: area.max / texel };
        let window = whole_texels(window.moved(phase).grown(FILTER_MARGIN));
        let in_world = [window.min, window.max].map(|corner| corner.as_dvec2() + eye.floor());
        let grid =
            fingerprint(fingerprint(direction.to_array().map(f32::to_bits), &[texel]), &in_world);
        Tile {
            grid_from_world: (to_grid * light_from_world).into(),
            window,
            texel,
            depth_scale: range,
            offset,
            margin: (blur / texel).max_element(),
            fingerprint: self.fingerprint(grid, &casters),
            casters,
            is_outside: true,
        }
    }
}
