//! Maps, layers and occluders on sprites and tiles.

use rushlight_core::{
    Assets, Blocking, ImageId, Layers, Occluder, Relief, Sight, Surface, TexelRect, Vec2, vec2,
};
use rushlight_scene::Scene;

use crate::{aseprite_writer as ase, support::*};

const RED: [u8; 4] = [255, 0, 0, 255];

fn bytes(assets: &Assets, map: Option<ImageId>) -> &[u8] {
    assets.images[map.unwrap()].rgba()
}

fn surface_at(scene: &Scene, time: f64, sprite: usize) -> Surface {
    let frame = frame_at(scene, time);
    *frame.surface(sprites(&frame)[sprite].surface.unwrap(), scene.assets()).unwrap()
}

/// Those of the kinds in the first tile layer's set.
fn tile_surfaces(scene: &Scene) -> Vec<Option<Surface>> {
    let assets = scene.assets();
    let tileset = assets.tile_layers[tile_layers(&frame_at(scene, 0.0))[0].layer].tileset();
    let kinds = assets.tilesets[tileset].kinds.iter();
    kinds.map(|kind| kind.surface.map(|id| assets.surfaces[id])).collect()
}

/// Two frames of one texel, whose layer `bumps` has the frame's number as its red.
fn with_bumps() -> Vec<u8> {
    let cels = |number| {
        [ase::cel(0, [0, 0], [1, 1], &RED), ase::cel(1, [0, 0], [1, 1], &[number, 128, 255, 255])]
    };
    let layers = [ase::plain_layer(), ase::layer("bumps", [ase::VISIBLE, ase::IMAGE, 0, 0, 255])];
    let frames = [ase::frame(100, &[layers, cels(0)].concat()), ase::frame(100, &cels(1))];
    ase::file([1, 1], 32, &frames)
}

#[test]
fn sprites_with_the_same_keys_share_a_surface_and_its_numbers_move() {
    let keys =
        "size = [8, 8], normal_map = 'sheet.png', normal_strength = -2, specular_strength = 3";
    let pulse = "emissive_map = 'sheet.png', emissive_strength = { keys = [[0, 1], [1, 5]] }";
    let text =
        format!("sprite = [{{ {keys} }}, {{ {keys}, standing = true }}, {{ {keys}, {pulse} }}]");
    let scene = scene(&text).unwrap();
    let all = sprites(&frame_at(&scene, 0.0));
    assert_eq!((all[0].surface, all[0].stands(), all[1].stands()), (all[1].surface, false, true));
    let surface = surface_at(&scene, 0.0, 0);
    assert_eq!((surface.normal_strength, surface.specular_strength), (-2.0, 3.0));
    assert_eq!(bytes(scene.assets(), surface.specular_map), [255; 4]);
    assert_eq!([0.0, 0.5].map(|time| surface_at(&scene, time, 2).emissive_strength), [1.0, 3.0]);
}

#[test]
fn an_atlas_gets_one_generated_map_unless_its_cells_overlap() {
    let sprite = |keys| format!("{{ image = 'sheet.png', normal_map.outline = 3, {keys} }}");
    let keys = [
        "rect = [0, 0, 16, 16]",
        "animation = { grid = [16, 16], to = 1 }",
        "rect = [8, 0, 16, 16]",
    ];
    let scene = scene(&format!("sprite = [{}]", keys.map(sprite).join(", "))).unwrap();
    let maps = [0, 1, 2].map(|sprite| surface_at(&scene, 0.15, sprite).normal_map);
    assert!(maps[0] == maps[1] && maps[0] != maps[2]);
    let sheet = &scene.assets().images[sprites(&frame_at(&scene, 0.0))[0].image.unwrap()];
    let cells = [0, 16].map(|x| TexelRect::new(x, 0, 16, 16));
    let expected = Relief { outline: 3.0, brightness: 0.0 }.normal_map(sheet, &cells).unwrap();
    assert_eq!(bytes(scene.assets(), maps[0]), expected.rgba());
}

