/* Plays configs for the engine's tests. */
#include "hearing.h"

#include "scene/checker.h"
#include "scene/runner.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static void keep_diagnostic(void *user, const segue_diagnostic *diagnostic)
{
    Heard *heard = user;
    const size_t used = strlen(heard->reported);
    (void)snprintf(heard->reported + used, sizeof(heard->reported) - used, "%s:%u: %s [%s]\n", diagnostic->file,
                   (unsigned)diagnostic->line, diagnostic->message, diagnostic->code);
}

static void keep_notice(void *user, const segue_notice *notice)
{
    Heard *heard = user;
    if (heard->notice_count == heard->notice_capacity) {
        heard->notice_capacity = 2 * heard->notice_capacity + 64;
        segue_notice *more = scratch_alloc(heard->notice_capacity, sizeof(segue_notice));
        for (size_t index = 0; index < heard->notice_count; index++) {
            more[index] = heard->notices[index];
        }
        heard->notices = more;
    }
    segue_notice *kept = &heard->notices[heard->notice_count++];
    *kept = *notice;
    const char **texts[] = {&kept->name,  &kept->text, &kept->emitter, &kept->file,        &kept->phrase,
                            &kept->layer, &kept->bus,  &kept->cause,   &kept->config_file, &kept->inputs};
    for (size_t index = 0; index < COUNT_OF(texts); index++) {
        *texts[index] = *texts[index] != NULL ? format_text("%s", *texts[index]) : NULL;
    }
}

static bool keep_samples(void *user, const float *samples, size_t frames)
{
    Audio *audio = &((Heard *)user)->audio;
    memcpy(audio->samples + 2 * audio->frames, samples, 2 * frames * sizeof(float));
    audio->frames += frames;
    return true;
}

const Heard *hear_with(const char *config, const char *scene_text, HearOptions options)
{
    if (config != NULL) {
        write_text("game.segue", config);
    }
    write_text("test.scene", scene_text);
    Heard *heard = scratch_alloc(1, sizeof(Heard));
    const segue_desc desc = {.config = options.config_path != NULL ? options.config_path : "game.segue",
                             .audio_folder = options.audio_folder,
                             .settings = options.settings,
                             .user = heard,
                             .on_diagnostic = keep_diagnostic};
    Checker checker;
    Scene scene;
    ck_assert_msg(checker_open(&checker, &desc), "%s", heard->reported);
    scene_init(&scene, system_files(), options.rate);
    const bool loaded = checker_load(&checker, &scene, "test.scene");
    checker_close(&checker);
    ck_assert_msg(loaded, "%s", heard->reported);

    const uint32_t rate = options.rate != 0 ? options.rate : scene.rate;
    heard->audio = audio_silence(options.drop_audio ? 1 : frame_at(scene.end, rate), 2, rate);
    heard->audio.frames = 0;
    const RunHooks hooks = {.user = heard, .notice = keep_notice, .samples = options.drop_audio ? NULL : keep_samples};
    const RunPlan plan = {desc, options.seed != 0 ? options.seed : 1, rate, options.block, hooks};
    const RunOutcome outcome = scene_run(&scene, &plan);
    scene_free(&scene);
    ck_assert_msg(run_succeeded(outcome), "%.3000s", heard->reported);
    return heard;
}

const Heard *hear(const char *config, const char *scene)
{
    return hear_with(config, scene, (HearOptions){0});
}

segue *open_game(const char *config, segue_desc desc, Heard **heard)
{
    if (config != NULL) {
        write_text("game.segue", config);
    }
    Heard *kept = scratch_alloc(1, sizeof(Heard));
    desc.config = desc.config != NULL ? desc.config : "game.segue";
    desc.seed = desc.seed != 0 ? desc.seed : 1;
    desc.user = kept;
    desc.on_diagnostic = keep_diagnostic;
    desc.on_notice = heard != NULL ? keep_notice : NULL;
    segue *engine = segue_open(&desc);
    ck_assert_msg(engine != NULL, "%.3000s", kept->reported);
    if (heard != NULL) {
        *heard = kept;
    }
    return engine;
}

const char *restore_line(const char *fixture)
{
    size_t size = 0;
    const char *bytes = read_file(project_path(format_text("tests/engine/fixtures/%s", fixture)), &size);
    const char *line = "restore bytes ";
    for (size_t index = 0; index < size; index++) {
        line = format_text("%s%02x", line, (unsigned char)bytes[index]);
    }
    return line;
}

segue_stats stats_of(segue *engine)
{
    segue_stats stats;
    assert_ok(segue_get_stats(engine, &stats));
    return stats;
}

Audio run_game(segue *engine, size_t frames)
{
    const size_t block = 512;
    const Audio audio = audio_silence(frames, 2, RATE);
    for (size_t done = 0; done < frames; done += block) {
        segue_update(engine);
        segue_render(engine, audio.samples + 2 * done, frames - done < block ? frames - done : block);
    }
    segue_update(engine);
    return audio;
}

static bool matches(const segue_notice *notice, segue_notice_kind kind, const char *name)
{
    return notice->kind == kind && (name == NULL || (notice->name != NULL && strcmp(notice->name, name) == 0));
}

size_t count_notices(const Heard *heard, segue_notice_kind kind, const char *name)
{
    size_t count = 0;
    for (size_t index = 0; index < heard->notice_count; index++) {
        count += matches(&heard->notices[index], kind, name);
    }
    return count;
}

const segue_notice *nth_notice(const Heard *heard, segue_notice_kind kind, const char *name, size_t nth)
{
    size_t left = nth;
    for (size_t index = 0; index < heard->notice_count; index++) {
        if (matches(&heard->notices[index], kind, name) && left-- == 0) {
            return &heard->notices[index];
        }
    }
    ck_abort_msg("there is no notice %u of kind %d about %s", (unsigned)nth, (int)kind,
                 name != NULL ? name : "anything");
    return heard->notices;
}

void write_constant(const char *path, float level, double seconds)
{
    write_audio(path, audio_constant(level, AT(seconds), 2, RATE));
}

void write_tone(const char *path, double hertz, double seconds)
{
    write_audio(path, audio_sine(hertz, 0.2F, AT(seconds), 2, RATE));
}

void write_counter(const char *path, size_t frames)
{
    const Audio audio = audio_silence(frames, 2, RATE);
    for (size_t frame = 0; frame < frames; frame++) {
        audio.samples[2 * frame] = audio.samples[2 * frame + 1] = (float)(frame + 1) / COUNTER_SCALE;
    }
    write_audio(path, audio);
}

int64_t counter_at(Audio audio, size_t frame)
{
    return llroundf(audio_at(audio, frame, 0) * COUNTER_SCALE) - 1;
}

void write_impulse(const char *path, size_t at, float height, size_t frames, uint32_t rate)
{
    const Audio audio = audio_silence(frames, 2, rate);
    audio.samples[2 * at] = audio.samples[2 * at + 1] = height;
    write_audio(path, audio);
}

size_t peak_near(Audio audio, size_t near, size_t reach)
{
    size_t best = near > reach ? near - reach : 0;
    for (size_t frame = best; frame <= near + reach && frame < audio.frames; frame++) {
        best = audio.samples[2 * frame] > audio.samples[2 * best] ? frame : best;
    }
    return best;
}

double tone_at(Audio audio, double hertz, double seconds)
{
    const size_t frames = audio.rate / 20;
    return audio_tone_level(audio_part(audio, (size_t)(seconds * audio.rate) - frames / 2, frames), 0, hertz);
}
