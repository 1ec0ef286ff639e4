//! Fog of war, its viewers and its memory.

use std::mem::MaybeUninit;

use rushlight::{self as rl, uvec2};

use crate::{
    foreign::{Range, answer, buffer, check_reserved, flag, given, optional, raw},
    handles::{Asset, Handle, Handles},
    status::{Result, Status},
    values::{Cone, Rect, Vec2, rushlight_cone_default},
    world::{World, change, inspect},
};

/// Hides what the frame's viewers do not see.
#[repr(C)]
pub struct Fog {
    /// What has been seen. Without one, all that is out of sight is unexplored.
    memory: Handle,
    /// The linear brightness, from 0 to 1, at which the art of what was seen before shows. -1 is
    /// a tenth of ambient light's brightest channel, and at least 0.015.
    remembered: f32,
    /// How grey what was seen before is, from 0 to 1.
    desaturate: f32,
    /// Only what is lit to this level is seen. 0 turns that off.
    needs_light: f32,
    /// Room for later versions.
    reserved: [u64; 4],
}

/// No memory, and a `remembered` of -1.
#[unsafe(no_mangle)]
pub extern "C" fn rushlight_fog_default() -> Fog {
    let rl::Fog { remembered, desaturate, needs_light, .. } = rl::Fog::default();
    Fog { memory: Handle::default(), remembered, desaturate, needs_light, reserved: [0; 4] }
}

/// Turns fog of war on, or off with null.
#[unsafe(no_mangle)]
pub extern "C" fn rushlight_set_fog(world: Option<&mut World>, fog: Option<&Fog>) -> Status {
    change(world, |world| {
        let read = |&Fog { memory, remembered, desaturate, needs_light, reserved }| -> Result<_> {
            check_reserved(reserved, "fog")?;
            let memory = world.handles.optional(memory, "memory")?;
            Ok(rl::Fog { memory, remembered, desaturate, needs_light })
        };
        world.frame.fog = fog.map(read).transpose()?;
        Ok(())
    })
}

/// A pair of eyes.
#[repr(C)]
pub struct Viewer {
    /// Where it stands.
    position: Vec2,
    /// How far it sees.
    reach: f32,
    /// The outer share of the reach over which sight fades.
    softness: f32,
    /// An image that spans the reach in place of the circle, if any.
    mask: Handle,
    /// Whether `cone` counts.
    has_cone: MaybeUninit<bool>,
    /// Narrows sight to a wedge.
    cone: Cone,
    /// Whether occluders and walls block its sight.
    blocked: MaybeUninit<bool>,
    /// Only those whose `layers` has one of these bits do.
    blocked_by: u32,
    /// It sees over those that are lower than this.
    height: f32,
    /// The middle of the base line of the standing sprite that carries it, and never blocks it.
    carrier: Vec2,
    /// Whether `carrier` counts.
    has_carrier: MaybeUninit<bool>,
    /// Room for later versions.
    reserved: [u64; 3],
}

/// Sees 200 units all round, as far as nothing is in the way.
#[unsafe(no_mangle)]
pub extern "C" fn rushlight_viewer_default() -> Viewer {
    let viewer = rl::Viewer::default();
    Viewer {
        position: viewer.position.into(),
        reach: viewer.reach,
        softness: viewer.softness,
        mask: Handle::default(),
        has_cone: raw(false),
        cone: rushlight_cone_default(),
        blocked: raw(viewer.blocked),
        blocked_by: viewer.blocked_by.0,
        height: viewer.height,
        has_carrier: raw(false),
        carrier: Vec2::default(),
        reserved: [0; 3],
    }
}

impl Viewer {
    pub fn read(&self, handles: &Handles) -> Result<rl::Viewer> {
        check_reserved(self.reserved, "viewer")?;
        Ok(rl::Viewer {
            position: self.position.into(),
            reach: self.reach,
            softness: self.softness,
            mask: handles.optional(self.mask, "mask")?,
            cone: optional(&self.has_cone, self.cone.into()),
            blocked: flag(&self.blocked),
            blocked_by: rl::Layers(self.blocked_by),
            height: self.height,
            carrier: optional(&self.has_carrier, self.carrier.into()),
        })
    }
}

