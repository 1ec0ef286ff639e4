//! Fog of war, and the CPU's answers about light and sight.

use rushlight::*;

use crate::stage::*;

/// A white floor under white light and fog, with an empty memory.
fn foggy(width: u32, height: u32) -> Stage {
    let mut stage = Stage::dark(width, height);
    stage.frame.ambient = Color::WHITE;
    let memory = Some(stage.assets.fog_memories.insert(FogMemory::default()));
    stage.frame.fog = Some(Fog { memory, ..Fog::default() });
    stage
}

impl Stage {
    fn look_from(&mut self, position: Vec2, reach: f32) {
        self.frame.viewers = vec![Viewer { position, reach, ..Viewer::default() }];
        self.assets.remember(&self.frame).unwrap();
    }

    fn fog(&mut self) -> &mut Fog {
        self.frame.fog.as_mut().unwrap()
    }

    fn memory(&mut self) -> &mut FogMemory {
        let id = self.fog().memory.unwrap();
        &mut self.assets.fog_memories[id]
    }

    /// The brightness and the state of a pixel, after checking that the two agree.
    #[track_caller]
    fn sight(&self, x: u32, y: u32) -> Sight {
        let point = self.camera.world_at(uvec2(x, y).as_vec2() + 0.5, self.size);
        let sight = Query::new(&self.frame, &self.assets).unwrap().sight(point);
        let brightness = match sight {
            Sight::Visible => 1.0,
            Sight::Remembered => 0.1,
            Sight::Unexplored => 0.0,
        };
        assert_near(self.render().at(x, y), grey(brightness), 1);
        sight
    }
}

#[test]
fn three_states_and_a_memory_that_is_fixed_to_the_world() {
    let mut stage = foggy(128, 64);
    stage.look_from(vec2(-500.0, 32.0), 30.0);
    stage.look_from(vec2(20.0, 32.0), 20.0);
    stage.look_from(vec2(70.0, 32.0), 20.0);
    assert_eq!(
        [20, 70, 110].map(|x| stage.sight(x, 32)),
        [Sight::Remembered, Sight::Visible, Sight::Unexplored]
    );
    for (zoom, rotation) in [(1.0, 0.0), (0.3, 70.0), (1.7, -20.0)] {
        stage.camera = Camera { center: vec2(-500.0, 32.0), zoom, rotation };
        assert_eq!([64, 126].map(|x| stage.sight(x, 32)), [Sight::Remembered, Sight::Unexplored]);
    }
}

#[test]
fn a_lit_enemy_behind_a_wall_gives_nothing_away() {
    let mut stage = foggy(128, 64);
    stage.frame.ambient = Color::linear(0.3, 0.3, 0.3);
    stage.walls(Grid::orthogonal(Vec2::splat(16.0)), vec2(48.0, -64.0), &["#"; 12]);
    stage.look_from(vec2(90.0, 32.0), 100.0);
    stage.look_from(vec2(20.0, 32.0), 200.0);
    let without_enemy = stage.render();

    let position = vec2(100.0, 32.0);
    let mut enemy = Sprite::solid(Color::linear(1.0, 0.0, 0.0), position, Vec2::splat(8.0));
    enemy.style.hide_in_fog = true;
    stage.frame.draw(enemy);
    stage.light(position, 30.0, 2.0).hide_in_fog = true;
    stage.frame.flares.push(Flare { position, z: 1.0, hide_in_fog: true, ..Flare::default() });
    assert!(greatest_difference(&stage.render(), &without_enemy) <= 1);

    stage.frame.flares.clear();
    stage.look_from(vec2(90.0, 32.0), 100.0);
    let face_to_face = stage.render();
    assert_eq!([face_to_face.at(103, 35), face_to_face.at(98, 30)], [[255, 0, 0, 255], grey(1.0)]);
}

