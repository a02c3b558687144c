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
        output_line(&writer->output, "%s = %s", choice->name, weight);
    } else if (choice->weight == 1) {
        output_line(&writer->output, "%s { When = %s }", choice->name, when);
    } else {
        output_line(&writer->output, "%s { Weight = %s; When = %s }", choice->name, weight, when);
    }
}

/* Returns the condition that none of the track's conditional clips is due. */
static const char *write_conditional_options(Writer *writer, const OamlTrack *track)
{
    const char *none_due = "";
    EACH_CLIP(clip, track) {
        if (clip->role == ROLE_CONDITIONAL) {
            const char *due = condition_text(writer->arena, clip);
            write_option(writer, &(OamlChoice){clip->name, 1, clip}, due);
            none_due = joined(writer->arena, none_due, " and ", arena_format(writer->arena, "not (%s)", due));
        }
    }
    return none_due;
}

static void write_choices(Writer *writer, const OamlChoices *choices, const char *also_when)
{
    for (const OamlChoice *choice = choices->items; choice < choices->items + choices->count; choice++) {
        const char *own = choice->tested ? condition_text(writer->arena, choice->tested) : "";
        if (choice->weight > 0) {
            write_option(writer, choice, joined(writer->arena, own, " and ", also_when));
        }
    }
}

/* A song that is its whole track repeats by itself, and a pool's songs follow each other by themselves. */
static bool needs_no_next(const OamlTrack *track, const OamlClip *clip, const OamlChoices *choices)
{
    if (choices->count != 1) {
        return choices->count == 0;
    }
    const char *follower = choices->items[0].name;
    return (follower == track->name && follower == clip->name) || (follower == track->pool && clip->role == ROLE_LOOP);
}

void write_next(Writer *writer, const OamlTrack *track, const OamlClip *clip)
{
    const bool by_next = oaml_count_role(track, ROLE_CONDITIONAL) > 0 && !interrupts_by_rule(writer);
    OamlChoices choices;
    oaml_followers(track, clip, &choices);
    if (!by_next && (clip->role == ROLE_CONDITIONAL || needs_no_next(track, clip, &choices))) {
        return;
    }
    if (!by_next && choices.count == 1 && !choices.items[0].tested) {
        output_line(&writer->output, "Next = %s", choices.items[0].name);
        return;
    }
    output_open(&writer->output, "Next");
    write_choices(writer, &choices, by_next ? write_conditional_options(writer, track) : "");
    output_close(&writer->output);
}

static void write_playlist(Writer *writer, const char *name, const OamlChoices *items)
{
    output_open(&writer->output, name);
    output_open(&writer->output, "Items");
    write_choices(writer, items, "");
    output_close(&writer->output);
    output_close(&writer->output);
}

void write_playlists(Writer *writer, const OamlTrack *track)
{
    OamlChoices choices;
    oaml_openers(track, &choices);
    if (choices.count > 1) {
        write_playlist(writer, track->name, &choices);
    }
    if (track->pool) {
        oaml_pool(track, &choices);
        write_playlist(writer, track->pool, &choices);
    }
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
    EACH_CLIP(clip, track) {
        if (clip->fade_in.value > 0 && clip->role != ROLE_CONDITIONAL) {
            output_line(&writer->output, "| none | %s | | | %.0fms | |", clip->name, clip->fade_in.value);
        }
    }
    if (track->fade_in.value > 0) {
        output_line(&writer->output, "| none | %s | | | %.0fms | |", track->name, track->fade_in.value);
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
