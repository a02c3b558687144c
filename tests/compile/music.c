/* Songs, transitions, playlists, vibes and loadouts. */
#include "compiling.h"

static const Song *song_with(const char *keys)
{
    Text text = {0};
    add_text(&text, "BGM { s {\n%s\n}; other { channel = a.wav } }", keys);
    return playable_named(bank_of(text.text), "s");
}

static const char *stems_of(const Song *song)
{
    Text text = {0};
    for (uint32_t index = 0; index < song->stem_count; index++) {
        add_text(&text, "%s=%s ", song->stems[index].named.name, song->stems[index].clip->name);
    }
    return text.text;
}

static const char *const stem_spellings[][2] = {
    {"channel[10] = c.wav; channel[0] = a.wav; channel[2] = b.wav", "0=a.wav 2=b.wav 10=c.wav "},
    {"channel = b.wav, a.wav", "0=b.wav 1=a.wav "},
    {"channel = *.wav", "0=a.wav 1=b.wav 2=c.wav 3=d.wav "},
    {"channel { 1 = a.wav; 0 { File = b.wav; Pan = 1 } }", "0=b.wav 1=a.wav "},
    {"channel[tune] = b.wav; channel[bass] = a.wav", "tune=b.wav bass=a.wav "},
    {"channel[notes] = a.wav; channel { Notes = b.wav }", "notes=a.wav "},
    {"channel {\n| File | Pan |\n| c.wav | 1 |\n| a.wav | |\n}", "0=c.wav 1=a.wav "},
};

START_TEST(stems_follow_their_numbers_or_else_their_lines)
{
    ck_assert_str_eq(stems_of(song_with(stem_spellings[_i][0])), stem_spellings[_i][1]);
}
END_TEST

START_TEST(a_bare_song_gets_every_default)
{
    const Bank *bank = bank_of("BGM { s { channel = a.wav } }");
    const Song *song = playable_named(bank, "s");
    ck_assert(song->loop && !song->tail && song->resume == RESUME_NO && song->tempo.count == 0);
    ck_assert(song->frame == FRAME && song->length == 60 * SECOND && song->loop_start == 0 &&
              song->loop_end == song->length);
    ck_assert(song->event_count == 1 && song->events[0].named.id == name_id("Default") && !song->events[0].volumes[0]);
    ck_assert_ptr_eq(&bank->buses[song->piece.bus], bus_named(bank, "music"));
    ck_assert_float_eq(number_at(song->piece.fade_time, 0), 1);
    ck_assert(bank->voices == 256 && bank->has_audio && !bank->clips[0]->effect);
    ck_assert_uint_eq(map_get(&bank->event_names, name_id("default volume")), 0);
}
END_TEST

START_TEST(events_keep_the_default_volumes_that_they_do_not_give)
{
    const Song *song = song_with("channel[drums] = a.wav; channel[bass] = b.wav; Tempo = 90\n"
                                 "Events { Loud = 100%, 90%; Dull { Low Pass = 900Hz; At = 2 bars; Fade Time = 3 }\n"
                                 "Solo { Volume[bass] = 0% }; Soft { drums += 50% } }\nDefault Volume = 70%, 50%");
    const float expected[][2] = {{0.7F, 0.5F}, {1, 0.9F}, {0.7F, 0.5F}, {0.7F, 0}, {0.35F, 0.5F}};
    ck_assert_uint_eq(song->event_count, COUNT_OF(expected));
    for (size_t event = 0; event < COUNT_OF(expected); event++) {
        ck_assert_float_eq(number_at(song->events[event].volumes[0], 0), expected[event][0]);
        ck_assert_float_eq(number_at(song->events[event].volumes[1], 0), expected[event][1]);
    }
    const SongEvent *dull = &song->events[2];
    ck_assert(dull->at.kind == AT_BARS && dull->at.every == 2 && dull->treatment.low_pass && dull->fade_time);
}
END_TEST