#[test]
fn a_seen_walls_face_is_revealed_and_remembered() {
    let mut stage = foggy(96, 64);
    stage.walls(Grid::orthogonal(Vec2::splat(16.0)), vec2(48.0, -64.0), &["##"; 12]);
    stage.look_from(vec2(20.0, 32.0), 200.0);
    assert_eq!(
        [48, 76, 88].map(|x| stage.sight(x, 32)),
        [Sight::Visible, Sight::Unexplored, Sight::Unexplored]
    );
    let seen = stage.render_linear();
    stage.look_from(vec2(-900.0, 0.0), 1.0);
    let remembered = stage.render_linear();
    for x in 0..96 {
        assert!((remembered.at(x, 32)[0] * 10.0 - seen.at(x, 32)[0]).abs() < 0.05, "column {x}");
    }

    stage.frame.viewers =
        vec![Viewer { position: vec2(20.0, 32.0), blocked: false, ..Viewer::default() }];
    assert_eq!(stage.sight(88, 32), Sight::Visible);
}

#[test]
fn walls_that_are_placed_twice_are_remembered_in_both_places() {
    let mut stage = foggy(32, 64);
    let walls = stage.walls(Grid::orthogonal(Vec2::splat(8.0)), Vec2::ZERO, &["#"]);
    stage.frame.walls.push(PlacedWalls { position: vec2(16.0, 0.0), ..PlacedWalls::new(walls) });
    stage.look_from(vec2(12.0, 40.0), 100.0);
    let levels = [3.0, 21.0].map(|x| stage.memory().level(vec2(x, 7.0)));
    assert!(levels[0] > 0.5 && levels[0] == levels[1], "{levels:?}");
}

#[test]
fn opening_a_door_reveals_more_to_a_viewer_who_stands_still() {
    let mut stage = foggy(64, 8);
    stage.frame.occluders.push(Occluder::Line(vec![vec2(30.0, -99.0), vec2(30.0, 99.0)]));
    stage.look_from(vec2(10.0, 4.0), 80.0);
    assert_eq!(stage.memory().level(vec2(50.0, 4.0)), 0.0);
    stage.frame.occluders.clear();
    stage.look_from(vec2(10.0, 4.0), 80.0);
    assert_eq!(stage.memory().level(vec2(50.0, 4.0)), 1.0);
}

#[test]
fn only_lit_things_are_seen_on_request() {
    let mut stage = foggy(128, 16);
    stage.fog().needs_light = 0.5;
    stage.frame.ambient = Color::linear(0.1, 0.1, 0.1);
    stage.light(vec2(100.5, 8.5), 20.0, 0.0).intensity = 0.9;
    stage.look_from(vec2(10.0, 8.0), 200.0);
    assert_eq!([40, 100].map(|x| stage.sight(x, 8)), [Sight::Unexplored, Sight::Visible]);
    assert_eq!([40.0, 100.0].map(|x| stage.memory().level(vec2(x, 8.0))), [0.0, 1.0]);
}

#[test]
fn the_remembered_can_be_grey_and_regions_can_be_revealed_and_reset() {
    let mut stage = foggy(64, 16);
    stage.frame.drawings[0].style_mut().color = Color::linear(0.0, 1.0, 0.0);
    *stage.fog() = Fog { remembered: 0.5, desaturate: 1.0, ..*stage.fog() };
    stage.memory().reveal(Rect::new(-20.0, -20.0, 60.0, 60.0)).unwrap();
    assert_near(stage.render().at(10, 8), grey(0.5 * 0.7152), 1);
    stage.memory().reset(Rect::new(0.0, 0.0, 20.0, 16.0));
    assert_eq!(stage.render().at(10, 8), grey(0.0));
    let minimap = stage.memory().minimap(Rect::new(0.0, 0.0, 60.0, 16.0), uvec2(3, 1)).unwrap();
    assert_eq!(minimap.rgba().iter().skip(3).step_by(4).collect::<Vec<_>>(), [&0, &255, &0]);
}

#[test]
fn fog_comes_out_as_alpha_for_a_host() {
    for (blending, remembered) in [(Blending::Srgb, 166), (Blending::Linear, 230)] {
        let mut stage = foggy(128, 8);
        stage.frame.drawings.clear();
        (stage.frame.background, stage.frame.blending) = (Color::TRANSPARENT, blending);
        stage.look_from(vec2(20.0, 4.0), 20.0);
        stage.look_from(vec2(70.0, 4.0), 20.0);
        let picture = stage.render();
        for (x, alpha) in [(20, remembered), (70, 0), (110, 255)] {
            assert_near(picture.at(x, 4), [0, 0, 0, alpha], 1);
        }
    }
}

