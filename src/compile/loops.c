/* Checks loops against the files that they lie in. */
#include "compile/loops.h"

#include <inttypes.h>
#include <math.h>

#define LEAST_LOOP_FRAMES 32

bool has_loop_tags(Compiler *compiler, const Clip *clip)
{
    ClipInfo *info = &((Clip *)unfinished(clip))->info;
    if (info->loop_end == 0) {
        return false;
    }
    const int64_t end = info->loop_end < info->frames ? info->loop_end : info->frames;
    if (info->loop_start < 0 || info->loop_start > end - LEAST_LOOP_FRAMES) {
        diagnose_warning(compiler->diagnostics, clip->place, "loop-tag",
                         "%s is tagged to loop from frame %" PRId64 " to %" PRId64
                         ", which leaves too little of its %" PRId64 " frames, so all of it loops; tag it again",
                         clip->name, info->loop_start, info->loop_end, info->frames);
        info->loop_start = info->loop_end = 0;
        return false;
    }
    if (end < info->loop_end) {
        diagnose_warning(compiler->diagnostics, clip->place, "loop-tag",
                         "%s is tagged to loop at frame %" PRId64 ", past its end, so it loops at %" PRId64
                         "; tag it again, or set Loop End",
                         clip->name, info->loop_end, end);
        info->loop_end = end;
    }
    return true;
}

const char *shown_time(Compiler *compiler, Ticks time, Ticks frame)
{
    return arena_format(compiler->scratch, "%ss (%" PRId64 " frames)",
                        shown(compiler, round(ticks_to_seconds(time) * 1000) / 1000), ticks_nearest(time, frame));
}

void check_loop(Compiler *compiler, const LoopPoints *loop)
{
    const Ticks frame = loop->frame;
    const Ticks period = loop->end - loop->start;
    const bool starts_outside = loop->start >= loop->length;
    if (starts_outside || loop->end > loop->length) {
        MISTAKE(compiler, starts_outside ? loop->start_place : loop->end_place, "loop-outside-file",
                "the loop %s at %s, but %s is only %s long", starts_outside ? "starts" : "ends",
                shown_time(compiler, starts_outside ? loop->start : loop->end, frame), loop->file,
                shown_time(compiler, loop->length, frame));
    } else if (period < LEAST_LOOP_FRAMES * frame) {
        MISTAKE(compiler, loop->start > 0 ? loop->start_place : loop->end_place, "loop-too-short",
                "the loop in %s runs from %s to %s; it must last at least %d frames", loop->file,
                shown_time(compiler, loop->start, frame), shown_time(compiler, loop->end, frame), LEAST_LOOP_FRAMES);
    } else if (loop->overlap > period / 2) {
        MISTAKE(compiler, loop->overlap_place, "overlap-too-long",
                "Overlap may be half the loop at most, which in %s is %s", loop->file,
                shown_time(compiler, period / frame / 2 * frame, frame));
    }
}
