//! The passes in their one order: once to prepare a frame, and once to record it.

use rushlight_core::{Assets, Frame};

use super::Renderer;
use crate::{
    Apply, Error, PassTimer, Piece, Stats, View,
    draw::{Target, meshes::MeshPass, sprites::SpriteContext},
    gi::Tools,
    gpu::{Recorder, Strategy},
    lighting::RequiredBuffers,
    post::{
        debug::{self, Insides},
        fog::LayeredHaze,
    },
    screen::Screen,
    view::ViewState,
};

impl Renderer {
    pub(super) fn prepare_for(
        &mut self,
        view: &mut View,
        assets: &Assets,
        frame: &Frame,
        apply: Option<Apply>,
    ) -> Result<(), Error> {
        view.state.target = None;
        frame.validate(assets)?;
        view.camera.validate()?;
        apply.map_or(Ok(()), |apply| apply.check(frame))?;
        let size = apply.map_or(view.size, |apply| apply.square_size(view.size));
        view.check(&self.gpu, size)?;
        view.piece.map_or(Ok(()), |piece| Piece::check(frame, piece.whole))?;

        self.gpu.stats = Stats::default();
        self.atlas.sweep();
        self.meshes.iter_mut().for_each(MeshPass::sweep);
        let target = apply.map_or(view.target(), |apply| apply.target(view, frame));
        let screen = &Screen::new(view.camera, size, view.piece, frame);
        let simplified = frame.debug.map(|view| debug::simplified(view, frame, assets, screen));
        let frame = simplified.as_ref().unwrap_or(frame);
        self.warm_up(target, apply);
        let outcome = self.prepare_passes(&mut view.state, screen, (assets, frame), target, apply);
        view.state.uploads = self.gpu.take_uploads();
        outcome?;
        if !self.compiles_when_recording {
            self.gpu.compiler.finish();
        }
        (view.state.stats, view.state.target) = (self.gpu.stats, Some(target));
        Ok(())
    }

    /// Asks for all that lights, occluders and drawings could need in later frames.
    fn warm_up(&mut self, target: Target, apply: Option<Apply>) {
        let (gpu, host) = (&mut self.gpu, apply.map(|apply| apply.host(target)));
        let way = (target.format, host.map(|host| host.surface_layers.is_some()));
        if matches!(gpu.compiler.strategy, Strategy::Ahead(_)) && self.warmed_up.insert(way) {
            self.light.warm_up(gpu);
            self.sprites.warm_up(gpu, target, host);
            self.veil.warm_up(gpu);
            self.fog.warm_up(gpu);
            self.output.warm_up(gpu, target);
        }
    }

