//! Decodes each image, and flattens each frame of an Aseprite file, once.

use std::{
    io::Cursor,
    path::{Path, PathBuf},
    sync::Arc,
};

use image::{DynamicImage, ImageDecoder, ImageReader};
use rushlight_core::{Image, ImageId};
use rustc_hash::FxHashMap;

use super::{FileError, Files, is_aseprite};
use crate::{
    Error,
    aseprite::{Aseprite, Selection},
    limits,
};

/// Reads a PNG, JPEG, BMP, GIF or WebP image, or the first frame of an Aseprite file.
pub fn load_image(path: impl AsRef<Path>) -> Result<Image, Error> {
    Ok(Files::default().decode(path.as_ref())?)
}

/// What this load has decoded already.
#[derive(Default)]
pub(super) struct Decoded {
    /// Keyed both by each spelling of a path and by the file that it leads to.
    images: FxHashMap<PathBuf, ImageId>,
    green_flipped: FxHashMap<ImageId, ImageId>,
    keyed: FxHashMap<(ImageId, [u8; 4]), ImageId>,
    /// Keyed as `images` is.
    aseprites: FxHashMap<PathBuf, Arc<Aseprite>>,
    flattened: FxHashMap<(*const Aseprite, Selection), ImageId>,
    origins: FxHashMap<ImageId, (Arc<Aseprite>, Selection)>,
}

impl Files {
    pub fn image(&mut self, folder: &Path, name: &str) -> Result<ImageId, FileError> {
        let spelling = folder.join(name);
        if let Some(&image) = self.decoded.images.get(&spelling) {
            return Ok(image);
        }
        let path = self.store.locate(folder, name);
        let file = self.store.identity(&path);
        let image = match self.decoded.images.get(&file) {
            Some(&image) => image,
            None if is_aseprite(&path) => {
                let file = self.aseprite_at(&path)?;
                self.flattened(&file, Selection::default())?
            }
            None => self.keep_image(|| format!("image {file:?}"), |files| files.decode(&path))?,
        };
        self.decoded.images.extend([(spelling, image), (file, image)]);
        Ok(image)
    }

    pub fn aseprite(&mut self, folder: &Path, name: &str) -> Result<Arc<Aseprite>, FileError> {
        let spelling = folder.join(name);
        if let Some(file) = self.decoded.aseprites.get(&spelling) {
            return Ok(Arc::clone(file));
        }
        let file = self.aseprite_at(&self.store.locate(folder, name))?;
        self.decoded.aseprites.insert(spelling, Arc::clone(&file));
        Ok(file)
    }

    fn aseprite_at(&mut self, path: &Path) -> Result<Arc<Aseprite>, FileError> {
        let key = self.store.identity(path);
        if let Some(file) = self.decoded.aseprites.get(&key) {
            return Ok(Arc::clone(file));
        }
        let parse = |files: &mut Self| {
            let file = Aseprite::parse(path, &files.bytes(path)?, &mut files.spent)?;
            Ok::<_, FileError>((Arc::new(file), Vec::new()))
        };
        let file = self.keep_with_assets(|| format!("aseprite {key:?}"), parse)?;
        if !file.has_square_pixels {
            let warning = "its pixels are not square, but are drawn so; stretch it with `scale`";
            self.warnings.push(format!("{}: {warning}", path.display()));
        }
        self.decoded.aseprites.insert(key, Arc::clone(&file));
        Ok(file)
    }

    /// Some layers of one frame of an Aseprite file.
    pub fn flattened(
        &mut self,
        file: &Arc<Aseprite>,
        selection: Selection,
    ) -> Result<ImageId, FileError> {
        let key = (Arc::as_ptr(file), selection.clone());
        if let Some(&image) = self.decoded.flattened.get(&key) {
            return Ok(image);
        }
        let image = self.keep_image(
            || format!("{selection:?} of {:?}", file.path),
            |files| files.note(&file.path).and_then(|()| files.flatten(file, &selection)),
        )?;
        self.decoded.origins.insert(image, (Arc::clone(file), selection));
        self.decoded.flattened.insert(key, image);
        Ok(image)
    }

