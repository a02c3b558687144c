/* Random use, failing memory, failing disks, and many hours. */
#include "base/file.h"
#include "everything.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static bool is_within_full_scale(const float *samples, size_t frames)
{
    bool within = true;
    for (size_t index = 0; index < 2 * frames; index++) {
        within &= fabsf(samples[index]) <= 1;
    }
    return within;
}

static void check_voice(void *user, const segue_voice *voice)
{
    *(bool *)user &= isfinite(voice->volume) && voice->name != NULL && voice->file != NULL;
}

/* SEGUE_TEST_SEEDS asks for a longer search. */
static int seed_count(void)
{
    const char *seeds = getenv("SEGUE_TEST_SEEDS");
    return seeds != NULL ? (int)strtol(seeds, NULL, 10) : 24;
}

START_TEST(random_calls_reloads_and_blocks_stay_in_scale_and_leak_no_voice)
{
    write_everything_files();
    const uint32_t seed = (uint32_t)_i;
    const segue_desc desc = {.offline = seed % 3 != 0,
                             .no_threads = true,
                             .trace = true,
                             .seed = seed + 1,
                             .max_instances = seed % 4 == 0 ? 8 : 256,
                             .max_emitters = 16};
    segue *engine = open_game(everything_config(seed), desc, NULL);
    const Audio block = audio_silence(2048, 2, RATE);
    bool sound = true;
    double loudest = 0;
    for (uint32_t turn = 0; turn < 600 && sound; turn++) {
        const Draw draw = draw_with(draw_with(seed, 1), turn);
        for (uint32_t call = draw_below(draw_with(draw, 1), 4); call > 0; call--) {
            call_at_random(engine, draw_with(draw, 10 + call));
        }
        if (draw_below(draw_with(draw, 2), 20) == 0) {
            write_text("game.segue", everything_config((uint32_t)draw));
            assert_ok(segue_reload(engine, NULL));
        } else if (draw_below(draw_with(draw, 3), 200) == 0) {
            assert_ok(segue_set_output(engine, &(segue_output){.rate = turn % 2 ? 44100 : RATE}));
        }
        segue_update(engine);
        if (desc.offline && turn % 5 == 0) {
            segue_settle(engine);
            segue_each_voice(engine, check_voice, &sound);
        }
        const size_t frames = 1 + draw_below(draw_with(draw, 4), (uint32_t)block.frames);
        segue_render(engine, block.samples, frames);
        sound &= is_within_full_scale(block.samples, frames);
        loudest = fmax(loudest, fabsf(block.samples[0]));
    }
    ck_assert(sound);
    ck_assert_double_gt(loudest, 0);
    stop_everything(engine);
    const segue_stats stats = stats_of(engine);
    ck_assert_msg(stats.instances + stats.voices + stats.virtual_voices == 0,
                  "%u plays, %u voices and %u virtual are left", stats.instances, stats.voices, stats.virtual_voices);
    segue_close(engine);
}
END_TEST

/* A disk that fails one read, or every read while it is `gone`. */
typedef struct {
    segue_files files;
    size_t reads, fail_at, open_files;
    bool gone;
} Disk;

static void *disk_open(void *user, const char *path)
{
    Disk *disk = user;
    void *file = disk->gone || ++disk->reads == disk->fail_at ? NULL : system_files()->open(NULL, path);
    disk->open_files += file != NULL;
    return file;
}

static int64_t disk_read(void *user, void *file, uint64_t offset, void *buffer, size_t size)
{
    Disk *disk = user;
    return disk->gone || ++disk->reads == disk->fail_at ? -1 : system_files()->read(NULL, file, offset, buffer, size);
}

static void disk_close(void *user, void *file)
{
    ((Disk *)user)->open_files--;
    system_files()->close(NULL, file);
}

static void disk_init(Disk *disk)
{
    *disk = (Disk){.files = {disk, system_files()->stat, disk_open, disk_read, disk_close, system_files()->list}};
}

static void count_error(void *user, const segue_diagnostic *diagnostic)
{
    *(size_t *)user += diagnostic->severity == SEGUE_SEVERITY_ERROR;
}

