use glam::UVec2;
use rushlight_core::{Assets, Frame};

use crate::{
    Apply, Error, HostPicture, PassTimer, Piece, Stats, View,
    atlas::Atlas,
    debug::{self, DebugPass, Insides},
    dither::Patterns,
    flare::FlarePass,
    fog::FogPass,
    gi::{GiPass, Tools},
    gpu::{Gpu, Quads, Recorder, size_of_texture},
    light::{Demand, LightPass},
    meshes::MeshPass,
    output::{OutputPass, Target},
    screen::Screen,
    sprites::{SpritePass, Stage},
};

/// What all views share: pipelines, and the device's copies of the assets.
///
/// It needs wgpu's default limits and no optional feature. It never polls or submits.
pub struct Renderer {
    gpu: Gpu,
    quads: Quads,
    atlas: Atlas,
    patterns: Patterns,
    gi: GiPass,
    light: LightPass,
    /// Made when a frame first has a 3D part.
    meshes: Option<MeshPass>,
    sprites: SpritePass,
    fog: FogPass,
    flares: FlarePass,
    debug: DebugPass,
    output: OutputPass,
}

impl Renderer {
    /// A renderer on the host's device. Pipelines are compiled when a frame first needs them.
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Self {
        let mut gpu = Gpu::new(device, queue);
        let atlas = Atlas::new(&gpu);
        Self {
            quads: Quads::new(&mut gpu),
            gi: GiPass::new(&gpu),
            light: LightPass::new(&mut gpu, &atlas),
            sprites: SpritePass::new(&gpu, &atlas),
            patterns: Patterns::default(),
            meshes: None,
            fog: FogPass::new(&gpu),
            flares: FlarePass::new(&gpu, &atlas),
            debug: DebugPass::new(&gpu),
            output: OutputPass::new(&gpu),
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

    fn prepare_for(
        &mut self,
        view: &mut View,
        assets: &Assets,
        frame: &Frame,
        apply: Option<Apply>,
    ) -> Result<(), Error> {
        view.state.is_prepared = false;
        frame.validate(assets)?;
        view.camera.validate()?;
        apply.map_or(Ok(()), |apply| apply.check(frame))?;
        let size = apply.map_or(view.size, |apply| apply.square_size(view.size));
        self.check_view(view, size)?;
        let target = apply.map_or(Target::of(view), |apply| apply.target(view, frame));
        view.piece.map_or(Ok(()), |piece| Piece::check(frame, piece.whole))?;

        let Self { gpu, atlas, .. } = self;
        gpu.stats = Stats::default();
        atlas.sweep();
        self.meshes.iter_mut().for_each(MeshPass::sweep);
        let screen = &Screen::new(view.camera, size, view.piece, frame);
        let simplified = frame.debug.map(|view| debug::simplified(view, frame, assets, screen));
        let frame = simplified.as_ref().unwrap_or(frame);
        let state = &mut view.state;
        if std::mem::replace(&mut state.debug.shown, frame.debug) != frame.debug {
            // Fields are kept from frame to frame, and one view fills them with counts.
            state.light = Default::default();
        }
        let demand = &mut Demand::of(frame).with_surfaces(assets, frame);
        apply.inspect(|apply| apply.add_to(demand));
        let tools = Tools { gpu, atlas, light: &mut self.light, sprites: &mut self.sprites };
        demand.probes =
            self.gi.prepare(tools, &mut state.gi, screen, (assets, frame), demand.slants)?;
        self.light.prepare(gpu, atlas, &mut state.light, screen, (assets, frame), demand)?;
        let fields = state.light.fields();
        let flare_depths = &state.flares.lay_out(gpu, atlas, screen, assets, frame)?;
        let dither = frame
            .dither
            .map(|dither| self.patterns.prepare(gpu, screen, assets, dither))
            .transpose()?;
        let dither = dither.as_ref();
        let (has_flares, has_veil) =
            (!flare_depths.is_empty(), frame.fog.is_some() || fields.haze.is_some());
        let host = apply.map(|apply| apply.host(screen, frame, target, has_flares || has_veil));
        let is_bare = host.is_none()
            && !has_flares
            && !has_veil
            && target.takes_scene_as_it_is(screen, frame);
        state.sprites.bare_target = is_bare.then_some(target);
        let stage =
            Stage { gpu, atlas, screen, assets, frame, demand, fields, dither, flare_depths, host };
        let Some(mut scene) = self.sprites.prepare(&mut state.sprites, &mut self.light, stage)?
        else {
            state.meshes.skip();
            state.fog.skip();
            state.debug = Default::default();
            state.output.skip(target);
            (state.stats, state.is_prepared) = (gpu.stats, true);
            return Ok(());
        };
        if let Some(world) = &frame.world3d {
            let meshes = match &mut self.meshes {
                Some(meshes) => meshes,
                empty => empty.insert(MeshPass::new(gpu)?),
            };
            meshes.prepare(
                gpu,
                &mut state.meshes,
                (assets, frame, world),
                &scene,
                dither,
                state.flares.probes_3d(),
            )?;
        } else {
            state.meshes.skip();
        }
        if has_veil || has_flares && scene.is_encoded {
            let light = (fields, dither);
            scene = self.fog.prepare(gpu, &mut state.fog, screen, (assets, frame), light, &scene);
        } else {
            state.fog.skip();
        }
        if has_flares {
            self.flares.prepare(gpu, atlas, &mut state.flares, assets, &state.sprites, &scene)?;
        }
        let insides = Insides { light: fields.light, shadow_maps: state.meshes.shadow_maps() };
        let scene = self.debug.prepare(gpu, &mut state.debug, (screen, frame), insides, scene);
        self.output.prepare(gpu, &mut state.output, screen, frame, &scene, target)?;
        (state.stats, state.is_prepared) = (gpu.stats, true);
        Ok(())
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

    fn record(
        &self,
        view: &mut View,
        encoder: &mut wgpu::CommandEncoder,
        target: Option<&wgpu::TextureView>,
        timer: Option<&mut PassTimer>,
    ) -> Result<(), Error> {
        let state = &mut view.state;
        if !state.is_prepared {
            return Err(Error::Target("no frame has been prepared for it".into()));
        }
        target.map_or(Ok(()), |target| state.output.check(size_of_texture(target)))?;
        let recorder = &mut Recorder { encoder, timer, stats: &mut state.stats };
        recorder.start_clock();
        state.gi.iter().for_each(|gi| gi.record(recorder, &self.quads));
        state.light.record(recorder, &self.quads);
        if let Some(target) = target.filter(|_| state.sprites.is_direct()) {
            state.sprites.record_onto(recorder, &self.quads, target);
        } else if let Some(target) = target {
            state.meshes.record(recorder);
            match state.sprites.host() {
                Some(_) => state.sprites.record_hosted(recorder, &self.quads, target),
                None => state.sprites.record(recorder, &self.quads),
            }
            state.fog.record(recorder);
            state.flares.record(recorder, &self.quads, &state.sprites, &state.meshes);
            state.debug.record(recorder);
            state.output.record(recorder, target);
        }
        Ok(())
    }

    /// `size` is what the view is drawn at.
    fn check_view(&self, view: &View, size: UVec2) -> Result<(), Error> {
        let longest = self.gpu.limits.max_texture_dimension_2d;
        Error::check_size("the view's longer side", size.max_element().into(), longest.into())?;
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
