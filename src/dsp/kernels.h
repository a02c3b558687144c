/* The inner loops, built once for each instruction set. Unless given a count, each works on one step of samples. */
#pragma once

#include <segue.h>

#define ROW_FRAMES  SEGUE_STEP_FRAMES
#define MOST_LANES  16
#define LINE_FLOATS 16 /* in a cache line */

/* One side of one step. */
typedef struct {
    _Alignas(64) float at[ROW_FRAMES];
} Row;

/* A gain that is `from` on a step's first frame, and would be `to` on the next step's. */
typedef struct {
    float from, to;
} Ramp;

/* A place among samples, and how far each output frame moves it, with 32 bits of fraction. */
typedef struct {
    uint64_t at, stride;
} Phase;

#define PHASE_ONE 0x1p32

typedef struct {
    float energy; /* the sum of the squares */
    float peak;   /* not finite if any sample is not */
} Loudness;

/* A state-variable filter's coefficients, and how much of its output replaces its input. */
enum { SHAPE_KEEP, SHAPE_BAND, SHAPE_LOW, SHAPE_WET, SHAPE_TERMS };

/* One filter for each of up to MOST_LANES rows. Its shape moves in a straight line across the step. */
typedef struct {
    _Alignas(64) float from[SHAPE_TERMS][MOST_LANES];
    float to[SHAPE_TERMS][MOST_LANES];
    float band[MOST_LANES], low[MOST_LANES];
    bool moving; /* otherwise `to` is not used */
} FilterLanes;

#define BIQUAD_LEVELS 5 /* for delays of 1, 2, 4, 8 and MOST_LANES frames */

/* A filter that never changes. poles[n] is its denominator with each pole raised to the power 2^n. */
typedef struct {
    float zeros[3];
    float poles[BIQUAD_LEVELS][2];
} Biquad;

/* What one row remembers, in a form that only the set that made it can use. Zeros are silence. */
typedef struct {
    _Alignas(64) float inputs[BIQUAD_LEVELS][MOST_LANES];
    float outputs[2][MOST_LANES];
} BiquadMemory;

/* `phases` + 1 rows of `taps` weights. Both the rows and `taps` are multiples of MOST_LANES. */
typedef struct {
    const float *weights;
    uint32_t taps, phases;
} Polyphase;

#define SHORT_TAPS   32
#define SHORT_PHASES 128
#define SHORT_WINDOW (ROW_FRAMES + SHORT_TAPS)
#define SHORT_BEFORE (SHORT_TAPS / 2 - 1) /* the frames of a window that come before its step */

/* Samples as the cache keeps them. */
typedef struct {
    const void *at[2];
    bool shorts; /* 16 bits, and not floats */
} StoredSides;

/* Zeros come before each row and after the last, so that a row can be read moved along by up to a vector. */
typedef struct {
    _Alignas(64) struct {
        float zeros[MOST_LANES], weights[SHORT_TAPS];
    } rows[SHORT_PHASES + 2];
} ShortSinc;

/* A short sinc's weights for each frame of one step, in a form that only the set that made them can use. */
typedef struct {
    _Alignas(64) float weights[ROW_FRAMES * (SHORT_TAPS + MOST_LANES)];
    Phase phase;
} StepWeights;

/* The spline is a cubic B-spline plus this much of its second derivative, which puts a null on its first image. */
#define SPLINE_SHARPENING (1.0F / 32)

#define SPLINE_OVERREAD 64

/* upsample works on this many frames at a time, and so may read and write for as many more than it is asked. */
#define UPSAMPLE_BATCH 64

#define HADAMARD_ROWS 16

/* One step of a reverb's loop. */
typedef struct {
    float gains[HADAMARD_ROWS];
    Ramp cosines[HADAMARD_ROWS / 2], sines[HADAMARD_ROWS / 2];
    float output_gains[2][HADAMARD_ROWS];
} Circuit;

