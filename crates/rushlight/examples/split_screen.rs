//! Two players' views of one level, each with its own fog, in one texture and one submit.

mod picture_file;

use rushlight::*;
use rushlight_scene::Scene;

use self::picture_file::{FORMAT, save, texture};

const HALF: UVec2 = uvec2(640, 540);
const PLAYERS: [Vec2; 2] = [vec2(120.0, 100.0), vec2(298.0, 182.0)];

type Failure = Box<dyn std::error::Error>;

fn main() -> Result<(), Failure> {
    save(&draw(&PLAYERS)?, "split_screen.png")
}

fn draw(players: &[Vec2]) -> Result<Picture<u8>, Failure> {
    let scene =
        Scene::load(concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/dungeon/dungeon.toml"))?;
    let mut frame = Frame::default();
    scene.fill(0.0, &mut frame);
    frame.fog = Some(Fog::default());

    // A game has its own device. This one only spares the example a window.
    let mut headless = Headless::new()?;
    let (device, queue) = headless.device();
    let target = texture(device, HALF * uvec2(players.len() as u32, 1));
    let mut renderer = Renderer::new(device, queue);
    let mut encoder = device.create_command_encoder(&Default::default());
    for (&position, place) in players.iter().zip(0..) {
        // Keep each view from frame to frame: it owns the buffers of its picture.
        let mut view = View::new(HALF, FORMAT);
        view.origin.x = place * HALF.x;
        view.camera = Camera { center: position, zoom: 3.0, rotation: 0.0 };
        frame.viewers = vec![Viewer { position, reach: 130.0, softness: 0.4, ..Viewer::default() }];
        renderer.prepare(&mut view, scene.assets(), &frame)?;
        renderer.render(&mut view, &mut encoder, &target)?;
    }
    queue.submit([encoder.finish()]);
    Ok(headless.read(target.texture())?)
}

#[test]
fn each_half_equals_that_view_alone() {
    let both = draw(&PLAYERS).unwrap();
    for (place, player) in PLAYERS.into_iter().enumerate() {
        let half = both.pixels.chunks(HALF.x as usize).skip(place).step_by(2).flatten();
        assert!(half.eq(&draw(&[player]).unwrap().pixels));
        assert_ne!(both.at(place as u32 * HALF.x + HALF.x / 2, HALF.y / 2), [0, 0, 0, 255]);
    }
}
