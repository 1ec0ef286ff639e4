//! Palette output: membership, exactness, ramps and dither.

use rushlight::*;

use crate::stage::*;

const BLACK: [u8; 3] = [0; 3];
const REDS: [[u8; 3]; 3] = [[235, 70, 60], [160, 40, 50], [85, 20, 35]];
const BLUES: [[u8; 3]; 3] = [[110, 170, 250], [55, 95, 190], [25, 40, 105]];
const GREYS: [[u8; 3]; 3] = [[240; 3], [135; 3], [70; 3]];

pub fn three_ramps() -> Palette {
    Palette::new([&REDS[..], &BLUES, &GREYS, &[BLACK]].concat())
}

pub fn rgb([r, g, b, _]: [u8; 4]) -> [u8; 3] {
    [r, g, b]
}

/// One pixel for each colour.
fn swatches(colors: &[[u8; 3]]) -> Stage {
    let mut stage = Stage::empty(colors.len() as u32, 1);
    let image = stage.image(stage.size.x, 1, |x, _| {
        let [r, g, b] = colors[x as usize];
        [r, g, b, 255]
    });
    stage.frame.draw(Sprite::new(image, Vec2::ZERO));
    stage
}

fn random_colors(count: usize) -> Vec<[u8; 3]> {
    let mut rng = fastrand::Rng::with_seed(count as u64);
    (0..count).map(|_| [rng.u8(..), rng.u8(..), rng.u8(..)]).collect()
}

/// The colours, in order, that a floor of one colour shows as a white light fades across it.
fn fading([r, g, b]: [u8; 3], palette: Palette) -> Vec<[u8; 3]> {
    let mut stage = Stage::dark(400, 1);
    stage.frame.draw(Sprite::solid(Color::srgb8(r, g, b), Vec2::ZERO, vec2(400.0, 1.0)));
    stage.light(Vec2::splat(0.5), 390.0, 0.0);
    stage.frame.palette = Some(palette);
    let mut shown: Vec<_> = stage.render().pixels.into_iter().map(rgb).collect();
    shown.dedup();
    shown
}

#[test]
fn every_pixel_is_in_the_palette_whatever_else_is_on() {
    let mut stage = swatches(&random_colors(2000));
    let color = Color::srgb8(1, 200, 3);
    stage.frame.pinhole = Some(Pinhole { center: vec2(1000.0, 0.0), radius: 900.3, color });
    for (count, dither, tone_map, gamma) in [
        (1, true, ToneMap::None, Gamma::Srgb),
        (2, false, ToneMap::Agx, Gamma::Srgb),
        (16, true, ToneMap::Neutral, Gamma::Exponent(0.55)),
        (256, true, ToneMap::None, Gamma::Srgb),
    ] {
        let colors = random_colors(count);
        stage.frame.output = Output { exposure: 1.7, tone_map, gamma };
        stage.frame.palette = Some(Palette { dither, ..Palette::new(&colors[..]) });
        let picture = stage.render();
        assert!(
            picture.pixels.iter().all(|&pixel| colors.contains(&rgb(pixel)) && pixel[3] == 255)
        );
        assert!((0..99).all(|x| picture.at(x, 0) == picture.at(0, 0)));
    }
}

#[test]
fn colours_of_the_palette_stay_exact_beside_their_neighbours() {
    let neighbours = |[r, g, b]: [u8; 3]| [[r, g, b], [r ^ 1, g, b], [r, g ^ 1, b], [r, g, b ^ 1]];
    let crowded: Vec<_> = random_colors(64).into_iter().flat_map(neighbours).collect();
    for colors in [crowded, (0..=255).map(|level| [level; 3]).collect()] {
        for (blending, dither) in [(Blending::Srgb, false), (Blending::Linear, true)] {
            let mut stage = swatches(&colors);
            stage.frame.blending = blending;
            stage.frame.palette = Some(Palette { dither, ..Palette::new(&colors[..]) });
            assert!(stage.render().pixels.into_iter().map(rgb).eq(colors.iter().copied()));
        }
    }
}

#[test]
fn a_colour_just_off_the_palette_goes_to_its_neighbour() {
    let palette = three_ramps();
    let nudged: Vec<_> = palette.colors.iter().map(|&[r, g, b]| [r + 2, g, b + 1]).collect();
    let mut stage = swatches(&nudged);
    stage.frame.palette = Some(palette.clone());
    assert!(stage.render().pixels.into_iter().map(rgb).eq(palette.colors.iter().copied()));
}

#[test]
fn distance_is_judged_in_oklab() {
    // A lightness of one half is an eighth of the light, between bytes 99 and 100.
    let mut stage = swatches(&[[98; 3], [101; 3]]);
    stage.frame.palette = Some(Palette::new([BLACK, [255; 3]]));
    assert_eq!(stage.render().pixels, [grey(0.0), grey(1.0)]);
}

#[test]
fn falling_light_walks_down_a_ramp_found_from_hues() {
    for ramp in [REDS, BLUES, GREYS] {
        assert_eq!(fading(ramp[0], three_ramps()), [&ramp[..], &[BLACK]].concat());
    }
}

#[test]
fn a_given_ramp_is_followed_across_hues() {
    let palette = Palette { ramps: [vec![5, 0, 4]].into(), ..three_ramps() };
    assert_eq!(fading(REDS[0], palette), [REDS[0], BLUES[1], BLUES[2], BLACK]);
}

#[test]
fn dither_keeps_the_mean_light_and_holds_still_in_the_world() {
    let mut stage = Stage::dark(32, 32);
    stage.frame.palette = Some(Palette { dither: true, ..Palette::new([BLACK, [255; 3]]) });
    for sixteenths in [1_u8, 4, 11] {
        let light = f32::from(sixteenths) / 16.0;
        stage.frame.ambient = Color::linear(light, light, light);
        let white = stage.render().pixels.iter().filter(|pixel| pixel[0] == 255).count();
        assert_eq!(white, usize::from(sixteenths) * 64);
    }
    let before = stage.render();
    stage.camera.center += vec2(3.0, 5.0);
    let after = stage.render();
    assert!(pixels(uvec2(24, 24)).all(|(x, y)| after.at(x, y) == before.at(x + 3, y + 5)));
}

#[test]
fn alpha_is_all_or_nothing() {
    let mut stage = Stage::empty(256, 1);
    stage.frame.background = Color::TRANSPARENT;
    let [r, g, b] = REDS[0];
    let image = stage.image(256, 1, |x, _| [r, g, b, x as u8]);
    stage.frame.draw(Sprite::new(image, Vec2::ZERO));
    stage.frame.palette = Some(three_ramps());
    let picture = stage.render();
    assert!((0..128).all(|x| picture.at(x, 0)[3] == 0 && picture.at(x + 128, 0) == [r, g, b, 255]));
}
