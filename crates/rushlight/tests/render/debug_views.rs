//! What each debug view shows.

use rushlight::{glam::Affine3A, *};

use crate::stage::*;

/// A red floor under one light, with a box in its way.
fn room(view: DebugView) -> Stage {
    let mut stage = Stage::empty(96, 64);
    stage.frame.ambient = Color::BLACK;
    stage.frame.draw(Sprite::solid(Color::linear(0.5, 0.0, 0.0), Vec2::ZERO, vec2(96.0, 64.0)));
    stage.frame.occluders.push(Occluder::rect(40.0, 20.0, 8.0, 24.0));
    stage.light(vec2(20.0, 32.0), 60.0, 0.0);
    stage.frame.debug = Some(view);
    stage
}

/// A red cube on whose +z face the camera and a sun both look.
fn cube(view: DebugView) -> Stage {
    let mut stage = Stage::empty(64, 64);
    let mesh = stage.assets.meshes.insert(Mesh::cube());
    let floor =
        Affine3A::from_scale_rotation_translation(vec3(4.0, 4.0, 0.1), <_>::default(), Vec3::NEG_Z);
    let red = Color::linear(0.5, 0.0, 0.0);
    stage.frame.ambient = Color::BLACK;
    stage.frame.world3d = Some(World3d {
        camera: Camera3d { eye: Vec3::Z * 4.0, ..Camera3d::default() },
        meshes: [Affine3A::IDENTITY, floor].map(|it| PlacedMesh::new(mesh, it, red)).into(),
        lights: vec![Light3d { direction: Vec3::NEG_Z, intensity: 0.5, ..Light3d::default() }],
        ..World3d::default()
    });
    stage.frame.debug = Some(view);
    stage
}

#[test]
fn light_alone_is_the_picture_of_a_white_world() {
    let mut white = room(DebugView::Light);
    white.frame.drawings = Stage::dark(1, 1).frame.drawings;
    white.frame.debug = None;
    assert!(greatest_difference(&room(DebugView::Light).render(), &white.render()) <= 1);
    assert_near(cube(DebugView::Light).render().at(32, 32), grey(0.5), 1);
}

#[test]
fn normals_come_out_as_a_normal_map_has_them() {
    let mut stage = room(DebugView::Normals);
    let (image, tilted) = (stage.image(8, 8, |_, _| [255; 4]), [204, 128, 230, 255]);
    let normal_map = Some(stage.image(8, 8, |_, _| tilted));
    let surface = Some(stage.assets.surfaces.insert(Surface { normal_map, ..Surface::default() }));
    stage.frame.draw(Sprite { surface, ..Sprite::new(image, vec2(80.0, 0.0)) });
    let picture = stage.render();
    assert_near(picture.at(84, 4), tilted, 2);
    assert_near(picture.at(4, 4), [128, 128, 255, 255], 1);
    assert_near(cube(DebugView::Normals).render().at(32, 32), [128, 128, 255, 255], 1);
}

#[test]
fn occluders_and_walls_are_outlined_in_their_own_colours() {
    let mut stage = room(DebugView::Occluders);
    stage.walls(Grid::orthogonal(Vec2::splat(8.0)), vec2(64.0, 8.0), &["##"]);
    let picture = stage.render();
    let ([red, ..], [.., blue, _]) = (picture.at(40, 30), picture.at(70, 8));
    assert_eq!([red, blue], [255; 2]);
    assert_eq!(picture.at(44, 30), picture.at(10, 10));
}

#[test]
fn fog_tells_sight_from_memory_and_from_the_unexplored() {
    let mut stage = room(DebugView::Fog);
    let mut memory = FogMemory::new(2.0).unwrap();
    memory.reveal(Rect::new(60.0, 0.0, 36.0, 20.0)).unwrap();
    let memory = Some(stage.assets.fog_memories.insert(memory));
    stage.frame.fog = Some(Fog { memory, ..Fog::default() });
    stage.frame.viewers.push(Viewer {
        position: vec2(10.0, 10.0),
        reach: 20.0,
        ..Viewer::default()
    });
    let picture = stage.render();
    let [seen, remembered, unexplored] =
        [(10, 10), (80, 10), (80, 50)].map(|(x, y)| picture.at(x, y)[1]);
    assert!(seen > 200 && (80..140).contains(&remembered) && unexplored == 0);
}

#[test]
fn shadow_maps_show_what_is_nearer_to_the_light_as_brighter() {
    let picture = cube(DebugView::ShadowMaps).render();
    let mut greys: Vec<u8> =
        picture.pixels.iter().filter(|it| it[0] == it[2]).map(|it| it[0]).collect();
    greys.sort_unstable();
    assert!(
        greys[greys.len() - 1] > 100
            && picture.pixels.iter().all(|it| it[0] <= it[2].saturating_add(1))
    );

    let flat = room(DebugView::ShadowMaps).render();
    assert_near(flat.at(20, 60), grey(0.2), 1);
    assert_eq!(flat.at(60, 32), grey(0.0));
}

#[test]
fn bloom_is_the_halo_without_the_scene() {
    let mut stage = room(DebugView::Bloom);
    assert_eq!(stage.render().at(20, 32), grey(0.0));
    stage.frame.bloom = Some(Bloom::default());
    assert!(stage.render().at(20, 32)[0] < 3);
    stage.frame.lights[0].intensity = 6.0;
    assert!(stage.render().at(52, 32)[0] > 10, "the halo reaches into the shadow");
}

#[test]
fn a_tiles_cost_counts_its_lights_and_edges_and_leaves_no_trace() {
    let mut stage = room(DebugView::TileCost);
    stage.frame.drawings = Stage::dark(1, 1).frame.drawings;
    let [one, four] =
        [0, 1].map(|step| DebugView::COST_COLORS[step]).map(|[r, g, b]| [r, g, b, 255]);
    let picture = stage.render();
    assert_near(picture.at(12, 32), one, 1);
    assert!(picture.at(52, 14)[1] > one[1] + 20, "a tile on a shadow's edge costs more");

    stage.frame.lights = vec![stage.frame.lights[0].clone(); 4];
    assert_near(stage.render().at(12, 32), four, 1);
    stage.frame.debug = None;
    let unlit = stage.render().at(54, 17);
    assert!(unlit == grey(0.0), "{unlit:?} lies in the shadow, in a tile that has a cost");
}
