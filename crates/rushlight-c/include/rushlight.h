/*
rushlight.h: real-time 2D lighting for games. MIT or Apache-2.0.

Link with librushlight_c, shared or static.

THE SHORTEST WAY IN

    if (rushlight_render_file("level.toml", 0.0, 640, 360, rgba, 640 * 360 * 4) != 0)
        puts(rushlight_error_message());

A FRAME OF YOUR OWN

A world holds assets and one frame, and answers questions with no GPU. A renderer owns a
graphics device, and turns any world's frame into pixels in your memory.

    #include <stdio.h>
    #include "rushlight.h"

    enum { WIDTH = 640, HEIGHT = 360 };
    static uint8_t pixels[WIDTH * HEIGHT * 4];

    int main(void) {
        RushlightSettings settings = rushlight_settings_default();
        settings.ambient = rushlight_hex(0x1e223c);

        RushlightSprite ground = rushlight_sprite_default();
        ground.scale = (RushlightVec2){WIDTH, HEIGHT};
        ground.style.color = rushlight_hex(0xc8beaa);

        RushlightOccluder crate = rushlight_occluder_default();
        crate.rect = (RushlightRect){300, 150, 40, 60};

        RushlightLight lamp = rushlight_light_default();
        lamp.position = (RushlightVec2){200, 180};
        lamp.color = rushlight_hex(0xffc882);
        lamp.reach = 400;
        lamp.radius = 12;

        RushlightView view = rushlight_view_default(WIDTH, HEIGHT);
        RushlightWorld *world = NULL;
        RushlightRenderer *renderer = NULL;
        bool failed = rushlight_world_create(&world)
            || rushlight_renderer_create(&renderer)
            || rushlight_set_settings(world, &settings)
            // A game repeats the rest for each frame.
            || rushlight_clear(world)
            || rushlight_draw_sprite(world, &ground)
            || rushlight_add_occluder(world, &crate)
            || rushlight_add_light(world, &lamp)
            || rushlight_render(renderer, world, &view, pixels, sizeof pixels);
        if (failed) {
            fprintf(stderr, "%s\n", rushlight_error_message());
        } else {
            const uint8_t *row = &pixels[180 * WIDTH * 4];
            printf("red is %d in the light and %d in the shadow\n", row[250 * 4], row[400 * 4]);
        }
        rushlight_renderer_destroy(renderer);
        rushlight_world_destroy(world);
        return failed;
    }

  create, load   make an asset once, and give a handle; rushlight_remove frees it
  set            changes the frame until it is set again
  draw, add      put something in the frame, until rushlight_clear

To start from a file, call rushlight_world_load, then rushlight_scene_play for each frame in
place of rushlight_clear. To keep your own sprite renderer, set the view's has_light_map and
multiply your picture by the result. To overlap with the GPU, call rushlight_render_behind.

In an OpenGL game, make the renderer with rushlight_renderer_create_gl. rushlight_render_gl
then draws into one of your textures, and rushlight_apply_gl lights one that you have drawn.

RULES

- x points right and y down, one unit is one pixel at zoom 1, and angles are degrees
  clockwise. Colours are linear; rushlight_hex and rushlight_srgb convert.
- Start a struct from its _default function, where it has one. Zero does not mean default.
- A field x that comes with has_x counts only while that is true.
- Leave `reserved` as it is. Later versions put new fields there, so sizes never change.
- A call that can fail returns a status, which is 0 on success. Numbers in the frame are
  checked when it is rendered or queried.
- A pointer is null or valid. Null is an error unless the function says what it means. A
  world or renderer must not be used once it is destroyed.
- Texts and paths are UTF-8. Nothing that you pass is kept after the call.
- A renderer serves one thread at a time. So does a world, except that any number may use it
  at once through const pointers.

This file is generated from crates/rushlight-c. Do not edit it.
*/

#ifndef RUSHLIGHT_H
#define RUSHLIGHT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// How a call ended. After any but the first, `rushlight_error_message` says more.
typedef enum {
    // It worked.
    RUSHLIGHT_STATUS_OK,
    // A pointer that is needed is null.
    RUSHLIGHT_STATUS_NULL_POINTER,
    // A handle was removed, is of another kind, or belongs to another world.
    RUSHLIGHT_STATUS_STALE_HANDLE,
    // A buffer is too short.
    RUSHLIGHT_STATUS_SHORT_BUFFER,
    // A value is none of its enum's.
    RUSHLIGHT_STATUS_BAD_ENUM,
    // A text is not UTF-8.
    RUSHLIGHT_STATUS_BAD_UTF8,
    // A struct did not start from its default, or needs a newer library.
    RUSHLIGHT_STATUS_BAD_STRUCT,
    // A value is out of range.
    RUSHLIGHT_STATUS_BAD_VALUE,
    // A file cannot be read or has a mistake.
    RUSHLIGHT_STATUS_BAD_FILE,
    // The world was not loaded from a file.
    RUSHLIGHT_STATUS_NO_SCENE,
    // Something is larger than the device can hold.
    RUSHLIGHT_STATUS_TOO_LARGE,
    // No graphics driver was found.
    RUSHLIGHT_STATUS_NO_ADAPTER,
    // The device refused or failed. Make a new renderer.
    RUSHLIGHT_STATUS_DEVICE_FAILED,
    // A bug in rushlight. Destroy the world and the renderer that the call was given.
    RUSHLIGHT_STATUS_PANIC,
    // The device cannot draw one of the frame's effects.
    RUSHLIGHT_STATUS_UNSUPPORTED,
} RushlightStatus;

// How a drawing mixes with what is behind it.
typedef enum {
    // Covers it by its alpha.
    RUSHLIGHT_BLEND_OVER,
    // Adds colour times alpha.
    RUSHLIGHT_BLEND_ADD,
    // Takes away colour times alpha.
    RUSHLIGHT_BLEND_SUBTRACT,
    // Multiplies it by the colour.
    RUSHLIGHT_BLEND_MULTIPLY,
    // Covers a share of the pixels equal to alpha.
    RUSHLIGHT_BLEND_SCREEN_DOOR,
} RushlightBlend;

// How texels are enlarged.
typedef enum {
    // Crisp squares.
    RUSHLIGHT_FILTER_NEAREST,
    // Smooth.
    RUSHLIGHT_FILTER_LINEAR,
} RushlightFilter;

// Which light a drawing takes.
typedef enum {
    // Lit at a parallax of 1 or with a depth, and otherwise by ambient light only.
    RUSHLIGHT_SHADING_AUTO,
    // Ambient light and the frame's lights.
    RUSHLIGHT_SHADING_LIT,
    // Ambient light only.
    RUSHLIGHT_SHADING_AMBIENT,
    // None: it shows its own colours.
    RUSHLIGHT_SHADING_UNLIT,
} RushlightShading;