#[test]
fn an_aseprite_layer_or_sister_is_the_map_frame_for_frame() {
    let project = Project::new();
    project.write("hero.ase", with_bumps()).write("sister.ase", with_bumps());
    let text = "sprite = [{ image = 'hero.ase', normal_map.layer = 'bumps', emissive_map = 'sister.ase' }]";
    let scene = project.write("scene.toml", text).load("scene.toml", &[]).unwrap();
    for (time, number) in [(0.05, 0), (0.15, 1)] {
        assert_eq!(sprite_texels(&scene, time), [RED]);
        let Surface { normal_map, emissive_map, .. } = surface_at(&scene, time, 0);
        for map in [normal_map, emissive_map] {
            assert_eq!(bytes(scene.assets(), map), [number, 128, 255, 255]);
        }
    }
    let misspelt = project.load("scene.toml", &["sprite.0.normal_map.layer=bump"]);
    assert_refused(misspelt, &["normal_map.layer", "bumps"]);
}

#[test]
fn tilesets_take_maps_from_their_properties_and_from_the_scene() {
    let project = Project::new();
    let tileset = r#"<tileset name="sheet" tilewidth="1" tileheight="1"><image source="art.ase"/>
        <properties><property name="normal_map.layer" value="bumps"/>
        <property name="emissive_map" type="file" value="../sheet.png"/>
        <property name="shininess" type="float" value="5"/></properties></tileset>"#;
    let map = format!(
        r#"<map orientation="orthogonal" width="4" height="3" tilewidth="1" tileheight="1">
        <tileset firstgid="1" source="sets/sheet.tsx"/>{}
        <objectgroup><object gid="1"/></objectgroup></map>"#,
        layer("Floor", "1,0,0,0,0,0,0,0,0,0,0,0")
    );
    project
        .write("sets/art.ase", with_bumps())
        .write("sets/sheet.tsx", tileset)
        .write("map.tmx", map);
    let keys =
        "surfaces = { '*' = { shininess = 9, normal_strength = 2 }, sheet.emissive_strength = 4 }";
    project.write("scene.toml", format!("[[map]]\nfile = 'map.tmx'\n{keys}"));
    let scene = project.load("scene.toml", &[]).unwrap();
    let surface = tile_surfaces(&scene)[0].unwrap();
    assert_eq!(
        [surface.shininess, surface.normal_strength, surface.emissive_strength],
        [5.0, 2.0, 4.0]
    );
    assert_eq!(bytes(scene.assets(), surface.normal_map), [0, 128, 255, 255]);
    assert_eq!((surface_at(&scene, 0.0, 0), sprite_texels(&scene, 0.0)), (surface, vec![RED]));
    let misspelt = project.load("scene.toml", &["map.0.surfaces.shet.shininess=2"]);
    assert_refused(misspelt, &["surfaces.shet", "`sheet`"]);
}

#[test]
fn animated_tiles_and_repeating_image_layers_get_generated_normals() {
    let frames = r#"<tile id="0"><animation><frame tileid="1" duration="9"/></animation></tile>"#;
    let sky = r#"<imagelayer name="Sky" repeatx="1"><image source="sheet.png"/></imagelayer>"#;
    let text = tmx(frames, &(layer("Floor", "1,0,0,0,0,0,0,0,0,0,0,0") + sky));
    assert_eq!(tile_surfaces(&map(&text, &[]).unwrap()), [None, None]);
    let scene = map(&text, &["map.0.surfaces={ '*'.normal_map.outline = 2 }"]).unwrap();
    let size = |image: Option<ImageId>| scene.assets().images[image.unwrap()].size();
    for surface in tile_surfaces(&scene) {
        let map = surface.unwrap().normal_map;
        // Each tile's left edge faces left.
        assert!(bytes(scene.assets(), map)[(8 * 64 + 16) * 4] < 80);
    }
    let backdrop = sprites(&frame_at(&scene, 0.0))[0];
    assert_eq!(size(surface_at(&scene, 0.0, 0).normal_map), size(backdrop.image));
}

#[test]
fn a_sprite_blocks_light_where_it_is_drawn() {
    let text = "camera.center = [740, 360]
        sprite = [
            { size = [4, 4], occluder = false },
            { size = [10, 20], position = { keys = [[0, [0, 0]], [1, [50, 0]]] }, layers = 'hero', occluder = true },
            { image = 'sheet.png', parallax = 0.5, occluder = { height = 7, layers = 'far' } },
        ]";
    let frame = frame_at(&scene(text).unwrap(), 1.0);
    let corners: Vec<Vec2> = frame.occluders.iter().map(|it| it.bounds().max).collect();
    assert_eq!(corners, [vec2(60.0, 20.0), vec2(114.0, 32.0)]);
    let blocking: Vec<Blocking> = frame.occluders.iter().map(Occluder::blocking).collect();
    assert_eq!([blocking[0].layers, sprites(&frame)[1].style.layers], [Layers::only(1); 2]);
    assert_eq!((blocking[1].height, blocking[1].layers), (Some(7.0), Layers::only(2)));
}

