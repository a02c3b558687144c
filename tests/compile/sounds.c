/* Sounds, routes, buses and mixes. */
#include "compiling.h"

START_TEST(a_layer_takes_what_it_does_not_set_from_its_sound)
{
    const Bank *bank = bank_of(
        "Sounds { s { Files = a.wav; Loop = yes; Bus = ui; Far = 9; Priority = 3; Tune = nearest; Root = F#3; Pan = 1\n"
        "Layers { plain { }; own { Bus = sfx; Loop = no; Priority = 0; Root = 440Hz }; tick { Every = 1; Times = 2 } } "
        "}\n"
        "after { Files = b.wav } }");
    const Sound *plain = playable_named(bank, "s.plain");
    const Sound *own = playable_named(bank, "s.own");
    const Sound *tick = playable_named(bank, "s.tick");
    ck_assert(plain->playable.is_layer && plain->loop && plain->priority == 3 && plain->tune == TUNE_NEAREST &&
              plain->root == 54);
    ck_assert(&bank->buses[plain->bus] == bus_named(bank, "ui") && number_at(plain->far, 0) == 9 &&
              !plain->treatment.pan);
    ck_assert(&bank->buses[own->bus] == bus_named(bank, "sfx") && !own->loop && own->priority == 0 && own->root == 69);
    ck_assert(plain->endless && !own->endless && !tick->loop && !tick->endless && plain->files.count == 0);
    ck_assert_uint_eq(bank->playable_count, 5);
    for (uint32_t index = 0; index < bank->playable_count; index++) {
        ck_assert_uint_eq(bank->playables[index]->index, index);
    }
    ck_assert_ptr_eq(bank->playables[4], playable_named(bank, "after"));
}
END_TEST

static const struct {
    const char *keys;
    float low, high;
} sweeps[] = {
    {"Pick = force", 2, 8},
    {"Pick = kind", 0, 3},
    {"Pick = lit", 0, 2},
    {"Pick = speed; Pick Range = 1, 5", 1, 5},
    {"Blend = kind", 0, 2},
    {"Blend Around = kind", 0, 3},
    {"Blend Around = bearing", 0, 360},
    {"Blend = facing", 0, 180},
    {"Blend = emitter.roll", 0, 1},
    {"Blend = force; Blend Range = 3..4", 3, 4},
};

START_TEST(pick_and_blend_spread_over_their_inputs_range)
{
    Text text = {0};
    add_text(&text,
             "Parameters { force { Range = 2, 8 }; kind { Choices = x, y, z }; lit { Default = no } }\nSounds { s { "
             "Files = a.wav; Layers { l { } }; %s } }",
             sweeps[_i].keys);
    const Sound *sound = playable_named(bank_of(text.text), "s");
    const Sweep *sweep = sound->pick.input.kind != INPUT_NONE ? &sound->pick : &sound->blend;
    ck_assert(sweep->low == sweeps[_i].low && sweep->high == sweeps[_i].high);
    ck_assert_int_eq(sound->blend_around, strstr(sweeps[_i].keys, "Around") != NULL);
}
END_TEST

START_TEST(each_file_has_one_clip_that_knows_how_it_is_played)
{
    write_text("audio/deep/e.wav", "100 48000");
    const Bank *bank = bank_of(
        "Audio Folder = audio\nBuses { slow { }; inner { Parent = slow } }; Mixes { m { slow { Pitch = 0.5x } } }\n"
        "Sounds { flat { File = ../a.wav, deep/*.wav }; again { Files = .\\deep\\e.wav }; routed { Files = ../b.wav; "
        "Loop = yes }\n"
        "bused { Files = ../c.wav; Bus = inner }; lent { Files = ../d.wav; Layers { up { Pitch = 2x } } } }\n"
        "Routes { outer { Pitch = 2x; row { Sound = middle } }; middle { row { Sound = routed } } }");
    Text found = {0};
    for (uint32_t index = 0; index < bank->clip_count; index++) {
        add_text(&found, "%s:%d%d ", bank->clips[index]->name, bank->clips[index]->effect, bank->clips[index]->pitched);
    }
    ck_assert_str_eq(found.text, "../a.wav:10 deep/e.wav:10 ../b.wav:11 ../c.wav:11 ../d.wav:11 ");
    const Route *outer = playable_named(bank, "outer");
    ck_assert(outer->endless && outer->rows[0].bus == NO_BUS && !outer->rows[0].when &&
              number_at(outer->fade_time, 0) == 0.1F);
}
END_TEST