// An ordered pattern for dithering.
typedef enum {
    // Plain rounding.
    RUSHLIGHT_PATTERN_NONE,
    // A 2 by 2 Bayer matrix.
    RUSHLIGHT_PATTERN_BAYER2,
    // A 4 by 4 Bayer matrix.
    RUSHLIGHT_PATTERN_BAYER4,
    // An 8 by 8 Bayer matrix.
    RUSHLIGHT_PATTERN_BAYER8,
    // Dots with no visible order.
    RUSHLIGHT_PATTERN_BLUE_NOISE,
    // The dither's `image`.
    RUSHLIGHT_PATTERN_IMAGE,
} RushlightPattern;

// A ghost that needs no art.
typedef enum {
    // A disc with a soft rim.
    RUSHLIGHT_GHOST_SHAPE_DISC,
    // The same with six sides.
    RUSHLIGHT_GHOST_SHAPE_HEXAGON,
    // A thin halo with a rainbow fringe.
    RUSHLIGHT_GHOST_SHAPE_RING,
    // A bright core with a faint skirt.
    RUSHLIGHT_GHOST_SHAPE_GLOW,
    // Rays of uneven length.
    RUSHLIGHT_GHOST_SHAPE_STAR,
} RushlightGhostShape;

// A built-in chain of ghosts.
typedef enum {
    // Rays, discs, hexagons and a halo.
    RUSHLIGHT_FLARE_PRESET_CAMERA,
    // A long blue streak.
    RUSHLIGHT_FLARE_PRESET_ANAMORPHIC,
    // Rays alone.
    RUSHLIGHT_FLARE_PRESET_STAR,
} RushlightFlarePreset;

// What glows.
typedef enum {
    // A disc of the light's `radius`.
    RUSHLIGHT_LIGHT_SHAPE_DISC,
    // An open run of 2 to 64 `corners`.
    RUSHLIGHT_LIGHT_SHAPE_LINE,
    // A closed outline of 3 to 64 `corners`.
    RUSHLIGHT_LIGHT_SHAPE_POLYGON,
    // Parallel light everywhere, from the light's `sun`.
    RUSHLIGHT_LIGHT_SHAPE_SUN,
} RushlightLightShape;

// How a light fades with distance.
typedef enum {
    // (1 - (distance / reach)^2)^2.
    RUSHLIGHT_FALLOFF_SMOOTH,
    // In rings, by the light's `steps`.
    RUSHLIGHT_FALLOFF_STEPS,
    // Straight from each of the light's `steps` to the next.
    RUSHLIGHT_FALLOFF_CURVE,
    // Not at all, up to its reach.
    RUSHLIGHT_FALLOFF_FLAT,
} RushlightFalloff;

// How a light joins the others.
typedef enum {
    // Adds to them.
    RUSHLIGHT_LIGHT_BLEND_ADD,
    // Among such lights the brightest counts.
    RUSHLIGHT_LIGHT_BLEND_BRIGHTEST,
    // Takes away from them and from ambient light.
    RUSHLIGHT_LIGHT_BLEND_SUBTRACT,
} RushlightLightBlend;

// The shape of an occluder.
typedef enum {
    // Its `rect`.
    RUSHLIGHT_OCCLUDER_SHAPE_RECT,
    // A closed outline of three or more `points`, in either winding.
    RUSHLIGHT_OCCLUDER_SHAPE_POLYGON,
    // An open run of two or more `points`.
    RUSHLIGHT_OCCLUDER_SHAPE_LINE,
    // Its `center` and `radius`.
    RUSHLIGHT_OCCLUDER_SHAPE_CIRCLE,
    // A line that blocks only what comes from above where it runs from left to right.
    RUSHLIGHT_OCCLUDER_SHAPE_ONE_SIDED_LINE,
} RushlightOccluderShape;

// What a pixel is. Rows are packed tightly, top row first.
typedef enum {
    // Four bytes: sRGB with straight alpha.
    RUSHLIGHT_FORMAT_RGBA8,
    // Four floats: linear light before the tone map, with premultiplied alpha.
    RUSHLIGHT_FORMAT_RGBA32_FLOAT,
} RushlightFormat;

// The internal format of an OpenGL texture.
typedef enum {
    // `GL_RGBA8`, which holds sRGB.
    RUSHLIGHT_GL_FORMAT_RGBA8,
    // `GL_SRGB8_ALPHA8`.
    RUSHLIGHT_GL_FORMAT_SRGB8_ALPHA8,
    // `GL_RGBA16F`, which holds linear light before the tone map.
    RUSHLIGHT_GL_FORMAT_RGBA16_FLOAT,
} RushlightGlFormat;

// What is known of a point.
typedef enum {
    // In sight now.
    RUSHLIGHT_SIGHT_VISIBLE,
    // Seen before.
    RUSHLIGHT_SIGHT_REMEMBERED,
    // Never seen.
    RUSHLIGHT_SIGHT_UNEXPLORED,
} RushlightSight;

// The space in which drawings are tinted and mixed.
typedef enum {
    // Encoded values, as in art tools.
    RUSHLIGHT_BLENDING_SRGB,
    // Linear light.
    RUSHLIGHT_BLENDING_LINEAR,
} RushlightBlending;

// How light above 1 is brought into range.
typedef enum {
    // Clamps.
    RUSHLIGHT_TONE_MAP_NONE,
    // Bends only the highlights.
    RUSHLIGHT_TONE_MAP_NEUTRAL,
    // Filmic.
    RUSHLIGHT_TONE_MAP_AGX,
    // c / (1 + c).
    RUSHLIGHT_TONE_MAP_REINHARD,
} RushlightToneMap;

// How the cells of a grid fit together.
typedef enum {
    // Rectangles in rows and columns.
    RUSHLIGHT_LAYOUT_ORTHOGONAL,
    // Parallelograms.
    RUSHLIGHT_LAYOUT_OBLIQUE,
    // Diamonds. Columns run down to the right, and rows down to the left.
    RUSHLIGHT_LAYOUT_ISOMETRIC,
    // Hexagons with pointed tops, with every other row shifted.
    RUSHLIGHT_LAYOUT_HEXAGONAL_ROWS,
    // Hexagons with flat tops, with every other column shifted.
    RUSHLIGHT_LAYOUT_HEXAGONAL_COLUMNS,
} RushlightLayout;

// A graphics device, of its own or on your OpenGL context, and its copies of the assets.
typedef struct RushlightRenderer RushlightRenderer;

