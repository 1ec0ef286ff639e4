//! A lit Bevy app with no window, in which one step is one whole frame.

use std::sync::mpsc;

use bevy::{
    camera::RenderTarget,
    core_pipeline::tonemapping::DebandDither,
    log::LogPlugin,
    prelude::*,
    render::{
        RenderPlugin,
        gpu_readback::{Readback, ReadbackComplete},
        pipelined_rendering::PipelinedRenderingPlugin,
        render_resource::{Extent3d, PollType, TextureDimension, TextureFormat, TextureUsages},
        renderer::RenderDevice,
        settings::{Backends, WgpuSettings},
    },
    window::ExitCondition,
    winit::WinitPlugin,
};
use bevy_rushlight::RushlightPlugin;
use rushlight::Picture;

/// Bevy needs this many frames to load its shaders and to upload what is new.
pub const SETTLING_FRAMES: usize = 4;

/// The app, and the image for its cameras to draw into. Logging is left to the caller.
pub fn app(size: UVec2) -> (App, Handle<Image>) {
    let mut app = App::new();
    let no_window =
        WindowPlugin { primary_window: None, exit_condition: ExitCondition::DontExit, ..default() };
    // As the library's own device has them.
    let backends = Backends::from_env().or(Some(Backends::PRIMARY));
    let render_creation = WgpuSettings { backends, ..default() }.into();
    let plugins = DefaultPlugins
        .set(no_window)
        .set(ImagePlugin::default_nearest())
        .set(RenderPlugin { render_creation, synchronous_pipeline_compilation: true, ..default() })
        .disable::<LogPlugin>()
        .disable::<PipelinedRenderingPlugin>()
        .disable::<WinitPlugin>();
    app.add_plugins((plugins, RushlightPlugin)).insert_resource(ClearColor(Color::BLACK));
    app.finish();
    app.cleanup();

    let mut target = Image::new_target_texture(size.x, size.y, TextureFormat::Rgba8UnormSrgb, None);
    target.texture_descriptor.usage |= TextureUsages::COPY_SRC;
    let target = app.world_mut().add_asset(target);
    (app, target)
}

/// A camera that adds nothing of its own to the picture.
pub fn camera(target: &Handle<Image>) -> impl Bundle + use<> {
    (Camera2d, RenderTarget::from(target.clone()), Msaa::Off, DebandDither::Disabled)
}

pub fn wait_for_device(app: &App) {
    app.world().resource::<RenderDevice>().poll(PollType::wait_indefinitely()).unwrap();
}

pub fn step(app: &mut App) {
    app.update();
    wait_for_device(app);
}

/// What the next frame draws.
pub fn picture(app: &mut App, target: &Handle<Image>) -> Picture<u8> {
    let (sender, receiver) = mpsc::channel();
    let mut reader = app.world_mut().spawn(Readback::texture(target.clone()));
    reader.observe(move |read: On<ReadbackComplete>| drop(sender.send(read.data.clone())));
    let reader = reader.id();
    let bytes = (0..50).find_map(|_| {
        step(app);
        receiver.try_recv().ok()
    });
    app.world_mut().despawn(reader);
    let bytes = bytes.expect("Bevy should hand over the picture");
    let size = app.world().resource::<Assets<Image>>().get(target).unwrap().size();
    let rows = bytes.chunks(bytes.len() / size.y as usize);
    let pixels = rows.flat_map(|row| &row.as_chunks::<4>().0[..size.x as usize]);
    Picture { size, pixels: pixels.copied().collect() }
}

pub fn image_of(size: UVec2, rgba: Vec<u8>) -> Image {
    Image::new(extent(size), TextureDimension::D2, rgba, TextureFormat::Rgba8UnormSrgb, default())
}

pub fn extent(size: UVec2) -> Extent3d {
    Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 }
}