    /// What an image was [flattened](Self::flattened) from, if it was.
    pub fn origin_of(&self, image: ImageId) -> Option<(Arc<Aseprite>, Selection)> {
        self.decoded.origins.get(&image).cloned()
    }

    fn flatten(&mut self, file: &Aseprite, selection: &Selection) -> Result<Image, FileError> {
        self.count_texels(file.size.x, file.size.y)?;
        file.flatten(selection, &mut self.spent)
    }

    /// A copy of an image in which one colour is transparent.
    pub fn keyed(&mut self, image: ImageId, color: [u8; 4]) -> Result<ImageId, FileError> {
        if let Some(&keyed) = self.decoded.keyed.get(&(image, color)) {
            return Ok(keyed);
        }
        let keyed = self.recolored(image, |texel| if texel == color { [0; 4] } else { texel })?;
        self.decoded.keyed.insert((image, color), keyed);
        Ok(keyed)
    }

    /// A copy of a normal map in which green points the other way.
    pub fn green_flipped(&mut self, image: ImageId) -> Result<ImageId, FileError> {
        if let Some(&flipped) = self.decoded.green_flipped.get(&image) {
            return Ok(flipped);
        }
        // It is mirrored about 128, so that what is flat stays flat.
        let flipped =
            self.recolored(image, |[r, g, b, a]| [r, (255 - g).saturating_add(1), b, a])?;
        self.decoded.green_flipped.insert(image, flipped);
        Ok(flipped)
    }

    fn recolored(
        &mut self,
        image: ImageId,
        change: impl Fn([u8; 4]) -> [u8; 4],
    ) -> Result<ImageId, FileError> {
        let size = self.assets.images[image].size();
        self.count_texels(size.x, size.y)?;
        let texels = self.assets.images[image].rgba().as_chunks().0.iter();
        let rgba = texels.flat_map(|&texel| change(texel)).collect();
        let copy = Image::new(size.x, size.y, rgba).expect("the copy has the size of its source");
        Ok(self.assets.images.insert(copy))
    }

    pub fn count_texels(&mut self, width: u32, height: u32) -> Result<(), FileError> {
        self.texels += u64::from(width) * u64::from(height);
        if self.texels > limits::TEXELS {
            let cause = format!("with this image, the scene has over {} texels", limits::TEXELS);
            return Err(FileError { cause, help: "use fewer or smaller images".to_owned() });
        }
        Ok(())
    }

    pub fn decode(&mut self, path: &Path) -> Result<Image, FileError> {
        if is_aseprite(path) {
            let file = self.aseprite_at(path)?;
            return self.flatten(&file, &Selection::default());
        }
        let bytes = self.bytes(path)?;
        self.decode_bytes(path, bytes)
    }

    /// Decodes an image that is, or lies within, the file at `path`.
    pub fn decode_bytes(&mut self, path: &Path, bytes: Vec<u8>) -> Result<Image, FileError> {
        let broken = |cause: &dyn std::fmt::Display| {
            let help = "it is cut off, damaged or of another format; save it again as PNG, JPEG, \
                        BMP, GIF or WebP";
            FileError::new(path, cause, help)
        };
        let reader = ImageReader::new(Cursor::new(bytes));
        let reader = reader.with_guessed_format().map_err(|error| broken(&error))?;
        let decoder = reader.into_decoder().map_err(|error| broken(&error))?;
        let (width, height) = decoder.dimensions();
        if width.max(height) > limits::IMAGE_SIDE {
            let cause = format!("it is {width}×{height}, over {} a side", limits::IMAGE_SIDE);
            return Err(FileError::new(path, cause, "shrink it, or cut it into pieces"));
        }
        self.count_texels(width, height)?;
        let rgba = DynamicImage::from_decoder(decoder).map_err(|error| broken(&error))?;
        Image::new(width, height, rgba.into_rgba8().into_raw()).map_err(|error| broken(&error))
    }
}
