// Writes pictures into the current folder for `cargo xtask bindings` to compare, and runs the
// tests that need no other picture.

#include "check.h"

#ifdef __SANITIZE_ADDRESS__
// Keeps the driver loaded, so that the leak check can tell its memory from ours.
int dlclose(void *library) {
    (void)library;
    return 0;
}
#endif

enum { WIDTH = 320, HEIGHT = 180 };
static uint8_t pixels[WIDTH * HEIGHT * 4];

static void render_one_behind(RushlightRenderer *renderer, const char *dungeon) {
    RushlightWorld *world;
    OK(rushlight_world_load(dungeon, WIDTH, HEIGHT, NULL, &world));
    RushlightView view = rushlight_view_default(WIDTH, HEIGHT);
    RushlightCamera shown;
    for (int step = 1; step <= 4; step++) {
        OK(rushlight_scene_play(world, step * 0.5, &view.camera));
        view.camera.center.x += step == 4 ? 50 : 0;
        OK(rushlight_render_behind(renderer, world, &view, pixels, sizeof pixels, &shown));
    }
    CHECK(shown.center.x == view.camera.center.x - 50);
    save("dungeon.rgba", pixels, sizeof pixels);
    rushlight_world_destroy(world);
}

int main(int count, char **arguments) {
    if (count == 2 && strcmp(arguments[1], "leak") == 0) {
        RushlightWorld *world;
        for (int copy = 0; copy < 9; copy++) OK(rushlight_world_create(&world));
        return 0;
    }
    CHECK(count == 3);
    const char *room = arguments[1], *dungeon = arguments[2];
    int32_t (*render_file)(const char *, double, uint32_t, uint32_t, uint8_t *, size_t) =
        rushlight_render_file;
    CHECK(render_file(room, 1.5, WIDTH, HEIGHT, pixels, sizeof pixels) == 0);
    save("room.rgba", pixels, sizeof pixels);

    RushlightRenderer *renderer;
    OK(rushlight_renderer_create(&renderer));
    test_bad_input(renderer, room);
    test_gameplay(dungeon);
    render_everything(renderer);
    render_one_behind(renderer, dungeon);
    rushlight_renderer_destroy(renderer);
    return 0;
}
