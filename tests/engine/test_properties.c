/* What must hold for any game, tried on seeded random ones. A failure names its seed. */
#include "everything.h"

#include <string.h>

#define STEP  ((size_t)SEGUE_STEP_FRAMES)
#define STEPS 900
#define SEEDS 40

/* Longer than any fade, tail, pick-up or sound that is a bridge in the score. */
#define SETTLING_STEPS 45

/* Each has a tone of its own. */
static const char *const pieces[] = {"one", "two", "three", "jingle", "fill", "mood"};

static double hertz_of(size_t piece)
{
    return 1000.0 * (double)(piece + 1) + 20;
}

static void write_score_files(void)
{
    static const double seconds[] = {0.8, 0.55, 0.4, 0.3, 0.1, 0.25};
    for (size_t piece = 0; piece < COUNT_OF(pieces); piece++) {
        write_tone(format_text("%s.wav", pieces[piece]), hertz_of(piece), seconds[piece]);
    }
    write_tone("roll.wav", 9000, 0.06);
}

static const char *score(Draw draw)
{
    return format_text(
        "Parameters { danger { Default = no }; night { Default = no } }\n"
        "BGM { Default Fade Time = %s\n"
        "  one { channel[0] = one.wav; Tempo = 600; Markers { m = 3 beats }; Events { soft { Volume = 50%%; %s } }; %s "
        "}\n"
        "  two { channel[0] = two.wav; Tempo = 500; Markers { m = 1 beats }; Resume = %s; %s }\n"
        "  three { channel[0] = three.wav; %s }\n"
        "  jingle { channel[0] = jingle.wav; Loop = no }; fill { channel[0] = fill.wav } }\n"
        "Sounds { roll { Files = roll.wav; Bus = music } }\n"
        "Vibes { mood { phrase[1] = mood.wav; phrase[2] = mood.wav; Length = 0.4; Each Layer { Volume = 50%%..100%% }; "
        "%s } }\n"
        "Playlists { set { Items = one, three, mood; %s; %s } }\n"
        "Transitions { a { From = one; At = %s; %s; %s }; b { From = two, mood; At = %s; %s } }\n"
        "Rules { fight { When = danger; %s }; dusk { When = night; Music = %s } }",
        PICK(1, "0", "0.05"), PICK(2, "", "Fade Time = 0"),
        PICK(3, "", "Overlap = 50ms", "Loop End = 0.75; Tail = yes", "Loop Start = 0.2; Loop End = 0.6",
             "Resume = yes"),
        PICK(4, "no", "yes", "running"), PICK(5, "", "First Beat = 0.05", "Next = one or three", "Intro = two.wav"),
        PICK(6, "", "Loop = no", "Next = set", "Resume = yes"), PICK(7, "", "Gap = 0..0.1"),
        PICK(8, "Order = shuffle", "Loop = no", ""), PICK(9, "", "Gap = 0.1..0.2"),
        PICK(10, "now", "beat", "bar", "marker", "end"), PICK(11, "", "", "Bridge = fill", "Bridge = roll"),
        PICK(12, "", "Fade Out = 0; Fade In = 0", "Enter = same time", "Enter = random", "To = two; Enter = m"),
        PICK(13, "now", "end"), PICK(14, "", "Fade Out = 0; Fade In = 0", "Enter = resume"),
        PICK(15, "Interrupt = two", "Music = two; Linger = 0.1", "Event = soft; After = 0.05", "Interrupt = jingle"),
        PICK(16, "three", "set", "none"));
}

static void call_for_music(segue *engine, Draw draw)
{
    static const segue_verb verbs[] = {SEGUE_MUSIC,  SEGUE_MUSIC, SEGUE_MUSIC, SEGUE_INTERRUPT, SEGUE_INTERRUPT,
                                       SEGUE_RETURN, SEGUE_STOP,  SEGUE_EVENT, SEGUE_SET};
    const char *name = PICK(1, "one", "one", "two", "three", "jingle", "mood", "set");
    switch (verbs[draw_below(draw_with(draw, 2), COUNT_OF(verbs))]) {
    case SEGUE_MUSIC:
        assert_ok(segue_music(engine, PICK(3, name, name, name, "none")));
        break;
    case SEGUE_INTERRUPT:
        assert_ok(segue_interrupt(engine, name));
        break;
    case SEGUE_RETURN:
        assert_ok(segue_return(engine));
        break;
    case SEGUE_STOP:
        assert_ok(segue_stop(engine, name, NULL, SEGUE_DEFAULT_FADE));
        break;
    case SEGUE_EVENT:
        assert_ok(segue_event(engine, PICK(3, "soft", "Default")));
        break;
    default:
        assert_ok(segue_set(engine, PICK(3, "danger", "night"), NULL, (float)draw_below(draw_with(draw, 4), 2)));
    }
}

/* It calls at the start and in about one step of sixty, often more than once. */
static void direct_music(segue *engine, Draw game, size_t step)
{
    Draw draw = draw_with(game, step);
    for (bool calls = step == 0 || draw_below(draw, 60) == 0; calls; calls = draw_below(draw, 4) == 0) {
        call_for_music(engine, draw);
        draw = draw_with(draw, 0);
    }
}

