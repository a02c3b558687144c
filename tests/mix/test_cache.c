/* The store and its page cache, heard through the mixer. */
#include "asset/pages.h"
#include "base/thread.h"
#include "rig.h"

#include <stdio.h>

#define STEREO_PAGE_BYTES ((size_t)PAGE_FRAMES * 2 * sizeof(float))
#define PAGE_STEPS        ((size_t)PAGE_FRAMES / STEP_FRAMES)

/* The system's files, counted. */
static struct {
    _Atomic int open, most_open, opened;
    _Atomic bool failing;
} disk;

static void *counted_open(void *user, const char *path)
{
    void *file = system_files()->open(user, path);
    disk.opened++;
    disk.open += file != NULL;
    disk.most_open = disk.open > disk.most_open ? disk.open : disk.most_open;
    return file;
}

static void counted_close(void *user, void *file)
{
    disk.open--;
    system_files()->close(user, file);
}

static int64_t failing_read(void *user, void *file, uint64_t offset, void *buffer, size_t size)
{
    return disk.failing ? -1 : system_files()->read(user, file, offset, buffer, size);
}

static const Files *counted_files(void)
{
    static Files files;
    files = *system_files();
    files.open = counted_open;
    files.close = counted_close;
    files.read = failing_read;
    disk.open = disk.most_open = disk.opened = 0;
    disk.failing = false;
    return &files;
}

static Audio start_noise(Rig *rig, size_t pages)
{
    Audio file = audio_noise(1, 0.5F, pages * PAGE_FRAMES, 2, RATE);
    write_audio("noise.wav", file);
    VoiceStart start = plain_voice(rig, tape_once(rig_asset(rig, "noise.wav")));
    mixer_start(rig->mixer, &start);
    return file;
}

static void assert_plays_on_from(Rig *rig, Audio file, size_t step)
{
    Audio heard = rig_hear(rig, 10);
    ck_assert_double_eq(audio_largest_difference(heard, audio_part(file, step * STEP_FRAMES, heard.frames)), 0);
}

START_TEST(an_unchanged_file_is_the_same_asset_and_is_not_read_again)
{
    Rig rig = rig_open((RigSpec){.files = counted_files()});
    write_audio("tone.wav", audio_constant(0.5F, 100, 1, RATE));
    Asset *asset = rig_asset(&rig, "tone.wav");
    int opened = disk.opened;
    ck_assert_ptr_eq(rig_asset(&rig, "tone.wav"), asset);
    ck_assert_int_eq(disk.opened, opened);
    write_audio("tone.wav", audio_constant(0.5F, 200, 1, RATE));
    ck_assert_int_eq(asset_info(rig_asset(&rig, "tone.wav"))->frames, 200);
    ck_assert_int_eq(asset_info(asset)->frames, 100);
    ck_assert_str_eq(asset_path(asset), "tone.wav");
    ClipProblem problem = {0};
    ck_assert_ptr_null(asset_store_open(rig.store, rig.spec.files, "gone.wav", &problem));
    ck_assert_ptr_nonnull(problem.code);
    rig_close(&rig);
}

START_TEST(an_asset_is_freed_once_nothing_refers_to_it)
{
    Rig rig = rig_open((RigSpec){.files = counted_files()});
    VoiceStart start = steady_voice(&rig);
    write_audio("other.wav", audio_constant(0.5F, 100, 1, RATE));
    Asset *other = rig_asset(&rig, "other.wav");
    MixVoice voice = mixer_start(rig.mixer, &start);
    asset_release(start.tape.asset);
    asset_store_pump(rig.store);
    assert_line(rig_hear(&rig, 2), 0.5, 0.5, 0, 1);
    mixer_release(rig.mixer, voice, 0);
    asset_store_pump(rig.store);
    ck_assert_uint_eq(asset_store_stats(rig.store).cached_bytes, 0);
    ck_assert_int_eq(disk.open, 0);
    ck_assert_ptr_eq(rig_asset(&rig, "other.wav"), other);
    rig_close(&rig);
}

START_TEST(a_stream_stays_within_the_budget_and_is_decoded_once)
{
    Rig rig = rig_open((RigSpec){.live = _i, .budget = 6 * STEREO_PAGE_BYTES});
    Audio file = start_noise(&rig, 30);
    for (size_t page = 0; page < 29; page++) {
        rig_run(&rig, PAGE_STEPS);
        ck_assert_uint_le(asset_store_stats(rig.store).cached_bytes, rig.spec.budget);
    }
    assert_plays_on_from(&rig, file, 29 * PAGE_STEPS);
    ck_assert_uint_eq(asset_store_stats(rig.store).decoded_frames, file.frames);
    ck_assert_uint_eq(mixer_stats(rig.mixer).underruns, 0);
    rig_close(&rig);
}

