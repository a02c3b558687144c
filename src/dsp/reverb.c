/* A reverb: three stages of diffusion into a feedback delay network of sixteen lines.
 *
 * The network is modulated by slowly turning pairs of its lines into each other. That moves its resonances as swaying
 * the delays would, but loses no energy to interpolation, so the decay is what was asked for. */
#include "base/draw.h"
#include "base/number.h"
#include "dsp/effect.h"
#include "dsp/filter.h"

#include <math.h>
#include <string.h>

#define LINES  HADAMARD_ROWS
#define STAGES 3

#define SHELF_HERTZ      9000.0F
#define SHELF_RESISTANCE 2.0F
#define MIDDLE_HERTZ     750.0F /* where the decay is exact */

/* A ring of whole rows. The first is repeated after the last, so that any step of it can be read in one piece. */
typedef struct {
    uint32_t first_row, rows, next_row;
    uint32_t delay;
} Line;

typedef struct {
    Effect effect;
    Line inputs[2];
    uint32_t input_taps[LINES];
    Line diffusers[STAGES - 1][LINES];
    float diffusion_gains[STAGES][LINES];
    Line loops[LINES];
    Circuit circuit;
    float turns[LINES / 2][2]; /* the cosine and sine of one step's turn */
    Biquad tone, shelves[LINES];
    BiquadMemory tone_memories[2], shelf_memories[LINES];
    Row circling[LINES];
    uint32_t row_count;
    Row memory[];
} Reverb;

static Row *line_next(Reverb *reverb, const Line *line)
{
    return reverb->memory + line->first_row + line->next_row;
}

/* Takes in the row that has been written at line_next. */
static inline void line_advance(Reverb *reverb, const Kernels *kernels, Line *line)
{
    if (line->next_row == 0) {
        Row *rows = reverb->memory + line->first_row;
        kernels->read_floats(rows->at, &rows[line->rows]);
    }
    line->next_row = line->next_row + 1 < line->rows ? line->next_row + 1 : 0;
}

static inline void line_write_damped(Reverb *reverb, const Kernels *kernels, Line *line, const Biquad *filter,
                                     BiquadMemory *memory, const Row *row)
{
    if (reverb->effect.spec.damping > 0) {
        kernels->biquad(filter, memory, row, line_next(reverb, line));
    } else {
        kernels->read_floats(row->at, line_next(reverb, line));
    }
    line_advance(reverb, kernels, line);
}

/* The step that begins `back` frames before the next to be written. */
static const float *line_read(const Reverb *reverb, const Line *line, uint32_t back)
{
    uint32_t next = line->next_row * ROW_FRAMES;
    uint32_t frame = next >= back ? next - back : next + line->rows * ROW_FRAMES - back;
    return (const float *)(reverb->memory + line->first_row) + frame;
}

/* Leaves its result in `circling`. */
static void diffuse(Reverb *reverb, const Kernels *kernels, const Row in[2])
{
    const float *taps[LINES];
    Row *mixed[LINES];
    for (size_t side = 0; side < 2; side++) {
        line_write_damped(reverb, kernels, &reverb->inputs[side], &reverb->tone, &reverb->tone_memories[side],
                          &in[side]);
    }
    for (size_t line = 0; line < LINES; line++) {
        taps[line] = line_read(reverb, &reverb->inputs[line % 2], reverb->input_taps[line] + ROW_FRAMES);
    }
    for (size_t stage = 0; stage < STAGES - 1; stage++) {
        Line *diffusers = reverb->diffusers[stage];
        for (size_t line = 0; line < LINES; line++) {
            mixed[line] = line_next(reverb, &diffusers[line]);
        }
        kernels->hadamard(taps, reverb->diffusion_gains[stage], mixed);
        for (size_t line = 0; line < LINES; line++) {
            line_advance(reverb, kernels, &diffusers[line]);
            taps[line] = line_read(reverb, &diffusers[line], diffusers[line].delay + ROW_FRAMES);
        }
    }
    for (size_t line = 0; line < LINES; line++) {
        mixed[line] = &reverb->circling[line];
    }
    kernels->hadamard(taps, reverb->diffusion_gains[STAGES - 1], mixed);
}

