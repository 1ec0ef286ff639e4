//! On a GPU, no frame after the first waits for a pipeline.

use fastrand::Rng;
use rushlight::*;

use crate::stage::*;

const SIZE: UVec2 = uvec2(96, 64);

fn place(rng: &mut Rng) -> Vec2 {
    vec2(rng.f32(), rng.f32()) * SIZE.as_vec2()
}

fn light(rng: &mut Rng, image: ImageId) -> Light {
    let corners = [vec2(-6.0, 0.0), vec2(6.0, 1.0), vec2(0.0, 7.0)];
    let mut light = Light { position: place(rng), reach: 60.0, radius: 3.0, ..Light::default() };
    for _ in 0..rng.u8(..3) {
        match rng.u8(..12) {
            0 => light.cone = Some(Cone { direction: 40.0, inner: 30.0, outer: 90.0 }),
            1 => light.shape = LightShape::Line(corners.into()),
            2 => light.shape = LightShape::Polygon(corners.into()),
            3 => light.shape = LightShape::Sun(Sun::default()),
            4 => light.cookie = Some(Cookie::new(image)),
            5 => light.falloff = Falloff::Steps([Step { up_to: 1.0, level: 0.5 }].into()),
            6 => light.snap = Some(4.0),
            7 => light.blend = LightBlend::Subtract,
            8 => light.blend = LightBlend::Brightest,
            9 => light.haze = 0.3,
            10 => light.lights = Layers::only(1),
            _ => light.hide_in_fog = true,
        }
    }
    Light { intensity: 0.6, ..light }
}

fn occluder(rng: &mut Rng) -> Occluder {
    let at = place(rng);
    let dart = vec![at, at + vec2(14.0, 1.0), at + 4.0, at + vec2(1.0, 14.0)];
    let shape = match rng.u8(..3) {
        0 => Occluder::Circle { center: at, radius: 5.0 },
        1 => Occluder::Line(dart),
        _ => Occluder::Polygon(dart),
    };
    shape.with(Blocking {
        height: (rng.u8(..4) == 0).then_some(10.0),
        tint: if rng.u8(..4) == 0 { Color::linear(0.8, 0.3, 0.1) } else { Color::BLACK },
        shades_itself: rng.u8(..4) == 0,
        ..Blocking::default()
    })
}

fn style(rng: &mut Rng) -> Style {
    let mut style = Style::default();
    match rng.u8(..12) {
        0 => style.blend = Blend::Add,
        1 => style.blend = Blend::Subtract,
        2 => style.blend = Blend::Multiply,
        3 => style.blend = Blend::ScreenDoor,
        4 => style.color.a = 0.5,
        5 => style.emissive = 0.5,
        6 => style.filter = Filter::Linear,
        7 => style.layers = Layers::only(1),
        8 => style.hide_in_fog = true,
        _ => {}
    }
    style
}

fn random_mix(seed: u64, has_fog: bool) -> Stage {
    let (mut stage, rng) = (Stage::dark(SIZE.x, SIZE.y), &mut Rng::with_seed(seed));
    stage.frame.ambient = Color::linear(0.1, 0.1, 0.2);
    let image = stage.image(8, 8, |x, y| [100 + x as u8 * 9, 100 + y as u8 * 9, 220, 255]);
    stage.frame.lights.extend((0..rng.u8(..4)).map(|_| light(rng, image)));
    stage.frame.occluders.extend((0..rng.u8(..4)).map(|_| occluder(rng)));
    if rng.bool() {
        stage.walls(Grid::orthogonal(Vec2::splat(8.0)), place(rng), &["###", "#"]);
    }
    let [normal_map, specular_map, emissive_map] = [(); 3].map(|()| rng.bool().then_some(image));
    let surface = Surface { normal_map, specular_map, emissive_map, ..Surface::default() };
    let surface = stage.assets.surfaces.insert(surface);
    if rng.bool() {
        let kind = TileKind::new(image, TexelRect::new(0, 0, 8, 8));
        let kind = TileKind { surface: rng.bool().then_some(surface), ..kind };
        let layer = stage.tiles(Grid::orthogonal(Vec2::splat(8.0)), vec![kind]);
        stage.assets.tile_layers[layer].set(ivec2(3, 3), Some(Tile::new(0)));
        *stage.frame.drawings[1].style_mut() = style(rng);
    }
    let footprint = Footprint::rect(Rect::new(0.0, 5.0, 8.0, 3.0), 5.0).unwrap();
    let footprint = stage.assets.footprints.insert(footprint);
    for _ in 0..rng.u8(..3) {
        let sprite = Sprite {
            style: style(rng),
            scale: Vec2::splat([0.7, 1.0, 3.0][rng.usize(..3)]),
            rotation: if rng.u8(..3) == 0 { 30.0 } else { 0.0 },
            surface: rng.bool().then_some(surface),
            standing: Some(rng.bool()),
            ..Sprite::new(image, place(rng))
        };
        let footprint = (rng.u8(..3) == 0 && sprite.stands()).then_some(footprint);
        let sprite = Sprite { footprint, rim: f32::from(rng.u8(..4) == 0), ..sprite };
        stage.frame.draw(sprite);
        if rng.bool() {
            stage.frame.occluders.push(Occluder::of_sprite(&sprite, &stage.assets).unwrap());
        }
    }
    stage.frame.fog = has_fog.then(Fog::default);
    stage.frame.viewers.push(Viewer { position: place(rng), ..Viewer::default() });
    stage
}

