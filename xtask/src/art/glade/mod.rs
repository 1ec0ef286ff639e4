//! A glade at dusk, seen from the side.

mod distance;
mod meadow;
mod tree;

use crate::canvas::Canvas;

pub fn pictures() -> Vec<(&'static str, Canvas)> {
    vec![
        ("sky", distance::sky()),
        ("sun", distance::sun()),
        ("hills", distance::hills()),
        ("meadow", meadow::ground()),
        ("mushrooms", meadow::mushrooms()),
        ("trunk", tree::trunk()),
        ("crown", tree::crown()),
        ("shoot", tree::shoot()),
        ("boughs", tree::boughs()),
    ]
}
