//! Draws every LDtk level in the corpus, and compares it with its tiles painted one by one.

use std::{env, fs, path::Path};

use image::RgbaImage;
use rushlight::{Frame, Headless, IVec2, Vec3, ivec2};
use rushlight_scene::{LoadOptions, Scene};
use serde_json::Value;

#[test]
#[ignore = "needs RUSHLIGHT_CORPUS"]
fn every_ldtk_level_matches_its_tiles() {
    let corpus = env::var_os("RUSHLIGHT_CORPUS").expect("RUSHLIGHT_CORPUS is unset");
    let listing = |folder: &Path| fs::read_dir(folder).into_iter().flatten().flatten();
    let files = listing(&Path::new(&corpus).join("ldtk")).flat_map(|it| listing(&it.path()));
    let files = files.map(|it| it.path()).filter(|it| it.extension() == Some("ldtk".as_ref()));
    let (mut headless, mut compared) = (Headless::new().unwrap(), 0);
    for file in files {
        Scene::load(&file).unwrap_or_else(|error| panic!("{error}"));
        let (project, folder) = (read(&file), file.parent().unwrap());
        for level in list(&project["levels"]) {
            let external = level["externalRelPath"].as_str().map(|it| read(&folder.join(it)));
            let level = external.as_ref().unwrap_or(level);
            let name = level["identifier"].as_str().unwrap();
            let mut overrides = vec![
                format!("map.0.level={name}"),
                "ambient=white".to_owned(),
                "background=black".to_owned(),
            ];
            let entities = list(&level["layerInstances"]).filter(|it| it["__type"] == "Entities");
            let hidden = entities.map(|it| it["__identifier"].as_str().unwrap());
            let hidden = hidden.chain(["Level background"]);
            overrides.extend(hidden.map(|it| format!("map.0.layers.{it}.visible=false")));
            let scene = Scene::load_with(&file, &LoadOptions { size: None, overrides }).unwrap();
            let mut frame = Frame::default();
            let camera = scene.fill(0.0, &mut frame);
            let ours = headless.render(scene.assets(), &frame, &camera, scene.size()).unwrap();
            let expected = paint(&project, level, folder);
            assert_eq!(ours.pixels.len(), expected.len());
            let error =
                |(ours, expected): (&[u8; 4], Vec3)| (rgb(*ours) - expected).abs().max_element();
            let worst = ours.pixels.iter().zip(expected).map(error).fold(0.0, f32::max);
            assert!(worst <= 1.0, "{} {name} is off by {worst}", file.display());
            compared += 1;
        }
    }
    assert!(compared >= 21, "only {compared} levels were found");
}

/// A level's cells and tiles over black, in sRGB from 0 to 255.
fn paint(project: &Value, level: &Value, folder: &Path) -> Vec<Vec3> {
    let size = pair(&level["pxWid"], &level["pxHei"]);
    let mut canvas = vec![Vec3::ZERO; size.element_product() as usize];
    for layer in list(&level["layerInstances"]).rev().filter(|layer| layer["visible"] == true) {
        let (side, columns) = pair(&layer["__gridSize"], &layer["__cWid"]).into();
        let offset = pair(&layer["__pxTotalOffsetX"], &layer["__pxTotalOffsetY"]);
        let mut stamp = |corner: IVec2, opacity: f64, texel: &dyn Fn(IVec2) -> [u8; 4]| {
            let opacity = (opacity * layer["__opacity"].as_f64().unwrap()) as f32;
            for step in (0..side * side).map(|index| ivec2(index % side, index / side)) {
                let (at, texel) = (corner + offset + step, texel(step));
                if at.min_element() >= 0 && at.cmplt(size).all() {
                    let pixel = &mut canvas[(at.y * size.x + at.x) as usize];
                    *pixel = pixel.lerp(rgb(texel), opacity * f32::from(texel[3]) / 255.0);
                }
            }
        };
        let Some(path) = layer["__tilesetRelPath"].as_str() else {
            let mut defs = list(&project["defs"]["layers"]);
            let def = defs.find(|def| def["uid"] == layer["layerDefUid"]).unwrap();
            for (value, index) in list(&layer["intGridCsv"]).zip(0..) {
                if let Some(it) = list(&def["intGridValues"]).find(|it| it["value"] == *value) {
                    let color = u32::from_str_radix(&it["color"].as_str().unwrap()[1..], 16);
                    let color = (color.unwrap() << 8 | 255).to_be_bytes();
                    stamp(ivec2(index % columns, index / columns) * side, 1.0, &|_| color);
                }
            }
            continue;
        };
        let sheet: RgbaImage = image::open(folder.join(path)).unwrap().into();
        for tile in list(&layer["autoLayerTiles"]).chain(list(&layer["gridTiles"])) {
            let [px, src] = ["px", "src"].map(|key| pair(&tile[key][0], &tile[key][1]));
            let flips = [1, 2].map(|bit| tile["f"].as_u64().unwrap() & bit != 0);
            stamp(px, tile["a"].as_f64().unwrap(), &|step| {
                let at = src + IVec2::select(flips.into(), side - 1 - step, step);
                sheet[at.as_uvec2().into()].0
            });
        }
    }
    canvas
}

fn read(path: &Path) -> Value {
    serde_json::from_slice(&fs::read(path).unwrap()).unwrap()
}

fn list(value: &Value) -> std::slice::Iter<'_, Value> {
    value.as_array().unwrap().iter()
}

fn pair(x: &Value, y: &Value) -> IVec2 {
    [x, y].map(|it| it.as_i64().unwrap() as i32).into()
}

fn rgb([r, g, b, _]: [u8; 4]) -> Vec3 {
    [r, g, b].map(f32::from).into()
}
