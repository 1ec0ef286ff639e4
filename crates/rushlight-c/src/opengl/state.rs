//! Puts a host's OpenGL state aside while wgpu draws, and back afterwards.
//!
//! wgpu takes a context for its own: it relies on OpenGL's defaults, and leaves bound whatever it
//! used last. It leaves the depth and stencil tests alone, since nothing that draws here has them.

use std::num::NonZeroU32;

use glow::{Context, HasContext};

/// wgpu uses no more texture units, and our shaders no more buffer bindings of one kind.
const SLOTS: u32 = 16;
/// The same for image units.
const IMAGE_UNITS: u32 = 8;

const SWITCHES: [u32; 10] = [
    glow::BLEND,
    glow::CULL_FACE,
    glow::DEPTH_TEST,
    glow::DITHER,
    glow::POLYGON_OFFSET_FILL,
    glow::RASTERIZER_DISCARD,
    glow::SAMPLE_ALPHA_TO_COVERAGE,
    glow::SAMPLE_COVERAGE,
    glow::SCISSOR_TEST,
    glow::STENCIL_TEST,
];
const DESKTOP_SWITCHES: [u32; 3] =
    [glow::COLOR_LOGIC_OP, glow::DEPTH_CLAMP, glow::PRIMITIVE_RESTART];

/// Each with the value that wgpu expects.
const PIXEL_STORE: [(u32, i32); 10] = [
    (glow::PACK_ALIGNMENT, 1),
    (glow::PACK_ROW_LENGTH, 0),
    (glow::PACK_SKIP_PIXELS, 0),
    (glow::PACK_SKIP_ROWS, 0),
    (glow::UNPACK_ALIGNMENT, 1),
    (glow::UNPACK_IMAGE_HEIGHT, 0),
    (glow::UNPACK_ROW_LENGTH, 0),
    (glow::UNPACK_SKIP_IMAGES, 0),
    (glow::UNPACK_SKIP_PIXELS, 0),
    (glow::UNPACK_SKIP_ROWS, 0),
];

/// Each target, and the name under which its buffer is asked for.
const BUFFERS: [[u32; 2]; 6] = [
    [glow::ARRAY_BUFFER, glow::ARRAY_BUFFER_BINDING],
    [glow::COPY_READ_BUFFER, glow::COPY_READ_BUFFER_BINDING],
    [glow::COPY_WRITE_BUFFER, glow::COPY_WRITE_BUFFER_BINDING],
    [glow::PIXEL_PACK_BUFFER, glow::PIXEL_PACK_BUFFER_BINDING],
    [glow::PIXEL_UNPACK_BUFFER, glow::PIXEL_UNPACK_BUFFER_BINDING],
    [glow::UNIFORM_BUFFER, glow::UNIFORM_BUFFER_BINDING],
];
const COMPUTE_BUFFERS: [[u32; 2]; 3] = [
    [glow::DISPATCH_INDIRECT_BUFFER, glow::DISPATCH_INDIRECT_BUFFER_BINDING],
    [glow::DRAW_INDIRECT_BUFFER, glow::DRAW_INDIRECT_BUFFER_BINDING],
    [glow::SHADER_STORAGE_BUFFER, glow::SHADER_STORAGE_BUFFER_BINDING],
];

pub fn has_compute(gl: &Context) -> bool {
    let version = gl.version();
    (version.major, version.minor) >= if version.is_embedded { (3, 1) } else { (4, 3) }
}

type Undo = Box<dyn FnOnce(&Context)>;

/// The calls that bring the host's state back. They run last to first.
#[derive(Default)]
pub struct HostState(Vec<Undo>);

// Every `unsafe` here is a call to OpenGL, whose context must be current.
#[allow(unsafe_op_in_unsafe_fn)]
impl HostState {
    /// Notes the host's state, and sets what wgpu relies on.
    pub unsafe fn put_aside(gl: &Context) -> Self {
        let mut state = Self::default();
        state.switches(gl);
        state.raster(gl);
        state.objects(gl);
        state.buffers(gl);
        state.textures(gl);
        if has_compute(gl) {
            state.images(gl);
        }
        state
    }

    pub unsafe fn restore(&mut self, gl: &Context) {
        self.0.drain(..).rev().for_each(|undo| undo(gl));
    }

