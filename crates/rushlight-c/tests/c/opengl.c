// Draws on a host's context, from a state that suits nothing, and checks that the state survives.

#define GL_GLEXT_PROTOTYPES
#define GLFW_INCLUDE_GLEXT
#include <GLFW/glfw3.h>

#include "check.h"

enum { WIDTH = 320, HEIGHT = 180, ROW = WIDTH * 4 };

static bool is_desktop;

static void *load(const char *name) {
    union { GLFWglproc function; void *address; } found = {glfwGetProcAddress(name)};
    return found.address;
}

static GLFWwindow *open_window(void) {
    glfwWindowHint(GLFW_CLIENT_API, is_desktop ? GLFW_OPENGL_API : GLFW_OPENGL_ES_API);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, is_desktop ? 3 : 0);
    glfwWindowHint(GLFW_OPENGL_PROFILE, is_desktop ? GLFW_OPENGL_CORE_PROFILE : GLFW_OPENGL_ANY_PROFILE);
    GLFWwindow *window = glfwCreateWindow(64, 64, "", NULL, NULL);
    CHECK(window);
    glfwMakeContextCurrent(window);
    return window;
}

static RushlightGlTexture new_texture(RushlightGlFormat format) {
    RushlightGlTexture texture = {0, format};
    glGenTextures(1, &texture.name);
    glBindTexture(GL_TEXTURE_2D, texture.name);
    GLenum internal = format == RUSHLIGHT_GL_FORMAT_RGBA8 ? GL_RGBA8 : GL_SRGB8_ALPHA8;
    glTexStorage2D(GL_TEXTURE_2D, 2, internal, WIDTH, HEIGHT);
    return texture;
}

static void attach(RushlightGlTexture texture) {
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture.name, 0);
}

static void save_texture(const char *name, RushlightGlTexture texture, bool is_bottom_up) {
    static uint8_t pixels[HEIGHT * ROW];
    attach(texture);
    for (int row = 0; row < HEIGHT; row++) {
        int from = is_bottom_up ? HEIGHT - 1 - row : row;
        glReadPixels(0, from, WIDTH, 1, GL_RGBA, GL_UNSIGNED_BYTE, pixels + row * ROW);
    }
    save(name, pixels, sizeof pixels);
}

static const GLenum SWITCHES[] = {GL_BLEND, GL_CULL_FACE, GL_DEPTH_TEST, GL_SCISSOR_TEST,
    GL_STENCIL_TEST, GL_RASTERIZER_DISCARD, GL_SAMPLE_ALPHA_TO_COVERAGE, GL_POLYGON_OFFSET_FILL};

static void make_awkward(void) {
    GLuint framebuffer, vertices, sampler, buffer;
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glGenVertexArrays(1, &vertices);
    glBindVertexArray(vertices);
    glGenBuffers(1, &buffer);
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glBufferData(GL_ARRAY_BUFFER, 1024, NULL, GL_STATIC_DRAW);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffer);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, buffer);
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, buffer);
    glBindBufferRange(GL_UNIFORM_BUFFER, 1, buffer, 256, 64);
    glGenSamplers(1, &sampler);
    for (GLuint unit = 0; unit <= 20; unit++) {
        glActiveTexture(GL_TEXTURE0 + unit);
        new_texture(RUSHLIGHT_GL_FORMAT_RGBA8);
        glBindSampler(unit, sampler);
    }
    for (size_t at = 0; at < COUNT(SWITCHES); at++) glEnable(SWITCHES[at]);
    glViewport(1, 2, 3, 4);
    glScissor(5, 6, 7, 8);
    glColorMask(GL_FALSE, GL_TRUE, GL_FALSE, GL_TRUE);
    glBlendFuncSeparate(GL_DST_COLOR, GL_ZERO, GL_SRC_ALPHA, GL_ONE);
    glBlendEquationSeparate(GL_FUNC_SUBTRACT, GL_MIN);
    glDepthMask(GL_FALSE);
    glDepthFunc(GL_GREATER);
    glStencilMask(5);
    glStencilFunc(GL_NEVER, 1, 3);
    glCullFace(GL_FRONT_AND_BACK);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 8);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 7);
    glPixelStorei(GL_UNPACK_SKIP_ROWS, 3);
    if (is_desktop) glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
}

typedef struct {
    // Every name that `glGetIntegerv` knows in these ranges, whether we have thought of it or not.
    GLint values[0x2000][16];
    GLint units[21][3], ranges[16][3];
} State;

static void read_state(State *state) {
    CHECK(glGetError() == GL_NO_ERROR);
    memset(state, 0, sizeof *state);
    for (GLenum at = 0; at < COUNT(state->values); at++) {
        GLenum name = at < 0xC00 ? 0xB00 + at : 0x8000 + at - 0xC00;
        GLint values[512] = {0};
        glGetIntegerv(name, values);
        bool varies = name == GL_TIMESTAMP || (name >= 0x87FB && name <= 0x87FD) || (name >= 0x9047 && name <= 0x904B)
            || name == GL_DEBUG_LOGGED_MESSAGES || name == GL_DEBUG_NEXT_LOGGED_MESSAGE_LENGTH;
        if (!varies) memcpy(state->values[at], values, sizeof state->values[at]);
    }
    while (glGetError() != GL_NO_ERROR) continue;
    for (GLuint unit = 0; unit < COUNT(state->units); unit++) {
        glActiveTexture(GL_TEXTURE0 + unit);
        glGetIntegerv(GL_TEXTURE_BINDING_2D, &state->units[unit][0]);
        glGetIntegerv(GL_TEXTURE_BINDING_2D_ARRAY, &state->units[unit][1]);
        glGetIntegerv(GL_SAMPLER_BINDING, &state->units[unit][2]);
    }
    for (GLuint slot = 0; slot < COUNT(state->ranges); slot++) {
        glGetIntegeri_v(GL_UNIFORM_BUFFER_BINDING, slot, &state->ranges[slot][0]);
        glGetIntegeri_v(GL_UNIFORM_BUFFER_START, slot, &state->ranges[slot][1]);
        glGetIntegeri_v(GL_UNIFORM_BUFFER_SIZE, slot, &state->ranges[slot][2]);
    }
}

