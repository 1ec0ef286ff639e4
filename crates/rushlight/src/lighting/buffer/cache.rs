//! Finds the part of a view's light buffers that differs from what their textures hold already.
//!
//! Only the cells under lamps that came, went or have other occluders near them are lit again. So
//! while the camera rests, lights that have not changed cost neither the CPU nor the device anything.

use std::{
    hash::Hash,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
};

use glam::{UVec2, uvec2};
use rushlight_core::{
    DebugView, ImageId, Lamp, Layers, Light, Occluder, PlacedWalls, Rect, Viewer,
};

use super::{LightPassInput, batches::CELL};
use crate::{
    gpu::fingerprint,
    lighting::walls::{Ground, Run},
};

/// One dimension of a dispatch counts no further.
const MOST_CELLS: usize = 65_535;
/// With more changes among the occluders in reach, looking for lamps without any does not pay.
const MOST_STIRRED: usize = 512;
/// No run of ground is longer, in pixels.
const LONGEST_RUN: f32 = 12.0;

/// The part of a light buffer to light anew.
pub(crate) enum Change {
    Nothing,
    Part(Part),
    Everything,
}

pub(crate) struct Part {
    /// Whether each of the view's cells is in it, row by row.
    has_cell: Vec<bool>,
    grid: UVec2,
}

/// What a view's light buffers were last made from.
#[derive(Default)]
pub(crate) struct LightCache {
    /// A fingerprint of what every pixel depends on.
    surroundings: u64,
    /// Each with the revision of its contents, and the ground within it.
    walls: Vec<(PlacedWalls, u64, Option<Rect>)>,
    occluders: Vec<Occluder>,
    /// Those in view, each with the identity of its image.
    lights: Vec<(Light, Option<u64>)>,
    viewers: Vec<(Viewer, Option<u64>)>,
    /// Whether the work that was last planned has yet to be recorded.
    is_pending: AtomicBool,
    /// Whether work that was recorded has been thrown away since the last frame was planned.
    is_lost: Arc<AtomicBool>,
}

impl LightCache {
    /// Takes a frame's lamps in view, and returns the change in its sight and in its light.
    /// `purpose` is all else that decides what the light buffers hold.
    pub fn update(
        &mut self,
        input: &LightPassInput,
        purpose: impl Hash,
        viewers: &[&Viewer],
        lights: &[&Light],
    ) -> [Change; 2] {
        let (LightPassInput { assets, frame, .. }, slack) = (*input, input.slack());
        let is_undone = self.is_lost.swap(false, Relaxed) || self.is_pending.load(Relaxed);
        let mut is_comparable = self.take_surroundings(input, purpose) && !is_undone;

        let lamps = || {
            let viewers = viewers.iter().map(|&viewer| Lamp::from(viewer));
            viewers.chain(lights.iter().map(|&light| Lamp::from(light)))
        };
        let in_reach = Rect::around(lamps().flat_map(|lamp| lamp.bounds(slack).corners()));
        let mut stirred = Vec::new();
        take_over(&mut self.occluders, &frame.occluders, |occluder| {
            if stirred.len() <= MOST_STIRRED {
                stirred.extend(Some(occluder.bounds()).filter(|it| it.overlaps(in_reach)));
            }
        });
        is_comparable &= stirred.len() <= MOST_STIRRED;

        let identity = |image: ImageId| assets.images[image].identity().number();
        let viewers: Vec<_> = viewers.iter().map(|&&it| (it, it.mask.map(identity))).collect();
        let lights = lights.iter().map(|&it| (it.clone(), it.cookie.map(|it| identity(it.image))));
        let (mut in_sight, mut in_light) = (Vec::new(), Vec::new());
        let bounds = |lamp: Lamp| lamp.bounds(slack);
        take_over(&mut self.viewers, &viewers, |(it, _)| in_sight.push(bounds(it.into())));
        let lights: Vec<_> = lights.collect();
        take_over(&mut self.lights, &lights, |(it, _)| in_light.push(bounds(it.into())));
        if !is_comparable {
            self.is_pending.store(true, Relaxed);
            return [Change::Everything, Change::Everything];
        }

        for lamp in lamps().filter(|lamp| lamp.blocked_by != Layers::NONE) {
            let area = lamp.bounds(slack);
            if stirred.iter().any(|it| it.overlaps(area)) {
                if lamp.is_sight { &mut in_sight } else { &mut in_light }.push(area);
            }
        }
        // Walls show the light of the sides that are seen.
        if !input.ground.runs.is_empty() || lights.iter().any(|(light, _)| light.hide_in_fog) {
            in_light.extend(&in_sight);
        }
        if !in_sight.is_empty() || !in_light.is_empty() {
            self.is_pending.store(true, Relaxed);
        }
        [in_sight, in_light].map(|areas| Change::under(input, &areas))
    }

