//! Pictures in the textures of an OpenGL host.

pub mod context;
mod state;

use std::{
    ffi::{c_char, c_void},
    mem::MaybeUninit,
    num::NonZeroU32,
    sync::Arc,
};

use rushlight::{self as rl, UVec2, vec2, wgpu};

use self::context::{Context, Entered};
use crate::{
    foreign::{answer, choice, choices, flag, given, hand_over},
    render::{Renderer, View},
    status::{Result, Status, guard},
    world::World,
};

/// Makes a renderer on the OpenGL context that is current, which is 3.3, ES 3.0 or later. `loader`
/// is `SDL_GL_GetProcAddress` or the like.
///
/// That context must be current in every call with this renderer, and when it is destroyed. Each
/// call leaves the context's state as it found it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rushlight_renderer_create_gl(
    loader: Option<unsafe extern "C" fn(name: *const c_char) -> *mut c_void>,
    out: Option<&mut MaybeUninit<*mut Renderer>>,
) -> Status {
    guard(|| {
        hand_over(out, || {
            // SAFETY: The caller vouches for it.
            let (context, headless) = unsafe { Context::adopt(given(loader, "loader")?) }?;
            let view = rl::View::new(UVec2::ONE, wgpu::TextureFormat::Rgba8Unorm);
            Ok(Renderer::new(headless, Some(Host { context, view, wrapped: Vec::new() })))
        })
    })
}

/// The internal format of an OpenGL texture.
#[repr(C)]
#[derive(Clone, Copy)]
pub enum GlFormat {
    /// `GL_RGBA8`, which holds sRGB.
    Rgba8,
    /// `GL_SRGB8_ALPHA8`.
    Srgb8Alpha8,
    /// `GL_RGBA16F`, which holds linear light before the tone map.
    Rgba16Float,
}

choices!(GlFormat: Rgba8, Srgb8Alpha8, Rgba16Float);

/// One of your `GL_TEXTURE_2D` textures, of the view's size.
#[repr(C)]
pub struct GlTexture {
    /// Its name in OpenGL.
    name: u32,
    /// Its internal format.
    format: MaybeUninit<GlFormat>,
}

type TextureKey = (NonZeroU32, wgpu::TextureFormat, UVec2);

/// What a renderer on a host's context has besides.
pub struct Host {
    pub context: Arc<Context>,
    view: rl::View,
    /// The host's latest textures, so that a steady frame makes no bind group.
    wrapped: Vec<(TextureKey, wgpu::TextureView)>,
}

impl GlTexture {
    fn read(&self, argument: &str, size: UVec2, entered: &Entered) -> Result<TextureKey> {
        let format = match choice(&self.format, "format")? {
            GlFormat::Rgba8 => wgpu::TextureFormat::Rgba8Unorm,
            GlFormat::Srgb8Alpha8 => wgpu::TextureFormat::Rgba8UnormSrgb,
            GlFormat::Rgba16Float => wgpu::TextureFormat::Rgba16Float,
        };
        match NonZeroU32::new(self.name) {
            Some(name) if entered.is_texture(glow::NativeTexture(name)) => Ok((name, format, size)),
            _ => Err(Status::BadValue
                .because(format_args!("`{argument}` is {}, which is no texture", self.name))),
        }
    }
}

impl Host {
    fn wrap(&mut self, device: &wgpu::Device, key: TextureKey) -> Result<wgpu::TextureView> {
        const KEPT: usize = 8;
        if let Some((_, view)) = self.wrapped.iter().find(|(known, _)| *known == key) {
            return Ok(view.clone());
        }
        let (name, format, UVec2 { x: width, y: height }) = key;
        let descriptor = wgpu::TextureDescriptor {
            label: Some("host's texture"),
            size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::TEXTURE_BINDING,
            view_formats: &[],
        };
        let raw_descriptor = wgpu::hal::TextureDescriptor {
            label: descriptor.label,
            size: descriptor.size,
            mip_level_count: 1,
            sample_count: 1,
            dimension: descriptor.dimension,
            format,
            usage: wgpu::TextureUses::COLOR_TARGET | wgpu::TextureUses::RESOURCE,
            memory_flags: wgpu::hal::MemoryFlags::empty(),
            view_formats: Vec::new(),
        };
        // SAFETY: It is a texture, and OpenGL itself refuses what does not suit it. With a callback
        // for when it is dropped, wgpu does not delete it.
        let texture = unsafe {
            let raw = device.as_hal::<wgpu::hal::api::Gles>().ok_or_else(no_context)?;
            let raw = raw.texture_from_raw(name, &raw_descriptor, Some(Box::new(|| ())));
            device.create_texture_from_hal::<wgpu::hal::api::Gles>(raw, &descriptor)
        };
        let view = texture.create_view(&wgpu::TextureViewDescriptor::default());
        self.wrapped.truncate(KEPT - 1);
        self.wrapped.insert(0, (key, view.clone()));
        Ok(view)
    }
}

