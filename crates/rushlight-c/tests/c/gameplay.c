// Queries, fog memory, and adding to a scene.

#include <math.h>

#include "check.h"

static RushlightReading probe(const RushlightWorld *world, RushlightVec2 point) {
    RushlightReading reading;
    OK(rushlight_probe(world, (RushlightRangeVec2){&point, 1}, 1, &reading, 1));
    return reading;
}

static void light_and_sight(RushlightWorld *world) {
    RushlightLight light = rushlight_light_default();
    RushlightOccluder box = rushlight_occluder_default();
    RushlightViewer guard = rushlight_viewer_default();
    box.rect = (RushlightRect){20, -10, 10, 20};
    OK(rushlight_add_light(world, &light));
    OK(rushlight_add_occluder(world, &box));
    // Ambient light, and (1 - (100 / 200)^2)^2.
    CHECK(fabsf(probe(world, VEC(-100, 0)).light.g - 1.5625f) < 1e-4f);
    CHECK(probe(world, VEC(100, 0)).light.g == 1);

    bool is_clear;
    float level;
    OK(rushlight_line_of_sight(world, VEC(0, 0), VEC(100, 0), &is_clear));
    CHECK(!is_clear);
    OK(rushlight_line_of_sight(world, VEC(0, 0), VEC(0, 100), &is_clear));
    CHECK(is_clear);
    OK(rushlight_sees(world, &guard, VEC(0, 190), &level));
    CHECK(fabsf(level - 0.5f) < 0.01f);

    size_t count;
    FAILS(SHORT_BUFFER, "`corners`", rushlight_visibility_polygon(world, &guard, NULL, 0, &count));
    RushlightVec2 *corners = malloc(count * sizeof *corners);
    OK(rushlight_visibility_polygon(world, &guard, corners, count, &count));
    CHECK(count > 100);
    for (size_t at = 0; at < count; at++) CHECK(corners[at].x < 31 || fabsf(corners[at].y) > 14);
    free(corners);
}

// What one answer has worked out must not outlive the frame or the assets that it came from.
static void answers_follow_changes(void) {
    RushlightWorld *world;
    RushlightLight light = rushlight_light_default();
    RushlightPlacedWalls placed = rushlight_placed_walls_default();
    RushlightVec2 corners[] = {{20, -10}, {30, -10}, {30, 10}, {20, 10}}, behind = {100, 0};
    RushlightHandle door;
    OK(rushlight_world_create(&world));
    CHECK(probe(world, behind).light.g == 1);
    OK(rushlight_add_light(world, &light));
    OK(rushlight_walls_create(world, 16, NULL, &placed.walls));
    OK(rushlight_add_walls(world, &placed));
    CHECK(probe(world, behind).light.g > 1.5f);
    OK(rushlight_walls_insert(world, placed.walls, (RushlightRangeVec2){corners, 4}, &door));
    CHECK(probe(world, behind).light.g == 1 && probe(world, VEC(-100, 0)).light.g > 1.5f);
    OK(rushlight_remove(world, door));
    CHECK(probe(world, behind).light.g > 1.5f);
    OK(rushlight_remove(world, placed.walls));
    bool is_clear;
    FAILS(STALE_HANDLE, "walls", rushlight_line_of_sight(world, VEC(0, 0), behind, &is_clear));
    OK(rushlight_clear(world));
    CHECK(probe(world, behind).light.g == 1);
    rushlight_world_destroy(world);
}

static void fog_memory(RushlightWorld *world) {
    RushlightFog fog = rushlight_fog_default();
    RushlightViewer eyes = rushlight_viewer_default();
    OK(rushlight_fog_memory_create(world, 2, &fog.memory));
    OK(rushlight_set_fog(world, &fog));
    OK(rushlight_add_viewer(world, &eyes));
    OK(rushlight_remember(world));
    CHECK(probe(world, VEC(0, 50)).sight == RUSHLIGHT_SIGHT_VISIBLE);
    OK(rushlight_clear(world));
    CHECK(probe(world, VEC(0, 50)).sight == RUSHLIGHT_SIGHT_REMEMBERED);
    CHECK(probe(world, VEC(100, 0)).sight == RUSHLIGHT_SIGHT_UNEXPLORED);

    size_t size;
    FAILS(SHORT_BUFFER, "`bytes`", rushlight_fog_memory_save(world, fog.memory, NULL, 0, &size));
    uint8_t *saved = malloc(size), map[2 * 4];
    OK(rushlight_fog_memory_save(world, fog.memory, saved, size, &size));
    OK(rushlight_fog_memory_reset(world, fog.memory, NULL));
    CHECK(probe(world, VEC(0, 50)).sight == RUSHLIGHT_SIGHT_UNEXPLORED);
    FAILS(BAD_VALUE, "cut off",
          rushlight_fog_memory_restore(world, fog.memory, (RushlightRangeU8){saved, size - 1}));
    OK(rushlight_fog_memory_restore(world, fog.memory, (RushlightRangeU8){saved, size}));
    free(saved);
    OK(rushlight_fog_memory_minimap(world, fog.memory, (RushlightRect){-200, -5, 400, 10}, 2, 1,
                                    map, sizeof map));
    CHECK(map[3] == 255 && map[7] == 0);
    OK(rushlight_fog_memory_reveal(world, fog.memory, (RushlightRect){90, -10, 20, 20}));
    CHECK(probe(world, VEC(100, 0)).sight == RUSHLIGHT_SIGHT_REMEMBERED);
}

