//! One lamp over one box of the view, as the kernels read it.

use bytemuck::{Pod, Zeroable};
use glam::{UVec2, Vec2, Vec3};
use rushlight_core::{Cone, Lamp, Profile, Rect};

use super::features::*;
use crate::{atlas::Patch, screen::Screen};

/// As `read_piece` in `plan.wgsl` reads it. Lengths are in pixels.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct Piece {
    pub center: Vec2,
    /// The squares of the least and greatest distance that it lights.
    pub ring: Vec2,

    color: Vec3,
    inverse_reach_squared: f32,

    pub radius: f32,
    pub first_edge: u32,
    /// Where the list of cell (0, 0) would start, modulo 2³².
    pub entries_origin: u32,
    /// The number of its blockers, and above 16 bits the number of cells across it.
    pub edge_count_and_columns: u32,

    cone_direction: Vec2,
    /// Half widths in radians.
    cone_inner: f32,
    cone_outer: f32,

    pub area: [Vec2; 2],

    /// How many cells come before its own in the batch.
    pub cells_before: u32,
    pub first_cell: UVec2,
    /// The side of the cells that it is snapped to, or 0.
    pub snap: f32,

    /// The features that it needs.
    pub features: u32,
    /// For steps, the first and their number. For a soft edge, its sharpness. For a mask, its
    /// corner, its size and its layer.
    profile: [u32; 3],

    /// The world's x axis.
    axis: Vec2,
    /// How far a wall has moved it from the centre of its cell.
    shift: Vec2,
}

impl Piece {
    /// What all pieces of a lamp share. `first_step` and `mask` say where its profile is kept.
    pub fn of(
        lamp: &Lamp,
        shift: Vec2,
        screen: &Screen,
        first_step: u32,
        mask: Option<Patch>,
    ) -> Self {
        let camera = &screen.camera;
        let cone = beam(lamp, screen);
        let (profile_feature, profile) = match (lamp.profile, mask) {
            (Profile::Steps(steps), _) => (STEPS, [first_step, steps.len() as u32, 0]),
            (Profile::SoftEdge(softness), _) => {
                (SOFT_EDGE, [softness.max(1e-6).recip().to_bits(), 0, 0])
            }
            (_, Some(mask)) => (MASKS, mask.words()),
            _ => (0, [0; 3]),
        };
        // Without a cone, the fade is put out of range, not left on the circle's seam.
        let [cone_inner, cone_outer] = cone.map_or([4.0, 5.0], |cone| {
            [cone.inner, cone.outer].map(|width| width.to_radians() / 2.0)
        });
        Self {
            center: screen.pixel(lamp.position - camera.center + shift),
            color: lamp.strength,
            inverse_reach_squared: (lamp.reach * camera.zoom).powi(-2).min(f32::MAX),
            cone_direction: cone
                .map_or(Vec2::X, |cone| Vec2::from_angle(cone.direction.to_radians())),
            cone_inner,
            cone_outer,
            snap: lamp.snap.unwrap_or(0.0) * camera.zoom,
            features: profile_feature
                | when(cone.is_some(), CONES)
                | when(lamp.snap.is_some(), SNAPS),
            profile,
            axis: screen.view_from_world.x_axis / camera.zoom,
            shift: screen.view_from_world * shift,
            ..Self::zeroed()
        }
    }

    /// How far a pixel may lie from where it is measured, with room for rounding.
    pub fn slack(&self) -> f32 {
        self.snap * std::f32::consts::FRAC_1_SQRT_2 + 1.0
    }

    /// Turns of a shader's loop that its profile takes.
    pub fn profile_turns(&self) -> usize {
        if self.features & STEPS == 0 { 0 } else { 2 * self.profile[1] as usize }
    }
}

/// The lamp's cone on screen, unless it is a full circle.
fn beam(lamp: &Lamp, screen: &Screen) -> Option<Cone> {
    let cone = lamp.cone.filter(|cone| cone.inner < 360.0)?;
    Some(Cone { direction: (cone.direction - screen.camera.rotation) % 360.0, ..cone })
}

/// A box around what a lamp lights within `reach` pixels, from its centre.
pub(super) fn beam_bounds(lamp: &Lamp, screen: &Screen, reach: f32) -> Rect {
    let Some(cone) = beam(lamp, screen) else { return Rect::from(Vec2::ZERO).grown(reach) };
    let start = cone.direction - cone.outer / 2.0;
    let axes = [0.0, 90.0, 180.0, 270.0].into_iter();
    let lit_axes = axes.filter(|axis| (axis - start).rem_euclid(360.0) <= cone.outer);
    let tips = lit_axes.chain([start, start + cone.outer]);
    Rect::around(tips.map(|angle| Vec2::from_angle(angle.to_radians()) * reach).chain([Vec2::ZERO]))
}
