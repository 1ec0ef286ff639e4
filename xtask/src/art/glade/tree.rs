//! An old tree, in layers that sway apart.

use crate::{
    art::{
        brush::{HEIGHT, WIDTH, foliage, layer},
        paint::{LEAF, Ramp, pick},
        timber::{Limb, timber, vine},
    },
    canvas::Canvas,
};

const BARK: Ramp = Ramp(&[0x241a28, 0x3c2830, 0x583a38, 0x7a5240, 0xa87450]);
const SHADED_LEAF: Ramp = Ramp(&[0x10242c, 0x16323a, 0x1c4440, 0x285a48, 0x38704c]);

const LIMBS: [Limb; 12] = [
    ([[58, 92], [40, 84], [12, 62]], [4.0, 1.0]),
    ([[64, 84], [46, 56], [40, 28]], [5.0, 1.5]),
    ([[66, 84], [72, 50], [96, 20]], [5.0, 1.5]),
    ([[78, 46], [108, 30], [146, 32]], [2.5, 0.6]),
    ([[66, 100], [92, 70], [146, 72]], [4.5, 0.8]),
    ([[102, 78], [122, 70], [134, 52]], [1.6, 0.6]),
    ([[58, 138], [52, 152], [30, 157]], [6.0, 1.0]),
    ([[62, 138], [70, 153], [94, 157]], [6.0, 1.0]),
    ([[60, 140], [56, 152], [48, 161]], [6.0, 1.5]),
    ([[60, 140], [66, 152], [73, 161]], [6.0, 1.5]),
    ([[60, 152], [52, 122], [62, 102]], [11.0, 8.0]),
    ([[62, 102], [67, 92], [65, 80]], [8.0, 6.0]),
];

pub fn trunk() -> Canvas {
    timber([WIDTH, HEIGHT], &LIMBS, BARK)
}

/// The leaves behind the trunk.
pub fn crown() -> Canvas {
    let masses = [
        [14, 40, 28, 18],
        [58, 20, 40, 20],
        [118, 14, 34, 11],
        [50, 56, 26, 13],
        [4, 72, 18, 8],
        [122, 76, 17, 5],
        [156, 36, 16, 6],
    ];
    leaves(&masses, SHADED_LEAF)
}

/// The leaves in front of it, with gaps for the sun.
pub fn boughs() -> Canvas {
    let masses = [
        [14, 58, 22, 9],
        [146, 71, 20, 8],
        [134, 50, 13, 5],
        [76, 58, 13, 7],
        [38, 34, 25, 12],
        [140, 26, 24, 8],
        [92, 22, 24, 11],
        [6, 16, 22, 13],
        [56, 5, 28, 11],
        [118, 3, 22, 7],
    ];
    let mut boughs = leaves(&masses, LEAF);
    for [x, top] in [[140, 77], [128, 79], [20, 66], [9, 78], [166, 40]] {
        vine(&mut boughs, [x, top], 12 + pick(12, &[x]));
    }
    boughs
}

/// A leafy shoot that hangs from the middle of its top edge.
pub fn shoot() -> Canvas {
    let mut shoot = Canvas::blank(22, 32);
    vine(&mut shoot, [11, 0], 30);
    for (at, radii) in [([11, 22], [5, 5]), ([11, 17], [6, 5]), ([11, 9], [3, 5])] {
        foliage(&mut shoot, at, radii, LEAF);
    }
    shoot
}

fn leaves(masses: &[[i32; 4]], ramp: Ramp) -> Canvas {
    let mut canvas = layer();
    for &[x, y, across, down] in masses {
        foliage(&mut canvas, [x, y], [across, down], ramp);
    }
    canvas
}
