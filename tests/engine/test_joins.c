/* Musical time: transitions, Next, playlists and interruptions, found on their exact frames. */
#include "hearing.h"

#include <math.h>
#include <string.h>

/* At 120 in 4/4. */
#define BEAT AT(0.5)
#define BAR  AT(2)

static const char *two_songs(const char *more_of_a, const char *more_of_b, const char *row)
{
    return format_text(
        "BGM { a { channel[0] = a.wav; Tempo = 120; %s }\n b { channel[0] = b.wav; Tempo = 120; %s }\n"
        " c { channel[0] = c.wav } }\nTransitions {\n| From | To | At | Fade Out | Fade In | Bridge | Enter |\n%s\n}",
        more_of_a, more_of_b, row);
}

/* Each sample says which song it is from, and b's say from where. */
static void write_songs(void)
{
    write_constant("a.wav", -0.25F, 8);
    write_counter("b.wav", AT(8));
    write_constant("c.wav", -0.5F, 1);
}

/* The longest that a cut's ramp can be ahead of its point. */
#define RAMP (2 * (size_t)SEGUE_STEP_FRAMES)

static void assert_cut_to_b(Audio audio, size_t frame, size_t position)
{
    assert_near(audio_at(audio, frame - RAMP, 0), -0.25, 1e-9);
    ck_assert_int_eq(counter_at(audio, frame), position);
    ck_assert_int_eq(counter_at(audio, frame + 1000), position + 1000);
}

START_TEST(a_transition_waits_for_its_point_even_across_loop_passes)
{
    static const struct {
        const char *at;
        double asked, joined;
    } cases[] = {{"beat", 1.2, 1.5}, {"bar", 1.2, 2},    {"bar", 1.995, 2},   {"bar", 15.9, 16}, {"2 bars", 8.1, 12},
                 {"end", 1, 8},      {"marker", 1, 3.5}, {"marker", 4, 11.5}, {"3 bars", 6.5, 8}};
    write_songs();
    const char *config =
        two_songs("Markers { turn = 7 beats }", "", format_text("| a | b | %s | 0 | 0 | | |", cases[_i].at));
    const Heard *heard = hear(config, format_text("music a\n%g music b\n17 end", cases[_i].asked));
    assert_cut_to_b(heard->audio, AT(cases[_i].joined), 0);
    ck_assert_uint_eq(nth_notice(heard, SEGUE_NOTICE_START, "b", 0)->frame, AT(cases[_i].joined));
}
END_TEST

START_TEST(a_sine_split_between_songs_is_unbroken_at_any_pair_of_rates)
{
    const uint32_t file_rate = _i % 2 == 0 ? 44100 : 48000;
    const uint32_t rate = _i / 2 == 0 ? 44100 : 48000;
    const size_t split = 30011;
    const Audio sine = audio_sine(997, 0.5F, 3 * split, 2, file_rate);
    write_audio("a.wav", audio_part(sine, 0, split));
    write_audio("b.wav", audio_part(sine, split, split));
    write_audio("c.wav", audio_part(sine, 2 * split, split));
    const char *config =
        "BGM { a { channel[0] = a.wav; Next = b }; b { channel[0] = b.wav }; c { channel[0] = c.wav } }\n"
        "Transitions { row { From = b; At = end; Fade Out = 0; Fade In = 0 } }";
    const Audio audio = hear_with(config, "music a\n1 music c\n1.8 end", (HearOptions){.rate = rate})->audio;
    ck_assert_double_ge(audio_sinad(audio_part(audio, 2000, audio.frames - 2000), 0, 997), 85);
}
END_TEST

