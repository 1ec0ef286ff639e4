//! The HUD, which lies over the finished picture.

use rushlight::{wgpu::TextureFormat, *};

use crate::{host::Host, palette::three_ramps, stage::*};

fn bar(color: Color) -> Sprite {
    let style = Style { color, overlay: true, z: -5.0, ..Style::default() };
    Sprite { style, ..Sprite::solid(color, vec2(9.0, 7.0), vec2(21.0, 5.0)) }
}

fn is_on_bar(x: u32, y: u32) -> bool {
    (9..30).contains(&x) && (7..12).contains(&y)
}

/// Has every effect that the HUD lies over, under a camera that it must not heed.
fn busy() -> Stage {
    let mut stage = Stage::dark(64, 48);
    stage.camera = Camera { center: vec2(300.3, 20.0), zoom: 3.0, rotation: 25.0 };
    let position = stage.camera.center;
    stage.light(position, 30.0, 1.0).haze = 0.3;
    let frame = &mut stage.frame;
    frame.viewers.push(Viewer { position, reach: 7.0, ..Viewer::default() });
    frame.flares.push(Flare { position, z: 9.0, ..Flare::default() });
    (frame.fog, frame.bloom, frame.pixel_art) =
        (Some(Fog::default()), Some(Bloom::default()), true);
    frame.output = Output { exposure: 0.4, tone_map: ToneMap::Agx, ..Output::default() };
    frame.pinhole = Some(Pinhole { center: vec2(32.0, 24.0), radius: 22.0, color: Color::BLACK });
    stage
}

#[test]
fn it_keeps_its_colour_and_its_pixels_and_changes_no_other() {
    type Mix = fn(u8, u8) -> u8;
    let mixes: [(Blend, f32, Mix); 4] = [
        (Blend::Over, 1.0, |own, _| own),
        (Blend::Over, 0.5, u8::midpoint),
        (Blend::Add, 1.0, u8::saturating_add),
        (Blend::Multiply, 1.0, |own, beneath| (u32::from(own) * u32::from(beneath) / 255) as u8),
    ];
    for format in [TextureFormat::Rgba8Unorm, TextureFormat::Rgba8UnormSrgb] {
        let mut host = Host::new(uvec2(70, 50), format);
        (host.view.origin, host.view.size) = (uvec2(5, 2), uvec2(64, 48));
        let beneath = host.render(&busy());
        for (blend, alpha, mix) in mixes {
            let (mut stage, mut bar) = (busy(), bar(Color::srgb8(250, 40, 90).with_alpha(alpha)));
            bar.style.blend = blend;
            stage.frame.draw(bar);
            let picture = host.render(&stage);
            for (x, y) in pixels(picture.size) {
                let [r, g, b, a] = beneath.at(x, y);
                match is_on_bar(x.wrapping_sub(5), y.wrapping_sub(2)) {
                    true => {
                        assert_near(picture.at(x, y), [mix(250, r), mix(40, g), mix(90, b), a], 1);
                    }
                    false => {
                        assert_eq!(picture.at(x, y), beneath.at(x, y), "({x}, {y}), {blend:?}");
                    }
                }
            }
        }
    }
}

#[test]
fn it_takes_the_palette_and_a_scale_and_suits_a_float_target() {
    let mut stage = busy();
    stage.frame.draw(bar(Color::linear(0.5, 0.25, 0.0)));
    let is_bar =
        |it: [f32; 4]| Vec3::from_slice(&it).abs_diff_eq(vec3(0.5, 0.25, 0.0), HALF_FLOAT_STEP);
    assert!(is_bar(stage.render_linear().at(12, 9)));
    stage.frame.overlay_scale = 2.0;
    let larger = stage.render_linear();
    assert!(pixels(stage.size).all(|(x, y)| is_bar(larger.at(x, y)) == is_on_bar(x / 2, y / 2)));
    stage.frame.palette = Some(three_ramps());
    assert!(
        stage.render().pixels.iter().all(|&[r, g, b, _]| three_ramps().colors.contains(&[r, g, b]))
    );
}

#[test]
fn it_lies_across_pieces_and_is_no_part_of_a_light_map() {
    let mut stage = Stage::dark(64, 48);
    stage.light(vec2(20.0, 20.0), 40.0, 1.0);
    stage.frame.draw(bar(Color::WHITE.with_alpha(0.5)));
    let (whole, Stage { assets, frame, camera, size, .. }) = (stage.render(), &stage);
    let bands: Vec<_> =
        gpu().render_bands::<u8>(assets, frame, camera, *size, uvec2(20, 10)).collect();
    let pixels = bands.into_iter().flat_map(|band| band.unwrap().pixels).collect();
    assert!(greatest_difference(&Picture { size: *size, pixels }, &whole) <= 1);

    let frame = Frame { gi: Some(Gi::default()), ..frame.clone() };
    let light = LightMap::default().frame(&frame, camera, *size);
    assert!(light.drawings.iter().all(|drawing| !drawing.style().overlay));
}
