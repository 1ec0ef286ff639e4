//! Lighting a picture that a host has drawn.

use rushlight::{
    wgpu::{TextureFormat, TextureUsages, util::DeviceExt},
    *,
};

use crate::{host::Host, stage::*};

const SIZE: UVec2 = uvec2(64, 48);

impl Host {
    fn texture(&self, format: TextureFormat, bytes: &[u8]) -> wgpu::TextureView {
        let descriptor = wgpu::TextureDescriptor {
            label: None,
            size: self.target.texture().size(),
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: TextureUsages::TEXTURE_BINDING,
            view_formats: &[],
        };
        let texture = self.device.create_texture_with_data(
            gpu().device().1,
            &descriptor,
            Default::default(),
            bytes,
        );
        texture.create_view(&Default::default())
    }

    /// The stage's drawings, with no light and no effect.
    fn draw(&self, stage: &Stage) -> wgpu::TextureView {
        let drawings = stage.frame.drawings.clone();
        let frame = Frame { drawings, background: stage.frame.background, ..Frame::default() };
        let picture = gpu().render(&stage.assets, &frame, &stage.camera, SIZE).unwrap();
        self.texture(self.view.format, picture.pixels.as_flattened())
    }

    fn light(
        &mut self,
        stage: &Stage,
        apply: Apply,
        picture: HostPicture,
    ) -> Result<Picture<u8>, Error> {
        let frame = Frame { drawings: Vec::new(), ..stage.frame.clone() };
        self.renderer.prepare_apply(&mut self.view, &stage.assets, &frame, apply)?;
        let mut encoder = self.encoder();
        self.renderer.apply(&mut self.view, &mut encoder, picture, &self.target)?;
        Ok(self.finish(encoder))
    }
}

fn room() -> Stage {
    let mut stage = Stage::dark(SIZE.x, SIZE.y);
    let image = stage.image(32, 32, |x, y| [x as u8 * 8, y as u8 * 8, 99, 255]);
    stage.frame.draw(Sprite::new(image, vec2(20.0, 10.0)));
    stage.frame.ambient = Color::linear(0.02, 0.02, 0.05);
    stage.frame.occluders.push(Occluder::rect(30.0, 20.0, 5.0, 5.0));
    stage.light(vec2(20.0, 15.0), 70.0, 3.0).intensity = 1.5;
    stage
}

#[test]
fn a_hosts_picture_is_lit_as_our_own_is_under_every_later_pass() {
    let effects: [fn(&mut Frame); 6] = [
        |frame| frame.darkness = Darkness { color: Color::srgb8(9, 20, 60), opacity: 0.8 },
        |frame| frame.output.tone_map = ToneMap::Agx,
        |frame| frame.lights[0].haze = 0.1,
        |frame| {
            frame.flares.push(Flare { position: vec2(9.0, 9.0), probe: 6.0, ..Flare::default() });
        },
        |frame| {
            frame.pinhole =
                Some(Pinhole { center: vec2(30.0, 20.0), radius: 25.0, color: Color::BLACK });
        },
        |frame| {
            frame.fog = Some(Fog::default());
            frame.viewers.push(Viewer { position: vec2(40.0, 30.0), ..Viewer::default() });
        },
    ];
    for format in [TextureFormat::Rgba8Unorm, TextureFormat::Rgba8UnormSrgb] {
        let mut host = Host::new(SIZE, format);
        let picture = host.draw(&room());
        for (index, effect) in effects.into_iter().enumerate() {
            let mut stage = room();
            effect(&mut stage.frame);
            let lit = host.light(&stage, Apply::default(), (&picture).into()).unwrap();
            assert!(greatest_difference(&lit, &stage.render()) <= 2, "{format:?}, effect {index}");
        }
    }
}

