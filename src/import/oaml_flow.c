/* Which clips oaml may play first, and after each one. */
#include "import/oaml.h"

static uint32_t count_role(const OamlTrack *track, OamlRole role)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < track->clip_count; i++) {
        count += track->clips[i].role == role;
    }
    return count;
}

bool oaml_holds_at(const OamlClip *clip, double value)
{
    switch ((int)clip->comparison.value) {
    case OAML_GREATER:
        return value > clip->value.value;
    case OAML_LESS:
        return value < clip->value.value;
    case OAML_RANGE:
        return value >= clip->value.value && value <= clip->upper_value.value;
    default:
        return value == clip->value.value;
    }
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

static void add_loops(const OamlTrack *track, double after_step, OamlChoices *choices)
{
    const double step = next_step(track, after_step);
    const bool several = count_role(track, ROLE_LOOP) > 1;
    for (uint32_t i = 0; i < track->clip_count; i++) {
        const OamlClip *clip = &track->clips[i];
        if (clip->role == ROLE_LOOP && (!track->ordered || clip->play_order.value == step)) {
            choices->items[choices->count++] =
                (OamlChoice){clip, 1, several && clip->condition.value == OAML_MAIN_LOOP};
        }
    }
}

/* How many of the choices are sure to be open whenever this one is, itself included. */
static uint32_t count_rivals(const OamlChoices *choices, const OamlChoice *choice)
{
    const OamlClip *clip = choice->clip;
    uint32_t count = 0;
    for (uint32_t i = 0; i < choices->count; i++) {
        const OamlClip *other = choices->items[i].clip;
        const bool alike = other->comparison.value == clip->comparison.value &&
                           other->value.value == clip->value.value &&
                           other->upper_value.value == clip->upper_value.value;
        const bool covers = clip->comparison.value == OAML_EQUAL && oaml_holds_at(other, clip->value.value);
        count += !choices->items[i].tested || (choice->tested && (alike || covers));
    }
    return count;
}

static void avoid_repeat(OamlChoices *choices, const OamlClip *clip)
{
    uint32_t at = 0;
    while (at < choices->count && choices->items[at].clip != clip) {
        at++;
    }
    if (at == choices->count || count_rivals(choices, &choices->items[at]) == 1) {
        return;
    }
    for (choices->count--; at < choices->count; at++) {
        choices->items[at] = choices->items[at + 1];
    }
}

/* Chance clips are tried in turn, and the ordinary loops share what is left. The weights are percentages. */
static void add_chances(const OamlTrack *track, OamlChoices *choices)
{
    const OamlChoices loops = *choices;
    double left = 100;
    for (uint32_t i = 0; i < track->clip_count; i++) {
        const OamlClip *clip = &track->clips[i];
        if (clip->role == ROLE_CHANCE) {
            const double weight = clip->chance.value < 100 ? left * clip->chance.value / 100 : left;
            choices->items[choices->count++] = (OamlChoice){clip, weight, false};
            left -= weight;
        }
    }
    for (uint32_t i = 0; i < loops.count && choices->count > loops.count; i++) {
        choices->items[i].weight = left / count_rivals(&loops, &loops.items[i]);
    }
}

void oaml_followers(const OamlTrack *track, const OamlClip *clip, OamlChoices *choices)
{
    choices->count = 0;
    add_loops(track, clip->role == ROLE_LOOP ? clip->play_order.value : 0, choices);
    avoid_repeat(choices, clip);
    if (clip->role != ROLE_CHANCE || choices->count == 0) {
        add_chances(track, choices);
    }
}

void oaml_openers(const OamlTrack *track, OamlChoices *choices)
{
    static const OamlRole preferred[] = {ROLE_INTRO, ROLE_LOOP, ROLE_CHANCE, ROLE_CONDITIONAL};
    choices->count = 0;
    for (size_t role = 0; role < COUNT_OF(preferred) && choices->count == 0; role++) {
        if (preferred[role] == ROLE_LOOP) {
            add_loops(track, 0, choices);
            continue;
        }
        for (uint32_t i = 0; i < track->clip_count; i++) {
            if (track->clips[i].role == preferred[role]) {
                choices->items[choices->count++] = (OamlChoice){&track->clips[i], 1, false};
            }
        }
    }
}
