//! Class defaults, enums and lists, as Tiled shows them.

use rushlight_core::{Color, Falloff, Layers, Light, vec2};
use rushlight_scene::{Error, Scene};
use serde_json::{Value, json};

use crate::{
    support::{Project, assert_refused, frame_at, layer, tile_layers, tmx},
    torment::torment_well,
};

/// A member of a type of Tiled's own, or else of one of the project's.
fn member(name: &str, kind: &str, value: Value) -> Value {
    match kind.split_once(' ') {
        Some((stored, own)) => {
            json!({ "name": name, "type": stored, "propertyType": own, "value": value })
        }
        None => json!({ "name": name, "type": kind, "value": value }),
    }
}

fn class(name: &str, users: &[&str], members: &[Value]) -> Value {
    json!({ "name": name, "type": "class", "useAs": users, "members": members })
}

fn game(types: &[Value]) -> String {
    format!("{:#}", json!({ "folders": ["."], "propertyTypes": types }))
}

fn red_lamp() -> Value {
    let members = [
        member("color", "color", json!("#ffff0000")),
        member("reach", "float", json!(20)),
        member("image", "file", json!("")),
        member("scale", "float", json!(1)),
        member("fuel", "int", json!(3)),
    ];
    class("light", &["object"], &members)
}

fn object(attributes: &str, properties: &str) -> String {
    format!("<object {attributes}><properties>{properties}</properties></object>")
}

fn objects(all: &[String]) -> String {
    format!("<objectgroup name='Things' draworder='index'>{}</objectgroup>", all.concat())
}

fn load(types: &[Value], map: &str, overrides: &[&str]) -> Result<Scene, Error> {
    let project = Project::new();
    project
        .write("game.tiled-project", game(types))
        .write("map.tmx", map)
        .load("map.tmx", overrides)
}

fn lights(scene: Result<Scene, Error>) -> Vec<Light> {
    frame_at(&scene.unwrap(), 0.0).lights
}

/// Which cells of the top row are walls.
fn walls(scene: Result<Scene, Error>) -> String {
    let scene = scene.unwrap();
    let is_wall = |x| frame_at(&scene, 0.0).is_in_wall(vec2(x, 8.0), scene.assets());
    String::from_iter([8.0, 24.0, 40.0, 56.0].map(|x| if is_wall(x) { '#' } else { '.' }))
}

const ROW: &str = "1,2,3,4, 0,0,0,0, 0,0,0,0";

#[test]
fn a_light_has_its_classes_defaults_and_may_change_the_games_members() {
    let own = "<property name='reach' value='50'/><property name='fuel' value='9'/>";
    let map = tmx("", &objects(&[object("type='light'", ""), object("class='light'", own)]));
    let found = lights(load(&[red_lamp()], &map, &[]));
    let found = Vec::from_iter(found.iter().map(|light| (light.color, light.reach)));
    assert_eq!(found, [20.0, 50.0].map(|reach| (Color::linear(1.0, 0.0, 0.0), reach)));

    assert_refused(load(&[red_lamp()], &map.replace("fuel", "oil"), &[]), &["map.tmx:", "oil"]);
    let slip = class("light", &["object"], &[member("raech", "float", json!(20))]);
    let map = tmx("", &objects(&[object("type='light'", "")]));
    assert_refused(load(&[slip], &map, &[]), &["game.tiled-project:", "did you mean `reach`"]);
}

#[test]
fn tiles_layers_and_groups_have_the_defaults_of_classes_that_they_may_use() {
    let solid = [member("collides", "bool", json!(true))];
    let tiles = "<tile id='0' type='Wall'/><tile id='1' type='Floor'/><tile id='2' type='Wall'>
        <properties><property name='collides' value='false'/></properties></tile>";
    let types = [class("Wall", &["tile"], &solid), class("Floor", &["layer"], &solid)];
    let filter = ["map.0.occluders=[{ property = 'collides' }]"];
    assert_eq!(walls(load(&types, &tmx(tiles, &layer("a", ROW)), &filter)), "#...");
    let grouped = format!("<group class='Floor'>{}</group>", layer("a", ROW));
    assert_eq!(walls(load(&types, &tmx(tiles, &grouped), &filter)), "##.#");
}

#[test]
fn a_tile_object_ranks_its_own_then_its_templates_its_tiles_and_its_classes() {
    let number = |name, value| member(name, "float", json!(value));
    let types = [
        class(
            "light",
            &["object"],
            &["reach", "radius", "height", "intensity"].map(|it| number(it, 1)),
        ),
        class("Torch", &["tile"], &[number("haze", 1)]),
    ];
    let set = |names: &[&str], value: u32| -> String {
        names.iter().map(|name| format!("<property name='{name}' value='{value}'/>")).collect()
    };
    let of_tile = set(&["radius", "height", "intensity"], 2);
    let tiles = format!(
        "<tile id='0' type='light'><properties>{of_tile}</properties></tile><tile id='1' type='Torch'/>"
    );
    let all = [
        object("gid='1' template='lamp.tx'", &set(&["intensity"], 4)),
        object("gid='2' class='light'", ""),
    ];
    let project = Project::new();
    project.write(
        "lamp.tx",
        format!("<template>{}</template>", object("", &set(&["height", "intensity"], 3))),
    );
    project.write("a.tiled-project", game(&types)).write("map.tmx", tmx(&tiles, &objects(&all)));
    let [first, second] = &lights(project.load("map.tmx", &[]))[..] else { panic!() };
    assert_eq!((first.reach, first.radius, first.height, first.intensity), (1.0, 2.0, 3.0, 4.0));
    assert_eq!((second.reach, second.haze), (1.0, 0.0), "its own class replaces its tile's");
}

