// Times a scene through the C interface for `cargo xtask interfaces`, with a call for each item.
// It takes the arguments of bevy_rushlight's `time_interfaces`, whose for_c.rs lists the items.

#define _POSIX_C_SOURCE 200809L
#include <time.h>

#include "check.h"

enum { SETTLING_FRAMES = 4, MOST = 16 };

static const float *cursor, *poses[2];
static RushlightWorld *world;
static RushlightView view;
static RushlightHandle images[MOST], surfaces[MOST], footprint;
static RushlightPlacedTiles layers[MOST];
static RushlightPlacedWalls walls[MOST];
static int image_count = 1, layer_count, wall_count;
static bool is_loaded, has_fog;
static RushlightRangeVec2 points;
static RushlightVec2 glance;

static float number(void) { return *cursor++; }

// Fills a struct that holds only floats.
#define READ(field) (memcpy(&(field), cursor, sizeof(field)), cursor += sizeof(field) / 4)

static RushlightRangeVec2 read_points(void) {
    size_t count = (size_t)number();
    cursor += 2 * count;
    return (RushlightRangeVec2){(const RushlightVec2 *)cursor - count, count};
}

static void make_image(void) {
    uint32_t width = number(), height = number();
    size_t length = (size_t)width * height * 4;
    uint8_t *rgba = malloc(length);
    for (size_t at = 0; at < length; at++) rgba[at] = number();
    CHECK(image_count < MOST);
    RushlightHandle *image = &images[image_count];
    OK(rushlight_image_create(world, width, height, (RushlightRangeU8){rgba, length}, image));
    free(rgba);
    RushlightSurface surface = rushlight_surface_default();
    surface.normal_map = *image;
    OK(rushlight_surface_create(world, &surface, &surfaces[image_count++]));
}

static void make_map_layer(void) {
    RushlightGrid grid = rushlight_grid_default();
    RushlightPlacedTiles tiles = rushlight_placed_tiles_default();
    RushlightPlacedWalls body = rushlight_placed_walls_default();
    READ(grid.cell_size), READ(tiles.position);
    bool is_wall = number();
    RushlightHandle tileset;
    OK(rushlight_tileset_create(world, &tileset));
    for (int kinds = number(); kinds > 0; kinds--, cursor += 4) {
        RushlightTileKind kind = rushlight_tile_kind_default();
        kind.image = images[(int)number()], kind.surface = surfaces[(int)number()];
        kind.rect = (RushlightTexelRect){cursor[0], cursor[1], cursor[2], cursor[3]};
        OK(rushlight_tileset_add(world, tileset, &kind, NULL));
    }
    OK(rushlight_tile_layer_create(world, &grid, tileset, &tiles.layer));
    OK(rushlight_walls_create(world, grid.cell_size.x, NULL, &body.walls));
    for (int cells = number(); cells > 0; cells--) {
        int column = number(), row = number();
        RushlightTile tile = rushlight_tile_default();
        tile.kind = number();
        OK(rushlight_tile_layer_set(world, tiles.layer, column, row, &tile));
        if (is_wall) OK(rushlight_walls_insert_cell(world, body.walls, tiles.layer, column, row, NULL));
    }
    CHECK(layer_count < MOST);
    layers[layer_count++] = tiles;
    body.position = tiles.position;
    if (is_wall) walls[wall_count++] = body;
}

