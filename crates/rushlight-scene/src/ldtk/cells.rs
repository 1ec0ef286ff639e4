//! A layer's IntGrid values and tiles. Stacked tiles are dealt onto sheets with one in each cell.

use glam::{IVec2, UVec2, Vec2, uvec2, vec2};
use rushlight_core::Rect;
use rustc_hash::FxHashMap;

use super::{
    Reader,
    json::{self, LayerDef, LayerKind, SAVE_AGAIN},
    share,
};
use crate::{
    error::{Place, Result, excerpt},
    limits,
    tiled::{Cells, Content, Layer, Look, Role, TileRef},
};

/// Deals tiles so that drawing sheet by sheet looks the same as drawing tile by tile.
#[derive(Default)]
struct Dealer {
    count: usize,
    /// The sheets, in rising order, that have each nudge and opacity.
    alike: FxHashMap<[u32; 3], Vec<usize>>,
    /// The first sheet above all that touches each square of a tile's size.
    clear_from: FxHashMap<IVec2, usize>,
}

impl Dealer {
    /// The lowest fitting sheet from `lowest` up, which is a new one if it equals the count so far.
    fn sheet(&mut self, nudge: Vec2, opacity: f32, lowest: usize) -> usize {
        let alike = self.alike.entry([nudge.x, nudge.y, opacity].map(f32::to_bits)).or_default();
        let index = alike.partition_point(|&sheet| sheet < lowest);
        if index == alike.len() {
            alike.push(self.count);
            self.count += 1;
        }
        alike[index]
    }

    /// The sheet for a tile whose corner is at `corner`, measured in tiles.
    fn deal(&mut self, corner: Vec2, nudge: Vec2, opacity: f32) -> usize {
        let (low, high) = (corner.floor().as_ivec2(), corner.ceil().as_ivec2());
        let touched = [low, low.with_x(high.x), low.with_y(high.y), high];
        let lowest = touched.iter().filter_map(|it| self.clear_from.get(it)).max();
        let sheet = self.sheet(nudge, opacity, lowest.copied().unwrap_or(0));
        self.clear_from.extend(touched.map(|square| (square, sheet + 1)));
        sheet
    }
}

