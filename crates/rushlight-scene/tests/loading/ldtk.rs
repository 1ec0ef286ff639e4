//! LDtk projects: their tiles, worlds, walls, entities and errors.

use rushlight_core::{Layers, TexelRect, glam::dvec2, ivec2, uvec2, vec2};
use rushlight_scene::{Error, MapTile, Scene};
use serde_json::{Value, json};

use crate::{
    support::{Project, assert_near, assert_refused, frame_at, sprites, tile_layers},
    torment::torment_well,
};

/// A level of 4×2 cells, with an entity layer over an IntGrid over a tile layer.
fn level(name: &str) -> Value {
    let layer = |uid, key: &str, content| json!({ "layerDefUid": uid, "__cWid": 4, "__cHei": 2, "__gridSize": 16, key: content });
    let tiles = json!([
        { "px": [0, 0], "src": [0, 0], "f": 0 },
        { "px": [0, 0], "src": [16, 0], "f": 1, "a": 0.5 },
        { "px": [20, 0], "src": [32, 0], "f": 2 },
        { "px": [32, 0], "src": [16, 16], "f": 0 },
    ]);
    let door = json!({ "__identifier": "Door", "defUid": 5, "px": [8, 16], "width": 40,
        "height": 16, "__tile": { "tilesetUid": 4, "x": 16, "y": 0, "w": 16, "h": 16 } });
    json!({ "identifier": name, "worldX": 100, "worldY": -50, "pxWid": 64, "pxHei": 32,
        "layerInstances": [
            layer(1, "entityInstances", json!([door])),
            layer(2, "intGridCsv", json!([1, 0, 3, 1, 0, 0, 0, 0])),
            layer(3, "gridTiles", tiles),
        ] })
}

fn project() -> Value {
    let values = json!([
        { "value": 1, "identifier": "stone", "color": "#102030" },
        { "value": 3, "identifier": "water", "color": "#0000ff" },
    ]);
    json!({ "worldLayout": "LinearHorizontal", "levels": [level("A")], "defs": {
        "layers": [
            { "uid": 1, "identifier": "Things", "type": "Entities", "parallaxFactorX": 0 },
            { "uid": 2, "identifier": "Walls", "type": "IntGrid", "intGridValues": values },
            { "uid": 3, "identifier": "Floor", "type": "Tiles", "tilesetDefUid": 4 },
        ],
        "tilesets": [{ "uid": 4, "identifier": "Sheet", "relPath": "sheet.png", "tileGridSize": 16,
            "enumTags": [{ "enumValueId": "Solid", "tileIds": [5] }] }],
        "entities": [{ "uid": 5, "width": 16, "height": 16, "nineSliceBorders": [4, 4, 4, 4] }],
    } })
}

/// The project with these values put in, each named by a JSON pointer.
fn changed(changes: &[(&str, Value)]) -> Value {
    let mut project = project();
    for (pointer, value) in changes {
        let (owner, key) = pointer.rsplit_once('/').unwrap();
        project.pointer_mut(owner).unwrap()[key] = value.clone();
    }
    project
}

pub fn load(changes: &[(&str, Value)], overrides: &[&str]) -> Result<Scene, Error> {
    Project::new().write("a.ldtk", format!("{:#}", changed(changes))).load("a.ldtk", overrides)
}

/// Which cells of the top row are walls.
fn walls(scene: &Scene) -> String {
    let is_wall = |x| scene.assets().walls.values().any(|walls| walls.contains(dvec2(x, 8.0)));
    String::from_iter([8.0, 24.0, 40.0, 56.0].map(|x| if is_wall(x) { '#' } else { '.' }))
}

/// What the sheets hold in a cell, from the bottom up: texel x, flips, shift in x, and opacity.
fn stack(scene: &Scene, x: i32) -> Vec<(u32, [bool; 2], f32, f32)> {
    let sheets = tile_layers(&frame_at(scene, 0.0)).into_iter().filter_map(|placed| {
        let layer = &scene.assets().tile_layers[placed.layer];
        let tile = layer.get(ivec2(x, 0))?;
        let kinds = &scene.assets().tilesets.values().next().unwrap().kinds;
        let texel = kinds[tile.kind as usize].rect.min.x;
        Some((texel, [tile.flip_x, tile.flip_y], placed.position.x, placed.style.color.a))
    });
    sheets.collect()
}

