use exr::prelude::read_first_rgba_layer_from_file;
use rushlight::{linear_from_srgb, srgb_from_linear};
use serde_json::{Value, json};

use crate::sandbox::{Png, Sandbox};

const ROOM: &str = r##"
size = [96, 64]
ambient = "#303848"
sprite = [
    { size = [96, 64], color = "#b09070" },
    { size = [20, 30], position = [60, 8], color = "#4070c0" },
]
occluder = [{ rect = [40, 24, 8, 16] }]
light = [{ position = [24, 32], color = "#ffd090", intensity = 1.8, reach = 90, radius = 3 }]
"##;

fn bake(sandbox: &Sandbox, arguments: &str, name: &str) -> Png {
    sandbox.run(&format!("bake {arguments} -o {name}")).succeeds();
    sandbox.png(name)
}

/// The most by which `mix` of the unlit art and a pixel's place misses the lit picture, in bytes.
fn greatest_miss(sandbox: &Sandbox, mix: impl Fn(f32, usize, usize) -> f32) -> f32 {
    sandbox.run("render scene.toml -o lit.png").succeeds();
    sandbox.run("render scene.toml -o art.png --set darkness.opacity=0").succeeds();
    let (lit, art) = (sandbox.png("lit.png").pixels, sandbox.png("art.png").pixels);
    let places = (0..lit.len()).flat_map(|at| [0, 1, 2].map(|channel| (at, channel)));
    let misses = places.map(|(at, channel)| {
        let mixed = mix(f32::from(art[at][channel]) / 255.0, at, channel).min(1.0);
        ((mixed * 255.0).round() - f32::from(lit[at][channel])).abs()
    });
    misses.fold(0.0, f32::max)
}

fn in_linear_light(art: f32, light: f32) -> f32 {
    srgb_from_linear(linear_from_srgb(art) * light)
}

#[test]
fn each_recipe_gives_the_lit_picture_from_the_unlit_art() {
    let sandbox = Sandbox::with_scene(ROOM);
    let map = bake(&sandbox, "light scene.toml --range 2", "light.png").pixels;
    let stored = |at: usize, channel: usize| linear_from_srgb(f32::from(map[at][channel]) / 255.0);
    assert!(
        greatest_miss(&sandbox, |art, at, it| in_linear_light(art, stored(at, it) * 2.0)) <= 2.0
    );

    let map = bake(&sandbox, "light scene.toml --range 4.67", "doubled.png").pixels;
    let miss = greatest_miss(&sandbox, |art, at, it| art * f32::from(map[at][it]) / 255.0 * 2.0);
    assert!(miss <= 8.0, "{miss}");
}

#[test]
fn the_gamemaker_recipe_makes_a_moving_light_as_bright_as_the_renderer_does() {
    let page = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/bake.md");
    let page = std::fs::read_to_string(page).unwrap();
    let call = page.lines().find(|line| line.contains("draw_sprite_ext(spr_lamp")).unwrap();
    let alpha: f32 = call.trim_end_matches(");").rsplit(' ').next().unwrap().parse().unwrap();

    let sandbox = Sandbox::with_scene(
        "size = [48, 48]\nsprite = [{ size = [48, 48], color = '#b09070' }]\n\
         light = [{ position = [24, 24], reach = 24 }]\ndither = { levels = 4, pattern = 'bayer4' }",
    );
    let lamp = bake(&sandbox, "sprite --reach 24", "lamp.png").pixels;
    let miss = greatest_miss(&sandbox, |art, at, channel| {
        let [color, level] = [channel, 3].map(|it| f32::from(lamp[at][it]) / 255.0);
        2.0 * art * color * level * alpha
    });
    assert!(miss <= 8.0, "{miss}");
}

#[test]
fn an_exr_holds_bounced_light_and_light_above_one() {
    // Its own glow is in no light map, so it lies out of view.
    let glowing = r#"{ size = [6, 6], position = [80, 66], color = "orange", emissive = 4 },"#;
    let scene = ROOM.replace("sprite = [", &format!("gi = {{}}\nsprite = [{glowing}"));
    let sandbox = Sandbox::with_scene(&scene);
    sandbox.run("bake light scene.toml -o light.exr").succeeds();
    let image = read_first_rgba_layer_from_file(
        sandbox.path("light.exr"),
        |size, _| vec![[0.0; 3]; size.area()],
        |map, at, (r, g, b, _): (f32, f32, f32, f32)| map[at.y() * 96 + at.x()] = [r, g, b],
    );
    let map = image.unwrap().layer_data.channel_data.pixels;
    assert!(greatest_miss(&sandbox, |art, at, it| in_linear_light(art, map[at][it])) <= 1.0);
    assert!(map[32 * 96 + 24][0] > 1.8 && map[63 * 96 + 83][0] > 0.8);
}

#[test]
fn an_area_is_baked_whatever_the_camera_and_the_fog() {
    let sandbox = Sandbox::with_scene(ROOM);
    let whole = bake(&sandbox, "light scene.toml --no-ambient", "whole.png");
    let aside = "--set camera.zoom=9 --set fog={} --no-ambient";
    let part = bake(&sandbox, &format!("light scene.toml {aside} --area -4,10,70x40"), "part.png");
    assert_eq!(part.size, [70, 40]);
    assert!((0..66).all(|x| part.at(x + 4, 5)[1].abs_diff(whole.at(x, 15)[1]) <= 1));
    assert_eq!(whole.at(60, 32), [0, 0, 0, 255]);
    assert_eq!(bake(&sandbox, "light scene.toml --area 0,0,9x8 --scale 0.5", "a.png").size, [5, 4]);
    assert_eq!(bake(&sandbox, "light scene.toml --size 8x6 --scale 0.5", "a.png").size, [4, 3]);
}

