//! The renderer as a guest on a host's device.

use rushlight::{wgpu::TextureFormat, *};

use crate::{host::Host, stage::*};

fn busy(step: u32) -> Stage {
    let mut stage = Stage::dark(64, 48);
    let image = stage.image(8, 8, |x, y| [x as u8 * 30, y as u8 * 30, 99, 200]);
    stage.frame.draw(Sprite { rotation: 20.0, ..Sprite::new(image, vec2(30.0, 30.0)) });
    stage.walls(Grid::orthogonal(Vec2::splat(8.0)), vec2(8.0, 0.0), &["####", "#"]);
    stage.frame.occluders.push(Occluder::rect(40.0, 20.0, 5.0, 5.0));
    stage.light(Vec2::ZERO, 70.0, 3.0);
    move_light(&mut stage, step);
    stage
}

fn move_light(stage: &mut Stage, step: u32) {
    stage.frame.lights[0].position = vec2(28.0, 22.0) + Vec2::from_angle(step as f32 * 0.1) * 6.0;
}

#[test]
fn two_views_in_one_submit_equal_each_alone() {
    let mut stages = [busy(0), busy(20)];
    stages[1].camera = Camera { center: vec2(20.0, 20.0), zoom: 2.0, rotation: 10.0 };
    let alone = stages.each_ref().map(Stage::render);
    for format in [TextureFormat::Rgba8Unorm, TextureFormat::Rgba8UnormSrgb] {
        let mut host = Host::new(uvec2(130, 48), format);
        let mut encoder = host.encoder();
        let mut views = [0, 66].map(|x| {
            let mut view = View::new(uvec2(64, 48), format);
            view.origin.x = x;
            view
        });
        for (view, stage) in views.iter_mut().zip(&stages) {
            view.camera = stage.camera;
            host.renderer.prepare(view, &stage.assets, &stage.frame).unwrap();
        }
        for view in &mut views {
            host.renderer.render(view, &mut encoder, &host.target).unwrap();
        }
        let both = host.finish(encoder);
        for (x, y) in pixels(uvec2(64, 48)) {
            assert_eq!([both.at(x, y), both.at(x + 66, y)], [alone[0].at(x, y), alone[1].at(x, y)]);
            assert_eq!(both.at(65, y), [0; 4]);
        }
    }
}

#[test]
fn the_light_map_can_be_had_alone() {
    let mut stage = Stage::empty(8, 8);
    stage.light(Vec2::splat(4.5), 3.0, 0.0).color = Color::linear(2.0, 1.0, 0.0);
    let map = Host::of(&stage).light_map(&stage);
    let [two, one] = [0x4000, 0x3c00];
    assert_eq!([map.at(4, 4), map.at(0, 0)], [[two, one, 0, one], [0, 0, 0, one]]);
}

#[test]
fn a_steady_frame_creates_nothing() {
    let mut stage = busy(0);
    let mut gpu = Headless::new().unwrap();
    for step in 0..100 {
        move_light(&mut stage, step);
        let stats = stage.stats_on(&mut gpu);
        assert_eq!(stats.created_resources > 0, step == 0, "frame {step}");
    }
}

#[test]
fn bad_values_are_named_and_leave_the_renderer_working() {
    type Spoil = fn(&mut Stage);
    let cases: [(Spoil, &str); 8] = [
        (
            |stage| stage.frame.lights[0].reach = -1.0,
            "light 0: `reach` is -1, but must not be negative",
        ),
        (|stage| stage.frame.lights[0].position.x = f32::NAN, "`position` is NaN"),
        (|stage| stage.camera.zoom = 0.0, "camera: `zoom` is 0, but must be above 0"),
        (
            |stage| stage.frame.occluders.push(Occluder::Line(vec![])),
            "occluder 1: `line` has 0 points",
        ),
        (|stage| stage.assets.images.clear(), "drawing 1: `image` names an asset that was removed"),
        (|stage| stage.assets.walls.clear(), "walls 0: `walls`"),
        (|stage| stage.size.x = 1_000_000, "the view's longer side is 1000000"),
        (|stage| stage.size.y = 0, "its size is 64×0"),
    ];
    let good = busy(0).render();
    for (spoil, message) in cases {
        let mut stage = busy(0);
        spoil(&mut stage);
        let error = stage.try_render().unwrap_err();
        assert!(error.is_bad_input() && error.to_string().contains(message), "{error}");
        assert_eq!(busy(0).render(), good);
    }
}

