/* Gives each reader an input from memory. */
#include "targets.h"

#include "asset/decoder.h"
#include "compile/compile.h"
#include "compile/schema.h"
#include "engine/settings_file.h"
#include "import/oaml.h"
#include "memory_files.h"
#include "scene/scene.h"
#include "syntax/tree.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define DECODED_FRAMES 512U

#define PARAMETERS                                                                                                     \
    "Parameters { x { Range = 0, 10 }; biome { Choices = marsh, snow }; wet { Default = no } }\n"                      \
    "Fields { river { Far = 9 } }\nBuses { echo { Effect = echo } }\n"

void broken(const char *promise)
{
    (void)fprintf(stderr, "not true: %s\n", promise);
    abort();
}

/* Counts errors, and requires that no text could upset a terminal. */
static void receive(void *user, const segue_diagnostic *diagnostic)
{
    *(uint32_t *)user += diagnostic->severity == SEGUE_SEVERITY_ERROR;
    REQUIRE(diagnostic->code[0] != '\0' && diagnostic->message[0] != '\0');
    REQUIRE(!strpbrk(diagnostic->message, "\x1B\r\n"));
    REQUIRE(!diagnostic->source_line || !strpbrk(diagnostic->source_line, "\x1B\r\n"));
}

static void open_clips(void *user, Clip *const *clips, ClipProblem *problems, uint32_t count)
{
    (void)user;
    (void)problems;
    for (uint32_t i = 0; i < count; i++) {
        clips[i]->info = (ClipInfo){.frames = 882000, .rate = 44100, .channels = 1, .bits = 16};
    }
}

static MemoryFile text_file(const char *name, const char *text)
{
    return (MemoryFile){name, text, strlen(text)};
}

/* The config gives either a bank or an error that says why not. */
static void compile(MemoryFile config, MemoryFile other)
{
    MemoryFile contents[] = {config, other, {"a.wav", "", 0}, {"b_1.wav", "", 0}, {"b_2.wav", "", 0}, {0}};
    const Files files = memory_files(contents);
    Compiled compiled;
    compile_config(&compiled, &(CompileRequest){.path = config.name,
                                                .allocator = system_allocator(),
                                                .files = &files,
                                                .opener = {.open = open_clips}});
    uint32_t errors = 0;
    diagnostics_deliver(&compiled.diagnostics, receive, &errors);
    REQUIRE((compiled.bank == NULL) == (errors > 0));
    compiled_free(&compiled);
}

static void fuzz_braces(const uint8_t *data, size_t size)
{
    compile((MemoryFile){"game.segue", data, size}, text_file("more.segue", PARAMETERS));
}

#ifdef SEGUE_WITH_LGPL
static void fuzz_libconfig(const uint8_t *data, size_t size)
{
    compile((MemoryFile){"game.cfg", data, size}, text_file("more.segue", PARAMETERS));
}

static void fuzz_table(const uint8_t *data, size_t size)
{
    compile(text_file("game.segue",
                      PARAMETERS "Sounds { s { Files = a.wav }; Table = t.csv }\nRoutes { r { Table = t.csv } }"),
            (MemoryFile){"t.csv", data, size});
}
#endif

/* Puts the input in place of each '@'. */
static void compile_template(const char *template, const uint8_t *data, size_t size)
{
    Arena arena = {.allocator = system_allocator()};
    const char *input = arena_text(&arena, (const char *)data, size);
    const char *text = PARAMETERS;
    for (const char *at = strchr(template, '@'); at; template = at + 1, at = strchr(template, '@')) {
        text = arena_format(&arena, "%s%.*s%s", text, (int)(at - template), template, input);
    }
    compile(text_file("game.segue", arena_format(&arena, "%s%s", text, template)), text_file("more.segue", ""));
    arena_free(&arena);
}

static void fuzz_value(const uint8_t *data, size_t size)
{
    compile_template("Sounds { s { Files = a.wav\nVolume = @\nPitch += @\nLow Pass = @\nEvery = @\nCopies = @\n} }\n"
                     "BGM { b { channel[0] = a.wav; Tempo = 90\nLoop End = @\nHarmony = @\nMeter = @\n} }",
                     data, size);
}