#[test]
fn light_that_a_png_cuts_off_is_warned_of() {
    let sandbox = Sandbox::with_scene(ROOM);
    let warning = sandbox.run("bake light scene.toml -o light.png").succeeds().stderr;
    assert!(warning.contains("light reaches 1.83, but is cut off at 1"), "{warning}");
    assert_eq!(sandbox.run("bake light scene.toml -o light.png --range 2").succeeds().stderr, "");
}

#[test]
fn a_light_map_wider_than_any_texture_is_drawn_in_pieces() {
    let sandbox = Sandbox::with_scene(
        "light = [{ position = [50, 2], reach = 40 }, { position = [39950, 2], reach = 40, intensity = 2 }]",
    );
    let bake_area = |area: &str| format!("bake light scene.toml -o a.png --area {area}");
    let warning = sandbox.run(&bake_area("0,0,40000x4")).succeeds().stderr;
    assert!(warning.contains("light reaches 2.00"), "{warning}");
    let whole = sandbox.png("a.png");
    assert_eq!(whole.size, [40000, 4]);
    for left in [0, 39900] {
        sandbox.run(&bake_area(&format!("{left},0,100x4"))).succeeds();
        let part = sandbox.png("a.png");
        assert!(part.at(50, 2)[0] > 250);
        assert!((0..100).all(|x| part.at(x, 2)[0].abs_diff(whole.at(left + x, 2)[0]) <= 1));
    }
    sandbox.run_without_gpu(&bake_area("0,0,70000x4")).fails(2, &["a.png", "65535 a side"]);
}

#[test]
fn occluders_are_merged_without_a_gpu() {
    let sandbox = Sandbox::with_scene(
        "occluder = [{ rect = [0, 0, 10.3, 8] }, { rect = [5, 0, 15, 8] }, { line = [[1, 2], [3, 4]] }]",
    );
    sandbox.run_without_gpu("bake occluders scene.toml -o out/walls.json").succeeds();
    let report: Value = serde_json::from_slice(&sandbox.read("out/walls.json")).unwrap();
    let [solid, line] = &report["outlines"].as_array().unwrap()[..] else { panic!("{report}") };
    let corners = solid["points"].as_array().unwrap();
    let expected = [[0.0, 0.0], [20.0, 0.0], [20.0, 8.0], [0.0, 8.0]].map(|it| json!(it));
    assert!(corners.len() == 4 && expected.iter().all(|it| corners.contains(it)), "{solid}");
    let points = [[1.0, 2.0], [3.0, 4.0]];
    let tint = [0.0; 3];
    assert_eq!(
        *line,
        json!({ "kind": "line", "points": points, "height": null, "tint": tint, "layers": 1 })
    );
}

#[test]
fn each_cell_of_a_sheet_gets_its_own_bevel() {
    let sandbox = Sandbox::with_scene("size = [35, 18]\nbackground = 'white'");
    sandbox.run("render scene.toml -o sheet.png").succeeds();
    let grid = "normals sheet.png --grid 16x16 --margin 1 --spacing 1";
    let normals = bake(&sandbox, grid, "normals.png");
    assert_eq!([normals.at(9, 9), normals.at(17, 9)], [[128, 128, 255, 255]; 2]);
    assert!(normals.at(16, 9)[0] > 180 && normals.at(18, 9)[0] < 76 && normals.at(9, 1)[1] > 180);
    assert!(bake(&sandbox, &format!("{grid} --green-down"), "down.png").at(9, 1)[1] < 76);
}

#[test]
fn a_light_sprite_has_as_many_levels_as_were_asked_for() {
    let sandbox = Sandbox::with_scene("");
    let sprite = bake(&sandbox, "sprite --reach 24 --levels 4 --color #ff0000", "lamp.png");
    assert_eq!((sprite.size, sprite.at(24, 24)), ([48, 48], [255, 0, 0, 255]));
    let mut colors = sprite.pixels;
    colors.sort_unstable();
    colors.dedup();
    assert_eq!(colors, [[0; 4], [255, 0, 0, 156], [255, 0, 0, 213], [255, 0, 0, 255]]);
}

#[test]
fn mistakes_are_refused_and_write_nothing() {
    let sandbox = Sandbox::with_scene(ROOM);
    sandbox.write("cube.toml", "[[mesh]]\nshape = 'cube'");
    for (arguments, word) in [
        ("light scene.toml -o out.gif", ".png or .exr"),
        ("light scene.toml -o out.png --range 0", "--range"),
        ("light scene.toml -o out.png --area 1,2,3,4", "0,0,1280x720"),
        ("light scene.toml -o out.png --area 0,0,99999x9", "the limit is"),
        ("light cube.toml -o out.png", "only a 2D scene"),
        ("occluders scene.toml -o scene.toml", ".json"),
        ("normals missing.png -o out.png", "missing.png"),
        ("sprite -o out.png --levels 1", "levels"),
        ("sprite -o out.png --color blurple", "blurple"),
    ] {
        sandbox.run(&format!("bake {arguments}")).fails(2, &[word]);
    }
    assert_eq!(sandbox.list(""), ["cube.toml", "scene.toml"]);
}
