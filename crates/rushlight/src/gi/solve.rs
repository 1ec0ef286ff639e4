//! Lists the dispatches that turn emitters and links into the light at each probe.

use glam::{I64Vec2, IVec2, UVec2, Vec2, uvec2, uvec3};
use wgpu::TextureView;

use super::kernels::{BOUNCES, Call, EMITTERS, FINEST, Kernels, Schedule, Source, Task};
use crate::{
    gpu::{Gpu, HDR_FORMAT, Recorder, when},
    lighting::probes::grid::{Grid, TEXELS},
};

const QUADRANTS: [IVec2; 4] = [IVec2::X, IVec2::NEG_X, IVec2::Y, IVec2::NEG_Y];

/// What lies in the grid, texel by texel.
pub(super) struct Problem<'a> {
    pub grid: &'a Grid,
    pub straight_links: &'a TextureView,
    pub slanted_links: &'a TextureView,
    /// Emission and coverage, if anything emits.
    pub emitters: Option<[&'a TextureView; 2]>,
    pub albedo: Option<&'a TextureView>,
    pub direct_light: Option<&'a TextureView>,
    pub bounces: u32,
    /// For each plane that is wanted, as in [`Task::axis`]. The first is zero.
    pub axes: &'a [Vec2],
}

#[derive(Default)]
pub(super) struct Solver {
    schedule: Schedule,
    /// For the quadrants along x, and along y.
    soft_emitters: [Option<TextureView>; 2],
    /// For each level. The quadrants use them in turn.
    rays: Vec<Option<TextureView>>,
    /// For even levels and for odd ones.
    cones: [Option<TextureView>; 2],
    quadrants: Option<TextureView>,
    uneven: Option<TextureView>,
    planes: [Option<TextureView>; 3],
}

struct Planner<'a> {
    gpu: &'a mut Gpu,
    kernels: &'a mut Kernels,
    schedule: &'a mut Schedule,
    problem: &'a Problem<'a>,
    task: Task,
    soft_emitters: [Option<TextureView>; 2],
    rays: Vec<TextureView>,
    cones: [TextureView; 2],
    quadrants: TextureView,
    uneven: TextureView,
}

impl Solver {
    /// Returns the planes that will hold the light.
    pub fn prepare(
        &mut self,
        gpu: &mut Gpu,
        kernels: &mut Kernels,
        problem: &Problem,
    ) -> Vec<TextureView> {
        let &Grid { cells, room, window: [window_middle, window_reach], fade, .. } = problem.grid;
        let side = room.max_element();
        let mut texture = |slot: &mut Option<TextureView>, size: UVec2| {
            let usage = wgpu::TextureUsages::STORAGE_BINDING | wgpu::TextureUsages::TEXTURE_BINDING;
            gpu.texture_of_size(slot, "gi cascades", size, HDR_FORMAT, usage).clone()
        };
        self.rays.resize(last_level(side) as usize + 1, None);
        let height = |level: u32| side.div_ceil(1 << level) * rays_at(level);
        let rays =
            (0..).zip(&mut self.rays).map(|(level, it)| texture(it, uvec2(side, height(level))));
        let rays = rays.collect();
        let planes = self.planes[..problem.axes.len()].iter_mut();
        let planes: Vec<_> = planes.map(|slot| texture(slot, room)).collect();
        let soft_emitters = self.soft_emitters.each_mut();
        self.schedule.clear();
        let mut planner = Planner {
            soft_emitters: soft_emitters
                .map(|slot| problem.emitters.map(|_| texture(slot, room * TEXELS))),
            rays,
            cones: self
                .cones
                .each_mut()
                .map(|it| texture(it, uvec2(side, side.next_power_of_two()))),
            quadrants: texture(&mut self.quadrants, uvec2(side, 4 * side)),
            uneven: texture(&mut self.uneven, room),
            gpu,
            kernels,
            schedule: &mut self.schedule,
            problem,
            task: Task { cells, window_middle, window_reach, fade, ..bytemuck::Zeroable::zeroed() },
        };
        planner.plan(&planes);
        self.schedule.upload(gpu, kernels);
        planes
    }

    pub fn record(&self, recorder: &mut Recorder) {
        self.schedule.record(recorder);
    }
}

/// The level at which two rays span this many columns.
fn last_level(columns: u32) -> u32 {
    (columns - 1).ilog2()
}

/// How many rays a probe has at a level.
fn rays_at(level: u32) -> u32 {
    (1 << level).max(2) + 1
}

