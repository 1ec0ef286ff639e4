//! Finds the part of a field that differs from what its textures hold already.
//!
//! Each piece has a fingerprint. Only the cells under pieces that came or went are lit again, so
//! while the camera rests, lights that have not changed cost the device nothing.

use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering::Relaxed},
};

use glam::{UVec2, Vec2, uvec2};
use rushlight_core::{LightBlend, Rect};
use rustc_hash::FxHashMap;

use super::{
    Job,
    batches::{Batches, CELL},
};
use crate::gpu::fingerprint;

/// One dimension of a dispatch counts no further.
const MOST_CELLS: usize = 65_535;

/// The part of a field to light anew.
pub(super) enum Change {
    Nothing,
    Part(Part),
    Everything,
}

pub(super) struct Part {
    /// Whether each of the view's cells is in it, row by row.
    has_cell: Vec<bool>,
    grid: UVec2,
}

#[derive(Default)]
pub(super) struct Held {
    /// A fingerprint of all but the lamps. `None` if the textures are of no use.
    surroundings: Option<u64>,
    /// Each piece's fingerprint and area.
    pieces: Vec<(u64, Rect)>,
    /// Whether the work that was last planned has been recorded, and not thrown away.
    is_done: Arc<AtomicBool>,
    /// Rises with every change.
    pub revision: u64,
}

impl Held {
    /// Compares the batches with what the textures hold, which they will hold from now on.
    pub fn update(&mut self, job: &Job, batches: &Batches) -> Change {
        let Job { screen, frame, ground, slants, .. } = *job;
        // These are added to the textures afterwards, and must not be added twice.
        let is_altered = frame.gi.is_some()
            || frame.lights.iter().any(|light| light.blend == LightBlend::Subtract);
        let surroundings = (!is_altered && !batches.list.is_empty())
            .then(|| fingerprint((screen.size, slants, ground.walls_fingerprint), &ground.runs));
        let is_comparable = self.is_done.load(Relaxed)
            && surroundings.is_some()
            && surroundings == self.surroundings;
        let change = match is_comparable {
            true => self.difference(job, batches),
            false => Change::Everything,
        };
        if !matches!(change, Change::Nothing) {
            self.surroundings = surroundings;
            self.pieces.clone_from(&batches.fingerprints);
            self.is_done.store(false, Relaxed);
            self.revision += 1;
        }
        change
    }

    fn difference(&self, job: &Job, batches: &Batches) -> Change {
        let mut balance = FxHashMap::<u64, (i32, Rect)>::default();
        for (pieces, weight) in [(&self.pieces, -1), (&batches.fingerprints, 1)] {
            for &(fingerprint, area) in pieces {
                balance.entry(fingerprint).or_insert((0, area)).0 += weight;
            }
        }
        let grid = (job.screen.size + CELL - 1) / CELL;
        // A wall's face takes its light from the ground that far away.
        let changed = balance.values().filter(|(count, _)| *count != 0);
        let changed = changed.map(|(_, area)| area.grown(job.ground.margin + 1.0));
        let count = |area| cells(area, grid).size_hint().0;
        // A piece that has moved is counted twice.
        match changed.clone().map(count).sum::<usize>() {
            0 => Change::Nothing,
            total if total > (2 * grid.element_product() as usize).min(MOST_CELLS) => {
                Change::Everything
            }
            _ => {
                let mut has_cell = vec![false; grid.element_product() as usize];
                changed.flat_map(|area| cells(area, grid)).for_each(|cell| has_cell[cell] = true);
                Change::Part(Part { has_cell, grid })
            }
        }
    }

    /// Notes that the planned work is in `encoder`.
    pub fn entrust(&self, encoder: &wgpu::CommandEncoder) {
        self.is_done.store(true, Relaxed);
        let mut receipt = Receipt(Some(self.is_done.clone()));
        encoder.on_submitted_work_done(move || receipt.sign());
    }
}

/// Clears its flag if it is dropped unsigned, with an encoder that was never submitted.
struct Receipt(Option<Arc<AtomicBool>>);

impl Receipt {
    fn sign(&mut self) {
        self.0 = None;
    }
}

impl Drop for Receipt {
    fn drop(&mut self) {
        self.0.iter().for_each(|is_done| is_done.store(false, Relaxed));
    }
}

/// The cells under an area. What lies off screen counts for the cells at the border.
fn cells(area: Rect, grid: UVec2) -> impl Iterator<Item = usize> + Clone {
    let [first, last] = [area.min, area.max].map(|at| (at / CELL as f32).as_uvec2().min(grid - 1));
    let size = (last + 1).saturating_sub(first);
    (0..size.element_product())
        .map(move |index| ((first.y + index / size.x) * grid.x + first.x + index % size.x) as usize)
}

impl Part {
    pub fn touches(&self, area: Rect) -> bool {
        cells(area, self.grid).any(|cell| self.has_cell[cell])
    }

    /// The column and row of each of its cells.
    pub fn cells(&self) -> impl Iterator<Item = UVec2> {
        let places = (0..).zip(&self.has_cell).filter(|(_, has)| **has);
        places.map(|(index, _)| uvec2(index % self.grid.x, index / self.grid.x))
    }

    /// The places among the ground's runs of those that it touches.
    pub fn runs(&self, runs: &[[Vec2; 2]]) -> impl Iterator<Item = u32> {
        let touches =
            |[start, step]: [Vec2; 2]| self.touches(Rect::around([start, start + 7.0 * step]));
        (0..).zip(runs).filter(move |(_, run)| touches(**run)).map(|(index, _)| index)
    }
}
