//! A scene that is loaded again and again while it is edited and watched.

use std::{mem::take, path::Path};

use glam::{UVec2, Vec2};
use rushlight_core::{Assets, Camera, Frame};

use super::{LoadOptions, Scene, load::load};
use crate::{
    Error,
    files::{Files, Kept},
};

/// A [`Scene`] for an editor. Each reload reuses the images, maps and models whose files have not
/// changed, and goes on with the fog's memory.
pub struct LiveScene {
    options: LoadOptions,
    scene: Scene,
    kept: Kept,
    has_motion: bool,
    /// Whether viewers may see something new, though time has stood still.
    must_look: bool,
}

impl LiveScene {
    /// Loads the file at `path`, or else `text` as a scene file that is not saved there yet.
    pub fn load(path: &Path, text: Option<&str>, options: LoadOptions) -> Result<Self, Error> {
        let mut files = Files::after(Assets::default(), Kept::default());
        let scene = load(path, text, &options, &mut files)?;
        let kept = files.kept.unwrap_or_default();
        Ok(Self { options, scene, kept, has_motion: files.has_motion, must_look: false })
    }

    /// Loads anew, with the same options. After an error, the scene is as it was.
    pub fn reload(&mut self, path: &Path, text: Option<&str>) -> Result<(), Error> {
        let mut files = Files::after(take(&mut self.scene.assets), take(&mut self.kept));
        let loaded = load(path, text, &self.options, &mut files);
        self.kept = files.kept.unwrap_or_default();
        let mut scene = loaded.inspect_err(|_| {
            self.kept.drop_new(&mut files.assets);
            self.scene.assets = files.assets;
        })?;
        scene.pointer = self.scene.pointer;
        if let Some((fog, old)) = scene.fog.as_mut().zip(self.scene.fog.as_ref()) {
            self.must_look = fog.carry_on_from(old, &mut scene.assets);
        }
        self.kept.drop_old(&mut scene.assets);
        (self.scene, self.has_motion) = (scene, files.has_motion);
        Ok(())
    }

    /// The last scene that loaded.
    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    /// The files that the latest load read or looked for, whether it worked or not.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.kept.stamps.iter().map(|stamp| stamp.path.as_path())
    }

    /// Whether one of those [`files`](Self::files) has changed, come or gone since.
    pub fn is_stale(&self) -> bool {
        !self.kept.stamps.iter().all(|file| file.still_holds(&self.scene.store))
    }

    /// Whether anything in the scene may change with time.
    pub fn moves(&self) -> bool {
        let Scene { maps, assets, effects, .. } = &self.scene;
        self.has_motion || !effects.passes.is_empty() || maps.iter().any(|map| map.moves(assets))
    }

    /// Says where in the world `"pointer"` is.
    pub fn set_pointer(&mut self, pointer: Vec2) {
        self.must_look |= self.scene.pointer.replace(pointer) != Some(pointer);
    }

    /// Like [`Scene::play_to`], but what an edit or the pointer has brought into sight is
    /// remembered too. Going back in time starts the memory afresh.
    pub fn play_to(&mut self, time: f64) -> Result<(), Error> {
        self.scene.play_to(time)?;
        if take(&mut self.must_look) { self.scene.look_now(time) } else { Ok(()) }
    }

    /// The scene's own camera at this time.
    pub fn camera(&self, time: f64) -> Camera {
        self.scene.camera_at(time)
    }

    /// Like [`Scene::fill`], for another camera and a view of another size. A pinhole is still
    /// measured in the scene's own pixels.
    ///
    /// The file's lights, occluders, viewers and flares come first in the frame's lists, and its
    /// 3D lights last, each in the order of the file.
    pub fn fill(&self, time: f64, camera: &Camera, size: UVec2, frame: &mut Frame) {
        self.scene.fill_for(time, Some((camera, size)), frame);
    }
}