START_TEST(a_join_is_still_on_its_frame_after_an_hour)
{
    const uint32_t file_rate = _i == 0 ? 44100 : 48000;
    write_impulse("a.wav", 0, 0, (size_t)file_rate * 15 / 2, file_rate);
    write_impulse("b.wav", 0, 0.5F, file_rate, file_rate);
    segue *engine = open_game(
        "BGM { a { channel[0] = a.wav; Default Volume = 0%; Tempo = 96; Meter = 3/4 }; b { channel[0] = b.wav } }\n"
        "Transitions { row { From = a; At = bar; Fade Out = 0; Fade In = 0 } }",
        (segue_desc){.offline = true}, NULL);
    const Audio second = audio_silence(RATE, 2, RATE);
    segue_music(engine, "a");
    for (int elapsed = 0; elapsed < 3601; elapsed++) {
        segue_update(engine);
        segue_render(engine, second.samples, RATE);
    }
    segue_music(engine, "b");
    /* Bar 1,921 of 1.875 seconds each. */
    ck_assert_uint_eq(peak_near(run_game(engine, RATE), AT(0.875), 2000), AT(0.875));
    segue_close(engine);
}
END_TEST

START_TEST(a_song_enters_where_the_row_says)
{
    static const struct {
        const char *enter;
        size_t position;
    } cases[] = {{"start", 0}, {"same time", 2 * BAR}, {"chorus", 3 * BAR}, {"resume", 0}};
    write_songs();
    const char *config =
        two_songs("", "Markers { chorus = 3 bars }", format_text("| a | b | bar | 0 | 0 | | %s |", cases[_i].enter));
    assert_cut_to_b(hear(config, "music a\n3 music b\n5 end")->audio, 2 * BAR, cases[_i].position);
}
END_TEST

START_TEST(a_random_entry_is_on_a_bar_and_varies_with_the_seed)
{
    write_songs();
    uint32_t bars_seen = 0;
    for (uint64_t seed = 1; seed <= 16; seed++) {
        const Heard *heard = hear_with(two_songs("", "", "| a | b | beat | 0 | 0 | | random |"),
                                       "music a\n0.1 music b\n0.6 end", (HearOptions){.seed = seed});
        const int64_t position = counter_at(heard->audio, BEAT);
        ck_assert_int_eq(position % (int64_t)BAR, 0);
        bars_seen |= 1U << (uint32_t)(position / (int64_t)BAR);
    }
    ck_assert_uint_eq(bars_seen, 15);
}
END_TEST

START_TEST(a_pick_up_sounds_ahead_of_the_join_and_a_tail_after_it)
{
    write_impulse("a.wav", 2 * BAR + 700, 0.5F, 3 * BAR, RATE);
    write_impulse("b.wav", 10, 0.25F, BAR + BEAT, RATE);
    write_constant("c.wav", 0, 1);
    const char *config = two_songs("Loop End = 2 bars; Tail = yes", "First Beat = 0.5s", "| a | b | bar | 0 | 0 | | |");
    /* At 1.7 the pick-up no longer fits before the bar at 2. */
    const Heard *heard = hear(config, "music a\n1.7 music b\n3.9 expect music is a\n4.1 expect music is b\n5 end");
    assert_near(audio_at(heard->audio, 2 * BAR - BEAT + 10, 0), 0.25, 1e-9);
    assert_near(audio_at(heard->audio, 2 * BAR + 700, 0), 0.5, 1e-9);
    ck_assert_uint_eq(nth_notice(heard, SEGUE_NOTICE_BAR, "b", 0)->frame, 2 * BAR);
    ck_assert_uint_eq(count_notices(heard, SEGUE_NOTICE_BEAT, "a"), 8);
}
END_TEST

START_TEST(a_song_reached_over_a_bridge_still_goes_on_to_its_next)
{
    write_songs();
    const char *config =
        format_text("%s\nSounds { fill { Files = c.wav; Bus = music } }",
                    two_songs("", "Next = a", format_text("| a | b | bar | 0 | 0 | %s | |", _i == 0 ? "c" : "fill")));
    const Audio audio = hear(config, "music a\n1 music b\n12 end")->audio;
    assert_near(audio_at(audio, BAR - RAMP, 0), -0.25, 1e-9);
    assert_near(audio_at(audio, BAR, 0), -0.5, 1e-9);
    assert_near(audio_at(audio, AT(3) - 1, 0), -0.5, 1e-9);
    ck_assert_int_eq(counter_at(audio, AT(3)), 0);
    ck_assert_int_eq(counter_at(audio, AT(11) - 1), AT(8) - 1);
    assert_near(audio_at(audio, AT(11), 0), -0.25, 1e-9);
}
END_TEST

