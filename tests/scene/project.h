/* A small project for scenes to play: tones that are easy to tell apart. */
#pragma once

#include "support/support.h"

#define PROJECT_CONFIG                                                                                                 \
    "Parameters { speed { Range = 0, 10 }; biome { Choices = marsh, snow }; wet { Default = no } }\n"                  \
    "BGM\n{\n"                                                                                                         \
    "  forest {\n"                                                                                                     \
    "    channel[0] = audio/200.wav; channel[1] = audio/1000.wav; Default Volume = 100%, 0%; Fade Time = 1\n"          \
    "    Tempo = 120; Meter = 4/4; Events { In Combat = 50%, 100% }\n"                                                 \
    "  }\n"                                                                                                            \
    "  lake { channel[pad] = audio/3000.wav; Events { In Combat = 50% } }\n"                                           \
    "}\n"                                                                                                              \
    "Sounds\n{\n"                                                                                                      \
    "  hum   { Files = audio/1000.wav; Loop = yes; Near = 1; Far = 20 }\n"                                             \
    "  motor { Files = audio/200.wav; Loop = yes; Volume = by speed: 0 -> 0%, 10 -> 100% }\n"                          \
    "  high  { Files = audio/200.wav; Loop = yes; Pitch = +12st; Low Pass = 5kHz; Pan = -1 }\n"                        \
    "  flat  { Files = audio/flat.wav }\n"                                                                             \
    "  loud  { Files = audio/loud.wav; Loop = yes; Volume = +6dB }\n"                                                  \
    "  step  { Files = audio/step_*.wav; Order = sequence; Caption = Footsteps; Cooldown = 50ms }\n"                   \
    "  drip  { Files = audio/step_*.wav; Pitch = -5st..+5st; Volume = -12dB..0dB; Every = 70ms..130ms }\n"             \
    "  chord { Loop = yes; Layers { a { Files = audio/200.wav }; b { Files = audio/1000.wav } } }\n"                   \
    "}\n"                                                                                                              \
    "Rules { ring { Sound = chord } }\n"                                                                               \
    "Routes { slide {\n | biome | Sound |\n | snow | hum |\n | marsh | none |\n} }\n"                                  \
    "Routes { walk {\n | biome | Sound |\n | snow | step |\n} }\n"                                                     \
    "Mixes { soaked { When = wet; Fade Time = 0.2; sfx { Volume = -6dB } } }\n"                                        \
    "Vibes { calm { phrase[1] = audio/step_1.wav, audio/step_2.wav; Layers = 2; Gap = 1s } }\n"                        \
    "Fields { river { Sound = hum; Mode = direction; Far = 20 } }\n"

static inline void write_project(void)
{
    write_audio("audio/200.wav", audio_sine(200, 0.25F, 192000, 2, 48000));
    write_audio("audio/1000.wav", audio_sine(1000, 0.25F, 192000, 2, 48000));
    write_audio("audio/3000.wav", audio_sine(3000, 0.25F, 48000, 2, 48000));
    write_audio("audio/loud.wav", audio_sine(200, 0.9F, 4800, 2, 48000));
    write_audio("audio/flat.wav", audio_constant(0.5F, 4800, 2, 48000));
    write_audio("audio/step_1.wav", audio_noise(1, 0.1F, 2000, 1, 48000));
    write_audio("audio/step_2.wav", audio_noise(2, 0.1F, 2000, 1, 48000));
    write_text("game.segue", PROJECT_CONFIG);
}