static const struct {
    const char *file, *keys;
    int64_t start, end, overlap;
} loops[] = {
    {"96000 48000 1000 9000", "", 1000, 9000, 0},
    {"96000 48000 1000 9000", "Loop = no", 0, 96000, 0},
    {"96000 48000 1000 9000", "Loop End = 1s", 1000, 48000, 0},
    {"96000 48000", "Loop Start = 100 frames; Overlap = 0.50001s", 100, 96000, 24000},
    {"96000 48000", "Tempo = 240; First Beat = 480 frames; Loop Start = 0 bars; Loop End = 1 bar; Overlap = 1 beat",
     480, 48480, 12000},
    {"95999 48000", "Tempo = 120; Loop End = 1 bar", 0, 95999, 0},
    {"441000 44100", "Loop End = 44101 frames", 0, 44101, 0},
};

START_TEST(loop_points_come_from_keys_then_tags_then_ends)
{
    write_text("loop.wav", loops[_i].file);
    Text keys = {0};
    add_text(&keys, "channel = loop.wav; %s", loops[_i].keys);
    const Song *song = song_with(keys.text);
    ck_assert_int_eq(song->loop_start, loops[_i].start * song->frame);
    ck_assert_int_eq(song->loop_end, loops[_i].end * song->frame);
    ck_assert_int_eq(song->overlap, loops[_i].overlap * song->frame);
}
END_TEST

START_TEST(a_loop_tag_past_the_end_is_clamped_with_one_warning)
{
    write_text("loop.wav", "10000 48000 2000 10001");
    Compiled *compiled =
        compile_text("BGM { s { channel = loop.wav } }; Sounds { t { Files = loop.wav; Loop = yes } }");
    const Song *song = playable_named(compiled->bank, "s");
    ck_assert_int_eq(song->loop_end - song->loop_start, 8000 * FRAME);
    ck_assert_int_eq(song->stems[0].clip->info.loop_end, 10000);
    ck_assert_uint_eq(compiled->diagnostics.warnings, 1);
    ck_assert(strstr(diagnostics_text(compiled), "[loop-tag]"));
}
END_TEST

START_TEST(tempo_and_meter_changes_make_one_grid)
{
    const Song *song =
        song_with("channel = a.wav; First Beat = 1s; Tempo { 4 bars = 60 bpm; 0 = 120; 20s = 240 }\n"
                  "Meter { 0 = 3/4; 4 bars = 6/8 }; Markers { late = 5 bars; early = 2 beats; plain = 3s }");
    const TempoMap *tempo = &song->tempo;
    ck_assert_uint_eq(tempo->count, 3);
    ck_assert_int_eq(tempo_position_of(tempo, GRID_BARS, 4), 7 * SECOND);
    ck_assert_int_eq(tempo_position_of(tempo, GRID_BARS, 6), 19 * SECOND);
    ck_assert_int_eq(tempo_position_of(tempo, GRID_BARS, 7), 21 * SECOND + SECOND / 4);
    ck_assert_int_eq(tempo_position_of(tempo, GRID_BEATS, 25), 20 * SECOND);
    ck_assert(song->markers[0].position == 2 * SECOND && song->markers[1].position == 3 * SECOND);
    ck_assert(song->markers[2].position == 13 * SECOND && song->markers[2].named.id == name_id("late"));
}
END_TEST

static const struct {
    const char *text;
    Harmony pitches;
} harmonies[] = {
    {"C major", 0xAB5},       {"a MINOR", 0xAB5},          {"F Lydian", 0xAB5},
    {"D dorian", 0xAB5},      {"E phrygian", 0xAB5},       {"G mixolydian", 0xAB5},
    {"B locrian", 0xAB5},     {"A harmonic minor", 0xB35}, {"A minor pentatonic", 0x295},
    {"Db whole tone", 0xAAA}, {"chromatic", 0xFFF},        {"C D# F# G#", 0x149},
    {"Bb, B, Cb", 0xC00},     {"set 0357a", 0x4A9},
};

START_TEST(a_harmony_is_its_set_of_pitches)
{
    Text keys = {0};
    add_text(&keys, "channel = a.wav; Harmony { 4800 frames = %s; 0 = C }", harmonies[_i].text);
    const Piece *piece = &song_with(keys.text)->piece;
    ck_assert(piece->harmony_count == 2 && piece->harmonies[0].harmony == 1 &&
              piece->harmonies[1].position == SECOND / 10);
    ck_assert_uint_eq(piece->harmonies[1].harmony, harmonies[_i].pitches);
}
END_TEST