// Assets, and one frame that you fill. It needs no GPU.
typedef struct RushlightWorld RushlightWorld;

// Items in your memory, which the call copies.
typedef struct {
    // The first item. It may be null if there is none.
    const uint8_t *items;
    // How many items there are.
    size_t count;
} RushlightRangeU8;

// Names an image, surface, footprint, tileset, tile layer, set of walls, wall piece or fog memory in one
// world. All zeros names nothing.
typedef struct {
    // Its slot.
    uint32_t index;
    // Tells it from others that have had that slot, in any world.
    uint32_t generation;
} RushlightHandle;

// A rectangle of whole texels in an image.
typedef struct {
    // Its first column.
    uint32_t x;
    // Its first row.
    uint32_t y;
    // How many columns it has.
    uint32_t width;
    // How many rows it has.
    uint32_t height;
} RushlightTexelRect;

// Items in your memory, which the call copies.
typedef struct {
    // The first item. It may be null if there is none.
    const RushlightTexelRect *items;
    // How many items there are.
    size_t count;
} RushlightRangeTexelRect;

// The maps that give a sprite or tile relief, shine and glow. Each is laid out as the picture's
// whole image is, and any may be left out.
typedef struct {
    // An image in which red is right and green is up.
    RushlightHandle normal_map;
    // Multiplies the normals' tilt.
    float normal_strength;
    // An image of the highlights' colour.
    RushlightHandle specular_map;
    // Multiplies the highlights.
    float specular_strength;
    // Greater makes highlights smaller.
    float shininess;
    // An image of colour that is added whatever the light.
    RushlightHandle emissive_map;
    // Multiplies that colour.
    float emissive_strength;
    // Room for later versions.
    uint64_t reserved[4];
} RushlightSurface;

// A point or a size.
typedef struct {
    // To the right.
    float x;
    // Down.
    float y;
} RushlightVec2;

// A colour in linear light, with straight alpha. Channels may exceed 1.
typedef struct {
    // Linear red.
    float r;
    // Linear green.
    float g;
    // Linear blue.
    float b;
    // Opacity, from 0 to 1.
    float a;
} RushlightColor;

// How a sprite or tile layer is layered, tinted and lit.
typedef struct {
    // Greater is nearer. At equal z, later drawings are nearer.
    float z;
    // The share of the camera's movement by which it scrolls.
    RushlightVec2 parallax;
    // Multiplies the texels.
    RushlightColor color;
    // How it mixes with what is behind it.
    RushlightBlend blend;
    // How its texels are enlarged.
    RushlightFilter filter;
    // Which light it takes.
    RushlightShading shading;
    // It takes the lights whose `lights` has one of these bits.
    uint32_t layers;
    // Adds this many times its own colour, whatever the light.
    float emissive;
    // Under fog, draws it only where it is in sight now.
    bool hide_in_fog;
    // Draws it as a part of the HUD: unlit, in output pixels, over fog and all other effects.
    bool overlay;
    // How far away it is, from 0 to 1, in place of 1 less its parallax.
    double depth;
    // Whether `depth` counts.
    bool has_depth;
    // Room for later versions.
    uint64_t reserved[2];
} RushlightStyle;

// An image, a part of one, or a solid rectangle, placed in the world.
typedef struct {
    // Without an image it is a solid rectangle.
    RushlightHandle image;
    // Its normal, specular and emissive maps, if any.
    RushlightHandle surface;
    // Whether `rect` counts.
    bool has_rect;
    // The part of the image to draw, in place of all of it.
    RushlightTexelRect rect;
    // Whether `size` counts.
    bool has_size;
    // Its size before scaling, in place of the rect's, or of 1 by 1 without an image.
    RushlightVec2 size;
    // Where the origin lies in the world.
    RushlightVec2 position;
    // The pivot, from the top left, before scaling.
    RushlightVec2 origin;
    // A negative value flips about the origin.
    RushlightVec2 scale;
    // Degrees clockwise about the origin.
    float rotation;
    // Draws it after the rest at its z, among such sprites by rising y.
    bool sort_by_y;
    // Whether `standing` counts.
    bool has_standing;
    // Stands it upright on its base line. Otherwise that follows `sort_by_y`.
    bool standing;
    // How it is layered, tinted and lit.
    RushlightStyle style;
    // Makes a standing sprite a block, with faces and a top.
    RushlightHandle footprint;
    // The share that a standing sprite takes of a light straight behind it.
    float backlight;
    // Adds this much of a light behind it, on the edges that face the light.
    float rim;
    // How far above its position it jumps or flies. Its shadow stays on the ground.
    float lift;
    // Room for later versions.
    uint64_t reserved[1];
} RushlightSprite;

// Items in your memory, which the call copies.
typedef struct {
    // The first item. It may be null if there is none.
    const RushlightVec2 *items;
    // How many items there are.
    size_t count;
} RushlightRangeVec2;

// Global illumination: emissive drawings light the scene, and light bounces.
typedef struct {
    // How often light bounces, up to 8.
    uint32_t bounces;
    // The most cells along the view's longer side, from 16 to 2048.
    uint32_t resolution;
    // How far beyond the view things count, from 0 to 1, as a share of its longer side.
    float margin;
    // Room for later versions.
    uint64_t reserved[4];
} RushlightGi;

// What a drawing takes at a depth of 1. Nearer ones lie evenly between that and the world's plane.
typedef struct {
    // Its share of the lights, which cast no shadows on it.
    float light;
    // The colour that it fades to once it is lit, as far as alpha says.
    RushlightColor tint;
    // Room for later versions.
    uint64_t reserved[4];
} RushlightDepth;

// A wide halo around what is bright.
typedef struct {
    // Only linear light above this blooms.
    float threshold;
    // Blooming eases in up to this share above the threshold, from 0 to 1.
    float knee;
    // Multiplies the blur.
    float strength;
    // Room for later versions.
    uint64_t reserved[4];
} RushlightBloom;

// Rounds the light to a few values, through a pattern that is fixed to the world.
typedef struct {
    // How many values there are, from 2 to 256.
    uint32_t levels;
    // Which pixels round up.
    RushlightPattern pattern;
    // Your own pattern.
    RushlightHandle image;
    // The side of one dot in world units.
    float dot;
    // Room for later versions.
    uint64_t reserved[4];
} RushlightDither;

// Items in your memory, which the call copies.
typedef struct {
    // The first item. It may be null if there is none.
    const int32_t *items;
    // How many items there are.
    size_t count;
} RushlightRangeI32;

