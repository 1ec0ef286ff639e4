// What the C tests share. `cargo xtask bindings` builds and runs them.

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "rushlight.h"

#define CHECK(condition)                                                              \
    do {                                                                              \
        if (!(condition)) {                                                           \
            fprintf(stderr, "%s:%d: %s does not hold; the latest error is: %s\n",     \
                    __FILE__, __LINE__, #condition, rushlight_error_message());       \
            exit(1);                                                                  \
        }                                                                             \
    } while (0)

#define OK(call) CHECK((call) == RUSHLIGHT_STATUS_OK)

// The call must fail with this status, and with a message that holds this word.
#define FAILS(status, word, call) \
    CHECK((call) == RUSHLIGHT_STATUS_##status && strstr(rushlight_error_message(), word))

#define COUNT(array) (sizeof(array) / sizeof *(array))
#define VEC(x, y) ((RushlightVec2){(float)(x), (float)(y)})

static inline void save(const char *name, const void *bytes, size_t length) {
    FILE *file = fopen(name, "wb");
    CHECK(file && fwrite(bytes, 1, length, file) == length && fclose(file) == 0);
}

void render_everything(RushlightRenderer *renderer);
void test_bad_input(RushlightRenderer *renderer, const char *room);
void test_gameplay(const char *dungeon);
