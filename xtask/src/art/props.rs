//! The things that stand in the level, sketched in the palette's letters.

use super::{
    paint::{AMETHYST, FLAME, ICE, VENOM, sketch, tile},
    tiled::{Light, Tile},
};

const FLAME_FRAMES: i32 = 4;

/// The prop that a letter of the level's plan stands for.
pub fn by_letter(letter: u8) -> Option<Tile> {
    let plain = |rows| Tile::from(sketch(rows, FLAME));
    let solid = |rows, outline| Tile { outline, ..plain(rows) };
    let glowing = |rows, ramp, light| Tile { light: Some(light), ..sketch(rows, ramp).into() };
    Some(match letter {
        b'I' => solid(PILLAR, "4,0 12,0 15,3 15,13 12,16 4,16 1,13 1,3"),
        b'x' => solid(CRATE, "1,1 15,1 15,15 1,15"),
        b'o' => solid(BARREL, "5,1 11,1 14,4 14,12 11,15 5,15 2,12 2,4"),
        b'^' => solid(BOULDER, "6,5 10,5 14,11 12,15 4,15 2,12"),
        b'$' => solid(CHEST, "1,4 15,4 15,15 1,15"),
        b'B' => plain(BANNER),
        b'%' => plain(BONES),
        b'T' => burning(SCONCE, [8, 9], 2.6, light("#ffae5c", 2.4, 56, 3, [8, 9])),
        b'F' => burning(BRAZIER, [8, 10], 4.4, light("#ffab58", 2.5, 142, 5, [8, 8])),
        b'i' => glowing(CANDLES, FLAME, light("#ffc878", 0.5, 30, 2, [8, 10])),
        b'C' => glowing(CRYSTAL, ICE, light("#58d8f0", 1.5, 92, 4, [8, 10])),
        b'A' => glowing(CRYSTAL, AMETHYST, light("#d868ff", 1.5, 84, 4, [8, 10])),
        b'm' => glowing(MUSHROOMS, VENOM, light("#58f0a0", 0.6, 56, 3, [8, 10])),
        _ => return None,
    })
}

fn light(color: &'static str, intensity: f32, reach: i32, radius: i32, at: [i32; 2]) -> Light {
    Light { color, intensity, reach, radius, at, flicker: 0.0 }
}

/// A holder with a swaying flame, whose foot is at `foot` and this wide to each side.
fn burning(holder: &str, foot: [i32; 2], width: f32, light: Light) -> Tile {
    let holder = sketch(holder, FLAME);
    let frame = |frame: i32| {
        tile(|x, y| {
            let heat = flame(x - foot[0], foot[1] - 1 - y, width, frame);
            heat.map_or(holder.at(x, y), |heat| FLAME.at(heat))
        })
    };
    let light = Light { flicker: light.intensity / 5.0, ..light };
    Tile { light: Some(light), ..Tile::animated((0..FLAME_FRAMES).map(frame), 120) }
}

/// The heat, from 0 to 3, this far right of and above a flame's foot.
fn flame(right: i32, above: i32, width: f32, frame: i32) -> Option<i32> {
    let rise = above as f32 / [9.0, 8.0, 9.5, 7.5][frame as usize];
    let sway = [0.0, 1.2, 0.0, -1.2][(frame + 8 - above / 2).rem_euclid(4) as usize] * rise;
    let half_width = width * (1.0 - rise) * (0.85 + 1.3 * rise);
    let inward = (half_width - (right as f32 + 0.5 - sway).abs()) / width;
    (above >= 0 && inward > 0.0).then_some((inward * 5.2 - rise) as i32)
}

const PILLAR: &str = "
    ...00000000...
    .007777777600.
    07766666666650
    07666656666650
    06666666666540
    03566666655320
    .012333332210.
    .023232322110.
    .046364534230.
    .047465534230.
    .047465534230.
    02463645342210
    06356555433340
    05666555444320
    -002333222100-
    .--00000000--.";
