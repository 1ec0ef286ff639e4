//! How fast a number changes as its field is dragged, which the schema cannot say.

use super::schema;
use crate::selection::Selection;

const FINE: f64 = 0.01;
const LENGTHS: &[&str] = &[
    "position", "center", "offset", "origin", "rect", "circle", "polygon", "line", "size", "reach",
    "radius", "height", "probe", "glow", "snap",
];
/// The parts of a moving value that are measured as it is.
const PARTS: &[&str] = &["base", "sine", "flicker", "orbit", "keys"];

#[derive(Clone, Copy)]
pub struct Pace {
    /// The least change for each point that the mouse moves.
    pub least: f64,
    /// That of a length, which in 3D is in far larger units.
    of_lengths: f64,
}

impl Pace {
    pub fn of(selection: &Selection) -> Self {
        let is_3d = matches!(selection.key(), Some("mesh" | "billboard" | "light3d" | "camera3d"));
        Self { least: FINE, of_lengths: if is_3d { FINE } else { 0.25 } }
    }

    /// The pace of a key within the present value.
    pub fn within(self, key: &str, node: &serde_json::Value) -> Self {
        let least = match key {
            _ if PARTS.contains(&key) => self.least,
            _ if schema::description(node).to_lowercase().contains("degrees") => 0.5,
            _ if LENGTHS.contains(&key) => self.of_lengths,
            _ => FINE,
        };
        Self { least, ..self }
    }
}
