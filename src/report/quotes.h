/* The text of lines in the designer's files. */
#pragma once

#include "report/texts.h"
#include "scene/scene.h"

/* Ready to use once `texts` is set. Each file is read once. */
typedef struct {
    Texts *texts;
    const char *config, *stand_in; /* after a scene's `reload`, the first has the text of the second */
    Map files;
    struct QuotedFile *items;
    uint32_t count;
} Quotes;

/* For a notice that the scene has reloaded its config. */
void quotes_follow_reload(Quotes *quotes, const Scene *scene, const char *config, uint64_t frame, uint32_t rate);

/* With runs of spaces closed up. Empty if there is no such line. */
const char *quote_line(Quotes *quotes, const char *file, uint32_t line);
