//! Opens the window, and opens it again on a new device when the old one is lost.

use std::{
    cell::Cell,
    panic::{self, AssertUnwindSafe},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
};

use eframe::{
    EframeWinitApplication, UserEvent,
    egui::{self, ViewportBuilder},
    egui_wgpu::{WgpuSetup, WgpuSetupCreateNew},
    wgpu,
};
use winit::{
    application::ApplicationHandler,
    error::EventLoopError,
    event::{DeviceEvent, DeviceId, StartCause, WindowEvent},
    event_loop::{ActiveEventLoop, EventLoop},
    platform::run_on_demand::EventLoopExtRunOnDemand,
    window::WindowId,
};

use crate::{Error, canvas::Picture, chrome, editor::Editor, watch::Watch};

/// With the inspector beside it, a picture of the default size fits pixel for pixel.
const FIRST_SIZE: [f32; 2] = [1280.0 + chrome::INSPECTOR_WIDTH, 800.0];

pub fn run(editor: &mut Editor) -> Result<(), Error> {
    let mut event_loop = EventLoop::with_user_event().build().map_err(no_window)?;
    let is_lost = Arc::new(AtomicBool::new(false));
    hush_panics_while(Arc::clone(&is_lost));
    let mut viewport =
        ViewportBuilder::default().with_inner_size(FIRST_SIZE).with_min_inner_size([560.0, 320.0]);
    loop {
        let (options, has_opened) = (options(viewport.clone()), Cell::new(false));
        let create: eframe::AppCreator = Box::new(|context| {
            let window = Window::new(context, editor, &mut viewport, &is_lost)?;
            has_opened.set(true);
            Ok(Box::new(window))
        });
        let eframe = eframe::create_native("rushlight", options, create, &event_loop);
        event_loop
            .run_app_on_demand(&mut UntilLost { eframe: Some(eframe), is_lost: &is_lost })
            .map_err(no_window)?;
        if !has_opened.get() {
            // eframe keeps the cause to itself, and most often it is a missing driver.
            rushlight::Headless::new()?;
            return Err(Error::Window("no graphics adapter can draw on this display".into()));
        }
        if !is_lost.swap(false, Ordering::Relaxed) {
            return Ok(());
        }
        editor.tell("The graphics device was lost, and has been opened again.");
    }
}

fn no_window(error: EventLoopError) -> Error {
    let text = error.to_string();
    // winit starts a message from the system with a place in its own source.
    let cause = text.split_once(": ").filter(|_| matches!(error, EventLoopError::Os(_)));
    Error::Window(cause.map_or(&*text, |(_, cause)| cause).to_owned())
}

fn options(viewport: ViewportBuilder) -> eframe::NativeOptions {
    let mut setup = WgpuSetupCreateNew::without_display_handle();
    setup.instance_descriptor.backends = wgpu::Backends::PRIMARY.with_env();
    setup.device_descriptor = Arc::new(|adapter| wgpu::DeviceDescriptor {
        label: Some("rushlight"),
        required_limits: rushlight::Renderer::limits(adapter),
        ..Default::default()
    });
    let wgpu_options = eframe::WgpuConfiguration {
        wgpu_setup: WgpuSetup::CreateNew(setup),
        surface: eframe::SurfaceConfig::LOW_LATENCY,
        ..Default::default()
    };
    // egui's dither would change the picture's bytes.
    eframe::NativeOptions { viewport, wgpu_options, dithering: false, ..Default::default() }
}

fn hush_panics_while(is_lost: Arc<AtomicBool>) {
    let report = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        if !is_lost.load(Ordering::Relaxed) {
            report(panic);
        }
    }));
}

/// All that goes with a device and its window. The editor outlasts it.
struct Window<'a> {
    editor: &'a mut Editor,
    /// Kept up to date, so that the next window opens where this one is.
    viewport: &'a mut ViewportBuilder,
    picture: Picture,
    watch: Watch,
    title: String,
}

impl<'a> Window<'a> {
    fn new(
        context: &eframe::CreationContext,
        editor: &'a mut Editor,
        viewport: &'a mut ViewportBuilder,
        is_lost: &Arc<AtomicBool>,
    ) -> Result<Self, &'static str> {
        let gpu = context.wgpu_render_state.clone().ok_or("eframe has no device")?;
        let (is_lost, egui) = (Arc::clone(is_lost), context.egui_ctx.clone());
        gpu.device.set_device_lost_callback(move |_, _| {
            is_lost.store(true, Ordering::Relaxed);
            egui.request_repaint();
        });
        chrome::apply_theme(&context.egui_ctx);
        let watch = Watch::new(&context.egui_ctx);
        Ok(Self { editor, viewport, picture: Picture::new(gpu), watch, title: String::new() })
    }
}

impl eframe::App for Window<'_> {
    fn clear_color(&self, _: &egui::Visuals) -> [f32; 4] {
        chrome::BACKDROP.to_normalized_gamma_f32()
    }

    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        self.editor.show(ui, &mut self.picture, &mut self.watch);
        let title = self.editor.project.title();
        if title != self.title {
            ui.ctx().send_viewport_cmd(egui::ViewportCommand::Title(title.clone()));
            self.title = title;
        }
        self.viewport.inner_size = Some(ui.ctx().content_rect().size() * ui.ctx().zoom_factor());
        ui.input(|input| {
            self.viewport.position = input.viewport().outer_rect.map(|rect| rect.min);
            self.viewport.maximized = input.viewport().maximized;
        });
    }
}

/// Runs eframe until its device is lost. egui panics if it paints with such a device, and that
/// must not unwind through the event loop, which is to run again.
struct UntilLost<'a> {
    eframe: Option<EframeWinitApplication<'a>>,
    is_lost: &'a AtomicBool,
}

impl<'a> UntilLost<'a> {
    fn pass_on(
        &mut self,
        event_loop: &ActiveEventLoop,
        event: impl FnOnce(&mut EframeWinitApplication<'a>),
    ) {
        let Some(eframe) = &mut self.eframe else { return };
        let outcome = panic::catch_unwind(AssertUnwindSafe(|| event(eframe)));
        if self.is_lost.load(Ordering::Relaxed) {
            self.eframe = None;
            event_loop.exit();
        } else if let Err(panic) = outcome {
            panic::resume_unwind(panic);
        }
    }
}

impl ApplicationHandler<UserEvent> for UntilLost<'_> {
    fn new_events(&mut self, event_loop: &ActiveEventLoop, cause: StartCause) {
        self.pass_on(event_loop, |eframe| eframe.new_events(event_loop, cause));
    }

    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        self.pass_on(event_loop, |eframe| eframe.resumed(event_loop));
    }

    fn user_event(&mut self, event_loop: &ActiveEventLoop, event: UserEvent) {
        self.pass_on(event_loop, |eframe| eframe.user_event(event_loop, event));
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, id: WindowId, event: WindowEvent) {
        self.pass_on(event_loop, |eframe| eframe.window_event(event_loop, id, event));
    }

    fn device_event(&mut self, event_loop: &ActiveEventLoop, id: DeviceId, event: DeviceEvent) {
        self.pass_on(event_loop, |eframe| eframe.device_event(event_loop, id, event));
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        self.pass_on(event_loop, |eframe| eframe.about_to_wait(event_loop));
    }

    fn exiting(&mut self, event_loop: &ActiveEventLoop) {
        if let Some(mut eframe) = self.eframe.take() {
            eframe.exiting(event_loop);
        }
    }
}
