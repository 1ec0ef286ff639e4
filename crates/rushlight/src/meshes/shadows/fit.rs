//! Chooses each light's shadow maps: where they lie, and how fine they are.
//!
//! A map is a window on a grid of texels that is fixed to the world. The camera decides only
//! which part of the grid is drawn, so nothing crawls as it moves.

use glam::{Affine3A, Mat3, Mat4, Vec2, Vec3, Vec4, vec2};
use rushlight_core::{Box3, Light3d, Light3dKind, Rect};

use super::outline::Outline;
use crate::{
    gpu::fingerprint,
    meshes::{
        lens::{Lens, Volume, projected},
        objects::Objects,
    },
};

/// The longest side of a map.
pub(super) const MAX_SIDE: f32 = 4096.0;
/// A sun's texel, in pixels at the near end of its cascade. At the far end it is half that.
const TEXEL_PIXELS: f32 = 1.2;
/// Each cascade reaches twice as deep as the one before.
const MAX_CASCADES: i32 = 14;
/// Texels around a map's contents, for the filter.
const FILTER_MARGIN: f32 = 3.0;
/// A soft shadow spreads over at most this many texels, which are made coarser to suit.
const SOFT_MARGIN: f32 = 192.0;
/// The smallest texel, in world units, whose square a float can hold.
const FINEST: f32 = 1e-15;
/// A wider spot needs the six faces of a point light.
const WIDEST_SPOT: f32 = 120.0;

/// One shadow map.
pub(super) struct Tile {
    /// To texels of the grid and depth, before the division by w.
    pub grid_from_world: Mat4,
    /// The part of the grid that is drawn, in whole texels. Empty if no shadow can be seen.
    pub window: Rect,
    /// The size of a texel in the world, per unit of w.
    pub texel: Vec2,
    /// The range of a sun's depths, or minus another light's near plane.
    pub depth_scale: f32,
    /// The texel on the light's axis, and for a sun the depth of the eye.
    pub offset: Vec3,
    pub margin: f32,
    pub casters: Vec<u32>,
    /// Whether the light is clear of every caster's bounds.
    pub is_outside: bool,
    /// Maps with equal fingerprints hold the same depths, though the camera may have moved.
    pub fingerprint: u64,
}

pub(super) struct Fitter<'a> {
    lens: &'a Lens,
    objects: &'a Objects,
    visible: Vec<Box3>,
    /// The objects around which shadows can fall.
    occupied: Vec<Box3>,
    /// Multiplies the size of every texel.
    pub coarseness: f32,
}

impl<'a> Fitter<'a> {
    pub fn new(lens: &'a Lens, objects: &'a Objects, visible: &[u32]) -> Self {
        // A flat ground cannot shade itself, so it matters only where something else is.
        let flat = objects.list.iter().enumerate().filter(|(_, object)| object.is_flat);
        let ground =
            flat.max_by(|a, b| a.1.bounds.size().length().total_cmp(&b.1.bounds.size().length()));
        let others = objects
            .list
            .iter()
            .enumerate()
            .filter(|(index, _)| Some(*index) != ground.map(|ground| ground.0));
        Self {
            lens,
            objects,
            visible: visible.iter().map(|&index| objects.list[index as usize].bounds).collect(),
            occupied: others.map(|(_, object)| object.bounds).collect(),
            coarseness: 1.0,
        }
    }

    /// A light's maps and, for a sun, the binary logarithm of the depth at which the first starts.
    pub fn tiles(&self, light: &Light3d) -> (Vec<Tile>, i32) {
        let spread = super::spread(light);
        let direction = super::axis(light);
        let faces = match light.kind {
            Light3dKind::Sun => return self.cascades(direction, spread),
            Light3dKind::Spot { outer, .. } if outer <= WIDEST_SPOT => {
                vec![(direction, (outer.to_radians() / 2.0).tan().max(1e-3))]
            }
            _ => Vec3::AXES.into_iter().flat_map(|axis| [(axis, 1.0), (-axis, 1.0)]).collect(),
        };
        (
            faces
                .into_iter()
                .map(|(forward, half)| self.face(light, forward, half, spread))
                .collect(),
            0,
        )
    }

    fn cascades(&self, direction: Vec3, spread: f32) -> (Vec<Tile>, i32) {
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

    fn fingerprint(&self, grid: u64, casters: &[u32]) -> u64 {
        let each = |&index: &u32| self.objects.list[index as usize].fingerprint;
        fingerprint(grid, &casters.iter().map(each).collect::<Vec<_>>())
    }

    /// A perspective map that reaches `half` of its distance to each side.
    fn face(&self, light: &Light3d, forward: Vec3, half: f32, spread: f32) -> Tile {
        let position = light.position - self.lens.camera.eye;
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

impl Tile {
    fn empty() -> Self {
        Self {
            grid_from_world: Mat4::IDENTITY,
            window: Rect::EMPTY,
            texel: Vec2::ONE,
            depth_scale: 1.0,
            margin: 0.0,
            offset: Vec3::ZERO,
            casters: Vec::new(),
            is_outside: true,
            fingerprint: 0,
        }
    }
}

/// A map's level right, its up, and its backward direction. As in `shadow.wgsl`.
fn basis(forward: Vec3) -> Mat3 {
    let right = forward.cross(Vec3::Y).normalize_or(Vec3::X);
    Mat3::from_cols(right, right.cross(forward), -forward)
}

fn whole_texels(rect: Rect) -> Rect {
    Rect { min: rect.min.floor(), max: rect.max.ceil() }
}
