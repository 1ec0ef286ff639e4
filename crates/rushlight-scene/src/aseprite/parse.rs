//! Reads the header, frames and chunks of a file.

use std::{path::Path, sync::Arc};

use glam::IVec2;
use rustc_hash::FxHashMap;

use super::{
    Aseprite, Cel, Depth, Frame, Grid, Layer, LayerKind, Spent, Tag, TileBits, Tileset,
    blend::Mode,
    bytes::{Bytes, Result},
};
use crate::{animation::Direction, error::excerpt, files::FileError, limits};

struct Parser<'a> {
    file: Aseprite,
    /// The frame being read.
    frame: Frame,
    /// The groups that the next layer may lie in, outermost first.
    groups: Vec<usize>,
    has_layer_opacity: bool,
    has_new_palette: bool,
    spent: &'a mut Spent,
}

impl Aseprite {
    pub fn parse(
        path: &Path,
        bytes: &[u8],
        spent: &mut Spent,
    ) -> std::result::Result<Self, FileError> {
        let mut place = "the header".to_owned();
        read(path, Bytes::new(bytes), spent, &mut place)
            .map_err(|flaw| FileError::new(path, format!("in {place}, {}", flaw.cause), flaw.help))
    }
}

fn read(path: &Path, mut bytes: Bytes, spent: &mut Spent, place: &mut String) -> Result<Aseprite> {
    bytes.take(4)?;
    if bytes.word()? != 0xa5e0 {
        return Err(bytes.flaw("the mark of an Aseprite file is missing"));
    }
    let (count, size, bits) = (bytes.word()?, bytes.size()?.as_uvec2(), bytes.word()?);
    if count == 0 || size.min_element() == 0 {
        return Err(bytes.flaw("the sprite is empty"));
    }
    if size.max_element() > limits::IMAGE_SIDE {
        let cause = format!("it is {}×{}, over {} a side", size.x, size.y, limits::IMAGE_SIDE);
        return Err(bytes.too_large(cause));
    }
    let (flags, default_duration) = (bytes.dword()?, bytes.word()?);
    bytes.take(8)?;
    let [transparent, .., pixel_width, pixel_height] = bytes.array::<8>()?;
    let depth = match bits {
        8 => Depth::Indexed { transparent },
        16 => Depth::Gray,
        32 => Depth::Rgba,
        _ => return Err(bytes.flaw(format!("a pixel has {bits} bits, not 8, 16 or 32"))),
    };
    bytes.take(92)?;
    let mut parser = Parser {
        file: Aseprite {
            path: path.to_owned(),
            size,
            has_square_pixels: pixel_width == pixel_height || pixel_width.min(pixel_height) == 0,
            frames: Vec::new(),
            depth,
            isolates_groups: flags & 2 != 0,
            layers: Vec::new(),
            tags: Vec::new(),
            tilesets: FxHashMap::default(),
        },
        frame: Frame { seconds: 0.0, palette: Arc::new([[0; 4]; 256]), cels: FxHashMap::default() },
        groups: Vec::new(),
        has_layer_opacity: flags & 1 != 0,
        has_new_palette: false,
        spent,
    };
    for index in 0..count {
        *place = format!("frame {index}");
        parser.frame(bytes.block()?, default_duration, count)?;
    }
    Ok(parser.file)
}

fn area(size: IVec2) -> u64 {
    size.as_u64vec2().element_product()
}

