/* Answers the game's questions from what the sequencer last published. */
#include "engine/engine.h"
#include "model/song_time.h"

#include <math.h>
#include <string.h>

/* One question, asked under the lock. */
typedef struct {
    const Published *published;
    const Stage *stage;
    const Bank *bank;
} View;

static View look(segue *engine)
{
    mutex_lock(&engine->lock);
    const Published *published = renderer_published(engine);
    return (View){published, published->seq.stage, stage_bank(published->seq.stage)};
}

static segue_result answer(segue *engine, segue_result result)
{
    mutex_unlock(&engine->lock);
    return result;
}

/* A block's first frame is heard one latency after its rendering began, and the rest follow by the wall clock. */
static uint64_t heard_frame(const segue *engine, const Published *published)
{
    if (engine->desc.offline) {
        return published->seq.frame;
    }
    const double since =
        (double)(wall_nanoseconds() - published->block_nanoseconds) * engine->rate / (double)NANOSECONDS_PER_SECOND;
    const double block = (double)(published->block_end - published->block_start);
    return (uint64_t)fmax((double)published->block_start + fmin(since, block) - engine->output.latency_frames, 0);
}

static const DeckSnapshot *heard_deck(const Snapshot *snapshot, uint64_t frame)
{
    return snapshot->previous.piece != NULL && frame < snapshot->join_frame ? &snapshot->previous : &snapshot->current;
}

static void describe_deck(const DeckSnapshot *deck, uint64_t frames_ago, segue_music_status *status)
{
    const Ticks position = ticks_max(deck->position - (Ticks)frames_ago * deck->speed, deck->entry);
    status->name = deck->piece->playable.named.name;
    status->title = deck->piece->title != NULL ? deck->piece->title : status->name;
    status->seconds = ticks_to_seconds(position);
    if (deck->piece->playable.kind == PLAY_SONG) {
        const Song *song = (const Song *)deck->piece;
        const Ticks in_file = song_spot(song, deck->passes, position).in_file;
        const Count count = song_count(song, in_file);
        status->seconds = ticks_to_seconds(in_file);
        status->length = ticks_to_seconds(song->loop_end);
        status->bar = count.bar;
        status->beat = count.beat;
        status->beat_phase = count.phase;
        status->stem_count = song->stem_count;
    }
}

segue_result segue_get_music(segue *engine, segue_music_status *status)
{
    if (engine == NULL || status == NULL) {
        return SEGUE_ERROR_ARGUMENT;
    }
    const View view = look(engine);
    const Snapshot *snapshot = &view.published->seq;
    const uint64_t frame = heard_frame(engine, view.published);
    const DeckSnapshot *deck = heard_deck(snapshot, frame);
    *status = (segue_music_status){
        .playlist = snapshot->playlist != NULL ? snapshot->playlist->named.name : NULL,
        .waiting = snapshot->waiting_for_silence ? "none" : NULL,
        .event = snapshot->event->name,
    };
    status->waiting = snapshot->waiting != NULL ? snapshot->waiting->named.name : status->waiting;
    if (deck->piece != NULL) {
        describe_deck(deck, snapshot->frame - frame, status);
    }
    return answer(engine, SEGUE_OK);
}

segue_result segue_get_stem(segue *engine, uint32_t index, const char **name, float *volume)
{
    if (engine == NULL) {
        return SEGUE_ERROR_ARGUMENT;
    }
    const Snapshot *snapshot = &look(engine).published->seq;
    if (snapshot->stems_of == NULL || index >= snapshot->stems_of->stem_count) {
        return answer(engine,
                      engine_fail(engine, SEGUE_ERROR_ARGUMENT, "the music has no stem at index %u", (unsigned)index));
    }
    if (name != NULL) {
        *name = snapshot->stems_of->stems[index].named.name;
    }
    if (volume != NULL) {
        *volume = snapshot->stem_volumes[index];
    }
    return answer(engine, SEGUE_OK);
}

