//! Low, translucent, self-shading and traced occluders, and what they do to sight.

use fastrand::Rng;
use rushlight::*;

use crate::{exact::*, stage::*};

fn low(height: f32) -> Blocking {
    Blocking { height: Some(height), ..Blocking::default() }
}

fn glass(r: f32, g: f32, b: f32) -> Blocking {
    Blocking { tint: Color::linear(r, g, b), ..Blocking::default() }
}

/// A ring, 16 texels wide, with a bar beside it.
fn ring(stage: &mut Stage, position: Vec2) -> Sprite {
    let image = stage.image(22, 16, |x, y| {
        let distance = (uvec2(x, y).as_vec2() + 0.5).distance(Vec2::splat(8.0));
        [255, 255, 255, if (4.0..8.0).contains(&distance) || x > 19 { 255 } else { 0 }]
    });
    Sprite { origin: Vec2::splat(8.0), ..Sprite::new(image, position) }
}

fn block_with(stage: &mut Stage, sprite: &Sprite) {
    stage.frame.occluders.push(Occluder::of_sprite(sprite, &stage.assets).unwrap());
}

#[test]
fn low_and_translucent_shapes() {
    for seed in 700..710 {
        let rng = &mut Rng::with_seed(seed);
        let mut stage = random_stage(seed, Vec2::ZERO, &[0.0, 2.0, 6.0, 14.0]);
        stage.frame.lights.truncate(3);
        stage.block_by(|| any_blocking(rng));
        assert_exact(&format!("finishes-{seed}"), &stage);
    }
}

#[test]
fn shapes_that_shade_themselves() {
    for seed in 720..724 {
        let (rng, mut stage) =
            (&mut Rng::with_seed(seed), random_stage(seed, Vec2::ZERO, &[0.0, 4.0]));
        stage.block_by(|| Blocking { shades_itself: true, ..any_blocking(rng) });
        assert_exact(&format!("self-{seed}"), &stage);
    }
}

#[test]
fn panes_that_meet_leave_no_white_seam() {
    let mut stage = Stage::dark(160, 120);
    stage.light(vec2(10.0, 60.0), 300.0, 9.0);
    for (top, blocking) in [(-500.0, glass(1.0, 0.0, 0.0)), (60.0, glass(0.0, 0.0, 1.0))] {
        let pane = Occluder::Line(vec![vec2(40.0, top), vec2(40.0, top + 560.0)]);
        stage.frame.occluders.push(pane.with(blocking));
    }
    assert_exact("panes", &stage);
    let picture = stage.render();
    assert!((0..120).all(|y| picture.at(120, y)[1] == 0));
}

#[test]
fn a_low_wall_under_a_sun_at_45_degrees_casts_its_height() {
    let mut stage = Stage::dark(64, 8);
    stage.frame.lights.push(Sun { direction: 0.0, elevation: 45.0, softness: 0.0 }.into());
    stage.frame.occluders.push(Occluder::rect(10.0, -50.0, 6.0, 100.0).with(low(20.0)));
    let picture = stage.render();
    let dark: Vec<u32> = (0..64).filter(|&x| picture.at(x, 4) != grey(1.0)).collect();
    assert_eq!(dark, (16..36).collect::<Vec<_>>());
}

#[test]
fn low_walls_keep_their_tops_lit() {
    let rng = &mut Rng::with_seed(730);
    let mut stage = Stage::dark(160, 120);
    let mut cell = |_| if rng.u32(0..5) == 0 { '#' } else { ' ' };
    let rows: Vec<String> = (0..40).map(|_| (0..44).map(&mut cell).collect()).collect();
    stage.walls(Grid::orthogonal(Vec2::splat(4.0)), vec2(-9.87, -20.13), &rows);
    stage.frame.walls[0].blocking = low(6.0);
    stage
        .frame
        .lights
        .push(Light { intensity: 0.5, ..Sun { direction: 30.0, ..Sun::default() }.into() });
    let picture = stage.render();
    for piece in &stage.wall_pieces {
        let middle = (piece[0] + piece[2]) / 2.0;
        if Rect::new(0.0, 0.0, 159.0, 119.0).contains(middle) {
            assert_near(picture.at(middle.x as u32, middle.y as u32), grey(0.5), 1);
        }
    }
    stage.light(vec2(70.0, 50.0), 90.0, 2.0).intensity = 0.4;
    assert_exact("low-walls", &stage);
}

