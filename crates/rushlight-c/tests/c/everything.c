// A frame with every feature, which twin.rs builds through the Rust API.

#include "check.h"

enum { WIDTH = 320, HEIGHT = 180 };
static uint8_t pixels[WIDTH * HEIGHT * 4];

static RushlightHandle paint(RushlightWorld *world) {
    uint8_t rgba[16 * 16 * 4];
    for (int at = 0; at < 256; at++) {
        int x = at % 16, y = at / 16;
        uint8_t texel[] = {(uint8_t)(120 + x * 9), (uint8_t)(100 + y * 10), (uint8_t)(x * y),
                           x > 11 && y > 9 ? 0 : 255};
        memcpy(&rgba[at * 4], texel, 4);
    }
    RushlightHandle image;
    OK(rushlight_image_create(world, 16, 16, (RushlightRangeU8){rgba, sizeof rgba}, &image));
    return image;
}

static void level(RushlightWorld *world, RushlightHandle image, RushlightHandle surface) {
    RushlightHandle tileset;
    OK(rushlight_tileset_create(world, &tileset));
    RushlightTileKind kind = rushlight_tile_kind_default();
    kind.image = image;
    kind.surface = surface;
    OK(rushlight_image_rect(world, image, &kind.rect));
    OK(rushlight_tileset_add(world, tileset, &kind, NULL));
    RushlightTileFrame frames[] = {{1, 1.0}, {0, 1.0}};
    RushlightTile tile = rushlight_tile_default();
    kind.rect = (RushlightTexelRect){2, 1, 8, 6};
    kind.animation = (RushlightRangeTileFrame){frames, 2};
    kind.has_size = true;
    kind.size = VEC(20, 12);
    kind.offset = VEC(1, -2);
    OK(rushlight_tileset_add(world, tileset, &kind, &tile.kind));

    RushlightGrid grid = rushlight_grid_default();
    grid.cell_size = VEC(20, 16);
    grid.layout = RUSHLIGHT_LAYOUT_HEXAGONAL_COLUMNS;
    grid.side = 8;
    grid.shift_even = true;
    RushlightPlacedTiles tiles = rushlight_placed_tiles_default();
    RushlightPlacedWalls walls = rushlight_placed_walls_default();
    OK(rushlight_tile_layer_create(world, &grid, tileset, &tiles.layer));
    OK(rushlight_walls_create(world, 16, NULL, &walls.walls));
    RushlightTileStance stance = rushlight_tile_stance_default();
    stance.has_foot = true;
    stance.foot = 3;
    OK(rushlight_tile_layer_set_stance(world, tiles.layer, &tile, &stance));
    RushlightHandle door;
    for (int column = 0; column < 8; column++) {
        OK(rushlight_tile_layer_set(world, tiles.layer, column, 1, &tile));
        OK(rushlight_walls_insert_cell(world, walls.walls, tiles.layer, column, 1, &door));
        if (column == 4) OK(rushlight_remove(world, door));
        tile.kind = (uint32_t)column % 2;
        tile.flip = (RushlightFlip){.transpose = column & 1, .x = column & 2, .y = column & 4};
        tile.sixth_turns = column == 5;
    }
    tiles.position = walls.position = VEC(30, 110);
    walls.depth = 0.75f;
    OK(rushlight_draw_tiles(world, &tiles));
    OK(rushlight_add_walls(world, &walls));
}

static void sprites(RushlightWorld *world, RushlightHandle image, RushlightHandle surface) {
    RushlightSprite sprite = rushlight_sprite_default();
    sprite.has_size = true;
    sprite.size = VEC(WIDTH, HEIGHT);
    sprite.style.z = -1;
    sprite.style.color = rushlight_hex(0xb0a898);
    OK(rushlight_draw_sprite(world, &sprite));

    sprite = rushlight_sprite_default();
    sprite.image = image;
    sprite.surface = surface;
    sprite.position = VEC(130, 60);
    sprite.origin = VEC(8, 14);
    sprite.scale = VEC(-2, 1.5);
    sprite.rotation = 20;
    sprite.has_standing = sprite.standing = true;
    sprite.style.filter = RUSHLIGHT_FILTER_LINEAR;
    sprite.style.layers = 3;
    OK(rushlight_draw_sprite(world, &sprite));
    OK(rushlight_add_sprite_occluder(world, &sprite, NULL));

    sprite = rushlight_sprite_default();
    sprite.image = image;
    sprite.position = VEC(250, 140);
    sprite.has_rect = sprite.sort_by_y = sprite.style.hide_in_fog = true;
    sprite.rect = (RushlightTexelRect){1, 2, 14, 12};
    sprite.style.blend = RUSHLIGHT_BLEND_ADD;
    sprite.style.shading = RUSHLIGHT_SHADING_AMBIENT;
    sprite.style.parallax = VEC(0.5, 1);
    sprite.style.has_depth = true;
    sprite.style.depth = 0.75;
    sprite.style.emissive = 2;
    OK(rushlight_draw_sprite(world, &sprite));

    sprite = rushlight_sprite_default();
    sprite.image = image;
    sprite.position = VEC(4, 6);
    sprite.style.overlay = true;
    OK(rushlight_draw_sprite(world, &sprite));
}