#[test]
fn extreme_values_draw_without_a_fault() {
    let rng = &mut fastrand::Rng::with_seed(3);
    let sizes = [0.0_f32, 1e-30, 1e-3, 1.0, 30.0, 1e4, 1e9];
    for round in 0..150 {
        let mut size = || sizes[rng.usize(..sizes.len())];
        let mut stage = busy(round);
        stage.camera.zoom = size().clamp(1e-6, 1e6);
        stage.light(vec2(size(), -size()), size(), size()).intensity = size();
        stage.frame.occluders.extend([
            Occluder::rect(-size(), 0.0, size(), size()),
            Occluder::Circle { center: vec2(size(), 0.0), radius: size() },
            Occluder::Polygon(vec![
                Vec2::ZERO,
                vec2(size(), size()),
                Vec2::ZERO,
                vec2(size(), -size()),
            ]),
        ]);
        stage.frame.draw(Sprite {
            scale: vec2(size(), size()),
            rotation: size(),
            ..Sprite::default()
        });
        let light = stage.render_linear();
        assert!(light.pixels.as_flattened().iter().all(|value| value.is_finite()), "round {round}");
    }
}

#[test]
fn every_effect_works_with_every_other_and_costs_nothing_when_off() {
    type Effect = fn(&mut Frame);
    let effects: [Effect; 9] = [
        |frame| {
            frame.fog = Some(Fog::default());
            frame.viewers.push(Viewer {
                position: vec2(30.0, 25.0),
                reach: 30.0,
                ..Viewer::default()
            });
        },
        |frame| {
            frame.flares.push(Flare { position: vec2(20.0, 30.0), probe: 8.0, ..Flare::default() });
        },
        |frame| frame.bloom = Some(Bloom { threshold: 0.2, strength: 1.0, ..Bloom::default() }),
        |frame| frame.darkness.color = Color::linear(0.0, 0.0, 0.4),
        |frame| frame.dither = Some(Dither::default()),
        |frame| {
            frame.lights.push(Light {
                blend: LightBlend::Subtract,
                position: vec2(50.0, 30.0),
                reach: 25.0,
                ..Light::default()
            });
        },
        |frame| {
            frame.pinhole =
                Some(Pinhole { center: vec2(32.0, 24.0), radius: 26.0, color: Color::WHITE });
        },
        |frame| {
            frame.palette = Some(Palette::new(Vec::from_iter(
                (0..64).map(|at| [at / 16 * 85, at / 4 % 4 * 85, at % 4 * 85]),
            )));
        },
        |frame| frame.pixel_art = true,
    ];
    let with_all_but = |left_out: Option<usize>| {
        let mut stage = busy(0);
        stage.camera.zoom = 1.6;
        (0..)
            .zip(effects)
            .filter(|(index, _)| Some(*index) != left_out)
            .for_each(|(_, apply)| apply(&mut stage.frame));
        stage
    };
    let all = with_all_but(None);
    let picture = all.render();
    for left_out in 0..effects.len() {
        assert_ne!(
            with_all_but(Some(left_out)).render(),
            picture,
            "effect {left_out} changes nothing"
        );
    }

    let mut gpu = Headless::new().unwrap();
    let mut stats = |stage: &Stage| stage.stats_on(&mut gpu);
    stats(&all);
    assert_eq!(stats(&all).created_resources, 0);
    let plain = busy(0);
    let passes = ["light", "walls", "sprites", "output"];
    assert_eq!(stats(&plain).passes, passes.len() as u64);
}

#[test]
fn extreme_effects_draw_or_are_refused_without_a_fault() {
    let rng = &mut fastrand::Rng::with_seed(4);
    let sizes = [0.0_f32, 1e-30, 1e-3, 1.0, 30.0, 30.0, 1e5, 1e9];
    let mut drawn = 0;
    for round in 0..200 {
        let mut size = || sizes[rng.usize(..sizes.len())];
        let mut stage = busy(round);
        stage.camera = Camera {
            center: vec2(size(), -size()),
            zoom: size().clamp(1e-6, 1e6),
            rotation: size(),
        };
        let cell = size().clamp(1.0, 1e6);
        let memory = stage.assets.fog_memories.insert(FogMemory::new(cell).unwrap());
        // Reaches just within the memory's limit are left out, as they take seconds.
        let reach =
            Some(size()).filter(|reach| !(1e2..1e5).contains(&(reach / cell))).unwrap_or(30.0);
        let frame = &mut stage.frame;
        frame.pixel_art = round % 2 == 0;
        frame.fog = Some(Fog { memory: Some(memory), needs_light: size(), ..Fog::default() });
        frame.viewers.push(Viewer { position: vec2(size(), size()), reach, ..Viewer::default() });
        frame.flares.push(Flare {
            position: stage.camera.center,
            probe: size(),
            boost: size(),
            intensity: size(),
            z: -1.0,
            ..Flare::default()
        });
        frame.dither = Some(Dither { dot: size().clamp(1e-6, 1e6), ..Dither::default() });
        frame.bloom = Some(Bloom { threshold: size(), strength: size(), ..Bloom::default() });
        frame.walls[0].depth = size().min(8.0);
        (frame.lights[0].snap, frame.lights[0].reach) = (Some(size().clamp(1e-6, 1e6)), size());
        if let Err(error) = stage.assets.remember(&stage.frame) {
            assert!(error.to_string().contains("fog cells"), "{error}");
            continue;
        }
        let light = stage.render_linear();
        assert!(light.pixels.as_flattened().iter().all(|value| value.is_finite()), "round {round}");
        let mut query = Query::new(&stage.frame, &stage.assets).unwrap();
        assert!(
            query.light(stage.camera.center).iter().all(|value| value.is_finite()),
            "round {round}"
        );
        drawn += 1;
    }
    assert!(drawn > 100);
}

