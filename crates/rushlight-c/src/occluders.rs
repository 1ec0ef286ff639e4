//! What blocks light: shapes, sprites and a level's walls.

use std::mem::MaybeUninit;

use rushlight::{self as rl, ivec2};

use crate::{
    drawings::Sprite,
    foreign::{Range, answer, check_reserved, choice, choices, flag, given, optional, raw},
    handles::{Asset, Handle},
    status::{Result, Status},
    values::{Color, Rect, Vec2},
    world::{World, change},
};

/// How an occluder or a level's walls block light.
#[repr(C)]
pub struct Blocking {
    /// Whether `height` counts.
    has_height: MaybeUninit<bool>,
    /// How tall it is, in place of without end. Under a higher light, its shadow ends.
    height: f32,
    /// The share of each channel that it lets through. Black is opaque.
    tint: Color,
    /// It shadows the lights whose `shadowed_by` has one of these bits.
    layers: u32,
    /// Starts its shadow at its near side, so that it covers its own face.
    shades_itself: MaybeUninit<bool>,
    /// Room for later versions.
    reserved: [u64; 4],
}

/// Opaque, tall without end, and on the first layer.
#[unsafe(no_mangle)]
pub extern "C" fn rushlight_blocking_default() -> Blocking {
    let blocking = rl::Blocking::default();
    Blocking {
        has_height: raw(false),
        height: 0.0,
        tint: blocking.tint.into(),
        layers: blocking.layers.0,
        shades_itself: raw(blocking.shades_itself),
        reserved: [0; 4],
    }
}

impl Blocking {
    fn read(&self) -> Result<rl::Blocking> {
        check_reserved(self.reserved, "blocking")?;
        Ok(rl::Blocking {
            height: optional(&self.has_height, self.height),
            tint: self.tint.into(),
            layers: rl::Layers(self.layers),
            shades_itself: flag(&self.shades_itself),
            ..Default::default()
        })
    }
}

/// The shape of an occluder.
#[repr(C)]
#[derive(Clone, Copy)]
pub enum OccluderShape {
    /// Its `rect`.
    Rect,
    /// A closed outline of three or more `points`, in either winding.
    Polygon,
    /// An open run of two or more `points`.
    Line,
    /// Its `center` and `radius`.
    Circle,
    /// A line that blocks only what comes from above where it runs from left to right.
    OneSidedLine,
}

choices!(OccluderShape: Rect, Polygon, Line, Circle, OneSidedLine);

/// A shape that blocks light and sight, and draws nothing.
#[repr(C)]
pub struct Occluder {
    /// Which of the next fields count.
    shape: MaybeUninit<OccluderShape>,
    /// A box.
    rect: Rect,
    /// Those of a polygon or line.
    points: Range<Vec2>,
    /// A circle's centre.
    center: Vec2,
    /// A circle's radius.
    radius: f32,
    /// How it blocks light.
    blocking: Blocking,
    /// Room for later versions.
    reserved: [u64; 4],
}

/// An empty box that blocks in the default way.
#[unsafe(no_mangle)]
pub extern "C" fn rushlight_occluder_default() -> Occluder {
    Occluder {
        shape: raw(OccluderShape::Rect),
        rect: Rect::default(),
        points: Range::EMPTY,
        center: Vec2::default(),
        radius: 0.0,
        blocking: rushlight_blocking_default(),
        reserved: [0; 4],
    }
}

/// Adds an occluder to this frame.
#[unsafe(no_mangle)]
pub extern "C" fn rushlight_add_occluder(
    world: Option<&mut World>,
    occluder: Option<&Occluder>,
) -> Status {
    change(world, |world| {
        let Occluder { shape, rect, points, center, radius, blocking, reserved } =
            given(occluder, "occluder")?;
        check_reserved(*reserved, "occluder")?;
        let (center, radius) = ((*center).into(), *radius);
        let kind = choice(shape, "shape")?;
        let shape = match kind {
            OccluderShape::Rect => rl::Occluder::Rect((*rect).into()),
            OccluderShape::Polygon => rl::Occluder::Polygon(points.collect("points")?),
            OccluderShape::Line | OccluderShape::OneSidedLine => {
                rl::Occluder::Line(points.collect("points")?)
            }
            OccluderShape::Circle => rl::Occluder::Circle { center, radius },
        };
        let one_sided = matches!(kind, OccluderShape::OneSidedLine);
        world.frame.occluders.push(shape.with(rl::Blocking { one_sided, ..blocking.read()? }));
        Ok(())
    })
}

