use glam::{BVec2, UVec2};
use rushlight_core::{Camera, shadow::ListedOccluders};

use crate::{
    Alpha, Error, Piece, Stats,
    draw::{Target, Values, meshes, sprites},
    gi,
    gpu::{Gpu, Region, Uploads},
    lighting,
    post::{debug, flare, fog, output, overlay},
    renderer::ViewStanding,
};

/// One camera's picture: the whole of a texture, or a rectangle of it.
///
/// Any number of frames can be prepared and rendered before one submit, with one view or several.
/// Keep it from frame to frame, and use it with one [`Renderer`](crate::Renderer).
pub struct View {
    /// What it shows.
    pub camera: Camera,
    /// Its size in pixels.
    pub size: UVec2,
    /// Its top left pixel in the target. Pixels outside the view are left as they are.
    pub origin: UVec2,
    /// Makes it one rectangle of a larger picture.
    pub piece: Option<Piece>,
    /// The target's format. A 16-bit or 32-bit float target gets linear light, after exposure
    /// and before the tone map. Any other gets the finished picture.
    pub format: wgpu::TextureFormat,
    /// How alpha is written where the background is transparent.
    pub alpha: Alpha,
    pub(crate) state: ViewState,
}

#[derive(Default)]
pub(crate) struct ViewState {
    pub uploads: Uploads,
    pub occluders: ListedOccluders,
    pub gi: Option<gi::ViewGi>,
    pub light: lighting::ViewLight,
    pub veil: fog::ViewVeil,
    pub standing: ViewStanding,
    pub haze: Option<fog::LayeredHaze>,
    pub meshes: meshes::ViewMeshes,
    pub sprites: sprites::ViewSprites,
    pub fog: fog::ViewFog,
    pub flares: flare::ViewFlares,
    pub debug: debug::ViewDebug,
    pub output: output::ViewOutput,
    pub overlay: Option<overlay::ViewOverlay>,
    pub stats: Stats,
    /// What the frame was prepared for, unless there is none.
    pub target: Option<Target>,
}

impl ViewState {
    /// Such a frame has no picture of its own.
    pub fn refuse_host(&self) -> Result<(), Error> {
        match self.sprites.is_hosted() {
            true => Err(Error::Target("a frame from `prepare_apply` needs `apply`".into())),
            false => Ok(()),
        }
    }
}

impl View {
    /// A view that fills a target of this size and format, with world units as its pixels.
    pub fn new(size: UVec2, format: wgpu::TextureFormat) -> Self {
        Self {
            camera: Camera::covering(size),
            size,
            origin: UVec2::ZERO,
            piece: None,
            format,
            alpha: Alpha::default(),
            state: ViewState::default(),
        }
    }

    /// The work that its latest frame asked of the device.
    pub fn stats(&self) -> Stats {
        self.state.stats
    }

    /// How many transparent fragments had no room to be sorted, and were blended approximately, in
    /// the latest frame that the device has finished and you have polled. The next frame that is
    /// prepared has more room.
    pub fn transparency_overflow(&self) -> u64 {
        self.state.meshes.transparency_overflow()
    }

    /// The sum of the lights on the first layer and of global illumination at each pixel, without
    /// ambient light, as `Rgba16Float`. `None` if no light reaches the view.
    ///
    /// It is filled by [`render_light_map`](crate::Renderer::render_light_map). In pixel-art mode it
    /// has the art's pixels. Only read it: the next frame keeps it if nothing has changed.
    pub fn light_map(&self) -> Option<&wgpu::TextureView> {
        self.state.light.buffers().light
    }

    pub(crate) fn target(&self) -> Target {
        let Self { origin, size, format, alpha, .. } = *self;
        let region = Region { corner: origin, size };
        Target { region, format, values: Values::of(format), alpha, is_mirrored: BVec2::FALSE }
    }

    /// Whether the device can draw it at `size`, which differs from its own if it is stretched.
    pub(crate) fn check(&self, gpu: &Gpu, size: UVec2) -> Result<(), Error> {
        let longest = gpu.limits.max_texture_dimension_2d;
        Error::check_size("the view's longer side", size.max_element().into(), longest.into())?;
        if self.size.min_element() == 0 {
            return Err(Error::Target(format!("its size is {}×{}", self.size.x, self.size.y)));
        }
        let features = gpu.device.features();
        let usages = self.format.guaranteed_format_features(features).allowed_usages;
        let sample_type = self.format.sample_type(None, None);
        if !usages.contains(wgpu::TextureUsages::RENDER_ATTACHMENT)
            || !features.contains(self.format.required_features())
            || !matches!(sample_type, Some(wgpu::TextureSampleType::Float { .. }))
        {
            return Err(Error::Target(format!("{:?} is no colour target", self.format)));
        }
        Ok(())
    }
}
