use std::{fs, path::Path};

use egui_kittest::{Harness, kittest::Queryable};
use rushlight::{Frame, Vec3, vec2};
use rushlight_scene::{LoadOptions, Scene};
use serde_json::json;
use tempfile::TempDir;

use super::{schema::Form, *};
use crate::{canvas::Spot, document::rewritten, editor::Editor};

fn examples() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples"))
}

/// The panels and their actions, with no picture.
fn panels(path: &Path) -> Harness<'static, Editor> {
    let project = Project::open(path, LoadOptions::default()).unwrap();
    let show = |ui: &mut Ui, editor: &mut Editor| {
        let mut asked = Vec::new();
        editor.show_panels(ui, &mut asked);
        asked.into_iter().for_each(|action| editor.perform(ui.ctx(), action));
        editor.project.refresh(false);
    };
    let editor = Editor::new(project, |_, _, _| Ok(()));
    Harness::builder().with_size([900.0, 1600.0]).build_ui_state(show, editor)
}

fn click(panels: &mut Harness<Editor>, label: &str) {
    panels.get_by_label(label).click();
    panels.run();
}

fn assert_loads(values: &Json) {
    let text = rewritten("", &json!({}), values).unwrap();
    if let Err(error) = Scene::from_text(&text, "scene.toml", &LoadOptions::default()) {
        panic!("{error}\n{text}");
    }
}

#[test]
fn looking_at_every_table_of_every_example_changes_nothing() {
    let folders = fs::read_dir(examples()).unwrap().map(|entry| entry.unwrap().path());
    let scenes = folders.map(|it| it.join(it.file_name().unwrap()).with_extension("toml"));
    let scenes: Vec<_> = scenes.filter(|scene| scene.exists()).collect();
    assert!(scenes.len() > 5);
    for scene in scenes {
        let mut panels = panels(&scene);
        let values = panels.state().project.document.values().clone();
        for key in values.as_object().unwrap().keys() {
            let items = (0..count(&values, key)).map(|index| Selection::item(key, index));
            for selection in items.chain([Selection::Table(key.clone())]) {
                panels.state_mut().selection = selection.clone();
                panels.step();
                assert!(
                    panels.query_by_label("not valid here").is_none(),
                    "{scene:?} {selection:?}"
                );
            }
        }
        assert!(!panels.state().project.document.can_undo(), "{scene:?}");
    }
}

#[test]
fn ticks_make_the_walls_of_a_map_on_its_own_and_saving_writes_a_scene_beside_it() {
    let folder = TempDir::new().unwrap();
    for name in ["dungeon.tmx", "dungeon.toml", "tiles.tsx", "tiles.png"] {
        fs::copy(examples().join("dungeon").join(name), folder.path().join(name)).unwrap();
    }
    let mut panels = panels(&folder.path().join("dungeon.tmx"));
    let choices = panels.state().project.live.scene().survey_map(0).unwrap();
    let (tileset, id) = (choices.used_tiles[0].name.clone(), choices.used_tiles[0].tiles[0].0);
    click(&mut panels, "Walls");
    click(&mut panels, &format!("Tiles of {tileset} that are walls"));
    click(&mut panels, &format!("Tile {id}"));
    assert!(panels.state_mut().save(false));

    let saved = folder.path().join("dungeon-2.toml");
    let walls = format!("occluders = [\"Walls\", {{ tileset = \"{tileset}\", ids = [{id}] }}]");
    assert_eq!(
        fs::read_to_string(&saved).unwrap(),
        format!("[[map]]\nfile = \"dungeon.tmx\"\n{walls}\n")
    );
    let mut frame = Frame::default();
    Scene::load(saved).unwrap().fill(0.0, &mut frame);
    assert_eq!(frame.walls.len(), 1);
}

