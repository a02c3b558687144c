/* segue init: writes a small project that plays at once. */
#include "base/file.h"
#include "base/path.h"
#include "cli/starter_audio.h"
#include "cli/subcommands.h"

#include <string.h>

#define PLAIN_IN_A_SHELL "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+.,/:@"

static const char config_text[] =
    "# What the game sounds like. Run `segue play game.segue`, and each save of this file is heard at once.\n"
    "\n"
    "Audio Folder = audio\n"
    "\n"
    "# What the game tells us about itself. Try `set health 20`.\n"
    "Parameters\n"
    "{\n"
    "\thealth { Range = 0, 100; Default = 100 }\n"
    "}\n"
    "\n"
    "# Songs. Try `music theme`.\n"
    "BGM\n"
    "{\n"
    "\ttheme\n"
    "\t{\n"
    "\t\tTrack Name = First Steps\n"
    "\t\tTempo = 120\n"
    "\n"
    "\t\t# Stems play together and stay in step, heard or not.\n"
    "\t\tchannel[tune] = theme_tune.flac\n"
    "\t\tchannel[drums] = theme_drums.flac\n"
    "\n"
    "\t\t# One volume for each stem. An event moves them to others. Try `event InCombat`.\n"
    "\t\tDefault Volume = 100%, 0%\n"
    "\t\tFade Time = 1s\n"
    "\t\tEvents\n"
    "\t\t{\n"
    "\t\t\tInCombat = 70%, 100%\n"
    "\t\t}\n"
    "\t}\n"
    "}\n"
    "\n"
    "# Try `play coin` and `play step`.\n"
    "Sounds\n"
    "{\n"
    "\tcoin { Files = coin.flac; Caption = A coin chimes }\n"
    "\n"
    "\t# Each play takes another file and another pitch.\n"
    "\tstep { Files = step_*.flac; Pitch = -1st..+1st }\n"
    "}\n"
    "\n"
    "# A mix changes whole buses for as long as its condition holds.\n"
    "Mixes\n"
    "{\n"
    "\twounded { When = health < 30; Fade Time = 0.5s; music { Low Pass = 500Hz } }\n"
    "}\n";

static const char scene_text[] =
    "# A few seconds of a game, written down: a time, and then what happens.\n"
    "# `segue play game.segue tour.scene` plays it, and `segue test game.segue tour.scene` judges each `expect`.\n"
    "\n"
    "0     music theme\n"
    "1     play step\n"
    "+0.5  play step\n"
    "+0.5  play step\n"
    "3     play coin\n"
    "      expect stem drums is 0%\n"
    "\n"
    "4     event InCombat\n"
    "6     expect stem drums is 100%\n"
    "\n"
    "8     set health 20\n"
    "9     expect mix wounded\n"
    "\n"
    "12    set health 100\n"
    "      event Default\n"
    "14    expect no gap\n"
    "      music none\n"
    "16    end\n";

typedef struct {
    const char *name;
    const char *text; /* null for audio */
    StarterAudio audio;
} StarterFile;

static const StarterFile starter_files[] = {
    {"game.segue", .text = config_text},
    {"tour.scene", .text = scene_text},
    {"audio/theme_tune.flac", .audio = STARTER_TUNE},
    {"audio/theme_drums.flac", .audio = STARTER_DRUMS},
    {"audio/coin.flac", .audio = STARTER_COIN},
    {"audio/step_1.flac", .audio = STARTER_STEP_1},
    {"audio/step_2.flac", .audio = STARTER_STEP_2},
    {"audio/step_3.flac", .audio = STARTER_STEP_3},
};

/* Returns `path`. */
static char *path_in(const char *folder, const char *name, char path[LONGEST_PATH])
{
    (void)snprintf(path, LONGEST_PATH, "%s%s%s", folder, path_ends_with(folder, "/") ? "" : "/", name);
    return path;
}

static bool has_room(const char *folder)
{
    for (size_t i = 0; i < COUNT_OF(starter_files); i++) {
        char path[LONGEST_PATH];
        if (file_exists(path_in(folder, starter_files[i].name, path))) {
            fault("'%s' already exists, so nothing was written; choose another folder", path);
            return false;
        }
    }
    return true;
}

static bool make_folders_for(char *path)
{
    for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        const bool made = folder_create(path);
        *slash = '/';
        if (!made) {
            return false;
        }
    }
    return true;
}

/* On false it has said why, and has left no file. */
static bool write_file(const StarterFile *file, char *path)
{
    FILE *stream = make_folders_for(path) ? file_create_new(path) : NULL;
    if (!stream) {
        cannot_write(path);
        return false;
    }
    const bool written = file->text ? fputs(file->text, stream) >= 0 : starter_audio_write(file->audio, stream, path);
    if (fclose(stream) != 0 || !written) {
        cannot_write(path);
        (void)remove(path);
        return false;
    }
    return true;
}

static void print_for_shell(const char *folder)
{
    (void)fputs(folder[0] == '-' ? "./" : "", stdout);
    if (!folder[strspn(folder, PLAIN_IN_A_SHELL)]) {
        (void)fputs(folder, stdout);
        return;
    }
    /* Double quotes are the ones that every shell knows, but they do not protect these. */
    const char quote = strpbrk(folder, "\"$`!") || path_ends_with(folder, "\\") ? '\'' : '"';
    putchar(quote);
    for (const char *at = folder; *at; at++) {
        printf(*at == quote ? "'\\%c'" : "%c", *at);
    }
    putchar(quote);
}

static void print_next_steps(const char *folder)
{
    (void)fputs("Wrote game.segue, tour.scene and audio/. Next:\n\n", stdout);
    if (strcmp(folder, ".") != 0) {
        (void)fputs("  cd ", stdout);
        print_for_shell(folder);
        putchar('\n');
    }
    puts("  segue play game.segue tour.scene    # hear a short tour\n"
         "  segue play game.segue               # try things yourself, while you edit game.segue\n"
         "  segue test game.segue tour.scene    # check what the tour expects");
}

static int run_init(const Options *options)
{
    const char *folder = options->operands[0];
    if (!folder[0] || strlen(folder) > LONGEST_PATH / 2) {
        return usage_error(options->subcommand, "the folder's name is %s", folder[0] ? "too long" : "empty");
    }
    if (!has_room(folder)) {
        return EXIT_FAULT;
    }
    char path[LONGEST_PATH];
    for (size_t done = 0; done < COUNT_OF(starter_files); done++) {
        if (!write_file(&starter_files[done], path_in(folder, starter_files[done].name, path))) {
            while (done > 0) {
                (void)remove(path_in(folder, starter_files[--done].name, path));
            }
            return EXIT_FAULT;
        }
    }
    print_next_steps(folder);
    return EXIT_OK;
}

const Subcommand init_subcommand = {
    .name = "init",
    .operands = "DIR",
    .summary = "Writes a small project that plays at once",
    .example = "segue init my-game",
    .least_operands = 1,
    .most_operands = 1,
    .run = run_init,
};
