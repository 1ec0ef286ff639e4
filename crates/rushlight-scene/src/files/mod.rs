//! Finds and reads the files of one scene, and decodes each image once.

mod kept;

use std::{
    fs,
    io::Cursor,
    path::{Component, Path, PathBuf},
    rc::Rc,
    sync::Arc,
};

use image::{DynamicImage, ImageDecoder, ImageReader};
use rushlight_core::{Assets, Image, ImageId};
use rustc_hash::{FxHashMap, FxHashSet};

pub(crate) use self::kept::{Kept, Stamp};
use crate::{
    Error,
    aseprite::{Aseprite, Selection, Spent, is_aseprite},
    error::{Place, Source, nearest},
    format::LayerNames,
    limits,
    surfaces::Surfaces,
};

/// Why a file cannot be used. Whoever named the file adds the place.
pub(crate) struct FileError {
    pub cause: String,
    pub help: String,
}

impl FileError {
    pub fn new(path: &Path, cause: impl std::fmt::Display, help: impl Into<String>) -> Self {
        Self { cause: format!("cannot read {}: {cause}", path.display()), help: help.into() }
    }
}

impl From<FileError> for Error {
    fn from(error: FileError) -> Self {
        Self::new(error.cause).help(error.help)
    }
}

/// What has been read so far, and the assets made from it.
#[derive(Default)]
pub(crate) struct Files {
    pub assets: Assets,
    pub paths: Vec<PathBuf>,
    pub warnings: Vec<String>,
    pub layer_names: LayerNames,
    /// How many cells the maps have held so far.
    pub cells: u64,
    /// How many vertices and triangles the models have held so far.
    pub vertices: u64,
    pub triangles: u64,
    /// How many frames the sprites and billboards have played so far.
    pub animation_frames: u64,
    pub surfaces: Surfaces,
    listed: FxHashSet<PathBuf>,
    /// Whether a moving value or an animation has been met.
    pub has_motion: bool,
    /// Only for a scene that will be loaded again.
    pub kept: Option<Kept>,
    met: Met,
    spent: Spent,
    texels: u64,
    read_bytes: u64,
    map_bytes: u64,
}

/// What this load has decoded already.
#[derive(Default)]
struct Met {
    /// Keyed both by each spelling of a path and by the file that it leads to.
    images: FxHashMap<PathBuf, ImageId>,
    keyed: FxHashMap<(ImageId, [u8; 4]), ImageId>,
    /// Keyed as `images` is.
    aseprites: FxHashMap<PathBuf, Rc<Aseprite>>,
    flattened: FxHashMap<(*const Aseprite, Selection), ImageId>,
    origins: FxHashMap<ImageId, (Rc<Aseprite>, Selection)>,
}

impl Files {
    /// Goes on with what a loaded scene has kept.
    pub fn resuming(assets: Assets, layer_names: LayerNames) -> Self {
        Self { assets, layer_names, ..Self::default() }
    }

    pub fn text(&mut self, path: &Path) -> Result<Arc<Source>, FileError> {
        let bytes = self.bytes(path)?;
        let text = encoding_rs::UTF_8.decode(&bytes).0.into_owned();
        Ok(Arc::new(Source { path: path.to_owned(), text }))
    }

    pub fn image(&mut self, folder: &Path, name: &str) -> Result<ImageId, FileError> {
        let spelling = folder.join(name);
        if let Some(&image) = self.met.images.get(&spelling) {
            return Ok(image);
        }
        let path = locate(folder, name);
        let file = identity(&path);
        let image = match self.met.images.get(&file) {
            Some(&image) => image,
            None if is_aseprite(&path) => {
                let file = self.aseprite_at(&path)?;
                self.flattened(&file, Selection::default())?
            }
            None => self.keep_image(|| format!("image {file:?}"), |files| files.decode(&path))?,
        };
        self.met.images.extend([(spelling, image), (file, image)]);
        Ok(image)
    }

    pub fn aseprite(&mut self, folder: &Path, name: &str) -> Result<Rc<Aseprite>, FileError> {
        let spelling = folder.join(name);
        if let Some(file) = self.met.aseprites.get(&spelling) {
            return Ok(Rc::clone(file));
        }
        let file = self.aseprite_at(&locate(folder, name))?;
        self.met.aseprites.insert(spelling, Rc::clone(&file));
        Ok(file)
    }

    fn aseprite_at(&mut self, path: &Path) -> Result<Rc<Aseprite>, FileError> {
        let key = identity(path);
        if let Some(file) = self.met.aseprites.get(&key) {
            return Ok(Rc::clone(file));
        }
        let parse = |files: &mut Self| {
            let file = Aseprite::parse(path, &files.bytes(path)?, &mut files.spent)?;
            Ok::<_, FileError>((Rc::new(file), Vec::new()))
        };
        let file = self.keep_with_assets(|| format!("aseprite {key:?}"), parse)?;
        if !file.has_square_pixels {
            let warning = "its pixels are not square, but are drawn so; stretch it with `scale`";
            self.warnings.push(format!("{}: {warning}", path.display()));
        }
        self.met.aseprites.insert(key, Rc::clone(&file));
        Ok(file)
    }

