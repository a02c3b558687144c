/* Takes a voice through its life: waiting, heard, unheard, finished. */
#include "seq/state.h"

#include <math.h>

/* -100 dB. */
#define INAUDIBLE 1e-5F
/* Lets the resampler ring out past a tape's last frame. */
#define RING_OUT_FRAMES 64

/* Mono sounds play by the hundred, so even unpitched they take the resampler that is several times faster. */
Tape tape_of(const Clip *clip)
{
    const bool pitched = clip->pitched || (clip->effect && clip->info.channels == 1);
    return (Tape){.asset = clip->asset, .until = TICKS_NEVER, .pitched = pitched};
}

bool tape_same_sound(const Tape *left, const Tape *right)
{
    return left->asset == right->asset && left->loop_start == right->loop_start && left->loop_end == right->loop_end &&
           left->overlap == right->overlap && left->side == right->side && left->tail == right->tail &&
           left->reverse == right->reverse && left->spread == right->spread && left->pitched == right->pitched;
}

static Ticks tape_end(const Tape *tape)
{
    const Ticks length = clip_length(asset_info(tape->asset));
    if (tape->loop_end == 0) {
        return ticks_min(length, tape->until);
    }
    return tape->passes == 0 ? tape->until : ticks_min(length + (tape->passes - 1) * tape_period(tape), tape->until);
}

/* The asset's own copy of the name, which outlives the bank. */
static const char *lasting_name(const Clip *clip)
{
    const char *path = asset_path(clip->asset);
    const size_t path_length = strlen(path);
    const size_t name_length = strlen(clip->name);
    const char *ending = path + (name_length < path_length ? path_length - name_length : 0);
    return strcmp(ending, clip->name) == 0 ? ending : path;
}

static void load(Voice *voice, const Clip *clip, const Tape *tape)
{
    asset_retain(tape->asset);
    voice->tape = *tape;
    voice->end = tape_end(tape);
    voice->file = lasting_name(clip);
}

Voice *voice_create(Seq *seq, Voice **list, const Clip *clip, const Tape *tape, BusIndex bus, Playhead playhead,
                    bool music)
{
    Voice *voice = take_sparing_music(&seq->voices, VOICES_FOR_MUSIC, music);
    if (voice == NULL) {
        return NULL;
    }
    *voice = (Voice){.playhead = playhead, .bus = bus, .mixed = NO_MIX_VOICE, .outgoing = NO_MIX_VOICE, .music = music};
    load(voice, clip, tape);
    while (*list != NULL) {
        list = &(*list)->next;
    }
    *list = voice;
    return voice;
}

Ticks voice_position(const Seq *seq, const Voice *voice)
{
    return playhead_at(&voice->playhead, bus_clock(seq, voice->bus), seq->frame_ticks);
}

static Ticks time_to(const Seq *seq, const Voice *voice, Ticks position)
{
    return playhead_reaches(&voice->playhead, position, seq->frame_ticks) - bus_clock(seq, voice->bus);
}

Ticks voice_time_to_begin(const Seq *seq, const Voice *voice)
{
    return time_to(seq, voice, voice->tape.from);
}

Ticks voice_time_to_end(const Seq *seq, const Voice *voice)
{
    return voice->end == TICKS_NEVER ? TICKS_NEVER : time_to(seq, voice, voice->end);
}

bool voice_prefetch(Seq *seq, const Voice *voice)
{
    const Ticks position = ticks_max(voice_position(seq, voice), voice->tape.from);
    return position >= voice->end || mixer_prefetch(seq->mixer, &voice->tape, position, voice->playhead.speed);
}

bool voice_is_audible(const Voice *voice)
{
    return voice->loudness > INAUDIBLE && !voice->sounding.muted;
}

static void release_outgoing(Seq *seq, Voice *voice)
{
    if (voice->outgoing != NO_MIX_VOICE) {
        mixer_release(seq->mixer, voice->outgoing, SMOOTHING_STEPS);
        voice->outgoing = NO_MIX_VOICE;
    }
}

static MixVoice give_up_mixed(Seq *seq, Voice *voice)
{
    const MixVoice mixed = voice->mixed;
    if (mixed != NO_MIX_VOICE) {
        audible_leave(seq, voice);
        voice->mixed = NO_MIX_VOICE;
    }
    return mixed;
}

void voice_fall_silent(Seq *seq, Voice *voice, uint32_t steps)
{
    release_outgoing(seq, voice);
    const MixVoice mixed = give_up_mixed(seq, voice);
    if (mixed != NO_MIX_VOICE) {
        mixer_release(seq->mixer, mixed, voice->mixed_at == seq->now ? 0 : steps);
    }
}

