//! A cave with a stream of lava, seen from above.

use glam::{IVec2, Vec2, vec2};

use super::{
    brush::{Area, jitter, noise},
    figures,
    paint::{AMETHYST, CLEAR, ICE, Ramp, pick},
    shapes::{Pebble, VIEW, from_oval, from_path, middle},
};
use crate::canvas::{Canvas, Rgba};

const FLOOR: Ramp = Ramp(&[0x605864, 0x908890, 0xa8a0a4, 0xb8b0b0, 0xc4bcb8, 0xdcd4cc]);
const ROCK: Ramp = Ramp(&[0x100c18, 0x241c2c, 0x3c3444, 0x5c5464, 0x847c88, 0xb0a8b0, 0xd8d0d0]);
const LAVA: Ramp = Ramp(&[0x4c1410, 0x902410, 0xd04414, 0xec6420, 0xfc882c, 0xffb458]);

/// Each is an ellipse's middle and radii.
const CHAMBERS: [[i32; 4]; 8] = [
    [214, 126, 84, 92],
    [68, 70, 54, 42],
    [66, 182, 54, 42],
    [366, 172, 52, 52],
    [360, 58, 52, 32],
    [128, 92, 40, 20],
    [120, 170, 40, 18],
    [306, 146, 40, 22],
];
const PASSAGES: [&[[i32; 2]]; 2] = [&[[260, 84], [330, 62]], &[[44, 90], [40, 160]]];
/// Each is the middle of a stalagmite's foot, and its radius.
const STALAGMITES: [[i32; 3]; 11] = [
    [176, 84, 8],
    [162, 152, 7],
    [264, 112, 7],
    [270, 178, 6],
    [88, 74, 6],
    [346, 164, 7],
    [388, 146, 5],
    [344, 70, 4],
    [84, 196, 5],
    [150, 120, 4],
    [184, 178, 4],
];
const STREAM: [[i32; 2]; 9] = [
    [250, -9],
    [242, 26],
    [222, 52],
    [226, 78],
    [214, 104],
    [214, 140],
    [224, 166],
    [204, 210],
    [192, 250],
];
const POOL: [i32; 4] = [224, 186, 28, 15];
const BRIDGE: Area = [192, 112, 44, 20];
/// How many rows of a wall's face show.
const CLIFF: i32 = 13;

pub fn pictures() -> Vec<(&'static str, Canvas)> {
    let picture = |paint: fn(i32, i32) -> Rgba| Canvas::from_fn(VIEW[0], VIEW[1], paint);
    vec![
        ("floor", picture(floor)),
        ("rock", rock()),
        ("lava", picture(lava)),
        ("sapphire", crystals(ICE)),
        ("amethyst", crystals(AMETHYST)),
        ("explorer", figures::scout()),
    ]
}

fn from_lava(at: Vec2) -> f32 {
    let IVec2 { x, y } = at.as_ivec2();
    let stream = from_path(at, &STREAM) - 10.0;
    stream.min(from_oval(at, POOL)) + 3.0 * noise(x, y, [13, 11], 1)
}

/// How far a point lies inside the rock.
fn depth(at: Vec2) -> f32 {
    let IVec2 { x, y } = at.as_ivec2();
    let chambers = CHAMBERS.map(|chamber| from_oval(at, chamber));
    let open = chambers.into_iter().chain(PASSAGES.map(|path| from_path(at, path) - 14.0));
    let crags = 5.0 * noise(x, y, [22, 18], 2) + 1.8 * noise(x, y, [5, 6], 3);
    (open.fold(f32::INFINITY, f32::min) + crags).min(from_lava(at) - 5.0)
}

fn bridge(x: i32, y: i32) -> Option<Rgba> {
    let [left, top, width, height] = BRIDGE;
    let (x, y) = (x - left, y - top);
    let is_kerb = !(3..height - 5).contains(&y);
    let is_joint = if is_kerb { x % 7 == 0 } else { y % 4 == 2 || (x + (y + 1) / 4 * 4) % 8 == 0 };
    let step = match height - y {
        1 | 2 => 0,
        _ if is_joint || y == 3 => 1,
        _ => 3 + 2 * i32::from(is_kerb),
    };
    ((0..width).contains(&x) && (0..height).contains(&y)).then(|| FLOOR.at(step))
}

