use crate::{Assets, Image, ImageId, TexelRect};

/// The maps that give a sprite or a tile relief, shine and glow.
///
/// Each map is laid out as the picture's whole image is, at any size, so a sheet's cells share one
/// surface. On a sprite with no image, each spans the sprite.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Surface {
    /// Red is right and green is up. What is (128, 128, 255) or clear is flat.
    pub normal_map: Option<ImageId>,
    /// Multiplies the normals' tilt. A negative value turns bumps into dents.
    pub normal_strength: f32,
    /// The colour of the highlights. Without it there are none.
    pub specular_map: Option<ImageId>,
    /// Multiplies the highlights. Must not be negative.
    pub specular_strength: f32,
    /// Greater makes highlights smaller. Must be above 0.
    pub shininess: f32,
    /// Colour that is added whatever the light.
    pub emissive_map: Option<ImageId>,
    /// Multiplies that colour. Must not be negative.
    pub emissive_strength: f32,
}

impl Default for Surface {
    fn default() -> Self {
        Self {
            normal_map: None,
            normal_strength: 1.0,
            specular_map: None,
            specular_strength: 1.0,
            shininess: 32.0,
            emissive_map: None,
            emissive_strength: 1.0,
        }
    }
}

impl Surface {
    /// A normal map alone.
    pub fn with_normals(normal_map: ImageId) -> Self {
        Self { normal_map: Some(normal_map), ..Self::default() }
    }

    /// The normal, the specular and the emissive map.
    pub fn maps(&self) -> [Option<ImageId>; 3] {
        [self.normal_map, self.specular_map, self.emissive_map]
    }

    /// The part of `map` that goes with a part of an image, or with no image.
    #[doc(hidden)]
    pub fn rect_in(
        map: &Image,
        picture: Option<(ImageId, TexelRect)>,
        assets: &Assets,
    ) -> TexelRect {
        let Some((image, rect)) = picture else { return map.whole() };
        let (from, to) = (assets.images[image].size(), map.size());
        if from == to {
            return rect;
        }
        let [min, max] = [rect.min, rect.min + rect.size].map(|at| (at * to + from / 2) / from);
        let min = min.min(to - 1);
        TexelRect { min, size: max.max(min + 1) - min }
    }
}
