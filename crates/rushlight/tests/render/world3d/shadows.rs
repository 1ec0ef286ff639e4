//! Shadow maps.

use super::*;

/// Boxes and balls on a wide ground.
struct Yard {
    stage: Stage,
    boxes: Vec<Box3>,
    balls: Vec<(Vec3, f32)>,
}

impl Yard {
    fn new(has_thick_ground: bool) -> Self {
        let mut stage = Stage::looking(480, 270, vec3(1.0, 3.0, 9.0), vec3(0.0, 0.5, 0.0));
        if has_thick_ground {
            stage.put(
                Mesh::cube(),
                at(vec3(0.0, -0.5, 0.0), vec3(2000.0, 1.0, 2000.0)),
                Color::WHITE,
            );
        } else {
            stage.put(Mesh::plane(), scaled(2000.0), Color::WHITE);
        }
        let boxes = [
            (vec3(0.0, 0.5, 0.0), Vec3::ONE),
            (vec3(2.5, 1.0, 3.0), vec3(0.2, 2.0, 0.2)),
            (vec3(-3.0, 1.5, -4.0), vec3(3.0, 0.1, 1.0)),
            (vec3(-14.0, 3.0, -40.0), vec3(6.0, 6.0, 6.0)),
            (vec3(60.0, 20.0, -200.0), vec3(30.0, 40.0, 30.0)),
            (vec3(-12.0, 2.0, 2.0), vec3(1.0, 4.0, 1.0)),
        ];
        let balls = vec![(vec3(-2.0, 0.7, 2.5), 0.7), (vec3(4.0, 2.0, -3.0), 1.0)];
        for (center, size) in boxes {
            stage.put(Mesh::cube(), at(center, size), Color::WHITE);
        }
        for &(center, radius) in &balls {
            stage.put(Mesh::sphere(), at(center, Vec3::splat(2.0 * radius)), Color::WHITE);
        }
        let boxes =
            boxes.map(|(center, size)| Box3 { min: center - size / 2.0, max: center + size / 2.0 });
        Self { stage, boxes: boxes.into(), balls }
    }

    /// How far along a ray each surface is, and its normal.
    fn hits(&self, (origin, direction): (Vec3, Vec3)) -> impl Iterator<Item = (f32, Vec3)> {
        let boxes = self.boxes.iter().filter_map(move |bounds| {
            let [a, b] = [bounds.min, bounds.max].map(|corner| (corner - origin) / direction);
            let (entries, exit) = (a.min(b), a.max(b).min_element());
            let axis = entries.max_position();
            (entries[axis] < exit)
                .then(|| (entries[axis], -Vec3::AXES[axis] * direction[axis].signum()))
        });
        let balls = self.balls.iter().map(move |&(center, radius)| {
            let middle = (center - origin).dot(direction) / direction.length_squared();
            let miss = (origin + direction * middle).distance_squared(center);
            let distance = middle - (radius * radius - miss).sqrt() / direction.length();
            (distance, (origin + direction * distance - center) / radius)
        });
        let ground = (-origin.y / direction.y, Vec3::Y);
        let ground =
            Some(ground).filter(|hit| (origin + direction * hit.0).abs().max_element() < 1000.0);
        boxes.chain(balls).chain(ground).filter(|hit| hit.0 > 0.0)
    }

    /// What a pixel position shows: its light, its normal, how many shadows lie on it, and its distance.
    fn expected(&self, pixel: Vec2, light: &Light3d) -> (f32, Vec3, usize, f32) {
        let ray = self.stage.ray(pixel);
        let Some((distance, normal)) = self.hits(ray).min_by(|a, b| a.0.total_cmp(&b.0)) else {
            return (0.0, Vec3::ZERO, 0, 0.0);
        };
        let point = ray.0 + ray.1 * distance;
        let is_sun = light.kind == Light3dKind::Sun;
        let to_light = if is_sun { -light.direction.normalize() } else { light.position - point };
        let blockers =
            self.hits((point + normal * 1e-3, to_light)).filter(|hit| is_sun || hit.0 < 1.0);
        let in_beam = match light.kind {
            Light3dKind::Spot { outer, .. } => {
                light.direction.angle_between(-to_light).to_degrees() < outer / 2.0
            }
            _ => true,
        };
        let strength =
            light.intensity * normal.dot(to_light.normalize()).max(0.0) / to_light.length_squared();
        let shadows = blockers.count() + usize::from(!in_beam);
        (if shadows == 0 { strength } else { 0.0 }, normal, shadows, distance)
    }