fn floor(x: i32, y: i32) -> Rgba {
    let at = middle(x, y);
    let slab = Pebble::at(at + 1.5 * noise(x, y, [5, 5], 3), [19, 13], 4);
    let gravel = Pebble::at(at, [5, 4], 5);
    let is_rubble = depth(gravel.middle) > -2.0 + 5.0 * gravel.luck || gravel.luck > 0.98;
    let scorch = (1.0 - from_lava(at) / 7.0).max(0.0);
    let step = match (is_rubble, slab.inset) {
        (true, _) if gravel.inset < 0.5 => 0.0,
        (true, _) => 3.0 + 1.8 * gravel.bevel(at, 2.0),
        (_, ..0.55) => 1.7 + noise(x, y, [17, 17], 6),
        _ => 3.4 + 0.6 * slab.luck + slab.bevel(at, 1.6) + 0.4 * noise(x, y, [4, 2], 7),
    };
    bridge(x, y).unwrap_or(FLOOR.at((step - 3.0 * scorch) as i32))
}

fn rock() -> Canvas {
    let is_open = |x, y| depth(middle(x, y)) < 0.0;
    let mut rock = Canvas::from_fn(VIEW[0], VIEW[1], |x, y| {
        let at = middle(x, y);
        let boulder = Pebble::at(at, [11, 8], 8);
        let rib = noise(x, y, [3, 14], 12) + 0.4 * noise(x, y, [9, 2], 13);
        let step = match (0..=CLIFF).find(|down| is_open(x, y + down)) {
            Some(0) => return CLEAR,
            Some(1) => 1.0,
            Some(CLIFF) => 6.0,
            Some(up) => 3.2 + 1.4 * rib + up as f32 / 8.0,
            None if depth(at) < 1.5 => 5.0,
            None if boulder.inset < 0.6 => 1.9 - depth(at) / 16.0,
            None => 3.3 + 0.5 * boulder.luck + boulder.bevel(at, 1.8) - depth(at) / 16.0,
        };
        ROCK.at(step as i32)
    });
    for [x, y, radius] in STALAGMITES {
        // A stack of shrinking discs, each with a dark rim that shows only at the sides.
        for up in 0..radius * 3 {
            let half = radius - (up + pick(2, &[x, up / 3])) / 3;
            rock.oval([x, y - up], [half, half * 2 / 3], |across, down| {
                let rib = noise((across * 4.0) as i32, up, [1, 6], x);
                let is_rim = across.abs() > 0.82 || (up == 0 && down > 0.5);
                ROCK.at(if is_rim { 2 } else { (4.7 + rib + up as f32 / 12.0) as i32 })
            });
        }
    }
    rock
}

fn lava(x: i32, y: i32) -> Rgba {
    let at = middle(x, y);
    let inset = -from_lava(at);
    let crust = Pebble::at(at + 2.0 * noise(x, y, [6, 6], 9), [8, 9], 10);
    let heat = 3.6 - (inset / 8.0).min(1.0) + 0.6 * noise(x, y, [4, 9], 11);
    match crust.inset {
        _ if inset < 0.0 || bridge(x, y).is_some() => CLEAR,
        // Light leaves by the rim, so that is the hottest part.
        _ if inset < 1.6 => LAVA.at(4),
        ..0.6 => LAVA.at(heat as i32 + 1),
        1.2.. if crust.luck > 0.0 => LAVA.at(heat as i32 - 2),
        _ => LAVA.at(heat as i32),
    }
}

/// A cluster that fans out from the middle of its bottom edge.
fn crystals(ramp: Ramp) -> Canvas {
    /// Each is a tip, from the foot, and half a width. The nearest comes first.
    const SHARDS: [(Vec2, f32); 5] = [
        (vec2(-4.0, -9.0), 2.2),
        (vec2(1.0, -23.0), 3.6),
        (vec2(9.0, -15.0), 2.8),
        (vec2(-9.0, -16.0), 2.8),
        (vec2(12.0, -6.0), 2.0),
    ];
    Canvas::from_fn(28, 26, |x, y| {
        let shard = SHARDS.iter().find_map(|&(tip, half)| {
            let at = middle(x, y) - vec2(14.0 + tip.x / 4.0, 25.0);
            let (way, length) = (tip * vec2(0.75, 1.0)).normalize_and_length();
            let (along, across) = (at.dot(way), way.perp_dot(at));
            let half = half.min((length - along) * 0.7);
            let facet = [1, 2, 0, 1][((across / half + 1.0) * 2.0).clamp(0.0, 3.0) as usize];
            let is_root = along + jitter(&[x, y]) < 4.0;
            (along > 0.0 && across.abs() < half).then_some(facet - i32::from(is_root))
        });
        shard.map_or(CLEAR, |step| ramp.at(step))
    })
}