segue_result segue_get_bus(segue *engine, const char *bus, segue_bus_status *status)
{
    if (engine == NULL || status == NULL) {
        return SEGUE_ERROR_ARGUMENT;
    }
    const View view = look(engine);
    uint32_t index = 0;
    const segue_result result = name_find(engine, view.bank, name_of(bus), KIND_BIT(SEGUE_KIND_BUS), &index);
    if (result == SEGUE_OK) {
        const EffectSpec *effect = &view.bank->buses[index].effect;
        *status = stage_bus(view.stage, (BusIndex)index);
        status->echo_seconds = effect->kind == EFFECT_ECHO ? effect->time : 0;
    }
    if (result == SEGUE_OK && engine->desc.offline) {
        const BusLevel level = mixer_bus_level(engine->renderer.mixer, (BusIndex)index);
        status->rms = level.rms;
        status->peak = level.peak;
    }
    return answer(engine, result);
}

static segue_parameter_status describe_parameter(const Parameter *parameter, float value)
{
    const bool has_choices = parameter->kind == PARAMETER_CHOICE;
    return (segue_parameter_status){value,
                                    has_choices ? parameter->choices[(uint32_t)value] : NULL,
                                    parameter->least,
                                    parameter->most,
                                    parameter->choices,
                                    parameter->choice_count,
                                    parameter->kind == PARAMETER_FLAG};
}

segue_result segue_get_parameter(segue *engine, const char *name, segue_parameter_status *status)
{
    if (engine == NULL || name == NULL || status == NULL) {
        return SEGUE_ERROR_ARGUMENT;
    }
    const View view = look(engine);
    const Input input = bank_input(view.bank, name, strlen(name));
    if (input.kind == INPUT_PARAMETER) {
        *status = describe_parameter(&view.bank->parameters[input.index], stage_input(view.stage, input));
    } else if (input.kind >= INPUT_LISTENER_SPEED) {
        const float value =
            input.kind == INPUT_LISTENER_SPEED ? view.published->seq.listener_speed : stage_input(view.stage, input);
        *status = (segue_parameter_status){.value = value, .most = INFINITY};
    } else {
        return answer(engine, name_refuse(engine, view.bank, name_of(name), KIND_BIT(SEGUE_KIND_PARAMETER)));
    }
    return answer(engine, SEGUE_OK);
}

segue_result segue_get_mix(segue *engine, const char *mix, float *amount)
{
    if (engine == NULL || amount == NULL) {
        return SEGUE_ERROR_ARGUMENT;
    }
    const View view = look(engine);
    uint32_t index = 0;
    const segue_result result = name_find(engine, view.bank, name_of(mix), KIND_BIT(SEGUE_KIND_MIX), &index);
    if (result == SEGUE_OK) {
        *amount = stage_mix_amount(view.stage, index);
    }
    return answer(engine, result);
}

segue_result segue_count_playing(segue *engine, const char *name, uint32_t *count)
{
    if (engine == NULL || count == NULL) {
        return SEGUE_ERROR_ARGUMENT;
    }
    const View view = look(engine);
    const Snapshot *snapshot = &view.published->seq;
    uint32_t index = 0;
    const segue_result result =
        name_find(engine, view.bank, name_of(name), PLAYABLE_KINDS & ~KIND_BIT(SEGUE_KIND_RULE), &index);
    if (result == SEGUE_OK) {
        const Playable *playable = view.bank->playables[index];
        const Playable *heard = (const Playable *)heard_deck(snapshot, heard_frame(engine, view.published))->piece;
        *count = stage_playing(view.stage, index) + (playable == heard || playable == snapshot->playlist);
    }
    return answer(engine, result);
}

segue_result segue_get_stats(segue *engine, segue_stats *stats)
{
    if (engine == NULL || stats == NULL) {
        return SEGUE_ERROR_ARGUMENT;
    }
    const Published *published = look(engine).published;
    const Snapshot *snapshot = &published->seq;
    const AssetStats assets = asset_store_stats(engine->loader.store);
    *stats = (segue_stats){
        .frame = published->block_end,
        .heard_frame = engine->desc.offline ? published->block_end : heard_frame(engine, published),
        .seed = snapshot->seed,
        .rate = engine->rate,
        .voices = snapshot->voices,
        .virtual_voices = snapshot->virtual_voices,
        .instances = snapshot->plays,
        .dropped_plays = snapshot->dropped_plays + engine->outbox.dropped,
        .underruns = snapshot->mixer.underruns,
        .limited_steps = snapshot->mixer.limited_steps,
        .lost_notices = snapshot->lost_notices,
        .overflows = snapshot->overflows,
        .decoded_frames = assets.decoded_frames,
        .cache_bytes = assets.cached_bytes,
        .kernels = snapshot->mixer.kernels,
    };
    return answer(engine, SEGUE_OK);
}
