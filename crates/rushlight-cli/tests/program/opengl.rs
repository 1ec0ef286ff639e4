//! On OpenGL the examples look the same, or are refused by name.

use crate::{
    examples::{names, picture_of},
    golden::change_in,
};

const OPENGL: (&str, &str) = ("WGPU_BACKEND", "gl");

#[track_caller]
fn assert_golden(name: &str, variables: &[(&str, &str)]) {
    assert_eq!(picture_of(name, variables).map(|now| change_in(name, &now)), Ok(None), "{name}");
}

#[test]
fn with_no_more_than_webgl2_has() {
    // With too old an OpenGL, wgpu takes Mesa's OpenGL ES, whose version 3.0 is what WebGL2 is made of.
    let variables = &[
        OPENGL,
        ("RUSHLIGHT_TUNE_FOR", "webgl2"),
        ("MESA_GL_VERSION_OVERRIDE", "2.1"),
        ("MESA_GLES_VERSION_OVERRIDE", "3.0"),
    ];
    for name in names() {
        let refusal = match name {
            "cave" => "global illumination cannot be drawn on a device with no compute shaders",
            "courtyard" | "cube" | "filters" | "glass" => "a 3D world cannot be drawn on OpenGL",
            _ => {
                assert_golden(name, variables);
                continue;
            }
        };
        let error = picture_of(name, variables).err();
        assert!(error.as_ref().is_some_and(|it| it.contains(refusal)), "{name}: {error:?}");
    }
}

/// Mesa takes up to a minute to compile the kernels of each of the others.
#[test]
fn with_compute_shaders() {
    for name in ["dungeon", "cave", "neon"] {
        assert_golden(name, &[OPENGL]);
    }
}
