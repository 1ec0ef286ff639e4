//! Works out where each flare's probe and ghosts lie in a view.

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3, Vec4};
use rushlight_core::{Assets, Flare, Frame, Ghost, ImageId, Query, Rect, smoothstep};

use crate::{
    Error,
    gpu::{Gpu, atlas::Atlas},
    screen::Screen,
};

/// The shape number of a ghost with an image.
const IMAGE: u32 = 5;
/// The side in pixels of the square that counts as a flare's very centre.
const CENTER_SIDE: f32 = 4.0;
/// A flare that leaves the view fades over half its probe, or this share of the view's height.
const LEAST_FADE: f32 = 0.04;

/// As `probe.wgsl` reads it.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct Probe {
    pub whole: [Vec2; 2],
    center: [Vec2; 2],
    boost: f32,
    hides_at_center: f32,
    pub z: f32,
    /// For a 3D flare, its depth. Otherwise 0.
    pub depth: f32,
}

/// As `ghost.wgsl` reads it.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct GhostQuad {
    half_axes: [Vec2; 2],
    center: Vec2,
    flare: u32,
    /// Its image's page + 1, or 0.
    page: u32,
    color: Vec4,
    patch: [u32; 3],
    pub shape: u32,
}

impl GhostQuad {
    pub fn page(&self) -> Option<usize> {
        (self.page as usize).checked_sub(1)
    }
}

#[derive(Default)]
pub(super) struct Layout {
    /// Nearest first, and the 3D flares after all others.
    pub probes: Vec<Probe>,
    /// Sorted by page and shape, since the order of additions does not matter.
    pub ghosts: Vec<GhostQuad>,
    pub images: Vec<ImageId>,
}

impl Layout {
    pub fn fill(
        &mut self,
        gpu: &Gpu,
        atlas: &mut Atlas,
        screen: &Screen,
        assets: &Assets,
        frame: &Frame,
    ) -> Result<(), Error> {
        self.probes.clear();
        self.ghosts.clear();
        self.images.clear();
        let mut flares: Vec<&Flare> = frame.flares.iter().collect();
        let is_3d = |flare: &Flare| flare.position3d.is_some();
        flares.sort_by(|a, b| is_3d(a).cmp(&is_3d(b)).then(b.z.total_cmp(&a.z)));
        let needs_sight = frame.fog.is_some() && flares.iter().any(|flare| flare.hide_in_fog);
        let mut query = needs_sight.then(|| Query::new(frame, assets)).transpose()?;
        for flare in flares {
            let shift = screen.parallax_shift(frame, flare.parallax);
            let (source, depth, scale) = match flare.position3d {
                None => (
                    screen.pixel(flare.position - screen.camera.center + shift),
                    0.0,
                    screen.camera.zoom,
                ),
                Some(position) => {
                    let camera =
                        frame.world3d.as_ref().map(|world| world.camera).unwrap_or_default();
                    let Some((pixel, depth)) = camera.project(position, screen.size.as_vec2())
                    else {
                        continue;
                    };
                    (pixel, depth, 1.0 / screen.upscale.factor as f32)
                }
            };
            let probe = flare.probe * scale;
            let mut strength = flare.intensity * fade_off_screen(screen.bounds(), source, probe);
            if let Some(query) = query.as_mut().filter(|_| flare.hide_in_fog && strength > 0.0) {
                strength *= query.sight_level(flare.position + shift);
            }
            if strength == 0.0 {
                continue;
            }
            let light = flare.color.rgb() * strength;
            for ghost in flare.parts() {
                self.add_ghost(
                    gpu,
                    atlas,
                    screen,
                    assets,
                    (source, light),
                    Ghost { size: ghost.size * scale, ..ghost },
                )?;
            }
            self.probes.push(Probe {
                whole: square_in(screen.bounds(), source, probe),
                center: square_in(screen.bounds(), source, CENTER_SIDE.min(probe)),
                boost: flare.boost,
                hides_at_center: f32::from(u8::from(flare.hide_at_center)),
                z: flare.z,
                depth,
            });
        }
        self.ghosts.sort_by_key(|ghost| (ghost.page, ghost.shape));
        Ok(())
    }

    fn add_ghost(
        &mut self,
        gpu: &Gpu,
        atlas: &mut Atlas,
        screen: &Screen,
        assets: &Assets,
        (source, light): (Vec2, Vec3),
        ghost: Ghost,
    ) -> Result<(), Error> {
        let size = ghost.size;
        let patch =
            ghost.image.map(|image| atlas.patch(gpu, &assets.images[image], size)).transpose()?;
        self.images.extend(ghost.image);
        // Ghosts are in the lens, so they do not turn with the world.
        let along = Vec2::from_angle((ghost.rotation % 360.0).to_radians());
        let tint = Vec4::from(ghost.color.to_array());
        self.ghosts.push(GhostQuad {
            half_axes: [along * size.x / 2.0, along.perp() * size.y / 2.0],
            center: source.lerp(screen.middle(), ghost.at),
            flare: self.probes.len() as u32,
            page: patch.map_or(0, |patch| patch.page as u32 + 1),
            color: (light * tint.truncate() * tint.w).extend(0.0),
            patch: patch.map_or([0; 3], |patch| patch.words()),
            shape: patch.map_or(ghost.shape as u32, |_| IMAGE),
        });
        Ok(())
    }
}

/// 1 while the source is in view, then smoothly down to 0.
fn fade_off_screen(view: Rect, source: Vec2, probe: f32) -> f32 {
    let outside = source.distance(source.clamp(view.min, view.max));
    smoothstep(1.0 - outside / (probe / 2.0).max(view.size().y * LEAST_FADE))
}

/// What is in view of a square, but at least a pixel of the view.
fn square_in(view: Rect, center: Vec2, side: f32) -> [Vec2; 2] {
    let square = Rect::from(center).grown(side.max(1.0) / 2.0);
    [square.min.clamp(view.min, view.max - 1.0), square.max.clamp(view.min + 1.0, view.max)]
}

crate::gpu::mirrors! {
    super::GHOST_SOURCES;
    const FLARES_IN_A_ROW = super::FLARES_IN_A_ROW, IMAGE,
        DISC = rushlight_core::GhostShape::Disc as u32,
        HEXAGON = rushlight_core::GhostShape::Hexagon as u32,
        RING = rushlight_core::GhostShape::Ring as u32,
        GLOW = rushlight_core::GhostShape::Glow as u32,
        STAR = rushlight_core::GhostShape::Star as u32;
}
