/* Values and conditions mean what the manual says. */
#include "compiling.h"

#define PARAMETERS                                                                                                     \
    "Parameters { load { Range = 0, 10 }; ground { Choices = sand, wet moss, 3rd }; dark { Default = no } }\n"

static const Sound *sound_with(const char *keys)
{
    Text text = {0};
    add_text(&text, PARAMETERS "BGM { t { channel = b.wav; Tempo = 120 } }; Sounds { s { Files = a.wav\n%s\n} }", keys);
    return playable_named(bank_of(text.text), "s");
}

#define AT(member) offsetof(Sound, member)

static const struct {
    const char *keys;
    size_t offset;
    float input, expected;
} numbers[] = {
    {"Volume = 70%", AT(treatment.volume), 0, 0.7F},
    {"volume=0.25", AT(treatment.volume), 0, 0.25F},
    {"Volume = 150%", AT(treatment.volume), 0, 1.5F},
    {"Volume = +24 dB", AT(treatment.volume), 0, 15.848932F},
    {"Volume = -inf dB", AT(treatment.volume), 0, 0},
    {"Volume = 50%; Volume += -20dB", AT(treatment.volume), 0, 0.05F},
    {"Volume += 50%", AT(treatment.volume), 0, 0.5F},
    {"Volume = by load: 0 -> 0%, 10 -> 100%", AT(treatment.volume), 2.5F, 0.25F},
    {"Volume = by load: 10 -> -40dB, 0 -> 0dB", AT(treatment.volume), 5, 0.1F},
    {"Volume = by load: 0 -> -inf dB, 1 -> 0dB", AT(treatment.volume), 0, 0},
    {"Volume = BY load : 0->10%,4->50%,", AT(treatment.volume), 99, 0.5F},
    {"Volume = by ground: 3rd -> 30%, sand -> 10%, Wet Moss -> 20%", AT(treatment.volume), 1, 0.2F},
    {"Volume = by ground: 0 -> 0%, 2 -> 100%", AT(treatment.volume), 1, 0.5F},
    {"Volume = by dark: yes -> 10%, no -> 90%", AT(treatment.volume), 1, 0.1F},
    {"Volume = by age: 0s -> 0%, 500ms -> 100%", AT(treatment.volume), 0.25F, 0.5F},
    {"Volume = by roll: 0% -> 0%, 50% -> 100%", AT(treatment.volume), 0.25F, 0.5F},
    {"Pitch = +12st", AT(treatment.pitch), 0, 2},
    {"Pitch = -1200ct", AT(treatment.pitch), 0, 0.5F},
    {"Pitch = 8x", AT(treatment.pitch), 0, 8},
    {"Pitch = 0.125x", AT(treatment.pitch), 0, 0.125F},
    {"Pitch = 1.5x; Pitch += +7st; Pitch += +500ct", AT(treatment.pitch), 0, 3},
    {"Pitch = by load: 0 -> 0, 10 -> +24st", AT(treatment.pitch), 5, 2},
    {"Pan = -50%; Pan += 0.75", AT(treatment.pan), 0, 0.25F},
    {"low_pass = 2kHz; Low Pass += 900", AT(treatment.low_pass), 0, 900},
    {"High Pass = 200Hz; High Pass += 100Hz", AT(treatment.high_pass), 0, 200},
    {"High Pass = 0", AT(treatment.high_pass), 0, HIGH_PASS_OPEN},
    {"Low Pass = by load: 0 -> 100Hz, 10 -> 10kHz", AT(treatment.low_pass), 5, 1000},
    {"Delay = 250ms; Delay += 2 beats; Delay += 4800 frames", AT(treatment.delay), 0, 1.35F},
    {"Delay = by load: 0 -> 1, 10 -> 500ms", AT(treatment.delay), 5, 0.75F},
    {"Reverse = yes", AT(treatment.reverse), 0, 1},
    {"Chance = 50%; Chance += 0.5", AT(treatment.chance), 0, 0.25F},
    {"Every = 5ms; Every += 1ms", AT(every), 0, 0.006F},
    {"Length = 3min", AT(length), 0, 180},
    {"Copies = by load: 0 -> 1, 10 -> 4", AT(copies), 6, 3},
};

START_TEST(a_value_comes_to_its_number)
{
    const Value *const *value = (const void *)((const char *)sound_with(numbers[_i].keys) + numbers[_i].offset);
    ck_assert_float_eq_tol(number_at(*value, numbers[_i].input), numbers[_i].expected,
                           numbers[_i].expected * 1e-6F + 1e-12F);
}
END_TEST

