//! Pictures for hosts that take them through memory: light maps, and frames one behind.

use rushlight::*;

use crate::stage::{Stage, difference, gpu, pixels};

fn room() -> Stage {
    let mut stage = Stage::empty(70, 48);
    stage.frame.ambient = Color::linear(0.05, 0.06, 0.1);
    let art = stage.image(70, 48, |x, y| [(x * 3) as u8, (y * 5) as u8, 200, 255]);
    stage.frame.draw(Sprite::new(art, Vec2::ZERO));
    stage.frame.occluders.push(Occluder::rect(36.0, 18.0, 6.0, 10.0));
    stage.light(vec2(20.0, 24.0), 60.0, 3.0).intensity = 2.0;
    stage
}

fn light_map(stage: &Stage, map: LightMap) -> Picture<f32> {
    let frame = map.frame(&stage.frame, &stage.camera, stage.size);
    gpu().render_linear(&stage.assets, &frame, &stage.camera, stage.size).unwrap()
}

#[test]
fn the_light_map_times_the_unlit_art_is_the_picture() {
    let changes: [fn(&mut Stage); 6] = [
        |_| (),
        |stage| {
            // Its own glow is in no light map, so it lies out of view.
            let mut ember = Sprite::solid(Color::WHITE, vec2(56.0, -8.0), Vec2::splat(6.0));
            ember.style.emissive = 9.0;
            stage.frame.draw(ember);
            stage.frame.gi = Some(Gi::default());
        },
        |stage| stage.camera = Camera { zoom: 3.0, rotation: 30.0, ..stage.camera },
        |stage| (stage.frame.pixel_art, stage.camera.zoom) = (true, 1.49),
        |stage| (stage.frame.dither, stage.frame.darkness.opacity) = (Some(Dither::default()), 0.8),
        |stage| {
            stage.frame.fog = Some(Fog::default());
            stage.frame.viewers.push(Viewer { reach: 50.0, ..Viewer::default() });
        },
    ];
    for (index, change) in changes.into_iter().enumerate() {
        let mut stage = room();
        change(&mut stage);
        let (lit, light) = (stage.render(), light_map(&stage, LightMap::default()));
        (stage.frame.ambient, stage.frame.fog, stage.frame.gi) = (Color::WHITE, None, None);
        stage.frame.lights.clear();
        let art = stage.render_linear();
        for (x, y) in pixels(stage.size) {
            let product = std::array::from_fn(|at| {
                (srgb_from_linear(art.at(x, y)[at] * light.at(x, y)[at]) * 255.0).round() as u8
            });
            assert!(difference(product, lit.at(x, y)) <= 1, "change {index}, at {x}, {y}");
        }
    }
}

#[test]
fn a_light_map_heeds_its_range_its_layers_and_whether_ambient_is_wanted() {
    let mut stage = room();
    stage.frame.lights[0] =
        Light { lights: Layers::only(3), haze: 1.0, ..stage.frame.lights[0].clone() };
    stage.frame.bloom = Some(Bloom::default());
    let mut query = Query::new(&stage.frame, &stage.assets).unwrap();
    let lamp = query.light_on(Layers::only(3), vec2(25.5, 24.5))[0] - 0.05;
    let red = |map| light_map(&stage, map).at(25, 24)[0];
    assert!((red(LightMap::default()) - 0.05).abs() < 0.001);
    let map = LightMap { ambient: false, range: 4.0, layers: Layers::only(3) };
    assert!(lamp > 1.0 && (red(map) - lamp / 4.0).abs() < 0.002);
}

#[test]
fn each_frame_behind_is_the_one_before_until_the_size_changes() {
    let (mut stage, mut headless) = (room(), Headless::new().unwrap());
    let mut before: Option<(Picture<u8>, Camera)> = None;
    for width in [70, 70, 70, 70, 130, 130, 70] {
        stage.size.x = width;
        stage.camera.center.x += 3.0;
        stage.frame.lights[0].position.y += 2.0;
        let Stage { assets, frame, camera, size, .. } = &stage;
        let mut late = vec![[0; 4]; size.element_product() as usize];
        let shown = headless.render_behind(assets, frame, camera, *size, &mut late).unwrap();
        let now = (stage.render(), *camera);
        let expected = before.filter(|(picture, _)| picture.size == *size).unwrap_or(now.clone());
        assert!(late == expected.0.pixels && shown == expected.1);
        before = Some(now);
    }
}

#[test]
fn memory_of_the_right_size_is_filled_and_any_other_is_refused() {
    let stage = room();
    let Stage { assets, frame, camera, size, .. } = &stage;
    let mut memory = vec![[0.0; 4]; 70 * 48];
    gpu().render_into(assets, frame, camera, *size, &mut memory).unwrap();
    assert!(memory == stage.render_linear().pixels);
    let error = gpu().render_behind(assets, frame, camera, *size, &mut memory[1..]).unwrap_err();
    assert!(error.to_string().contains("holds 3359 pixels"), "{error}");
}