static void set_up(const char *scene) {
    OK(rushlight_world_create(&world));
    for (char letter; (letter = number()) != '.';) {
        if (letter == 'v') {
            uint32_t width = number(), height = number();
            view = rushlight_view_default(width, height);
            READ(view.camera.center);
        } else if (letter == '3') {
            // C has no calls for 3D, but it can play a scene file.
            rushlight_world_destroy(world);
            OK(rushlight_world_load(scene, 0, 0, NULL, &world));
            is_loaded = true;
        } else if (letter == 'a') {
            RushlightSettings settings = rushlight_settings_default();
            READ(settings.ambient);
            OK(rushlight_set_settings(world, &settings));
        } else if (letter == 'q') {
            READ(glance);
            points = read_points();
        } else if (letter == 'i') {
            make_image();
        } else if (letter == 'm') {
            make_map_layer();
        } else if (letter == 'f') {
            RushlightFog fog = rushlight_fog_default();
            OK(rushlight_fog_memory_create(world, 2, &fog.memory));
            OK(rushlight_set_fog(world, &fog));
            has_fog = true;
        } else if (letter == 'b') {
            RushlightBloom bloom = rushlight_bloom_default();
            bloom.threshold = number(), bloom.knee = number(), bloom.strength = number();
            OK(rushlight_set_bloom(world, &bloom));
        } else if (letter == 'z') {
            RushlightDepth depth = rushlight_depth_default();
            READ(depth.light), READ(depth.tint);
            OK(rushlight_set_depth(world, &depth));
        } else if (letter == 'k') {
            float height = number();
            OK(rushlight_footprint_create(world, read_points(), height, &footprint));
        } else if (letter == 'g') {
            RushlightGi gi = rushlight_gi_default();
            gi.bounces = number(), gi.resolution = number(), gi.margin = number();
            OK(rushlight_set_gi(world, &gi));
        } else if (letter == 'd') {
            RushlightDither dither = rushlight_dither_default();
            dither.levels = number();
            OK(rushlight_set_dither(world, &dither));
        } else {
            CHECK(letter == 'p');
            int32_t colors[256];
            RushlightPalette palette = rushlight_palette_default();
            palette.colors = (RushlightRangeI32){colors, (size_t)number()};
            for (size_t at = 0; at < palette.colors.count; at++) colors[at] = number();
            OK(rushlight_set_palette(world, &palette));
        }
    }
}

static void draw_sprite(void) {
    RushlightSprite sprite = rushlight_sprite_default();
    sprite.image = images[(int)number()], sprite.surface = surfaces[(int)number()];
    READ(sprite.position), READ(sprite.origin), READ(sprite.size), READ(sprite.style.color);
    sprite.has_size = sprite.size.x > 0;
    sprite.style.z = number(), sprite.style.emissive = number(), sprite.style.depth = number();
    sprite.style.has_depth = sprite.style.depth > 0;
    sprite.sort_by_y = number();
    if (number()) sprite.footprint = footprint;
    OK(rushlight_draw_sprite(world, &sprite));
    if (number()) OK(rushlight_add_sprite_occluder(world, &sprite, NULL));
}

static void add_light(void) {
    RushlightLight light = rushlight_light_default();
    READ(light.position), READ(light.color);
    light.intensity = number(), light.reach = number(), light.radius = number();
    light.cookie.image = images[(int)number()];
    char shape = number();
    if (shape == '*') {
        light.shape = RUSHLIGHT_LIGHT_SHAPE_SUN;
        READ(light.sun);
    } else if (shape != 'o') {
        light.shape = shape == '-' ? RUSHLIGHT_LIGHT_SHAPE_LINE : RUSHLIGHT_LIGHT_SHAPE_POLYGON;
        light.corners = read_points();
    }
    OK(rushlight_add_light(world, &light));
}

static void fill(int pose) {
    if (is_loaded) {
        OK(rushlight_scene_play(world, pose / 60.0, NULL));
        return;
    }
    OK(rushlight_clear(world));
    cursor = poses[pose];
    int layer = 0;
    for (char letter; (letter = number()) != '.';) {
        if (letter == 'S') {
            draw_sprite();
        } else if (letter == 'L') {
            add_light();
        } else if (letter == 'M') {
            OK(rushlight_draw_tiles(world, &layers[layer++]));
        } else if (letter == 'O') {
            RushlightOccluder box = rushlight_occluder_default();
            READ(box.rect), READ(box.blocking.height), READ(box.blocking.tint);
            box.blocking.has_height = box.blocking.height > 0;
            OK(rushlight_add_occluder(world, &box));
        } else if (letter == 'V') {
            RushlightViewer viewer = rushlight_viewer_default();
            READ(viewer.position), READ(viewer.reach);
            OK(rushlight_add_viewer(world, &viewer));
        } else {
            CHECK(letter == 'F');
            RushlightFlare flare = rushlight_flare_default();
            READ(flare.position), READ(flare.z), READ(flare.intensity), READ(flare.probe);
            OK(rushlight_add_flare(world, &flare));
        }
    }
    for (int body = 0; body < wall_count; body++) OK(rushlight_add_walls(world, &walls[body]));
    if (has_fog) OK(rushlight_remember(world));
}

