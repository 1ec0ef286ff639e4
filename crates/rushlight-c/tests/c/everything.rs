//! The frame of everything.c.

use rushlight::*;

use crate::{Result, SIZE};

pub fn build() -> Result<(Assets, Frame)> {
    let (mut assets, mut frame) = (Assets::default(), Frame::default());
    let texel =
        |x: u8, y: u8| [120 + x * 9, 100 + y * 10, x * y, if x > 11 && y > 9 { 0 } else { 255 }];
    let image = Image::new(16, 16, (0..=255).flat_map(|at| texel(at % 16, at / 16)).collect())?;
    let normals = Relief { outline: 4.0, brightness: 1.0 }.normal_map(&image, &[image.whole()])?;
    let image = assets.images.insert(image);
    let surface = Some(assets.surfaces.insert(Surface {
        normal_map: Some(assets.images.insert(normals)),
        normal_strength: 1.5,
        specular_map: Some(image),
        specular_strength: 0.6,
        shininess: 8.0,
        emissive_map: Some(image),
        emissive_strength: 0.1,
    }));
    level(&mut assets, &mut frame, image, surface)?;
    sprites(&assets, &mut frame, image, surface)?;
    occluders(&mut frame);
    lights(&mut frame, image);
    effects(&mut assets, &mut frame, image)?;
    Ok((assets, frame))
}

fn level(
    assets: &mut Assets,
    frame: &mut Frame,
    image: ImageId,
    surface: Option<SurfaceId>,
) -> Result {
    let kind = |rect| TileKind { surface, ..TileKind::new(image, rect) };
    let animated = TileKind {
        size: vec2(20.0, 12.0),
        offset: vec2(1.0, -2.0),
        animation: [1, 0].map(|kind| TileFrame { kind, seconds: 1.0 }).into(),
        ..kind(TexelRect::new(2, 1, 8, 6))
    };
    let kinds = vec![kind(TexelRect::new(0, 0, 16, 16)), animated];
    let layout = Layout::Hexagonal { stagger: Axis::X, shifted: Parity::Even, side: 8.0 };
    let grid = Grid { cell_size: vec2(20.0, 16.0), layout };
    let mut layer = TileLayer::new(grid, assets.tilesets.insert(Tileset { kinds }))?;
    let (mut walls, mut tile) = (Walls::new(16.0)?, Tile::new(1));
    layer.set_stance(tile, TileStance::Card { foot: Some(3.0), place_in_sheet: None });
    for column in 0..8 {
        layer.set(ivec2(column, 1), Some(tile));
        if column != 4 {
            walls.insert(&grid.cell_outline(ivec2(column, 1)))?;
        }
        let [transpose, flip_x, flip_y] = [1, 2, 4].map(|bit| column & bit != 0);
        let sixth_turns = (column == 5).into();
        tile = Tile { kind: column as u32 % 2, transpose, flip_x, flip_y, sixth_turns };
    }
    let position = vec2(30.0, 110.0);
    frame.draw(PlacedTiles { position, ..PlacedTiles::new(assets.tile_layers.insert(layer)) });
    let walls = PlacedWalls::new(assets.walls.insert(walls));
    frame.walls.push(PlacedWalls { position, depth: 0.75, ..walls });
    Ok(())
}

fn sprites(
    assets: &Assets,
    frame: &mut Frame,
    image: ImageId,
    surface: Option<SurfaceId>,
) -> Result {
    let mut floor = Sprite::solid(Color::srgb8(0xb0, 0xa8, 0x98), Vec2::ZERO, SIZE.as_vec2());
    floor.style.z = -1.0;
    frame.draw(floor);
    let statue = Sprite {
        surface,
        origin: vec2(8.0, 14.0),
        scale: vec2(-2.0, 1.5),
        rotation: 20.0,
        standing: Some(true),
        style: Style { filter: Filter::Linear, layers: Layers(3), ..Style::default() },
        ..Sprite::new(image, vec2(130.0, 60.0))
    };
    frame.draw(statue);
    frame.occluders.push(Occluder::of_sprite(&statue, assets)?);
    frame.draw(Sprite {
        rect: Some(TexelRect::new(1, 2, 14, 12)),
        sort_by_y: true,
        style: Style {
            blend: Blend::Add,
            shading: Shading::Ambient,
            parallax: vec2(0.5, 1.0),
            depth: Some(0.75),
            emissive: 2.0,
            hide_in_fog: true,
            ..Style::default()
        },
        ..Sprite::new(image, vec2(250.0, 140.0))
    });
    let style = Style { overlay: true, ..Style::default() };
    frame.draw(Sprite { style, ..Sprite::new(image, vec2(4.0, 6.0)) });
    Ok(())
}

