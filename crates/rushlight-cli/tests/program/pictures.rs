//! What is in the files that `render` writes.

use exr::prelude::{Vec2, read_first_rgba_layer_from_file};

use crate::sandbox::Sandbox;

const RED: [u8; 4] = [255, 0, 0, 255];

/// A red pixel that moves right by one pixel in each second.
const RUNNER: &str = r#"
size = [12, 1]
[[sprite]]
size = [1, 1]
color = "red"
position = { keys = [[-2, [0, 0]], [10, [12, 0]]] }
"#;

#[test]
fn a_png_has_the_scenes_colours_and_nothing_is_printed() {
    let sandbox = Sandbox::with_scene(
        "size = [7, 5]\nbackground = \"#28323c\"\n[[sprite]]\nsize = [2, 1]\ncolor = \"red\"",
    );
    let outcome = sandbox.run("render scene.toml -o out.png").succeeds();
    assert_eq!(outcome.stdout + &outcome.stderr, "");
    let png = sandbox.png("out.png");
    assert_eq!(png.size, [7, 5]);
    assert_eq!([png.at(1, 0), png.at(0, 1)], [RED, [0x28, 0x32, 0x3c, 255]]);
}

#[test]
fn a_transparent_background_gives_straight_alpha() {
    let sandbox = Sandbox::with_scene(
        "size = [2, 1]\nbackground = \"transparent\"\n[[sprite]]\nsize = [1, 1]\ncolor = \"#ff804080\"",
    );
    sandbox.run("render scene.toml -o out.png").succeeds();
    let png = sandbox.png("out.png");
    let mut errors = png.at(0, 0).into_iter().zip([255, 128, 64, 128]).map(|(a, b)| a.abs_diff(b));
    assert!(errors.all(|error| error <= 1), "{:?}", png.at(0, 0));
    assert_eq!(png.at(1, 0)[3], 0);
}

#[test]
fn an_exr_holds_linear_light_from_before_tone_mapping() {
    let sandbox = Sandbox::with_scene(
        r#"
        size = [3, 2]
        background = "transparent"
        ambient = { linear = [4, 0.5, 0.125] }
        output = { tone_map = "reinhard" }
        sprite = [{ size = [1, 1], position = [2, 0] }]
        "#,
    );
    sandbox.run("render scene.toml -o out.exr").succeeds();
    let image = read_first_rgba_layer_from_file(
        sandbox.path("out.exr"),
        |size, _| vec![vec![[0.0_f32; 4]; size.width()]; size.height()],
        |rows, Vec2(x, y), pixel: (f32, f32, f32, f32)| rows[y][x] = pixel.into(),
    );
    let rows = image.unwrap().layer_data.channel_data.pixels;
    for (found, expected) in rows[0][2].into_iter().zip([4.0, 0.5, 0.125, 1.0]) {
        assert!((found / expected - 1.0).abs() < 0.005, "{rows:?}");
    }
    assert_eq!(rows[1], [[0.0; 4]; 3]);
}

#[test]
fn a_sequence_starts_at_the_time_and_steps_by_the_rate() {
    let sandbox = Sandbox::with_scene(RUNNER);
    sandbox.run("render scene.toml -o a/b/run-####.png --time -1 --frames 3 --fps 0.5").succeeds();
    let names = sandbox.list("a/b");
    assert_eq!(names, ["run-0000.png", "run-0001.png", "run-0002.png"]);
    let red_at = |name| sandbox.png(&format!("a/b/{name}")).pixels.iter().position(|&p| p == RED);
    assert_eq!(names.iter().map(red_at).collect::<Vec<_>>(), [Some(1), Some(3), Some(5)]);
}

#[test]
fn a_frame_of_a_sequence_equals_that_frame_alone() {
    let sandbox = Sandbox::with_scene(RUNNER);
    sandbox.run("render scene.toml -o ##.exr --frames 3 --fps 1").succeeds();
    sandbox.run("render scene.toml -o alone.exr --time 2").succeeds();
    assert_eq!(sandbox.read("02.exr"), sandbox.read("alone.exr"));
    assert_ne!(sandbox.read("01.exr"), sandbox.read("alone.exr"));
}

