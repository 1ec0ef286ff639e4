//! Materials, the sky, and how meshes join the rest of the frame.

use super::*;

fn wall(color: Color) -> Stage {
    let mut stage = Stage::looking(33, 33, Vec3::Z * 4.0, Vec3::ZERO);
    stage.put(Mesh::quad(), scaled(2.0), color);
    stage
}

fn middle(stage: &Stage) -> f32 {
    stage.render_linear().at(stage.size.x / 2, stage.size.y / 2)[0]
}

#[test]
fn a_matte_face_follows_the_formula() {
    let mut stage = wall(Color::linear(0.5, 0.5, 0.5));
    stage.sun(vec3(0.0, -3.0, -4.0)).intensity = 2.0;
    stage.frame.ambient = Color::linear(0.1, 0.1, 0.1);
    assert_close(middle(&stage), 0.5 * (0.1 + 2.0 * 0.8), 0.002);
    stage.world().meshes[0].material.emissive = 3.0;
    assert_close(middle(&stage), 0.85 + 1.5, 0.004);
    stage.world().meshes[0].material.unlit = true;
    assert_close(middle(&stage), 0.5 + 1.5, 0.004);
}

#[test]
fn back_faces_mirrors_and_missing_normals() {
    let mut stage = wall(Color::WHITE);
    stage.sun(Vec3::NEG_Z);
    stage.world().meshes[0].transform = at(Vec3::ZERO, vec3(-2.0, 2.0, 2.0));
    assert_close(middle(&stage), 1.0, 0.002);
    stage.world().meshes[0].transform = Affine3A::from_rotation_y(std::f32::consts::PI);
    assert_eq!(middle(&stage), 0.0);
    stage.world().meshes[0].material.double_sided = true;
    assert_close(middle(&stage), 1.0, 0.002);

    stage.world().meshes.clear();
    let corners = [vec3(-1.0, -1.0, 1.0), vec3(1.0, -1.0, 1.0), vec3(0.0, 1.0, -1.0)];
    let vertices = corners.map(|position| Vertex { position, ..Vertex::default() });
    stage.put(Mesh::new(vertices.into(), vec![[0, 1, 2]]).unwrap(), scaled(1.0), Color::WHITE);
    assert_close(middle(&stage), 0.5_f32.sqrt(), 0.002);
}

#[test]
fn nothing_is_cut_off_by_distance_and_edges_are_antialiased() {
    let mut stage = wall(Color::WHITE);
    stage.world().meshes[0].transform =
        at(Vec3::NEG_Z * 1e7, Vec3::splat(4e6)) * Affine3A::from_rotation_z(0.3);
    assert_close(middle(&stage), 1.0, HALF_FLOAT_STEP);
    stage.world().antialias = true;
    assert!(
        stage.render_linear().pixels.iter().filter(|pixel| (0.1..0.9).contains(&pixel[0])).count()
            > 20
    );
}

#[test]
fn the_sky_is_seen_and_mirrored() {
    let mut stage = wall(Color::WHITE);
    let faces = [10, 50, 90, 130, 170, 210]
        .map(|red| stage.image(8, 8, |x, _| [red, x as u8 * 30, 0, 255]));
    stage.world().sky = Some(Sky { faces, intensity: 1.0 });
    let mirror = &mut stage.world().meshes[0].material;
    (mirror.metallic, mirror.roughness) = (1.0, 0.0);
    let picture = stage.render();
    assert!(picture.at(0, 16)[0] == 170 && picture.at(0, 16)[1] < picture.at(32, 16)[1]);
    assert!(picture.at(16, 16)[0].abs_diff(210) <= 2);
}

#[test]
fn copies_share_a_draw_and_what_is_out_of_view_is_culled() {
    let mut stage = wall(Color::WHITE);
    let one = stage.stats();
    let first = stage.world().meshes[0].clone();
    let copy = |x: f32| PlacedMesh { transform: at(Vec3::X * x, Vec3::ONE), ..first.clone() };
    stage
        .world()
        .meshes
        .extend((0..1000_u16).flat_map(|index| [copy(f32::from(index) * 1e-3), copy(50.0)]));
    stage.stats();
    let many = stage.stats();
    assert_eq!((many.draws, many.vertices), (one.draws, one.vertices + 6000));
}

#[test]
fn a_steady_frame_creates_nothing() {
    let mut stage = wall(Color::WHITE);
    stage.put(Mesh::sphere(), at(Vec3::Z, Vec3::ONE), Color::WHITE);
    stage.put(Mesh::cube(), at(Vec3::Z * 2.0, Vec3::ONE), Color::WHITE.with_alpha(0.4));
    stage.sun(vec3(1.0, -1.0, -2.0));
    let mut gpu = Headless::new().unwrap();
    for step in 0..30_u8 {
        stage.world().camera.eye.x = f32::from(step) * 0.002;
        let stats = stage.stats_on(&mut gpu);
        assert_eq!(stats.created_resources > 0, step == 0, "frame {step}");
    }
}

