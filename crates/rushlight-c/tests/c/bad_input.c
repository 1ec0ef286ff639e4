// Every kind of mistake gets its named error, and leaves the world fit for use.

#include <math.h>

#include "check.h"

static uint8_t pixels[8 * 8 * 16 + 1];

static void null_pointers(RushlightRenderer *renderer, RushlightWorld *world) {
    RushlightView view = rushlight_view_default(8, 8);
    RushlightLight light = rushlight_light_default();
    FAILS(NULL_POINTER, "`out`", rushlight_world_create(NULL));
    FAILS(NULL_POINTER, "`out`", rushlight_renderer_create(NULL));
    FAILS(NULL_POINTER, "`world`", rushlight_add_light(NULL, &light));
    FAILS(NULL_POINTER, "`light`", rushlight_add_light(world, NULL));
    FAILS(NULL_POINTER, "`renderer`", rushlight_render(NULL, world, &view, pixels, 256));
    FAILS(NULL_POINTER, "`view`", rushlight_render(renderer, world, NULL, pixels, 256));
    FAILS(NULL_POINTER, "`pixels`", rushlight_render(renderer, world, &view, NULL, 256));
    FAILS(NULL_POINTER, "`path`", rushlight_render_file(NULL, 0, 8, 8, pixels, 256));
    light.shape = RUSHLIGHT_LIGHT_SHAPE_LINE;
    light.corners.count = 2;
    FAILS(NULL_POINTER, "`corners`", rushlight_add_light(world, &light));
    rushlight_world_destroy(NULL);
    rushlight_renderer_destroy(NULL);
}

static void stale_handles(RushlightRenderer *renderer, RushlightWorld *world) {
    RushlightRangeU8 texel = {pixels, 4};
    RushlightSprite sprite = rushlight_sprite_default();
    RushlightView view = rushlight_view_default(8, 8);
    RushlightWorld *other;
    RushlightHandle twin, successor, walls, piece;
    OK(rushlight_world_create(&other));
    OK(rushlight_image_create(other, 1, 1, texel, &twin));
    OK(rushlight_image_create(world, 1, 1, texel, &sprite.image));
    CHECK(twin.index == sprite.image.index);
    FAILS(STALE_HANDLE, "no image", rushlight_draw_sprite(other, &sprite));
    FAILS(STALE_HANDLE, "no tile layer", rushlight_tile_layer_set(other, twin, 0, 0, NULL));
    rushlight_world_destroy(other);

    OK(rushlight_draw_sprite(world, &sprite));
    OK(rushlight_remove(world, sprite.image));
    OK(rushlight_image_create(world, 1, 1, texel, &successor));
    CHECK(successor.index == sprite.image.index);
    FAILS(STALE_HANDLE, "`image`", rushlight_draw_sprite(world, &sprite));
    FAILS(STALE_HANDLE, "`handle`", rushlight_remove(world, sprite.image));
    FAILS(STALE_HANDLE, "`handle`", rushlight_remove(world, (RushlightHandle){9999, 1}));
    FAILS(STALE_HANDLE, "drawing 0", rushlight_render(renderer, world, &view, pixels, 256));
    OK(rushlight_clear(world));

    RushlightVec2 corners[] = {{0, 0}, {9, 0}, {0, 9}};
    OK(rushlight_walls_create(world, 16, NULL, &walls));
    OK(rushlight_walls_insert(world, walls, (RushlightRangeVec2){corners, 3}, &piece));
    OK(rushlight_remove(world, walls));
    FAILS(STALE_HANDLE, "`handle`", rushlight_remove(world, piece));
}

