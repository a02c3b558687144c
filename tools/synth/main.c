/* segue-synth: makes the audio of the example games. */
#include "material/material.h"

#include <stdio.h>
#include <string.h>

typedef struct {
    const char *game;
    void (*make)(const char *folder);
} Maker;

static const Maker makers[] = {
    {"stems", make_stems},       {"two_worlds", make_two_worlds}, {"boss", make_boss},   {"space", make_space},
    {"marsh", make_marsh_music}, {"marsh", make_marsh_world},     {"wilds", make_wilds},
};

static int usage(void)
{
    (void)fputs("usage: segue-synth FOLDER [stems|two_worlds|boss|space|marsh|wilds]\n", stderr);
    return 2;
}

int main(int argc, char **argv)
{
    if (argc < 2 || argc > 3 || argv[1][0] == '-' || argv[1][0] == '\0') {
        return usage();
    }
    bool made = false;
    for (const Maker *maker = makers; maker < makers + COUNT_OF(makers); maker++) {
        if (argc == 3 && strcmp(argv[2], maker->game) != 0) {
            continue;
        }
        char folder[LONGEST_PATH];
        (void)snprintf(folder, sizeof folder, "%s/%s", argv[1], maker->game);
        maker->make(folder);
        made = true;
    }
    return made ? 0 : usage();
}
