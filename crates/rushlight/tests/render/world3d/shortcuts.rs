//! Work that is left out must leave the picture as it would be.

use rushlight::glam::EulerRot;

use super::*;

fn count_apart(a: &Picture<u8>, b: &Picture<u8>, tolerance: u8) -> usize {
    a.pixels.iter().zip(&b.pixels).filter(|&(&a, &b)| difference(a, b) > tolerance).count()
}

/// A box, a cut-out and a billboard on a ground, under a sun and a lamp.
fn lit_yard() -> Stage {
    let mut stage = Stage::looking(160, 120, vec3(0.0, 6.0, 7.0), Vec3::ZERO);
    stage.put(Mesh::plane(), scaled(50.0), Color::WHITE);
    stage.put(Mesh::cube(), at(vec3(-2.0, 0.5, 0.0), Vec3::ONE), Color::WHITE);
    let fence = stage.image(4, 1, |x, _| [255, 255, 255, x as u8 * 85]);
    let texture = Texture::new(TextureValue::Image(fence));
    let material =
        stage.put(Mesh::plane(), at(vec3(2.0, 1.0, 0.0), Vec3::splat(1.5)), Color::WHITE);
    material.maps = Some(Maps { color: Some(texture), ..Maps::default() }.into());
    material.alpha = AlphaMode::Cutout(0.3);
    let board = stage.image(1, 1, |_, _| [255; 4]);
    stage.world().billboards.push(Billboard::new(board, vec3(0.0, 0.0, 2.0), Vec2::ONE));
    stage.sun(vec3(1.0, -1.0, 0.3)).intensity = 0.5;
    let (kind, position) = (Light3dKind::Point, vec3(0.0, 2.0, 0.0));
    *stage.sun(Vec3::X) = Light3d { kind, position, intensity: 3.0, ..Light3d::default() };
    stage
}

#[test]
fn kept_shadow_maps_follow_every_change() {
    let changes: [fn(&mut Stage); 11] = [
        |stage| stage.world().meshes[1].transform.translation.z += 0.4,
        |stage| stage.world().meshes[1].mesh = stage.assets.meshes.insert(Mesh::sphere()),
        |stage| stage.world().meshes[2].material.alpha = AlphaMode::Cutout(0.8),
        |stage| stage.world().billboards[0].size.x = 0.4,
        |stage| stage.world().billboards[0].image = stage.image(2, 1, |x, _| [x as u8 * 255; 4]),
        |stage| stage.world().lights[0].direction.z = -0.3,
        |stage| stage.world().lights[1].position.x += 0.2,
        |stage| stage.world().camera.eye.x += 0.001,
        |stage| stage.world().camera.eye.x += 0.7,
        |stage| stage.world().meshes[1].casts_shadows = false,
        |stage| stage.world().lights[1].softness = 5.0,
    ];
    let (mut stage, mut gpu) = (lit_yard(), gpu());
    let mut render = |stage: &Stage| stage.render_on(&mut gpu);
    render(&stage);
    for (index, change) in changes.into_iter().enumerate() {
        change(&mut stage);
        let kept = render(&stage);
        // A frame without lights makes the view forget its maps.
        let lights = std::mem::take(&mut stage.world().lights);
        render(&stage);
        stage.world().lights = lights;
        assert!(count_apart(&kept, &render(&stage), 2) < 3, "change {index}");
    }
}

#[test]
fn a_shadow_map_is_drawn_until_a_frame_with_it_is_submitted() {
    let mut stage = lit_yard();
    stage.world().lights.remove(0);
    let mut host = Host::of(&stage);
    let draws = [false, true, true].map(|is_submitted| {
        // A lamp's maps outlast a move of the camera.
        stage.world().camera.eye.x += 0.05;
        let encoder = host.prepare(&stage).record();
        if is_submitted {
            host.finish(encoder);
        }
        host.view.stats().draws
    });
    assert!(draws[0] == draws[1] && draws[2] == 5, "{draws:?}");
}

#[test]
fn a_closed_box_keeps_the_sun_out_and_a_lamp_in() {
    for mirror in [1.0, -1.0] {
        let mut stage = Stage::looking(64, 64, vec3(0.0, 6.0, 4.0), Vec3::ZERO);
        stage.put(Mesh::plane(), scaled(50.0), Color::WHITE);
        stage.put(Mesh::cube(), at(Vec3::ZERO, vec3(2.0 * mirror, 2.0, 2.0)), Color::WHITE);
        let (kind, position) = (Light3dKind::Point, Vec3::Y * 0.5);
        *stage.sun(Vec3::X) = Light3d { kind, position, intensity: 9.0, ..Light3d::default() };
        assert_eq!(stage.red_at(&stage.render_linear(), Vec3::X * 2.0), 0.0);

        stage.world().lights[0] = Light3d { direction: Vec3::NEG_Y, ..Light3d::default() };
        stage.world().camera.eye = vec3(0.0, 0.8, 0.4);
        assert_eq!(stage.red_at(&stage.render_linear(), Vec3::ZERO), 0.0);
    }
}

