//! Half-timbered houses, each with a normal map and a map of its lit windows.

use glam::{Vec2, vec2};

use crate::{
    art::{
        airbrush::with_alpha,
        brush::{jitter, noise},
        paint::{CLEAR, CLOTH, FLAME, GOLD, LEAF, Ramp, STONE, WOOD, pick, rgb},
    },
    canvas::{Canvas, Rgba},
};

const PLASTER: Ramp = Ramp(&[0x8c7870, 0xb8a48c, 0xdcccac, 0xece0c4]);
const PANE: Ramp = Ramp(&[0x283850, 0x486888]);
/// Rows above the roof, for the chimney.
const SKY: i32 = 5;
/// How far the eaves overhang.
const EAVES: i32 = 3;

pub struct House {
    width: i32,
    /// How many rows the roof and the wall take.
    roof: i32,
    wall: i32,
    tiles: Ramp,
    /// The width and height of one tile or bundle of straw.
    tile: [i32; 2],
    /// Half the width of the gable over the door, if it has one.
    gable: i32,
    /// Each window's distance from the door.
    windows: &'static [i32],
}

pub const INN: House = House {
    width: 88,
    roof: 38,
    wall: 24,
    tiles: Ramp(&[0x54242c, 0x8c3830, 0xb04c38, 0xc86444, 0xe08858]),
    tile: [4, 4],
    gable: 17,
    windows: &[-31, -16, 16, 31],
};
pub const COTTAGE: House = House {
    width: 56,
    roof: 29,
    wall: 18,
    tiles: Ramp(&[0x5c4028, 0x987038, 0xb88c44, 0xd0a858, 0xe8c878]),
    tile: [1, 7],
    gable: 0,
    windows: &[-15, 15],
};
pub const HOUSE: House = House {
    width: 60,
    roof: 32,
    wall: 20,
    tiles: Ramp(&[0x282c48, 0x405074, 0x50688c, 0x6480a0, 0x88a4bc]),
    tile: [5, 3],
    gable: 13,
    windows: &[-17, 17],
};

/// One pixel of a house.
#[derive(Clone, Copy)]
struct Texel {
    color: Rgba,
    /// Which way it leans, with y down.
    tilt: Vec2,
    glow: Rgba,
}

impl From<Rgba> for Texel {
    fn from(color: Rgba) -> Self {
        Self { color, tilt: Vec2::ZERO, glow: rgb(0) }
    }
}

impl House {
    /// Its colours, its normals and its glow.
    pub fn maps(&self) -> [Canvas; 3] {
        let normal = |Texel { tilt, .. }| {
            with_alpha(vec2(tilt.x, -tilt.y).extend(1.0).normalize() * 0.5 + 0.5, 1.0)
        };
        let maps: [fn(Texel) -> Rgba; 3] = [|texel| texel.color, normal, |texel| texel.glow];
        maps.map(|map| {
            let height = SKY + self.roof + self.wall;
            Canvas::from_fn(self.width, height, |x, y| map(self.texel(x - self.width / 2, y - SKY)))
        })
    }

    /// x counts from the door, and y from the top of the roof.
    fn texel(&self, x: i32, y: i32) -> Texel {
        let chimney = x - self.width / 5;
        if (0..7).contains(&chimney) && y < 7 {
            let brick = 4 + i32::from(pick(3, &[(chimney + y / 2) / 3, y / 2]) == 0);
            let step = match (chimney, y + SKY) {
                (1..=5, 1) | (_, 11) => 0,
                (_, ..=2) => 7,
                (0 | 6, _) | (_, 3) => 2,
                _ => brick,
            };
            return STONE.at(step).into();
        }
        self.gable(x, y).or_else(|| self.roof(x, y)).unwrap_or_else(|| self.wall(x, y - self.roof))
    }

    /// A hipped roof: a ridge, and slopes to the south, the west and the east.
    fn roof(&self, x: i32, y: i32) -> Option<Texel> {
        let (from_end, ridge) = (self.width / 2 - 1 - mirrored(x), self.roof / 4);
        let hip = self.roof * 2 / 5;
        let end =
            if y < ridge { y * hip / ridge } else { (self.roof - y) * hip / (self.roof - ridge) };
        let side = x.signum() as f32;
        let texel = match from_end - end {
            _ if !(0..self.roof).contains(&y) || from_end + y < 2 => return None,
            _ if from_end == 0 || y == 0 || y == self.roof - 1 => self.tiles.at(0).into(),
            0 => Texel { tilt: vec2(side, 0.0) * 0.3, ..self.tiles.at(4).into() },
            ..0 => self.tiled(y, hip - from_end, vec2(side, 0.0)),
            _ if y == ridge => self.tiles.at(4).into(),
            _ if y < ridge => self.tiled(x, 2 * (ridge - y), Vec2::NEG_Y),
            _ => self.tiled(x, y - ridge, Vec2::Y * 0.5),
        };
        Some(texel)
    }