static void occluders(RushlightWorld *world) {
    RushlightVec2 points[] = {{200, 40}, {220, 50}, {205, 70}};
    RushlightOccluder occluder = rushlight_occluder_default();
    occluder.shape = RUSHLIGHT_OCCLUDER_SHAPE_POLYGON;
    occluder.points = (RushlightRangeVec2){points, 3};
    occluder.blocking.shades_itself = true;
    OK(rushlight_add_occluder(world, &occluder));
    RushlightVec2 pane[] = {{60, 80}, {100, 90}};
    occluder.shape = RUSHLIGHT_OCCLUDER_SHAPE_LINE;
    occluder.points = (RushlightRangeVec2){pane, 2};
    occluder.blocking = rushlight_blocking_default();
    occluder.blocking.tint = rushlight_srgb(1, 0.25f, 0.5f, 1);
    OK(rushlight_add_occluder(world, &occluder));
    occluder = rushlight_occluder_default();
    occluder.shape = RUSHLIGHT_OCCLUDER_SHAPE_CIRCLE;
    occluder.center = VEC(50, 45);
    occluder.radius = 6;
    occluder.blocking.has_height = true;
    occluder.blocking.height = 12;
    occluder.blocking.layers = 2;
    OK(rushlight_add_occluder(world, &occluder));
}

static void lights(RushlightWorld *world, RushlightHandle image) {
    RushlightLight light = rushlight_light_default();
    light.position = VEC(80, 50);
    light.color = rushlight_hex(0xffc882);
    light.reach = 150;
    light.radius = 4;
    light.height = 40;
    light.haze = 0.05f;
    light.cookie = (RushlightCookie){image, 30, {1, 0.8f}};
    OK(rushlight_add_light(world, &light));

    RushlightVec2 corners[] = {{0, 0}, {20, 5}, {5, 15}};
    RushlightStep steps[] = {{0.3f, 1}, {0.9f, 0.25f}};
    light = rushlight_light_default();
    light.position = VEC(240, 60);
    light.shape = RUSHLIGHT_LIGHT_SHAPE_POLYGON;
    light.corners = (RushlightRangeVec2){corners, 3};
    light.falloff = RUSHLIGHT_FALLOFF_CURVE;
    light.steps = (RushlightRangeStep){steps, 2};
    light.reach = 80;
    light.blend = RUSHLIGHT_LIGHT_BLEND_BRIGHTEST;
    light.hide_in_fog = true;
    OK(rushlight_add_light(world, &light));
    light.position = VEC(150, 100);
    light.shape = RUSHLIGHT_LIGHT_SHAPE_LINE;
    light.falloff = RUSHLIGHT_FALLOFF_STEPS;
    light.has_cone = true;
    light.cone = (RushlightCone){100, 50, 120};
    OK(rushlight_add_light(world, &light));

    light = rushlight_light_default();
    light.position = VEC(130, 50);
    light.falloff = RUSHLIGHT_FALLOFF_FLAT;
    light.has_snap = true;
    light.snap = 8;
    light.reach = 12;
    light.lights = 2;
    light.shadows = false;
    OK(rushlight_add_light(world, &light));

    light = rushlight_light_default();
    light.shape = RUSHLIGHT_LIGHT_SHAPE_SUN;
    light.sun = (RushlightSun){120, 30, 5};
    light.intensity = 0.15f;
    light.shadowed_by = 2;
    OK(rushlight_add_light(world, &light));
}