#[test]
fn size_and_set_replace_the_scenes_values() {
    let sandbox = Sandbox::with_scene("size = [8, 8]\nbackground = \"blue\"");
    sandbox.run("render scene.toml -o out.png --size 3x2 --set background=red").succeeds();
    let png = sandbox.png("out.png");
    assert_eq!((png.size, png.pixels), ([3, 2], vec![RED; 6]));
}

#[test]
fn a_picture_that_is_taller_than_any_texture_is_drawn_whole() {
    let sandbox = Sandbox::with_scene(
        "size = [8, 40000]
        sprite = [{ size = [8, 40000] }]
        light = [{ position = [4, 0], reach = 40000 }]",
    );
    for name in ["out.png", "out.apng"] {
        sandbox.run(&format!("render scene.toml -o {name}")).succeeds();
        let png = sandbox.png(name);
        assert_eq!(png.size, [8, 40_000]);
        for y in 0..40_000 {
            let light = (1.0 - ((y as f32 + 0.5) / 40_000.0).powi(2)).powi(2);
            let expected = 255.0 * rushlight::srgb_from_linear(light);
            assert!((f32::from(png.at(4, y)[0]) - expected).abs() < 1.5, "row {y}");
        }
    }
    let bloom = "render scene.toml -o out.png --set bloom.strength=1";
    sandbox.run(bloom).fails(2, &["bloom", "8×40000"]);
    sandbox.run("render scene.toml -o out.exr --size 20000x20000").fails(2, &["write a .png"]);
    assert_eq!(sandbox.list("."), ["out.apng", "out.png", "scene.toml"]);
}

#[test]
fn a_scale_gives_the_same_picture_larger() {
    let flat = "camera = { center = [20, 14], zoom = 2.4 }
        sprite = [{ size = [30, 20], color = 'tan' }]
        light = [{ position = [22, 12], reach = 20 }]
        pinhole = { center = [20, 20], radius = 18, color = 'navy' }";
    let deep = "mesh = [{ shape = 'cube' }]
        flare = [{ position = [1.5, 1, 0], probe = 6, ghosts = [{ size = 20 }] }]";
    for scene in [flat, &format!("pixel_art = true\n{flat}"), deep] {
        let sandbox = Sandbox::with_scene(&format!("size = [64, 48]\n{scene}"));
        sandbox.run("render scene.toml -o 1.png").succeeds();
        sandbox.run("render scene.toml -o 3.png --scale 3").succeeds();
        let (small, large) = (sandbox.png("1.png"), sandbox.png("3.png"));
        assert_eq!(large.size, [192, 144]);
        let differs = |&(x, y): &(u32, u32)| {
            small
                .at(x, y)
                .iter()
                .zip(large.at(3 * x + 1, 3 * y + 1))
                .any(|(a, b)| a.abs_diff(b) > 8)
        };
        // Edges are smoothed over one pixel at any size.
        let count = (0..64 * 48).map(|at| (at % 64, at / 64)).filter(differs).count();
        assert!(count < 150, "{count} pixels differ in {scene}");
    }
    let sandbox = Sandbox::with_scene("pixel_art = true");
    sandbox.run("render scene.toml -o a.png --scale 1.5").fails(2, &["--scale", "whole"]);
    sandbox.run("render scene.toml -o a.png --scale 1000").fails(2, &["too large"]);
}

#[test]
fn a_blank_picture_is_warned_of_only_where_it_is_drawn() {
    for (scene, advice) in [
        ("[[light]]", Some("[[sprite]]")),
        ("[fog]\n[[sprite]]\nsize = [4, 4]", Some("[[viewer]]")),
        ("[[light]]\nhaze = { keys = [[0, 0], [1, 1]] }", None),
        ("[fog]\nreveal = [[0, 0, 4, 4]]", None),
    ] {
        let sandbox = Sandbox::with_scene(&format!("size = [4, 4]\n{scene}"));
        let said = sandbox.run("render scene.toml -o a.png").succeeds().stderr;
        assert!(advice.map_or(said.is_empty(), |it| said.contains(it)), "{scene}: {said}");
        for command in ["check scene.toml", "bake light scene.toml -o a.exr"] {
            assert_eq!(sandbox.run(command).succeeds().stderr, "");
        }
    }
}
