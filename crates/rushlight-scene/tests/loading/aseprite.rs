use glam::uvec2;
use rushlight_scene::{Error, Scene};

use crate::{
    aseprite_writer::*,
    support::{self, Project, assert_refused, frame_at, sprite_texels, tmx},
    torment::torment_well,
};

const RED: [u8; 4] = [255, 0, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];
const CLEAR: [u8; 4] = [0; 4];

fn load(bytes: &[u8], overrides: &[&str]) -> Result<Scene, Error> {
    Project::new().write("art.aseprite", bytes).load("art.aseprite", overrides)
}

fn texels(bytes: &[u8], overrides: &[&str]) -> Vec<[u8; 4]> {
    sprite_texels(&load(bytes, overrides).unwrap(), 0.0)
}

fn still(size: [u16; 2], bits: u16, chunks: &[Vec<u8>]) -> Vec<u8> {
    file(size, bits, &[frame(100, chunks)])
}

fn dot(layer: u16, x: i16, color: [u8; 4]) -> Vec<u8> {
    cel(layer, [x, 0], [1, 1], &color)
}

/// Four frames whose grey is their number, but the last is linked to the first and lasts longer.
fn counting(direction: u8, repeat: u16) -> Vec<u8> {
    let grey = |value| cel(0, [0, 0], [1, 1], &[value, 255]);
    let first = frame(100, &[plain_layer(), tag("run", [0, 2], direction, repeat), grey(0)]);
    let last = frame(200, &[link(0, 0)]);
    file([1, 1], 16, &[first, frame(100, &[grey(1)]), frame(100, &[grey(2)]), last])
}

/// Tiles of 2×2 greys, plain and flipped each way, and then an empty cell.
fn tiled() -> Vec<u8> {
    let pixels = [[9, 255].repeat(4), vec![1, 255, 2, 255, 3, 255, 4, 255]].concat();
    let map = layer("map", [VISIBLE, TILEMAP, 0, 0, 255]);
    let cells = tilemap(0, &[1, 1 | 256, 1 | 512, 1 | 1024, 1 | 1024 | 256, 0]);
    still([12, 2], 16, &[tileset(2, [2, 2], &pixels), map, cells])
}

fn grouped() -> Vec<u8> {
    let layers = [
        layer("body", [VISIBLE, GROUP, 0, 0, 128]),
        layer("skin", [VISIBLE, IMAGE, 1, 0, 255]),
        layer("shirt", [VISIBLE, IMAGE, 1, 0, 255]),
        layer("kit", [0, GROUP, 0, 0, 255]),
        layer("hat", [VISIBLE, IMAGE, 1, 0, 255]),
        layer("skin", [0, IMAGE, 1, 0, 255]),
        layer("reference", [VISIBLE | 64, IMAGE, 0, 0, 255]),
    ];
    let cels = [dot(1, 0, RED), dot(2, 0, BLUE), dot(4, 1, RED), dot(5, 1, BLUE), dot(6, 1, RED)];
    still([2, 1], 32, &[&layers[..], &cels].concat())
}

#[test]
fn a_file_on_its_own_is_whole_and_transparent() {
    let scene = load(&grouped(), &[]).unwrap();
    let (frame, camera) = support::view_at(&scene, 0.0);
    assert_eq!((scene.size(), camera.zoom, frame.background.a), (uvec2(2, 1), 1.0, 0.0));
    support::assert_near(camera.center, [1.0, 0.5]);
    assert_eq!(support::view_at(&load(&grouped(), &["size=[8, 8]"]).unwrap(), 0.0).1.zoom, 4.0);
}

#[test]
fn the_transparent_index_is_opaque_only_in_the_background() {
    for (flags, expected) in [(VISIBLE, CLEAR), (VISIBLE | 8, RED)] {
        let layer = layer("art", [flags, IMAGE, 0, 0, 255]);
        let chunks = [palette(&[RED, BLUE]), layer, cel(0, [-1, 0], [4, 1], &[1, 0, 1, 0])];
        assert_eq!(texels(&still([2, 1], 8, &chunks), &[]), [expected, BLUE]);
    }
}

#[test]
fn groups_fade_as_one_and_layers_can_be_picked() {
    assert_eq!(texels(&grouped(), &[]), [[0, 0, 255, 128], CLEAR]);
    for (name, expected) in [
        ("kit", [CLEAR, RED]),
        ("kit/skin", [CLEAR, BLUE]),
        ("shirt", [BLUE, CLEAR]),
        ("skin", [RED, BLUE]),
    ] {
        assert_eq!(texels(&grouped(), &[&format!("sprite.0.layer={name}")]), expected, "{name}");
    }
}

#[test]
fn a_z_index_lifts_a_cel() {
    let chunks = [plain_layer(), plain_layer(), cel(0, [0, 1], [1, 1], &RED), dot(1, 0, BLUE)];
    assert_eq!(texels(&still([1, 1], 32, &chunks), &[]), [RED]);
}

#[test]
fn every_blend_mode_follows_its_formula() {
    // [200, 100, 50] below [60, 120, 180], by the formulas of CSS compositing.
    let expected: [[u8; 3]; 19] = [
        [60, 120, 180],
        [47, 47, 35],
        [213, 173, 195],
        [171, 94, 71],
        [60, 100, 50],
        [200, 120, 180],
        [255, 189, 170],
        [21, 0, 0],
        [94, 94, 134],
        [177, 96, 76],
        [140, 20, 130],
        [166, 126, 159],
        [64, 139, 214],
        [185, 105, 65],
        [76, 136, 196],
        [184, 84, 34],
        [255, 220, 230],
        [140, 0, 0],
        [255, 213, 71],
    ];
    for (mode, expected) in (0..).zip(expected) {
        let top = layer("top", [VISIBLE, IMAGE, 0, mode, 255]);
        let above = [60, 120, 180, 255];
        let cels = [dot(0, 0, [200, 100, 50, 255]), cel(1, [0, 0], [2, 1], &above.repeat(2))];
        let found = texels(&still([2, 1], 32, &[&[plain_layer(), top][..], &cels].concat()), &[]);
        let is_near = found[0].iter().zip(expected).all(|(a, b)| a.abs_diff(b) <= 1);
        assert!(is_near, "mode {mode} gives {:?}", found[0]);
        assert_eq!(found[1], above, "mode {mode} has nothing to mix with here");
    }
}

