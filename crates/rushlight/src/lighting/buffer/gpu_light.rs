//! One light, as the kernels read it.

use bytemuck::{Pod, Zeroable};
use glam::{Mat2, Vec2, Vec3};
use rushlight_core::{Cone, LightShape, LightSource, Profile, Rect, Stand, shadow::Selection};

use super::features::*;
use crate::{gpu::atlas::Patch, screen::Screen};

/// As in `batch.wgsl`, with a gap between texels. Lengths are in pixels.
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
    /// The features that it needs.
    pub features: u32,
    /// The place that cell (0, 0) would have among those of the batch, modulo 2³².
    pub cell_origin: u32,
    /// The cells across its area.
    pub columns: u32,

    cone_direction: Vec2,
    /// The inner and the outer half width, in radians.
    cone_widths: Vec2,

    pub area: [Vec2; 2],

    /// Where its own records start and end in the shadow scene.
    pub records: [u32; 2],
    /// How many of binning's workgroups come before its own.
    pub groups_before: u32,
    blocked_by: u32,

    /// For rings, the first and their number. For a soft edge, its sharpness.
    profile: [u32; 2],
    /// It counts fully on a face whose plane is nearer than this.
    mount: f32,
    /// The side of the cells that it is snapped to, or 0.
    snap: f32,

    /// The way that a sun's light travels.
    way: Vec2,
    /// How far a wall has moved it from the centre of its cell.
    shift: Vec2,

    /// Above the plane. For a sun, the cosine of its elevation.
    height: f32,
    /// As [`LightSource::top`], in world units.
    top: f32,
    /// As [`RaySlope`](rushlight_core::RaySlope), for heights in world units.
    slope_scale: f32,
    slope_floor: f32,

    cookie_from_pixel: [f32; 4],

    /// The corner, the size and the layer of its mask or cookie.
    image: [u32; 3],
    /// Whether its sides are those of a polygon.
    is_closed: u32,

    /// Of a box around a line or polygon, both as it is drawn and on the ground.
    pub half_size: Vec2,
    first_side: u32,
    side_count: u32,
}

impl GpuLight {
    /// The features of [`KIND`] that a light needs whatever shades it.
    pub fn kind_of(source: &LightSource) -> u32 {
        let shape = match source.shape {
            LightShape::Disc => 0,
            LightShape::Sun(_) => SUN,
            LightShape::Line(_) | LightShape::Polygon(_) => SHAPED,
        };
        shape
            | when(source.competes, COMPETES)
            | when(source.hides_in_fog, ONLY_IN_SIGHT)
            | when(source.cookie.is_some(), COOKIES)
    }

