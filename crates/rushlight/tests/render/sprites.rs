//! Sprites: placement, order, blending, sampling and batching.

use rushlight::*;

use crate::stage::*;

const RED: [u8; 4] = [255, 0, 0, 255];
const GREEN: [u8; 4] = [0, 255, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];
const BLACK: [u8; 4] = [0, 0, 0, 255];
const WHITE: [u8; 4] = [255; 4];

fn color([r, g, b, a]: [u8; 4]) -> Color {
    Color::srgb8(r, g, b).with_alpha(f32::from(a) / 255.0)
}

fn square(bytes: [u8; 4]) -> Sprite {
    Sprite::solid(color(bytes), Vec2::ZERO, Vec2::splat(8.0))
}

fn styled(mut sprite: Sprite, change: impl FnOnce(&mut Style)) -> Sprite {
    change(&mut sprite.style);
    sprite
}

fn noise(x: u32, y: u32) -> [u8; 4] {
    [x as u8, (y * 7 + x * 3) as u8, (x * y + 255 - x) as u8, 255]
}

#[test]
fn opaque_bytes_come_out_as_they_went_in() {
    for (blending, filter, with_light) in [
        (Blending::Srgb, Filter::Nearest, false),
        (Blending::Srgb, Filter::Nearest, true),
        (Blending::Srgb, Filter::Linear, false),
        (Blending::Linear, Filter::Nearest, false),
    ] {
        let mut stage = Stage::empty(256, 40);
        stage.frame.blending = blending;
        let image = stage.image(256, 32, noise);
        stage.frame.draw(styled(Sprite::new(image, Vec2::ZERO), |style| style.filter = filter));
        if with_light {
            stage.light(vec2(5.0, 38.0), 3.0, 0.0);
        }
        let picture = stage.render();
        for (x, y) in pixels(uvec2(256, 32)) {
            assert_eq!(picture.at(x, y), noise(x, y), "{blending:?}, {filter:?}");
        }
    }
}

#[test]
fn rect_origin_scale_flip_and_rotation_place_the_texels() {
    let quadrants = |change: fn(&mut Sprite)| {
        let mut stage = Stage::empty(8, 8);
        let image = stage.image(4, 2, |x, y| {
            [[BLACK, RED, GREEN, BLACK], [BLACK, BLUE, WHITE, BLACK]][y as usize][x as usize]
        });
        let mut sprite = Sprite {
            rect: Some(TexelRect::new(1, 0, 2, 2)),
            origin: Vec2::ONE,
            scale: Vec2::splat(4.0),
            ..Sprite::new(image, Vec2::splat(4.0))
        };
        change(&mut sprite);
        stage.frame.draw(sprite);
        let picture = stage.render();
        [(0, 0), (7, 3), (3, 4), (7, 7)].map(|(x, y)| picture.at(x, y))
    };
    assert_eq!(quadrants(|_| {}), [RED, GREEN, BLUE, WHITE]);
    assert_eq!(quadrants(|sprite| sprite.scale.x *= -1.0), [GREEN, RED, WHITE, BLUE]);
    assert_eq!(quadrants(|sprite| sprite.rotation = 90.0), [BLUE, RED, WHITE, GREEN]);
    assert_eq!(quadrants(|sprite| sprite.origin = Vec2::ZERO), [BLACK, BLACK, BLACK, RED]);
    assert_eq!(quadrants(|sprite| sprite.size = Some(Vec2::splat(4.0))), [RED; 4]);
}

#[test]
fn a_sprite_on_half_pixels_keeps_every_texel() {
    for flip in [1.0, -1.0] {
        let mut stage = Stage::empty(66, 2);
        let image = stage.image(64, 1, noise);
        let sprite = Sprite::new(image, vec2(32.5, 0.5));
        stage.frame.draw(Sprite { origin: vec2(32.0, 0.0), scale: vec2(flip, 1.0), ..sprite });
        let picture = stage.render();
        for x in 0..64 {
            assert_eq!(picture.at(x, 0), noise(if flip > 0.0 { x } else { 63 - x }, 0));
        }
    }
}

#[test]
fn z_then_list_order_then_y_on_request() {
    let top = |sprites: [Sprite; 2]| {
        let mut stage = Stage::empty(8, 8);
        sprites.into_iter().for_each(|sprite| stage.frame.draw(sprite));
        stage.render().at(4, 4)
    };
    let at_z = |sprite, z| styled(sprite, |style| style.z = z);
    let at_y = |sprite, y| Sprite { position: vec2(0.0, y), sort_by_y: true, ..sprite };
    assert_eq!(top([square(RED), square(GREEN)]), GREEN);
    assert_eq!(top([at_z(square(RED), -1.0), at_z(square(GREEN), -2.0)]), RED);
    assert_eq!(top([at_y(square(RED), 1.0), at_y(square(GREEN), -1.0)]), RED);
    assert_eq!(top([at_y(square(RED), 1.0), at_z(at_y(square(GREEN), -1.0), 0.5)]), GREEN);
}

