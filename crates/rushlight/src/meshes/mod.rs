//! Draws a frame's 3D part into the scene: shadow maps, what is opaque, the sky, and then what is
//! transparent.

mod buffers;
mod closed;
mod draws;
mod features;
mod lens;
mod lighting;
mod objects;
mod order;
mod shadows;
mod surface;
mod transparency;

use rushlight_core::{Assets, Frame, Mesh, Rect, Transparency, World3d};

use self::{
    draws::{Drawer, Draws, Store, Style, Viewpoint},
    lens::Lens,
    lighting::ViewLighting,
    objects::Objects,
    surface::{Surfaces, TextureStore},
    transparency::{Task, ViewTransparency},
};
use crate::{
    Error, Stats,
    dither::ViewDither,
    gpu::{
        Binding, BindingSet, COMMON_WGSL, ColorTarget, Gpu, HDR_FORMAT, Program, Recorder, Scene,
        Slot, Table, size_of_texture,
    },
};

const DEPTH_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;
/// Depths this close, as a ratio, count as one plane. As in `behind.wgsl`.
const COPLANAR: f32 = 2e-5;

/// The sources of a shader that places and textures surfaces, and then does more.
macro_rules! sources {
    ($($more:literal),+) => {
        &[COMMON_WGSL, features::FEATURES_WGSL, Table::WGSL, include_str!("geometry.wgsl"), include_str!("surface/texture.wgsl"), $(include_str!($more)),+]
    };
    (lit $($more:literal),+) => {
        sources!("../dither/dither.wgsl", "surface/relief.wgsl", "shadows/shadow.wgsl", "lighting.wgsl", $($more),+)
    };
}

struct Programs {
    blocking: Program,
    solid: Program,
    listed: Program,
    peeled: Program,
}

pub(crate) struct MeshPass {
    layout: wgpu::BindGroupLayout,
    store: Store,
    programs: Programs,
    lighting: lighting::Shared,
    transparency: transparency::Shared,
    /// Made when screen doors are first drawn.
    blue_noise: Option<wgpu::TextureView>,
}

#[derive(Default)]
pub(crate) struct ViewMeshes {
    objects: Objects,
    surfaces: Surfaces,
    lighting: ViewLighting,
    transparency: ViewTransparency,
    targets: [Option<wgpu::TextureView>; 2],
    uniforms: [Option<wgpu::Buffer>; 2],
    tables: [Table; 2],
    bindings: BindingSet,
    work: Option<Work>,
}

struct Work {
    /// The first three bind groups, with a surface that has no textures.
    groups: [wgpu::BindGroup; 3],
    scene: wgpu::TextureView,
    multisampled: Option<wgpu::TextureView>,
    depth: wgpu::TextureView,
    background: wgpu::Color,
    /// What writes depth, then what is blended in order.
    direct: Vec<Draws>,
    /// What hides each 3D flare.
    covers: Vec<Draws>,
}

/// What the passes of one frame share as they are recorded.
struct Context<'a> {
    shared: &'a wgpu::BindGroup,
    scene: &'a wgpu::TextureView,
    work: &'a Work,
}

impl Context<'_> {
    /// The picture as a pass's target. The last such pass resolves it.
    fn color(&self, load: wgpu::LoadOp<wgpu::Color>, is_last: bool) -> ColorTarget<'_> {
        match &self.work.multisampled {
            Some(samples) => (samples, is_last.then_some(self.scene), load),
            None => (self.scene, None, load),
        }
    }

    /// Binds all four groups of a transparent pass.
    fn bind(&self, pass: &mut wgpu::RenderPass, last: &wgpu::BindGroup) {
        pass.set_bind_group(0, self.shared, &[0, 0]);
        for (index, group) in (1..).zip(self.work.groups[1..].iter().chain([last])) {
            pass.set_bind_group(index, group, &[]);
        }
    }
}

