//! `rushlight new`.

use std::{fs, path::Path};

use serde_json::{Value, json};

use crate::{
    examples::{EXAMPLES, scenes_in},
    sandbox::{Outcome, Sandbox},
};

const FLOOR: [u32; 9] = [1; 9];
/// A wall right through the middle of the map.
const PARTITION: [u32; 9] = [0, 2, 0, 0, 2, 0, 0, 2, 0];

/// A folder with a map of 3×3 cells of 16 px, with these layers and things said of its tiles.
fn with_map(name: &str, layers: &[(&str, [u32; 9])], tiles: Value) -> Sandbox {
    let sandbox = Sandbox::with_scene("");
    image::RgbaImage::from_pixel(32, 16, [200; 4].into()).save(sandbox.path("a.png")).unwrap();
    let layers: Value = layers
        .iter()
        .map(|(name, data)| json!({ "type": "tilelayer", "name": name, "data": data }))
        .collect();
    let map = json!({ "type": "map", "orientation": "orthogonal", "width": 3, "height": 3,
        "tilewidth": 16, "tileheight": 16, "layers": layers, "tilesets": [{ "firstgid": 1,
        "name": "Sheet", "image": "a.png", "tilewidth": 16, "tileheight": 16, "tiles": tiles }] });
    sandbox.write(name, map.to_string());
    sandbox
}

fn text(sandbox: &Sandbox, name: &str) -> String {
    String::from_utf8(sandbox.read(name)).unwrap()
}

#[test]
fn every_example_is_listed_and_works_where_it_is_written() {
    let sandbox = Sandbox::with_scene("");
    let listing = sandbox.run_without_gpu("new").succeeds().stdout;
    let schema = sandbox.run("schema").succeeds().stdout;
    for original in scenes_in(Path::new(EXAMPLES)) {
        let name = original.file_stem().unwrap().to_str().unwrap();
        let line = listing.lines().find(|line| line.starts_with(&format!("  {name} ")));
        assert!(line.is_some_and(|line| line.ends_with('.')), "{name} in {listing}");

        sandbox.run_without_gpu(&format!("new {name}")).succeeds();
        assert_eq!(sandbox.run(&format!("check {name}/{name}.toml")).succeeds().stderr, "");
        let written = text(&sandbox, &format!("{name}/{name}.toml"));
        assert!(written.starts_with("#:schema ./rushlight.schema.json\n"));
        assert!(written.ends_with(&fs::read_to_string(&original).unwrap()));
        assert_eq!(text(&sandbox, &format!("{name}/rushlight.schema.json")), schema);
    }
}

#[test]
fn nothing_is_overwritten() {
    let sandbox = Sandbox::with_scene("mine");
    sandbox.run("new dungeon -o scene.toml").fails(2, &["scene.toml already exists", "-o"]);
    sandbox.write("tiles.png", "mine");
    sandbox.run("new dungeon -o a.toml").fails(2, &["tiles.png already exists"]);
    assert_eq!(sandbox.list(""), ["scene.toml", "tiles.png"]);

    sandbox.write("rushlight.schema.json", "mine");
    sandbox.run("new glass -o a.toml").succeeds();
    sandbox.run("new glass -o b.toml").succeeds();
    for name in ["scene.toml", "tiles.png", "rushlight.schema.json"] {
        assert_eq!(text(&sandbox, name), "mine");
    }
}

#[test]
fn bad_sources_write_nothing() {
    let sandbox = Sandbox::with_scene("");
    sandbox.run("new dungon").fails(2, &["dungon is neither a map", "did you mean `dungeon`?"]);
    sandbox.run("new lighthouse").fails(2, &["  dungeon "]);
    sandbox.run("new lost.tmx -o deep/a.toml").fails(2, &["cannot read lost.tmx"]);
    sandbox.run("new dungeon -o a.png").fails(2, &["does not end in .toml"]);
    assert_eq!(sandbox.list(""), ["scene.toml"]);
}

