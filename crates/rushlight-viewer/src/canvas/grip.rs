//! What dragging a handle does to its table.

use rushlight::{Vec2, Vec3};
use serde_json::{Value as Json, json};

use crate::document::number;

/// The keys that hold a shape as a list of points.
const POINT_LISTS: [&str; 2] = ["polygon", "line"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Grip {
    /// Its `position`.
    Position,
    /// All of a shape: by its `position` if it has one, and else by its own numbers.
    Shape,
    /// Its reach, which is this unless the table says otherwise.
    Reach(f32),
    /// The width and height of a `rect`.
    Corner,
    /// The radius of a `circle`.
    Radius,
    /// One point of a `polygon` or a `line`.
    Point(usize),
}

impl Grip {
    pub fn moves_all(self) -> bool {
        matches!(self, Self::Position | Self::Shape)
    }

    /// The table after the handle has been moved by `step`.
    pub fn pulled(self, table: &Json, step: Vec3) -> Json {
        const ANY: f32 = f32::NEG_INFINITY;
        let (mut table, Vec2 { x, y }) = (table.clone(), step.truncate());
        let points = POINT_LISTS.into_iter().find(|&key| table[key].is_array());
        let shape = ["rect", "circle"].into_iter().find(|&key| !table[key].is_null());
        let is_placed = !table["position"].is_null();
        match (self, points, shape) {
            _ if step == Vec3::ZERO => {}
            (Self::Shape, Some(key), _) if !is_placed => {
                let points = table[key].as_array_mut().into_iter().flatten();
                points.for_each(|point| shift(point, &[x, y], ANY));
            }
            (Self::Shape, _, Some(key)) if !is_placed => shift(&mut table[key], &[x, y], ANY),
            (Self::Position | Self::Shape, ..) => shift(&mut table["position"], step.as_ref(), ANY),
            (Self::Reach(reach), ..) => {
                if table["reach"].is_null() {
                    table["reach"] = number(reach);
                }
                shift(&mut table["reach"], &[x], 1.0);
            }
            (Self::Corner, _, Some(key)) => shift(&mut table[key], &[0.0, 0.0, x, y], 1.0),
            (Self::Radius, _, Some(key)) => shift(&mut table[key], &[0.0, 0.0, x], 1.0),
            (Self::Point(index), Some(key), _) => {
                table[key].get_mut(index).into_iter().for_each(|it| shift(it, &[x, y], ANY));
            }
            _ => {}
        }
        table
    }
}

/// Adds a step to each channel of a value, and keeps its motion.
fn shift(value: &mut Json, steps: &[f32], least: f32) {
    match value {
        Json::Null => {
            let channels = if steps.get(2).is_some_and(|&z| z != 0.0) { 3 } else { 2 };
            *value = json!(vec![0; channels]);
            shift(value, steps, least);
        }
        Json::Number(old) if steps[0] != 0.0 => {
            let sum = old.as_f64().unwrap_or_default() + f64::from(steps[0]);
            *value = number(sum.max(least.into()));
        }
        Json::Array(channels) => {
            channels.iter_mut().zip(steps).for_each(|(it, &step)| shift(it, &[step], least));
        }
        Json::Object(motion) if motion.contains_key("follow") => {
            shift(&mut value["offset"], steps, least);
        }
        Json::Object(motion) => {
            motion.get_mut("base").into_iter().for_each(|base| shift(base, steps, least));
            let keys = motion.get_mut("keys").and_then(Json::as_array_mut).into_iter().flatten();
            keys.filter_map(|key| key.get_mut(1)).for_each(|it| shift(it, steps, least));
        }
        _ => {}
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dragging_keeps_whatever_motion_there_is() {
        let flicker = |x| json!({ "base": x, "flicker": 2, "rate": 5 });
        for (before, after) in [
            (json!(null), json!([3, -4])),
            (json!([1.5, 2]), json!([4.5, -2])),
            (json!("pointer"), json!("pointer")),
            (flicker(json!([1, 2])), flicker(json!([4, -2]))),
            (json!([flicker(json!(1)), 2]), json!([flicker(json!(4)), -2])),
            (json!({ "follow": "a" }), json!({ "follow": "a", "offset": [3, -4] })),
            (
                json!({ "keys": [[0, [0, 0]], [1, [5, 5]]] }),
                json!({ "keys": [[0, [3, -4]], [1, [8, 1]]] }),
            ),
        ] {
            let moved =
                Grip::Position.pulled(&json!({ "position": before }), Vec3::new(3.0, -4.0, 0.0));
            assert_eq!(moved, json!({ "position": after }));
        }
    }

    #[test]
    fn a_shape_moves_by_its_own_numbers_and_cannot_be_turned_inside_out() {
        let (rect, line) = (json!({ "rect": [1, 1, 8, 8] }), json!({ "line": [[0, 0], [9, 0]] }));
        let step = Vec3::new(2.0, -20.0, 0.0);
        assert_eq!(Grip::Shape.pulled(&rect, step), json!({ "rect": [3, -19, 8, 8] }));
        assert_eq!(Grip::Corner.pulled(&rect, step), json!({ "rect": [1, 1, 10, 1] }));
        assert_eq!(Grip::Shape.pulled(&line, step), json!({ "line": [[2, -20], [11, -20]] }));
        assert_eq!(Grip::Point(1).pulled(&line, step), json!({ "line": [[0, 0], [11, -20]] }));
    }
}
