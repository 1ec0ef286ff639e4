//! Finds which links between neighbouring points cross an occluder or a wall.

use bytemuck::{Pod, Zeroable};
use glam::{UVec2, Vec2};
use rushlight_core::{
    Assets, Frame,
    shadow::{Barrier, Face},
};

use super::grid::{Grid, Mapping};
use crate::{
    Error,
    gpu::{
        BindingSet, COMMON_WGSL, Gpu, Program, Quads, Recorder, RenderPipeline, RenderState, Slot,
        Table,
    },
    screen::Screen,
};

pub(crate) const LINKS_WGSL: &str = include_str!("links.wgsl");
pub(crate) const PLACEMENT_WGSL: &str = include_str!("placement.wgsl");

const LABEL: &str = "gi barriers";
const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;
/// Moves barriers off the texels' centres, to the side that the rasteriser's rule picks for them.
const NUDGE: Vec2 = Vec2::new(-1.0 / 256.0, -1.0 / 420.0);

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(crate) struct Placement {
    texel_from_pixel: [f32; 4],
    pixel_from_texel: [f32; 4],
    corner: Vec2,
    size: Vec2,
    last_cell: UVec2,
    padding: UVec2,
}

impl Placement {
    pub fn new(screen: &Screen, mapping: Mapping, cells: UVec2) -> Self {
        let (step, corner) = mapping.texel_from_pixel(screen);
        Self {
            texel_from_pixel: step.to_cols_array(),
            pixel_from_texel: step.inverse().to_cols_array(),
            corner,
            size: screen.size.as_vec2(),
            last_cell: cells - 1,
            padding: UVec2::ZERO,
        }
    }
}

/// In texels, as `place_barrier` reads it.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Record {
    ends: [Vec2; 2],
    along: Vec2,
    faces: [f32; 2],
}

/// A grid's barriers on the device.
#[derive(Clone)]
pub(crate) struct Barriers {
    table: wgpu::TextureView,
    count: u32,
    pub any_is_painted: bool,
}

impl Barriers {
    pub fn upload(
        gpu: &mut Gpu,
        table: &mut Table,
        grid: &Grid,
        (assets, frame): (&Assets, &Frame),
    ) -> Result<Self, Error> {
        let (screen, pixel) = (&grid.screen, 1.0 / grid.screen.camera.zoom);
        let reach = (screen.size.as_vec2() / 2.0 + 4.0) * pixel;
        let found = Barrier::around(frame, assets, screen.camera.center.as_dvec2(), reach, pixel);
        let record = |&Barrier { ends, faces }: &Barrier| Record {
            ends: ends.map(|end| screen.pixel(end) + NUDGE),
            along: (ends[1] - ends[0]).normalize_or(Vec2::X),
            faces: faces.map(link),
        };
        let records: Vec<_> = found.iter().map(record).collect();
        Ok(Self {
            table: table.fill(gpu, "the number of edges in global illumination", &records)?,
            count: records.len() as u32,
            any_is_painted: found.iter().any(|barrier| barrier.faces[0] == Face::Painted),
        })
    }
}

/// As in `links.wgsl`.
fn link(face: Face) -> f32 {
    let byte = match face {
        Face::Exit => 1.0,
        Face::Glass(clear) => (253.0 - 252.0 * clear).round().min(252.0),
        Face::Inner => 253.0,
        Face::Bare => 254.0,
        Face::Painted => 255.0,
    };
    byte / 255.0
}

pub(crate) struct LinkPass {
    layout: wgpu::BindGroupLayout,
    program: Program,
}

/// Four links from each pixel of a screen.
#[derive(Default)]
pub(crate) struct Links {
    texture: Option<wgpu::TextureView>,
    bindings: BindingSet,
    draw: Option<(RenderPipeline, wgpu::BindGroup, u32)>,
}

impl LinkPass {
    pub fn new(gpu: &Gpu) -> Self {
        let slots = [Slot::Uniform, Slot::VertexTable];
        let layout = Slot::layout(gpu, LABEL, wgpu::ShaderStages::VERTEX_FRAGMENT, &slots);
        let sources =
            &[COMMON_WGSL, Table::WGSL, LINKS_WGSL, PLACEMENT_WGSL, include_str!("barriers.wgsl")];
        Self { program: Program::new(gpu, LABEL, sources, &[&layout]), layout }
    }

    /// `fragment` names the links in `barriers.wgsl`. Returns the texture that will hold them.
    pub fn prepare(
        &mut self,
        gpu: &mut Gpu,
        links: &mut Links,
        fragment: &'static str,
        barriers: &Barriers,
        (placement, size): (&wgpu::Buffer, UVec2),
    ) -> wgpu::TextureView {
        let state =
            RenderState::new("place_barrier", fragment, FORMAT).blended(RenderState::BRIGHTEST);
        let bound = [placement.into(), (&barriers.table).into()];
        let group = links.bindings.bind(gpu, LABEL, &self.layout, &bound);
        links.draw = Some((self.program.render(gpu, state, 0), group, barriers.count));
        gpu.canvas(&mut links.texture, LABEL, size, FORMAT)
    }
}

impl Links {
    pub fn record(&self, recorder: &mut Recorder, quads: &Quads) {
        let Some((texture, (pipeline, group, count))) =
            self.texture.as_ref().zip(self.draw.as_ref())
        else {
            return;
        };
        let open = wgpu::LoadOp::Clear(wgpu::Color::TRANSPARENT);
        let (mut pass, stats) = recorder.render_pass(LABEL, texture, open);
        pass.set_pipeline(pipeline);
        pass.set_bind_group(0, group, &[]);
        quads.draw(&mut pass, stats, 0..*count);
    }
}

crate::gpu::mirrors! {
    [LINKS_WGSL, PLACEMENT_WGSL];
    struct Placement { texel_from_pixel, pixel_from_texel, corner, size, last_cell }
    const TEXELS = super::grid::TEXELS;
}
