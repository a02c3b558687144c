/* Works out a tape's passes, and adds them up. */
#include "mix/reel.h"

#include <string.h>

#define FOR_EVER     (INT64_MAX / 2)
#define LEAST_PERIOD 32
#define CHUNK_FRAMES 256
#define LONGEST_FADE (INT32_MAX / 2)

/* A tail that outlasts MAX_RINGING_PASSES is faded over this many frames. */
#define TAIL_CUT_FRAMES 32

/* In frames of the reel. It fades in from `first` to `full_from`, and out from `full_until` to `end`. */
typedef struct {
    int64_t first, full_from, full_until, end;
    int64_t shift;
} Pass;

typedef struct {
    int64_t first, end;
} Stretch;

static Stretch overlap_of(Stretch left, Stretch right)
{
    return (Stretch){ticks_max(left.first, right.first), ticks_min(left.end, right.end)};
}

static bool is_empty(Stretch stretch)
{
    return stretch.end <= stretch.first;
}

void reel_load(Reel *reel, const Tape *tape)
{
    const ClipInfo *info = asset_info(tape->asset);
    Ticks frame_ticks = ticks_per_frame(info->rate);
    bool looping = tape->loop_end > 0;
    bool stereo = info->channels == 2 && tape->side == SIDE_BOTH;
    bool spread = tape->spread && looping && !stereo;
    uint8_t channel = info->channels == 2 && tape->side == SIDE_RIGHT;
    Ticks period = looping ? ticks_max(tape_period(tape), LEAST_PERIOD * frame_ticks) : 0;
    *reel = (Reel){
        .asset = tape->asset,
        .sides = stereo || spread ? 2 : 1,
        .channels = {channel, stereo ? 1 : channel},
        .reverse = tape->reverse,
        .tail = tape->tail,
        .lead = spread ? ticks_nearest(period / 2, frame_ticks) : 0,
        .frame_ticks = frame_ticks,
        .loop_start = tape->loop_start,
        .period = period,
        .file_frames = info->frames,
        .overlap = tape->tail ? 0 : ticks_min(ticks_nearest(tape->overlap, frame_ticks), period / frame_ticks),
        .from = ticks_max(ticks_nearest(tape->from, frame_ticks), 0),
    };
    reel->overlap = ticks_min(reel->overlap, LONGEST_FADE);
    reel_set_ending(reel, tape->passes, tape->until);
}

void reel_set_ending(Reel *reel, int64_t passes, Ticks until)
{
    reel->last_pass = 0;
    if (reel->period > 0) {
        reel->last_pass = passes > 0 ? ticks_min(passes - 1, TICKS_NEVER / reel->period) : FOR_EVER;
    }
    reel->until = ticks_nearest(until, reel->frame_ticks);
    reel->plain = (PlainRun){0};
}

/* Where a pass has its loop's start. */
static int64_t seam(const Reel *reel, int64_t pass)
{
    return ticks_nearest(reel->loop_start + pass * reel->period, reel->frame_ticks);
}

/* The latest pass to have begun by a frame. */
static int64_t pass_at(const Reel *reel, int64_t frame)
{
    if (reel->last_pass == 0) {
        return 0;
    }
    Ticks latest = (frame + 1) * reel->frame_ticks - reel->frame_ticks / 2 - 1;
    return ticks_min(ticks_max(ticks_floor(latest - reel->loop_start, reel->period), 0), reel->last_pass);
}

static Pass pass_numbered(const Reel *reel, int64_t number)
{
    Pass pass = {0};
    if (number > 0) {
        pass.first = seam(reel, number);
        pass.full_from = pass.first + reel->overlap;
        pass.shift = pass.first - seam(reel, 0);
    }
    pass.full_until = pass.end = pass.shift + reel->file_frames;
    if (!reel->tail && number < reel->last_pass) {
        pass.full_until = seam(reel, number + 1);
        pass.end = pass.full_until + reel->overlap;
    } else if (reel->tail && number + MAX_RINGING_PASSES <= reel->last_pass &&
               seam(reel, number + MAX_RINGING_PASSES) < pass.end) {
        pass.end = seam(reel, number + MAX_RINGING_PASSES);
        pass.full_until = pass.end - TAIL_CUT_FRAMES;
    }
    return pass;
}

/* Where it has samples. */
static Stretch pass_extent(const Reel *reel, const Pass *pass)
{
    return overlap_of((Stretch){pass->first, pass->end}, (Stretch){pass->shift, pass->shift + reel->file_frames});
}

/* The numbers of the passes that may sound in a stretch. */
static Stretch passes_in(const Reel *reel, Stretch stretch)
{
    int64_t lingering = reel->tail ? MAX_RINGING_PASSES - 1 : reel->overlap > 0;
    return (Stretch){ticks_max(pass_at(reel, stretch.first) - lingering, 0), pass_at(reel, stretch.end - 1) + 1};
}

/* What is left of a side's frames after the cuts, moved on by its lead. */
static Stretch uncut(const Reel *reel, uint32_t side, int64_t first, int64_t end)
{
    int64_t lead = side ? reel->lead : 0;
    return (Stretch){ticks_max(first, reel->from) + lead, ticks_min(end, reel->until) + lead};
}