    /// Some layers of one frame of an Aseprite file.
    pub fn flattened(
        &mut self,
        file: &Rc<Aseprite>,
        selection: Selection,
    ) -> Result<ImageId, FileError> {
        let key = (Rc::as_ptr(file), selection.clone());
        if let Some(&image) = self.met.flattened.get(&key) {
            return Ok(image);
        }
        let image = self.keep_image(
            || format!("{selection:?} of {:?}", file.path),
            |files| files.note(&file.path).and_then(|()| files.flatten(file, &selection)),
        )?;
        self.met.origins.insert(image, (Rc::clone(file), selection));
        self.met.flattened.insert(key, image);
        Ok(image)
    }

    /// What an image was [flattened](Self::flattened) from, if it was.
    pub fn origin_of(&self, image: ImageId) -> Option<(Rc<Aseprite>, Selection)> {
        self.met.origins.get(&image).cloned()
    }

    fn flatten(&mut self, file: &Aseprite, selection: &Selection) -> Result<Image, FileError> {
        self.count_texels(file.size.x, file.size.y)?;
        file.flatten(selection, &mut self.spent)
    }

    /// A copy of an image in which one colour is transparent.
    pub fn keyed(&mut self, image: ImageId, color: [u8; 4]) -> Result<ImageId, FileError> {
        if let Some(&keyed) = self.met.keyed.get(&(image, color)) {
            return Ok(keyed);
        }
        let size = self.assets.images[image].size();
        self.count_texels(size.x, size.y)?;
        let texels = self.assets.images[image].rgba().as_chunks().0.iter();
        let rgba = texels.flat_map(|&texel| if texel == color { [0; 4] } else { texel }).collect();
        let copy = Image::new(size.x, size.y, rgba).expect("the copy has the size of its source");
        let keyed = self.assets.images.insert(copy);
        self.met.keyed.insert((image, color), keyed);
        Ok(keyed)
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

    pub fn bytes(&mut self, path: &Path) -> Result<Vec<u8>, FileError> {
        self.note(path)?;
        let bytes = fs::read(path).map_err(|error| unreadable(path, error))?;
        self.read_bytes += bytes.len() as u64;
        if self.read_bytes > limits::READ_BYTES {
            let cause = format!("with it, the scene reads over {} GiB", limits::READ_BYTES >> 30);
            return Err(FileError::new(path, cause, "use fewer or smaller files"));
        }
        Ok(bytes)
    }

    /// Counts memory that a map takes for what stands at `place`. Templates and tiles are copied
    /// for each use, so a small file can ask for any amount.
    pub fn count_map_bytes(&mut self, bytes: usize, place: &Place) -> Result<(), Error> {
        self.map_bytes += bytes as u64;
        if self.map_bytes > limits::MAP_BYTES {
            let most = limits::MAP_BYTES >> 30;
            let cause = format!("with this, the scene's maps take over {most} GiB of memory");
            return Err(place.error(cause).help("use fewer layers, objects, walls or lights"));
        }
        Ok(())
    }

    /// Lists a file as one of the scene's, if it is there and within the limit.
    pub fn note(&mut self, path: &Path) -> Result<(), FileError> {
        if let Some(kept) = &mut self.kept {
            kept.stamps.push(Stamp::of(path));
        }
        let metadata = fs::metadata(path).map_err(|error| unreadable(path, error))?;
        if !metadata.is_file() {
            return Err(FileError::new(path, "it is not a file", "name a file, not a folder"));
        }
        if metadata.len() > limits::FILE_BYTES {
            let cause = format!("it is larger than {} MiB", limits::FILE_BYTES >> 20);
            return Err(FileError::new(path, cause, "split it into smaller files"));
        }
        self.list(path);
        Ok(())
    }

    pub fn list(&mut self, path: &Path) {
        if self.listed.insert(path.to_owned()) {
            self.paths.push(path.to_owned());
        }
    }
}

/// Reads a PNG, JPEG, BMP, GIF or WebP image, or the first frame of an Aseprite file.
pub fn load_image(path: impl AsRef<Path>) -> Result<Image, Error> {
    Ok(Files::default().decode(path.as_ref())?)
}

/// The file that `name` means in `folder`. Files made on Windows use backslashes, and work there
/// in any letter case.
pub(crate) fn locate(folder: &Path, name: &str) -> PathBuf {
    let name = PathBuf::from(name.replace('\\', "/"));
    let step = |parent: PathBuf, part: Component| {
        let exact = parent.join(part);
        if exact.exists() {
            return exact;
        }
        let wanted = part.as_os_str().to_string_lossy().to_lowercase();
        let alike = entries(&parent).into_iter().find(|entry| entry.to_lowercase() == wanted);
        alike.map_or(exact, |entry| parent.join(entry))
    };
    name.components().fold(folder.to_owned(), step)
}

/// The one name that all paths to a file share.
fn identity(path: &Path) -> PathBuf {
    fs::canonicalize(path).unwrap_or_else(|_| path.to_owned())
}

fn entries(folder: &Path) -> Vec<String> {
    let listing = fs::read_dir(Path::new(".").join(folder)).into_iter().flatten().flatten();
    let mut names: Vec<_> = listing.flat_map(|entry| entry.file_name().into_string()).collect();
    names.sort();
    names
}

fn unreadable(path: &Path, error: std::io::Error) -> FileError {
    let siblings = path.parent().map(entries).unwrap_or_default();
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let help = match nearest(&name, siblings.iter().map(String::as_str)) {
        Some(sibling) if sibling == name => "check that you may read it".to_owned(),
        Some(sibling) => format!("did you mean `{sibling}`?"),
        None => "check the path; one in a file is relative to that file".to_owned(),
    };
    FileError::new(path, error, help)
}
