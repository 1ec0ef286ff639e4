//! A wet street at night, seen from the side.

mod buildings;
mod signs;
mod street;

use crate::canvas::Canvas;

/// The row on which the buildings stand.
const PAVEMENT: i32 = 134;

pub fn pictures() -> Vec<(&'static str, Canvas)> {
    let (mut walls, windows) = buildings::fronts();
    street::furnish(&mut walls);
    let signs = signs::steady();
    let puddles = street::reflection(&windows, &signs);
    vec![
        ("skyline", buildings::skyline()),
        ("street", walls),
        ("windows", windows),
        ("signs", signs),
        ("bar", signs::bar()),
        ("puddles", puddles),
        ("walker", street::walker()),
        ("rain", street::rain()),
    ]
}
