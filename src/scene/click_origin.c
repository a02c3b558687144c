/* Looks for a click in the files that were sounding, at the places that they had reached. */
#include "scene/click_origin.h"

#include "asset/decoder.h"
#include "scene/original.h"
#include "scene/voice_trail.h"

#include <math.h>

#define LONGEST_ECHO_SECONDS 4U
#define OPEN_FILES           32U
/* Overlaps and tails sound several passes of a loop at once, and a widened loop is also heard half a pass on. */
#define HALF_PASSES_AROUND 16

typedef struct {
    Decoder *decoder;
    uint32_t file;
} OpenFile;

struct ClickOrigins {
    VoiceTrail trail;
    OpenFile open_files[OPEN_FILES];
    float decoded[2 * ORIGINAL_FRAMES];
    Original original;
};

/* Where a voice is at some moment, in frames of its file. Zeros are before the first call to next_spot. */
typedef struct {
    uint32_t next_file;
    Decoder *decoder;
    const ClipInfo *info;
    double position;
    double speed; /* for each frame of the output */
} Spot;

ClickOrigins *click_origins_open(const Scene *scene, const segue_desc *desc)
{
    ClickOrigins *origins = memory_zeroed(system_allocator(), 1, sizeof *origins);
    if (origins && !voice_trail_open(&origins->trail, scene, desc)) {
        click_origins_close(origins);
        return NULL;
    }
    return origins;
}

void click_origins_close(ClickOrigins *origins)
{
    if (!origins) {
        return;
    }
    for (size_t i = 0; i < OPEN_FILES; i++) {
        decoder_close(origins->open_files[i].decoder);
    }
    voice_trail_close(&origins->trail);
    memory_free(system_allocator(), origins);
}

uint64_t click_origins_reach(uint32_t rate)
{
    return (uint64_t)LONGEST_ECHO_SECONDS * rate + ORIGINAL_REACH;
}

/* Valid until the next call. Null if the file is not audio. */
static Decoder *decoder_for(ClickOrigins *origins, uint32_t file)
{
    OpenFile *open = &origins->open_files[file % OPEN_FILES];
    if (!open->decoder || open->file != file) {
        ClipProblem problem;
        decoder_close(open->decoder);
        open->decoder =
            decoder_open(system_allocator(), system_files(), origins->trail.log.opened[file], NULL, &problem);
        open->file = file;
    }
    return open->decoder;
}

/* Goes through the files that have the voice's name, of which there is nearly always one. A voice that is too quiet to
 * have a part in the click has none. */
static bool next_spot(ClickOrigins *origins, const Sighting *voice, Click click, Spot *spot)
{
    const FileLog *log = &origins->trail.log;
    spot->decoder = NULL;
    for (; !spot->decoder && spot->next_file < log->count && click_could_come_from(click, voice->volume);
         spot->next_file++) {
        if (path_is_called(log->opened[spot->next_file], voice->file)) {
            spot->decoder = decoder_for(origins, spot->next_file);
        }
    }
    if (!spot->decoder) {
        return false;
    }
    spot->info = decoder_info(spot->decoder);
    spot->speed = (double)voice->pitch * spot->info->rate / origins->trail.playback.rate;
    const double travel = ((double)click.frame - (double)voice->frame) * spot->speed;
    spot->position = voice->seconds * spot->info->rate + (voice->reverse ? -travel : travel);
    return true;
}

/* Whether one file ends here and another begins. Each may be as it should, and the two still not meet. */
static bool is_at_join(ClickOrigins *origins, Sightings voices, Click click)
{
    bool begins = false;
    bool ends = false;
    for (const Sighting *voice = voices.first; voice != voices.end; voice++) {
        for (Spot spot = {0}; voice->period == 0 && next_spot(origins, voice, click, &spot);) {
            const double near = SEGUE_STEP_FRAMES * spot.speed;
            const bool at_head = fabs(spot.position) < near;
            const bool at_foot = fabs(spot.position - (double)spot.info->frames) < near;
            begins |= at_head != at_foot && at_head != voice->reverse;
            ends |= at_head != at_foot && at_head == voice->reverse;
        }
    }
    return begins && ends;
}