impl MeshPass {
    pub fn new(gpu: &Gpu) -> Result<Self, Error> {
        let windows = [size_of::<Viewpoint>(), size_of::<surface::Settings>()]
            .map(|size| Slot::UniformWindow(size as u64));
        let slots = [windows[0], windows[1], Slot::VertexTable, Slot::VertexTable, Slot::Table];
        let layout = Slot::layout(gpu, "meshes", wgpu::ShaderStages::VERTEX_FRAGMENT, &slots);
        let (textures, lighting, transparency) =
            (TextureStore::new(gpu)?, lighting::Shared::new(gpu), transparency::Shared::new(gpu));
        let lit = [&layout, &textures.layout, &lighting.layout];
        let [listed, peeled] = [&transparency.list_layout, &transparency.peel_layout]
            .map(|last| [&lit[..], &[last]].concat());
        let programs = Programs {
            blocking: Program::new(
                gpu,
                "shadows and flare covers",
                sources!("blocking.wgsl"),
                &lit[..2],
            ),
            solid: Program::new(gpu, "meshes", sources!(lit "solid.wgsl"), &lit),
            listed: Program::new(
                gpu,
                "transparent lists",
                sources!(lit "transparency/behind.wgsl", "transparency/pool.wgsl"),
                &listed,
            ),
            peeled: Program::new(
                gpu,
                "peeled layers",
                sources!(lit "transparency/behind.wgsl", "transparency/peel.wgsl"),
                &peeled,
            ),
        };
        let store = Store { buffers: Default::default(), textures, billboard: Mesh::quad() };
        Ok(Self { layout, store, programs, lighting, transparency, blue_noise: None })
    }

    /// Frees the copies of assets that no longer exist.
    pub fn sweep(&mut self) {
        self.store.buffers.sweep();
        self.store.textures.sweep();
    }

    /// `flares` has the pixels of each 3D flare's probe, and its depth.
    pub fn prepare(
        &mut self,
        gpu: &mut Gpu,
        view: &mut ViewMeshes,
        (assets, frame, world): (&Assets, &Frame, &World3d),
        scene: &Scene,
        dither: Option<&ViewDither>,
        flares: impl Iterator<Item = (Rect, f32)>,
    ) -> Result<(), Error> {
        let size = size_of_texture(&scene.texture);
        let samples = if world.antialias && !frame.pixel_art { 4 } else { 1 };
        let depth = target(gpu, &mut view.targets[0], "depth", size, DEPTH_FORMAT, samples);
        let multisampled = (samples > 1)
            .then(|| target(gpu, &mut view.targets[1], "samples", size, HDR_FORMAT, samples));

        view.objects.fill(world, assets, &mut view.surfaces);
        let objects = &view.objects;
        let lens = Lens::new(
            world.camera,
            size.as_vec2(),
            objects.list.iter().map(|object| object.bounds),
        );
        let volume = lens.volume(lens.whole_view(), [0.0, f32::INFINITY]);
        let visible = objects.select(|object| volume.touches(object.bounds));
        let mut drawer = Drawer {
            gpu,
            assets,
            store: &mut self.store,
            programs: &mut self.programs,
            objects,
            surfaces: &mut view.surfaces,
            samples,
            lighting_features: 0,
            viewpoints: Vec::new(),
            instances: Vec::new(),
        };
        let lighting = view.lighting.prepare(
            &mut drawer,
            &self.lighting,
            &lens,
            &visible,
            (frame, world),
            dither,
        )?;

        let [mut solid, blended, mixed] =
            order::sort_out(world.transparency, objects, &lens, visible);
        order::near_first(objects, &lens, &mut solid);
        let (camera, ground) = (lens.viewpoint(0.0), order::take_ground(objects, &mut solid));
        let mut direct = vec![
            drawer.list(camera, &solid, Style::Solid)?,
            drawer.list(camera.winning_ties(false), ground.as_slice(), Style::Solid)?,
        ];
        if world.sky.is_some() {
            drawer.add_sky(&mut direct[1])?;
        }
        direct.push(drawer.list(camera, &blended, Style::Blended)?);
        let task = Task {
            mode: world.transparency,
            lens: &lens,
            objects: mixed,
            depth: Some(&depth).filter(|_| !solid.is_empty()),
        };
        direct.push(view.transparency.prepare(&mut drawer, &mut self.transparency, task)?);
        let covers = flares.map(|(probe, depth)| {
            let volume = lens.volume(probe.grown(1.0), [0.0, depth]);
            let nearer = objects.select(|object| !object.adds() && volume.touches(object.bounds));
            // A flare on a surface is not hidden by it.
            drawer.list(lens.viewpoint(depth * 0.999), &nearer, Style::FlareCover)
        });
        let covers = covers.collect::<Result<_, _>>()?;

        let Drawer { viewpoints, instances, .. } = drawer;
        let ([viewpoint_slot, surface_slot], [object_table, instance_table]) =
            (&mut view.uniforms, &mut view.tables);
        if world.transparency == Transparency::ScreenDoor && self.blue_noise.is_none() {
            let ranks = Table::of_words(crate::dither::blue_noise::ranks());
            self.blue_noise = Some(Table::default().fill(gpu, "blue noise", &ranks)?);
        }
        let records = object_table.fill(gpu, "the number of meshes", &objects.records)?;
        let bindings = [
            Binding::Window(
                gpu.uniform(viewpoint_slot, "viewpoints", &viewpoints).clone(),
                size_of::<Viewpoint>() as u64,
            ),
            Binding::Window(
                gpu.uniform(surface_slot, "surfaces", &view.surfaces.settings).clone(),
                size_of::<surface::Settings>() as u64,
            ),
            (&records).into(),
            (&instance_table.fill(
                gpu,
                "a quarter of the meshes drawn",
                &Table::of_words(instances),
            )?)
                .into(),
            // Without screen doors, any table will do.
            self.blue_noise.as_ref().unwrap_or(&records).into(),
        ];
        let shared = view.bindings.bind(gpu, "meshes", &self.layout, &bindings);
        let groups =
            [shared, view.surfaces.bind(gpu, &mut self.store.textures, assets, 0)?, lighting];
        let background = crate::sprites::background(frame);
        view.work = Some(Work {
            groups,
            scene: scene.texture.clone(),
            multisampled,
            depth,
            background,
            direct,
            covers,
        });
        Ok(())
    }
}