impl Parser<'_> {
    fn frame(&mut self, mut bytes: Bytes, default_duration: u16, frames: u16) -> Result<()> {
        if bytes.word()? != 0xf1fa {
            return Err(bytes.flaw("the mark of a frame is missing"));
        }
        let (old_count, duration, _) = (bytes.word()?, bytes.word()?, bytes.word()?);
        let count = match bytes.dword()? {
            0 => old_count.into(),
            count => count,
        };
        for _ in 0..count {
            let mut chunk = bytes.block()?;
            match chunk.word()? {
                0x0004 if !self.has_new_palette => self.old_palette(chunk, |value| value)?,
                0x0011 if !self.has_new_palette => self.old_palette(chunk, |v| v << 2 | v >> 4)?,
                0x2004 => self.layer(chunk)?,
                0x2005 => self.cel(chunk)?,
                0x2018 => self.tags(chunk, frames)?,
                0x2019 => self.palette(chunk)?,
                0x2023 => self.tileset(chunk)?,
                // Slices, user data and the like draw nothing.
                _ => {}
            }
        }
        let milliseconds = if duration == 0 { default_duration.max(1) } else { duration };
        self.file.frames.push(Frame {
            seconds: f64::from(milliseconds) / 1000.0,
            palette: Arc::clone(&self.frame.palette),
            cels: std::mem::take(&mut self.frame.cels),
        });
        Ok(())
    }

    fn set_color(&mut self, index: usize, color: [u8; 4]) {
        // A pixel is one byte, so it cannot name the later entries.
        if let Some(entry) = Arc::make_mut(&mut self.frame.palette).get_mut(index) {
            *entry = color;
        }
    }

    fn old_palette(&mut self, mut bytes: Bytes, widen: fn(u8) -> u8) -> Result<()> {
        let mut index = 0;
        for _ in 0..bytes.word()? {
            index += usize::from(bytes.byte()?);
            // A count of 0 means 256.
            for _ in 0..=bytes.byte()?.wrapping_sub(1) {
                let [red, green, blue] = bytes.array()?.map(widen);
                self.set_color(index, [red, green, blue, 255]);
                index += 1;
            }
        }
        Ok(())
    }

    fn palette(&mut self, mut bytes: Bytes) -> Result<()> {
        self.has_new_palette = true;
        let (_, first, last) = (bytes.dword()?, bytes.dword()?, bytes.dword()?);
        bytes.take(8)?;
        for index in first..=last {
            let has_name = bytes.word()? & 1 != 0;
            self.set_color(index as usize, bytes.array()?);
            if has_name {
                bytes.text()?;
            }
        }
        Ok(())
    }

    fn layer(&mut self, mut bytes: Bytes) -> Result<()> {
        let (flags, kind, level) = (bytes.word()?, bytes.word()?, usize::from(bytes.word()?));
        bytes.take(4)?;
        let (mode, [opacity, ..], name) = (bytes.word()?, bytes.array::<4>()?, bytes.text()?);
        let flaw = |bytes: &Bytes, cause: String| {
            bytes.flaw(format!("the layer {:?} {cause}", excerpt(&name)))
        };
        let kind = match kind {
            0 => LayerKind::Image,
            1 => LayerKind::Group,
            2 => LayerKind::Tilemap { tileset: bytes.dword()? },
            _ => return Err(flaw(&bytes, format!("is of the unknown kind {kind}"))),
        };
        let mode = Mode::numbered(mode)
            .ok_or_else(|| flaw(&bytes, format!("has the unknown blend mode {mode}")))?;
        if level > self.groups.len() {
            return Err(flaw(&bytes, "lies in a group that is missing".to_owned()));
        }
        if level > limits::NESTING || self.file.layers.len() > usize::from(u16::MAX) {
            let cause = format!("layers nest over {} deep, or are over 65536", limits::NESTING);
            return Err(bytes.too_large(cause));
        }
        self.groups.truncate(level);
        let parent = self.groups.last().copied();
        self.groups.extend((kind == LayerKind::Group).then_some(self.file.layers.len()));
        let (is_background, is_reference) = (flags & 8 != 0, flags & 64 != 0);
        self.file.layers.push(Layer {
            name,
            kind,
            parent,
            is_visible: flags & 1 != 0 && !is_reference,
            is_background,
            mode: if is_background { Mode::Normal } else { mode },
            opacity: if self.has_layer_opacity && !is_background { opacity } else { 255 },
        });
        Ok(())
    }

    fn cel(&mut self, mut bytes: Bytes) -> Result<()> {
        let index = usize::from(bytes.word()?);
        let position = IVec2::new(bytes.short()?, bytes.short()?);
        let (opacity, kind, z) = (bytes.byte()?, bytes.word()?, bytes.short()?);
        bytes.take(5)?;
        let Some(layer) = self.file.layers.get(index) else {
            return Err(bytes.flaw(format!("a cel lies in layer {index}, which is missing")));
        };
        let grid = match (kind, layer.kind) {
            (0 | 2, LayerKind::Image) => {
                let size = bytes.size()?;
                let length = area(size) * self.file.depth.bytes() as u64;
                let data = bytes.pixels(length, kind == 2, self.spent)?;
                Arc::new(Grid { size, data, tiles: None })
            }
            (1, _) => {
                let frame = bytes.word()?;
                let cel =
                    self.file.frames.get(usize::from(frame)).and_then(|it| it.cels.get(&index));
                let cause =
                    || format!("a cel is linked to frame {frame}, which has none before it");
                Arc::clone(&cel.ok_or_else(|| bytes.flaw(cause()))?.grid)
            }
            (3, LayerKind::Tilemap { .. }) => Arc::new(self.tilemap(bytes)?),
            _ => {
                let name = excerpt(&layer.name);
                return Err(
                    bytes.flaw(format!("the layer {name:?} cannot hold a cel of kind {kind}"))
                );
            }
        };
        self.frame.cels.insert(index, Cel { position, opacity, z, grid });
        Ok(())
    }

    fn tilemap(&mut self, mut bytes: Bytes) -> Result<Grid> {
        let (size, bits) = (bytes.size()?, bytes.word()?);
        if !matches!(bits, 8 | 16 | 32) {
            return Err(bytes.flaw(format!("a tile has {bits} bits, not 8, 16 or 32")));
        }
        let tiles = TileBits {
            bytes: usize::from(bits / 8),
            id: bytes.dword()?,
            flip_x: bytes.dword()?,
            flip_y: bytes.dword()?,
            flip_diagonal: bytes.dword()?,
        };
        bytes.take(10)?;
        let data = bytes.pixels(area(size) * tiles.bytes as u64, true, self.spent)?;
        Ok(Grid { size, data, tiles: Some(tiles) })
    }

    fn tileset(&mut self, mut bytes: Bytes) -> Result<()> {
        let (id, flags, count, size) =
            (bytes.dword()?, bytes.dword()?, bytes.dword()?, bytes.size()?);
        if size.min_element() == 0 {
            return Err(bytes.flaw(format!("the tiles of tileset {id} have no size")));
        }
        bytes.take(16)?;
        bytes.text()?;
        if flags & 1 != 0 {
            bytes.take(8)?;
        }
        let length = (area(size) * self.file.depth.bytes() as u64).saturating_mul(count.into());
        let pixels = (flags & 2 != 0).then(|| {
            bytes.dword()?;
            bytes.pixels(length, true, self.spent)
        });
        let empty = if flags & 4 != 0 { 0 } else { u32::MAX };
        self.file.tilesets.insert(id, Tileset { size, pixels: pixels.transpose()?, empty });
        Ok(())
    }

    fn tags(&mut self, mut bytes: Bytes, frames: u16) -> Result<()> {
        use Direction::{Forward, PingPong, PingPongReverse, Reverse};
        let count = bytes.word()?;
        bytes.take(8)?;
        for _ in 0..count {
            let (from, to) = (bytes.word()?, bytes.word()?);
            let (direction, passes) = (usize::from(bytes.byte()?), bytes.word()?);
            bytes.take(10)?;
            let name = bytes.text()?;
            let flaw = |cause| bytes.flaw(format!("the tag {:?} {cause}", excerpt(&name)));
            let directions = [Forward, Reverse, PingPong, PingPongReverse];
            let direction =
                *directions.get(direction).ok_or_else(|| flaw("has no known direction"))?;
            if from > to {
                return Err(flaw("ends before it starts"));
            }
            // Files exported in part keep tags that reach past their last frame.
            let [from, to] = [from, to].map(|frame| usize::from(frame.min(frames - 1)));
            self.file.tags.push(Tag { name, frames: from..=to, direction, passes });
        }
        Ok(())
    }
}