#[test]
fn traced_sprites_follow_their_transform() {
    for seed in 740..744 {
        let (rng, mut stage) =
            (&mut Rng::with_seed(seed), random_stage(seed, Vec2::ZERO, &[0.0, 3.0]));
        stage.frame.occluders.clear();
        let sprite = ring(&mut stage, Vec2::ZERO);
        for _ in 0..6 {
            let scale = vec2(between(rng, 0.7, 2.5), if rng.bool() { -1.5 } else { 2.0 });
            let (position, rotation) = (somewhere(rng), between(rng, 0.0, 360.0));
            block_with(&mut stage, &Sprite { position, rotation, scale, ..sprite });
        }
        if seed % 2 == 0 {
            stage.block_by(|| any_blocking(rng));
        }
        assert_exact(&format!("traced-{seed}"), &stage);
    }
}

#[test]
fn a_traced_outline_lies_on_the_sprite_as_it_is_drawn() {
    let mut stage = Stage::empty(96, 96);
    let mut sprite = ring(&mut stage, vec2(45.0, 50.0));
    (sprite.scale, sprite.rotation, sprite.size) = (vec2(-2.0, 3.0), 70.0, Some(vec2(26.0, 14.0)));
    stage.frame.draw(sprite);
    let drawn = stage.render();
    let lit = pixels(stage.size).filter(|&(x, y)| drawn.at(x, y)[0] > 127);
    let drawn = Rect::around(lit.map(|(x, y)| uvec2(x, y).as_vec2() + 0.5));
    let Occluder::Traced { silhouette, world_from_texel } =
        Occluder::of_sprite(&sprite, &stage.assets).unwrap()
    else {
        panic!("a sprite on the first layer is a plain traced shape");
    };
    let corners = silhouette.outlines().iter().flatten();
    let traced = Rect::around(corners.map(|&at| world_from_texel.transform_point2(at)));
    assert!(traced.min.abs_diff_eq(drawn.min, 2.5) && traced.max.abs_diff_eq(drawn.max, 2.5));
}

#[test]
fn light_in_a_hole_stays_there_and_light_on_the_sprite_gets_out() {
    let mut stage = Stage::dark(64, 64);
    let sprite = Sprite { scale: Vec2::splat(2.0), ..ring(&mut stage, Vec2::splat(32.0)) };
    block_with(&mut stage, &sprite);
    let mut lit_from = |position| {
        stage.frame.lights.clear();
        stage.light(position, 1e4, 0.0);
        let picture = stage.render();
        [(34, 33), (32, 20), (32, 5)].map(|(x, y)| picture.at(x, y)[0] > 128)
    };
    assert_eq!(lit_from(vec2(31.0, 31.0)), [true, true, false]);
    assert_eq!(lit_from(vec2(32.0, 62.0)), [false, true, false]);
    assert_eq!(lit_from(vec2(32.0, 44.0)), [true, true, true]);
}

#[test]
fn a_torch_ignores_its_carrier() {
    let mut stage = Stage::dark(64, 16);
    let mut player = Sprite::solid(Color::WHITE, vec2(28.0, 2.0), vec2(8.0, 12.0));
    player.style.layers = Layers::only(1);
    block_with(&mut stage, &player);
    stage.light(vec2(26.0, 8.0), 1e4, 1.0).shadowed_by = !Layers::only(1);
    assert_eq!(stage.render().at(50, 8), grey(1.0));
    stage.frame.lights[0].shadowed_by = Layers::ALL;
    assert_eq!(stage.render().at(50, 8), grey(0.0));
}

#[test]
fn sight_passes_glass_and_what_is_lower_than_the_eyes() {
    let cases = [(glass(0.5, 0.1, 0.1), true), (low(10.0), true), (low(30.0), false)];
    for (blocking, is_seen) in cases {
        let mut stage = Stage::dark(32, 8);
        (stage.frame.ambient, stage.frame.fog) = (Color::WHITE, Some(Fog::default()));
        let viewer = Viewer { position: vec2(2.0, 4.0), height: 20.0, ..Viewer::default() };
        stage.frame.viewers.push(viewer);
        stage.frame.occluders.push(Occluder::rect(10.0, -9.0, 4.0, 30.0).with(blocking));
        assert_eq!(stage.render().at(15, 4), grey(f32::from(is_seen)));
        let mut query = Query::new(&stage.frame, &stage.assets).unwrap();
        assert_eq!(query.sees(&viewer, vec2(15.5, 4.5)).unwrap(), f32::from(is_seen));
    }
}

