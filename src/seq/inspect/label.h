/* Names for voices and instances, in notices. */
#pragma once

#include "seq/plays/instance.h"

#define EMITTER_LABEL_SIZE (SEGUE_EMITTER_NAME_SIZE + 16)

/* Names the voice, and what it belongs to. `emitter` holds text that the notice may point to. */
segue_notice voice_label(const Seq *seq, const Voice *voice, segue_notice_kind kind, char emitter[EMITTER_LABEL_SIZE]);
segue_notice instance_label(const Seq *seq, const Instance *instance, segue_notice_kind kind,
                            char emitter[EMITTER_LABEL_SIZE]);
