/* A reverb, to put instruments in one place. */
#pragma once

#include "clip.h"

typedef struct {
    double decay; /* seconds to fall by 60 dB */
    double wet;   /* 0 is no room, and 1 is nothing else */
} Room;

void room_apply(Clip *clip, Room room);
