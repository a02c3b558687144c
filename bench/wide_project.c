/* Writes the large game. Each song has four stems, and the sounds share the rest of the files. */
#include "wide_project.h"

#include "bench.h"

#include <stdlib.h>
#include <sys/stat.h>

enum { STEMS = 4, FILES_PER_FOLDER = 500, ROWS_PER_ROUTE = 50, GROUNDS = 25, PATH_SIZE = 256 };

static unsigned wrapped(unsigned number, unsigned count)
{
    return count > 0 ? number % count : 0;
}

static const char *file_name(char path[PATH_SIZE], unsigned file)
{
    snprintf(path, PATH_SIZE, "%u/take_%u.wav", file / FILES_PER_FOLDER, file);
    return path;
}

static const char *sound_file(char path[PATH_SIZE], ProjectSize size, unsigned sound, unsigned take)
{
    return file_name(path, size.songs * STEMS + wrapped(2 * sound + take, size.files - size.songs * STEMS));
}

static FILE *create_in(const char *folder, const char *name)
{
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    return bench_create(path);
}

static void write_files(const char *folder, ProjectSize size)
{
    const BenchClip stem = bench_noise(1, 0.02, BENCH_RATE / 4, 2, BENCH_RATE);
    const BenchClip hit = bench_noise(2, 0.02, 1000, 1, 44100);
    char path[2 * PATH_SIZE];
    char name[PATH_SIZE];
    snprintf(path, sizeof path, "%s/audio", folder);
    bench_require(mkdir(folder, 0777) == 0 && mkdir(path, 0777) == 0, "cannot make %s", path);
    for (unsigned file = 0; file < size.files; file++) {
        snprintf(path, sizeof path, "%s/audio/%u", folder, file / FILES_PER_FOLDER);
        bench_require(file % FILES_PER_FOLDER != 0 || mkdir(path, 0777) == 0, "cannot make %s", path);
        snprintf(path, sizeof path, "%s/audio/%s", folder, file_name(name, file));
        bench_write_wav(path, file < size.songs * STEMS ? stem : hit, false);
    }
    free(stem.samples);
    free(hit.samples);
}

static void write_grounds(FILE *file)
{
    for (unsigned ground = 0; ground < GROUNDS; ground++) {
        fprintf(file, "%sground%u", ground > 0 ? ", " : "", ground);
    }
}

void edit_project(const char *folder, ProjectSize size, unsigned edition)
{
    char first[PATH_SIZE];
    char second[PATH_SIZE];
    FILE *file = create_in(folder, "game.segue");
    fprintf(file,
            "Audio Folder = audio\nBuses { music { Volume = -%udB } }\nParameters { wet { Default = no }; ground { "
            "Choices = ",
            edition % 6);
    write_grounds(file);
    fputs(" } }\nBGM {\n", file);
    for (unsigned song = 0; song < size.songs; song++) {
        fprintf(file, "song%u {\n", song);
        for (unsigned stem = 0; stem < STEMS; stem++) {
            fprintf(file, "channel[%u] = %s\n", stem, file_name(first, song * STEMS + stem));
        }
        fputs("Events { fight = 100%, 50%, 0%, 20% } }\n", file);
    }
    fputs("}\nSounds {\n", file);
    for (unsigned sound = 0; sound < size.sounds; sound++) {
        fprintf(file, "sound%u { Files = %s, %s; Pitch = -1st..1st; Far = 40 }\n", sound,
                sound_file(first, size, sound, 0), sound_file(second, size, sound, 1));
    }
    fputs("}\nRoutes {\n", file);
    for (unsigned row = 0; row < size.rows; row++) {
        if (row % ROWS_PER_ROUTE == 0) {
            fprintf(file, "route%u {\n| ground | wet | Sound |\n", row / ROWS_PER_ROUTE);
        }
        fprintf(file, "| ground%u | %s | sound%u |\n%s", row % GROUNDS, row % ROWS_PER_ROUTE < GROUNDS ? "yes" : "no",
                wrapped(row, size.sounds), (row + 1) % ROWS_PER_ROUTE == 0 ? "}\n" : "");
    }
    fputs("}\n", file);
    fclose(file);
}

static const char *comma(unsigned index)
{
    return index > 0 ? "," : "";
}

static void write_libconfig(const char *folder, ProjectSize size)
{
    char first[PATH_SIZE];
    char second[PATH_SIZE];
    FILE *file = create_in(folder, "game.cfg");
    fputs("audio_folder = \"audio\";\nparameters = { wet = { default = false; }; ground = { choices = \"", file);
    write_grounds(file);
    fputs("\"; }; };\nbgm = (\n", file);
    for (unsigned song = 0; song < size.songs; song++) {
        fprintf(file, "%s{ name = \"song%u\"; events = { fight = [ 1.0, 0.5, 0.0, 0.2 ]; }; channel = [", comma(song),
                song);
        for (unsigned stem = 0; stem < STEMS; stem++) {
            fprintf(file, "%s \"%s\"", comma(stem), file_name(first, song * STEMS + stem));
        }
        fputs(" ]; }\n", file);
    }
    fputs(");\nsounds = (\n", file);
    for (unsigned sound = 0; sound < size.sounds; sound++) {
        fprintf(file, "%s{ name = \"sound%u\"; files = [ \"%s\", \"%s\" ]; pitch = \"-1st..1st\"; far = 40; }\n",
                comma(sound), sound, sound_file(first, size, sound, 0), sound_file(second, size, sound, 1));
    }
    fputs(");\nroutes = (\n", file);
    for (unsigned row = 0; row < size.rows; row++) {
        if (row % ROWS_PER_ROUTE == 0) {
            fprintf(file, "%s{ name = \"route%u\"; rows = (\n", comma(row), row / ROWS_PER_ROUTE);
        }
        fprintf(file, "%s{ ground = \"ground%u\"; wet = \"%s\"; sound = \"sound%u\"; }\n%s",
                comma(row % ROWS_PER_ROUTE), row % GROUNDS, row % ROWS_PER_ROUTE < GROUNDS ? "yes" : "no",
                wrapped(row, size.sounds), (row + 1) % ROWS_PER_ROUTE == 0 ? "); }\n" : "");
    }
    fputs(");\n", file);
    fclose(file);
}

void write_project(const char *folder, ProjectSize size)
{
    write_files(folder, size);
    edit_project(folder, size, 0);
    write_libconfig(folder, size);
}

void write_project_scene(const char *path, ProjectSize size, unsigned lines, double seconds)
{
    FILE *file = bench_create(path);
    for (unsigned line = 0; line < lines; line++) {
        const unsigned pick = line * 7919U;
        fprintf(file, "%.4f ", seconds * line / lines);
        if (line % (lines / 10) == 0) {
            fprintf(file, "music song%u\n", pick % size.songs);
        } else if (line % 4 == 0) {
            fprintf(file, "play route%u on body%u with ground=ground%u\n", pick % (size.rows / ROWS_PER_ROUTE),
                    line % 97, line % GROUNDS);
        } else {
            fprintf(file, "move body%u %d 0 %d\n", line % 97, (int)(pick % 41) - 20, (int)(pick % 29) - 14);
        }
    }
    fprintf(file, "%g end\n", seconds);
    fclose(file);
}
