//! A foreshortened picture shows the same ground as one from straight above.

use fastrand::Rng;
use rushlight::*;

use crate::{exact::*, stage::*};

/// Every pixel's centre is then that of a pixel of the ground's own picture.
const SQUASH: Vec2 = vec2(1.0, 1.0 / 3.0);

/// Every kind of light, among shapes that are solid, low and translucent.
fn ground(seed: u64) -> Stage {
    let (mut stage, rng) =
        (random_stage(seed, Vec2::ZERO, &[0.0, 3.0, 9.0]), &mut Rng::with_seed(seed));
    stage.block_by(|| if seed % 2 == 1 { any_blocking(rng) } else { Blocking::default() });
    let image = stage.image(4, 4, |x, y| [80 * x as u8, 80 * y as u8, 200, 255]);
    let cookie = Some(Cookie { rotation: between(rng, 0.0, 360.0), ..Cookie::new(image) });
    let corners = star(rng, Vec2::ZERO, 4, [6.0, 14.0]);
    let shape = match seed % 4 {
        0 => LightShape::Line(corners[..2].into()),
        1 => LightShape::Polygon(corners.into()),
        _ => LightShape::Sun(Sun {
            direction: between(rng, 0.0, 360.0),
            elevation: 40.0,
            softness: 9.0,
        }),
    };
    let position = somewhere(rng);
    stage.frame.lights.push(Light {
        position,
        shape,
        reach: 70.0,
        intensity: 0.5,
        cookie,
        ..Light::default()
    });
    stage
}

fn squashed(mut stage: Stage) -> Stage {
    let points = |points: &[Vec2]| points.iter().map(|at| at * SQUASH).collect::<Vec<_>>();
    let aim = |degrees: &mut f32| {
        *degrees = (Vec2::from_angle(degrees.to_radians()) * SQUASH).to_angle().to_degrees();
    };
    for occluder in &mut stage.frame.occluders {
        let shape = match *occluder.shape() {
            Occluder::Rect(Rect { min, max }) => {
                Occluder::Rect(Rect { min: min * SQUASH, max: max * SQUASH })
            }
            Occluder::Polygon(ref corners) => Occluder::Polygon(points(corners)),
            Occluder::Line(ref corners) => Occluder::Line(points(corners)),
            Occluder::Circle { center, radius } => {
                Occluder::Circle { center: center * SQUASH, radius }
            }
            _ => unreachable!(),
        };
        *occluder = shape.with(occluder.blocking());
    }
    for light in &mut stage.frame.lights {
        light.position *= SQUASH;
        light.cone.iter_mut().for_each(|cone| aim(&mut cone.direction));
        light.cookie.iter_mut().for_each(|cookie| aim(&mut cookie.rotation));
        match &mut light.shape {
            LightShape::Line(corners) | LightShape::Polygon(corners) => {
                *corners = points(corners).into();
            }
            LightShape::Sun(sun) => aim(&mut sun.direction),
            LightShape::Disc => {}
        }
    }
    stage.frame.foreshortening = SQUASH.y;
    stage.size.y /= 3;
    stage.camera.center *= SQUASH;
    stage
}

#[test]
fn lights_shadows_and_queries_are_measured_on_the_ground() {
    for (seed, rotation, zoom) in (0..12)
        .zip([0.0, 33.0, 90.0].into_iter().cycle())
        .map(|(seed, turn)| (seed, turn, if turn == 33.0 { 1.7 } else { 1.0 }))
    {
        let (from_above, mut stage) = (ground(seed), squashed(ground(seed)));
        (stage.camera.rotation, stage.camera.zoom) = (rotation, zoom);
        let picture = stage.render();
        let mut expected = Query::new(&from_above.frame, &from_above.assets).unwrap();
        let mut query = Query::new(&stage.frame, &stage.assets).unwrap();
        let mut wrong = [0; 2];
        for (x, y) in pixels(stage.size) {
            let pixel = uvec2(x, y).as_vec2() + 0.5 - stage.size.as_vec2() / 2.0;
            let point = stage.camera.center
                + Vec2::from_angle(f32::to_radians(rotation)).rotate(pixel) / zoom;
            let expected = Vec3::from(expected.light(point / SQUASH)).map(byte);
            let found = [
                Vec3::from_slice(&picture.at(x, y).map(f32::from)),
                Vec3::from(query.light(point)).map(byte),
            ];
            for (count, found) in wrong.iter_mut().zip(found) {
                *count += u32::from((found - expected).abs().max_element() > 6.0);
            }
        }
        println!("seed {seed}: {wrong:?} of {} are off by over 6", picture.pixels.len());
        assert!(wrong[0] <= 8 && wrong[1] <= 3, "seed {seed}: {}", save("foreshortened", &picture));
    }
}

#[test]
fn sight_and_its_memory_are_squashed_too() {
    let mut stage = Stage::empty(96, 96);
    let memory = stage.assets.fog_memories.insert(FogMemory::new(1.0).unwrap());
    stage.frame.fog = Some(Fog { memory: Some(memory), ..Fog::default() });
    stage.frame.foreshortening = 0.5;
    stage.frame.draw(Sprite::solid(Color::WHITE, Vec2::ZERO, Vec2::splat(96.0)));
    stage.frame.occluders.push(Occluder::Line(vec![vec2(44.0, 40.0), vec2(52.0, 40.0)]));
    let viewer =
        Viewer { position: Vec2::splat(48.0), reach: 40.0, softness: 0.0, ..Viewer::default() };
    stage.frame.viewers.push(viewer);
    let points = [(85, 48, true), (48, 65, true), (48, 71, false), (48, 34, false), (68, 34, true)];
    let picture = stage.render();
    let outline =
        Query::new(&stage.frame, &stage.assets).unwrap().visibility_polygon(&viewer).unwrap();
    assert!(Rect::around(outline).max.distance(vec2(88.0, 68.0)) < 0.01);
    stage.assets.remember(&stage.frame).unwrap();
    stage.frame.viewers.clear();
    let mut query = Query::new(&stage.frame, &stage.assets).unwrap();
    for (x, y, is_seen) in points {
        assert_eq!(picture.at(x, y), grey(is_seen.into()), "{x}, {y}");
        assert_eq!(query.sight(uvec2(x, y).as_vec2()) == Sight::Remembered, is_seen, "{x}, {y}");
    }
}
