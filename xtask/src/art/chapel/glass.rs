//! Stained glass, and the pictures that its light casts.

use glam::{Vec2, vec2};

use super::{AXIS, FLOOR};
use crate::{
    art::{
        airbrush::{fade, mottle, spray, tone, with_alpha},
        paint::{CLEAR, Ramp, pick, rgb},
        shapes::{VIEW, middle},
    },
    canvas::{Canvas, Rgba},
};

const RUBY: Ramp = Ramp(&[0xb01c38, 0xe03444, 0xff6c64]);
const AMBER: Ramp = Ramp(&[0xe08c20, 0xffbc3c, 0xffe48c]);
const JADE: Ramp = Ramp(&[0x148858, 0x28bc74, 0x7ce8a0]);
const AZURE: Ramp = Ramp(&[0x2040c0, 0x3070f0, 0x68b0ff]);
const VIOLET: Ramp = Ramp(&[0x6828b0, 0x9c48e0, 0xd088ff]);
const LEAD: u32 = 0x181424;

/// The column of each tall window, and its three lights from the left. The scene's tints match.
pub const LANCETS: [(i32, [Ramp; 3]); 4] = [
    (50, [AZURE, AMBER, RUBY]),
    (114, [VIOLET, AZURE, JADE]),
    (314, [RUBY, AMBER, JADE]),
    (378, [AZURE, VIOLET, RUBY]),
];
pub const ROSE: Vec2 = vec2(AXIS as f32, 35.0);
pub const ROSE_RADIUS: f32 = 29.0;

/// How far a point is inside a pointed window, measured from the top of its column.
pub fn inside_lancet(at: Vec2) -> f32 {
    let arch = 27.0 - vec2(at.x.abs() + 13.5, (at.y - 33.0).min(0.0)).length();
    arch.min(68.0 - at.y)
}

pub fn windows() -> Canvas {
    Canvas::from_fn(VIEW[0], FLOOR, |x, y| {
        let at = middle(x, y);
        let from_rose = (at - ROSE) / ROSE_RADIUS;
        if from_rose.length() < 1.0 {
            let pane = rose(from_rose).filter(|(_, inset)| *inset > 0.018);
            return pane.map_or(CLEAR, |(glass, inset)| glass.at((inset * 26.0) as i32));
        }
        let within = |&&(column, _): &&(i32, _)| inside_lancet(at - vec2(column as f32, 0.0)) > 0.0;
        LANCETS.iter().find(within).map_or(CLEAR, |&(column, glass)| lancet(x - column, y, glass))
    })
}

fn lancet(x: i32, y: i32, glass: [Ramp; 3]) -> Rgba {
    let from_eye = middle(x, y - 23).length();
    let (light, across) = ((x + 13).div_euclid(9), (x + 13).rem_euclid(9));
    // Each light has a pointed head of its own, and diamond panes.
    let head = 31 + (2 * across - 7).abs() / 2;
    let (rising, falling) = (y + across, y + 7 - across);
    match glass[light.clamp(0, 2) as usize] {
        _ if from_eye < 2.5 => AMBER.at(2),
        _ if from_eye < 6.5 && (x + 1) / 2 * ((y - 22) / 2) == 0 => glass[1].at(2),
        _ if from_eye < 6.5 => glass[0].at(1),
        _ if from_eye < 7.7 || y == head => rgb(LEAD),
        _ if y < head => glass[2].at(pick(2, &[x / 2, y / 2])),
        _ if across == 8 => CLEAR,
        ramp if rising % 8 == 0 || falling % 8 == 0 => with_alpha(tone(ramp.0[0]) * 0.6, 1.0),
        ramp => ramp.at(1 + pick(2, &[light, rising / 8, falling / 8])),
    }
}

/// The pane at a point of the unit disc, and how far inside it the point is.
fn rose(at: Vec2) -> Option<(Ramp, f32)> {
    const TWELFTH: Vec2 = vec2(0.866_025_4, 0.5);
    let spokes = std::iter::successors(Some(Vec2::X), |spoke| Some(spoke.rotate(TWELFTH)));
    let (index, spoke) =
        spokes.take(12).enumerate().max_by(|a, b| a.1.dot(at).total_cmp(&b.1.dot(at)))?;
    // Turned so that the nearest spoke lies along x.
    let (at, radius) = (vec2(spoke.dot(at), spoke.perp_dot(at).abs()), at.length());
    let wedge = 0.259 * at.x - 0.966 * at.y - 0.012;
    let petal = wedge.min(radius - 0.25).min(0.15 - vec2((at.x - 0.54).max(0.0), at.y).length());
    let roundel = 0.135 - at.distance(vec2(0.81, 0.217));
    let spandrel = (0.97 - radius).min(-roundel - 0.03).min(at.x - 0.73);
    [
        (AMBER, 0.1 - radius),
        (RUBY, (radius - 0.12).min(0.23 - radius)),
        ([AZURE, VIOLET][index % 2], petal),
        (RUBY, roundel),
        ([AMBER, JADE][index % 2], spandrel),
    ]
    .into_iter()
    .find(|&(_, inset)| inset > 0.0)
}

/// The rose window as it falls on the floor, with soft edges.
pub fn rose_cookie() -> Canvas {
    spray([128; 2], |at| {
        let pane = rose(at * 2.0 - 1.0);
        pane.map_or(rgb(0), |(glass, inset)| {
            with_alpha(glass.smooth(0.6 + 4.0 * inset) * fade(-0.012, 0.05, inset), 1.0)
        })
    })
}

/// How bright the sunbeams are down the view: they start at the windows, and thin out.
pub fn shafts() -> Canvas {
    spray([64; 2], |at| {
        let strength = fade(0.165, 0.3, at.y) * fade(1.3, 0.3, at.y) * fade(1.0, 0.9, at.y);
        with_alpha(tone(0xffffff) * strength * (0.93 + 0.07 * mottle(at, [4, 3], 2, 1)), 1.0)
    })
}
