//! Suns, shaped lights, cookies, layers and the ways to block light, in scene files.

use rushlight_core::{
    Blocking, Color, Falloff, Layers, LightBlend, LightShape, Query, Step, Sun, vec2,
};

use crate::support::{assert_refused, frame_at, scene};

#[test]
fn each_key_reaches_the_light() {
    let text = "
        [[light]]
        sun = { direction = { keys = [[0, 0], [2, 90]] }, elevation = 30 }
        image = 'sheet.png'
        reach = 64
        rotation = 10
        scale = [2, -1]
        [[light]]
        line = [[0, 0], [{ keys = [[0, 0], [2, 8]] }, 1]]
        falloff = 'flat'
        blend = 'brightest'
        haze = 0.25
        [[light]]
        polygon = [[0, 0], [4, 0], [0, 4]]
        falloff = { curve = [[0, 1], [1, 0]] }";
    let lights = frame_at(&scene(text).unwrap(), 1.0).lights;
    let [sun, line, polygon] = &lights[..] else { panic!() };
    assert_eq!(sun.shape, LightShape::Sun(Sun { direction: 45.0, elevation: 30.0, softness: 2.0 }));
    let cookie = sun.cookie.unwrap();
    assert_eq!((sun.reach, cookie.rotation, cookie.scale), (64.0, 10.0, vec2(2.0, -1.0)));
    assert_eq!(line.shape, LightShape::Line([vec2(0.0, 0.0), vec2(4.0, 1.0)].into()));
    assert_eq!((&line.falloff, line.blend), (&Falloff::Flat, LightBlend::Brightest));
    assert_eq!(line.haze, 0.25);
    assert!(matches!(&polygon.shape, LightShape::Polygon(corners) if corners.len() == 3));
    let points = [Step { up_to: 0.0, level: 1.0 }, Step { up_to: 1.0, level: 0.0 }];
    assert_eq!(polygon.falloff, Falloff::Curve(points.into()));
}

#[test]
fn a_low_wall_under_a_sun_at_45_degrees_casts_a_shadow_of_its_height() {
    let text = "light = [{ sun = { direction = 0, softness = 0 } }]
        occluder = [{ rect = [0, 0, 4, 50], height = 20 }, { rect = [0, 60, 4, 50], tint = 'red' }]";
    let scene = scene(text).unwrap();
    let frame = frame_at(&scene, 0.0);
    let mut query = Query::new(&frame, scene.assets()).unwrap();
    let found = [vec2(23.0, 25.0), vec2(25.0, 25.0), vec2(500.0, 80.0)].map(|at| query.light(at));
    assert_eq!(found, [[0.0; 3], [1.0; 3], [1.0, 0.0, 0.0]]);
}

#[test]
fn layers_are_numbered_by_their_names() {
    let text = "
        light = [{ shadowed_by = { except = ['player'] }, lights = 'default' }, {}]
        viewer = [{ blocked_by = ['hedge', 'default'], height = 9 }]
        occluder = [
            { circle = [0, 0, 1], layers = ['hedge', 'player'], shades_itself = true },
            { circle = [0, 0, 1] },
        ]";
    let frame = frame_at(&scene(text).unwrap(), 0.0);
    let [player, hedge] = [1, 2].map(Layers::only);
    let sets = frame.lights.iter().map(|light| (light.shadowed_by, light.lights));
    assert_eq!(Vec::from_iter(sets), [(!player, Layers::FIRST), (Layers::ALL, Layers::ALL)]);
    assert_eq!(
        (frame.viewers[0].blocked_by, frame.viewers[0].height),
        (hedge | Layers::FIRST, 9.0)
    );
    let both = Blocking { layers: player | hedge, shades_itself: true, ..Blocking::default() };
    assert_eq!([0, 1].map(|it| frame.occluders[it].blocking()), [both, Blocking::default()]);
}

#[test]
fn there_are_32_layers_with_the_default() {
    let with = |count: u32| {
        let names: Vec<_> = (1..count).map(|index| format!("l{index}")).collect();
        scene(&format!("[[occluder]]\ncircle = [0, 0, 1]\nlayers = {names:?}"))
    };
    assert_eq!(frame_at(&with(32).unwrap(), 0.0).occluders[0].blocking().layers, !Layers::FIRST);
    assert_refused(with(33), &["`occluder[0].layers` names `l32`", "limit is 32", ":3:"]);
}

#[test]
fn nothing_swings_out_of_range() {
    let text = "
        viewer = [{ height = N }]
        occluder = [{ circle = [0, 0, 1], height = N, tint = { base = 'red', sine = 9, period = 1 } }]
        light = [
            { sun = { direction = N, elevation = N, softness = N }, haze = N },
            { line = [[N, N], [0, N]], image = 'sheet.png', rotation = N, scale = N, height = N },
            { polygon = [[N, N], [0, N], [N, 0]], falloff = { curve = [[N, N], [0.5, 1]] } },
        ]";
    let scene = scene(&text.replace('N', "{ base = 1, sine = 1e9, period = 1 }")).unwrap();
    let frames: Vec<_> = (0..20).map(|step| frame_at(&scene, f64::from(step) / 20.0)).collect();
    let tints = [5, 15].map(|step| frames[step].occluders[0].blocking().tint);
    assert_eq!(tints, [Color::WHITE, Color::BLACK]);
}