const NO_COLOURS: &str = "map.0.layers.Walls.visible=false";

#[test]
fn tiles_stack_flip_shift_and_fade() {
    let scene = load(&[], &[NO_COLOURS]).unwrap();
    assert_eq!(stack(&scene, 0), [(0, [false; 2], 0.0, 1.0), (16, [true, false], 0.0, 0.5)]);
    assert_eq!(stack(&scene, 1), [(32, [false, true], 4.0, 1.0)]);
    // The last tile overlaps the shifted one, so it must be drawn later.
    let top = tile_layers(&frame_at(&scene, 0.0)).pop().unwrap();
    assert!(scene.assets().tile_layers[top.layer].get(ivec2(2, 0)).is_some());
}

#[test]
fn parallax_scales_a_layer_about_its_level() {
    let changes = [
        ("/defs/layers/0/parallaxFactorX", json!(0.5)),
        ("/defs/layers/0/parallaxScaling", json!(true)),
    ];
    let door = sprites(&frame_at(&load(&changes, &[]).unwrap(), 0.0))[0];
    assert_eq!((door.position.x, door.scale.x, door.style.parallax), (20.0, 0.5, vec2(0.5, 1.0)));
}

#[test]
fn filters_choose_values_tiles_and_entities() {
    for (filter, expected) in [
        ("'Walls'", "#.##"),
        ("{ layer = 'Walls', ids = [3] }", "..#."),
        ("{ int_grid = 'Walls', except_ids = [3] }", "#..#"),
        ("{ property = 'stone' }", "#..#"),
        ("{ property = 'Solid' }", "..#."),
        ("{ tileset = 'Sheet', ids = [1] }", "#..."),
    ] {
        let scene = load(&[], &[&format!("map.0.occluders=[{filter}]")]).unwrap();
        assert_eq!(walls(&scene), expected, "{filter}");
    }
    let raised = [("/levels/0/layerInstances/0/entityInstances/0/px", json!([4, 0]))];
    assert_eq!(walls(&load(&raised, &["map.0.occluders=[{ class = 'Door' }]"]).unwrap()), "###.");
}

#[test]
fn old_int_grids_count_from_zero() {
    let changes = [
        ("/defs/layers/1/intGridValues", json!([{ "color": "#000000" }, { "color": "#ffffff" }])),
        ("/levels/0/layerInstances/1/intGridCsv", Value::Null),
        (
            "/levels/0/layerInstances/1/intGrid",
            json!([{ "coordId": 1, "v": 0 }, { "coordId": 2, "v": 1 }]),
        ),
    ];
    let scene = load(&changes, &["map.0.occluders=[{ int_grid = 'Walls', ids = [1] }]"]).unwrap();
    assert_eq!(walls(&scene), ".#..");
}

#[test]
fn set_tile_changes_values_and_whole_stacks() {
    let two = [("/levels", json!([level("A"), level("B")]))];
    let mut scene = load(&two, &["map.0.occluders=['Walls']", NO_COLOURS]).unwrap();
    scene.set_tile(0, "A/Walls", ivec2(0, 0), None).unwrap();
    scene.set_tile(0, "A/Walls", ivec2(1, 0), Some(MapTile::new("Walls", 3))).unwrap();
    assert_eq!(walls(&scene), ".###");
    scene.set_tile(0, "B/Floor", ivec2(0, 0), None).unwrap();
    scene.set_tile(0, "A/Floor", ivec2(0, 0), Some(MapTile::new("Sheet", 3))).unwrap();
    assert_eq!(stack(&scene, 0), [(48, [false; 2], 0.0, 1.0)]);
    let error = scene.set_tile(0, "Walls", ivec2(0, 0), None).unwrap_err();
    assert!(error.to_string().contains("`A/Walls`"), "{error}");
}

