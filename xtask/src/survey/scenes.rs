//! Scenes that each stretch one thing, and that nothing has been tuned to.

use std::{fmt::Write, ops::Range};

use fastrand::Rng;

use crate::canvas::Canvas;

/// The side of the great map in tiles, and of a tile in pixels.
const MAP_SIDE: u32 = 1000;
const TILE: u32 = 16;
/// The usual size of a picture.
pub const VIEW: [u32; 2] = [1280, 720];

/// A scene file that is being written.
pub struct Text {
    text: String,
    size: [u32; 2],
    rng: Rng,
    /// The side of the square of views that things are spread over, from the first on.
    spread: f64,
}

impl Text {
    /// Nothing yet, in dim light.
    pub fn new(size: [u32; 2]) -> Self {
        let text = format!("size = {size:?}\nambient = \"#333\"\n");
        Self { text, size, rng: Rng::with_seed(11), spread: 1.0 }
    }

    pub fn floor() -> Self {
        Self::floor_of(VIEW)
    }

    pub fn floor_of(size: [u32; 2]) -> Self {
        let mut floor = Self::new(size);
        let _ = writeln!(floor.text, "[[sprite]]\nsize = {size:?}\nz = -1");
        floor
    }

    /// Spreads what follows over this many views' area, of which one is seen.
    pub fn over(self, views: f64) -> Self {
        Self { spread: views.sqrt(), ..self }
    }

    /// Adds tables. In `keys`, `HERE` becomes a place, and `ASTIR` a small orbit around it. `SPOT`
    /// is the nearest whole pixel, and `HOP` goes from one side of that to the other in each frame.
    pub fn add(mut self, count: usize, table: &str, keys: &str) -> Self {
        let hop = "{ base = SPOT, orbit = 2, period = 0.0333333333 }";
        let keys = keys.replace("HOP", hop);
        for _ in 0..count {
            let place = self.size.map(|side| f64::from(side) * self.spread * self.rng.f64());
            let orbit =
                format!("{{ base = HERE, orbit = 3, period = 2, phase = {:.3} }}", self.rng.f64());
            let keys = keys.replace("ASTIR", &orbit).replace("HERE", &format!("{place:.2?}"));
            let [x, y] = place.map(|number| format!("{number:.0}"));
            let keys = keys.replace("SPOT_X", &x).replace("SPOT_Y", &y);
            let keys = keys.replace("SPOT", &format!("[{x}, {y}]"));
            let _ = writeln!(self.text, "{table}\n{}", keys.replace("; ", "\n"));
        }
        self
    }

    /// Soft lights of reach 200 that move.
    pub fn lights(self, count: usize, keys: &str) -> Self {
        let keys = format!("position = ASTIR; intensity = 0.2; {keys}");
        self.add(count, "[[light]]", &keys)
    }

    pub fn boxes(self, count: usize, keys: &str) -> Self {
        self.add(count, "[[occluder]]", &format!("rect = [0, 0, 18, 16]; position = HERE; {keys}"))
    }

    pub fn finish(self) -> String {
        self.text
    }
}

/// A ragged bush with gaps in it, 48 texels wide.
pub fn bush() -> Canvas {
    let rng = &mut Rng::with_seed(5);
    let leaves: Vec<[i32; 2]> =
        (0..46).map(|_| [(); 2].map(|()| rng.i32(2..23) + rng.i32(2..23))).collect();
    Canvas::from_fn(48, 48, |x, y| {
        let is_leaf = leaves.iter().any(|[left, top]| (x - left).pow(2) + (y - top).pow(2) < 14);
        [70, 150, 60, if is_leaf { 255 } else { 0 }]
    })
}

/// A floor tile and a wall tile.
pub fn tiles() -> Canvas {
    Canvas::from_fn(2 * TILE as i32, TILE as i32, |x, y| {
        let level = if x < TILE as i32 { 200 } else { 120 } - ((x ^ y) & 3) as u8 * 8;
        [level, level, level, 255]
    })
}

/// The whole of the great map: 50,000 pillars of four edges, and 10,000 flickering lights.
pub const WHOLE_MAP: Range<u32> = 0..MAP_SIDE;
/// All of it that can act on [`map_scene`]'s view.
pub const MIDDLE_OF_MAP: Range<u32> = 440..560;

/// The part of the great map in these columns and rows, as a Tiled file.
pub fn map(part: Range<u32>) -> String {
    let cells = || part.clone().flat_map(|y| part.clone().map(move |x| (x, y)));
    let dice = |(x, y): (u32, u32)| Rng::with_seed(u64::from(y * MAP_SIDE + x)).u32(..100);
    let is_pillar = |cell @ (x, y): (u32, u32)| x % 2 + y % 2 == 0 && dice(cell) < 20;
    let has_light = |&(x, y): &(u32, u32)| x % 2 + y % 2 == 2 && dice((x, y)) < 4;
    let side = part.len();
    let layer = |name: &str, tile: &dyn Fn((u32, u32)) -> &'static str| {
        let data = cells().map(tile).collect::<Vec<_>>().join(",");
        format!(
            r#"<layer name="{name}" width="{side}" height="{side}"><data encoding="csv">{data}</data></layer>"#
        )
    };
    let floor = layer("Floor", &|_| "1");
    let walls = layer("Walls", &|cell| if is_pillar(cell) { "2" } else { "0" });
    let light = |(x, y): (u32, u32)| {
        let [x, y] = [x, y].map(|cell| (cell - part.start) * TILE + TILE / 2);
        format!(
            r#"<object type="light" x="{x}" y="{y}"><properties><property name="radius" value="4"/>
<property name="intensity" value="{{ base = 0.5, flicker = 0.1, rate = 8 }}"/></properties><point/></object>"#
        )
    };
    let lights: String = cells().filter(has_light).map(light).collect();
    format!(
        r#"<map version="1.10" orientation="orthogonal" width="{side}" height="{side}" tilewidth="{TILE}" tileheight="{TILE}">
<tileset firstgid="1" name="tiles" tilewidth="{TILE}" tileheight="{TILE}" tilecount="2" columns="2"><image source="tiles.png" width="32" height="16"/></tileset>
{floor}{walls}<objectgroup name="Lights">{lights}</objectgroup></map>"#
    )
}

/// Looks at the middle of the great map, or of a part of it.
pub fn map_scene(file: &str, part: Range<u32>, size: [u32; 2]) -> String {
    let (middle, corner) = (MAP_SIDE * TILE / 2, part.start * TILE);
    format!(
        "size = {size:?}\n[camera]\ncenter = [{middle}, {middle}]\n\
         [[map]]\nfile = {file:?}\nposition = [{corner}, {corner}]\noccluders = [\"Walls\"]\n"
    )
}
