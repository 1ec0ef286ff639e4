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
mod programs;
mod recording;
mod shadows;
mod source;
mod surface;
mod transparency;
mod viewpoint;

use rushlight_core::{Assets, Frame, Mesh, Rect, Transparency, World3d};

use self::{
    draws::{Drawer, Store},
    lens::Lens,
    lighting::ViewLighting,
    objects::Objects,
    programs::{Programs, Style},
    recording::Prepared,
    surface::{Surfaces, TextureStore},
    transparency::{Task, ViewTransparency},
    viewpoint::Viewpoint,
};
use crate::{
    Error,
    draw::dither::ViewDither,
    gpu::{Binding, BindingSet, Gpu, HDR_FORMAT, Scene, Slot, Table, is_opengl, size_of_texture},
};

const DEPTH_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;
/// Depths this close, as a ratio, count as one plane.
const COPLANAR: f32 = 2e-5;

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
    depth: Option<wgpu::TextureView>,
    multisampled: Option<wgpu::TextureView>,
    viewpoints: Option<wgpu::Buffer>,
    surface_settings: Option<wgpu::Buffer>,
    records: Table,
    instances: Table,
    bindings: BindingSet,
    prepared: Option<Prepared>,
}

impl MeshPass {
    pub fn new(gpu: &Gpu) -> Result<Self, Error> {
        let effect = "a 3D world";
        if is_opengl(&gpu.device) {
            // There wgpu can read neither samples nor depths texel by texel.
            return Err(Error::Unsupported { effect, device: "OpenGL" });
        } else if !gpu.has_compute {
            return Err(Error::no_compute_for(effect));
        }
        let windows = [size_of::<Viewpoint>(), size_of::<surface::Settings>()]
            .map(|size| Slot::UniformWindow(size as u64));
        let slots = [windows[0], windows[1], Slot::VertexTable, Slot::VertexTable, Slot::Table];
        let layout = Slot::layout(gpu, "meshes", wgpu::ShaderStages::VERTEX_FRAGMENT, &slots);
        let (textures, lighting, transparency) =
            (TextureStore::new(gpu)?, lighting::Shared::new(gpu), transparency::Shared::new(gpu));
        let lit = [&layout, &textures.layout, &lighting.layout];
        let programs = Programs::new(gpu, lit, &transparency);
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
        dither: &ViewDither,
        flares: impl Iterator<Item = (Rect, f32)>,
    ) -> Result<(), Error> {
        let size = size_of_texture(&scene.texture);
        let samples = if world.antialias && !frame.pixel_art { 4 } else { 1 };
        let depth = target(gpu, &mut view.depth, "depth", size, DEPTH_FORMAT, samples);
        let multisampled = (samples > 1)
            .then(|| target(gpu, &mut view.multisampled, "samples", size, HDR_FORMAT, samples));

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
        if world.transparency == Transparency::ScreenDoor && self.blue_noise.is_none() {
            let ranks = Table::of_words(crate::draw::dither::blue_noise::ranks());
            self.blue_noise = Some(Table::constant(gpu, "blue noise", &ranks)?);
        }
        let instances = Table::of_words(instances);
        let surfaces = gpu.uniform(&mut view.surface_settings, "surfaces", &view.surfaces.settings);
        let bindings = [
            Binding::window::<Viewpoint>(gpu.uniform(
                &mut view.viewpoints,
                "viewpoints",
                &viewpoints,
            )),
            Binding::window::<surface::Settings>(surfaces),
            view.records.fill(gpu, "the number of meshes", &objects.records)?.into(),
            view.instances.fill(gpu, "a quarter of the meshes drawn", &instances)?.into(),
            self.blue_noise.as_ref().unwrap_or(&gpu.empty_table).into(),
        ];
        view.prepared = Some(Prepared {
            shared: view.bindings.bind(gpu, "meshes", &self.layout, &bindings),
            plain_surface: view.surfaces.bind(gpu, &mut self.store.textures, assets, 0)?,
            lighting,
            scene: scene.texture.clone(),
            multisampled,
            depth,
            background: crate::draw::sprites::background(frame),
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
    let descriptor =
        wgpu::TextureDescriptor { sample_count, ..Gpu::describe(label, size, format, Gpu::CANVAS) };
    slot.get_or_insert_with(|| gpu.custom_texture(&descriptor, wgpu::TextureViewDimension::D2))
        .clone()
}

impl ViewMeshes {
    /// Leaves the 3D passes out of this frame.
    pub fn skip(&mut self) {
        self.prepared = None;
    }

    /// The texture of the shadow maps, and how many of its layers are in use.
    pub fn shadow_maps(&self) -> Option<(&wgpu::TextureView, usize)> {
        self.prepared.as_ref().and(self.lighting.shadows.layers_in_use())
    }

    pub fn transparency_overflow(&self) -> u64 {
        self.prepared.as_ref().map_or(0, |_| self.transparency.overflow())
    }
}
