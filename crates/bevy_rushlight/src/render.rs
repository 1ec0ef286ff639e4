//! Hands each camera's frame and picture to the renderer, on Bevy's device.

use std::sync::{
    Arc,
    atomic::{AtomicU64, Ordering::Relaxed},
};

use bevy::{
    core_pipeline::{Core2d, Core2dSystems},
    ecs::entity::EntityHashMap,
    platform::{cell::SyncCell, collections::HashMap},
    prelude::*,
    render::{
        Extract, RenderApp, RenderStartup,
        camera::{CameraMainPassTextureFormats, extract_cameras},
        render_resource::TextureFormat,
        renderer::{RenderContext, RenderDevice, RenderQueue, ViewQuery},
        sync_world::{MainEntity, RenderEntity},
        view::ViewTarget,
    },
};
use rushlight::{Error, Frame, Renderer, View, wgpu::util::TextureBlitter};

use crate::{
    Lighting2d,
    complaints::Complaints,
    gather::{CameraFrame, Library},
};

/// How many pipelines the lighting's frames have had to wait for. On a GPU it grows in the first
/// frame, and later only when a whole effect, such as bloom, is first turned on.
#[derive(Resource, Clone, Debug, Default)]
pub struct ShaderStalls(Arc<AtomicU64>);

impl ShaderStalls {
    /// The number so far.
    pub fn count(&self) -> u64 {
        self.0.load(Relaxed)
    }
}

pub fn add_systems(app: &mut App) {
    let Some(render_app) = app.get_sub_app_mut(RenderApp) else { return };
    render_app
        .add_systems(RenderStartup, start)
        .add_systems(ExtractSchedule, prepare.after(extract_cameras))
        .add_systems(Core2d, apply.in_set(Core2dSystems::EarlyPostProcess));
}

#[derive(Resource)]
struct Lighting(SyncCell<State>);

struct State {
    renderer: Renderer,
    /// The views that are ready, by their camera in the main world.
    views: EntityHashMap<View>,
    blitters: HashMap<TextureFormat, TextureBlitter>,
    complaints: Complaints,
}

/// Bevy runs this again on a new device, and the renderer then uploads what it needs anew.
fn start(mut commands: Commands, device: Res<RenderDevice>, queue: Res<RenderQueue>) {
    let mut renderer = Renderer::new(device.wgpu_device(), &queue);
    // The game stands still during extraction, but goes on while its frame is recorded.
    renderer.compile_when_recording();
    let state = State { renderer, views: default(), blitters: default(), complaints: default() };
    commands.insert_resource(Lighting(SyncCell::new(state)));
}

type LitCamera = (Entity, RenderEntity, &'static CameraFrame);

/// Runs while both worlds stand still, so the assets need no second copy and no lock.
fn prepare(
    mut lighting: ResMut<Lighting>,
    formats: Res<CameraMainPassTextureFormats>,
    cameras: Extract<Query<LitCamera, With<Lighting2d>>>,
    library: Extract<Res<Library>>,
    stalls: Extract<Res<ShaderStalls>>,
) {
    let State { renderer, views, complaints, .. } = lighting.0.get();
    complaints.retain(|entity| cameras.contains(entity));
    let mut former = std::mem::take(views);
    for (entity, render_entity, seen) in &cameras {
        let (Some(frame), Some(lens), Some(&format)) =
            (&seen.frame, seen.lens, formats.get(&render_entity))
        else {
            continue;
        };
        let (origin, size) = (lens.viewport.min, lens.viewport.size());
        let mut view = former.remove(&entity).unwrap_or_else(|| View::new(size, format));
        (view.camera, view.origin, view.size, view.format) = (lens.camera, origin, size, format);
        let mut prepare =
            |frame| renderer.prepare_apply(&mut view, &library.assets, frame, lens.apply);
        let mut outcome = prepare(frame);
        let without_gi;
        // That is the only one of a camera's effects that a device may lack.
        if let Err(error @ Error::Unsupported { .. }) = outcome {
            complaints.log(entity, "GlobalIllumination", "device", error);
            without_gi = Frame { gi: None, ..frame.clone() };
            outcome = prepare(&without_gi);
        }
        match outcome {
            Ok(()) => drop(views.insert(entity, view)),
            Err(error) => complaints.log(entity, "Lighting2d", "frame", error),
        }
    }
    stalls.0.store(renderer.stalls(), Relaxed);
}

fn apply(
    camera: ViewQuery<(MainEntity, &ViewTarget)>,
    mut lighting: ResMut<Lighting>,
    mut context: RenderContext,
) {
    let State { renderer, views, blitters, complaints } = lighting.0.get();
    let (entity, target) = camera.into_inner();
    let Some(view) = views.get_mut(&entity) else { return };
    let textures = target.post_process_write();
    if view.size != uvec2(textures.source_texture.width(), textures.source_texture.height()) {
        // Cameras on one target share these textures, so what lies outside the viewport must stay.
        let device = context.render_device().wgpu_device().clone();
        let blitter = blitters
            .entry(view.format)
            .or_insert_with(|| TextureBlitter::new(&device, view.format));
        blitter.copy(&device, context.command_encoder(), textures.source, textures.destination);
    }
    let encoder = context.command_encoder();
    if let Err(error) = renderer.apply(view, encoder, &**textures.source, textures.destination) {
        complaints.log(entity, "Lighting2d", "viewport", error);
    }
}
