//! A picture that is drawn in pieces equals the one that is drawn at once.

use rushlight::*;

use crate::stage::{Stage, difference, gpu, save};

/// No side of the picture is a multiple of it, and neither is any block that a kernel works on.
const PIECE: UVec2 = uvec2(53, 37);

/// A change, and what it is called.
type Named<T> = (&'static str, fn(&mut T));

fn in_pieces(stage: &Stage) -> Result<Picture<u8>, Error> {
    let (Stage { assets, frame, camera, size, .. }, mut pixels) = (stage, Vec::new());
    for band in gpu().render_bands::<u8>(assets, frame, camera, *size, PIECE) {
        pixels.extend(band?.pixels);
    }
    Ok(Picture { size: *size, pixels })
}

fn level() -> Stage {
    let mut stage = Stage::dark(150, 100);
    stage.frame.ambient = Color::linear(0.03, 0.03, 0.05);
    let art = stage.image(16, 16, |x, y| [90 + 10 * x as u8, 90 + 10 * y as u8, 160, 255]);
    let kinds = vec![TileKind::new(art, TexelRect::new(0, 0, 16, 16))];
    let grid = Grid::orthogonal(Vec2::splat(16.0));
    let layer = stage.tiles(grid, kinds);
    let tiles = &mut stage.assets.tile_layers[layer];
    (0..70).for_each(|cell| tiles.set(ivec2(cell % 10, cell / 10), Some(Tile::new(0))));
    stage.walls(grid, Vec2::ZERO, &["#########", "#", "#  #", "#  ##   #"]);
    let cloud = Style { parallax: Vec2::splat(0.5), blend: Blend::ScreenDoor, ..Style::default() };
    let style = Style { color: Color { a: 0.5, ..Color::WHITE }, ..cloud };
    stage.frame.draw(Sprite { style, ..Sprite::new(art, vec2(60.0, 40.0)) });
    let tall = Sprite { scale: vec2(1.0, 3.0), ..Sprite::new(art, vec2(98.0, 30.0)) };
    stage.frame.draw(Sprite { standing: Some(true), ..tall });
    stage.frame.occluders.push(Occluder::Circle { center: vec2(108.0, 70.0), radius: 6.0 });
    stage.light(vec2(35.0, 30.0), 120.0, 5.0);
    stage.light(vec2(125.0, 85.0), 90.0, 3.0).haze = 0.1;
    stage
}

#[test]
fn pieces_meet_with_no_seam() {
    let changes: [Named<Stage>; 7] = [
        ("plain", |_| {}),
        ("turned", |it| it.camera = Camera { center: vec2(71.3, 52.9), zoom: 1.3, rotation: 25.0 }),
        ("dither", |it| {
            it.frame.dither = Some(Dither { pattern: Pattern::BlueNoise, ..Dither::default() });
        }),
        ("palette", |it| {
            let colors = [[0; 3], [70, 70, 90], [150, 140, 180], [255; 3]];
            it.frame.palette = Some(Palette { dither: true, ..Palette::new(colors) });
        }),
        ("pinhole", |it| {
            let (center, color) = (vec2(70.0, 45.0), Color::BLACK);
            it.frame.pinhole = Some(Pinhole { center, radius: 44.0, color });
        }),
        ("pixel art", |it| {
            (it.frame.pixel_art, it.camera.zoom, it.camera.center) = (true, 3.0, vec2(88.4, 50.7));
            let (center, color) = (vec2(70.0, 45.0), Color::BLACK);
            it.frame.pinhole = Some(Pinhole { center, radius: 60.0, color });
        }),
        ("fog", |it| {
            let memory = Some(it.assets.fog_memories.insert(FogMemory::default()));
            it.frame.fog = Some(Fog { memory, remembered: 0.4, ..Fog::default() });
            for position in [vec2(30.0, 30.0), vec2(110.0, 50.0)] {
                it.frame.viewers = vec![Viewer { position, reach: 55.0, ..Viewer::default() }];
                it.assets.remember(&it.frame).unwrap();
            }
        }),
    ];
    for (name, change) in changes {
        let mut stage = level();
        change(&mut stage);
        let (whole, pieced) = (stage.render(), in_pieces(&stage).unwrap());
        assert_eq!(pieced.pixels.len(), whole.pixels.len());
        let pairs = whole.pixels.iter().zip(&pieced.pixels);
        let differences: Vec<_> = pairs.map(|(&a, &b)| difference(a, b)).collect();
        let [any, seen] = [0, 1].map(|least| differences.iter().filter(|&&it| it > least).count());
        // A hard edge that meets a pixel's centre can round either way. The shortest seam is 34.
        assert!(
            any < 30 && seen < 4,
            "{name}: {any} pixels differ, {seen} by more than 1, in {} and {}",
            save("whole", &whole),
            save("pieced", &pieced),
        );
    }
}

#[test]
fn what_needs_the_whole_frame_is_refused_by_name() {
    let effects: [Named<Frame>; 5] = [
        ("bloom", |frame| frame.bloom = Some(Bloom::default())),
        ("flare", |frame| frame.flares.push(Flare::default())),
        ("illumination", |frame| frame.gi = Some(Gi::default())),
        ("3D", |frame| frame.world3d = Some(World3d::default())),
        ("custom pass", |frame| {
            frame.custom_passes.push(CustomPass {
                name: "".into(),
                wgsl: "".into(),
                values: [0.0; 8],
            });
        }),
    ];
    for (name, add) in effects {
        let mut stage = Stage::empty(150, 100);
        add(&mut stage.frame);
        let error = in_pieces(&stage).unwrap_err();
        assert!(error.is_bad_input() && error.to_string().contains(name), "{error}");
        let size = UVec2::splat(8000);
        assert_eq!(gpu().piece_size(&stage.frame, size), size);
    }
}