static void trace(Seq *seq, const Voice *voice, segue_notice_kind kind, Ticks delay, const char *text)
{
    if (seq->trace) {
        char emitter[EMITTER_LABEL_SIZE];
        segue_notice notice = voice_label(seq, voice, kind, emitter);
        notice.frame = frame_after(seq, delay);
        notice.text = text;
        notify(seq, &notice);
    }
}

static void enter_mixer(Seq *seq, Voice *voice)
{
    const Ticks position = voice_position(seq, voice);
    const bool midway = position > voice->tape.from + voice->playhead.speed;
    const Playable *played = voice->instance != NULL ? voice->instance->play->playable : &voice->deck->piece->playable;
    if (midway && !audio_ready(seq, &played->named, voice_prefetch(seq, voice))) {
        return;
    }
    voice->starved = !audible_claim(seq, voice);
    if (voice->starved) {
        voice->dropped = voice->tape.loop_end == 0;
        release_outgoing(seq, voice);
        return;
    }
    const VoiceStart start = {voice->tape,
                              position,
                              voice->playhead.speed,
                              voice->bus,
                              voice->sounding.envelope.start,
                              voice_controls(&voice->tape, &voice->sounding),
                              midway};
    voice->mixed = mixer_start(seq->mixer, &start);
    voice->mixed_at = seq->now;
    release_outgoing(seq, voice);
    if (voice->mixed == NO_MIX_VOICE) {
        audible_leave(seq, voice);
    }
}

void voice_set_envelope(Seq *seq, Voice *voice, const Envelope *envelope)
{
    voice->sounding.envelope = *envelope;
    const MixVoice mixed = voice->mixed != NO_MIX_VOICE ? voice->mixed : voice->outgoing;
    if (mixed != NO_MIX_VOICE) {
        const bool holds = envelope->hold > 0 && envelope->hold < seq->step_ticks;
        mixer_set_level(seq->mixer, mixed, envelope->end, holds ? (uint32_t)(envelope->hold / seq->frame_ticks) : 0);
    }
}

static bool same_controls(const Sounding *left, const Sounding *right)
{
    return left->placement.gain == right->placement.gain && left->placement.pan == right->placement.pan &&
           left->placement.width == right->placement.width && tone_equal(&left->tone, &right->tone);
}

static void adopt(Seq *seq, Voice *voice, const Sounding *sounding)
{
    const Ticks speed = speed_for_pitch(sounding->tone.pitch, seq->frame_ticks);
    const bool mixed = voice->mixed != NO_MIX_VOICE;
    if (speed != voice->playhead.speed) {
        const Ticks clock = bus_clock(seq, voice->bus);
        const bool yet_to_start = clock < voice->playhead.time;
        playhead_set_speed(&voice->playhead, clock, seq->frame_ticks, speed);
        if (mixed && yet_to_start) {
            /* The mixer's position was worked back from the start at the old speed. */
            voice_fall_silent(seq, voice, 0);
        } else if (mixed) {
            mixer_set_speed(seq->mixer, voice->mixed, speed);
        }
    }
    const bool changed = !same_controls(&voice->sounding, sounding);
    voice->sounding = *sounding;
    voice->loudness = sounding->tone.gain * sounding->placement.gain;
    if (changed && voice->mixed != NO_MIX_VOICE && (voice->music || voice_is_audible(voice))) {
        const VoiceControls controls = voice_controls(&voice->tape, sounding);
        mixer_set_controls(seq->mixer, voice->mixed, &controls);
        seq->next_changed |= CHANGED_VOICES;
    }
}

static Ticks wait_to_begin(Seq *seq, const Voice *voice, Ticks time_to_lead)
{
    if (time_to_lead > PREFETCH_AHEAD) {
        return time_to_lead - PREFETCH_AHEAD;
    }
    voice_prefetch(seq, voice);
    return ticks_min(time_to_lead, PREFETCH_AHEAD / 8);
}

/* Returns whether it is still waiting for its pages. */
static bool sound(Seq *seq, Voice *voice)
{
    /* A silent stem stays in the mixer, which keeps its pages coming for the next event. */
    if (!voice_is_audible(voice) && voice->deck == NULL) {
        voice->starved = false;
        voice_fall_silent(seq, voice, SMOOTHING_STEPS);
        return false;
    }
    if (voice->mixed == NO_MIX_VOICE) {
        enter_mixer(seq, voice);
    }
    voice_set_envelope(seq, voice, &voice->sounding.envelope);
    return voice->mixed == NO_MIX_VOICE && !voice->starved;
}