/// Adds a viewer to this frame.
#[unsafe(no_mangle)]
pub extern "C" fn rushlight_add_viewer(
    world: Option<&mut World>,
    viewer: Option<&Viewer>,
) -> Status {
    change(world, |world| {
        world.frame.viewers.push(given(viewer, "viewer")?.read(&world.handles)?);
        Ok(())
    })
}

impl World {
    fn memory(&self, handle: Handle) -> Result<&rl::FogMemory> {
        Ok(&self.assets().fog_memories[self.handles.get(handle, "memory")?])
    }

    fn memory_mut(&mut self, handle: Handle) -> Result<&mut rl::FogMemory> {
        let id = self.handles.get(handle, "memory")?;
        Ok(&mut self.assets_mut().fog_memories[id])
    }
}

/// Adds what the frame's viewers see to its fog's memory. Call it once the frame is filled.
#[unsafe(no_mangle)]
pub extern "C" fn rushlight_remember(world: Option<&mut World>) -> Status {
    change(world, |world| {
        let (assets, frame) = world.split();
        Ok(assets.remember(frame)?)
    })
}

/// Makes a fog memory with nothing explored. `cell` is its grain in world units; 2 suits most games.
#[unsafe(no_mangle)]
pub extern "C" fn rushlight_fog_memory_create(
    world: Option<&mut World>,
    cell: f32,
    out: Option<&mut MaybeUninit<Handle>>,
) -> Status {
    change(world, |world| {
        answer(out, || {
            let id = world.assets_mut().fog_memories.insert(rl::FogMemory::new(cell)?);
            Ok(world.handles.insert(Asset::FogMemory(id)))
        })
    })
}

impl Rect {
    fn checked(self) -> Result<rl::Rect> {
        let area = rl::Rect::from(self);
        Vec2::from(area.min).checked("area").and(Vec2::from(area.max).checked("area"))?;
        Ok(area)
    }
}

/// Marks an area as seen.
#[unsafe(no_mangle)]
pub extern "C" fn rushlight_fog_memory_reveal(
    world: Option<&mut World>,
    memory: Handle,
    area: Rect,
) -> Status {
    change(world, |world| Ok(world.memory_mut(memory)?.reveal(area.checked()?)?))
}

/// Marks an area as unexplored, or everything if `area` is null.
#[unsafe(no_mangle)]
pub extern "C" fn rushlight_fog_memory_reset(
    world: Option<&mut World>,
    memory: Handle,
    area: Option<&Rect>,
) -> Status {
    change(world, |world| {
        let memory = world.memory_mut(memory)?;
        match area {
            Some(area) => memory.reset(area.checked()?),
            None => memory.clear(),
        }
        Ok(())
    })
}

/// Writes a memory in a versioned format. `size` gets its length also if `capacity` is too short,
/// so a first call with no room finds that out.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rushlight_fog_memory_save(
    world: Option<&World>,
    memory: Handle,
    bytes: *mut u8,
    capacity: usize,
    size: Option<&mut MaybeUninit<usize>>,
) -> Status {
    inspect(world, |world| {
        let saved = world.memory(memory)?.to_bytes();
        given(size, "size")?.write(saved.len());
        // SAFETY: The caller vouches for it.
        unsafe { buffer(bytes, capacity, saved.len(), "bytes") }?.copy_from_slice(&saved);
        Ok(())
    })
}

/// Replaces what a memory holds with what was saved.
#[unsafe(no_mangle)]
pub extern "C" fn rushlight_fog_memory_restore(
    world: Option<&mut World>,
    memory: Handle,
    bytes: Range<u8>,
) -> Status {
    change(world, |world| {
        *world.memory_mut(memory)? = rl::FogMemory::from_bytes(bytes.items("bytes")?)?;
        Ok(())
    })
}

/// Writes an RGBA picture of an area for a minimap: white, with what has been seen as its alpha.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rushlight_fog_memory_minimap(
    world: Option<&World>,
    memory: Handle,
    area: Rect,
    width: u32,
    height: u32,
    rgba: *mut u8,
    rgba_len: usize,
) -> Status {
    inspect(world, |world| {
        let map = world.memory(memory)?.minimap(area.checked()?, uvec2(width, height))?;
        // SAFETY: The caller vouches for it.
        unsafe { buffer(rgba, rgba_len, map.rgba().len(), "rgba") }?.copy_from_slice(map.rgba());
        Ok(())
    })
}
