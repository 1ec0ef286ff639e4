//! Translates every entry point of every shader to Metal, as wgpu would on a Mac.

use std::fs;

use anyhow::{Context, Result, anyhow, ensure};
use naga::{
    back::{PipelineConstants, msl, pipeline_constants::process_overrides},
    valid::{Capabilities, ValidationFlags, Validator},
};

use crate::{cargo, fresh_folder, output_of, setup};

pub fn check() -> Result<()> {
    let folder = fresh_folder(super::folder("metal"))?;
    // That test makes each shader, and looks for what naga writes but clang refuses.
    let mut test =
        cargo::command(&["test", "--quiet", "--workspace", "--lib", "every_shader_suits"]);
    output_of(setup::quiet_drivers(&mut test).env("RUSHLIGHT_SHADER_FOLDER", &folder))?;
    let mut count = 0;
    for file in fs::read_dir(&folder)?.collect::<Result<Vec<_>, _>>()? {
        let path = file.path();
        let entries =
            translate(&fs::read_to_string(&path)?).with_context(|| path.display().to_string())?;
        count += entries.len();
        fs::write(path.with_extension("metal"), entries.concat())?;
    }
    ensure!(count > 0, "the test wrote no shader");
    println!("{count} entry points translate to Metal.");
    Ok(())
}

fn translate(source: &str) -> Result<Vec<String>> {
    let module =
        naga::front::wgsl::parse_str(source).map_err(|it| anyhow!(it.emit_to_string(source)))?;
    let info = Validator::new(ValidationFlags::all(), Capabilities::all()).validate(&module)?;
    // With every feature on, no code is left out.
    let features = module.overrides.iter().filter(|(_, it)| it.name.as_deref() == Some("FEATURES"));
    let constants: PipelineConstants =
        features.map(|_| ("FEATURES".to_owned(), u32::MAX.into())).collect();
    // That is what macOS 10.15 and iOS 13 have.
    let options =
        msl::Options { lang_version: (2, 2), fake_missing_bindings: true, ..Default::default() };
    let translate = |entry: &naga::EntryPoint| {
        let (module, info) =
            process_overrides(&module, &info, Some((entry.stage, &entry.name)), &constants)?;
        let (text, outcome) = msl::write_string(&module, &info, &options, &Default::default())?;
        outcome.entry_point_names.into_iter().try_for_each(|name| name.map(drop))?;
        anyhow::Ok(text)
    };
    module.entry_points.iter().map(|entry| translate(entry).context(entry.name.clone())).collect()
}