#[test]
fn tiles_flip() {
    let greys: Vec<_> = texels(&tiled(), &[]).iter().map(|texel| texel[0]).collect();
    assert_eq!(greys[..12], [1, 2, 2, 1, 3, 4, 1, 3, 3, 1, 0, 0]);
    assert_eq!(greys[12..], [3, 4, 4, 3, 1, 2, 2, 4, 4, 2, 0, 0]);
}

#[test]
fn tags_play_in_their_direction_and_as_often_as_they_say() {
    let run = "sprite.0.tag=run";
    for (direction, repeat, overrides, expected) in [
        (1, 1, &[][..], "012000120"),
        (0, 0, &[run], "012012012"),
        (0, 2, &[run], "012012222"),
        (1, 1, &[run], "210000000"),
        (2, 0, &[run], "012101210"),
        (2, 1, &[run], "012222222"),
        (2, 3, &[run], "012101222"),
        (3, 2, &[run], "210122222"),
        (1, 1, &[run, "sprite.0.animation={ loop = true, fps = 5 }"], "221100221"),
        (0, 0, &["sprite.0.animation.frames=[2, 3]"], "200200200"),
    ] {
        let scene = load(&counting(direction, repeat), overrides).unwrap();
        let shown = |tenth| sprite_texels(&scene, f64::from(tenth) / 10.0)[0][0].to_string();
        assert_eq!((0..9).map(shown).collect::<String>(), expected, "{overrides:?}");
    }
}

#[test]
fn it_serves_wherever_an_image_does() {
    let project = Project::new();
    let map = tmx("", &support::layer("a", "1,0,0,0,0,0,0,0,0,0,0,0"));
    project.write("map.tmx", map.replace("sheet.png", "tiles.ASE")).write("a.ase", counting(1, 0));
    project.write("tiles.ASE", still([16, 16], 32, &[plain_layer(), dot(0, 0, RED)]));
    let text = r#"map = [{ file = "map.tmx" }]
        viewer = [{ mask = "tiles.ASE" }]
        mesh = [{ shape = "cube", texture = { image = "tiles.ASE" } }]
        sprite = [{ image = "a.ase", tag = "run" }]
        billboard = [{ image = "./a.ase", tag = "run", layer = "art" }, { image = "./a.ase" }]"#;
    let scene = project.write("a.toml", text).load("a.toml", &[]).unwrap();
    let images = &scene.assets().images;
    assert_eq!(images.values().filter(|image| image.rgba()[..4] == RED).count(), 1);
    for (time, grey) in [(0.0, 2), (0.1, 1)] {
        assert_eq!(
            images[frame_at(&scene, time).world3d.unwrap().billboards[0].image].rgba()[0],
            grey
        );
    }
    let frame = frame_at(&scene, 0.1);
    let shared = support::sprites(&frame)[0].image;
    assert_eq!(shared, Some(frame.world3d.unwrap().billboards[1].image));
}

#[test]
fn faults_name_the_file_the_place_and_the_cause() {
    let with = |chunk| still([1, 1], 32, &[plain_layer(), chunk]);
    let nested: Vec<_> = (0..99).map(|level| layer("g", [VISIBLE, GROUP, level, 0, 255])).collect();
    let map = layer("map", [VISIBLE, TILEMAP, 0, 0, 255]);
    for (bytes, cause) in [
        (b"GIF89a".to_vec(), "in the header, the mark of an Aseprite file is missing"),
        (still([20_000, 1], 32, &[]), "over 16384 a side"),
        (with(layer("odd", [VISIBLE, IMAGE, 0, 19, 255])), "\"odd\" has the unknown blend mode 19"),
        (with(dot(7, 0, RED)), "in frame 0, a cel lies in layer 7, which is missing, near byte"),
        (with(link(0, 0)), "linked to frame 0"),
        (with(cel(0, [0, 0], [65_535, 65_535], &RED)), "unpack to over 1024 MiB"),
        (with(cel(0, [0, 0], [1, 1], &vec![0; 1 << 20])), "do not unpack to 4 bytes"),
        (still([1, 1], 32, &nested), "nest over 64 deep"),
        (
            still([1, 1], 32, &[map, tilemap(0, &[1])]),
            "the tiles of the layer \"map\" are not in it",
        ),
    ] {
        assert_refused(load(&bytes, &[]), &["art.aseprite", cause]);
    }
    assert_refused(load(&grouped(), &["sprite.0.layer=shrit"]), &["no such layer", "`shirt`?"]);
    assert_refused(load(&counting(0, 0), &["sprite.0.tag=rum"]), &["no such tag", "`run`?"]);
}

#[test]
fn damaged_aseprite_files_are_refused_or_drawable() {
    let indexed = still([2, 1], 8, &[palette(&[RED]), plain_layer(), cel(0, [0, 0], [1, 1], &[1])]);
    for whole in [grouped(), tiled(), counting(2, 3), indexed] {
        torment_well(Project::new().write("a.ase", whole), "a.ase", &[]);
    }
}