static State before, after;

static void compare_states(int line) {
    for (unsigned at = 0; at < COUNT(before.values); at++) {
        if (memcmp(before.values[at], after.values[at], sizeof before.values[at]) != 0)
            fprintf(stderr, "line %d changed 0x%X\n", line, at < 0xC00 ? 0xB00 + at : 0x8000 + at - 0xC00);
    }
    CHECK(memcmp(&before, &after, sizeof before) == 0);
}

#define LEAVES_STATE(statement) \
    do { read_state(&before); statement; read_state(&after); compare_states(__LINE__); } while (0)

static RushlightWorld *play(const char *path, const char *overrides, RushlightView *view) {
    RushlightWorld *world;
    OK(rushlight_world_load(path, WIDTH, HEIGHT, overrides, &world));
    OK(rushlight_scene_play(world, 1.5, &view->camera));
    return world;
}

int main(int count, char **arguments) {
    CHECK(count == 3 && glfwInit());
    is_desktop = !getenv("MESA_GLES_VERSION_OVERRIDE");
    RushlightRenderer *renderer;
    FAILS(NO_ADAPTER, "current", rushlight_renderer_create_gl(load, &renderer));
    FAILS(NULL_POINTER, "loader", rushlight_renderer_create_gl(NULL, &renderer));

    open_window();
    RushlightGlTexture target = new_texture(RUSHLIGHT_GL_FORMAT_RGBA8);
    RushlightGlTexture art = new_texture(RUSHLIGHT_GL_FORMAT_SRGB8_ALPHA8);
    RushlightGlTexture flipped = new_texture(RUSHLIGHT_GL_FORMAT_RGBA8);
    RushlightView view = rushlight_view_default(WIDTH, HEIGHT), dungeon_view = view;
    RushlightWorld *room = play(arguments[1], NULL, &view);
    RushlightWorld *unlit = play(arguments[1], "darkness.opacity=0", &view);
    RushlightWorld *dungeon = play(arguments[2], NULL, &dungeon_view);
    make_awkward();
    attach(target);

    LEAVES_STATE(OK(rushlight_renderer_create_gl(load, &renderer)));
    uint32_t bound;
    LEAVES_STATE(OK(rushlight_gl_bound_texture(renderer, &bound)));
    CHECK(bound == target.name);
    LEAVES_STATE(OK(rushlight_render_gl(renderer, dungeon, &dungeon_view, target)));
    save_texture("dungeon.rgba", target, false);
    LEAVES_STATE(OK(rushlight_render_gl(renderer, room, &view, target)));
    save_texture("room.rgba", target, false);
    OK(rushlight_render_gl(renderer, room, &view, art));
    save_texture("room.srgb.rgba", art, false);

    OK(rushlight_render_gl(renderer, unlit, &view, art));
    LEAVES_STATE(OK(rushlight_apply_gl(renderer, room, &view, art, target, false)));
    save_texture("room.applied.rgba", target, false);
    GLint last_level;
    glBindTexture(GL_TEXTURE_2D, art.name);
    glGetTexParameteriv(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, &last_level);
    CHECK(last_level > 0);

    static uint8_t pixels[HEIGHT * ROW];
    LEAVES_STATE(OK(rushlight_render(renderer, unlit, &view, pixels, sizeof pixels)));
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
    glPixelStorei(GL_UNPACK_SKIP_ROWS, 0);
    glBindTexture(GL_TEXTURE_2D, flipped.name);
    for (int row = 0; row < HEIGHT; row++)
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, HEIGHT - 1 - row, WIDTH, 1, GL_RGBA, GL_UNSIGNED_BYTE, pixels + row * ROW);
    OK(rushlight_apply_gl(renderer, room, &view, flipped, target, true));
    save_texture("room.bottom-up.rgba", target, true);

    RushlightGlTexture none = {999, RUSHLIGHT_GL_FORMAT_RGBA8}, odd = {target.name, (RushlightGlFormat)9};
    LEAVES_STATE(FAILS(BAD_VALUE, "`target` is 999", rushlight_render_gl(renderer, room, &view, none)));
    FAILS(BAD_ENUM, "format", rushlight_render_gl(renderer, room, &view, odd));
    FAILS(BAD_VALUE, "same", rushlight_apply_gl(renderer, room, &view, target, target, false));
    RushlightView empty = rushlight_view_default(0, 0);
    FAILS(BAD_VALUE, "0×0", rushlight_render_gl(renderer, room, &empty, target));
    LEAVES_STATE(rushlight_renderer_destroy(renderer));
    CHECK(glIsTexture(target.name) && glIsTexture(art.name));

    // On another context, a renderer refuses to draw, and deletes nothing.
    OK(rushlight_renderer_create_gl(load, &renderer));
    open_window();
    make_awkward();
    LEAVES_STATE(FAILS(DEVICE_FAILED, "not current", rushlight_render_gl(renderer, room, &view, target)));
    LEAVES_STATE(rushlight_renderer_destroy(renderer));
    glfwTerminate();
    return 0;
}
