// A lamp follows the mouse in a GLFW window. The game draws its own art into one texture, and
// rushlight lights that into another, on the game's own context.
//
//     cc glfw.c -I../include -L../../../target/release -lrushlight_c -lglfw -lGL

#define GL_GLEXT_PROTOTYPES
#define GLFW_INCLUDE_GLEXT
#include <GLFW/glfw3.h>
#include <stdio.h>
#include <stdlib.h>

#include "rushlight.h"

enum { WIDTH = 640, HEIGHT = 360 };
static const RushlightRect CRATES[] = {{300, 150, 40, 60}, {120, 60, 50, 30}, {460, 250, 30, 30}};

static void check(RushlightStatus status) {
    if (status != RUSHLIGHT_STATUS_OK) {
        fprintf(stderr, "%s\n", rushlight_error_message());
        exit(1);
    }
}

static void *load(const char *name) {
    union { GLFWglproc function; void *address; } found = {glfwGetProcAddress(name)};
    return found.address;
}

// Makes a texture, and leaves a framebuffer bound that draws into it.
static RushlightGlTexture new_target(GLuint *framebuffer) {
    RushlightGlTexture texture = {0, RUSHLIGHT_GL_FORMAT_RGBA8};
    glGenTextures(1, &texture.name);
    glBindTexture(GL_TEXTURE_2D, texture.name);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, WIDTH, HEIGHT, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
    glGenFramebuffers(1, framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, *framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture.name, 0);
    return texture;
}

// Stands in for a game's sprites. As is usual in OpenGL, the bottom row comes first.
static void fill(RushlightRect rect, float red, float green, float blue) {
    glEnable(GL_SCISSOR_TEST);
    glScissor(rect.x, HEIGHT - rect.y - rect.height, rect.width, rect.height);
    glClearColor(red, green, blue, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    glDisable(GL_SCISSOR_TEST);
}

int main(int count, char **arguments) {
    int frames_left = -1;
    if (count > 1) sscanf(arguments[1], "--frames=%d", &frames_left);
    glfwInit();
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    GLFWwindow *window = glfwCreateWindow(WIDTH, HEIGHT, "rushlight", NULL, NULL);
    glfwMakeContextCurrent(window);

    RushlightRenderer *renderer;
    RushlightWorld *world;
    check(rushlight_renderer_create_gl(load, &renderer));
    check(rushlight_world_create(&world));
    RushlightSettings settings = rushlight_settings_default();
    settings.ambient = rushlight_hex(0x1e223c);
    check(rushlight_set_settings(world, &settings));

    GLuint of_art, of_lit;
    RushlightGlTexture art = new_target(&of_art), lit = new_target(&of_lit);
    RushlightView view = rushlight_view_default(WIDTH, HEIGHT);
    while (!glfwWindowShouldClose(window) && frames_left-- != 0) {
        check(rushlight_clear(world));
        glBindFramebuffer(GL_FRAMEBUFFER, of_art);
        fill((RushlightRect){0, 0, WIDTH, HEIGHT}, 0.78f, 0.75f, 0.67f);
        for (size_t at = 0; at < sizeof CRATES / sizeof *CRATES; at++) {
            fill(CRATES[at], 0.55f, 0.36f, 0.2f);
            RushlightOccluder crate = rushlight_occluder_default();
            crate.rect = CRATES[at];
            check(rushlight_add_occluder(world, &crate));
        }
        double x, y;
        glfwGetCursorPos(window, &x, &y);
        RushlightLight lamp = rushlight_light_default();
        lamp.position = (RushlightVec2){x, y};
        lamp.color = rushlight_hex(0xffc882);
        lamp.reach = 400;
        lamp.radius = 12;
        check(rushlight_add_light(world, &lamp));
        check(rushlight_apply_gl(renderer, world, &view, art, lit, true));

        int width, height;
        glfwGetFramebufferSize(window, &width, &height);
        glBindFramebuffer(GL_READ_FRAMEBUFFER, of_lit);
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
        glBlitFramebuffer(0, 0, WIDTH, HEIGHT, 0, 0, width, height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
        glfwSwapBuffers(window);
        glfwPollEvents();
    }
    rushlight_renderer_destroy(renderer);
    rushlight_world_destroy(world);
    glfwTerminate();
    return 0;
}
