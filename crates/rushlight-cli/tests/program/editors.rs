//! What covers what in a Tiled map, where the editor and its `tmxrasterizer` differ.

use crate::sandbox::{Png, Sandbox};

const COLORS: [[u8; 4]; 4] = [[255, 0, 0, 255], [0, 0, 255, 255], [0, 255, 0, 255], [255; 4]];
const RED: [u8; 4] = COLORS[0];
const BLUE: [u8; 4] = COLORS[1];

/// A map of 2×2 cells of 16 px. Its tiles are 32 px squares of the four colours.
fn picture(attributes: &str, layers: &str) -> Png {
    let sandbox = Sandbox::with_scene("");
    let sheet = image::RgbaImage::from_fn(128, 32, |x, _| COLORS[x as usize / 32].into());
    sheet.save(sandbox.path("sheet.png")).unwrap();
    let map = format!(
        "<map {attributes} width='2' height='2' tilewidth='16' tileheight='16'>
        <tileset firstgid='1' tilewidth='32' tileheight='32'><image source='sheet.png'/></tileset>
        {layers}</map>"
    );
    sandbox.write("map.tmx", map);
    sandbox.run("render map.tmx -o out.png").succeeds();
    sandbox.png("out.png")
}

fn layer(attributes: &str, csv: &str) -> String {
    format!("<layer {attributes}><data encoding='csv'>{csv}</data></layer>")
}

#[test]
fn objects_are_sorted_by_where_they_are_on_screen() {
    // Red has the lesser y in the file, and the greater on screen.
    let objects =
        "<objectgroup><object gid='1' x='14' y='28'/><object gid='2' x='6' y='30'/></objectgroup>";
    for grid in ["orientation='isometric'", "orientation='oblique' skewy='8'"] {
        assert_eq!(picture(grid, objects).at(16, 12), RED, "{grid}");
        let by_index = objects.replace("<objectgroup", "<objectgroup draworder='index'");
        assert_eq!(picture(grid, &by_index).at(16, 12), BLUE, "{grid}");
    }
    assert_eq!(picture("orientation='orthogonal'", objects).at(16, 12), BLUE);
}

#[test]
fn an_oblique_map_has_each_render_order() {
    for (order, last) in [("right-down", 3), ("left-down", 2), ("right-up", 1), ("left-up", 0)] {
        let grid = format!("orientation='oblique' skewx='2' skewy='1' renderorder='{order}'");
        assert_eq!(picture(&grid, &layer("", "1,2,3,4")).at(26, 8), COLORS[last], "{order}");
    }
}

#[test]
fn an_oblique_tile_stands_on_the_bottom_left_corner_of_its_cell() {
    let picture = picture("orientation='oblique' skewx='6'", &layer("", "1,0,0,0"));
    assert_eq!([5, 6, 37, 38].map(|x| picture.at(x, 8) == RED), [false, true, true, false]);
}

#[test]
fn a_layers_blend_mode_counts_and_its_groups_does_not() {
    let over_red = |of_group: &str, of_layer: &str| {
        let group = format!("<group {of_group}>{}</group>", layer(of_layer, "2,0,0,0"));
        picture("orientation='orthogonal'", &(layer("", "1,0,0,0") + &group)).at(8, 8)
    };
    assert_eq!(over_red("mode='add'", ""), BLUE);
    assert_eq!(over_red("mode='multiply'", "mode='add'"), [255, 0, 255, 255]);
}