#[test]
fn the_fog_sees_past_a_sprite_that_moves_away_or_changes_its_frame() {
    let project = Project::new();
    let half = |x: u32, _| image::Rgba([255 * u8::from(x == 0); 4]);
    image::RgbaImage::from_fn(2, 1, half).save(project.path("door.png")).unwrap();
    for keys in [
        "rotation = { keys = [[3, 0], [4, 180], [5, 0]] }",
        "image = 'door.png', animation = { grid = [1, 1], frames = [0, 1, 0], fps = 0.25 }",
    ] {
        let door = format!("size = [400, 4], position = [-200, 20], occluder = true, {keys}");
        project.write("scene.toml", format!("viewer = [{{}}]\nsprite = [{{ {door} }}]"));
        let mut scene = project.load("scene.toml", &[]).unwrap();
        for (time, sight) in [(2.0, Sight::Unexplored), (1.2e9, Sight::Remembered)] {
            scene.play_to(time).unwrap();
            let frame = frame_at(&scene, time);
            let mut query = rushlight_core::Query::new(&frame, scene.assets()).unwrap();
            assert_eq!(query.sight(vec2(0.0, 60.0)), sight, "{keys}");
        }
    }
}

#[test]
fn faulty_keys_are_named() {
    for (keys, parts) in [
        ("normal_map = 'shet.png'", ["sprite[0].normal_map", "sheet.png"]),
        ("normal_map = {}", ["normal_map", "is empty"]),
        ("normal_map.outline = 2", ["normal_map", "no `image`"]),
        ("normal_map.outline = { base = 2, sine = 1, period = 1 }", ["outline", "cannot move"]),
        ("normal_map.layer = 'a'", ["normal_map.layer", "Aseprite"]),
        ("emissive_map.brightness = 1", ["emissive_map", "cannot be generated"]),
        ("shininess = 0", ["shininess", "above 0"]),
        ("occluder = 'yes'", ["occluder", "true, false"]),
        ("occluder.hight = 1", ["hight", "`height`"]),
    ] {
        assert_refused(scene(&format!("[[sprite]]\nsize = [1, 1]\n{keys}")), &parts);
    }
}

#[test]
fn normal_green_turns_a_map_over_about_flat_wherever_it_is_given() {
    let project = Project::new();
    let texels = [[9, 128, 7, 255], [9, 255, 7, 255], [9, 0, 7, 255]];
    let image = image::RgbaImage::from_raw(3, 1, texels.concat()).unwrap();
    image.save(project.path("n.png")).unwrap();
    let flipped = [[9, 128, 7, 255], [9, 1, 7, 255], [9, 255, 7, 255]].concat();

    let sprite = |keys| format!("[[sprite]]\nimage = 'sheet.png'\n{keys}\n");
    let keys = [
        "normal_map = 'n.png'\nnormal_green = 'down'",
        "normal_map = 'n.png'",
        "normal_map.outline = 2\nnormal_green = 'down'",
        "normal_map.outline = 2",
    ];
    let scene = project.write("a.toml", keys.map(sprite).concat()).load("a.toml", &[]).unwrap();
    let maps = [0, 1, 2, 3].map(|it| bytes(scene.assets(), surface_at(&scene, 0.0, it).normal_map));
    assert_eq!((maps[0], maps[1], maps[2]), (&*flipped, &*texels.concat(), maps[3]));

    let named = "<property name='normal_map' type='file' value='n.png'/>";
    for (property, overrides) in [
        ("<property name='normal_green' value='Down'/>", &[][..]),
        ("", &["map.0.surfaces={ '*' = { normal_green = 'down' } }"]),
    ] {
        let own = format!("<properties>{named}{property}</properties>");
        project.write("map.tmx", tmx(&own, &layer("a", "1,0,0,0, 0,0,0,0, 0,0,0,0")));
        let scene = project.load("map.tmx", overrides).unwrap();
        assert_eq!(bytes(scene.assets(), tile_surfaces(&scene)[0].unwrap().normal_map), flipped);
    }
}
