//! Makes the surfaces of a scene's sprites and tiles, each once.

mod generated;
mod strengths;

use std::sync::Arc;

use rushlight_core::{Image, ImageId, Relief, Surface, SurfaceId, TexelRect};
use rustc_hash::FxHashMap;

pub(crate) use self::strengths::{MovingSurfaces, Strengths};
use crate::{
    aseprite::{Aseprite, Selection},
    document::Fault,
    files::Files,
    format::Green,
    moving::Moment,
};

/// In the order of [`Surface::maps`].
pub(crate) const MAP_KEYS: [&str; 3] = ["normal_map", "specular_map", "emissive_map"];

/// Where a map comes from.
#[derive(Clone)]
pub(crate) enum MapSource {
    Image(ImageId),
    /// Some layers of an Aseprite file, or all that are visible, frame for frame with the picture.
    Sister(Arc<Aseprite>, Option<Vec<usize>>),
    /// A layer of the picture's own Aseprite file.
    OwnLayer(String),
    Relief(Relief),
}

/// The surface keys that were given, ready to be put on pictures.
#[derive(Clone, Default)]
pub(crate) struct Dress {
    pub maps: [Option<MapSource>; 3],
    pub green: Option<Green>,
    pub strengths: Strengths,
}

/// A picture without the layers that are its maps, and its surface.
pub(crate) type Dressed = (Option<ImageId>, SurfaceId);

/// What has been made so far.
#[derive(Default)]
pub(crate) struct Surfaces {
    /// By their maps and their strengths as text.
    made: FxHashMap<([Option<ImageId>; 3], String), SurfaceId>,
    moving: MovingSurfaces,
    white: Option<ImageId>,
    planned: generated::Plans,
}

impl Dress {
    /// Its own keys, and those of `base` where it has none.
    pub fn over(&self, base: &Self) -> Self {
        Self {
            maps: [0, 1, 2].map(|map| self.maps[map].as_ref().or(base.maps[map].as_ref()).cloned()),
            green: self.green.or(base.green),
            strengths: self.strengths.over(&base.strengths),
        }
    }

    /// Whether it gives no surface.
    pub fn is_empty(&self) -> bool {
        self.maps.iter().all(Option::is_none) && self.strengths.specular.is_none()
    }

    /// Whether it shapes each cell by itself.
    pub fn is_generated(&self) -> bool {
        matches!(self.maps[0], Some(MapSource::Relief(_)))
    }

    /// Dresses some cells of an image, which must not overlap, or a solid rectangle.
    /// [`finish_surfaces`] must follow.
    pub fn put_on(
        &self,
        image: Option<ImageId>,
        cells: &[TexelRect],
        files: &mut Files,
    ) -> Result<Dressed, Fault> {
        let origin = image.and_then(|image| files.origin_of(image));
        let (mut image, mut maps, mut hidden) = (image, [None; 3], Vec::new());
        for ((map, source), key) in maps.iter_mut().zip(&self.maps).zip(MAP_KEYS) {
            let read = source.as_ref().map(|it| it.read(origin.as_ref(), &mut hidden, files));
            *map = read.transpose().map_err(|fault| fault.under(key))?.flatten();
        }
        if let (Some(normals), Some(Green::Down)) = (maps[0], self.green) {
            let flipped = files.green_flipped(normals);
            maps[0] = Some(flipped.map_err(|error| Fault::from(error).under(MAP_KEYS[0]))?);
        }
        if let Some((file, selection)) = origin.filter(|_| !hidden.is_empty()) {
            image = Some(files.flattened(&file, Selection { hidden, ..selection })?);
        }
        if let Some(MapSource::Relief(relief)) = self.maps[0] {
            let lacks = || Fault::new("has no `image` to be generated from").help("name an image");
            let planned = image
                .ok_or_else(lacks)
                .and_then(|it| Ok(generated::plan(it, relief, cells, files)?));
            maps[0] = Some(planned.map_err(|fault| fault.under(MAP_KEYS[0]))?);
        }
        let Files { surfaces, assets, .. } = files;
        if maps[1].is_none() && self.strengths.specular.is_some() {
            maps[1] = Some(*surfaces.white.get_or_insert_with(|| assets.images.insert(white())));
        }
        let made = surfaces.made.entry((maps, format!("{:?}", self.strengths)));
        let id = made.or_insert_with(|| {
            let [normal_map, specular_map, emissive_map] = maps;
            let surface = Surface { normal_map, specular_map, emissive_map, ..Surface::default() };
            let id = assets.surfaces.insert(self.strengths.applied(surface, &Moment::default()));
            if !self.strengths.are_still() {
                surfaces.moving.0.push((id, self.strengths.clone()));
            }
            id
        });
        Ok((image, *id))
    }
}

impl MapSource {
    /// The map, unless it is generated. `origin` is the picture's, if that is an Aseprite file,
    /// and the layers that it must then leave out are added to `hidden`.
    fn read(
        &self,
        origin: Option<&(Arc<Aseprite>, Selection)>,
        hidden: &mut Vec<usize>,
        files: &mut Files,
    ) -> Result<Option<ImageId>, Fault> {
        let (file, picked) = match (self, origin) {
            (Self::Image(image), _) => return Ok(Some(*image)),
            (Self::Relief(_), _) => return Ok(None),
            (Self::Sister(file, layers), _) => (file, layers.clone()),
            (Self::OwnLayer(name), Some((file, _))) => (file, Some(file.layers_called(name)?)),
            (Self::OwnLayer(_), None) => {
                let fault = Fault::new("needs the picture to be an Aseprite file");
                return Err(fault.help("name one as `file`, or use an image").under("layer"));
            }
        };
        if origin.is_some_and(|(own, _)| Arc::ptr_eq(own, file)) {
            hidden.extend(picked.iter().flatten());
        }
        let count = file.frames.len();
        let frame = origin.filter(|_| count > 1).map_or(0, |(_, selection)| selection.frame);
        if frame >= count {
            return Err(Fault::new(format!("has {count} frames, but the picture has more"))
                .help("give it one frame for each of the picture's, or only one"));
        }
        Ok(Some(files.flattened(file, Selection { frame, picked, hidden: Vec::new() })?))
    }
}

fn white() -> Image {
    Image::new(1, 1, vec![255; 4]).expect("it is one texel")
}

/// Completes the surfaces that have been made since the last call. No later one is shared with
/// them, since a map may be kept for the next load without the rest.
pub(crate) fn finish_surfaces(files: &mut Files) -> MovingSurfaces {
    generated::generate(files);
    std::mem::take(&mut files.surfaces).moving
}
