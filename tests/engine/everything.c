/* The project and the random game of the survival tests. */
#include "everything.h"

#include <math.h>

void write_everything_files(void)
{
    write_audio("a.wav", audio_sine(300, 0.5F, 9600, 2, RATE));
    write_audio("b.wav", audio_noise(1, 0.5F, 7001, 1, 44100));
    write_audio("c.wav", audio_sine(900, 0.9F, 700, 1, 22050));
}

const char *pick(Draw draw, uint32_t salt, const char *const *choices, size_t count)
{
    return choices[draw_below(draw_with(draw, salt), (uint32_t)count)];
}

static const char *music_part(Draw draw)
{
    return format_text(
        "BGM { Default Fade Time = %s\n"
        "  one { channel[x] = a.wav; channel[%s] = b.wav; Tempo = 600; Markers { m = 1 beats }; Harmony = C minor; %s\n"
        "    Events { soft { Volume = 10%%, 50%%; At = beat; Low Pass = 900Hz; %s } } }\n"
        "  two { channel[0] = %s; Resume = running; %s }\n"
        "  %s { channel[0] = b.wav; Loop = no } }\n"
        "Transitions { row { From = one; To = two, mood; At = %s; %s }; other { From = two; Enter = same time; Fade "
        "Out = 0 } }\n"
        "Playlists { set { Items = one, two, mood; Order = shuffle; Gap = 0..0.1s; %s } }\n"
        "Vibes { mood { Harmony = D major; phrase[1] = b.wav, c.wav; %s; Empty Phrases = c.wav; From = herd; Length = "
        "0.5s; Layers = 1..2\n"
        "  Pitch = by wind: 0 -> -1st, 1 -> 1st; Wait While = wet; Same Within = 3; Each Layer { Reverse = 30%%; Delay "
        "= 0..0.05 } } }\n"
        "Loadouts { %s }\n",
        PICK(1, "0", "0.05", "1"), PICK(2, "y", "z"),
        PICK(3, "", "Overlap = 50ms", "Loop End = 0.1; Tail = yes", "Intro = c.wav", "First Beat = 0.05", "Loop = no"),
        PICK(4, "", "Pitch = +3st", "Send[hall] = 50%"), PICK(5, "a.wav", "b.wav"),
        PICK(6, "", "Next = one or two", "Next = set", "Bus = ui; Pitch = 2x"), PICK(7, "jingle", "jingle", "fanfare"),
        PICK(8, "beat", "marker", "end", "now"),
        PICK(9, "", "Bridge = hit", "Fade Out = 0; Fade In = 0", "Enter = random", "Bridge = two"),
        PICK(10, "", "Loop = no"), PICK(11, "phrase[2] = c.wav, b.wav", "Gap = 0.05"),
        PICK(12, "", "high { When = biome is snow; Each Phrase { Pitch += 12st; Send[hall] = 20% } }"));
}

static const char *sound_part(Draw draw)
{
    return format_text(
        "Sounds { hit { Files = b.wav, c.wav; Pitch = -12st..12st; Limit = 3; When Full = %s; Caption = bang; %s }\n"
        "  %s { Start = c.wav; Files = %s; End = c.wav; Loop = yes; Far = 9; %s }\n"
        "  tick { Files = c.wav; Every = by level: 0 -> 5ms, 1 -> 0.2s; Tune = %s; Root = A5; Glide = 0.1; %s }\n"
        "  stack { Loop = yes; Blend Around = bearing; Layers { %s { Files = b.wav; When = not wet }; q { Files = "
        "c.wav; %s } } } }\n"
        "Routes { go { r { When = biome is snow; Sound = stack; Low Pass = 500Hz }; s { When = own; Sound = %s; Space "
        "= 2D }; t { Sound = %s } }\n"
        "  inner { r { When = wet; Sound = tick }; s { Sound = stack; Bus = voice } } }\n",
        PICK(20, "steal oldest", "steal quietest", "drop", "queue"),
        PICK(21, "", "At = beat", "Delay = 0..0.1", "On = herd", "Cooldown = 0.05", "Length = 0.03"),
        PICK(22, "hum", "hum", "drone"), PICK(23, "a.wav", "b.wav"),
        PICK(24, "", "Bus = extra", "Copies = 3; Scatter = 1..4", "Fade In = 0.1; Fade Out = 0.3", "Follow = wet",
             "Limit = 2; When Full = queue"),
        PICK(25, "nearest", "random", "shuffle"), PICK(26, "", "Times = 5", "Chance = 50%"), PICK(27, "p", "r"),
        PICK(28, "", "Bus = extra", "Limit = 1", "Send[hall] = 100%"), PICK(29, "stack", "hit", "inner"),
        PICK(30, "none", "inner", "hit"));
}

