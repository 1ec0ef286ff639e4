//! The same picture at another size.

use rushlight::{Camera, Frame};

use crate::failure::{Failure, Result};

/// Multiplies all that is measured in output pixels.
pub fn magnify(frame: &mut Frame, camera: &mut Camera, scale: f32) -> Result {
    if scale == 1.0 {
        return Ok(());
    }
    camera.zoom = if frame.pixel_art { whole_zoom(camera, scale)? } else { camera.zoom * scale };
    frame.overlay_scale *= scale;
    if let Some(pinhole) = &mut frame.pinhole {
        pinhole.center *= scale;
        pinhole.radius *= scale;
    }
    for flare in frame.flares.iter_mut().filter(|flare| flare.position3d.is_some()) {
        flare.probe *= scale;
        flare.glow = flare.glow.map(|width| width * scale);
        flare.ghosts.iter_mut().flatten().for_each(|ghost| ghost.size *= scale);
    }
    Ok(())
}

/// Pixel art would round any other zoom above 1, and so show more or less of the world.
fn whole_zoom(camera: &Camera, scale: f32) -> Result<f32> {
    let own = camera.pixel_art_zoom();
    let zoom = own * scale;
    if zoom > 1.0 && (zoom - zoom.round()).abs() > 0.01 {
        return Err(Failure::bad_input(format!(
            "--scale {scale} makes the zoom of {own} into {zoom}, but `pixel_art` needs a whole \
             number; choose a scale that gives one"
        )));
    }
    Ok(zoom)
}
