//! Turns a frame's lamps into pieces.
//!
//! A piece is one light over one box of the view, with the blockers that can shade that box. A
//! light is usually one piece.

use glam::Vec2;
use rushlight_core::{
    ImageId, Lamp, Layers, Profile, Rect,
    shadow::{Blocker, Casters, Corridor, Finish, Role, Shadows},
};

use super::{
    LightPassInput,
    batches::{Batches, CELL, Capacity},
    cache::Part,
    features::*,
    gpu_light::{GpuLight, beam_bounds},
};
use crate::{
    Error,
    gpu::{
        Gpu,
        atlas::{Atlas, Patch},
    },
};

/// A piece with more blockers than this is halved, down to [`SPLIT_CELLS`].
const SPLIT_EDGES: usize = 256;
const SPLIT_CELLS: u32 = 16;
/// Halving takes the CPU's time to spare the device's, which always pays if that is a CPU too. A GPU
/// bins this many cells times blockers sooner than they could be halved.
const SPLIT_WORK_ON_GPU: usize = 1 << 17;

#[derive(Default)]
pub(super) struct Plan {
    pub batches: Batches,
    /// What some lamps need besides, as `extras` in `plan.wgsl`.
    pub extras: Vec<[f32; 4]>,
    pub images: Vec<ImageId>,
    shadows: Shadows,
}

impl Plan {
    /// Plans for the whole view, or for a part of it.
    pub fn make(
        &mut self,
        gpu: &Gpu,
        atlas: &mut Atlas,
        input: &LightPassInput,
        mut lamps: Vec<Lamp>,
        part: Option<&Part>,
    ) -> Result<(), Error> {
        let LightPassInput { screen, assets, frame, ground, .. } = *input;
        self.batches.restart(Capacity::of(gpu, screen.size, ground));
        self.images.clear();
        self.extras.clear();
        self.extras.push(Finish::SOLID.tint.extend(Finish::SOLID.height).to_array());

        let (zoom, slack) = (screen.camera.zoom, input.slack());
        let (mut pixels, mut receivers) = (screen.bounds().grown(ground.margin), input.receivers());
        if let Some(part) = part {
            lamps.retain(|lamp| part.needs(input.pixels_under(lamp.bounds(slack))));
            pixels = pixels.intersection(part.bounds(ground));
            receivers = receivers.intersection(input.world_under(pixels));
        }
        // Lights that compete come first, while the running sum holds nothing else.
        lamps.sort_by_key(|lamp| (!lamp.competes, GpuLight::kind_of(lamp)));
        let blocked = lamps.iter().filter(|lamp| lamp.blocked_by != Layers::NONE);
        let area = blocked.fold(Rect::EMPTY, |area, lamp| {
            area.union(Casters::area_for(frame, lamp, receivers, slack))
        });
        let mut casters = Casters::new(frame, assets, area, 1.0 / zoom);

        let mut shadows = std::mem::take(&mut self.shadows);
        for alike in lamps.chunk_by(|a, b| GpuLight::kind_of(a) == GpuLight::kind_of(b)) {
            // These need the slower kernel, so they are kept together.
            let mut swept = Vec::new();
            for lamp in alike {
                if !casters.find(lamp, receivers, &mut shadows) {
                    continue;
                }
                match shadows.finishes.is_empty() {
                    true => self.add_lamp(gpu, atlas, input, pixels, lamp, &mut shadows)?,
                    false => swept.push((lamp, std::mem::take(&mut shadows))),
                }
            }
            for (lamp, mut shadows) in swept {
                self.add_lamp(gpu, atlas, input, pixels, lamp, &mut shadows)?;
            }
        }
        self.shadows = shadows;
        Ok(())
    }

