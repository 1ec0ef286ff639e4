//! Chooses each light's shadow maps: where they lie, and how fine they are.
//!
//! A map is a window on a grid of texels that is fixed to the world. The camera decides only
//! which part of the grid is drawn, so nothing crawls as it moves.

use glam::{Mat3, Mat4, Vec2, Vec3};
use rushlight_core::{Box3, Light3d, Light3dKind, Rect};

use crate::{
    draw::meshes::{lens::Lens, objects::Objects},
    gpu::fingerprint,
};

/// Past this many texels, every map is made coarser.
const BUDGET: f32 = (1 << 26) as f32;
/// The longest side of a map.
pub(super) const MAX_SIDE: f32 = 4096.0;
/// Texels around a map's contents, for the filter.
pub(super) const FILTER_MARGIN: f32 = 3.0;
/// A soft shadow spreads over at most this many texels, which are made coarser to suit.
pub(super) const SOFT_MARGIN: f32 = 192.0;
/// The smallest texel, in world units, whose square a float can hold.
pub(super) const FINEST: f32 = 1e-15;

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
    pub lens: &'a Lens,
    pub objects: &'a Objects,
    pub visible: Vec<Box3>,
    /// The objects around which shadows can fall.
    pub occupied: Vec<Box3>,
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

    /// Each light's maps, as fine as the budget allows. With a sun's comes the binary logarithm of
    /// the depth at which the first starts.
    pub fn fit_all(mut self, lights: &[Light3d]) -> Vec<(Vec<Tile>, i32)> {
        const COARSEST: f32 = 256.0;
        loop {
            let tiles = |light: &Light3d| match light.kind {
                _ if !light.shadows => (Vec::new(), 0),
                Light3dKind::Sun => self.cascades(light),
                _ => (self.faces(light), 0),
            };
            let fitted: Vec<(Vec<Tile>, i32)> = lights.iter().map(tiles).collect();
            let tiles = fitted.iter().flat_map(|(tiles, _)| tiles);
            let areas = tiles.map(|tile| tile.window.size().max(Vec2::ZERO).element_product());
            let excess = areas.sum::<f32>() / BUDGET;
            if excess <= 1.0 || self.coarseness >= COARSEST {
                return fitted;
            }
            self.coarseness *= excess.sqrt().log2().ceil().max(1.0).exp2();
        }
    }

    pub fn fingerprint(&self, grid: u64, casters: &[u32]) -> u64 {
        let each = |&index: &u32| self.objects.list[index as usize].fingerprint;
        fingerprint(grid, &casters.iter().map(each).collect::<Vec<_>>())
    }
}

impl Tile {
    pub fn empty() -> Self {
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
pub(super) fn basis(forward: Vec3) -> Mat3 {
    let right = forward.cross(Vec3::Y).normalize_or(Vec3::X);
    Mat3::from_cols(right, right.cross(forward), -forward)
}

pub(super) fn whole_texels(rect: Rect) -> Rect {
    Rect { min: rect.min.floor(), max: rect.max.ceil() }
}
