use rushlight_core::{Assets, Frame};

use crate::{
    Error, PassTimer, Stats, View,
    gpu::{Gpu, Quads, Recorder, size_of_texture},
    light::LightPass,
    output::{OutputPass, Target},
    screen::Screen,
    sprites::SpritePass,
    view::ViewState,
    walls::WallPass,
};

/// What all views share: pipelines, and the device's copies of the assets.
///
/// It needs wgpu's default limits and no optional feature. It never polls or submits.
pub struct Renderer {
    gpu: Gpu,
    quads: Quads,
    light: LightPass,
    walls: WallPass,
    sprites: SpritePass,
    output: OutputPass,
}

impl Renderer {
    /// A renderer on the host's device. Pipelines are compiled when a frame first needs them.
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Self {
        let mut gpu = Gpu::new(device, queue);
        Self {
            quads: Quads::new(&mut gpu),
            light: LightPass::new(&mut gpu),
            walls: WallPass::new(&gpu),
            sprites: SpritePass::new(&mut gpu),
            output: OutputPass::new(&gpu),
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
        view.state.is_prepared = false;
        frame.validate(assets)?;
        view.camera.validate()?;
        self.check_view(view)?;

        let gpu = &mut self.gpu;
        gpu.stats = Stats::default();
        let screen = Screen::new(view.camera, view.size, frame.pixel_art);
        let ViewState { light, walls, sprites, output, .. } = &mut view.state;
        walls.outline(&screen, assets, frame);
        self.light.prepare(gpu, light, &screen, assets, frame, walls.ground())?;
        self.walls.prepare(gpu, walls, &screen, light)?;
        let scene = self.sprites.prepare(gpu, sprites, &screen, assets, frame, light.field())?;
        let target = Target { origin: view.origin, format: view.format, alpha: view.alpha };
        self.output.prepare(gpu, output, &screen, frame, &scene, target)?;
        view.state.stats = gpu.stats;
        view.state.is_prepared = true;
        Ok(())
    }

    /// Records the view's prepared frame into its rectangle of `target`.
    pub fn render(
        &self,
        view: &mut View,
        encoder: &mut wgpu::CommandEncoder,
        target: &wgpu::TextureView,
    ) -> Result<(), Error> {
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
        self.record(view, encoder, Some(target), Some(timer))
    }

    /// Records only the [light map](View::light_map), for a host that draws its own sprites.
    pub fn render_light_map(
        &self,
        view: &mut View,
        encoder: &mut wgpu::CommandEncoder,
    ) -> Result<(), Error> {
        self.record(view, encoder, None, None)
    }

    fn record(
        &self,
        view: &mut View,
        encoder: &mut wgpu::CommandEncoder,
        target: Option<&wgpu::TextureView>,
        timer: Option<&mut PassTimer>,
    ) -> Result<(), Error> {
        let ViewState { light, walls, sprites, output, stats, is_prepared } = &mut view.state;
        if !*is_prepared {
            return Err(Error::Target("no frame has been prepared for it".into()));
        }
        target.map_or(Ok(()), |target| output.check(size_of_texture(target)))?;
        let recorder = &mut Recorder { encoder, timer, stats };
        recorder.start_clock();
        light.record(recorder);
        walls.record(recorder, &self.quads);
        if let Some(target) = target {
            sprites.record(recorder, &self.quads);
            output.record(recorder, target);
        }
        Ok(())
    }

    fn check_view(&self, view: &View) -> Result<(), Error> {
        let longest = self.gpu.limits.max_texture_dimension_2d;
        Error::check_size(
            "the view's longer side",
            view.size.max_element().into(),
            longest.into(),
        )?;
        if view.size.min_element() == 0 {
            return Err(Error::Target(format!("its size is {}×{}", view.size.x, view.size.y)));
        }
        let features = self.gpu.device.features();
        let usages = view.format.guaranteed_format_features(features).allowed_usages;
        let sample_type = view.format.sample_type(None, None);
        if !usages.contains(wgpu::TextureUsages::RENDER_ATTACHMENT)
            || !features.contains(view.format.required_features())
            || !matches!(sample_type, Some(wgpu::TextureSampleType::Float { .. }))
        {
            return Err(Error::Target(format!("{:?} is no colour target", view.format)));
        }
        Ok(())
    }
}
