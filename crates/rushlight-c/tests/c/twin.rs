//! Does through the Rust API what the C tests do, for `cargo xtask bindings` to compare them with.

mod everything;

use std::{env, error::Error, fs, time::Instant};

use rushlight::*;
use rushlight_scene::{LoadOptions, Scene};

const SIZE: UVec2 = uvec2(320, 180);

type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let mut headless = Headless::new()?;
    if arguments[0] == "time" {
        let number = |at: usize| arguments[at].parse();
        let size = uvec2(number(1)?, number(2)?);
        return time_frames(&mut headless, size, number(3)?, number(4)?, number(5)?);
    }
    let mut save = |name: &str, assets: &Assets, frame: &Frame, camera: &Camera| -> Result {
        let picture = headless.render(assets, frame, camera, SIZE)?;
        Ok(fs::write(format!("{name}.rgba"), picture.pixels.as_flattened())?)
    };
    for (name, path) in ["room", "dungeon"].into_iter().zip(&arguments) {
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

fn time_frames(
    headless: &mut Headless,
    size: UVec2,
    lights: u32,
    sprites: u32,
    frames: u32,
) -> Result {
    let (assets, mut frame, camera) = (Assets::default(), Frame::default(), Camera::covering(size));
    let mut pixels = vec![[0_u8; 4]; size.element_product() as usize];
    let mut times = Vec::new();
    for first in 0..frames {
        let start = Instant::now();
        let mut places = (first..).map(|index| (uvec2(7919, 4513) * index % size).as_vec2());
        frame.clear();
        for position in places.by_ref().take(sprites as usize) {
            frame.draw(Sprite { position, scale: Vec2::splat(2.0), ..Sprite::default() });
        }
        for Vec2 { x, y } in places.by_ref().take(4 * lights as usize) {
            frame.occluders.push(Occluder::rect(x, y, 6.0, 6.0));
        }
        for position in places.take(lights as usize) {
            frame.lights.push(Light { position, reach: 120.0, radius: 4.0, ..Light::default() });
        }
        headless.render_into(&assets, &frame, &camera, size, &mut pixels)?;
        times.push(start.elapsed());
    }
    times.sort();
    println!("{}", times[times.len() / 2].as_secs_f64() * 1e3);
    Ok(())
}
