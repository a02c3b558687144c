/* Everything that is wrong with some configs, and all that is likely to be. */
#include "analysis/check.h"

#include "analysis/checker.h"
#include "analysis/parallel.h"
#include "asset/decoder.h"
#include "compile/compile.h"

typedef struct {
    Clip *const *clips;
    ClipProblem *problems;
} Headers;

static void read_header(void *context, uint32_t index)
{
    const Headers *headers = context;
    Clip *clip = headers->clips[index];
    Decoder *decoder = decoder_open(system_allocator(), system_files(), clip->path, NULL, &headers->problems[index]);
    if (decoder != NULL) {
        clip->info = *decoder_info(decoder);
    }
    decoder_close(decoder);
}

static void read_headers(void *unused, Clip *const *clips, ClipProblem *problems, uint32_t count)
{
    (void)unused;
    run_in_parallel(count, read_header, &(Headers){clips, problems});
}

typedef struct {
    const CheckRequest *request;
    Compiled *compiled; /* the config in hand */
    FileSet audio;
    bool all_compiled;
} Run;

static Checker checker_for(Compiled *compiled)
{
    const Bank *bank = compiled->bank != NULL ? compiled->bank : compiled->partial;
    return (Checker){bank, system_files(), &compiled->arena, &compiled->diagnostics};
}

/* Warnings about a config with errors would mostly be echoes of them. */
static void check_alone(void *context)
{
    Run *run = context;
    const Checker checker = checker_for(run->compiled);
    if (run->compiled->bank == NULL) {
        run->all_compiled = false;
        check_decoding(&checker);
        return;
    }
    check_logic(&checker);
    check_unused_definitions(&checker);
    check_field_ranges(&checker);
    check_songs(&checker);
    check_missing_parts(&checker);
    if (!run->request->skip_audio) {
        check_audio(&checker);
        note_used_audio(&checker, &run->audio);
    }
}

static void check_together(void *context)
{
    Run *run = context;
    const Checker checker = checker_for(run->compiled);
    if (run->all_compiled && !run->request->skip_audio) {
        check_unused_audio(&checker, &run->audio);
    }
}

static bool run_stage(Run *run, Compiled *compiled, void (*stage)(void *run))
{
    run->compiled = compiled;
    return compiled->partial != NULL && guard_run(&compiled->guard, stage, run);
}

bool check_configs(const CheckRequest *request)
{
    Compiled *configs = memory_zeroed(system_allocator(), request->config_count, sizeof *configs);
    if (configs == NULL) {
        return false;
    }
    Run run = {.request = request, .all_compiled = true};
    bool finished = true;
    for (uint32_t i = 0; i < request->config_count; i++) {
        compile_config(&configs[i], &(CompileRequest){.path = request->configs[i],
                                                      .audio_folder = request->audio_folder,
                                                      .allocator = system_allocator(),
                                                      .files = system_files(),
                                                      .check_case = true,
                                                      .opener.open = request->skip_audio ? NULL : read_headers});
        finished &= run_stage(&run, &configs[i], check_alone);
    }
    for (uint32_t i = 0; i < request->config_count; i++) {
        finished = finished && run_stage(&run, &configs[i], check_together);
        diagnostics_deliver(&configs[i].diagnostics, request->receive, request->user);
    }
    for (uint32_t i = 0; i < request->config_count; i++) {
        compiled_free(&configs[i]);
    }
    memory_free(system_allocator(), configs);
    return finished;
}
