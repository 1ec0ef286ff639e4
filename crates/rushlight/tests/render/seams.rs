//! What abuts shows no seam, at any zoom and turn.

use fastrand::Rng;
use rushlight::*;

use crate::{exact::*, stage::*};

const FLOOR: u8 = 200;

fn grids() -> [Grid; 5] {
    let hexagons = |stagger| Layout::Hexagonal { stagger, shifted: Parity::Odd, side: 14.0 };
    [
        Grid::orthogonal(Vec2::splat(16.0)),
        Grid { cell_size: vec2(32.0, 16.0), layout: Layout::Isometric },
        Grid { cell_size: vec2(28.0, 30.0), layout: hexagons(Axis::Y) },
        Grid { cell_size: vec2(30.0, 28.0), layout: hexagons(Axis::X) },
        Grid { cell_size: vec2(64.0, 32.0), layout: Layout::Isometric },
    ]
}

/// A floor of one colour, whose cells' texels meet exactly at zoom 1.
fn floor(grid: Grid, as_sprites: bool, style: Style, alpha: u8) -> Stage {
    let mut stage = Stage::empty(200, 150);
    let (outline, size) = (grid.cell_outline(IVec2::ZERO), grid.cell_size.as_uvec2());
    let image = stage.image(size.x, size.y, |x, y| {
        let at = grid.cell_bounds(IVec2::ZERO).min + uvec2(x, y).as_vec2() + vec2(0.501, 0.5);
        let mut sides = outline.iter().zip(outline.iter().cycle().skip(1));
        let is_inside = sides.all(|(&a, &b)| (b - a).perp_dot(at - a) > 0.0);
        [FLOOR, FLOOR, FLOOR, alpha * u8::from(is_inside)]
    });
    let mut cells: Vec<_> =
        pixels(uvec2(100, 100)).map(|(x, y)| uvec2(x, y).as_ivec2() - 50).collect();
    if as_sprites {
        Rng::with_seed(0).shuffle(&mut cells);
        for cell in cells {
            stage.frame.draw(Sprite { style, ..Sprite::new(image, grid.cell_bounds(cell).min) });
        }
    } else {
        let layer =
            stage.tiles(grid, vec![TileKind::new(image, TexelRect::new(0, 0, size.x, size.y))]);
        cells
            .into_iter()
            .for_each(|cell| stage.assets.tile_layers[layer].set(cell, Some(Tile::new(0))));
        *stage.frame.drawings[0].style_mut() = style;
    }
    stage
}

/// The furthest that any pixel is from `expected`, under some seeded cameras.
fn worst_pixel(stage: &mut Stage, cameras: u64, expected: u8) -> (u8, Option<Camera>) {
    let mut worst = (0, None);
    for seed in 0..cameras {
        let rng = &mut Rng::with_seed(seed);
        let zoom = [0.9, 0.75, 0.5, 1.0]
            .get(seed as usize)
            .copied()
            .unwrap_or(between(rng, -2.3, 2.0).exp2());
        let rotation = if seed % 2 == 1 { between(rng, -180.0, 180.0) } else { 0.0 };
        stage.camera = Camera { center: somewhere(rng) / 4.0, zoom, rotation };
        let off = stage.render().pixels.iter().map(|it| it[0].abs_diff(expected)).max().unwrap();
        worst = if off > worst.0 { (off, Some(stage.camera)) } else { worst };
    }
    worst
}

#[test]
fn no_floor_lets_the_background_through() {
    let mut faults = Vec::new();
    for (grid, as_sprites) in grids().into_iter().flat_map(|grid| [(grid, false), (grid, true)]) {
        for (filter, pixel_art) in
            [(Filter::Nearest, false), (Filter::Linear, false), (Filter::Nearest, true)]
        {
            let mut stage = floor(grid, as_sprites, Style { filter, ..Style::default() }, 255);
            stage.frame.pixel_art = pixel_art;
            let (off, camera) = worst_pixel(&mut stage, 60, FLOOR);
            // A software driver filters in 8 bits, which costs a faint rim some of its colour.
            faults.extend((off > 6).then(|| {
                format!("{off}: {grid:?} {as_sprites} {filter:?} {pixel_art} {camera:?}")
            }));
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn a_translucent_floor_is_even() {
    let half = Style { color: Color::WHITE.with_alpha(0.5), ..Style::default() };
    for (grid, as_sprites) in [(grids()[0], true), (grids()[1], false), (grids()[1], true)] {
        for (style, alpha) in [(half, 255), (Style::default(), 128)] {
            let mut stage = floor(grid, as_sprites, style, alpha);
            for (zoom, rotation) in [(0.75, 0.0), (0.5, 0.0), (1.3, 10.0)] {
                stage.camera = Camera { center: Vec2::splat(0.3), zoom, rotation };
                let picture = stage.render();
                let uneven =
                    picture.pixels.iter().filter(|it| it[0].abs_diff(FLOOR / 2) > 4).count();
                // Where the tips of four diamonds meet, a quad's edge cuts its filter short.
                assert!(
                    uneven < picture.pixels.len() / 50,
                    "{uneven}: {grid:?}, {as_sprites}, {zoom}"
                );
            }
        }
    }
}

#[test]
fn a_sprite_that_stands_alone_keeps_its_area() {
    let mut stage = Stage::empty(96, 48);
    for x in [20.0, 20.0, 60.0] {
        let square = Sprite::solid(Color::WHITE, vec2(x, 10.0), Vec2::splat(20.0));
        stage.frame.draw(Sprite { rotation: 20.0, ..square });
    }
    let picture = stage.render();
    let area: f32 =
        pixels(uvec2(48, 48)).map(|(x, y)| f32::from(picture.at(x + 48, y)[0]) / 255.0).sum();
    assert!((area - 400.0).abs() < 2.0, "{area}");
}

#[test]
fn a_painted_shadow_on_an_isometric_tile_stays_soft() {
    let mut stage = Stage::empty(32, 32);
    stage.frame.background = Color::WHITE;
    let image = stage.image(32, 32, |x, _| [0, 0, 0, if x < 16 { 255 } else { 64 }]);
    let layer = stage.tiles(grids()[1], vec![TileKind::new(image, TexelRect::new(0, 0, 32, 32))]);
    stage.assets.tile_layers[layer].set(IVec2::ZERO, Some(Tile::new(0)));
    stage.camera = Camera { center: vec2(16.0, 0.0), zoom: 0.75, rotation: 0.0 };
    assert_near(stage.render().at(22, 16), [191, 191, 191, 255], 1);
}
