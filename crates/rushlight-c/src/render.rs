//! Pictures in the caller's memory.

use std::{
    borrow::Cow,
    ffi::{c_char, c_void},
    mem::MaybeUninit,
};

use rushlight::{self as rl, Channel, Headless, UVec2, uvec2};
use rushlight_scene::LoadOptions;

use crate::{
    foreign::{buffer, check_reserved, choice, choices, flag, given, hand_over, offer, raw, text},
    opengl::{Host, context::Entered},
    status::{Result, Status, guard},
    values::{Camera, Vec2},
    world::World,
};

/// A graphics device, of its own or on your OpenGL context, and its copies of the assets.
pub struct Renderer {
    pub(crate) headless: Headless,
    pub(crate) host: Option<Host>,
}

impl Renderer {
    pub(crate) fn new(mut headless: Headless, host: Option<Host>) -> Self {
        headless.compile_ahead();
        Self { headless, host }
    }

    /// What must be held while its device is used.
    fn enter(&self) -> Result<Option<Entered>> {
        self.host.as_ref().map(|host| host.context.enter()).transpose()
    }
}

// The header lets other threads use both.
const _: () = {
    const fn is_shareable<T: Send + Sync>() {}
    is_shareable::<World>();
    is_shareable::<Renderer>();
};

/// Opens the fastest adapter. That is slow, and so is the first frame with each new effect.
#[unsafe(no_mangle)]
pub extern "C" fn rushlight_renderer_create(
    out: Option<&mut MaybeUninit<*mut Renderer>>,
) -> Status {
    guard(|| hand_over(out, || Ok(Renderer::new(Headless::new()?, None))))
}

/// Frees a renderer. Null is ignored.
#[unsafe(no_mangle)]
pub extern "C" fn rushlight_renderer_destroy(renderer: Option<Box<Renderer>>) {
    guard(|| {
        let Some(renderer) = renderer else { return Ok(()) };
        match renderer.enter() {
            Ok(_entered) => drop(renderer),
            // Its objects went with their context.
            Err(_) => std::mem::forget(renderer),
        }
        Ok(())
    });
}

/// What a pixel is. Rows are packed tightly, top row first.
#[repr(C)]
#[derive(Clone, Copy)]
pub enum Format {
    /// Four bytes: sRGB with straight alpha.
    Rgba8,
    /// Four floats: linear light before the tone map, with premultiplied alpha.
    Rgba32Float,
}

choices!(Format: Rgba8, Rgba32Float);

/// The light alone, to multiply your own unlit art by.
#[repr(C)]
pub struct LightMap {
    /// Whether ambient light is in it.
    ambient: MaybeUninit<bool>,
    /// The light that is stored as white.
    range: f32,
    /// It holds the light that a drawing on these layers takes.
    layers: u32,
    /// Room for later versions.
    reserved: [u64; 4],
}

/// With ambient light, up to 1, for the first layer.
#[unsafe(no_mangle)]
pub extern "C" fn rushlight_light_map_default() -> LightMap {
    let rl::LightMap { ambient, range, layers } = rl::LightMap::default();
    LightMap { ambient: raw(ambient), range, layers: layers.0, reserved: [0; 4] }
}

impl LightMap {
    fn read(&self) -> Result<rl::LightMap> {
        let Self { ref ambient, range, layers, reserved } = *self;
        check_reserved(reserved, "light_map")?;
        if !range.is_normal() || range < 0.0 {
            return Err(Status::BadValue.because(format_args!("`range` is {range}, not above 0")));
        }
        Ok(rl::LightMap { ambient: flag(ambient), range, layers: rl::Layers(layers) })
    }
}

/// Which picture to make.
#[repr(C)]
pub struct View {
    /// In pixels.
    width: u32,
    /// In pixels.
    height: u32,
    /// Which part of the world it shows.
    camera: Camera,
    /// What a pixel is.
    format: MaybeUninit<Format>,
    /// Whether `light_map` counts.
    has_light_map: MaybeUninit<bool>,
    /// Gives the light alone, in place of the whole frame.
    light_map: LightMap,
    /// Room for later versions.
    reserved: [u64; 4],
}

impl View {
    /// The frame that it shows of a world, its camera and its size.
    pub(crate) fn read<'a>(
        &self,
        world: &'a World,
    ) -> Result<(Cow<'a, rl::Frame>, rl::Camera, UVec2)> {
        check_reserved(self.reserved, "view")?;
        let (camera, size) = (self.camera.into(), uvec2(self.width, self.height));
        let frame = match flag(&self.has_light_map) {
            true => Cow::Owned(self.light_map.read()?.frame(&world.frame, &camera, size)),
            false => Cow::Borrowed(&world.frame),
        };
        Ok((frame, camera, size))
    }
}

/// The whole frame as bytes, with world units as its pixels.
#[unsafe(no_mangle)]
pub extern "C" fn rushlight_view_default(width: u32, height: u32) -> View {
    View {
        width,
        height,
        camera: rl::Camera::covering(uvec2(width, height)).into(),
        format: raw(Format::Rgba8),
        has_light_map: raw(false),
        light_map: rushlight_light_map_default(),
        reserved: [0; 4],
    }
}

