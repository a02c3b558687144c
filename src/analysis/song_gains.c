/* How loud each of a song's stems is at the output, with every parameter at its default. */
#include "analysis/song_gains.h"

#include "base/geometry.h"

typedef struct {
    Scope scope;
    const Bank *bank;
    float age_seconds;
} Defaults;

static float read_default(Scope *scope, Input input)
{
    const Defaults *defaults = (const Defaults *)scope;
    if (input.kind == INPUT_PARAMETER) {
        return defaults->bank->parameters[input.index].initial;
    }
    if (input.kind == INPUT_AGE) {
        return defaults->age_seconds;
    }
    return input.kind == INPUT_FIELD_DISTANCE ? INFINITY : 0;
}

/* The volume and pan of a bus and of those above it. */
static Tone tone_to_output(Defaults *defaults, BusIndex index)
{
    const Bus *bus = &defaults->bank->buses[index];
    Tone tone = index == MASTER_BUS ? TONE_NEUTRAL : tone_to_output(defaults, bus->parent);
    tone.gain *= fminf(value_number(bus->treatment.volume, &defaults->scope, 1), bus->ceiling);
    tone.pan += value_number(bus->treatment.pan, &defaults->scope, 0);
    return tone;
}

/* As the mixer pans: a mono file at constant power, and a stereo one by turning down the far side. */
static float gain_on_side(const Clip *clip, float pan_towards_it)
{
    return clip->info.channels == 1 ? sinf((1 + pan_towards_it) * (float)QUARTER_TURN / 2)
                                    : fminf(1, 1 + pan_towards_it);
}

const float *song_gains(const Checker *checker, const Song *song, const SongEvent *event, float age_seconds)
{
    Defaults defaults = {{.read = read_default}, checker->bank, age_seconds};
    Scope *scope = &defaults.scope;
    float *gains = ARENA_ARRAY(checker->arena, float, 2 * (size_t)song->stem_count);
    const Tone of_buses = tone_to_output(&defaults, song->piece.bus);
    Tone whole = tone_of(&song->piece.treatment, scope);
    const Tone of_event = tone_of(&event->treatment, scope);
    tone_stack(&whole, &of_event);
    for (size_t i = 0; i < song->stem_count; i++) {
        Tone tone = tone_of(&song->stems[i].treatment, scope);
        tone_stack(&tone, &whole);
        const float gain = of_buses.gain * tone.gain * value_number(event->volumes[i], scope, 1);
        const float pan = fmaxf(-1, fminf(1, tone.pan + of_buses.pan));
        gains[2 * i] = gain * gain_on_side(song->stems[i].clip, -pan);
        gains[2 * i + 1] = gain * gain_on_side(song->stems[i].clip, pan);
    }
    return gains;
}
