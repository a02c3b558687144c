/* Shares out the voices that can be heard at once. Music is outside the count. */
#include "seq/state.h"

/* A loop must be clearly louder to take a voice, or two would keep trading places. */
#define LOOP_MARGIN     1.4F
#define ONE_SHOT_MARGIN 1.02F
/* The mixer's voices that stolen ones, still fading, may never use up. */
#define KEPT_FOR_MUSIC (MAX_DECKS * MAX_STEMS)

/* One that is fading in counts at the level that it will reach, or it could never begin. */
static float strength(const Seq *seq, const Voice *voice)
{
    const Envelope *envelope = &voice->sounding.envelope;
    const float level = envelope->goal > envelope->end ? envelope->goal : envelope->end;
    return voice->loudness * level * seq->stage->buses[voice->bus].reach;
}

static bool is_paused(const Seq *seq, const Voice *voice)
{
    return bus_is_frozen(seq, voice->bus);
}

static bool outranks(const Seq *seq, const Voice *voice, const Voice *other, float margin)
{
    if (is_paused(seq, voice) != is_paused(seq, other)) {
        return is_paused(seq, other);
    }
    if (voice->priority != other->priority) {
        return voice->priority > other->priority;
    }
    return strength(seq, voice) > strength(seq, other) * margin;
}

static Voice *weakest(Seq *seq)
{
    Audible *audible = &seq->audible;
    if (audible->weakest == NULL || audible->ranked_at != seq->now) {
        audible->weakest = audible->voices[0];
        audible->ranked_at = seq->now;
        for (uint32_t index = 1; index < audible->count; index++) {
            if (outranks(seq, audible->weakest, audible->voices[index], 1)) {
                audible->weakest = audible->voices[index];
            }
        }
    }
    return audible->weakest;
}

static void steal(Seq *seq, Voice *voice)
{
    voice_fall_silent(seq, voice, SMOOTHING_STEPS);
    voice->starved = true;
    voice->dropped = voice->tape.loop_end == 0 && !is_paused(seq, voice);
    instance_wake(seq, voice->instance);
}

static bool make_room(Seq *seq, const Voice *voice)
{
    if (seq->audible.count >= seq->bank->voices) {
        Voice *victim = weakest(seq);
        if (!outranks(seq, voice, victim, voice->tape.loop_end == 0 ? ONE_SHOT_MARGIN : LOOP_MARGIN)) {
            return false;
        }
        steal(seq, victim);
    }
    return mixer_stats(seq->mixer).voices < MIXER_VOICES - KEPT_FOR_MUSIC;
}

bool audible_claim(Seq *seq, Voice *voice)
{
    Audible *audible = &seq->audible;
    if (!voice->music) {
        if (!make_room(seq, voice)) {
            return false;
        }
        voice->heard_index = (uint16_t)audible->count;
        audible->voices[audible->count++] = voice;
        audible->weakest = NULL;
    }
    if (voice->instance != NULL) {
        voice->instance->play->heard_voices++;
    }
    audible->with_music++;
    bus_count_voice(seq, voice->bus, 1);
    return true;
}

void audible_leave(Seq *seq, Voice *voice)
{
    Audible *audible = &seq->audible;
    if (!voice->music) {
        Voice *last = audible->voices[--audible->count];
        audible->voices[voice->heard_index] = last;
        last->heard_index = voice->heard_index;
        audible->weakest = NULL;
        seq->next_changed |= CHANGED_VOICES;
    }
    if (voice->instance != NULL) {
        voice->instance->play->heard_voices--;
    }
    audible->with_music--;
    bus_count_voice(seq, voice->bus, -1);
}

void audible_shed(Seq *seq)
{
    while (seq->audible.count > seq->bank->voices) {
        steal(seq, weakest(seq));
    }
}
