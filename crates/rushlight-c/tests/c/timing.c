// Prints the median milliseconds of a frame that twin.rs also times.

#include <time.h>

#include "check.h"

static double now(void) {
    struct timespec time;
    timespec_get(&time, TIME_UTC);
    return (double)time.tv_sec * 1e3 + (double)time.tv_nsec / 1e6;
}

static int ascending(const void *left, const void *right) {
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

static RushlightVec2 scattered(uint32_t index, const RushlightView *view) {
    return VEC(index * 7919 % view->width, index * 4513 % view->height);
}

static void fill(RushlightWorld *world, const RushlightView *view, int lights, int sprites,
                 uint32_t index) {
    OK(rushlight_clear(world));
    for (int count = 0; count < sprites; count++) {
        RushlightSprite sprite = rushlight_sprite_default();
        sprite.position = scattered(index++, view);
        sprite.scale = VEC(2, 2);
        OK(rushlight_draw_sprite(world, &sprite));
    }
    for (int count = 0; count < lights * 4; count++) {
        RushlightOccluder box = rushlight_occluder_default();
        RushlightVec2 corner = scattered(index++, view);
        box.rect = (RushlightRect){corner.x, corner.y, 6, 6};
        OK(rushlight_add_occluder(world, &box));
    }
    for (int count = 0; count < lights; count++) {
        RushlightLight light = rushlight_light_default();
        light.position = scattered(index++, view);
        light.reach = 120;
        light.radius = 4;
        OK(rushlight_add_light(world, &light));
    }
}

void time_frames(uint32_t width, uint32_t height, int lights, int sprites, int frames) {
    RushlightWorld *world;
    RushlightRenderer *renderer;
    OK(rushlight_world_create(&world));
    OK(rushlight_renderer_create(&renderer));
    RushlightView view = rushlight_view_default(width, height);
    size_t length = (size_t)width * height * 4;
    uint8_t *pixels = malloc(length);
    double *times = malloc((size_t)frames * sizeof *times);
    for (int frame = 0; frame < frames; frame++) {
        double start = now();
        fill(world, &view, lights, sprites, (uint32_t)frame);
        OK(rushlight_render(renderer, world, &view, pixels, length));
        times[frame] = now() - start;
    }
    qsort(times, (size_t)frames, sizeof *times, ascending);
    printf("%f\n", times[frames / 2]);
    free(times);
    free(pixels);
    rushlight_renderer_destroy(renderer);
    rushlight_world_destroy(world);
}