/// Lit panes, boxes and billboards through each other. Two panes share a plane with a wall.
fn glassware(seed: u64) -> Stage {
    let rng = &mut fastrand::Rng::with_seed(seed);
    let mut stage = Stage::looking(200, 160, vec3(1.0, 2.0, 5.0), Vec3::ZERO);
    let image = stage.image(2, 2, |x, y| [x as u8 * 255, y as u8 * 255, 128, 160]);
    for index in 0..6 {
        let mut spread = || vec3(rng.f32(), rng.f32(), rng.f32()) * 2.0 - 1.0;
        let (turn, position, color) = (spread() * 3.0, spread(), spread().abs());
        let rotation = Quat::from_euler(EulerRot::XYZ, turn.x, turn.y, turn.z);
        let scale = vec3(if index % 3 == 0 { -2.0 } else { 2.0 }, 1.5, 1.0);
        let material = stage.put(
            if index < 2 { Mesh::cube() } else { Mesh::quad() },
            Affine3A::from_scale_rotation_translation(scale, rotation, position),
            Color::linear(color.x, color.y, color.z).with_alpha(0.4),
        );
        material.double_sided = index > 0;
        material.alpha = if index == 5 { AlphaMode::Add } else { AlphaMode::Blend };
    }
    for (side, color) in
        [(9.0, [0.2, 0.2, 0.2, 1.0]), (3.0, [1.0, 0.0, 0.0, 0.5]), (2.0, [0.0, 1.0, 0.0, 0.5])]
    {
        let color = Color::linear(color[0], color[1], color[2]).with_alpha(color[3]);
        stage.put(Mesh::quad(), at(Vec3::NEG_Z, Vec3::splat(side)), color);
    }
    for upright in [false, true] {
        let billboard = Billboard::new(image, vec3(rng.f32(), -1.0, 0.0), vec2(-1.5, 2.0));
        let (alpha, filter) = (AlphaMode::Blend, TextureFilter::Linear);
        stage.world().billboards.push(Billboard { upright, alpha, filter, ..billboard });
    }
    stage.sun(vec3(-1.0, -1.0, -1.0)).shadows = false;
    stage.frame.ambient = Color::linear(0.3, 0.3, 0.3);
    stage
}

#[test]
fn sorted_pieces_agree_with_fragment_lists() {
    let compare = |seed: u64, antialias: bool| {
        let mut stage = glassware(seed);
        if seed % 2 == 1 {
            stage.world().camera.projection = Projection::Orthographic { height: 5.0 };
        }
        stage.world().antialias = antialias;
        let (pieces, passes) = (stage.render(), stage.stats().passes);
        // An unseen ball has too many triangles to cut, and takes all that it overlaps to the lists.
        stage.put(Mesh::sphere(), scaled(5.0), Color::TRANSPARENT);
        assert!(stage.stats().passes > passes, "seed {seed}");
        let lists = stage.render();
        // Only pieces are antialiased where they cross.
        count_apart(&pieces, &lists, if antialias { 24 } else { 2 })
    };
    // On a crossing, lists take depths that are nearly equal for a tie.
    let apart = [false, true].map(|antialias| [0, 1, 2, 3].map(|seed| compare(seed, antialias)));
    assert!(apart.as_flattened().iter().all(|&count| count < 80), "{apart:?}");
}

#[test]
fn cuts_leave_no_cracks() {
    let rng = &mut fastrand::Rng::with_seed(3);
    // The flatter fans are so nearly one plane that many corners count as lying on a cut.
    for (tilt, antialias) in [(1.0, false), (1.0, true), (1e-3, false), (1e-4, false)] {
        let mut stage = Stage::looking(600, 600, vec3(0.0, 0.0, 3.0), Vec3::ZERO);
        stage.world().antialias = antialias;
        for _ in 0..8 {
            let mut spread = || rng.f32() - 0.5;
            let turn = vec3(spread() * tilt, spread() * tilt, spread() * 6.0);
            let rotation = Quat::from_euler(EulerRot::XYZ, turn.x, turn.y, turn.z);
            let position = Vec3::Z * spread() * tilt * 0.2;
            let transform =
                Affine3A::from_scale_rotation_translation(Vec3::splat(9.0), rotation, position);
            stage.put(Mesh::quad(), transform, Color::WHITE.with_alpha(0.1)).unlit = true;
        }
        assert_eq!(stage.stats().passes, 2);
        for pixel in stage.render_linear().pixels {
            assert_close(pixel[0], 1.0 - 0.9_f32.powi(8), 0.004);
        }
    }
}