#[test]
fn line_of_sight_and_the_visibility_polygon_agree_with_the_ray_caster() {
    for seed in 750..758 {
        let (rng, mut stage) = (&mut Rng::with_seed(!seed), random_stage(seed, Vec2::ZERO, &[0.0]));
        stage.walls(Grid::orthogonal(Vec2::splat(8.0)), vec2(-30.0, 0.3), &["###", "#", "#"]);
        let (eye, reach) = (SIZE / 2.0 + somewhere(rng) / 8.0, 100.0);
        let cone = (seed % 2 == 0).then_some(Cone { direction: 200.0, inner: 250.0, outer: 250.0 });
        stage.frame.ambient = Color::BLACK;
        stage.frame.lights =
            vec![Light { position: eye, reach, cone, falloff: Falloff::Flat, ..Light::default() }];
        let caster = crate::ray_caster::RayCaster::new(&stage);
        let mut query = Query::new(&stage.frame, &stage.assets).unwrap();
        let viewer = Viewer { position: eye, reach, cone, ..Viewer::default() };
        let outline = query.visibility_polygon(&viewer).unwrap();
        let mut walls = Walls::new(16.0).unwrap();
        walls.insert(&outline).unwrap();
        for point in (0..300).map(|_| somewhere(rng)) {
            let (light, is_open) = caster.light_at(point.as_dvec2());
            if is_open {
                assert_eq!(walls.contains(point.as_dvec2()), light.x > 0.0, "{seed}: {point}");
            }
            if cone.is_none() && point.distance(eye) < reach {
                assert_eq!(query.line_of_sight(eye, point), light.x > 0.0, "{seed}: {point}");
            }
        }
    }
}

#[test]
fn the_visibility_polygon_stops_at_a_long_edge_right_before_the_eye() {
    for (degrees, gap) in [(0.0_f32, 0.01), (90.0, 0.01), (180.0, 0.05), (0.0, 1.0)] {
        let along = Vec2::from_angle(degrees.to_radians()).round();
        let ends = [-1e5, 1e5].map(|run| along * run + along.perp() * gap);
        let frame = Frame { occluders: vec![Occluder::Line(ends.into())], ..Frame::default() };
        let (assets, viewer) = (Assets::default(), Viewer { reach: 100.0, ..Viewer::default() });
        let outline = Query::new(&frame, &assets).unwrap().visibility_polygon(&viewer).unwrap();
        let depths = Rect::around(outline.iter().map(|at| Vec2::splat(along.perp_dot(*at))));
        assert!(depths.min.x < -99.0 && depths.max.x < gap + 0.01, "{degrees}, {gap}: {depths:?}");
    }
}

#[test]
fn a_query_that_is_asked_often_answers_as_a_new_one_does() {
    for seed in 760..780 {
        let (rng, mut stage) =
            (&mut Rng::with_seed(!seed), random_stage(seed, Vec2::ZERO, &[0.0, 4.0, 30.0]));
        let sprite = Sprite { scale: Vec2::splat(3.0), ..ring(&mut stage, somewhere(rng)) };
        block_with(&mut stage, &sprite);
        if seed % 2 == 0 {
            stage.block_by(|| any_blocking(rng));
        }
        let corners = star(rng, Vec2::ZERO, 4, [6.0, 35.0]).into();
        stage.frame.lights[0].shape =
            if seed % 4 < 2 { LightShape::Line(corners) } else { LightShape::Polygon(corners) };
        stage.frame.lights[1].snap = (seed % 3 == 0).then_some(9.0);
        let new = || Query::new(&stage.frame, &stage.assets).unwrap();
        let mut used = new();
        for point in (0..400).map(|_| somewhere(rng)) {
            let [found, expected] = [used.light(point), new().light(point)].map(Vec3::from);
            assert!(found.abs_diff_eq(expected, 1e-4), "{seed}, {point}: {found}, not {expected}");
        }
    }
}

