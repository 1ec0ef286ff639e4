//! The four steps of a texture, its filters, and relief.

use rushlight::glam::Affine2;

use super::*;

fn maps(color: Texture) -> Option<std::sync::Arc<Maps>> {
    Some(Maps { color: Some(color), ..Maps::default() }.into())
}

/// A mesh from the front, filling the view.
fn facing(mesh: Mesh, side: u32) -> Stage {
    let mut stage = Stage::looking(side, side, Vec3::Z * 3.0, Vec3::ZERO);
    stage.world().camera.projection = Projection::Orthographic { height: 1.0 };
    stage.put(mesh, scaled(1.0), Color::WHITE);
    stage
}

impl Stage {
    fn material(&mut self) -> &mut Material {
        &mut self.world().meshes[0].material
    }

    /// An image whose red is u and whose green is v, in sRGB bytes.
    fn coordinates(&mut self) -> Texture {
        let image = self.image(256, 256, |x, y| [x as u8, y as u8, 0, 255]);
        Texture { filter: TextureFilter::Linear, ..Texture::new(TextureValue::Image(image)) }
    }
}

#[test]
fn a_checkered_ground_fades_to_grey_and_anisotropic_is_closest() {
    let mut stage = Stage::looking(240, 135, vec3(0.3, 1.5, 0.0), vec3(2.0, 0.0, -6.0));
    stage.put(Mesh::plane(), scaled(4000.0), Color::WHITE);
    let image =
        stage.image(64, 64, |x, y| if (x < 32) == (y < 32) { [255; 4] } else { [0, 0, 0, 255] });
    let supersampled = |x, y| {
        let is_white = |&(across, down): &(u32, u32)| {
            let (origin, direction) =
                stage.ray(uvec2(x * 16 + across, y * 16 + down).as_vec2() / 16.0 + 1.0 / 32.0);
            let point = origin - direction * origin.y / direction.y;
            ((point.x * 2.0).floor() + (point.z * 2.0).floor()) % 2.0 == 0.0
        };
        pixels(uvec2(16, 16)).filter(is_white).count() as f32 / 256.0
    };
    let ground = || pixels(uvec2(240, 95)).map(|(x, y)| (x, y + 40));
    let reference: Vec<f32> = ground().map(|(x, y)| supersampled(x, y)).collect();
    let cases = [
        (TextureValue::Image(image), TextureFilter::Trilinear),
        (TextureValue::Image(image), TextureFilter::Anisotropic),
        (TextureValue::Checker, TextureFilter::Anisotropic),
    ];
    let errors = cases.map(|(value, filter)| {
        stage.material().maps = maps(Texture {
            filter,
            matrix: Affine2::from_scale(Vec2::splat(4000.0)),
            ..Texture::new(value)
        });
        let picture = stage.render_linear();
        // Just below the horizon, a pixel is wider than two squares.
        (0..240).for_each(|x| assert_close(picture.at(x, 33)[0], 0.5, 0.01));
        let error: f32 = ground()
            .zip(&reference)
            .map(|((x, y), reference)| (picture.at(x, y)[0] - reference).abs())
            .sum();
        error / reference.len() as f32
    });
    println!("mean errors: {errors:?}");
    assert!(errors[1] < errors[0] * 0.7 && errors[2] < errors[0] * 0.7, "{errors:?}");
}

#[test]
fn projectors_give_their_coordinates() {
    // The pixel lies a quarter of the view right of the centre and as far above it.
    let longitude = 0.5 + (0.5 / 0.5_f32.sqrt()).atan() / std::f32::consts::TAU;
    for (projector, mesh, u, v) in [
        (Projector::Uv, Mesh::cube as fn() -> Mesh, 0.75, 0.25),
        (Projector::Triplanar, Mesh::cube, 0.75, 0.25),
        (Projector::Planar, Mesh::sphere, 0.75, 0.25),
        (Projector::Cylindrical, Mesh::sphere, longitude, 0.25),
        (Projector::Spherical, Mesh::sphere, longitude, 1.0 / 3.0),
        (Projector::Uv, Mesh::sphere, longitude, 1.0 / 3.0),
    ] {
        let mut stage = facing(mesh(), 130);
        stage.material().maps = maps(Texture { projector, ..stage.coordinates() });
        assert_near(stage.render().at(97, 32), [(u * 255.0) as u8, (v * 255.0) as u8, 0, 255], 2);
    }
}

