//! Does through the Rust API what the C tests do, for `cargo xtask bindings` to compare them with.

mod everything;

use std::{env, error::Error, fs};

use rushlight::*;
use rushlight_scene::{LoadOptions, Scene};

const SIZE: UVec2 = uvec2(320, 180);

type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result {
    let mut headless = Headless::new()?;
    let mut save = |name: &str, assets: &Assets, frame: &Frame, camera: &Camera| -> Result {
        let picture = headless.render(assets, frame, camera, SIZE)?;
        Ok(fs::write(format!("{name}.rgba"), picture.pixels.as_flattened())?)
    };
    for (name, path) in ["room", "dungeon"].into_iter().zip(env::args().skip(1)) {
        let options = LoadOptions { size: Some(SIZE), ..LoadOptions::default() };
        let (scene, mut frame) = (Scene::load_with(path, &options)?, Frame::default());
        let camera = scene.fill(1.5, &mut frame);
        save(name, scene.assets(), &frame, &camera)?;
    }

    let (assets, mut frame) = everything::build()?;
    let camera = Camera { rotation: 3.0, ..Camera::covering(SIZE) };
    save("everything", &assets, &frame, &camera)?;
    let light_map = LightMap { ambient: false, range: 2.0, layers: Layers(2) };
    save("light-map", &assets, &light_map.frame(&frame, &camera, SIZE), &camera)?;
    everything::go_retro(&mut frame);
    save("retro", &assets, &frame, &camera)
}
