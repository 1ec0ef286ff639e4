use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use glam::{UVec2, Vec2, Vec4};
use rustc_hash::FxHashMap;

use crate::{AlphaMode, Coverage, Identity, InputError, Rect, Silhouette, Stencil};

/// sRGB texels with straight alpha.
#[derive(Debug)]
pub struct Image {
    size: UVec2,
    texels: Vec<u8>,
    identity: Identity,
    /// How many texels are clear, partly opaque and opaque.
    alpha: OnceLock<[u64; 3]>,
    silhouettes: ByRect<Arc<Silhouette>>,
    stencils: ByRect<Arc<Stencil>>,
    coverages: ByRect<Coverage>,
    visible_parts: ByRect<Rect>,
}

/// What has been worked out for some parts of an image.
#[derive(Debug)]
struct ByRect<T>(Mutex<(FxHashMap<TexelRect, T>, u64)>);

impl<T: Clone> ByRect<T> {
    /// A rect that scrolls is a new one in every frame, so all are forgotten past this many texels.
    const MOST_TEXELS: u64 = 1 << 26;

    fn new() -> Self {
        Self(Mutex::default())
    }

    fn get(&self, rect: TexelRect, make: impl FnOnce() -> T) -> T {
        let (known, texels) = &mut *self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(value) = known.get(&rect) {
            return value.clone();
        }
        if *texels > Self::MOST_TEXELS {
            (*known, *texels) = Default::default();
        }
        *texels += u64::from(rect.size.element_product()).clamp(1 << 8, 1 << 16);
        known.entry(rect).or_insert_with(make).clone()
    }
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
            silhouettes: ByRect::new(),
            stencils: ByRect::new(),
            coverages: ByRect::new(),
            visible_parts: ByRect::new(),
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
        match self.alpha_counts() {
            [0, 0, _] => AlphaMode::Opaque,
            [clear, partial, solid] if clear > 0 && partial * 4 <= solid => AlphaMode::Cutout(0.5),
            _ => AlphaMode::Blend,
        }
    }

    /// Whether any texel is neither clear nor opaque.
    #[doc(hidden)]
    pub fn has_partial_alpha(&self) -> bool {
        self.alpha_counts()[1] > 0
    }

    fn alpha_counts(&self) -> [u64; 3] {
        *self.alpha.get_or_init(|| {
            let alphas = self.texels.as_chunks::<4>().0.iter().map(|texel| texel[3]);
            let [clear, solid] =
                [0, 255].map(|level| alphas.clone().filter(|&it| it == level).count());
            [clear, alphas.len() - clear - solid, solid].map(|count| count as u64)
        })
    }

    /// The outlines of the opaque texels in the part of `rect` that lies in the image. They are
    /// traced when first asked for, and kept.
    pub fn silhouette(&self, rect: TexelRect) -> Arc<Silhouette> {
        let min = rect.min.min(self.size);
        let rect = TexelRect { min, size: rect.size.min(self.size - min) };
        self.silhouettes.get(rect, || Arc::new(Silhouette::trace(self, rect)))
    }

    /// The opaque texels in a `rect` that fits it.
    pub(crate) fn stencil(&self, rect: TexelRect) -> Arc<Stencil> {
        let is_opaque = |at: UVec2| self.texel(rect.min + at)[3] >= 128;
        self.stencils
            .get(rect, || Arc::new(Stencil::of(bounds_of(rect.size, is_opaque), is_opaque)))
    }

    /// A box around the texels that are not clear, in a `rect` that fits it and from its corner.
    #[doc(hidden)]
    pub fn visible_part(&self, rect: TexelRect) -> Rect {
        self.visible_parts.get(rect, || {
            let [min, max] = bounds_of(rect.size, |at| self.texel(rect.min + at)[3] > 0);
            Rect { min: min.as_vec2(), max: max.as_vec2() }
        })
    }

    /// What the alpha in a `rect` that fits it says.
    #[doc(hidden)]
    pub fn coverage(&self, rect: TexelRect) -> Coverage {
        if self.alpha_mode() == AlphaMode::Opaque {
            return Coverage { alpha: u8::MAX, share: 1.0, is_symmetric: true };
        }
        self.coverages.get(rect, || Coverage::of(self, rect))
    }

    pub(crate) fn texel(&self, at: UVec2) -> [u8; 4] {
        self.texels.as_chunks().0[(at.y * self.size.x + at.x) as usize]
    }

    /// The encoded, premultiplied colour, filtered bilinearly. The image spans −1 to 1 each way.
    pub(crate) fn filtered(&self, place: Vec2) -> Vec4 {
        if !place.abs().cmplt(Vec2::ONE).all() {
            return Vec4::ZERO;
        }
        let at = ((place + 1.0) / 2.0 * self.size.as_vec2() - 0.5).max(Vec2::ZERO);
        let texel = |right: u32, down: u32| {
            let texel = (at.as_uvec2() + UVec2::new(right, down)).min(self.size - 1);
            let color = Vec4::from_array(self.texel(texel).map(f32::from)) / 255.0;
            color.with_w(1.0) * color.w
        };
        let row = |down| texel(0, down).lerp(texel(1, down), at.x.fract());
        row(0).lerp(row(1), at.y.fract())
    }

    /// Tells this image from every other.
    #[doc(hidden)]
    pub fn identity(&self) -> &Identity {
        &self.identity
    }
}

/// The first of the texels that pass a test, and the one past the last. Both are 0 if none does.
fn bounds_of(size: UVec2, passes: impl Fn(UVec2) -> bool) -> [UVec2; 2] {
    let texels = (0..size.y).flat_map(|y| (0..size.x).map(move |x| UVec2::new(x, y)));
    let [min, max] = texels
        .filter(|&at| passes(at))
        .fold([size, UVec2::ZERO], |[min, max], at| [min.min(at), max.max(at + 1)]);
    [min.min(max), max]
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
