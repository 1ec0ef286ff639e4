//! Light stays on the world, however a camera shows it.

use bevy::{
    camera::{
        CompositingSpace, Hdr, ImageRenderTarget, RenderTarget, ScalingMode, Viewport,
        visibility::RenderLayers,
    },
    prelude::*,
};
use bevy_rushlight::*;

use crate::{game::*, reference::*};

/// A sprite, a mesh, an occluder and two lights, one of them brighter than white.
fn room() -> (Game, Reference) {
    let (mut game, mut reference) = (Game::new(), Reference::new());
    game.spawn((
        Sprite::from_color(LinearRgba::rgb(0.8, 0.3, 0.1), vec2(16.0, 8.0)),
        at(-24.0, -20.0),
    ));
    let mesh = Mesh2d(game.app.world_mut().add_asset(Rectangle::new(8.0, 16.0)));
    let material = ColorMaterial::from_color(LinearRgba::rgb(0.1, 0.3, 0.8));
    let material = MeshMaterial2d(game.app.world_mut().add_asset::<ColorMaterial>(material));
    game.spawn((mesh, material, at(28.0, 16.0)));
    game.spawn((Occluder2d::rectangle(10.0, 6.0), at(0.0, 10.0)));
    game.spawn((
        Light2d { intensity: 2.0, reach: 90.0, radius: 4.0, ..default() },
        at(-20.0, 22.0),
    ));
    game.spawn((
        Light2d { color: LinearRgba::BLUE.into(), shadows: false, ..default() },
        at(40.0, -30.0),
    ));

    let solid = |[r, g, b]: [f32; 3], corner, size| {
        rushlight::Sprite::solid(rushlight::Color::linear(r, g, b), corner, size)
    };
    let frame = &mut reference.frame;
    frame.draw(solid([0.8, 0.3, 0.1], vec2(-32.0, 16.0), vec2(16.0, 8.0)));
    frame.draw(solid([0.1, 0.3, 0.8], vec2(24.0, -24.0), vec2(8.0, 16.0)));
    frame.occluders.push(rushlight::Occluder::rect(-5.0, -13.0, 10.0, 6.0));
    let lamp = reference.light(-20.0, -22.0);
    (lamp.intensity, lamp.reach, lamp.radius) = (2.0, 90.0, 4.0);
    let glow = reference.light(40.0, 30.0);
    (glow.color, glow.shadows) = (rushlight::Color::linear(0.0, 0.0, 1.0), false);
    (game, reference)
}

fn projection(scaling_mode: ScalingMode) -> Projection {
    Projection::Orthographic(OrthographicProjection {
        scaling_mode,
        ..OrthographicProjection::default_2d()
    })
}

fn in_viewport(order: isize, origin: UVec2, size: UVec2) -> Camera {
    let viewport = Some(Viewport { physical_position: origin, physical_size: size, ..default() });
    Camera { order, viewport, ..default() }
}

#[test]
fn bevy_and_the_rust_api_agree_under_each_msaa_and_hdr_setting() {
    let (mut game, mut reference) = room();
    for blooms in [false, true] {
        if blooms {
            game.camera().insert(LightBloom::default());
            reference.frame.bloom = Some(default());
        }
        let expected = reference.picture();
        for (msaa, hdr) in
            [Msaa::Off, Msaa::Sample4].into_iter().flat_map(|it| [(it, false), (it, true)])
        {
            game.camera().remove::<Hdr>().insert(msaa);
            if hdr {
                game.camera().insert(Hdr);
            }
            assert_same(&game.picture(), &expected, (msaa, hdr, blooms));
        }
    }
}

#[test]
fn a_camera_that_composites_in_srgb_gets_the_same_light() {
    let (mut game, mut reference) = (Game::new(), Reference::new());
    game.spawn(Light2d::default());
    reference.light(0.0, 0.0);
    game.camera().insert(CompositingSpace::Srgb);
    assert_same(&game.picture(), &reference.picture(), "bytes");
    game.camera().insert((Hdr, LightBloom::default()));
    reference.frame.bloom = Some(default());
    assert_same(&game.picture(), &reference.picture(), "floats");
}

#[test]
fn light_stays_on_the_world_when_letterboxed_resized_or_scaled() {
    let (mut game, mut reference) = room();
    let (origin, size) = (uvec2(10, 20), uvec2(100, 60));
    game.camera().insert(in_viewport(0, origin, size));
    reference.size = size;
    let boxed = game.picture();
    assert_same(&sampled(&boxed, size, |at| at + origin), &reference.picture(), "letterboxed");
    assert_eq!(boxed.at(60, 19), [0, 0, 0, 255]);

    reference.size = uvec2(200, 120);
    game.camera().insert(Camera::default());
    game.resize(reference.size);
    assert_same(&game.picture(), &reference.picture(), "resized");

    let doubled = ImageRenderTarget { handle: game.target.clone(), scale_factor: 2.0 };
    game.camera().insert((RenderTarget::Image(doubled), projection(ScalingMode::WindowSize)));
    reference.camera.zoom = 2.0;
    assert_same(&game.picture(), &reference.picture(), "at a scale factor of 2");
}