impl Planner<'_> {
    fn plan(&mut self, planes: &[TextureView]) {
        let Problem { emitters, bounces, axes, .. } = *self.problem;
        self.soften();
        let first_round = u32::from(emitters.is_none());
        for round in first_round..=bounces {
            let features = when(emitters.is_some(), EMITTERS) | when(round > 0, BOUNCES);
            let earlier = (round > first_round).then_some(&planes[0]);
            for (index, forward) in (0..).zip(QUADRANTS) {
                self.trace(forward, features, earlier);
                self.cascade(index, forward);
            }
            let count = if round == bounces { planes.len() } else { 1 };
            for (plane, &axis) in planes.iter().zip(axes).take(count) {
                self.gather(plane, axis, features & EMITTERS);
            }
        }
    }

    fn soften(&mut self) {
        let Some([emission, coverage]) = self.problem.emitters else { return };
        let inputs = &[self.problem.straight_links, emission, coverage].map(Some);
        for (output, forward) in self.soft_emitters.iter().flatten().zip([IVec2::X, IVec2::Y]) {
            let (kernel, task) = ((Source::Soften, "soften", 0), Task { forward, ..self.task });
            let invocations = (task.cells * TEXELS).extend(1);
            let call = Call { kernel, task, inputs, output, invocations };
            self.schedule.add(self.gpu, self.kernels, call);
        }
    }

    /// A quadrant's columns and rows.
    fn extent(&self, forward: IVec2) -> [u32; 2] {
        let UVec2 { x, y } = self.task.cells;
        if forward.x == 0 { [y, x] } else { [x, y] }
    }

    fn trace(&mut self, forward: IVec2, features: u32, earlier: Option<&TextureView>) {
        let (problem, [columns, rows]) = (self.problem, self.extent(forward));
        let inputs = &[
            Some(problem.straight_links),
            Some(problem.slanted_links),
            self.soft_emitters[usize::from(forward.x == 0)].as_ref(),
            problem.emitters.map(|[emission, _]| emission),
            problem.albedo,
            problem.direct_light,
            earlier,
        ];
        let (kernel, task) = ((Source::Trace, "trace", features), Task { forward, ..self.task });
        let (output, invocations) = (&self.rays[0], uvec3(rows, 1, columns));
        self.schedule.add(
            self.gpu,
            self.kernels,
            Call { kernel, task, inputs, output, invocations },
        );
    }

    fn cascade(&mut self, index: u32, forward: IVec2) {
        let [columns, rows] = self.extent(forward);
        let Grid { first, cells, room, .. } = *self.problem.grid;
        // Each level's columns are counted from the world's origin, so they hold still in a pan.
        let start =
            first + forward.min(IVec2::ZERO).as_i64vec2() * (I64Vec2::ONE - cells.as_i64vec2());
        let origin = -start.dot(forward.as_i64vec2());
        // The first from `least` on that is a multiple of `step`, and how many there are to `end`.
        let columns_in = |least: i32, end: u32, step: u32| {
            let first = least + (origin - i64::from(least)).rem_euclid(step.into()) as i32;
            (first, ((end as i32 - first) as u32).div_ceil(step))
        };
        let mut add = |entry, level, (first_column, count), each, inputs: &[_], output| {
            let kernel = (Source::Cascades, entry, when(level == 0, FINEST));
            let first_slot = if level == 0 { index * room.max_element() } else { 0 };
            let task = Task { forward, level, first_column, first_slot, ..self.task };
            let call = Call { kernel, task, inputs, output, invocations: uvec3(rows, each, count) };
            self.schedule.add(self.gpu, self.kernels, call);
        };
        let rays = |level: u32| &self.rays[level as usize];
        let cones = |level: u32| &self.cones[level as usize % 2];
        let last = last_level(columns);
        for level in 0..last {
            let columns = columns_in(0, columns, 2 << level);
            add("lengthen", level, columns, rays_at(level), &[Some(rays(level))], rays(level + 1));
        }
        let top = columns_in(0, columns, 1 << last);
        add("open_cones", last, top, 1 << last, &[Some(rays(last))], cones(last));
        for (level, width) in (0..last).rev().map(|level| (level, 1 << level)) {
            let pairs = columns_in(-(width as i32), columns + u32::from(level == 0), 2 * width);
            let inputs = [rays(level), rays(level + 1), cones(level + 1)].map(Some);
            let output = if level == 0 { &self.quadrants } else { cones(level) };
            add("widen", level, pairs, width, &inputs, output);
        }
    }

    fn gather(&mut self, plane: &TextureView, axis: Vec2, features: u32) {
        let task = Task { axis, first_slot: self.problem.grid.room.max_element(), ..self.task };
        let [for_x, for_y] = self.soft_emitters.each_ref().map(Option::as_ref);
        for (entry, features, input, output) in [
            ("gather", features, &self.quadrants, &self.uneven),
            ("even_out", 0, &self.uneven, plane),
        ] {
            let inputs = &[Some(input), Some(self.problem.straight_links), for_x, for_y];
            let (kernel, invocations) = ((Source::Gather, entry, features), task.cells.extend(1));
            let call = Call { kernel, task, inputs, output, invocations };
            self.schedule.add(self.gpu, self.kernels, call);
        }
    }
}
