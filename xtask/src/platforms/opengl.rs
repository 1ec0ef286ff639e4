//! The program on Mesa's OpenGL.

use std::process::Command;

use anyhow::Result;

use super::examples::{Example, Reach, check_all};
use crate::{cargo, setup};

pub fn check(examples: &[Example]) -> Result<()> {
    let rushlight = &cargo::build("rushlight", &["build", "--workspace", "--bin=rushlight"])?;
    setup::ensure_opengl(rushlight)?;
    let on = |platform, reach, variables: &[(&str, &str)]| {
        check_all(platform, reach, examples, |example, file| {
            let mut command = Command::new(rushlight);
            command.env("WGPU_BACKEND", "gl").envs(variables.iter().copied());
            example.render(command, file)
        })
    };
    let old = [("RUSHLIGHT_TUNE_FOR", "webgl2"), ("MESA_GL_VERSION_OVERRIDE", "3.3")];
    on("opengl", Reach::No3d, &[]).and(on("opengl-3.3", Reach::NoCompute, &old))
}
