//! The far skyline, and the fronts along the street.

use super::{PAVEMENT, signs::BOARDS};
use crate::{
    art::{
        brush::{Area, HEIGHT, WIDTH, layer, noise},
        paint::{BRICK, CLEAR, CLOTH, EARTH, Ramp, STONE, pick},
    },
    canvas::Canvas,
};

const SMOG: Ramp =
    Ramp(&[0x0c0a20, 0x130e2e, 0x1c123c, 0x28164a, 0x381c58, 0x4c2264, 0x662a70, 0x84347a]);
const LAMPLIGHT: Ramp = Ramp(&[0x2c1418, 0x703420, 0xb86428, 0xe89c48, 0xffd488]);
const SCREENLIGHT: Ramp = Ramp(&[0x0c1430, 0x183468, 0x2460a0, 0x40a0d0, 0x98e8f4]);
const ROSELIGHT: Ramp = Ramp(&[0x200c28, 0x48164c, 0x7c2468, 0xb84484, 0xf088b0]);

pub fn skyline() -> Canvas {
    let mut sky = Canvas::from_fn(WIDTH, HEIGHT, |x, y| {
        SMOG.banded(0.6 + y as f32 / 14.0 + 0.7 * noise(x, y, [44, 8], 1), x, y)
    });
    for (tone, lowest, spacing) in [(3, 56, 13), (2, 84, 17), (1, 122, 15)] {
        for left in (0..WIDTH).step_by(spacing) {
            let (top, width) = (lowest - pick(44, &[left, tone]), 9 + pick(8, &[left]));
            sky.fill([left + 3, top - pick(9, &[top]), 1, 9], SMOG.at(tone));
            sky.paint([left, top, width, HEIGHT], |x, y| {
                let is_lit = x % 2 == 1 && y % 3 == 2 && pick(7, &[left, x / 4, y]) < 2;
                let glow = [LAMPLIGHT, SCREENLIGHT, ROSELIGHT][pick(3, &[left, y / 9]) as usize];
                if is_lit { glow.at(2) } else { SMOG.at(tone + y / 40) }
            });
        }
    }
    sky
}

/// What takes light, and what gives it.
struct Fronts {
    walls: Canvas,
    glass: Canvas,
}

/// The walls, and their lit windows.
pub fn fronts() -> (Canvas, Canvas) {
    let mut fronts = Fronts { walls: layer(), glass: layer() };
    fronts.building([-4, 10, 100], BRICK, &[16, 44]);
    fronts.building([168, 56, 76], EARTH, &[]);
    fronts.building([244, -4, 80], BRICK, &[4, 31]);
    for x in (174..236).step_by(16) {
        fronts.window([x, 63, 11, 10], pick(3, &[x]) > 0);
    }
    // The star on the arcade's roof stands on a trestle.
    fronts.walls.line(&[[199, 55], [199, 50], [213, 55], [213, 50], [199, 55]], STONE.at(2));

    fronts.shop([8, 104, 56, 24], LAMPLIGHT);
    fronts.door(70, LAMPLIGHT);
    fronts.awning([4, 96, 88, 9]);
    fronts.shop([174, 102, 44, 26], SCREENLIGHT);
    fronts.door(223, SCREENLIGHT);
    fronts.shop([252, 102, 38, 26], ROSELIGHT);
    fronts.door(297, ROSELIGHT);
    for [x, y, width, height] in BOARDS {
        fronts.walls.fill([x - 1, y - 1, width + 2, height + 2], STONE.at(2));
        fronts.walls.fill([x, y, width, height], SMOG.at(0));
    }
    (fronts.walls, fronts.glass)
}

impl Fronts {
    fn building(&mut self, [left, top, width]: [i32; 3], ramp: Ramp, floors: &[i32]) {
        self.walls.paint([left, top, width, PAVEMENT - top], |x, y| {
            let along = x + y / 3 % 2 * 3;
            let is_joint = y % 3 == 2 || along % 6 == 5;
            let stain = noise(x, y, [7, 30], left) + pick(3, &[along / 6, y / 3]) as f32 / 2.0;
            ramp.at(if is_joint { 2 } else { (3.2 + 0.8 * stain) as i32 })
        });
        for row in [top, 96, PAVEMENT - 4] {
            self.ledge([left - 1, row, width + 2, 4]);
        }
        self.walls.paint([left + width - 4, top + 4, 2, PAVEMENT - top - 4], |x, y| {
            STONE.at(if y % 22 == 9 { 6 } else { 4 - 3 * x })
        });
        for (floor, bay) in floors.iter().flat_map(|y| (0..width / 24).map(move |bay| (y, bay))) {
            let [x, y] = [left + 10 + bay * 22, floor + 3];
            self.window([x, y, 12, 16], pick(5, &[x, y, 3]) < 3);
            if pick(3, &[x, y, 1]) == 0 {
                self.air_conditioner([x + 13, y + 10]);
            }
        }
    }

