/* Which clips oaml may play first, and after each one. */
#include "import/oaml.h"

uint32_t oaml_count_role(const OamlTrack *track, OamlRole role)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < track->clip_count; i++) {
        count += track->clips[i].role == role;
    }
    return count;
}

/* The step of the play order that comes after `step`, passing over gaps, and going round at the end. */
static double next_step(const OamlTrack *track, double step)
{
    double first = 0;
    double next = 0;
    for (uint32_t i = 0; i < track->clip_count; i++) {
        const double order = track->clips[i].play_order.value;
        if (track->clips[i].role == ROLE_LOOP) {
            first = first == 0 || order < first ? order : first;
            next = order > step && (next == 0 || order < next) ? order : next;
        }
    }
    return next == 0 ? first : next;
}

bool oaml_needs_pool(const OamlTrack *track)
{
    const double first = next_step(track, 0);
    return oaml_count_role(track, ROLE_LOOP) > 1 && (!track->ordered || next_step(track, first) == first);
}

/* A step of 0 is any. A sole loop ignores its condition. */
static void add_clips(const OamlTrack *track, OamlRole role, double step, OamlChoices *choices)
{
    const bool testing = role == ROLE_LOOP && oaml_count_role(track, ROLE_LOOP) > 1;
    for (uint32_t i = 0; i < track->clip_count; i++) {
        const OamlClip *clip = &track->clips[i];
        if (clip->role == role && (step == 0 || clip->play_order.value == step)) {
            choices->items[choices->count++] =
                (OamlChoice){clip->name, 1, testing && clip->condition.value == OAML_MAIN_LOOP ? clip : NULL};
        }
    }
}

void oaml_pool(const OamlTrack *track, OamlChoices *choices)
{
    choices->count = 0;
    add_clips(track, ROLE_LOOP, 0, choices);
}

static void add_loops(const OamlTrack *track, double after_step, OamlChoices *choices)
{
    if (track->pool) {
        choices->items[choices->count++] = (OamlChoice){track->pool, 1, NULL};
    } else {
        add_clips(track, ROLE_LOOP, track->ordered ? next_step(track, after_step) : 0, choices);
    }
}

/* Chance clips are tried in turn, and the ordinary loops share what is left. The weights are percentages. */
static void add_chances(const OamlTrack *track, OamlChoices *choices)
{
    const uint32_t loops = choices->count;
    double left = 100;
    for (uint32_t i = 0; i < track->clip_count; i++) {
        const OamlClip *clip = &track->clips[i];
        if (clip->role == ROLE_CHANCE) {
            const double weight = clip->chance.value < 100 ? left * clip->chance.value / 100 : left;
            choices->items[choices->count++] = (OamlChoice){clip->name, weight, NULL};
            left -= weight;
        }
    }
    for (uint32_t i = 0; i < loops && choices->count > loops; i++) {
        choices->items[i].weight = left / loops;
    }
}

void oaml_followers(const OamlTrack *track, const OamlClip *clip, OamlChoices *choices)
{
    choices->count = 0;
    add_loops(track, clip->role == ROLE_LOOP ? clip->play_order.value : 0, choices);
    if (clip->role != ROLE_CHANCE || choices->count == 0) {
        add_chances(track, choices);
    }
}

void oaml_openers(const OamlTrack *track, OamlChoices *choices)
{
    choices->count = 0;
    add_clips(track, ROLE_INTRO, 0, choices);
    if (choices->count == 0) {
        add_loops(track, 0, choices);
    }
    for (OamlRole role = ROLE_CHANCE; role <= ROLE_CONDITIONAL && choices->count == 0; role++) {
        add_clips(track, role, 0, choices);
    }
}

void oaml_first_clips(const OamlTrack *track, OamlChoices *choices)
{
    oaml_openers(track, choices);
    if (choices->items[0].name == track->pool) {
        oaml_pool(track, choices);
    }
}