/// A renderer that compiles as on a GPU, whatever the device.
fn as_on_a_gpu(tuning: &str) -> Headless {
    let mut headless = Headless::tuned_for(Some(tuning)).expect("the tests need an adapter");
    headless.compile_ahead();
    headless
}

#[test]
fn no_mix_of_lights_occluders_and_drawings_waits_for_a_pipeline() {
    for (tuning, has_fog, is_hosted) in [
        ("gpu", false, false),
        ("gpu", true, false),
        ("gpu", false, true),
        ("gpu,webgl2", true, false),
    ] {
        let mut headless = as_on_a_gpu(tuning);
        let (mut view, renderer) =
            (View::new(SIZE, wgpu::TextureFormat::Rgba8UnormSrgb), headless.renderer());
        let mut stalls_after = |stage: Stage| {
            view.camera = stage.camera;
            let Stage { assets, frame, .. } = &stage;
            match is_hosted {
                true => renderer.prepare_apply(&mut view, assets, frame, Apply::default()).unwrap(),
                false => renderer.prepare(&mut view, assets, frame).unwrap(),
            }
            renderer.stalls()
        };
        let mut empty = Stage::empty(SIZE.x, SIZE.y);
        empty.frame.fog = has_fog.then(Fog::default);
        let at_first = stalls_after(empty);
        assert!((1..=24).contains(&at_first), "{at_first} pipelines in the first frame");
        for seed in 0..300 {
            assert_eq!(stalls_after(random_mix(seed, has_fog)), at_first, "seed {seed}");
        }
    }
}

#[test]
fn general_pipelines_draw_what_specialised_ones_do() {
    let mut general = ["general", "general,webgl2"].map(|tuning| {
        (tuning, Headless::tuned_for(Some(tuning)).expect("the tests need an adapter"))
    });
    for seed in 0..12 {
        let stage = random_mix(seed, seed % 3 == 0);
        let specialised = stage.render();
        for (tuning, general) in &mut general {
            let difference = greatest_difference(&stage.render_on(general), &specialised);
            assert!(difference <= 2, "seed {seed} differs by {difference} as {tuning}");
        }
    }
}

#[test]
fn a_game_on_a_software_driver_makes_do_with_a_kernel_that_it_has() {
    let mut headless = Headless::tuned_for(Some("software")).expect("the tests need an adapter");
    headless.compile_ahead();
    let mut stage = Stage::dark(SIZE.x, SIZE.y);
    stage.light(vec2(20.0, 20.0), 60.0, 3.0).cone = Some(Cone::default());
    stage.light(vec2(70.0, 40.0), 60.0, 3.0).snap = Some(4.0);
    stage.render_on(&mut headless);
    let stalls = headless.renderer().stalls();
    stage.frame.lights[1].snap = None;
    assert!(greatest_difference(&stage.render_on(&mut headless), &stage.render()) <= 1);
    assert_eq!(headless.renderer().stalls(), stalls);
}

#[test]
#[expect(unsafe_code, reason = "wgpu cannot check a cache's data")]
fn pipelines_go_through_the_hosts_cache() {
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle());
    let adapter = pollster::block_on(instance.request_adapter(&Default::default())).unwrap();
    let (device, queue) = pollster::block_on(adapter.request_device(&wgpu::DeviceDescriptor {
        required_features: adapter.features() & wgpu::Features::PIPELINE_CACHE,
        required_limits: Renderer::limits(&adapter),
        ..Default::default()
    }))
    .unwrap();
    let errors = device.push_error_scope(wgpu::ErrorFilter::Validation);
    let descriptor = wgpu::PipelineCacheDescriptor { label: None, data: None, fallback: true };
    let mut renderer = Renderer::new(&device, &queue);
    if device.features().contains(wgpu::Features::PIPELINE_CACHE) {
        // SAFETY: it starts with no data.
        renderer.set_pipeline_cache(unsafe { device.create_pipeline_cache(&descriptor) });
    }
    let (stage, mut view) =
        (random_mix(1, false), View::new(SIZE, wgpu::TextureFormat::Rgba8Unorm));
    renderer.prepare(&mut view, &stage.assets, &stage.frame).unwrap();
    assert!(renderer.stalls() > 0);
    assert!(pollster::block_on(errors.pop()).is_none());
}