START_TEST(the_newest_request_wins_and_the_current_song_cancels)
{
    write_songs();
    const char *config = two_songs("", "", "| a | | bar | 0 | 0 | | |");
    const Heard *replaced = hear(config, "music a\n0.5 music c\n1 music b\n3 end");
    assert_cut_to_b(replaced->audio, BAR, 0);
    ck_assert_uint_eq(count_notices(replaced, SEGUE_NOTICE_START, "c"), 0);
    const Heard *cancelled = hear(config, "music a\n0.5 music b\n1 music a\n5 end");
    ck_assert(audio_largest_step(cancelled->audio) == 0);
    ck_assert_uint_eq(count_notices(cancelled, SEGUE_NOTICE_START, NULL), 1);
}
END_TEST

START_TEST(rows_can_fade_in_bars_and_from_silence)
{
    write_songs();
    const char *config = two_songs("", "", "| none | a | | | 1 bar | | |\n| a | none | bar | 2 bars | | | |");
    const Audio audio = hear(config, "music a\n3 music none\n9 end")->audio;
    assert_near(audio_at(audio, BAR / 2, 0), -0.25 * sqrt(0.5), 1e-4);
    assert_near(audio_at(audio, 2 * BAR, 0), -0.25, 1e-6);
    assert_near(audio_at(audio, 3 * BAR, 0), -0.25 * sqrt(0.5), 1e-4);
    assert_near(audio_at(audio, 4 * BAR + 200, 0), 0, 1e-9);
}
END_TEST

START_TEST(events_and_stingers_wait_for_their_beat_to_the_frame)
{
    write_constant("a.wav", 0.25F, 8);
    write_impulse("hit.wav", 0, 0.5F, 100, RATE);
    const Audio audio =
        hear("BGM { a { channel[0] = a.wav; Tempo = 100; Events { out { Volume = 0%; At = bar; Fade Time = 1 } } } }\n"
             "Sounds { hit { Files = hit.wav; At = beat } }",
             "music a\n0.1 play hit\n1 event out\n4 end")
            ->audio;
    ck_assert_uint_eq(peak_near(audio, AT(0.6), 20000), AT(0.6));
    assert_near(audio_at(audio, AT(2.4) - 1, 0), 0.25, 1e-9);
    assert_near(audio_at(audio, AT(2.9), 0), 0.125, 1e-4);
}
END_TEST

START_TEST(beats_bars_and_markers_are_told_once_through_changes_of_tempo_and_meter)
{
    write_constant("a.wav", 0.1F, 7);
    const Heard *heard =
        hear("BGM { a { channel[0] = a.wav; Tempo { 0 = 120; 2 bars = 60 }; Meter { 0 = 4/4; 2 bars = 3/4 }\n"
             "Markers { top = 0; slow = 2 bars } } }",
             "music a\n14 end");
    static const double beats[] = {0, 0.5, 1, 1.5, 2, 2.5, 3, 3.5, 4, 5, 6};
    ck_assert_uint_eq(count_notices(heard, SEGUE_NOTICE_BEAT, "a"), 22);
    for (size_t beat = 0; beat < 22; beat++) {
        ck_assert_uint_eq(nth_notice(heard, SEGUE_NOTICE_BEAT, "a", beat)->frame,
                          AT(beats[beat % 11]) + beat / 11 * AT(7));
    }
    ck_assert_int_eq(nth_notice(heard, SEGUE_NOTICE_BEAT, "a", 10)->bar, 3);
    ck_assert_int_eq(nth_notice(heard, SEGUE_NOTICE_BEAT, "a", 10)->beat, 3);
    ck_assert_uint_eq(count_notices(heard, SEGUE_NOTICE_BAR, "a"), 6);
    ck_assert_uint_eq(count_notices(heard, SEGUE_NOTICE_MARKER, "a"), 4);
    ck_assert_str_eq(nth_notice(heard, SEGUE_NOTICE_MARKER, "a", 3)->text, "slow");
    ck_assert_uint_eq(nth_notice(heard, SEGUE_NOTICE_MARKER, "a", 3)->frame, AT(11));
}
END_TEST

