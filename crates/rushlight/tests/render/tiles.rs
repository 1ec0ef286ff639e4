//! Tile layers.

use rushlight::*;

use crate::stage::*;

/// A square map of green tiles whose neighbours in the sheet are magenta. Kind 1 is magenta.
fn meadow(stage: &mut Stage, side: u32) -> TileLayerId {
    let in_cell = |at| (16..32).contains(&at);
    let sheet = stage.image(48, 48, |x, y| {
        if in_cell(x) && in_cell(y) { [0, 255, 0, 255] } else { [255, 0, 255, 255] }
    });
    let kinds = [16, 0].map(|at| TileKind::new(sheet, TexelRect::new(at, at, 16, 16)));
    let layer = stage.tiles(Grid::orthogonal(Vec2::splat(16.0)), kinds.into());
    for (x, y) in pixels(UVec2::splat(side)) {
        stage.assets.tile_layers[layer].set(uvec2(x, y).as_ivec2() - 20, Some(Tile::new(0)));
    }
    layer
}

#[test]
fn no_magenta_and_no_gap_at_any_zoom() {
    let mut stage = Stage::empty(120, 90);
    meadow(&mut stage, 100);
    let rng = &mut fastrand::Rng::with_seed(1);
    for round in 0..40 {
        let Drawing::Tiles(tiles) = &mut stage.frame.drawings[0] else { unreachable!() };
        tiles.style.filter = if round % 2 == 0 { Filter::Nearest } else { Filter::Linear };
        stage.camera = Camera {
            center: vec2(rng.f32(), rng.f32()) * 200.0 + 200.0,
            zoom: 0.2 + rng.f32().powi(2) * 4.0,
            rotation: if round % 3 == 0 { rng.f32() * 360.0 } else { 0.0 },
        };
        assert!(
            stage.render().pixels.iter().all(|&pixel| pixel == [0, 255, 0, 255]),
            "{:?}",
            stage.camera
        );
    }
}

#[test]
fn cost_follows_the_view_and_the_change_but_not_the_map() {
    let costs = [60, 600].map(|side| {
        let mut stage = Stage::empty(64, 64);
        let layer = meadow(&mut stage, side);
        let mut gpu = gpu();
        let mut stats = |stage: &Stage| stage.stats_on(&mut gpu);
        stats(&stage);
        let still = stats(&stage);
        stage.assets.tile_layers[layer].set(ivec2(1, 2), Some(Tile::new(1)));
        let changed = stats(&stage);
        drop(gpu);
        assert_eq!(changed.uploaded_bytes - still.uploaded_bytes, 4 * Strip::LENGTH as u64);
        assert_eq!(stage.render().at(20, 40), [255, 0, 255, 255]);
        stage.assets.tile_layers[layer].set(ivec2(1, 2), None);
        assert_eq!(stage.render().at(20, 40), [0, 0, 0, 255]);
        (still, changed)
    });
    assert_eq!(costs[0], costs[1]);
}

#[test]
fn all_eight_flips_of_a_tile_that_is_not_square() {
    let texel = |x: u32, y: u32| [x as u8 * 60, y as u8 * 100, 255, 255];
    for pose in 0..8 {
        let mut stage = Stage::empty(4, 4);
        let image = stage.image(3, 2, texel);
        let kind = TileKind::new(image, TexelRect::new(0, 0, 3, 2));
        let layer = stage.tiles(Grid::orthogonal(Vec2::splat(4.0)), vec![kind]);
        let tile = Tile {
            transpose: pose & 1 != 0,
            flip_x: pose & 2 != 0,
            flip_y: pose & 4 != 0,
            ..Tile::new(0)
        };
        stage.assets.tile_layers[layer].set(IVec2::ZERO, Some(tile));
        assert_eq!(stage.assets.tile_layers[layer].get(IVec2::ZERO), Some(tile));
        let picture = stage.render();
        let size = if tile.transpose { uvec2(2, 3) } else { uvec2(3, 2) };
        for (x, y) in pixels(size) {
            let u = if tile.flip_x { size.x - 1 - x } else { x };
            let v = if tile.flip_y { size.y - 1 - y } else { y };
            let expected = if tile.transpose { texel(v, u) } else { texel(u, v) };
            assert_eq!(picture.at(x, 4 - size.y + y), expected, "{tile:?}");
        }
    }
}

#[test]
fn tall_tiles_overlap_in_screen_order_in_every_layout() {
    let hexagonal = |stagger, shifted| Layout::Hexagonal { stagger, shifted, side: 4.0 };
    for layout in [
        Grid::orthogonal(Vec2::ONE).layout,
        Layout::Isometric,
        hexagonal(Axis::X, Parity::Even),
        hexagonal(Axis::X, Parity::Odd),
        hexagonal(Axis::Y, Parity::Even),
        hexagonal(Axis::Y, Parity::Odd),
    ] {
        let grid = Grid { cell_size: Vec2::splat(8.0), layout };
        let mut stage = Stage::empty(60, 60);
        stage.camera.center = Vec2::ZERO;
        let images = [0, 100, 200]
            .map(|red| stage.image(12, 20, |x, y| [red, x as u8 * 20, y as u8 * 12, 200]));
        let kinds = images.map(|image| TileKind::new(image, TexelRect::new(0, 0, 12, 20)));
        let layer = stage.tiles(grid, kinds.into());
        let mut sprites = Vec::new();
        for (x, y) in pixels(uvec2(40, 40)) {
            let (cell, kind) = (uvec2(x, y).as_ivec2() - 20, (x + 2 * y) % 3);
            stage.assets.tile_layers[layer].set(cell, Some(Tile::new(kind)));
            sprites.push(Sprite::new(
                images[kind as usize],
                grid.cell_bounds(cell).min - vec2(0.0, 12.0),
            ));
        }
        let as_tiles = stage.render();
        sprites.sort_by_key(|sprite| (sprite.position.y as i32, sprite.position.x as i32));
        stage.frame.drawings = sprites.into_iter().map(Drawing::from).collect();
        assert_eq!(as_tiles, stage.render(), "{layout:?}");
    }
}

#[test]
fn animated_tiles_follow_the_frames_time() {
    let mut stage = Stage::empty(16, 16);
    let layer = meadow(&mut stage, 21);
    let tileset = stage.assets.tile_layers[layer].tileset();
    stage.assets.tilesets[tileset].kinds[0].animation =
        vec![TileFrame { kind: 0, seconds: 0.1 }, TileFrame { kind: 1, seconds: 0.2 }];
    for (time, red) in [(0.0, 0), (0.1, 255), (0.29, 255), (0.3, 0), (-0.05, 255)] {
        stage.frame.time = time;
        assert_eq!(stage.render().at(8, 8)[0], red, "at {time} s");
    }
}
