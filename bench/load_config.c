/* Compiles a config without opening its audio. */
#include "load_config.h"

#include "compile/compile.h"

uint32_t load_config(const char *path)
{
    Compiled compiled;
    compile_config(&compiled,
                   &(CompileRequest){.path = path, .allocator = system_allocator(), .files = system_files()});
    const uint32_t errors = compiled.partial ? compiled.diagnostics.errors : UINT32_MAX;
    compiled_free(&compiled);
    return errors;
}
