/* Decodes files that play together, from end to end, and measures them. */
#include "analysis/listening.h"

#include "analysis/seam.h"

#include <ebur128.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#define BLOCK 4096
/* A file is wide if its sides' difference has over this share of their sum's energy: -25 dB. */
#define WIDE_SHARE        0.003
#define LEAST_GAP_SECONDS 0.004

typedef struct {
    Decoder *decoder;
    float samples[BLOCK * 2]; /* as stereo */
    float block_peak;
    double mid_energy, side_energy;
    Seam seam;
} Player;

/* Where there is sound within the loop. */
typedef struct {
    int64_t first, last; /* -1 until there is any */
    int64_t longest_rest;
} Sounding;

typedef struct {
    Listening *listening;
    Player *players;
    ebur128_state *meter;
    Sounding sounding;
    float mix[BLOCK * 2];
} Session;

static void fail(Listening *listening, Track *track, const char *code, const char *text)
{
    listening->failed = track->failed = true;
    track->problem.code = code;
    snprintf(track->problem.text, sizeof track->problem.text, "%s", text);
}

static void measure_block(Player *player, Track *track)
{
    /* Lossy codecs overshoot a master that was within full scale, which is no fault of the mix. */
    const float most = track->clip->info.lossy ? 1.0F : INFINITY;
    float peak = 0;
    float mid = 0;
    float side = 0;
    for (size_t i = 0; i < COUNT_OF(player->samples); i++) {
        const float size = fabsf(player->samples[i]);
        peak = size > peak ? size : peak;
    }
    for (size_t i = 0; peak > most && i < COUNT_OF(player->samples); i++) {
        player->samples[i] = fmaxf(-most, fminf(most, player->samples[i]));
    }
    for (size_t i = 0; track->clip->info.channels == 2 && i < COUNT_OF(player->samples); i += 2) {
        const float sum = player->samples[i] + player->samples[i + 1];
        const float difference = player->samples[i] - player->samples[i + 1];
        mid += sum * sum;
        side += difference * difference;
    }
    player->block_peak = fminf(peak, most);
    player->mid_energy += mid;
    player->side_energy += side;
    track->peak = fmaxf(track->peak, peak);
    track->is_wide = player->side_energy > WIDE_SHARE * player->mid_energy;
}

static void read_block(Listening *listening, Player *player, Track *track, int64_t first)
{
    const ClipInfo *info = &track->clip->info;
    if (!decoder_read(player->decoder, first, BLOCK, player->samples)) {
        char text[CLIP_PROBLEM_SIZE];
        snprintf(text, sizeof text, "is damaged %.1f s in, and cannot be played on from there; export it again",
                 (double)first / info->rate);
        fail(listening, track, "audio-damaged", text);
        return;
    }
    for (size_t frame = BLOCK; info->channels == 1 && frame-- > 0;) {
        player->samples[2 * frame] = player->samples[2 * frame + 1] = player->samples[frame];
    }
    measure_block(player, track);
}

static void mix_block(Session *session, const Blend *blend)
{
    memset(session->mix, 0, sizeof session->mix);
    for (size_t track = 0; track < session->listening->track_count; track++) {
        const float *samples = session->players[track].samples;
        for (size_t i = 0; i < COUNT_OF(session->mix); i += 2) {
            session->mix[i] += samples[i] * blend->gains[2 * track];
            session->mix[i + 1] += samples[i + 1] * blend->gains[2 * track + 1];
        }
    }
}

static void find_overload(Session *session, Blend *blend, int64_t first)
{
    float bound = 0;
    for (size_t track = 0; track < session->listening->track_count; track++) {
        bound += session->players[track].block_peak * fmaxf(blend->gains[2 * track], blend->gains[2 * track + 1]);
    }
    if (bound <= fmaxf(1, blend->peak)) {
        return;
    }
    mix_block(session, blend);
    for (size_t i = 0; i < COUNT_OF(session->mix); i++) {
        const float size = fabsf(session->mix[i]);
        if (size > 1 && size > blend->peak) {
            blend->peak = size;
            blend->peak_frame = first + (int64_t)(i / 2);
        }
    }
}

static bool has_sound_at(const Session *session, size_t frame)
{
    for (uint32_t track = 0; track < session->listening->track_count; track++) {
        const float *samples = &session->players[track].samples[2 * frame];
        if (fabsf(samples[0]) > QUIET_LEVEL || fabsf(samples[1]) > QUIET_LEVEL) {
            return true;
        }
    }
    return false;
}

static void find_rests(Session *session, int64_t first)
{
    Sounding *sounding = &session->sounding;
    const int64_t start = first > session->listening->loop_start ? first : session->listening->loop_start;
    for (int64_t frame = start; frame < first + BLOCK && frame < session->listening->loop_end; frame++) {
        if (!has_sound_at(session, (size_t)(frame - first))) {
            continue;
        }
        if (sounding->first < 0) {
            sounding->first = frame;
        } else if (frame - sounding->last > sounding->longest_rest) {
            sounding->longest_rest = frame - sounding->last;
        }
        sounding->last = frame;
    }
}

