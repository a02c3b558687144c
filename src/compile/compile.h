/* A config to a bank. */
#pragma once

#include "base/file.h"
#include "model/bank.h"

/* How compiling learns about audio files. The opener keeps track of what it hands out. */
typedef struct {
    void *user;
    /* Fills in each clip's info and asset, or its problem's code and text. It is given them all at once, so that it can
     * use several cores. Null leaves audio unopened, though every file must still exist. */
    void (*open)(void *user, Clip *const *clips, ClipProblem *problems, uint32_t count);
} ClipOpener;

typedef struct {
    const char *path;
    const char *audio_folder, *stand_in, *confine_to; /* optional, as in SyntaxContext */
    const Allocator *allocator;
    const Files *files;
    ClipOpener opener;
    bool check_case; /* as in SyntaxContext */
} CompileRequest;

/* It owns the bank and the diagnostics, and must stay where it is. */
typedef struct {
    Guard guard;
    Arena arena; /* the bank, the sources and the diagnostics; later checks may add to it inside a guard_run */
    Diagnostics diagnostics;
    const Bank *bank;    /* null if there were errors, or memory ran out */
    const Bank *partial; /* what could be made out despite errors, for further checks: any reference or list in it may
                          * be null or empty; null only if memory ran out */
} Compiled;

void compile_config(Compiled *compiled, const CompileRequest *request);
void compiled_free(Compiled *compiled);
