use std::f64::consts::TAU;

use rushlight_core::{Color, Light, TexelRect};

use crate::support::{assert_near, frame_at, scene, sprites, view_at};

fn light(keys: &str) -> impl Fn(f64) -> Light + use<> {
    let scene = scene(&format!("[[light]]\n{keys}")).unwrap();
    move |time| frame_at(&scene, time).lights[0].clone()
}

#[test]
fn sine_and_orbit_keep_to_their_formulas_for_days() {
    let at = light(
        "reach = { base = 50, sine = 10, period = 3, phase = 0.1 }
         position = { base = [5, 6], orbit = 20, period = 3, phase = 0.1 }",
    );
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..200 {
        let time = (random.f64() - 0.2) * 1e6;
        let (sin, cos) = (TAU * (time / 3.0 + 0.1)).sin_cos();
        assert!((f64::from(at(time).reach) - (50.0 + 10.0 * sin)).abs() < 1e-3);
        assert_near(at(time).position, [5.0 + 20.0 * cos as f32, 6.0 + 20.0 * sin as f32]);
    }
}

#[test]
fn keys_hold_at_their_ends_or_loop() {
    let at = light(
        r#"reach = { keys = [[1, 10], [3, 30]] }
           radius = { keys = [[0, 0], [2, 8]], loop = true }
           color = { keys = [[0, "black"], [4, "white"]] }"#,
    );
    assert_eq!([0.0, 2.0, 9.0].map(|time| at(time).reach), [10.0, 20.0, 30.0]);
    assert_eq!([0.5, 2.5, -1.5].map(|time| at(time).radius), [2.0; 3]);
    assert_eq!(at(1.0).color, Color::linear(0.25, 0.25, 0.25));
}

#[test]
fn flicker_is_smooth_fills_its_range_and_depends_on_its_seed() {
    let at = light(
        "intensity = { base = 2, flicker = 0.5, rate = 8 }
         reach = { base = 2, flicker = 0.5, rate = 8, seed = 1 }",
    );
    let run: Vec<f32> = (-5000..5000).map(|step| at(f64::from(step) / 500.0).intensity).collect();
    assert!(run.iter().all(|value| (1.5..=2.5).contains(value)));
    assert!(run.iter().any(|&value| value < 1.6) && run.iter().any(|&value| value > 2.4));
    assert!(run.windows(2).all(|pair| (pair[0] - pair[1]).abs() < 0.03));
    assert_ne!(at(1.0).intensity, at(1.0).reach);
}

#[test]
fn followers_trail_their_leaders_in_any_order() {
    let text = r#"
        camera.center = { follow = "dog" }
        light = [{ position = { follow = "dog", offset = [0, 5] } }, { position = "pointer" }]
        sprite = [
          { name = "dog", size = [1, 1], position = { follow = "hero", offset = [-3, 0] } },
          { name = "hero", size = [1, 1], position = [{ keys = [[0, 0], [1, 100]] }, 7] },
        ]"#;
    let (frame, camera) = view_at(&scene(text).unwrap(), 0.5);
    assert_near(camera.center, [47.0, 7.0]);
    assert_near(frame.lights[0].position, [47.0, 12.0]);
    assert_eq!(frame.lights[1].position, camera.center);
}

#[test]
fn a_named_origin_follows_a_moving_rect() {
    let text = r#"[[sprite]]
        image = "sheet.png"
        origin = "center"
        rect = { keys = [[0, [0, 0, 8, 8]], [1, [32, 0, 32, 16]]] }"#;
    let sprite = sprites(&frame_at(&scene(text).unwrap(), 1.0))[0];
    assert_eq!(sprite.rect, Some(TexelRect::new(32, 0, 32, 16)));
    assert_near(sprite.origin, [16.0, 8.0]);
}

#[test]
fn what_swings_out_of_range_is_clamped() {
    let swing = |base: &str| format!("{{ base = {base}, sine = 1e9, period = 1 }}");
    let (number, pair, color) = (swing("1"), swing("[1, 1]"), swing("'red'"));
    let (rect, circle) = (swing("[0, 0, 4, 4]"), swing("[0, 0, 4]"));
    let text = format!(
        "ambient = {color}
         occluder = [{{ rect = {rect}, position = {pair} }}, {{ circle = {circle} }}]
         [[light]]
         intensity = {number}
         cone = {{ inner = {number}, outer = {{ base = 9, flicker = 999, rate = 5 }} }}
         [[sprite]]
         image = 'sheet.png'
         rect = {{ base = [8, 8, 8, 8], sine = 20, period = 0.3 }}
         size = {pair}
         color = {{ linear = [1, 1, 1, {number}] }}"
    );
    let scene = scene(&text).unwrap();
    let frames: Vec<_> = (0..100).map(|step| frame_at(&scene, f64::from(step) / 100.0)).collect();
    assert_eq!(frames[75].lights[0].intensity, 0.0);
}
