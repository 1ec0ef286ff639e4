//! The library's copies of Bevy's assets.

use bevy::{
    ecs::{entity::EntityHashMap, system::SystemParam},
    image::{ImageFilterMode, ImageSampler},
    platform::collections::HashMap,
    prelude::*,
    render::render_resource::{TextureDataOrder, TextureFormat},
};
use rushlight::{Filter, FogMemory, FogMemoryId, ImageId, InputError, Surface, SurfaceId};

use crate::{
    FogOfWar,
    complaints::{Complaints, Fault},
};

#[derive(Resource, Default)]
pub struct Library {
    pub assets: rushlight::Assets,
    pub complaints: Complaints,
    /// What an image with no sampler of its own does.
    pub smooths_by_default: bool,
    /// How often an image that was copied has changed or gone.
    pub lost_images: u32,
    /// Each camera's.
    pub fog_memories: EntityHashMap<FogMemoryId>,
    /// For each light or viewer that is carried, the foot of the sprite that does.
    pub carriers: EntityHashMap<Vec2>,
    images: HashMap<AssetId<Image>, Result<Picture, String>>,
    /// This frame's, by their maps and the bits of their numbers.
    surfaces: HashMap<([Option<ImageId>; 3], [u32; 4]), SurfaceId>,
}

/// One of Bevy's images. The layers of an array lie one below the other.
#[derive(Clone, Copy)]
pub struct Picture {
    pub id: ImageId,
    /// Of one layer.
    pub size: UVec2,
    pub filter: Filter,
}

impl Library {
    /// Made when it is first asked for.
    pub fn fog_memory(&mut self, camera: Entity, cell: f32) -> Result<FogMemoryId, InputError> {
        if !self.fog_memories.contains_key(&camera) {
            let memory = self.assets.fog_memories.insert(FogMemory::new(cell)?);
            self.fog_memories.insert(camera, memory);
        }
        Ok(self.fog_memories[&camera])
    }

    /// Equal surfaces share a handle, so that their sprites share the renderer's work.
    pub fn surface(&mut self, surface: Surface) -> SurfaceId {
        let Surface { normal_strength, specular_strength, shininess, emissive_strength, .. } =
            surface;
        let numbers = [normal_strength, specular_strength, shininess, emissive_strength];
        let entry = self.surfaces.entry((surface.maps(), numbers.map(f32::to_bits)));
        *entry.or_insert_with(|| self.assets.surfaces.insert(surface))
    }

    /// The copy of an image, if one has been made.
    pub fn known_image(&self, image: &Handle<Image>) -> Option<ImageId> {
        Some(self.images.get(&image.id())?.as_ref().ok()?.id)
    }

    fn copy(&mut self, image: &Image) -> Result<Picture, String> {
        let (size, layers) = (image.size(), image.texture_descriptor.array_layer_count());
        let copy = rushlight::Image::new(size.x, size.y * layers, rgba(image)?)
            .map_err(|error| format!("cannot be used: {error}"))?;
        let smooths = match &image.sampler {
            ImageSampler::Default => self.smooths_by_default,
            ImageSampler::Descriptor(sampler) => sampler.mag_filter == ImageFilterMode::Linear,
        };
        let filter = if smooths { Filter::Linear } else { Filter::Nearest };
        Ok(Picture { id: self.assets.images.insert(copy), size, filter })
    }
}

/// The largest mip level of each layer.
fn rgba(image: &Image) -> Result<Vec<u8>, String> {
    let data = image
        .data
        .as_ref()
        .ok_or("has no pixels in the main world; give it `RenderAssetUsages::MAIN_WORLD`")?;
    let format = image.texture_descriptor.format;
    if format.remove_srgb_suffix() != TextureFormat::Rgba8Unorm {
        let converted = image.clone().try_into_dynamic();
        let advice = |_| format!("is {format:?}, which cannot be read; use `Rgba8UnormSrgb`");
        return Ok(converted.map_err(advice)?.into_rgba8().into_raw());
    }
    let layers = image.texture_descriptor.array_layer_count() as usize;
    let length = image.size().as_usizevec2().element_product() * 4;
    let stride = match image.data_order {
        TextureDataOrder::LayerMajor => data.len() / layers.max(1),
        TextureDataOrder::MipMajor => length,
    };
    let layers = data.chunks(stride.max(1)).take(layers);
    Ok(layers.flat_map(|layer| layer.iter().take(length)).copied().collect())
}

/// Copies Bevy's assets as components need them.
#[derive(SystemParam)]
pub struct Mirror<'w> {
    pub library: ResMut<'w, Library>,
    pub layouts: Res<'w, Assets<TextureAtlasLayout>>,
    images: Res<'w, Assets<Image>>,
}

impl Mirror<'_> {
    pub fn assets(&self) -> &rushlight::Assets {
        &self.library.assets
    }

    /// `field` is what an error calls the image.
    pub fn picture(
        &mut self,
        field: &'static str,
        image: &Handle<Image>,
    ) -> Result<Picture, Fault> {
        let library = &mut *self.library;
        if !library.images.contains_key(&image.id()) {
            let copy = library.copy(self.images.get(image).ok_or(Fault::Loading)?);
            library.images.insert(image.id(), copy);
        }
        library.images[&image.id()].clone().map_err(|problem| Fault::new(field, problem))
    }

    pub fn image(&mut self, field: &'static str, image: &Handle<Image>) -> Result<ImageId, Fault> {
        Ok(self.picture(field, image)?.id)
    }

    pub fn optional_image(
        &mut self,
        field: &'static str,
        image: &Option<Handle<Image>>,
    ) -> Result<Option<ImageId>, Fault> {
        image.as_ref().map(|image| self.image(field, image)).transpose()
    }

    /// What `convert` makes of a part of an entity, unless that has a fault.
    pub fn checked<T>(
        &mut self,
        entity: Entity,
        part: &'static str,
        convert: impl FnOnce(&mut Self) -> Result<T, Fault>,
    ) -> Option<T> {
        let outcome = convert(self);
        self.library.complaints.check(entity, part, outcome)
    }
}

/// Frees the copies of what has changed or gone.
pub fn sweep(
    mut library: ResMut<Library>,
    mut events: MessageReader<AssetEvent<Image>>,
    entities: Query<Has<FogOfWar>>,
) {
    let Library { assets, complaints, lost_images, fog_memories, images, surfaces, .. } =
        &mut *library;
    for event in events.read() {
        if let AssetEvent::Modified { id } | AssetEvent::Removed { id } | AssetEvent::Unused { id } =
            event
            && let Some(Ok(picture)) = images.remove(id)
        {
            assets.images.remove(picture.id);
            *lost_images = lost_images.wrapping_add(1);
        }
    }
    for (_, memory) in fog_memories.extract_if(|&camera, _| entities.get(camera) != Ok(true)) {
        assets.fog_memories.remove(memory);
    }
    surfaces.clear();
    assets.surfaces.clear();
    assets.footprints.clear();
    complaints.retain(|entity| entities.contains(entity));
}