typedef struct {
    const char *name;

    void (*read_floats)(const float *in, Row *out);
    /* 16-bit samples to floats. */
    void (*read_shorts)(const int16_t *in, Row *out);
    void (*widen)(const int16_t *in, float *out, size_t count);
    /* out += in * sin(pi / 2 * (first + n * direction) / length), for sines from 0 to 1. */
    void (*add_faded)(const float *in, float *out, size_t count, int32_t first, int32_t direction, int32_t length);
    /* `count` is a multiple of MOST_LANES. */
    void (*interleave)(const float *left, const float *right, float *out, size_t count);

    /* out[2n] and out[2n + 1] are the products of in[n...] with each of two sets of weights. */
    void (*upsample)(const float *in, const float *even, const float *odd, uint32_t taps, float *out, size_t count);
    /* A phase of 0 is at in[1], and uses in[0] to in[3]. It may read SPLINE_OVERREAD samples more than it uses. */
    void (*spline)(const float *in, Phase phase, Row *out);
    /* A phase of 0 applies the first row to in[0...]. `count` is a multiple of MOST_LANES. */
    void (*polyphase)(const Polyphase *table, const float *const *in, float *const *out, uint32_t sides, Phase phase,
                      size_t count);
    /* The same in two parts, so that voices can share the first. The stride is at most one frame. */
    void (*weigh_step)(const ShortSinc *table, Phase phase, StepWeights *out);
    /* It may read SHORT_WINDOW samples of each side, whatever the stride. */
    void (*convolve_step)(const StepWeights *step, const float *const *in, Row *out, uint32_t sides);

    /* The gain stays at `from` until frame `hold`, which is less than ROW_FRAMES. */
    void (*scale)(Row *row, Ramp gain, uint32_t hold);
    void (*add)(const float *in, Row *out, Ramp gain);
    /* These add one row to both sides, or each side to its own, through two gains that are also scaled. */
    void (*pan)(const Row *in, Row out[2], const Ramp *left, const Ramp *right, Ramp by);
    void (*add_stereo)(const Row in[2], Row out[2], const Ramp *left, const Ramp *right, Ramp by);
    /* These add each side to its own through its gain. The first gives the bits that reading and add_stereo would.
     * The second is told how far along the ramps each frame is. */
    void (*add_stored)(const StoredSides *in, Row out[2], const Ramp gains[2]);
    void (*add_window)(const StoredSides *in, float out[2][SHORT_WINDOW], const Ramp gains[2],
                       const float shares[SHORT_WINDOW]);
    Loudness (*measure)(const Row *rows, uint32_t count);

    /* They may change any of the MOST_LANES rows. */
    void (*low_pass)(FilterLanes *lanes, Row rows[MOST_LANES], uint32_t count);
    void (*high_pass)(FilterLanes *lanes, Row rows[MOST_LANES], uint32_t count);
    void (*biquad)(const Biquad *filter, BiquadMemory *memory, const Row *in, Row *out);

    /* Weighs the rows, and mixes each into all with no change of energy. */
    void (*hadamard)(const float *const in[HADAMARD_ROWS], const float gains[HADAMARD_ROWS],
                     Row *const out[HADAMARD_ROWS]);
    /* Mixes as hadamard does, turns each pair through its angle, and adds that to `rows`. `wet` is their weighed sums.
     */
    void (*circulate)(const float *const in[HADAMARD_ROWS], const Circuit *circuit, Row rows[HADAMARD_ROWS],
                      Row wet[2]);
} Kernels;

extern const Kernels kernels_base, kernels_avx2, kernels_avx512;

/* The sets that this processor can run, fastest first, and then null. */
const Kernels *kernels_available(uint32_t rank);

/* Flushes denormals to zero on this thread, and returns the setting that it had. */
uint64_t denormals_flush(void);
void denormals_restore(uint64_t saved);

static inline bool same_phase(Phase left, Phase right)
{
    return left.at == right.at && left.stride == right.stride;
}

static inline Ramp ramp_times(Ramp left, Ramp right)
{
    return (Ramp){left.from * right.from, left.to * right.to};
}

static inline bool ramp_stays_at(Ramp ramp, float value)
{
    return ramp.from == value && ramp.to == value;
}

static inline void add_scaled(const Kernels *kernels, const Row in[2], Row out[2], Ramp gain)
{
    static const Ramp unity = {1, 1};
    kernels->add_stereo(in, out, &unity, &unity, gain);
}

/* Takes the next of `steps_left` equal steps towards a target. */
static inline float glide(float now, float target, uint32_t steps_left)
{
    return steps_left <= 1 ? target : now + (target - now) / (float)steps_left;
}