static void scene(const char *dungeon) {
    RushlightWorld *world;
    RushlightSceneInfo info;
    OK(rushlight_world_load(dungeon, 0, 0, "camera.zoom=2\nviewer.0.position=[0, 0]\n"
                            "viewer.0.reach={ base = 9, flicker = 1, rate = 1 }", &world));
    OK(rushlight_scene_info(world, &info));
    CHECK(info.width == 1280 && info.camera.zoom == 2);
    FAILS(BAD_VALUE, "own fog memory", rushlight_remove(world, info.fog_memory));

    // What a viewer of our own sees between two of the scene's steps is not forgotten.
    RushlightViewer eyes = rushlight_viewer_default();
    eyes.position = VEC(-500, -500);
    OK(rushlight_scene_play(world, 0.01, NULL));
    OK(rushlight_add_viewer(world, &eyes));
    OK(rushlight_remember(world));
    OK(rushlight_scene_play(world, 0.1, NULL));
    CHECK(probe(world, eyes.position).sight == RUSHLIGHT_SIGHT_REMEMBERED);

    bool is_wall;
    OK(rushlight_is_in_wall(world, VEC(8, 8), &is_wall));
    CHECK(is_wall);
    OK(rushlight_scene_set_tile(world, 0, "Walls", 0, 0, NULL, NULL));
    OK(rushlight_is_in_wall(world, VEC(8, 8), &is_wall));
    CHECK(!is_wall);
    FAILS(BAD_VALUE, "`Walls`", rushlight_scene_set_tile(world, 0, "Wals", 0, 0, NULL, NULL));
    rushlight_world_destroy(world);
}

// A quick-load brings back what was explored at the save, and nothing from after it.
static void quick_load(const char *dungeon) {
    RushlightWorld *world;
    RushlightSceneInfo info;
    RushlightViewer eyes = rushlight_viewer_default();
    RushlightVec2 early = {-500, -500}, late = {-500, 500};
    uint8_t saved[1 << 16];
    size_t size;
    OK(rushlight_world_load(dungeon, 0, 0, "fog={}", &world));
    OK(rushlight_scene_info(world, &info));

    OK(rushlight_scene_play(world, 10, NULL));
    eyes.position = early;
    OK(rushlight_add_viewer(world, &eyes));
    OK(rushlight_remember(world));
    OK(rushlight_fog_memory_save(world, info.fog_memory, saved, sizeof saved, &size));

    OK(rushlight_scene_play(world, 20, NULL));
    eyes.position = late;
    OK(rushlight_add_viewer(world, &eyes));
    OK(rushlight_remember(world));

    OK(rushlight_fog_memory_restore(world, info.fog_memory, (RushlightRangeU8){saved, size}));
    OK(rushlight_scene_play(world, 10, NULL));
    CHECK(probe(world, early).sight == RUSHLIGHT_SIGHT_REMEMBERED);
    CHECK(probe(world, late).sight == RUSHLIGHT_SIGHT_UNEXPLORED);
    rushlight_world_destroy(world);
}

static void over_a_block(void) {
    RushlightWorld *world;
    RushlightLight light = rushlight_light_default();
    RushlightSprite crate = rushlight_sprite_default();
    RushlightVec2 outline[] = {{20, -10}, {30, -10}, {30, 10}, {20, 10}};
    RushlightColor feet, head;
    OK(rushlight_world_create(&world));
    OK(rushlight_footprint_create(world, (RushlightRangeVec2){outline, 4}, 20, &crate.footprint));
    crate.sort_by_y = crate.has_size = true;
    crate.size = VEC(10, 40);
    OK(rushlight_add_sprite_occluder(world, &crate, NULL));
    OK(rushlight_add_light(world, &light));
    OK(rushlight_light_above(world, VEC(40, 0), 0, 1, &feet));
    OK(rushlight_light_above(world, VEC(40, 0), 30, 1, &head));
    CHECK(feet.g == 1 && head.g > 1.9f);
    rushlight_world_destroy(world);
}

void test_gameplay(const char *dungeon) {
    RushlightWorld *world;
    OK(rushlight_world_create(&world));
    light_and_sight(world);
    fog_memory(world);
    rushlight_world_destroy(world);
    answers_follow_changes();
    over_a_block();
    scene(dungeon);
    quick_load(dungeon);
}
