//! The 3D part of a benchmark scene. It is the same at any size.

use std::fmt;

use fastrand::Rng;
use serde::Serialize;

use super::scenes::random_color;

const GRID_SIDE: u32 = 10;
const LAYER_COUNT: u32 = 8;

/// The fields are those that the peer program reads.
#[derive(Serialize)]
pub struct World3d {
    eye: [f64; 3],
    target: [f64; 3],
    fov: f64,
    /// The way that the light of a shadowed sun travels.
    sun: Option<[f64; 3]>,
    solids: Vec<Solid>,
}

#[derive(Serialize)]
struct Solid {
    shape: &'static str,
    position: [f64; 3],
    scale: [f64; 3],
    /// Degrees about y.
    turn: f64,
    color: [f64; 4],
    unlit: bool,
    specular: f64,
}

impl World3d {
    /// Spheres and cubes, set out like a chessboard on a grey floor.
    pub fn meshes(rng: &mut Rng) -> Self {
        let mut solids = vec![Solid::glossy("plane", [0.0; 3], 100.0, [0.3185; 3])];
        for cell in 0..GRID_SIDE * GRID_SIDE {
            let (column, row) = (cell % GRID_SIDE, cell / GRID_SIDE);
            let (shape, scale) = [("sphere", 1.2), ("cube", 1.0)][(column + row) as usize % 2];
            let [x, z] = [column, row].map(|at| f64::from(2 * at + 1) - f64::from(GRID_SIDE));
            solids.push(Solid::glossy(shape, [x, 0.55, z], scale, random_color(rng)));
        }
        let sun = Some([-6.0, -8.0, -3.0]);
        Self { eye: [0.0, 14.0, 17.0], target: [0.0, 0.0, 1.0], fov: 45.0, sun, solids }
    }

    /// Panes that each cover most of the picture, tilted so that they cross.
    pub fn layers() -> Self {
        let pane = |index: u32| {
            let step = f64::from(index) - f64::from(LAYER_COUNT - 1) / 2.0;
            let [red, green, blue] = hue(f64::from(index) / f64::from(LAYER_COUNT));
            Solid {
                shape: "quad",
                position: [0.15, 0.1, 0.03].map(|stride| stride * step),
                scale: [13.2, 7.4, 1.0],
                turn: (0.02 * step).to_degrees(),
                color: [red, green, blue, 0.3],
                unlit: true,
                specular: 0.0,
            }
        };
        let solids = (0..LAYER_COUNT).map(pane).collect();
        Self { eye: [0.0, 0.0, 10.0], target: [0.0; 3], fov: 45.0, sun: None, solids }
    }
}

impl Solid {
    fn glossy(shape: &'static str, position: [f64; 3], scale: f64, [r, g, b]: [f64; 3]) -> Self {
        let (scale, color) = ([scale; 3], [r, g, b, 1.0]);
        Self { shape, position, scale, turn: 0.0, color, unlit: false, specular: 0.5 }
    }
}

/// The pure colour this many turns round the wheel from red.
fn hue(turns: f64) -> [f64; 3] {
    [0.0, 2.0, 4.0]
        .map(|peak: f64| (((6.0 * turns - peak).rem_euclid(6.0) - 3.0).abs() - 1.0).clamp(0.0, 1.0))
}

/// Writes the lines of a scene file. They must come before its other tables.
impl fmt::Display for World3d {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { eye, target, fov, sun, solids } = self;
        // The peers draw with one sample to a pixel, and their transparency allows no more.
        writeln!(f, "antialias = false")?;
        writeln!(f, "[camera3d]\neye = {eye:?}\ntarget = {target:?}\nfov = {fov:?}")?;
        if let Some(direction) = sun {
            writeln!(f, "[[light3d]]\nkind = \"sun\"\ndirection = {direction:?}")?;
        }
        for Solid { shape, position, scale, turn, color, unlit, specular } in solids {
            writeln!(f, "[[mesh]]\nshape = {shape:?}\nposition = {position:?}")?;
            writeln!(f, "scale = {scale:?}\nrotation = [0, {turn:?}, 0]")?;
            writeln!(f, "color = {{ linear = {color:.5?} }}")?;
            writeln!(f, "unlit = {unlit}\nspecular = {specular:?}")?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_wheel_passes_through_red_green_and_blue() {
        let expected = [[1.0, 0.0, 0.0], [0.5, 1.0, 0.0], [0.0, 1.0, 1.0], [0.5, 0.0, 1.0]];
        assert_eq!([0.0, 0.25, 0.5, 0.75].map(hue), expected);
    }

    #[test]
    fn each_layer_crosses_the_next() {
        let depth = |Solid { position: [x, _, z], turn, .. }: &Solid, across: f64| {
            z - (across - x) * turn.to_radians().tan()
        };
        let panes = World3d::layers().solids;
        for (pane, next) in panes.iter().zip(&panes[1..]) {
            assert!(depth(pane, -5.0) < depth(next, -5.0) && depth(pane, 5.0) > depth(next, 5.0));
        }
    }
}
