//! Assets and the frame that is being filled.

use std::{
    mem::{self, MaybeUninit},
    sync::{Mutex, PoisonError},
};

use rushlight::{Assets, Frame, Query};

use crate::{
    foreign::{given, hand_over},
    handles::Handles,
    scene::Loaded,
    status::{Result, Status, guard},
};

/// Assets, and one frame that you fill. It needs no GPU.
#[derive(Default)]
pub struct World {
    /// Those that are not in use; see [`ask`]. They borrow the other fields, so they come first and
    /// are dropped first.
    queries: Mutex<Vec<Query<'static>>>,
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
    guard(|| {
        let world = given(world, "world")?;
        world.queries.get_mut().unwrap_or_else(PoisonError::into_inner).clear();
        body(world)
    })
}

/// Runs the body of an exported function that only reads a world.
pub fn inspect(world: Option<&World>, body: impl FnOnce(&World) -> Result) -> Status {
    guard(|| body(given(world, "world")?))
}

/// Like [`inspect`], with a query. It is kept until the world changes, so that a call does not
/// check and index the whole frame again. Threads that ask at once each get their own.
pub fn ask(world: Option<&World>, body: impl FnOnce(&World, &mut Query) -> Result) -> Status {
    inspect(world, |world| {
        let idle = || world.queries.lock().unwrap_or_else(PoisonError::into_inner);
        let kept = idle().pop();
        let mut query = match kept {
            Some(query) => query,
            None => {
                let query = Query::new(&world.frame, world.assets())?;
                // SAFETY: The caller's world is boxed, so it never moves, and it is altered only in
                // `change`, which drops this query first.
                unsafe { mem::transmute::<Query<'_>, Query<'static>>(query) }
            }
        };
        let outcome = body(world, &mut query);
        idle().push(query);
        outcome
    })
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
