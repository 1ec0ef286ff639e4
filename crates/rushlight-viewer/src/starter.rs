//! The scene file that takes the edits to a map, sprite or model that was opened on its own.

use std::path::{Path, PathBuf};

use rushlight::{Camera3d, Color, Frame, Projection};
use rushlight_scene::{FileKind, Scene};
use serde_json::{Value as Json, json};

use crate::{
    document::{Document, number, numbers, rewritten},
    project::file_name,
};

/// A document that shows `input` as `scene` does, under a name that no file beside it has.
pub fn around(input: &Path, scene: &Scene, is_resized: bool) -> Document {
    let (file, mut frame) = (file_name(input), Frame::default());
    let camera = scene.fill(0.0, &mut frame);
    let mut values = json!({ "size": scene.size().to_array() });
    if let Some(world) = &frame.world3d {
        values["ambient"] = linear(frame.ambient);
        values["mesh"] = json!([{ "file": file }]);
        write_camera3d(&world.camera, &mut values["camera3d"]);
        // The last light is the sun that a model on its own is given.
        if let Some(sun) = world.lights.last() {
            let (direction, intensity) = (numbers(sun.direction.as_ref()), number(sun.intensity));
            values["light3d"] = json!([{ "direction": direction, "intensity": intensity }]);
        }
    } else {
        match FileKind::of(input) == Some(FileKind::Sprite) {
            true => values["sprite"] = json!([{ "image": file }]),
            false => values = json!({ "map": [{ "file": file }] }),
        }
        if is_resized {
            let (center, zoom) = (numbers(camera.center.as_ref()), number(camera.zoom));
            values["size"] = json!(scene.size().to_array());
            values["camera"] = json!({ "center": center, "zoom": zoom });
        }
    }
    let text = rewritten("", &json!({}), &values).unwrap_or_default();
    Document::unsaved(free_name(input, "toml"), text)
}

pub fn write_camera3d(camera: &Camera3d, table: &mut Json) {
    table["eye"] = numbers(camera.eye.as_ref());
    table["target"] = numbers(camera.target.as_ref());
    match camera.projection {
        Projection::Perspective { fov } => table["fov"] = number(fov),
        Projection::Orthographic { height } => table["ortho"] = number(height),
    }
}

fn linear(color: Color) -> Json {
    json!({ "linear": numbers(color.rgb().as_ref()) })
}

/// The path with this extension, and with a number if that is taken.
pub fn free_name(path: &Path, extension: &str) -> PathBuf {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let (mut free, mut count) = (path.with_extension(extension), 1);
    while free.exists() {
        count += 1;
        free.set_file_name(format!("{stem}-{count}.{extension}"));
    }
    free
}