#[test]
fn light_follows_every_scaling_mode_and_camera_transform() {
    let (mut game, mut reference) = room();
    reference.camera.zoom = 2.0;
    let zoomed = reference.picture();
    for mode in [
        ScalingMode::Fixed { width: 64.0, height: 48.0 },
        ScalingMode::AutoMin { min_width: 64.0, min_height: 10.0 },
        ScalingMode::AutoMax { max_width: 500.0, max_height: 48.0 },
        ScalingMode::FixedVertical { viewport_height: 48.0 },
        ScalingMode::FixedHorizontal { viewport_width: 64.0 },
    ] {
        game.camera().insert(projection(mode));
        assert_same(&game.picture(), &zoomed, mode);
    }
    game.camera()
        .insert((projection(ScalingMode::WindowSize), Transform::from_scale(vec3(0.5, -0.5, 1.0))));
    assert_same(
        &game.picture(),
        &sampled(&zoomed, SIZE, |at| uvec2(at.x, SIZE.y - 1 - at.y)),
        "y down",
    );

    let turned = at(8.0, 4.0).with_rotation(Quat::from_rotation_z(90_f32.to_radians()));
    let corner = OrthographicProjection {
        viewport_origin: Vec2::ZERO,
        ..OrthographicProjection::default_2d()
    };
    game.camera().insert((turned, Projection::Orthographic(corner)));
    reference.camera = rushlight::Camera { center: vec2(-40.0, -68.0), zoom: 1.0, rotation: -90.0 };
    assert_same(&game.picture(), &reference.picture(), "turned about a corner");

    game.camera()
        .insert((at(0.0, 0.0), projection(ScalingMode::Fixed { width: 128.0, height: 32.0 })));
    (reference.camera, reference.size) =
        (rushlight::Camera { zoom: 3.0, ..default() }, SIZE * uvec2(3, 1));
    let squeezed = sampled(&reference.picture(), SIZE, |at| uvec2(at.x * 3 + 1, at.y));
    assert_same(&game.picture(), &squeezed, "stretched");
}

#[test]
fn each_half_of_a_split_screen_equals_that_view_alone() {
    let (mut game, mut reference) = room();
    let half = SIZE / uvec2(2, 1);
    game.camera().insert((in_viewport(0, UVec2::ZERO, half), at(-20.0, 0.0)));
    let right = in_viewport(1, half.with_y(0), half);
    game.add_camera((Camera { clear_color: ClearColorConfig::None, ..right }, at(20.0, 8.0)));
    // A camera over both, as for a HUD, starts from what they have left in Bevy's shared textures.
    let over = Camera { order: 2, clear_color: ClearColorConfig::None, ..default() };
    let over = game.add_camera((over, RenderLayers::layer(1)));
    game.entity(over).remove::<Lighting2d>();
    let both = game.picture();
    reference.size = half;
    for (x, center) in [(0, vec2(-20.0, 0.0)), (half.x, vec2(20.0, -8.0))] {
        reference.camera.center = center;
        assert_same(&sampled(&both, half, |at| at + uvec2(x, 0)), &reference.picture(), x);
    }
}

#[test]
fn a_camera_takes_only_what_is_on_its_render_layers() {
    let (mut game, mut reference) = room();
    game.spawn((Light2d::default(), at(30.0, 30.0), RenderLayers::layer(40)));
    game.spawn((Occluder2d::circle(5.0), at(-30.0, 0.0), RenderLayers::layer(40)));
    assert_same(&game.picture(), &reference.picture(), "without");
    game.camera().insert(RenderLayers::layer(0).with(40));
    reference.light(30.0, -30.0);
    reference
        .frame
        .occluders
        .push(rushlight::Occluder::Circle { center: vec2(-30.0, 0.0), radius: 5.0 });
    assert_same(&game.picture(), &reference.picture(), "with");
}

#[test]
fn the_ui_stays_unlit() {
    let mut game = Game::new();
    let panel = Node { width: px(20), height: px(20), ..default() };
    let camera = UiTargetCamera(game.camera);
    game.spawn((panel, BackgroundColor(Color::srgb_u8(200, 100, 50)), camera));
    for msaa in [Msaa::Off, Msaa::Sample4] {
        game.camera().insert(msaa);
        let picture = game.picture();
        assert!(picture.at(10, 10).iter().zip([200, 100, 50]).all(|(a, b)| a.abs_diff(b) <= 1));
        assert!(picture.at(30, 10)[0] < 60);
    }
}

#[test]
fn dither_darkness_palette_and_pixel_art_match() {
    let (mut game, mut reference) = room();
    game.camera().insert(LightDither { levels: 4, ..default() });
    game.camera().get_mut::<Lighting2d>().unwrap().darkness = Color::srgb_u8(13, 24, 60);
    reference.frame.dither = Some(rushlight::Dither { levels: 4, ..default() });
    reference.frame.darkness.color = rushlight::Color::srgb8(13, 24, 60);
    assert_same(&game.picture(), &reference.picture(), "dither");

    game.camera().insert(Transform::from_xyz(0.25, 0.5, 0.0).with_scale(vec3(0.25, 0.25, 1.0)));
    game.camera().get_mut::<Lighting2d>().unwrap().pixel_art = true;
    reference.camera = rushlight::Camera { center: vec2(0.25, -0.5), zoom: 4.0, rotation: 0.0 };
    reference.frame.pixel_art = true;
    assert_same(&game.picture(), &reference.picture(), "pixel art");

    let bytes = [[15, 56, 15], [48, 98, 48], [139, 172, 15], [224, 248, 208]];
    let colors = bytes.map(|[r, g, b]| Color::srgb_u8(r, g, b)).into();
    game.camera().insert((ColorPalette { colors, ..default() }, Hdr));
    let picture = game.picture();
    let is = |pixel: &[u8; 4], color: &[u8; 3]| {
        pixel.iter().zip(color).all(|(a, b)| a.abs_diff(*b) <= 1)
    };
    assert!(picture.pixels.iter().all(|pixel| bytes.iter().any(|color| is(pixel, color))));
    assert!(picture.pixels.iter().any(|pixel| *pixel != picture.pixels[0]));
}