#[test]
fn drawings_that_were_listed_in_order_are_sorted_once_they_are_not() {
    let (mut stage, mut headless) = (Stage::empty(8, 8), Headless::new().unwrap());
    let translucent = [0, 0, 255, 128];
    [translucent, RED, GREEN].into_iter().for_each(|bytes| stage.frame.draw(square(bytes)));
    let mut top_with_first_at = |z| {
        stage.frame.drawings[0].style_mut().z = z;
        stage.render_on(&mut headless).at(4, 4)
    };
    let tops = [0.0, 0.0, 1.0, 1.0, 0.0, 0.0].map(&mut top_with_first_at);
    assert_near(tops[2], [0, 127, 128, 255], 1);
    assert_eq!(tops, [GREEN, GREEN, tops[2], tops[2], GREEN, GREEN]);
}

#[test]
fn blend_modes() {
    let mixed = |blending, layers: &[([u8; 4], Blend)]| {
        let mut stage = Stage::empty(8, 8);
        stage.frame.blending = blending;
        stage.frame.draw(square([200, 100, 40, 255]));
        for &(bytes, blend) in layers {
            stage.frame.draw(styled(square(bytes), |style| style.blend = blend));
        }
        stage.render()
    };
    let top = [50, 100, 200, 128];
    for (blend, expected) in [
        (Blend::Over, [125, 100, 120, 255]),
        (Blend::Add, [225, 150, 140, 255]),
        (Blend::Subtract, [175, 50, 0, 255]),
        (Blend::Multiply, [119, 69, 36, 255]),
    ] {
        assert_near(mixed(Blending::Srgb, &[(top, blend)]).at(3, 3), expected, 1);
    }
    let from_black = mixed(Blending::Srgb, &[(WHITE, Blend::Subtract), (top, Blend::Over)]);
    assert_near(from_black.at(3, 3), [25, 50, 100, 255], 1);
    let linear =
        mixed(Blending::Linear, &[(BLACK, Blend::Over), ([255, 255, 255, 128], Blend::Over)]);
    assert_near(linear.at(3, 3), grey(0.502), 1);
    let door = mixed(Blending::Srgb, &[([0, 0, 255, 64], Blend::ScreenDoor)]);
    let count = |bytes| door.pixels.iter().filter(|&&pixel| pixel == bytes).count();
    assert_eq!((count(BLUE), count([200, 100, 40, 255])), (16, 48));
}

#[test]
fn light_multiplies_in_linear_values_as_the_style_says() {
    let shown = |is_textured: bool, change: fn(&mut Style)| {
        let mut stage = Stage::empty(8, 8);
        stage.frame.parallax_origin = stage.camera.center;
        stage.frame.ambient = Color::linear(0.25, 0.25, 0.25);
        stage.light(Vec2::splat(4.0), 1e5, 0.0).intensity = 0.25;
        let image = stage.image(8, 8, |_, _| [137, 137, 137, 255]);
        let sprite =
            if is_textured { Sprite::new(image, Vec2::ZERO) } else { square([137, 137, 137, 255]) };
        stage.frame.draw(styled(sprite, change));
        stage.render().at(4, 4)
    };
    for is_textured in [false, true] {
        assert_near(shown(is_textured, |_| {}), grey(0.125), 1);
        assert_near(shown(is_textured, |style| style.shading = Shading::Unlit), grey(0.25), 1);
        assert_near(shown(is_textured, |style| style.emissive = 2.0), grey(0.625), 1);
        assert_near(shown(is_textured, |style| style.parallax.x = 0.5), grey(0.0625), 1);
    }
}

#[test]
fn parallax_scrolls_by_its_share_of_the_cameras_movement() {
    let mut stage = Stage::empty(32, 8);
    stage.frame.parallax_origin = stage.camera.center;
    stage.camera.center.x -= 40.0;
    stage.frame.draw(styled(square(RED), |style| style.parallax.x = 0.25));
    let picture = stage.render();
    assert_eq!([9, 10, 17, 18].map(|x| picture.at(x, 4)), [BLACK, RED, RED, BLACK]);
}

