//! Writes a map and its tileset in Tiled's XML formats.

use std::fmt::{self, Write};

use super::paint::{CLEAR, TILE};
use crate::canvas::Canvas;

const COLUMNS: usize = 16;
const XML: &str = r#"<?xml version="1.0" encoding="UTF-8"?>"#;

#[derive(PartialEq)]
pub struct Tile {
    pub frames: Vec<Canvas>,
    pub frame_ms: u32,
    /// The corners of its collision shape, as Tiled writes them, or nothing.
    pub outline: &'static str,
    pub light: Option<Light>,
    /// How far above its bottom edge it stands.
    pub foot: Option<i32>,
}

#[derive(PartialEq)]
pub struct Light {
    pub at: [i32; 2],
    pub color: &'static str,
    pub intensity: f32,
    pub flicker: f32,
    pub reach: i32,
    pub radius: i32,
}

impl Tile {
    pub fn animated(frames: impl IntoIterator<Item = Canvas>, frame_ms: u32) -> Self {
        let frames = frames.into_iter().collect();
        Self { frames, frame_ms, outline: "", light: None, foot: None }
    }

    fn write_details(&self, id: usize, xml: &mut String) -> fmt::Result {
        if let Some(foot) = self.foot {
            let property = format!(r#"<property name="foot" type="int" value="{foot}"/>"#);
            writeln!(xml, "  <properties>{property}</properties>")?;
        }
        if !self.outline.is_empty() {
            writeln!(xml, r#"  <objectgroup><object id="1" x="0" y="0">"#)?;
            writeln!(xml, r#"   <polygon points="{}"/>"#, self.outline)?;
            writeln!(xml, "  </object></objectgroup>")?;
        }
        if let Some(light) = &self.light {
            light.write(xml)?;
        }
        if self.frames.len() > 1 {
            writeln!(xml, "  <animation>")?;
            for frame in id..id + self.frames.len() {
                writeln!(xml, r#"   <frame tileid="{frame}" duration="{}"/>"#, self.frame_ms)?;
            }
            writeln!(xml, "  </animation>")?;
        }
        Ok(())
    }
}

impl From<Canvas> for Tile {
    fn from(picture: Canvas) -> Self {
        Self::animated([picture], 0)
    }
}

impl Light {
    /// A point of class `light` among the tile's collision objects.
    fn write(&self, xml: &mut String) -> fmt::Result {
        let Self { at: [x, y], color, intensity, flicker, reach, radius } = self;
        writeln!(xml, r#"  <objectgroup><object id="1" type="light" x="{x}" y="{y}">"#)?;
        writeln!(xml, "   <properties>")?;
        let mut property = |name: &str, kind: &str, value: &dyn fmt::Display| {
            writeln!(xml, r#"    <property name="{name}" type="{kind}" value="{value}"/>"#)
        };
        property("color", "color", &color.replace('#', "#ff"))?;
        if *flicker > 0.0 {
            let moving = format!("{{ base = {intensity}, flicker = {flicker:.2}, rate = 7 }}");
            property("intensity", "string", &moving)?;
        } else {
            property("intensity", "float", intensity)?;
        }
        property("radius", "float", radius)?;
        property("reach", "float", reach)?;
        writeln!(xml, "   </properties>\n   <point/>\n  </object></objectgroup>")
    }
}

/// Each distinct tile once, with the frames of an animation side by side.
#[derive(Default)]
pub struct Tileset {
    name: &'static str,
    tiles: Vec<(usize, Tile)>,
    cell_count: usize,
}

impl Tileset {
    pub fn new(name: &'static str) -> Self {
        Self { name, ..Self::default() }
    }

    /// The tile's id. It is added if it is new.
    fn id_of(&mut self, tile: Tile) -> usize {
        if let Some((id, _)) = self.tiles.iter().find(|(_, known)| *known == tile) {
            return *id;
        }
        let id = self.cell_count;
        self.cell_count += tile.frames.len();
        self.tiles.push((id, tile));
        id
    }

    /// In tiles.
    fn rows(&self) -> usize {
        self.cell_count.div_ceil(COLUMNS)
    }

    /// All tiles are as large as the first.
    fn tile_size(&self) -> [i32; 2] {
        let first = self.tiles.first().map(|(_, tile)| &tile.frames[0]);
        first.map_or([TILE; 2], |picture| [picture.width(), picture.height()])
    }

    fn sheet_size(&self) -> [i32; 2] {
        let [wide, high] = self.tile_size();
        [COLUMNS as i32 * wide, self.rows() as i32 * high]
    }

    pub fn to_sheet(&self) -> Canvas {
        let cells: Vec<&Canvas> = self.tiles.iter().flat_map(|(_, tile)| &tile.frames).collect();
        let ([width, height], [wide, high]) = (self.sheet_size(), self.tile_size());
        Canvas::from_fn(width, height, |x, y| {
            let cell = cells.get((y / high) as usize * COLUMNS + (x / wide) as usize);
            cell.map_or(CLEAR, |cell| cell.at(x % wide, y % high))
        })
    }

    pub fn to_tsx(&self) -> Result<String, fmt::Error> {
        let ([width, height], count) = (self.sheet_size(), self.rows() * COLUMNS);
        let (name, [wide, high]) = (self.name, self.tile_size());
        let mut xml = format!(
            r#"{XML}
<tileset version="1.10" name="{name}" tilewidth="{wide}" tileheight="{high}" tilecount="{count}" columns="{COLUMNS}">
 <image source="tiles.png" width="{width}" height="{height}"/>
"#
        );
        for (id, tile) in &self.tiles {
            let mut details = String::new();
            tile.write_details(*id, &mut details)?;
            if !details.is_empty() {
                writeln!(xml, " <tile id=\"{id}\">\n{details} </tile>")?;
            }
        }
        Ok(xml + "</tileset>\n")
    }
}

pub struct Map {
    pub tileset: Tileset,
    /// Its cells are then twice as wide as they are high.
    pub is_isometric: bool,
    width: i32,
    height: i32,
    /// Each layer's name, and its cells as CSV.
    layers: Vec<(&'static str, String)>,
}

impl Map {
    pub fn new(name: &'static str, width: i32, height: i32) -> Self {
        Self { tileset: Tileset::new(name), is_isometric: false, width, height, layers: Vec::new() }
    }

    pub fn add_layer(&mut self, name: &'static str, tile_at: impl Fn(i32, i32) -> Option<Tile>) {
        let mut cell = |x, y| tile_at(x, y).map_or(0, |tile| self.tileset.id_of(tile) + 1);
        let row = |y| (0..self.width).map(|x| cell(x, y).to_string()).collect::<Vec<_>>().join(",");
        let rows: Vec<String> = (0..self.height).map(row).collect();
        self.layers.push((name, rows.join(",\n")));
    }

    pub fn to_tmx(&self) -> Result<String, fmt::Error> {
        let size = format!(r#"width="{}" height="{}""#, self.width, self.height);
        let next_layer = self.layers.len() + 1;
        let (orientation, wide) =
            if self.is_isometric { ("isometric", 2 * TILE) } else { ("orthogonal", TILE) };
        let mut xml = format!(
            r#"{XML}
<map version="1.10" orientation="{orientation}" renderorder="right-down" {size} tilewidth="{wide}" tileheight="{TILE}" infinite="0" nextlayerid="{next_layer}" nextobjectid="1">
 <tileset firstgid="1" source="tiles.tsx"/>
"#
        );
        for ((name, cells), id) in self.layers.iter().zip(1..) {
            writeln!(xml, r#" <layer id="{id}" name="{name}" {size}>"#)?;
            writeln!(xml, "  <data encoding=\"csv\">\n{cells}\n</data>\n </layer>")?;
        }
        Ok(xml + "</map>\n")
    }
}
