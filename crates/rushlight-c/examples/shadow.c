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
