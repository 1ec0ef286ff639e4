//! Pictures that arrive one frame late, so that the caller and the device work side by side.

use glam::UVec2;
use rushlight_core::{Assets, Camera, Frame};
use wgpu::BufferUsages;

use super::{
    Channel, Headless, check_room,
    download::{Download, Rows, rows_into},
};
use crate::Error;

#[derive(Default)]
pub(super) struct Behind {
    latest: Option<Started>,
    spare: Option<wgpu::Buffer>,
}

struct Started {
    download: Download,
    camera: Camera,
    shape: (UVec2, wgpu::TextureFormat),
}

impl Headless {
    /// Starts this frame, and fills `pixels` with the one that the call before started. It waits
    /// only if the device has not finished even that. Returns the camera of the picture it gives.
    ///
    /// The first call, and the first at another size or channel type, waits and gives its own
    /// frame. Use one `Headless` for each stream of pictures. Unlike [`render`](Self::render), it
    /// may not draw again after a [transparency overflow](crate::View::transparency_overflow).
    pub fn render_behind<T: Channel>(
        &mut self,
        assets: &Assets,
        frame: &Frame,
        camera: &Camera,
        size: UVec2,
        pixels: &mut [[T; 4]],
    ) -> Result<Camera, Error> {
        check_room(size, pixels)?;
        // A software driver may spoil a frame, and has no time to spare for working ahead.
        let (target, mut encoder) = match self.gpu.is_software {
            true => (self.finish::<T>(assets, frame, camera, size)?, self.encoder()),
            false => self.record::<T>(assets, frame, camera, size, None)?,
        };
        let rows = Rows::of::<T>(&target);
        let bytes = u64::from(rows.stride) * u64::from(size.y);
        let what = "the size in bytes of a picture that comes one frame behind";
        Error::check_size(what, bytes, self.gpu.limits.max_buffer_size)?;
        let (mut spare, usage) = (self.behind.spare.take(), BufferUsages::MAP_READ);
        let buffer = self.gpu.buffer_of_at_least(&mut spare, "download", bytes, usage).clone();
        rows.copy(&mut encoder, &target, 0..size.y, &buffer);
        let download = self.start_download(encoder, buffer);
        let started = Started { download, camera: *camera, shape: (size, T::FORMAT) };

        let earlier = self.behind.latest.take().filter(|it| it.shape == started.shape);
        let shown = earlier.as_ref().unwrap_or(&started);
        self.look(&shown.download, |bytes| rows.within(bytes, size.y).for_each(rows_into(pixels)))?;
        let camera = shown.camera;
        let spare = earlier.map(|earlier| earlier.download.buffer.clone());
        self.behind = Behind { latest: Some(started), spare };
        Ok(camera)
    }
}
