//! A row of arches on round columns. It runs along x, and stands on the origin with its middle.

use glam::{Vec2, Vec3, vec2, vec3};

use crate::art::model::{Corner, Model};

const BAYS: i32 = 5;
const BAY: f32 = 2.6;
/// Half the width of the pier over a column.
const PIER: f32 = 0.27;
/// Half the thickness of the wall.
const WALL: f32 = 0.22;
/// Where the arches start, and where the wall ends.
const SPRING: f32 = 2.6;
const TOP: f32 = 4.0;

/// A column's radius and height, from the foot up.
const PROFILE: [[f32; 2]; 11] = [
    [0.29, 0.16],
    [0.31, 0.21],
    [0.28, 0.27],
    [0.22, 0.3],
    [0.21, 0.9],
    [0.175, 2.16],
    [0.21, 2.18],
    [0.21, 2.22],
    [0.18, 2.24],
    [0.22, 2.38],
    [0.3, 2.48],
];

pub fn arcade() -> Model {
    let mut model = Model::default();
    let end = BAYS as f32 * BAY / 2.0;
    for bay in 0..=BAYS {
        let x = bay as f32 * BAY - end;
        column(&mut model, x);
        for (half, heights) in [(0.33, [0.0, 0.16]), (0.34, [2.48, SPRING]), (PIER, [SPRING, TOP])]
        {
            model.block(vec3(x - half, heights[0], -half), vec3(x + half, heights[1], half));
        }
        if bay < BAYS {
            arch(&mut model, x + BAY / 2.0);
        }
    }
    for (half, [bottom, top]) in [(0.33, [TOP, TOP + 0.1]), (0.43, [TOP + 0.1, TOP + 0.24])] {
        model.block(vec3(-end - half, bottom, -half), vec3(end + half, top, half));
    }
    model
}

/// Directions from +x, 15° apart. Turning by a constant avoids trigonometry.
fn round(steps: usize) -> impl Iterator<Item = Vec2> {
    let step = vec2(0.965_925_8, 0.258_819_04);
    std::iter::successors(Some(Vec2::X), move |way| Some(step.rotate(*way))).take(steps + 1)
}

fn column(model: &mut Model, x: f32) {
    for (&low, &high) in PROFILE.iter().zip(&PROFILE[1..]) {
        let outward = -(Vec2::from(high) - Vec2::from(low)).perp().normalize();
        model.strip(round(24).enumerate().map(|(step, way)| {
            [low, high].map(|[radius, y]| Corner {
                position: vec3(x + radius * way.x, y, radius * way.y),
                normal: vec3(outward.x * way.x, outward.y, outward.x * way.y),
                uv: vec2(x + step as f32 * 0.05, -y),
            })
        }));
    }
}

fn arch(model: &mut Model, x: f32) {
    let radius = BAY / 2.0 - PIER;
    let on_arc = |way: Vec2, radius: f32, z: f32| (vec2(x, SPRING) + radius * way).extend(z);
    // A ring of stones stands a little proud of the wall.
    let (outer, proud) = (radius + 0.2, WALL + 0.035);
    for side in [-1.0, 1.0] {
        let normal = Vec3::Z * side;
        model.strip(round(12).map(|way| {
            let foot = on_arc(way, radius + 0.1, WALL * side);
            [foot, foot.with_y(TOP)].map(|position| Corner::flat(position, normal))
        }));
        model.strip(round(12).enumerate().map(|(step, way)| {
            [radius, outer].map(|radius| Corner {
                position: on_arc(way, radius, proud * side),
                normal,
                uv: vec2(radius, step as f32 * 0.3),
            })
        }));
    }
    for (radius, facing) in [(radius, -1.0), (outer, 1.0)] {
        model.strip(round(12).enumerate().map(|(step, way)| {
            [-proud, proud].map(|z| Corner {
                position: on_arc(way, radius, z),
                normal: (way * facing).extend(0.0),
                uv: vec2(z, step as f32 * 0.3),
            })
        }));
    }
}