    /// wgpu narrows a texture's mip levels when it samples it.
    pub unsafe fn keep_levels_of(&mut self, gl: &Context, texture: glow::Texture) {
        gl.active_texture(glow::TEXTURE0);
        gl.bind_texture(glow::TEXTURE_2D, Some(texture));
        for name in [glow::TEXTURE_BASE_LEVEL, glow::TEXTURE_MAX_LEVEL] {
            let level = gl.get_tex_parameter_i32(glow::TEXTURE_2D, name);
            self.later(move |gl| {
                gl.bind_texture(glow::TEXTURE_2D, Some(texture));
                gl.tex_parameter_i32(glow::TEXTURE_2D, name, level);
            });
        }
    }

    fn later(&mut self, undo: impl FnOnce(&Context) + 'static) {
        self.0.push(Box::new(undo));
    }

    unsafe fn switches(&mut self, gl: &Context) {
        let set =
            |gl: &Context, switch, on| if on { gl.enable(switch) } else { gl.disable(switch) };
        let desktop =
            DESKTOP_SWITCHES.into_iter().chain(glow::CLIP_DISTANCE0..=glow::CLIP_DISTANCE7);
        let desktop = desktop.chain([glow::FRAMEBUFFER_SRGB]).filter(|_| !gl.version().is_embedded);
        for switch in SWITCHES.into_iter().chain(desktop) {
            let was_on = gl.is_enabled(switch);
            self.later(move |gl| set(gl, switch, was_on));
            set(gl, switch, switch == glow::FRAMEBUFFER_SRGB);
        }
        for (name, expected) in PIXEL_STORE {
            let value = gl.get_parameter_i32(name);
            self.later(move |gl| gl.pixel_store_i32(name, value));
            gl.pixel_store_i32(name, expected);
        }
    }

    unsafe fn raster(&mut self, gl: &Context) {
        let [mut viewport, mut scissor] = [[0; 4]; 2];
        gl.get_parameter_i32_slice(glow::VIEWPORT, &mut viewport);
        gl.get_parameter_i32_slice(glow::SCISSOR_BOX, &mut scissor);
        let (mut depths, mut constant) = ([0.0; 2], [0.0; 4]);
        gl.get_parameter_f32_slice(glow::DEPTH_RANGE, &mut depths);
        gl.get_parameter_f32_slice(glow::BLEND_COLOR, &mut constant);
        let [red, green, blue, alpha] = gl.get_parameter_bool_array(glow::COLOR_WRITEMASK);
        let get = |name| gl.get_parameter_i32(name) as u32;
        let factors = [
            glow::BLEND_SRC_RGB,
            glow::BLEND_DST_RGB,
            glow::BLEND_SRC_ALPHA,
            glow::BLEND_DST_ALPHA,
        ];
        let factors = factors.map(get);
        let equations = [glow::BLEND_EQUATION_RGB, glow::BLEND_EQUATION_ALPHA].map(get);
        let [front, culled] = [glow::FRONT_FACE, glow::CULL_FACE_MODE].map(get);
        let stencil_masks = [glow::STENCIL_WRITEMASK, glow::STENCIL_BACK_WRITEMASK].map(get);
        let writes_depth = gl.get_parameter_bool(glow::DEPTH_WRITEMASK);
        self.later(move |gl| {
            gl.stencil_mask_separate(glow::FRONT, stencil_masks[0]);
            gl.stencil_mask_separate(glow::BACK, stencil_masks[1]);
            gl.depth_mask(writes_depth);
            gl.viewport(viewport[0], viewport[1], viewport[2], viewport[3]);
            gl.scissor(scissor[0], scissor[1], scissor[2], scissor[3]);
            gl.depth_range(depths[0].into(), depths[1].into());
            gl.blend_color(constant[0], constant[1], constant[2], constant[3]);
            gl.color_mask(red, green, blue, alpha);
            gl.blend_func_separate(factors[0], factors[1], factors[2], factors[3]);
            gl.blend_equation_separate(equations[0], equations[1]);
            gl.front_face(front);
            gl.cull_face(culled);
        });
        gl.color_mask(true, true, true, true);
        if !gl.version().is_embedded {
            let mut modes = [glow::FILL as i32; 2];
            gl.get_parameter_i32_slice(glow::POLYGON_MODE, &mut modes);
            self.later(move |gl| gl.polygon_mode(glow::FRONT_AND_BACK, modes[0] as u32));
            gl.polygon_mode(glow::FRONT_AND_BACK, glow::FILL);
        }
    }