#[test]
fn turned_edges_are_antialiased_by_their_coverage() {
    let mut stage = Stage::empty(64, 64);
    let sprite = Sprite::solid(Color::WHITE, Vec2::splat(32.0), vec2(40.0, 20.0));
    stage.frame.draw(Sprite { origin: vec2(20.0, 10.0), rotation: 17.0, ..sprite });
    let picture = stage.render();
    let area: f32 = picture.pixels.iter().map(|pixel| f32::from(pixel[0]) / 255.0).sum();
    assert!((area - 800.0).abs() < 1.0, "{area}");
    assert!(picture.pixels.iter().filter(|pixel| (20..235).contains(&pixel[0])).count() > 80);
}

#[test]
fn nothing_bleeds_in_from_the_neighbours_in_a_sheet() {
    let cell = TexelRect::new(17, 5, 13, 19);
    for filter in [Filter::Nearest, Filter::Linear] {
        for (zoom, rotation) in [(3.7, 0.0), (1.3, 25.0), (0.77, 0.0), (0.3, 40.0), (0.11, 0.0)] {
            let mut stage = Stage::empty(96, 96);
            let in_cell = |x, y| (17..30).contains(&x) && (5..24).contains(&y);
            let image =
                stage.image(47, 33, |x, y| if in_cell(x, y) { GREEN } else { [255, 0, 255, 255] });
            let sprite = Sprite { rect: Some(cell), ..Sprite::new(image, vec2(41.3, 38.6)) };
            stage.frame.draw(styled(sprite, |style| style.filter = filter));
            (stage.camera.zoom, stage.camera.rotation) = (zoom, rotation);
            let picture = stage.render();
            assert!(picture.pixels.contains(&GREEN));
            assert!(picture.pixels.iter().all(|pixel| pixel[0] == 0), "{filter:?} at zoom {zoom}");
        }
    }
}

#[test]
fn a_shrunken_checkerboard_is_its_mean_light() {
    for scale in [0.5, 0.37, 0.05] {
        let mut stage = Stage::empty(8, 8);
        let image = stage.image(256, 256, |x, y| if (x + y) % 2 == 0 { WHITE } else { BLACK });
        stage.frame.draw(Sprite { scale: Vec2::splat(scale), ..Sprite::new(image, Vec2::ZERO) });
        stage.render().pixels.into_iter().for_each(|pixel| assert_near(pixel, grey(0.5), 1));
    }
}

#[test]
fn clear_texels_lend_no_colour_to_the_filter() {
    let mut stage = Stage::empty(32, 1);
    let image = stage.image(2, 1, |x, _| if x == 0 { GREEN } else { [255, 0, 0, 0] });
    let sprite = Sprite { scale: vec2(16.0, 1.0), ..Sprite::new(image, Vec2::ZERO) };
    stage.frame.draw(styled(sprite, |style| style.filter = Filter::Linear));
    let picture = stage.render();
    assert!(picture.pixels.iter().all(|pixel| pixel[0] == 0));
    assert_near(picture.at(16, 0), [0, 120, 0, 255], 1);
}

#[test]
fn hundreds_of_images_share_a_draw_even_as_the_atlas_grows() {
    let mut stage = Stage::empty(300, 1);
    let mut draws = Vec::new();
    for x in 0..300 {
        let image = stage.image(200, 200, |_, _| noise(x, 9));
        let texel = Some(TexelRect::new(199, 199, 1, 1));
        stage.frame.draw(Sprite { rect: texel, ..Sprite::new(image, vec2(x as f32, 0.0)) });
        if x % 299 == 0 {
            draws.push(stage.stats().draws);
        }
    }
    assert_eq!(draws[0], draws[1]);
    assert_eq!(stage.render().pixels, (0..300).map(|x| noise(x, 9)).collect::<Vec<_>>());
}

#[test]
fn images_larger_than_the_atlas_keep_their_order() {
    let mut stage = Stage::empty(4, 1);
    for (x, (width, bytes)) in
        [(2049, RED), (3, GREEN), (5001, BLUE), (2048, WHITE)].into_iter().enumerate()
    {
        let image = stage.image(width, 37, |_, _| bytes);
        let sprite = Sprite { scale: Vec2::splat(0.9), ..Sprite::new(image, vec2(x as f32, 0.0)) };
        stage.frame.draw(sprite);
    }
    assert_eq!(stage.render().pixels, [RED, GREEN, BLUE, WHITE]);
}

#[test]
fn more_sprites_than_one_draw_can_index() {
    let mut stage = Stage::empty(200, 200);
    for (x, y) in pixels(stage.size) {
        stage.frame.draw(Sprite::solid(color(noise(x, y)), vec2(x as f32, y as f32), Vec2::ONE));
    }
    let picture = stage.render();
    assert!(pixels(stage.size).all(|(x, y)| picture.at(x, y) == noise(x, y)));
}
