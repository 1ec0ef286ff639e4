//! The near ground, and what grows on it.

use crate::{
    art::{
        brush::{HEIGHT, WIDTH, jitter, layer, noise},
        paint::{CLEAR, GOLD, ICE, LEAF, Ramp, STONE, pick},
    },
    canvas::Canvas,
};

const STALK: Ramp = Ramp(&[0x24446c, 0x4478a4, 0x84bcd8, 0xc4ecf4]);

/// Where the grass begins. It rises under the tree and under the mushrooms.
fn level(x: i32) -> i32 {
    let knoll = |middle: i32, height: i32| (height - (x - middle).pow(2) / 420).max(0);
    160 - knoll(60, 10) - knoll(264, 6) + (1.5 * noise(x, 0, [19, 1], 5)) as i32
}

pub fn ground() -> Canvas {
    let mut ground = layer();
    for row in 0..8 {
        for x in 0..WIDTH {
            let top = level(x) + row * 4 + (2.0 * noise(x, row, [11, 1], 6)) as i32;
            let tone = 4.4 - row as f32 * 0.55 + 0.9 * noise(x, row, [23, 1], 7);
            let tuft = (1.2 + noise(x, row, [5, 1], 8)) * (1.5 + row as f32 * 0.3);
            let blade = (tuft * (0.6 + jitter(&[x, row])).max(0.0)) as i32;
            ground.paint([x, top - blade, 1, HEIGHT], |_, y| {
                LEAF.at(tone as i32 + i32::from(y < 2) - i32::from(y > blade + 2))
            });
            if row < 5 && pick(34, &[x, row, 9]) == 0 {
                let petal = [GOLD.at(2), STONE.at(7)][pick(2, &[x]) as usize];
                ground.fill([x, top - blade - 2, 1 + row / 3, 1 + row / 3], petal);
            }
        }
        match row {
            0 => [[206, 9], [218, 5]].as_slice(),
            2 => &[[118, 6], [296, 10]],
            _ => &[],
        }
        .iter()
        .for_each(|&[x, radius]| boulder(&mut ground, [x, level(x) + row * 4 + 2], radius));
    }
    ground
}

fn boulder(canvas: &mut Canvas, at: [i32; 2], radius: i32) {
    canvas.oval(at, [radius, radius * 3 / 4], |u, v| {
        let facet = noise((u * 9.0) as i32, (v * 9.0) as i32, [5, 4], at[0]);
        if v + 0.3 * facet < -0.68 {
            LEAF.at(4)
        } else {
            STONE.at((3.4 - 2.2 * v + 1.3 * facet) as i32)
        }
    });
}

/// A clump that stands on the middle of the bottom edge.
pub fn mushrooms() -> Canvas {
    let mut clump = Canvas::blank(64, 40);
    for [x, height, radius, lean] in
        [[31, 25, 15, 3], [16, 12, 7, -3], [46, 9, 6, 2], [6, 5, 3, -1], [56, 4, 3, 1]]
    {
        mushroom(&mut clump, [x, 39], height, radius, lean);
    }
    clump
}

fn mushroom(canvas: &mut Canvas, [x, foot]: [i32; 2], height: i32, radius: i32, lean: i32) {
    let cap = [x + lean, foot - height];
    canvas.oval(cap, [radius - 1, radius / 5 + 1], |u, v| {
        ICE.at(2 + (u / (1.6 - v) * 12.0).floor().rem_euclid(2.0) as i32)
    });
    for up in 0..height {
        let half = radius / 6 + i32::from(up < height / 4);
        let middle = x + lean * up * up / (height * height);
        canvas.paint([middle - half, foot - up, 2 * half + 1, 1], |across, _| {
            STALK.at(1 + 3 * up / height - i32::from(across == 0 && half > 0))
        });
    }
    canvas.oval(cap, [radius, radius * 3 / 4], |u, v| {
        const SPOTS: [[f32; 3]; 5] = [
            [-0.5, -0.42, 0.17],
            [0.08, -0.68, 0.16],
            [0.55, -0.3, 0.15],
            [-0.02, -0.24, 0.1],
            [-0.8, -0.16, 0.08],
        ];
        let holds = |[x, y, size]: &[f32; 3]| (u - x) * (u - x) + (v - y) * (v - y) < size * size;
        match v {
            0.01.. => CLEAR,
            _ if SPOTS.iter().any(holds) => ICE.at(3),
            _ => ICE.at((0.7 - 1.5 * v + 0.3 * u) as i32),
        }
    });
}