static void turn_pair(Reverb *reverb, size_t pair)
{
    float cosine = reverb->circuit.cosines[pair].to;
    float sine = reverb->circuit.sines[pair].to;
    const float *turn = reverb->turns[pair];
    float to_unit = 1.5F - 0.5F * (cosine * cosine + sine * sine);
    reverb->circuit.cosines[pair] = (Ramp){cosine, (cosine * turn[0] - sine * turn[1]) * to_unit};
    reverb->circuit.sines[pair] = (Ramp){sine, (cosine * turn[1] + sine * turn[0]) * to_unit};
}

static void reverb_process(Effect *effect, const Kernels *kernels, const Row in[2], Row wet[2])
{
    Reverb *reverb = (Reverb *)effect;
    for (size_t pair = 0; pair < LINES / 2; pair++) {
        turn_pair(reverb, pair);
    }
    diffuse(reverb, kernels, in);

    const float *taps[LINES];
    for (size_t line = 0; line < LINES; line++) {
        taps[line] = line_read(reverb, &reverb->loops[line], reverb->loops[line].delay);
    }
    kernels->circulate(taps, &reverb->circuit, reverb->circling, wet);
    for (size_t line = 0; line < LINES; line++) {
        line_write_damped(reverb, kernels, &reverb->loops[line], &reverb->shelves[line], &reverb->shelf_memories[line],
                          &reverb->circling[line]);
    }
}

static void reverb_forget(Effect *effect)
{
    Reverb *reverb = (Reverb *)effect;
    memset(reverb->memory, 0, reverb->row_count * sizeof reverb->memory[0]);
    memset(reverb->shelf_memories, 0, sizeof reverb->shelf_memories);
    memset(reverb->tone_memories, 0, sizeof reverb->tone_memories);
}

static Line add_line(Reverb *reverb, uint32_t delay)
{
    Line line = {.first_row = reverb->row_count, .rows = delay / ROW_FRAMES + 2, .delay = delay};
    reverb->row_count += line.rows + 1;
    return line;
}

/* From 0 to 1: each line has a sixteenth of the range to itself, in an order that differs by stage. */
static float scattered(uint32_t stage, uint32_t line)
{
    uint32_t place = (line * (2 * stage + 5) + 3 * stage) % LINES;
    return ((float)place + draw_share(draw_with(stage, line))) / LINES;
}

/* These signs are equally like every row of the Hadamard matrix, so that no line's echo stands out in the output. */
static float bent_sign(uint32_t line)
{
    return ((line & 3U) == 3) == ((line & 12U) == 12) ? 1.0F : -1.0F;
}

static void plan_diffusion(Reverb *reverb, const EffectSpec *spec, uint32_t rate, float room_frames)
{
    static const float spans[STAGES] = {0.45F, 0.25F, 0.11F};
    uint32_t pre_delay = (uint32_t)lroundf(spec->pre_delay * (float)rate);
    for (uint32_t stage = 0; stage < STAGES; stage++) {
        for (uint32_t line = 0; line < LINES; line++) {
            uint32_t delay = (uint32_t)(scattered(stage, line) * spans[stage] * room_frames);
            reverb->diffusion_gains[stage][line] = draw_below(draw_with(stage + STAGES + 1, line), 2) ? 1.0F : -1.0F;
            if (stage == 0) {
                reverb->input_taps[line] = pre_delay + delay;
            } else {
                reverb->diffusers[stage - 1][line] = add_line(reverb, delay);
            }
        }
    }
    for (size_t side = 0; side < 2; side++) {
        reverb->inputs[side] = add_line(reverb, pre_delay + (uint32_t)(spans[0] * room_frames) + 1);
    }
    reverb->tone = fixed_low_pass(20000 * powf(0.1F, spec->damping), rate, 1.4142F, 1);
}

