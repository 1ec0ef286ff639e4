//! What of an LDtk project its levels show.

use rushlight_core::{Rect, TexelRect, ivec2, vec2};
use rushlight_scene::{MapTile, Scene};
use serde_json::{Value, json};

use crate::{
    ldtk::load,
    support::{assert_refused, frame_at, tile_layers},
};

/// Where each tile in the first row is drawn, and the texels that it shows.
fn drawn(scene: &Scene) -> Vec<(Rect, TexelRect)> {
    let (assets, mut drawn) = (scene.assets(), Vec::new());
    for placed in tile_layers(&frame_at(scene, 0.0)) {
        let layer = &assets.tile_layers[placed.layer];
        for cell in (-2..7).map(|x| ivec2(x, 0)) {
            let Some(tile) = layer.get(cell) else { continue };
            let kind = &assets.tilesets[layer.tileset()].kinds[tile.kind as usize];
            let place = kind.layer_from_texel(layer.grid(), cell, tile);
            let corners = [vec2(0.0, 0.0), kind.rect.size.as_vec2()]
                .map(|it| place.transform_point2(it).round());
            drawn.push((Rect::around(corners).moved(placed.position), kind.rect));
        }
    }
    drawn
}

fn with_tiles(tiles: Value) -> (&'static str, Value) {
    ("/levels/0/layerInstances/2/gridTiles", tiles)
}

const NO_COLOURS: &str = "map.0.layers.Walls.visible=false";

#[test]
fn tiles_are_cut_off_at_the_edges_of_their_level() {
    let tile = |x: i32, y: i32, flips: u8| json!([{ "px": [x, y], "src": [16, 0], "f": flips }]);
    for (tiles, expected) in [
        (tile(48, 0, 0), Some(([48, 0, 16, 16], [16, 0, 16, 16]))),
        (tile(64, 0, 0), None),
        (tile(-16, 0, 0), None),
        (tile(54, 0, 0), Some(([54, 0, 10, 16], [16, 0, 10, 16]))),
        (tile(54, 0, 1), Some(([54, 0, 10, 16], [22, 0, 10, 16]))),
        (tile(-3, -5, 0), Some(([0, 0, 13, 11], [19, 5, 13, 11]))),
        (tile(-3, -5, 3), Some(([0, 0, 13, 11], [16, 0, 13, 11]))),
    ] {
        let expected = expected.map(|(place, [x, y, width, height]): ([u8; 4], _)| {
            let [left, top, across, down] = place.map(f32::from);
            (Rect::new(left, top, across, down), TexelRect::new(x, y, width, height))
        });
        let scene = load(&[with_tiles(tiles.clone())], &[NO_COLOURS]).unwrap();
        assert_eq!(drawn(&scene), Vec::from_iter(expected), "{tiles}");
    }
}

#[test]
fn the_edge_is_the_levels_whatever_the_layers_offset_and_scale() {
    let changes = [
        with_tiles(json!([{ "px": [48, 0], "src": [0, 0] }])),
        ("/levels/0/layerInstances/2/__pxTotalOffsetX", json!(4)),
        ("/defs/layers/2/parallaxFactorX", json!(0.5)),
        ("/defs/layers/2/parallaxScaling", json!(true)),
    ];
    let kept = TexelRect::new(0, 0, 12, 16);
    assert_eq!(
        drawn(&load(&changes[..2], &[NO_COLOURS]).unwrap()),
        [(Rect::new(52.0, 0.0, 12.0, 16.0), kept)]
    );
    assert_eq!(
        drawn(&load(&changes, &[NO_COLOURS]).unwrap()),
        [(Rect::new(42.0, 0.0, 6.0, 8.0), kept)]
    );
}

#[test]
fn values_and_walls_end_with_their_level_too() {
    let changes =
        [("/levels/0/pxWid", json!(56)), with_tiles(json!([{ "px": [48, 0], "src": [0, 0] }]))];
    for filter in ["'Walls'", "'Floor'", "{ layer = 'Floor', shape = 'alpha' }"] {
        let mut scene = load(&changes, &[&format!("map.0.occluders=[{filter}]")]).unwrap();
        scene.set_tile(0, "Walls", ivec2(3, 0), Some(MapTile::new("Walls", 3))).unwrap();
        let is_wall = |x| frame_at(&scene, 0.0).is_in_wall(vec2(x, 8.0), scene.assets());
        assert_eq!([55.0, 57.0].map(is_wall), [true, false], "{filter}");
        assert_eq!(drawn(&scene).last().unwrap().0, Rect::new(48.0, 0.0, 8.0, 16.0));
    }
}

#[test]
fn a_tileset_need_only_exist_if_it_is_used() {
    let gone = ("/defs/tilesets/0/relPath", json!("gone.png"));
    let no_door = ("/levels/0/layerInstances/0/entityInstances", json!([]));
    let mut scene = load(&[gone.clone(), no_door.clone(), with_tiles(json!([]))], &[]).unwrap();
    assert_eq!((drawn(&scene).len(), scene.warnings()), (3, &[][..]));
    let error =
        scene.set_tile(0, "Floor", ivec2(0, 0), Some(MapTile::new("Sheet", 0))).unwrap_err();
    assert!(error.to_string().contains("gone.png"), "{error}");
    for other in [no_door, with_tiles(json!([]))] {
        assert_refused(load(&[gone.clone(), other], &[]), &["a.ldtk:", "gone.png"]);
    }
}
