/* Works out each bus's gain, pitch and pause, and hands them to the mixer. */
#include "seq/state.h"

#include <math.h>

static bool wants_pause(const BusState *state)
{
    return state->memory.paused_by_game || state->mix_pause != DEFAULT_FADE;
}

static void move_pause(Seq *seq, BusState *state, Ticks fade)
{
    fade_towards(&state->memory.pause, seq->now, wants_pause(state) ? 0.0F : 1.0F,
                 unless_first_step(seq, ticks_max(fade, seq->step_ticks)));
    seq->buses_moving = true;
}

/* What a pause of everything does to a bus. Those above ui must keep running, so only their own voices stop, and it is
 * their other children that pause. */
typedef enum { LEFT_ALONE, PAUSED_WHOLE, PAUSED_VOICES } PauseRole;

static PauseRole pause_role(const Bank *bank, BusIndex bus)
{
    const BusIndex ui = (BusIndex)map_get(&bank->bus_names, name_id("ui"));
    if (bus_is_within(bank, bus, ui)) {
        return LEFT_ALONE;
    }
    if (bus_is_within(bank, ui, bus)) {
        return PAUSED_VOICES;
    }
    return bus_is_within(bank, ui, bank->buses[bus].parent) ? PAUSED_WHOLE : LEFT_ALONE;
}

static Ticks pause_fade(const Seq *seq, BusIndex bus, bool pause, Ticks fade)
{
    return fade >= 0 ? fade : music_pause_fade(seq, bus, pause);
}

static void pause_whole(Seq *seq, BusIndex bus, bool pause, Ticks fade)
{
    BusState *state = &seq->stage->buses[bus];
    state->memory.paused_by_game = pause;
    move_pause(seq, state, pause_fade(seq, bus, pause, fade));
}

static void pause_voices(Seq *seq, BusIndex bus, bool pause, Ticks fade)
{
    Fade *level = &seq->stage->buses[bus].memory.voices_pause;
    if (pause != (level->to == 0)) {
        fade_retarget(level, seq->now, pause ? 0.0F : 1.0F,
                      unless_first_step(seq, ticks_max(pause_fade(seq, bus, pause, fade), seq->step_ticks)));
        seq->changed |= CHANGED_BUSES;
        seq->buses_moving = true;
    }
}

static void resume(Seq *seq, BusIndex bus, Ticks fade)
{
    if (seq->stage->buses[bus].memory.paused_by_game) {
        pause_whole(seq, bus, false, fade);
    }
    pause_voices(seq, bus, false, fade);
}

void bus_pause(Seq *seq, uint32_t bus, bool pause, Ticks fade)
{
    for (BusIndex each = 0; each < seq->bank->bus_count; each++) {
        if (bus != NO_INDEX && bus != each) {
            continue;
        }
        if (!pause) {
            resume(seq, each, fade);
        } else if (bus == each || pause_role(seq->bank, each) == PAUSED_WHOLE) {
            pause_whole(seq, each, true, fade);
        } else if (pause_role(seq->bank, each) == PAUSED_VOICES) {
            pause_voices(seq, each, true, fade);
        }
    }
}

void bus_set_fader(Seq *seq, BusIndex bus, NameId id, const char *label, float gain, Ticks fade)
{
    Fader *fader = seq->faders;
    while (fader < seq->faders + seq->fader_count && (fader->bus != bus || fader->id != id)) {
        fader++;
    }
    const bool is_new = fader == seq->faders + seq->fader_count;
    if (is_new && gain == 1) {
        return;
    }
    if (fader == seq->faders + MAX_FADERS) {
        notify_overflow(seq, &seq->bank->buses[bus].named, "too many faders are held");
        return;
    }
    if (is_new) {
        *fader = (Fader){.bus = bus, .id = id, .fade = fade_steady(1)};
        memcpy(fader->label, label, strnlen(label, sizeof(fader->label) - 1));
        seq->fader_count++;
    }
    fade_retarget(&fader->fade, seq->now, gain, fade >= 0 ? fade : unless_first_step(seq, QUICK_FADE));
    seq->buses_moving = true;
}

/* A bus that a reload has just brought has no level to move from. */
static Ticks first_setting_fade(const Seq *seq, const BusMemory *memory)
{
    return memory->own.to < 0 ? 0 : unless_first_step(seq, QUICK_FADE);
}

void bus_set_user(Seq *seq, BusIndex bus, float volume, bool muted)
{
    BusMemory *memory = &seq->stage->buses[bus].memory;
    memory->user_volume = volume;
    memory->muted = muted;
    fade_towards(&memory->user, seq->now, muted ? 0 : volume, first_setting_fade(seq, memory));
    seq->buses_moving = true;
}

