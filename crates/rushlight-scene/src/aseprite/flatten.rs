//! Paints the cels of one frame into an image.

use glam::{IVec2, Vec2Swizzles, ivec2};
use rushlight_core::Image;
use rustc_hash::FxHashMap;

use super::{
    Aseprite, Cel, Depth, Frame, Layer, LayerKind, Rgba, Selection, Spent, TileBits,
    blend::multiply,
};
use crate::{error::excerpt, files::FileError, limits};

struct Painter<'a> {
    file: &'a Aseprite,
    frame: &'a Frame,
    /// The layers to paint into each group, or under `None` into the image, from the bottom up.
    stacks: &'a FxHashMap<Option<usize>, Vec<usize>>,
    spent: &'a mut Spent,
}

impl Aseprite {
    pub fn flatten(&self, selection: &Selection, spent: &mut Spent) -> Result<Image, FileError> {
        // Looking at a layer costs about as much as painting this many pixels.
        const LAYER_COST: u64 = 16;
        self.charge(self.layers.len() as u64 * LAYER_COST, spent)?;
        let frame = &self.frames[selection.frame];
        let stacks = &self.stacks(frame, selection);
        let canvas = Painter { file: self, frame, stacks, spent }.group(None, 0)?;
        Image::new(self.size.x, self.size.y, canvas.into_flattened())
            .map_err(|error| FileError::new(&self.path, error, "resize the sprite"))
    }

    fn stacks(
        &self,
        frame: &Frame,
        Selection { picked, hidden, .. }: &Selection,
    ) -> FxHashMap<Option<usize>, Vec<usize>> {
        let mut stacks = FxHashMap::<_, Vec<_>>::default();
        let mut shown = vec![false; self.layers.len()];
        for (index, layer) in self.layers.iter().enumerate() {
            let is_reached = layer.parent.map_or(picked.is_none(), |group| shown[group]);
            shown[index] = (is_reached && layer.is_visible)
                || picked.as_ref().is_some_and(|picked| picked.binary_search(&index).is_ok());
            shown[index] &= !hidden.contains(&index);
            if shown[index] {
                let group = layer.parent.filter(|&group| self.isolates_groups && shown[group]);
                stacks.entry(group).or_default().push(index);
            }
        }
        for stack in stacks.values_mut() {
            stack.sort_by_key(|index| {
                let z = frame.cels.get(index).map_or(0, |cel| cel.z);
                (*index as i32 + z, z)
            });
        }
        stacks
    }

    fn charge(&self, pixels: u64, spent: &mut Spent) -> Result<(), FileError> {
        spent.painted += pixels;
        if spent.painted > limits::ASEPRITE_PIXELS {
            let cause = format!("the scene's cels cover over {} pixels", limits::ASEPRITE_PIXELS);
            return Err(FileError::new(&self.path, cause, "merge layers, or use fewer frames"));
        }
        Ok(())
    }
}