#[test]
fn after_a_lost_device_a_new_renderer_and_view_draw_the_same_picture() {
    let mut stage = busy(0);
    let memory = Some(stage.assets.fog_memories.insert(FogMemory::new(1.0).unwrap()));
    stage.frame.fog = Some(Fog { memory, remembered: 1.0, ..Fog::default() });
    stage.frame.viewers.push(Viewer { position: vec2(28.0, 22.0), ..Viewer::default() });
    stage.assets.remember(&stage.frame).unwrap();
    stage.frame.viewers.clear();
    let Stage { assets, frame, camera, size, .. } = &stage;

    // Each `Headless` is a device of its own, with a renderer and a view.
    let mut old = Headless::new().unwrap();
    let before = old.render(assets, frame, camera, *size).unwrap();
    assert!(before.at(28, 20)[0] > 100, "only memory shows this");
    old.device().0.destroy();
    assert!(matches!(old.render(assets, frame, camera, *size), Err(Error::Device(_))));
    assert_eq!(Headless::new().unwrap().render(assets, frame, camera, *size).unwrap(), before);
}

#[test]
fn one_view_draws_several_frames_before_a_submit() {
    let mut stages = [busy(0), busy(20), busy(40), busy(60)];
    stages[1].camera.center.x += 7.0;
    for stage in &mut stages[2..] {
        let memory = Some(stage.assets.fog_memories.insert(FogMemory::default()));
        stage.frame.fog = Some(Fog { memory, remembered: 0.5, ..Fog::default() });
        stage
            .frame
            .viewers
            .push(Viewer { position: stage.frame.lights[0].position, ..<_>::default() });
        stage.assets.remember(&stage.frame).unwrap();
        stage.frame.viewers[0].reach = 12.0;
        stage.frame.bloom = Some(Bloom::default());
    }
    let mut host = Host::new(uvec2(256, 48), TextureFormat::Rgba8Unorm);
    let mut encoder = host.encoder();
    for (stage, x) in stages.iter().zip([0, 64, 128, 192]) {
        (host.view.size, host.view.origin.x) = (stage.size, x);
        host.prepare(stage);
        host.renderer.render(&mut host.view, &mut encoder, &host.target).unwrap();
    }
    let all = host.finish(encoder);
    for (stage, left) in stages.iter().zip([0, 64, 128, 192]) {
        let alone = stage.render();
        assert!(pixels(stage.size).all(|(x, y)| all.at(left + x, y) == alone.at(x, y)), "{left}");
    }
}

#[test]
fn a_target_of_another_format_is_refused_by_name() {
    use TextureFormat::{Bgra8Unorm, Rgba8Unorm, Rgba8UnormSrgb, Rgba16Float};
    let stage = busy(0);
    let mut host = Host::of(&stage);
    for format in [Bgra8Unorm, Rgba8UnormSrgb, Rgba16Float] {
        host.view.format = format;
        let mut encoder = host.prepare(&stage).encoder();
        let error = host.renderer.render(&mut host.view, &mut encoder, &host.target).unwrap_err();
        let expected = format!("`format` is {format:?}, but its target is Rgba8Unorm;");
        assert!(error.to_string().contains(&expected), "{error}");
    }

    // A view may have another format than its texture.
    let texture = host.target.texture();
    let texture = host.device.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size: texture.size(),
        mip_level_count: 1,
        sample_count: 1,
        dimension: texture.dimension(),
        format: Rgba8Unorm,
        usage: texture.usage(),
        view_formats: &[Rgba8UnormSrgb],
    });
    let format = Some(Rgba8UnormSrgb);
    host.target = texture.create_view(&wgpu::TextureViewDescriptor { format, ..<_>::default() });
    host.view.format = Rgba8UnormSrgb;
    assert_eq!(host.render(&stage), stage.render());
}
