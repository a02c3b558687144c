/* Reports to the game's side. */
#pragma once

#include "seq/report.h"
#include "seq/seq.h"

/* The output frame nearest to a time this far from the start of the step. */
uint64_t frame_after(const Seq *seq, Ticks delay);

/* For the kinds that are never lost. */
void report(Seq *seq, Report fact);

/* Copies the notice and its text. One that only a trace wants is left out without one. */
void notify(Seq *seq, const segue_notice *notice);

/* A notice about a definition, at the start of the step. */
segue_notice notice_about(const Seq *seq, segue_notice_kind kind, const Named *named);
void notice_decided_at(segue_notice *notice, Place place);

/* Counts a play, or a part of one, that the pools could not hold. */
void notify_no_room(Seq *seq, const Named *named);

/* A call that succeeded on the game's side has run into a limit here. It is counted, and told even with no trace. */
void notify_overflow(Seq *seq, const Named *named, const char *why);

void notify_ended(Seq *seq, const Playable *playable, Ticks delay);

/* Says whether something may start, given whether its pages are ready. Waits are reported, so that a recording can
 * repeat them. */
bool audio_ready(Seq *seq, const Named *named, bool pages_ready);