impl Reader<'_> {
    /// `level` is the level's box on the layer before `zoom`. LDtk shows nothing outside it.
    pub(super) fn add_cells(
        &mut self,
        layer: &json::Layer,
        def: &LayerDef,
        place: &Place,
        look: &Look,
        (level, zoom): (Rect, f32),
    ) -> Result<()> {
        let refuse = |problem: String, help: &str| {
            place.error(format!("layer `{}` {problem}", excerpt(&def.identifier))).help(help)
        };
        let count = u64::from(layer.columns) * u64::from(layer.rows);
        self.files.cells = self.files.cells.saturating_add(count);
        if self.files.cells > limits::CELLS {
            let problem = format!("brings the layers to over {} cells", limits::CELLS);
            return Err(refuse(problem, "show one `level`, or make the levels smaller"));
        }
        let side = f32::from(layer.side.get());
        let shows = |min: Vec2, size: Vec2| {
            min.cmplt(level.max).all() && (min + size).cmpgt(level.min).all()
        };
        let blank = |role, zoom_of_tiles, nudge: Vec2| Cells {
            place: place.clone(),
            side: side * zoom,
            zoom: zoom_of_tiles * zoom,
            nudge: nudge * zoom,
            clip: Rect { min: level.min * zoom, max: level.max * zoom },
            role,
            tiles: Vec::new(),
        };
        let uid = layer.tileset.or(def.tileset_def_uid).or(def.auto_tileset_def_uid);
        let tiles: Vec<_> = layer.auto_layer_tiles.iter().chain(&layer.grid_tiles).collect();
        let drawn = match uid {
            _ if tiles.is_empty() => None,
            Some(uid) => self.tilesets.drawn(uid, place, &mut self.files.warnings)?,
            None => return Err(refuse("has tiles, but no tileset".to_owned(), SAVE_AGAIN)),
        };

        let mut role = Role::Tiles;
        if let Some(&tileset) = self.tilesets.values.get(&def.uid) {
            role = Role::Dressing;
            let is_drawn = uid.is_none() || (drawn.is_none() && !tiles.is_empty());
            let mut cells = blank(Role::Values { is_drawn }, side, Vec2::ZERO);
            let values = values(layer, count).map_err(|problem| refuse(problem, SAVE_AGAIN))?;
            for (index, value) in values {
                if self.tilesets.all[tileset].picture(value).is_none() {
                    let problem = format!("holds the value {value}, which it does not define");
                    return Err(refuse(problem, SAVE_AGAIN));
                }
                let cell = uvec2(index % layer.columns, index / layer.columns).as_ivec2();
                if shows(cell.as_vec2() * side, Vec2::splat(side)) {
                    cells.tiles.push((cell, TileRef::new(tileset, value)));
                }
            }
            self.layers.push(Layer { look: look.clone(), content: Content::Cells(cells) });
        }

        // The first sheet is always the plain one, which `set_tile` writes to.
        let mut dealer = Dealer::default();
        dealer.sheet(Vec2::ZERO, 1.0, 0);
        let mut sheets = vec![(blank(role, 1.0, Vec2::ZERO), 1.0)];
        let pivot = match def.kind {
            LayerKind::Tiles => vec2(def.tile_pivot_x, def.tile_pivot_y).map(share),
            _ => Vec2::ZERO,
        };
        for (tile, (tileset, sheet)) in tiles.into_iter().filter_map(|it| Some((it, drawn?))) {
            let Some((id, rect)) = sheet.tile_at(UVec2::from(tile.src)) else {
                let name = excerpt(&self.tilesets.all[tileset].name);
                let problem = format!("has a tile from {:?}, where `{name}` has none", tile.src);
                return Err(refuse(problem, "check that the tileset's image has not shrunk"));
            };
            let (flip_x, flip_y) = (tile.flips & 1 != 0, tile.flips & 2 != 0);
            let (px, size) = (IVec2::from(tile.px).as_vec2(), rect.size.as_vec2());
            // LDtk mirrors a tile about the middle of its cell.
            let anchor = Vec2::select([flip_x, flip_y].into(), 1.0 - pivot, pivot);
            let corner = px + anchor * (side - size);
            if !shows(corner, size) {
                continue;
            }
            let cell = (px / side).round();
            // A map's tiles stand on the bottom left corner of their cells.
            let nudge = corner - cell * side + vec2(0.0, size.y - side);
            let opacity = share(tile.opacity.unwrap_or(1.0));
            let index = dealer.deal(corner / sheet.tile.as_vec2(), nudge, opacity);
            if index == sheets.len() {
                sheets.push((blank(role, 1.0, nudge), opacity));
            }
            let tile = TileRef { flip_x, flip_y, ..TileRef::new(tileset, id) };
            sheets[index].0.tiles.push((cell.as_ivec2(), tile));
        }
        self.layers.extend(sheets.into_iter().map(|(cells, opacity)| Layer {
            look: Look { tint: look.tint.with_w(look.tint.w * opacity), ..look.clone() },
            content: Content::Cells(cells),
        }));
        Ok(())
    }
}

/// The index and the value of each cell that has one, in a layer of `count` cells.
fn values(layer: &json::Layer, count: u64) -> Result<Vec<(u32, u32)>, String> {
    let mut values: Vec<_> = match (&layer.int_grid_csv, &layer.int_grid) {
        (Some(csv), _) if csv.len() as u64 != count => {
            return Err(format!("has {count} cells, but {} values", csv.len()));
        }
        (Some(csv), _) => (0..).zip(csv.iter().copied()).collect(),
        (None, Some(old)) => {
            old.iter().map(|it| (it.coord_id, 1u32.saturating_add_signed(it.v))).collect()
        }
        (None, None) => return Err("has no `intGridCsv`".to_owned()),
    };
    values.retain(|&(_, value)| value != 0);
    match values.iter().find(|&&(index, _)| u64::from(index) >= count) {
        Some((index, _)) => Err(format!("has {count} cells, but a value for cell {index}")),
        None => Ok(values),
    }
}
