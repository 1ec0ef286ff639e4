//! A damaged file is refused with its name, or gives frames that can be drawn. It never panics.

use rushlight_core::{FogMemory, Rect};

use crate::{
    support::{Project, layer, tmx},
    torment::{torment_all, torment_well},
};

const SCENE: &str = r##"size = [64, 48]
camera = { center = { follow = "a", offset = [1, 2] }, zoom = { keys = [[0, 1], [2, 3]] } }
occluder = [{ rect = [1, 2, 3, 4] }, { line = [[0, 1], [2, 3]] }, { circle = [1, 2, 3], height = 4 }]
[[sprite]]
name = "a"
image = "sheet.png"
rect = [1, 2, 3, 4]
position = { base = [1, 2], orbit = 3, period = 4, phase = 0.5 }
[[sprite]]
image = "sheet.png"
animation = { grid = [8, 8], margin = 1, spacing = 2, from = 1, to = 5, fps = 12 }
[[light]]
color = { base = "#ff8800", flicker = 0.2, rate = 3, seed = 1 }
cone = { direction = 1, inner = 2, outer = { base = 3, sine = 4, period = 5 } }
[[light]]
sun = { direction = 1, elevation = 2, softness = 3 }
image = "sheet.png"
scale = [1, 2]
[[light]]
line = [[1, 2], [3, 4]]
falloff = { curve = [[0, 1], [1, 0]] }
"##;

const WORLD: &str = r#"peel_layers = 2
camera3d = { eye = { base = [0, 1, 0], orbit = 3, period = 4 }, target = [0, 1, 0], fov = 9 }
billboard = [{ image = "sheet.png", rect = [1, 2, 3, 4], size = [1, 2], scale = 3, alpha = 0.5 }]
light3d = [{ kind = "spot", direction = [0, 1, 0], cone = { inner = 1, outer = 2 }, softness = 1 }]
flare = [{ position = { base = [1, 2, 3], flicker = 1, rate = 2 } }]
[[mesh]]
vertices = [[0, 0, 0], [1, 0, 0], [0, 1, 0]]
triangles = [[0, 1, 2]]
scale = { base = 1, sine = [1, 2, 3], period = 4 }
bump_map = { pattern = "noise", scale = 2, rotation = { keys = [[0, 1], [2, 3]] }, height = 1 }
"#;

const TILES: &str = r#"<tileoffset x="1" y="2"/><tile id="1" class="light"><objectgroup>
<object x="1" y="1" width="4" height="6"><ellipse/></object></objectgroup>
<animation><frame tileid="2" duration="90"/></animation></tile>"#;

const LAYERS: &str = r#"<group opacity="0.5" offsetx="3" parallaxx="1"><objectgroup name="b">
<object gid="2" x="1" y="2" width="3" height="4" rotation="5"/>
<object x="1" y="2"><polygon points="0,0 5,0 5,5"/></object></objectgroup></group>
<imagelayer repeatx="1" parallaxy="2"><image source="sheet.png" trans="000000"/></imagelayer>"#;

const JSON: &str = r#"{"orientation":"hexagonal","hexsidelength":8,"infinite":true,"width":2,
"height":1,"tilewidth":16,"tileheight":16,"tilesets":[{"firstgid":1,"image":"sheet.png","margin":1,
"spacing":2,"tilewidth":8,"tileheight":8,"tilerendersize":"grid"}],"layers":[{"type":"tilelayer",
"chunks":[{"x":-2,"y":3,"width":2,"height":1,"data":[1,2]}]},{"type":"objectgroup","objects":[
{"type":"light","x":1,"properties":[{"name":"reach","value":9}]},{"polyline":[{"x":0,"y":0},
{"x":4,"y":4}]}]}]}"#;

#[test]
fn damaged_files_are_refused_or_drawable() {
    let xml = tmx(TILES, &(layer("a", "1,2,3,4,5,6,7,8,0,0,0,2") + LAYERS));
    let walls = ["size=[64, 48]", "map.0.occluders=[{}, { shape = 'alpha' }]"];
    let project = Project::new();
    for (name, text, overrides) in [
        ("a.toml", SCENE, &[][..]),
        ("b.toml", WORLD, &[]),
        ("a.tmx", &xml, &walls),
        ("a.tmj", JSON, &walls),
    ] {
        torment_well(project.write(name, text), name, overrides);
    }
}

#[test]
fn damaged_palettes_and_saved_fog_are_refused_or_drawable() {
    let mut memory = FogMemory::default();
    memory.reveal(Rect::new(-9.0, 0.0, 20.0, 40.0)).unwrap();
    for (table, name, contents) in [
        ("palette", "a.gpl", &b"GIMP Palette\nName: a\n#\n1 2 3 dark\n255 9 0\n7 7 7\n"[..]),
        ("palette", "a.pal", b"JASC-PAL\r\n0100\r\n3\r\n1 2 3\r\n255 9 0\r\n7 7 7\r\n"),
        ("palette", "a.hex", b"010203\n#ff0900\nabcdef\n"),
        ("palette", "a.txt", b"; paint.net\nFF010203\n80ff0900\n"),
        ("fog", "a.fog", &memory.to_bytes()),
    ] {
        let project = Project::new();
        project.write(name, contents).write("a.toml", format!("{table}.file = '{name}'\n"));
        torment_well(&project, "a.toml", &[]);
    }
}

#[test]
fn damaged_examples_are_refused_or_drawable() {
    let examples = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples");
    assert!(torment_all(examples.as_ref(), 20) >= 10);
}