START_TEST(ranges_run_in_their_unit_and_one_end_may_give_it)
{
    const Sound *sound =
        sound_with("Volume = 0..-6dB; Pitch = -50ct..2st per emitter; Low Pass = 1..4kHz; Copies = 2..5");
    const Treatment *treatment = &sound->treatment;
    ck_assert(treatment->volume->unit == UNIT_DECIBELS && treatment->volume->low == -6 && treatment->volume->high == 0);
    ck_assert(treatment->pitch->low == -0.5 && treatment->pitch->high == 2 && treatment->pitch->per_emitter);
    ck_assert(treatment->low_pass->unit == UNIT_OCTAVES && treatment->low_pass->high == log2(4000));
    ck_assert(sound->copies->whole && !treatment->volume->whole && !treatment->volume->per_emitter);
}
END_TEST

START_TEST(a_choice_draws_each_of_its_options)
{
    const Value *pitch = sound_with("Pitch = 0.5x or +12st or 3x..4x")->treatment.pitch;
    unsigned seen[3] = {0};
    for (Draw draw = 0; draw < 300; draw++) {
        const float ratio = value_number(pitch, scope_with(NULL, draw), 0);
        seen[0] += ratio == 0.5F;
        seen[1] += ratio == 2;
        seen[2] += ratio >= 3 && ratio <= 4;
    }
    ck_assert_uint_eq(seen[0] + seen[1] + seen[2], 300);
    ck_assert(seen[0] > 70 && seen[1] > 70 && seen[2] > 70);
}
END_TEST

/* A 1 for each of these (load, ground, dark) for which it holds. */
static const float states[][3] = {{0, 0, 0}, {5, 1, 0}, {5.000001F, 2, 1}, {10, 1, 1}};

static const struct {
    const char *text, *holds;
} conditions[] = {
    {"dark", "0011"},
    {"NOT dark", "1100"},
    {"dark is no", "1100"},
    {"load > 5", "0011"},
    {"load>=5", "0111"},
    {"load < 5", "1000"},
    {"load > 0%", "0111"},
    {"load <= 5", "1100"},
    {"load == 5", "0100"},
    {"load != 5", "1011"},
    {"load in 1..6", "0110"},
    {"load in (0, > 9)", "1001"},
    {"ground is sand", "1000"},
    {"ground is not \"wet moss\"", "1010"},
    {"ground is wet_moss and dark", "0001"},
    {"ground in (sand, 3rd)", "1010"},
    {"ground not in (sand, 3rd)", "0101"},
    {"ground is sand or load > 1 and dark", "1011"},
    {"(ground is sand or load > 1) and dark", "0011"},
    {"not dark and load > 1", "0100"},
    {"not (dark and load > 9)", "1110"},
    {"\"dark\"", "0011"},
    {"\"load in (0, 10)\"", "1001"},
    {"yes", "1111"},
    {"no", "0000"},
};

static const char *truths(const Condition *condition)
{
    char *holds = scratch_alloc(COUNT_OF(states) + 1, 1);
    for (size_t index = 0; index < COUNT_OF(states); index++) {
        holds[index] = condition_holds(condition, scope_with(states[index], 0)) ? '1' : '0';
    }
    return holds;
}

START_TEST(a_condition_holds_when_it_should)
{
    Text text = {0};
    add_text(&text, "Follow = %s", conditions[_i].text);
    ck_assert_str_eq(truths(sound_with(text.text)->follow), conditions[_i].holds);
}
END_TEST

static const struct {
    const char *column, *cell, *holds;
} cells[] = {
    {"ground", "wet moss", "0101"},      {"ground", "sand, 3rd", "1010"}, {"ground", "sand or wet moss", "1101"},
    {"ground", "not sand, 3rd", "0101"}, {"load", "> 5", "0011"},         {"load", "2..10", "0111"},
    {"load", "> 0 and < 10", "0110"},    {"load", "0, 10", "1001"},       {"dark", "no", "1100"},
    {"distance", "<= 5", "1100"},
};

START_TEST(a_cell_tests_its_column)
{
    Text text = {0};
    add_text(&text, PARAMETERS "Routes { r {\n| %s | Sound |\n| %s | none |\n} }", cells[_i].column, cells[_i].cell);
    const Route *route = playable_named(bank_of(text.text), "r");
    ck_assert_str_eq(truths(route->rows[0].when), cells[_i].holds);
}
END_TEST

