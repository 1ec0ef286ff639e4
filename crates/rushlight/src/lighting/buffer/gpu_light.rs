//! One lamp over one box of the view, as the kernels read it.

use bytemuck::{Pod, Zeroable};
use glam::{UVec2, Vec2, Vec3};
use rushlight_core::{
    Cone, Lamp, LightShape, Profile, Rect,
    shadow::{Finish, Shadows},
};

use super::features::*;
use crate::{gpu::atlas::Patch, screen::Screen};

/// As `read_piece` in `plan.wgsl` reads it. Lengths are in pixels.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct GpuLight {
    pub center: Vec2,
    /// The squares of the least and greatest distance that it lights.
    pub ring: Vec2,

    color: Vec3,
    inverse_reach_squared: f32,

    /// Of a disc. For a sun, the sine of its half width.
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
    /// For rings, the first and their number. For a soft edge, its sharpness.
    profile: [u32; 3],

    /// The world's x axis.
    axis: Vec2,
    /// How far a wall has moved it from the centre of its cell.
    shift: Vec2,

    /// The way that a sun's light travels.
    pub way: Vec2,
    /// Above the plane. For a sun, the cosine of its elevation.
    height: f32,
    pub climb_floor: f32,

    cookie_from_pixel: [f32; 4],

    /// The corner, the size and the layer of its mask or cookie.
    image: [u32; 3],
    /// Where its finishes start among the extras.
    pub first_finish: u32,

    /// Of a box around a line or polygon.
    pub half_size: Vec2,
    first_side: u32,
    /// The number of its sides, and above 16 bits whether they are closed.
    side_count_and_closed: u32,
}

impl GpuLight {
    /// The features of [`BATCH_KIND`] that a lamp needs whatever shades it.
    pub fn kind_of(lamp: &Lamp) -> u32 {
        let shape = match lamp.shape {
            LightShape::Disc => 0,
            LightShape::Sun(_) => SUN,
            LightShape::Line(_) | LightShape::Polygon(_) => SHAPED,
        };
        shape
            | when(lamp.competes, COMPETES)
            | when(lamp.hides_in_fog, ONLY_IN_SIGHT)
            | when(lamp.cookie.is_some(), COOKIES)
    }

    /// What all pieces of a lamp share. Its rings, finishes and sides are added to `extras`.
    pub fn of(
        lamp: &Lamp,
        shadows: &Shadows,
        screen: &Screen,
        image: Option<Patch>,
        extras: &mut Vec<[f32; 4]>,
    ) -> Self {
        let (zoom, climb, sun) = (screen.camera.zoom, lamp.climb(), lamp.shape.sun());
        let first_ring = extras.len() as u32;
        extras.extend(lamp.profile.rings().map(|[up_to, level, slope]| [up_to, level, slope, 0.0]));
        let first_finish = extras.len() as u32;
        let lift = climb.scale * if sun.is_some() { zoom } else { 1.0 };
        extras.extend(shadows.finishes.iter().map(|finish| {
            finish.tint.extend((finish.height * lift).min(Finish::SOLID.height)).to_array()
        }));
        let first_side = extras.len() as u32;
        let sides = shadows.sides.iter().map(|side| side.map(|end| screen.view_from_world * end));
        extras.extend(sides.clone().map(|[a, b]| [a.x, a.y, b.x, b.y]));

        let (profile_feature, profile) = match lamp.profile {
            Profile::Steps(_) | Profile::Curve(_) => {
                (RINGS, [first_ring, first_finish - first_ring, 0])
            }
            Profile::SoftEdge(softness) => {
                (SOFT_EDGE, [softness.max(1e-6).recip().to_bits(), 0, 0])
            }
            Profile::Mask(_) => (MASKS, [0; 3]),
            Profile::Smooth | Profile::Flat => (0, [0; 3]),
        };
        let cone = beam(lamp, screen);
        // Without a cone, the fade is put out of range, not left on the circle's seam.
        let [cone_inner, cone_outer] = cone.map_or([4.0, 5.0], |cone| {
            [cone.inner, cone.outer].map(|width| width.to_radians() / 2.0)
        });
        let is_closed = matches!(lamp.shape, LightShape::Polygon(_));
        Self {
            center: screen.pixel(lamp.position - screen.camera.center + shadows.shift),
            color: lamp.strength,
            inverse_reach_squared: match lamp.profile {
                Profile::Flat => 0.0,
                _ => (lamp.reach * zoom).powi(-2).min(f32::MAX),
            },
            radius: match lamp.shape {
                LightShape::Disc => lamp.radius * zoom,
                _ => sun.map_or(0.0, |sun| sun.half_width().sin()),
            },
            cone_direction: cone
                .map_or(Vec2::X, |cone| Vec2::from_angle(cone.direction.to_radians())),
            cone_inner,
            cone_outer,
            snap: lamp.snap.unwrap_or(0.0) * zoom,
            features: Self::kind_of(lamp)
                | profile_feature
                | when(!shadows.finishes.is_empty(), SWEEPS)
                | when(shadows.finishes.iter().any(|finish| finish.is_low()), LOW)
                | when(shadows.finishes.iter().any(|finish| finish.tint != Vec3::ZERO), GLASS)
                | when(cone.is_some(), CONES)
                | when(lamp.snap.is_some(), SNAPS),
            profile,
            axis: screen.view_from_world.x_axis / zoom,
            shift: screen.view_from_world * shadows.shift,
            way: sun.map_or(Vec2::ZERO, |sun| screen.view_from_world * sun.way() / zoom),
            height: sun.map_or(lamp.height * zoom, |sun| sun.elevation.to_radians().cos()),
            climb_floor: climb.floor.max(1e-9),
            cookie_from_pixel: lamp.cookie.map_or([0.0; 4], |cookie| {
                (lamp.cookie_from_world(cookie) * screen.world_from_view()).to_cols_array()
            }),
            image: image.map_or([0; 3], Patch::words),
            first_finish,
            half_size: sides.flatten().fold(Vec2::ZERO, |size, corner| size.max(corner.abs())),
            first_side,
            side_count_and_closed: shadows.sides.len() as u32 | u32::from(is_closed) << 16,
            ..Self::zeroed()
        }
    }

    /// How far a pixel may lie from where it is measured, with room for rounding.
    pub fn slack(&self) -> f32 {
        self.snap * std::f32::consts::FRAC_1_SQRT_2 + 1.0
    }

    /// About how many turns of a shader's loops it takes at a point with a list of this length.
    pub fn loop_turns(&self, list: usize) -> usize {
        const ROUNDS_OF_A_SWEEP: usize = 4;
        let rings = if self.features & RINGS == 0 { 0 } else { self.profile[1] as usize };
        let sides = usize::from(self.side_count_and_closed as u16);
        let rounds = if self.features & (SWEEPS | SHAPED) == 0 { 1 } else { ROUNDS_OF_A_SWEEP };
        list * rounds * sides.max(1) + 2 * rings + 4 * sides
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