Ticks voice_update(Seq *seq, Voice *voice, const Sounding *sounding)
{
    adopt(seq, voice, sounding);
    const Ticks time_to_end = voice_time_to_end(seq, voice) + RING_OUT_FRAMES * seq->frame_ticks;
    voice->finished = voice->dropped || time_to_end <= 0;
    if (voice->finished || bus_is_frozen(seq, voice->bus)) {
        return TICKS_NEVER;
    }
    const Ticks time_to_begin = voice_time_to_begin(seq, voice);
    if (time_to_begin >= LEAD_STEPS * seq->step_ticks) {
        return wait_to_begin(seq, voice, time_to_begin - (LEAD_STEPS - 1) * seq->step_ticks);
    }
    if (seq->settling || sound(seq, voice)) {
        return 0;
    }
    voice->finished = voice->dropped;
    if (!voice->announced && !voice->dropped && time_to_end > RING_OUT_FRAMES * seq->frame_ticks) {
        voice->announced = true;
        trace(seq, voice, SEGUE_NOTICE_START, ticks_max(time_to_begin, 0), NULL);
    }
    return time_to_end;
}

void voice_set_ending(Seq *seq, Voice *voice, int64_t passes, Ticks until)
{
    voice->tape.passes = passes;
    voice->tape.until = until;
    voice->end = tape_end(&voice->tape);
    if (voice->mixed != NO_MIX_VOICE) {
        mixer_set_ending(seq->mixer, voice->mixed, passes, until);
    }
}

void voice_replace(Seq *seq, Voice *voice, const Clip *clip, const Tape *tape, Ticks position)
{
    const Ticks clock = bus_clock(seq, voice->bus);
    if (clock >= voice->playhead.time) {
        voice->playhead = (Playhead){clock, position, voice->playhead.speed};
    }
    if (voice->mixed != NO_MIX_VOICE) {
        release_outgoing(seq, voice);
        voice->outgoing = give_up_mixed(seq, voice);
    }
    if (voice->announced && voice->tape.asset != tape->asset) {
        trace(seq, voice, SEGUE_NOTICE_STOP, 0, NULL);
        voice->announced = false;
    }
    Asset *old = voice->tape.asset;
    load(voice, clip, tape);
    asset_release(old);
}

void voice_follow_file(Seq *seq, Voice *voice, const Clip *clip)
{
    if (voice->tape.loop_end == 0 && clip->asset != voice->tape.asset &&
        strcmp(clip->path, asset_path(voice->tape.asset)) == 0) {
        Tape tape = voice->tape;
        tape.asset = clip->asset;
        tape.side = clip->info.channels == 2 ? tape.side : SIDE_BOTH;
        voice_replace(seq, voice, clip, &tape, voice_position(seq, voice));
    }
}

void voice_rebind(Seq *seq, Voice *voice, const Stage *old, BusIndex bus, Ticks shift)
{
    const BusIndex carried_to = old->buses[voice->bus].successor;
    voice->playhead.time += shift;
    voice->bus = carried_to;
    if (voice->mixed != NO_MIX_VOICE) {
        bus_count_voice(seq, carried_to, 1);
    }
    if (bus != carried_to) {
        voice_fall_silent(seq, voice, SMOOTHING_STEPS);
        voice->bus = bus;
    }
    /* Sends name buses by index, so these controls must not look the same as the next. */
    voice->sounding.tone.send_count = 0;
    voice->sounding.placement.width = -1;
}

static void free_voice(Seq *seq, Voice **link, uint32_t steps)
{
    Voice *voice = *link;
    if (voice->dropped) {
        seq->dropped_plays++;
        trace(seq, voice, SEGUE_NOTICE_DROP, 0, "all the Voices are in use by louder or more important sounds");
    }
    const Ticks ended = ticks_min(voice_time_to_end(seq, voice), 0);
    if (voice->announced) {
        trace(seq, voice, SEGUE_NOTICE_STOP, ended, NULL);
    }
    if (voice->instance != NULL) {
        play_note_end(seq, voice->instance->play, ended);
    }
    voice_fall_silent(seq, voice, steps);
    asset_release(voice->tape.asset);
    *link = voice->next;
    pool_give(&seq->voices, voice);
}

void voices_sweep(Seq *seq, Voice **list)
{
    while (*list != NULL) {
        const Voice *voice = *list;
        if (voice->finished) {
            const Tone *tone = &voice->sounding.tone;
            const bool rings = tone->low_pass < LOW_PASS_OPEN || tone->high_pass > HIGH_PASS_OPEN;
            free_voice(seq, list, rings ? SMOOTHING_STEPS : 0);
        } else {
            list = &(*list)->next;
        }
    }
}

void voices_release(Seq *seq, Voice **list, uint32_t steps)
{
    while (*list != NULL) {
        free_voice(seq, list, steps);
    }
}
