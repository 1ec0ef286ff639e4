//! Shaped lights, cookies and the ways to block light, in Tiled maps.

use rushlight_core::{Blocking, Color, Layers, LightShape, Query, Vec2, glam::dvec2, ivec2, vec2};
use rushlight_scene::{MapTile, Scene};

use crate::support::{
    Project, assert_near, assert_refused, frame_at, layer, map, tile_layers, tmx,
};

fn properties(pairs: &[(&str, &str)]) -> String {
    let one =
        |(name, value): &(&str, &str)| format!(r#"<property name="{name}" value="{value}"/>"#);
    format!("<properties>{}</properties>", String::from_iter(pairs.iter().map(one)))
}

fn objects(inner: &str) -> String {
    format!(r#"<objectgroup name="Things">{inner}</objectgroup>"#)
}

/// How each body that holds a point blocks light.
fn walls_at(scene: &Scene, time: f64, point: Vec2) -> Vec<Blocking> {
    let walls = frame_at(scene, time).walls.into_iter();
    let point = dvec2(point.x.into(), point.y.into());
    walls
        .filter(|it| scene.assets().walls[it.walls].contains(point))
        .map(|it| it.blocking)
        .collect()
}

/// Tile 0 in blocks of 2×2 texels: a ring with an island in it, and a spur. Tile 1 is solid.
const RING: [&str; 8] = [
    "#####...", "#...####", "#.#.#...", "#...#...", "#####...", "#.......", "........", "........",
];

fn is_opaque(texel: Vec2) -> bool {
    RING[texel.y as usize / 2].as_bytes()[texel.x as usize / 2] == b'#'
}

fn traced(tiles: &str, layers: &str, more: &[&str]) -> Scene {
    let project = Project::new();
    let alpha = |x: u32, y: u32| x >= 16 || is_opaque(vec2(x as f32, y as f32));
    let texel = |x, y| image::Rgba([9, 9, 9, if alpha(x, y) { 255 } else { 100 }]);
    image::RgbaImage::from_fn(32, 16, texel).save(project.path("sheet.png")).unwrap();
    let overrides = [&["map.0.occluders=[{ shape = 'alpha' }]"], more].concat();
    project.write("map.tmx", tmx(tiles, layers)).load("map.tmx", &overrides).unwrap()
}

fn block_middles() -> impl Iterator<Item = Vec2> {
    (0..64).map(|block| ivec2(block % 8, block / 8).as_vec2() * 2.0 + 1.0)
}

#[test]
fn opaque_texels_block_under_every_flip_in_a_cell_and_after_set_tile() {
    let cells = |gid: u32| layer("A", &format!("0,0,0,0, 0,{gid},0,0, 0,0,0,0"));
    let mut changed = traced("", &cells(2), &[]);
    for flags in 0..8_u32 {
        let [flip_x, flip_y, transpose] = [4, 2, 1].map(|bit| flags & bit != 0);
        let saved = traced("", &cells(flags << 29 | 1), &[]);
        let tile = MapTile { flip_x, flip_y, transpose, ..MapTile::new("sheet", 0) };
        changed.set_tile(0, "A", ivec2(1, 1), Some(tile)).unwrap();
        for texel in block_middles() {
            let swapped = if transpose { vec2(texel.y, texel.x) } else { texel };
            let place = 16.0 + Vec2::select([flip_x, flip_y].into(), 16.0 - swapped, swapped);
            let found = [&saved, &changed].map(|scene| walls_at(scene, 0.0, place).len());
            assert_eq!(found, [usize::from(is_opaque(texel)); 2], "{flags} at {texel}");
        }
    }
}

#[test]
fn a_tile_objects_opaque_texels_follow_its_size_and_turn() {
    let object = r#"<object gid="1" x="8" y="4" width="32" height="16" rotation="90"/>"#;
    let scene = traced("", &objects(object), &[]);
    for texel in block_middles() {
        let place = vec2(24.0 - texel.y, 4.0 + 2.0 * texel.x);
        assert_eq!(walls_at(&scene, 0.0, place).len(), usize::from(is_opaque(texel)), "{texel}");
    }
}

#[test]
fn opaque_texels_follow_the_animation_and_fog_waits_for_it() {
    let door = r#"<tile id="1"><animation><frame tileid="1" duration="2000"/>
        <frame tileid="0" duration="500"/></animation></tile>"#;
    let cells = layer("A", "0,2,0,0, 0,2,0,0, 0,2,0,0");
    let mut scene = traced(door, &cells, &["viewer.0.position=[2, 30]"]);
    let found = [0.0, 1.9, 2.1, 2.6].map(|time| walls_at(&scene, time, vec2(24.0, 30.0)).len());
    assert_eq!(found, [1, 1, 0, 1]);
    for (time, is_known) in [(1.9, false), (1e9, true)] {
        scene.play_to(time).unwrap();
        assert_eq!(scene.fog_memory().unwrap().level(vec2(56.0, 30.0)) > 0.5, is_known);
    }
    scene.set_tile(0, "A", ivec2(1, 1), None).unwrap();
    assert!([0.0, 2.1].iter().all(|&time| walls_at(&scene, time, vec2(17.0, 17.0)).is_empty()));
}

#[test]
fn the_nearest_blocking_key_wins_and_only_equal_walls_merge() {
    let low = properties(&[("occluder.height", "4"), ("height", "the game's")]);
    let plain = properties(&[("Occluder.Tint", "black")]);
    let tiles = format!(
        r#"<tile id="1">{low}</tile><tile id="2" class="glass"/><tile id="3">{plain}</tile>"#
    );
    let shape = format!(
        r#"<group>{}{}</group>"#,
        properties(&[("occluder.layers", "a, b"), ("occluder.height", "7")]),
        objects(&format!(
            r#"<object x="0" y="32" width="9" height="9">{low}</object>
            <object x="20" y="40"><polyline points="0,0 9,0"/></object>"#
        ))
    );
    let text = tmx(&tiles, &(layer("A", "1,2,3,4, 0,0,0,0, 0,0,0,0") + &shape));
    let filters = "map.0.occluders=[{ height = 30 }, { class = 'glass', tint = 'red' }]";
    let scene = map(&text, &[filters]).unwrap();
    let tall = Blocking { height: Some(30.0), ..Blocking::default() };
    let low = Blocking { height: Some(4.0), ..tall };
    let glass = Blocking { tint: Color::srgb(1.0, 0.0, 0.0), ..tall };
    let found = [8.0, 24.0, 40.0, 56.0].map(|x| walls_at(&scene, 0.0, vec2(x, 8.0)));
    assert_eq!(found, [[tall], [low], [glass], [tall]]);
    let layers = Layers::only(1) | Layers::only(2);
    assert_eq!(walls_at(&scene, 0.0, vec2(4.0, 36.0)), [Blocking { layers, ..low }]);
    let frame = frame_at(&scene, 0.0);
    assert_eq!(frame.occluders[0].blocking(), Blocking { height: Some(7.0), layers, ..tall });
    assert_eq!(frame.walls.len(), 4);

    let wrong = format!(r#"<tile id="0">{}</tile>"#, properties(&[("occluder.heigth", "4")]));
    let text = tmx(&wrong, &layer("A", "1,0,0,0, 0,0,0,0, 0,0,0,0"));
    assert_refused(map(&text, &[]), &["map.tmx:4:", "`occluder.heigth`", "did you mean `height`?"]);
}

#[test]
fn a_layer_and_its_walls_are_on_its_layers() {
    let torch = |name| {
        let keys = properties(&[("shadowed_by.except", name), ("falloff", "flat")]);
        let light = objects(&format!(r#"<object class="light" x="32" y="24">{keys}</object>"#));
        let text = tmx("", &(layer("A", "1,1,1,1, 1,1,1,1, 1,1,1,1") + &light));
        map(&text, &["map.0.occluders=['A']", "map.0.layers.A.layers=['hedge']"])
    };
    let scene = torch("hedge").unwrap();
    let frame = frame_at(&scene, 0.0);
    assert_eq!(tile_layers(&frame)[0].style.layers, Layers::only(1));
    assert_eq!(Query::new(&frame, scene.assets()).unwrap().light(vec2(99.0, 24.0)), [1.0; 3]);
    assert!(scene.warnings().is_empty(), "a light is not buried in what it ignores");
    assert_refused(torch("hegde"), &["map.tmx:", "did you mean `hedge`?"]);
}

#[test]
fn polylines_and_polygons_shine_along_their_shapes() {
    let tile = r#"<tile id="0"><objectgroup><object class="light" x="2" y="2">
        <polygon points="0,0 4,0 0,4"/></object></objectgroup></tile>"#;
    let things = objects(
        r#"<object class="light" x="10" y="10" rotation="90"><polyline points="0,0 20,0"/></object>
        <object gid="2147483649" x="0" y="48" width="32" height="16"/>"#,
    );
    let lights = frame_at(&map(&tmx(tile, &things), &[]).unwrap(), 0.0).lights;
    let [line, polygon] = &lights[..] else { panic!() };
    assert!(matches!((&line.shape, &polygon.shape), (LightShape::Line(_), LightShape::Polygon(_))));
    let corners = lights.iter().flat_map(|it| it.shape.corners().iter().map(|at| it.position + at));
    let expected = [[10.0, 10.0], [10.0, 30.0], [28.0, 34.0], [20.0, 34.0], [28.0, 38.0]];
    corners.zip(expected).for_each(|(found, expected)| assert_near(found, expected));

    let long =
        format!(r#"<object class="light"><polyline points="{}"/></object>"#, "1,1 ".repeat(65));
    assert_refused(map(&tmx("", &objects(&long)), &[]), &["map.tmx:6:", "65 points"]);
}

#[test]
fn a_cookie_lies_beside_its_tileset_and_flips_with_its_tile() {
    let keys = [("image", "../sheet.png"), ("rotation", "20"), ("reach", "30"), ("intensity", "9")];
    let tileset = format!(
        r#"<tileset name="lamps" tilewidth="16" tileheight="16"><image source="../sheet.png"/>
        <tile id="0" class="light">{}</tile></tileset>"#,
        properties(&keys)
    );
    let text = tmx(
        "",
        &format!(
            r#"<tileset firstgid="9" source="sets/lamps.tsx"/>{}"#,
            layer("A", "0,0,0,0, 0,0,0,0, 0,0,0,0")
        ),
    );
    let project = Project::new();
    project.write("sets/lamps.tsx", tileset).write("map.tmx", text);
    let mut scene = project.load("map.tmx", &["ambient=black"]).unwrap();
    let mut light_at = |[flip_x, flip_y, transpose]: [bool; 3], step: Vec2| {
        let tile = MapTile { flip_x, flip_y, transpose, ..MapTile::new("lamps", 0) };
        scene.set_tile(0, "A", ivec2(0, 0), Some(tile)).unwrap();
        let step = if transpose { vec2(step.y, step.x) } else { step };
        let place = 8.0 + Vec2::select([flip_x, flip_y].into(), -step, step);
        Query::new(&frame_at(&scene, 0.0), scene.assets()).unwrap().light(place)
    };
    let step = vec2(11.0, 4.0);
    let upright = light_at([false; 3], step);
    assert!(upright[0] > 0.05 && upright != light_at([false; 3], -step));
    for flags in 1..8 {
        let found = light_at([4, 2, 1].map(|bit| flags & bit != 0), step);
        assert!((0..3).all(|it| (found[it] - upright[it]).abs() < 1e-4), "{flags}: {found:?}");
    }
}

#[test]
fn a_shining_tile_keeps_the_games_own_properties() {
    let keys = [("life", "3"), ("light", "true"), ("scale", "2"), ("sun.direction", "10")];
    let tile = format!(r#"<tile id="0" class="light">{}</tile>"#, properties(&keys));
    let object = objects(r#"<object gid="1" x="0" y="16" rotation="30"/>"#);
    let frame = frame_at(&map(&tmx(&tile, &object), &[]).unwrap(), 0.0);
    assert_eq!(frame.lights[0].shape.sun().unwrap().direction, 40.0);
}

#[test]
fn points_that_are_lights_in_name_only_get_one_warning() {
    for (attributes, warnings) in
        [("name='Light 2'", 1), ("name='light' class='switch'", 0), ("name='lighthouse'", 0)]
    {
        let points = format!("<object {attributes}><point/></object>").repeat(2);
        let scene = map(&tmx("", &objects(&points)), &[]).unwrap();
        assert_eq!(scene.warnings().len(), warnings, "{attributes}");
    }
}