static void fuzz_condition(const uint8_t *data, size_t size)
{
    compile_template("Sounds { s { Files = a.wav } }\nRules { r { Sound = s\nWhen = @\n} }\n"
                     "Routes { t {\n| x | biome | Sound |\n| @ | @ | s |\n} }",
                     data, size);
}

typedef struct {
    Guard guard;
    Arena arena;
    Diagnostics diagnostics;
    const Files *files;
} Job;

static void run_job(void (*work)(void *context), const uint8_t *data, size_t size)
{
    MemoryFile contents[] = {{"input", data, size}, {0}};
    const Files files = memory_files(contents);
    Job job = {.arena = {.allocator = system_allocator(), .guard = &job.guard},
               .diagnostics = {.arena = &job.arena},
               .files = &files};
    REQUIRE(guard_run(&job.guard, work, &job));
    diagnostics_deliver(&job.diagnostics, receive, &(uint32_t){0});
    arena_free(&job.arena);
}

static void read_settings(void *context)
{
    Job *job = context;
    const Settings settings = settings_read(job->files, "input", &job->arena, &job->diagnostics);
    REQUIRE(job->diagnostics.errors == 0);
    REQUIRE(!settings.damaged || (settings.count == 0 && job->diagnostics.warnings > 0));
    for (uint32_t i = 0; i < settings.count; i++) {
        REQUIRE(settings.items[i].volume >= 0 && settings.items[i].volume <= 1);
    }
}

static void fuzz_settings(const uint8_t *data, size_t size)
{
    run_job(read_settings, data, size);
}

static void read_imported(void *context)
{
    Job *job = context;
    OamlProject project = oaml_read(job->files, &job->arena, &job->diagnostics, "input");
    if (job->diagnostics.errors > 0) {
        return;
    }
    const Output output = oaml_write(&job->arena, &job->diagnostics, &project, ".");
    MemoryFile contents[] = {{"game.segue", output.text, output.length}, {0}};
    const Files files = memory_files(contents);
    syntax_read(&(SyntaxContext){.files = &files,
                                 .tree_arena = &job->arena,
                                 .source_arena = &job->arena,
                                 .diagnostics = &job->diagnostics,
                                 .vocabulary = {names_section, names_key}},
                "game.segue");
    REQUIRE(job->diagnostics.errors == 0);
}

/* Whatever the names are, what is imported has no syntax errors. */
static void fuzz_oaml(const uint8_t *data, size_t size)
{
    run_job(read_imported, data, size);
}

static void fuzz_scene(const uint8_t *data, size_t size)
{
    MemoryFile contents[] = {{"a.scene", data, size}, text_file("points.csv", "x,y,z\n1,2,3\n"), {0}};
    const Files files = memory_files(contents);
    Scene scene;
    scene_init(&scene, &files, 0);
    scene_read(&scene, "a.scene");
    scene_report(&scene, receive, &(uint32_t){0});
    scene_free(&scene);
}

/* Containers and loop tags. */
static void fuzz_audio(const uint8_t *data, size_t size)
{
    MemoryFile contents[] = {{"input", data, size}, {0}};
    const Files files = memory_files(contents);
    ClipProblem problem = {0};
    Decoder *decoder = decoder_open(system_allocator(), &files, "input", NULL, &problem);
    if (!decoder) {
        REQUIRE(problem.code && problem.text[0] != '\0');
        return;
    }
    const ClipInfo *info = decoder_info(decoder);
    REQUIRE(info->frames > 0 && info->rate > 0 && info->channels >= 1 && info->channels <= 2);
    float samples[2 * DECODED_FRAMES];
    decoder_read(decoder, info->frames / 2, DECODED_FRAMES, samples);
    for (size_t i = 0; i < (size_t)DECODED_FRAMES * info->channels; i++) {
        REQUIRE(isfinite(samples[i]));
    }
    decoder_close(decoder);
}

const FuzzTarget fuzz_targets[] = {
    {"audio", fuzz_audio},
    {"braces", fuzz_braces},
    {"condition", fuzz_condition},
#ifdef SEGUE_WITH_LGPL
    {"libconfig", fuzz_libconfig},
    {"table", fuzz_table},
#endif
    {"oaml", fuzz_oaml},
    {"playing", fuzz_playing},
    {"save", fuzz_save},
    {"scene", fuzz_scene},
    {"settings", fuzz_settings},
    {"value", fuzz_value},
    {0},
};
