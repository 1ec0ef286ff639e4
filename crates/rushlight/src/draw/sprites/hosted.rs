//! Lights a host's picture in place of the drawings' own colours.
//!
//! First all of it is lit as flat ground, or as the host's surface buffer says. Then each drawing
//! lights the pixels that it covers again, in its own way.

use bytemuck::{Pod, Zeroable};
use glam::Vec2;
use rushlight_core::{Layers, Style};

use super::{SpriteContext, SpritePass, ViewSprites};
use crate::{
    Error,
    draw::Target,
    gpu::{Binding, BindingSet, Gpu, Region, RenderState, size_of_texture},
};

/// What a host has drawn, unlit. Each texture has the view in the same rectangle as the target.
#[derive(Clone, Copy, Debug)]
pub struct HostPicture<'a> {
    /// Its colours. Where the frame's background is not opaque, alpha counts and is premultiplied.
    pub color: &'a wgpu::TextureView,
    /// A float texture, such as `Rgba16Float`, that says how each pixel takes light. Zero is flat
    /// ground on the first layer.
    ///
    /// | Channel | Holds |
    /// |---|---|
    /// | Red, green | The normal's x and y, to the right and down in the picture |
    /// | Blue | Its height in pixels. Above 0 it takes the light of the ground below it, and is dark from behind, as a card is |
    /// | Alpha | The number of its layer, or −1 if it is unlit |
    pub surfaces: Option<&'a wgpu::TextureView>,
}

impl<'a> From<&'a wgpu::TextureView> for HostPicture<'a> {
    fn from(color: &'a wgpu::TextureView) -> Self {
        Self { color, surfaces: None }
    }
}

/// A host's picture, and where it goes once it is lit.
#[derive(Clone, Copy)]
pub(crate) struct Host {
    pub target: Target,
    pub is_encoded: bool,
    pub surface_layers: Option<Layers>,
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct HostSettings {
    picture_from_pixel: [Vec2; 2],
    limits: [Vec2; 2],
    ground_layers: [[u32; 4]; 8],
}

#[derive(Default)]
pub(super) struct Hosted {
    pub host: Option<Host>,
    /// Group 0, up to the host's picture.
    pub bindings: Vec<Binding>,
    /// By picture, the latest first. A host may swap two textures from frame to frame.
    groups: [(Option<wgpu::TextureView>, [BindingSet; 2]); 2],
    /// Group 3 of the grounds, if there is a surface buffer.
    pub surfaces: Option<wgpu::BindGroup>,
}

impl Host {
    pub fn each_layer(layers: Layers) -> impl Iterator<Item = Layers> {
        (0..Layers::COUNT).map(Layers::only).filter(move |layer| layer.meets(layers))
    }

    pub(super) fn settings(&self, context: &SpriteContext) -> HostSettings {
        let Region { corner, size } = self.target.region;
        let enlargement = self.target.enlargement(context.screen);
        let mut ground_layers = [[0; 4]; 8];
        for (slot, layers) in ground_layers.as_flattened_mut().iter_mut().zip(self.grounds(context))
        {
            *slot = layers.0;
        }
        // The first also takes the layers that the host did not name.
        ground_layers[0][0] = Layers::ALL.0;
        HostSettings {
            picture_from_pixel: [enlargement.scale.recip(), -enlargement.shift],
            limits: [corner.as_vec2(), corner.as_vec2() + size.as_vec2() - 1.0],
            ground_layers,
        }
    }

    pub(super) fn ground_state(&self, format: wgpu::TextureFormat) -> RenderState {
        match self.surface_layers {
            None => RenderState::whole_view("light_ground", format),
            Some(_) => RenderState::new("place_ground", "light_surfaces", format),
        }
    }

    /// The sets of layers that take the same light.
    fn grounds(&self, context: &SpriteContext) -> Vec<Layers> {
        let mut grounds = vec![Layers::FIRST];
        for layer in self.surface_layers.into_iter().flat_map(Self::each_layer) {
            let buffer = context.buffers.required().buffer_of(layer);
            match grounds.iter_mut().find(|it| context.buffers.required().buffer_of(**it) == buffer)
            {
                Some(ground) => *ground = *ground | layer,
                None => grounds.push(layer),
            }
        }
        grounds
    }
}

impl SpritePass {
    pub(super) fn prepare_grounds(&mut self, view: &mut ViewSprites, context: &mut SpriteContext) {
        let Some(host) = context.host else { return };
        for (layers, index) in host.grounds(context).into_iter().zip(0..) {
            let style = Style { layers, ..Style::default() };
            let buffer = context.buffer_for(&style, false);
            let features = context.frame_features() | context.style_features(&style, buffer);
            let state = host.ground_state(context.format());
            self.add_ground(view, context, state, (buffer, features), index);
        }
    }

    /// Gives a view that was prepared for a host its picture.
    pub fn show(
        &self,
        gpu: &mut Gpu,
        view: &mut ViewSprites,
        picture: HostPicture,
        target: &wgpu::TextureView,
    ) -> Result<(), Error> {
        let refuse = |cause: &str| Err(Error::Target(cause.into()));
        let Hosted { host: Some(host), bindings, groups, surfaces } = &mut view.hosted else {
            return refuse("`apply` needs a frame from `prepare_apply`");
        };
        if picture.surfaces.is_some() != host.surface_layers.is_some() {
            return refuse("`HostPicture::surfaces` and `Apply::surface_layers` go together");
        }
        for (name, input) in
            [("picture", Some(picture.color)), ("surface buffer", picture.surfaces)]
        {
            let Some(input) = input else { continue };
            host.target.check(name, size_of_texture(input))?;
            let texture = input.texture();
            let is_float = matches!(
                texture.format().sample_type(None, None),
                Some(wgpu::TextureSampleType::Float { .. })
            );
            let is_bindable = texture.usage().contains(wgpu::TextureUsages::TEXTURE_BINDING);
            if texture == target.texture()
                || texture.sample_count() > 1
                || !is_bindable
                || !is_float
            {
                return refuse(&format!(
                    "its {name} must be a colour texture other than the target, \
                     with one sample and `TEXTURE_BINDING`"
                ));
            }
        }
        if groups[0].0.as_ref() != Some(picture.color) {
            groups.swap(0, 1);
            groups[0].0 = Some(picture.color.clone());
        }
        let ([first, last], label) = (&mut groups[0].1, "host's picture");
        let bound = [bindings, &[picture.color.into()][..]].concat();
        view.group = Some(first.bind(gpu, label, &self.layout, &bound));
        *surfaces =
            picture.surfaces.map(|it| last.bind(gpu, label, &self.by_surfaces.1, &[it.into()]));
        Ok(())
    }
}

impl ViewSprites {
    pub fn is_hosted(&self) -> bool {
        self.hosted.host.is_some()
    }
}

crate::gpu::mirrors! {
    super::SOURCES;
    struct HostSettings as Host { picture_from_pixel, limits, ground_layers }
    const HOST_BACKLIGHT = rushlight_core::Sprite::default().backlight;
}