    /// All but its place in a batch. Its rings and sides are added to `extras`.
    pub fn of(
        source: &LightSource,
        selection: &Selection,
        screen: &Screen,
        image: Option<Patch>,
        extras: &mut Vec<[f32; 4]>,
    ) -> Self {
        let (zoom, slope, sun) = (screen.camera.zoom, source.ray_slope(), source.sun());
        let first_ring = extras.len() as u32;
        extras
            .extend(source.profile.rings().map(|[up_to, level, slope]| [up_to, level, slope, 0.0]));
        let first_side = extras.len() as u32;
        let sides = |stretch: Vec2| {
            let in_view = move |end: Vec2| screen.view_from_world * (end * stretch);
            selection.sides.iter().map(move |side| side.map(in_view))
        };
        extras.extend(sides(source.stretch).map(|[a, b]| [a.x, a.y, b.x, b.y]));
        let corners = sides(source.stretch).chain(sides(Vec2::ONE)).flatten();

        let (profile_feature, profile) = match source.profile {
            Profile::Steps(_) | Profile::Curve(_) => (RINGS, [first_ring, first_side - first_ring]),
            Profile::SoftEdge(softness) => (SOFT_EDGE, [softness.max(1e-6).recip().to_bits(), 0]),
            Profile::Mask(_) => (MASKS, [0; 2]),
            Profile::Smooth | Profile::Flat => (0, [0; 2]),
        };
        let cone = beam(source, screen);
        // Without a cone, the fade is put out of range, not left on the circle's seam.
        let cone_widths = cone.map_or([4.0, 5.0], |cone| {
            [cone.inner, cone.outer].map(|width| width.to_radians() / 2.0)
        });
        let contents = selection.contents();
        Self {
            center: screen.pixel(source.position - screen.camera.center + selection.shift),
            color: source.strength,
            inverse_reach_squared: match source.profile {
                Profile::Flat => 0.0,
                _ => (source.reach * zoom).powi(-2).min(f32::MAX),
            },
            radius: match source.shape {
                LightShape::Disc => source.radius * zoom,
                _ => sun.map_or(0.0, |sun| sun.half_width().sin()),
            },
            cone_direction: cone
                .map_or(Vec2::X, |cone| Vec2::from_angle(cone.direction.to_radians())),
            cone_widths: cone_widths.into(),
            blocked_by: source.blocked_by.0,
            snap: source.snap.unwrap_or(0.0) * zoom,
            features: Self::kind_of(source)
                | profile_feature
                | when(contents.has_groups, GROUPS)
                | when(!source.is_sight && contents.lowest < source.top(), SWEEPS | LOW)
                | when(!source.is_sight && contents.has_glass, SWEEPS | GLASS)
                | when(contents.has_cards, CARDS)
                | when(cone.is_some(), CONES)
                | when(source.snap.is_some(), SNAPS),
            profile,
            mount: if selection.is_mounted && sun.is_none() { Stand::MOUNT * zoom } else { 0.0 },
            shift: screen.view_from_world * selection.shift,
            way: sun.map_or(Vec2::ZERO, |sun| screen.view_from_world * sun.way() / zoom),
            height: sun.map_or(source.height * zoom, |sun| sun.elevation.to_radians().cos()),
            top: source.top(),
            slope_scale: slope.scale * if sun.is_some() { zoom } else { 1.0 },
            slope_floor: slope.floor.max(1e-9),
            cookie_from_pixel: source.cookie.map_or([0.0; 4], |cookie| {
                (source.cookie_from_world(cookie) * screen.world_from_view()).to_cols_array()
            }),
            image: image.map_or([0; 3], Patch::words),
            is_closed: matches!(source.shape, LightShape::Polygon(_)).into(),
            half_size: corners.fold(Vec2::ZERO, |size, corner| size.max(corner.abs())),
            first_side,
            side_count: selection.sides.len() as u32,
            ..Self::zeroed()
        }
    }

    /// How far a pixel may lie from where it is measured, with room for rounding.
    pub fn slack(&self) -> f32 {
        self.snap * std::f32::consts::FRAC_1_SQRT_2 + 1.0
    }
}

/// The light's cone on screen, unless it is a full circle.
fn beam(source: &LightSource, screen: &Screen) -> Option<Cone> {
    let cone = source.cone.filter(|cone| cone.inner < 360.0)?;
    Some(Cone { direction: (cone.direction - screen.camera.rotation) % 360.0, ..cone })
}

/// A box around what a light reaches within `reach` pixels, from its centre.
pub(super) fn beam_bounds(source: &LightSource, screen: &Screen, reach: f32) -> Rect {
    let on_ground = beam(source, screen)
        .map_or(Rect::from(Vec2::ZERO).grown(reach), |cone| cone_bounds(cone, reach));
    if source.stretch == Vec2::ONE {
        return on_ground;
    }
    let squash = screen.view_from_world
        * Mat2::from_diagonal(source.stretch.recip())
        * screen.world_from_view();
    Rect::around(on_ground.corners().map(|corner| squash * corner))
}

fn cone_bounds(cone: Cone, reach: f32) -> Rect {
    let start = cone.direction - cone.outer / 2.0;
    let axes = [0.0, 90.0, 180.0, 270.0].into_iter();
    let lit_axes = axes.filter(|axis| (axis - start).rem_euclid(360.0) <= cone.outer);
    let tips = lit_axes.chain([start, start + cone.outer]);
    Rect::around(tips.map(|angle| Vec2::from_angle(angle.to_radians()) * reach).chain([Vec2::ZERO]))
}

crate::gpu::mirrors! {
    super::sources::BINNING;
    struct GpuLight {
        center, ring, color, inverse_reach_squared, radius, features, cell_origin, columns,
        cone_direction, cone_widths, area, records, groups_before, blocked_by, profile, mount, snap, way,
        shift, height, top, slope_scale, slope_floor, cookie_from_pixel, image, is_closed,
        half_size, first_side, side_count,
    }
}