START_TEST(either_order_matches_both_ways_by_name)
{
    const Route *route = playable_named(
        bank_of("Parameters { p { Choices = rock, wood, ice }; q { Choices = wood, rock } }\n"
                "Routes { r { Either Order = p, q\n| p | q | Sound |\n| rock | wood | none |\n| ice | | none |\n} }"),
        "r");
    Text found = {0};
    for (int state = 0; state < 12; state++) {
        const int p = state % 6 / 2;
        add_text(&found, "%d",
                 condition_holds(route->rows[state / 6].when, scope_with((float[]){(float)p, (float)(state % 2)}, 0)));
    }
    ck_assert_str_eq(found.text, "100100"
                                 "000011");
}
END_TEST

static void add_random_row(Text *text, Draw draw)
{
    static const char *const tests[] = {"", "", "w", "x, z", "not y", "not w, z"};
    static const char *const flags[] = {"", "yes", "no"};
    static const char *const whens[] = {
        "", "", "", "n > 0", "p is x or n > 0", "not (lit and q is y)", "p is y or q is w"};
    add_text(text, "| %s | %s | %s | %s | none |\n", tests[draw_below(draw_with(draw, 0), COUNT_OF(tests))],
             tests[draw_below(draw_with(draw, 1), COUNT_OF(tests))],
             flags[draw_below(draw_with(draw, 2), COUNT_OF(flags))],
             whens[draw_below(draw_with(draw, 3), COUNT_OF(whens))]);
}

static bool passes_sieves(const Route *route, uint32_t row, const float *inputs)
{
    const size_t words = (route->row_count + 63) / 64;
    bool passes = true;
    for (const RouteSieve *sieve = route->sieves; sieve < route->sieves + route->sieve_count; sieve++) {
        passes &= (sieve->rows[(size_t)inputs[sieve->parameter] * words + row / 64] >> (row % 64) & 1U) != 0;
    }
    return passes;
}

START_TEST(sieves_pass_every_row_that_matches_and_no_plain_row_that_does_not)
{
    const uint32_t rows = 63 + (uint32_t)_i;
    const bool either = _i % 2 == 1;
    Text text = {0};
    add_text(&text,
             "Parameters { p { Choices = w, x, y, z }; q { Choices = z, y, x, w }; lit { Default = no }; n { } "
             "}\nRoutes { r { %s\n| p | q | lit | When | Sound |\n",
             either ? "Either Order = p, q" : "");
    for (uint32_t row = 0; row < rows; row++) {
        add_random_row(&text, draw_with((Draw)_i, row));
    }
    add_text(&text, "} }");
    const Route *route = playable_named(bank_of(text.text), "r");
    ck_assert_uint_eq(route->sieve_count, 3);
    ck_assert(rows % 64 == 0 || route->sieves[0].rows[rows / 64] >> (rows % 64) == 0);
    unsigned lost = 0;
    unsigned spare = 0;
    for (uint32_t state = 0; state < 64 * rows; state++) {
        const float inputs[] = {(float)(state & 3U), (float)(state >> 2U & 3U), (float)(state >> 4U & 1U),
                                (float)(state >> 5U & 1U)};
        const uint32_t row = state / 64;
        const bool holds = condition_holds(route->rows[row].when, scope_with(inputs, 0));
        const bool plain = !either && draw_below(draw_with(draw_with((Draw)_i, row), 3), 7) < 3;
        lost += holds && !passes_sieves(route, row, inputs);
        spare += plain && !holds && passes_sieves(route, row, inputs);
    }
    ck_assert_uint_eq(lost, 0);
    ck_assert_uint_eq(spare, 0);
}
END_TEST

