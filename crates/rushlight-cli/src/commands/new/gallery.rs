//! The repository's examples, built into the program.

use std::path::Path;

use include_dir::{Dir, File, include_dir};
use rushlight_scene::FileKind;

static GALLERY: Dir = include_dir!("$CARGO_MANIFEST_DIR/$RUSHLIGHT_GALLERY");

/// A scene file on its own at the top of the gallery, or in a folder with what it uses.
pub struct Example {
    pub name: &'static str,
    scene: &'static str,
    folder: Option<&'static Dir<'static>>,
}

impl Example {
    fn all() -> impl Iterator<Item = Self> {
        let loose = GALLERY.files().map(|file| (file, None));
        let housed = GALLERY.dirs().flat_map(|dir| dir.files().map(move |file| (file, Some(dir))));
        loose.chain(housed).filter(|(file, _)| is_scene(file)).filter_map(|(file, folder)| {
            let name = file.path().file_stem()?.to_str()?;
            Some(Self { name, scene: file.contents_utf8()?, folder })
        })
    }

    pub fn named(name: &Path) -> Option<Self> {
        Self::all().find(|example| name.as_os_str().eq_ignore_ascii_case(example.name))
    }

    /// The name of the example that this one is most likely a slip for.
    pub fn nearest(name: &Path) -> Option<&'static str> {
        rushlight_scene::nearest(name.to_str()?, Self::all().map(|example| example.name))
    }

    pub fn text(&self) -> String {
        let (name, scene) = (self.name, self.scene);
        format!(
            "# From the example `{name}`. `rushlight view` shows each change as you save it.\n{scene}"
        )
    }

    /// What goes beside the scene, by paths from its folder.
    pub fn files(&self) -> Vec<(&'static Path, &'static [u8])> {
        let Some(top) = self.folder else { return Vec::new() };
        let (mut folders, mut files) = (vec![top], Vec::new());
        while let Some(folder) = folders.pop() {
            folders.extend(folder.dirs());
            files.extend(folder.files().filter(|file| !is_scene(file)).filter_map(|file| {
                Some((file.path().strip_prefix(top.path()).ok()?, file.contents()))
            }));
        }
        files
    }

    /// The first sentence of its opening comment.
    fn summary(&self) -> String {
        let comment = self.scene.lines().map_while(|line| line.strip_prefix("# "));
        let comment = comment.collect::<Vec<_>>().join(" ");
        comment.split_inclusive(". ").next().unwrap_or_default().trim().to_owned()
    }
}

fn is_scene(file: &File) -> bool {
    FileKind::of(file.path()) == Some(FileKind::Scene)
}

/// One line for each example.
pub fn listing() -> String {
    let line = |example: Example| format!("  {:<11} {}", example.name, example.summary());
    let mut lines: Vec<_> = Example::all().map(line).collect();
    lines.sort();
    lines.join("\n")
}
