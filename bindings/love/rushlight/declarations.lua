-- Generated from crates/rushlight-c. Do not edit.

require("ffi").cdef [[
typedef enum {
    RUSHLIGHT_STATUS_OK,
    RUSHLIGHT_STATUS_NULL_POINTER,
    RUSHLIGHT_STATUS_STALE_HANDLE,
    RUSHLIGHT_STATUS_SHORT_BUFFER,
    RUSHLIGHT_STATUS_BAD_ENUM,
    RUSHLIGHT_STATUS_BAD_UTF8,
    RUSHLIGHT_STATUS_BAD_STRUCT,
    RUSHLIGHT_STATUS_BAD_VALUE,
    RUSHLIGHT_STATUS_BAD_FILE,
    RUSHLIGHT_STATUS_NO_SCENE,
    RUSHLIGHT_STATUS_TOO_LARGE,
    RUSHLIGHT_STATUS_NO_ADAPTER,
    RUSHLIGHT_STATUS_DEVICE_FAILED,
    RUSHLIGHT_STATUS_PANIC,
    RUSHLIGHT_STATUS_UNSUPPORTED,
} RushlightStatus;
typedef enum {
    RUSHLIGHT_BLEND_OVER,
    RUSHLIGHT_BLEND_ADD,
    RUSHLIGHT_BLEND_SUBTRACT,
    RUSHLIGHT_BLEND_MULTIPLY,
    RUSHLIGHT_BLEND_SCREEN_DOOR,
} RushlightBlend;
typedef enum {
    RUSHLIGHT_FILTER_NEAREST,
    RUSHLIGHT_FILTER_LINEAR,
} RushlightFilter;
typedef enum {
    RUSHLIGHT_SHADING_AUTO,
    RUSHLIGHT_SHADING_LIT,
    RUSHLIGHT_SHADING_AMBIENT,
    RUSHLIGHT_SHADING_UNLIT,
} RushlightShading;
typedef enum {
    RUSHLIGHT_PATTERN_NONE,
    RUSHLIGHT_PATTERN_BAYER2,
    RUSHLIGHT_PATTERN_BAYER4,
    RUSHLIGHT_PATTERN_BAYER8,
    RUSHLIGHT_PATTERN_BLUE_NOISE,
    RUSHLIGHT_PATTERN_IMAGE,
} RushlightPattern;
typedef enum {
    RUSHLIGHT_GHOST_SHAPE_DISC,
    RUSHLIGHT_GHOST_SHAPE_HEXAGON,
    RUSHLIGHT_GHOST_SHAPE_RING,
    RUSHLIGHT_GHOST_SHAPE_GLOW,
    RUSHLIGHT_GHOST_SHAPE_STAR,
} RushlightGhostShape;
typedef enum {
    RUSHLIGHT_FLARE_PRESET_CAMERA,
    RUSHLIGHT_FLARE_PRESET_ANAMORPHIC,
    RUSHLIGHT_FLARE_PRESET_STAR,
} RushlightFlarePreset;
typedef enum {
    RUSHLIGHT_LIGHT_SHAPE_DISC,
    RUSHLIGHT_LIGHT_SHAPE_LINE,
    RUSHLIGHT_LIGHT_SHAPE_POLYGON,
    RUSHLIGHT_LIGHT_SHAPE_SUN,
} RushlightLightShape;
typedef enum {
    RUSHLIGHT_FALLOFF_SMOOTH,
    RUSHLIGHT_FALLOFF_STEPS,
    RUSHLIGHT_FALLOFF_CURVE,
    RUSHLIGHT_FALLOFF_FLAT,
} RushlightFalloff;
typedef enum {
    RUSHLIGHT_LIGHT_BLEND_ADD,
    RUSHLIGHT_LIGHT_BLEND_BRIGHTEST,
    RUSHLIGHT_LIGHT_BLEND_SUBTRACT,
} RushlightLightBlend;
typedef enum {
    RUSHLIGHT_OCCLUDER_SHAPE_RECT,
    RUSHLIGHT_OCCLUDER_SHAPE_POLYGON,
    RUSHLIGHT_OCCLUDER_SHAPE_LINE,
    RUSHLIGHT_OCCLUDER_SHAPE_CIRCLE,
    RUSHLIGHT_OCCLUDER_SHAPE_ONE_SIDED_LINE,
} RushlightOccluderShape;
typedef enum {
    RUSHLIGHT_FORMAT_RGBA8,
    RUSHLIGHT_FORMAT_RGBA32_FLOAT,
} RushlightFormat;
typedef enum {
    RUSHLIGHT_GL_FORMAT_RGBA8,
    RUSHLIGHT_GL_FORMAT_SRGB8_ALPHA8,
    RUSHLIGHT_GL_FORMAT_RGBA16_FLOAT,
} RushlightGlFormat;
typedef enum {
    RUSHLIGHT_SIGHT_VISIBLE,
    RUSHLIGHT_SIGHT_REMEMBERED,
    RUSHLIGHT_SIGHT_UNEXPLORED,
} RushlightSight;
typedef enum {
    RUSHLIGHT_BLENDING_SRGB,
    RUSHLIGHT_BLENDING_LINEAR,
} RushlightBlending;
typedef enum {
    RUSHLIGHT_TONE_MAP_NONE,
    RUSHLIGHT_TONE_MAP_NEUTRAL,
    RUSHLIGHT_TONE_MAP_AGX,
    RUSHLIGHT_TONE_MAP_REINHARD,
} RushlightToneMap;
typedef enum {
    RUSHLIGHT_LAYOUT_ORTHOGONAL,
    RUSHLIGHT_LAYOUT_OBLIQUE,
    RUSHLIGHT_LAYOUT_ISOMETRIC,
    RUSHLIGHT_LAYOUT_HEXAGONAL_ROWS,
    RUSHLIGHT_LAYOUT_HEXAGONAL_COLUMNS,
} RushlightLayout;
typedef struct RushlightRenderer RushlightRenderer;
typedef struct RushlightWorld RushlightWorld;
typedef struct {
    const uint8_t *items;
    size_t count;
} RushlightRangeU8;
typedef struct {
    uint32_t index;
    uint32_t generation;
} RushlightHandle;
typedef struct {
    uint32_t x;
    uint32_t y;
    uint32_t width;
    uint32_t height;
} RushlightTexelRect;
typedef struct {
    const RushlightTexelRect *items;
    size_t count;
} RushlightRangeTexelRect;
typedef struct {
    RushlightHandle normal_map;
    float normal_strength;
    RushlightHandle specular_map;
    float specular_strength;
    float shininess;
    RushlightHandle emissive_map;
    float emissive_strength;
    uint64_t reserved[4];
} RushlightSurface;
typedef struct {
    float x;
    float y;
} RushlightVec2;
typedef struct {
    float r;
    float g;
    float b;
    float a;
} RushlightColor;
typedef struct {
    float z;
    RushlightVec2 parallax;
    RushlightColor color;
    RushlightBlend blend;
    RushlightFilter filter;
    RushlightShading shading;
    uint32_t layers;
    float emissive;
    bool hide_in_fog;
    bool overlay;
    double depth;
    bool has_depth;
    uint64_t reserved[2];
} RushlightStyle;
typedef struct {
    RushlightHandle image;
    RushlightHandle surface;
    bool has_rect;
    RushlightTexelRect rect;
    bool has_size;
    RushlightVec2 size;
    RushlightVec2 position;
    RushlightVec2 origin;
    RushlightVec2 scale;
    float rotation;
    bool sort_by_y;
    bool has_standing;
    bool standing;
    RushlightStyle style;
    RushlightHandle footprint;
    float backlight;
    float rim;
    float lift;
    uint64_t reserved[1];
} RushlightSprite;
typedef struct {
    const RushlightVec2 *items;
    size_t count;
} RushlightRangeVec2;
typedef struct {
    uint32_t bounces;
    uint32_t resolution;
    float margin;
    uint64_t reserved[4];
} RushlightGi;
typedef struct {
    float light;
    RushlightColor tint;
    uint64_t reserved[4];
} RushlightDepth;
typedef struct {
    float threshold;
    float knee;
    float strength;
    uint64_t reserved[4];
} RushlightBloom;
typedef struct {
    uint32_t levels;
    RushlightPattern pattern;
    RushlightHandle image;
    float dot;
    uint64_t reserved[4];
} RushlightDither;
typedef struct {
    const int32_t *items;
    size_t count;
} RushlightRangeI32;
typedef struct {
    RushlightRangeI32 colors;
    RushlightRangeI32 ramps;
    bool dither;
    uint64_t reserved[4];
} RushlightPalette;
typedef struct {
    RushlightVec2 center;
    float radius;
    RushlightColor color;
    uint64_t reserved[4];
} RushlightPinhole;
typedef struct {
    const float *items;
    size_t count;
} RushlightRangeF32;
typedef struct {
    float at;
    RushlightVec2 size;
    float rotation;
    RushlightColor color;
    RushlightGhostShape shape;
    RushlightHandle image;
    uint64_t reserved[4];
} RushlightGhost;
typedef struct {
    const RushlightGhost *items;
    size_t count;
} RushlightRangeGhost;
typedef struct {
    RushlightVec2 position;
    float z;
    RushlightVec2 parallax;
    float probe;
    float boost;
    bool hide_at_center;
    bool hide_in_fog;
    RushlightColor color;
    float intensity;
    bool has_glow;
    float glow;
    RushlightFlarePreset preset;
    bool has_ghosts;
    RushlightRangeGhost ghosts;
    uint64_t reserved[4];
} RushlightFlare;
typedef struct {
    RushlightHandle memory;
    float remembered;
    float desaturate;
    float needs_light;
    uint64_t reserved[4];
} RushlightFog;
typedef struct {
    float direction;
    float inner;
    float outer;
} RushlightCone;
typedef struct {
    RushlightVec2 position;
    float reach;
    float softness;
    RushlightHandle mask;
    bool has_cone;
    RushlightCone cone;
    bool blocked;
    uint32_t blocked_by;
    float height;
    RushlightVec2 carrier;
    bool has_carrier;
    uint64_t reserved[3];
} RushlightViewer;
typedef struct {
    float x;
    float y;
    float width;
    float height;
} RushlightRect;
typedef struct {
    float direction;
    float elevation;
    float softness;
} RushlightSun;
typedef struct {
    RushlightHandle image;
    float rotation;
    RushlightVec2 scale;
} RushlightCookie;
typedef struct {
    float up_to;
    float level;
} RushlightStep;
typedef struct {
    const RushlightStep *items;
    size_t count;
} RushlightRangeStep;
typedef struct {
    RushlightVec2 position;
    RushlightLightShape shape;
    RushlightRangeVec2 corners;
    RushlightSun sun;
    RushlightColor color;
    float intensity;
    float reach;
    float radius;
    float height;
    bool shadows;
    uint32_t shadowed_by;
    uint32_t lights;
    RushlightCookie cookie;
    float haze;
    bool has_cone;
    RushlightCone cone;
    RushlightFalloff falloff;
    RushlightRangeStep steps;
    bool has_snap;
    float snap;
    RushlightLightBlend blend;
    bool hide_in_fog;
    RushlightVec2 carrier;
    bool has_carrier;
    uint64_t reserved[2];
} RushlightLight;
typedef struct {
    bool has_height;
    float height;
    RushlightColor tint;
    uint32_t layers;
    bool shades_itself;
    uint64_t reserved[4];
} RushlightBlocking;
typedef struct {
    RushlightOccluderShape shape;
    RushlightRect rect;
    RushlightRangeVec2 points;
    RushlightVec2 center;
    float radius;
    RushlightBlocking blocking;
    uint64_t reserved[4];
} RushlightOccluder;
typedef struct {
    RushlightHandle walls;
    RushlightVec2 position;
    float depth;
    RushlightBlocking blocking;
    uint64_t reserved[4];
} RushlightPlacedWalls;
typedef struct {
    RushlightVec2 center;
    float zoom;
    float rotation;
} RushlightCamera;
typedef struct {
    bool ambient;
    float range;
    uint32_t layers;
    uint64_t reserved[4];
} RushlightLightMap;
typedef struct {
    uint32_t width;
    uint32_t height;
    RushlightCamera camera;
    RushlightFormat format;
    bool has_light_map;
    RushlightLightMap light_map;
    uint64_t reserved[4];
} RushlightView;
typedef struct {
    uint32_t name;
    RushlightGlFormat format;
} RushlightGlTexture;
typedef struct {
    RushlightColor light;
    RushlightSight sight;
    float sight_level;
    uint64_t reserved[4];
} RushlightReading;
typedef struct {
    uint32_t width;
    uint32_t height;
    RushlightCamera camera;
    RushlightHandle fog_memory;
    const char *warnings;
    uint64_t reserved[4];
} RushlightSceneInfo;
typedef struct {
    bool transpose;
    bool x;
    bool y;
} RushlightFlip;
typedef struct {
    uint32_t kind;
    RushlightFlip flip;
    uint8_t sixth_turns;
} RushlightTile;
typedef struct {
    RushlightColor background;
    RushlightColor ambient;
    RushlightColor darkness_color;
    float darkness_opacity;
    RushlightBlending blending;
    float exposure;
    RushlightToneMap tone_map;
    bool has_gamma;
    float gamma;
    double time;
    RushlightVec2 parallax_origin;
    bool pixel_art;
    double foreshortening;
    uint64_t reserved[3];
} RushlightSettings;
typedef struct {
    RushlightVec2 cell_size;
    RushlightLayout layout;
    bool leftward;
    bool upward;
    RushlightVec2 skew;
    bool shift_even;
    float side;
    uint64_t reserved[4];
} RushlightGrid;
typedef struct {
    uint32_t kind;
    double seconds;
} RushlightTileFrame;
typedef struct {
    const RushlightTileFrame *items;
    size_t count;
} RushlightRangeTileFrame;
typedef struct {
    RushlightHandle image;
    RushlightHandle surface;
    RushlightTexelRect rect;
    bool has_size;
    RushlightVec2 size;
    RushlightVec2 offset;
    RushlightRangeTileFrame animation;
    uint64_t reserved[4];
} RushlightTileKind;
typedef struct {
    RushlightHandle footprint;
    bool has_foot;
    float foot;
    uint32_t sheet;
    uint32_t column;
    uint32_t row;
    uint64_t reserved[4];
} RushlightTileStance;
typedef struct {
    RushlightHandle layer;
    RushlightVec2 position;
    RushlightStyle style;
    bool sort_by_y;
    uint64_t reserved[3];
} RushlightPlacedTiles;
RushlightStatus rushlight_image_create(RushlightWorld *world,
                                       uint32_t width,
                                       uint32_t height,
                                       RushlightRangeU8 rgba,
                                       RushlightHandle *out);
RushlightStatus rushlight_image_load(RushlightWorld *world, const char *path, RushlightHandle *out);
RushlightStatus rushlight_image_rect(const RushlightWorld *world,
                                     RushlightHandle image,
                                     RushlightTexelRect *out);
RushlightStatus rushlight_image_generate_normals(RushlightWorld *world,
                                                 RushlightHandle image,
                                                 float outline,
                                                 float brightness,
                                                 RushlightRangeTexelRect cells,
                                                 RushlightHandle *out);
RushlightSurface rushlight_surface_default(void);
RushlightStatus rushlight_surface_create(RushlightWorld *world,
                                         const RushlightSurface *surface,
                                         RushlightHandle *out);
RushlightStatus rushlight_remove(RushlightWorld *world, RushlightHandle handle);
RushlightStyle rushlight_style_default(void);
RushlightSprite rushlight_sprite_default(void);
RushlightStatus rushlight_footprint_create(RushlightWorld *world,
                                           RushlightRangeVec2 outline,
                                           float height,
                                           RushlightHandle *out);
RushlightStatus rushlight_draw_sprite(RushlightWorld *world, const RushlightSprite *sprite);
RushlightGi rushlight_gi_default(void);
RushlightStatus rushlight_set_gi(RushlightWorld *world, const RushlightGi *gi);
RushlightDepth rushlight_depth_default(void);
RushlightStatus rushlight_set_depth(RushlightWorld *world, const RushlightDepth *depth);
RushlightBloom rushlight_bloom_default(void);
RushlightStatus rushlight_set_bloom(RushlightWorld *world, const RushlightBloom *bloom);
RushlightDither rushlight_dither_default(void);
RushlightStatus rushlight_set_dither(RushlightWorld *world, const RushlightDither *dither);
RushlightPalette rushlight_palette_default(void);
RushlightStatus rushlight_set_palette(RushlightWorld *world, const RushlightPalette *palette);
RushlightPinhole rushlight_pinhole_default(void);
RushlightStatus rushlight_set_pinhole(RushlightWorld *world, const RushlightPinhole *pinhole);
RushlightStatus rushlight_add_custom_pass(RushlightWorld *world,
                                          const char *name,
                                          const char *wgsl,
                                          RushlightRangeF32 values);
RushlightGhost rushlight_ghost_default(void);
RushlightFlare rushlight_flare_default(void);
RushlightStatus rushlight_add_flare(RushlightWorld *world, const RushlightFlare *flare);
RushlightFog rushlight_fog_default(void);
RushlightStatus rushlight_set_fog(RushlightWorld *world, const RushlightFog *fog);
RushlightViewer rushlight_viewer_default(void);
RushlightStatus rushlight_add_viewer(RushlightWorld *world, const RushlightViewer *viewer);
RushlightStatus rushlight_remember(RushlightWorld *world);
RushlightStatus rushlight_fog_memory_create(RushlightWorld *world,
                                            float cell,
                                            RushlightHandle *out);
RushlightStatus rushlight_fog_memory_reveal(RushlightWorld *world,
                                            RushlightHandle memory,
                                            RushlightRect area);
RushlightStatus rushlight_fog_memory_reset(RushlightWorld *world,
                                           RushlightHandle memory,
                                           const RushlightRect *area);
RushlightStatus rushlight_fog_memory_save(const RushlightWorld *world,
                                          RushlightHandle memory,
                                          uint8_t *bytes,
                                          size_t capacity,
                                          size_t *size);
RushlightStatus rushlight_fog_memory_restore(RushlightWorld *world,
                                             RushlightHandle memory,
                                             RushlightRangeU8 bytes);
RushlightStatus rushlight_fog_memory_minimap(const RushlightWorld *world,
                                             RushlightHandle memory,
                                             RushlightRect area,
                                             uint32_t width,
                                             uint32_t height,
                                             uint8_t *rgba,
                                             size_t rgba_len);
RushlightSun rushlight_sun_default(void);
RushlightCookie rushlight_cookie_default(void);
RushlightLight rushlight_light_default(void);
RushlightStatus rushlight_add_light(RushlightWorld *world, const RushlightLight *light);
RushlightBlocking rushlight_blocking_default(void);
RushlightOccluder rushlight_occluder_default(void);
RushlightStatus rushlight_add_occluder(RushlightWorld *world, const RushlightOccluder *occluder);
RushlightStatus rushlight_add_sprite_occluder(RushlightWorld *world,
                                              const RushlightSprite *sprite,
                                              const RushlightBlocking *blocking);
RushlightStatus rushlight_walls_create(RushlightWorld *world,
                                       float tile,
                                       const RushlightRect *ground,
                                       RushlightHandle *out);
RushlightStatus rushlight_walls_insert(RushlightWorld *world,
                                       RushlightHandle walls,
                                       RushlightRangeVec2 polygon,
                                       RushlightHandle *piece);
RushlightStatus rushlight_walls_insert_cell(RushlightWorld *world,
                                            RushlightHandle walls,
                                            RushlightHandle layer,
                                            int32_t column,
                                            int32_t row,
                                            RushlightHandle *piece);
RushlightPlacedWalls rushlight_placed_walls_default(void);
RushlightStatus rushlight_add_walls(RushlightWorld *world, const RushlightPlacedWalls *walls);
RushlightStatus rushlight_renderer_create_gl(void *(*loader)(const char *name),
                                             RushlightRenderer **out);
RushlightStatus rushlight_render_gl(RushlightRenderer *renderer,
                                    const RushlightWorld *world,
                                    const RushlightView *view,
                                    RushlightGlTexture target);
RushlightStatus rushlight_apply_gl(RushlightRenderer *renderer,
                                   const RushlightWorld *world,
                                   const RushlightView *view,
                                   RushlightGlTexture picture,
                                   RushlightGlTexture target,
                                   bool is_bottom_up);
RushlightStatus rushlight_gl_bound_texture(RushlightRenderer *renderer, uint32_t *out);
RushlightStatus rushlight_probe(const RushlightWorld *world,
                                RushlightRangeVec2 points,
                                uint32_t layers,
                                RushlightReading *readings,
                                size_t capacity);
RushlightStatus rushlight_light_above(const RushlightWorld *world,
                                      RushlightVec2 ground,
                                      float height,
                                      uint32_t layers,
                                      RushlightColor *out);
RushlightStatus rushlight_is_in_wall(const RushlightWorld *world, RushlightVec2 point, bool *out);
RushlightStatus rushlight_line_of_sight(const RushlightWorld *world,
                                        RushlightVec2 from,
                                        RushlightVec2 to,
                                        bool *out);
RushlightStatus rushlight_sees(const RushlightWorld *world,
                               const RushlightViewer *viewer,
                               RushlightVec2 point,
                               float *out);
RushlightStatus rushlight_visibility_polygon(const RushlightWorld *world,
                                             const RushlightViewer *viewer,
                                             RushlightVec2 *corners,
                                             size_t capacity,
                                             size_t *count);
RushlightStatus rushlight_renderer_create(RushlightRenderer **out);
void rushlight_renderer_destroy(RushlightRenderer *renderer);
RushlightLightMap rushlight_light_map_default(void);
RushlightView rushlight_view_default(uint32_t width, uint32_t height);
RushlightVec2 rushlight_world_at(RushlightView view, RushlightVec2 pixel);
RushlightVec2 rushlight_pixel_at(RushlightView view, RushlightVec2 point);
RushlightStatus rushlight_render(RushlightRenderer *renderer,
                                 const RushlightWorld *world,
                                 const RushlightView *view,
                                 void *pixels,
                                 size_t pixels_len);
RushlightStatus rushlight_render_behind(RushlightRenderer *renderer,
                                        const RushlightWorld *world,
                                        const RushlightView *view,
                                        void *pixels,
                                        size_t pixels_len,
                                        RushlightCamera *shown);
int32_t rushlight_render_file(const char *path,
                              double time,
                              uint32_t width,
                              uint32_t height,
                              uint8_t *rgba,
                              size_t rgba_len);
RushlightStatus rushlight_world_load(const char *path,
                                     uint32_t width,
                                     uint32_t height,
                                     const char *overrides,
                                     RushlightWorld **out);
RushlightStatus rushlight_scene_play(RushlightWorld *world, double time, RushlightCamera *camera);
RushlightStatus rushlight_scene_info(const RushlightWorld *world, RushlightSceneInfo *out);
RushlightStatus rushlight_scene_set_tile(RushlightWorld *world,
                                         uint32_t map,
                                         const char *layer,
                                         int32_t column,
                                         int32_t row,
                                         const char *tileset,
                                         const RushlightTile *tile);
RushlightSettings rushlight_settings_default(void);
RushlightStatus rushlight_get_settings(const RushlightWorld *world, RushlightSettings *out);
RushlightStatus rushlight_set_settings(RushlightWorld *world, const RushlightSettings *settings);
const char *rushlight_error_message(void);
const char *rushlight_status_name(int32_t status);
const char *rushlight_version(void);
RushlightGrid rushlight_grid_default(void);
RushlightTileKind rushlight_tile_kind_default(void);
RushlightStatus rushlight_tileset_create(RushlightWorld *world, RushlightHandle *out);
RushlightStatus rushlight_tileset_add(RushlightWorld *world,
                                      RushlightHandle tileset,
                                      const RushlightTileKind *kind,
                                      uint32_t *index);
RushlightTile rushlight_tile_default(void);
RushlightStatus rushlight_tile_layer_create(RushlightWorld *world,
                                            const RushlightGrid *grid,
                                            RushlightHandle tileset,
                                            RushlightHandle *out);
RushlightStatus rushlight_tile_layer_set(RushlightWorld *world,
                                         RushlightHandle layer,
                                         int32_t column,
                                         int32_t row,
                                         const RushlightTile *tile);
RushlightTileStance rushlight_tile_stance_default(void);
RushlightStatus rushlight_tile_layer_set_stance(RushlightWorld *world,
                                                RushlightHandle layer,
                                                const RushlightTile *tile,
                                                const RushlightTileStance *stance);
RushlightPlacedTiles rushlight_placed_tiles_default(void);
RushlightStatus rushlight_draw_tiles(RushlightWorld *world, const RushlightPlacedTiles *tiles);
RushlightColor rushlight_srgb(float r, float g, float b, float a);
RushlightColor rushlight_hex(uint32_t rgb);
float rushlight_flicker(double time, double rate, uint64_t seed);
RushlightCone rushlight_cone_default(void);
RushlightCamera rushlight_camera_default(void);
RushlightStatus rushlight_world_create(RushlightWorld **out);
void rushlight_world_destroy(RushlightWorld *world);
RushlightStatus rushlight_clear(RushlightWorld *world);
]]