    fn ledge(&mut self, area: Area) {
        self.walls.paint(area, |_, y| STONE.at(if y == area[3] - 1 { 0 } else { 6 - 2 * y }));
    }

    fn frame(&mut self, [x, y, width, height]: Area) {
        self.walls.fill([x - 1, y - 1, width + 2, height + 2], STONE.at(0));
        self.ledge([x - 2, y + height, width + 4, 3]);
    }

    fn window(&mut self, area: Area, is_lit: bool) {
        let [left, top, width, height] = area;
        self.frame(area);
        let glow = [LAMPLIGHT, LAMPLIGHT, SCREENLIGHT, ROSELIGHT][pick(4, &[top, left]) as usize];
        let blind = pick(height, &[left, top, 2]);
        let layer = if is_lit { &mut self.glass } else { &mut self.walls };
        layer.paint(area, |x, y| {
            if x == width / 2 || y == height / 3 {
                CLEAR
            } else if !is_lit {
                EARTH.at(i32::from((x + y) % 11 < 3) * 2)
            } else if y < blind {
                glow.at(1 + y % 2)
            } else {
                glow.at(3 - i32::from(x < 2 || x > width - 3))
            }
        });
    }

    fn air_conditioner(&mut self, [x, y]: [i32; 2]) {
        self.walls.fill([x, y, 8, 7], STONE.at(0));
        self.walls.fill([x, y, 8, 6], STONE.at(6));
        self.walls.oval([x + 3, y + 3], [2, 2], |u, v| STONE.at(1 + 3 * i32::from(u * v > 0.0)));
    }

    /// A lit room with lamps, a shelf of bottles, and customers at the counter.
    fn shop(&mut self, area: Area, glow: Ramp) {
        let [left, top, width, height] = area;
        self.frame(area);
        self.glass.paint(area, |x, y| {
            let is_bottle = x % 3 < 2 && (9 + pick(5, &[x / 3, left])..13).contains(&y);
            match y {
                13 => glow.at(0),
                _ if is_bottle => glow.at(1 + pick(2, &[x / 3]) * 3),
                _ if y == height - 5 => glow.at(3),
                _ if y > height - 5 => glow.at(1),
                _ => glow.banded(3.0 - y as f32 / 12.0, x, y),
            }
        });
        for x in (left + 8..left + width - 5).step_by(14) {
            self.glass.fill([x - 1, top + 2, 3, 2], glow.at(4));
            let [x, y] = [x + pick(5, &[x]) - 2, top + height - 12 + pick(2, &[x])];
            self.glass.oval([x, y], [2, 2], |_, _| glow.at(0));
            self.glass.oval([x, y + 6], [3, 3], |_, _| glow.at(0));
            self.glass.fill([x - 3, y + 6, 7, top + height - y - 6], glow.at(0));
        }
    }

    fn door(&mut self, x: i32, glow: Ramp) {
        self.frame([x, 107, 13, 26]);
        self.walls.fill([x, 107, 13, 26], STONE.at(2));
        self.walls.fill([x + 10, 122, 1, 3], STONE.at(7));
        self.glass.paint([x + 2, 109, 9, 11], |x, y| glow.banded(3.0 - y as f32 / 7.0, x, y));
    }

    fn awning(&mut self, area: Area) {
        let stripes = |x: i32, y: i32| match (x / 6 % 2, y) {
            (_, 8) if x % 6 % 5 == 0 => CLEAR,
            (0, _) => CLOTH.at(3 - i32::from(y > 5)),
            _ => BRICK.at(7 - 2 * i32::from(y > 5)),
        };
        self.walls.paint(area, stripes);
    }
}