// Makes every pixel one of a few colours.
typedef struct {
    // From 1 to 256 sRGB colours, such as 0xffc882.
    RushlightRangeI32 colors;
    // Runs of indices into `colors` to shade along, with -1 between runs. Without any, they are
    // found from hues.
    RushlightRangeI32 ramps;
    // Mixes neighbours on a ramp through a pattern, in place of taking the nearest.
    bool dither;
    // Room for later versions.
    uint64_t reserved[4];
} RushlightPalette;

// Covers everything outside a circle.
typedef struct {
    // In pixels from the view's top left corner.
    RushlightVec2 center;
    // In pixels.
    float radius;
    // What replaces the rest.
    RushlightColor color;
    // Room for later versions.
    uint64_t reserved[4];
} RushlightPinhole;

// Items in your memory, which the call copies.
typedef struct {
    // The first item. It may be null if there is none.
    const float *items;
    // How many items there are.
    size_t count;
} RushlightRangeF32;

// One reflection in the lens.
typedef struct {
    // Its place on the line: 0 is the flare, and 1 the view's centre.
    float at;
    // Its width and height.
    RushlightVec2 size;
    // Degrees clockwise.
    float rotation;
    // Its light, times its alpha.
    RushlightColor color;
    // What it looks like without an image.
    RushlightGhostShape shape;
    // Its picture, if any.
    RushlightHandle image;
    // Room for later versions.
    uint64_t reserved[4];
} RushlightGhost;

// Items in your memory, which the call copies.
typedef struct {
    // The first item. It may be null if there is none.
    const RushlightGhost *items;
    // How many items there are.
    size_t count;
} RushlightRangeGhost;

// A glow and a chain of ghosts, added over all drawings.
typedef struct {
    // Where its source is.
    RushlightVec2 position;
    // Drawings with a greater z hide it.
    float z;
    // The share of the camera's movement by which it scrolls.
    RushlightVec2 parallax;
    // The side of the square that is tested for cover.
    float probe;
    // Above 1, it stays at full strength while part of the probe is covered.
    float boost;
    // Also fades it to nothing as its very centre is covered.
    bool hide_at_center;
    // Shows it only while its position is in sight.
    bool hide_in_fog;
    // Multiplies the glow and every ghost.
    RushlightColor color;
    // Multiplies the colour.
    float intensity;
    // Whether `glow` counts.
    bool has_glow;
    // The width of the glow, in place of five probes.
    float glow;
    // Its ghosts, unless it has its own.
    RushlightFlarePreset preset;
    // Whether `ghosts` counts.
    bool has_ghosts;
    // Ghosts in place of the preset's.
    RushlightRangeGhost ghosts;
    // Room for later versions.
    uint64_t reserved[4];
} RushlightFlare;

// Hides what the frame's viewers do not see.
typedef struct {
    // What has been seen. Without one, all that is out of sight is unexplored.
    RushlightHandle memory;
    // The linear brightness, from 0 to 1, at which the art of what was seen before shows. -1 is
    // a tenth of ambient light's brightest channel, and at least 0.015.
    float remembered;
    // How grey what was seen before is, from 0 to 1.
    float desaturate;
    // Only what is lit to this level is seen. 0 turns that off.
    float needs_light;
    // Room for later versions.
    uint64_t reserved[4];
} RushlightFog;

// A beam, in degrees.
typedef struct {
    // Where it points.
    float direction;
    // The full width that gets everything, from 0 to `outer`.
    float inner;
    // The full width beyond which there is nothing, up to 360.
    float outer;
} RushlightCone;

// A pair of eyes.
typedef struct {
    // Where it stands.
    RushlightVec2 position;
    // How far it sees.
    float reach;
    // The outer share of the reach over which sight fades.
    float softness;
    // An image that spans the reach in place of the circle, if any.
    RushlightHandle mask;
    // Whether `cone` counts.
    bool has_cone;
    // Narrows sight to a wedge.
    RushlightCone cone;
    // Whether occluders and walls block its sight.
    bool blocked;
    // Only those whose `layers` has one of these bits do.
    uint32_t blocked_by;
    // It sees over those that are lower than this.
    float height;
    // The middle of the base line of the standing sprite that carries it, and never blocks it.
    RushlightVec2 carrier;
    // Whether `carrier` counts.
    bool has_carrier;
    // Room for later versions.
    uint64_t reserved[3];
} RushlightViewer;

// A box in the world.
typedef struct {
    // Its left side.
    float x;
    // Its top.
    float y;
    // Its width.
    float width;
    // Its height.
    float height;
} RushlightRect;

// Where a sun stands, in degrees.
typedef struct {
    // The way that its shadows point.
    float direction;
    // Above the horizon, from 0 to 90.
    float elevation;
    // Its angular width, from 0 to 90.
    float softness;
} RushlightSun;

// A picture that multiplies a light, and spans its reach.
typedef struct {
    // The picture, if any.
    RushlightHandle image;
    // Degrees clockwise.
    float rotation;
    // Stretches it before it is turned.
    RushlightVec2 scale;
} RushlightCookie;

// One ring of a stepped light, or one point of a curve.
typedef struct {
    // The share of the reach up to which it holds.
    float up_to;
    // The share of the light within it.
    float level;
} RushlightStep;

// Items in your memory, which the call copies.
typedef struct {
    // The first item. It may be null if there is none.
    const RushlightStep *items;
    // How many items there are.
    size_t count;
} RushlightRangeStep;

// A glowing disc, line or polygon, or a sun.
typedef struct {
    // The disc's centre, or what `corners` are measured from.
    RushlightVec2 position;
    // What glows.
    RushlightLightShape shape;
    // Those of a line or polygon.
    RushlightRangeVec2 corners;
    // Where a sun stands.
    RushlightSun sun;
    // Its colour. Alpha is ignored.
    RushlightColor color;
    // Multiplies the colour.
    float intensity;
    // The distance at which it has faded to nothing.
    float reach;
    // The disc's radius. 0 gives hard shadows.
    float radius;
    // How far it is above the plane, which matters to normal maps and low occluders.
    float height;
    // Whether occluders and walls block it.
    bool shadows;
    // Only those whose `layers` has one of these bits do.
    uint32_t shadowed_by;
    // It lights only drawings whose `layers` has one of these bits.
    uint32_t lights;
    // A picture that it casts.
    RushlightCookie cookie;
    // The share of its light that shows in the air.
    float haze;
    // Whether `cone` counts.
    bool has_cone;
    // Narrows it to a beam.
    RushlightCone cone;
    // How it fades with distance.
    RushlightFalloff falloff;
    // For steps or a curve, from the inside out. At most 256.
    RushlightRangeStep steps;
    // Whether `snap` counts.
    bool has_snap;
    // Gives each cell of a world grid of this side one value.
    float snap;
    // How it joins the other lights.
    RushlightLightBlend blend;
    // Under fog, lights only what is in sight now.
    bool hide_in_fog;
    // The middle of the base line of the standing sprite that carries it, and never blocks it.
    RushlightVec2 carrier;
    // Whether `carrier` counts.
    bool has_carrier;
    // Room for later versions.
    uint64_t reserved[2];
} RushlightLight;

