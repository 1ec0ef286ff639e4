//! Global illumination, by holographic radiance cascades.
//!
//! What emits, reflects and blocks is drawn into a grid that is fixed to the world. The
//! cascades [solve] that for the light at each cell's probe, once more for each bounce, and the
//! light pass then adds it to its light buffers.

mod kernels;
mod solve;

use glam::{UVec2, Vec2};
use rushlight_core::{Assets, Blend, Frame, Gi, Shading};

use self::{
    kernels::Kernels,
    solve::{Problem, Solver},
};
use crate::{
    Error,
    draw::{
        dither::ViewDither,
        sprites::{SpriteContext, SpritePass, ViewMaterials},
    },
    gpu::{Gpu, Quads, Recorder, Table, atlas::Atlas},
    lighting::{
        LightPass, RequiredBuffers, ViewLight,
        probes::{
            Probes,
            barriers::{Barriers, LinkPass, Links, Placement},
            grid::Grid,
        },
    },
    screen::Screen,
};

pub(crate) struct GiPass {
    links: LinkPass,
    kernels: Option<Kernels>,
}

/// The renderer's parts that global illumination draws with.
pub(crate) struct Tools<'a> {
    pub gpu: &'a mut Gpu,
    pub atlas: &'a mut Atlas,
    pub light: &'a mut LightPass,
    pub sprites: &'a mut SpritePass,
}

#[derive(Default)]
pub(crate) struct ViewGi {
    has_work: bool,
    bounces: u32,
    room: UVec2,
    barriers: Table,
    placement: Option<wgpu::Buffer>,
    straight_links: Links,
    slanted_links: Links,
    /// The drawings that rays see.
    seen: Frame,
    materials: ViewMaterials,
    direct: ViewLight,
    solver: Solver,
}

impl GiPass {
    pub fn new(gpu: &Gpu) -> Self {
        Self { links: LinkPass::new(gpu), kernels: gpu.has_compute.then(|| Kernels::new(gpu)) }
    }

    /// There are no probes if nothing emits or bounces. `has_direction` is as in [`RequiredBuffers`].
    pub fn prepare(
        &mut self,
        Tools { gpu, atlas, light, sprites }: Tools,
        view: &mut Option<ViewGi>,
        screen: &Screen,
        (assets, frame): (&Assets, &Frame),
        has_direction: bool,
    ) -> Result<Option<Probes>, Error> {
        let Some(gi) = frame.gi else {
            // Its textures are large.
            *view = None;
            return Ok(None);
        };
        let kernels = self.kernels.as_mut().ok_or(Error::no_compute_for("global illumination"))?;
        let view = view.get_or_insert_default();
        view.has_work = false;
        let grid = &Grid::new(screen, gi, view.room)?;
        view.room = grid.room;
        let barriers = Barriers::upload(gpu, &mut view.barriers, grid, (assets, frame))?;
        view.bounces = if barriers.any_is_painted { gi.bounces } else { 0 };
        let required = &RequiredBuffers::for_bounces();
        if view.bounces > 0 {
            light.prepare(gpu, atlas, &mut view.direct, &grid.screen, (assets, frame), required)?;
        }
        let buffers = view.direct.buffers();
        let direct_light = buffers.light.filter(|_| view.bounces > 0);
        keep_what_rays_see(&mut view.seen, frame);
        let dither = &ViewDither::blank(gpu);
        let context =
            SpriteContext::new(gpu, atlas, &grid.screen, (assets, &view.seen), buffers, dither);
        sprites.prepare_materials(&mut view.materials, context, view.bounces > 0)?;
        let [emission, coverage, albedo] = view.materials.pictures();
        let emitters = emission.zip(coverage).map(Into::into);
        if emitters.is_none() && direct_light.is_none() {
            return Ok(None);
        }

        let (mapping, cells) = (grid.mapping(), grid.cells);
        let placement = Placement::new(&grid.screen, mapping, cells);
        let target = (gpu.uniform(&mut view.placement, "gi grid", &[placement]), grid.screen.size);
        let links = [(&mut view.straight_links, "straight"), (&mut view.slanted_links, "slanted")]
            .map(|(links, fragment)| self.links.prepare(gpu, links, fragment, &barriers, target));
        let turn = screen.world_from_view() * screen.camera.zoom;
        let problem = Problem {
            grid,
            straight_links: &links[0],
            slanted_links: &links[1],
            emitters,
            albedo,
            direct_light,
            bounces: view.bounces,
            axes: &[Vec2::ZERO, turn.x_axis, turn.y_axis][..if has_direction { 3 } else { 1 }],
        };
        let planes = view.solver.prepare(gpu, kernels, &problem);
        view.has_work = true;
        Ok(Some(Probes { planes, cells, mapping, barriers, links }))
    }
}

fn keep_what_rays_see(seen: &mut Frame, frame: &Frame) {
    (seen.time, seen.blending) = (frame.time, frame.effective_blending());
    seen.changed_surfaces.clone_from(&frame.changed_surfaces);
    seen.drawings.clear();
    for mut drawing in frame.drawings.iter().copied().filter(|it| Gi::sees(it.style())) {
        let style = drawing.style_mut();
        style.shading = Shading::Unlit;
        if style.blend == Blend::ScreenDoor {
            style.blend = Blend::Over;
        }
        seen.drawings.push(drawing);
    }
}

impl ViewGi {
    pub fn record(&self, recorder: &mut Recorder, quads: &Quads) {
        if !self.has_work {
            return;
        }
        if self.bounces > 0 {
            self.direct.record(recorder, quads);
        }
        self.materials.record(recorder, quads);
        self.straight_links.record(recorder, quads);
        self.slanted_links.record(recorder, quads);
        self.solver.record(recorder);
    }
}
