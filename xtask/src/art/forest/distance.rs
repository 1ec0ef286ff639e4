//! The sky, and ranks of trees in their daylight colours, which the scene fades.

use glam::vec2;

use super::{BARK, LEAVES, SIZE};
use crate::{
    art::{
        brush::{foliage, jitter, noise},
        paint::{Ramp, pick},
        shapes::middle,
        timber::{Limb, pine, timber},
    },
    canvas::Canvas,
};

const NIGHT: Ramp = Ramp(&[
    0x101838, 0x142044, 0x182a52, 0x1e3660, 0x24446e, 0x2c547c, 0x38668c, 0x487c9c, 0x6098b0,
    0x84b8c8,
]);
const MOON: Ramp = Ramp(&[0xb4d0dc, 0xcce4e8, 0xf0fcf4]);
/// The middle of the clearing, where the moon stands.
const CLEARING: i32 = 286;

pub fn sky() -> Canvas {
    Canvas::from_fn(SIZE[0], SIZE[1], |x, y| {
        let from_moon = middle(x, y).distance(vec2(CLEARING as f32, 62.0));
        let wisp = noise(x + 3 * y, y, [60, 7], 3) + 0.4 * noise(x, y, [13, 3], 4);
        let cloud = f32::from(wisp > 0.55 && y > 66) + f32::from(wisp > 0.8 && y > 66);
        let step = vec2(y as f32 / 15.0, 330.0 / (from_moon + 20.0)).length() - 1.2;
        if from_moon < 21.0 {
            let seas = noise(x, y, [8, 7], 12) + 0.5 * noise(x, y, [3, 3], 2);
            MOON.at((2.2 + 1.4 * seas) as i32)
        } else if step < 4.5 && pick(190, &[x, y]) == 0 {
            NIGHT.at(6 + pick(4, &[y, x]))
        } else {
            NIGHT.banded(step + cloud, x, y)
        }
    })
}

pub fn hills() -> Canvas {
    let mut hills = Canvas::blank(SIZE[0], SIZE[1]);
    for (level, height, tone) in [(128, 12, 5), (168, 30, 0)] {
        for x in (0..SIZE[0] + 8).step_by(height as usize / 4) {
            let slope = (x - CLEARING).abs() / 7;
            let foot = level - slope + (9.0 * noise(x, 0, [44, 1], tone)) as i32;
            let height = height + pick(height * 2 / 3, &[x, tone]);
            pine(&mut hills, [x + pick(3, &[x]), foot], height, LEAVES.at(tone));
            hills.fill([x - 5, foot - height / 3, 11, SIZE[1]], LEAVES.at(tone));
        }
    }
    hills
}

/// A row of trees over undergrowth.
pub struct Rank {
    /// Each tree's x, and the y of its crown.
    trees: &'static [[i32; 2]],
    /// Half the width of a trunk.
    girth: i32,
    ground: i32,
}

pub const FAR: Rank = Rank {
    trees: &[
        [40, 70],
        [66, 56],
        [98, 74],
        [126, 60],
        [158, 72],
        [186, 84],
        [214, 104],
        [358, 100],
        [392, 74],
        [420, 64],
        [452, 72],
    ],
    girth: 2,
    ground: 172,
};
pub const MIDDLE: Rank = Rank {
    trees: &[[52, 30], [112, 24], [140, 44], [206, 36], [364, 40], [408, 26], [462, 34]],
    girth: 4,
    ground: 184,
};
pub const NEAR: Rank =
    Rank { trees: &[[22, 4], [166, -6], [396, -8], [484, 8]], girth: 6, ground: 196 };

impl Rank {
    pub fn paint(&self) -> Canvas {
        let Self { girth, ground, .. } = *self;
        let limbs: Vec<Limb> = self.trees.iter().flat_map(|&tree| self.limbs(tree)).collect();
        let mut rank = timber(SIZE, &limbs, Ramp(&BARK.0[..4]));
        for &([.., tip], _) in limbs.iter().filter(|([.., tip], _)| tip[1] < ground - 9) {
            let radii = [9 + 2 * girth + pick(5, &tip), 4 + girth];
            rank.oval(tip, radii.map(|radius| radius - 2), |_, _| LEAVES.at(1));
            foliage(&mut rank, tip, radii, LEAVES);
        }
        for x in (0..SIZE[0]).step_by(13) {
            let y = ground + (6.0 * noise(x, 0, [30, 1], girth) + 3.0 * jitter(&[x])) as i32;
            rank.fill([x - 7, y, 14, SIZE[1]], LEAVES.at(1));
            foliage(&mut rank, [x, y], [11, 4 + pick(5, &[x, girth])], LEAVES);
        }
        rank
    }

    fn limbs(&self, [x, crown]: [i32; 2]) -> Vec<Limb> {
        let (girth, ground) = (self.girth as f32, self.ground);
        let lean = pick(25, &[x]) - 12;
        let mut limbs = vec![
            (
                [[x, ground], [x - lean / 2, (ground + crown) / 2], [x + lean, crown]],
                [girth, girth * 0.55],
            ),
            ([[x, ground + 4], [x, ground - 2], [x, ground - 8]], [girth * 1.7, girth]),
        ];
        for bough in 0..4 {
            let side = (bough + x) % 2 * 2 - 1;
            let reach = side * (8 + 3 * self.girth + pick(10, &[x, bough]));
            let y = crown + (5 + self.girth) * (bough + 2) + pick(6, &[bough, x]);
            let from = x + lean * (3 - bough) / 6;
            let points = [[from, y + 8], [from + reach, y], [from + reach, y - 8 - self.girth]];
            limbs.push((points, [girth * 0.45, 0.6]));
        }
        limbs
    }
}
