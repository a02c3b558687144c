/* Like gives the same bank as writing everything out. */
#include "compiling.h"

/* Each is a frame, what it holds with Like, and the same in full. */
static const char *const twins[][3] = {
    {"Sounds { s { @ }; t { Like = u; Pan = 1 }; u { Files = a.wav; Pan = -1; Volume = 50%; Volume += 50%; Pitch = 2x "
     "} }",
     "Pitch += 2x; Like = t; Volume = 10%", "Files = a.wav; Pan = 1; Volume = 10%; Pitch = 2x; Pitch += 2x"},
    {"Sounds { u { Files = a.wav, b.wav }; s { @ } }", "Like = u; File = b.wav", "Files = b.wav"},
    {"Sounds { u { Files = a.wav }; s { @ } }", "Like = u; Files += b.wav", "Files = a.wav, b.wav"},
    {"Sounds { u { Files = a.wav; Send[ui] = 10%; Send[voice] = 20%; Layers { x { Pan = 1 }; y { Pan = -1 } } }; s { @ "
     "} }",
     "Like = u; Send[voice] += 50%; Layers { z { Like = y; Delay = 1 }; x { Volume = 0 } }",
     "Files = a.wav; Send[ui] = 10%; Send[voice] = 20%; Send[voice] += 50%; Layers { x { Pan = 1; Volume = 0 }; y { "
     "Pan = -1 }; z { Pan = -1; Delay = 1 } }"},
    {"Sounds { u { Files = a.wav; Pan = 1 }; s { Layers { u { @ } } } }", "Like = u", "Files = a.wav; Pan = 1"},
    {"BGM { u { channel = a.wav, b.wav; Default Volume = 1, 0; Tempo = 90; Events { E = 0, 1; F = 1, 1 } }; s { @ } }",
     "Like = u; channel[1] = a.wav; channel[0] { Pan = 1 }; Default = 0, 0; Tempo { 4 bars = 100 }; Events { E { At = "
     "bar }; F { Volume[0] = 0 }; G { Like = E } }",
     "channel[0] { File = a.wav; Pan = 1 }; channel[1] = a.wav; Default = 0, 0; Tempo { 0 = 90; 4 bars = 100 }; Events "
     "{ E { Volume = 0, 1; At = bar }; F = 0, 1; G { Volume = 0, 1; At = bar } }"},
    {"BGM { u { channel[hi] = a.wav; channel[lo] = b.wav }; s { @ } }",
     "Like = u; channel[x] = a.wav; channel[hi] = b.wav",
     "channel[hi] = b.wav; channel[lo] = b.wav; channel[x] = a.wav"},
    {"Routes { u { Fade Time = 1; row { own = yes; Sound = none } }; s { @ } }",
     "Like = u; row { own = no; Sound = u }",
     "Fade Time = 1; row { own = no; Sound = u }; row { own = yes; Sound = none }"},
    {"Vibes { u { Phrases = a.wav; Each Layer { Pan = 1; Delay = 1 } }; s { @ } }",
     "Like = u; Each Layer { Delay += 2 }", "Phrases = a.wav; Each Layer { Pan = 1; Delay = 1; Delay += 2 }"},
    {"Mixes { u { Fade Time = 2; sfx { Volume = 0; Pan = 1 } }; s { @ } }",
     "Like = u; sfx { Pan = 0 }; ui { Like = sfx }",
     "Fade Time = 2; sfx { Volume = 0; Pan = 0 }; ui { Volume = 0; Pan = 0 }"},
    {"Buses { s { @ }; u { Effect = echo }; u { Time = 1 } }", "Like = u; Dry = 1", "Effect = echo; Time = 1; Dry = 1"},
    {"Parameters { u { Choices = x, y }; s { @ } }", "Like = u; Default = y", "Choices = x, y; Default = y"},
    {"Fields { u { Far = 9; Mode = density }; s { @ } }", "Like = u; Far = 20", "Far = 20; Mode = density"},
    {"Rules { u { Stop = all }; s { @ } }", "Like = u; Fade Time = 1", "Stop = all; Fade Time = 1"},
    {"Loadouts { u { Gap += 1 }; s { @ } }", "Like = u; Gap += 2", "Gap += 1; Gap += 2"},
    {"Vibes { u { Phrases = a.wav, }; s { @ } }", "Like = u; Phrases += b.wav; Phrases += c*.wav",
     "Phrases = a.wav, b.wav, c.wav"},
    {"Sounds { x { Files = a.wav }; y { Like = x } }; Rules { u { Stop = x }; s { @ } }", "Like = u; Stop += y",
     "Stop = x, y"},
    {"Transitions { u { Fade In = 1 }; s { @ } }", "Like = u; Fade Out = 2", "Fade In = 1; Fade Out = 2"},
    {"BGM { x { channel = a.wav } }; Playlists { u { Items = x; Gap = 1 }; s { @ } }", "Like = u; Items += x",
     "Items = x, x; Gap = 1"},
};

static const char *described(const char *frame, const char *keys)
{
    const char *gap = strchr(frame, '@');
    Text text = {0};
    add_text(&text, "%.*s%s%s", (int)(gap - frame), frame, keys, gap + 1);
    return describe_bank(bank_of(text.text));
}

START_TEST(like_is_the_same_as_writing_it_out)
{
    ck_assert_msg(strcmp(described(twins[_i][0], twins[_i][1]), described(twins[_i][0], twins[_i][2])) == 0, "%s",
                  twins[_i][1]);
}
END_TEST

START_TEST(a_path_stays_relative_to_the_file_that_names_it)
{
    write_text("more/base.segue", "Sounds { base { Files = e.wav } }");
    write_text("more/e.wav", "100 48000");
    const Sound *sound = playable_named(bank_of("Sounds { s { Like = base } }\nInclude = more/base.segue"), "s");
    ck_assert_str_eq(sound->files.items[0]->path, "more/e.wav");
}
END_TEST

void add_like_tests(Suite *suite)
{
    TCase *cases = add_compiling_case(suite, "like");
    tcase_add_loop_test(cases, like_is_the_same_as_writing_it_out, 0, COUNT_OF(twins));
    tcase_add_test(cases, a_path_stays_relative_to_the_file_that_names_it);
}