    /// Every pixel further than two from an edge is as ray casting has it.
    #[track_caller]
    fn assert_shadows(&mut self, name: &str, light: Light3d) {
        *self.stage.sun(Vec3::NEG_Y) = light;
        let picture = self.stage.render_linear();
        let (mut shadowed, mut wrong) = (0, Vec::new());
        for (x, y) in pixels(self.stage.size) {
            let (expected, normal, shadows, distance) = self.expected(center_of(x, y), &light);
            shadowed += u32::from(shadows > 0 && normal == Vec3::Y);
            let is_edge = |(across, down): (u32, u32)| {
                let offset = uvec2(across, down).as_vec2() / 4.0 - 2.0;
                let (_, other_normal, other_shadows, other_distance) =
                    self.expected(center_of(x, y) + offset, &light);
                let is_limb = normal != Vec3::Y && (other_distance / distance - 1.0).abs() > 0.2;
                offset.length() <= 2.0
                    && (is_limb || other_shadows != shadows || other_normal.distance(normal) > 0.5)
            };
            let error = (picture.at(x, y)[0] - expected).abs();
            // A ball's facets bend its normals a little.
            let tolerance = if normal.abs().max_element() == 1.0 { 0.002 } else { 0.03 };
            if error > tolerance + 0.04 * expected && !pixels(uvec2(17, 17)).any(is_edge) {
                wrong.push((x, y, picture.at(x, y)[0], expected));
            }
        }
        assert!(shadowed > 500, "{name} shows too little shadow");
        assert!(
            wrong.is_empty(),
            "{} in {}: {:?}",
            wrong.len(),
            save(name, &self.stage.render()),
            &wrong[..wrong.len().min(8)]
        );
        self.stage.world().lights.clear();
    }
}

fn sun(azimuth: f32, elevation: f32) -> Light3d {
    let [around, up] = [azimuth, elevation].map(|angle| Vec2::from_angle(angle.to_radians()));
    Light3d { direction: -vec3(around.x * up.x, up.y, around.y * up.x), ..Light3d::default() }
}

#[test]
fn a_high_and_a_low_sun_agree_with_ray_casting() {
    for has_thick_ground in [false, true] {
        let mut yard = Yard::new(has_thick_ground);
        for (azimuth, elevation) in
            [(200.0, 65.0), (0.0, 90.0), (190.0, 6.0), (280.0, 10.0), (60.0, 15.0)]
        {
            yard.assert_shadows(
                &format!("sun-{has_thick_ground}-{elevation}"),
                sun(azimuth, elevation),
            );
        }
    }
}

#[test]
fn an_orthographic_camera_agrees_too() {
    let mut yard = Yard::new(false);
    yard.stage.world().camera.eye = vec3(10.0, 12.0, 14.0);
    yard.stage.world().camera.projection = Projection::Orthographic { height: 12.0 };
    yard.assert_shadows("orthographic", sun(170.0, 30.0));
}

#[test]
fn spot_and_point_lights_agree_with_ray_casting() {
    let mut yard = Yard::new(false);
    let point = Light3d {
        kind: Light3dKind::Point,
        position: vec3(0.8, 2.2, 1.5),
        intensity: 4.0,
        ..Light3d::default()
    };
    yard.assert_shadows("point", point);
    let kind = Light3dKind::Spot { inner: 80.0, outer: 80.0 };
    yard.assert_shadows(
        "spot",
        Light3d {
            kind,
            position: vec3(4.0, 5.0, 6.0),
            direction: vec3(-4.0, -5.0, -5.0),
            intensity: 40.0,
            ..point
        },
    );
}

/// A roof over half of a ground that is seen from straight above, four units to the view's side.
fn half_roofed(height: f32) -> Stage {
    let mut stage = Stage::looking(128, 128, vec3(0.0, 0.01, 0.0), vec3(0.0, -1.0, 0.0));
    stage.world().camera.projection = Projection::Orthographic { height: 4.0 };
    stage.put(Mesh::plane(), scaled(100.0), Color::WHITE);
    stage.put(
        Mesh::cube(),
        at(vec3(-5.0, height + 0.01, 0.0), vec3(10.0, 0.01, 10.0)),
        Color::WHITE,
    );
    stage
}

#[test]
fn a_soft_shadow_widens_with_distance_and_has_no_noise() {
    let widths = [0.03, 1.0, 4.0].map(|height| {
        let mut stage = half_roofed(height);
        stage.sun(Vec3::NEG_Y).softness = 20.0;
        let picture = stage.render_linear();
        let row: Vec<f32> = (0..128).map(|x| picture.at(x, 64)[0]).collect();
        assert!(row.is_sorted() && row[0] == 0.0 && row[127] > 0.99, "{row:?}");
        assert!(
            pixels(picture.size).all(|(x, y)| (picture.at(x, y)[0] - row[x as usize]).abs() < 0.01)
        );
        row.iter().filter(|light| (0.05..0.95).contains(*light)).count() as f32
    });
    // From 5% to 95% of a disc is 81% of its width.
    let per_unit = 0.81 * 2.0 * 10_f32.to_radians().tan() * 32.0;
    assert!(widths[0] <= 2.0);
    assert_close(widths[1], per_unit, 2.0);
    assert_close(widths[2], 4.0 * per_unit, 4.0);
}