static void short_buffers(RushlightRenderer *renderer, RushlightWorld *world, const char *room) {
    RushlightView view = rushlight_view_default(8, 8);
    RushlightHandle image;
    RushlightVec2 points[2] = {{0, 0}, {1, 1}};
    RushlightReading reading;
    FAILS(SHORT_BUFFER, "needs 256", rushlight_render(renderer, world, &view, pixels, 255));
    FAILS(SHORT_BUFFER, "needs 256", rushlight_render_file(room, 0, 8, 8, pixels, 255));
    FAILS(SHORT_BUFFER, "needs", rushlight_render_file(room, 0, ~0u, ~0u, pixels, 256));
    FAILS(SHORT_BUFFER, "needs 16",
          rushlight_image_create(world, 2, 2, (RushlightRangeU8){pixels, 15}, &image));
    FAILS(SHORT_BUFFER, "`readings`",
          rushlight_probe(world, (RushlightRangeVec2){points, 2}, 1, &reading, 1));
    view.format = RUSHLIGHT_FORMAT_RGBA32_FLOAT;
    FAILS(SHORT_BUFFER, "needs 1024",
          rushlight_render_behind(renderer, world, &view, pixels, 256, NULL));
    uint8_t *odd = pixels + ((uintptr_t)pixels % 2 == 0);
    FAILS(BAD_VALUE, "multiple of 4", rushlight_render(renderer, world, &view, odd, 1024));
}

static void bad_values(RushlightRenderer *renderer, RushlightWorld *world) {
    RushlightView view = rushlight_view_default(0, 8);
    FAILS(BAD_VALUE, "size", rushlight_render(renderer, world, &view, pixels, 256));
    view = rushlight_view_default(8, 8);
    view.format = (RushlightFormat)-1;
    FAILS(BAD_ENUM, "`format` is -1", rushlight_render(renderer, world, &view, pixels, 256));
    view = rushlight_view_default(8, 8);

    RushlightSprite sprite = rushlight_sprite_default();
    sprite.style.blend = (RushlightBlend)5;
    FAILS(BAD_ENUM, "`blend` is 5", rushlight_draw_sprite(world, &sprite));
    RushlightLight light;
    memset(&light, 0xab, sizeof light);
    FAILS(BAD_STRUCT, "default", rushlight_add_light(world, &light));
    light = rushlight_light_default();
    memset(&light.shadows, 7, 1);
    light.reach = NAN;
    OK(rushlight_add_light(world, &light));
    FAILS(BAD_VALUE, "light 0: `reach`", rushlight_render(renderer, world, &view, pixels, 256));
    OK(rushlight_clear(world));

    bool answer;
    FAILS(BAD_VALUE, "`to`", rushlight_line_of_sight(world, VEC(0, 0), VEC(NAN, 0), &answer));
    RushlightOccluder occluder = rushlight_occluder_default();
    occluder.shape = RUSHLIGHT_OCCLUDER_SHAPE_LINE;
    occluder.points = (RushlightRangeVec2){&light.position, SIZE_MAX};
    FAILS(BAD_VALUE, "cannot hold", rushlight_add_occluder(world, &occluder));
    OK(rushlight_add_custom_pass(world, "haze", "fn effect(", (RushlightRangeF32){NULL, 0}));
    FAILS(BAD_VALUE, "haze:", rushlight_render(renderer, world, &view, pixels, 256));
    OK(rushlight_clear(world));
    OK(rushlight_render(renderer, world, &view, pixels, 256));
}

static void bad_files(RushlightWorld *world, const char *room) {
    RushlightWorld *loaded = world;
    FAILS(BAD_UTF8, "`path`", rushlight_world_load("caf\xe9.toml", 0, 0, NULL, &loaded));
    CHECK(loaded == NULL);
    FAILS(BAD_FILE, "missing.toml", rushlight_render_file("missing.toml", 0, 8, 8, pixels, 256));
    FAILS(BAD_FILE, "`reach`", rushlight_world_load(room, 0, 0, "light.0.raech=1", &loaded));
    FAILS(BAD_VALUE, "`time`", rushlight_render_file(room, NAN, 8, 8, pixels, 256));
    FAILS(NO_SCENE, "rushlight_world_load", rushlight_scene_play(world, 0, NULL));
}

void test_bad_input(RushlightRenderer *renderer, const char *room) {
    RushlightWorld *world;
    OK(rushlight_world_create(&world));
    null_pointers(renderer, world);
    stale_handles(renderer, world);
    short_buffers(renderer, world, room);
    bad_values(renderer, world);
    bad_files(world, room);
    rushlight_world_destroy(world);
    CHECK(strcmp(rushlight_status_name(RUSHLIGHT_STATUS_STALE_HANDLE), "STALE_HANDLE") == 0);
    CHECK(strcmp(rushlight_status_name(-3), "UNKNOWN") == 0);
}
