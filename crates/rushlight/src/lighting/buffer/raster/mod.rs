//! Fills a light buffer on a device with no compute shaders, such as WebGL2, with the same shading.
//!
//! ```text
//! cull_cells ─► a verdict for each light and cell ─► gather_tiles ─► a mask for each tile ─► shade_pixel
//! ```
//!
//! A fragment cannot write a list. So a verdict names the stretch of the shadow scene that has the
//! cell's edges, and a pixel in a shadow walks that.

use std::slice;

use glam::{UVec2, uvec2};
use rushlight_core::DebugView;
use wgpu::ShaderStages;

use super::{
    LightBuffer, LightPassInput, Pass, Report,
    batches::{BatchSettings, CELL, TILE},
    features,
    sources::{self, COMMON_SLOTS},
};
use crate::gpu::{
    Binding, Gpu, HDR_FORMAT, Program, Raster, Recorder, Region, RenderPipeline, RenderState, Slot,
    Table, atlas::Atlas, size_of_texture,
};

/// In a batch, so that a tile's masks fit one texel.
pub(super) const MOST_LIGHTS: u32 = 64;
/// The lights whose verdicts lie side by side.
const LIGHTS_IN_A_ROW: u32 = 8;
const LABEL: &str = "light";

pub(super) struct Shaders {
    layout: wgpu::BindGroupLayout,
    sums: wgpu::BindGroupLayout,
    culling: Program,
    shading: Program,
    /// The verdicts and the masks. Batches use them in turn, so all light buffers share them.
    found: [Option<wgpu::TextureView>; 2],
}

pub(super) struct Draw {
    pipeline: RenderPipeline,
    /// The place of its settings.
    window: usize,
    groups: Vec<wgpu::BindGroup>,
    targets: Vec<wgpu::TextureView>,
    extent: Extent,
}

enum Extent {
    /// It clears its targets, and covers this much of them.
    Area(UVec2),
    /// It draws this many triangles over a texel, and keeps what none of them changes.
    Triangles(u32),
}

impl Shaders {
    pub fn new(gpu: &Gpu, atlas: &Atlas) -> Self {
        let slots = [&COMMON_SLOTS[..], &[Slot::Table; 2]].concat();
        let layout = Slot::layout(gpu, LABEL, ShaderStages::FRAGMENT, &slots);
        let sums = Slot::layout(gpu, "light sums", ShaderStages::FRAGMENT, &[Slot::Texture; 4]);
        let shading = [&layout, &sums, &atlas.layout];
        Self {
            culling: Program::new(gpu, "light culling", sources::CULLING, &[&layout]),
            shading: Program::new(gpu, "light by pixel", sources::BY_PIXEL, &shading),
            layout,
            sums,
            found: Default::default(),
        }
    }

    pub fn warm_up(&mut self, gpu: &mut Gpu) {
        for planes in [1, 3] {
            let (state, raster) = shading("shade_pixel", planes);
            self.shading.general_render_with(gpu, state, raster);
        }
        for state in culling() {
            self.culling.general_render(gpu, state);
        }
    }

