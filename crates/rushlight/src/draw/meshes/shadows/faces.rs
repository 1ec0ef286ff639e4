//! A lamp's shadow maps: one for a spot, and the six faces of a cube for a point.

use glam::{Mat4, Vec2, Vec3, Vec4};
use rushlight_core::{Box3, Light3d, Light3dKind, Rect};

use super::fit::{FILTER_MARGIN, FINEST, Fitter, MAX_SIDE, SOFT_MARGIN, Tile, basis, whole_texels};
use crate::{
    draw::meshes::{
        lens::{Volume, projected},
        source::{axis, spread},
    },
    gpu::fingerprint,
};

/// A wider spot needs the six faces of a point light.
const WIDEST_SPOT: f32 = 120.0;

impl Fitter<'_> {
    pub fn faces(&self, lamp: &Light3d) -> Vec<Tile> {
        match lamp.kind {
            Light3dKind::Spot { outer, .. } if outer <= WIDEST_SPOT => {
                vec![self.face(lamp, axis(lamp), (outer.to_radians() / 2.0).tan().max(1e-3))]
            }
            _ => {
                let ways = Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]);
                ways.map(|forward| self.face(lamp, forward, 1.0)).collect()
            }
        }
    }

    /// A perspective map that reaches `half` of its distance to each side.
    fn face(&self, light: &Light3d, forward: Vec3, half: f32) -> Tile {
        let (position, spread) = (light.position - self.lens.camera.eye, spread(light));
        let furthest = |bounds: &Box3| {
            (bounds.min - position).abs().max((bounds.max - position).abs()).length()
        };
        let extent = self
            .occupied
            .iter()
            .map(furthest)
            .fold(1e-6, f32::max)
            .min(light.reach.unwrap_or(f32::INFINITY));
        let pixel = self.lens.pixel_at(position.length().max(self.lens.focus / 2.0));
        let side = (2.0 * half * extent / pixel.max(FINEST))
            .log2()
            .ceil()
            .exp2()
            .clamp(128.0, MAX_SIDE / 2.0);
        let texel = (2.0 * half / (side / self.coarseness).max(8.0)).max(spread / SOFT_MARGIN);
        // Towards a map's edge, an angle spans more texels than at its centre.
        let margin = spread / texel * (1.0 + half * half).min(2.0);

        // In steps, so that what moves far away leaves the map as it is.
        let near = (extent * 1e-3).log2().floor().exp2();
        let rows = [Vec4::X / texel, Vec4::Y / texel, Vec4::W * near, Vec4::NEG_Z];
        let light_from_world =
            Mat4::from_mat3(basis(forward).transpose()) * Mat4::from_translation(-position);
        let grid_from_world =
            Mat4::from_cols(rows[0], rows[1], rows[2], rows[3]).transpose() * light_from_world;
        let whole = Rect::from(Vec2::ZERO).grown(half / texel + margin + FILTER_MARGIN);
        let volume = Volume::through(grid_from_world, whole);
        let distance = |bounds: Box3| position.distance(position.clamp(bounds.min, bounds.max));
        let is_reached = |bounds: Box3| {
            volume.touches(bounds) && light.reach.is_none_or(|reach| distance(bounds) < reach)
        };
        let around = self
            .occupied
            .iter()
            .filter(|&&bounds| is_reached(bounds))
            .map(|&bounds| projected(grid_from_world, bounds));
        let window =
            around.fold(Rect::EMPTY, Rect::union).grown(margin + FILTER_MARGIN).intersection(whole);
        let casters =
            self.objects.select(|object| object.casts_shadows && is_reached(object.bounds));
        if window.is_empty()
            || casters.is_empty()
            || !self.visible.iter().any(|&bounds| is_reached(bounds))
        {
            return Tile::empty();
        }
        let window = whole_texels(window);
        let grid =
            [light.position.extend(near), forward.extend(texel), (window.min, window.max).into()];
        // Nearer than this, the near plane may cut a caster open.
        let is_clear =
            |&index: &u32| distance(self.objects.list[index as usize].bounds) > 8.0 * near;
        Tile {
            grid_from_world,
            window,
            offset: Vec3::ZERO,
            is_outside: casters.iter().all(is_clear),
            fingerprint: self.fingerprint(fingerprint((), &grid), &casters),
            texel: Vec2::splat(texel),
            depth_scale: -near,
            margin,
            casters,
        }
    }
}
