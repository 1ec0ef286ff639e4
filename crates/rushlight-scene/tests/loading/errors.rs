use crate::support::{Project, assert_refused, layer, map, scene, tmx};

#[test]
fn a_bad_scene_names_the_key_the_line_and_the_way_out() {
    let cases: &[(&str, &[&str])] = &[
        ("[[light]]\n raech = 3", &["scene.toml:2:2", "raech = 3", "did you mean `reach`?"]),
        ("[[light]]\nreach = -1", &["`light[0].reach` is -1, but must not be negative", ":2:9"]),
        ("[[light]]\nposition = [1, nan]", &["`light[0].position[1]`", "finite"]),
        ("[[light]]\nposition = [1, 2, 3]", &["a list of 3", "[x, y]"]),
        ("[[light]]\nradius = 1e300", &["radius", "at most"]),
        ("[[light]]\ncolor = 'ornage'", &["did you mean \"orange\"?"]),
        ("[[light]]\ncone = { inner = 90 }", &["cone.inner", "at most `outer`"]),
        ("[[light]]\nreach = { base = 1, sine = 1, period = 0 }", &["reach.period` is 0"]),
        ("[[light]]\nreach = { base = 1, sine = 1 }", &["needs `period`"]),
        ("[[light]]\nreach = { base = 1, sin = 1 }", &["did you mean `sine`?"]),
        ("[[light]]\nreach = { keys = [[1, 1], [0, 1]] }", &["keys[1]", "order of time"]),
        ("[[light]]\nposition = { follow = 'x' }", &["no sprite has that `name`"]),
        ("[[light]]\nimage = 'a.png'", &["`light[0].image` names a bad file", ":2:9"]),
        ("[[light]]\nfalloff = { steps = [] }", &["falloff.steps", "from 1 to 256"]),
        ("[[light]]\nambient = 'red'", &[":2:1", "`ambient` belongs above the first table"]),
        ("[camera]\nsize = [4, 4]", &["`size` belongs above the first table"]),
        ("[[light]]\nsize = 4", &["`light[0].size` is not a known key", "`radius`"]),
        ("[[light]]\ncone = 30", &["write `cone = { … }`", "`outer`"]),
        ("[[light]]\nsun = true", &["write `sun = { … }`", "`elevation`"]),
        ("[[bloom]]", &["write [bloom]"]),
        ("[[light]]\ncolor = 'ff0000'", &["did you mean \"#ff0000\"?"]),
        ("[[sprite]]\nimage = 'sheet'", &["did you mean `sheet.png`?"]),
        ("[light]", &["must be a list", "[[ ]]"]),
        ("[camera]\nzoom = 0", &["`camera.zoom` is 0, but must be above 0"]),
        ("[camera]\nzoom = { base = 1, sine = 1, period = 9 }", &["can reach 0"]),
        ("size = [0, 9]", &["`size` is 0×9"]),
        ("size = [99999, 9]", &["65535"]),
        ("aardvark = 1\nversion = 2", &["`version` is 2"]),
        ("blending = 'lineal'", &["did you mean `linear`?"]),
        ("size = [1,", &["not valid TOML", "scene.toml:1:"]),
        ("[[sprite]]\nimage = 'shet.png'", &[":2:9", "did you mean `sheet.png`?"]),
        ("[[sprite]]\nimage = 'scene.toml'", &["PNG"]),
        ("[[sprite]]\nimage = 'sheet.png'\nrect = [60, 0, 8, 8]", &["rect", "64×32"]),
        ("[[sprite]]\nsize = [0, 1]", &["size[0]", "above 0"]),
        ("[[sprite]]\nsize = [1, 1]\norigin = 'centre'", &["did you mean `center`?"]),
        ("[[sprite]]\nname = 'a'\nposition = { follow = 'a' }", &["circle"]),
        ("[[occluder]]\npolygon = [[0, 0], [1, 1]]", &["at least 3"]),
        ("[[occluder]]", &["one of `rect`"]),
        ("[[map]]", &["lacks `file`"]),
    ];
    for (text, parts) in cases {
        assert_refused(scene(text), parts);
    }
}