#[test]
fn saved_fog_loads_back_equal_and_damage_is_refused() {
    let mut stage = foggy(8, 8);
    stage.frame.occluders.push(Occluder::rect(30.0, -10.0, 9.0, 9.0));
    stage.look_from(vec2(-7.0, 3.0), 90.0);
    let bytes = stage.memory().to_bytes();
    assert_eq!(&FogMemory::from_bytes(&bytes).unwrap(), stage.memory());
    assert!((0..bytes.len()).all(|length| FogMemory::from_bytes(&bytes[..length]).is_err()));
    for place in (0..bytes.len()).step_by(7) {
        let mut damaged = bytes.clone();
        damaged[place] ^= 0x10;
        assert!(FogMemory::from_bytes(&damaged).map_or(true, |loaded| &loaded == stage.memory()));
    }
}

/// Shapes, walls, and lights and viewers of every kind.
fn mixed(seed: u64) -> Stage {
    let rng = &mut fastrand::Rng::with_seed(seed);
    let mut stage = foggy(128, 96);
    stage.frame.ambient = Color::linear(0.2, 0.2, 0.2);
    let mask = stage.image(9, 7, |x, y| [(x * 30) as u8, (y * 40) as u8, 0, 255 - x as u8 * 9]);
    stage.walls(
        Grid::orthogonal(Vec2::splat(12.0)),
        vec2(30.3, 20.3),
        &["#### #", "##", "#   ##", "    ##"],
    );
    let mut place = || vec2(rng.f32() * 128.0, rng.f32() * 96.0);
    for _ in 0..4 {
        let at = place();
        stage.frame.occluders.push(Occluder::Circle { center: place(), radius: 4.0 });
        stage.frame.occluders.push(Occluder::Polygon(vec![
            at,
            at + vec2(14.0, 1.0),
            at + 4.0,
            at + vec2(1.0, 14.0),
        ]));
    }
    let cone = Some(Cone { direction: 100.0, inner: 90.0, outer: 170.0 });
    stage.light(place(), 90.0, 7.0).color = Color::linear(0.9, 0.4, 0.1);
    stage.light(place(), 120.0, 0.0).cone = cone;
    stage.light(place(), 40.0, 3.0).blend = LightBlend::Subtract;
    stage.light(place(), 70.0, 2.0).hide_in_fog = true;
    let steps = [Step { up_to: 0.5, level: 0.6 }, Step { up_to: 1.0, level: 0.2 }];
    let stepped = stage.light(place(), 50.0, 1.0);
    (stepped.falloff, stepped.snap) = (Falloff::Steps(steps.into()), Some(7.0));
    stage.frame.viewers = vec![
        Viewer { position: place(), reach: 60.0, softness: 0.5, ..Viewer::default() },
        Viewer { position: place(), reach: 90.0, cone, ..Viewer::default() },
        Viewer { position: place(), reach: 40.0, mask: Some(mask), ..Viewer::default() },
    ];
    stage
}

#[test]
fn the_query_agrees_with_the_picture() {
    for seed in 0..8 {
        let mut stage = mixed(seed);
        (stage.fog().memory, stage.fog().remembered) = (None, 0.0);
        stage.camera.rotation = seed as f32 * 25.0;
        let picture = stage.render_linear();
        let mut query = Query::new(&stage.frame, &stage.assets).unwrap();
        let walls = &stage.assets.walls[stage.frame.walls[0].walls];
        let is_off = |&(x, y): &(u32, u32)| {
            let point = stage.camera.world_at(uvec2(x, y).as_vec2() + 0.5, stage.size);
            // A wall's face mixes two samples of its ground, which lie up to 1.4 pixels away.
            let steps =
                8 * u32::from(walls.contains((point - stage.frame.walls[0].position).as_dvec2()))
                    + 1;
            let answers = pixels(UVec2::splat(steps)).map(|(across, down)| {
                let point =
                    point + ((uvec2(across, down).as_vec2() + 0.5) / steps as f32 - 0.5) * 2.8;
                Vec3::from(query.light(point)) * query.sight_level(point)
            });
            let range = (Vec3::MAX, Vec3::MIN);
            let (low, high) = answers.fold(range, |(low, high), it| (low.min(it), high.max(it)));
            let shown = Vec3::from_slice(&picture.at(x, y));
            !shown.abs_diff_eq(shown.clamp(low, high), 0.02)
        };
        let off: Vec<_> = pixels(stage.size).filter(is_off).collect();
        assert!(off.len() < picture.pixels.len() / 500, "seed {seed}: {} {off:?}", off.len());
    }
}

