/* A mixer with its store and buses, for tests. */
#include "rig.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

void standard_buses(BusSpec buses[BUS_COUNT], EffectSpec effect)
{
    buses[MASTER] = (BusSpec){.id = name_id("master")};
    buses[RETURN] = (BusSpec){.id = name_id("return"), .effect = effect};
    buses[MUSIC] = (BusSpec){.id = name_id("music"), .output = 1};
    buses[STEMS] = (BusSpec){.id = name_id("stems"), .parent = MUSIC};
}

Rig rig_open(RigSpec spec)
{
    spec.rate = spec.rate ? spec.rate : RATE;
    spec.outputs = spec.outputs ? spec.outputs : 1;
    spec.budget = spec.budget ? spec.budget : DEFAULT_BUDGET;
    spec.allocator = spec.allocator ? spec.allocator : system_allocator();
    spec.files = spec.files ? spec.files : system_files();
    DecodeMode mode = spec.live ? DECODE_ON_PUMP : DECODE_ON_DEMAND;
    BusSpec buses[BUS_COUNT];
    standard_buses(buses, spec.effect);
    Rig rig = {.spec = spec};
    rig.store = asset_store_create(spec.allocator, spec.files, spec.budget, spec.threaded ? DECODE_ON_WORKER : mode);
    rig.graph = mix_graph_create(spec.allocator, buses, BUS_COUNT, spec.outputs, spec.rate);
    ck_assert(rig.store && rig.graph);
    rig.mixer = mixer_create(spec.allocator, rig.store, rig.graph, spec.rate);
    ck_assert_ptr_nonnull(rig.mixer);
    return rig;
}

void rig_close(Rig *rig)
{
    mixer_destroy(rig->mixer);
    mix_graph_destroy(rig->graph);
    asset_store_destroy(rig->store);
}

void rig_swap(Rig *rig, const BusSpec *buses, uint32_t count)
{
    rig->graph = mix_graph_create(rig->spec.allocator, buses, count, rig->spec.outputs, rig->spec.rate);
    ck_assert_ptr_nonnull(rig->graph);
    mix_graph_destroy(mixer_swap_graph(rig->mixer, rig->graph));
}

Asset *rig_asset(Rig *rig, const char *path)
{
    ClipProblem problem = {0};
    Asset *asset = asset_store_open(rig->store, rig->spec.files, path, &problem);
    ck_assert_msg(asset, "%s %s", path, problem.text);
    return asset;
}

Asset *rig_audio(Rig *rig, Audio audio)
{
    static unsigned count;
    char path[32];
    snprintf(path, sizeof path, "audio%u.wav", count++);
    write_audio(path, audio);
    return rig_asset(rig, path);
}

Ticks frames_of(const Asset *asset, int64_t frames)
{
    return frames * ticks_per_frame(asset_info(asset)->rate);
}

Tape tape_once(Asset *asset)
{
    return (Tape){.asset = asset, .until = TICKS_NEVER};
}

Tape tape_looping(Asset *asset)
{
    return (Tape){.asset = asset, .loop_end = clip_length(asset_info(asset)), .until = TICKS_NEVER};
}

VoiceStart plain_voice(const Rig *rig, Tape tape)
{
    bool stereo = tape.spread || (asset_info(tape.asset)->channels == 2 && tape.side == SIDE_BOTH);
    return (VoiceStart){
        .tape = tape,
        .speed = ticks_per_frame(rig->spec.rate),
        .bus = STEMS,
        .level = 1,
        .controls = {.gains = {{1, stereo ? 0 : 1}, {0, 1}}, .low_pass = LOW_PASS_OPEN, .high_pass = HIGH_PASS_OPEN},
    };
}

BusControls open_bus(void)
{
    return (BusControls){.gain = 1, .user_gain = 1, .low_pass = LOW_PASS_OPEN, .high_pass = HIGH_PASS_OPEN};
}

void rig_run_outputs(Rig *rig, size_t steps, Audio *out)
{
    for (uint32_t output = 0; output < rig->spec.outputs; output++) {
        out[output] = audio_silence(steps * STEP_FRAMES, 2, rig->spec.rate);
    }
    for (size_t step = 0; step < steps; step++) {
        for (bool more = rig->spec.live && !rig->stalled; more;) {
            more = asset_store_pump(rig->store);
        }
        float *outputs[SEGUE_MAX_OUTPUTS];
        for (uint32_t output = 0; output < rig->spec.outputs; output++) {
            outputs[output] = out[output].samples + step * STEP_FRAMES * 2;
        }
        uint64_t saved = mixer_enter();
        mixer_step(rig->mixer, outputs);
        mixer_leave(saved);
    }
}

Audio rig_run(Rig *rig, size_t steps)
{
    Audio out[SEGUE_MAX_OUTPUTS] = {0};
    rig_run_outputs(rig, steps, out);
    return out[0];
}

Audio rig_hear(Rig *rig, size_t steps)
{
    return audio_part(rig_run(rig, steps + 1), STEP_FRAMES, steps * STEP_FRAMES);
}

Audio rig_play(Rig *rig, VoiceStart start, size_t steps)
{
    MixVoice voice = mixer_start(rig->mixer, &start);
    Audio heard = rig_hear(rig, steps);
    mixer_release(rig->mixer, voice, 0);
    return heard;
}

Audio joined(Audio first, Audio second)
{
    Audio both = audio_silence(first.frames + second.frames, first.channels, first.rate);
    size_t count = first.frames * first.channels;
    memcpy(both.samples, first.samples, count * sizeof(float));
    memcpy(both.samples + count, second.samples, second.frames * second.channels * sizeof(float));
    return both;
}

VoiceStart steady_voice(Rig *rig)
{
    return plain_voice(rig, tape_looping(rig_audio(rig, audio_constant(0.5F, 5000, 1, RATE))));
}

VoiceStart tone_voice(Rig *rig, double hertz)
{
    return plain_voice(rig, tape_looping(rig_audio(rig, audio_sine(hertz, 0.5F, RATE / 5, 1, RATE))));
}

void assert_line(Audio heard, double from, double to, size_t first, size_t end)
{
    double worst = 0;
    for (size_t frame = 0; frame < heard.frames; frame++) {
        double share = fmin(fmax(((double)frame - (double)first) / (double)(end - first), 0), 1);
        worst = fmax(worst, fabs(audio_at(heard, frame, 0) - (from + (to - from) * share)));
    }
    ck_assert_double_lt(worst, 1e-6);
}
