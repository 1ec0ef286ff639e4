//! Glass tubes, bent into words and pictures.

use crate::{
    art::{brush::layer, paint::rgb},
    canvas::{Canvas, Rgba},
};

const PINK: Rgba = rgb(0xff2080);
const CYAN: Rgba = rgb(0x10b8ff);
const AMBER: Rgba = rgb(0xff8c10);
const RED: Rgba = rgb(0xff2818);
const GREEN: Rgba = rgb(0x20ff60);
const VIOLET: Rgba = rgb(0x8038ff);

/// A stroke is a run of points, each a digit for x and one for y. Letters are 4 wide and 6 high.
fn strokes(letter: char) -> &'static str {
    match letter {
        'A' => "060110304146 0343",
        'B' => "06003041423303 3344453606",
        'C' => "4130100105163645",
        'D' => "06003041453606",
        'E' => "40000646 0333",
        'H' => "0006 4046 0343",
        'L' => "000646",
        'M' => "0600224046",
        'N' => "0600 0145 4046",
        'O' => "103041453616050110",
        'P' => "06003041423303",
        'R' => "06003041423303 234546",
        'T' => "0040 2026",
        _ => panic!("no tube is bent into {letter}"),
    }
}

const BOWL: &str = "049486786838281604 3969";
const STEAM: &str = "32213120 52415140 72617160";
const GLASS: &str = "01814501 4549 2969";
const STRAW: &str = "437090";
const STAR: &str = "4053836578461825033340";

/// `scale` is in halves of a pixel.
fn bend(canvas: &mut Canvas, strokes: &str, [x, y]: [i32; 2], scale: i32, color: Rgba) {
    for stroke in strokes.split(' ') {
        let offset = |digit: u8| i32::from(digit - b'0') * scale / 2;
        let point = |digits: &[u8]| [x + offset(digits[0]), y + offset(digits[1])];
        canvas.line(&stroke.as_bytes().chunks(2).map(point).collect::<Vec<_>>(), color);
    }
}

fn write(canvas: &mut Canvas, word: &str, at: [i32; 2], step: [i32; 2], scale: i32, color: Rgba) {
    for (letter, n) in word.chars().zip(0..) {
        bend(canvas, strokes(letter), [at[0] + n * step[0], at[1] + n * step[1]], scale, color);
    }
}

/// A border with cut corners, just inside a board.
fn border(canvas: &mut Canvas, [x, y, width, height]: [i32; 4], color: Rgba) {
    let (left, top, right, bottom) = (x + 1, y + 1, x + width - 2, y + height - 2);
    for (side, inward) in [(left, 2), (right, -2)] {
        let corner = side + inward;
        canvas.line(&[[corner, top], [side, top + 2], [side, bottom - 2], [corner, bottom]], color);
    }
    for row in [top, bottom] {
        canvas.line(&[[left + 2, row], [right - 2, row]], color);
    }
}

const RAMEN_BOARD: [i32; 4] = [8, 72, 80, 21];
const HOTEL_BOARD: [i32; 4] = [96, 14, 19, 74];
const ARCADE_BOARD: [i32; 4] = [172, 78, 68, 18];
const BAR_BOARD: [i32; 4] = [252, 58, 60, 26];
const OPEN_BOARD: [i32; 4] = [256, 86, 29, 9];
/// The dark boards on which the tubes are mounted.
pub const BOARDS: [[i32; 4]; 5] = [RAMEN_BOARD, HOTEL_BOARD, ARCADE_BOARD, BAR_BOARD, OPEN_BOARD];

pub fn steady() -> Canvas {
    let mut signs = layer();
    border(&mut signs, RAMEN_BOARD, RED);
    write(&mut signs, "RAMEN", [35, 78], [10, 0], 3, AMBER);
    bend(&mut signs, BOWL, [15, 75], 3, RED);
    bend(&mut signs, STEAM, [15, 76], 3, AMBER);

    border(&mut signs, HOTEL_BOARD, VIOLET);
    write(&mut signs, "HOTEL", [102, 20], [0, 13], 3, PINK);

    write(&mut signs, "ARCADE", [178, 82], [10, 0], 3, CYAN);
    for row in [79, 94] {
        signs.line(&[[174, row], [237, row]], VIOLET);
    }
    bend(&mut signs, STAR, [196, 30], 5, AMBER);

    border(&mut signs, BAR_BOARD, PINK);
    bend(&mut signs, GLASS, [257, 64], 3, CYAN);
    bend(&mut signs, STRAW, [257, 63], 3, PINK);
    write(&mut signs, "OPEN", [259, 87], [6, 0], 2, RED);
    signs
}

/// The word that flickers.
pub fn bar() -> Canvas {
    let mut sign = Canvas::blank(31, 13);
    write(&mut sign, "BAR", [0, 0], [11, 0], 4, GREEN);
    sign
}