    unsafe fn objects(&mut self, gl: &Context) {
        let program = gl.get_parameter_program(glow::CURRENT_PROGRAM);
        let vertices = gl.get_parameter_vertex_array(glow::VERTEX_ARRAY_BINDING);
        let renderbuffer = gl.get_parameter_renderbuffer(glow::RENDERBUFFER_BINDING);
        let drawn = gl.get_parameter_framebuffer(glow::DRAW_FRAMEBUFFER_BINDING);
        let read = gl.get_parameter_framebuffer(glow::READ_FRAMEBUFFER_BINDING);
        self.later(move |gl| {
            // A program that was deleted while in use has gone by now.
            gl.use_program(program.filter(|&program| gl.is_program(program)));
            gl.bind_vertex_array(vertices);
            gl.bind_renderbuffer(glow::RENDERBUFFER, renderbuffer);
            gl.bind_framebuffer(glow::DRAW_FRAMEBUFFER, drawn);
            gl.bind_framebuffer(glow::READ_FRAMEBUFFER, read);
        });
    }

    unsafe fn buffers(&mut self, gl: &Context) {
        let for_compute = COMPUTE_BUFFERS.into_iter().filter(|_| has_compute(gl));
        for [target, name] in BUFFERS.into_iter().chain(for_compute) {
            let buffer = gl.get_parameter_buffer(name);
            self.later(move |gl| gl.bind_buffer(target, buffer));
            gl.bind_buffer(target, None);
        }
        let names =
            [glow::UNIFORM_BUFFER_BINDING, glow::UNIFORM_BUFFER_START, glow::UNIFORM_BUFFER_SIZE];
        self.ranges(gl, glow::UNIFORM_BUFFER, names, glow::MAX_UNIFORM_BUFFER_BINDINGS);
        if has_compute(gl) {
            let names = [
                glow::SHADER_STORAGE_BUFFER_BINDING,
                glow::SHADER_STORAGE_BUFFER_START,
                glow::SHADER_STORAGE_BUFFER_SIZE,
            ];
            let count = glow::MAX_SHADER_STORAGE_BUFFER_BINDINGS;
            self.ranges(gl, glow::SHADER_STORAGE_BUFFER, names, count);
        }
    }

    unsafe fn ranges(&mut self, gl: &Context, target: u32, names: [u32; 3], count: u32) {
        for slot in 0..SLOTS.min(gl.get_parameter_i32(count) as u32) {
            let [name, start, size] = names.map(|it| gl.get_parameter_indexed_i64(it, slot) as i32);
            let buffer = NonZeroU32::new(name as u32).map(glow::NativeBuffer);
            self.later(move |gl| match size {
                ..=0 => gl.bind_buffer_base(target, slot, buffer),
                _ => gl.bind_buffer_range(target, slot, buffer, start, size),
            });
        }
    }

    unsafe fn textures(&mut self, gl: &Context) {
        let active = gl.get_parameter_i32(glow::ACTIVE_TEXTURE) as u32;
        self.later(move |gl| gl.active_texture(active));
        // It ends on the first unit, so that a new texture is not bound on one that goes unsaved.
        for unit in (0..SLOTS).rev() {
            gl.active_texture(glow::TEXTURE0 + unit);
            let flat = gl.get_parameter_texture(glow::TEXTURE_BINDING_2D);
            let array = gl.get_parameter_texture(glow::TEXTURE_BINDING_2D_ARRAY);
            let sampler = gl.get_parameter_sampler(glow::SAMPLER_BINDING);
            self.later(move |gl| {
                gl.active_texture(glow::TEXTURE0 + unit);
                gl.bind_texture(glow::TEXTURE_2D, flat);
                gl.bind_texture(glow::TEXTURE_2D_ARRAY, array);
                gl.bind_sampler(unit, sampler);
            });
            gl.bind_sampler(unit, None);
        }
    }

    unsafe fn images(&mut self, gl: &Context) {
        for unit in 0..IMAGE_UNITS.min(gl.get_parameter_i32(glow::MAX_IMAGE_UNITS) as u32) {
            let names = [
                glow::IMAGE_BINDING_NAME,
                glow::IMAGE_BINDING_LEVEL,
                glow::IMAGE_BINDING_LAYERED,
                glow::IMAGE_BINDING_LAYER,
                glow::IMAGE_BINDING_ACCESS,
                glow::IMAGE_BINDING_FORMAT,
            ];
            let [name, level, layered, layer, access, format] =
                names.map(|it| gl.get_parameter_indexed_i32(it, unit));
            let texture = NonZeroU32::new(name as u32).map(glow::NativeTexture);
            let (access, format) = (access as u32, format as u32);
            self.later(move |gl| {
                gl.bind_image_texture(unit, texture, level, layered != 0, layer, access, format);
            });
        }
    }
}