const CRATE: &str = "
    .aaaaaaaaaaaaaa.
    .aeeeeeeeeeeeea.
    .aeddcdddcdddda.
    .aeddcdddcdddda.
    .aeddcdddcdddda.
    .aeeeeeeeeeeeda.
    .abbbbbbbbbbbba.
    .a6cccccccccc5a.
    .adaabaaabddaca.
    .adbbabbddcbbca.
    .adbbaddcabbbca.
    .adbddcbbabbbca.
    .a5cccccccccc4a.
    -aaaaaaaaaaaaaa-
    .--------------.";
const BARREL: &str = "
    ....aaaaaa....
    ..aaeeeeedaa..
    .aedcbccbccda.
    .aecdcddcddca.
    .addccddcdcca.
    .abdeeeeddcba.
    .a3bcbccbbb2a.
    .ac56554332ba.
    .acdcedcdcbba.
    .acdcedcdcbba.
    .a3dcddccbb2a.
    .ab56554332aa.
    .-abbccbbbaa-.
    ..-aaaaaaaa-..
    ...--------...";
const BOULDER: &str = "
    ......000.....
    .....06750....
    ....0676540...
    ...05665430...
    ...056543320..
    ..04554343210.
    .046543454210.
    .055432443210.
    .034322322110.
    .-0000000000-.
    ..----------..";
const CHEST: &str = "
    ..aaaaaaaaaaaa..
    .aehdeeeeeedhda.
    .adgddddddddgca.
    .acgccccccccgba.
    .abfbbbbbbbbfba.
    .agggggghgggffa.
    .aafaaahhgaafaa.
    .acgcccgafccgba.
    .acgcccfffccgba.
    .abfbbbbbbbbfba.
    -aaaaaaaaaaaaaa-
    .--------------.";
const BANNER: &str = "
    gbccccccccbg
    .-pqqqqqqp-.
    ..qsrrrrrq-.
    ..qsrggrrq-.
    ..qsgrrgrq-.
    ..qgrhhrgq-.
    ..qsgrrgrq-.
    ..qsrggrrq-.
    ..qsrrrrrq-.
    ..gsrrrrqf-.
    ..-grrrqf--.
    ...-grqf--..
    ....-gf--...
    .....---....
    ............";
const BONES: &str = "
    ..1111........
    .177761.......
    1777771.....71
    1707061...177.
    1776761..171-.
    .16161-.771-..
    ..----..17-...
    ....711117....
    ....177761....
    .....----.....
    ..............";
const SCONCE: &str = "
    0feef0
    .0bb0.
    .1cb1.
    ..ba..
    ..00..
    ......
    ......";
const BRAZIER: &str = "
    .0fwwwwwwwwf0.
    0gwxwxxwxwxwf0
    0bghhgggggffa0
    .0abbbbbbaaa0.
    ..000abba000..
    ..0a00ba00a0..
    .-00--00--00-.";
const CANDLES: &str = "
    ....x.....
    ....y.....
    ....z...x.
    .x.nnm..y.
    .y.nnm..z.
    .z.nnm.nm.
    nm.nnm.nm.
    nm.nmm.nm.
    nmmnmmmmm.
    .--------.
    ..........
    ..........";
const CRYSTAL: &str = "
    ......z.......
    .....zzy......
    ....yzzxw.....
    ....yzyxw.....
    ....yzyxw...z.
    .z..yzyxw..zyw
    yzx.yyyxw.zyxw
    yzxwyyxxwyyxw.
    .yyxwyxxwyxxw.
    .xyxwyxwwyxw..
    ..xxwxxwwxww..
    .12wwxwwww221.
    -011221121110-
    .------------.";
const MUSHROOMS: &str = "
    ...xyyx.......
    ..xyzyyx......
    .xyyyyzxw.....
    .wxxxxxww.xyx.
    ....yx...xzyxw
    .yx.yx...wwxww
    xzxwyx.....y..
    .x..xw.....x..
    .w.----...---.
    ..............";