START_TEST(a_loop_whose_bars_are_not_whole_frames_never_doubles_or_drops_a_beat)
{
    write_impulse("a.wav", 0, 0.5F, _i == 0 ? 79579 : 79578, 44100);
    const Heard *heard = hear_with("BGM { a { channel[0] = a.wav; Tempo = 133 } }", "music a\n90 end",
                                   (HearOptions){.drop_audio = true});
    ck_assert_uint_eq(count_notices(heard, SEGUE_NOTICE_BEAT, "a"), 200);
    ck_assert_uint_eq(count_notices(heard, SEGUE_NOTICE_BAR, "a"), 50);
}
END_TEST

START_TEST(next_follows_its_weights_and_conditions)
{
    write_constant("a.wav", 0.1F, 0.05);
    const Heard *heard =
        hear_with("Parameters { angry { Default = no } }\nBGM {\n"
                  "a { channel[0] = a.wav; Next { b = 3; c = 1; d { When = angry; Weight = 1000000 } } }\n"
                  "b { channel[0] = a.wav; Next = a }; c { Like = b }; d { channel[0] = a.wav } }",
                  "music a\n100 expect starts d is 0\nset angry yes\n101 expect music is d\nexpect no gap\nend",
                  (HearOptions){.drop_audio = true});
    assert_near(count_notices(heard, SEGUE_NOTICE_START, "b"), 750, 45);
    assert_near(count_notices(heard, SEGUE_NOTICE_START, "c"), 250, 45);
}
END_TEST

START_TEST(a_playlist_plays_each_song_once_with_its_gaps_and_ends)
{
    write_constant("a.wav", 0.25F, 1);
    write_constant("b.wav", 0.5F, 0.7);
    const Heard *heard =
        hear("BGM { a { channel[0] = a.wav }; b { channel[0] = b.wav } }\n"
             "Playlists { set { Items = a, b; Gap = 0.5s; Loop = no } }",
             "music set\n0.5 music set\n1.2 expect music is set\nmusic set\n3 expect music is none\nend");
    assert_near(audio_at(heard->audio, AT(1) - 1, 0), 0.25, 1e-9);
    assert_near(audio_peak(audio_part(heard->audio, AT(1), AT(0.5))), 0, 1e-9);
    assert_near(audio_at(heard->audio, AT(1.5), 0), 0.5, 1e-9);
    ck_assert_uint_eq(count_notices(heard, SEGUE_NOTICE_START, NULL), 2);
    ck_assert_uint_eq(nth_notice(heard, SEGUE_NOTICE_ENDED, "set", 0)->frame, AT(2.2));
}
END_TEST

START_TEST(a_shuffled_playlist_has_no_gap_and_no_song_twice_running)
{
    write_constant("a.wav", 0.25F, 0.11);
    const Heard *heard = hear("BGM { a { channel[0] = a.wav }; b { Like = a }; c { Like = a } }\nPlaylists { set { "
                              "Items = a, b, c; Order = shuffle } }",
                              "music set\n9.9 end");
    ck_assert(audio_largest_step(heard->audio) == 0);
    ck_assert_uint_eq(count_notices(heard, SEGUE_NOTICE_START, "b"), 30);
    for (size_t index = 1; index < 90; index++) {
        ck_assert_str_ne(nth_notice(heard, SEGUE_NOTICE_START, NULL, index)->name,
                         nth_notice(heard, SEGUE_NOTICE_START, NULL, index - 1)->name);
    }
}
END_TEST

START_TEST(the_position_that_is_heard_allows_for_the_devices_buffer)
{
    write_songs();
    segue *engine = open_game(two_songs("", "", ""), (segue_desc){.no_threads = true}, NULL);
    assert_ok(segue_set_output(engine, &(segue_output){.rate = RATE, .latency_frames = 9600}));
    segue_music(engine, "b");
    const Audio audio = run_game(engine, (size_t)512 * 250);
    segue_music_status status;
    assert_ok(segue_get_music(engine, &status));
    /* Somewhere in the last block, by the wall clock. */
    assert_near(status.seconds * RATE, counter_at(audio, audio.frames - 256) - 9600, 257);
    ck_assert_int_eq(status.bar, 2);
    ck_assert_int_eq(status.beat, 1);
    segue_close(engine);
}
END_TEST

