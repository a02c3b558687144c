/* Checks sounds against the files they play, and against the music they wait for. */
#include "compile/loops.h"
#include "compile/stages.h"

static Ticks whole_frames(const Value *value, Ticks frame, int64_t absent_frames)
{
    Scope scope = {.file_frame = frame};
    return ticks_nearest(value_time(value, &scope, absent_frames * frame), frame) * frame;
}

static void check_looped_clip(Compiler *compiler, const Sound *sound, const Clip *clip)
{
    const ClipInfo *info = &clip->info;
    const Ticks frame = ticks_per_frame(info->rate);
    const bool tagged = !(sound->loop_start && sound->loop_end) && has_loop_tags(compiler, clip);
    const Place place = sound->playable.named.place;
    const LoopPoints loop = {
        .start = whole_frames(sound->loop_start, frame, tagged ? info->loop_start : 0),
        .end = whole_frames(sound->loop_end, frame, tagged ? info->loop_end : info->frames),
        .overlap = whole_frames(sound->overlap, frame, 0),
        .length = clip_length(info),
        .frame = frame,
        .start_place = sound->loop_start ? sound->loop_start->place : place,
        .end_place = sound->loop_end ? sound->loop_end->place : place,
        .overlap_place = sound->overlap ? sound->overlap->place : place,
        .file = clip->name,
    };
    check_loop(compiler, &loop);
}

static bool borrows_file(const Sound *layer)
{
    return layer->files.count == 0 && layer->layer_count == 0;
}

static void measure_sound(Compiler *compiler, const Sound *sound, const ClipList *outer_files, Landmarks landmarks)
{
    const ClipList *files = borrows_file(sound) && !sound->files.place.source ? outer_files : &sound->files;
    bool plays_them = true;
    for (uint32_t index = 0; index < sound->layer_count; index++) {
        plays_them &= !borrows_file(sound->layers[index]);
        measure_sound(compiler, sound->layers[index], files, landmarks);
    }
    check_at(compiler, sound->at, landmarks);
    if (!sound->loop || !plays_them) {
        return;
    }
    spend(compiler, files->count / CLIPS_PER_WORK, sound->playable.named.place);
    for (uint32_t index = 0; index < files->count; index++) {
        if (is_measured(files->items[index])) {
            check_looped_clip(compiler, sound, files->items[index]);
        }
    }
}

void measure_sounds(Compiler *compiler)
{
    const Landmarks landmarks = landmarks_anywhere(compiler);
    for (uint32_t index = 0; index < compiler->playables.count; index++) {
        const Playable *playable = compiler->playables.items[index].playable;
        if (playable->kind == PLAY_SOUND) {
            measure_sound(compiler, (const Sound *)playable, &(ClipList){0}, landmarks);
        }
    }
}
