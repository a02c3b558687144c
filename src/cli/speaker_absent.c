/* Stands in for speaker.c in a build without SDL. */
#include "cli/options.h"
#include "cli/speaker.h"

bool speaker_open(uint32_t rate)
{
    (void)rate;
    fault("no sound device (this segue was built without SDL); `segue render` writes a scene to a file instead");
    return false;
}

segue_result speaker_attach(segue *engine)
{
    (void)engine;
    return SEGUE_ERROR_DEVICE;
}

int speaker_fault(segue_result result)
{
    return fault("%s", segue_result_text(result));
}

void speaker_close(void)
{
}