#[test]
fn a_bad_override_is_named() {
    let project = Project::new();
    project.write("a.toml", "[[light]]\nreach = 5");
    for (text, cause) in [
        ("light.0.reach=-3", "must not be negative"),
        ("light.5.reach=3", "has no `5`"),
        ("camra.zoom=2", "did you mean `camera`?"),
        ("light.0.position=[1,", "not valid TOML"),
        ("ambient", "KEY=VALUE"),
    ] {
        assert_refused(project.load("a.toml", &[text]), &[&format!("--set {text}"), cause]);
    }
}

#[test]
fn a_bad_map_names_its_line() {
    let full = layer("Floor", "1,1,1,1,1,1,1,1,1,1,1,1");
    let lamp = r#"<objectgroup><object class="light"><properties>
        <property name="raech" value="3"/></properties></object></objectgroup>"#;
    let huge = full.replace(r#"width="4" height="3""#, r#"width="99999" height="99999""#);
    let cases: &[(String, &[&str])] = &[
        (tmx("", &layer("Floor", "1,1")), &["map.tmx:6:", "number 2, but it is 4×3"]),
        (tmx("", &full.replace(",1<", ",99<")), &["tileset `sheet` has no tile 98"]),
        (tmx("", &full).replace("</map>", ""), &["ends before `<map>` is closed"]),
        (tmx("", &full).replace("orthogonal", "ortogonal"), &["did you mean `orthogonal`?"]),
        (tmx("", &full).replace("sheet.png", "gone.png"), &["map.tmx:4:", "gone.png"]),
        (tmx("", &full.replace("name=", "opacity='NaN' name=")), &["`opacity` is \"NaN\""]),
        (tmx("", lamp), &["map.tmx:7:", "did you mean `reach`?"]),
        (tmx("", &huge), &["cells"]),
        (tmx("", &"<group>".repeat(100_000)), &["nested more than 64 deep"]),
        (r#"{"layers":["#.repeat(200) + &"]}".repeat(200), &["nested more than 64 deep"]),
    ];
    for (text, parts) in cases {
        assert_refused(map(text, &[]), parts);
    }
    for (setting, cause) in [
        ("map.0.occluders=['floor']", "did you mean `Floor`?"),
        ("map.0.occluders=[{ ids = [3] }]", "matches nothing"),
        ("map.0.occluders=[{ ids = [0, 8] }]", "ids[1]` is 8"),
        ("map.0.occluders=[{ tileset = 'shet' }]", "did you mean `sheet`?"),
        ("map.0.layers.Flor.z=1", "did you mean `Floor`?"),
    ] {
        assert_refused(map(&tmx("", &full), &[setting]), &[cause]);
    }
}

#[test]
fn an_error_in_one_huge_line_stays_short() {
    let text = format!(r#"{{"pad":"{}","width":-1,"end":"{0}"}}"#, "é".repeat(100_000));
    let message = map(&text, &[]).unwrap_err().to_string();
    assert!(message.contains("map.tmx:1:100019") && message.len() < 1000, "{message}");
}

#[test]
fn files_that_include_each_other_are_refused() {
    let project = Project::new();
    project
        .write("a.tsx", r#"<tileset><tile id="0"><objectgroup><object template="./b.tx"/></objectgroup></tile></tileset>"#)
        .write("b.tx", r#"<template><tileset firstgid="1" source="a.tsx"/><object/></template>"#)
        .write("map.tmx", tmx("", r#"<tileset firstgid="99" source="a.tsx"/>"#));
    assert_refused(project.load("map.tmx", &[]), &["include each other"]);
}

#[test]
fn a_huge_image_is_refused_and_so_is_a_cut_off_one() {
    let project = Project::new();
    image::GrayImage::new(16_385, 1).save(project.path("wide.png")).unwrap();
    project.write("cut.png", &std::fs::read(project.path("sheet.png")).unwrap()[..90]);
    project.write("a.toml", "[[sprite]]");
    assert_refused(project.load("a.toml", &["sprite.0.image=wide.png"]), &["16385×1"]);
    assert_refused(project.load("a.toml", &["sprite.0.image=cut.png"]), &["cut off"]);
}
