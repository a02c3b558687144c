/* Moves a song's stems from one event's volumes to another's. */
#include "seq/state.h"

#include <math.h>

static const SongEvent *event_named(const Seq *seq, const Song *song, NameId id)
{
    for (uint32_t index = 1; index < song->event_count && id != seq->bank->events[0].id; index++) {
        if (song->events[index].named.id == id) {
            return &song->events[index];
        }
    }
    return &song->events[0];
}

static float stem_volume(const EventBlend *blend, uint32_t stem, float share)
{
    return share >= 1 ? blend->to[stem] : blend->from[stem] + (blend->to[stem] - blend->from[stem]) * share;
}

float blend_volume(const Deck *deck, const Voice *voice, float share)
{
    if (voice->stem < deck->song->stem_count) {
        return stem_volume(&deck->blend, voice->stem, share);
    }
    float loudest = 0;
    for (uint32_t stem = 0; stem < deck->song->stem_count; stem++) {
        loudest = fmaxf(loudest, stem_volume(&deck->blend, stem, share));
    }
    return loudest;
}

typedef struct {
    Tone tone;
    float volumes[MAX_STEMS];
} Goal;

/* Returns whether it differs from where the stems are heading. */
static bool read_goal(const Deck *deck, Reader *reader, Goal *goal)
{
    const EventBlend *blend = &deck->blend;
    goal->tone = tone_of(&blend->event->treatment, &reader->scope);
    bool differs = !tone_equal(&goal->tone, &blend->to_tone);
    for (uint32_t stem = 0; stem < deck->song->stem_count; stem++) {
        const Value *const *volumes = blend->event->volumes;
        goal->volumes[stem] = value_number(volumes != NULL ? volumes[stem] : NULL, &reader->scope, 1);
        differs |= goal->volumes[stem] != blend->to[stem];
    }
    return differs;
}

static void head_for(const Seq *seq, Deck *deck, const Goal *goal, Ticks delay, Ticks length)
{
    EventBlend *blend = &deck->blend;
    const Ticks clock = deck_clock(seq, deck);
    const float share = fade_level(&blend->share, clock);
    for (uint32_t stem = 0; stem < deck->song->stem_count; stem++) {
        blend->from[stem] = stem_volume(blend, stem, share);
        blend->to[stem] = goal->volumes[stem];
    }
    blend->from_tone = tone_between(&blend->from_tone, &blend->to_tone, share);
    blend->to_tone = goal->tone;
    blend->share = (Fade){0, 1, clock + delay, length, FADE_LINEAR};
}

void blend_begin(Seq *seq, Deck *deck)
{
    Reader reader = deck_reader(seq, deck);
    Goal goal = {0};
    deck->blend = (EventBlend){
        .event = event_named(seq, deck->song, seq->music.event), .share = fade_steady(1), .to_tone = TONE_NEUTRAL};
    read_goal(deck, &reader, &goal);
    head_for(seq, deck, &goal, 0, 0);
    deck->blend.share = fade_steady(1);
    deck->inputs |= CHANGED_UNREAD;
}

void blend_carry_on(const Seq *seq, Deck *deck, const Deck *before)
{
    const EventBlend *blend = &before->blend;
    const Ticks clock = deck_clock(seq, before);
    if (before->song->stem_count == deck->song->stem_count && blend->waiting == NULL &&
        fade_end(&blend->share) > clock) {
        memcpy(deck->blend.from, blend->from, sizeof(blend->from));
        deck->blend.from_tone = blend->from_tone;
        deck->blend.share = blend->share;
        deck->blend.share.start += deck_clock(seq, deck) - clock;
    }
}

void blend_change(Seq *seq, Deck *deck)
{
    EventBlend *blend = &deck->blend;
    const SongEvent *event = event_named(seq, deck->song, seq->music.event);
    if (!deck_has_begun(seq, deck, 0)) {
        blend_begin(seq, deck);
    } else if (event == blend->event) {
        blend->waiting = NULL;
    } else if (event != blend->waiting) {
        blend->waiting = event;
        blend->waiting_position = deck_next_point(seq, deck, event->at, 0);
    }
}

static bool is_due(const Seq *seq, const Deck *deck)
{
    return deck->blend.waiting != NULL && deck_time_to(seq, deck, deck->blend.waiting_position) < seq->step_ticks;
}

bool blend_is_busy(const Seq *seq, const Deck *deck)
{
    const EventBlend *blend = &deck->blend;
    return is_due(seq, deck) ||
           (fade_end(&blend->share) >= deck_clock(seq, deck) && !tone_equal(&blend->from_tone, &blend->to_tone));
}

Tone blend_update(Seq *seq, Deck *deck, Reader *reader)
{
    EventBlend *blend = &deck->blend;
    const Ticks clock = deck_clock(seq, deck);
    Goal goal = {0};
    if (is_due(seq, deck)) {
        blend->event = blend->waiting;
        blend->waiting = NULL;
        read_goal(deck, reader, &goal);
        const Value *fade_time = blend->event->fade_time != NULL ? blend->event->fade_time : deck->piece->fade_time;
        const Ticks delay = ticks_max(deck_time_to(seq, deck, blend->waiting_position), 0);
        head_for(seq, deck, &goal, delay, value_time(fade_time, &reader->scope, 0));
    } else if (read_goal(deck, reader, &goal)) {
        /* A curve or a reload has moved the goal. A fade that is running still ends when it would have. */
        head_for(seq, deck, &goal, 0, ticks_max(fade_end(&blend->share) - clock, QUICK_FADE));
    }
    return tone_between(&blend->from_tone, &blend->to_tone, fade_level(&blend->share, clock + seq->step_ticks));
}

void blend_rebind(Seq *seq, Deck *deck, const Stage *old, const Song *was)
{
    EventBlend *blend = &deck->blend;
    const EventBlend before = *blend;
    for (uint32_t stem = 0; stem < deck->song->stem_count; stem++) {
        blend->from[stem] = blend->to[stem] = 0;
        for (uint32_t earlier = 0; earlier < was->stem_count; earlier++) {
            if (was->stems[earlier].named.id == deck->song->stems[stem].named.id) {
                blend->from[stem] = before.from[earlier];
                blend->to[stem] = before.to[earlier];
            }
        }
    }
    tone_rebind(&blend->from_tone, old);
    tone_rebind(&blend->to_tone, old);
    blend->event = event_named(seq, deck->song, before.event->named.id);
    blend->waiting = NULL;
    blend_change(seq, deck);
}