#[test]
fn a_cone_of_nothing_sees_nothing_and_one_of_nearly_everything_loses_no_corner() {
    let frame = Frame { occluders: vec![Occluder::rect(-10.0, -9.0, 2.0, 18.0)], ..<_>::default() };
    let assets = Assets::default();
    let [none, nearly_all, all] = [0.0, 359.9999, 360.0].map(|outer| {
        let cone = Some(Cone { direction: 0.0, inner: outer, outer });
        let viewer = Viewer { reach: 20.0, cone, ..Viewer::default() };
        let outline = Query::new(&frame, &assets).unwrap().visibility_polygon(&viewer).unwrap();
        let sides = outline.iter().zip(outline.iter().cycle().skip(1));
        sides.map(|(from, to)| from.perp_dot(*to) / 2.0).sum::<f32>()
    });
    assert!(none == 0.0 && all > 900.0 && (nearly_all - all).abs() < 0.1, "{nearly_all}, {all}");
}

#[test]
fn a_low_shape_that_shades_itself_is_dark_all_over() {
    let lamp = Light { position: vec2(4.0, 32.0), reach: 300.0, height: 60.0, ..Light::default() };
    for light in [lamp, Sun { direction: 20.0, elevation: 60.0, softness: 2.0 }.into()] {
        let mut stage = Stage::dark(96, 64);
        stage.frame.lights.push(light);
        let blocking = Blocking { shades_itself: true, ..low(5.0) };
        stage.frame.occluders.push(Occluder::rect(20.0, 10.0, 50.0, 44.0).with(blocking));
        let picture = stage.render();
        assert!(pixels(uvec2(50, 44)).all(|(x, y)| picture.at(x + 20, y + 10) == grey(0.0)));
        assert!(picture.at(71, 32)[0] < 30 && picture.at(90, 32)[0] > 200);
    }
}

#[test]
fn a_shadow_fades_with_its_sprite_and_blocks_no_sight_below_one_half() {
    for alpha in [0.0, 0.25, 0.49, 0.5, 1.0] {
        let mut stage = Stage::dark(64, 16);
        let ghost = Sprite::solid(Color::WHITE.with_alpha(alpha), vec2(28.0, 2.0), vec2(8.0, 12.0));
        let occluder = Occluder::of_sprite(&ghost, &stage.assets).unwrap();
        stage.frame.occluders.push(occluder.with(low(500.0)));
        stage.light(vec2(6.0, 8.0), 1e4, 1.0);
        assert_near(stage.render().at(50, 8), grey(1.0 - alpha), 1);
        let mut query = Query::new(&stage.frame, &stage.assets).unwrap();
        assert_eq!(query.line_of_sight(vec2(6.0, 8.0), vec2(50.0, 8.0)), alpha < 0.5);
        assert_eq!(stage.frame.outlines(&stage.assets).unwrap().is_empty(), alpha == 0.0);
    }
}

#[test]
fn a_one_sided_line_blocks_from_above_and_not_from_below() {
    let platform = Occluder::Line(vec![vec2(20.0, 32.0), vec2(30.0, 32.0), vec2(44.0, 32.0)]);
    let bar = LightShape::Line([vec2(-5.0, 0.0), vec2(5.0, 0.0)].into());
    for (blocking, y) in [Blocking::default(), low(20.0), glass(0.8, 0.2, 0.1)]
        .into_iter()
        .flat_map(|blocking| [(blocking, 12.0), (blocking, 52.0)])
    {
        let sun = Sun { direction: if y < 32.0 { 80.0 } else { 280.0 }, ..Sun::default() };
        for shape in [Light::default().shape, bar.clone(), LightShape::Sun(sun)] {
            let mut stage = Stage::dark(64, 64);
            stage.light(vec2(30.0, y), 200.0, 3.0).shape = shape;
            let card = Sprite::solid(Color::WHITE, vec2(24.0, 24.0), Vec2::splat(4.0));
            stage.frame.draw(Sprite { sort_by_y: true, ..card });
            let open = stage.render();
            stage.frame.occluders = vec![platform.clone().with(blocking)];
            let blocked = stage.render();
            assert!(greatest_difference(&open, &blocked) > 50);
            stage.frame.occluders[0] =
                platform.clone().with(Blocking { one_sided: true, ..blocking });
            let expected = if y < 32.0 { &blocked } else { &open };
            assert!(greatest_difference(&stage.render(), expected) <= 1, "{blocking:?} at {y}");
        }
    }
    let mut stage = Stage::empty(1, 1);
    stage.frame.occluders.push(platform.with(Blocking { one_sided: true, ..Blocking::default() }));
    let mut query = Query::new(&stage.frame, &stage.assets).unwrap();
    let (above, below) = (vec2(25.0, 10.0), vec2(25.0, 50.0));
    assert!(!query.line_of_sight(above, below) && query.line_of_sight(below, above));
}