static const char *const next_spellings[] = {
    "Next { s = 3; other { When = yes }; none = 1 }",
    "Next {\n| Song | Weight | When |\n| s | 3 | |\n| other | | yes |\n| none | | |\n}",
};

START_TEST(next_takes_names_weights_or_rows)
{
    Text keys = {0};
    add_text(&keys, "channel = a.wav\n%s", next_spellings[_i]);
    const Song *song = song_with(keys.text);
    ck_assert(song->next_count == 3 && song->next[0].playable == &song->piece.playable && !song->next[2].playable);
    ck_assert(number_at(song->next[0].weight, 0) == 3 && number_at(song->next[1].weight, 0) == 1 && song->next[1].when);
    song = song_with("channel = a.wav; Next = other or s");
    ck_assert(song->next_count == 2 && song->next[1].playable == &song->piece.playable);
}
END_TEST

START_TEST(transitions_playlists_and_rules_refer_to_later_definitions)
{
    const Bank *bank =
        bank_of("Rules { r { When = yes; Music = none; Event = tense; Stop = hit, list }; halt { Stop = all } }\n"
                "Transitions {\n| From | To | At | Enter | Bridge |\n| x, none | y | bar | verse | hit |\n| | | | same "
                "time | |\n| y | | | | |\n}\n"
                "Playlists { list { Items = y, x } }; Sounds { hit { Files = a.wav } }\n"
                "BGM { x { channel = a.wav; Tempo = 90 }; y { channel = a.wav; Markers { verse = 2 }; Events { Tense = "
                "1 } } }");
    const Transition *rows = bank->transitions;
    ck_assert(bank->transition_count == 3 && rows[0].from.count == 2 && !rows[0].from.items[1] &&
              rows[0].at.kind == AT_BARS);
    ck_assert(rows[0].enter.kind == ENTER_MARKER && rows[0].enter.marker == name_id("verse") &&
              rows[0].bridge == playable_named(bank, "hit"));
    ck_assert(rows[1].enter.kind == ENTER_SAME_TIME && rows[1].from.count == 0 && rows[2].enter.kind == ENTER_UNSET);
    const Playlist *list = playable_named(bank, "list");
    ck_assert(list->loop && list->order == ORDER_SEQUENCE && list->items.items[0] == playable_named(bank, "y"));
    const Rule *rule = bank->rules[0];
    ck_assert(rule->music.is_set && !rule->music.playable && rule->event == &bank->events[1] && rule->stops.count == 2);
    ck_assert(bank->rule_count == 2 && !rule->stop_all && bank->rules[1]->stop_all);
}
END_TEST

static const char *const phrase_spellings[][2] = {
    {"Phrases = p/<phrase>_<layer>.ogg", "2:hi,lo, 10:hi, deep_sea:lo, "},
    {"Phrases = .\\p\\<Layer>_<Phrase>.ogg", "hi:2,10, lo:2,deep_sea, "},
    {"Phrases = p/*_<layer>.ogg", "p/2_*.ogg:hi,lo, p/10_*.ogg:hi, p/deep_sea_*.ogg:lo, "},
    {"Phrases = p/2_*.ogg", "p/2_hi.ogg:1, p/2_lo.ogg:1, "},
    {"phrase[x] = a.wav, b.wav; phrase[y] = c.wav", "x:1,2, y:1, "},
};

START_TEST(files_gather_into_phrases_and_layers)
{
    const char *const files[] = {"p/2_hi.ogg", "p/2_lo.ogg", "p/10_hi.ogg", "p/deep_sea_lo.ogg"};
    for (size_t index = 0; index < COUNT_OF(files); index++) {
        write_text(files[index], "48000 48000");
    }
    Text text = {0};
    add_text(&text, "Vibes { v { %s } }", phrase_spellings[_i][0]);
    const PhraseList phrases = ((const Vibe *)playable_named(bank_of(text.text), "v"))->phrases;
    Text found = {0};
    for (uint32_t index = 0; index < phrases.count; index++) {
        add_text(&found, "%s:", phrases.items[index].name);
        for (uint32_t layer = 0; layer < phrases.items[index].layer_count; layer++) {
            add_text(&found, "%s,", phrases.items[index].layers[layer].name);
        }
        add_text(&found, " ");
    }
    ck_assert_str_eq(found.text, phrase_spellings[_i][1]);
}
END_TEST