void bus_count_voice(Seq *seq, BusIndex bus, int32_t change)
{
    for (;; bus = seq->bank->buses[bus].parent) {
        BusState *state = &seq->stage->buses[bus];
        state->sounding += (uint32_t)change;
        seq->buses_moving |= state->ducks_others && state->sounding == (change > 0 ? 1U : 0U);
        if (bus == MASTER_BUS) {
            return;
        }
    }
}

float bus_duck_gain(const Seq *seq, BusIndex bus, Ticks time)
{
    return scaled_gain(seq->bank->buses[bus].duck, fade_level(&seq->stage->buses[bus].memory.duck, time));
}

/* Its level at the end of the step. It keeps the buses busy until it is over. */
static float follow_fade(Seq *seq, const Fade *fade)
{
    seq->buses_moving |= fade_end(fade) > seq->now;
    return fade_level(fade, seq->now + seq->step_ticks);
}

static void read_own_keys(Seq *seq, BusIndex bus)
{
    BusState *state = &seq->stage->buses[bus];
    Reader reader = reader_for(seq, draw_for(seq, seq->bank->buses[bus].named.id));
    state->tone = tone_of(&seq->bank->buses[bus].treatment, &reader.scope);
    fade_towards(&state->memory.own, seq->now, state->tone.gain, first_setting_fade(seq, &state->memory));
    state->tone.gain = follow_fade(seq, &state->memory.own);
    state->mix_pause = DEFAULT_FADE;
    seq->bus_inputs |= reader.inputs;
}

static void apply_faders(Seq *seq)
{
    for (uint32_t index = 0; index < seq->fader_count;) {
        Fader *fader = &seq->faders[index];
        seq->stage->buses[fader->bus].tone.gain *= follow_fade(seq, &fader->fade);
        if (fader->fade.to == 1 && fade_end(&fader->fade) <= seq->now) {
            *fader = seq->faders[--seq->fader_count];
        } else {
            index++;
        }
    }
}

static void duck(Seq *seq, BusIndex bus)
{
    const Bus *keys = &seq->bank->buses[bus];
    bool ducked = false;
    for (uint32_t index = 0; index < keys->duck_under_count; index++) {
        BusState *other = &seq->stage->buses[keys->duck_under[index]];
        other->ducks_others = true;
        ducked |= other->sounding > 0 && !other->memory.voices_frozen;
    }
    Fade *fade = &seq->stage->buses[bus].memory.duck;
    fade_towards(fade, seq->now, ducked ? 1.0F : 0.0F, ducked ? keys->duck_attack : keys->duck_release);
    follow_fade(seq, fade);
}

static bool has_faded(const Seq *seq, const Fade *pause)
{
    return pause->to == 0 && fade_end(pause) <= seq->now;
}

static void follow_parent(Seq *seq, BusIndex bus)
{
    BusState *state = &seq->stage->buses[bus];
    const BusState *parent = bus == MASTER_BUS ? NULL : &seq->stage->buses[seq->bank->buses[bus].parent];
    const bool frozen = (parent != NULL && parent->memory.frozen) || has_faded(seq, &state->memory.pause);
    const bool voices_frozen = frozen || has_faded(seq, &state->memory.voices_pause);
    follow_fade(seq, &state->memory.voices_pause);
    const float pitch = state->tone.pitch * (parent != NULL ? parent->pitch : 1);
    const float whole_pan = state->tone.pan + (parent != NULL ? parent->pan : 0);
    const float pan = state->is_return ? 0 : whole_pan;
    if (frozen != state->memory.frozen || voices_frozen != state->memory.voices_frozen || pitch != state->pitch ||
        pan != state->pan) {
        seq->changed |= CHANGED_BUSES;
        seq->buses_moving = true;
    }
    state->memory.frozen = frozen;
    state->memory.voices_frozen = voices_frozen;
    state->pitch = pitch;
    state->pan = pan;
    state->balance = whole_pan - pan;
    const float reach = state->gain * (parent != NULL ? parent->reach : 1);
    seq->changed |= reach != state->reach ? CHANGED_VOICES : 0; /* a starved loop may now be the louder */
    state->reach = reach;
    seq->buses_frozen |= voices_frozen;
}

