//! Lights the faces of walls.
//!
//! Light is measured on the ground along each side of a wall. Each side then spreads its light
//! straight into the wall, fading with distance, and the brightest side wins. A stencil of the
//! walls keeps all of that off the open ground.

use bytemuck::{Pod, Zeroable};
use glam::{UVec2, Vec2, uvec2};
use rushlight_core::{Assets, Frame, Rect, WallOutline};

use crate::{
    Error,
    field::ViewField,
    gpu::{
        Binding, BindingSet, COMMON_WGSL, Gpu, HDR_FORMAT, Program, Quads, Recorder, RenderState,
        Slot, Table, size_of_texture,
    },
    screen::Screen,
};

/// As in `walls.wgsl` and `ground.wgsl`.
const SAMPLES_IN_A_ROW: u32 = 2048;
const SAMPLES_IN_A_RUN: u32 = 8;
/// The stencil is this many pixels fatter than the walls. The rasteriser rounds positions, and
/// would otherwise miss pixels that the shadows count as just inside.
const STENCIL_FRINGE: f32 = 1.0 / 128.0;

/// The points at the foot of the walls whose light is wanted.
#[derive(Default)]
pub(crate) struct Ground {
    /// The first of eight samples, and the step to the next, in pixels.
    pub runs: Vec<[Vec2; 2]>,
    /// How many pixels beyond the view they may lie.
    pub margin: f32,
}

impl Ground {
    /// The size of a texture for the samples: `present` if that will do.
    pub fn texture_size(&self, present: UVec2, most_rows: u32) -> Result<UVec2, Error> {
        let samples = self.runs.len() as u64 * u64::from(SAMPLES_IN_A_RUN);
        let most = u64::from(most_rows) * u64::from(SAMPLES_IN_A_ROW);
        Error::check_size("the length in pixels of the walls in view", samples, most)?;
        let rows = (samples as u32).div_ceil(SAMPLES_IN_A_ROW);
        Ok(if rows <= present.y {
            present
        } else {
            uvec2(SAMPLES_IN_A_ROW, (rows * 2).min(most_rows))
        })
    }
}

/// A stretch of one side of a wall, as `spread` in `walls.wgsl` reads it.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Side {
    start: Vec2,
    /// A step of one depth along it.
    along: Vec2,
    /// Its length in depths.
    span: f32,
    samples_per_depth: f32,
    /// The sample at its start, before that is clamped to those that there are.
    lead: f32,
    padding: f32,
    first_sample: u32,
    sample_count: u32,
    more_padding: [u32; 2],
}

pub(crate) struct WallPass {
    layout: wgpu::BindGroupLayout,
    program: Program,
}

#[derive(Default)]
pub(crate) struct ViewWalls {
    ground: Ground,
    sides: Vec<Side>,
    /// Quads whose windings add up to the walls' shape.
    masks: Vec<[Vec2; 4]>,
    side_table: Table,
    mask_table: Table,
    view_size: Option<wgpu::Buffer>,
    stencil: Option<wgpu::TextureView>,
    /// The view size and the two tables, once they are uploaded for this frame.
    shared: Option<[Binding; 3]>,
}

/// The walls' faces in the planes of one field.
#[derive(Default)]
pub(crate) struct ViewFaces {
    bindings: [BindingSet; 3],
    draws: Vec<Draw>,
}

struct Draw {
    field: wgpu::TextureView,
    group: wgpu::BindGroup,
    mask: wgpu::RenderPipeline,
    spread: wgpu::RenderPipeline,
}

impl WallPass {
    pub fn new(gpu: &Gpu) -> Self {
        let slots = [Slot::Uniform, Slot::Table, Slot::Table, Slot::Texture];
        let layout = Slot::layout(gpu, "walls", wgpu::ShaderStages::VERTEX_FRAGMENT, &slots);
        let sources = &[COMMON_WGSL, Table::WGSL, include_str!("walls.wgsl")];
        Self { program: Program::new(gpu, "walls", sources, &[&layout]), layout }
    }

    /// Lets the walls' faces in `field` take what their ground gets.
    pub fn prepare(
        &mut self,
        gpu: &mut Gpu,
        walls: &mut ViewWalls,
        faces: &mut ViewFaces,
        field: &ViewField,
    ) -> Result<(), Error> {
        faces.draws.clear();
        let has_work = !walls.sides.is_empty() && !field.is_unchanged();
        let Some(plane) = field.planes().first().filter(|_| has_work) else {
            return Ok(());
        };
        let shared = walls.upload(gpu, size_of_texture(plane))?;

        use wgpu::{ColorWrites, CompareFunction as Compare, StencilOperation as Operation};
        let mut pipeline = |vertex, fragment, write_mask, compare, passes: [Operation; 2]| {
            let [front, back] = passes.map(|pass_op| wgpu::StencilFaceState {
                compare,
                pass_op,
                ..Default::default()
            });
            let stencil =
                Some(wgpu::StencilState { front, back, read_mask: 0xff, write_mask: 0xff });
            let blend = Some(RenderState::BRIGHTEST);
            let target = wgpu::ColorTargetState { format: HDR_FORMAT, blend, write_mask };
            self.program.render(gpu, RenderState { vertex, fragment, target, stencil }, 0)
        };
        let winding = [Operation::IncrementWrap, Operation::DecrementWrap];
        let mask = pipeline("mask", "nothing", ColorWrites::empty(), Compare::Always, winding);
        let spread =
            pipeline("spread", "fade", ColorWrites::ALL, Compare::NotEqual, [Operation::Keep; 2]);
        let planes = field.planes().iter().zip(field.ground());
        for ((plane, ground), bindings) in planes.zip(&mut faces.bindings) {
            let bound = [&shared[..], &[ground.into()]].concat();
            let group = bindings.bind(gpu, "walls", &self.layout, &bound);
            let (field, mask, spread) = (plane.clone(), mask.clone(), spread.clone());
            faces.draws.push(Draw { field, group, mask, spread });
        }
        Ok(())
    }
}

