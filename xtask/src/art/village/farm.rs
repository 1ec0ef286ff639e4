//! Crops and animals.

use crate::{
    art::{
        brush::{jitter, noise},
        paint::{CLEAR, LEAF, Ramp, STONE, WOOD, pick, sketch_on},
    },
    canvas::Canvas,
};

const STRAW: Ramp = Ramp(&[0x6c4828, 0xa07430, 0xc89c40, 0xe4c058, 0xf8e490]);
const HIDE: Ramp = Ramp(&[0xe09898, 0xb0a4a4, 0xe0d8cc, 0xfff8ec]);
const GREENS: Ramp = Ramp(&[0x24543c, 0x48904c, 0x80c060, 0xc4e494]);
const RIND: Ramp = Ramp(&[0x883820, 0xc85c20, 0xec8428, 0xfcb450]);

/// Three ranks of stalks, whose ears nod in a gust that runs along the field.
pub fn wheat() -> Canvas {
    Canvas::strip(6, |frame| {
        let mut wheat = Canvas::blank(84, 22);
        for (rank, stalk) in (0..3).flat_map(|rank| (0..27).map(move |stalk| (rank, stalk))) {
            let (x, foot) = (1 + stalk * 3 + pick(2, &[rank, stalk]), 13 + rank * 4);
            let top = foot - 10 - pick(4, &[stalk, rank]);
            let nod = i32::from((stalk / 3 + 6 - frame) % 6 < 2);
            wheat.paint([x - 1, top + 5, 3, foot - top - 4], |x, _| STRAW.at(x % 2));
            wheat.line(&[[x, top + 7], [x + nod, top + 3]], STRAW.at(2));
            wheat.paint([x + nod, top, 2, 4], |x, y| match (x, y) {
                (0, 0) => CLEAR,
                _ => STRAW.at(4 - (x + y) % 2 - y / 3),
            });
        }
        wheat
    })
}

pub fn haystack() -> Canvas {
    let mut stack = Canvas::blank(30, 30);
    stack.fill([14, 1, 2, 6], WOOD.at(2));
    for (y, radii) in [(21, [13, 7]), (16, [11, 6]), (11, [8, 5]), (7, [4, 3])] {
        stack.oval([15, y], radii, |u, v| {
            let wisp = (u * radii[0] as f32 / (1.0 + 0.3 * v)).round() as i32;
            let grain = 0.5 * jitter(&[wisp, y]) + 0.5 * noise(wisp, y, [3, 1], 2);
            let hem = v + 0.25 * jitter(&[wisp, y, 1]);
            STRAW.at((2.7 - 0.7 * u + 0.5 * v + grain - 2.0 * f32::from(hem > 0.8)) as i32)
        });
    }
    stack.outlined(WOOD.at(1))
}

pub fn scarecrow() -> Canvas {
    outlined([24, 28], SCARECROW, LEAF)
}

/// She grazes, and then looks up.
pub fn cow() -> Canvas {
    Canvas::strip(3, |frame| {
        let mut cow = Canvas::blank(32, 20);
        cow.stamp([1, 0], &sketch_on([22, 19], COW, HIDE));
        cow.line(&[[2, 6], [1, 9], [1 + frame % 2, 12]], STONE.at(2));
        cow.stamp([18, [8, 9, 3][frame as usize]], &sketch_on([12, 10], COW_HEAD, HIDE));
        cow.outlined(STONE.at(0))
    })
}

pub fn hen() -> Canvas {
    Canvas::strip(2, |frame| outlined([12, 11], HEN[frame as usize], HIDE))
}

pub fn cabbage() -> Canvas {
    sketch_on([9, 8], "..xyyx.. .xyzzyx. xyxzzyxy xyxyyxyx wxyxxyxw .wxwwxw. ..----..", GREENS)
}

pub fn pumpkin() -> Canvas {
    sketch_on([9, 8], "....b... .xyybyx. xzyzzyyx xzxzyxyx xyxyyxyw .wwxxww. .------.", RIND)
}

fn outlined([width, height]: [i32; 2], rows: &str, colors: Ramp) -> Canvas {
    let mut picture = Canvas::blank(width, height);
    picture.stamp([0, 0], &sketch_on([width, height - 1], rows, colors));
    picture.outlined(STONE.at(0))
}

const SCARECROW: &str = "
    .........cc.........
    ........bccb........
    ........bccc........
    .......bfggfb.......
    .....bbccccccbb.....
    .......gddddg.......
    .......e0ee0e.......
    ..22...eeeeee.......
    .1222g.debbed.......
    111.....deed........
    .hgrrsrrgffgrsrrrgh.
    hgcqrrrsrrrrrrqrqcgh
    .g.qq.qrjkrrrq.qq.g.
    ......qrjjrrrq......
    ......qrrrrsrq......
    ......ffgffgff......
    ......qrrqrrrq......
    ......qgq.qgqg......
    .......h.cb.h.......
    .........cb.........
    .........cb.........
    .........cb.........
    .........cb.........
    .........ba.........";
const COW: &str = "
    ...yzzz222zzzzzz22....
    ..yzzz22221zzzz22221..
    ..yzzz22221zzzzz2221..
    ..22zzz221zzzzzzz11y..
    ..222zzzzzzzz22zzzzy..
    ..121zzzzzzz2221zzyy..
    ..11yyzzzzzz1211yyyx..
    ..xyyyyyyyyyy11yyyx...
    ..xyyxxwwxxxxxxxyyx...
    ..xy.xxwww....xx.yy...
    ..xy.xx.w.....xx.yy...
    ..xy.xx.......xx.yy...
    ..11.11.......11.11...";
const COW_HEAD: &str = "
    ..h.....h...
    ..gh...hg...
    22.22zzz.22.
    .1222zzzz1..
    ..202zz0z...
    ..122zzzy...
    ...yzzzzy...
    ...wwwwww...
    ...wqwwqw...
    ....wwww....";
const HEN: [&str; 2] = [
    "......ss.. ......zz.. z....zz0g. zy...zzs.. yzzzzzzy.. yzxxzzy... .yyyyy.... ...g.g....",
    ".z........ .zy....... .yzzzz.... .yzxxzzys. ..yyyyzzs. ...yy.y0.. ...g.g.g..",
];
