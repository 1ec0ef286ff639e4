//! Past a limit, the program refuses within a cap on its memory, and does not hang.
#![cfg(target_os = "linux")]

use std::{fs::File, io::Write};

use base64::{Engine, engine::general_purpose::STANDARD};
use flate2::{
    Compression,
    write::{GzEncoder, ZlibEncoder},
};

use crate::sandbox::Sandbox;

/// For what is refused on sight. The bombs unpack to twice this.
const SMALL: u64 = 256 << 20;
/// For what is refused only once a limit's worth has been read.
const LARGE: u64 = 3 << 30;
const IMAGE: &[u8] = include_bytes!("../../../../examples/dungeon/tiles.png");

#[track_caller]
fn refuses(cap: u64, files: &[(&str, &[u8])], words: &[&str]) {
    let sandbox = Sandbox::with_scene("");
    files.iter().for_each(|(name, contents)| sandbox.write(name, contents));
    sandbox.run_capped(&format!("--as={cap}"), &format!("check {}", files[0].0)).fails(2, words);
}

/// A deflate stream of `start` and then 512 MiB of zeros, in the wrapping that `packer` writes.
/// A flushed stretch of zeros can be repeated, which is quicker than packing them all.
fn bomb<W: Write>(mut packer: W, start: &[u8], packed: fn(&W) -> &Vec<u8>) -> Vec<u8> {
    packer.write_all(start).unwrap();
    let [first, second] = [(); 2].map(|()| {
        packer.write_all(&vec![0; 1 << 20]).and_then(|()| packer.flush()).unwrap();
        packed(&packer).len()
    });
    [&packed(&packer)[..first], &packed(&packer)[first..second].repeat(511)].concat()
}

fn zlib_bomb(start: &[u8]) -> Vec<u8> {
    bomb(ZlibEncoder::new(Vec::new(), Compression::default()), start, ZlibEncoder::get_ref)
}

