/* One finely sampled kernel, stretched to each width by reading it at a different stride. */
#include "dsp/sinc.h"

#include "base/number.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* At its narrowest it is flat to 0.435 of the source's rate, and 90 dB down from STOP. */
#define FINENESS    128
#define HALF_LENGTH (32 * FINENESS)
#define CUTOFF      0.48
#define STOP        0.525
#define BETA        9.0

/* Room for any width's rows, with its taps rounded up. */
#define TABLE_FLOATS (2 * HALF_LENGTH + 2 * SINC_MOST_TAPS)

static const uint8_t strides[SINC_WIDTHS] = {128, 120, 112, 104, 96, 88, 80, 72, 64, 60, 56, 52, 48,
                                             44,  40,  36,  32,  30, 28, 26, 24, 22, 20, 18, 16, 15,
                                             14,  13,  12,  11,  10, 9,  8,  7,  6,  5,  4};

struct SincTables {
    _Alignas(64) float weights[SINC_WIDTHS][TABLE_FLOATS];
    float kernel[HALF_LENGTH];
    Polyphase tables[SINC_WIDTHS];
};

static double bessel_i0(double value)
{
    double sum = 1;
    double term = 1;
    for (int order = 1; term > 1e-10 * sum; order++) {
        term *= value * value / (4.0 * order * order);
        sum += term;
    }
    return sum;
}

double kaiser_window(double beta, double place)
{
    return fabs(place) >= 1 ? 0 : bessel_i0(beta * sqrt(1 - place * place)) / bessel_i0(beta);
}

double ideal_low_pass(double cutoff, double time)
{
    return time == 0 ? 2 * cutoff : sin(2 * PI * cutoff * time) / (PI * time);
}

SincTables *sinc_tables_create(const Allocator *allocator)
{
    SincTables *tables = memory_alloc(allocator, 1, sizeof *tables);
    if (!tables) {
        return NULL;
    }
    for (int index = 0; index < HALF_LENGTH; index++) {
        double window = kaiser_window(BETA, (double)index / HALF_LENGTH);
        tables->kernel[index] = (float)(window * ideal_low_pass(CUTOFF, (double)index / FINENESS));
    }
    for (uint32_t width = 0; width < SINC_WIDTHS; width++) {
        tables->tables[width] = (Polyphase){NULL, sinc_taps(width), strides[width]};
    }
    return tables;
}

uint32_t sinc_width_for(double limit)
{
    uint32_t width = 0;
    while (width + 1 < SINC_WIDTHS && STOP * strides[width] / FINENESS > limit) {
        width++;
    }
    return width;
}

uint32_t sinc_taps(uint32_t width)
{
    uint32_t group = (uint32_t)strides[width] * MOST_LANES;
    return (2 * HALF_LENGTH + group - 1) / group * MOST_LANES;
}

static void scale_to_unity(float *row, int taps)
{
    double sum = 0;
    for (int tap = 0; tap < taps; tap++) {
        sum += row[tap];
    }
    float to_unity = (float)(1 / sum);
    for (int tap = 0; tap < taps; tap++) {
        row[tap] *= to_unity;
    }
}

static void lay_out_row(const SincTables *tables, const Polyphase *table, int phase, float *row)
{
    int taps = (int)table->taps;
    for (int tap = 0; tap < taps; tap++) {
        int index = abs((tap - taps / 2 + 1) * (int)table->phases - phase);
        row[tap] = index < HALF_LENGTH ? tables->kernel[index] : 0;
    }
    scale_to_unity(row, taps);
}

const Polyphase *sinc_table(SincTables *tables, uint32_t width)
{
    Polyphase *table = &tables->tables[width];
    if (!table->weights) {
        for (uint32_t phase = 0; phase <= table->phases; phase++) {
            lay_out_row(tables, table, (int)phase, tables->weights[width] + (size_t)phase * table->taps);
        }
        table->weights = tables->weights[width];
    }
    return table;
}

void short_sinc_design(ShortSinc *table)
{
    const double half = SHORT_TAPS / 2.0;
    memset(table, 0, sizeof *table);
    for (int phase = 0; phase <= SHORT_PHASES; phase++) {
        float *row = table->rows[phase].weights;
        for (int tap = 0; tap < SHORT_TAPS; tap++) {
            double time = tap - (half - 1) - (double)phase / SHORT_PHASES;
            row[tap] = (float)(kaiser_window(BETA, time / half) * ideal_low_pass(0.5, time));
        }
        scale_to_unity(row, SHORT_TAPS);
    }
}
