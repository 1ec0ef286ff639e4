//! A Bevy app that is stepped by hand.

use std::{
    io,
    sync::{Mutex, Once, mpsc},
};

use bevy::{
    camera::RenderTarget,
    core_pipeline::tonemapping::DebandDither,
    log::{Level, LogPlugin, tracing_subscriber},
    prelude::*,
    render::{
        RenderPlugin,
        gpu_readback::{Readback, ReadbackComplete},
        pipelined_rendering::PipelinedRenderingPlugin,
        render_resource::{Extent3d, PollType, TextureDimension, TextureFormat, TextureUsages},
        renderer::RenderDevice,
    },
    window::ExitCondition,
    winit::WinitPlugin,
};
use bevy_rushlight::*;
use rushlight::Picture;

pub const SIZE: UVec2 = uvec2(128, 96);
pub const AMBIENT: f32 = 0.04;

/// The errors that all apps have logged.
pub static LOG: Mutex<String> = Mutex::new(String::new());

struct LogWriter;

impl io::Write for LogWriter {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let text = String::from_utf8_lossy(bytes);
        eprint!("{text}");
        LOG.lock().unwrap().push_str(&text);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub struct Game {
    pub app: App,
    pub target: Handle<Image>,
    pub camera: Entity,
}

impl Game {
    /// One lit camera on the origin, over a floor of [`art`].
    pub fn new() -> Self {
        static LOGGING: Once = Once::new();
        LOGGING.call_once(|| {
            tracing_subscriber::fmt().with_max_level(Level::ERROR).with_writer(|| LogWriter).init();
        });
        let mut app = App::new();
        let no_window = WindowPlugin {
            primary_window: None,
            exit_condition: ExitCondition::DontExit,
            ..default()
        };
        let plugins = DefaultPlugins
            .set(no_window)
            .set(ImagePlugin::default_nearest())
            .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() })
            .disable::<LogPlugin>()
            .disable::<PipelinedRenderingPlugin>()
            .disable::<WinitPlugin>();
        app.add_plugins((plugins, RushlightPlugin)).insert_resource(ClearColor(Color::BLACK));
        app.finish();
        app.cleanup();

        let mut target =
            Image::new_target_texture(SIZE.x, SIZE.y, TextureFormat::Rgba8UnormSrgb, None);
        target.texture_descriptor.usage |= TextureUsages::COPY_SRC;
        let target = app.world_mut().add_asset(target);
        let mut game = Self { app, target, camera: Entity::PLACEHOLDER };
        game.camera = game.add_camera(());
        let floor =
            Sprite { custom_size: Some(Vec2::splat(512.0)), ..game.image(32, 32, art).into() };
        game.spawn((floor, Transform::from_xyz(0.0, 0.0, -1.0)));
        game
    }

    pub fn add_camera(&mut self, more: impl Bundle) -> Entity {
        let lighting = Lighting2d::ambient(LinearRgba::rgb(AMBIENT, AMBIENT, AMBIENT));
        let target = RenderTarget::from(self.target.clone());
        let camera = self.spawn((lighting, target, Msaa::Off, DebandDither::Disabled));
        self.entity(camera).insert(more).id()
    }

    pub fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        self.app.world_mut().spawn(bundle).id()
    }

    pub fn entity(&mut self, entity: Entity) -> EntityWorldMut<'_> {
        self.app.world_mut().entity_mut(entity)
    }

    pub fn camera(&mut self) -> EntityWorldMut<'_> {
        self.entity(self.camera)
    }

    pub fn image(
        &mut self,
        width: u32,
        height: u32,
        texel: impl Fn(u32, u32) -> [u8; 4],
    ) -> Handle<Image> {
        self.app.world_mut().add_asset(image(width, height, texel))
    }

    pub fn resize(&mut self, size: UVec2) {
        let mut images = self.app.world_mut().resource_mut::<Assets<Image>>();
        images.get_mut(&self.target).unwrap().resize(extent(size.x, size.y));
    }

    pub fn picture(&mut self) -> Picture<u8> {
        // Bevy needs a few frames to load its shaders and to upload what is new.
        (0..4).for_each(|_| self.step());
        let (sender, receiver) = mpsc::channel();
        let reader = self.spawn(Readback::texture(self.target.clone()));
        self.entity(reader)
            .observe(move |read: On<ReadbackComplete>| drop(sender.send(read.data.clone())));
        let bytes = (0..50).find_map(|_| {
            self.step();
            receiver.try_recv().ok()
        });
        self.entity(reader).despawn();
        let bytes = bytes.expect("Bevy should hand over the picture");
        let size = self.app.world().resource::<Assets<Image>>().get(&self.target).unwrap().size();
        let rows = bytes.chunks(bytes.len() / size.y as usize);
        let pixels = rows.flat_map(|row| &row.as_chunks::<4>().0[..size.x as usize]);
        Picture { size, pixels: pixels.copied().collect() }
    }

    pub fn step(&mut self) {
        self.app.update();
        self.app.world().resource::<RenderDevice>().poll(PollType::wait_indefinitely()).unwrap();
    }
}

pub fn at(x: f32, y: f32) -> Transform {
    Transform::from_xyz(x, y, 0.0)
}

/// Opaque, and different from texel to texel.
pub fn art(x: u32, y: u32) -> [u8; 4] {
    [(90 + x * 37 % 160) as u8, (90 + y * 53 % 160) as u8, (90 + (x + y) * 29 % 160) as u8, 255]
}

pub fn texels(width: u32, height: u32, texel: impl Fn(u32, u32) -> [u8; 4]) -> Vec<u8> {
    (0..width * height).flat_map(|index| texel(index % width, index / width)).collect()
}

pub fn image(width: u32, height: u32, texel: impl Fn(u32, u32) -> [u8; 4]) -> Image {
    let (size, format) = (extent(width, height), TextureFormat::Rgba8UnormSrgb);
    Image::new(size, TextureDimension::D2, texels(width, height, texel), format, default())
}

fn extent(width: u32, height: u32) -> Extent3d {
    Extent3d { width, height, depth_or_array_layers: 1 }
}