return {
    RushlightStatus = {
        values = {
            ok = 0,
            null_pointer = 1,
            stale_handle = 2,
            short_buffer = 3,
            bad_enum = 4,
            bad_utf8 = 5,
            bad_struct = 6,
            bad_value = 7,
            bad_file = 8,
            no_scene = 9,
            too_large = 10,
            no_adapter = 11,
            device_failed = 12,
            panic = 13,
            unsupported = 14,
        },
    },
    RushlightBlend = {
        values = {
            over = 0,
            add = 1,
            subtract = 2,
            multiply = 3,
            screen_door = 4,
        },
    },
    RushlightFilter = {
        values = {
            nearest = 0,
            linear = 1,
        },
    },
    RushlightShading = {
        values = {
            auto = 0,
            lit = 1,
            ambient = 2,
            unlit = 3,
        },
    },
    RushlightPattern = {
        values = {
            none = 0,
            bayer2 = 1,
            bayer4 = 2,
            bayer8 = 3,
            blue_noise = 4,
            image = 5,
        },
    },
    RushlightGhostShape = {
        values = {
            disc = 0,
            hexagon = 1,
            ring = 2,
            glow = 3,
            star = 4,
        },
    },
    RushlightFlarePreset = {
        values = {
            camera = 0,
            anamorphic = 1,
            star = 2,
        },
    },
    RushlightLightShape = {
        values = {
            disc = 0,
            line = 1,
            polygon = 2,
            sun = 3,
        },
    },
    RushlightFalloff = {
        values = {
            smooth = 0,
            steps = 1,
            curve = 2,
            flat = 3,
        },
    },
    RushlightLightBlend = {
        values = {
            add = 0,
            brightest = 1,
            subtract = 2,
        },
    },
    RushlightOccluderShape = {
        values = {
            rect = 0,
            polygon = 1,
            line = 2,
            circle = 3,
            one_sided_line = 4,
        },
    },
    RushlightFormat = {
        values = {
            rgba8 = 0,
            rgba32_float = 1,
        },
    },
    RushlightGlFormat = {
        values = {
            rgba8 = 0,
            srgb8_alpha8 = 1,
            rgba16_float = 2,
        },
    },
    RushlightSight = {
        values = {
            visible = 0,
            remembered = 1,
            unexplored = 2,
        },
    },
    RushlightBlending = {
        values = {
            srgb = 0,
            linear = 1,
        },
    },
    RushlightToneMap = {
        values = {
            none = 0,
            neutral = 1,
            agx = 2,
            reinhard = 3,
        },
    },
    RushlightLayout = {
        values = {
            orthogonal = 0,
            oblique = 1,
            isometric = 2,
            hexagonal_rows = 3,
            hexagonal_columns = 4,
        },
    },
    RushlightRangeU8 = {
        item = "uint8_t",
    },
    RushlightHandle = {
        fields = {
            { "index", "uint32_t" },
            { "generation", "uint32_t" },
        },
    },
    RushlightTexelRect = {
        fields = {
            { "x", "uint32_t" },
            { "y", "uint32_t" },
            { "width", "uint32_t" },
            { "height", "uint32_t" },
        },
    },
    RushlightRangeTexelRect = {
        item = "RushlightTexelRect",
    },
    RushlightSurface = {
        default = "rushlight_surface_default",
        fields = {
            { "normal_map", "RushlightHandle" },
            { "normal_strength", "float" },
            { "specular_map", "RushlightHandle" },
            { "specular_strength", "float" },
            { "shininess", "float" },
            { "emissive_map", "RushlightHandle" },
            { "emissive_strength", "float" },
        },
    },
    RushlightVec2 = {
        fields = {
            { "x", "float" },
            { "y", "float" },
        },
    },
    RushlightColor = {
        fields = {
            { "r", "float" },
            { "g", "float" },
            { "b", "float" },
            { "a", "float" },
        },
    },
    RushlightStyle = {
        default = "rushlight_style_default",
        fields = {
            { "z", "float" },
            { "parallax", "RushlightVec2" },
            { "color", "RushlightColor" },
            { "blend", "RushlightBlend" },
            { "filter", "RushlightFilter" },
            { "shading", "RushlightShading" },
            { "layers", "uint32_t" },
            { "emissive", "float" },
            { "hide_in_fog", "bool" },
            { "overlay", "bool" },
            { "depth", "double" },
            { "has_depth", "bool" },
        },
    },
    RushlightSprite = {
        default = "rushlight_sprite_default",
        fields = {
            { "image", "RushlightHandle" },
            { "surface", "RushlightHandle" },
            { "has_rect", "bool" },
            { "rect", "RushlightTexelRect" },
            { "has_size", "bool" },
            { "size", "RushlightVec2" },
            { "position", "RushlightVec2" },
            { "origin", "RushlightVec2" },
            { "scale", "RushlightVec2" },
            { "rotation", "float" },
            { "sort_by_y", "bool" },
            { "has_standing", "bool" },
            { "standing", "bool" },
            { "style", "RushlightStyle" },
            { "footprint", "RushlightHandle" },
            { "backlight", "float" },
            { "rim", "float" },
            { "lift", "float" },
        },
    },
    RushlightRangeVec2 = {
        item = "RushlightVec2",
    },
    RushlightGi = {
        default = "rushlight_gi_default",
        fields = {
            { "bounces", "uint32_t" },
            { "resolution", "uint32_t" },
            { "margin", "float" },
        },
    },
    RushlightDepth = {
        default = "rushlight_depth_default",
        fields = {
            { "light", "float" },
            { "tint", "RushlightColor" },
        },
    },
    RushlightBloom = {
        default = "rushlight_bloom_default",
        fields = {
            { "threshold", "float" },
            { "knee", "float" },
            { "strength", "float" },
        },
    },
    RushlightDither = {
        default = "rushlight_dither_default",
        fields = {
            { "levels", "uint32_t" },
            { "pattern", "RushlightPattern" },
            { "image", "RushlightHandle" },
            { "dot", "float" },
        },
    },
    RushlightRangeI32 = {
        item = "int32_t",
    },
    RushlightPalette = {
        default = "rushlight_palette_default",
        fields = {
            { "colors", "RushlightRangeI32" },
            { "ramps", "RushlightRangeI32" },
            { "dither", "bool" },
        },
    },
    RushlightPinhole = {
        default = "rushlight_pinhole_default",
        fields = {
            { "center", "RushlightVec2" },
            { "radius", "float" },
            { "color", "RushlightColor" },
        },
    },
    RushlightRangeF32 = {
        item = "float",
    },
    RushlightGhost = {
        default = "rushlight_ghost_default",
        fields = {
            { "at", "float" },
            { "size", "RushlightVec2" },
            { "rotation", "float" },
            { "color", "RushlightColor" },
            { "shape", "RushlightGhostShape" },
            { "image", "RushlightHandle" },
        },
    },
    RushlightRangeGhost = {
        item = "RushlightGhost",
    },
    RushlightFlare = {
        default = "rushlight_flare_default",
        fields = {
            { "position", "RushlightVec2" },
            { "z", "float" },
            { "parallax", "RushlightVec2" },
            { "probe", "float" },
            { "boost", "float" },
            { "hide_at_center", "bool" },
            { "hide_in_fog", "bool" },
            { "color", "RushlightColor" },
            { "intensity", "float" },
            { "has_glow", "bool" },
            { "glow", "float" },
            { "preset", "RushlightFlarePreset" },
            { "has_ghosts", "bool" },
            { "ghosts", "RushlightRangeGhost" },
        },
    },
    RushlightFog = {
        default = "rushlight_fog_default",
        fields = {
            { "memory", "RushlightHandle" },
            { "remembered", "float" },
            { "desaturate", "float" },
            { "needs_light", "float" },
        },
    },
    RushlightCone = {
        default = "rushlight_cone_default",
        fields = {
            { "direction", "float" },
            { "inner", "float" },
            { "outer", "float" },
        },
    },
    RushlightViewer = {
        default = "rushlight_viewer_default",
        fields = {
            { "position", "RushlightVec2" },
            { "reach", "float" },
            { "softness", "float" },
            { "mask", "RushlightHandle" },
            { "has_cone", "bool" },
            { "cone", "RushlightCone" },
            { "blocked", "bool" },
            { "blocked_by", "uint32_t" },
            { "height", "float" },
            { "carrier", "RushlightVec2" },
            { "has_carrier", "bool" },
        },
    },
    RushlightRect = {
        fields = {
            { "x", "float" },
            { "y", "float" },
            { "width", "float" },
            { "height", "float" },
        },
    },
    RushlightSun = {
        default = "rushlight_sun_default",
        fields = {
            { "direction", "float" },
            { "elevation", "float" },
            { "softness", "float" },
        },
    },
    RushlightCookie = {
        default = "rushlight_cookie_default",
        fields = {
            { "image", "RushlightHandle" },
            { "rotation", "float" },
            { "scale", "RushlightVec2" },
        },
    },
    RushlightStep = {
        fields = {
            { "up_to", "float" },
            { "level", "float" },
        },
    },
    RushlightRangeStep = {
        item = "RushlightStep",
    },
    RushlightLight = {
        default = "rushlight_light_default",
        fields = {
            { "position", "RushlightVec2" },
            { "shape", "RushlightLightShape" },
            { "corners", "RushlightRangeVec2" },
            { "sun", "RushlightSun" },
            { "color", "RushlightColor" },
            { "intensity", "float" },
            { "reach", "float" },
            { "radius", "float" },
            { "height", "float" },
            { "shadows", "bool" },
            { "shadowed_by", "uint32_t" },
            { "lights", "uint32_t" },
            { "cookie", "RushlightCookie" },
            { "haze", "float" },
            { "has_cone", "bool" },
            { "cone", "RushlightCone" },
            { "falloff", "RushlightFalloff" },
            { "steps", "RushlightRangeStep" },
            { "has_snap", "bool" },
            { "snap", "float" },
            { "blend", "RushlightLightBlend" },
            { "hide_in_fog", "bool" },
            { "carrier", "RushlightVec2" },
            { "has_carrier", "bool" },
        },
    },
    RushlightBlocking = {
        default = "rushlight_blocking_default",
        fields = {
            { "has_height", "bool" },
            { "height", "float" },
            { "tint", "RushlightColor" },
            { "layers", "uint32_t" },
            { "shades_itself", "bool" },
        },
    },
    RushlightOccluder = {
        default = "rushlight_occluder_default",
        fields = {
            { "shape", "RushlightOccluderShape" },
            { "rect", "RushlightRect" },
            { "points", "RushlightRangeVec2" },
            { "center", "RushlightVec2" },
            { "radius", "float" },
            { "blocking", "RushlightBlocking" },
        },
    },
    RushlightPlacedWalls = {
        default = "rushlight_placed_walls_default",
        fields = {
            { "walls", "RushlightHandle" },
            { "position", "RushlightVec2" },
            { "depth", "float" },
            { "blocking", "RushlightBlocking" },
        },
    },
    RushlightCamera = {
        default = "rushlight_camera_default",
        fields = {
            { "center", "RushlightVec2" },
            { "zoom", "float" },
            { "rotation", "float" },
        },
    },
    RushlightLightMap = {
        default = "rushlight_light_map_default",
        fields = {
            { "ambient", "bool" },
            { "range", "float" },
            { "layers", "uint32_t" },
        },
    },
    RushlightView = {
        fields = {
            { "width", "uint32_t" },
            { "height", "uint32_t" },
            { "camera", "RushlightCamera" },
            { "format", "RushlightFormat" },
            { "has_light_map", "bool" },
            { "light_map", "RushlightLightMap" },
        },
    },
    RushlightGlTexture = {
        fields = {
            { "name", "uint32_t" },
            { "format", "RushlightGlFormat" },
        },
    },
    RushlightReading = {
        fields = {
            { "light", "RushlightColor" },
            { "sight", "RushlightSight" },
            { "sight_level", "float" },
        },
    },
    RushlightSceneInfo = {
        fields = {
            { "width", "uint32_t" },
            { "height", "uint32_t" },
            { "camera", "RushlightCamera" },
            { "fog_memory", "RushlightHandle" },
            { "warnings", "char" },
        },
    },
    RushlightFlip = {
        fields = {
            { "transpose", "bool" },
            { "x", "bool" },
            { "y", "bool" },
        },
    },
    RushlightTile = {
        default = "rushlight_tile_default",
        fields = {
            { "kind", "uint32_t" },
            { "flip", "RushlightFlip" },
            { "sixth_turns", "uint8_t" },
        },
    },
    RushlightSettings = {
        default = "rushlight_settings_default",
        fields = {
            { "background", "RushlightColor" },
            { "ambient", "RushlightColor" },
            { "darkness_color", "RushlightColor" },
            { "darkness_opacity", "float" },
            { "blending", "RushlightBlending" },
            { "exposure", "float" },
            { "tone_map", "RushlightToneMap" },
            { "has_gamma", "bool" },
            { "gamma", "float" },
            { "time", "double" },
            { "parallax_origin", "RushlightVec2" },
            { "pixel_art", "bool" },
            { "foreshortening", "double" },
        },
    },
    RushlightGrid = {
        default = "rushlight_grid_default",
        fields = {
            { "cell_size", "RushlightVec2" },
            { "layout", "RushlightLayout" },
            { "leftward", "bool" },
            { "upward", "bool" },
            { "skew", "RushlightVec2" },
            { "shift_even", "bool" },
            { "side", "float" },
        },
    },
    RushlightTileFrame = {
        fields = {
            { "kind", "uint32_t" },
            { "seconds", "double" },
        },
    },
    RushlightRangeTileFrame = {
        item = "RushlightTileFrame",
    },
    RushlightTileKind = {
        default = "rushlight_tile_kind_default",
        fields = {
            { "image", "RushlightHandle" },
            { "surface", "RushlightHandle" },
            { "rect", "RushlightTexelRect" },
            { "has_size", "bool" },
            { "size", "RushlightVec2" },
            { "offset", "RushlightVec2" },
            { "animation", "RushlightRangeTileFrame" },
        },
    },
    RushlightTileStance = {
        default = "rushlight_tile_stance_default",
        fields = {
            { "footprint", "RushlightHandle" },
            { "has_foot", "bool" },
            { "foot", "float" },
            { "sheet", "uint32_t" },
            { "column", "uint32_t" },
            { "row", "uint32_t" },
        },
    },
    RushlightPlacedTiles = {
        default = "rushlight_placed_tiles_default",
        fields = {
            { "layer", "RushlightHandle" },
            { "position", "RushlightVec2" },
            { "style", "RushlightStyle" },
            { "sort_by_y", "bool" },
        },
    },
}
