//! A host's OpenGL context, which wgpu borrows for the length of a call.

use std::{
    ffi::{CString, c_char, c_void},
    sync::{
        Arc,
        atomic::{AtomicU16, Ordering},
    },
};

use glow::HasContext;
use rushlight::{Headless, wgpu};

use super::state::{HostState, has_compute};
use crate::status::{Result, Status};

pub struct Context {
    gl: glow::Context,
    /// wgpu binds its own once, and expects it to stay.
    vertex_array: Option<glow::VertexArray>,
    /// A sampler and its least level of detail, which no other context has.
    mark: (glow::Sampler, f32),
}

impl Context {
    /// Opens a device on the context that is current.
    ///
    /// # Safety
    /// `loader` gives the addresses of that context's functions.
    pub unsafe fn adopt(
        loader: unsafe extern "C" fn(*const c_char) -> *mut c_void,
    ) -> Result<(Arc<Self>, Headless)> {
        static COUNT: AtomicU16 = AtomicU16::new(0);
        let refuse = |cause: &str| Status::NoAdapter.because(cause);
        // SAFETY: The caller vouches for the loader, and the rest waits until a context has answered.
        unsafe {
            let load =
                |name: &str| loader(CString::new(name).unwrap_or_default().as_ptr()).cast_const();
            let get_string: Option<unsafe extern "system" fn(u32) -> *const u8> =
                std::mem::transmute(load("glGetString"));
            if get_string.is_none_or(|get_string| get_string(glow::VERSION).is_null()) {
                return Err(refuse("no OpenGL context is current on this thread"));
            }
            let gl = glow::Context::from_loader_function(load);
            let &glow::Version { major, minor, is_embedded, .. } = gl.version();
            if (major, minor) < if is_embedded { (3, 0) } else { (3, 3) } {
                let cause = format!("the OpenGL context has version {major}.{minor}");
                return Err(refuse(&format!("{cause}, but 3.3 or ES 3.0 is needed")));
            }
            let mut state = HostState::put_aside(&gl);
            let headless = open(load, has_compute(&gl));
            let vertex_array = gl.get_parameter_vertex_array(glow::VERTEX_ARRAY_BINDING);
            state.restore(&gl);
            // wgpu finds out what a driver has by asking for what it may lack.
            (0..16).find(|_| gl.get_error() == glow::NO_ERROR);

            let (headless, sampler) = (headless?, gl.create_sampler().map_err(|it| refuse(&it))?);
            let level = -7919.0 - f32::from(COUNT.fetch_add(1, Ordering::Relaxed));
            gl.sampler_parameter_f32(sampler, glow::TEXTURE_MIN_LOD, level);
            Ok((Arc::new(Self { gl, vertex_array, mark: (sampler, level) }), headless))
        }
    }

    /// Lends the context to wgpu, unless the host has replaced it. The names of our objects would
    /// then stand for the host's.
    pub fn enter(self: &Arc<Self>) -> Result<Entered> {
        let (gl, (sampler, level)) = (&self.gl, self.mark);
        // SAFETY: The header asks for a current context, and the mark shows that it is ours.
        unsafe {
            if gl.get_sampler_parameter_f32(sampler, glow::TEXTURE_MIN_LOD) != level {
                gl.get_error();
                let cause = "the OpenGL context that the renderer was made on is not current";
                return Err(Status::DeviceFailed.because(cause));
            }
            let state = HostState::put_aside(gl);
            gl.bind_vertex_array(self.vertex_array);
            Ok(Entered { context: Arc::clone(self), state })
        }
    }
}

/// Only the last [`Entered`] drops it, so it is still current.
impl Drop for Context {
    fn drop(&mut self) {
        // SAFETY: See above.
        unsafe { self.gl.delete_sampler(self.mark.0) };
    }
}

/// # Safety
/// The context that `load` belongs to is current.
unsafe fn open(load: impl FnMut(&str) -> *const c_void, has_compute: bool) -> Result<Headless> {
    // SAFETY: The caller vouches for it, and later calls come only while the context is entered.
    let exposed = unsafe { wgpu::hal::gles::Adapter::new_external(load, Default::default()) };
    let mut exposed =
        exposed.ok_or_else(|| Status::NoAdapter.because("wgpu cannot use this OpenGL context"))?;
    if !has_compute {
        // A 3.3 context may list compute shaders as an extension, which its GLSL cannot use.
        exposed.capabilities.limits.max_compute_workgroups_per_dimension = 0;
    }
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor {
        backends: wgpu::Backends::empty(),
        flags: wgpu::InstanceFlags::empty(),
        ..wgpu::InstanceDescriptor::new_without_display_handle()
    });
    // SAFETY: An external adapter belongs to no instance.
    Ok(Headless::with_adapter(&unsafe { instance.create_adapter_from_hal(exposed) })?)
}

/// While it lasts, wgpu may be called. The host then gets its state back.
pub struct Entered {
    context: Arc<Context>,
    state: HostState,
}

impl Entered {
    pub fn is_texture(&self, texture: glow::Texture) -> bool {
        // SAFETY: The context is current.
        unsafe { self.context.gl.is_texture(texture) }
    }

    /// To be called before wgpu samples one of the host's textures.
    pub fn will_sample(&mut self, texture: glow::Texture) {
        // SAFETY: The context is current.
        unsafe { self.state.keep_levels_of(&self.context.gl, texture) };
    }

    /// The texture that the host is drawing into, if it is drawing into one.
    pub fn host_target(mut self) -> Option<u32> {
        let gl = &self.context.gl;
        // SAFETY: The context is current.
        unsafe {
            self.state.restore(gl);
            gl.get_parameter_framebuffer(glow::DRAW_FRAMEBUFFER_BINDING)?;
            let (target, attachment) = (glow::DRAW_FRAMEBUFFER, glow::COLOR_ATTACHMENT0);
            let get =
                |name| gl.get_framebuffer_attachment_parameter_i32(target, attachment, name) as u32;
            (get(glow::FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE) == glow::TEXTURE)
                .then(|| get(glow::FRAMEBUFFER_ATTACHMENT_OBJECT_NAME))
        }
    }
}

impl Drop for Entered {
    fn drop(&mut self) {
        // SAFETY: The context is still current.
        unsafe { self.state.restore(&self.context.gl) };
    }
}
