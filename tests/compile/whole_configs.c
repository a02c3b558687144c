/* Whole configs: other spellings, real ones, damaged ones, and memory that runs out. */
#include "compile/schema.h"
#include "compiling.h"

static const char everything[] =
    "Voices = 64\n"
    "Parameters { wet { Range = 0, 1; Rise = 0.5 }; floor { Choices = tile, turf }; lit { Default = no } }\n"
    "Buses { hall { Effect = reverb; Decay = 1.5 }; music { Duck Under = voice; Duck Time = 0.1, 0.4 } }\n"
    "Mixes { dim { When = not lit; sfx { Volume = -6dB } } }\n"
    "Fields { pond { Sound = hum; Far = 30 } }\n"
    "Sounds { hum { Files = a.wav, b.wav; Loop = yes; Pitch = -1st..1st; Pitch += 2x; Send[hall] = 50%\n"
    "               Layers { low { Volume = by wet: 0 -> 0%, 1 -> 100% } } }\n"
    "         tap { Like = hum; Loop = no } }\n"
    "Routes { step {\n| floor | lit | Sound | Pan |\n| tile, turf | yes | tap | -1..1 |\n| | | none | |\n} }\n"
    "BGM { day { channel[0] = c.wav; channel[1] = d.wav; Default Volume = 70%, 50%; Tempo { 0 = 96; 2 bars = 120 }\n"
    "            Markers { turn = 1 bar }; Events { Tense = 0.9, 1 }; Next = day or calm; Harmony = F# minor } }\n"
    "Vibes { calm { Phrases = <phrase>.wav; From = pond; Each Layer { Reverse = 10% } } }\n"
    "Loadouts { rainy { When = wet > 0.5; Each Phrase { Pitch += +7st or +12st } } }\n"
    "Playlists { all day { Items = day, calm } }\n"
    "Transitions {\n| From | To | At | Enter | Fade In |\n| day | day | bar | turn | 1..2 |\n}\n"
    "Rules { alarm { When = floor in (tile) and lit; Event = Tense; Sound = hum } }\n";

#ifdef SEGUE_WITH_LGPL
static const char everything_in_libconfig[] =
    "voices = 64;\n"
    "parameters = { wet = { range = [0, 1]; rise = 0.5; }; floor = { choices = [\"tile\", \"turf\"]; }; lit = { "
    "default = false; }; };\n"
    "buses = { hall = { effect = \"reverb\"; decay = 1.5; }; music = { duck_under = \"voice\"; duck_time = [0.1, 0.4]; "
    "}; };\n"
    "mixes = { dim = { when = \"not lit\"; sfx = { volume = \"-6dB\"; }; }; };\n"
    "fields = { pond = { sound = \"hum\"; far = 30; }; };\n"
    "sounds = { hum = { files = [\"a.wav\", \"b.wav\"]; loop = true; pitch = \"-1st..1st\"; pitch_add = [\"2x\"];\n"
    "  send = { hall = \"50%\"; }; layers = { low = { volume = \"by wet: 0 -> 0%, 1 -> 100%\"; }; }; };\n"
    "  tap = { like = \"hum\"; loop = false; }; };\n"
    "routes = { step = { rows = ({ floor = [\"tile\", \"turf\"]; lit = true; sound = \"tap\"; pan = \"-1..1\"; }, { "
    "sound = \"none\"; }); }; };\n"
    "bgm = { day = { channel = [\"c.wav\", \"d.wav\"]; default_volume = [\"70%\", \"50%\"];\n"
    "  tempo = ({ name = \"0\"; value = 96; }, { name = \"2 bars\"; value = 120; }); markers = { turn = \"1 bar\"; };\n"
    "  events = { Tense = [0.9, 1.0]; }; next = \"day or calm\"; harmony = \"F# minor\"; }; };\n"
    "vibes = { calm = { phrases = \"<phrase>.wav\"; from = \"pond\"; each_layer = { reverse = \"10%\"; }; }; };\n"
    "loadouts = { rainy = { when = \"wet > 0.5\"; each_phrase = { pitch_add = [\"+7st or +12st\"]; }; }; };\n"
    "playlists = ({ name = \"all day\"; items = [\"day\", \"calm\"]; });\n"
    "transitions = { rows = ({ from = \"day\"; to = \"day\"; at = \"bar\"; enter = \"turn\"; fade_in = \"1..2\"; }); "
    "};\n"
    "rules = { alarm = { when = \"floor in (tile) and lit\"; event = \"Tense\"; sound = \"hum\"; }; };\n";

START_TEST(libconfig_gives_the_same_bank_as_braces)
{
    write_text("game.cfg", everything_in_libconfig);
    ck_assert(strcmp(describe_bank(bank_of_file("game.cfg")), describe_bank(bank_of(everything))) == 0);
}
END_TEST
#endif