#[test]
fn ticks_leave_the_comments_among_the_occluders() {
    let folder = TempDir::new().unwrap();
    let (path, map) = (folder.path().join("a.toml"), examples().join("dungeon/dungeon.tmx"));
    let text = format!("[[map]]\nfile = {map:?}\noccluders = [\n    # \"Floor\",\n]\n");
    fs::write(&path, &text).unwrap();
    let mut panels = panels(&path);
    panels.state_mut().selection = Selection::item("map", 0);
    panels.run();
    let used = panels.state().project.live.scene().survey_map(0).unwrap().used_tiles.remove(0);
    let (tileset, id) = (used.name, used.tiles[0].0);
    click(&mut panels, "Walls");
    click(&mut panels, &format!("Tiles of {tileset} that are walls"));
    click(&mut panels, &format!("Tile {id}"));
    click(&mut panels, "Walls");
    assert!(panels.state_mut().save(false));

    let ticked = format!("[\n    {{ tileset = \"{tileset}\", ids = [{id}] }},\n");
    assert_eq!(fs::read_to_string(&path).unwrap(), text.replace("[\n", &ticked));
}

#[test]
fn an_effect_is_added_deleted_and_brought_back_through_the_menus() {
    let mut panels = panels(&examples().join("dungeon/dungeon.toml"));
    let text = |panels: &Harness<Editor>| panels.state().project.document.text().to_owned();
    let before = text(&panels);
    click(&mut panels, "Add");
    panels.get_by_label_contains("Effect or setting").click();
    panels.run();
    click(&mut panels, "Bloom");
    assert!(panels.query_by_label("threshold").is_some() && text(&panels).contains("\n[bloom]\n"));
    panels.state_mut().project.document.end_step();
    click(&mut panels, "Delete");
    assert_eq!(text(&panels), before);
    click(&mut panels, "Edit");
    panels.get_by_label_contains("Undo").click();
    panels.run();
    assert!(text(&panels).contains("\n[bloom]\n"));
}

#[test]
fn whatever_is_added_loads_unless_it_needs_a_file() {
    let schema = Schema::new();
    let spot = Spot { place: vec2(40.0, 30.0), place3d: Some(Vec3::ONE), room: 240.0 };
    let keys = schema.sections().map(|(key, _)| (key, None));
    let shaped = SHAPES.into_iter().flat_map(|(key, shapes)| shapes.map(|it| (key, Some(it))));
    for (key, shape) in keys.chain(shaped) {
        let mut values = json!({});
        let table = add(&schema, &mut values, key, shape, &spot).find(&values).unwrap().clone();
        if key != "sky" && table["file"] != "" && table["image"] != "" {
            assert_loads(&values);
        }
    }
}

#[test]
fn a_value_can_be_set_moving_in_every_way_and_comes_to_rest_where_it_was() {
    let schema = Schema::new();
    let light = schema.section("light").unwrap().table;
    for (key, still) in [("position", json!([3, 4])), ("color", json!("red")), ("reach", json!(9))]
    {
        let forms = schema.forms(&light["properties"][key]);
        let motions =
            forms.iter().filter(|it| ["sine", "flicker", "keys", "orbit"].contains(&it.name()));
        assert!(motions.clone().count() >= 3 && !matches!(forms[0], Form::Table(_)));
        for &form in motions {
            let moving = seeds::seed(&schema, key, form, Some(&still));
            assert!(form.fits(&moving));
            assert_loads(&json!({ "light": [{ key: moving }] }));
            assert_eq!(seeds::seed(&schema, key, forms[0], Some(&moving)), still);
        }
    }
}

#[test]
fn items_count_from_zero_and_lead_with_what_matters_most() {
    let values = json!({ "map": [{ "file": "../levels/cave.tmx" }] });
    assert_eq!(Selection::item("map", 0).title(&values), "Map [0]  ·  cave.tmx");
    let schema = Schema::new();
    let keys = |key| schema::properties(schema.section(key).unwrap().table).map(|it| it.0);
    assert!(keys("light").take(2).eq(["position", "color"]));
    assert!(keys("sprite").take(2).eq(["name", "image"]));
}