const char *everything_config(uint32_t edition)
{
    const Draw draw = draw_with(edition, 0);
    return format_text(
        "Voices = %s\nParameters { %s; wet { Default = no }; wind { Noise = 3Hz }; level { Range = 0, 1; Rise = 0.1 } "
        "}\n"
        "Buses { %s; hall { Effect = %s }; music { Duck Under = voice } }\n"
        "Mixes { under { When = wet; Fade Time = 0.05; sfx { %s } } }\n"
        "Fields { herd { Far = 8 }; %s { Sound = %s; Mode = direction; Far = 6 } }\n"
        "Rules { cold { When = biome is snow; Linger = 0.05; %s }; portal { Stop = all; Fade Time = 0.02 } }\n%s%s",
        PICK(40, "2", "8", "256"), PICK(41, "biome { Choices = marsh, snow }", "biome { Choices = sand, snow, marsh }"),
        PICK(42, "extra { Parent = sfx; Limit = 2 }", "extra { Pitch = -5st }",
             "more { }; extra { Parent = more; Limit = 1; When Full = queue }"),
        PICK(43, "reverb", "echo"), PICK(44, "Pause = yes", "Low Pass = 300Hz; Volume = +12dB", "Pitch = 0.5x"),
        PICK(45, "river", "river", "lake"), PICK(46, "stack", "go", "hit"),
        PICK(47, "Music = two; Sound = tick", "Interrupt = one; Event = soft",
             "Harmony = F major; Sound = go; Music = mood"),
        music_part(draw), sound_part(draw));
}

static void save_and_restore(segue *engine)
{
    void *data = NULL;
    size_t size = 0;
    if (segue_save(engine, &data, &size) == SEGUE_OK) {
        segue_restore(engine, data, size);
    }
    segue_free(engine, data);
}

void call_at_random(segue *engine, Draw draw)
{
    static const float numbers[] = {0, 0, 1, 1, 0.3F, 0.01F, 2, -3, 5, 1e9F, NAN};
    static const segue_verb verbs[] = {
        SEGUE_MUSIC,  SEGUE_MUSIC, SEGUE_INTERRUPT, SEGUE_RETURN, SEGUE_PREPARE,  SEGUE_EVENT,       SEGUE_SET,
        SEGUE_SET,    SEGUE_SET,   SEGUE_PLAY,      SEGUE_PLAY,   SEGUE_PLAY,     SEGUE_PLAY,        SEGUE_SAY,
        SEGUE_STOP,   SEGUE_PAUSE, SEGUE_RESUME,    SEGUE_RESUME, SEGUE_FADER,    SEGUE_USER_VOLUME, SEGUE_MUTE,
        SEGUE_UNMUTE, SEGUE_MOVE,  SEGUE_SHAPE,     SEGUE_ATTACH, SEGUE_LISTENER, SEGUE_LISTENER_ON, SEGUE_POINTS,
        SEGUE_LINE,   SEGUE_JOIN,  SEGUE_LEAVE,     SEGUE_REMOVE};
    if (draw_below(draw_with(draw, 0), 60) == 0) {
        save_and_restore(engine);
        return;
    }
    float random[8];
    for (uint32_t index = 0; index < COUNT_OF(random); index++) {
        random[index] = numbers[draw_below(draw_with(draw, 100 + index), COUNT_OF(numbers))];
    }
    const segue_vec3 points[] = {{random[0], random[1], random[2]}, {random[3], 0, 1}};
    const segue_value value = {.parameter.text = PICK(1, "biome", "wet", "level"),
                               .choice = PICK(2, NULL, "snow", "marsh", "no"),
                               .number = random[4]};
    segue_command command = {.verb = verbs[draw_below(draw, COUNT_OF(verbs))],
                             .emitter.text = PICK(3, NULL, NULL, "bob", "sue"),
                             .text = PICK(4, "bob", "Oh my"),
                             .values = &value,
                             .seconds = random[5] < 1 ? random[5] : SEGUE_DEFAULT_FADE,
                             .volume = random[6],
                             .position = points[0],
                             .facing = {random[7], 0, 0},
                             .shape = {SEGUE_SHAPE_CAPSULE, points[1]},
                             .points = points,
                             .point_count = 2};
    command.value_count = command.verb == SEGUE_SET || draw_below(draw_with(draw, 5), 5) == 0;
    /* Names are tried until one suits the verb. */
    for (uint32_t salt = 10; salt < 18; salt++) {
        command.name.text =
            PICK(salt, NULL, "none", "one", "two", "jingle", "set", "mood", "hit", "hum", "tick", "stack", "go",
                 "portal", "soft", "Default", "sfx", "music", "extra", "herd", "river", "sue");
        if (segue_send(engine, &command, NULL) == SEGUE_OK) {
            return;
        }
    }
}

void stop_everything(segue *engine)
{
    segue_set_choice(engine, "biome", NULL, "marsh");
    segue_set(engine, "wet", NULL, 0);
    segue_resume(engine, NULL, 0);
    segue_listener_on(engine, NULL);
    segue_listener(engine, (segue_vec3){0, -5e8F, 0}, (segue_vec3){0}, (segue_vec3){0});
    run_game(engine, AT(0.5));
    segue_stop(engine, NULL, NULL, 0);
    run_game(engine, AT(0.1));
}