static void play_through(Session *session)
{
    Listening *listening = session->listening;
    int64_t length = 0;
    for (uint32_t i = 0; i < listening->track_count; i++) {
        length = ticks_max(length, listening->tracks[i].clip->info.frames);
    }
    for (int64_t first = 0; first < length; first += BLOCK) {
        for (uint32_t i = 0; i < listening->track_count; i++) {
            if (!listening->tracks[i].failed) {
                read_block(listening, &session->players[i], &listening->tracks[i], first);
            }
        }
        for (uint32_t i = 0; i < listening->blend_count; i++) {
            find_overload(session, &listening->blends[i], first);
        }
        if (session->meter != NULL) {
            mix_block(session, &listening->blends[0]);
            ebur128_add_frames_float(session->meter, session->mix, BLOCK);
        }
        find_rests(session, first);
    }
}

/* Silence at the seam is a rest if the music has others like it, or dies away into it, or it is much of the loop. */
static void find_gap(Session *session)
{
    Listening *listening = session->listening;
    const Sounding *sounding = &session->sounding;
    const int64_t lead = sounding->first - listening->loop_start;
    const int64_t trail = listening->loop_end - 1 - sounding->last;
    const int64_t gap = lead + trail;
    const bool is_odd = sounding->first >= 0 &&
                        (double)gap > LEAST_GAP_SECONDS * listening->tracks[0].clip->info.rate &&
                        gap > 2 * sounding->longest_rest && 5 * gap < listening->loop_end - listening->loop_start;
    for (uint32_t i = 0; i < listening->track_count; i++) {
        if (is_odd && sound_stops_dead(session->players[i].decoder, sounding->last + 1)) {
            listening->lead = lead;
            listening->trail = trail;
        }
    }
}

/* As it is heard, since one stem may mask another's click. The stem that jumps furthest takes the blame. */
static void find_click(Session *session, const float *gains)
{
    Seam mix = {0};
    size_t worst = 0;
    float furthest = 0;
    for (size_t i = 0; i < session->listening->track_count; i++) {
        const Seam *seam = &session->players[i].seam;
        seam_add(&mix, seam, &gains[2 * i]);
        const float jump = seam_jump(seam) * fmaxf(gains[2 * i], gains[2 * i + 1]);
        worst = jump > furthest ? i : worst;
        furthest = fmaxf(furthest, jump);
    }
    Track *track = &session->listening->tracks[worst];
    track->click = fmaxf(track->click, seam_click(&mix));
}

static void find_clicks(Session *session)
{
    const Listening *listening = session->listening;
    for (uint32_t i = 0; i < listening->track_count; i++) {
        Player *player = &session->players[i];
        seam_begin(&player->seam, listening->loop_end - listening->loop_start);
        seam_add_end(&player->seam, player->decoder, listening->loop_end, UNIT_GAINS);
        seam_add_start(&player->seam, player->decoder, listening->loop_start, UNIT_GAINS);
    }
    if (listening->blend_count == 0) {
        listening->tracks[0].click = seam_click(&session->players[0].seam);
    }
    for (uint32_t i = 0; i < listening->blend_count; i++) {
        find_click(session, listening->blends[i].gains);
    }
}

static void run_session(Session *session, const Files *files)
{
    Listening *listening = session->listening;
    for (uint32_t i = 0; i < listening->track_count; i++) {
        Track *track = &listening->tracks[i];
        session->players[i].decoder =
            decoder_open(system_allocator(), files, track->clip->path, &track->clip->info, &track->problem);
        track->failed = session->players[i].decoder == NULL;
        track->is_padded = !track->failed && has_mp3_padding(session->players[i].decoder);
        listening->failed |= track->failed;
    }
    play_through(session);
    if (session->meter != NULL) {
        ebur128_loudness_global(session->meter, &listening->loudness);
    }
    if (listening->loop_end > 0 && !listening->failed) {
        find_gap(session);
        find_clicks(session);
    }
    for (uint32_t i = 0; i < listening->track_count; i++) {
        decoder_close(session->players[i].decoder);
    }
}

void listen_to(Listening *listening, const Files *files)
{
    Session session = {.listening = listening, .sounding = {.first = -1, .last = -1}};
    session.players = memory_zeroed(system_allocator(), listening->track_count, sizeof(Player));
    listening->loudness = NAN;
    if (listening->blend_count > 0) {
        session.meter = ebur128_init(2, listening->tracks[0].clip->info.rate, EBUR128_MODE_I | EBUR128_MODE_HISTOGRAM);
    }
    if (session.players == NULL || (listening->blend_count > 0 && session.meter == NULL)) {
        fail(listening, &listening->tracks[0], "out-of-memory", "could not be checked, because memory ran out");
    } else {
        run_session(&session, files);
    }
    if (session.meter != NULL) {
        ebur128_destroy(&session.meter);
    }
    memory_free(system_allocator(), session.players);
}