/* Returns whether every fault was told, and the song that was playing went on. */
static bool live_through_a_fault(CountingAllocator *counting, Disk *disk)
{
    size_t errors = 0;
    const segue_desc desc = {.config = "game.segue",
                             .settings = "player.ini",
                             .offline = true,
                             .no_threads = true,
                             .watch = true,
                             .max_instances = 16,
                             .max_emitters = 8,
                             .seed = 1,
                             .allocator = &counting->allocator,
                             .files = &disk->files,
                             .user = &errors,
                             .on_diagnostic = count_error};
    segue *engine = segue_open(&desc);
    if (engine == NULL) {
        return errors > 0;
    }
    float block[2 * 512];
    const bool started = segue_music(engine, "steady") == SEGUE_OK;
    segue_update(engine);
    segue_render(engine, block, 512);
    const float level = block[1000];
    segue_lookup(engine, "hit");
    segue_user_volume(engine, "sfx", 0);
    segue_move(engine, "bob", (segue_vec3){1, 0, 0}, (segue_vec3){0});
    segue_join(engine, "herd", "bob");
    segue_add_points(engine, "herd", &(segue_vec3){2, 0, 0}, 1, "chunk");
    segue_say(engine, "hit", "bob", "Hello");
    segue_play(engine, "takes", NULL, NULL);
    const bool told = segue_reload(engine, "edited.segue") != SEGUE_ERROR_CONFIG || errors > 0;
    void *save = NULL;
    size_t size = 0;
    if (segue_save(engine, &save, &size) == SEGUE_OK) {
        segue_restore(engine, save, size);
    }
    segue_free(engine, save);
    segue_write_settings(engine, false);
    segue_set_output(engine, &(segue_output){.rate = 96000});
    for (int turn = 0; turn < 6; turn++) {
        segue_update(engine);
        segue_render(engine, block, 512);
    }
    segue_close(engine);
    return told && (!started || level == 0 || fabsf(block[1000] - level) < 0.001F);
}

/* Each reader and each decoder has its own allocations and reads to fail. */
static const char *write_every_kind_of_file(void)
{
    const Audio audio = audio_sine(500, 0.1F, 2400, 1, RATE);
    write_audio("takes/1.ogg", audio);
    write_audio("takes/2.flac", audio);
    write_audio("takes/3.opus", audio);
    write_text("parts/takes.segue", "Sounds { takes { Files = ../takes/*; Copies = 4 } }");
    if (HAS_LGPL) {
        write_audio("takes/4.mp3", audio);
        write_text("parts/old.cfg", "Sounds = { listed = { Files = [\"../c.wav\"]; }; };");
        write_text("parts/sheet.segue", "Sounds { Table = ../sheet.csv }");
        write_text("sheet.csv", "Name,Like,Volume\nrow,takes,50%\n");
    }
    return "Include = parts/*\nBGM { steady { channel[0] = steady.wav } }";
}

START_TEST(each_allocation_and_each_read_may_fail_in_turn)
{
    write_everything_files();
    write_constant("steady.wav", 0.25F, 0.1);
    const char *more = write_every_kind_of_file();
    write_text("game.segue", format_text("%s\n%s", everything_config(1), more));
    write_text("edited.segue", format_text("%s\n%s", everything_config(2), more));
    segue_close(open_game(NULL, (segue_desc){.offline = true}, NULL));
    bool reached = true;
    size_t fault = 0;
    while (reached) {
        CountingAllocator counting;
        Disk disk;
        counting_allocator_init(&counting);
        disk_init(&disk);
        write_text("player.ini", "[volume]\nsfx = 0%\n");
        counting.fail_at = _i == 0 ? ++fault : 0;
        disk.fail_at = _i == 1 ? ++fault : 0;
        ck_assert_msg(live_through_a_fault(&counting, &disk), "fault %u went untold, or stopped the song",
                      (unsigned)fault);
        ck_assert_msg(counting.live_blocks == 0 && disk.open_files == 0, "fault %u leaks", (unsigned)fault);
        reached = (_i == 0 ? counting.calls : disk.reads) >= fault;
    }
    ck_assert_uint_gt(fault, 20);
}
END_TEST

START_TEST(a_vanished_or_slow_disk_is_a_counted_underrun_and_the_stems_stay_together)
{
    write_counter("up.wav", AT(12));
    Audio down = read_audio("up.wav");
    for (size_t frame = 0; frame < down.frames; frame++) {
        down.samples[2 * frame] = 0;
        down.samples[2 * frame + 1] *= -1;
    }
    write_audio("down.wav", down);
    Disk disk;
    disk_init(&disk);
    segue *engine = open_game("BGM { a { channel = up.wav, down.wav } }",
                              (segue_desc){.no_threads = true, .files = &disk.files}, NULL);
    segue_music(engine, "a");
    const int64_t position = counter_at(run_game(engine, AT(1)), AT(1) - 1);
    const Audio starved = audio_silence(AT(6), 2, RATE);
    disk.gone = true;
    if (_i == 0) {
        memcpy(starved.samples, run_game(engine, AT(6)).samples, AT(6) * 2 * sizeof(float));
    } else {
        /* With no update nothing is decoded, as if each read took seconds. */
        segue_render(engine, starved.samples, AT(6));
    }
    ck_assert(audio_peak(audio_part(starved, AT(5), AT(1))) == 0);
    ck_assert_uint_gt(stats_of(engine).underruns, 0);
    disk.gone = false;
    const Audio after = run_game(engine, AT(4));
    ck_assert_int_eq(counter_at(after, AT(4) - 1), position + (int64_t)AT(10));
    ck_assert(audio_rms(audio_part(after, AT(3), AT(1)), 1) == 0);
    segue_close(engine);
}
END_TEST

