/* Other people's audio, used as its makers meant, and the project's own examples, must pass in silence. */
#include "findings.h"

#include <stdio.h>

static const Findings *findings_in_real(const char *config_text)
{
    write_text("game.segue", config_text);
    return findings_of(
        (CheckRequest){.configs = (const char *[]){"game.segue"}, .config_count = 1, .audio_folder = real_path(".")});
}

#define PART "Allow = unused-audio\n"

static const char *const correct[] = {
    PART "BGM { a { channel = kira/dynamic/*.ogg; Loop Start = 470400 frames } }",
    PART "BGM { a { channel = kira/drums.ogg; Loop Start = 3.6s; Loop End = 6s } }",
    PART "BGM { a { channel = formats/derived/drums_loopend.ogg } }",
    PART "BGM { a { channel = formats/ogg_loop_tags/boss.ogg }; b { channel = formats/ogg_loop_tags/carrousel.ogg } }",
    PART
    "BGM { a { channel = oaml_godot/music/Theme_C1_*.ogg; Tempo = 96; Meter = 3/4; Loop End = 4 bars; Tail = yes } }",
    PART "Sounds { a { Files = kira/sine.wav, formats/wav_smpl/*.wav, sfx/blanket/wind.ogg; Loop = yes } }",
    PART "Sounds { a { Files = sfx/blanket/storm.ogg, sfx/blanket/fireplace.ogg; Loop = yes } }",
    PART
    "BGM { a { channel = oaml_godot/music/Theme_C2_*.ogg; Tempo = 96; Meter = 3/4; Loop End = 4 bars; Tail = yes } }",
    PART "BGM { a { channel = oaml_msnake/music/8bitSnake_A1.ogg; Loop = no }; b { channel = "
         "oaml_msnake/music/8bitSnake_B1.ogg; Loop = no } }",
    PART "Sounds { a { Files = sfx/minetest/*.ogg, oaml_godot/sfx/*.wav, sfx/godot/impact_*.wav; Far = 30 } }",
    PART "Sounds { a { Files = sfx/godot/*.wav, kira/*.ogg, formats/odd_data_chunk/*.wav, formats/rodio/*.wav } }",
#ifdef SEGUE_WITH_LGPL
    PART "BGM { a { channel = formats/sdl_mixer/music.mp3 } }",
    PART "Sounds { a { Files = formats/same_sound/*, formats/monogame_tones/*_16bit.wav; Loop = yes } }",
    PART "Sounds { a { Files = formats/*/*.mp3, formats/monogame_tones/*.wav } }",
#endif
};

START_TEST(real_material_passes)
{
    const Findings *findings = findings_in_real(correct[_i]);
    ck_assert_msg(findings->count == 0, "%.900s", findings->messages);
}
END_TEST

/* Both show in the samples: the crickets stop for 68 ms, and the bass steps from 0.075 to 0.149. */
START_TEST(real_faults_are_found)
{
    ck_assert_str_eq(findings_in_real(PART "Sounds { a { Files = sfx/blanket/summer-night.ogg; Loop = yes } }")->codes,
                     "loop-gap:2");
    ck_assert_str_eq(
        findings_in_real(PART "BGM { a { channel = kira/dynamic/bass.ogg; Loop Start = 470400 frames } }")->codes,
        "loop-click:2");
}
END_TEST

#ifdef SEGUE_WITH_LGPL
START_TEST(a_real_mp3_with_no_header_cannot_loop)
{
    ck_assert_str_eq(findings_in_real(PART "BGM { a { channel = formats/derived/impact_big_noheader.mp3 } }")->codes,
                     "mp3-gap:2");
    ck_assert_str_eq(findings_in_real(PART "BGM { a { channel = formats/derived/impact_big_lame.mp3 } }")->codes, "");
}
END_TEST
#endif

static const char *const games[] = {
    "boss",  "marsh", "stems", "two_worlds", "wilds",
#ifdef SEGUE_WITH_LGPL
    "space", /* it has a spreadsheet */
#endif
};

START_TEST(each_example_passes)
{
    char path[100];
    snprintf(path, sizeof path, "configs/%s/game.segue", games[_i]);
    const Findings *findings =
        findings_of((CheckRequest){.configs = (const char *[]){project_path(path)}, .config_count = 1});
    ck_assert_msg(findings->count == 0, "%.900s", findings->messages);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("correct material");
    tcase_add_loop_test(add_case(suite, "examples"), each_example_passes, 0, COUNT_OF(games));
    TCase *real = add_real_data_case(suite, "real");
    tcase_add_loop_test(real, real_material_passes, 0, COUNT_OF(correct));
    tcase_add_test(real, real_faults_are_found);
#ifdef SEGUE_WITH_LGPL
    tcase_add_test(real, a_real_mp3_with_no_header_cannot_loop);
#endif
    return suite;
}