START_TEST(an_effect_is_ready_at_once_and_outlasts_any_stream)
{
    Rig rig = rig_open((RigSpec){.live = true, .budget = 8 * STEREO_PAGE_BYTES});
    VoiceStart effect = steady_voice(&rig);
    asset_keep_ready(effect.tape.asset);
    start_noise(&rig, 20);
    rig_run(&rig, 21 * PAGE_STEPS);
    rig.stalled = true;
    ck_assert(mixer_prefetch(rig.mixer, &effect.tape, 0, effect.speed));
    assert_line(rig_play(&rig, effect, 60), 0.5, 0.5, 0, 1);
    rig_close(&rig);
}

START_TEST(effects_leave_room_for_streams)
{
    Rig rig = rig_open((RigSpec){.budget = 8 * STEREO_PAGE_BYTES});
    for (int index = 0; index < 12; index++) {
        asset_keep_ready(rig_audio(&rig, audio_silence(PAGE_FRAMES, 2, RATE)));
    }
    ck_assert_uint_eq(asset_store_stats(rig.store).cached_bytes / STEREO_PAGE_BYTES, 4);
    rig_close(&rig);
}

START_TEST(a_long_effect_keeps_its_opening_unless_voices_need_the_room)
{
    Rig rig = rig_open((RigSpec){.live = true, .budget = 9 * STEREO_PAGE_BYTES});
    VoiceStart effect = plain_voice(&rig, tape_once(rig_audio(&rig, audio_silence(100000, 2, 8000))));
    asset_keep_ready(effect.tape.asset);
    for (int index = 0; index < (_i ? 4 : 1); index++) {
        Asset *asset = rig_audio(&rig, audio_silence((size_t)12 * PAGE_FRAMES, 2, RATE));
        VoiceStart start = plain_voice(&rig, tape_looping(asset));
        mixer_start(rig.mixer, &start);
    }
    rig_run(&rig, 12 * PAGE_STEPS);
    ck_assert_uint_eq(mixer_stats(rig.mixer).underruns, 0);
    ck_assert_int_eq(mixer_prefetch(rig.mixer, &effect.tape, 0, effect.speed), !_i);
    rig_close(&rig);
}

START_TEST(sixteen_bit_files_take_half_the_room_and_lose_nothing)
{
    static const unsigned char wav[] = {'R', 'I', 'F', 'F',  44, 0, 0,    0,    'W',  'A', 'V', 'E',  'f',
                                        'm', 't', ' ', 16,   0,  0, 0,    1,    0,    1,   0,   0x80, 0xBB,
                                        0,   0,   0,   0x77, 1,  0, 2,    0,    16,   0,   'd', 'a',  't',
                                        'a', 8,   0,   0,    0,  0, 0x80, 0xFF, 0x7F, 1,   0,   0xFF, 0xFF};
    write_bytes("shorts.wav", wav, sizeof wav);
    Rig rig = rig_open((RigSpec){0});
    Audio heard = rig_play(&rig, plain_voice(&rig, tape_once(rig_asset(&rig, "shorts.wav"))), 1);
    static const float expected[] = {-32768, 32767, 1, -1};
    for (size_t frame = 0; frame < 4; frame++) {
        ck_assert_float_eq(audio_at(heard, frame, 0) * 32768, expected[frame]);
    }
    size_t shorts = asset_store_stats(rig.store).cached_bytes;
    rig_play(&rig, plain_voice(&rig, tape_once(rig_audio(&rig, audio_silence(4, 1, RATE)))), 1);
    ck_assert_uint_eq(asset_store_stats(rig.store).cached_bytes - 2 * shorts, 4 * sizeof(int16_t));
    rig_close(&rig);
}

START_TEST(a_cold_tape_is_ready_once_its_pages_are_decoded)
{
    Rig rig = rig_open((RigSpec){.live = true});
    VoiceStart start = plain_voice(&rig, tape_once(rig_audio(&rig, audio_constant(0.5F, 200000, 1, RATE))));
    start.tape.reverse = _i;
    start.position = frames_of(start.tape.asset, 50000);
    ck_assert(!mixer_prefetch(rig.mixer, &start.tape, start.position, start.speed));
    rig_run(&rig, 1);
    ck_assert(mixer_prefetch(rig.mixer, &start.tape, start.position, start.speed));
    rig.stalled = true;
    assert_line(rig_play(&rig, start, 150), 0.5, 0.5, 0, 1);
    rig_close(&rig);
}

