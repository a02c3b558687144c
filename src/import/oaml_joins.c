/* How an oaml track starts, and goes from clip to clip: Next, playlists and rules. */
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

void write_choices(Writer *writer, const OamlChoices *choices, const char *also_when)
{
    for (const OamlChoice *choice = choices->items; choice < choices->items + choices->count; choice++) {
        const char *own = choice->tested ? condition_text(writer->arena, choice->tested) : "";
        if (choice->weight > 0) {
            write_option(writer, choice, joined(writer->arena, own, " and ", also_when));
        }
    }
}

static bool interrupts_by_next(const Writer *writer, const OamlTrack *track)
{
    return oaml_count_role(track, ROLE_CONDITIONAL) > 0 && !interrupts_by_rule(writer);
}

/* A song that is its whole track repeats by itself, and a pool's songs follow each other by themselves. But a group's
 * playlist would move on to another track. */
bool has_next(const Writer *writer, const OamlTrack *track, const OamlClip *clip)
{
    if (interrupts_by_next(writer, track)) {
        return true;
    }
    OamlChoices choices;
    oaml_followers(track, clip, &choices);
    if (clip->role == ROLE_CONDITIONAL || choices.count == 0) {
        return false;
    }
    const char *follower = choices.items[0].name;
    const bool repeats = follower == clip->name && (follower == track->name || oaml_count_role(track, ROLE_INTRO) == 1);
    const bool stays_in_pool = follower == track->pool && clip->role == ROLE_LOOP;
    return choices.count > 1 || track->groups.count > 0 || !(repeats || stays_in_pool);
}

void write_next(Writer *writer, const OamlTrack *track, const OamlClip *clip)
{
    if (!has_next(writer, track, clip)) {
        return;
    }
    const bool by_next = interrupts_by_next(writer, track);
    OamlChoices choices;
    oaml_followers(track, clip, &choices);
    if (!by_next && choices.count == 1 && !choices.items[0].tested) {
        output_line(&writer->output, "Next = %s", choices.items[0].name);
        return;
    }
    output_open(&writer->output, "Next");
    write_choices(writer, &choices, by_next ? write_conditional_options(writer, track) : "");
    output_close(&writer->output);
}

void open_playlist(Writer *writer, const char *name)
{
    output_open(&writer->output, name);
    output_open(&writer->output, "Items");
}

void close_playlist(Writer *writer)
{
    output_close(&writer->output);
    output_close(&writer->output);
}

static void write_playlist(Writer *writer, const char *name, const OamlChoices *items)
{
    open_playlist(writer, name);
    write_choices(writer, items, "");
    close_playlist(writer);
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
