/* Keeps notices. */
#include "report/journal.h"

segue_notice notice_kept(Texts *texts, const segue_notice *notice)
{
    segue_notice kept = *notice;
    const char **members[] = {&kept.name,  &kept.text, &kept.emitter, &kept.file,        &kept.phrase,
                              &kept.layer, &kept.bus,  &kept.cause,   &kept.config_file, &kept.inputs};
    for (size_t i = 0; i < COUNT_OF(members); i++) {
        *members[i] = texts_keep(texts, *members[i]);
    }
    return kept;
}

void journal_add(Journal *journal, const segue_notice *notice)
{
    if (notice->kind == SEGUE_NOTICE_BEAT || notice->kind == SEGUE_NOTICE_BAR) {
        return;
    }
    segue_notice *slot = APPEND(journal->texts.arena, journal->notices, journal->count);
    for (; slot > journal->notices && slot[-1].frame > notice->frame; slot--) {
        slot[0] = slot[-1];
    }
    *slot = notice_kept(&journal->texts, notice);
}

const char *title_of(Arena *arena, const char *name, const char *phrase, const char *layer, const char *emitter)
{
    return arena_format(arena, "%s%s%s%s%s%s%s", or_empty(name), phrase ? ", phrase " : "", or_empty(phrase),
                        layer ? (phrase ? ", layer " : ".") : "", or_empty(layer), emitter ? " on " : "",
                        or_empty(emitter));
}
