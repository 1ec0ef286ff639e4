//! Sprites, and the style that they share with tile layers.

use std::mem::MaybeUninit;

use rushlight as rl;

use crate::{
    foreign::{Range, answer, check_reserved, choice, choices, flag, given, optional, raw},
    handles::{Asset, Handle, Handles},
    status::{Result, Status},
    values::{Color, TexelRect, Vec2},
    world::{World, change},
};

/// How a drawing mixes with what is behind it.
#[repr(C)]
#[derive(Clone, Copy)]
pub enum Blend {
    /// Covers it by its alpha.
    Over,
    /// Adds colour times alpha.
    Add,
    /// Takes away colour times alpha.
    Subtract,
    /// Multiplies it by the colour.
    Multiply,
    /// Covers a share of the pixels equal to alpha.
    ScreenDoor,
}

choices!(Blend = Blend: Over, Add, Subtract, Multiply, ScreenDoor);

/// How texels are enlarged.
#[repr(C)]
#[derive(Clone, Copy)]
pub enum Filter {
    /// Crisp squares.
    Nearest,
    /// Smooth.
    Linear,
}

choices!(Filter = Filter: Nearest, Linear);

/// Which light a drawing takes.
#[repr(C)]
#[derive(Clone, Copy)]
pub enum Shading {
    /// Lit at a parallax of 1 or with a depth, and otherwise by ambient light only.
    Auto,
    /// Ambient light and the frame's lights.
    Lit,
    /// Ambient light only.
    Ambient,
    /// None: it shows its own colours.
    Unlit,
}

choices!(Shading = Shading: Auto, Lit, Ambient, Unlit);

/// How a sprite or tile layer is layered, tinted and lit.
#[repr(C)]
pub struct Style {
    /// Greater is nearer. At equal z, later drawings are nearer.
    z: f32,
    /// The share of the camera's movement by which it scrolls.
    parallax: Vec2,
    /// Multiplies the texels.
    color: Color,
    /// How it mixes with what is behind it.
    blend: MaybeUninit<Blend>,
    /// How its texels are enlarged.
    filter: MaybeUninit<Filter>,
    /// Which light it takes.
    shading: MaybeUninit<Shading>,
    /// It takes the lights whose `lights` has one of these bits.
    layers: u32,
    /// Adds this many times its own colour, whatever the light.
    emissive: f32,
    /// Under fog, draws it only where it is in sight now.
    hide_in_fog: MaybeUninit<bool>,
    /// Draws it as a part of the HUD: unlit, in output pixels, over fog and all other effects.
    overlay: MaybeUninit<bool>,
    /// How far away it is, from 0 to 1, in place of 1 less its parallax.
    depth: f64,
    /// Whether `depth` counts.
    has_depth: MaybeUninit<bool>,
    /// Room for later versions.
    reserved: [u64; 2],
}

/// White, lit, at z 0 and on the first layer.
#[unsafe(no_mangle)]
pub extern "C" fn rushlight_style_default() -> Style {
    let style = rl::Style::default();
    Style {
        z: style.z,
        parallax: style.parallax.into(),
        color: style.color.into(),
        blend: raw(style.blend),
        filter: raw(style.filter),
        shading: raw(style.shading),
        layers: style.layers.0,
        emissive: style.emissive,
        hide_in_fog: raw(style.hide_in_fog),
        overlay: raw(style.overlay),
        depth: 0.0,
        has_depth: raw(false),
        reserved: [0; 2],
    }
}

impl Style {
    pub fn read(&self) -> Result<rl::Style> {
        check_reserved(self.reserved, "style")?;
        Ok(rl::Style {
            z: self.z,
            parallax: self.parallax.into(),
            depth: optional(&self.has_depth, self.depth as f32),
            color: self.color.into(),
            blend: choice(&self.blend, "blend")?.into(),
            filter: choice(&self.filter, "filter")?.into(),
            shading: choice(&self.shading, "shading")?.into(),
            layers: rl::Layers(self.layers),
            emissive: self.emissive,
            hide_in_fog: flag(&self.hide_in_fog),
            overlay: flag(&self.overlay),
        })
    }
}