fn occluders(frame: &mut Frame) {
    let opaque = Blocking::default();
    frame.occluders.extend([
        Occluder::Polygon(vec![vec2(200.0, 40.0), vec2(220.0, 50.0), vec2(205.0, 70.0)])
            .with(Blocking { shades_itself: true, ..opaque }),
        Occluder::Line(vec![vec2(60.0, 80.0), vec2(100.0, 90.0)])
            .with(Blocking { tint: Color::srgb(1.0, 0.25, 0.5), ..opaque }),
        Occluder::Circle { center: vec2(50.0, 45.0), radius: 6.0 }.with(Blocking {
            height: Some(12.0),
            layers: Layers(2),
            ..opaque
        }),
    ]);
}

fn lights(frame: &mut Frame, image: ImageId) {
    let corners = [vec2(0.0, 0.0), vec2(20.0, 5.0), vec2(5.0, 15.0)];
    let steps = [Step { up_to: 0.3, level: 1.0 }, Step { up_to: 0.9, level: 0.25 }];
    let polygon = Light {
        position: vec2(240.0, 60.0),
        shape: LightShape::Polygon(corners.into()),
        falloff: Falloff::Curve(steps.into()),
        reach: 80.0,
        blend: LightBlend::Brightest,
        hide_in_fog: true,
        ..Light::default()
    };
    let sun = Sun { direction: 120.0, elevation: 30.0, softness: 5.0 };
    frame.lights.extend([
        Light {
            position: vec2(80.0, 50.0),
            color: Color::srgb8(0xff, 0xc8, 0x82),
            reach: 150.0,
            radius: 4.0,
            height: 40.0,
            haze: 0.05,
            cookie: Some(Cookie { image, rotation: 30.0, scale: vec2(1.0, 0.8) }),
            ..Light::default()
        },
        polygon.clone(),
        Light {
            position: vec2(150.0, 100.0),
            shape: LightShape::Line(corners.into()),
            falloff: Falloff::Steps(steps.into()),
            cone: Some(Cone { direction: 100.0, inner: 50.0, outer: 120.0 }),
            ..polygon
        },
        Light {
            position: vec2(130.0, 50.0),
            falloff: Falloff::Flat,
            snap: Some(8.0),
            reach: 12.0,
            lights: Layers(2),
            shadows: false,
            ..Light::default()
        },
        Light { intensity: 0.15, shadowed_by: Layers(2), ..sun.into() },
    ]);
}

fn effects(assets: &mut Assets, frame: &mut Frame, image: ImageId) -> Result {
    frame.background = Color::srgb8(0x10, 0x20, 0x30);
    frame.ambient = Color::srgb8(0x28, 0x30, 0x48);
    frame.darkness = Darkness { color: Color::srgb8(0x14, 0x0a, 0x1e), opacity: 0.95 };
    frame.blending = Blending::Linear;
    frame.output =
        Output { exposure: 1.25, tone_map: ToneMap::Neutral, gamma: Gamma::Exponent(0.5) };
    (frame.time, frame.parallax_origin) = (1.5, vec2(140.0, 90.0));

    let mut memory = FogMemory::new(2.0)?;
    memory.reveal(Rect::new(0.0, 0.0, 300.0, 170.0))?;
    let memory = Some(assets.fog_memories.insert(memory));
    frame.fog = Some(Fog { memory, remembered: 0.4, desaturate: 0.7, ..Fog::default() });
    frame.viewers.push(Viewer {
        position: vec2(165.0, 80.0),
        reach: 160.0,
        softness: 0.3,
        height: 20.0,
        ..Viewer::default()
    });

    let (ghost, image) = (Ghost::default(), Some(image));
    frame.flares.push(Flare {
        position: vec2(280.0, 25.0),
        intensity: 0.5,
        glow: Some(60.0),
        ghosts: Some(vec![
            Ghost { shape: GhostShape::Ring, ..ghost },
            Ghost { at: 1.5, size: vec2(20.0, 10.0), rotation: 40.0, image, ..ghost },
        ]),
        ..Flare::default()
    });
    frame.bloom = Some(Bloom { threshold: 0.7, strength: 0.4, ..Bloom::default() });
    frame.depth = Some(Depth { light: 0.5, tint: Color::srgb8(0x20, 0x40, 0x80) });
    frame.foreshortening = 0.75;
    frame.gi = Some(Gi { resolution: 64, ..Gi::default() });
    Ok(())
}

pub fn go_retro(frame: &mut Frame) {
    frame.dither = Some(Dither { levels: 3, pattern: Pattern::Bayer8, dot: 2.0 });
    frame.palette = Some(Palette {
        colors: [[16, 16, 32], [96, 64, 48], [240, 208, 160], [64, 96, 160]].into(),
        ramps: [vec![0, 1, 2], vec![0, 3]].into(),
        dither: true,
    });
    frame.pinhole = Some(Pinhole { center: vec2(150.0, 80.0), radius: 140.0, color: Color::BLACK });
    frame.custom_passes.push(CustomPass {
        name: "gain".into(),
        wgsl: "fn effect(p: vec2f) -> vec4f { return picture(p) * pass_value(0); }".into(),
        values: [1.5; 8],
    });
    frame.bloom = None;
}