fn no_context() -> crate::status::Failure {
    Status::BadValue.because("`renderer` has a device of its own, not your OpenGL context")
}

/// Draws the frame, or lights `picture` if there is one.
fn draw(
    renderer: Option<&mut Renderer>,
    world: Option<&World>,
    view: Option<&View>,
    picture: Option<(GlTexture, rl::Apply)>,
    target: GlTexture,
) -> Result {
    let Renderer { headless, host } = given(renderer, "renderer")?;
    let (host, world) = (host.as_mut().ok_or_else(no_context)?, given(world, "world")?);
    let (frame, camera, size) = given(view, "view")?.read(world)?;
    let entered = &mut host.context.enter()?;
    let target = target.read("target", size, entered)?;
    (host.view.camera, host.view.size, host.view.format) = (camera, size, target.1);
    let is_straight = picture.is_none() && target.1 != wgpu::TextureFormat::Rgba16Float;
    host.view.alpha = if is_straight { rl::Alpha::Straight } else { rl::Alpha::Premultiplied };

    let device = &headless.device().0.clone();
    let mut encoder = device.create_command_encoder(&wgpu::CommandEncoderDescriptor::default());
    let renderer = headless.renderer();
    if let Some((picture, apply)) = picture {
        let picture = picture.read("picture", size, entered)?;
        let is_encoded = picture.1 == wgpu::TextureFormat::Rgba8Unorm;
        let picture_space =
            Some(if is_encoded { rl::Blending::Srgb } else { rl::Blending::Linear });
        let apply = rl::Apply { picture_space, ..apply };
        renderer.prepare_apply(&mut host.view, world.assets(), &frame, apply)?;
        entered.will_sample(glow::NativeTexture(picture.0));
        let (picture, target) = (host.wrap(device, picture)?, host.wrap(device, target)?);
        renderer.apply(&mut host.view, &mut encoder, &picture, &target)?;
    } else {
        renderer.prepare(&mut host.view, world.assets(), &frame)?;
        let target = host.wrap(device, target)?;
        renderer.render(&mut host.view, &mut encoder, &target)?;
    }
    Ok(headless.submit(encoder)?)
}

/// Draws the world's frame, or its light map, into `target`, top row first. It does not wait, and
/// what you draw next sees the result. The view's `format` does not count.
#[unsafe(no_mangle)]
pub extern "C" fn rushlight_render_gl(
    renderer: Option<&mut Renderer>,
    world: Option<&World>,
    view: Option<&View>,
    target: GlTexture,
) -> Status {
    guard(|| draw(renderer, world, view, None, target))
}

/// Lights your own unlit `picture` into `target`, with the frame's fog, haze, flares, bloom and
/// other effects. The frame's background and drawings are not drawn.
///
/// Set `is_bottom_up` if the first row of both is the bottom one.
#[unsafe(no_mangle)]
pub extern "C" fn rushlight_apply_gl(
    renderer: Option<&mut Renderer>,
    world: Option<&World>,
    view: Option<&View>,
    picture: GlTexture,
    target: GlTexture,
    is_bottom_up: MaybeUninit<bool>,
) -> Status {
    let stretch = vec2(1.0, if flag(&is_bottom_up) { -1.0 } else { 1.0 });
    let apply = rl::Apply { stretch, ..rl::Apply::default() };
    guard(|| match picture.name == target.name {
        true => Err(Status::BadValue.because("`picture` and `target` are the same texture")),
        false => draw(renderer, world, view, Some((picture, apply)), target),
    })
}

/// The name of the texture that the bound framebuffer draws into, for an engine that does not tell.
#[unsafe(no_mangle)]
pub extern "C" fn rushlight_gl_bound_texture(
    renderer: Option<&mut Renderer>,
    out: Option<&mut MaybeUninit<u32>>,
) -> Status {
    guard(|| {
        answer(out, || {
            let host = given(renderer, "renderer")?.host.as_ref().ok_or_else(no_context)?;
            let name = host.context.enter()?.host_target();
            name.ok_or_else(|| Status::BadValue.because("the bound framebuffer has no texture"))
        })
    })
}