START_TEST(a_missing_page_is_counted_silence_and_the_position_moves_on)
{
    Rig rig = rig_open((RigSpec){.live = true});
    rig.stalled = true;
    Audio file = start_noise(&rig, 3);
    ck_assert_double_eq(audio_peak(rig_run(&rig, 70)), 0);
    ck_assert_uint_eq(mixer_stats(rig.mixer).underruns, 70);
    rig.stalled = false;
    assert_plays_on_from(&rig, file, 70);
    rig_close(&rig);
}

START_TEST(a_failed_read_is_silence_until_the_disk_recovers)
{
    Rig rig = rig_open((RigSpec){.live = _i, .files = counted_files()});
    Audio file = start_noise(&rig, 8);
    disk.failing = true;
    ck_assert_double_eq(audio_peak(rig_run(&rig, 100)), 0);
    Tape tape = tape_once(rig_asset(&rig, "noise.wav"));
    ck_assert(mixer_prefetch(rig.mixer, &tape, 0, frames_of(tape.asset, 1)));
    ck_assert_uint_eq(mixer_stats(rig.mixer).underruns, 100);
    ck_assert(disk.opened > 1 && disk.opened < 13); /* once to load it, and once for each try */
    disk.failing = false;
    rig_run(&rig, 300);
    assert_plays_on_from(&rig, file, 400);
    rig_close(&rig);
}

/* Windows does not let an open file be written over. */
#ifndef _WIN32
START_TEST(a_file_replaced_while_it_plays_falls_silent)
{
    Rig rig = rig_open((RigSpec){.live = _i % 2});
    Audio file = start_noise(&rig, 12);
    rig_run(&rig, _i / 2 ? 10 : 0);
    /* The last two differ only in their samples, and by a byte at the end in case the disk's clock is coarse. */
    write_audio("noise.wav", _i < 4 ? audio_noise(2, 0.9F, 30 * (size_t)PAGE_FRAMES, 1, 44100)
                                    : audio_noise(2, 0.9F, file.frames, 2, RATE));
    size_t size = 0;
    const char *bytes = read_file("noise.wav", &size);
    write_bytes("noise.wav", bytes, size + 1);
    Audio heard = rig_hear(&rig, 10 * PAGE_STEPS);
    const float *old = file.samples + (_i / 2 ? 20 * STEP_FRAMES : 0);
    size_t strange = 0;
    for (size_t index = 0; index < 2 * heard.frames; index++) {
        strange += heard.samples[index] != 0 && heard.samples[index] != old[index];
    }
    ck_assert_uint_eq(strange, 0);
    ck_assert_uint_gt(mixer_stats(rig.mixer).underruns, 0);
    rig_close(&rig);
}
#endif

START_TEST(many_streams_share_a_few_open_files)
{
    Rig rig = rig_open((RigSpec){.live = true, .files = counted_files()});
    Audio file = audio_constant(1.0F / 256, (size_t)5 * PAGE_FRAMES, 2, RATE);
    for (int index = 0; index < 180; index++) {
        VoiceStart start = plain_voice(&rig, tape_once(rig_audio(&rig, file)));
        mixer_start(rig.mixer, &start);
    }
    assert_line(rig_hear(&rig, 4 * PAGE_STEPS), 180.0 / 256, 180.0 / 256, 0, 1);
    ck_assert_int_le(disk.most_open, 33);
    ck_assert_int_lt(disk.opened - 180, 5 * 160); /* of the five pages of each, so some never had to open again */
    ck_assert_uint_le(asset_store_stats(rig.store).cached_bytes, DEFAULT_BUDGET);
    rig_run(&rig, 1200);
    ck_assert_int_eq(disk.open, 0);
    rig_close(&rig);
}

static void play_if_memory_allows(const Allocator *allocator, DecodeMode mode)
{
    BusSpec buses[BUS_COUNT];
    standard_buses(buses, (EffectSpec){.kind = EFFECT_REVERB, .decay = 1});
    Rig rig = {.spec = {.rate = RATE, .outputs = 1, .live = mode == DECODE_ON_PUMP}};
    rig.store = asset_store_create(allocator, system_files(), DEFAULT_BUDGET, mode);
    rig.graph = mix_graph_create(allocator, buses, BUS_COUNT, 1, RATE);
    rig.mixer = rig.store && rig.graph ? mixer_create(allocator, rig.store, rig.graph, RATE) : NULL;
    ClipProblem problem;
    Asset *asset = rig.mixer ? asset_store_open(rig.store, system_files(), "tone.wav", &problem) : NULL;
    if (asset) {
        VoiceStart start = plain_voice(&rig, tape_looping(asset));
        start.tape.pitched = true;
        ck_assert_double_lt(audio_peak(rig_play(&rig, start, 100)), 0.6);
        asset_keep_ready(asset);
    }
    rig_close(&rig);
}

