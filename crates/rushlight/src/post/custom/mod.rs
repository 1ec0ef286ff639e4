//! The user's own full-screen passes.

mod check;
mod depth;
mod explain;

use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use glam::Vec2;
use rushlight_core::Frame;

pub use self::check::check_custom_pass;
use crate::{
    Error,
    gpu::{Binding, Chain, FullScreenShader, Gpu, HDR_FORMAT, Recent, Slot, Step, size_of_texture},
};

const LABEL: &str = "custom pass";
/// In one frame, and in the cache, so that a steady frame never compiles.
const MOST_PASSES: usize = 32;

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Settings {
    values: [f32; 8],
    size: Vec2,
    time: f32,
    padding: f32,
}

#[derive(Default)]
pub(crate) struct CustomPasses(Recent<Arc<str>, FullScreenShader, MOST_PASSES>);

impl CustomPasses {
    /// Returns the texture that the last pass will fill. Like `picture`, it holds linear light.
    pub fn prepare(
        &mut self,
        gpu: &mut Gpu,
        chain: &mut Chain,
        frame: &Frame,
        mut picture: wgpu::TextureView,
    ) -> Result<wgpu::TextureView, Error> {
        let count = frame.custom_passes.len() as u64;
        Error::check_size("the number of custom passes", count, MOST_PASSES as u64)?;
        let size = size_of_texture(&picture);
        for pass in &frame.custom_passes {
            let shader = self.0.get_or_make(pass.wgsl.clone(), || {
                let inputs = [Slot::FilteredTexture, Slot::Sampler];
                let source = check::checked_source(pass);
                source.map(|source| FullScreenShader::foreign(gpu, LABEL, source, &inputs))
            })?;
            let settings = Settings {
                values: pass.values,
                size: size.as_vec2(),
                time: frame.time as f32,
                padding: 0.0,
            };
            let step = Step {
                label: LABEL,
                shader,
                fragment: "rushlight_effect",
                features: 0,
                format: HDR_FORMAT,
                settings,
                inputs: &[(&picture).into(), Binding::Sampler(gpu.bilinear.clone())],
            };
            picture = chain.push(gpu, size, step);
        }
        Ok(picture)
    }
}

crate::gpu::mirrors! {
    [check::HELPERS];
    struct Settings as RushlightSettings { values, size, time }
}