static void play_everything(segue *engine, Draw game, size_t step)
{
    if (draw_below(draw_with(game, step), 3) == 0) {
        call_at_random(engine, draw_with(draw_with(game, step), 1));
    }
}

typedef void (*Director)(segue *engine, Draw game, size_t step);

typedef struct {
    segue *engine;
    Director direct;
    Draw game;
    Audio audio;
    size_t step;
    size_t quiet_from; /* from here it makes no calls for SETTLING_STEPS, unless this is 0 */
} Run;

static Run begin(const char *config, Director direct, uint32_t seed, Audio audio)
{
    const segue_desc desc = {.offline = true, .seed = seed, .max_instances = 256, .max_emitters = 16};
    return (Run){open_game(config, desc, NULL), direct, draw_with(seed, 7), audio, 0, 0};
}

static void render_step(segue *engine, float *samples)
{
    segue_update(engine);
    segue_render(engine, samples, STEP);
}

static void play_until(Run *run, size_t step)
{
    for (; run->step < step; run->step++) {
        if (run->quiet_from == 0 || run->step < run->quiet_from || run->step >= run->quiet_from + SETTLING_STEPS) {
            run->direct(run->engine, run->game, run->step);
        }
        render_step(run->engine, run->audio.samples + 2 * STEP * run->step);
    }
}

static void finish(Run *run)
{
    play_until(run, STEPS);
    segue_close(run->engine);
}

static Audio room_for_a_game(void)
{
    return audio_silence(STEPS * STEP, 2, RATE);
}

/* The first step from `first` on in which they differ, or STEPS. */
static size_t parting(Audio left, Audio right, size_t first)
{
    size_t step = first;
    while (step < STEPS &&
           audio_largest_difference(audio_part(left, step * STEP, STEP), audio_part(right, step * STEP, STEP)) < 1e-5) {
        step++;
    }
    return step;
}

static size_t some_step(uint32_t seed)
{
    return SETTLING_STEPS + 1 + draw_below(draw_with(seed, 8), STEPS / 2);
}

/* A reload ranks the voices and reads what wanders afresh. So there are voices to spare, and it comes in a step that
 * would read them anyway. */
START_TEST(reloading_the_same_config_changes_no_sample)
{
    write_score_files();
    write_everything_files();
    const Audio plain = room_for_a_game();
    const Audio reloaded = room_for_a_game();
    for (uint32_t seed = 1; seed <= SEEDS; seed++) {
        const char *config =
            _i == 0 ? score(draw_with(seed, 0)) : format_text("Voices = 256%s", strchr(everything_config(seed), '\n'));
        const Director direct = _i == 0 ? direct_music : play_everything;
        Run run = begin(config, direct, seed, plain);
        finish(&run);
        run = begin(config, direct, seed, reloaded);
        for (size_t step = some_step(seed) % 9 * 4 + 3; step < STEPS; step += 36) {
            play_until(&run, step);
            assert_ok(segue_reload(run.engine, NULL));
        }
        finish(&run);
        const size_t parted = parting(plain, reloaded, 0);
        ck_assert_msg(parted == STEPS, "seed %u differs in step %u", seed, (unsigned)parted);
    }
}
END_TEST

/* A save leaves out the fades that are under way, so the game lets those finish. */
START_TEST(a_save_restored_in_a_new_engine_gives_the_same_music_as_carrying_on)
{
    write_score_files();
    const Audio unbroken = room_for_a_game();
    const Audio restored = room_for_a_game();
    for (uint32_t seed = 1; seed <= SEEDS; seed++) {
        const char *config = score(draw_with(seed, 0));
        Run run = begin(config, direct_music, seed, unbroken);
        play_until(&run, some_step(seed));
        Run later = begin(config, direct_music, seed + 1, restored);
        render_step(later.engine, restored.samples); /* the first also fills the limiter's delay */
        void *data = NULL;
        size_t size = 0;
        assert_ok(segue_save(run.engine, &data, &size));
        assert_ok(segue_restore(later.engine, data, size));
        segue_free(run.engine, data);
        later.game = run.game;
        later.step = later.quiet_from = run.quiet_from = run.step;
        finish(&run);
        finish(&later);
        const size_t parted = parting(unbroken, restored, some_step(seed) + SETTLING_STEPS);
        ck_assert_msg(parted == STEPS, "seed %u, saved in step %u, differs in step %u", seed, (unsigned)some_step(seed),
                      (unsigned)parted);
    }
}
END_TEST