#[test]
fn fog_is_played_until_each_of_them_rests() {
    let late = |from: &str, to: &str| format!("{{ keys = [[3, {from}], [4, {to}], [5, {from}]] }}");
    let (wall, lit) = ("line = [[-99, 9], [99, 9]]", "fog.needs_light = 0.1\nviewer = [{}]");
    // Sight passes this wall, and light does not.
    let shade = format!(
        "fog.needs_light = 0.1\nviewer = [{{ blocked = false }}]\n\
        occluder = [{{ {wall}, height = 9 }}]"
    );
    let (rises, away) = (late("1", "80"), late("[0, 0]", "[0, 50]"));
    for text in [
        format!("viewer = [{{ height = {rises} }}]\noccluder = [{{ {wall}, height = 9 }}]"),
        format!(
            "viewer = [{{ height = 9 }}]\noccluder = [{{ {wall}, height = {} }}]",
            late("20", "1")
        ),
        format!("viewer = [{{}}]\noccluder = [{{ {wall}, tint = {} }}]", late("'black'", "'red'")),
        format!("{shade}\nlight = [{{ height = {rises} }}]"),
        format!("{shade}\nlight = [{{ sun = {{ direction = 90, elevation = {rises} }} }}]"),
        format!(
            "{shade}\nlight = [{{ sun = {{ direction = {}, elevation = 3 }} }}]",
            late("90", "270")
        ),
        format!("{lit}\nlight = [{{ reach = 9, line = [[9, 0], {away}] }}]"),
        format!(
            "{lit}\nlight = [{{ image = 'sheet.png', intensity = 99, scale = {} }}]",
            late("0.1", "1")
        ),
    ] {
        let mut scene = scene(&text).unwrap();
        let mut knows_at = |time| {
            scene.play_to(time).unwrap();
            scene.fog_memory().unwrap().level(vec2(0.0, 50.0)) > 0.5
        };
        assert_eq!([knows_at(3.0), knows_at(1e9)], [false, true], "{text}");
    }
}

#[test]
fn a_key_that_cannot_work_is_refused() {
    let hedge = "[[occluder]]\ncircle = [0, 0, 1]\nlayers = ['hedge']";
    let many = format!("[[light]]\nline = [{}]", "[0, 0],".repeat(65));
    let cases: &[(&str, &[&str])] = &[
        ("[[light]]\nsun = {}\nline = [[0, 0], [1, 1]]", &["line` cannot be given with `sun`"]),
        ("[[light]]\nsun = {}\nradius = 0", &["`light[0].radius` means nothing for a sun", ":3:"]),
        ("[[light]]\nsun = {}\nfalloff = 'flat'", &["falloff` means nothing for a sun"]),
        ("[[light]]\nsun = {}\nreach = 9", &["reach` means nothing for a sun without an `image`"]),
        ("[[light]]\nsun = {}\nposition = [1, 0]", &["position` means nothing for a sun"]),
        ("[[light]]\nsun.elevation = 91", &["`light[0].sun.elevation` is 91", "at most 90"]),
        ("[[light]]\nrotation = 9", &["rotation` means nothing", "add an `image`"]),
        ("[[light]]\npolygon = [[0, 0], [1, 1]]", &["has 2 points", "from 3 to 64"]),
        (&many, &["has 65 points"]),
        ("[[light]]\nfalloff = 'flta'", &["did you mean `flat`?"]),
        ("[[light]]\nfalloff = {}", &["one of `steps` and `curve`"]),
        ("[[light]]\nfalloff.curve = [[1, 1], [0, 1]]", &["curve[1]", "inside out"]),
        (&format!("[[light]]\nlights = ['hegde']\n{hedge}"), &[":2:", "did you mean `hedge`?"]),
        (&format!("[[light]]\nshadowed_by.except = ['x']\n{hedge}"), &["`default`, `hedge`"]),
        (
            "[[viewer]]\nblocked_by = ['x']",
            &["`viewer[0].blocked_by` names `x`, but nothing is on"],
        ),
        ("[[light]]\nlights = 3", &["names of layers"]),
        ("[[occluder]]\ncircle = [0, 0, 1]\nlayers.except = ['a']", &["cannot have `except`"]),
        ("[[occluder]]\ncircle = [0, 0, 1]\ntint.linear = [2, 0, 0]", &["tint", "at most 1"]),
        ("[[occluder]]\ncircle = [0, 0, 1]\nhieght = 1", &["did you mean `height`?"]),
    ];
    for (text, parts) in cases {
        assert_refused(scene(text), parts);
    }
}

#[test]
fn the_schema_describes_every_key_and_keeps_its_defaults_and_ranges() {
    let schema = rushlight_scene::schema();
    let keys = |table: &str| schema["$defs"][table]["properties"].as_object().unwrap();
    for table in ["LightTable", "SunTable", "OccluderTable", "WallFilter", "ViewerTable"] {
        for (key, about) in keys(table) {
            assert!(about["description"].is_string(), "{table}.{key}");
        }
    }
    assert_eq!(keys("LightTable")["reach"]["default"], 200.0);
    assert_eq!(keys("SunTable")["elevation"]["default"], 45.0);
    assert_eq!(keys("LightTable")["line"]["maxItems"], 64);
    assert_eq!(schema["$defs"]["MovingElevation"]["anyOf"][0]["maximum"], 90.0);
}
