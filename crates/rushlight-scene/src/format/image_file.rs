use std::path::Path;

use rushlight_core::ImageId;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::{document::Fault, files::Files};

/// A PNG, JPEG, BMP, GIF, WebP or Aseprite file.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(transparent)]
#[schemars(inline)]
pub(super) struct ImageFile {
    name: String,
    /// Set by `load`.
    #[serde(skip)]
    pub image: Option<ImageId>,
}

impl ImageFile {
    pub fn load(&mut self, folder: &Path, files: &mut Files) -> Result<(), Fault> {
        self.image = Some(files.image(folder, &self.name)?);
        Ok(())
    }
}