fn map(side: u32, contents: &str) -> Vec<u8> {
    let size = format!(r#"width="{side}" height="{side}" tilewidth="1" tileheight="1""#);
    format!(r#"<map orientation="orthogonal" {size}>{contents}</map>"#).into()
}

fn png(side: u32, color: png::ColorType, chunks: &[(&[u8; 4], &[u8])]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, side, side);
    encoder.set_color(color);
    let mut writer = encoder.write_header().unwrap();
    for (kind, contents) in chunks {
        writer.write_chunk(png::chunk::ChunkType(**kind), contents).unwrap();
    }
    drop(writer);
    file
}

#[test]
fn packed_layers_are_unpacked_no_further_than_their_size() {
    let gzip = bomb(GzEncoder::new(Vec::new(), Compression::default()), &[], GzEncoder::get_ref);
    // A window of 2^(10 + `window`) bytes, and blocks that each repeat a zero 131,072 times.
    let zstd = |window: u8| {
        [&[0x28, 0xb5, 0x2f, 0xfd, 0, window << 3][..], &[2, 0, 0x10, 0].repeat(4096)].concat()
    };
    for (compression, packed) in
        [("zlib", zlib_bomb(&[])), ("gzip", gzip), ("zstd", zstd(7)), ("zstd", zstd(31))]
    {
        let data = format!(r#"encoding="base64" compression="{compression}""#);
        let layer = format!("<layer><data {data}>{}</data></layer>", STANDARD.encode(packed));
        refuses(SMALL, &[("a.tmx", &map(4, &layer))], &["a.tmx", "the cells of layer"]);
        refuses(SMALL, &[("a.tmx", &map(16_000, &layer))], &["a.tmx", "33554432 cells"]);
    }
}

#[test]
fn other_bombs_do_not_go_off() {
    let image = png(60_000, png::ColorType::Rgba, &[(b"IDAT", &zlib_bomb(&[]))]);
    refuses(SMALL, &[("a.toml", b"[[sprite]]\nimage = 'a.png'"), ("a.png", &image)], &["16384"]);

    let fog = [b"RUSHFOG\n\x01\0\0\0", &zlib_bomb(&2_f32.to_le_bytes())[..]].concat();
    refuses(SMALL, &[("a.toml", b"fog.file = 'a.fog'"), ("a.fog", &fog)], &["a.fog", "damaged"]);

    let words = |words: &[u16]| words.iter().flat_map(|it| it.to_le_bytes()).collect::<Vec<_>>();
    let block = |body: &[&[u8]]| {
        [&(body.concat().len() as u32 + 4).to_le_bytes()[..], &body.concat()].concat()
    };
    for (side, cause) in [(4, "do not unpack to 64 bytes"), (65_535, "over 1024 MiB")] {
        let layer = block(&[&words(&[0x2004, 1]), &[0; 16]]);
        let kind = [&[0; 7][..], &words(&[2]), &[0; 7]].concat();
        let cel = block(&[&words(&[0x2005]), &kind, &words(&[side; 2]), &zlib_bomb(&[])]);
        let frame = block(&[&words(&[0xf1fa, 2, 100, 0, 0, 0]), &layer, &cel]);
        let file = block(&[&words(&[0xa5e0, 1, 4, 4, 32]), &[0; 114], &frame]);
        refuses(SMALL, &[("a.ase", &file)], &["a.ase", cause]);
    }

    // An accessor with no buffer view is that many zeros.
    let model = r#"{"asset": {"version": "2.0"}, "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [{"componentType": 5126, "type": "VEC3", "count": 4000000000}]}"#;
    refuses(SMALL, &[("a.gltf", model.as_bytes())], &["a.gltf", "it makes over"]);

    let entity = |n| format!(r#"<!ENTITY e{n} "{}">"#, format!("&e{};", n - 1).repeat(10));
    let entities: String = (1..12).map(entity).collect();
    let doctype = format!(r#"<!DOCTYPE map [<!ENTITY e0 "ha">{entities}]>"#);
    let laughs = [doctype.into(), map(4, r#"<objectgroup name="&e11;"/>"#)].concat();
    refuses(SMALL, &[("a.tmx", &laughs)], &["a.tmx", "e11"]);
}

#[test]
fn deep_nesting_does_not_overflow_the_stack() {
    let deep = |open: &str, close: &str| open.repeat(100_000) + &close.repeat(100_000);
    for (name, text) in [
        ("a.tmx", format!("<map>{}</map>", deep("<group>", "</group>"))),
        ("a.tmj", deep(r#"{"type": "group", "layers": ["#, "]}")),
        ("a.ldtk", format!(r#"{{"defs": {}}}"#, deep("[", "]"))),
        ("a.gltf", format!(r#"{{"extras": {}}}"#, deep("[", "]"))),
        ("a.toml", format!("size = {}", deep("[", "]"))),
        ("a.toml", format!("size = {}", deep("{ a = [", "] }"))),
        ("a.toml", format!("{}a = 1", "a.".repeat(100_000))),
        ("a.toml", format!("[{}a]", "a.".repeat(100_000))),
    ] {
        refuses(SMALL, &[(name, text.as_bytes())], &[name]);
    }
    for shader in [
        format!("let a = {};", deep("(", ")")),
        format!("let a = {}1;", "- ".repeat(100_000)),
        format!("let a = {}1;", "1 + ".repeat(100_000)),
        format!("let a = pixel{};", ".yx".repeat(100_000)),
        format!("{}{{}}", "if false {} else ".repeat(100_000)),
    ] {
        let shader = format!("fn effect(pixel: vec2f) -> vec4f {{ {shader} return vec4(); }}");
        let files = [("a.toml", &b"[[pass]]\nfile = 'a.wgsl'"[..]), ("a.wgsl", shader.as_bytes())];
        refuses(SMALL, &files, &["a.wgsl"]);
    }
}

#[test]
fn what_names_itself_in_a_circle_is_refused() {
    let tileset = r#"<tileset firstgid="1" source="a.tsx"/>"#;
    let shaped = r#"<tileset><tile id="0"><objectgroup><object template="a.tx"/></objectgroup>
        </tile></tileset>"#;
    let template = format!("<template>{tileset}<object/></template>");
    let files =
        [("a.tmx", &*map(4, tileset)), ("a.tsx", shaped.as_ref()), ("a.tx", template.as_ref())];
    refuses(SMALL, &files, &["include each other"]);

    let nodes =
        br#"{"asset": {"version": "2.0"}, "nodes": [{"children": [1]}, {"children": [0]}]}"#;
    refuses(SMALL, &[("a.gltf", nodes)], &["a.gltf", "cycle"]);

    let sprite =
        |name, leader| format!("[[sprite]]\nname = '{name}'\nposition.follow = '{leader}'\n");
    let scene = sprite("a", "b") + &sprite("b", "a");
    refuses(SMALL, &[("a.toml", scene.as_bytes())], &["a.toml", "follow"]);
}

#[test]
fn large_files_are_refused_alone_and_together() {
    refuses(SMALL, &[("a.toml", &b"[[light]]\n".repeat(2_000_000))], &["a.toml", "16 MiB"]);
    let zeros = format!(r#"{{"extras": [{}0]}}"#, "0,".repeat(10_000_000));
    refuses(SMALL, &[("a.gltf", zeros.as_bytes())], &["a.gltf", "4194304 values"]);
    refuses(
        LARGE,
        &[("a.tmx", &map(4, &"<a/>".repeat(20_000_000)))],
        &["a.tmx", "4194304 elements"],
    );

    let name = |index| format!("{index}.png");
    let scene: String = (0..99).map(|it| format!("[[sprite]]\nimage = '{}'\n", name(it))).collect();
    let sandbox = Sandbox::with_scene(&scene);
    for (length, cause) in [(257 << 20, "larger than 256 MiB"), (255 << 20, "reads over 2 GiB")] {
        for index in 0..99 {
            // What follows a PNG's end is not decoded, and takes no room on the disk.
            let mut file = File::create(sandbox.path(&name(index))).unwrap();
            file.write_all(IMAGE).unwrap();
            file.set_len(length).unwrap();
        }
        sandbox.run_capped(&format!("--as={}", 2 * SMALL), "check scene.toml").fails(2, &[cause]);
    }

    let layer = zlib_layer(&vec![0; 4 * 4000 * 4000]);
    let scene = b"[[map]]\nfile = 'a.tmx'\n".repeat(999);
    refuses(SMALL, &[("a.toml", &scene), ("a.tmx", &map(4000, &layer))], &["33554432 cells"]);
}

fn zlib_layer(cells: &[u8]) -> String {
    let mut packer = ZlibEncoder::new(Vec::new(), Compression::fast());
    let data = STANDARD.encode(packer.write_all(cells).and_then(|()| packer.finish()).unwrap());
    format!(r#"<layer><data encoding="base64" compression="zlib">{data}</data></layer>"#)
}

#[test]
fn what_a_small_map_copies_is_counted() {
    let objects = |object: &str| format!("<objectgroup>{}</objectgroup>", object.repeat(99_999));
    let template = format!(r#"<template><object class="{}"/></template>"#, "a".repeat(1 << 20));
    let copies = map(4, &objects(r#"<object template="a.tx"/>"#));
    refuses(LARGE, &[("a.tmx", &copies), ("a.tx", template.as_bytes())], &["a.tmx", "1 GiB"]);

    let group =
        format!(r#"<group name="{}">{}</group>"#, "a".repeat(1 << 20), objects("").repeat(9999));
    refuses(SMALL, &[("a.tmx", &map(4, &group))], &["a.tmx", "1024 bytes"]);

    let walled = ("a.toml", &b"[[map]]\nfile = 'a.tmx'\noccluders = [{}]"[..]);
    let tileset = r#"<tileset firstgid="1"><tile id="0" class="light"><image source="a.png"/></tile>
        </tileset>"#;
    let layer = zlib_layer(&1_u32.to_le_bytes().repeat(3000 * 3000));
    let (lights, image) = (map(3000, &format!("{tileset}{layer}")), ("a.png", IMAGE));
    refuses(LARGE, &[("a.tmx", &lights), image], &["a.tmx", "1 GiB"]);

    let sky = r#"<imagelayer repeatx="1" repeaty="1"><image source="a.png"/></imagelayer>"#;
    refuses(SMALL, &[("a.tmx", &map(4, &sky.repeat(99_999))), image], &["a.tmx", "1 GiB"]);

    let vast = map(4, &objects(r#"<object width="16000" height="16000"/>"#));
    refuses(LARGE, &[walled, ("a.tmx", &vast)], &["a.tmx", "square tiles"]);
}

#[test]
fn a_small_scene_cannot_ask_for_endless_work() {
    refuses(SMALL, &[("a.toml", b"[[viewer]]\nreach = 30000")], &["a.toml", "fog cells"]);
    refuses(SMALL, &[("a.toml", &b"[[viewer]]\nreach = 9000\n".repeat(99))], &["fog cells"]);
    refuses(SMALL, &[("a.toml", b"fog.reveal = [[0, 0, 60000, 60000]]")], &["reveal", "fog cells"]);

    let sandbox =
        Sandbox::with_scene("[[viewer]]\nposition = { base = [0, 0], flicker = 99, rate = 1 }");
    for (arguments, cause) in [
        ("probe scene.toml 0,0 --time 1000000", "3600 s"),
        ("probe scene.toml 0,0 --time 3000 --set viewer.0.reach=9000", "fog cells"),
        ("render scene.toml -o ##.png --frames 99999999", "--frames"),
        ("render scene.toml -o ##.png --frames 999999 --size 9000x9000", "pixels"),
        ("render scene.toml -o ##.png --frames 99999 --fps 0.001", "86400 s"),
    ] {
        sandbox.run_capped(&format!("--as={SMALL}"), arguments).fails(2, &[cause]);
    }
}
