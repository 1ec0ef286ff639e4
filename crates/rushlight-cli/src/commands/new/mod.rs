//! Writes a starter scene, from an example or around a map.

mod around_map;
mod gallery;
mod standing;
mod trial;
mod walls;

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use clap::{Args, ValueHint};
use rushlight_scene::{FileKind, Saver};

use self::gallery::Example;
use crate::{
    failure::{Failure, Result},
    output::hold_interrupts,
    terminal,
};

const SCHEMA: &str = "rushlight.schema.json";

#[derive(Args)]
pub struct Options {
    /// An example's name, or a map (.tmx, .tmj, .json, .world, .ldtk); leave it out to list the examples
    #[arg(value_name = "FROM", value_hint = ValueHint::FilePath)]
    from: Option<PathBuf>,
    /// The scene file to write [default: NAME/NAME.toml, or the map's name with .toml]
    #[arg(short, long, value_name = "SCENE", value_hint = ValueHint::FilePath, requires = "from")]
    output: Option<PathBuf>,
}

pub fn run(options: &Options) -> Result {
    let Some(from) = &options.from else {
        return terminal::print(format_args!(
            "Name a Tiled or LDtk map, or one of these examples:\n{}",
            gallery::listing()
        ));
    };
    let example = Example::named(from);
    if example.is_none() && FileKind::of(from) != Some(FileKind::Map) {
        let examples = match Example::nearest(from) {
            Some(name) => format!("an example; did you mean `{name}`?"),
            None => format!("one of these examples:\n{}", gallery::listing()),
        };
        return Err(Failure::bad_input(format!(
            "{} is neither a map (.tmx, .tmj, .json, .world, .ldtk) nor {examples}",
            from.display()
        )));
    }
    let scene = options.output.clone().unwrap_or_else(|| match &example {
        Some(example) => Path::new(example.name).join(format!("{}.toml", example.name)),
        None => from.with_extension("toml"),
    });
    if FileKind::of(&scene) != Some(FileKind::Scene) {
        return Err(Failure::bad_input(format!(
            "{} does not end in .toml; give -o the name of a scene file",
            scene.display()
        )));
    }
    if scene.exists() {
        return Err(is_in_the_way(&scene));
    }
    match example {
        Some(example) => write(&scene, &example.text(), &example.files()),
        None => {
            let starter = around_map::Starter::new(from)?;
            write(&scene, &starter.text(&path_from(&scene, from)?), &[])?;
            terminal::print(starter.remark())
        }
    }
}

/// Writes the scene last, so that a run that fails half way can be repeated.
fn write(scene: &Path, text: &str, files: &[(&Path, &[u8])]) -> Result {
    let mut missing = Vec::new();
    for &(name, contents) in files {
        let path = scene.with_file_name("").join(name);
        if !path.exists() {
            missing.push((path, contents));
        } else if !fs::read(&path).is_ok_and(|found| found == contents) {
            return Err(is_in_the_way(&path));
        }
    }
    let schema = format!("{:#}\n", rushlight_scene::schema());
    if !scene.with_file_name(SCHEMA).exists() {
        missing.push((scene.with_file_name(SCHEMA), schema.as_bytes()));
    }
    let text = format!("#:schema ./{SCHEMA}\n\n{text}");
    missing.push((scene.to_owned(), text.as_bytes()));
    let held = hold_interrupts();
    for (path, contents) in missing {
        // No file is replaced, so there is no input to spare.
        let target = Saver::default().target(&path)?;
        target.make_folder()?;
        target.draft_of(contents)?.create()?;
    }
    drop(held);
    terminal::print(format_args!(
        "Wrote {}. Open it with `rushlight view`, or draw it with `rushlight render`.",
        scene.display()
    ))
}

/// How `scene` names `map`. Links among their folders are followed, since `..` follows them too.
fn path_from(scene: &Path, map: &Path) -> Result<String> {
    let [from, to] =
        [scene, map].map(|file| made_folder_of(file).map_err(|error| cannot_write(scene, &error)));
    let (from, to) = (from?, to?.join(map.file_name().unwrap_or_default()));
    let path = pathdiff::diff_paths(&to, from).unwrap_or(to);
    path.to_str().map(|path| path.replace(std::path::MAIN_SEPARATOR, "/")).ok_or_else(|| {
        Failure::bad_input(format!(
            "{} is not UTF-8, as a scene must be; rename it",
            path.display()
        ))
    })
}

fn made_folder_of(file: &Path) -> io::Result<PathBuf> {
    let folder = std::path::absolute(file)?.with_file_name("");
    fs::create_dir_all(&folder)?;
    folder.canonicalize()
}

fn is_in_the_way(path: &Path) -> Failure {
    Failure::bad_input(format!(
        "{} already exists, so nothing was written; move it, or choose another place with -o",
        path.display()
    ))
}

fn cannot_write(path: &Path, error: &io::Error) -> Failure {
    Failure::other(format!(
        "cannot write {}: {error}; choose another place with -o",
        path.display()
    ))
}

/// A TOML string on one line, which is therefore safe in a comment too.
fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string().replace('\u{7f}', "\\u007f")
}
