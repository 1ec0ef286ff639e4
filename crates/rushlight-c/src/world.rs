//! Assets and the frame that is being filled.

use std::mem::MaybeUninit;

use rushlight::{Assets, Frame};

use crate::{
    foreign::{given, hand_over},
    handles::Handles,
    scene::Loaded,
    status::{Result, Status, guard},
};

/// Assets, and one frame that you fill. It needs no GPU.
#[derive(Default)]
pub struct World {
    pub frame: Frame,
    pub handles: Handles,
    pub loaded: Option<Loaded>,
    /// Unused where a scene holds the assets.
    own_assets: Assets,
}

impl World {
    pub fn assets(&self) -> &Assets {
        self.loaded.as_ref().map_or(&self.own_assets, |loaded| loaded.scene.assets())
    }

    pub fn assets_mut(&mut self) -> &mut Assets {
        self.split().0
    }

    pub fn split(&mut self) -> (&mut Assets, &Frame) {
        let of_scene = self.loaded.as_mut().map(|loaded| loaded.scene.assets_mut());
        (of_scene.unwrap_or(&mut self.own_assets), &self.frame)
    }
}

/// Runs the body of an exported function that changes a world.
pub fn change(world: Option<&mut World>, body: impl FnOnce(&mut World) -> Result) -> Status {
    guard(|| body(given(world, "world")?))
}

/// Runs the body of an exported function that only reads a world.
pub fn inspect(world: Option<&World>, body: impl FnOnce(&World) -> Result) -> Status {
    guard(|| body(given(world, "world")?))
}

/// Makes an empty world, under white ambient light.
#[unsafe(no_mangle)]
pub extern "C" fn rushlight_world_create(out: Option<&mut MaybeUninit<*mut World>>) -> Status {
    guard(|| hand_over(out, || Ok(World::default())))
}

/// Frees a world and all its assets. Null is ignored.
#[unsafe(no_mangle)]
pub extern "C" fn rushlight_world_destroy(world: Option<Box<World>>) {
    guard(|| {
        drop(world);
        Ok(())
    });
}

/// Takes all that was drawn or added out of the frame. What was set stays, and so do the assets.
#[unsafe(no_mangle)]
pub extern "C" fn rushlight_clear(world: Option<&mut World>) -> Status {
    change(world, |world| {
        world.frame.clear();
        Ok(())
    })
}
