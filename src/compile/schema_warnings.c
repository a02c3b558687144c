/* Every warning's code, which is what Allow takes. */
#include "compile/schema.h"

const Term warning_codes[] = {
    {"file-case", "A file's name is written in another letter case, which only some systems accept."},
    {"large-group", "A libconfig group is so large that it is slow to read; write it as a list."},
    {"loop-tag", "A file's loop tags run past its end, or leave too little to loop."},
    {"no-effect", "A key does nothing without another that is not set."},
    {"short-row", "A table's row has fewer cells than it has columns."},
    {"unnamed-choice", "A curve over a parameter's choices leaves one out."},
    {0},
};
