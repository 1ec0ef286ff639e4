//! Plays a scene file on a web page, on WebGPU or else on WebGL2.
//!
//! The page's address says what: `?scene=dungeon/dungeon.toml`. It may also have `size=640x360`,
//! any number of `set=KEY=VALUE`, `time=1.5` for a still, and `backend=webgl2`.

#![cfg(target_family = "wasm")]

mod browser;

use std::error::Error;

use rushlight::{Frame, Renderer, View, uvec2};
use rushlight_scene::{LoadOptions, Scene};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::browser::{Page, fetch, next_frame};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

#[wasm_bindgen(start)]
async fn start() {
    std::panic::set_hook(Box::new(|panic| Page.show_error(panic)));
    if let Err(error) = play().await {
        Page.show_error(error);
    }
}

async fn play() -> Result<()> {
    let mut scene = load().await?;
    let still = Page.parameter("time").map(|time| time.parse::<f64>()).transpose();
    let still = still.map_err(|_| "`time` must be a number of seconds")?;

    let mut descriptor = wgpu::InstanceDescriptor::new_with_display_handle(Box::new(Page));
    if Page.parameter("backend").as_deref() == Some("webgl2") {
        descriptor.backends = wgpu::Backends::GL;
    }
    let instance = wgpu::util::new_instance_with_webgpu_detection(descriptor).await;
    let surface = instance.create_surface(wgpu::SurfaceTarget::Canvas(Page.canvas()?))?;
    let options =
        wgpu::RequestAdapterOptions { compatible_surface: Some(&surface), ..Default::default() };
    let adapter = instance.request_adapter(&options).await?;
    let required_limits = Renderer::limits(&adapter);
    let descriptor = wgpu::DeviceDescriptor { required_limits, ..Default::default() };
    let (device, queue) = adapter.request_device(&descriptor).await?;
    device.on_uncaptured_error(std::sync::Arc::new(|error| Page.show_error(error)));

    let size = scene.size();
    let config = surface.get_default_config(&adapter, size.x, size.y);
    let config = config.ok_or("the adapter cannot draw on a canvas")?;
    surface.configure(&device, &config);
    let (mut renderer, mut view) = (Renderer::new(&device, &queue), View::new(size, config.format));
    let mut frame = Frame::default();
    let start = next_frame().await;
    loop {
        let now = next_frame().await;
        let wgpu::CurrentSurfaceTexture::Success(target) = surface.get_current_texture() else {
            return Err("the canvas was lost".into());
        };
        let time = still.unwrap_or(now - start);
        scene.play_to(time)?;
        view.camera = scene.fill(time, &mut frame);
        renderer.prepare(&mut view, scene.assets(), &frame)?;
        let mut encoder = device.create_command_encoder(&Default::default());
        renderer.render(
            &mut view,
            &mut encoder,
            &target.texture.create_view(&Default::default()),
        )?;
        queue.submit([encoder.finish()]);
        target.present();
        if still.is_some() {
            next_frame().await;
            Page.set_title(&format!("rushlight on {}", adapter.get_info().backend));
            // Dropping the surface would blank the canvas.
            return std::future::pending().await;
        }
    }
}

async fn load() -> Result<Scene> {
    let path = Page.parameter("scene").ok_or("the address needs a scene: ?scene=level.toml")?;
    let size = |text: String| {
        let (width, height) = text.split_once('x')?;
        Some(uvec2(width.parse().ok()?, height.parse().ok()?))
    };
    let size = Page.parameter("size").map(|text| size(text).ok_or("`size` must be like 640x360"));
    let options = LoadOptions { size: size.transpose()?, overrides: Page.parameters("set") };
    let scene = Scene::fetch(path, &options, fetch).await?;
    scene.warnings().iter().for_each(|warning| Page.warn(warning));
    Ok(scene)
}
