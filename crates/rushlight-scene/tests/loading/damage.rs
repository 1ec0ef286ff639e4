//! A damaged file is refused with its name, or gives frames that can be drawn. It never panics.

use crate::support::{Project, frame_at, layer, tmx};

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

pub fn damaged(text: &str, random: &mut fastrand::Rng) -> Vec<u8> {
    const NUMBERS: [&str; 9] =
        ["0", "-1", "1e-30", "1e30", "nan", "16384", "9999999", "4294967295", "0.5"];
    let mut bytes = text.as_bytes().to_vec();
    let at = random.usize(..bytes.len());
    match random.u8(0..6) {
        0 => bytes.truncate(at),
        1 => bytes[at] = random.u8(..),
        2 => drop(bytes.drain(at..(at + random.usize(1..20)).min(bytes.len()))),
        _ => {
            for _ in 0..random.u8(1..3) {
                let digits = (0..bytes.len()).filter(|&at| bytes[at].is_ascii_digit());
                let start = random.choice(digits.collect::<Vec<_>>()).unwrap();
                let length = bytes[start..].iter().take_while(|it| it.is_ascii_digit()).count();
                bytes.splice(start..start + length, random.choice(NUMBERS).unwrap().bytes());
            }
        }
    }
    bytes
}

#[test]
fn damaged_files_are_refused_or_drawable() {
    let xml = tmx(TILES, &(layer("a", "1,2,3,4,5,6,7,8,0,0,0,2") + LAYERS));
    let walls = ["size=[64, 48]", "map.0.occluders=[{}, { shape = 'alpha' }]"];
    let project = Project::new();
    let mut random = fastrand::Rng::with_seed(4);
    for (name, text, overrides) in [
        ("a.toml", SCENE, &[][..]),
        ("b.toml", WORLD, &[]),
        ("a.tmx", &xml, &walls),
        ("a.tmj", JSON, &walls),
    ] {
        project.write(name, text).load(name, overrides).unwrap();
        for _ in 0..1000 {
            match project.write(name, damaged(text, &mut random)).load(name, overrides) {
                Ok(scene) => drop([0.3, -7.0, 1e9].map(|time| frame_at(&scene, time))),
                Err(error) => assert!(error.to_string().contains(name), "{error}"),
            }
        }
    }
}