START_TEST(without_an_opener_everything_but_lengths_is_compiled)
{
    write_text("game.segue", everything);
    Compiled compiled;
    compile_config(&compiled,
                   &(CompileRequest){.path = "game.segue", .allocator = system_allocator(), .files = system_files()});
    ck_assert_str_eq(diagnostics_text(&compiled), "");
    ck_assert(!compiled.bank->has_audio && ((const Song *)playable_named(compiled.bank, "day"))->tempo.count == 2);
    compiled_free(&compiled);
}
END_TEST

START_TEST(any_allocation_may_fail_and_nothing_leaks)
{
    write_text("game.segue", everything);
    bool loaded = false;
    for (size_t failing = 1; !loaded; failing++) {
        CountingAllocator counting;
        counting_allocator_init(&counting);
        counting.fail_at = failing;
        Compiled compiled;
        compile_config(&compiled, &(CompileRequest){
                                      .path = "game.segue", .allocator = &counting.allocator, .files = system_files()});
        loaded = compiled.bank != NULL;
        ck_assert_int_eq(loaded, counting.calls < failing);
        compiled_free(&compiled);
        ck_assert_uint_eq(counting.live_blocks, 0);
    }
}
END_TEST

/* Takes a few bytes out, or copies them from elsewhere. */
static const char *damaged(Draw draw)
{
    const uint32_t size = sizeof everything - 1;
    const uint32_t at = draw_below(draw_with(draw, 0), size - 16);
    const uint32_t from = draw_below(draw_with(draw, 1), size - 16);
    Text text = {0};
    add_text(&text, "%.*s%.*s%s", (int)at, everything, (int)draw_below(draw_with(draw, 2), 8), everything + from,
             everything + at + draw_below(draw_with(draw, 3), 8));
    return text.text;
}

START_TEST(a_damaged_config_gives_a_whole_bank_or_an_error)
{
    unsigned refused = 0;
    for (Draw draw = 0; draw < 400; draw++) {
        Compiled *compiled = compile_text(damaged(draw));
        ck_assert_ptr_nonnull(describe_bank(compiled->partial));
        refused += compiled->bank == NULL;
        if (compiled->bank) {
            const Song *song = (const Song *)bank_playable(compiled->bank, name_id("day"));
            ck_assert(!song || (song->stem_count > 0 && song->stems[0].clip && song->loop_end > song->loop_start));
        }
    }
    ck_assert(refused > 200 && refused < 400);
}
END_TEST

START_TEST(the_schema_fits_the_room_that_is_kept_for_it)
{
    size_t blocks = 0;
    for (const BlockSpec *const *block = all_blocks; *block; block++, blocks++) {
        size_t keys = 0;
        size_t required = 0;
        for (const KeyGroup *group = (*block)->groups; group < (*block)->groups + MOST_GROUPS && group->keys; group++) {
            for (const KeySpec *key = group->keys; key->name; key++, keys++) {
                required += key->required;
                ck_assert(group->offset + key->offset < (*block)->size && key->help);
            }
        }
        ck_assert(keys <= MOST_KEYS && required <= 1);
    }
    ck_assert_uint_le(blocks, MOST_BLOCKS);
}
END_TEST

START_TEST(the_lestoria_config_loads_unchanged)
{
    const char *const files[] = {"foresty1_1_1.mp3",    "foresty1_1_2.mp3", "foresty1_1_alt1.mp3",
                                 "foresty1_1_alt2.mp3", "foresty0.mp3",     "foresty0_alt.mp3"};
    for (size_t index = 0; index < COUNT_OF(files); index++) {
        write_text(files[index], "441000 44100");
    }
    const Bank *bank = bank_of(read_file(real_path("lestoria/bgm.txt"), NULL));
    const Song *song = playable_named(bank, "foresty1_1");
    ck_assert(bank->playable_count == 2 && bank->event_count == 4 && song->stem_count == 4 && song->event_count == 4);
    ck_assert_str_eq(song->piece.title, "Foresty");
    ck_assert(number_at(song->piece.fade_time, 0) == 2 && number_at(song->events[0].volumes[0], 0) == 0.7F);
    ck_assert(song->events[2].named.id == name_id("in combat") && number_at(song->events[2].volumes[0], 0) == 0.9F);
}
END_TEST

void add_whole_config_tests(Suite *suite)
{
    TCase *cases = add_compiling_case(suite, "whole configs");
#ifdef SEGUE_WITH_LGPL
    tcase_add_test(cases, libconfig_gives_the_same_bank_as_braces);
#endif
    tcase_add_test(cases, without_an_opener_everything_but_lengths_is_compiled);
    tcase_add_test(cases, any_allocation_may_fail_and_nothing_leaks);
    tcase_add_test(cases, a_damaged_config_gives_a_whole_bank_or_an_error);
    tcase_add_test(cases, the_schema_fits_the_room_that_is_kept_for_it);
    TCase *real = add_real_data_case(suite, "real configs");
    with_compiling(real);
    tcase_add_test(real, the_lestoria_config_loads_unchanged);
}
