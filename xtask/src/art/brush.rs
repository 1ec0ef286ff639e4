//! Strokes and textures for pictures that are larger than a tile.
//!
//! They use no trigonometry, whose last digits differ between systems.

use glam::FloatExt;

use super::paint::{CLEAR, FLAME, Ramp, pick, rgb};
use crate::canvas::{Canvas, Rgba};

/// The size of a side view, which fills 1280×720 at zoom 4.
pub const WIDTH: i32 = 320;
pub const HEIGHT: i32 = 180;

/// x, y, width and height.
pub type Area = [i32; 4];

/// An empty layer of a side view.
pub fn layer() -> Canvas {
    Canvas::blank(WIDTH, HEIGHT)
}

impl Canvas {
    pub fn blank(width: i32, height: i32) -> Self {
        Self::from_fn(width, height, |_, _| CLEAR)
    }

    /// Paints an area, with x and y counted from its corner. Clear pixels change nothing.
    pub fn paint(&mut self, area: Area, mut color: impl FnMut(i32, i32) -> Rgba) {
        let [left, top, width, height] = area;
        for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
            let color = color(x, y);
            if color != CLEAR {
                self.set(left + x, top + y, color);
            }
        }
    }

    pub fn fill(&mut self, area: Area, color: Rgba) {
        self.paint(area, |_, _| color);
    }

    pub fn stamp(&mut self, [x, y]: [i32; 2], picture: &Self) {
        self.paint([x, y, picture.width(), picture.height()], |x, y| picture.at(x, y));
    }

    /// Paints an ellipse, within which x and y run from −1 to 1.
    pub fn oval(&mut self, [x, y]: [i32; 2], radii: [i32; 2], color: impl Fn(f32, f32) -> Rgba) {
        let [across, down] = radii;
        self.paint([x - across, y - down, 2 * across + 1, 2 * down + 1], |x, y| {
            let unit = |at: i32, radius: i32| (at - radius) as f32 / (radius as f32 + 0.4);
            let (x, y) = (unit(x, across), unit(y, down));
            if x * x + y * y <= 1.0 { color(x, y) } else { CLEAR }
        });
    }

    /// Joins points with lines one pixel wide.
    pub fn line(&mut self, points: &[[i32; 2]], color: Rgba) {
        for (from, to) in points.iter().zip(&points[1..]) {
            let steps = (to[0] - from[0]).abs().max((to[1] - from[1]).abs()).max(1);
            for step in 0..=steps {
                let [x, y] = [0, 1].map(|axis| {
                    from[axis] + (2 * (to[axis] - from[axis]) * step + steps).div_euclid(2 * steps)
                });
                self.set(x, y, color);
            }
        }
    }

    /// The same with a line around it, which sets it off from the ground.
    pub fn outlined(&self, ink: Rgba) -> Self {
        Self::from_fn(self.width(), self.height(), |x, y| {
            let around = [[x - 1, y], [x + 1, y], [x, y - 1], [x, y + 1]];
            match self.at(x, y) {
                CLEAR if around.iter().any(|&[x, y]| self.at(x, y) != CLEAR) => ink,
                color => color,
            }
        })
    }

    /// An emissive map, in which only the colours of this ramp shine.
    pub fn glow(&self, shining: Ramp) -> Self {
        Self::from_fn(self.width(), self.height(), |x, y| {
            let mut colors = shining.0.iter().map(|&color| rgb(color));
            colors.find(|&color| color == self.at(x, y)).unwrap_or(rgb(0))
        })
    }

    /// The same with those colours dimmed. Lit by its own light as well, a flame would turn white.
    pub fn without_glow(&self, shining: Ramp) -> Self {
        let glow = self.glow(shining);
        Self::from_fn(self.width(), self.height(), |x, y| match self.at(x, y) {
            color @ [red, green, blue, _] if color == glow.at(x, y) => {
                [red / 2, green / 2, blue / 2, 255]
            }
            color => color,
        })
    }

    /// A sprite sheet with its frames in one row.
    pub fn strip(count: i32, frame: impl Fn(i32) -> Self) -> Self {
        let frames: Vec<Self> = (0..count).map(frame).collect();
        let (width, height) = (frames[0].width(), frames[0].height());
        Self::from_fn(width * count, height, |x, y| frames[(x / width) as usize].at(x % width, y))
    }
}

