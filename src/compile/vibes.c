/* Reads vibes and loadouts. */
#include "compile/stages.h"

static void settle_distances(Compiler *compiler, const Reading *reading, Vibe *vibe)
{
    if (vibe->from && !given(reading, &vibe->near)) {
        vibe->near = fixed_value(compiler, vibe->from->far / 5);
    }
    const double near = usual_bounds(vibe->near, 0).least;
    if (vibe->far && usual_bounds(vibe->far, 0).most <= near) {
        report_near_beyond_far(compiler, vibe->far->place, near);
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
    const uint32_t mistakes = compiler->mistakes;
    read_phrases(compiler, draft.phrases, &vibe->phrases);
    read_phrases(compiler, draft.phrase, &vibe->phrases);
    if (vibe->phrases.count == 0 && compiler->mistakes == mistakes) {
        report_missing(&reading, "Phrases");
    }
    read_phrases(compiler, draft.empty_phrases, &vibe->empty_phrases);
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