#[test]
fn sprites_lie_over_meshes_and_the_effects_apply() {
    let mut stage = wall(Color::linear(1.0, 0.0, 0.0));
    stage.frame.draw(Sprite::solid(Color::BLACK.with_alpha(0.5), Vec2::ZERO, Vec2::splat(33.0)));
    assert_close(middle(&stage), 0.5, 0.002);
    stage.frame.palette = Some(Palette::new([[0, 0, 0], [180, 9, 9], [255, 255, 255]]));
    assert_eq!(stage.render().at(16, 16), [180, 9, 9, 255]);
}

#[test]
fn a_flare_is_hidden_by_depth_and_dimmed_by_glass() {
    let mut stage = Stage::looking(200, 100, Vec3::Z * 4.0, Vec3::ZERO);
    let image = Some(stage.image(4, 4, |_, _| [255; 4]));
    let ghosts = Some(vec![Ghost { at: 1.0, size: Vec2::splat(8.0), image, ..Ghost::default() }]);
    let position3d = Some(vec3(-2.0, 0.0, 0.0));
    stage.frame.flares.push(Flare {
        position3d,
        probe: 20.0,
        boost: 1.0,
        glow: Some(0.0),
        ghosts,
        ..Flare::default()
    });
    stage.put(Mesh::quad(), at(Vec3::NEG_Z, Vec3::splat(20.0)), Color::BLACK);
    assert_close(middle(&stage), 1.0, 0.002);
    stage.put(Mesh::quad(), at(vec3(0.0, 10.0, 1.0), Vec3::splat(20.0)), Color::BLACK);
    assert_close(middle(&stage), 0.5, 0.002);
    stage.put(Mesh::quad(), at(Vec3::Z * 2.0, Vec3::splat(20.0)), Color::BLACK.with_alpha(0.6));
    assert_close(middle(&stage), 0.2, 0.002);
    stage.frame.flares[0].position3d = Some(Vec3::Z * 9.0);
    assert_eq!(middle(&stage), 0.0);
}

#[test]
fn light_on_meshes_is_dithered_and_overlays_keep_their_colour() {
    let mut stage = wall(Color::WHITE);
    stage.sun(Vec3::NEG_Z).intensity = 0.25;
    stage.frame.dither = Some(Dither::default());
    stage.frame.draw(Sprite::solid(Color::srgb8(9, 99, 199), Vec2::ZERO, Vec2::ONE));
    let picture = stage.render();
    let count = |light| {
        pixels(uvec2(8, 8)).filter(|(x, y)| picture.at(x + 12, y + 12) == grey(light)).count()
    };
    assert_eq!((count(1.0), count(0.0), picture.at(0, 0)), (16, 48, [9, 99, 199, 255]));
}

#[test]
fn a_far_target_does_not_cut_off_the_foreground() {
    let mut stage = Stage::looking(33, 33, Vec3::Z, Vec3::NEG_Z * 1e6);
    stage.put(Mesh::cube(), scaled(1.0), Color::WHITE);
    assert_eq!(middle(&stage), 1.0);
}

#[test]
fn extreme_values_draw_without_a_fault() {
    let rng = &mut fastrand::Rng::with_seed(9);
    let sizes = [0.0_f32, 1e-30, 1e-4, 1.0, 1.0, 7.0, 1e4, 1e9];
    for round in 0..200 {
        let mut size = || sizes[rng.usize(..sizes.len())];
        let mut vector = || vec3(size(), -size(), size());
        let mut stage = wall(Color::WHITE);
        stage.world().camera.eye = vector() + Vec3::X * 1e-3;
        if round % 3 == 0 {
            stage.world().camera.projection =
                Projection::Orthographic { height: vector().x.clamp(1e-6, 1e6) };
        }
        stage.put(Mesh::cube(), at(vector(), vector()), Color::WHITE).specular = 0.5;
        stage.put(Mesh::sphere(), at(Vec3::ZERO, vector()), Color::WHITE.with_alpha(0.7));
        for kind in [
            Light3dKind::Sun,
            Light3dKind::Point,
            Light3dKind::Spot { inner: 0.0, outer: vector().x.min(360.0) },
        ] {
            let (position, direction, [reach, softness, _]) =
                (vector(), vector() + Vec3::Z * 1e-3, vector().abs().to_array());
            let reach = Some(reach).filter(|_| round % 2 == 0);
            *stage.sun(direction) = Light3d {
                kind,
                position,
                direction,
                reach,
                softness: softness.min(90.0),
                ..Light3d::default()
            };
        }
        let light = stage.render_linear();
        assert!(light.pixels.as_flattened().iter().all(|value| value.is_finite()), "round {round}");
    }
}