/// The world point under a pixel of a view.
#[unsafe(no_mangle)]
pub extern "C" fn rushlight_world_at(view: View, pixel: Vec2) -> Vec2 {
    rl::Camera::from(view.camera).world_at(pixel.into(), uvec2(view.width, view.height)).into()
}

/// The pixel of a view at which a world point lies.
#[unsafe(no_mangle)]
pub extern "C" fn rushlight_pixel_at(view: View, point: Vec2) -> Vec2 {
    rl::Camera::from(view.camera).pixel_at(point.into(), uvec2(view.width, view.height)).into()
}

/// # Safety
/// `first` is null, or has room for `len` bytes.
unsafe fn pixels_of<'a, T>(
    first: *mut c_void,
    len: usize,
    size: UVec2,
) -> Result<&'a mut [[T; 4]]> {
    if size.min_element() == 0 {
        return Err(Status::BadValue.because(format_args!("the size is {}×{}", size.x, size.y)));
    }
    given((!first.is_null()).then_some(()), "pixels")?;
    let needed = (size.x as usize).saturating_mul(size.y as usize);
    // SAFETY: The caller vouches for it.
    unsafe { buffer(first.cast(), len / size_of::<[T; 4]>(), needed, "pixels") }
}

/// One call's checked arguments.
struct Job<'a> {
    renderer: &'a mut Renderer,
    assets: &'a rl::Assets,
    frame: Cow<'a, rl::Frame>,
    camera: rl::Camera,
    size: UVec2,
    format: Format,
    is_behind: bool,
}

impl<'a> Job<'a> {
    fn new(
        renderer: Option<&'a mut Renderer>,
        world: Option<&'a World>,
        view: Option<&View>,
    ) -> Result<Self> {
        let renderer = given(renderer, "renderer")?;
        let (world, view) = (given(world, "world")?, given(view, "view")?);
        let (frame, camera, size) = view.read(world)?;
        let format = choice(&view.format, "format")?;
        Ok(Self { renderer, assets: world.assets(), frame, camera, size, format, is_behind: false })
    }

    /// Returns the camera of the picture that it gave.
    ///
    /// # Safety
    /// `pixels` is null, or has room for `len` bytes.
    unsafe fn run(self, pixels: *mut c_void, len: usize) -> Result<rl::Camera> {
        let size = self.size;
        // SAFETY: The caller vouches for it.
        unsafe {
            match self.format {
                Format::Rgba8 => self.fill(pixels_of::<u8>(pixels, len, size)?),
                Format::Rgba32Float => self.fill(pixels_of::<f32>(pixels, len, size)?),
            }
        }
    }

    fn fill<T: Channel>(self, pixels: &mut [[T; 4]]) -> Result<rl::Camera> {
        let Self { renderer, assets, frame, camera, size, .. } = self;
        let (_entered, headless) = (renderer.enter()?, &mut renderer.headless);
        if self.is_behind {
            return Ok(headless.render_behind(assets, &frame, &camera, size, pixels)?);
        }
        headless.render_into(assets, &frame, &camera, size, pixels)?;
        Ok(camera)
    }
}

/// Renders the world's frame into `pixels`, which has room for `pixels_len` bytes, and waits for it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rushlight_render(
    renderer: Option<&mut Renderer>,
    world: Option<&World>,
    view: Option<&View>,
    pixels: *mut c_void,
    pixels_len: usize,
) -> Status {
    // SAFETY: The caller vouches for it.
    guard(|| unsafe { Job::new(renderer, world, view)?.run(pixels, pixels_len) }.map(drop))
}

/// Starts the world's frame, and fills `pixels` with the one that the call before started. `shown`
/// may be null, and gets that picture's camera.
///
/// The first call, and the first at another size or format, waits and gives its own frame. Use one
/// renderer for each stream of pictures.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rushlight_render_behind(
    renderer: Option<&mut Renderer>,
    world: Option<&World>,
    view: Option<&View>,
    pixels: *mut c_void,
    pixels_len: usize,
    shown: Option<&mut MaybeUninit<Camera>>,
) -> Status {
    guard(|| {
        let job = Job { is_behind: true, ..Job::new(renderer, world, view)? };
        // SAFETY: The caller vouches for it.
        offer(shown, unsafe { job.run(pixels, pixels_len) }?.into());
        Ok(())
    })
}

/// Renders a file at `time` seconds into RGBA bytes, as `rushlight render --size` would. Returns 0,
/// or else a status. It opens a device each time, so it is for stills.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rushlight_render_file(
    path: *const c_char,
    time: f64,
    width: u32,
    height: u32,
    rgba: *mut u8,
    rgba_len: usize,
) -> i32 {
    let status = guard(|| {
        let size = uvec2(width, height);
        // SAFETY: The caller vouches for both.
        let (path, pixels) =
            unsafe { (text(path, "path")?, pixels_of::<u8>(rgba.cast(), rgba_len, size)?) };
        let options = LoadOptions { size: Some(size), ..LoadOptions::default() };
        let (world, camera) = World::load(path, &options, time)?;
        Ok(Headless::new()?.render_into(world.assets(), &world.frame, &camera, size, pixels)?)
    });
    status as i32
}
