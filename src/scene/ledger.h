/* When the starts, drops, phrases and captions that a scene asks about happened. */
#pragma once

#include "scene/expectation.h"

/* Zeros are empty. A notice costs the same however many expectations there are. */
typedef struct {
    Map questions; /* to an index of `lists` */
    struct FrameList *lists;
    size_t list_count, list_capacity;
    char latest_caption[FINDING_SIZE / 2];
} Ledger;

/* These return false if memory runs out. Ask before any notice is added. */
bool ledger_ask(Ledger *ledger, const Expectation *expectation);
bool ledger_add(Ledger *ledger, const segue_notice *notice);

/* From `first` up to, and not including, `end`. */
size_t ledger_count(const Ledger *ledger, const Expectation *expectation, uint64_t first, uint64_t end);

void ledger_free(Ledger *ledger);