static void effects(RushlightWorld *world, RushlightHandle image) {
    RushlightSettings settings;
    OK(rushlight_get_settings(world, &settings));
    settings.background = rushlight_hex(0x102030);
    settings.ambient = rushlight_hex(0x283048);
    settings.darkness_color = rushlight_hex(0x140a1e);
    settings.darkness_opacity = 0.95f;
    settings.blending = RUSHLIGHT_BLENDING_LINEAR;
    settings.exposure = 1.25f;
    settings.tone_map = RUSHLIGHT_TONE_MAP_NEUTRAL;
    settings.has_gamma = true;
    settings.gamma = 0.5f;
    settings.time = 1.5;
    settings.parallax_origin = VEC(140, 90);
    settings.foreshortening = 0.75;
    OK(rushlight_set_settings(world, &settings));

    RushlightFog fog = rushlight_fog_default();
    fog.remembered = 0.4f;
    fog.desaturate = 0.7f;
    OK(rushlight_fog_memory_create(world, 2, &fog.memory));
    OK(rushlight_fog_memory_reveal(world, fog.memory, (RushlightRect){0, 0, 300, 170}));
    OK(rushlight_set_fog(world, &fog));
    RushlightViewer viewer = rushlight_viewer_default();
    viewer.position = VEC(165, 80);
    viewer.reach = 160;
    viewer.softness = 0.3f;
    viewer.height = 20;
    OK(rushlight_add_viewer(world, &viewer));

    RushlightGhost ghosts[] = {rushlight_ghost_default(), rushlight_ghost_default()};
    ghosts[0].shape = RUSHLIGHT_GHOST_SHAPE_RING;
    ghosts[1].at = 1.5f;
    ghosts[1].size = VEC(20, 10);
    ghosts[1].rotation = 40;
    ghosts[1].image = image;
    RushlightFlare flare = rushlight_flare_default();
    flare.position = VEC(280, 25);
    flare.intensity = 0.5f;
    flare.has_glow = flare.has_ghosts = true;
    flare.glow = 60;
    flare.ghosts = (RushlightRangeGhost){ghosts, 2};
    OK(rushlight_add_flare(world, &flare));
    RushlightBloom bloom = rushlight_bloom_default();
    bloom.threshold = 0.7f;
    bloom.strength = 0.4f;
    OK(rushlight_set_bloom(world, &bloom));
    RushlightDepth depth = rushlight_depth_default();
    depth.light = 0.5f;
    depth.tint = rushlight_hex(0x204080);
    OK(rushlight_set_depth(world, &depth));
    RushlightGi gi = rushlight_gi_default();
    gi.resolution = 64;
    OK(rushlight_set_gi(world, &gi));
}

static void go_retro(RushlightWorld *world) {
    RushlightDither dither = rushlight_dither_default();
    dither.levels = 3;
    dither.pattern = RUSHLIGHT_PATTERN_BAYER8;
    dither.dot = 2;
    OK(rushlight_set_dither(world, &dither));
    int32_t colors[] = {0x101020, 0x604030, 0xf0d0a0, 0x4060a0}, ramps[] = {0, 1, 2, -1, 0, 3};
    RushlightPalette palette = rushlight_palette_default();
    palette.colors = (RushlightRangeI32){colors, COUNT(colors)};
    palette.ramps = (RushlightRangeI32){ramps, COUNT(ramps)};
    palette.dither = true;
    OK(rushlight_set_palette(world, &palette));
    RushlightPinhole pinhole = rushlight_pinhole_default();
    pinhole.center = VEC(150, 80);
    pinhole.radius = 140;
    OK(rushlight_set_pinhole(world, &pinhole));
    float gain = 1.5f;
    const char *wgsl = "fn effect(p: vec2f) -> vec4f { return picture(p) * pass_value(0); }";
    OK(rushlight_add_custom_pass(world, "gain", wgsl, (RushlightRangeF32){&gain, 1}));
    OK(rushlight_set_bloom(world, NULL));
}

void render_everything(RushlightRenderer *renderer) {
    RushlightWorld *world;
    OK(rushlight_world_create(&world));
    RushlightHandle image = paint(world), surface;
    RushlightSurface maps = rushlight_surface_default();
    OK(rushlight_image_generate_normals(world, image, 4, 1, (RushlightRangeTexelRect){NULL, 0},
                                        &maps.normal_map));
    maps.normal_strength = 1.5f;
    maps.specular_map = maps.emissive_map = image;
    maps.specular_strength = 0.6f;
    maps.shininess = 8;
    maps.emissive_strength = 0.1f;
    OK(rushlight_surface_create(world, &maps, &surface));
    level(world, image, surface);
    sprites(world, image, surface);
    occluders(world);
    lights(world, image);
    effects(world, image);

    RushlightView view = rushlight_view_default(WIDTH, HEIGHT);
    view.camera.rotation = 3;
    OK(rushlight_render(renderer, world, &view, pixels, sizeof pixels));
    save("everything.rgba", pixels, sizeof pixels);
    view.has_light_map = true;
    view.light_map.ambient = false;
    view.light_map.range = 2;
    view.light_map.layers = 2;
    OK(rushlight_render(renderer, world, &view, pixels, sizeof pixels));
    save("light-map.rgba", pixels, sizeof pixels);
    view.has_light_map = false;
    go_retro(world);
    OK(rushlight_render(renderer, world, &view, pixels, sizeof pixels));
    save("retro.rgba", pixels, sizeof pixels);
    rushlight_world_destroy(world);
}
