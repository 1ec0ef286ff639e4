//! Fog gives nothing away, and hides nothing that was seen.

use fastrand::Rng;
use rushlight::*;

use crate::{exact::*, stage::*};

/// Rooms that are all remembered, with a viewer in the first.
fn explored(rng: &mut Rng) -> Stage {
    let mut stage = Stage::dark(SIZE.x as u32, SIZE.y as u32);
    let art = stage.image(16, 12, |x, y| [90 + x as u8 * 10, 80 + y as u8 * 14, 200, 255]);
    stage.frame.draw(Sprite { size: Some(SIZE), ..Sprite::new(art, Vec2::ZERO) });
    let (wall, room) = ("################", "#     #    #   #");
    let rows = [
        wall,
        room,
        room,
        room,
        "#     #        #",
        "#  ########  ###",
        room,
        room,
        room,
        room,
        room,
        wall,
    ];
    stage.walls(Grid::orthogonal(Vec2::splat(10.0)), Vec2::ZERO, &rows);
    let mut memory = FogMemory::default();
    memory.reveal(Rect::new(-9.0, -9.0, 150.0, 150.0)).unwrap();
    let memory = Some(stage.assets.fog_memories.insert(memory));
    stage.frame.fog = Some(Fog { memory, desaturate: rng.f32(), ..Fog::default() });
    stage.frame.ambient = Color::linear(0.1, 0.2, rng.f32());
    let position = vec2(between(rng, 15.0, 55.0), between(rng, 15.0, 45.0));
    stage.frame.viewers.push(Viewer { position, reach: 90.0, ..Viewer::default() });
    stage.light(position, 70.0, 2.0).haze = 0.1;
    stage.light(vec2(90.0, 30.0), 80.0, 2.0).haze = 0.2;
    stage
}

#[test]
fn nothing_that_is_hidden_changes_a_pixel_outside_sight() {
    for seed in 0..12 {
        let rng = &mut Rng::with_seed(seed);
        let mut stage = explored(rng);
        stage.frame.gi = (seed % 4 == 1).then(|| Gi { resolution: 64, ..Gi::default() });
        stage.frame.dither = (seed % 4 == 2).then(Dither::default);
        stage.frame.darkness.color = Color::linear(0.0, 0.0, 0.1 * f32::from(seed % 4 == 3));
        let (before, plain) = (stage.render(), stage.frame.clone());
        let is_unseen = |stage: &Stage, area: Rect| {
            let mut query = Query::new(&plain, &stage.assets).unwrap();
            area.corners().into_iter().all(|corner| query.sight_level(corner) == 0.0)
        };
        let pixel = |&(x, y): &(u32, u32)| Rect::new(x as f32, y as f32, 1.0, 1.0).grown(1.0);
        let unseen: Vec<_> = pixels(stage.size).filter(|it| is_unseen(&stage, pixel(it))).collect();
        assert!(unseen.iter().filter(|&&(x, y)| before.at(x, y)[1] > 10).count() > 5000);

        for _ in 0..6 {
            let at = std::iter::repeat_with(|| somewhere(rng));
            let at = { at }.find(|&at| is_unseen(&stage, Rect::from(at).grown(9.0))).unwrap();
            let style = Style { hide_in_fog: true, emissive: rng.f32() * 4.0, ..Style::default() };
            let guard = Sprite {
                style,
                sort_by_y: rng.bool(),
                ..Sprite::solid(Color::WHITE, at, Vec2::splat(6.0))
            };
            stage.frame.draw(guard);
            stage.frame.occluders.push(Occluder::of_sprite(&guard, &stage.assets).unwrap());
            stage.frame.flares.push(Flare { position: at, hide_in_fog: true, ..Flare::default() });
            let torch = stage.light(at - 2.0, 60.0, 1.0);
            (torch.hide_in_fog, torch.haze) = (rng.bool(), rng.f32());
            torch.blend = [LightBlend::Add, LightBlend::Subtract][rng.usize(..4) / 3];
            stage.frame.lights[1].intensity = rng.f32() * 3.0;
            let after = stage.render();
            let changed = unseen.iter().find(|&&(x, y)| after.at(x, y) != before.at(x, y));
            assert_eq!(changed, None, "seed {seed}: {}", save("secrets", &after));
        }
    }
}

#[test]
fn a_wall_shows_only_the_light_of_the_sides_that_are_seen() {
    let mut stage = Stage::dark(128, 64);
    stage.walls(Grid::orthogonal(Vec2::splat(16.0)), vec2(48.0, -64.0), &["#"; 12]);
    stage.frame.fog = Some(Fog::default());
    stage.frame.viewers.push(Viewer { position: vec2(20.0, 32.0), ..Viewer::default() });
    let dark = stage.render();
    stage.light(vec2(80.0, 32.0), 100.0, 2.0);
    assert_eq!(greatest_difference(&stage.render(), &dark), 0);
    let light_in_wall =
        |stage: &Stage| Query::new(&stage.frame, &stage.assets).unwrap().light(vec2(56.0, 32.0));
    assert_eq!(light_in_wall(&stage), [0.0; 3]);

    stage.frame.viewers.push(Viewer { position: vec2(100.0, 32.0), ..Viewer::default() });
    assert!(stage.render().at(56, 32)[0] > 150 && light_in_wall(&stage)[0] > 0.5);
}

#[test]
fn ground_that_was_explored_by_torchlight_stays_on_the_map() {
    for (ambient, remembered, expected) in
        [(0.0, Fog::BY_AMBIENT, 0.015), (0.6, Fog::BY_AMBIENT, 0.06), (0.0, 0.3, 0.3)]
    {
        let mut stage = Stage::dark(160, 16);
        stage.frame.ambient = Color::linear(0.0, ambient, ambient / 2.0);
        let memory = Some(stage.assets.fog_memories.insert(FogMemory::default()));
        stage.frame.fog = Some(Fog { memory, remembered, ..Fog::default() });
        for x in [20.0, 80.0] {
            stage.frame.lights.clear();
            let position = stage.light(vec2(x, 8.0), 10.0, 1.0).position;
            stage.frame.viewers = vec![Viewer { position, reach: 25.0, ..Viewer::default() }];
            stage.assets.remember(&stage.frame).unwrap();
        }
        let style = Style { hide_in_fog: true, ..Style::default() };
        stage.frame.draw(Sprite {
            style,
            ..Sprite::solid(Color::WHITE, vec2(62.0, 4.0), Vec2::splat(6.0))
        });
        let picture = stage.render();
        assert_near(picture.at(20, 8), grey(expected), 1);
        assert_eq!(picture.at(140, 8), grey(0.0));
        // In sight but out of the torch's reach, only the guard is darker than that.
        assert!(picture.at(95, 8)[0].abs_diff(grey(expected)[0]) <= 1);
        assert_eq!(picture.at(65, 7)[0], 0);
    }
}
