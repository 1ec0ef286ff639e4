//! Cards and blocks against rays in three dimensions.

use fastrand::Rng;
use rushlight::*;

use crate::{
    ray_caster::standing::{Body, Thing, light_at},
    stage::*,
};

const SIZE: UVec2 = uvec2(200, 150);

fn between(low: f32, high: f32, rng: &mut Rng) -> f32 {
    low + (high - low) * rng.f32()
}

/// A lopsided tree, or a house on a box, a diamond or an L.
fn thing(foot: Vec2, rng: &mut Rng) -> Thing {
    if rng.u8(..5) < 3 {
        let size = uvec2(2 * rng.u32(6..16), rng.u32(20..56));
        let crown = |_| {
            vec3(rng.f32() * size.x as f32, rng.f32() * 0.6 * size.y as f32, between(4.0, 9.0, rng))
        };
        let crowns: Vec<_> = (0..4).map(crown).collect();
        let is_opaque = |(x, y): (u32, u32)| {
            let at = uvec2(x, y).as_vec2();
            x.abs_diff(size.x / 2) < 2 || crowns.iter().any(|it| it.truncate().distance(at) < it.z)
        };
        let body = Body::Card(pixels(size).map(is_opaque).collect());
        return Thing { foot, size: size.as_vec2(), is_flipped: rng.bool(), body };
    }
    let corners: &[(f32, f32)] = match rng.u8(..3) {
        0 => &[(-12.0, -14.0), (12.0, -14.0), (12.0, 0.0), (-12.0, 0.0)],
        1 => &[(0.0, -14.0), (12.0, -7.0), (0.0, 0.0), (-12.0, -7.0)],
        _ => &[(-12.0, -14.0), (0.0, -14.0), (0.0, -7.0), (12.0, -7.0), (12.0, 0.0), (-12.0, 0.0)],
    };
    let height = rng.u8(8..40).into();
    let body = Body::Block(corners.iter().copied().map(Vec2::from).collect(), height);
    Thing { foot, size: vec2(28.0, height + 16.0), is_flipped: rng.bool(), body }
}

/// Things keep apart, and the lowest have their feet out of view. Lamps keep out of them. Every
/// third scene is foreshortened.
fn scene(seed: u64, is_soft: bool) -> (Stage, Vec<Thing>) {
    let (rng, mut stage) = (&mut Rng::with_seed(seed), Stage::dark(SIZE.x, SIZE.y));
    let mut things = Vec::new();
    for (column, row) in
        pixels(uvec2(4, 4)).filter(|&(x, y)| !(seed + u64::from(3 * x + 5 * y)).is_multiple_of(3))
    {
        let jitter = uvec2(rng.u32(..12), rng.u32(..12));
        things.push(thing((uvec2(20 + 50 * column, 40 + 40 * row) + jitter).as_vec2(), rng));
    }
    things.sort_by(|a, b| a.foot.y.total_cmp(&b.foot.y));
    for &Thing { foot, size, is_flipped, ref body } in &things {
        let mut sprite = Sprite {
            origin: size * vec2(0.5, 1.0),
            scale: vec2(if is_flipped { -1.0 } else { 1.0 }, 1.0),
            sort_by_y: true,
            ..Sprite::solid(Color::WHITE, foot, size)
        };
        match body {
            Body::Card(texels) => {
                let alpha = |x, y| 255 * u8::from(texels[(y * size.x as u32 + x) as usize]);
                sprite.image = Some(
                    stage.image(size.x as u32, size.y as u32, |x, y| [255, 255, 255, alpha(x, y)]),
                );
            }
            Body::Block(outline, height) => {
                let footprint = Footprint::polygon(outline, *height).unwrap();
                sprite.footprint = Some(stage.assets.footprints.insert(footprint));
            }
        }
        stage.frame.draw(sprite);
        stage.frame.occluders.push(Occluder::of_sprite(&sprite, &stage.assets).unwrap());
    }
    for _ in 0..2 {
        let lane = vec2(1.0 + 50.0 * f32::from(rng.u8(..5)), between(0.0, 180.0, rng));
        let lamp = stage.light(lane, 260.0, if is_soft { between(2.0, 6.0, rng) } else { 0.0 });
        (lamp.height, lamp.intensity) = (between(10.0, 70.0, rng), 0.3);
    }
    let softness = if is_soft { between(3.0, 12.0, rng) } else { 0.0 };
    let sun =
        Sun { direction: between(0.0, 360.0, rng), elevation: between(15.0, 65.0, rng), softness };
    stage.frame.lights.push(Light { intensity: 0.3, ..sun.into() });
    stage.frame.ambient = Color::linear(0.02, 0.02, 0.02);
    stage.frame.foreshortening = if seed % 3 == 1 { 0.5 } else { 1.0 };
    (stage, things)
}