/* The size of 1 - wet + wet / (1 + jx)^2, which is how the shelf treats the middle of the range. */
static float shelf_gain_in_middle(float wet, uint32_t rate)
{
    float shelf = warped_cutoff(SHELF_HERTZ, rate);
    float ratio = warped_cutoff(MIDDLE_HERTZ, rate) / shelf;
    float size = (1 + ratio * ratio) * (1 + ratio * ratio);
    return hypotf(1 - wet + wet * (1 - ratio * ratio) / size, wet * 2 * ratio / size);
}

static void plan_loops(Reverb *reverb, const EffectSpec *spec, uint32_t rate, float room_frames)
{
    float extra_loss = 4 * spec->damping * spec->damping * spec->damping;
    float kept_energy = 0;
    for (uint32_t line = 0; line < LINES; line++) {
        uint32_t delay =
            (uint32_t)fmaxf(room_frames * powf(3, scattered(STAGES, line) - 0.5F), ROW_FRAMES + 7.0F * (float)line);
        float gain = decayed((float)delay / (float)rate, spec->decay);
        float wet = 1 - powf(gain, extra_loss);
        reverb->loops[line] = add_line(reverb, delay);
        reverb->circuit.gains[line] = fminf(gain / shelf_gain_in_middle(wet, rate), sqrtf(gain));
        reverb->shelves[line] = fixed_low_pass(SHELF_HERTZ, rate, SHELF_RESISTANCE, wet);
        kept_energy += gain * gain / LINES;
    }
    /* Each side hears every line, through a row of the Hadamard matrix. One line alone would flutter at its own length.
     */
    for (uint32_t line = 0; line < LINES; line++) {
        float gain = sqrtf((1 - kept_energy) / LINES) * bent_sign(line);
        reverb->circuit.output_gains[0][line] = __builtin_parity(line & 5U) ? -gain : gain;
        reverb->circuit.output_gains[1][line] = __builtin_parity(line & 10U) ? -gain : gain;
    }
    for (uint32_t pair = 0; pair < LINES / 2; pair++) {
        float hertz = (0.11F + 0.047F * (float)pair) * (pair % 2 ? -1.0F : 1.0F);
        float turn = 2 * (float)PI * hertz * ROW_FRAMES / (float)rate;
        reverb->turns[pair][0] = cosf(turn);
        reverb->turns[pair][1] = sinf(turn);
        reverb->circuit.cosines[pair].to = cosf(2.4F * (float)pair + 1);
        reverb->circuit.sines[pair].to = sinf(2.4F * (float)pair + 1);
    }
}

Effect *reverb_create(const Allocator *allocator, const EffectSpec *spec, uint32_t rate)
{
    Reverb *plan = memory_zeroed(allocator, 1, sizeof *plan);
    if (!plan) {
        return NULL;
    }
    /* The middling loop's length. A short decay needs a small room, or it would fall in audible stairs. */
    float room_frames = fminf(0.025F + 0.075F * spec->size, spec->decay / 12) * (float)rate;
    plan_diffusion(plan, spec, rate, room_frames);
    plan_loops(plan, spec, rate, room_frames);
    plan->effect = (Effect){
        .process = reverb_process,
        .forget = reverb_forget,
        .longest_gap = plan->inputs[0].delay + (uint32_t)(3 * room_frames) + 2 * ROW_FRAMES,
    };
    Reverb *reverb = memory_zeroed(allocator, 1, sizeof *reverb + plan->row_count * sizeof(Row));
    if (reverb) {
        memcpy(reverb, plan, sizeof *plan);
    }
    memory_free(allocator, plan);
    return (Effect *)reverb;
}
