/* Turns level, pan and width into the mixer's gains. */
#include "seq/voices/voice.h"

#include <math.h>
#include <string.h>

#define EIGHTH_TURN ((float)QUARTER_TURN / 2)
#define HALF_POWER  0.70710678F

static float within_pan(float pan)
{
    return fminf(fmaxf(pan, -1), 1);
}

static void pan_mono(float gains[2], float pan, float gain)
{
    const float within = within_pan(pan);
    gains[0] = gain * sinf((1 - within) * EIGHTH_TURN);
    gains[1] = gain * sinf((1 + within) * EIGHTH_TURN);
}

/* Only the far side is turned down, so the centre leaves a file as it is. */
static void balance(float gains[2][2], float pan, float gain)
{
    const float far_side = pan == 0 ? gain : gain * sinf((1 - fabsf(within_pan(pan))) * 2 * EIGHTH_TURN);
    gains[0][0] = pan > 0 ? far_side : gain;
    gains[1][1] = pan < 0 ? far_side : gain;
}

/* A spread file's second side is a later part of its first, and two copies of a hum could cancel. So the left has only
 * the first, and the right turns to the second as the width grows. Each keeps its power. */
static void keep_copies_apart(float gains[2][2], float width)
{
    const float left = hypotf(gains[0][0], gains[1][0]);
    const float right = hypotf(gains[0][1], gains[1][1]);
    gains[0][0] = left;
    gains[1][0] = 0;
    gains[0][1] = right * sinf((1 - width) * 2 * EIGHTH_TURN);
    gains[1][1] = right * sinf(width * 2 * EIGHTH_TURN);
}

VoiceControls voice_controls(const Tape *tape, const Sounding *sounding)
{
    const Tone *tone = &sounding->tone;
    const Placement *placement = &sounding->placement;
    VoiceControls controls = {.low_pass = tone->low_pass, .high_pass = tone->high_pass, .send_count = tone->send_count};
    memcpy(controls.sends, tone->sends, sizeof(controls.sends));

    const float gain = tone->gain * placement->gain;
    const float pan = tone->pan + placement->pan;
    const bool stereo = asset_info(tape->asset)->channels == 2 && tape->side == SIDE_BOTH;
    if (!stereo && !tape->spread) {
        pan_mono(controls.gains[0], pan, gain);
    } else if (!placement->spatial) {
        balance(controls.gains, pan, gain);
    } else {
        const float each = gain * (stereo ? HALF_POWER + (1 - HALF_POWER) * placement->width : HALF_POWER);
        pan_mono(controls.gains[0], pan - placement->width, each);
        pan_mono(controls.gains[1], pan + placement->width, each);
        if (tape->spread) {
            keep_copies_apart(controls.gains, placement->width);
        }
    }
    return controls;
}

float distance_gain(float distance, float near, float far)
{
    if (distance >= far) {
        return 0;
    }
    if (distance <= near) {
        return 1;
    }
    const float along = (distance - near) / (far - near);
    const float window = 1 - along * along;
    return (near > 0 ? near / distance : 1 - along) * window * window;
}