START_TEST(a_bus_comes_before_its_children_and_all_that_send_to_it)
{
    const Bank *bank = bank_of(
        "Buses { leaf { Parent = twig }; twig { Parent = sfx }; sfx { Send[hall] = -6dB }; hall { Effect = reverb }\n"
        "music { Duck Under = leaf, voice }; slap { Effect = echo; Time = 0.2; Feedback = -20dB } }\n"
        "Buses { music { Duck Time = 2 } }; Mixes { m { music { Send[slap] = 50%; Pause = yes } } }\n"
        "Sounds { s { Files = a.wav; Bus = leaf; Send[slap] = 50%; Send[slap] += 50% } }");
    const Bus *buses = bank->buses;
    const Bus *music = bus_named(bank, "music");
    const Bus *sfx = bus_named(bank, "sfx");
    const Bus *leaf = bus_named(bank, "leaf");
    const Bus *slap = bus_named(bank, "slap");
    ck_assert(bus_named(bank, "master") == buses && !buses->named.place.source && music->named.place.line == 2);
    ck_assert(&buses[leaf->parent] == bus_named(bank, "twig") &&
              bus_is_within(bank, (BusIndex)(leaf - buses), (BusIndex)(sfx - buses)));
    ck_assert(&buses[sfx->treatment.sends[0].bus] == bus_named(bank, "hall") && bus_named(bank, "hall") < sfx &&
              slap < music);
    ck_assert(&buses[music->duck_under[0]] == leaf && music->duck_attack == 2 * SECOND &&
              music->duck_release == 2 * SECOND);
    const MixPart *part = bank->mixes[0].parts;
    ck_assert(&buses[part->bus] == music && &buses[part->treatment.sends[0].bus] == slap && part->pause);
    ck_assert_float_eq_tol(slap->effect.decay, 0.6F, 1e-5F);
    ck_assert(slap->effect.dry == 0 && fabsf(slap->ceiling - 3.981F) < 0.001F &&
              number_at(bank->mixes[0].fade_time, 0) == 0.5F);
    const Sound *sound = playable_named(bank, "s");
    ck_assert(&buses[sound->bus] == leaf && &buses[sound->treatment.sends[0].bus] == slap &&
              sound->treatment.send_count == 1);
    ck_assert_float_eq(number_at(sound->treatment.sends[0].volume, 0), 0.25F);
}
END_TEST

static const char *const spoken_for[][2] = {
    {"Files = *.wav; Start = a.wav; End = d.wav", "b.wav c.wav "},
    {"Start = a.wav; File = a.wav; Files += *.wav", "a.wav b.wav c.wav d.wav "},
    {"Files = *.wav; Start = *.wav", "a.wav b.wav c.wav d.wav "},
};

START_TEST(a_pattern_passes_over_start_and_end_unless_that_leaves_nothing)
{
    const Sound *sound = playable_named(bank_of(format_text("Sounds { s { %s } }", spoken_for[_i][0])), "s");
    Text found = {0};
    for (uint32_t index = 0; index < sound->files.count; index++) {
        add_text(&found, "%s ", sound->files.items[index]->name);
    }
    ck_assert_str_eq(found.text, spoken_for[_i][1]);
}
END_TEST

START_TEST(an_effect_lets_the_sound_through_unless_it_is_sent_to)
{
    const Bank *bank =
        bank_of("Buses { sfx { Effect = reverb }; hall { Effect = reverb }; ui { Effect = echo; Dry = 0 } }\n"
                "Loadouts { l { Each Layer { Send[hall] = 50% } } }");
    ck_assert_float_eq(bus_named(bank, "sfx")->effect.dry, 1);
    ck_assert_float_eq(bus_named(bank, "hall")->effect.dry, 0);
    ck_assert_float_eq(bus_named(bank, "ui")->effect.dry, 0);
}
END_TEST

void add_sound_tests(Suite *suite)
{
    TCase *cases = add_compiling_case(suite, "sounds");
    tcase_add_test(cases, a_layer_takes_what_it_does_not_set_from_its_sound);
    tcase_add_loop_test(cases, pick_and_blend_spread_over_their_inputs_range, 0, COUNT_OF(sweeps));
    tcase_add_test(cases, each_file_has_one_clip_that_knows_how_it_is_played);
    tcase_add_loop_test(cases, a_pattern_passes_over_start_and_end_unless_that_leaves_nothing, 0, COUNT_OF(spoken_for));
    tcase_add_test(cases, an_effect_lets_the_sound_through_unless_it_is_sent_to);
    tcase_add_test(cases, either_order_matches_both_ways_by_name);
    tcase_add_loop_test(cases, sieves_pass_every_row_that_matches_and_no_plain_row_that_does_not, 0, 8);
    tcase_add_test(cases, a_bus_comes_before_its_children_and_all_that_send_to_it);
}
