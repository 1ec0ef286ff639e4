//! Cut-outs: two trees and the side of a lantern.

use glam::{Vec2, vec2};

use crate::{
    art::{
        airbrush::{fade, mottle, spray, tone, with_alpha},
        brush::jitter,
        paint::{CLEAR, Ramp},
    },
    canvas::Canvas,
};

const NEEDLES: Ramp = Ramp(&[0x14241e, 0x24402a, 0x446034, 0x84903c, 0xd8b858]);
const LEAVES: Ramp = Ramp(&[0x14281e, 0x24482c, 0x447038, 0x80a044, 0xd0cc68]);
const BARK: Ramp = Ramp(&[0x30201c, 0x54382c, 0x8c6444]);
const ORANGE: Ramp = Ramp(&[0xb84810, 0xf88818, 0xffc858]);
const TERRACOTTA: Ramp = Ramp(&[0x5c2c24, 0xa05034, 0xd88454]);

pub fn cypress() -> Canvas {
    let mut tree = Canvas::blank(128, 512);
    pillar(&mut tree, 64, [440, 512], [5.0, 7.0], BARK);
    for sprig in 0..5000 {
        let down = sprig as f32 / 5000.0;
        let across = jitter(&[sprig, 1]);
        let width = 66.0 * (down * (1.3 - 0.3 * down)) * (1.0 - down * down * down).sqrt();
        let place = vec2(64.0 + across * width, 10.0 + 470.0 * down);
        let clump = mottle(place / 512.0, [30, 13], 2, 2);
        let light = 0.36 + 0.3 * across * across.abs() + 0.2 * clump + 0.1 * jitter(&[sprig, 2]);
        let at = place + vec2(4.0 * clump, 0.0);
        leaf(&mut tree, at, vec2(0.4 * across, -1.0).normalize() * 7.0, NEEDLES, light);
    }
    tree
}

/// In a pot.
pub fn orange_tree() -> Canvas {
    let mut tree = Canvas::blank(320, 512);
    pillar(&mut tree, 160, [220, 420], [5.0, 8.0], BARK);
    pillar(&mut tree, 160, [420, 512], [52.0, 36.0], TERRACOTTA);
    pillar(&mut tree, 160, [406, 422], [58.0, 57.0], TERRACOTTA);
    let scatter = |keys: [i32; 2]| Vec2::from([0, 1].map(|axis| jitter(&[keys[0], keys[1], axis])));
    let in_disc = |keys| Some(scatter(keys)).filter(|at| at.length() < 1.0);
    let sunward = vec2(0.6, -0.8);
    for (bough, middle) in (0..60).filter_map(|bough| Some((bough, in_disc([bough, -1])?))) {
        let center = vec2(160.0, 160.0) + 106.0 * middle;
        for (index, at) in (0..110).filter_map(|index| Some((index, in_disc([bough, index])?))) {
            let way = (at + scatter([index, bough + 99])).normalize_or(Vec2::Y);
            let light = 0.42 + sunward.dot(0.24 * middle + 0.24 * at) + 0.08 * way.x;
            leaf(&mut tree, center + 36.0 * at, 9.0 * way, LEAVES, light);
        }
        tree.oval((center + 24.0 * scatter([bough, -2])).as_ivec2().into(), [7; 2], |x, y| {
            with_alpha(ORANGE.smooth(0.5 + 0.5 * sunward.dot(vec2(x, y))), 1.0)
        });
    }
    tree
}

/// Brass, pierced with a pattern of overlapping rings.
pub fn lattice() -> Canvas {
    spray([128; 2], |at| {
        let cell = ((at - 0.5) * 2.4).abs().fract();
        let corners = [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE];
        let to_ring = corners.map(|corner| (cell.distance(corner) - 0.707).abs());
        let rings = fade(0.055, 0.03, to_ring.into_iter().fold(1.0, f32::min));
        let frame = fade(0.41, 0.42, (at - 0.5).abs().max_element());
        with_alpha(tone(0x4c3420), rings.max(frame))
    })
}

/// Something round that stands upright, with its half widths at the top and at the bottom.
fn pillar(canvas: &mut Canvas, x: i32, [top, bottom]: [i32; 2], widths: [f32; 2], ramp: Ramp) {
    canvas.paint([0, top, canvas.width(), bottom - top], |column, row| {
        let down = row as f32 / (bottom - top) as f32;
        let across = (column - x) as f32 / (widths[0] + (widths[1] - widths[0]) * down * down);
        let light = 0.4 + 0.4 * across + 0.15 * fade(0.0, 0.25, down);
        if across.abs() < 1.0 { with_alpha(ramp.smooth(light), 1.0) } else { CLEAR }
    });
}

/// A pointed leaf that reaches from `middle − way` to `middle + way`.
fn leaf(canvas: &mut Canvas, middle: Vec2, way: Vec2, ramp: Ramp, light: f32) {
    let radius = way.length() as i32 + 1;
    canvas.oval(middle.as_ivec2().into(), [radius; 2], |x, y| {
        let local = vec2(x, y).rotate(vec2(way.x, -way.y).normalize());
        let is_inside = local.y.abs() < 0.42 * (1.0 - local.x * local.x);
        if is_inside { with_alpha(ramp.smooth(light + 0.09 * local.x), 1.0) } else { CLEAR }
    });
}
