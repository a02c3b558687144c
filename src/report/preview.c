/* Encodes a preview, through libopusenc. */
#include "report/preview.h"

#include "base/memory.h"

#include <math.h>
#include <opusenc.h>
#include <string.h>

/* Bits a second. Between the two, a long scene gets as many as fit the budget. */
#define BEST_BIT_RATE  64000.0
#define WORST_BIT_RATE 32000.0
#define BUDGET_BITS    (8 * 18e6)

/* Encoding costs more than the rest of a report together, and this is twice as quick as a middling effort. */
#define LEAST_EFFORT 0
/* For each packet libopus asks the processor what it can do, which is slow in a virtual machine. */
#define PACKET_LENGTH OPUS_FRAMESIZE_120_MS
/* It would otherwise be drawn at random. */
#define STREAM_NUMBER 1

static int keep_bytes(void *user, const unsigned char *bytes, opus_int32 size)
{
    Preview *preview = user;
    unsigned char *kept =
        memory_reserve(system_allocator(), preview->bytes, &preview->capacity, preview->size + (size_t)size, 1);
    if (!kept) {
        return 1;
    }
    memcpy(kept + preview->size, bytes, (size_t)size);
    preview->bytes = kept;
    preview->size += (size_t)size;
    return 0;
}

static int close_nothing(void *user)
{
    (void)user;
    return 0;
}

bool preview_begin(Preview *preview, uint64_t frames, uint32_t rate)
{
    static const OpusEncCallbacks callbacks = {keep_bytes, close_nothing};
    *preview = (Preview){0};
    OggOpusComments *comments = ope_comments_create();
    if (!comments) {
        return false;
    }
    OggOpusEnc *encoder = ope_encoder_create_callbacks(&callbacks, preview, comments, (opus_int32)rate, 2, 0, NULL);
    ope_comments_destroy(comments);
    preview->encoder = encoder;
    const double affordable = BUDGET_BITS * rate / fmax((double)frames, 1);
    const opus_int32 bit_rate = (opus_int32)fmin(fmax(affordable, WORST_BIT_RATE), BEST_BIT_RATE);
    /* Low delay keeps it from its much slower speech coder. Writing no samples sets a length that libopusenc otherwise
     * leaves undefined, and aborts on in a scene of no length. */
    return encoder && ope_encoder_ctl(encoder, OPUS_SET_BITRATE(bit_rate)) == OPE_OK &&
           ope_encoder_ctl(encoder, OPUS_SET_APPLICATION(OPUS_APPLICATION_RESTRICTED_LOWDELAY)) == OPE_OK &&
           ope_encoder_ctl(encoder, OPUS_SET_COMPLEXITY(LEAST_EFFORT)) == OPE_OK &&
           ope_encoder_ctl(encoder, OPUS_SET_EXPERT_FRAME_DURATION(PACKET_LENGTH)) == OPE_OK &&
           ope_encoder_ctl(encoder, OPE_SET_DECISION_DELAY(0)) == OPE_OK &&
           ope_encoder_ctl(encoder, OPE_SET_SERIALNO(STREAM_NUMBER)) == OPE_OK &&
           preview_hear(preview, (const float[2]){0}, 0);
}

bool preview_hear(Preview *preview, const float *samples, size_t frames)
{
    return ope_encoder_write_float(preview->encoder, samples, (int)frames) == OPE_OK;
}

bool preview_end(Preview *preview)
{
    return ope_encoder_drain(preview->encoder) == OPE_OK;
}

void preview_free(Preview *preview)
{
    if (preview->encoder) {
        ope_encoder_destroy(preview->encoder);
    }
    memory_free(system_allocator(), preview->bytes);
}