    fn prepare_passes(
        &mut self,
        state: &mut ViewState,
        screen: &Screen,
        (assets, frame): (&Assets, &Frame),
        mut target: Target,
        apply: Option<Apply>,
    ) -> Result<(), Error> {
        let Self { gpu, atlas, .. } = self;
        if std::mem::replace(&mut state.debug.shown, frame.debug) != frame.debug {
            // Light buffers are kept from frame to frame, and one view fills them with counts.
            state.light = Default::default();
        }
        self.light.begin(&mut state.occluders, frame)?;
        let required =
            &mut RequiredBuffers::of(frame).with_surfaces(assets, frame).with_walls(assets, frame);
        apply.inspect(|apply| apply.add_to(required));
        required.skips_haze = LayeredHaze::is_needed(frame);
        let tools = Tools { gpu, atlas, light: &mut self.light, sprites: &mut self.sprites };
        required.probes = self.gi.prepare(
            tools,
            &mut state.gi,
            screen,
            (assets, frame),
            required.has_direction,
        )?;
        self.light.prepare(gpu, atlas, &mut state.light, screen, (assets, frame), required)?;
        let buffers = state.light.buffers();
        let flare_depths = &state.flares.lay_out(gpu, atlas, screen, assets, frame)?;
        let dither = &self.patterns.prepare(gpu, screen, assets, frame.dither)?;

        let veil = self.veil.prepare(gpu, &mut state.veil, screen, (assets, frame), buffers);
        let veil = veil.as_ref();
        let mut context = SpriteContext {
            veil,
            flare_depths,
            host: apply.map(|apply| apply.host(target)),
            is_over_a_picture: apply.is_some() || frame.world3d.is_some(),
            ..SpriteContext::new(gpu, atlas, screen, (assets, frame), buffers, dither)
        };
        let haze = match kept_while(&mut state.haze, required.skips_haze) {
            Some(haze) => haze.prepare(&mut self.light, &mut self.sprites, &mut context)?,
            None => buffers.haze.cloned(),
        };
        let (haze, hud) = (haze.as_ref(), state.sprites.gather(&mut context)?);
        // A host draws its own, after its picture is lit.
        if let Some(overlay) = kept_while(&mut state.overlay, !hud.is_empty() && apply.is_none()) {
            let passes = (&mut self.sprites, &mut self.output);
            target = overlay.prepare(passes, &mut context, hud, target)?;
        }

        let passes = (&mut self.light, &mut self.veil);
        context.standing = state.standing.prepare(passes, &mut state.sprites, &mut context)?;

        let (has_flares, has_air) = (!flare_depths.is_empty(), veil.or(haze).is_some());
        let needs_no_output = match apply {
            Some(_) => target.takes_lit_picture(screen, frame),
            None => target.takes_scene_as_it_is(screen, frame),
        };
        context.bare_target = (needs_no_output && !has_flares && !has_air).then_some(target);
        let Some(mut scene) = self.sprites.prepare(&mut state.sprites, context)? else {
            state.meshes.skip();
            state.fog.skip();
            state.debug = Default::default();
            state.output.skip();
            return Ok(());
        };

        if let Some(world) = &frame.world3d {
            let meshes = match &mut self.meshes {
                Some(meshes) => meshes,
                empty => empty.insert(MeshPass::new(gpu)?),
            };
            let flares = state.flares.probes_3d();
            meshes.prepare(
                gpu,
                &mut state.meshes,
                (assets, frame, world),
                &scene,
                dither,
                flares,
            )?;
        } else {
            state.meshes.skip();
        }
        if haze.is_some() || has_flares && scene.is_encoded {
            scene = self.fog.prepare(gpu, &mut state.fog, frame, [veil, haze], dither, &scene);
        } else {
            state.fog.skip();
        }
        if has_flares {
            self.flares.prepare(gpu, atlas, &mut state.flares, assets, &state.sprites, &scene)?;
        }
        let insides = Insides { light: buffers.light, shadow_maps: state.meshes.shadow_maps() };
        let scene = self.debug.prepare(gpu, &mut state.debug, (screen, frame), insides, scene);
        self.output.prepare(gpu, &mut state.output, screen, frame, &scene, target)
    }

    /// Without a target, it stops after the light.
    pub(super) fn record(
        &self,
        view: &mut View,
        encoder: &mut wgpu::CommandEncoder,
        target: Option<&wgpu::TextureView>,
        timer: Option<&mut PassTimer>,
    ) -> Result<(), Error> {
        let state = &mut view.state;
        let Some(prepared) = state.target else {
            return Err(Error::Target("no frame has been prepared for it".into()));
        };
        target.map_or(Ok(()), |target| prepared.check_texture(&self.gpu.device, target))?;
        self.gpu.compiler.finish();
        state.uploads.record(encoder);
        let recorder = &mut Recorder { encoder, timer, stats: &mut state.stats };
        recorder.start_clock();
        state.gi.iter().for_each(|gi| gi.record(recorder, &self.quads));
        state.light.record(recorder, &self.quads);
        if let Some(target) = target {
            let picture =
                state.overlay.as_ref().and_then(|it| it.canvas.as_ref()).unwrap_or(target);
            state.veil.record(recorder);
            state.standing.record(recorder, &self.quads);
            state.haze.iter().for_each(|haze| haze.record(recorder, &self.quads));
            state.meshes.record(recorder);
            state.sprites.record(recorder, &self.quads, Some(picture));
            state.fog.record(recorder);
            state.flares.record(recorder, &self.quads, &state.sprites, &state.meshes);
            state.debug.record(recorder);
            state.output.record(recorder, picture);
            state.overlay.iter().for_each(|overlay| overlay.record(recorder, &self.quads, target));
        }
        self.light.end(recorder.encoder);
        Ok(())
    }
}

/// A view's state for something that few frames have, and whose textures are large.
fn kept_while<T: Default>(state: &mut Option<T>, is_needed: bool) -> Option<&mut T> {
    state.take_if(|_| !is_needed);
    is_needed.then(|| state.get_or_insert_default())
}