START_TEST(a_pattern_of_phrases_passes_over_the_empty_ones)
{
    const Vibe *vibe = playable_named(
        bank_of("Fields { f { Far = 9 } }; Vibes { v { Phrases = <phrase>.wav; Empty Phrases = b*.wav; From = f } }"),
        "v");
    ck_assert(vibe->phrases.count == 3 && vibe->empty_phrases.count == 1);
    ck_assert_str_eq(vibe->phrases.items[1].name, "c");
}
END_TEST

START_TEST(beats_go_by_the_first_song_that_has_a_tempo)
{
    const Bank *bank =
        bank_of("BGM { x { channel = a.wav }; y { Like = x; Tempo = 60; Meter = 3/4 }; z { Like = x; Tempo = 90 } }\n"
                "Transitions { t { From = y; To = x; Fade In = 1 bar } }");
    ck_assert(bank->first_tempo->beat_ticks == (double)SECOND && bank->first_tempo->beats_per_bar == 3);
}
END_TEST

START_TEST(vibes_and_fields_get_their_defaults_and_loadouts_keep_their_signs)
{
    const Bank *bank =
        bank_of("BGM { Default Fade Time = 4 }; Fields { f { Far = 30 } }\n"
                "Vibes { v { Phrases = a.wav; From = f; Harmony = C major }; w { Phrases = b.wav } }\n"
                "Loadouts { l { For = v; Gap = 1; Layers += 1; Each Phrase { Pitch += +7st; Pan = 1 } } }");
    const Vibe *vibe = playable_named(bank, "v");
    ck_assert(vibe->same_count == 4 && vibe->order == ORDER_SHUFFLE && number_at(vibe->length, 0) == 120);
    ck_assert(number_at(vibe->near, 0) == 6 && !vibe->far && number_at(vibe->piece.fade_time, 0) == 4 &&
              vibe->piece.harmony_count == 1);
    const Field *field = vibe->from;
    ck_assert(field->near == 6 && field->full_at == 20 && field->mode == FIELD_LOCATION &&
              field->glide == SECOND * 3 / 10);
    const Phrasing *laid = &bank->loadouts[0].phrasing;
    ck_assert(laid->layers->stacks && !laid->gap->stacks && laid->each_phrase.pitch->stacks &&
              !laid->each_phrase.pan->stacks);
    ck_assert(bank->clips[0]->pitched && !bank->clips[1]->pitched);
}
END_TEST

void add_music_tests(Suite *suite)
{
    TCase *cases = add_compiling_case(suite, "music");
    tcase_add_loop_test(cases, stems_follow_their_numbers_or_else_their_lines, 0, COUNT_OF(stem_spellings));
    tcase_add_test(cases, a_bare_song_gets_every_default);
    tcase_add_test(cases, events_keep_the_default_volumes_that_they_do_not_give);
    tcase_add_loop_test(cases, loop_points_come_from_keys_then_tags_then_ends, 0, COUNT_OF(loops));
    tcase_add_test(cases, a_loop_tag_past_the_end_is_clamped_with_one_warning);
    tcase_add_test(cases, tempo_and_meter_changes_make_one_grid);
    tcase_add_loop_test(cases, a_harmony_is_its_set_of_pitches, 0, COUNT_OF(harmonies));
    tcase_add_loop_test(cases, next_takes_names_weights_or_rows, 0, COUNT_OF(next_spellings));
    tcase_add_test(cases, transitions_playlists_and_rules_refer_to_later_definitions);
    tcase_add_loop_test(cases, files_gather_into_phrases_and_layers, 0, COUNT_OF(phrase_spellings));
    tcase_add_test(cases, a_pattern_of_phrases_passes_over_the_empty_ones);
    tcase_add_test(cases, beats_go_by_the_first_song_that_has_a_tempo);
    tcase_add_test(cases, vibes_and_fields_get_their_defaults_and_loadouts_keep_their_signs);
}