impl Painter<'_> {
    fn group(&mut self, group: Option<usize>, depth: u64) -> Result<Vec<Rgba>, FileError> {
        let (file, frame, stacks) = (self.file, self.frame, self.stacks);
        let area = file.size.as_u64vec2().element_product();
        if depth * area * 4 > limits::ASEPRITE_BYTES {
            let cause = format!("its nested groups need over {} MiB", limits::ASEPRITE_BYTES >> 20);
            return Err(FileError::new(&file.path, cause, "flatten some groups"));
        }
        file.charge(area, self.spent)?;
        let mut canvas = vec![[0; 4]; area as usize];
        for &index in stacks.get(&group).into_iter().flatten() {
            let layer = &file.layers[index];
            if stacks.contains_key(&Some(index)) {
                for (below, above) in canvas.iter_mut().zip(self.group(Some(index), depth + 1)?) {
                    *below = layer.mode.blend(*below, above, layer.opacity);
                }
            } else if let Some(cel) = frame.cels.get(&index) {
                self.cel(&mut canvas, layer, cel)?;
            }
        }
        Ok(canvas)
    }

    fn cel(&mut self, canvas: &mut [Rgba], layer: &Layer, cel: &Cel) -> Result<(), FileError> {
        let (file, grid) = (self.file, &*cel.grid);
        let step = file.depth.bytes();
        let (LayerKind::Tilemap { tileset }, Some(bits)) = (layer.kind, &grid.tiles) else {
            let pixel = |at| Some(cell(&grid.data, grid.size, step, at));
            return self.paint(canvas, layer, cel, grid.size, pixel);
        };
        let found = file.tilesets.get(&tileset).and_then(|set| Some((set, set.pixels.as_ref()?)));
        let Some((tileset, pixels)) = found else {
            let cause = format!("the tiles of the layer {:?} are not in it", excerpt(&layer.name));
            return Err(FileError::new(&file.path, cause, "save the tileset within the sprite"));
        };
        let size = tileset.size;
        let tile_bytes = size.x as usize * size.y as usize * step;
        self.paint(canvas, layer, cel, grid.size.saturating_mul(size), |at| {
            let packed = cell(&grid.data, grid.size, bits.bytes, at / size).iter();
            let tile = packed.rfold(0, |tile, &byte| tile << 8 | u32::from(byte));
            let id = Some(tile & bits.id).filter(|_| tile != tileset.empty)?;
            // Aseprite too draws nothing for a tile that was removed from its tileset.
            let pixels = pixels.chunks_exact(tile_bytes).nth(id as usize)?;
            Some(cell(pixels, size, step, bits.source(tile, at % size, size)?))
        })
    }

    /// Paints the part of a cel that lies on the canvas.
    fn paint<'p>(
        &mut self,
        canvas: &mut [Rgba],
        layer: &Layer,
        cel: &Cel,
        size: IVec2,
        pixel: impl Fn(IVec2) -> Option<&'p [u8]>,
    ) -> Result<(), FileError> {
        let whole = self.file.size.as_ivec2();
        let from = cel.position.max(IVec2::ZERO);
        let to = cel.position.saturating_add(size).min(whole).max(from);
        self.file.charge((to - from).max(IVec2::ONE).as_u64vec2().element_product(), self.spent)?;
        let opacity = multiply(cel.opacity.into(), layer.opacity.into()) as u8;
        for y in from.y..to.y {
            for x in from.x..to.x {
                if let Some(pixel) = pixel(ivec2(x, y) - cel.position) {
                    let below = &mut canvas[(y * whole.x + x) as usize];
                    *below = layer.mode.blend(*below, self.color(pixel, layer), opacity);
                }
            }
        }
        Ok(())
    }

    fn color(&self, pixel: &[u8], layer: &Layer) -> Rgba {
        match self.file.depth {
            Depth::Indexed { transparent } if pixel[0] == transparent && !layer.is_background => {
                [0; 4]
            }
            Depth::Indexed { .. } => self.frame.palette[usize::from(pixel[0])],
            Depth::Gray => [pixel[0], pixel[0], pixel[0], pixel[1]],
            Depth::Rgba => [pixel[0], pixel[1], pixel[2], pixel[3]],
        }
    }
}

impl TileBits {
    /// Which of a flipped tile's pixels shows at a place. An oblong one, turned, leaves a gap.
    fn source(&self, tile: u32, at: IVec2, size: IVec2) -> Option<IVec2> {
        let flips = [self.flip_x, self.flip_y].map(|bit| tile & bit != 0);
        let at = IVec2::select(flips.into(), size - 1 - at, at);
        let at = if tile & self.flip_diagonal != 0 { at.yx() } else { at };
        at.cmplt(size).all().then_some(at)
    }
}

/// The `step` bytes at a place within rows of this size.
fn cell(data: &[u8], size: IVec2, step: usize, at: IVec2) -> &[u8] {
    &data[(at.y as usize * size.x as usize + at.x as usize) * step..][..step]
}
