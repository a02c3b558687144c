/* Checks that a time in beats or bars has a tempo to go by. */
#include "compile/stages.h"

static bool is_in_beats(const Value *term)
{
    bool found = term->unit == UNIT_BEATS || term->unit == UNIT_BARS;
    for (uint32_t index = 0; term->form == FORM_CHOICE && index < term->count; index++) {
        found |= is_in_beats(&term->options[index]);
    }
    return found;
}

void note_beats(const Setting *setting, const Value *term)
{
    Compiler *compiler = setting->compiler;
    const BlockSpec *block = setting->block;
    if (!setting->type->varies || !is_in_beats(term)) {
        return;
    }
    if (block == &vibe_block || block == &loadout_block || block == &treatment_block) {
        MISTAKE(compiler, term->place, "no-tempo", "this is in beats or bars, but a vibe has no tempo; use seconds");
    } else if (block != &song_block && block != &event_block && block != &bgm_block && block != &transition_block) {
        *APPEND(compiler->scratch, compiler->beat_places, compiler->beat_place_count) = term->place;
    }
}

void check_beats(Compiler *compiler, const Value *time, Landmarks landmarks)
{
    for (const Value *term = time; term && !landmarks.tempo; term = term->next) {
        if (is_in_beats(term)) {
            report_no_tempo(compiler, term->place, landmarks.name);
        }
    }
}

void report_no_tempo(Compiler *compiler, Place place, const char *song)
{
    MISTAKE(compiler, place, "no-tempo", "this is in beats or bars, but %s %s Tempo; add one, or use seconds",
            song ? song : "no song", song ? "has no" : "has a");
}

static void check_piece(Compiler *compiler, const Piece *piece)
{
    const Landmarks own = landmarks_of(compiler, &piece->playable);
    check_beats(compiler, piece->fade_time, own);
    check_beats(compiler, piece->fade_in, own);
    check_beats(compiler, piece->fade_out, own);
    const Song *song = piece->playable.kind == PLAY_SONG ? (const Song *)piece : NULL;
    for (uint32_t index = 0; song && index < song->event_count; index++) {
        check_beats(compiler, song->events[index].fade_time, own);
    }
}

void settle_beats(Compiler *compiler)
{
    Bank *bank = compiler->bank;
    for (uint32_t index = 0; index < compiler->playables.count; index++) {
        const Playable *playable = compiler->playables.items[index].playable;
        if (playable->kind == PLAY_SONG || playable->kind == PLAY_VIBE) {
            check_piece(compiler, (const Piece *)playable);
        }
    }
    for (uint32_t index = 0; index < compiler->song_count && !bank->first_tempo; index++) {
        bank->first_tempo = compiler->songs[index]->song.tempo.spans;
    }
    const Landmarks anywhere = landmarks_anywhere(compiler);
    for (uint32_t index = 0; index < compiler->beat_place_count && !anywhere.tempo; index++) {
        report_no_tempo(compiler, compiler->beat_places[index], NULL);
    }
}