/// Lights whose class holds a class and enums, in XML and in JSON.
fn with_enums() -> Project {
    let angles = [("direction", 10), ("inner", 20), ("outer", 30)];
    let members = [
        member("cone", "class Cone", json!({ "direction": 90 })),
        member("falloff", "int Falloff", json!(0)),
    ];
    let types = [
        class("light", &["object"], &members),
        class("Cone", &["property"], &angles.map(|(name, it)| member(name, "float", json!(it)))),
        class("Only", &["property"], &[member("except", "int Layers", json!(0))]),
        json!({ "name": "Falloff", "type": "enum", "storageType": "int", "values": ["Smooth", "Flat"] }),
        json!({ "name": "Layers", "storageType": "int", "values": ["none", "default"], "valuesAsFlags": true }),
    ];
    let own = "<property name='falloff' type='int' propertytype='Falloff' value='1'/>
        <property name='cone' type='class' propertytype='Cone'>
          <properties><property name='outer' type='float' value='60'/></properties></property>
        <property name='shadowed_by' type='class' propertytype='Only'><properties>
          <property name='except' type='int' propertytype='Layers' value='2'/></properties></property>";
    let properties = json!([
        { "name": "falloff", "type": "int", "propertytype": "Falloff", "value": 1 },
        { "name": "cone", "type": "class", "propertytype": "Cone", "value": { "outer": 60 } },
        { "name": "shadowed_by", "type": "class", "propertytype": "Only", "value": { "except": 2 } },
    ]);
    let all = json!([{ "type": "light" }, { "type": "light", "properties": properties }]);
    let project = Project::new();
    project.write("game.tiled-project", game(&types)).write("map.tmj", tmj(all));
    project.write(
        "map.tmx",
        tmx("", &objects(&[object("type='light'", ""), object("type='light'", own)])),
    );
    project
}

fn tmj(objects: Value) -> String {
    let layers = json!([{ "type": "objectgroup", "objects": objects }]);
    json!({ "orientation": "orthogonal", "width": 4, "height": 3, "tilewidth": 16,
        "tileheight": 16, "layers": layers })
    .to_string()
}

#[test]
fn nested_classes_fill_in_and_numbered_enums_have_their_names() {
    let project = with_enums();
    for name in ["map.tmx", "map.tmj"] {
        let [plain, changed] = &lights(project.load(name, &[]))[..] else { panic!() };
        let angles = |light: &Light| light.cone.map(|it| [it.direction, it.inner, it.outer]);
        assert_eq!((angles(plain), &plain.falloff), (Some([90.0, 20.0, 30.0]), &Falloff::Smooth));
        assert_eq!(angles(changed), Some([10.0, 20.0, 60.0]), "{name}");
        assert_eq!((&changed.falloff, changed.shadowed_by), (&Falloff::Flat, !Layers::FIRST));
    }
}

#[test]
fn a_numbered_enums_first_value_still_counts_as_unset() {
    let kind = |id| {
        format!(
            "<tile id='{id}'><properties><property name='kind' type='int' propertytype='Kind' value='{id}'/></properties></tile>"
        )
    };
    let types = [json!({ "name": "Kind", "storageType": "int", "values": ["Open", "Solid"] })];
    let map = tmx(&[kind(0), kind(1)].concat(), &layer("a", ROW));
    assert_eq!(walls(load(&types, &map, &["map.0.occluders=[{ property = 'kind' }]"])), ".#..");
}

