/* Shuffles that need no memory. */
#include "model/selection.h"

#include <stdbool.h>

enum { SWAP_ROUNDS = 14, MOST_KEPT_APART = 8 };

/* The swap-or-not shuffle: each pass pairs every place with another, and swaps each pair on a toss. */
static uint32_t permuted(Draw round, uint32_t place, uint32_t count)
{
    for (uint32_t pass = 0; pass < SWAP_ROUNDS; pass++) {
        const Draw pairing = draw_with(round, pass);
        const uint32_t pivot = draw_below(pairing, count);
        const uint32_t partner = pivot >= place ? pivot - place : pivot + (count - place);
        if ((draw_with(pairing, place > partner ? place : partner) & 1U) != 0) {
            place = partner;
        }
    }
    return place;
}

static bool is_among(const uint32_t *items, uint32_t count, uint32_t item)
{
    for (uint32_t index = 0; index < count; index++) {
        if (items[index] == item) {
            return true;
        }
    }
    return false;
}

/* Whatever closed the last round is swapped out of this round's opening. Only the first 2 * apart places move, so a
 * round's close never depends on the round before it. */
static uint32_t kept_apart(Draw round, Draw last_round, uint32_t place, uint32_t count, uint32_t apart)
{
    uint32_t recent[MOST_KEPT_APART];
    uint32_t opening[2 * MOST_KEPT_APART] = {0};
    for (uint32_t index = 0; index < apart; index++) {
        recent[index] = permuted(last_round, count - 1 - index, count);
        opening[index] = permuted(round, index, count);
        opening[apart + index] = permuted(round, apart + index, count);
    }
    uint32_t spare = apart;
    for (uint32_t index = 0; index < apart; index++) {
        while (spare < 2 * apart && is_among(recent, apart, opening[index])) {
            const uint32_t moved = opening[index];
            opening[index] = opening[spare];
            opening[spare++] = moved;
        }
    }
    return opening[place];
}

static uint32_t shuffled(Draw draw, uint64_t turn, uint32_t count)
{
    if (count <= 2) {
        return (uint32_t)((turn + draw_below(draw, count)) % count);
    }
    const uint64_t round = turn / count;
    const uint32_t place = (uint32_t)(turn % count);
    uint32_t apart = count < 4 ? 1 : count / 4;
    apart = apart > MOST_KEPT_APART ? MOST_KEPT_APART : apart;
    if (round == 0 || place >= 2 * apart) {
        return permuted(draw_with(draw, round), place, count);
    }
    return kept_apart(draw_with(draw, round), draw_with(draw, round - 1), place, count, apart);
}

uint32_t selection_at(Order order, Draw draw, uint64_t turn, uint32_t count)
{
    if (count <= 1) {
        return 0;
    }
    switch (order) {
    case ORDER_SEQUENCE:
        return (uint32_t)(turn % count);
    case ORDER_RANDOM:
        return draw_below(draw_with(draw, turn), count);
    default:
        return shuffled(draw, turn, count);
    }
}
