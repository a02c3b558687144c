/* oaml's fades between clips: transitions for silence and interruptions, and curves where one clip follows another. */
#include "import/oaml_writer.h"

static double first_set(OamlNumber first, OamlNumber second)
{
    return first.value > 0 ? first.value : second.value;
}

/* Rather than by a rule's interruption. */
static bool takes_turns(const Writer *writer, const OamlClip *clip)
{
    return clip->role != ROLE_CONDITIONAL || !interrupts_by_rule(writer);
}

static bool can_follow_another(const Writer *writer, const OamlTrack *track, const OamlClip *clip)
{
    bool has_fellow = false;
    EACH_CLIP(other, track) {
        has_fellow |= other != clip && takes_turns(writer, other);
    }
    return has_fellow && clip->role != ROLE_INTRO && takes_turns(writer, clip);
}

static bool is_eligible_whenever(const OamlClip *other, const OamlClip *clip)
{
    return other->condition.value != OAML_MAIN_LOOP ||
           (clip->condition.value == OAML_MAIN_LOOP && other->comparison.value == clip->comparison.value &&
            other->value.value == clip->value.value && other->upper_value.value == clip->upper_value.value);
}

/* By Next or by a playlist, either of which starts its age again. A song that simply loops does not. */
static bool can_follow_itself(const Writer *writer, const OamlTrack *track, const OamlClip *clip)
{
    if (clip->role == ROLE_CONDITIONAL) {
        return true;
    }
    bool is_offered = track->pool && clip->role == ROLE_LOOP;
    EACH_CLIP(other, track) {
        is_offered &= other == clip || other->role != ROLE_LOOP || !is_eligible_whenever(other, clip);
    }
    OamlChoices followers;
    oaml_followers(track, clip, &followers);
    for (uint32_t i = 0; i < followers.count; i++) {
        is_offered |= followers.items[i].name == clip->name && has_next(writer, track, clip);
    }
    return is_offered;
}

double follow_on_fade(const Writer *writer, const OamlTrack *track, const OamlClip *clip)
{
    const double fade = first_set(clip->crossfade_in, track->crossfade_in);
    return fade > 0 && can_follow_another(writer, track, clip) && !can_follow_itself(writer, track, clip) ? fade : 0;
}

void warn_of_lost_fades(const Writer *writer, const OamlTrack *track)
{
    const OamlClip *without_own = NULL;
    EACH_CLIP(clip, track) {
        if (!can_follow_another(writer, track, clip)) {
            continue;
        }
        without_own = clip->crossfade_in.value > 0 ? without_own : clip;
        if (first_set(clip->crossfade_in, track->crossfade_in) > 0 && can_follow_itself(writer, track, clip)) {
            diagnose_warning(writer->diagnostics, clip->place, "not-imported",
                             "this clip follows on from others at full level, since its xfadeIn would also fade it "
                             "each time it repeats");
        }
    }
    EACH_CLIP(clip, track) {
        if (without_own && takes_turns(writer, clip) && clip->crossfade_in.value > 0 &&
            clip->crossfade_in.value != track->crossfade_in.value) {
            diagnose_warning(writer->diagnostics, clip->crossfade_in.place, "not-imported",
                             "oaml lends this fade to a clip that follows on and has none, such as %s; give that an "
                             "xfadeIn of its own",
                             without_own->name);
        }
    }
}

static void write_interruption(Writer *writer, const OamlTrack *track, const OamlClip *from, const OamlClip *to,
                               bool fades_itself)
{
    const int bars = from->bpm.value > 0 && from->beats_per_bar.value > 0 ? (int)from->movement_bars.value : 0;
    const char *at = bars > 1 ? arena_format(writer->arena, "%d bars", bars) : "bar";
    const double out =
        to->crossfade_out.value > 0 ? to->crossfade_out.value : first_set(from->crossfade_out, track->crossfade_out);
    const double in =
        to->crossfade_in.value > 0 ? to->crossfade_in.value : first_set(from->crossfade_in, track->crossfade_in);
    output_line(&writer->output, "| %s | %s | %s | %.0fms | %.0fms | start |", from->name, to->name,
                bars > 0 ? at : "now", out, fades_itself ? 0 : in);
}

static void write_fade_from_silence(Writer *writer, const char *name, double milliseconds)
{
    if (milliseconds > 0) {
        output_line(&writer->output, "| none | %s | | | %.0fms | |", name, milliseconds);
    }
}

void write_transitions(Writer *writer, const OamlTrack *track)
{
    OamlChoices first;
    oaml_first_clips(track, &first);
    EACH_CLIP(clip, track) {
        for (uint32_t i = 0; i < first.count; i++) {
            if (first.items[i].name == clip->name) {
                write_fade_from_silence(writer, clip->name, first_set(clip->fade_in, track->fade_in));
            }
        }
    }
    if (!interrupts_by_rule(writer)) {
        return;
    }
    EACH_CLIP(to, track) {
        const bool fades_itself = follow_on_fade(writer, track, to) > 0;
        EACH_CLIP(from, track) {
            if (from != to && (from->role == ROLE_CONDITIONAL || to->role == ROLE_CONDITIONAL)) {
                write_interruption(writer, track, from, to, fades_itself);
            }
        }
    }
}