/// The bytes of the picture, of the query and of the ray caster.
fn compare(seed: u64, is_soft: bool) -> [Vec<f32>; 3] {
    let (stage, things) = scene(seed, is_soft);
    let picture = stage.render();
    save(&format!("standing-{seed}"), &picture);
    let centers = || pixels(SIZE).map(|(x, y)| uvec2(x, y).as_vec2() + 0.5);
    let mut query = Query::new(&stage.frame, &stage.assets).unwrap();
    let asked = |pixel: Vec2| {
        let drawn =
            things.iter().rposition(|it| it.is_opaque(pixel.x - it.foot.x, it.foot.y - pixel.y));
        let Drawing::Sprite(sprite) = &stage.frame.drawings[drawn.map_or(0, |it| it + 1)] else {
            panic!()
        };
        byte(query.light_on_sprite(sprite, pixel).unwrap()[0])
    };
    let rays = if is_soft { 9 } else { 1 };
    let cast = |pixel| byte(0.02 + light_at(&things, &stage.frame, pixel, rays));
    let shown = picture.pixels.iter().map(|pixel| f32::from(pixel[0]));
    [shown.collect(), centers().map(asked).collect(), centers().map(cast).collect()]
}

#[test]
fn hard_shadows_agree_with_rays_away_from_their_edges() {
    for seed in 0..8 {
        let [shown, asked, cast] = compare(seed, false);
        let place = |(x, y): (u32, u32)| (y * SIZE.x + x) as usize;
        let is_calm = |&(x, y): &(u32, u32)| {
            let around = pixels(uvec2(5, 5)).map(|(dx, dy)| (x + dx, y + dy));
            around.map(place).all(|it| (cast[it] - cast[place((x + 2, y + 2))]).abs() < 12.0)
        };
        let calm: Vec<_> =
            pixels(SIZE - 4).filter(is_calm).map(|(x, y)| place((x + 2, y + 2))).collect();
        assert!(calm.len() > cast.len() / 3);
        for (name, found) in [("picture", shown), ("query", asked)] {
            let wrong = calm.iter().filter(|&&at| (found[at] - cast[at]).abs() > 6.0).count();
            println!("seed {seed}, {name}: {wrong} of {} are off by over 6", calm.len());
            assert!(wrong * 100 <= calm.len(), "seed {seed}, {name}");
        }
    }
}

#[test]
fn soft_shadows_agree_with_rays() {
    for seed in 10..14 {
        let [shown, asked, cast] = compare(seed, true);
        for (name, found) in [("picture", shown), ("query", asked)] {
            let error = found.iter().zip(&cast).map(|(a, b)| (a - b).abs()).sum::<f32>();
            println!("seed {seed}, {name}: the mean error is {:.2}", error / cast.len() as f32);
            assert!(error <= 2.0 * cast.len() as f32, "seed {seed}, {name}");
        }
    }
}

/// A software driver's lanes take different lists only where things stand.
#[test]
fn the_kernels_for_software_drivers_and_for_gpus_agree() {
    let [mut software, mut gpu] = ["software", "gpu"]
        .map(|tuning| Headless::tuned_for(Some(tuning)).expect("the tests need an adapter"));
    for seed in 0..8 {
        let (mut stage, rng) = (scene(seed, false).0, &mut Rng::with_seed(seed));
        // More than one word of a tile's mask holds.
        for _ in 0..70 {
            stage.light(vec2(rng.f32(), rng.f32()) * SIZE.as_vec2(), 25.0, 2.0).intensity = 0.2;
        }
        let [ours, theirs] = [&mut software, &mut gpu].map(|it| stage.render_on(it));
        let differs = |&(x, y): &(u32, u32)| difference(ours.at(x, y), theirs.at(x, y)) > 3;
        let count = pixels(SIZE).filter(differs).count();
        // A hard shadow's edge may pass through the very centre of a pixel.
        assert!(count <= 2, "seed {seed}: {count} pixels");
    }
}
