//! Transparent surfaces against a sort of each pixel on the CPU.

use rushlight::glam::{EulerRot, Vec4};

use super::*;

fn add_pane(stage: &mut Stage, transform: Affine3A, color: Color) -> &mut Material {
    let material = stage.put(Mesh::quad(), transform, color);
    (material.unlit, material.double_sided) = (true, true);
    material
}

/// Panes that cross each other and an opaque one.
fn panes(count: u32, size: UVec2) -> Stage {
    let rng = &mut fastrand::Rng::with_seed(5);
    let mut stage = Stage::looking(size.x, size.y, vec3(0.0, 0.0, 5.0), Vec3::ZERO);
    stage.frame.background = Color::linear(0.1, 0.2, 0.3);
    for index in 0..=count {
        let mut spread = || vec3(rng.f32(), rng.f32(), rng.f32()) * 2.0 - 1.0;
        let (turn, position, color) = (spread(), spread() * 0.5, spread().abs());
        let rotation = Quat::from_euler(EulerRot::XYZ, turn.x, turn.y, turn.z * 3.0);
        let (side, alpha) = if index == count { (1.2, 1.0) } else { (3.5, 0.05 + 0.3 * rng.f32()) };
        let transform =
            Affine3A::from_scale_rotation_translation(Vec3::splat(side), rotation, position);
        add_pane(&mut stage, transform, Color::linear(color.x, color.y, color.z).with_alpha(alpha));
    }
    stage
}

/// The nearest `most` panes at a pixel position, over the background, and how many there are.
fn sorted_on_the_cpu(stage: &Stage, pixel: Vec2, most: usize) -> (Vec4, usize) {
    let (origin, direction) = stage.ray(pixel);
    let panes = stage.frame.world3d.as_ref().unwrap().meshes.iter();
    let mut hits: Vec<(f32, Vec4)> = panes
        .filter_map(|pane| {
            let inverse = pane.transform.inverse();
            let (origin, direction) =
                (inverse.transform_point3(origin), inverse.transform_vector3(direction));
            let distance = -origin.z / direction.z;
            let is_hit =
                distance > 0.0 && (origin + direction * distance).abs().max_element() < 0.5;
            is_hit.then(|| (distance, pane.material.color.to_array().into()))
        })
        .collect();
    hits.sort_by(|a, b| b.0.total_cmp(&a.0));
    let kept =
        hits.iter().enumerate().filter(|(index, hit)| hit.1.w == 1.0 || hits.len() - index <= most);
    let background = Vec4::from(stage.frame.background.to_array());
    (kept.fold(background, |behind, (_, (_, color))| behind.lerp(*color, color.w)), hits.len())
}

fn share_within_two(stage: &Stage, expected: impl Fn(Vec2) -> Vec4) -> f32 {
    let picture = stage.render();
    let is_close = |&(x, y): &(u32, u32)| {
        let expected = expected(center_of(x, y)).truncate().map(byte).to_array();
        expected
            .iter()
            .zip(picture.at(x, y))
            .all(|(expected, found)| (expected - f32::from(found)).abs() <= 2.0)
    };
    let share = pixels(stage.size).filter(is_close).count() as f32 / picture.pixels.len() as f32;
    println!("{share} of the pixels are within 2");
    share
}

#[test]
fn twenty_crossing_panes_are_exact_in_any_order() {
    let mut stage = panes(20, uvec2(200, 160));
    assert!(sorted_on_the_cpu(&stage, vec2(100.0, 80.0), 99).1 > 16);
    for seed in 0..3 {
        fastrand::Rng::with_seed(seed).shuffle(&mut stage.world().meshes);
        assert!(share_within_two(&stage, |pixel| sorted_on_the_cpu(&stage, pixel, 99).0) >= 0.99);
    }
    stage.world().transparency = Transparency::Sorted;
    assert!(share_within_two(&stage, |pixel| sorted_on_the_cpu(&stage, pixel, 99).0) < 0.8);
}

#[test]
fn peeling_keeps_the_nearest_layers() {
    let mut stage = panes(20, uvec2(120, 100));
    for layers in [1, 3, 21] {
        stage.world().transparency = Transparency::Peel(layers);
        assert!(
            share_within_two(&stage, |pixel| sorted_on_the_cpu(&stage, pixel, layers as usize).0)
                >= 0.99
        );
    }
}

#[test]
fn antialiasing_smooths_transparent_edges_and_leaves_no_seam() {
    let mut stage = Stage::looking(64, 64, vec3(0.0, 0.0, 3.0), Vec3::ZERO);
    stage.world().antialias = true;
    add_pane(
        &mut stage,
        Affine3A::from_rotation_z(0.3) * scaled(1.5),
        Color::WHITE.with_alpha(0.5),
    );
    add_pane(&mut stage, at(Vec3::NEG_Z, Vec3::splat(9.0)), Color::BLACK);
    let picture = stage.render_linear();
    assert!(pixels(uvec2(24, 24)).all(|(x, y)| (picture.at(x + 20, y + 20)[0] - 0.5).abs() < 1e-3));
    assert!(picture.pixels.iter().filter(|pixel| (0.1..0.4).contains(&pixel[0])).count() > 60);
}

