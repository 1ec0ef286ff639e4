//! The sky at sunset, by longitude and latitude.

use glam::{Vec2, Vec3, vec2};

use crate::{
    art::{
        airbrush::{fade, mottle, spray, tone, with_alpha},
        paint::Ramp,
    },
    canvas::Canvas,
};

/// Degrees to the right of −z and above the horizon. The scene's sun agrees.
const SUN: Vec2 = vec2(14.0, 9.0);

/// From the horizon up.
const TOWARDS_SUN: Ramp =
    Ramp(&[0xffc070, 0xffa860, 0xf08068, 0xb8608c, 0x6c4c94, 0x3c3c80, 0x282c64]);
const AWAY_FROM_SUN: Ramp =
    Ramp(&[0xe89078, 0xc87088, 0x905890, 0x58488c, 0x383878, 0x2c3068, 0x282c64]);
/// From the lit underside to the shaded top.
const CLOUD: Ramp = Ramp(&[0xffe0a0, 0xffa070, 0xd86c78, 0x8c4c80, 0x503c70]);
/// From the nearest ridge down. Only reflections show it, where it stands for the paving.
const GROUND: Ramp = Ramp(&[0x503c64, 0x946058, 0xb87c58, 0x946050, 0x604048, 0x382838]);

/// From far to near: the height and the swell in degrees, the number of peaks, and the colour.
const RIDGES: [(f32, f32, i32, u32); 3] =
    [(4.2, 2.0, 22, 0xb86c84), (2.4, 1.5, 30, 0x84507c), (0.7, 1.0, 38, 0x503c64)];

pub fn panorama() -> Canvas {
    spray([2048, 1024], |at| {
        let height = 90.0 - 180.0 * at.y;
        let turn = 360.0 * (at.x - 0.5) - SUN.x;
        let from_sun = vec2(turn.abs().min(360.0 - turn.abs()), height - SUN.y);
        let color = if height > -3.0 {
            view(at.x, height, from_sun)
        } else {
            GROUND.smooth((-3.0 - height) / 70.0)
        };
        with_alpha(color, 1.0)
    })
}

fn view(longitude: f32, height: f32, from_sun: Vec2) -> Vec3 {
    let glow = |width: f32| 1.0 / (1.0 + (from_sun * vec2(0.6, 1.0) / width).length_squared());
    let rise = 1.45 * height.max(0.0) / (height.max(0.0) + 32.0);
    let mut color =
        TOWARDS_SUN.smooth(rise).lerp(AWAY_FROM_SUN.smooth(rise), fade(5.0, 80.0, from_sun.x));

    // Clouds flatten towards the horizon, and are lit where they thin out downwards.
    let density = |height: f32| {
        let at = vec2(longitude, 14.0 / (height.max(0.0) + 16.0));
        mottle(at + vec2(0.0, 0.007 * mottle(at, [40, 12], 2, 3)), [15, 19], 6, 12)
    };
    let cover =
        fade(0.12, 0.6, density(height)) * fade(3.0, 9.0, height) * fade(62.0, 35.0, height);
    let shade = 0.8 * (density(height - 0.7) - density(height)) + 0.75 * (1.0 - glow(22.0));
    color = color.lerp(CLOUD.smooth(shade), 0.9 * cover).lerp(tone(0xfff0c0), 0.9 * glow(4.5));

    for (base, swell, peaks, rock) in RIDGES {
        let crest = base + swell * mottle(vec2(longitude, 0.0), [peaks, 1], 4, peaks);
        let haze =
            (0.55 * glow(11.0) + 0.2 * fade(0.0, 3.0, crest - height)) * fade(-3.0, 2.0, height);
        color = color.lerp(tone(rock).lerp(tone(0xffa878), haze), fade(0.1, -0.1, height - crest));
    }
    color
}