#define SALTED                                                                                                         \
    "Sounds { s { Files = a.wav; Volume = 1; Volume += 1; Pan = 0; Layers { x { Pan = 0 }; y { Pan = 0 } } }\n"        \
    "         t { Like = s } }\n"                                                                                      \
    "Vibes { v { Phrases = a.wav; Pan = 0; Each Phrase { Pan = 0 }; Each Layer { Pan = 0 } } }\n"                      \
    "Loadouts { s { Each Phrase { Pan = 0 } }; m { Each Phrase { Pan = 0 } } }\n"                                      \
    "Routes { r { Pan = 0\n| ground | Sound | Pan |\n%s| sand | s | 0 |\n| 3rd | s | 0 |\n| 3rd | s | 0 |\n} }"

enum { SALTS = 16 };

static void gather_salts(const char *before, const char *extra_row, uint64_t salts[SALTS])
{
    Text text = {0};
    add_text(&text, "%s" SALTED, before, extra_row);
    const Bank *bank = bank_of(text.text);
    const Sound *sound = playable_named(bank, "s");
    const Sound *copy = playable_named(bank, "t");
    const Vibe *vibe = playable_named(bank, "v");
    const Route *route = playable_named(bank, "r");
    const RouteRow *rows = route->rows + route->row_count - 3;
    const Value *const values[SALTS] = {
        sound->treatment.volume,
        sound->treatment.volume->next,
        sound->treatment.pan,
        sound->layers[0]->treatment.pan,
        sound->layers[1]->treatment.pan,
        copy->treatment.pan,
        copy->layers[0]->treatment.pan,
        vibe->piece.treatment.pan,
        vibe->phrasing.each_phrase.pan,
        vibe->phrasing.each_layer.pan,
        bank->loadouts[0].phrasing.each_phrase.pan,
        bank->loadouts[1].phrasing.each_phrase.pan,
        route->treatment.pan,
        rows[0].treatment.pan,
        rows[1].treatment.pan,
        rows[2].treatment.pan,
    };
    for (size_t index = 0; index < SALTS; index++) {
        salts[index] = values[index]->salt;
    }
}

START_TEST(every_value_draws_apart_and_other_lines_do_not_disturb_it)
{
    uint64_t salts[SALTS];
    uint64_t later[SALTS];
    gather_salts(PARAMETERS, "", salts);
    gather_salts(
        "\nSounds { new { Files = b.wav; Pan = -1..1 } }\nParameters { ground { Choices = ice, sand, 3rd } }\n",
        "| ice | s | 0 |\n", later);
    ck_assert_mem_eq(salts, later, sizeof salts);
    for (size_t one = 0; one < SALTS; one++) {
        for (size_t other = 0; other < one; other++) {
            ck_assert_msg(salts[one] != salts[other], "%d and %d draw alike", (int)one, (int)other);
        }
    }
}
END_TEST

START_TEST(parameters_get_their_kind_range_and_default)
{
    const Parameter *all = bank_of("Parameters { free { }; hp { Range = 10..100; Rise = 250ms }; mode { Choices = x, "
                                   "y; Default = Y; Player = yes }\n"
                                   "lit { Default = on }; gust { Noise = 0.5Hz; Scale = by later: p -> 50%, q -> 2 }; "
                                   "later { Choices = p, q } }")
                               ->parameters;
    ck_assert(all[0].kind == PARAMETER_NUMBER && all[0].least == -INFINITY && all[0].most == INFINITY &&
              all[0].initial == 0);
    ck_assert(all[1].least == 10 && all[1].most == 100 && all[1].initial == 10 && all[1].rise == SECOND / 4 &&
              all[1].fall == 0);
    ck_assert(all[2].kind == PARAMETER_CHOICE && all[2].initial == 1 && all[2].player &&
              parameter_choice(&all[2], name_id("y")) == 1);
    ck_assert(all[3].kind == PARAMETER_FLAG && all[3].initial == 1 && all[3].most == 1);
    ck_assert(all[4].noise == 0.5 && all[4].least == 0 && all[4].most == 1 && all[4].scale->points[1].output == 2);
}
END_TEST

void add_value_tests(Suite *suite)
{
    TCase *cases = add_compiling_case(suite, "values");
    tcase_add_loop_test(cases, a_value_comes_to_its_number, 0, COUNT_OF(numbers));
    tcase_add_test(cases, ranges_run_in_their_unit_and_one_end_may_give_it);
    tcase_add_test(cases, a_choice_draws_each_of_its_options);
    tcase_add_loop_test(cases, a_condition_holds_when_it_should, 0, COUNT_OF(conditions));
    tcase_add_loop_test(cases, a_cell_tests_its_column, 0, COUNT_OF(cells));
    tcase_add_test(cases, every_value_draws_apart_and_other_lines_do_not_disturb_it);
    tcase_add_test(cases, parameters_get_their_kind_range_and_default);
}
