//! Lights a host's picture in place of the drawings' own colours.
//!
//! First all of it is lit as flat ground, or as the host's surface buffer says. Then each drawing
//! lights the pixels that it covers again, in its own way.

use bytemuck::{Pod, Zeroable};
use glam::{UVec2, Vec2};
use rushlight_core::{Layers, Style};

use super::{Draw, SpritePass, Stage, ViewSprites, features::*};
use crate::{
    Error, HostPicture,
    gpu::{Binding, BindingSet, Gpu, HDR_FORMAT, Quads, Recorder, RenderState, size_of_texture},
    output::{Target, Values},
};

/// A host's picture, and where it goes once it is lit.
#[derive(Clone, Copy)]
pub(crate) struct Host {
    pub target: Target,
    /// Whether this pass writes the target itself.
    pub is_last: bool,
    pub is_encoded: bool,
    pub surface_layers: Option<Layers>,
}

/// As `Host` in `hosted.wgsl`.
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
    /// Group 0, up to the host's textures.
    pub bindings: Vec<Binding>,
    /// Each covers the view.
    grounds: Vec<Draw>,
    /// By picture, the latest first. A host may swap two textures from frame to frame.
    groups: [(Option<wgpu::TextureView>, BindingSet); 2],
}

impl Host {
    pub fn each_layer(layers: Layers) -> impl Iterator<Item = Layers> {
        (0..Layers::COUNT).map(Layers::only).filter(move |layer| layer.meets(layers))
    }

    pub(super) fn features(&self, stage: &Stage) -> u32 {
        let is_rounded = self.is_last && self.target.values != Values::Light;
        HOSTED
            | when(self.is_encoded, PICTURE_IS_ENCODED)
            | when(stage.frame.background.a < 1.0, TRANSLUCENT)
            | when(self.is_last && self.target.values == Values::Encoded, ENCODES)
            | when(is_rounded && stage.frame.dither.is_none(), ADDS_NOISE)
    }

    pub(super) fn format(&self) -> wgpu::TextureFormat {
        if self.is_last { self.target.format } else { HDR_FORMAT }
    }

    /// A drawing changes the light, and leaves the picture's alpha.
    pub(super) fn paint_target(&self) -> wgpu::ColorTargetState {
        let blend = Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
        wgpu::ColorTargetState {
            format: self.format(),
            blend,
            write_mask: wgpu::ColorWrites::COLOR,
        }
    }

    pub(super) fn settings(&self, stage: &Stage) -> HostSettings {
        let Target { origin, size, .. } = self.target;
        let [shift, scale] = self.target.screen_from_target(stage.screen);
        let mut ground_layers = [[0; 4]; 8];
        for (slot, layers) in ground_layers.as_flattened_mut().iter_mut().zip(self.grounds(stage)) {
            *slot = layers.0;
        }
        // The first also takes the layers that the host did not name.
        ground_layers[0][0] = Layers::ALL.0;
        HostSettings {
            picture_from_pixel: [scale.recip(), -shift],
            limits: [origin.as_vec2(), origin.as_vec2() + size.as_vec2() - 1.0],
            ground_layers,
        }
    }

    /// The sets of layers that take the same light.
    fn grounds(&self, stage: &Stage) -> Vec<Layers> {
        let mut grounds = vec![Layers::FIRST];
        for layer in self.surface_layers.into_iter().flat_map(Self::each_layer) {
            let field = stage.demand.field_of(layer);
            match grounds.iter_mut().find(|it| stage.demand.field_of(**it) == field) {
                Some(ground) => *ground = *ground | layer,
                None => grounds.push(layer),
            }
        }
        grounds
    }
}

impl SpritePass {
    pub(super) fn prepare_grounds(
        &mut self,
        view: &mut ViewSprites,
        stage: &mut Stage,
        frame_features: u32,
    ) {
        view.hosted.grounds.clear();
        let Some(host) = stage.host else { return };
        let (vertex, fragment) = match host.surface_layers {
            None => ("whole_view", "light_ground"),
            Some(_) => ("place_ground", "light_surfaces"),
        };
        for (layers, index) in host.grounds(stage).into_iter().zip(0..) {
            let style = Style { layers, ..Style::default() };
            let field = stage.field_for(&style, false);
            let features = frame_features | stage.style_features(&style, field);
            let Stage { gpu, atlas, fields, .. } = stage;
            let state =
                RenderState { vertex, fragment, target: host.format().into(), stencil: None };
            let planes = [
                field.map_or(&[][..], |field| fields.planes(field)),
                field.map_or(&[][..], |field| view.beyond.planes(field)),
            ];
            view.hosted.grounds.push(Draw {
                pipeline: self.sprite_program.render(gpu, state, features),
                inputs: view.inputs.bind(
                    gpu,
                    atlas,
                    &self.input_layout,
                    (field, [None; 3]),
                    planes,
                ),
                atlas: atlas.bind(gpu, None),
                cells: None,
                quads: index..index + 1,
            });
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
        let Hosted { host: Some(host), bindings, groups, .. } = &mut view.hosted else {
            return refuse("`apply` needs a frame from `prepare_apply`");
        };
        if picture.surfaces.is_some() != host.surface_layers.is_some() {
            return refuse("`HostPicture::surfaces` and `Apply::surface_layers` go together");
        }
        host.target.check("target", size_of_texture(target))?;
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
        let bound =
            [bindings, &[picture.color.into(), gpu.or_black(picture.surfaces)][..]].concat();
        view.group = Some(groups[0].1.bind(gpu, "host's picture", &self.layout, &bound));
        Ok(())
    }
}

impl ViewSprites {
    pub fn host(&self) -> Option<Host> {
        self.hosted.host
    }

    /// Lights the picture into the scene, or if no pass follows, into `target`.
    pub fn record_hosted(
        &self,
        recorder: &mut Recorder,
        quads: &Quads,
        target: &wgpu::TextureView,
    ) {
        let Some(Host { target: Target { origin, size, .. }, .. }) = self.hosted.host else {
            return;
        };
        self.beyond.record(recorder, quads);
        let (target, origin, size) = match &self.scene {
            Some(scene) => (scene, UVec2::ZERO, size_of_texture(scene)),
            None => (target, origin, size),
        };
        let (mut pass, stats) = recorder.render_pass("apply", target, wgpu::LoadOp::Load, None);
        let (corner, extent) = (origin.as_vec2(), size.as_vec2());
        pass.set_viewport(corner.x, corner.y, extent.x, extent.y, 0.0, 1.0);
        pass.set_scissor_rect(origin.x, origin.y, size.x, size.y);
        pass.set_bind_group(0, &self.group, &[]);
        for ground in &self.hosted.grounds {
            ground.bind(&mut pass);
            pass.draw(ground.quads.start * 3..ground.quads.end * 3, 0..1);
            stats.draws += 1;
            stats.vertices += 3;
        }
        self.draw(&mut pass, stats, quads, &self.draws);
    }
}
