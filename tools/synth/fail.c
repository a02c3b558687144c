/* Ends the synthesizer with a message. */
#include "fail.h"

#include <stdio.h>
#include <stdlib.h>

void fail(const char *subject, const char *cause)
{
    (void)fprintf(stderr, "segue-synth: %s: %s\n", subject, cause);
    exit(EXIT_FAILURE);
}
