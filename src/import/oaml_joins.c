/* How an oaml track starts, and goes from clip to clip: Next, playlists, transitions and rules. */
#include "import/oaml_writer.h"

/* oaml holds a tension that has run out for this long. */
#define TENSION_LINGER "5s"

static const char *joined(Arena *arena, const char *first, const char *separator, const char *second)
{
    return *first && *second ? arena_format(arena, "%s%s%s", first, separator, second) : *first ? first : second;
}

static void write_option(Writer *writer, const OamlChoice *choice, const char *when)
{
    Arena *arena = writer->arena;
    const char *weight = output_number(arena, choice->weight);
    if (*when == '\0') {
        output_line(&writer->output, "%s = %s", choice->clip->name, weight);
    } else if (choice->weight == 1) {
        output_line(&writer->output, "%s { When = %s }", choice->clip->name, when);
    } else {
        output_line(&writer->output, "%s { Weight = %s; When = %s }", choice->clip->name, weight, when);
    }
}

/* Returns the condition that none of the track's conditional clips is due. */
static const char *write_conditional_options(Writer *writer, const OamlTrack *track)
{
    const char *none_due = "";
    EACH_CLIP(clip, track) {
        if (clip->role == ROLE_CONDITIONAL) {
            const char *due = condition_text(writer->arena, clip);
            write_option(writer, &(OamlChoice){clip, 1, true}, due);
            none_due = joined(writer->arena, none_due, " and ", arena_format(writer->arena, "not (%s)", due));
        }
    }
    return none_due;
}

static bool has_conditional(const OamlTrack *track)
{
    bool found = false;
    EACH_CLIP(clip, track) {
        found |= clip->role == ROLE_CONDITIONAL;
    }
    return found;
}

void write_next(Writer *writer, const OamlTrack *track, const OamlClip *clip)
{
    const bool by_next = has_conditional(track) && !interrupts_by_rule(writer);
    OamlChoices choices;
    oaml_followers(track, clip, &choices);
    const bool just_loops = choices.count == 1 && choices.items[0].clip == clip;
    if (!by_next && (choices.count == 0 || just_loops || clip->role == ROLE_CONDITIONAL)) {
        return;
    }
    if (!by_next && choices.count == 1 && !choices.items[0].tested) {
        output_line(&writer->output, "Next = %s", choices.items[0].clip->name);
        return;
    }
    output_open(&writer->output, "Next");
    const char *calm = by_next ? write_conditional_options(writer, track) : "";
    for (const OamlChoice *choice = choices.items; choice < choices.items + choices.count; choice++) {
        const char *own = choice->tested ? condition_text(writer->arena, choice->clip) : "";
        if (choice->weight > 0) {
            write_option(writer, choice, joined(writer->arena, own, " and ", calm));
        }
    }
    output_close(&writer->output);
}

/* A playlist cannot test conditions, so it holds the loops for the lowest main_loop that has any, from 0 up. */
static void keep_first_openers(Writer *writer, OamlChoices *openers)
{
    double lowest = -1;
    for (uint32_t i = 0; i < openers->count; i++) {
        const OamlClip *clip = openers->items[i].clip;
        const bool at_once = !openers->items[i].tested || oaml_holds_at(clip, 0);
        const double from = at_once ? 0 : clip->value.value + (clip->comparison.value == OAML_GREATER);
        lowest = from >= 0 && (lowest < 0 || from < lowest) ? from : lowest;
    }
    OamlChoices kept = {0};
    const OamlClip *left_out = NULL;
    for (uint32_t i = 0; i < openers->count; i++) {
        if (!openers->items[i].tested || oaml_holds_at(openers->items[i].clip, lowest)) {
            kept.items[kept.count++] = openers->items[i];
        } else if (!left_out) {
            left_out = openers->items[i].clip;
        }
    }
    if (left_out && kept.count > 0) {
        diagnose_warning(
            writer->diagnostics, left_out->condition.place, "not-imported",
            "the track always opens with a clip for main_loop %d, and heeds main_loop from its second clip "
            "on; to open with this one, ask for %s",
            (int)lowest, left_out->name);
        *openers = kept;
    }
}

void write_playlist(Writer *writer, const OamlTrack *track)
{
    OamlChoices openers;
    oaml_openers(track, &openers);
    if (openers.count == 1) {
        return;
    }
    keep_first_openers(writer, &openers);
    const char *items = "";
    for (uint32_t i = 0; i < openers.count; i++) {
        items = joined(writer->arena, items, ", ", openers.items[i].clip->name);
    }
    output_line(&writer->output, "%s { Items = %s; Order = shuffle }", track->name, items);
}

static double first_set(OamlNumber first, OamlNumber second, OamlNumber third)
{
    if (first.value > 0 || second.value > 0) {
        return first.value > 0 ? first.value : second.value;
    }
    return third.value;
}

static void write_interruption(Writer *writer, const OamlTrack *track, const OamlClip *from, const OamlClip *to)
{
    const int bars = from->bpm.value > 0 && from->beats_per_bar.value > 0 ? (int)from->movement_bars.value : 0;
    const char *at = bars > 1 ? arena_format(writer->arena, "%d bars", bars) : "bar";
    output_line(&writer->output, "| %s | %s | %s | %.0fms | %.0fms | start |", from->name, to->name,
                bars > 0 ? at : "now", first_set(to->crossfade_out, from->crossfade_out, track->crossfade_out),
                first_set(to->crossfade_in, from->crossfade_in, track->crossfade_in));
}

void write_transitions(Writer *writer, const OamlTrack *track)
{
    OamlChoices openers;
    oaml_openers(track, &openers);
    const char *faded = "";
    EACH_CLIP(clip, track) {
        bool opens = false;
        for (uint32_t i = 0; i < openers.count; i++) {
            opens |= openers.items[i].clip == clip;
        }
        if (opens && clip->fade_in.value > 0) {
            output_line(&writer->output, "| none | %s | | | %.0fms | |", clip->name, clip->fade_in.value);
        } else if (opens && track->fade_in.value > 0) {
            faded = joined(writer->arena, faded, ", ", clip->name);
        }
    }
    if (*faded) {
        output_line(&writer->output, "| none | %s | | | %.0fms | |", faded, track->fade_in.value);
    }
    EACH_CLIP(from, track) {
        EACH_CLIP(to, track) {
            if (interrupts_by_rule(writer) && from != to &&
                (from->role == ROLE_CONDITIONAL || to->role == ROLE_CONDITIONAL)) {
                write_interruption(writer, track, from, to);
            }
        }
    }
}

void write_rules(Writer *writer, const OamlTrack *track)
{
    EACH_CLIP(clip, track) {
        if (clip->role != ROLE_CONDITIONAL) {
            continue;
        }
        if (!interrupts_by_rule(writer)) {
            diagnose_warning(writer->diagnostics, clip->place, "not-imported",
                             "this conditional clip comes and goes at the ends of clips, where oaml interrupts; to "
                             "interrupt whatever plays, write a rule with Interrupt = %s",
                             clip->name);
            continue;
        }
        output_line(&writer->output, "%s { When = %s; Interrupt = %s%s }",
                    claim_name(writer->arena, &writer->names, "interruption"), condition_text(writer->arena, clip),
                    clip->name, clip->condition.value == OAML_TENSION ? "; Linger = " TENSION_LINGER : "");
    }
}