// How an occluder or a level's walls block light.
typedef struct {
    // Whether `height` counts.
    bool has_height;
    // How tall it is, in place of without end. Under a higher light, its shadow ends.
    float height;
    // The share of each channel that it lets through. Black is opaque.
    RushlightColor tint;
    // It shadows the lights whose `shadowed_by` has one of these bits.
    uint32_t layers;
    // Starts its shadow at its near side, so that it covers its own face.
    bool shades_itself;
    // Room for later versions.
    uint64_t reserved[4];
} RushlightBlocking;

// A shape that blocks light and sight, and draws nothing.
typedef struct {
    // Which of the next fields count.
    RushlightOccluderShape shape;
    // A box.
    RushlightRect rect;
    // Those of a polygon or line.
    RushlightRangeVec2 points;
    // A circle's centre.
    RushlightVec2 center;
    // A circle's radius.
    float radius;
    // How it blocks light.
    RushlightBlocking blocking;
    // Room for later versions.
    uint64_t reserved[4];
} RushlightOccluder;

// Walls in a frame.
typedef struct {
    // The walls.
    RushlightHandle walls;
    // Where their origin lies in the world.
    RushlightVec2 position;
    // How many tiles deep light fades into their faces.
    float depth;
    // How they block light.
    RushlightBlocking blocking;
    // Room for later versions.
    uint64_t reserved[4];
} RushlightPlacedWalls;

// Which part of the world a view shows.
typedef struct {
    // The world point in the middle of the view.
    RushlightVec2 center;
    // Pixels per world unit. Must be above 0.
    float zoom;
    // Degrees that the camera is turned clockwise.
    float rotation;
} RushlightCamera;

// The light alone, to multiply your own unlit art by.
typedef struct {
    // Whether ambient light is in it.
    bool ambient;
    // The light that is stored as white.
    float range;
    // It holds the light that a drawing on these layers takes.
    uint32_t layers;
    // Room for later versions.
    uint64_t reserved[4];
} RushlightLightMap;

// Which picture to make.
typedef struct {
    // In pixels.
    uint32_t width;
    // In pixels.
    uint32_t height;
    // Which part of the world it shows.
    RushlightCamera camera;
    // What a pixel is.
    RushlightFormat format;
    // Whether `light_map` counts.
    bool has_light_map;
    // Gives the light alone, in place of the whole frame.
    RushlightLightMap light_map;
    // Room for later versions.
    uint64_t reserved[4];
} RushlightView;

// One of your `GL_TEXTURE_2D` textures, of the view's size.
typedef struct {
    // Its name in OpenGL.
    uint32_t name;
    // Its internal format.
    RushlightGlFormat format;
} RushlightGlTexture;

// What there is at a point.
typedef struct {
    // The linear light on flat ground, ambient included.
    RushlightColor light;
    // Whether it is in sight, remembered or unexplored.
    RushlightSight sight;
    // How clearly it is seen now, from 0 to 1.
    float sight_level;
    // Room for later versions.
    uint64_t reserved[4];
} RushlightReading;

// Facts about a loaded scene.
typedef struct {
    // Its width in pixels.
    uint32_t width;
    // Its height in pixels.
    uint32_t height;
    // Its camera, at the time that was last played.
    RushlightCamera camera;
    // The memory of its fog, if it has fog.
    RushlightHandle fog_memory;
    // What is unlikely to look as its author meant, one to a line. It lasts as long as the world.
    const char *warnings;
    // Room for later versions.
    uint64_t reserved[4];
} RushlightSceneInfo;

// How a tile is mirrored.
typedef struct {
    // Swaps x and y. Applied first.
    bool transpose;
    // Mirrors left and right.
    bool x;
    // Mirrors top and bottom.
    bool y;
} RushlightFlip;

// What one cell holds.
typedef struct {
    // The number of its kind.
    uint32_t kind;
    // How it is mirrored.
    RushlightFlip flip;
    // Then turns it clockwise by this many times 60 degrees.
    uint8_t sixth_turns;
} RushlightTile;

// What holds for the whole frame.
typedef struct {
    // Behind everything, and never lit. May be transparent.
    RushlightColor background;
    // Light that reaches everywhere. White shows the art as it is.
    RushlightColor ambient;
    // Covers what no light reaches.
    RushlightColor darkness_color;
    // Mixes from the unlit art (0) to the lit pixel (1).
    float darkness_opacity;
    // The space in which drawings are tinted and mixed.
    RushlightBlending blending;
    // Multiplies linear light.
    float exposure;
    // How light above 1 is brought into range.
    RushlightToneMap tone_map;
    // Whether `gamma` counts.
    bool has_gamma;
    // Encodes by this exponent, such as 0.45, in place of the sRGB curve.
    float gamma;
    // Seconds, for animated tiles and custom passes.
    double time;
    // The camera centre at which parallax shifts nothing.
    RushlightVec2 parallax_origin;
    // Renders one pixel to a world unit, and enlarges that by the rounded zoom.
    bool pixel_art;
    // Lengths along y on the ground are drawn this much shorter, from 0.1 to 1. 0 counts as 1.
    double foreshortening;
    // Room for later versions.
    uint64_t reserved[3];
} RushlightSettings;

// Where the cells of a tile layer lie.
typedef struct {
    // The size of the box around one cell.
    RushlightVec2 cell_size;
    // How the cells fit together.
    RushlightLayout layout;
    // Orthogonal or oblique: draws each row from the right.
    bool leftward;
    // Orthogonal or oblique: draws the bottom row first.
    bool upward;
    // Oblique: how much further right each row starts, and how much lower each column.
    RushlightVec2 skew;
    // Hexagonal: shifts the even rows or columns, in place of the odd.
    bool shift_even;
    // Hexagonal: the length of the two straight sides. 0 gives staggered diamonds.
    float side;
    // Room for later versions.
    uint64_t reserved[4];
} RushlightGrid;

// One step of a tile's animation.
typedef struct {
    // The kind to show.
    uint32_t kind;
    // For how long.
    double seconds;
} RushlightTileFrame;

// Items in your memory, which the call copies.
typedef struct {
    // The first item. It may be null if there is none.
    const RushlightTileFrame *items;
    // How many items there are.
    size_t count;
} RushlightRangeTileFrame;