#[test]
fn worlds_are_laid_out_and_chosen() {
    let mut second = level("B");
    second["worldX"] = json!(0);
    let levels = json!([level("A"), second]);
    for (layout, size) in [
        ("LinearHorizontal", uvec2(160, 32)),
        ("LinearVertical", uvec2(64, 96)),
        ("Free", uvec2(164, 32)),
        ("GridVania", uvec2(164, 32)),
    ] {
        let worlds = json!([
            { "identifier": "One", "worldLayout": "Free", "levels": [level("C")] },
            { "identifier": "Two", "worldLayout": layout, "levels": levels },
        ]);
        let changes = [("/levels", json!([])), ("/worlds", worlds)];
        assert_eq!(load(&changes, &["map.0.world=Two"]).unwrap().size(), size);
        assert!(load(&changes, &[]).unwrap().warnings()[0].contains("only `One`"));
        let one = load(&changes, &["map.0.level=A", "map.0.occluders=['Walls']"]).unwrap();
        assert_eq!((one.size(), &*walls(&one)), (uvec2(64, 32), "#.##"));
    }
    let floors = load(&[("/levels", levels), ("/levels/0/worldDepth", json!(1))], &[]).unwrap();
    assert!(floors.warnings()[0].contains("level `A` is at another depth"));
}

#[test]
fn external_levels_and_backgrounds_are_read() {
    let crop = json!({ "topLeftPx": [4, 0], "scale": [2, 2], "cropRect": [0, 8, 20, 16] });
    let main = changed(&[
        ("/levels/0/layerInstances", Value::Null),
        ("/levels/0/externalRelPath", json!("a/A.ldtkl")),
        ("/levels/0/__bgColor", json!("#ff0000")),
        ("/levels/0/bgRelPath", json!("sheet.png")),
        ("/levels/0/__bgPos", crop),
    ]);
    let project = Project::new();
    project.write("a.ldtk", main.to_string());
    assert_refused(project.load("a.ldtk", &[]), &["A.ldtkl", "a.ldtk:1:"]);
    let scene = project.write("a/A.ldtkl", level("A").to_string()).load("a.ldtk", &[]).unwrap();
    assert!(scene.files().contains(&project.path("a/A.ldtkl")));
    let [fill, image, _door] = sprites(&frame_at(&scene, 0.0))[..] else { panic!() };
    assert_eq!((fill.size, fill.style.color.g), (Some(vec2(64.0, 32.0)), 0.0));
    assert_eq!((image.position, image.size), (vec2(4.0, 0.0), Some(vec2(40.0, 32.0))));
    assert_eq!(image.rect, Some(TexelRect::new(0, 8, 20, 16)));
}

#[test]
fn an_entitys_tile_fills_its_box() {
    for (mode, count, rect, position, size) in [
        ("Stretch", 1, [16, 0, 16, 16], [-12.0, 0.0], [40.0, 16.0]),
        ("FitInside", 1, [16, 0, 16, 16], [0.0, 0.0], [16.0, 16.0]),
        ("Cover", 1, [16, 10, 16, 6], [-12.0, 0.0], [40.0, 16.0]),
        ("Repeat", 3, [16, 0, 8, 16], [20.0, 0.0], [8.0, 16.0]),
        ("NineSlice", 18, [20, 4, 8, 8], [16.0, 4.0], [8.0, 8.0]),
    ] {
        let changes = [
            ("/defs/entities/0/tileRenderMode", json!(mode)),
            ("/defs/entities/0/pivotX", json!(0.5)),
            ("/defs/entities/0/pivotY", json!(1)),
        ];
        let pieces = sprites(&frame_at(&load(&changes, &[]).unwrap(), 0.0));
        let ([x, y, width, height], last) = (rect, pieces[pieces.len() - 1]);
        let rect = Some(TexelRect::new(x, y, width, height));
        assert_eq!((pieces.len(), last.rect), (count, rect), "{mode}");
        assert_near(last.position, position);
        assert_near(last.size.unwrap(), size);
    }
}

