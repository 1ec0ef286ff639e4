//! Seeded sequences of API calls with extreme, degenerate and forbidden values. Each call is
//! refused as bad input or works: no panic, no validation error, and no NaN in any answer.
//!
//! `RUSHLIGHT_SOAK` multiplies the sequences, and `RUSHLIGHT_SEED` is the seed of the first.

mod dice;
mod frames;
mod store;
mod world;

use std::{env, ops::Range, panic};

use rushlight::{
    wgpu::{TextureFormat, TextureUsages},
    *,
};

use crate::{
    dice::Dice,
    store::{Store, is_quick},
};

/// A sequence has this many arrangements, and tries each with this many sets of numbers.
const ARRANGEMENTS: u32 = 4;
const VARIATIONS: u32 = 25;
const TARGET: UVec2 = uvec2(80, 64);
const FORMAT: TextureFormat = TextureFormat::Rgba32Float;

fn seeds(count: u64) -> Range<u64> {
    let setting = |name| env::var(name).ok().map(|text| text.parse::<u64>().expect(name));
    let first = setting("RUSHLIGHT_SEED").unwrap_or(0);
    first..first + count * setting("RUSHLIGHT_SOAK").unwrap_or(1)
}

/// Runs each sequence, of which `step` says whether a frame was accepted.
fn run(seeds: Range<u64>, mut step: impl FnMut(&mut Dice, &mut Store, &Frame) -> bool) {
    let (steps, mut accepted) =
        ((seeds.end - seeds.start) as f64 * f64::from(ARRANGEMENTS * VARIATIONS), 0.0);
    let fails = |&seed: &u64| {
        let wildness = [0.01, 0.04, 0.15][seed as usize % 3];
        let [random, numbers] = [seed, !seed].map(fastrand::Rng::with_seed);
        let dice = &mut Dice { random, numbers, wildness };
        let sequence = || {
            let mut store = Store::new(dice);
            for _ in 0..ARRANGEMENTS {
                (0..3).for_each(|_| store.change(dice));
                let arrangement = dice.random.clone();
                for _ in 0..VARIATIONS {
                    dice.random = arrangement.clone();
                    let frame = frames::frame(dice, &store);
                    accepted += f64::from(step(dice, &mut store, &frame));
                }
            }
        };
        panic::catch_unwind(panic::AssertUnwindSafe(sequence))
            .inspect_err(|_| eprintln!("that was seed {seed}"))
            .is_err()
    };
    let failed: Vec<_> = seeds.filter(fails).collect();
    assert!(failed.is_empty(), "these seeds fail: {failed:?}");
    println!("{accepted} of {steps} frames were accepted");
    assert!((0.3..0.95).contains(&(accepted / steps)), "{accepted} of {steps} frames is no test");
}

#[test]
fn queries_answer_or_refuse() {
    run(seeds(30), |dice, store, frame| {
        let memory = frame.fog.and_then(|fog| store.assets.fog_memories.get(fog.memory?));
        let sights = frame.viewers.iter().map(|it| Rect::from(it.position).grown(it.reach));
        if memory.is_some_and(|memory| sights.clone().all(|area| is_quick(memory, area))) {
            store.assets.remember(frame).ok();
        }
        frame.is_in_wall(dice.point(), &store.assets);
        let Ok(mut query) = Query::new(frame, &store.assets) else { return false };
        // Under global illumination, each answer takes thousands of rays.
        for _ in 0..if frame.gi.is_some() { dice.numbers.u8(..10) / 9 } else { 3 } {
            let (point, viewer) = (dice.point(), frames::viewer(dice, store));
            let light = query.light_on(dice.layers(), point);
            assert!(light.iter().all(|it| *it >= 0.0), "the light at {point} is {light:?}");
            let levels = [query.sight_level(point), query.sees(&viewer, point).unwrap_or(0.0)];
            assert!(levels.iter().all(|it| (0.0..=1.0).contains(it)), "{levels:?} at {point}");
            query.sight(point);
            query.line_of_sight(viewer.position, point);
            let corners = query.visibility_polygon(&viewer).unwrap_or_default();
            assert!(corners.iter().all(|it| it.is_finite()), "{viewer:?} sees {corners:?}");
        }
        true
    });
}

