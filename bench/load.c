/* How long a config takes to load, without its audio, as it grows and when every definition has a mistake. */
#include "bench.h"
#include "compile/compile.h"
#include "syntax/bounds.h"

#define FILES 200U
#define RUNS  5

/* Of every ten: seven sounds, one that is like another, a route and a song. */
static void write_definition(FILE *file, unsigned number, bool wrong)
{
    const char *sound = wrong ? "sond" : "sound";
    switch (number % 10) {
    case 7:
        fprintf(file, "Sounds { sound_%u { Like = %s_%u; Low Pass = by load: 0 -> 500Hz, 1 -> 8kHz } }\n", number,
                sound, number - 1);
        break;
    case 8:
        fprintf(file, "Routes { route_%u {\n| ground | Sound |\n| sand, mud | sound_%u |\n| | %s_%u |\n} }\n", number,
                number - 1, sound, number - 2);
        break;
    case 9:
        fprintf(file,
                "BGM { song_%u { channel[0] = %u.wav; channel[1] = %s.wav; Default Volume = 70%%, 50%%\nEvents { Fight "
                "= 100%%, 90%% } } }\n",
                number, number % FILES, wrong ? "lost" : "0");
        break;
    default:
        fprintf(file,
                "Sounds { sound_%u { Files = %u.wav; %s = -3dB..0dB; Pitch = -1st..+1st; Far = 40; Limit = 4 } }\n",
                number, number % FILES, wrong ? "Volme" : "Volume");
    }
}

static void write_braces(unsigned definitions, bool wrong)
{
    FILE *file = bench_create("game.segue");
    fputs("Parameters { load { Range = 0, 1 }; ground { Choices = sand, mud, rock } }\n", file);
    for (unsigned number = 0; number < definitions; number++) {
        write_definition(file, number, wrong);
    }
    fclose(file);
}

/* The commonest of those definitions, in the list form. */
static void write_libconfig(unsigned definitions)
{
    FILE *file = bench_create("game.cfg");
    fputs("sounds = (\n", file);
    for (unsigned number = 0; number < definitions; number++) {
        fprintf(file,
                "%s{ name = \"sound_%u\"; files = \"%u.wav\"; volume = \"-3dB..0dB\"; pitch = \"-1st..+1st\"; far = "
                "40; limit = 4; }\n",
                number > 0 ? "," : "", number, number % FILES);
    }
    fputs(");\n", file);
    fclose(file);
}

/* Compiles a config without opening its audio. */
static uint32_t count_errors(const char *path)
{
    Compiled compiled;
    compile_config(&compiled,
                   &(CompileRequest){.path = path, .allocator = system_allocator(), .files = system_files()});
    const uint32_t errors = compiled.partial ? compiled.diagnostics.errors : UINT32_MAX;
    compiled_free(&compiled);
    return errors;
}

static void measure(const char *path, unsigned definitions, unsigned mistakes, const char *what)
{
    double seconds[RUNS];
    for (size_t run = 0; run < RUNS; run++) {
        const double start = bench_cpu_seconds();
        const uint32_t errors = count_errors(path);
        seconds[run] = bench_cpu_seconds() - start;
        bench_require(errors == mistakes, "the config has %u errors", errors);
    }
    printf("%7u definitions%-22s %7.1f ms\n", definitions, what, bench_median(seconds, RUNS) * 1000);
}

void bench_main(bool quick)
{
    for (unsigned number = 0; number < FILES; number++) {
        char path[32];
        snprintf(path, sizeof path, "%u.wav", number);
        fclose(bench_create(path));
    }
    for (unsigned definitions = 1000; definitions <= (quick ? 1000U : 100000U); definitions *= 10) {
        write_braces(definitions, false);
        measure("game.segue", definitions, 0, "");
        if (definitions <= MAX_ERRORS) {
            write_braces(definitions, true);
            measure("game.segue", definitions, definitions, ", each with a mistake");
        }
        write_libconfig(definitions);
        measure("game.cfg", definitions, 0, ", in libconfig");
    }
}
