mod order;
mod standing;

use rushlight_core::{Assets, Frame};
use rustc_hash::FxHashSet;

pub(crate) use self::standing::ViewStanding;
use crate::{
    Apply, Error, HostPicture, PassTimer, View,
    draw::{dither::Patterns, meshes::MeshPass, sprites::SpritePass},
    gi::GiPass,
    gpu::{Gpu, Quads, atlas::Atlas},
    lighting::LightPass,
    post::{
        debug::DebugPass,
        flare::FlarePass,
        fog::{FogPass, VeilPass},
        output::OutputPass,
    },
};

/// What all views share: pipelines, and the device's copies of the assets.
///
/// It needs [`Renderer::limits`] and no optional feature. It never polls or submits.
pub struct Renderer {
    gpu: Gpu,
    quads: Quads,
    atlas: Atlas,
    patterns: Patterns,
    gi: GiPass,
    pub(crate) light: LightPass,
    /// Made when a frame first has a 3D part.
    meshes: Option<MeshPass>,
    sprites: SpritePass,
    veil: VeilPass,
    fog: FogPass,
    flares: FlarePass,
    debug: DebugPass,
    output: OutputPass,
    /// The targets that have their general pipelines: a format, and for a host's picture whether it
    /// has a surface buffer.
    warmed_up: FxHashSet<(wgpu::TextureFormat, Option<bool>)>,
    compiles_when_recording: bool,
}

impl Renderer {
    /// The limits to open a device with: wgpu's defaults, as far as the adapter has them, and its
    /// largest textures.
    pub fn limits(adapter: &wgpu::Adapter) -> wgpu::Limits {
        // That is all that iOS has. Asking for no more anywhere holds every shader to it.
        let limits = wgpu::Limits { max_inter_stage_shader_variables: 15, ..Default::default() };
        limits.or_worse_values_from(&adapter.limits()).using_resolution(adapter.limits())
    }

    /// A renderer on the host's device. On a GPU, its first frame compiles all that it takes to draw
    /// any lights, occluders, sprites and tiles, and a thread then compiles faster variants.
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Self {
        let mut gpu = Gpu::new(device, queue);
        // Only `Headless` can refuse an unknown one.
        _ = gpu.tune(std::env::var(Gpu::TUNING).ok().as_deref());
        let mut renderer = Self::on(gpu);
        renderer.compile_ahead();
        renderer
    }

    pub(crate) fn compile_ahead(&mut self) {
        self.gpu.compiler.work_ahead(self.gpu.is_software);
    }

    /// Leaves all compiling to the calls that record, for a host whose `prepare` must not wait.
    pub fn compile_when_recording(&mut self) {
        self.compiles_when_recording = true;
    }

    /// Compiles through a cache from now on. Save its data and make the next run's cache from that,
    /// where the driver keeps none itself, as on Android.
    pub fn set_pipeline_cache(&mut self, cache: wgpu::PipelineCache) {
        self.gpu.compiler.cache = Some(cache);
    }

    /// How many pipelines its frames have had to wait for.
    pub fn stalls(&self) -> u64 {
        self.gpu.compiler.stalls
    }

    pub(crate) fn on(mut gpu: Gpu) -> Self {
        let atlas = Atlas::new(&gpu);
        Self {
            quads: Quads::new(&mut gpu),
            gi: GiPass::new(&gpu),
            light: LightPass::new(&mut gpu, &atlas),
            sprites: SpritePass::new(&gpu, &atlas),
            patterns: Patterns::default(),
            meshes: None,
            veil: VeilPass::new(&gpu),
            fog: FogPass::new(&gpu),
            flares: FlarePass::new(&gpu, &atlas),
            debug: DebugPass::new(&gpu),
            output: OutputPass::new(&gpu),
            warmed_up: FxHashSet::default(),
            compiles_when_recording: false,
            atlas,
            gpu,
        }
    }

    /// Checks a frame and uploads what `view` needs of it. After an error, the view cannot be
    /// rendered until it is prepared again.
    pub fn prepare(
        &mut self,
        view: &mut View,
        assets: &Assets,
        frame: &Frame,
    ) -> Result<(), Error> {
        self.prepare_for(view, assets, frame, None)
    }

    /// Like [`prepare`](Self::prepare), for a host that draws its own picture and has
    /// [`apply`](Self::apply) light it.
    ///
    /// The frame's background and drawings are not drawn. A drawing stands in for something that
    /// the host has drawn: the pixels that it covers take light as it would, and it hides flares.
    pub fn prepare_apply(
        &mut self,
        view: &mut View,
        assets: &Assets,
        frame: &Frame,
        apply: Apply,
    ) -> Result<(), Error> {
        self.prepare_for(view, assets, frame, Some(apply))
    }

    /// Records the view's prepared frame into its rectangle of `target`.
    pub fn render(
        &self,
        view: &mut View,
        encoder: &mut wgpu::CommandEncoder,
        target: &wgpu::TextureView,
    ) -> Result<(), Error> {
        view.state.refuse_host()?;
        self.record(view, encoder, Some(target), None)
    }

    /// Like [`render`](Self::render), with a timestamp after each pass.
    pub fn render_timed(
        &self,
        view: &mut View,
        encoder: &mut wgpu::CommandEncoder,
        target: &wgpu::TextureView,
        timer: &mut PassTimer,
    ) -> Result<(), Error> {
        view.state.refuse_host()?;
        self.record(view, encoder, Some(target), Some(timer))
    }

    /// Lights the view's rectangle of a host's picture into the same rectangle of `target`, by the
    /// frame from [`prepare_apply`](Self::prepare_apply). Without fog, haze, flares or a later
    /// effect, that takes one pass after the light map.
    pub fn apply<'a>(
        &mut self,
        view: &mut View,
        encoder: &mut wgpu::CommandEncoder,
        picture: impl Into<HostPicture<'a>>,
        target: &wgpu::TextureView,
    ) -> Result<(), Error> {
        self.gpu.stats = view.state.stats;
        self.sprites.show(&mut self.gpu, &mut view.state.sprites, picture.into(), target)?;
        view.state.stats = self.gpu.stats;
        self.record(view, encoder, Some(target), None)
    }

    /// Records only the [light map](View::light_map), for a host that draws its own sprites.
    pub fn render_light_map(
        &self,
        view: &mut View,
        encoder: &mut wgpu::CommandEncoder,
    ) -> Result<(), Error> {
        self.record(view, encoder, None, None)
    }
}