/// wgpu validates every call, and `Headless` reports what it finds when it next reads.
#[test]
fn frames_are_drawn_or_refused() {
    let mut headless = Headless::new().expect("the tests need an adapter");
    let (device, queue) = headless.device();
    let (device, queue) = (device.clone(), queue.clone());
    let mut renderer = Renderer::new(&device, &queue);
    let mut views = [(); 2].map(|()| View::new(TARGET, FORMAT));
    let [linear, bytes] = [FORMAT, TextureFormat::Rgba8Unorm].map(|it| target(&device, it));
    let picture = target(&device, FORMAT);
    let picture_view = picture.create_view(&<_>::default());
    run(seeds(3), |dice, store, frame| {
        let apply = dice.maybe(0.35, |dice| Apply {
            picture_space: dice.pick([None, Some(Blending::Srgb), Some(Blending::Linear)]),
            target_space: dice.pick([None, None, Some(Blending::Srgb), Some(Blending::Linear)]),
            stretch: dice
                .maybe(0.3, |dice| vec2(stretch(dice), stretch(dice)))
                .unwrap_or(Vec2::ONE),
            surface_layers: dice.maybe(0.4, Dice::layers),
        });
        paint(&queue, &picture, dice);
        let (mut encoder, mut is_drawn) = (device.create_command_encoder(&<_>::default()), false);
        for view in &mut views[..dice.pick([1, 1, 2])] {
            rearrange(view, dice);
            let target = if view.format == FORMAT { &linear } else { &bytes };
            let target = &target.create_view(&<_>::default());
            let prepared = match apply {
                Some(apply) => renderer.prepare_apply(view, &store.assets, frame, apply),
                None => renderer.prepare(view, &store.assets, frame),
            };
            let surfaces = apply.and_then(|apply| apply.surface_layers).map(|_| &picture_view);
            let host = HostPicture { color: &picture_view, surfaces };
            if dice.numbers.u8(..50) == 0 {
                store.change(dice);
            }
            let drawn = match dice.numbers.u8(..40) {
                0 | 1 => renderer.render_light_map(view, &mut encoder),
                2 | 3 => Ok(()),
                // These three are refused, unless they happen to suit the frame.
                4 => renderer.render(view, &mut encoder, target),
                5 => renderer.apply(view, &mut encoder, &picture_view, target),
                6 => renderer.apply(view, &mut encoder, target, target),
                _ if apply.is_some() => renderer.apply(view, &mut encoder, host, target),
                _ => renderer.render(view, &mut encoder, target),
            };
            match prepared.and(drawn) {
                Ok(()) => is_drawn = true,
                Err(error) => assert!(error.is_bad_input(), "{error}"),
            }
        }
        queue.submit([encoder.finish()]);
        let picture = headless.read::<f32>(&linear).unwrap();
        let odd = picture.pixels.as_flattened().iter().find(|value| !value.is_finite());
        assert!(odd.is_none(), "the picture holds {odd:?}");
        is_drawn
    });
}

fn stretch(dice: &mut Dice) -> f32 {
    // One that is allowed but tiny would make the view huge, and the test slow.
    let side = match dice.numbers.u8(..50) {
        0 => dice.numbers.choice([0.0, 0.001, 1.5, f32::NAN, f32::INFINITY]),
        _ => dice.numbers.choice([1.0, 1.0, 1.0, 0.9, 0.5, 0.33, 0.1]),
    };
    side.unwrap() * if dice.numbers.u8(..4) == 0 { -1.0 } else { 1.0 }
}

/// A host's picture, which serves as its surface buffer too.
fn paint(queue: &wgpu::Queue, picture: &wgpu::Texture, dice: &mut Dice) {
    let texels = [(); 7 * 4].map(|()| dice.signed(2.0).to_ne_bytes());
    let length = 16 * TARGET.element_product() as usize;
    let bytes: Vec<u8> = texels.as_flattened().iter().copied().cycle().take(length).collect();
    let layout =
        wgpu::TexelCopyBufferLayout { bytes_per_row: Some(16 * TARGET.x), ..<_>::default() };
    queue.write_texture(picture.as_image_copy(), &bytes, layout, picture.size());
}

fn rearrange(view: &mut View, dice: &mut Dice) {
    if dice.numbers.u8(..20) == 0 {
        *view = View::new(TARGET, FORMAT);
    }
    // Light is reused only while a view rests.
    if dice.numbers.u8(..4) == 0 && view.camera.validate().is_ok() {
        return;
    }
    let side = |dice: &mut Dice| dice.numbers.choice([1, 2, 7, 32, 33, 48, 60, 64]).unwrap();
    view.size = uvec2(side(dice), side(dice));
    view.origin = uvec2(dice.pick([0, 0, 5]), 0);
    view.format = dice.pick([FORMAT, FORMAT, FORMAT, TextureFormat::Rgba8Unorm]);
    view.alpha = dice.pick([Alpha::Premultiplied, Alpha::Straight]);
    view.piece = dice.maybe(0.05, |dice| Piece {
        whole: UVec2::splat(dice.pick([0, 999, u32::MAX])),
        corner: UVec2::splat(dice.pick([0, 500, u32::MAX])),
    });
    let rotation = dice.maybe(0.3, |dice| dice.signed(360.0)).unwrap_or(0.0);
    view.camera = Camera { center: dice.point(), zoom: dice.positive(1.5), rotation };
    match dice.numbers.u8(..60) {
        0 => view.size.x = dice.pick([0, u32::MAX]),
        1 => view.origin.y = dice.pick([64, u32::MAX]),
        2 => view.format = dice.pick([TextureFormat::Depth32Float, TextureFormat::R8Uint]),
        _ => {}
    }
}

fn target(device: &wgpu::Device, format: TextureFormat) -> wgpu::Texture {
    device.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width: TARGET.x, height: TARGET.y, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: TextureUsages::RENDER_ATTACHMENT
            | TextureUsages::TEXTURE_BINDING
            | TextureUsages::COPY_SRC
            | TextureUsages::COPY_DST,
        view_formats: &[],
    })
}