/* `beyond` stands for what lies past the file's two ends. */
static bool file_has_click(ClickOrigins *origins, const Sighting *voice, Spot spot, float beyond, Click click)
{
    const int64_t centre = llround(spot.position);
    const int64_t first = centre > ORIGINAL_REACH ? centre - ORIGINAL_REACH : 0;
    const int64_t end = centre + ORIGINAL_REACH < spot.info->frames ? centre + ORIGINAL_REACH + 1 : spot.info->frames;
    if (first >= end || !decoder_read(spot.decoder, first, (uint32_t)(end - first), origins->decoded)) {
        return false;
    }
    Original *original = &origins->original;
    original->gain = voice->volume;
    original->speed = spot.speed;
    for (int64_t side = 0; side < spot.info->channels; side++) {
        for (int64_t offset = -ORIGINAL_REACH; offset <= ORIGINAL_REACH; offset++) {
            const int64_t frame = voice->reverse ? centre - offset : centre + offset;
            original->samples[ORIGINAL_REACH + offset] =
                frame >= first && frame < end ? origins->decoded[(frame - first) * spot.info->channels + side] : beyond;
        }
        if (click_is_in(original, click, origins->trail.playback.rate)) {
            return true;
        }
    }
    return false;
}

static bool loop_has_click(ClickOrigins *origins, const Sighting *voice, Spot spot, Click click)
{
    for (int halves = -HALF_PASSES_AROUND; halves <= HALF_PASSES_AROUND; halves++) {
        Spot pass = spot;
        pass.position += halves * voice->period / 2 * spot.info->rate;
        if (file_has_click(origins, voice, pass, NAN, click)) {
            return true;
        }
    }
    return false;
}

/* A sound may start and stop as sharply as it was recorded, but the ends of a loop or a join must meet. */
static bool is_in_a_file(ClickOrigins *origins, Click click)
{
    const Sightings voices = voice_trail_around(&origins->trail, click.frame);
    const float beyond = is_at_join(origins, voices, click) ? NAN : 0;
    for (const Sighting *voice = voices.first; voice != voices.end; voice++) {
        for (Spot spot = {0}; next_spot(origins, voice, click, &spot);) {
            if (voice->period > 0 ? loop_has_click(origins, voice, spot, click)
                                  : file_has_click(origins, voice, spot, beyond, click)) {
                return true;
            }
        }
    }
    return false;
}

static bool output_had_click(ClickOrigins *origins, const History *output, uint64_t delay, Click click)
{
    Original *original = &origins->original;
    original->gain = 1;
    original->speed = 1;
    for (unsigned side = 0; side < 2; side++) {
        for (uint64_t i = 0; i < ORIGINAL_FRAMES; i++) {
            const bool is_before_click = i + CLICK_SMEAR < delay + ORIGINAL_REACH;
            original->samples[i] =
                is_before_click ? history_at(output, side, click.frame - delay - ORIGINAL_REACH + i) : NAN;
        }
        if (click_is_in(original, click, output->rate)) {
            return true;
        }
    }
    return false;
}

/* The delay of a bus's echo in frames, which is 0 if it has none. False past the last bus. */
static bool echo_delay(const Playback *playback, uint32_t index, uint64_t *delay)
{
    const char *bus = segue_name_at(playback->engine, SEGUE_KIND_BUS, index);
    segue_bus_status status = {0};
    if (!bus || segue_get_bus(playback->engine, bus, &status) != SEGUE_OK) {
        return false;
    }
    *delay = (uint64_t)llround((double)status.echo_seconds * playback->rate);
    return true;
}

static uint64_t longest_echo(const Playback *playback)
{
    uint64_t longest = 0;
    uint64_t delay = 0;
    for (uint32_t bus = 0; echo_delay(playback, bus, &delay); bus++) {
        longest = delay > longest ? delay : longest;
    }
    return longest;
}

/* The first repeat may be all that is heard of a file. Each later one follows another in the output. */
static bool is_echo(ClickOrigins *origins, const History *output, Click click)
{
    uint64_t delay = 0;
    for (uint32_t bus = 0; echo_delay(&origins->trail.playback, bus, &delay); bus++) {
        if (delay > 0 && delay <= click.frame &&
            (is_in_a_file(origins, (Click){click.frame - delay, click.size, click.sharpness, click.is_cut}) ||
             output_had_click(origins, output, delay, click))) {
            return true;
        }
    }
    return false;
}

ClickOrigin click_origin(ClickOrigins *origins, const History *output, Click click)
{
    if (!voice_trail_reach(&origins->trail, click.frame, longest_echo(&origins->trail.playback))) {
        return ORIGIN_UNKNOWN;
    }
    if (is_in_a_file(origins, click)) {
        return ORIGIN_FILE;
    }
    return is_echo(origins, output, click) ? ORIGIN_ECHO : ORIGIN_PLAYING;
}
