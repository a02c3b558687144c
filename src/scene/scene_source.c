/* Loads the text of scenes and points files. */
#include "scene/scene_source.h"

#include "base/path.h"
#include "syntax/text.h"

/* Places hold offsets of 32 bits. */
#define LARGEST_FILE ((size_t)INT32_MAX)

const Source *scene_source_load(Scene *scene, const char *path, Place named_at)
{
    Source *source = ARENA_NEW(&scene->arena, Source);
    source->path = path;
    source->folder = path_folder(&scene->arena, path);
    const Place whole_file = {.source = source};
    char *text = NULL;
    size_t size = 0;
    const ReadResult result = file_read_all(scene->files, path, LARGEST_FILE, &scene->arena, &text, &size);
    if (result != READ_OK) {
        diagnose_error(&scene->diagnostics, named_at.source ? named_at : whole_file,
                       result == READ_MISSING ? "missing-file" : "unreadable-file", "'%s' %s", path,
                       read_result_text(result));
        return NULL;
    }
    const Encoding encoding = text_encoding((Span){text, text + size});
    if (encoding != ENCODING_BYTES) {
        diagnose_error(&scene->diagnostics, whole_file, "encoding", "this file is %s; save it as UTF-8 text",
                       encoding == ENCODING_UTF16 ? "UTF-16" : "not text");
        return NULL;
    }
    source->text = text;
    source->size = (uint32_t)text_straighten_quotes(text, text_tidy(text, size));
    return source;
}

const Source *scene_source_typed(Scene *scene, const char *text)
{
    const size_t size = strlen(text);
    char *copy = arena_text(&scene->arena, text, size);
    Source *source = ARENA_NEW(&scene->arena, Source);
    *source = (Source){.path = TYPED_PATH, .folder = ".", .text = copy};
    source->size = (uint32_t)text_straighten_quotes(copy, text_tidy(copy, size));
    return source;
}

bool source_next_line(Place *line)
{
    const Source *source = line->source;
    const uint32_t start = line->line == 0 ? 0 : line->offset + line->length + 1;
    if (start >= source->size) {
        return false;
    }
    const char *end = span_find((Span){source->text + start, source->text + source->size}, '\n');
    *line = (Place){source, line->line + 1, start, (uint32_t)(end - source->text) - start};
    return true;
}