#[test]
fn the_plain_case_is_one_pass_and_swapping_pictures_creates_nothing() {
    let (mut host, mut stage) = (Host::new(SIZE, TextureFormat::Rgba8UnormSrgb), room());
    stage.frame.lights.clear();
    let pictures = [host.draw(&stage), host.draw(&stage)];
    for picture in pictures.iter().cycle().take(4) {
        host.light(&stage, Apply::default(), picture.into()).unwrap();
    }
    let stats = host.view.stats();
    assert_eq!((stats.passes, stats.draws, stats.created_resources), (1, 1, 0));
}

#[test]
fn a_clear_picture_stays_clear() {
    let (mut host, mut stage) = (Host::new(SIZE, TextureFormat::Rgba8Unorm), room());
    stage.frame.drawings.remove(0);
    (stage.frame.background, stage.frame.darkness.color) = (Color::TRANSPARENT, Color::WHITE);
    let picture = host.draw(&stage);
    let lit = host.light(&stage, Apply::default(), (&picture).into()).unwrap();
    assert!(greatest_difference(&lit, &stage.render()) <= 2 && lit.at(0, 0) == [0; 4]);
}

#[test]
fn a_surface_buffer_gives_normals_feet_layers_and_the_unlit() {
    let (mut host, mut stage) = (Host::new(SIZE, TextureFormat::Rgba8Unorm), room());
    stage.light(vec2(50.0, 40.0), 70.0, 0.0).lights = Layers::only(5);
    let tilted = Surface::with_normals(stage.image(1, 1, |_, _| [192, 160, 255, 255]));
    let strip = |x| Sprite::solid(Color::linear(0.5, 0.5, 0.5), vec2(x, 0.0), vec2(16.0, 32.0));
    let styled = |x, style: Style| Sprite {
        style: Style { color: strip(x).style.color, ..style },
        ..strip(x)
    };
    stage.frame.draw(Sprite { surface: Some(stage.assets.surfaces.insert(tilted)), ..strip(0.0) });
    // Its base line runs through the pixels whose light the host takes.
    stage.frame.draw(Sprite { standing: Some(true), size: Some(vec2(16.0, 31.55)), ..strip(16.0) });
    stage.frame.draw(styled(32.0, Style { layers: Layers::only(5), ..Style::default() }));
    stage.frame.draw(styled(48.0, Style { shading: Shading::Unlit, ..Style::default() }));
    let describe = |(x, y): (u32, u32)| match (x / 16, y < 32) {
        (0, true) => [64.0 / 127.0, -32.0 / 127.0, 0.0, 0.0],
        (1, true) => [0.0, 0.0, 31.05 - y as f32, 0.0],
        (2, true) => [0.0, 0.0, 0.0, 5.0],
        (3, true) => [0.0, 0.0, 0.0, -1.0],
        _ => [0.0; 4],
    };
    let bytes: Vec<u8> = pixels(SIZE).flat_map(describe).flat_map(f32::to_ne_bytes).collect();
    let (color, surfaces) = (&host.draw(&stage), &host.texture(TextureFormat::Rgba32Float, &bytes));
    let apply = Apply { surface_layers: Some(Layers::only(5)), ..Apply::default() };
    let lit = host.light(&stage, apply, HostPicture { color, surfaces: Some(surfaces) }).unwrap();
    assert!(greatest_difference(&lit, &stage.render()) <= 2);
}

#[test]
fn misuse_is_an_error() {
    let (mut host, stage) = (Host::new(SIZE, TextureFormat::Rgba8Unorm), room());
    let (picture, target) = (host.draw(&stage), host.target.clone());
    let plain = Apply::default();
    for (apply, picture, cause) in [
        (Apply { stretch: vec2(1.0, f32::NAN), ..plain }, &picture, "stretch"),
        (Apply { surface_layers: Some(Layers::FIRST), ..plain }, &picture, "go together"),
        (plain, &target, "other than the target"),
    ] {
        let error = host.light(&stage, apply, picture.into()).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    let encoder = &mut host.encoder();
    let Host { renderer, view, .. } = &mut host;
    assert!(renderer.render(view, encoder, &target).is_err());
    renderer.prepare(view, &stage.assets, &stage.frame).unwrap();
    assert!(renderer.apply(view, encoder, &picture, &target).is_err());
}
