//! The same map, saved in each way that Tiled can, gives the same scene.

use std::io::Write;

use base64::{Engine, engine::general_purpose::STANDARD};
use flate2::{
    Compression,
    write::{GzEncoder, ZlibEncoder},
};
use rushlight_core::{Color, Tile, ivec2};
use rushlight_scene::Scene;
use ruzstd::encoding::{CompressionLevel, compress_to_vec};
use serde_json::json;

use crate::support::{Project, assert_near, assert_refused, frame_at, map, tile_layers, tmx};

fn base64(compression: &str, bytes: &[u8]) -> String {
    let mut packed = Vec::new();
    match compression {
        "zlib" => ZlibEncoder::new(&mut packed, Compression::fast()).write_all(bytes).unwrap(),
        "gzip" => GzEncoder::new(&mut packed, Compression::fast()).write_all(bytes).unwrap(),
        "zstd" => packed = compress_to_vec(bytes, CompressionLevel::Fastest),
        _ => packed = bytes.to_vec(),
    }
    STANDARD.encode(packed)
}

/// The global ids, with flags, of a 4×3 layer of `sheet.png`.
fn gids(scene: &Scene) -> Vec<u32> {
    let layer = &scene.assets().tile_layers[tile_layers(&frame_at(scene, 0.0))[0].layer];
    let gid = |Tile { kind, flip_x, flip_y, transpose, .. }| {
        let place = scene.assets().tilesets[layer.tileset()].kinds[kind as usize].rect.min / 16;
        let flags = u32::from(flip_x) << 31 | u32::from(flip_y) << 30 | u32::from(transpose) << 29;
        flags | (1 + place.x + 4 * place.y)
    };
    (0..12).map(|cell| layer.get(ivec2(cell % 4, cell / 4)).map_or(0, gid)).collect()
}

fn tmj(layers: serde_json::Value, tileset: serde_json::Value) -> String {
    json!({
        "type": "map", "orientation": "orthogonal", "width": 4, "height": 3,
        "tilewidth": 16, "tileheight": 16, "tilesets": [tileset], "layers": layers,
    })
    .to_string()
}

#[test]
fn every_encoding_gives_the_same_cells() {
    let mut random = fastrand::Rng::with_seed(2);
    let mut gid = || match random.u32(0..=8) {
        0 => 0,
        id => id | random.u32(0..8) << 29,
    };
    let expected: Vec<u32> = (0..12).map(|_| gid()).collect();
    let bytes: Vec<u8> = expected.iter().flat_map(|gid| gid.to_le_bytes()).collect();
    let csv = expected.iter().map(u32::to_string).collect::<Vec<_>>().join(",\r\n");
    let elements: String = expected.iter().map(|gid| format!(r#"<tile gid="{gid}"/>"#)).collect();
    let xml = |data: String| tmx("", &format!(r#"<layer width="4" height="3">{data}</layer>"#));
    let tileset = json!({ "firstgid": 1, "image": "sheet.png", "tilewidth": 16, "tileheight": 16 });
    let json = |mut layer: serde_json::Value| {
        layer["type"] = "tilelayer".into();
        tmj(json!([layer]), tileset.clone())
    };
    let mut texts = vec![
        xml(format!(r#"<data encoding="csv">{csv}</data>"#)),
        xml(format!("<data>{elements}</data>")),
        xml(format!(
            r#"<data encoding="csv"><chunk x="0" width="4" height="3">{csv}</chunk></data>"#
        )),
        json(json!({ "data": expected })),
        json(json!({ "data": Vec::from_iter(expected.iter().map(|&gid| f64::from(gid))) })),
        json(json!({ "chunks": [{ "x": 0, "y": 0, "width": 4, "height": 3, "data": expected }] })),
    ];
    for packing in ["", "zlib", "gzip", "zstd"] {
        let data = base64(packing, &bytes);
        texts.push(xml(format!(
            "<data encoding='base64' compression='{packing}'>\n {data}\n</data>"
        )));
        texts.push(json(json!({ "data": data, "encoding": "base64", "compression": packing })));
    }
    for text in texts {
        assert_eq!(gids(&map(&text, &[]).unwrap()), expected, "{text}");
        assert_eq!(gids(&map(&format!("\u{feff}{text}"), &[]).unwrap()), expected, "{text}");
    }
}

#[test]
fn a_layers_type_is_understood_or_refused_but_never_left_out() {
    let tileset = json!({ "firstgid": 1, "image": "sheet.png", "tilewidth": 16, "tileheight": 16 });
    let data = [3; 12];
    let load = |kind| map(&tmj(json!([{ "type": kind, "data": data }]), tileset.clone()), &[]);
    assert_eq!(gids(&load(" TileLayer ").unwrap()), data);
    assert_refused(load("tilelayer."), &["`type`", "did you mean `tilelayer`"]);
}

#[test]
fn a_text_object_in_json_loads_and_is_no_wall() {
    let tileset = json!({ "firstgid": 1, "image": "sheet.png", "tilewidth": 16, "tileheight": 16 });
    let objects = json!([
        { "width": 16, "height": 16, "text": { "text": "Hello World", "wrap": true } },
        { "x": 32, "width": 16, "height": 16 },
    ]);
    let layers = json!([{ "type": "objectgroup", "name": "a", "objects": objects }]);
    let scene = map(&tmj(layers, tileset), &["map.0.occluders=['a']"]).unwrap();
    let is_wall = |x: f32| frame_at(&scene, 0.0).is_in_wall([x, 8.0].into(), scene.assets());
    assert_eq!([8.0, 40.0].map(is_wall), [false, true]);
}

#[test]
fn a_decompression_bomb_is_refused() {
    let data = base64("zlib", &vec![0; 1 << 22]);
    let layer = format!("<layer><data encoding='base64' compression='zlib'>{data}</data></layer>");
    assert_refused(map(&tmx("", &layer), &[]), &["more than its 4×3"]);
}

#[test]
fn maps_tilesets_and_templates_mix_their_formats() {
    let tileset =
        json!({ "name": "t", "image": "../sheet.png", "tilewidth": 16, "tileheight": 16 });
    let template = r##"<template><tileset firstgid="5" source="t.tsj"/>
        <object gid="6" type="Light" width="16" height="16"><properties>
          <property name="color" type="color" value="#ff00ff00"/>
          <property name="reach" type="float" value="10"/>
        </properties></object></template>"##;
    let properties = json!([
        { "name": "reach", "type": "int", "value": 70 },
        { "name": "cone", "type": "class", "value": { "direction": 45, "outer": 90 } },
    ]);
    let object =
        json!({ "template": "parts\\torch.tx", "x": 32, "y": 32, "properties": properties });
    let layers = json!([{ "type": "objectgroup", "objects": [object] }]);
    let project = Project::new();
    project.write("parts/t.tsj", tileset.to_string()).write("parts/torch.tx", template);
    project.write("map.tmj", tmj(layers, json!({ "firstgid": 1, "source": "parts/t.tsj" })));
    let scene = project.load("map.tmj", &[]).unwrap();
    let light = &frame_at(&scene, 0.0).lights[0];
    assert_near(light.position, [40.0, 24.0]);
    assert_eq!((light.reach, light.color), (70.0, Color::srgb8(0, 255, 0)));
    assert_eq!(light.cone.map(|cone| (cone.direction, cone.outer)), Some((45.0, 90.0)));
    assert_eq!(scene.files().len(), 4);
}