#[test]
fn the_wide_shadow_of_a_thin_bar_has_no_dark_streaks() {
    let (height, width) = (4.0, 0.2);
    for turn in [0.0, 0.5, 1.1] {
        let mut stage = half_roofed(height);
        stage.size = UVec2::splat(320);
        let bar = at(Vec3::Y * height, vec3(width, 0.01, 10.0));
        stage.world().meshes[1].transform = Affine3A::from_rotation_y(turn) * bar;
        stage.sun(Vec3::NEG_Y).softness = 20.0;
        let picture = stage.render_linear();
        let darkest = (0..320).map(|x| picture.at(x, 160)[0]).min_by(f32::total_cmp).unwrap();
        // The most that the bar can hide is a strip across the middle of the sun's disc.
        let radius = height * 10_f32.to_radians().tan();
        assert_close(1.0 - darkest, 2.0 * width / (std::f32::consts::PI * radius), 0.012);
    }
}

#[test]
fn the_edges_of_antialiased_triangles_do_not_shade_themselves() {
    let mut yard = Yard::new(false);
    yard.stage.world().antialias = true;
    let light = sun(200.0, 45.0);
    *yard.stage.sun(Vec3::NEG_Y) = light;
    let picture = yard.stage.render_linear();
    let is_open = |pixel| matches!(yard.expected(pixel, &light), (_, Vec3::Y, 0, ..50.0));
    let specks = pixels(picture.size).filter(|&(x, y)| {
        let mut around = pixels(uvec2(9, 9)).map(|(dx, dy)| center_of(x + dx, y + dy) - 4.0);
        picture.at(x, y)[0] < 0.7 && around.all(is_open)
    });
    assert_eq!(specks.collect::<Vec<_>>(), []);
}

#[test]
fn shadows_do_not_crawl_as_the_camera_moves() {
    let mut stage = half_roofed(1.0);
    stage.world().meshes[1].transform =
        Affine3A::from_rotation_y(0.3) * stage.world().meshes[1].transform;
    stage.sun(vec3(0.3, -1.0, 0.45));
    let still = stage.render();
    for step in 1..6 {
        let camera = &mut stage.world().camera;
        (camera.eye.x, camera.target.x) = (step as f32 / 32.0, step as f32 / 32.0);
        let moved = stage.render();
        // Rounding may flip a texel whose centre is on the caster's edge. A crawl moves them all.
        let in_edge = |&(x, y): &(u32, u32)| (20..200).contains(&still.at(x + step, y)[0]);
        let edge: Vec<_> = pixels(uvec2(120, 128)).filter(in_edge).collect();
        let changed = edge
            .iter()
            .filter(|&&(x, y)| difference(moved.at(x, y), still.at(x + step, y)) > 2)
            .count();
        assert!(edge.len() > 100 && changed * 20 < edge.len(), "{changed} of {}", edge.len());
    }
}

#[test]
fn cut_outs_and_billboards_cast_cut_out_shadows() {
    let mut stage = Stage::looking(200, 200, vec3(0.0, 9.0, 6.0), Vec3::ZERO);
    stage.put(Mesh::plane(), scaled(50.0), Color::WHITE);
    let frame = stage.image(3, 3, |x, y| [255, 255, 255, if (x, y) == (1, 1) { 0 } else { 255 }]);
    let texture =
        Texture { filter: TextureFilter::Nearest, ..Texture::new(TextureValue::Image(frame)) };
    stage.put(Mesh::plane(), at(vec3(-3.0, 3.0, -2.0), Vec3::splat(1.5)), Color::WHITE).maps =
        Some(Maps { color: Some(texture), ..Maps::default() }.into());
    stage.world().billboards.push(Billboard::new(frame, vec3(-2.0, 0.0, 2.0), Vec2::splat(1.5)));
    stage.sun(vec3(1.0, -1.0, 0.0));
    let picture = stage.render_linear();
    let lit = 0.5_f32.sqrt();
    for (point, expected) in [
        (vec3(0.0, 0.0, -2.0), lit),
        (vec3(0.5, 0.0, -2.0), 0.0),
        (vec3(-1.2, 0.0, 2.0), lit),
        (vec3(-0.75, 0.0, 2.0), 0.0),
        (vec3(-2.5, 1.25, 2.0), 0.65),
    ] {
        assert_close(stage.red_at(&picture, point), expected, 0.01);
    }
}

#[test]
fn hundreds_of_shadowed_lights_add_up() {
    let pile = |count: u32| {
        let mut stage = Stage::looking(64, 64, vec3(0.0, 6.0, 4.0), Vec3::ZERO);
        stage.put(Mesh::plane(), scaled(50.0), Color::WHITE);
        stage.put(Mesh::cube(), at(vec3(0.0, 0.5, 0.0), Vec3::ONE), Color::WHITE);
        for index in 0..count {
            let (position, intensity) = (vec3(-2.0, 2.0, 0.0), 4.0 / count as f32);
            let reach = (index % 2 == 0).then_some(500.0);
            *stage.sun(Vec3::X) = Light3d {
                kind: Light3dKind::Point,
                position,
                intensity,
                reach,
                ..Light3d::default()
            };
        }
        let picture = stage.render_linear();
        [vec3(-2.0, 0.0, 0.0), vec3(1.5, 0.0, 0.0)].map(|point| stage.red_at(&picture, point))
    };
    let [lit, shadowed] = pile(300);
    assert_close(lit, pile(1)[0], 0.004);
    assert!(lit > 0.95 && shadowed == 0.0);
}
