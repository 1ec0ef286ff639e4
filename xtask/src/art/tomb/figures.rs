//! The living and the dead.

use crate::{
    art::{
        brush::{flame, noise},
        paint::{CLEAR, ICE, Ramp, sketch_on},
        walking::{FRAMES, Figure},
    },
    canvas::Canvas,
};

const HERO: Figure = Figure {
    size: [24, 34],
    body: "
        ...rss............
        ..rqqss...........
        ..q..3574.........
        ....345753.....1g1
        ....2344543.....c.
        ....23fggggf....c.
        ....23mn0n0.....c.
        ....12mnnnnn....c.
        .....12mnnm....nn.
        ....qrsssr....ymm.
        ...qr464yyx.xyx.b.
        ..qrq232yyyxxx....
        ..qrqxxyhyx.......
        .qrrqxxygyx.......
        .qrqqwxxyxx.......
        .qrqpbbbgbb.......
        qrqqpxxyxyx.......
        qq.ppwxw.xw.......",
    coat: Ramp(&[0x24406c, 0x38649c, 0x5890c4]),
    legs: 6,
    shoulder: 6,
};

pub fn hero() -> Canvas {
    Canvas::strip(FRAMES, |frame| {
        let mut hero = HERO.pose(frame);
        flame(&mut hero, [19, 12], [2, 9], frame);
        hero
    })
}

/// A crowned shade, whose robe ripples and thins to nothing.
pub fn ghost() -> Canvas {
    let king = sketch_on([24, 20], KING, ICE);
    Canvas::strip(FRAMES, |frame| {
        let mut ghost = Canvas::blank(24, 36);
        ghost.paint([0, 18, 24, 18], |x, y| {
            let ripple = [0, 1, 1, 0, -1, -1][((y / 3 + FRAMES - frame) % FRAMES) as usize];
            let out = x - 12 + ripple * y.min(6) / 5 - y * y / 70;
            let fold = noise(out, y, [2, 12], 2);
            let [red, green, blue, _] = ICE.at((2.2 + fold - y as f32 / 14.0) as i32);
            let is_robe = out.abs() < 6 - y / 5 && y as f32 - 5.0 * fold < 15.0;
            if is_robe { [red, green, blue, 255 - y as u8 / 3 * 38] } else { CLEAR }
        });
        ghost.stamp([0, 0], &king);
        ghost
    })
}

const KING: &str = "
    ......z..zz..z......
    ......zy.zz.yz......
    ......yzzzzzzy......
    ......xwwwwwwx......
    .....xyzzzzzzyx.....
    .....xz00zz00zx.....
    .....xz0wzzw0zx.....
    .....xyzzwwzzyx.....
    .....wxyzzzzyxw.....
    .....wxwzwzwwxw.....
    ...xyyxwyzzywxyyx...
    ..xyzyyxwyywxyyzyx..
    .xyyxyyyxwwxyyyxyyx.
    zyyxwxyyyzzyyyxwxyyz
    z.xx.xyyxyyxyyx.xx.z
    ..xw.xyyxyyxyyx.wx..
    ..w..xyyxyyxyyx..w..";
