use rushlight_core::{Color, Rect, Shading, TexelRect, uvec2, vec2};
use rushlight_scene::{LoadOptions, Scene};

use crate::support::{
    Project, assert_near, frame_at, layer, map, sprites, tile_layers, tmx, view_at,
};

const ONE_TILE: &str = "1,0,0,0, 0,0,0,0, 0,0,0,0";

#[test]
fn a_map_on_its_own_is_framed_whole() {
    let shifted = layer("a", ONE_TILE).replace("name=", "offsetx='-6' name=");
    let project = Project::new();
    let scene = project.write("map.tmx", tmx("", &shifted)).load("map.tmx", &[]).unwrap();
    let (frame, camera) = view_at(&scene, 0.0);
    assert_eq!((scene.size(), camera.center), (uvec2(70, 48), vec2(29.0, 24.0)));
    assert_eq!((frame.background.a, frame.ambient), (0.0, Color::WHITE));

    let options = LoadOptions { size: Some(uvec2(700, 96)), ..LoadOptions::default() };
    let fitted = Scene::load_with(project.path("map.tmx"), &options).unwrap();
    assert_eq!(view_at(&fitted, 0.0).1.zoom, 2.0);
}

#[test]
fn each_orientation_has_its_size() {
    for (orientation, size) in [
        ("'isometric'", uvec2(56, 56)),
        ("'staggered'", uvec2(72, 32)),
        ("'hexagonal' hexsidelength='8' staggeraxis='x'", uvec2(52, 56)),
        ("'oblique' skewx='4'", uvec2(76, 48)),
    ] {
        let text = tmx("", &layer("a", ONE_TILE)).replace("\"orthogonal\"", orientation);
        assert_eq!(map(&text, &[]).unwrap().size(), size, "{orientation}");
    }
}

#[test]
fn groups_fold_into_their_layers_and_a_scene_can_change_them() {
    let inner = layer("Clouds", ONE_TILE).replace("name=", "opacity='0.5' offsetx='1' name=");
    let hidden = layer("Secret", ONE_TILE).replace("name=", "visible='0' name=");
    let look = "opacity='0.5' offsetx='2' parallaxx='0.5' tintcolor='#ff0000'";
    let text = tmx("", &format!("<group name='Sky' {look}>{inner}{hidden}</group>"));
    let layers = tile_layers(&frame_at(&map(&text, &[]).unwrap(), 0.0));
    let [clouds] = layers[..] else { panic!("{} layers are drawn", layers.len()) };
    assert_eq!((clouds.position, clouds.style.parallax), (vec2(3.0, 0.0), vec2(0.5, 1.0)));
    assert_eq!(clouds.style.color, Color::linear(1.0, 0.0, 0.0).with_alpha(0.25));

    let changes = "map.0.layers={ Sky.z = 5, Secret = { visible = true, unlit = true } }";
    let layers = tile_layers(&frame_at(&map(&text, &[changes]).unwrap(), 0.0));
    let styles: Vec<_> = layers.iter().map(|it| (it.style.z, it.style.shading)).collect();
    assert_eq!(styles, [(5.0, Shading::Auto), (5.0, Shading::Unlit)]);
}

#[test]
fn tile_objects_turn_about_their_corner_and_animate() {
    let tiles = r#"<tile id="0"><animation>
        <frame tileid="1" duration="100"/><frame tileid="2" duration="100"/></animation></tile>"#;
    let objects = r#"<objectgroup><object gid="1" x="10" y="40" width="32" height="16" rotation="90"/>
        <object gid="4" x="0" y="20"/><object x="0" y="0" width="9" height="9"/></objectgroup>"#;
    let scene = map(&tmx(tiles, objects), &[]).unwrap();
    let drawn = sprites(&frame_at(&scene, 0.15));
    assert_eq!(drawn.len(), 2);
    assert_near(drawn[0].position, [8.0, 12.0]);
    assert_near(drawn[1].position, [18.0, 56.0]);
    assert_eq!(
        (drawn[1].scale, drawn[1].rect),
        (vec2(2.0, 1.0), Some(TexelRect::new(32, 0, 16, 16)))
    );
}

#[test]
fn a_repeating_image_covers_the_view_wherever_it_is() {
    let backdrop = "<imagelayer repeatx='1' repeaty='1' parallaxx='0.5'>
        <image source='sheet.png' trans='010000'/></imagelayer>";
    let scene = map(&tmx("", backdrop), &["camera={ center = [-9000, 500], zoom = 0.1 }"]).unwrap();
    let (frame, camera) = view_at(&scene, 0.0);
    let copies = sprites(&frame);
    let image = &scene.assets().images[copies[0].image.unwrap()];
    assert_eq!([image.rgba()[3], image.rgba()[7]], [255, 0]);
    let corners = copies.iter().flat_map(|it| [it.position, it.position + image.size().as_vec2()]);
    let covered = Rect::around(corners).moved(frame.parallax_shift(vec2(0.5, 1.0), &camera));
    assert_eq!(covered.union(camera.visible_bounds(scene.size())), covered);
}

#[test]
fn a_tiles_light_follows_every_flip() {
    let tiles = r#"<tile id="0"><objectgroup><object type="light" x="12" y="6"><point/>
        <properties><property name="cone.direction" value="30"/></properties>
        </object></objectgroup></tile>"#;
    for flags in 0..8_u32 {
        let csv = ONE_TILE.replacen('1', &(flags << 29 | 1).to_string(), 1);
        let frame = frame_at(&map(&tmx(tiles, &layer("a", &csv)), &[]).unwrap(), 0.0);
        let flipped = |mut step: rushlight_core::Vec2| {
            step = if flags & 1 != 0 { vec2(step.y, step.x) } else { step };
            step * vec2(1.0 - (flags >> 1 & 2) as f32, 1.0 - (flags & 2) as f32)
        };
        let along = |degrees: f32| rushlight_core::Vec2::from_angle(degrees.to_radians());
        let light = &frame.lights[0];
        assert_near(light.position, (flipped(vec2(4.0, -2.0)) + 8.0).into());
        assert_near(along(light.cone.unwrap().direction), flipped(along(30.0)).into());
        assert_eq!(frame.ambient, Color::BLACK);
    }
}

#[test]
fn torches_flicker_apart_and_keep_their_other_properties() {
    let tiles = r#"<tile id="0" type="LIGHT"><properties><property name="weight" value="heavy"/>
        <property name="intensity" value="{ base = 1, flicker = 0.5, rate = 9 }"/></properties></tile>"#;
    let scene = map(&tmx(tiles, &layer("a", "1,1,0,0, 0,0,0,0, 0,0,0,0")), &[]).unwrap();
    let lights = frame_at(&scene, 0.3).lights;
    assert_near(lights[1].position, [24.0, 8.0]);
    assert_ne!(lights[0].intensity, lights[1].intensity);
}

#[test]
fn lights_in_a_hidden_layer_are_off_with_a_warning() {
    let text =
        tmx("", "<objectgroup name='Lamps' visible='0'><object class='light'/></objectgroup>");
    let scene = map(&text, &[]).unwrap();
    assert!(frame_at(&scene, 0.0).lights.is_empty());
    assert!(scene.warnings()[0].contains("`Lamps` is hidden"));
}
