/* Reads vibes and loadouts. */
#include "compile/stages.h"

static void settle_distances(Compiler *compiler, const Reading *reading, Vibe *vibe)
{
    if (vibe->from && !given(reading, &vibe->near)) {
        vibe->near = fixed_value(compiler, vibe->from->far / FAR_OVER_NEAR);
    }
    const double near = usual_bounds(vibe->near, 0).least;
    if (vibe->far && usual_bounds(vibe->far, 0).most <= near) {
        report_near_beyond_far(compiler, vibe->far->place, near);
    }
}

static void read_all_phrases(const Reading *reading, VibeDraft *draft)
{
    Compiler *compiler = reading->compiler;
    Vibe *vibe = &draft->vibe;
    read_phrases(compiler, draft->empty_phrases, NULL, &vibe->empty_phrases);
    SpokenFor empty = {0};
    for (uint32_t index = 0; index < vibe->empty_phrases.count; index++) {
        const Phrase *phrase = &vibe->empty_phrases.items[index];
        for (uint32_t layer = 0; layer < phrase->layer_count; layer++) {
            speak_for(compiler, &empty, phrase->layers[layer].clip);
        }
    }
    const uint32_t mistakes = compiler->mistakes;
    read_phrases(compiler, draft->phrases, &empty, &vibe->phrases);
    read_phrases(compiler, draft->phrase, &empty, &vibe->phrases);
    if (vibe->phrases.count == 0 && compiler->mistakes == mistakes) {
        report_missing(reading, "Phrases");
    }
}

void read_vibe(Compiler *compiler, Definition *definition)
{
    Reading reading;
    VibeDraft draft;
    read_definition(&reading, compiler, definition, &draft);
    Vibe *vibe = &draft.vibe;
    vibe->piece.playable = *definition->playable;
    vibe->piece.fade_time = vibe->piece.fade_time ? vibe->piece.fade_time : compiler->default_fade_time;
    if (draft.harmony) {
        HarmonyChange *change = ARENA_NEW(compiler->arena, HarmonyChange);
        change->harmony = draft.harmony;
        vibe->piece.harmonies = change;
        vibe->piece.harmony_count = 1;
    }
    settle_distances(compiler, &reading, vibe);
    read_all_phrases(&reading, &draft);
    *(Vibe *)definition->playable = *vibe;
}

void read_loadouts(Compiler *compiler)
{
    Bank *bank = compiler->bank;
    Loadout *loadouts = ARENA_ARRAY(compiler->arena, Loadout, compiler->loadouts.count);
    bank->loadouts = loadouts;
    bank->loadout_count = compiler->loadouts.count;
    for (uint32_t index = 0; index < bank->loadout_count; index++) {
        Reading reading;
        read_definition(&reading, compiler, &compiler->loadouts.items[index], &loadouts[index]);
        loadouts[index].named = compiler->loadouts.items[index].named;
    }
}
