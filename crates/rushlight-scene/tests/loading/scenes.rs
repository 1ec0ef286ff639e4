use rushlight_core::{
    Blend, Color, Cone, Filter, Frame, Gamma, Light, Occluder, Shading, TexelRect, ToneMap, uvec2,
    vec2,
};
use rushlight_scene::schema;

use crate::support::{Project, frame_at, scene, sprites, view_at};

#[test]
fn an_empty_file_gives_the_defaults() {
    let scene = scene("").unwrap();
    let (frame, camera) = view_at(&scene, 0.0);
    assert_eq!(scene.size(), uvec2(1280, 720));
    assert_eq!((camera.center, camera.zoom), (vec2(640.0, 360.0), 1.0));
    assert_eq!(frame, Frame { parallax_origin: camera.center, ..Frame::default() });
}

#[test]
fn a_light_makes_the_default_ambient_black() {
    let frame = frame_at(&scene("[[light]]").unwrap(), 0.0);
    assert_eq!((frame.ambient, frame.lights), (Color::BLACK, vec![Light::default()]));
}

#[test]
fn every_key_reaches_the_frame() {
    let text = r##"
        sort_by_y = true
        background = "#ff000080"
        ambient = { linear = [0.1, 0.2, 0.3] }
        output = { exposure = 2, tone_map = "agx", gamma = 0.45 }
        occluder = [{ rect = [1, 2, 3, 4], position = [10, 0] }, { circle = [1, 2, 3] }]
        [[light]]
        reach = 30
        radius = 2
        height = 5
        falloff = "smooth"
        cone = { direction = 90, outer = 20 }
        [[sprite]]
        image = "sheet.png"
        rect = [16, 0, 16, 32]
        origin = "bottom"
        scale = [-1, 2]
        parallax = [0.5, 1]
        lit = true
        blend = "screen-door"
        filter = "linear"
        emissive = 3
    "##;
    let frame = frame_at(&scene(text).unwrap(), 0.0);
    assert_eq!(frame.background, Color::linear(1.0, 0.0, 0.0).with_alpha(128.0 / 255.0));
    assert_eq!(frame.ambient, Color::linear(0.1, 0.2, 0.3));
    assert_eq!((frame.output.exposure, frame.output.tone_map), (2.0, ToneMap::Agx));
    assert_eq!(frame.output.gamma, Gamma::Exponent(0.45));
    let circle = Occluder::Circle { center: vec2(1.0, 2.0), radius: 3.0 };
    assert_eq!(frame.occluders, [Occluder::rect(11.0, 2.0, 3.0, 4.0), circle]);
    let cone = Some(Cone { direction: 90.0, inner: 20.0, outer: 20.0 });
    assert_eq!(
        frame.lights,
        [Light { reach: 30.0, radius: 2.0, height: 5.0, cone, ..Light::default() }]
    );
    let sprite = sprites(&frame)[0];
    assert_eq!(sprite.rect, Some(TexelRect::new(16, 0, 16, 32)));
    assert_eq!((sprite.origin, sprite.scale), (vec2(8.0, 32.0), vec2(-1.0, 2.0)));
    let style = sprite.style;
    assert_eq!((style.blend, style.filter), (Blend::ScreenDoor, Filter::Linear));
    assert_eq!((style.shading, style.emissive, sprite.sort_by_y), (Shading::Lit, 3.0, true));
}

#[test]
fn overrides_replace_and_add_values() {
    let overrides = [
        "light.0.reach=300",
        "light[0].color=#00ff00",
        "light.1.position=[1, 2]",
        "camera.zoom=2",
        "output.tone_map=neutral",
    ];
    let scene = Project::new().write("a.toml", "[[light]]\nreach = 5").load("a.toml", &overrides);
    let (frame, camera) = view_at(&scene.unwrap(), 0.0);
    assert_eq!((frame.lights[0].reach, frame.lights[0].color), (300.0, Color::srgb8(0, 255, 0)));
    assert_eq!(frame.lights[1].position, vec2(1.0, 2.0));
    assert_eq!((camera.zoom, frame.output.tone_map), (2.0, ToneMap::Neutral));
}

#[test]
fn a_file_saved_on_windows_finds_its_image_and_reads_it_once() {
    let text =
        "\u{feff}[[sprite]]\r\nimage = '..\\SHEET.PNG'\r\n[[sprite]]\r\nimage = '../sheet.png'";
    let scene = Project::new().write("in/A.TOML", text).load("in/A.TOML", &[]).unwrap();
    assert_eq!((scene.assets().images.len(), scene.files().len()), (1, 2));
    assert_eq!(sprites(&frame_at(&scene, 0.0)).len(), 2);
}

#[test]
fn the_schema_describes_every_key_and_gives_defaults() {
    let schema = schema();
    assert_eq!(schema["$defs"]["LightTable"]["properties"]["reach"]["default"], 200.0);
    assert_eq!(schema["$defs"]["MapTable"]["properties"]["wall_depth"]["default"], 1.5);
    for table in schema["$defs"].as_object().unwrap().values().chain([&schema]) {
        for (name, key) in table["properties"].as_object().into_iter().flatten() {
            assert!(key["description"].is_string(), "`{name}` has no description");
        }
    }
}
