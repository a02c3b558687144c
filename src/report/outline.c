/* Compiles a config for its names and places. */
#include "report/outline.h"

const Bank *outline_read(Compiled *compiled, const segue_desc *desc)
{
    compile_config(compiled, &(CompileRequest){.path = desc->config,
                                               .audio_folder = desc->audio_folder,
                                               .allocator = report_arena().allocator,
                                               .files = system_files()});
    return compiled->bank;
}

const char *playable_word(const Playable *playable)
{
    static const char *const words[] = {[PLAY_SOUND] = "sound", [PLAY_ROUTE] = "route",       [PLAY_SONG] = "song",
                                        [PLAY_VIBE] = "vibe",   [PLAY_PLAYLIST] = "playlist", [PLAY_RULE] = "rule"};
    return playable->is_layer ? "layer" : words[playable->kind];
}

const char *where_is(Arena *arena, Place place)
{
    return place_text(arena, place.source ? place.source->path : NULL, place.line);
}