/* Live, with pages decoded only in each update, and a cache too small to keep whatever has played. */
START_TEST(no_scheduled_join_waits_for_the_disk)
{
    write_constant("a.wav", 0.25F, 3);
    write_constant("b.wav", 0.25F, 3);
    write_constant("c.wav", 0.25F, 6);
    segue *engine = open_game("BGM { a { channel[0] = a.wav; Next = b }; b { channel[0] = b.wav; Tempo = 120 }; c { "
                              "channel[0] = c.wav; Markers { late = 4s } } }\n"
                              "Transitions { row { From = b; At = bar; Fade Out = 0; Fade In = 0; Enter = late } }",
                              (segue_desc){.no_threads = true, .cache_bytes = 2 << 20}, NULL);
    segue_prepare(engine, "a");
    run_game(engine, 2048);
    segue_music(engine, "a");
    const Audio first = run_game(engine, AT(4));
    segue_music(engine, "c");
    const Audio second = run_game(engine, AT(4));
    assert_near(audio_at(first, SEGUE_STEP_FRAMES, 0), 0.25, 1e-9);
    ck_assert(audio_largest_step(audio_part(first, SEGUE_STEP_FRAMES, AT(4) - SEGUE_STEP_FRAMES)) == 0 &&
              audio_largest_step(second) == 0);
    segue_stats stats;
    segue_get_stats(engine, &stats);
    ck_assert_uint_eq(stats.underruns, 0);
    segue_close(engine);
}
END_TEST

/* Next is drawn early for b's pick-up, although c is what follows. */
START_TEST(asking_for_the_current_song_just_before_its_end_keeps_its_next)
{
    write_songs();
    hear(two_songs("Loop = no; Next { c = 1; b = 0 }", "First Beat = 0.5s", ""),
         "music a\n7.8 music a\n8.2 expect music is c\nend");
}
END_TEST

START_TEST(a_cut_into_silence_on_the_bar_does_not_click)
{
    write_songs();
    const Audio audio = hear(two_songs("", "", "| a | none | bar | 0 | | | |"), "music a\n1 music none\n3 end")->audio;
    assert_near(audio_at(audio, BAR - 1, 0), -0.25, 1e-9);
    ck_assert(audio_peak(audio_part(audio, BAR + AT(0.01), AT(0.5))) == 0);
    ck_assert_double_lt(audio_largest_step(audio), 0.01);
}
END_TEST

START_TEST(a_cut_in_the_middle_of_a_file_does_not_click)
{
    static const struct {
        const char *more_of_a, *row;
        size_t joined, position;
    } cases[] = {{"", "| a | b | beat | 0 | 0 | | |", BEAT, 0},
                 {"", "| a | b | beat | 0 | 0 | | late |", BEAT, 3 * BAR},
                 {"Loop End = 0.7", "| a | b | end | 0 | 0 | | |", AT(0.7), 0},
                 {"", "| a | b | end | 0 | 0 | | late |", AT(8), 3 * BAR}};
    write_songs();
    const char *config = two_songs(cases[_i].more_of_a, "Markers { late = 3 bars }", cases[_i].row);
    const Heard *heard = hear(config, "music a\n0.1 music b\n8.2 end");
    assert_cut_to_b(heard->audio, cases[_i].joined, cases[_i].position);
    ck_assert_double_lt(audio_largest_step(audio_part(heard->audio, 0, cases[_i].joined + AT(0.1))), 0.003);
    ck_assert_uint_eq(nth_notice(heard, SEGUE_NOTICE_BAR, "b", 0)->frame, cases[_i].joined);
}
END_TEST