/* It has no rules, which keep time through a pause; and no recent stop, whose fade a pause cuts short. */
START_TEST(a_pause_only_puts_the_music_off)
{
    write_score_files();
    const Audio audios[] = {room_for_a_game(), room_for_a_game()};
    float discarded[2 * STEP];
    for (uint32_t seed = 1; seed <= SEEDS; seed++) {
        const char *whole = score(draw_with(seed, 0));
        const char *config = format_text("%.*s", (int)(strstr(whole, "Rules") - whole), whole);
        Run run = begin(config, direct_music, seed, audios[0]);
        run.quiet_from = some_step(seed) - SETTLING_STEPS;
        finish(&run);
        run = begin(config, direct_music, seed, audios[1]);
        run.quiet_from = some_step(seed) - SETTLING_STEPS;
        play_until(&run, some_step(seed));
        assert_ok(segue_pause(run.engine, seed % 2 == 0 ? NULL : "music", 0));
        play_until(&run, run.step + 1);
        for (size_t step = 0; step < 100; step++) {
            render_step(run.engine, discarded);
        }
        assert_ok(segue_resume(run.engine, NULL, 0));
        finish(&run);
        const size_t parted = parting(audios[0], audios[1], some_step(seed) + SETTLING_STEPS);
        ck_assert_msg(parted == STEPS, "seed %u, paused in step %u, differs in step %u", seed,
                      (unsigned)some_step(seed), (unsigned)parted);
    }
}
END_TEST

/* One past the last for silence, and SIZE_MAX while a request waits. */
static size_t piece_reported(segue *engine)
{
    segue_music_status status;
    assert_ok(segue_get_music(engine, &status));
    size_t piece = 0;
    while (piece < COUNT_OF(pieces) && (status.name == NULL || strcmp(status.name, pieces[piece]) != 0)) {
        piece++;
    }
    return status.waiting == NULL ? piece : SIZE_MAX;
}

START_TEST(the_music_that_is_reported_is_the_music_that_is_heard)
{
    write_score_files();
    const Audio audio = room_for_a_game();
    size_t judged = 0;
    for (uint32_t seed = 1; seed <= SEEDS; seed++) {
        Run run = begin(score(draw_with(seed, 0)), direct_music, seed, audio);
        size_t reported = SIZE_MAX;
        size_t since = 0;
        for (size_t step = 1; step <= STEPS; step++) {
            play_until(&run, step);
            const size_t piece = piece_reported(run.engine);
            since = piece == reported && piece != SIZE_MAX ? since + 1 : 0;
            reported = piece;
            if (since < 2 * SETTLING_STEPS || since % 30 != 0) {
                continue;
            }
            const Audio moment = audio_part(audio, (step - SETTLING_STEPS) * STEP, 2 * STEP);
            for (size_t other = 0; other < COUNT_OF(pieces); other++) {
                const double level = audio_tone_level(moment, 0, hertz_of(other));
                const bool may_rest = strcmp(pieces[other], "mood") == 0;
                ck_assert_msg(other == piece ? level > 0.05 || may_rest : level < 0.02,
                              "seed %u has %s at %g in step %u", seed, pieces[other], level,
                              (unsigned)(step - SETTLING_STEPS));
            }
            judged++;
        }
        segue_close(run.engine);
    }
    ck_assert_uint_gt(judged, SEEDS);
}
END_TEST

START_TEST(every_handle_is_told_once_that_it_has_ended)
{
    write_everything_files();
    float discarded[2 * STEP];
    for (uint32_t seed = 1; seed <= SEEDS; seed++) {
        Heard *heard = NULL;
        segue *engine = open_game(everything_config(seed), (segue_desc){.offline = true, .seed = seed}, &heard);
        segue_handle handles[STEPS / 10];
        size_t count = 0;
        for (size_t step = 0; step < STEPS / 2; step++) {
            const Draw draw = draw_with(seed, step);
            play_everything(engine, seed, step);
            if (step % 5 == 0) {
                count += segue_play(engine, PICK(1, "hit", "hum", "tick", "stack", "go", "mood", "portal"),
                                    PICK(2, NULL, "bob"), &handles[count]) == SEGUE_OK;
            } else if (step % 17 == 0 && count > 0) {
                segue_stop_handle(engine, handles[draw_below(draw, (uint32_t)count)], SEGUE_DEFAULT_FADE);
            } else if (step % 149 == 0) {
                write_text("game.segue", everything_config(seed + (uint32_t)step));
                assert_ok(segue_reload(engine, NULL));
            }
            render_step(engine, discarded);
        }
        stop_everything(engine);
        ck_assert_uint_gt(count, 0);
        for (size_t index = 0; index < count; index++) {
            unsigned told = 0;
            for (const segue_notice *notice = heard->notices; notice < heard->notices + heard->notice_count; notice++) {
                told += notice->kind == SEGUE_NOTICE_ENDED && notice->handle == handles[index];
            }
            ck_assert_msg(told == 1, "seed %u tells of play %u %u times", seed, (unsigned)index, told);
        }
        segue_close(engine);
    }
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("properties");
    tcase_add_loop_test(add_case(suite, "reload"), reloading_the_same_config_changes_no_sample, 0, 2);
    tcase_add_test(add_case(suite, "save"), a_save_restored_in_a_new_engine_gives_the_same_music_as_carrying_on);
    tcase_add_test(add_case(suite, "pause"), a_pause_only_puts_the_music_off);
    tcase_add_test(add_case(suite, "heard"), the_music_that_is_reported_is_the_music_that_is_heard);
    tcase_add_test(add_case(suite, "handles"), every_handle_is_told_once_that_it_has_ended);
    return suite;
}
