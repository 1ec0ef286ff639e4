//! Lens flares.

use rushlight::*;

use crate::stage::*;

const SOURCE: Vec2 = vec2(60.0, 50.0);

/// A flare whose one ghost, a flat white square, shows its strength in the middle of the view.
fn gauge() -> Stage {
    let mut stage = Stage::empty(300, 100);
    let image = Some(stage.image(4, 4, |_, _| [255; 4]));
    let ghosts = Some(vec![Ghost { at: 1.0, image, ..Ghost::default() }]);
    stage.frame.flares.push(Flare {
        position: SOURCE,
        boost: 1.0,
        glow: Some(0.0),
        ghosts,
        ..Flare::default()
    });
    stage
}

#[track_caller]
fn assert_strength(stage: &Stage, expected: f32) {
    let found = stage.render_linear().at(150, 50)[0];
    assert!((found - expected).abs() < 0.004, "found {found}, expected {expected}");
}

/// Black, from the left of the view up to `right`.
fn curtain(right: f32, alpha: f32, z: f32) -> Sprite {
    let mut sprite = Sprite::solid(Color::BLACK.with_alpha(alpha), Vec2::ZERO, vec2(right, 100.0));
    sprite.style.z = z;
    sprite
}

#[test]
fn strength_is_the_uncovered_share_of_the_probe_times_the_boost() {
    for blending in [Blending::Srgb, Blending::Linear] {
        for (right, boost, expected) in [
            (0.0, 1.0, 1.0),
            (60.0, 1.0, 0.5),
            (60.0, 2.0, 1.0),
            (80.0, 2.0, 0.5),
            (100.0, 2.0, 0.0),
        ] {
            let mut stage = gauge();
            (stage.frame.blending, stage.frame.flares[0].boost) = (blending, boost);
            stage.frame.draw(curtain(right, 1.0, 1.0));
            assert_strength(&stage, expected);
        }
    }
}

#[test]
fn only_nearer_drawings_hide_it_and_by_their_alpha() {
    let mut stage = gauge();
    stage.frame.draw(curtain(100.0, 1.0, -1.0));
    stage.frame.draw(curtain(100.0, 1.0, 0.0));
    assert_strength(&stage, 1.0);
    stage.frame.draw(curtain(100.0, 0.5, 1.0));
    stage.frame.draw(curtain(100.0, 0.5, 2.0));
    assert_strength(&stage, 0.25);

    let leaves =
        stage.image(100, 100, |x, y| [0, 0, 0, if x % 2 == 0 && y % 2 == 0 { 255 } else { 0 }]);
    let kinds = vec![TileKind::new(leaves, TexelRect::new(0, 0, 100, 100))];
    let layer = stage.tiles(Grid::orthogonal(Vec2::splat(100.0)), kinds);
    stage.assets.tile_layers[layer].set(IVec2::ZERO, Some(Tile::new(0)));
    stage.frame.drawings.last_mut().unwrap().style_mut().z = 3.0;
    assert_strength(&stage, 0.25 * 0.75);
}

#[test]
fn each_flare_has_its_own_depth_and_any_number_add_up() {
    let mut stage = gauge();
    stage.frame.draw(curtain(100.0, 0.5, 1.5));
    stage.frame.draw(curtain(100.0, 0.5, 0.5));
    let flare = stage.frame.flares.remove(0);
    let at = |z| Flare { z, intensity: 0.25, ..flare.clone() };
    stage.frame.flares.extend([at(1.0), at(0.0), at(2.0)]);
    assert_strength(&stage, 0.25 * (0.5 + 0.25 + 1.0));
    stage.frame.flares = vec![Flare { intensity: 1.0 / 512.0, ..at(2.0) }; 512];
    assert_strength(&stage, 1.0);
}

#[test]
fn it_can_hide_as_its_very_centre_is_covered() {
    let mut stage = gauge();
    stage.frame.flares[0].boost = 2.0;
    let twig = Sprite::solid(Color::BLACK, SOURCE - 4.0, Vec2::splat(8.0));
    stage.frame.draw(Sprite { style: Style { z: 1.0, ..twig.style }, ..twig });
    assert_strength(&stage, 1.0);
    stage.frame.flares[0].hide_at_center = true;
    assert_strength(&stage, 0.0);
}

#[test]
fn it_fades_smoothly_as_it_leaves_the_view() {
    let mut stage = gauge();
    let strengths: Vec<f32> = (-2..24_i8)
        .map(|step| {
            stage.frame.flares[0].position.x = f32::from(step) * -2.0;
            stage.render_linear().at(150, 50)[0]
        })
        .collect();
    assert!(strengths[0] > 0.999 && strengths[25] == 0.0);
    assert!(
        strengths.windows(2).all(|pair| (-HALF_FLOAT_STEP..0.1).contains(&(pair[0] - pair[1]))),
        "{strengths:?}"
    );
}

#[test]
fn the_default_glow_is_as_wide_as_the_probe_and_lies_over_all_sprites() {
    let mut stage = Stage::empty(300, 100);
    stage.frame.flares.push(Flare {
        position: SOURCE,
        ghosts: Some(Vec::new()),
        ..Flare::default()
    });
    stage.frame.draw(curtain(60.0, 1.0, 5.0));
    let picture = stage.render();
    assert_eq!(picture.at(58, 50), grey(1.0));
    assert!(picture.at(20, 50)[0] > 40 && picture.at(299, 50) == grey(0.0));
}

#[test]
fn every_preset_draws_more_than_the_glow() {
    let mut stage = Stage::empty(300, 200);
    stage.frame.flares.push(Flare {
        position: SOURCE,
        probe: 30.0,
        ghosts: Some(Vec::new()),
        ..Flare::default()
    });
    let glow = stage.render();
    for preset in [FlarePreset::Camera, FlarePreset::Anamorphic, FlarePreset::Star] {
        (stage.frame.flares[0].preset, stage.frame.flares[0].ghosts) = (preset, None);
        assert!(greatest_difference(&stage.render(), &glow) > 30, "{preset:?}");
    }
}