START_TEST(a_cut_that_is_asked_for_on_its_very_point_ramps_after_it)
{
    write_songs();
    const Audio audio = hear(two_songs("", "", "| a | b | bar | 0 | 0 | | |"), "music a\n2 music b\n3 end")->audio;
    assert_near(audio_at(audio, BAR - 1, 0), -0.25, 1e-9);
    ck_assert_int_eq(counter_at(audio, BAR + SEGUE_STEP_FRAMES), SEGUE_STEP_FRAMES);
    ck_assert_double_lt(audio_largest_step(audio), 0.003);
}
END_TEST

START_TEST(a_cut_to_the_same_time_of_the_same_sound_is_not_heard)
{
    write_audio("a.wav", audio_sine(997, 0.5F, AT(2), 2, RATE));
    write_audio("b.wav", read_audio("a.wav"));
    write_constant("c.wav", 0, 1);
    const Audio audio =
        hear(two_songs("", "", "| a | b | beat | 0 | 0 | | same time |"), "music a\n0.1 music b\n1 end")->audio;
    ck_assert_double_lt(audio_largest_difference(audio, audio_part(read_audio("a.wav"), 0, AT(1))), 1e-6);
}
END_TEST

START_TEST(a_song_that_was_cut_resumes_from_the_point_of_the_cut)
{
    write_songs();
    const Audio audio =
        hear(two_songs("", "Resume = yes", "| | | beat | 0 | 0 | | |"), "music b\n0.1 music a\n0.6 music b\n2 end")
            ->audio;
    assert_cut_to_b(audio, 2 * BEAT, BEAT);
}
END_TEST

START_TEST(the_first_beat_of_a_pitched_song_lands_on_the_point)
{
    write_constant("a.wav", 0, 8);
    write_impulse("b.wav", BEAT, 0.5F, BAR, RATE);
    write_constant("c.wav", 0, 1);
    const char *keys = format_text("First Beat = 0.5s; Pitch = %s", _i == 0 ? "2x" : "0.5x");
    const Audio audio = hear(two_songs("", keys, "| a | b | bar | 0 | 0 | | |"), "music a\n0.1 music b\n3 end")->audio;
    ck_assert_uint_eq(peak_near(audio, BAR, BAR / 2), BAR);
}
END_TEST

START_TEST(a_pitched_song_that_keeps_running_does_so_at_its_pitch)
{
    write_songs();
    const Audio audio =
        hear(two_songs("", "Resume = running; Pitch = 2x", ""), "music b\n0.2 music none\n2 music b\n3 end")->audio;
    assert_near(counter_at(audio, AT(2.5)), AT(5), 50);
}
END_TEST

START_TEST(a_pause_just_before_a_join_loses_nothing_of_the_old_song)
{
    write_songs();
    const Audio audio = hear(two_songs("", "", "| a | b | bar | 1 | 0 | | |"),
                             "music a\n1 music b\n95744 frames pause over 0\n3 resume over 0\n4 end")
                            ->audio;
    assert_near(audio_at(audio, AT(3.5), 0), AT(0.5) / COUNTER_SCALE - 0.25 * sqrt(0.5), 0.002);
}
END_TEST

START_TEST(a_song_taken_out_of_its_playlist_loops_whole)
{
    write_constant("a.wav", 0.25F, 1);
    write_constant("short.wav", 0.125F, 0.2);
    const Audio audio =
        hear("BGM { a { channel[0] = a.wav; channel[1] = short.wav } }\nPlaylists { set { Items = a } }",
             "music set\n0.5 music a\n2 end")
            ->audio;
    assert_near(audio_at(audio, AT(0.9), 0), 0.25, 1e-9);
    assert_near(audio_at(audio, AT(1.1), 0), 0.375, 1e-9);
}
END_TEST

START_TEST(a_song_taken_out_of_its_playlist_past_its_loop_goes_back_without_a_click)
{
    write_songs();
    const Audio audio = hear("BGM { b { channel[0] = b.wav; Loop End = 2 } }\nPlaylists { set { Items = b } }",
                             "music set\n3 music b\n4 end")
                            ->audio;
    ck_assert_int_eq(counter_at(audio, AT(3.5)), AT(1.5));
    ck_assert_double_lt(audio_largest_step(audio), 1e-4);
}
END_TEST

