/* Plays scenes as the command does, and keeps what came of them. */
#include "playing.h"

#include "scene/checker.h"

#include <stdio.h>
#include <string.h>

static void note(void *user, const segue_diagnostic *diagnostic)
{
    Played *played = user;
    const size_t used = strlen(played->reported);
    snprintf(played->reported + used, sizeof played->reported - used, "%u:%u: %s\n", (unsigned)diagnostic->line,
             (unsigned)diagnostic->column, diagnostic->message);
}

static bool keep(void *user, const float *samples, size_t frames)
{
    Audio *audio = &((Played *)user)->audio;
    memcpy(audio->samples + 2 * audio->frames, samples, 2 * frames * sizeof *samples);
    audio->frames += frames;
    return true;
}

const Played *play_file(const char *path, uint32_t block)
{
    Played *played = scratch_alloc(1, sizeof *played);
    const segue_desc desc = {.config = "game.segue", .user = played, .on_diagnostic = note};
    Checker checker;
    Scene scene;
    ck_assert_msg(checker_open(&checker, &desc), "%s", played->reported);
    scene_init(&scene, system_files(), 0);
    played->loaded = checker_load(&checker, &scene, path);
    checker_close(&checker);
    if (played->loaded) {
        played->audio = audio_silence(frame_at(scene.end, scene.rate), 2, scene.rate);
        played->audio.frames = 0;
        const RunPlan plan = {desc, scene.seed, 0, block, {.user = played, .samples = keep}};
        played->outcome = scene_run(&scene, &plan);
    }
    scene_free(&scene);
    return played;
}

const Played *play_text(const char *text, uint32_t block)
{
    write_text("a.scene", text);
    return play_file("a.scene", block);
}