bool reel_find_plain(Reel *reel, uint32_t side, int64_t first, int64_t end)
{
    if (first < reel->from || end > reel->until) {
        return false;
    }
    Stretch wanted = uncut(reel, side, first, end);
    int64_t number = pass_at(reel, wanted.first);
    Pass pass = pass_numbered(reel, number);
    Stretch plain = overlap_of((Stretch){pass.full_from, pass.full_until}, pass_extent(reel, &pass));
    if (reel->tail && number > 0) {
        plain.first = ticks_max(plain.first, pass_numbered(reel, number - 1).end);
    }
    if (reel->tail && number < reel->last_pass) {
        plain.end = ticks_min(plain.end, seam(reel, number + 1));
    }
    reel->plain = (PlainRun){ticks_max(plain.first, reel->from), ticks_min(plain.end, reel->until), pass.shift};
    return wanted.first >= plain.first && wanted.end <= plain.end;
}

bool reel_is_silent(const Reel *reel, int64_t first, int64_t end)
{
    return is_empty(uncut(reel, 0, first, end)) ||
           (reel->last_pass != FOR_EVER && first >= pass_numbered(reel, reel->last_pass).end);
}

static void add_pass_samples(const Kernels *kernels, const Pass *pass, Stretch held, const float *samples, float *out)
{
    Stretch rise = overlap_of(held, (Stretch){pass->first, pass->full_from});
    if (!is_empty(rise)) {
        kernels->add_faded(samples, out, (size_t)(rise.end - rise.first), (int32_t)(rise.first - pass->first), 1,
                           (int32_t)(pass->full_from - pass->first));
    }
    Stretch full = overlap_of(held, (Stretch){pass->full_from, pass->full_until});
    for (int64_t frame = full.first - held.first; frame < full.end - held.first; frame++) {
        out[frame] += samples[frame];
    }
    Stretch fall = overlap_of(held, (Stretch){pass->full_until, pass->end});
    if (!is_empty(fall)) {
        int64_t offset = fall.first - held.first;
        kernels->add_faded(samples + offset, out + offset, (size_t)(fall.end - fall.first),
                           (int32_t)(pass->end - fall.first), -1, (int32_t)(pass->end - pass->full_until));
    }
}

/* Voices are more streams than a processor will follow by itself, so this sends for the next step's samples. */
static void warm_after(const Reel *reel, uint32_t side, int64_t first, int64_t count)
{
    int64_t next = reel->reverse ? reel->file_frames - first - 2 * count : first + count;
    int64_t read = reel->reverse ? next + count : next - 1;
    View view;
    if (!pages_view(reel->asset, read, &view)) {
        return;
    }
    const char *samples = view.channels[reel->channels[side]];
    int64_t size = view_sample_size(&view);
    Stretch ahead = overlap_of((Stretch){next, next + count + LINE_FLOATS}, (Stretch){view.first, view.end});
    for (int64_t byte = (ahead.first - view.first) * size; byte < (ahead.end - view.first) * size;
         byte += LINE_FLOATS * (int64_t)sizeof(float)) {
        __builtin_prefetch(samples + byte);
    }
}

bool reel_read(Reel *reel, const Kernels *kernels, uint32_t side, int64_t first, size_t count, float *out)
{
    int64_t frame = reel_plain_frame(reel, side, first, first + (int64_t)count);
    if (frame >= 0) {
        bool whole = pages_read(reel->asset, reel->reverse, reel->channels[side], frame, count, out);
        if (whole) {
            warm_after(reel, side, frame, (int64_t)count);
        }
        return whole;
    }
    memset(out, 0, count * sizeof *out);
    Stretch wanted = uncut(reel, side, first, first + (int64_t)count);
    if (is_empty(wanted)) {
        return true;
    }
    int64_t origin = first + (side ? reel->lead : 0);
    bool whole = true;
    Stretch numbers = passes_in(reel, wanted);
    for (int64_t number = numbers.first; number < numbers.end; number++) {
        Pass pass = pass_numbered(reel, number);
        for (Stretch left = overlap_of(wanted, pass_extent(reel, &pass)); !is_empty(left); left.first += CHUNK_FRAMES) {
            Stretch chunk = {left.first, ticks_min(left.first + CHUNK_FRAMES, left.end)};
            float samples[CHUNK_FRAMES];
            whole &= pages_read(reel->asset, reel->reverse, reel->channels[side], chunk.first - pass.shift,
                                (size_t)(chunk.end - chunk.first), samples);
            add_pass_samples(kernels, &pass, chunk, samples, out + (chunk.first - origin));
        }
    }
    return whole;
}

static bool want_side(const Reel *reel, Stretch wanted, Urgency urgency)
{
    bool ready = true;
    Stretch numbers = passes_in(reel, wanted);
    for (int64_t number = numbers.first; number < numbers.end; number++) {
        /* Of a short loop, further passes but the last only repeat pages. */
        if (number > numbers.first + MAX_RINGING_PASSES) {
            number = numbers.end - 1;
        }
        Pass pass = pass_numbered(reel, number);
        Stretch used = overlap_of(wanted, pass_extent(reel, &pass));
        if (!is_empty(used)) {
            ready &= pages_want(reel->asset, reel->reverse, used.first - pass.shift, used.end - pass.shift, urgency);
        }
    }
    return ready;
}

bool reel_want(const Reel *reel, int64_t first, int64_t end, Urgency urgency)
{
    bool ready = true;
    for (uint32_t side = 0; side < (reel->lead ? 2U : 1U); side++) {
        Stretch wanted = uncut(reel, side, first, end);
        ready &= is_empty(wanted) || want_side(reel, wanted, urgency);
    }
    return ready;
}
