//! A chapel, seen from above and from the south.

mod furniture;
mod glass;
mod room;

use crate::canvas::Canvas;

/// The row on which the north wall stands.
const FLOOR: i32 = 88;
/// The column of the rose window and the altar.
const AXIS: i32 = 214;

pub fn pictures() -> Vec<(&'static str, Canvas)> {
    let (mut wall, mut floor) = (room::wall(), room::floor());
    let flames = furniture::furnish(&mut wall, &mut floor);
    vec![
        ("wall", wall),
        ("floor", floor),
        ("flames", flames),
        ("pews", furniture::pews()),
        ("monk", furniture::monk()),
        ("windows", glass::windows()),
        ("rose", glass::rose_cookie()),
        ("shafts", glass::shafts()),
    ]
}