#[test]
fn wrap_modes_and_the_remap() {
    let mut stage = facing(Mesh::quad(), 8);
    let matrix = Affine2::from_scale(vec2(2.0, 0.0));
    let texture = Texture { matrix, border: Color::srgb8(7, 0, 0), ..stage.coordinates() };
    for (wrap, red) in
        [(Wrap::Repeat, 96), (Wrap::Mirror, 160), (Wrap::Clamp, 255), (Wrap::Border, 7)]
    {
        stage.material().maps = maps(Texture { wrap: [wrap, Wrap::Clamp], ..texture });
        assert_near(stage.render().at(5, 4), [red, 0, 0, 255], 1);
    }
    let remap = [Color::srgb8(10, 20, 30), Color::srgb8(200, 100, 50)];
    stage.material().maps = maps(Texture { remap, ..Texture::new(TextureValue::Checker) });
    let picture = stage.render();
    assert_eq!([picture.at(1, 1), picture.at(5, 1)], [[200, 100, 50, 255], [10, 20, 30, 255]]);
}

#[test]
fn noise_varies_and_tiles() {
    let mut stage = facing(Mesh::quad(), 128);
    stage.material().maps = maps(Texture {
        matrix: Affine2::from_scale(Vec2::splat(2.0)),
        ..Texture::new(TextureValue::Noise)
    });
    let picture = stage.render_linear();
    pixels(uvec2(64, 64))
        .for_each(|(x, y)| assert_close(picture.at(x, y)[0], picture.at(x + 64, y + 64)[0], 0.01));
    assert!(
        picture.pixels.iter().any(|pixel| pixel[0] < 0.3)
            && picture.pixels.iter().any(|pixel| pixel[0] > 0.7)
    );
}

#[test]
fn cut_outs_keep_their_coverage_and_get_smooth_edges() {
    let mut stage = facing(Mesh::quad(), 32);
    let leaves = stage.image(512, 512, |x, y| {
        let is_leaf = fastrand::Rng::with_seed(u64::from(x / 4 * 999 + y / 4)).f32() < 0.25;
        if is_leaf { [255; 4] } else { [0; 4] }
    });
    stage.material().maps = maps(Texture::new(TextureValue::Image(leaves)));
    for antialias in [false, true] {
        stage.world().antialias = antialias;
        let picture = stage.render_linear();
        assert_close(picture.pixels.iter().map(|pixel| pixel[0]).sum::<f32>() / 1024.0, 0.25, 0.07);
        assert_eq!(picture.pixels.iter().any(|pixel| (0.1..0.9).contains(&pixel[0])), antialias);
    }
}

#[test]
fn normal_and_bump_maps_lean_towards_the_light() {
    let mut stage = facing(Mesh::quad(), 16);
    let up_and_right =
        Texture::new(TextureValue::Image(stage.image(2, 2, |_, _| [204, 170, 220, 255])));
    let rising_left = stage.image(64, 64, |x, _| [255 - x as u8 * 4, 0, 0, 255]);
    let rising_left = Texture::new(TextureValue::Image(rising_left));
    let cases = [
        (Maps { normal: Some(up_and_right), ..Maps::default() }, vec3(0.6, 1.0 / 3.0, 0.7255)),
        (
            Maps { bump: Some(rising_left), bump_height: 0.5, ..Maps::default() },
            vec3(0.5, 0.0, 1.0),
        ),
    ];
    for (maps, normal) in cases {
        stage.material().maps = Some(maps.into());
        for to_light in [vec3(1.0, 0.0, 1.0), vec3(-1.0, 0.0, 1.0), vec3(0.0, 1.0, 1.0)] {
            stage.world().lights.clear();
            stage.sun(-to_light);
            assert_close(
                stage.render_linear().at(8, 8)[0],
                normal.normalize().dot(to_light.normalize()),
                0.015,
            );
        }
    }
}