    fn add_lamp(
        &mut self,
        gpu: &Gpu,
        atlas: &mut Atlas,
        input: &LightPassInput,
        receivers: Rect,
        lamp: &Lamp,
        shadows: &mut Shadows,
    ) -> Result<(), Error> {
        let (screen, zoom) = (input.screen, input.screen.camera.zoom);
        let image = match (lamp.profile, lamp.cookie) {
            (Profile::Mask(image), _) => Some((image, Vec2::INFINITY)),
            (_, Some(cookie)) => Some((cookie.image, 2.0 * lamp.reach * zoom * cookie.scale.abs())),
            _ => None,
        };
        self.images.extend(image.map(|(image, _)| image));
        let patch =
            image.map(|(image, pixels)| atlas.patch(gpu, &input.assets.images[image], pixels));
        let patch: Option<Patch> = patch.transpose()?;
        let mut piece = GpuLight::of(lamp, shadows, screen, patch, &mut self.extras);
        let mut cutter = Cutter {
            batches: &mut self.batches,
            extras: &self.extras,
            page: patch.map(|patch| patch.page),
            most_work: if gpu.is_software { 0 } else { SPLIT_WORK_ON_GPU },
            half_width: lamp.shape.sun().map(|sun| sun.half_width()),
            glow: shadows.radius(lamp) * zoom,
        };

        let [extent, core] = [lamp.extent(), shadows.core_radius].map(|length| length * zoom);
        for (blockers, radius, inner, outer) in [
            (&mut shadows.core, 0.0, 0.0, core.min(extent)),
            (&mut shadows.outer, piece.radius, core, extent),
        ] {
            let Rect { min, max } = beam_bounds(lamp, screen, outer).grown(piece.slack());
            let area = Rect { min: min - piece.half_size, max: max + piece.half_size };
            let area = area.moved(piece.center).intersection(receivers);
            if inner >= outer || area.is_empty() {
                continue;
            }
            for blocker in blockers.iter_mut() {
                let mut ends = [blocker.from, blocker.to].map(|end| screen.view_from_world * end);
                if blocker.role == Role::Bounds {
                    let corners = Rect { min: blocker.from, max: blocker.to }.corners();
                    let bounds =
                        Rect::around(corners.map(|corner| screen.view_from_world * corner));
                    ends = [bounds.min, bounds.max];
                } else if blocker.finish > 0 {
                    blocker.finish += piece.first_finish - 1;
                }
                [blocker.from, blocker.to] = ends;
            }
            (piece.radius, piece.ring) = (radius, Vec2::new(inner * inner, outer * outer));
            cutter.add(&piece, area, blockers)?;
        }
        Ok(())
    }
}

/// Cuts one lamp's area into pieces.
struct Cutter<'a> {
    batches: &'a mut Batches,
    extras: &'a [[f32; 4]],
    page: Option<usize>,
    /// The cells times blockers up to which a piece is left whole.
    most_work: usize,
    /// Of a sun, in radians.
    half_width: Option<f32>,
    /// For any other lamp, the radius of a disc that holds it.
    glow: f32,
}

impl Cutter<'_> {
    /// Adds `piece` over `area`, in halves if that leaves each with far fewer blockers.
    fn add(&mut self, piece: &GpuLight, area: Rect, blockers: &[Blocker]) -> Result<(), Error> {
        let [first, cells] = self.batches.cells_over(area);
        let count = cells.element_product();
        let most_edges = if piece.features & SUN == 0 { SPLIT_EDGES } else { SPLIT_EDGES / 4 };
        let is_busy = count > SPLIT_CELLS
            && blockers.len() > most_edges
            && count as usize * blockers.len() > self.most_work;
        if !(is_busy || count > 1 && !self.batches.has_room_for(count, blockers.len())) {
            return self.batches.add(piece, self.page, area, blockers);
        }
        let axis = usize::from(cells.y > cells.x);
        let mut halves = [area; 2];
        halves[0].max[axis] = ((first[axis] + cells[axis] / 2) * CELL) as f32;
        halves[1].min[axis] = halves[0].max[axis];
        halves.into_iter().try_for_each(|half| {
            let narrowed =
                self.narrowed(piece, half.moved(-piece.center).grown(piece.slack()), blockers);
            self.add(piece, half, &narrowed)
        })
    }

    fn narrowed(&self, piece: &GpuLight, area: Rect, blockers: &[Blocker]) -> Vec<Blocker> {
        let Some(half_width) = self.half_width else {
            return Shadows::narrowed(blockers, area, Blocker::between(area, self.glow));
        };
        let corridor = Corridor::new(area, piece.way, half_width);
        Shadows::narrowed(blockers, area, |blocker| {
            let length = self.extras[blocker.finish as usize][3] / piece.climb_floor;
            corridor.holds([blocker.from, blocker.to], length)
        })
    }
}
