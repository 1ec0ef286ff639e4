//! Tells whether a view's light buffers still hold what a frame needs.
//!
//! While the camera rests and nothing that lights or shades it changes, light costs neither the CPU
//! nor the device anything.

use std::{
    hash::Hash,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
};

use rushlight_core::{DebugView, ImageId, Light, PlacedWalls, Rect, Viewer};

use super::LightPassInput;
use crate::gpu::fingerprint;

/// What a view's light buffers were last made from.
#[derive(Default)]
pub(crate) struct LightCache {
    /// A fingerprint of what every pixel depends on.
    surroundings: u64,
    /// Each with the revision of its contents, and the ground within it.
    walls: Vec<(PlacedWalls, u64, Option<Rect>)>,
    /// Those in view, each with the identity of its image.
    lights: Vec<(Light, Option<u64>)>,
    viewers: Vec<(Viewer, Option<u64>)>,
    /// Whether the work that was last planned has yet to be recorded.
    is_pending: AtomicBool,
    /// Whether work that was recorded has been thrown away since the last frame was planned.
    is_lost: Arc<AtomicBool>,
}

impl LightCache {
    /// Takes a frame's viewers and lights in view, and says whether its sight and its light have
    /// changed. `purpose` is all else that decides what the light buffers hold.
    pub fn update(
        &mut self,
        input: &LightPassInput,
        purpose: impl Hash,
        viewers: &[&Viewer],
        lights: &[&Light],
    ) -> [bool; 2] {
        let is_undone = self.is_lost.swap(false, Relaxed) || self.is_pending.load(Relaxed);
        let is_stale = !self.take_surroundings(input, purpose) || is_undone;
        let identity = |image: ImageId| input.assets.images[image].identity().number();
        let viewers = viewers.iter().map(|&it| (it, it.mask.map(identity)));
        let in_sight = take_over(&mut self.viewers, viewers) || is_stale;
        // Walls show the light of the sides that are seen.
        let needs_sight = !input.ground.runs.is_empty() || lights.iter().any(|it| it.hide_in_fog);
        let lights = lights.iter().map(|&it| (it, it.cookie.map(|it| identity(it.image))));
        let in_light = take_over(&mut self.lights, lights) || is_stale || in_sight && needs_sight;
        self.is_pending.store(in_sight || in_light, Relaxed);
        [in_sight, in_light]
    }

    /// Says whether they are the same as before.
    fn take_surroundings(&mut self, input: &LightPassInput, purpose: impl Hash) -> bool {
        let LightPassInput { screen, assets, frame, .. } = *input;
        let is_counting = frame.debug == Some(DebugView::TileCost);
        let modes = (frame.fog.is_some(), is_counting, frame.foreshortening.to_bits());
        let panels = input.panels.map(|panels| panels.fingerprint);
        let view = [screen.camera.center, screen.view_from_world.x_axis, screen.size.as_vec2()];
        let surroundings = fingerprint((purpose, modes, input.ground.runs.len(), panels), &view);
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

/// Makes `held` a copy of `new`, and says whether that changed it.
fn take_over<'a, T: Clone + PartialEq + 'a>(
    held: &mut Vec<(T, Option<u64>)>,
    new: impl ExactSizeIterator<Item = (&'a T, Option<u64>)> + Clone,
) -> bool {
    let differs =
        held.len() != new.len() || held.iter().zip(new.clone()).any(|(a, b)| (&a.0, a.1) != b);
    if differs {
        held.clear();
        held.extend(new.map(|(it, image)| (it.clone(), image)));
    }
    differs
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
