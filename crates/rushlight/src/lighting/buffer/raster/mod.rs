//! Fills a light buffer on a device with no compute shaders, such as WebGL2, with the same shading.
//!
//! ```text
//! cull_cells ─► a verdict for each light and cell ─► gather_tiles ─► a mask for each tile ─► shade_pixel
//! ```
//!
//! A fragment cannot write a list. So a verdict names the stretch of the shadow scene that has the
//! cell's edges, and a pixel in a shadow walks that.

use glam::{UVec2, uvec2};
use wgpu::ShaderStages;

use super::{
    LightBuffer, LightPassInput, Pass,
    batches::{BatchSettings, CELL, TILE},
    features,
    sources::{self, COMMON_SLOTS},
};
use crate::gpu::{
    Binding, Gpu, HDR_FORMAT, Program, Raster, Recorder, Region, RenderPipeline, RenderState, Slot,
    Table, atlas::Atlas, draw_whole_view, size_of_texture,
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
    load: wgpu::LoadOp<wgpu::Color>,
    /// How much of the targets it covers.
    size: UVec2,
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
            let (state, raster) = shading(planes);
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
        common: &[Binding],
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

        let (batches, load) = (&view.plan.batches.list, gpu.load_to_overwrite());
        for (index, batch) in batches.iter().enumerate() {
            let (BatchSettings { features, light_count, .. }, window) = (batch.settings, 2 * index);
            let cells = room.with_y(grid.y * light_count.div_ceil(LIGHTS_IN_A_ROW));
            let steps =
                [(&for_cells, cells, features & features::OF_BINNING), (&for_tiles, tiles, 0)];
            for ((state, target), (group, size, features)) in
                culling().into_iter().zip(&found).zip(steps)
            {
                let pipeline = self.culling.render(gpu, state, features);
                let (groups, targets) = (vec![group.clone()], vec![target.clone()]);
                view.passes.push(Pass::Render(Draw {
                    pipeline,
                    window,
                    groups,
                    targets,
                    load,
                    size,
                }));
            }

            let pixels = input.panels.map_or(input.screen.size, |panels| panels.used);
            let ground = (!input.ground.runs.is_empty()).then(|| view.ground.size());
            let parts = [
                (&mut view.buffer, window, Some(pixels), sight.map(LightBuffer::planes)),
                (&mut view.ground, window + 1, ground, sight.map(LightBuffer::ground)),
            ];
            for (sums, window, size, sight) in parts {
                let Some(size) = size else { continue };
                let (later, sight) = (batches.len() - 1 - index, sight.and_then(<[_]>::first));
                let (sums, targets) = sums.bind_to_draw(gpu, &self.sums, later, sight);
                let (state, raster) = shading(targets.len());
                let features = features & !features::PASSES_SUM_ON;
                let pipeline = self.shading.render_with(gpu, state, raster, features);
                let groups = vec![for_pixels.clone(), sums, atlas.bind(gpu, batch.page)];
                view.passes.push(Pass::Render(Draw {
                    pipeline,
                    window,
                    groups,
                    targets,
                    load,
                    size,
                }));
            }
        }
    }
}

fn culling() -> [RenderState; 2] {
    ["cull_cells", "gather_tiles"].map(|fragment| RenderState::whole_view(fragment, Table::FORMAT))
}

fn shading(planes: usize) -> (RenderState, Raster) {
    (
        RenderState::whole_view("shade_pixel", HDR_FORMAT),
        Raster { targets: planes, ..Raster::default() },
    )
}

impl Draw {
    pub fn record(&self, recorder: &mut Recorder, label: &'static str) {
        let targets = self.targets.iter().map(|target| (target, None, self.load));
        let (mut pass, stats) = recorder.pass(label, targets, None);
        let size = self.size.min(size_of_texture(&self.targets[0]));
        Region { corner: UVec2::ZERO, size }.confine(&mut pass);
        let offset = [(self.window * size_of::<BatchSettings>()) as u32];
        for (place, group) in (0..).zip(&self.groups) {
            pass.set_bind_group(place, group, if place == 0 { &offset } else { &[] });
        }
        draw_whole_view(&mut pass, stats, &self.pipeline);
    }
}

crate::gpu::mirrors! {
    sources::CULLING;
    const MOST_LIGHTS, LIGHTS_IN_A_ROW;
}