    /// Adds the passes of all of a light buffer's batches. `common` fills the [`COMMON_SLOTS`].
    pub fn add_passes(
        &mut self,
        (gpu, atlas): (&mut Gpu, &mut Atlas),
        view: &mut LightBuffer,
        input: &LightPassInput,
        sight: Option<&LightBuffer>,
        (common, report): (&[Binding], &Report),
    ) {
        let grid = (input.screen.size + CELL - 1) / CELL;
        let room = grid * uvec2(LIGHTS_IN_A_ROW, MOST_LIGHTS / LIGHTS_IN_A_ROW);
        let tiles = grid * (CELL / TILE);
        let found = [(0, room), (1, tiles)].map(|(which, size)| {
            let slot = &mut self.found[which];
            let size = slot.as_ref().map_or(size, |texture| size.max(size_of_texture(texture)));
            gpu.canvas(slot, "lights by tile", size, Table::FORMAT)
        });
        // Each step reads what those before it have drawn.
        let [for_cells, for_tiles, for_pixels] = [0, 1, 2].map(|step| {
            let drawn =
                found[..step].iter().chain([&gpu.empty_table; 2]).take(2).map(Binding::from);
            let bindings: Vec<_> = common.iter().cloned().chain(drawn).collect();
            view.bindings[step].bind(gpu, LABEL, &self.layout, &bindings)
        });

        let batches = &view.plan.batches.list;
        let counts = input.frame.debug == Some(DebugView::TileCost);
        for (index, batch) in batches.iter().enumerate() {
            let (BatchSettings { features, light_count, .. }, window) = (batch.settings, 2 * index);
            let mut add = |pipeline, window, groups, targets: &[_], extent| {
                let draw = Draw { pipeline, window, groups, targets: targets.to_vec(), extent };
                view.passes.push(Pass::Render(draw));
            };
            let [cull, gather] = culling();
            let pipeline = self.culling.render(gpu, cull, features & features::OF_BINNING);
            let cells = room.with_y(grid.y * light_count.div_ceil(LIGHTS_IN_A_ROW));
            add(pipeline, window, vec![for_cells.clone()], &found[..1], Extent::Area(cells));
            let pipeline = self.culling.render(gpu, gather, 0);
            add(pipeline, window, vec![for_tiles.clone()], &found[1..], Extent::Area(tiles));

            let (later, atlas) = (batches.len() - 1 - index, atlas.bind(gpu, batch.page));
            let pixels = input.panels.map_or(input.screen.size, |panels| panels.used);
            let ground = (!input.ground.runs.is_empty()).then(|| view.ground.size());
            let parts = [
                (&mut view.buffer, Some(pixels), sight.map(LightBuffer::planes), counts),
                (&mut view.ground, ground, sight.map(LightBuffer::ground), false),
            ];
            for ((sums, size, sight, counts), window) in parts.into_iter().zip(window..) {
                let Some(size) = size else { continue };
                let targets = sums.targets(later).to_vec();
                let mut reading = |gpu: &mut Gpu, later| {
                    let sums =
                        sums.bind_targets(gpu, &self.sums, later, sight.and_then(<[_]>::first));
                    vec![for_pixels.clone(), sums, atlas.clone()]
                };
                let (state, raster) =
                    shading(if counts { "count_pixel" } else { "shade_pixel" }, targets.len());
                let pipeline = self.shading.render_with(gpu, state, raster, features);
                add(pipeline, window, reading(gpu, later + 1), &targets, Extent::Area(size));
                if let Some(texel) = &report.texel {
                    let state = RenderState::new("place_row", "check_row", Table::FORMAT);
                    let (pipeline, rows) = (self.shading.render(gpu, state, 0), size.y.div_ceil(2));
                    add(
                        pipeline,
                        window,
                        reading(gpu, later),
                        slice::from_ref(texel),
                        Extent::Triangles(rows),
                    );
                }
            }
        }
    }
}

fn culling() -> [RenderState; 2] {
    ["cull_cells", "gather_tiles"].map(|fragment| RenderState::whole_view(fragment, Table::FORMAT))
}

fn shading(fragment: &'static str, planes: usize) -> (RenderState, Raster) {
    (RenderState::whole_view(fragment, HDR_FORMAT), Raster { targets: planes, ..Raster::default() })
}

impl Draw {
    pub fn record(&self, recorder: &mut Recorder, label: &'static str) {
        let (load, size, triangles) = match self.extent {
            Extent::Area(size) => (wgpu::LoadOp::Clear(wgpu::Color::TRANSPARENT), size, 1),
            Extent::Triangles(count) => (wgpu::LoadOp::Load, UVec2::ONE, count),
        };
        let targets = self.targets.iter().map(|target| (target, None, load));
        let (mut pass, stats) = recorder.pass(label, targets, None);
        let size = size.min(size_of_texture(&self.targets[0]));
        Region { corner: UVec2::ZERO, size }.confine(&mut pass);
        let offset = [(self.window * size_of::<BatchSettings>()) as u32];
        for (place, group) in (0..).zip(&self.groups) {
            pass.set_bind_group(place, group, if place == 0 { &offset } else { &[] });
        }
        pass.set_pipeline(&self.pipeline);
        pass.draw(0..3 * triangles, 0..1);
        stats.draws += 1;
        stats.vertices += u64::from(3 * triangles);
    }
}

crate::gpu::mirrors! {
    sources::CULLING;
    const MOST_LIGHTS, LIGHTS_IN_A_ROW;
}