impl Ramp {
    /// The colour at a fractional step. Neighbouring steps meet in a narrow chequered seam.
    pub fn banded(self, step: f32, x: i32, y: i32) -> Rgba {
        self.at((step + if (x + y) % 2 == 0 { 0.38 } else { 0.62 }).floor() as i32)
    }
}

/// A number from −1 to 1 that depends only on `keys`.
pub fn jitter(keys: &[i32]) -> f32 {
    pick(1025, keys) as f32 / 512.0 - 1.0
}

/// Smooth noise from −1 to 1, with bumps about `grain` pixels wide and high.
pub fn noise(x: i32, y: i32, grain: [i32; 2], seed: i32) -> f32 {
    let split = |at: i32, grain| (at.div_euclid(grain), at.rem_euclid(grain) as f32 / grain as f32);
    let ((column, across), (row, down)) = (split(x, grain[0]), split(y, grain[1]));
    between_corners([across, down], |right, below| jitter(&[seed, column + right, row + below]))
}

/// Eases between the values at a square's corners, which are named by 0 or 1 along each axis.
pub fn between_corners(shares: [f32; 2], corner: impl Fn(i32, i32) -> f32) -> f32 {
    let [across, down] = shares.map(ease);
    let along = |row| corner(0, row).lerp(corner(1, row), across);
    along(0).lerp(along(1), down)
}

/// Starts and ends a run from 0 to 1 gently.
pub fn ease(share: f32) -> f32 {
    share * share * (3.0 - 2.0 * share)
}

/// A mass of leaves in an ellipse, made of tufts that are lit from above.
pub fn foliage(canvas: &mut Canvas, [x, y]: [i32; 2], [across, down]: [i32; 2], leaves: Ramp) {
    let mut tufts: Vec<[f32; 2]> = (0..across * down / 3)
        .map(|tuft| [0, 1].map(|axis| jitter(&[x, y, tuft, axis])))
        .filter(|[u, v]| u * u + v * v < 1.0)
        .collect();
    // Upper tufts overlap lower ones, like shingles.
    tufts.sort_by(|a, b| b[1].total_cmp(&a[1]));
    for [u, v] in tufts {
        let at = [x + (u * across as f32) as i32, y + (v * down as f32) as i32];
        let tone = 2.7 - 1.9 * v + 0.5 * u + 0.4 * jitter(&at);
        canvas.oval(at, [4, 3], |u, v| {
            let leaf = jitter(&[at[0], at[1], (u * 2.6).floor() as i32, (v * 3.4 + u) as i32]);
            let is_notch = u * u + v * v > 0.62 + 0.45 * leaf;
            if is_notch { CLEAR } else { leaves.at((tone - 0.8 * v + 0.35 * leaf) as i32) }
        });
    }
}

/// One frame of a fire whose foot is at this point.
pub fn flame(canvas: &mut Canvas, [x, y]: [i32; 2], [half, height]: [i32; 2], frame: i32) {
    canvas.paint([x - half - 1, y - height, 2 * half + 3, height + 1], |x, y| {
        let up = 1.0 - y as f32 / height as f32;
        let sway = 1.6 * up * noise(0, y + 2 * frame, [1, 4], half);
        let out = ((x - half - 1) as f32 + sway) / (half as f32 + 0.6);
        let lick = 0.5 * up * noise(x, y + 3 * frame, [2, 4], height);
        let heat = 1.0 - out * out - (up - 0.15).abs() + lick;
        if heat > 0.12 { FLAME.at((heat * 4.2 - 0.4) as i32) } else { CLEAR }
    });
}