fn target(
    gpu: &mut Gpu,
    slot: &mut Option<wgpu::TextureView>,
    label: &str,
    size: glam::UVec2,
    format: wgpu::TextureFormat,
    sample_count: u32,
) -> wgpu::TextureView {
    slot.take_if(|view| {
        size_of_texture(view) != size || view.texture().sample_count() != sample_count
    });
    let usage = wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::TEXTURE_BINDING;
    let descriptor =
        wgpu::TextureDescriptor { sample_count, ..Gpu::describe(label, size, format, usage) };
    slot.get_or_insert_with(|| gpu.custom_texture(&descriptor, None)).clone()
}

impl ViewMeshes {
    /// Leaves the 3D passes out of this frame.
    pub fn skip(&mut self) {
        self.work = None;
    }

    /// The texture of the shadow maps, and how many of its layers are in use.
    pub fn shadow_maps(&self) -> Option<(&wgpu::TextureView, usize)> {
        self.work.as_ref().and(self.lighting.shadows.layers_in_use())
    }

    pub fn transparency_overflow(&self) -> u64 {
        self.work.as_ref().map_or(0, |_| self.transparency.overflow())
    }

    pub fn record(&self, recorder: &mut Recorder) {
        let Some(work) = &self.work else { return };
        let context = Context { shared: &work.groups[0], scene: &work.scene, work };
        self.lighting.shadows.record(recorder, context.shared);
        let color =
            context.color(wgpu::LoadOp::Clear(work.background), !self.transparency.resolves());
        let (mut pass, stats) = recorder.mesh_pass(
            "meshes",
            Some(color),
            Some((&work.depth, wgpu::LoadOp::Clear(0.0))),
        );
        pass.set_bind_group(2, &work.groups[2], &[]);
        work.direct.iter().for_each(|draws| draws.record(&mut pass, stats, context.shared));
        drop(pass);
        self.transparency.record(recorder, &context);
    }

    /// Multiplies the pass's target by what the meshes in front of one 3D flare let through.
    pub fn draw_cover(&self, pass: &mut wgpu::RenderPass, stats: &mut Stats, flare: usize) {
        if let Some(work) = &self.work {
            work.covers[flare].record(pass, stats, &work.groups[0]);
        }
    }
}
