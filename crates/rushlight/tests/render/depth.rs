//! The parallax layers of a side view.

use rushlight::*;

use crate::stage::*;

/// Strips at depths of 0, 0.4 and 1, under a light that is even, with a shadow on their lower half.
fn layers() -> (Stage, [Sprite; 3]) {
    let mut stage = Stage::empty(48, 32);
    (stage.frame.ambient, stage.frame.parallax_origin) = (Color::BLACK, stage.camera.center);
    stage.light(vec2(24.0, -100.0), 1e5, 0.0);
    stage.frame.occluders.push(Occluder::Line(vec![vec2(-99.0, 16.0), vec2(199.0, 16.0)]));
    let strips = [(0.0, 1.0), (16.0, 0.6), (32.0, 0.0)].map(|(x, parallax)| {
        let mut strip = Sprite::solid(Color::WHITE, vec2(x, 0.0), vec2(16.0, 32.0));
        strip.style.parallax = Vec2::splat(parallax);
        strip
    });
    stage.frame.drawings.extend(strips.map(Drawing::from));
    (stage, strips)
}

#[test]
fn a_layer_takes_its_share_of_the_light_and_no_shadows() {
    let (mut stage, strips) = layers();
    assert_eq!(stage.render().at(24, 8), grey(0.0));
    stage.frame.depth = Some(Depth { light: 0.25, ..Depth::default() });
    let (picture, mut query) = (stage.render(), Query::new(&stage.frame, &stage.assets).unwrap());
    for (strip, shares) in strips.iter().zip([[1.0, 0.0], [0.7; 2], [0.25; 2]]) {
        for (y, share) in [8, 24].into_iter().zip(shares) {
            let pixel = uvec2(strip.position.x as u32 + 8, y);
            assert_near(picture.at(pixel.x, pixel.y), grey(share), 1);
            assert!(
                (query.light_on_sprite(strip, pixel.as_vec2()).unwrap()[0] - share).abs() < 1e-3
            );
        }
    }
}

#[test]
fn the_tint_spares_what_is_near_or_unlit_and_what_glows() {
    let (mut stage, _) = layers();
    stage.frame.lights.clear();
    stage.frame.depth =
        Some(Depth { light: 0.0, tint: Color::linear(0.5, 0.5, 0.5).with_alpha(0.5) });
    let row = |stage: &Stage| [8, 24, 40].map(|x| stage.render().at(x, 8));
    let assert_row = |stage: &Stage, expected: [f32; 3]| {
        row(stage)
            .into_iter()
            .zip(expected)
            .for_each(|(found, it)| assert_near(found, grey(it), 1));
    };
    assert_row(&stage, [0.0, 0.1, 0.25]);
    stage.frame.drawings[0].style_mut().depth = Some(1.0);
    stage.frame.drawings[1].style_mut().emissive = 0.5;
    stage.frame.drawings[2].style_mut().shading = Shading::Unlit;
    assert_row(&stage, [0.25, 0.6, 1.0]);
}

#[test]
fn a_distant_picture_takes_a_rim_where_it_is_drawn() {
    let (mut stage, [_, strip, _]) = layers();
    stage.frame.depth = Some(Depth { light: 0.0, ..Depth::default() });
    stage.frame.lights[0].position = vec2(-100.0, 16.0);
    stage.frame.lights[0].intensity = 0.3;
    let image = Some(stage.image(16, 32, |_, _| [255; 4]));
    stage.frame.drawings = vec![Sprite { image, rim: 1.0, ..strip }.into()];
    // It lags by 4 pixels.
    stage.camera.center.x += 10.0;
    let picture = stage.render();
    assert_near(picture.at(18, 24), grey(0.18), 1);
    assert_near(picture.at(25, 24), grey(0.18), 1);
    assert!(picture.at(10, 24)[0] > picture.at(18, 24)[0] + 20);
}
