//! A courtyard at sunset, in 3D.

mod arcade;
mod garden;
mod sky;

pub use self::arcade::arcade;
use super::masonry;
use crate::canvas::Canvas;

pub fn pictures() -> Vec<(&'static str, Canvas)> {
    let stonework = [masonry::paving(), masonry::ashlar()].concat();
    let names = ["paving", "paving_normals", "ashlar", "ashlar_normals"];
    let others = [
        ("sky", sky::panorama()),
        ("cypress", garden::cypress()),
        ("orange_tree", garden::orange_tree()),
        ("lattice", garden::lattice()),
    ];
    names.into_iter().zip(stonework).chain(others).collect()
}