/// Makes a sprite's opaque texels or its footprint block light in this frame. It does not draw the
/// sprite. With a null `blocking`, it blocks in the default way on the sprite's own layers.
#[unsafe(no_mangle)]
pub extern "C" fn rushlight_add_sprite_occluder(
    world: Option<&mut World>,
    sprite: Option<&Sprite>,
    blocking: Option<&Blocking>,
) -> Status {
    change(world, |world| {
        let sprite = given(sprite, "sprite")?.read(&world.handles)?;
        let occluder = match blocking {
            Some(blocking) => {
                rl::Occluder::of_sprite_with(&sprite, world.assets(), blocking.read()?)
            }
            None => rl::Occluder::of_sprite(&sprite, world.assets()),
        };
        world.frame.occluders.push(occluder?);
        Ok(())
    })
}

/// Makes an empty set of thick, joined walls. `tile` is the side of a tile in world units.
///
/// `ground` is null, or the level's floor: a light inside a wall prefers to come out on it.
#[unsafe(no_mangle)]
pub extern "C" fn rushlight_walls_create(
    world: Option<&mut World>,
    tile: f32,
    ground: Option<&Rect>,
    out: Option<&mut MaybeUninit<Handle>>,
) -> Status {
    change(world, |world| {
        let mut walls = rl::Walls::new(tile)?;
        walls.ground = ground.map(|&ground| ground.into());
        answer(out, || {
            let id = world.assets_mut().walls.insert(walls);
            Ok(world.handles.insert(Asset::Walls(id)))
        })
    })
}

impl World {
    fn insert_wall(
        &mut self,
        walls: Handle,
        polygon: &[rl::Vec2],
        piece: Option<&mut MaybeUninit<Handle>>,
    ) -> Result {
        let walls = self.handles.get(walls, "walls")?;
        let id = self.assets_mut().walls[walls].insert(polygon)?;
        if let Some(piece) = piece {
            piece.write(self.handles.insert(Asset::Piece(walls, id)));
        }
        Ok(())
    }
}

/// Adds a solid polygon to walls. `piece` may be null, and gets a handle to remove it by.
#[unsafe(no_mangle)]
pub extern "C" fn rushlight_walls_insert(
    world: Option<&mut World>,
    walls: Handle,
    polygon: Range<Vec2>,
    piece: Option<&mut MaybeUninit<Handle>>,
) -> Status {
    change(world, |world| {
        world.insert_wall(walls, &polygon.collect::<_, Vec<_>>("polygon")?, piece)
    })
}

/// The same for one cell of a tile layer's grid, whatever it holds.
#[unsafe(no_mangle)]
pub extern "C" fn rushlight_walls_insert_cell(
    world: Option<&mut World>,
    walls: Handle,
    layer: Handle,
    column: i32,
    row: i32,
    piece: Option<&mut MaybeUninit<Handle>>,
) -> Status {
    change(world, |world| {
        let grid = world.assets().tile_layers[world.handles.get(layer, "layer")?].grid();
        world.insert_wall(walls, &grid.cell_outline(ivec2(column, row)), piece)
    })
}

/// Walls in a frame.
#[repr(C)]
pub struct PlacedWalls {
    /// The walls.
    walls: Handle,
    /// Where their origin lies in the world.
    position: Vec2,
    /// How many tiles deep light fades into their faces.
    depth: f32,
    /// How they block light.
    blocking: Blocking,
    /// Room for later versions.
    reserved: [u64; 4],
}

/// At the origin, and lit 1.5 tiles deep. It needs walls.
#[unsafe(no_mangle)]
pub extern "C" fn rushlight_placed_walls_default() -> PlacedWalls {
    let placed = rl::PlacedWalls::new(rl::WallsId::default());
    PlacedWalls {
        walls: Handle::default(),
        position: placed.position.into(),
        depth: placed.depth,
        blocking: rushlight_blocking_default(),
        reserved: [0; 4],
    }
}

/// Adds walls to this frame.
#[unsafe(no_mangle)]
pub extern "C" fn rushlight_add_walls(
    world: Option<&mut World>,
    walls: Option<&PlacedWalls>,
) -> Status {
    change(world, |world| {
        let placed = given(walls, "walls")?;
        check_reserved(placed.reserved, "walls")?;
        world.frame.walls.push(rl::PlacedWalls {
            walls: world.handles.get(placed.walls, "walls")?,
            position: placed.position.into(),
            depth: placed.depth,
            blocking: placed.blocking.read()?,
        });
        Ok(())
    })
}
