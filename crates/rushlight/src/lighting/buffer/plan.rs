//! Turns a frame's light sources into what the kernels read.

use glam::Vec2;
use rushlight_core::{
    ImageId, LightSource, Profile, Rect,
    shadow::{Casters, Link, Record, Role, Selection, nest},
};

use super::{
    LightPassInput,
    batches::Batches,
    gpu_light::{GpuLight, beam_bounds},
};
use crate::{
    Error,
    gpu::{
        Gpu,
        atlas::{Atlas, Patch},
    },
};

#[derive(Default)]
pub(super) struct Plan {
    pub batches: Batches,
    /// Each light's own records, which link to the trees in its reach.
    pub records: Vec<Record>,
    pub links: Vec<Link>,
    /// What some lights need besides, as `extras` in `batch.wgsl`.
    pub extras: Vec<[f32; 4]>,
    pub images: Vec<ImageId>,
    selection: Selection,
}

impl Plan {
    /// Its batches must have been restarted.
    pub fn make(
        &mut self,
        gpu: &Gpu,
        atlas: &mut Atlas,
        input: &LightPassInput,
        mut sources: Vec<LightSource>,
        mut casters: Casters,
    ) -> Result<(), Error> {
        self.records.clear();
        self.links.clear();
        self.extras.clear();
        self.extras.resize(input.panels.map_or(0, |panels| panels.stencils.len()), [0.0; 4]);
        self.images.clear();
        // Lights that compete come first, while the sum holds nothing else.
        let order = |source: &LightSource| (!source.competes, GpuLight::kind_of(source));
        if !sources.is_sorted_by_key(order) {
            sources.sort_by_key(order);
        }
        let (zoom, receivers) = (input.screen.camera.zoom, input.receivers());
        for source in &sources {
            if casters.select(source, receivers, &mut self.selection) {
                let image = image_of(source, zoom);
                self.images.extend(image.map(|(image, _)| image));
                let patch = |(image, pixels)| atlas.patch(gpu, &input.assets.images[image], pixels);
                self.add(input, source, image.map(patch).transpose()?);
            }
        }
        Ok(())
    }

    /// Adds the selected light: once for its outer list, and if need be once for its core.
    fn add(&mut self, input: &LightPassInput, source: &LightSource, image: Option<Patch>) {
        let (screen, selection) = (input.screen, &self.selection);
        let mut light = GpuLight::of(source, selection, screen, image, &mut self.extras);
        let receivers = screen.bounds().grown(input.ground.margin);
        let [extent, core] =
            [source.extent(), selection.core_radius].map(|it| it * screen.camera.zoom);
        for (list, radius, inner, outer) in [
            (&selection.core, 0.0, 0.0, core.min(extent)),
            (&selection.outer, light.radius, core, extent),
        ] {
            let Rect { min, max } = beam_bounds(source, screen, outer).grown(light.slack());
            let area = Rect { min: min - light.half_size, max: max + light.half_size };
            let area = area.moved(light.center).intersection(receivers);
            if inner >= outer || area.is_empty() {
                continue;
            }
            let (first, mut reached) = (self.records.len(), list.len());
            nest(list, &mut self.records);
            for link in self.records[first..].iter_mut().filter(|it| it.role() == Role::Link) {
                reached += selection.links[link.extra as usize].range.len();
                link.extra += self.links.len() as u32;
            }
            (light.radius, light.ring) = (radius, Vec2::new(inner * inner, outer * outer));
            light.records = [first, self.records.len()].map(|at| at as u32);
            self.batches.add(light, image.map(|patch| patch.page), area, reached);
        }
        self.links.append(&mut self.selection.links);
    }
}

/// Its mask or cookie, and the pixels that this spans.
fn image_of(source: &LightSource, zoom: f32) -> Option<(ImageId, Vec2)> {
    match (source.profile, source.cookie) {
        (Profile::Mask(image), _) => Some((image, Vec2::INFINITY)),
        (_, Some(cookie)) => Some((cookie.image, 2.0 * source.reach * zoom * cookie.scale.abs())),
        _ => None,
    }
}