START_TEST(a_playlist_goes_on_when_a_request_made_in_its_gap_is_withdrawn)
{
    write_songs();
    const char *config = format_text("%s\nPlaylists { set { Items = c, a; Gap = 1 } }", two_songs("", "", ""));
    assert_near(audio_at(hear(config, "music set\n1.5 music b\nstop b\n3 end")->audio, AT(2.5), 0), -0.25, 1e-9);
}
END_TEST

START_TEST(an_interrupted_song_comes_back_where_it_fell_silent_even_if_it_would_keep_running)
{
    write_songs();
    const char *config = two_songs("", "Resume = running", "| | | bar | 0 | 0 | | |");
    assert_cut_to_b(hear(config, "music b\n1 interrupt a\n3 return\n5 end")->audio, 2 * BAR, BAR);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("joins");
    TCase *joins = add_case(suite, "joins");
    tcase_add_loop_test(joins, a_transition_waits_for_its_point_even_across_loop_passes, 0, 9);
    tcase_add_loop_test(joins, a_sine_split_between_songs_is_unbroken_at_any_pair_of_rates, 0, 4);
    tcase_add_loop_test(joins, a_join_is_still_on_its_frame_after_an_hour, 0, 2);
    tcase_add_loop_test(joins, a_song_enters_where_the_row_says, 0, 4);
    tcase_add_test(joins, a_random_entry_is_on_a_bar_and_varies_with_the_seed);
    tcase_add_test(joins, a_pick_up_sounds_ahead_of_the_join_and_a_tail_after_it);
    tcase_add_loop_test(joins, a_song_reached_over_a_bridge_still_goes_on_to_its_next, 0, 2);
    tcase_add_test(joins, the_newest_request_wins_and_the_current_song_cancels);
    tcase_add_test(joins, rows_can_fade_in_bars_and_from_silence);
    tcase_add_test(joins, events_and_stingers_wait_for_their_beat_to_the_frame);
    tcase_add_test(joins, beats_bars_and_markers_are_told_once_through_changes_of_tempo_and_meter);
    tcase_add_loop_test(joins, a_loop_whose_bars_are_not_whole_frames_never_doubles_or_drops_a_beat, 0, 2);
    tcase_add_test(joins, next_follows_its_weights_and_conditions);
    tcase_add_test(joins, a_playlist_plays_each_song_once_with_its_gaps_and_ends);
    tcase_add_test(joins, a_shuffled_playlist_has_no_gap_and_no_song_twice_running);
    tcase_add_test(joins, the_position_that_is_heard_allows_for_the_devices_buffer);
    tcase_add_test(joins, no_scheduled_join_waits_for_the_disk);
    tcase_add_test(joins, asking_for_the_current_song_just_before_its_end_keeps_its_next);
    tcase_add_test(joins, a_cut_into_silence_on_the_bar_does_not_click);
    tcase_add_loop_test(joins, a_cut_in_the_middle_of_a_file_does_not_click, 0, 4);
    tcase_add_test(joins, a_cut_that_is_asked_for_on_its_very_point_ramps_after_it);
    tcase_add_test(joins, a_cut_to_the_same_time_of_the_same_sound_is_not_heard);
    tcase_add_test(joins, a_song_that_was_cut_resumes_from_the_point_of_the_cut);
    tcase_add_loop_test(joins, the_first_beat_of_a_pitched_song_lands_on_the_point, 0, 2);
    tcase_add_test(joins, a_pitched_song_that_keeps_running_does_so_at_its_pitch);
    tcase_add_test(joins, a_pause_just_before_a_join_loses_nothing_of_the_old_song);
    tcase_add_test(joins, a_song_taken_out_of_its_playlist_loops_whole);
    tcase_add_test(joins, a_song_taken_out_of_its_playlist_past_its_loop_goes_back_without_a_click);
    tcase_add_test(joins, a_playlist_goes_on_when_a_request_made_in_its_gap_is_withdrawn);
    tcase_add_test(joins, an_interrupted_song_comes_back_where_it_fell_silent_even_if_it_would_keep_running);
    return suite;
}
