use super::{Checked, amount, inside, number, positive, stale, within};
use crate::{Assets, Image, InputError, Relief, Surface, SurfaceId, TexelRect};

#[inline]
pub(super) fn check(assets: &Assets, surface: Option<SurfaceId>) -> Checked {
    surface.map_or(Ok(()), |id| check_present(assets, id))
}

#[inline(never)]
fn check_present(assets: &Assets, id: SurfaceId) -> Checked {
    let surface = assets.surfaces.get(id).ok_or_else(|| stale("surface"))?;
    surface.validate(assets).map_err(|InputError { field, problem, .. }| {
        InputError::new("surface", format!("is one whose `{field}` {problem}"))
    })
}

impl Surface {
    pub(super) fn validate(&self, assets: &Assets) -> Checked {
        let fields = ["normal_map", "specular_map", "emissive_map"];
        for (field, map) in fields.into_iter().zip(self.maps()) {
            if map.is_some_and(|map| !assets.images.contains_key(map)) {
                return Err(stale(field));
            }
        }
        number("normal_strength", self.normal_strength)?;
        amount("specular_strength", self.specular_strength)?;
        positive("shininess", self.shininess)?;
        amount("emissive_strength", self.emissive_strength)
    }
}

impl Relief {
    pub(crate) fn validate(self, image: &Image, cells: &[TexelRect]) -> Checked {
        within("outline", self.outline, 0.0, Image::MAX_SIDE as f32)?;
        number("brightness", self.brightness)?;
        cells.iter().try_for_each(|&cell| inside(image.size(), Some(cell)))
    }
}