fn entity(name: &str, fields: Value) -> (&'static str, Value) {
    let fields = fields.as_object().unwrap().iter();
    let fields: Value =
        fields.map(|(name, value)| json!({ "__identifier": name, "__value": value })).collect();
    let entity =
        json!({ "__identifier": name, "defUid": 5, "px": [16, 0], "fieldInstances": fields });
    ("/levels/0/layerInstances/0/entityInstances", json!([entity]))
}

#[test]
fn fields_shape_lights_and_walls() {
    let points = json!([{ "cx": 0, "cy": 0 }, { "cx": 3, "cy": 1 }]);
    let fields = json!({ "line": points, "image": "sheet.png", "shadowed_by_except": ["default"] });
    let (pointer, lamp) = entity("Light", fields);
    let mut inner = level("A");
    *inner.pointer_mut(pointer.strip_prefix("/levels/0").unwrap()).unwrap() = lamp;
    let main = changed(&[
        ("/levels/0/layerInstances", Value::Null),
        ("/levels/0/externalRelPath", json!("a/A.ldtkl")),
    ]);
    let project = Project::new();
    project.write("a.ldtk", main.to_string()).write("a/A.ldtkl", inner.to_string());
    let light = &frame_at(&project.load("a.ldtk", &[]).unwrap(), 0.0).lights[0];
    assert_eq!(light.shape.corners(), [vec2(-16.0, 0.0), vec2(32.0, 16.0)]);
    assert!(light.cookie.is_some() && light.shadowed_by == !Layers::FIRST);

    let scene = load(&[entity("Light", json!({ "Sun_Elevation": 20 }))], &[]).unwrap();
    assert_eq!(frame_at(&scene, 0.0).lights[0].shape.sun().unwrap().elevation, 20.0);

    let fence = entity("Fence", json!({ "occluder_height": 5 }));
    let filters = "map.0.occluders=['Things', { layer = 'Floor', shape = 'alpha', height = 2 }]";
    let scene = load(&[fence], &[filters]).unwrap();
    let heights = frame_at(&scene, 0.0).walls.into_iter().map(|it| it.blocking.height);
    assert_eq!((Vec::from_iter(heights), &*walls(&scene)), (vec![Some(2.0), Some(5.0)], "###."));
}

#[test]
fn entities_shine() {
    let lights = |changes: &[_]| frame_at(&load(changes, &[]).unwrap(), 0.0).lights;
    let fields = json!({ "Reach": 50, "radius": 2, "cone_outer": 70, "fuel": 3, "color": null });
    let tagged = [entity("Torch", fields), ("/defs/entities/0/tags", json!(["Light"]))];
    let light = &lights(&tagged)[0];
    assert_eq!((light.position, light.reach, light.radius), (vec2(24.0, 8.0), 50.0, 2.0));
    assert_eq!(light.cone.unwrap().outer, 70.0);
    assert!(lights(&[entity("Flight", json!({}))]).is_empty());

    let shown = json!([
        { "identifier": "radius", "editorDisplayMode": "RadiusGrid" },
        { "identifier": "intensity", "editorTextSuffix": "%" },
    ]);
    let fields = json!({ "radius": 2.5, "colors": ["#FF0000"], "intensity": 50 });
    let light = &lights(&[entity("SpotLight", fields), ("/defs/entities/0/fieldDefs", shown)])[0];
    assert_eq!((light.reach, light.radius, light.intensity, light.color.g), (40.0, 0.0, 0.5, 0.0));

    let scene = load(&[entity("light", json!({ "flickering": true }))], &[]).unwrap();
    let [a, b] = [0.1, 0.3].map(|time| frame_at(&scene, time).lights[0].intensity);
    assert!(a != b && (a - 1.0).abs() <= 0.25, "{a} {b}");
}

/// The value with each number in it spelled another way.
fn respelled(value: Value, spell: fn(f64) -> Value) -> Value {
    match value {
        Value::Number(number) => spell(number.as_f64().unwrap()),
        Value::Array(items) => items.into_iter().map(|it| respelled(it, spell)).collect(),
        Value::Object(keys) => keys.into_iter().map(|it| (it.0, respelled(it.1, spell))).collect(),
        other => other,
    }
}

