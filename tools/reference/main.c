/* Writes the language reference and the editor grammars into a checkout; with --check, fails if they are stale. */
#include "writers.h"

#include <stdlib.h>
#include <string.h>

#define PATH_SIZE 4096

static const struct {
    const char *path;
    void (*write)(FILE *file);
} outputs[] = {
    {"docs/reference.md", write_manual},
    {"grammar/segue.tmLanguage.json", write_textmate},
    {"grammar/segue.vim", write_vim},
};

static bool same_bytes(FILE *one, FILE *other)
{
    int byte = 0;
    do {
        byte = fgetc(one);
        if (byte != fgetc(other)) {
            return false;
        }
    } while (byte != EOF);
    return true;
}

static bool is_current(FILE *committed, void (*write)(FILE *file))
{
    FILE *fresh = tmpfile();
    if (!fresh) {
        return false;
    }
    write(fresh);
    rewind(fresh);
    const bool same = same_bytes(committed, fresh);
    fclose(fresh);
    return same;
}

int main(int count, char **arguments)
{
    const bool checking = count == 3 && strcmp(arguments[1], "--check") == 0;
    if (count != 2 + checking) {
        fputs("usage: reference [--check] PROJECT_FOLDER\n", stderr);
        return 2;
    }
    int status = EXIT_SUCCESS;
    for (size_t index = 0; index < COUNT_OF(outputs); index++) {
        char path[PATH_SIZE];
        snprintf(path, sizeof path, "%s/%s", arguments[count - 1], outputs[index].path);
        FILE *file = fopen(path, checking ? "rb" : "wb");
        if (file && !checking) {
            outputs[index].write(file);
        } else if (file && !is_current(file, outputs[index].write)) {
            fprintf(stderr, "%s does not match the schema; run `meson compile -C build reference`\n", path);
            status = EXIT_FAILURE;
        }
        if (!file || fclose(file) != 0) {
            perror(path);
            status = EXIT_FAILURE;
        }
    }
    return status;
}