/// An image, a part of one, or a solid rectangle, placed in the world.
#[repr(C)]
pub struct Sprite {
    /// Without an image it is a solid rectangle.
    image: Handle,
    /// Its normal, specular and emissive maps, if any.
    surface: Handle,
    /// Whether `rect` counts.
    has_rect: MaybeUninit<bool>,
    /// The part of the image to draw, in place of all of it.
    rect: TexelRect,
    /// Whether `size` counts.
    has_size: MaybeUninit<bool>,
    /// Its size before scaling, in place of the rect's, or of 1 by 1 without an image.
    size: Vec2,
    /// Where the origin lies in the world.
    position: Vec2,
    /// The pivot, from the top left, before scaling.
    origin: Vec2,
    /// A negative value flips about the origin.
    scale: Vec2,
    /// Degrees clockwise about the origin.
    rotation: f32,
    /// Draws it after the rest at its z, among such sprites by rising y.
    sort_by_y: MaybeUninit<bool>,
    /// Whether `standing` counts.
    has_standing: MaybeUninit<bool>,
    /// Stands it upright on its base line. Otherwise that follows `sort_by_y`.
    standing: MaybeUninit<bool>,
    /// How it is layered, tinted and lit.
    style: Style,
    /// Makes a standing sprite a block, with faces and a top.
    footprint: Handle,
    /// The share that a standing sprite takes of a light straight behind it.
    backlight: f32,
    /// Adds this much of a light behind it, on the edges that face the light.
    rim: f32,
    /// How far above its position it jumps or flies. Its shadow stays on the ground.
    lift: f32,
    /// Room for later versions.
    reserved: [u64; 1],
}

/// No image, at the origin, unscaled, in the default style.
#[unsafe(no_mangle)]
pub extern "C" fn rushlight_sprite_default() -> Sprite {
    let sprite = rl::Sprite::default();
    Sprite {
        image: Handle::default(),
        surface: Handle::default(),
        has_rect: raw(false),
        rect: TexelRect::default(),
        has_size: raw(false),
        size: Vec2::default(),
        position: sprite.position.into(),
        origin: sprite.origin.into(),
        scale: sprite.scale.into(),
        rotation: sprite.rotation,
        sort_by_y: raw(sprite.sort_by_y),
        has_standing: raw(false),
        standing: raw(false),
        style: rushlight_style_default(),
        footprint: Handle::default(),
        backlight: sprite.backlight,
        rim: sprite.rim,
        lift: sprite.lift,
        reserved: [0; 1],
    }
}

impl Sprite {
    #[inline]
    pub fn read(&self, handles: &Handles) -> Result<rl::Sprite> {
        check_reserved(self.reserved, "sprite")?;
        Ok(rl::Sprite {
            image: handles.optional(self.image, "image")?,
            surface: handles.optional(self.surface, "surface")?,
            rect: optional(&self.has_rect, self.rect.into()),
            size: optional(&self.has_size, self.size.into()),
            position: self.position.into(),
            origin: self.origin.into(),
            scale: self.scale.into(),
            rotation: self.rotation,
            sort_by_y: flag(&self.sort_by_y),
            standing: optional(&self.has_standing, flag(&self.standing)),
            footprint: handles.optional(self.footprint, "footprint")?,
            backlight: self.backlight,
            rim: self.rim,
            lift: self.lift,
            style: self.style.read()?,
        })
    }
}

/// Makes a footprint for sprites to name: a closed outline from the sprite's origin, and how tall
/// its faces are drawn.
#[unsafe(no_mangle)]
pub extern "C" fn rushlight_footprint_create(
    world: Option<&mut World>,
    outline: Range<Vec2>,
    height: f32,
    out: Option<&mut MaybeUninit<Handle>>,
) -> Status {
    change(world, |world| {
        let outline: Vec<rl::Vec2> = outline.collect("outline")?;
        let footprint = rl::Footprint::polygon(&outline, height)?;
        answer(out, || {
            let id = world.assets_mut().footprints.insert(footprint);
            Ok(world.handles.insert(Asset::Footprint(id)))
        })
    })
}

/// Draws a sprite in this frame.
#[unsafe(no_mangle)]
pub extern "C" fn rushlight_draw_sprite(
    world: Option<&mut World>,
    sprite: Option<&Sprite>,
) -> Status {
    change(world, |world| {
        world.frame.draw(given(sprite, "sprite")?.read(&world.handles)?);
        Ok(())
    })
}