#[test]
fn the_torch_stands_in_the_open_and_the_walls_cast_shadows() {
    let sandbox = with_map("map.tmj", &[("Floor", FLOOR), ("Stone walls", PARTITION)], json!([]));
    sandbox.run_without_gpu("new map.tmj -o lit/deep/a.toml").succeeds();
    let scene = text(&sandbox, "lit/deep/a.toml");
    assert!(
        scene.contains("file = \"../../map.tmj\"") && scene.contains("# \"Floor\","),
        "{scene}"
    );

    let outcome = sandbox.run("probe lit/deep/a.toml 8,24 40,24 --json").succeeds();
    assert_eq!(outcome.stderr, "");
    let answer: Value = serde_json::from_str(&outcome.stdout).unwrap();
    let [left, right] = [0, 1].map(|index| answer["points"][index]["light"][0].as_f64().unwrap());
    assert!(left.max(right) > 0.8 && (0.05..0.15).contains(&left.min(right)), "{left} {right}");
}

#[test]
fn walls_are_guessed_from_the_likeliest_name_that_works() {
    let collides = json!([{ "id": 1, "properties": [{ "name": "collides", "value": true }] }]);
    let shaped = json!([{ "id": 1, "objectgroup": { "objects": [{ "width": 8, "height": 8 }] } }]);
    for (layers, tiles, expected) in [
        ([("Floor", FLOOR), ("Walls", PARTITION)], collides, r#"[{ property = "collides" }]"#),
        ([("Obstacles", PARTITION), ("Walls", PARTITION)], json!([]), r#"["Walls"]"#),
        ([("Walls", [0; 9]), ("Solid", PARTITION)], json!([]), r#"["Solid"]"#),
        ([("Wall", FLOOR), ("Things", PARTITION)], shaped, r#"[{ shape = "collision" }]"#),
        ([("Sky", FLOOR), ("platforms", PARTITION)], json!([]), r#"["platforms"]"#),
        ([("Ground", FLOOR), ("Platforms", PARTITION)], json!([]), r#"["Platforms"]"#),
        (
            [("Ground", PARTITION), ("Platforms", PARTITION)],
            json!([]),
            r#"["Ground", "Platforms"]"#,
        ),
        ([("Walls", PARTITION), ("Platforms", PARTITION)], json!([]), r#"["Walls", "Platforms"]"#),
        ([("Ground", PARTITION), ("Things", PARTITION)], json!([]), "nothing casts a shadow"),
        ([("Floor", FLOOR), ("Things", PARTITION)], json!([]), "nothing casts a shadow"),
    ] {
        let sandbox = with_map("map.tmj", &layers, tiles);
        let said = sandbox.run("new map.tmj").succeeds().stdout;
        assert!(said.contains(expected), "{said}");
        sandbox.run("check map.toml").succeeds();
    }
}

#[test]
fn what_stands_is_guessed_from_names_and_from_the_view() {
    let written = |orientation: &str, names: [&str; 2]| {
        let layers = [("Floor", FLOOR), (names[0], PARTITION), (names[1], PARTITION)];
        let sandbox = with_map("map.tmj", &layers, json!([]));
        sandbox.write("map.tmj", text(&sandbox, "map.tmj").replace("orthogonal", orientation));
        sandbox.run("new map.tmj").succeeds();
        sandbox.run("check map.toml").succeeds();
        text(&sandbox, "map.toml")
    };
    let wood = written("orthogonal", ["Trees", "Tree tops"]);
    for line in [
        "sort_by_y = true ",
        r#"    { layer = "Trees", shape = "alpha" },"#,
        r#"layers."Trees" = { sort_by_y = true }"#,
        r#"layers."Tree tops" = { z = 1 }"#,
    ] {
        assert!(wood.contains(&format!("\n{line}")), "{wood}");
    }
    assert!(
        written("isometric", ["Rugs", "Walls"])
            .contains(r#"layers."Walls" = { sort_by_y = true }"#)
    );
    for flat in [["Trees", "Platforms"], ["Rugs", "Walls"]] {
        assert!(!written("orthogonal", flat).contains("sort_by_y = true"));
    }
}

#[test]
fn tileds_background_colour_becomes_a_surface() {
    let sandbox = with_map("map.tmj", &[("Walls", PARTITION)], json!([]));
    let map = text(&sandbox, "map.tmj").replacen('{', r##"{"backgroundcolor":"#0000ff","##, 1);
    sandbox.write("map.tmj", map);
    sandbox.run("new map.tmj").succeeds();
    sandbox.run("render map.toml -o lit.png --scale 0.1").succeeds();
    assert!(sandbox.png("lit.png").pixels.iter().any(|&[red, _, blue, _]| blue > 150 && red < 50));
}

#[test]
fn the_torch_stands_in_a_level_and_not_between_two() {
    let level = |x| {
        json!({ "identifier": "A", "worldX": x, "pxWid": 64, "pxHei": 64,
        "__bgColor": "#808080", "layerInstances": [] })
    };
    let sandbox = Sandbox::with_scene("");
    let project = json!({ "worldLayout": "Free", "defs": { "layers": [] }, "levels": [level(0), level(128)] });
    sandbox.write("a.ldtk", project.to_string());
    sandbox.run("new a.ldtk").succeeds();
    sandbox.run("render a.toml -o a.png --size 8x8").succeeds();
    assert!(sandbox.png("a.png").at(4, 4)[0] > 100);
}

#[test]
fn a_ladder_in_an_int_grid_is_no_wall() {
    let value = |name| json!({ "identifier": name, "color": "#808080" });
    let grid = json!({ "layerDefUid": 1, "__cWid": 3, "__cHei": 1, "__gridSize": 16,
        "intGridCsv": [1, 2, 3] });
    let project = json!({
        "defs": { "layers": [{ "uid": 1, "identifier": "Collisions", "type": "IntGrid",
            "intGridValues": [value("dirt"), value("ladder"), value("stone")] }] },
        "levels": [{ "identifier": "A", "pxWid": 48, "pxHei": 16, "layerInstances": [grid] }],
    });
    let sandbox = Sandbox::with_scene("");
    sandbox.write("a.ldtk", project.to_string());
    sandbox.run("new a.ldtk").succeeds();
    assert!(text(&sandbox, "a.toml").contains(r#"{ int_grid = "Collisions", ids = [1, 3] },"#));
    sandbox.run("check a.toml").succeeds();
}

/// An LDtk level of one row, with dirt at one end and water at the other, and one entity.
fn with_project(entity_layer: &str, color: &str, background: &str) -> Sandbox {
    let value = |name| json!({ "identifier": name, "color": color });
    let enemy =
        json!({ "__identifier": "Slime", "defUid": 3, "px": [20, 4], "width": 8, "height": 8 });
    let layers = json!([
        { "layerDefUid": 2, "__cWid": 9, "__cHei": 1, "__gridSize": 16, "entityInstances": [enemy] },
        { "layerDefUid": 1, "__cWid": 9, "__cHei": 1, "__gridSize": 16,
            "intGridCsv": [1, 0, 0, 0, 0, 0, 0, 0, 2] },
    ]);
    let project = json!({
        "defs": { "entities": [{ "uid": 3, "identifier": "Slime", "width": 8, "height": 8 }], "layers": [
            { "uid": 2, "identifier": entity_layer, "type": "Entities" },
            { "uid": 1, "identifier": "Level", "type": "IntGrid",
                "intGridValues": [value("dirt"), value("water")] },
        ] },
        "levels": [{ "identifier": "A", "pxWid": 144, "pxHei": 16, "__bgColor": background,
            "layerInstances": layers }],
    });
    let sandbox = Sandbox::with_scene("");
    sandbox.write("a.ldtk", project.to_string());
    sandbox
}

#[test]
fn the_only_int_grid_is_the_walls_and_entities_are_not() {
    for layer in ["Enemies", "Entities", "Colliders"] {
        let said = with_project(layer, "#808080", "#000000").run("new a.ldtk").succeeds().stdout;
        assert!(said.contains(r#"= [{ int_grid = "Level", ids = [1] }]"#), "{said}");
    }
}

#[test]
fn collision_shapes_bring_no_objects_along() {
    let shaped = json!([{ "id": 1, "objectgroup": { "objects": [{ "width": 8, "height": 8 }] } }]);
    for (tiles, expected) in [
        (shaped, r#"= [{ layer = "Things", shape = "collision" }]"#),
        (json!([]), "nothing casts a shadow"),
    ] {
        let sandbox = with_map("map.tmj", &[("Floor", FLOOR), ("Things", PARTITION)], tiles);
        let mut map: Value = serde_json::from_slice(&sandbox.read("map.tmj")).unwrap();
        let objects = json!([{ "id": 1, "x": 2, "y": 2, "width": 8, "height": 8 }]);
        let layer = json!({ "type": "objectgroup", "name": "Zones", "objects": objects });
        map["layers"].as_array_mut().unwrap().push(layer);
        sandbox.write("map.tmj", map.to_string());
        let said = sandbox.run("new map.tmj").succeeds().stdout;
        assert!(said.contains(expected), "{said}");
    }
}

#[test]
fn only_a_dark_picture_gets_more_exposure() {
    let (bright, dark) = ("#e0d0b0", "#202028");
    for (art, background, exposure) in [(bright, dark, 1), (dark, bright, 1), (dark, dark, 3)] {
        let sandbox = with_project("Entities", art, background);
        sandbox.run("new a.ldtk").succeeds();
        let scene = text(&sandbox, "a.toml");
        assert!(scene.contains(&format!("\nexposure = {exposure} ")), "{scene}");
    }

    // Dark tiles under a bright image, which is all that shows.
    let sandbox = with_map("map.tmj", &[("Floor", FLOOR)], json!([]));
    for (name, level) in [("a.png", 30), ("b.png", 220)] {
        let color = [level, level, level, 255].into();
        image::RgbaImage::from_pixel(48, 48, color).save(sandbox.path(name)).unwrap();
    }
    let mut map: Value = serde_json::from_slice(&sandbox.read("map.tmj")).unwrap();
    let layer = json!({ "type": "imagelayer", "name": "Painting", "image": "b.png" });
    map["layers"].as_array_mut().unwrap().push(layer);
    sandbox.write("map.tmj", map.to_string());
    sandbox.run("new map.tmj").succeeds();
    assert!(text(&sandbox, "map.toml").contains("\nexposure = 1 "));
}

#[test]
fn names_stay_text() {
    let odd = "\"]\r\n[[flare]]\n# \\ ''' \u{7f} {file} 墙";
    let layers = [(odd, FLOOR), (&format!("walls {odd}"), PARTITION)];
    let sandbox = with_map("it's #1 = {é}.tmj", &layers, json!([]));
    Outcome::of(sandbox.command("new -o a.toml").arg("it's #1 = {é}.tmj")).succeeds();
    let contents = "valid: 1280x720, 2 tile layers, 1 light, 1 wall set\n";
    assert!(sandbox.run("check a.toml").succeeds().stdout.ends_with(contents));

    // Every suggestion works once its # is taken away.
    let mut scene = text(&sandbox, "a.toml");
    for start in ["\"", "{", "[", "position", "reach", "strength", "levels"] {
        for indent in ["\n", "\n    "] {
            scene = scene.replace(&format!("{indent}# {start}"), &format!("{indent}{start}"));
        }
    }
    sandbox.write("a.toml", scene);
    assert!(sandbox.run("check a.toml").succeeds().stdout.contains("1 light, 1 viewer, 1 wall"));
}

#[test]
fn a_map_that_nearly_fits_a_zoom_gets_it() {
    let sandbox = Sandbox::with_scene("");
    sandbox.run("new dungeon").succeeds();
    sandbox.run("new dungeon/dungeon.tmx -o a.toml").succeeds();
    assert!(text(&sandbox, "a.toml").contains("\nzoom = 3\n"));
}
