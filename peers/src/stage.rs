//! A Bevy app with no window, stepped by hand.

use std::{path::Path, sync::mpsc};

use anyhow::{Context, Result, bail};
use bevy::{
    camera::{RenderTarget, ScalingMode},
    core_pipeline::tonemapping::{DebandDither, Tonemapping},
    light::LightPlugin,
    log::{Level, LogPlugin},
    pbr::PbrPlugin,
    post_process::PostProcessPlugin,
    prelude::*,
    render::{
        RenderApp, RenderPlugin,
        pipelined_rendering::PipelinedRenderingPlugin,
        render_resource::{PipelineCache, PollType, TextureFormat},
        renderer::{RenderAdapterInfo, RenderDevice},
        view::screenshot::{Screenshot, ScreenshotCaptured},
    },
    window::ExitCondition,
    winit::WinitPlugin,
};

use crate::{
    peers::Peer,
    scene::{Orbit, Scene, y_up},
};

/// How many frames Bevy gets to load shaders or to hand over a screenshot.
const PATIENCE: usize = 200;

#[derive(Resource, Default)]
struct Seconds(f32);

pub struct Stage {
    app: App,
    camera: Entity,
    target: Handle<Image>,
}

impl Stage {
    /// Sets up the camera and the floor.
    pub fn new(scene: &Scene, peer: &dyn Peer) -> Self {
        let mut app = App::new();
        app.add_plugins(
            DefaultPlugins
                .set(LogPlugin { level: Level::ERROR, ..default() })
                .set(WindowPlugin {
                    primary_window: None,
                    exit_condition: ExitCondition::DontExit,
                    ..default()
                })
                .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() })
                // One update must be one whole frame, as in `rushlight bench`.
                .disable::<PipelinedRenderingPlugin>()
                // Only the peers that need these should pay for them.
                .disable::<LightPlugin>()
                .disable::<PbrPlugin>()
                .disable::<PostProcessPlugin>()
                .disable::<WinitPlugin>(),
        )
        .init_resource::<Seconds>()
        .insert_resource(ClearColor(Color::BLACK))
        .add_systems(Update, follow_orbits);
        peer.add_plugin(&mut app);
        app.finish();
        app.cleanup();

        let world = app.world_mut();
        let [width, height] = scene.size;
        let target = Image::new_target_texture(width, height, TextureFormat::Rgba8UnormSrgb, None);
        let target = world.add_asset(target);
        let extent = Vec2::from(scene.world);
        let middle = Transform::from_translation(y_up(extent / 2.0).extend(0.0));
        if let Some(floor) = scene.floor {
            world.spawn((Sprite::from_color(LinearRgba::rgb(floor, floor, floor), extent), middle));
        }
        let mut camera = match &scene.world3d {
            Some(world3d) => world.spawn(world3d.camera()),
            None => world.spawn((
                Camera2d,
                middle,
                Projection::Orthographic(OrthographicProjection {
                    scaling_mode: ScalingMode::Fixed { width: extent.x, height: extent.y },
                    ..OrthographicProjection::default_2d()
                }),
            )),
        };
        camera.insert((
            RenderTarget::from(target.clone()),
            // These are on by default, and would charge the peer for work that we do not do.
            Msaa::Off,
            Tonemapping::None,
            DebandDither::Disabled,
        ));
        peer.equip_camera(&mut camera, scene);
        let camera = camera.id();
        Self { app, camera, target }
    }

    pub fn world(&mut self) -> &mut World {
        self.app.world_mut()
    }

    pub fn adapter(&self) -> String {
        self.app.world().resource::<RenderAdapterInfo>().name.clone()
    }

    /// Draws the frame at this time, and waits until the device has finished it.
    pub fn draw(&mut self, seconds: f32) -> Result<()> {
        self.world().resource_mut::<Seconds>().0 = seconds;
        self.app.update();
        let device = self.world().resource::<RenderDevice>();
        device.poll(PollType::wait_indefinitely()).context("the device failed")?;
        Ok(())
    }

    /// Draws until every pipeline is ready and a few frames have asked for no new one.
    pub fn compile_shaders(&mut self) -> Result<()> {
        let (mut known, mut quiet_frames) = (0, 0);
        for _ in 0..PATIENCE {
            self.draw(0.0)?;
            let cache = self.app.sub_app(RenderApp).world().resource::<PipelineCache>();
            let count = cache.pipelines().count();
            let quiet = count == known && cache.waiting_pipelines().next().is_none();
            quiet_frames = if quiet { quiet_frames + 1 } else { 0 };
            known = count;
            if quiet_frames == 3 {
                return Ok(());
            }
        }
        bail!("some shaders never became ready, so a frame would be drawn incomplete")
    }

    /// Saves the frame at time 0.
    pub fn save_picture(mut self, path: &Path) -> Result<()> {
        let (sender, receiver) = mpsc::channel();
        let screenshot = Screenshot::image(self.target.clone());
        self.world().spawn(screenshot).observe(move |captured: On<ScreenshotCaptured>| {
            sender.send(captured.image.clone()).ok();
        });
        for _ in 0..PATIENCE {
            self.draw(0.0)?;
            if let Ok(image) = receiver.try_recv() {
                let saved = image.try_into_dynamic()?.to_rgb8().save(path);
                return saved.with_context(|| format!("cannot write {}", path.display()));
            }
            // The picture arrives some frames late, and those need not be drawn.
            let camera = self.camera;
            self.world().get_mut::<Camera>(camera).context("no camera")?.is_active = false;
        }
        bail!("Bevy never handed over the picture")
    }
}

fn follow_orbits(seconds: Res<Seconds>, mut movers: Query<(&Orbit, &mut Transform)>) {
    for (orbit, mut transform) in &mut movers {
        transform.translation = orbit.at(seconds.0).extend(transform.translation.z);
    }
}