static void finish(Seq *seq, BusIndex bus)
{
    BusState *state = &seq->stage->buses[bus];
    if (wants_pause(state) != (state->memory.pause.to == 0)) {
        move_pause(seq, state, state->mix_pause != DEFAULT_FADE ? state->mix_pause : state->mix_resume);
    }
    state->mix_resume = state->mix_pause != DEFAULT_FADE ? state->mix_pause : state->mix_resume;
    duck(seq, bus);
    state->gain = fminf(state->tone.gain, seq->bank->buses[bus].ceiling) *
                  bus_duck_gain(seq, bus, seq->now + seq->step_ticks) * follow_fade(seq, &state->memory.pause);
    follow_parent(seq, bus);

    const Tone *tone = &state->tone;
    BusControls controls = {.gain = state->gain,
                            .user_gain = follow_fade(seq, &state->memory.user),
                            .pan = state->balance,
                            .low_pass = tone->low_pass,
                            .high_pass = tone->high_pass,
                            .send_count = tone->send_count,
                            .frozen = state->memory.frozen,
                            .voices_frozen = state->memory.voices_frozen};
    memcpy(controls.sends, tone->sends, sizeof(controls.sends));
    if (!seq->settling) {
        mixer_set_bus(seq->mixer, bus, &controls);
    }
    show(&state->shown_user_volume, state->memory.user_volume);
    atomic_store_explicit(&state->shown_muted, state->memory.muted, memory_order_relaxed);
    atomic_store_explicit(&state->shown_paused, wants_pause(state) || state->memory.frozen, memory_order_relaxed);
}

void buses_decide(Seq *seq)
{
    if (!seq->buses_moving && (seq->changed & (seq->bus_inputs | CHANGED_BUSES)) == 0) {
        return;
    }
    seq->buses_moving = seq->settling;
    seq->buses_frozen = false;
    seq->bus_inputs = 0;
    for (BusIndex bus = 0; bus < seq->bank->bus_count; bus++) {
        read_own_keys(seq, bus);
    }
    seq->buses_moving |= mixes_apply(seq, &seq->bus_inputs);
    apply_faders(seq);
    for (BusIndex bus = 0; bus < seq->bank->bus_count; bus++) {
        finish(seq, bus);
    }
    seq->stage->buses[routes_clock(seq->bank)].memory.voices_frozen = seq->stage->buses[MASTER_BUS].memory.frozen;
}

void buses_advance(Seq *seq)
{
    for (BusIndex bus = 0; seq->buses_frozen && bus <= routes_clock(seq->bank); bus++) {
        BusMemory *memory = &seq->stage->buses[bus].memory;
        memory->time_frozen += memory->voices_frozen ? seq->step_ticks : 0;
    }
}

/* A pause of everything also takes in the buses that a reload adds or moves. */
static void extend_pause(Seq *seq, const Stage *old)
{
    for (BusIndex bus = 0; bus < seq->bank->bus_count; bus++) {
        const uint32_t was = map_get(&old->bank->bus_names, seq->bank->buses[bus].named.id);
        const PauseRole role = pause_role(seq->bank, bus);
        if (was != MAP_ABSENT && role == pause_role(old->bank, (BusIndex)was)) {
            continue;
        }
        BusMemory *memory = &seq->stage->buses[bus].memory;
        memory->paused_by_game = role == PAUSED_WHOLE;
        memory->voices_pause = fade_steady(role == PAUSED_VOICES ? 0 : 1);
        if (role == PAUSED_WHOLE && (was == MAP_ABSENT || memory->voices_frozen)) {
            memory->pause = fade_steady(0);
        }
    }
}

void buses_rebind(Seq *seq, Stage *old)
{
    BusState *of_routes = &old->buses[routes_clock(old->bank)];
    of_routes->successor = routes_clock(seq->bank);
    seq->stage->buses[of_routes->successor].memory = of_routes->memory;
    for (BusIndex was = 0; was < old->bank->bus_count; was++) {
        BusState *state = &old->buses[was];
        const uint32_t bus = map_get(&seq->bank->bus_names, old->bank->buses[was].named.id);
        state->removed = bus == MAP_ABSENT;
        state->successor = state->removed ? old->buses[old->bank->buses[was].parent].successor : (BusIndex)bus;
        if (!state->removed) {
            seq->stage->buses[bus].memory = state->memory;
            seq->stage->buses[bus].pitch = state->pitch;
        }
    }
    if (old->buses[MASTER_BUS].memory.voices_pause.to == 0) {
        extend_pause(seq, old);
    }
    for (uint32_t index = 0; index < seq->fader_count;) {
        Fader *fader = &seq->faders[index];
        if (old->buses[fader->bus].removed) {
            *fader = seq->faders[--seq->fader_count];
        } else {
            fader->bus = old->buses[fader->bus].successor;
            index++;
        }
    }
    for (uint32_t was = 0; was < old->bank->mix_count; was++) {
        const uint32_t mix = map_get(&seq->bank->mix_names, old->bank->mixes[was].named.id);
        if (mix != MAP_ABSENT) {
            seq->stage->mixes[mix].presence = old->mixes[was].presence;
            seq->stage->mixes[mix].amount = old->mixes[was].amount;
        }
    }
}

void seq_read_meters(Seq *seq)
{
    for (BusIndex bus = 0; bus < seq->bank->bus_count; bus++) {
        const BusLevel level = mixer_bus_level(seq->mixer, bus);
        show(&seq->stage->buses[bus].shown_rms, level.rms);
        show(&seq->stage->buses[bus].shown_peak, level.peak);
    }
}