#[test]
fn coplanar_layers_are_kept_in_their_order() {
    let mut stage = Stage::looking(160, 120, vec3(1.5, 1.0, 3.0), Vec3::ZERO);
    let colors =
        [Color::linear(1.0, 0.0, 0.0), Color::linear(0.0, 1.0, 0.0), Color::linear(0.0, 0.0, 1.0)];
    for (color, turn) in colors.into_iter().zip([0.0, 0.5, 1.1]) {
        add_pane(
            &mut stage,
            Affine3A::from_rotation_z(turn) * scaled(3.0 + turn),
            color.with_alpha(0.5),
        );
    }
    let picture = stage.render();
    let expected = [grey(0.125)[0], grey(0.25)[0], grey(0.5)[0], 255];
    pixels(uvec2(50, 50)).for_each(|(x, y)| assert_near(picture.at(x + 55, y + 35), expected, 1));
}

#[test]
fn a_live_frame_reports_overflow_and_the_pool_grows() {
    // At an odd size, a GPU also sorts for pixels beyond the edge, and drops what those write.
    let mut stage = Stage::looking(63, 63, vec3(0.0, 0.0, 3.0), Vec3::ZERO);
    for index in 0..60_u8 {
        add_pane(
            &mut stage,
            at(Vec3::NEG_Z * f32::from(index) * 0.01, Vec3::splat(9.0)),
            Color::WHITE.with_alpha(0.02),
        );
    }
    let mut host = Host::of(&stage);
    // A host may record a frame and never submit it.
    drop(host.prepare(&stage).record());
    for has_overflow in [true, false] {
        // The layers are alike, so even those that were not sorted must all be there.
        assert_near(host.render(&stage).at(32, 32), grey(1.0 - 0.98_f32.powi(60)), 2);
        assert_eq!(host.view.transparency_overflow() > 0, has_overflow);
    }
}

#[test]
fn more_fragments_than_one_buffer_holds_are_exact_too() {
    let stage = panes(40, uvec2(900, 700));
    let picture = stage.render_on(&mut Headless::new().unwrap());
    let samples = pixels(uvec2(90, 70)).map(|(x, y)| (x * 10, y * 10));
    let answers: Vec<_> = samples
        .map(|(x, y)| (picture.at(x, y)[0], sorted_on_the_cpu(&stage, center_of(x, y), 99)))
        .collect();
    let fragments = answers.iter().map(|(_, (_, count))| count * 100).sum::<usize>();
    assert!(fragments * 20 > 128 << 20, "{fragments}");
    let wrong = answers
        .iter()
        .filter(|(found, (expected, _))| (f32::from(*found) - byte(expected.x)).abs() > 2.0);
    assert!(wrong.count() < answers.len() / 100);
}

#[test]
fn sorting_draws_a_two_sided_objects_back_first() {
    let mut stage = Stage::looking(16, 16, vec3(0.0, 0.0, 3.0), Vec3::ZERO);
    stage.world().transparency = Transparency::Sorted;
    let cube = Mesh::cube();
    let red_front = |vertex: &Vertex| Vertex {
        color: Color::linear(vertex.normal.z.max(0.0), 0.0, 0.0),
        ..*vertex
    };
    let mesh =
        Mesh::new(cube.vertices().iter().map(red_front).collect(), cube.triangles().to_vec())
            .unwrap();
    let material = stage.put(mesh, scaled(1.0), Color::WHITE.with_alpha(0.5));
    (material.unlit, material.double_sided) = (true, true);
    assert_near(stage.render().at(8, 8), [grey(0.5)[0], 0, 0, 255], 1);
}

#[test]
fn screen_doors_multiply_and_additive_surfaces_add() {
    let mut stage = Stage::looking(96, 96, vec3(0.0, 0.0, 3.0), Vec3::ZERO);
    stage.frame.background = Color::WHITE;
    stage.world().transparency = Transparency::ScreenDoor;
    let mut through = 1.0;
    for (index, alpha) in (0..6_u8).zip([0.13, 0.5, 0.3, 0.3, 0.07, 0.4]) {
        add_pane(
            &mut stage,
            at(Vec3::Z * f32::from(index) * 0.1, Vec3::splat(9.0)),
            Color::BLACK.with_alpha(alpha),
        );
        through *= 1.0 - alpha;
        let picture = stage.render_linear();
        assert_close(
            picture.pixels.iter().map(|pixel| pixel[0]).sum::<f32>() / 9216.0,
            through,
            0.01,
        );
    }

    stage.world().meshes.clear();
    stage.frame.background = Color::BLACK;
    for z in [0.0, 1.0, -1.0] {
        add_pane(&mut stage, at(Vec3::Z * z, Vec3::splat(9.0)), Color::WHITE.with_alpha(0.25))
            .alpha = AlphaMode::Add;
    }
    assert_near(stage.render().at(9, 9), grey(0.75), 1);
    stage.world().transparency = Transparency::Exact;
    add_pane(&mut stage, at(Vec3::Z * 0.5, Vec3::splat(9.0)), Color::BLACK.with_alpha(0.5));
    assert_near(stage.render().at(9, 9), grey(0.5), 1);
}

#[test]
fn a_deep_antialiased_stack_is_even() {
    let mut stage = Stage::looking(64, 48, vec3(0.0, 0.0, 3.0), Vec3::ZERO);
    stage.world().antialias = true;
    for index in 0..20_u8 {
        add_pane(
            &mut stage,
            at(Vec3::NEG_Z * f32::from(index) * 0.1, Vec3::splat(9.0)),
            Color::WHITE.with_alpha(0.1),
        );
    }
    stage
        .render()
        .pixels
        .into_iter()
        .for_each(|pixel| assert_near(pixel, grey(1.0 - 0.9_f32.powi(20)), 1));
}