#[test]
fn the_memory_holds_what_the_query_saw() {
    for seed in 0..8 {
        let mut stage = mixed(seed);
        stage.assets.remember(&stage.frame).unwrap();
        let memory = stage.memory().clone();
        let mut query = Query::new(&stage.frame, &stage.assets).unwrap();
        let centers = pixels(uvec2(100, 100)).map(|(x, y)| uvec2(x, y).as_vec2() * 2.0 - 39.0);
        let off =
            centers.filter(|&at| (memory.level(at) - query.sight_level(at)).abs() > 0.05).count();
        assert!(off < 100, "{off} cells with seed {seed}");
    }
}

#[test]
fn many_viewers_take_the_clearest_view_and_do_not_add_up() {
    let mut stage = foggy(64, 8);
    stage.frame.viewers = vec![Viewer { reach: 60.0, softness: 1.0, ..Viewer::default() }];
    let one = stage.render();
    stage.frame.viewers = vec![stage.frame.viewers[0]; 2500];
    assert_eq!(stage.render(), one);
}

#[test]
fn memory_does_not_come_out_behind_a_thin_wall_or_a_line() {
    let mut stage = foggy(128, 64);
    stage.walls(Grid::orthogonal(Vec2::splat(16.0)), vec2(64.0, -64.0), &["#"; 12]);
    stage.frame.occluders.push(Occluder::Line(vec![vec2(-99.0, 41.4), vec2(64.0, 41.4)]));
    stage.look_from(vec2(20.0, 20.0), 200.0);
    let picture = stage.render();
    let is_behind = |&(x, y): &(u32, u32)| x >= 80 || x < 64 && y >= 41;
    assert!(pixels(stage.size).filter(is_behind).all(|(x, y)| picture.at(x, y) == grey(0.0)));
    assert_eq!(stage.sight(30, 41), Sight::Unexplored);
}

#[test]
fn skipping_what_has_not_changed_loses_nothing_under_needs_light() {
    for seed in 0..6 {
        let (mut stage, mut afresh) = (mixed(seed), mixed(seed));
        let rng = &mut fastrand::Rng::with_seed(seed);
        stage.fog().needs_light = 0.6;
        for step in 0..12 {
            let place = vec2(rng.f32() * 128.0, rng.f32() * 96.0);
            let which = rng.usize(..stage.frame.lights.len());
            match step % 6 {
                0 => _ = stage.light(place, 25.0, 2.0),
                1 => stage.frame.lights[which].position = place,
                2 => stage.frame.lights[which].intensity *= 2.0,
                3 => _ = stage.frame.lights.remove(which),
                4 => stage.light(place, 40.0, 0.0).blend = LightBlend::Subtract,
                _ => stage.frame.ambient.r += 0.06,
            }
            stage.assets.remember(&stage.frame).unwrap();
            // A loaded memory does not know what it has looked at.
            *afresh.memory() = FogMemory::from_bytes(&afresh.memory().to_bytes()).unwrap();
            afresh.assets.remember(&stage.frame).unwrap();
            assert!(stage.memory() == afresh.memory(), "seed {seed}, step {step}");
        }
    }
}

#[test]
fn under_needs_light_the_memory_holds_what_the_query_sees() {
    for seed in 0..6 {
        let mut stage = mixed(seed);
        stage.frame.walls.clear();
        stage.fog().needs_light = [0.15, 0.3, 0.7][seed as usize % 3];
        stage.light(vec2(40.0, 50.0), 30.0, 0.0).blend = LightBlend::Subtract;
        stage.memory().clear();
        stage.assets.remember(&stage.frame).unwrap();
        let memory = stage.memory().clone();
        let mut query = Query::new(&stage.frame, &stage.assets).unwrap();
        for (x, y) in pixels(stage.size / 2) {
            let cell = uvec2(x, y).as_vec2() * 2.0 + 1.0;
            let (held, seen) = (memory.level(cell), query.sight_level(cell));
            assert!((held - seen).abs() < 0.01, "seed {seed} at {cell}: {held} for {seen}");
        }
    }
}
