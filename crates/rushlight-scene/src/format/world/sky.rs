use std::path::Path;

use rushlight_core::{ImageId, Sky};
use schemars::JsonSchema;
use serde::Deserialize;

use super::both;
use crate::{
    cube_map,
    document::Fault,
    files::Files,
    moving::{Moment, Moving, kinds::Amount},
};

/// A cube map that is drawn in place of the background, and seen in reflections.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct SkyTable {
    /// Six equal squares, for +x, −x, +y, −y, +z and −z.
    faces: Option<[String; 6]>,
    /// All of it in one image: a 4×3 or 3×4 cross, a 6×1 or 1×6 strip, or a 2:1 panorama.
    image: Option<String>,
    /// Multiplies its light.
    #[schemars(extend("default" = 1))]
    intensity: Option<Moving<Amount>>,
}

#[derive(Debug)]
pub(crate) struct LoadedSky {
    pub faces: [ImageId; 6],
    pub intensity: Moving<Amount>,
}

impl SkyTable {
    pub fn load(self, folder: &Path, files: &mut Files) -> Result<LoadedSky, Fault> {
        let faces = match (&self.faces, &self.image) {
            (Some(_), Some(_)) => Err(both("faces", "image")),
            (Some(names), _) => six_faces(names, folder, files).map_err(|it| it.under("faces")),
            (_, Some(name)) => files
                .keep(
                    || format!("sky {:?}", folder.join(name)),
                    |files| one_image(name, folder, files),
                )
                .map_err(|it| it.under("image")),
            _ => Err(Fault::new("has neither `faces` nor `image`")
                .help("name six square `faces`, or one `image` that holds them all")),
        }?;
        Ok(LoadedSky { faces, intensity: self.intensity.unwrap_or(Moving::splat(1.0)) })
    }
}

impl LoadedSky {
    pub fn at(&self, moment: &Moment) -> Sky {
        Sky { faces: self.faces, intensity: self.intensity.at(moment) }
    }
}

fn six_faces(names: &[String; 6], folder: &Path, files: &mut Files) -> Result<[ImageId; 6], Fault> {
    let mut faces = [ImageId::default(); 6];
    for (index, name) in names.iter().enumerate() {
        faces[index] = files.image(folder, name).map_err(|it| Fault::from(it).under(index))?;
        let [side, size] = [0, index].map(|face| files.assets.images[faces[face]].size());
        if size.x != size.y || size != side {
            let problem = format!("is {}×{}, but all six must be equal squares", size.x, size.y);
            return Err(Fault::new(problem).help("crop or resize it").under(index));
        }
    }
    Ok(faces)
}

fn one_image(name: &str, folder: &Path, files: &mut Files) -> Result<[ImageId; 6], Fault> {
    let image = files.decode(&files.store.locate(folder, name))?;
    let faces = cube_map::unfold(&image).ok_or_else(|| {
        Fault::new(format!("is {}×{}, which is no layout of a sky", image.size().x, image.size().y))
            .help("use a 4×3 or 3×4 cross of squares, a 6×1 or 1×6 strip, or a 2:1 panorama")
    })?;
    Ok(faces.map(|face| files.assets.images.insert(face)))
}
