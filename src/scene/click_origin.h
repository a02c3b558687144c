/* Tells the clicks that playing made from those that were recorded, such as the crackle of a fire. */
#pragma once

#include "scene/click.h"
#include "scene/scene.h"

typedef struct ClickOrigins ClickOrigins;

/* `desc` is that of the engine whose output is judged. Null if the config does not open again, or memory runs out. */
ClickOrigins *click_origins_open(const Scene *scene, const segue_desc *desc);

/* Null is harmless. */
void click_origins_close(ClickOrigins *origins);

/* How many frames before a click the output's history must hold. */
uint64_t click_origins_reach(uint32_t rate);

typedef enum {
    ORIGIN_PLAYING, /* a cut, a seam, a join or a change of level */
    ORIGIN_FILE,
    ORIGIN_ECHO,    /* of a file's click, or of one that has been judged for itself */
    ORIGIN_UNKNOWN, /* memory ran out */
} ClickOrigin;

/* Ask about clicks in the order of their frames. */
ClickOrigin click_origin(ClickOrigins *origins, const History *output, Click click);