    /// A tile that is `along` its row and `down` a slope that falls this way.
    fn tiled(&self, along: i32, down: i32, fall: Vec2) -> Texel {
        let [wide, high] = self.tile;
        let down = down + if wide == 1 { pick(2, &[along]) } else { 0 };
        let (row, depth) = (down.div_euclid(high), down.rem_euclid(high));
        let along = along + row % 2 * (wide / 2);
        let (column, across) = (along.div_euclid(wide), along.rem_euclid(wide));
        let luck = jitter(&[row, column]);
        let is_joint = depth == 0 || (wide > 1 && across == 0 && depth == high - 1);
        let step = if is_joint { 1 } else { (2.7 + 0.7 * luck) as i32 };
        let round = (2 * across + 1 - wide) as f32 / wide as f32 + 0.3 * luck;
        let sideways = vec2(fall.y.abs(), fall.x.abs()).normalize();
        Texel { tilt: fall * 0.9 + sideways * 0.45 * round, ..self.tiles.at(step).into() }
    }

    /// A small roof that runs south, and the triangle of wall under it.
    fn gable(&self, x: i32, y: i32) -> Option<Texel> {
        let out = mirrored(x);
        let verge = self.roof - self.gable + out;
        let top = self.roof / 4 + 4 + out * (self.roof * 3 / 4 - 5) / self.gable.max(1);
        let side = if x < 0 { -1.0 } else { 1.0 };
        if out >= self.gable || y < top.min(verge - 1) || y > self.roof + 1 {
            return None;
        }
        let pane = window(x, y - self.roof + 6).filter(|_| y > verge + 3);
        Some(match y - verge {
            ..0 if y <= top => self.tiles.at(0).into(),
            ..0 if out == 0 => self.tiles.at(4).into(),
            ..0 => self.tiled(y, out, vec2(side, 0.0)),
            0 => WOOD.at(3).into(),
            1 => WOOD.at(0).into(),
            2 | 3 => PLASTER.at(y - verge - 2).into(),
            _ => pane.unwrap_or(PLASTER.at(2).into()),
        })
    }

    /// y counts from the eaves.
    fn wall(&self, x: i32, y: i32) -> Texel {
        let (from_end, up) = (self.width / 2 - 1 - EAVES - mirrored(x), self.wall - 1 - y);
        if y < 0 || from_end < 0 {
            return CLEAR.into();
        }
        let sill = self.wall - 14;
        if let Some(pane) = self.windows.iter().find_map(|at| window(x - at, y - sill)) {
            return pane;
        }
        let is_under_window = self.windows.iter().any(|at| mirrored(x - at) < 5);
        let door = (4 - mirrored(x)).min(14 - up - mirrored(x) / 3);
        let color = match (door, up) {
            (1.., 6) if x == 2 => GOLD.at(2),
            (1.., 1..) => WOOD.at(2 - i32::from(x.rem_euclid(3) == 0)),
            (0, 1..) => WOOD.at(0),
            (_, 6) if is_under_window => {
                [LEAF.at(3), CLOTH.at(3), LEAF.at(4)][pick(3, &[x]) as usize]
            }
            (_, 4 | 5) if is_under_window => WOOD.at(up - 3),
            (_, 0) => STONE.at(2),
            (_, 1..=3) => STONE.at(4 + pick(3, &[(x + 99 + up) / 3, up / 2])),
            _ if y < 2 && mirrored(x) >= self.gable => WOOD.at(0),
            _ if from_end < 2 || up == 4 || up == 16 || mirrored(x) == 8 => WOOD.at(1),
            _ => PLASTER.at((y - 2).min(2) + i32::from(noise(x, y, [4, 3], 2) > 0.4)),
        };
        color.into()
    }
}

/// x counts from its middle, and y from its top.
fn window(x: i32, y: i32) -> Option<Texel> {
    match (mirrored(x), y) {
        (4.., _) | (_, ..0 | 7..) => None,
        (3, _) | (_, 0 | 6) => Some(WOOD.at(0).into()),
        _ if y == 3 || x == 0 => Some(WOOD.at(1).into()),
        _ => Some(Texel { glow: FLAME.at(1 + y / 3), ..PANE.at(i32::from(x + y < 2)).into() }),
    }
}

/// How many pixels lie between this one and the middle.
fn mirrored(x: i32) -> i32 {
    x.max(-1 - x)
}
