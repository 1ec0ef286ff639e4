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
fn comments_in_a_list_stay_beside_their_items() {
    let starter = "a = [\n    # 'Floor',\n    # 'Walls',\n]\n";
    let ticked = edited(starter, |it| it["a"] = json!([1]));
    assert_eq!(ticked, "a = [\n    1,\n    # 'Floor',\n    # 'Walls',\n]\n");
    assert_eq!(edited(&ticked, |it| it["a"] = json!([])), starter);

    let list = "a = [ # head\n  1, # one\n  # above\n  3, # three\n  5 # five\n] # after\n";
    for (wanted, from, to) in [
        (json!([0, 1, 3, 5]), "  1,", "  0,\n  1,"),
        (json!([1, 2, 3, 5]), "# one\n", "# one\n  2,\n"),
        (json!([1, 3, 5, 6]), "5 # five\n", "5, # five\n  6\n"),
        (json!([3, 5]), "1, # one", "# one"),
        (json!([1, 5]), "3, # three", "# three"),
        (json!([1, 4, 5]), "3,", "4,"),
    ] {
        assert_eq!(edited(list, |it| it["a"] = wanted), list.replace(from, to));
    }
    let middle = edited(list, |it| it["a"] = json!([3]));
    assert_eq!(middle, "a = [ # head\n  # one\n  # above\n  3 # three\n  # five\n] # after\n");
}

#[test]
fn a_list_without_comments_keeps_its_layout() {
    for (old, wanted, new) in [
        ("[1, 2]", json!([2]), "[2]"),
        ("[ 1, 2 ]", json!([0, 1]), "[ 0, 1 ]"),
        ("[1]", json!([0, 1, 2]), "[0, 1, 2]"),
        ("[\n\t1, 2,\n\t4,\n]", json!([1, 2, 3]), "[\n\t1, 2,\n\t3,\n]"),
        ("[\n\t1, 2,\n]", json!([1, 2, 3]), "[\n\t1, 2, 3,\n]"),
        ("{ b = 1 }", json!({}), "{}"),
        ("{}", json!({ "b": 1 }), "{ b = 1 }"),
        ("{ b.c = 1, d = 2 }", json!({ "b": { "c": 1, "e": 3 } }), "{ b.c = 1, b.e = 3 }"),
    ] {
        let text = edited(&format!("a = {old}\n"), |it| it["a"] = wanted);
        assert_eq!(text, format!("a = {new}\n"));
    }
}

#[test]
fn comments_outlast_the_brackets_that_they_stood_in() {
    let text = "[[map]]\nfile = 'a'\nwalls = [\n  1, # one\n]\nz = 1\n\n[[map]]\nfile = 'b'\n";
    let list = "walls = [\n  1, # one\n]\n";
    let removed = edited(text, |it| _ = it["map"][0].as_object_mut().unwrap().remove("walls"));
    assert_eq!(removed, text.replace(list, "# one\n"));
    let plain = edited(text, |it| it["map"][0]["walls"] = json!(2));
    assert_eq!(plain, text.replace(list, "# one\nwalls = 2\n"));
    let deleted = edited(text, |it| _ = it["map"].as_array_mut().unwrap().remove(0));
    assert_eq!(deleted, "# one\n\n[[map]]\nfile = 'b'\n");
}

/// Each value that is one edit away: with a part removed, added, or given another form.
fn neighbours(value: &Json) -> Vec<Json> {
    let mut all = vec![json!(7), json!([]), json!({}), json!(["#\n"]), json!({ "x y": [1] })];
    let mut add = |change: &dyn Fn(&mut Json)| {
        all.push(value.clone());
        all.last_mut().into_iter().for_each(change);
    };
    if let Json::Array(items) = value {
        for index in 0..=items.len() {
            add(&|it| it.as_array_mut().unwrap().insert(index, json!(8)));
        }
        for (index, item) in items.iter().enumerate() {
            add(&|it| _ = it.as_array_mut().unwrap().remove(index));
            neighbours(item).iter().for_each(|new| add(&|it| it[index] = new.clone()));
        }
    } else if let Json::Object(table) = value {
        add(&|it| it["new"] = json!(9));
        for (key, item) in table {
            add(&|it| _ = it.as_object_mut().unwrap().remove(key));
            neighbours(item).iter().for_each(|new| add(&|it| it[key] = new.clone()));
        }
    }
    all
}

#[test]
fn no_two_edits_in_a_row_lose_a_comment_in_any_array_or_inline_table() {
    for value in [
        "[ #1\n #2\n]",
        "[1, 2 #1\n, '#]' #2\n]",
        "[ #1\n  { ids = [1, #2\n 2], b = 1 }, #3\n  #4\n  [], 3, #5\n]",
        "{ #1\n  a.b = [ #2\n], #3\n  #4\n  'c=' = 1, a.d = 2 #5\n}",
        "{ a = [[0, 1], #1\n [2] #2\n], b = { #3\n} }",
    ] {
        let text = format!("[t]\nv = {value}\nz = 1\n");
        let edits = |text: &str| -> Vec<String> {
            let wanted = neighbours(&values::parse(text)["t"]["v"]);
            wanted.into_iter().map(|new| edited(text, |it| it["t"]["v"] = new)).collect()
        };
        for new in edits(&text).iter().flat_map(|once| edits(once)) {
            for comment in ["#1\n", "#2\n", "#3\n", "#4\n", "#5\n"] {
                assert_eq!(new.matches(comment).count(), text.matches(comment).count(), "{new}");
            }
        }
    }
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