// One picture that cells can hold. Its bottom left corner sits on that of the cell's box.
typedef struct {
    // The image that holds it.
    RushlightHandle image;
    // The maps that go with that image, if any.
    RushlightHandle surface;
    // Its place in the image.
    RushlightTexelRect rect;
    // Whether `size` counts.
    bool has_size;
    // Its size in the world, in place of the rect's.
    RushlightVec2 size;
    // Shifts it from the cell's corner.
    RushlightVec2 offset;
    // Kinds that are shown in its place in a loop, by the settings' `time`.
    RushlightRangeTileFrame animation;
    // Room for later versions.
    uint64_t reserved[4];
} RushlightTileKind;

// How a tile stands in its layer.
typedef struct {
    // Makes it a wall with faces. The footprint is measured from the middle of its cell.
    RushlightHandle footprint;
    // Whether `foot` counts.
    bool has_foot;
    // How far above the bottom of its cell a card's foot is. With one, it starts a new column.
    float foot;
    // Cards that are above one another both in the layer and in one sheet stand on the lowest
    // one's foot. Any number above 0 names a sheet.
    uint32_t sheet;
    // Its column in that sheet.
    uint32_t column;
    // Its row in that sheet.
    uint32_t row;
    // Room for later versions.
    uint64_t reserved[4];
} RushlightTileStance;

// A tile layer in a frame.
typedef struct {
    // The layer.
    RushlightHandle layer;
    // Where its grid's origin lies in the world.
    RushlightVec2 position;
    // How it is layered, tinted and lit.
    RushlightStyle style;
    // Stands its tiles up, and sorts them by their feet among the sprites at its z.
    bool sort_by_y;
    // Room for later versions.
    uint64_t reserved[3];
} RushlightPlacedTiles;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Makes an image from rows of sRGB RGBA bytes with straight alpha, top row first.
RushlightStatus rushlight_image_create(RushlightWorld *world,
                                       uint32_t width,
                                       uint32_t height,
                                       RushlightRangeU8 rgba,
                                       RushlightHandle *out);

// Reads an image from a PNG, JPEG, GIF, BMP, WebP or Aseprite file.
RushlightStatus rushlight_image_load(RushlightWorld *world, const char *path, RushlightHandle *out);

// Gives the rectangle that covers all of an image.
RushlightStatus rushlight_image_rect(const RushlightWorld *world,
                                     RushlightHandle image,
                                     RushlightTexelRect *out);

// Makes a normal map for an image that has none.
//
// `outline` is the width in texels of a bevel inside its outline, and `brightness` how many texels
// white stands above black. Each of `cells` is shaped on its own. With none, the whole image is.
RushlightStatus rushlight_image_generate_normals(RushlightWorld *world,
                                                 RushlightHandle image,
                                                 float outline,
                                                 float brightness,
                                                 RushlightRangeTexelRect cells,
                                                 RushlightHandle *out);

// No maps, strengths of 1 and a shininess of 32.
RushlightSurface rushlight_surface_default(void);

// Makes a surface for sprites and tile kinds to name.
RushlightStatus rushlight_surface_create(RushlightWorld *world,
                                         const RushlightSurface *surface,
                                         RushlightHandle *out);

// Frees any asset, on the device too. A frame that still names it cannot be rendered.
RushlightStatus rushlight_remove(RushlightWorld *world, RushlightHandle handle);

// White, lit, at z 0 and on the first layer.
RushlightStyle rushlight_style_default(void);

// No image, at the origin, unscaled, in the default style.
RushlightSprite rushlight_sprite_default(void);

// Makes a footprint for sprites to name: a closed outline from the sprite's origin, and how tall
// its faces are drawn.
RushlightStatus rushlight_footprint_create(RushlightWorld *world,
                                           RushlightRangeVec2 outline,
                                           float height,
                                           RushlightHandle *out);

// Draws a sprite in this frame.
RushlightStatus rushlight_draw_sprite(RushlightWorld *world, const RushlightSprite *sprite);

// One bounce.
RushlightGi rushlight_gi_default(void);

// Turns global illumination on, or off with null.
RushlightStatus rushlight_set_gi(RushlightWorld *world, const RushlightGi *gi);

// Light that fades to nothing, and no tint.
RushlightDepth rushlight_depth_default(void);

// Lights and tints parallax layers by how far away they are, or stops that with null.
RushlightStatus rushlight_set_depth(RushlightWorld *world, const RushlightDepth *depth);

// A tenth of the light above 1.
RushlightBloom rushlight_bloom_default(void);

// Turns bloom on, or off with null.
RushlightStatus rushlight_set_bloom(RushlightWorld *world, const RushlightBloom *bloom);

// Two levels, through a 4 by 4 Bayer matrix.
RushlightDither rushlight_dither_default(void);

// Turns dithered light on, or off with null.
RushlightStatus rushlight_set_dither(RushlightWorld *world, const RushlightDither *dither);

// No colours yet, and no dither.
RushlightPalette rushlight_palette_default(void);

// Turns a palette on, or off with null.
RushlightStatus rushlight_set_palette(RushlightWorld *world, const RushlightPalette *palette);

// Black, and closed.
RushlightPinhole rushlight_pinhole_default(void);

// Turns a pinhole on, or off with null.
RushlightStatus rushlight_set_pinhole(RushlightWorld *world, const RushlightPinhole *pinhole);

// Adds your own WGSL to this frame, after bloom. Errors call it `name`. It can read up to eight
// `values`.
RushlightStatus rushlight_add_custom_pass(RushlightWorld *world,
                                          const char *name,
                                          const char *wgsl,
                                          RushlightRangeF32 values);

// A white disc of 40 units, half way to the view's centre.
RushlightGhost rushlight_ghost_default(void);

// White, with a probe of 80, a boost of 2 and the camera preset.
RushlightFlare rushlight_flare_default(void);

// Adds a lens flare to this frame.
RushlightStatus rushlight_add_flare(RushlightWorld *world, const RushlightFlare *flare);

// No memory, and a `remembered` of -1.
RushlightFog rushlight_fog_default(void);

// Turns fog of war on, or off with null.
RushlightStatus rushlight_set_fog(RushlightWorld *world, const RushlightFog *fog);

// Sees 200 units all round, as far as nothing is in the way.
RushlightViewer rushlight_viewer_default(void);

// Adds a viewer to this frame.
RushlightStatus rushlight_add_viewer(RushlightWorld *world, const RushlightViewer *viewer);

// Adds what the frame's viewers see to its fog's memory. Call it once the frame is filled.
RushlightStatus rushlight_remember(RushlightWorld *world);