impl ViewWalls {
    /// Finds the walls in view, and the ground that lights them.
    pub fn outline(&mut self, screen: &Screen, assets: &Assets, frame: &Frame) {
        self.ground.runs.clear();
        self.ground.margin = 0.0;
        self.sides.clear();
        self.masks.clear();
        self.shared = None;
        if frame.lights.is_empty() && frame.fog.is_none() && frame.gi.is_none() {
            return;
        }
        let zoom = screen.camera.zoom;
        for placed in frame.walls.iter().filter(|placed| placed.depth > 0.0) {
            let walls = &assets.walls[placed.walls];
            let (depth, standoff) = (placed.depth * walls.tile(), walls.standoff());
            let viewpoint = screen.camera.center.as_dvec2() - placed.position.as_dvec2();
            for outline in walls.outlines_in(screen.visible.grown(depth).moved(-placed.position)) {
                self.add_mask(screen, outline, viewpoint);
                for side in outline.sides_from(viewpoint) {
                    let ends = side.map(|end| screen.pixel(end));
                    self.add_side(screen.bounds(), ends, depth * zoom, standoff * zoom);
                }
            }
        }
    }

    pub fn ground(&self) -> &Ground {
        &self.ground
    }

    pub fn record(&self, recorder: &mut Recorder, quads: &Quads, faces: &ViewFaces) {
        for Draw { field, group, mask, spread } in &faces.draws {
            let (mut pass, stats) =
                recorder.render_pass("walls", field, wgpu::LoadOp::Load, self.stencil.as_ref());
            pass.set_bind_group(0, group, &[]);
            for (pipeline, count) in [(mask, self.masks.len()), (spread, self.sides.len())] {
                pass.set_pipeline(pipeline);
                quads.draw(&mut pass, stats, 0..count as u32);
            }
        }
    }

    fn upload(&mut self, gpu: &mut Gpu, size: UVec2) -> Result<[Binding; 3], Error> {
        if let Some(shared) = &self.shared {
            return Ok(shared.clone());
        }
        let (format, usage) = (RenderState::STENCIL_FORMAT, wgpu::TextureUsages::RENDER_ATTACHMENT);
        gpu.texture_of_size(&mut self.stencil, "wall stencil", size, format, usage);
        let shared = [
            gpu.uniform(&mut self.view_size, "view size", &[size.as_vec2()]).into(),
            (&self.mask_table.fill(gpu, "the number of wall edges in view", &self.masks)?).into(),
            (&self.side_table.fill(gpu, "the number of wall sides in view", &self.sides)?).into(),
        ];
        Ok(self.shared.insert(shared).clone())
    }

    /// Each edge covers what lies to its right, which fills the outline by the non-zero rule.
    fn add_mask(&mut self, screen: &Screen, outline: &WallOutline, viewpoint: glam::DVec2) {
        let corners: Vec<Vec2> =
            outline.corners_from(viewpoint).map(|corner| screen.pixel(corner)).collect();
        let right = Rect::around(corners.iter().copied()).max.x;
        for (&a, &b) in corners.iter().zip(corners.iter().cycle().skip(1)) {
            let quad = [a, b, a.with_x(right), b.with_x(right)];
            if a.y != b.y && Rect::around(quad).overlaps(screen.bounds()) {
                self.masks.push(quad);
            }
        }
    }

    fn add_side(&mut self, view: Rect, [start, end]: [Vec2; 2], depth: f32, standoff: f32) {
        let (along, length) = (end - start).normalize_and_length();
        if length == 0.0 || !Rect::around([start, end]).grown(depth).overlaps(view) {
            return;
        }
        let outward = -along.perp();
        let fringe = outward * STENCIL_FRINGE;
        self.masks.push([start + fringe, end + fringe, start - fringe, end - fringe]);

        // Samples are counted from the side's own start, so that they hold still in the world.
        let inset = standoff.min(length / 2.0);
        let total = (length - 2.0 * inset).round().max(1.0);
        let spacing = ((length - 2.0 * inset) / total).max(1e-3);
        let reach = view.size().dot(along.abs()) / 2.0;
        let middle = (view.center() - start).dot(along);
        let seen @ [from, to] = [middle - reach, middle + reach].map(|run| run.clamp(0.0, length));
        let [first, last] =
            seen.map(|run| ((run - inset) / spacing).floor().clamp(0.0, total - 1.0));
        let count = (last - first).min(4.0 * reach) as u32 + 1;
        self.sides.push(Side {
            start: start + along * from,
            along: along * depth,
            span: (to - from) / depth,
            samples_per_depth: depth / spacing,
            lead: (from - inset) / spacing - first,
            first_sample: (self.ground.runs.len() as u32).wrapping_mul(SAMPLES_IN_A_RUN),
            sample_count: count,
            ..Side::zeroed()
        });
        let step = along * spacing;
        let foot = start + along * inset + step * (first + 0.5) + outward * standoff;
        let runs = (0..count).step_by(SAMPLES_IN_A_RUN as usize);
        self.ground.runs.extend(runs.map(|sample| [foot + step * sample as f32, step]));
        self.ground.margin = self.ground.margin.max(depth + 2.0 * standoff + spacing);
    }
}