static RushlightRenderer *renderer;
static RushlightReading *readings;
// A picture, or a byte for each answer.
static uint8_t *bytes;
static size_t length;

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec * 1e3 + time.tv_nsec / 1e6;
}

static double whole_frame(int pose) {
    double start = now();
    fill(pose);
    OK(rushlight_render(renderer, world, &view, bytes, length));
    return now() - start;
}

static double idle_ms;

// What a game's thread pays once the device has had time for the frame before.
static double frame_behind(int pose) {
    long idle = idle_ms * 1e6;
    nanosleep(&(struct timespec){idle / 1000000000, idle % 1000000000}, NULL);
    double start = now();
    fill(pose);
    OK(rushlight_render_behind(renderer, world, &view, bytes, length, NULL));
    return now() - start;
}

static double ask_for_light(int pose) {
    fill(pose);
    double start = now();
    OK(rushlight_probe(world, points, 1, readings, points.count));
    for (size_t at = 0; at < points.count; at++) {
        float red = readings[at].light.r;
        bytes[at] = red < 1 ? red * 255 + 0.5f : 255;
    }
    return now() - start;
}

static double ask_for_sight(int pose) {
    fill(pose);
    double start = now();
    for (size_t at = 0; at < points.count; at++) {
        RushlightVec2 from = points.items[at];
        bool is_clear;
        OK(rushlight_line_of_sight(world, from, VEC(from.x + glance.x, from.y + glance.y), &is_clear));
        bytes[at] = is_clear * 255;
    }
    return now() - start;
}

static int ascending(const void *left, const void *right) {
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

// Takes the poses in turn, the second last.
static double median(double (*take)(int), int settling, int frames) {
    double *times = malloc(frames * sizeof *times);
    for (int left = settling + frames - 1; left >= 0; left--) times[left % frames] = take(1 - left % 2);
    qsort(times, frames, sizeof *times, ascending);
    double middle = times[(frames - 1) / 2];
    free(times);
    return middle;
}

static const float *read_calls(void) {
    FILE *file = fopen("calls.f32", "rb");
    CHECK(file && fseek(file, 0, SEEK_END) == 0);
    size_t size = ftell(file);
    float *calls = malloc(size);
    rewind(file);
    CHECK(fread(calls, 1, size, file) == size && fclose(file) == 0);
    return calls;
}

int main(int count, char **arguments) {
    CHECK(count == 4);
    int frames = atoi(arguments[2]);
    const char *task = arguments[3];
    cursor = read_calls();
    set_up(arguments[1]);
    poses[0] = cursor;
    fill(0);
    poses[1] = cursor;

    bool draws = strcmp(task, "draw") == 0;
    length = draws ? (size_t)view.width * view.height * 4 : points.count;
    bytes = malloc(length);
    readings = malloc(points.count * sizeof *readings);
    if (draws) OK(rushlight_renderer_create(&renderer));
    bool is_light = strcmp(task, "light") == 0;
    double whole = median(draws ? whole_frame : is_light ? ask_for_light : ask_for_sight,
                          SETTLING_FRAMES, frames);
    save("c.bytes", bytes, length);
    idle_ms = 1.25 * whole;
    printf("c %f %f\n", whole, draws ? median(frame_behind, 1, frames) : whole);
    rushlight_renderer_destroy(renderer);
    rushlight_world_destroy(world);
    return 0;
}