// Makes a fog memory with nothing explored. `cell` is its grain in world units; 2 suits most games.
RushlightStatus rushlight_fog_memory_create(RushlightWorld *world,
                                            float cell,
                                            RushlightHandle *out);

// Marks an area as seen.
RushlightStatus rushlight_fog_memory_reveal(RushlightWorld *world,
                                            RushlightHandle memory,
                                            RushlightRect area);

// Marks an area as unexplored, or everything if `area` is null.
RushlightStatus rushlight_fog_memory_reset(RushlightWorld *world,
                                           RushlightHandle memory,
                                           const RushlightRect *area);

// Writes a memory in a versioned format. `size` gets its length also if `capacity` is too short,
// so a first call with no room finds that out.
RushlightStatus rushlight_fog_memory_save(const RushlightWorld *world,
                                          RushlightHandle memory,
                                          uint8_t *bytes,
                                          size_t capacity,
                                          size_t *size);

// Replaces what a memory holds with what was saved.
RushlightStatus rushlight_fog_memory_restore(RushlightWorld *world,
                                             RushlightHandle memory,
                                             RushlightRangeU8 bytes);

// Writes an RGBA picture of an area for a minimap: white, with what has been seen as its alpha.
RushlightStatus rushlight_fog_memory_minimap(const RushlightWorld *world,
                                             RushlightHandle memory,
                                             RushlightRect area,
                                             uint32_t width,
                                             uint32_t height,
                                             uint8_t *rgba,
                                             size_t rgba_len);

// Shines down and to the right, from 45 degrees up, 2 degrees wide.
RushlightSun rushlight_sun_default(void);

// No image, upright and unscaled.
RushlightCookie rushlight_cookie_default(void);

// A white point with a reach of 200 and hard shadows, 32 above the plane, on all layers.
RushlightLight rushlight_light_default(void);

// Adds a light to this frame.
RushlightStatus rushlight_add_light(RushlightWorld *world, const RushlightLight *light);

// Opaque, tall without end, and on the first layer.
RushlightBlocking rushlight_blocking_default(void);

// An empty box that blocks in the default way.
RushlightOccluder rushlight_occluder_default(void);

// Adds an occluder to this frame.
RushlightStatus rushlight_add_occluder(RushlightWorld *world, const RushlightOccluder *occluder);

// Makes a sprite's opaque texels or its footprint block light in this frame. It does not draw the
// sprite. With a null `blocking`, it blocks in the default way on the sprite's own layers.
RushlightStatus rushlight_add_sprite_occluder(RushlightWorld *world,
                                              const RushlightSprite *sprite,
                                              const RushlightBlocking *blocking);

// Makes an empty set of thick, joined walls. `tile` is the side of a tile in world units.
//
// `ground` is null, or the level's floor: a light inside a wall prefers to come out on it.
RushlightStatus rushlight_walls_create(RushlightWorld *world,
                                       float tile,
                                       const RushlightRect *ground,
                                       RushlightHandle *out);

// Adds a solid polygon to walls. `piece` may be null, and gets a handle to remove it by.
RushlightStatus rushlight_walls_insert(RushlightWorld *world,
                                       RushlightHandle walls,
                                       RushlightRangeVec2 polygon,
                                       RushlightHandle *piece);

// The same for one cell of a tile layer's grid, whatever it holds.
RushlightStatus rushlight_walls_insert_cell(RushlightWorld *world,
                                            RushlightHandle walls,
                                            RushlightHandle layer,
                                            int32_t column,
                                            int32_t row,
                                            RushlightHandle *piece);

// At the origin, and lit 1.5 tiles deep. It needs walls.
RushlightPlacedWalls rushlight_placed_walls_default(void);

// Adds walls to this frame.
RushlightStatus rushlight_add_walls(RushlightWorld *world, const RushlightPlacedWalls *walls);

// Makes a renderer on the OpenGL context that is current, which is 3.3, ES 3.0 or later. `loader`
// is `SDL_GL_GetProcAddress` or the like.
//
// That context must be current in every call with this renderer, and when it is destroyed. Each
// call leaves the context's state as it found it.
RushlightStatus rushlight_renderer_create_gl(void *(*loader)(const char *name),
                                             RushlightRenderer **out);

// Draws the world's frame, or its light map, into `target`, top row first. It does not wait, and
// what you draw next sees the result. The view's `format` does not count.
RushlightStatus rushlight_render_gl(RushlightRenderer *renderer,
                                    const RushlightWorld *world,
                                    const RushlightView *view,
                                    RushlightGlTexture target);

// Lights your own unlit `picture` into `target`, with the frame's fog, haze, flares, bloom and
// other effects. The frame's background and drawings are not drawn.
//
// Set `is_bottom_up` if the first row of both is the bottom one.
RushlightStatus rushlight_apply_gl(RushlightRenderer *renderer,
                                   const RushlightWorld *world,
                                   const RushlightView *view,
                                   RushlightGlTexture picture,
                                   RushlightGlTexture target,
                                   bool is_bottom_up);

// The name of the texture that the bound framebuffer draws into, for an engine that does not tell.
RushlightStatus rushlight_gl_bound_texture(RushlightRenderer *renderer, uint32_t *out);

// Reads the light and sight at points, on screen or off, for something on these `layers`; 1 is the
// usual layer. `readings` has room for `capacity`. Shadows are worked out once, and kept
// until the world changes.
RushlightStatus rushlight_probe(const RushlightWorld *world,
                                RushlightRangeVec2 points,
                                uint32_t layers,
                                RushlightReading *readings,
                                size_t capacity);

// Reads the linear light in the air at `height` above a ground point, ambient included.
RushlightStatus rushlight_light_above(const RushlightWorld *world,
                                      RushlightVec2 ground,
                                      float height,
                                      uint32_t layers,
                                      RushlightColor *out);

// Tells whether a point lies in one of the frame's walls, as for collisions.
RushlightStatus rushlight_is_in_wall(const RushlightWorld *world, RushlightVec2 point, bool *out);

// Tells whether nothing opaque stands between two points.
RushlightStatus rushlight_line_of_sight(const RushlightWorld *world,
                                        RushlightVec2 from,
                                        RushlightVec2 to,
                                        bool *out);

// Tells how clearly a viewer sees a point, from 0 to 1. It need not be one of the frame's.
RushlightStatus rushlight_sees(const RushlightWorld *world,
                               const RushlightViewer *viewer,
                               RushlightVec2 point,
                               float *out);

// Writes the outline, clockwise, of all that a viewer sees. `count` gets the number of corners
// also if `capacity` is too short.
RushlightStatus rushlight_visibility_polygon(const RushlightWorld *world,
                                             const RushlightViewer *viewer,
                                             RushlightVec2 *corners,
                                             size_t capacity,
                                             size_t *count);

