//! The passes in their one order: once to prepare a frame, and once to record it.

use rushlight_core::{Assets, Frame};

use super::Renderer;
use crate::{
    Apply, Error, PassTimer, Piece, Stats, View,
    debug::{self, Insides},
    gi::Tools,
    gpu::{Recorder, size_of_texture},
    light::Demand,
    meshes::MeshPass,
    output::Target,
    screen::Screen,
    sprites::Stage,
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
        view.state.is_prepared = false;
        frame.validate(assets)?;
        view.camera.validate()?;
        apply.map_or(Ok(()), |apply| apply.check(frame))?;
        let size = apply.map_or(view.size, |apply| apply.square_size(view.size));
        view.check(&self.gpu, size)?;
        view.piece.map_or(Ok(()), |piece| Piece::check(frame, piece.whole))?;

        self.gpu.stats = Stats::default();
        self.atlas.sweep();
        self.meshes.iter_mut().for_each(MeshPass::sweep);
        let target = apply.map_or(Target::of(view), |apply| apply.target(view, frame));
        let screen = &Screen::new(view.camera, size, view.piece, frame);
        let simplified = frame.debug.map(|view| debug::simplified(view, frame, assets, screen));
        let frame = simplified.as_ref().unwrap_or(frame);
        self.prepare_passes(&mut view.state, screen, (assets, frame), target, apply)?;
        (view.state.stats, view.state.is_prepared) = (self.gpu.stats, true);
        Ok(())
    }

    fn prepare_passes(
        &mut self,
        state: &mut ViewState,
        screen: &Screen,
        (assets, frame): (&Assets, &Frame),
        target: Target,
        apply: Option<Apply>,
    ) -> Result<(), Error> {
        let Self { gpu, atlas, .. } = self;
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
        let dither = &self.patterns.prepare(gpu, screen, assets, frame.dither)?;

        let has_flares = !flare_depths.is_empty();
        let has_veil = frame.fog.is_some() || fields.haze.is_some();
        let needs_no_output = match apply {
            Some(_) => target.takes_lit_picture(screen, frame),
            None => target.takes_scene_as_it_is(screen, frame),
        };
        let stage = Stage {
            gpu,
            atlas,
            screen,
            assets,
            frame,
            demand,
            fields,
            dither,
            flare_depths,
            host: apply.map(|apply| apply.host(target)),
            bare_target: (needs_no_output && !has_flares && !has_veil).then_some(target),
        };
        let Some(mut scene) = self.sprites.prepare(&mut state.sprites, &mut self.light, stage)?
        else {
            state.meshes.skip();
            state.fog.skip();
            state.debug = Default::default();
            state.output.skip(target);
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
        if !state.is_prepared {
            return Err(Error::Target("no frame has been prepared for it".into()));
        }
        target.map_or(Ok(()), |target| state.output.check(size_of_texture(target)))?;
        let recorder = &mut Recorder { encoder, timer, stats: &mut state.stats };
        recorder.start_clock();
        state.gi.iter().for_each(|gi| gi.record(recorder, &self.quads));
        state.light.record(recorder, &self.quads);
        let Some(target) = target else { return Ok(()) };
        state.meshes.record(recorder);
        state.sprites.record(recorder, &self.quads, target);
        state.fog.record(recorder);
        state.flares.record(recorder, &self.quads, &state.sprites, &state.meshes);
        state.debug.record(recorder);
        state.output.record(recorder, target);
        Ok(())
    }
}
