/* Every warning's code, which is what Allow takes. */
#include "compile/schema.h"

const Term warning_codes[] = {
    {"loop-tag", "A file's loop tags run past its end, or leave too little to loop."},
    {"no-effect", "A key does nothing without another that is not set."},
    {"unnamed-choice", "A curve over a parameter's choices leaves one out."},
    {0},
};