// Opens the fastest adapter. That is slow, and so is the first frame with each new effect.
RushlightStatus rushlight_renderer_create(RushlightRenderer **out);

// Frees a renderer. Null is ignored.
void rushlight_renderer_destroy(RushlightRenderer *renderer);

// With ambient light, up to 1, for the first layer.
RushlightLightMap rushlight_light_map_default(void);

// The whole frame as bytes, with world units as its pixels.
RushlightView rushlight_view_default(uint32_t width, uint32_t height);

// The world point under a pixel of a view.
RushlightVec2 rushlight_world_at(RushlightView view, RushlightVec2 pixel);

// The pixel of a view at which a world point lies.
RushlightVec2 rushlight_pixel_at(RushlightView view, RushlightVec2 point);

// Renders the world's frame into `pixels`, which has room for `pixels_len` bytes, and waits for it.
RushlightStatus rushlight_render(RushlightRenderer *renderer,
                                 const RushlightWorld *world,
                                 const RushlightView *view,
                                 void *pixels,
                                 size_t pixels_len);

// Starts the world's frame, and fills `pixels` with the one that the call before started. `shown`
// may be null, and gets that picture's camera.
//
// The first call, and the first at another size or format, waits and gives its own frame. Use one
// renderer for each stream of pictures.
RushlightStatus rushlight_render_behind(RushlightRenderer *renderer,
                                        const RushlightWorld *world,
                                        const RushlightView *view,
                                        void *pixels,
                                        size_t pixels_len,
                                        RushlightCamera *shown);

// Renders a file at `time` seconds into RGBA bytes, as `rushlight render --size` would. Returns 0,
// or else a status. It opens a device each time, so it is for stills.
int32_t rushlight_render_file(const char *path,
                              double time,
                              uint32_t width,
                              uint32_t height,
                              uint8_t *rgba,
                              size_t rgba_len);

// Makes a world from a scene file, or from a Tiled, LDtk, Aseprite or glTF file, at time 0.
//
// `width` and `height` replace the scene's size unless both are 0. `overrides` is null, or lines
// of the form KEY=VALUE, such as "light.0.reach=300".
RushlightStatus rushlight_world_load(const char *path,
                                     uint32_t width,
                                     uint32_t height,
                                     const char *overrides,
                                     RushlightWorld **out);

// Replaces the frame, settings and all, with the scene at `time` seconds. You can then add to it.
// `camera` may be null, and gets the scene's.
RushlightStatus rushlight_scene_play(RushlightWorld *world, double time, RushlightCamera *camera);

// Tells about the scene that a world was loaded from.
RushlightStatus rushlight_scene_info(const RushlightWorld *world, RushlightSceneInfo *out);

// Changes one cell, such as a door, in the scene's map with this index. Its walls and lights
// follow from the next `rushlight_scene_play` on.
//
// The tile's `kind` is its id in the named tileset, and it cannot be turned. A null `tile` empties
// the cell, and needs no `tileset`.
RushlightStatus rushlight_scene_set_tile(RushlightWorld *world,
                                         uint32_t map,
                                         const char *layer,
                                         int32_t column,
                                         int32_t row,
                                         const char *tileset,
                                         const RushlightTile *tile);

// White ambient light over a black background, with no grading.
RushlightSettings rushlight_settings_default(void);

// Gives the frame's settings, such as those that a scene has made.
RushlightStatus rushlight_get_settings(const RushlightWorld *world, RushlightSettings *out);

// Replaces the frame's settings.
RushlightStatus rushlight_set_settings(RushlightWorld *world, const RushlightSettings *settings);

// Why this thread's latest failed call failed, in UTF-8. It lasts until the next one fails.
const char *rushlight_error_message(void);

// A status as text, such as "STALE_HANDLE".
const char *rushlight_status_name(int32_t status);

// The library's version, such as "0.1.0".
const char *rushlight_version(void);

// Squares of 16 units.
RushlightGrid rushlight_grid_default(void);

// A still tile, which needs an image and a rect.
RushlightTileKind rushlight_tile_kind_default(void);

// Makes an empty tileset.
RushlightStatus rushlight_tileset_create(RushlightWorld *world, RushlightHandle *out);

// Adds a kind of tile. Kinds count from 0. `index` may be null, and gets this one's number.
RushlightStatus rushlight_tileset_add(RushlightWorld *world,
                                      RushlightHandle tileset,
                                      const RushlightTileKind *kind,
                                      uint32_t *index);

// Kind 0, neither mirrored nor turned.
RushlightTile rushlight_tile_default(void);

// Makes an empty tile layer, which has no bounds.
RushlightStatus rushlight_tile_layer_create(RushlightWorld *world,
                                            const RushlightGrid *grid,
                                            RushlightHandle tileset,
                                            RushlightHandle *out);

// Fills a cell, or empties it if `tile` is null.
RushlightStatus rushlight_tile_layer_set(RushlightWorld *world,
                                         RushlightHandle layer,
                                         int32_t column,
                                         int32_t row,
                                         const RushlightTile *tile);

// A card on its own.
RushlightTileStance rushlight_tile_stance_default(void);

// Makes a tile stand in every cell of a layer that holds it with the same flips.
RushlightStatus rushlight_tile_layer_set_stance(RushlightWorld *world,
                                                RushlightHandle layer,
                                                const RushlightTile *tile,
                                                const RushlightTileStance *stance);

// At the origin, in the default style. It needs a layer.
RushlightPlacedTiles rushlight_placed_tiles_default(void);

// Draws a tile layer in this frame.
RushlightStatus rushlight_draw_tiles(RushlightWorld *world, const RushlightPlacedTiles *tiles);

// A colour from sRGB values between 0 and 1.
RushlightColor rushlight_srgb(float r, float g, float b, float a);

// An opaque colour from sRGB as an art tool shows it, such as 0xffc882.
RushlightColor rushlight_hex(uint32_t rgb);

// Smooth noise between -1 and 1, which glides to a new value `rate` times a second.
float rushlight_flicker(double time, double rate, uint64_t seed);

// Points along +x, 40 degrees wide and fading out at 60.
RushlightCone rushlight_cone_default(void);

// Looks at the origin, at zoom 1.
RushlightCamera rushlight_camera_default(void);

// Makes an empty world, under white ambient light.
RushlightStatus rushlight_world_create(RushlightWorld **out);

// Frees a world and all its assets. Null is ignored.
void rushlight_world_destroy(RushlightWorld *world);

// Takes all that was drawn or added out of the frame. What was set stays, and so do the assets.
RushlightStatus rushlight_clear(RushlightWorld *world);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* RUSHLIGHT_H */