    /// Says whether they are the same as before.
    fn take_surroundings(&mut self, input: &LightPassInput, purpose: impl Hash) -> bool {
        let LightPassInput { screen, assets, frame, .. } = *input;
        let modes = (frame.fog.is_some(), frame.debug == Some(DebugView::TileCost));
        let view = [screen.camera.center, screen.view_from_world.x_axis, screen.size.as_vec2()];
        let surroundings = fingerprint((purpose, modes, input.ground.runs.len()), &view);
        let walls = frame.walls.iter().map(|&placed| {
            let walls = &assets.walls[placed.walls];
            (placed, walls.revision(), walls.ground)
        });
        let walls: Vec<_> = walls.collect();
        let is_same = (surroundings, &walls) == (self.surroundings, &self.walls);
        (self.surroundings, self.walls) = (surroundings, walls);
        is_same
    }

    /// Notes that the planned work is in `encoder`.
    pub fn entrust(&self, encoder: &wgpu::CommandEncoder) {
        if self.is_pending.swap(false, Relaxed) {
            let mut receipt = Receipt(Some(self.is_lost.clone()));
            encoder.on_submitted_work_done(move || receipt.sign());
        }
    }
}

/// Makes `held` a copy of `new`, and shows `note` everything that came or went. What follows an
/// insertion or a removal counts as unchanged.
fn take_over<T: Clone + PartialEq>(held: &mut Vec<T>, new: &[T], mut note: impl FnMut(&T)) {
    let shorter = held.len().min(new.len());
    let is_same = |(old, new): &(&T, &T)| old == new;
    let tail = match held.len() == new.len() {
        true => 0,
        false => held.iter().rev().zip(new.iter().rev()).take_while(is_same).count(),
    };
    let [paired, old_end, new_end] = [shorter, held.len(), new.len()].map(|length| length - tail);
    for (old, new) in held.iter_mut().zip(&new[..paired]).filter(|(old, new)| *old != *new) {
        note(old);
        note(new);
        old.clone_from(new);
    }
    held[paired..old_end].iter().chain(&new[paired..new_end]).for_each(note);
    held.splice(paired..old_end, new[paired..new_end].iter().cloned());
}

/// Sets its flag if it is dropped unsigned, with an encoder that was never submitted.
struct Receipt(Option<Arc<AtomicBool>>);

impl Receipt {
    fn sign(&mut self) {
        self.0 = None;
    }
}

impl Drop for Receipt {
    fn drop(&mut self) {
        self.0.iter().for_each(|is_lost| is_lost.store(true, Relaxed));
    }
}

impl Change {
    /// The cells under some boxes in the world.
    fn under(input: &LightPassInput, areas: &[Rect]) -> Self {
        let grid = (input.screen.size + CELL - 1) / CELL;
        let all = grid.element_product() as usize;
        // A wall's face takes its light from the ground that far away.
        let under = |&area| cells(input.pixels_under(area).grown(input.ground.margin + 1.0), grid);
        // What has moved is counted twice.
        match areas.iter().map(|area| under(area).len()).sum::<usize>() {
            0 => Self::Nothing,
            total if total >= (2 * all).min(MOST_CELLS) => Self::Everything,
            _ => {
                let mut has_cell = vec![false; all];
                areas.iter().flat_map(under).for_each(|cell| has_cell[cell] = true);
                Self::Part(Part { has_cell, grid })
            }
        }
    }
}

/// The cells under an area. What lies off screen counts for the cells at the border.
fn cells(area: Rect, grid: UVec2) -> impl ExactSizeIterator<Item = usize> {
    let [first, last] = [area.min, area.max].map(|at| (at / CELL as f32).as_uvec2().min(grid - 1));
    let size = (last + 1).saturating_sub(first);
    (0..size.element_product())
        .map(move |index| ((first.y + index / size.x) * grid.x + first.x + index % size.x) as usize)
}

impl Part {
    /// Whether a lamp over these pixels may light any of its cells or runs.
    pub(super) fn needs(&self, area: Rect) -> bool {
        self.touches(area.grown(LONGEST_RUN))
    }

    /// A box around its cells and runs.
    pub(super) fn bounds(&self, ground: &Ground) -> Rect {
        let corners = self.cells().flat_map(|cell| [cell, cell + 1]);
        Rect::around(corners.map(|corner| (corner * CELL).as_vec2()))
            .grown(ground.margin + LONGEST_RUN)
    }

    fn touches(&self, area: Rect) -> bool {
        cells(area, self.grid).any(|cell| self.has_cell[cell])
    }

    /// The column and row of each of its cells.
    pub(super) fn cells(&self) -> impl Iterator<Item = UVec2> {
        let places = (0..).zip(&self.has_cell).filter(|(_, has)| **has);
        places.map(|(index, _)| uvec2(index % self.grid.x, index / self.grid.x))
    }

    /// The places among the ground's runs of those that it touches.
    pub(super) fn runs(&self, runs: &[Run]) -> impl Iterator<Item = u32> {
        let touched = (0..).zip(runs).filter(|(_, run)| self.touches(Rect::around(run.ends())));
        touched.map(|(index, _)| index)
    }
}