#[test]
fn numbers_may_have_a_point_or_be_text() {
    let shown = json!([{ "identifier": "radius", "editorDisplayMode": "RadiusGrid" }]);
    let lamp = entity("Light", json!({ "radius": 3, "intensity": 2, "flickering": true }));
    let project = changed(&[lamp, ("/defs/entities/0/fieldDefs", shown)]);
    let read = |project: Value| {
        let overrides = ["map.0.occluders=['Walls']"];
        let scene = Project::new().write("a.ldtk", project.to_string()).load("a.ldtk", &overrides);
        let scene = scene.unwrap();
        (scene.size(), walls(&scene), stack(&scene, 0), frame_at(&scene, 0.3))
    };
    let plain = read(project.clone());
    assert_eq!((plain.1.as_str(), plain.3.lights[0].reach), ("#.##", 48.0));
    assert_eq!(read(respelled(project.clone(), |number| json!(number))), plain);
    assert_eq!(read(respelled(project, |number| json!(number.to_string()))), plain);
    for width in [json!(64.5), json!("-64"), json!("NaN"), json!(1e30)] {
        assert_refused(load(&[("/levels/0/pxWid", width)], &[]), &["pxWid", "expected u32"]);
    }
}

#[test]
fn a_tileset_may_be_an_aseprite_file() {
    use crate::aseprite_writer::{cel, file, frame, plain_layer};
    let art = [plain_layer(), cel(0, [0, 0], [1, 1], &[255, 0, 0, 255])];
    let project = changed(&[("/defs/tilesets/0/relPath", json!("art.aseprite"))]);
    let folder = Project::new();
    folder.write("art.aseprite", file([64, 32], 32, &[frame(100, &art)]));
    let scene = folder.write("a.ldtk", project.to_string()).load("a.ldtk", &[]).unwrap();
    let first_tile = &scene.assets().tilesets.values().next().unwrap().kinds[0];
    assert_eq!(scene.assets().images[first_tile.image].rgba()[..4], [255, 0, 0, 255]);
}

#[test]
fn errors_name_the_place_and_the_cause() {
    for (change, cause) in [
        (("/levels/0/pxWid", json!("wide")), "\"pxWid\": \"wide\""),
        (("/levels/0/layerInstances/1/intGridCsv", json!([1])), "has 8 cells, but 1 values"),
        (("/levels/0/layerInstances/2/gridTiles/0/src", json!([64, 0])), "`Sheet` has none"),
        (("/levels/0/layerInstances/2/layerDefUid", json!(9)), "no layer with the uid 9"),
        (("/defs/tilesets/0/relPath", json!("shet.png")), "did you mean `sheet.png`"),
        (entity("Light", json!({ "reech": 5 })), "did you mean `reach`"),
    ] {
        assert_refused(load(&[change], &[]), &["a.ldtk:", cause]);
    }
    for (set, cause) in [
        ("map.0.level=Z", "no such level"),
        ("map.0.world=Z", "no such world"),
        ("map.0.occluders=[{ int_grid = 'Floor' }]", "no such IntGrid layer"),
        ("map.0.occluders=[{ layer = 'Walls', ids = [1, 2] }]", "`Walls` has no such value"),
    ] {
        assert_refused(load(&[], &[set]), &["a.ldtk", cause]);
    }
    let icons = load(&[("/defs/tilesets/0/relPath", Value::Null)], &[]).unwrap();
    assert!(icons.warnings()[0].contains("`Sheet` has no image file"));
}

#[test]
fn damaged_projects_are_refused_or_drawable() {
    let overrides = ["size=[64, 48]", "map.0.occluders=[{}]"];
    for change in [
        ("/defs/entities/0/tileRenderMode", json!("NineSlice")),
        ("/defs/entities/0/tileRenderMode", json!("Cover")),
        entity("Light", json!({ "reach": 9, "intensity": 2, "flickering": true })),
    ] {
        let text = changed(&[change]).to_string();
        torment_well(Project::new().write("a.ldtk", text), "a.ldtk", &overrides);
    }
}
