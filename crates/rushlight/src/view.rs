use glam::UVec2;
use rushlight_core::Camera;

use crate::{Error, Piece, Stats, debug, flare, fog, gi, light, meshes, output, sprites};

/// One camera's picture: the whole of a texture, or a rectangle of it.
///
/// A view owns the buffers of its frame, so several can be prepared and rendered before one
/// submit. Keep it from frame to frame, and use it with one [`Renderer`](crate::Renderer).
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

/// How colour relates to alpha in a target.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Alpha {
    /// Colour is multiplied by alpha, as compositors expect.
    #[default]
    Premultiplied,
    /// Colour stands alone, as in a PNG.
    Straight,
}

#[derive(Default)]
pub(crate) struct ViewState {
    pub gi: Option<gi::ViewGi>,
    pub light: light::ViewLight,
    pub meshes: meshes::ViewMeshes,
    pub sprites: sprites::ViewSprites,
    pub fog: fog::ViewFog,
    pub flares: flare::ViewFlares,
    pub debug: debug::ViewDebug,
    pub output: output::ViewOutput,
    pub stats: Stats,
    pub is_prepared: bool,
}

impl ViewState {
    /// Such a frame has no picture of its own.
    pub fn refuse_host(&self) -> Result<(), Error> {
        match self.sprites.host() {
            Some(_) => Err(Error::Target("a frame from `prepare_apply` needs `apply`".into())),
            None => Ok(()),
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
    /// ambient light, as `Rgba16Float`.
    /// `None` if no light reaches the view. In pixel-art mode it has the art's pixels. It is filled by
    /// [`render_light_map`](crate::Renderer::render_light_map). Only read it: the next frame keeps
    /// the parts that have not changed.
    pub fn light_map(&self) -> Option<&wgpu::TextureView> {
        self.state.light.fields().light
    }
}
