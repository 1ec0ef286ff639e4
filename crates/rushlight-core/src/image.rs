use std::sync::OnceLock;

use glam::UVec2;

use crate::{AlphaMode, Identity, InputError};

/// sRGB texels with straight alpha.
#[derive(Debug)]
pub struct Image {
    size: UVec2,
    texels: Vec<u8>,
    identity: Identity,
    alpha: OnceLock<AlphaMode>,
}

impl Image {
    /// The longest side that an image may have. A device may allow less.
    pub const MAX_SIDE: u32 = 16_384;

    /// Takes rows of RGBA bytes, top row first.
    pub fn new(width: u32, height: u32, rgba: Vec<u8>) -> Result<Self, InputError> {
        Self::check_size(width, height)?;
        let needed = width as usize * height as usize * 4;
        if rgba.len() != needed {
            let given = rgba.len();
            let problem = format!("holds {given} bytes, but {width}×{height} needs {needed}");
            return Err(InputError::new("rgba", problem).about("image"));
        }
        Ok(Self {
            size: UVec2::new(width, height),
            texels: rgba,
            identity: Identity::new(),
            alpha: OnceLock::new(),
        })
    }

    pub(crate) fn check_size(width: u32, height: u32) -> Result<(), InputError> {
        let most = Self::MAX_SIDE;
        if width.min(height) == 0 || width.max(height) > most {
            let problem = format!("is {width}×{height}, but each side must be from 1 to {most}");
            return Err(InputError::new("size", problem).about("image"));
        }
        Ok(())
    }

    /// Width and height in texels.
    pub fn size(&self) -> UVec2 {
        self.size
    }

    /// The rect that covers all of it.
    pub fn whole(&self) -> TexelRect {
        TexelRect { min: UVec2::ZERO, size: self.size }
    }

    /// Rows of RGBA bytes, top row first.
    pub fn rgba(&self) -> &[u8] {
        &self.texels
    }

    /// What its alpha seems to mean: nothing, holes with soft rims, or real transparency.
    pub fn alpha_mode(&self) -> AlphaMode {
        *self.alpha.get_or_init(|| {
            let [mut clear, mut partial, mut solid] = [0_u64; 3];
            for [.., alpha] in self.texels.as_chunks::<4>().0 {
                *match alpha {
                    0 => &mut clear,
                    255 => &mut solid,
                    _ => &mut partial,
                } += 1;
            }
            match (clear, partial) {
                (0, 0) => AlphaMode::Opaque,
                (1.., _) if partial * 4 <= solid => AlphaMode::Cutout(0.5),
                _ => AlphaMode::Blend,
            }
        })
    }

    /// Tells this image from every other.
    pub fn identity(&self) -> &Identity {
        &self.identity
    }
}

/// A rectangle of whole texels in an image.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TexelRect {
    /// The top left texel.
    pub min: UVec2,
    /// Width and height.
    pub size: UVec2,
}

impl TexelRect {
    /// The rectangle with its top left texel at (x, y).
    pub const fn new(x: u32, y: u32, width: u32, height: u32) -> Self {
        Self { min: UVec2::new(x, y), size: UVec2::new(width, height) }
    }

    /// Whether it holds a texel and lies wholly in an image of this size.
    pub fn fits(self, image_size: UVec2) -> bool {
        self.size.min_element() > 0 && self.min.saturating_add(self.size).cmple(image_size).all()
    }
}
