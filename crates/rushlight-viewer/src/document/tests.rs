use serde_json::json;
use tempfile::TempDir;

use super::*;

const SCENE: &str = r#"#:schema scene.json
size   = [ 320,180 ]   # small

# ---- Lights ----

# The torch.
[[light]]
position = { base = [10.0, 20], flicker = 2, rate = 5 }  # it shakes
color = 'orange'

# The moon.
[[light]]
reach = 1_000

[[map]]
occluders = [
    "Walls", # thick
    "Doors",
]
"#;

fn edited(text: &str, change: impl FnOnce(&mut Json)) -> String {
    let mut document = Document::unsaved(PathBuf::new(), text.to_owned());
    let mut expected = Json::Null;
    document.edit(|values| {
        change(values);
        expected = values.clone();
    });
    assert_eq!(document.values, expected, "{}", document.text);
    document.text
}

#[test]
fn an_edit_changes_its_own_value_and_no_other_byte() {
    let moved = edited(SCENE, |it| it["light"][0]["position"]["base"][1] = number(25.5));
    assert_eq!(moved, SCENE.replace("10.0, 20]", "10.0, 25.5]"));
    let seeded = edited(SCENE, |it| it["light"][0]["position"]["seed"] = 3.into());
    assert_eq!(seeded, SCENE.replace("rate = 5 }", "rate = 5, seed = 3 }"));
    let still = edited(SCENE, |it| it["light"][0]["position"] = json!("pointer"));
    assert!(still.contains("position = \"pointer\"  # it shakes\n"), "{still}");
    let listed = edited(SCENE, |it| it["map"][0]["occluders"] = json!(["Walls", "Doors", "a\"\n"]));
    assert!(listed.contains("\"Walls\", # thick\n    \"Doors\",\n    \""), "{listed}");
}

#[test]
fn a_new_table_joins_its_kind() {
    let light = json!({ "reach": 5, "position": [1, 2], "cone": { "outer": 9 } });
    let added = edited(SCENE, |it| it["light"].as_array_mut().unwrap().push(light));
    let written = "[[light]]\nposition = [1, 2]\nreach = 5\ncone = { outer = 9 }\n\n[[map]]";
    assert_eq!(added, SCENE.replace("[[map]]", written));
    assert_eq!(edited(SCENE, |it| it["bloom"] = json!({})), format!("{SCENE}\n[bloom]\n"));
}

#[test]
fn what_is_removed_takes_only_its_own_comment() {
    let torch = &SCENE[SCENE.find("# The torch").unwrap()..SCENE.find("# The moon").unwrap()];
    let without = edited(SCENE, |it| _ = it["light"].as_array_mut().unwrap().remove(0));
    assert_eq!(without, SCENE.replace(torch, ""));
    let sizeless = edited(SCENE, |it| _ = it.as_object_mut().unwrap().remove("size"));
    assert_eq!(sizeless, SCENE.replace("size   = [ 320,180 ]   # small\n", ""));
    let headed = edited("# Mine.\n[bloom]\n", |it| it["ambient"] = json!("red"));
    assert_eq!(headed, "# Mine.\nambient = \"red\"\n[bloom]\n");
}

#[test]
fn a_drag_is_one_step_of_undo() {
    let mut document = Document::unsaved(PathBuf::new(), "a = 0\n".into());
    (1..4).for_each(|step| document.edit(|it| it["a"] = step.into()));
    document.end_step();
    document.edit(|it| it["a"] = 9.into());
    document.undo();
    assert_eq!(document.text(), "a = 3\n");
    document.undo();
    assert!(!document.has_edits() && !document.can_undo());
    document.redo();
    assert_eq!(document.text(), "a = 3\n");
}

#[test]
fn neither_side_of_a_clash_is_lost_unasked() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("scene.toml");
    fs::write(&path, "\u{feff}a = 1\r\n").unwrap();
    let mut document = Document::open(&path).unwrap();
    document.edit(|it| it["b"] = 2.into());
    assert!(document.save(false).is_ok());
    assert_eq!(fs::read_to_string(&path).unwrap(), "\u{feff}a = 1\r\nb = 2\r\n");

    document.edit(|it| it["b"] = 3.into());
    fs::write(&path, "a = 7\n").unwrap();
    assert!(matches!(document.save(false), Err(SaveError::ChangedOutside)));
    document.look_at_disk();
    assert_eq!((document.text(), document.has_rival()), ("a = 1\nb = 3\n", true));
    assert_eq!(fs::read_to_string(&path).unwrap(), "a = 7\n");

    document.take_rival();
    assert_eq!((document.text(), document.has_edits()), ("a = 7\n", false));
    document.undo();
    assert_eq!(document.text(), "a = 1\nb = 3\n");
}