START_TEST(any_allocation_may_fail_with_no_noise_and_no_leak)
{
    write_audio("tone.wav", audio_sine(441, 0.5F, 10000, 1, 44100));
    CountingAllocator counting;
    size_t fail_at = 0;
    do {
        counting_allocator_init(&counting);
        counting.fail_at = ++fail_at;
        play_if_memory_allows(&counting.allocator, _i ? DECODE_ON_PUMP : DECODE_ON_DEMAND);
        ck_assert_uint_eq(counting.live_blocks, 0);
    } while (counting.calls >= fail_at);
}

typedef struct {
    Rig *rig;
    _Atomic bool done;
    _Atomic int failures;
} Loading;

static void keep_loading(void *context)
{
    Loading *loading = context;
    for (unsigned round = 0; !loading->done; round++) {
        ClipProblem problem;
        const char *path = round % 3 ? "effect.wav" : "steady.wav";
        Asset *asset = asset_store_open(loading->rig->store, system_files(), path, &problem);
        loading->failures += asset == NULL;
        if (asset) {
            if (round % 3 == 1) {
                asset_keep_ready(asset);
            }
            asset_release(asset);
        }
        thread_sleep(300);
    }
}

/* Rendering outruns the worker at times, so any step may be short of a page, but none may hold anything else. */
START_TEST(loading_evicting_and_rendering_run_at_once)
{
    write_audio("steady.wav", audio_constant(0.125F, (size_t)20 * PAGE_FRAMES, 1, RATE));
    write_audio("effect.wav", audio_constant(1, 9000, 1, RATE));
    Rig rig = rig_open((RigSpec){.threaded = true, .budget = 4 * STEREO_PAGE_BYTES});
    Loading loading = {.rig = &rig};
    Thread threads[2] = {0};
    ck_assert(thread_start(&threads[0], keep_loading, &loading) && thread_start(&threads[1], keep_loading, &loading));
    size_t heard_count = 0;
    size_t strange = 0;
    for (int round = 0; round < 40 || (heard_count == 0 && round < 4000); round++) {
        VoiceStart start = plain_voice(&rig, tape_looping(rig_asset(&rig, "steady.wav")));
        start.position = frames_of(start.tape.asset, round * 30011);
        MixVoice voice = mixer_start(rig.mixer, &start);
        asset_release(start.tape.asset);
        for (int part = 0; part < 8; part++) {
            Audio heard = rig_run(&rig, 16);
            for (size_t index = 0; index < 2 * heard.frames; index++) {
                heard_count += heard.samples[index] == 0.125F;
                strange += heard.samples[index] != 0.125F && heard.samples[index] != 0;
            }
            thread_sleep(500);
        }
        mixer_release(rig.mixer, voice, 0);
    }
    loading.done = true;
    thread_join(&threads[0]);
    thread_join(&threads[1]);
    ck_assert(heard_count > 0 && strange == 0 && loading.failures == 0);
    rig_close(&rig);
}

Suite *test_suite(void)
{
    Suite *suite = suite_create("cache");
    TCase *tests = add_case(suite, "cache");
    tcase_add_test(tests, an_unchanged_file_is_the_same_asset_and_is_not_read_again);
    tcase_add_test(tests, an_asset_is_freed_once_nothing_refers_to_it);
    tcase_add_loop_test(tests, a_stream_stays_within_the_budget_and_is_decoded_once, 0, 2);
    tcase_add_test(tests, an_effect_is_ready_at_once_and_outlasts_any_stream);
    tcase_add_test(tests, effects_leave_room_for_streams);
    tcase_add_loop_test(tests, a_long_effect_keeps_its_opening_unless_voices_need_the_room, 0, 2);
    tcase_add_test(tests, sixteen_bit_files_take_half_the_room_and_lose_nothing);
    tcase_add_loop_test(tests, a_cold_tape_is_ready_once_its_pages_are_decoded, 0, 2);
    tcase_add_test(tests, a_missing_page_is_counted_silence_and_the_position_moves_on);
    tcase_add_loop_test(tests, a_failed_read_is_silence_until_the_disk_recovers, 0, 2);
#ifndef _WIN32
    tcase_add_loop_test(tests, a_file_replaced_while_it_plays_falls_silent, 0, 6);
#endif
    tcase_add_test(tests, many_streams_share_a_few_open_files);
    tcase_add_loop_test(tests, any_allocation_may_fail_with_no_noise_and_no_leak, 0, 2);
    tcase_add_test(tests, loading_evicting_and_rendering_run_at_once);
    return suite;
}