/* At 8 kHz, which leaves the clock and the positions as large, with a sixth of the frames. */
START_TEST(thirty_hours_keep_memory_flat_and_loops_exact)
{
    const size_t rate = 8000;
    write_impulse("three.wav", 0, 0.5F, 3 * rate, rate);
    write_impulse("five.wav", 0, 0.25F, (size_t)5 * 11025, 11025);
    CountingAllocator counting;
    counting_allocator_init(&counting);
    segue *engine = open_game("BGM { a { channel[0] = three.wav; Tempo = 80 } }\n"
                              "Sounds { loop { Files = five.wav; Loop = yes }; step { Files = three.wav; Volume = 0% } "
                              "}\nMixes { away { When = not near; master { Volume = 0% } } }\n"
                              "Parameters { near { Default = yes } }",
                              (segue_desc){.offline = true, .rate = rate, .allocator = &counting.allocator}, NULL);
    const Audio minute = audio_silence(60 * rate, 2, rate);
    const Audio first = audio_silence(60 * rate, 2, rate);
    segue_music(engine, "a");
    segue_play(engine, "loop", NULL, NULL);
    size_t early_bytes = 0;
    for (uint32_t minutes = 0; minutes <= 30 * 60 + 1; minutes++) {
        /* Muted for most of it, so that the test is quick: an unheard loop must keep its place too. */
        segue_mute(engine, "loop", minutes > 1 && minutes < 30 * 60);
        segue_set(engine, "near", NULL, minutes <= 1 || minutes >= 30 * 60 ? 1 : 0);
        char name[16] = "passer 00000";
        for (uint32_t digit = 0, left = minutes; digit < 5; digit++, left /= 10) {
            name[7 + digit] = (char)('0' + left % 10);
        }
        segue_play(engine, "step", name, NULL);
        segue_remove(engine, name);
        segue_update(engine);
        segue_render(engine, minutes == 1 ? first.samples : minute.samples, minute.frames);
        early_bytes = minutes == 10 ? counting.live_bytes : early_bytes;
    }
    ck_assert_double_gt(audio_peak(first), 0.5);
    ck_assert(audio_largest_difference(minute, first) == 0);
    ck_assert_uint_eq(counting.live_bytes, early_bytes);
    segue_close(engine);
}
END_TEST

/* A pack file: everything is in memory, and nothing is on disk under these names. */
typedef struct {
    const char *path, *bytes;
    size_t size;
} Packed;

static void *pack_open(void *user, const char *path)
{
    Packed *file = user;
    while (file->path != NULL && strcmp(file->path, path) != 0) {
        file++;
    }
    return file->path != NULL ? file : NULL;
}

static bool pack_stat(void *user, const char *path, segue_file_info *info)
{
    const Packed *file = pack_open(user, path);
    *info = (segue_file_info){.size = file != NULL ? file->size : 0};
    return file != NULL;
}

static int64_t pack_read(void *user, void *file, uint64_t offset, void *buffer, size_t size)
{
    (void)user;
    const Packed *packed = file;
    const size_t left = offset < packed->size ? packed->size - (size_t)offset : 0;
    memcpy(buffer, packed->bytes + packed->size - left, size < left ? size : left);
    return (int64_t)(size < left ? size : left);
}

static void pack_close(void *user, void *file)
{
    (void)user;
    (void)file;
}

START_TEST(a_project_plays_from_memory_through_the_games_own_hooks)
{
    static const char config[] = "Audio Folder = audio\nInclude = songs.segue";
    static const char songs[] = "BGM { a { channel[0] = tone.wav } }";
    write_tone("source.wav", 440, 0.5);
    Packed pack[] = {{"pack/game.segue", config, sizeof(config) - 1},
                     {"pack/songs.segue", songs, sizeof(songs) - 1},
                     {"pack/audio/tone.wav", NULL, 0},
                     {0}};
    pack[2].bytes = read_file("source.wav", &pack[2].size);
    const segue_files files = {pack, pack_stat, pack_open, pack_read, pack_close, NULL};
    CountingAllocator counting;
    counting_allocator_init(&counting);
    segue *engine = open_game(NULL,
                              (segue_desc){.config = pack[0].path,
                                           .confine_to = "pack",
                                           .no_threads = true,
                                           .files = &files,
                                           .allocator = &counting.allocator},
                              NULL);
    segue_music(engine, "a");
    assert_near(tone_at(run_game(engine, AT(1)), 440, 0.8), 0.2, 0.002);
    ck_assert_uint_gt(counting.live_blocks, 0);
    segue_close(engine);
    ck_assert_uint_eq(counting.live_blocks, 0);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("survival");
    tcase_add_loop_test(add_case(suite, "random"), random_calls_reloads_and_blocks_stay_in_scale_and_leak_no_voice, 0,
                        seed_count());
    TCase *faults = add_case(suite, "faults");
    tcase_add_loop_test(faults, each_allocation_and_each_read_may_fail_in_turn, 0, 2);
    tcase_add_loop_test(faults, a_vanished_or_slow_disk_is_a_counted_underrun_and_the_stems_stay_together, 0, 2);
    tcase_add_test(faults, thirty_hours_keep_memory_flat_and_loops_exact);
    tcase_add_test(faults, a_project_plays_from_memory_through_the_games_own_hooks);
    return suite;
}