#[test]
fn lists_nest_and_hold_any_type_in_xml_and_json() {
    let item = |kind: &str, value: Value| json!({ "type": kind, "value": value });
    let pair =
        |x: f32, y: f32| item("list", json!([item("float", json!(x)), item("float", json!(y))]));
    let in_json = json!([
        { "name": "falloff.steps", "type": "list", "value": [pair(0.5, 1.0), pair(1.0, 0.25)] },
        { "name": "shadowed_by.except", "type": "list", "value": [item("string", json!("default"))] },
        { "name": "lights", "type": "list", "value": [] },
        { "name": "position", "type": "list", "value": [3, 4] },
    ]);
    let pair = |x, y| {
        format!(
            "<item type='list'><item type='float' value='{x}'/><item type='float' value='{y}'/></item>"
        )
    };
    let in_xml = format!(
        "<property name='falloff.steps' type='list'>{}{}</property>
        <property name='shadowed_by.except' type='list'><item value='default'/></property>
        <property name='lights' type='list'/>
        <property name='position' type='list'><item type='int' value='3'/><item type='int' value='4'/></property>",
        pair(0.5, 1.0),
        pair(1.0, 0.25),
    );
    let written = "[[light]]\nposition = [3, 4]\nfalloff.steps = [[0.5, 1], [1, 0.25]]\nshadowed_by.except = ['default']";
    let expected = lights(crate::support::scene(written));
    // The class's plain `falloff` gives way to the steps.
    let types = [class("light", &["object"], &[member("falloff", "string", json!("flat"))])];
    for map in [
        tmj(json!([{ "type": "light", "properties": in_json }])),
        tmx("", &objects(&[object("type='light'", &in_xml)])),
    ] {
        assert_eq!(lights(load(&types, &map, &[])), expected, "{map}");
    }
}

#[test]
fn the_project_is_the_nearest_above_the_map_unless_one_is_named() {
    let reaching = |reach| [class("light", &["object"], &[member("reach", "int", json!(reach))])];
    let project = Project::new();
    project.write("maps/a/map.tmj", tmj(json!([{ "type": "light" }])));
    project.write("scene.toml", "[[map]]\nfile = 'maps/a/map.tmj'");
    let reach = |overrides: &[&str]| lights(project.load("scene.toml", overrides))[0].reach;
    let plain = reach(&[]);
    project.write("top.tiled-project", game(&reaching(1)));
    assert_eq!(reach(&[]), 1.0);
    project.write("maps/near.tiled-project", game(&reaching(2)));
    project.write("maps/elsewhere.tiled-project", game(&reaching(3)).replace("\".\"", "\"b\""));
    assert_eq!(reach(&[]), 2.0);
    assert_eq!(
        [reach(&["map.0.project=top.tiled-project"]), reach(&["map.0.project=''"])],
        [1.0, plain]
    );
    let scene = project.load("scene.toml", &[]).unwrap();
    assert!(scene.warnings().is_empty());
    assert!(scene.files().iter().any(|file| file.ends_with("maps/near.tiled-project")));

    project.write("maps/other.tiled-project", game(&reaching(4)));
    assert!(project.load("scene.toml", &[]).unwrap().warnings()[0].contains("other.tiled-project"));
    assert_refused(project.load("scene.toml", &["map.0.project=gone"]), &["project", "gone"]);
}

#[test]
fn a_default_file_is_relative_to_the_project() {
    let members = [member("normal_map", "file", json!("sheet.png"))];
    let own = "<properties><property name='emissive_map' value='../sheet.png'/></properties>";
    let map = tmx(own, &layer("a", ROW)).replace("\"sheet.png", "\"../sheet.png");
    let project = Project::new();
    project.write("game.tiled-project", game(&[class("Bumpy", &["tileset"], &members)]));
    project.write("maps/map.tmx", map.replace("firstgid", "class='Bumpy' firstgid"));
    let scene = project.load("maps/map.tmx", &[]).unwrap();
    let assets = scene.assets();
    let tileset = assets.tile_layers[tile_layers(&frame_at(&scene, 0.0))[0].layer].tileset();
    let kind = &assets.tilesets[tileset].kinds[0];
    assert_eq!(
        assets.surfaces[kind.surface.unwrap()].maps(),
        [Some(kind.image), None, Some(kind.image)]
    );
}

#[test]
fn an_old_projects_object_types_are_classes() {
    let in_xml = "<objecttypes><objecttype name='light'><property name='reach' type='int' default='7'/></objecttype></objecttypes>";
    let in_json = json!([{ "name": "light", "properties": [member("reach", "int", json!(7))] }]);
    for text in [in_xml.to_owned(), in_json.to_string()] {
        let project = Project::new();
        project.write("a.tiled-project", r#"{ "objectTypesFile": "types" }"#).write("types", text);
        project.write("map.tmj", tmj(json!([{ "type": "light" }])));
        assert_eq!(lights(project.load("map.tmj", &[]))[0].reach, 7.0);
    }
}

#[test]
fn classes_without_end_are_refused() {
    let holding = |name: &str, inner: &str, count: u32| {
        let member = |index: u32| member(&index.to_string(), &format!("class {inner}"), json!({}));
        class(name, &["object", "property"], &Vec::from_iter((0..count).map(member)))
    };
    let map = tmx("", &objects(&[object("type='0'", "")]));
    assert_refused(
        load(&[holding("0", "0", 1)], &map, &[]),
        &["game.tiled-project:", "contains itself"],
    );
    let doubling = (0..50).map(|it| holding(&it.to_string(), &(it + 1).to_string(), 2));
    assert_refused(load(&Vec::from_iter(doubling), &map, &[]), &["map.tmx:", "over 16 MiB"]);
}

#[test]
fn damaged_projects_are_refused_or_drawable() {
    torment_well(&with_enums(), "map.tmj", &["size=[64, 48]"]);
}
