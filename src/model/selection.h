/* Choosing among several, as a function of how many have been chosen before. A save then needs only that count. */
#pragma once

#include "base/draw.h"

typedef enum { ORDER_SHUFFLE, ORDER_RANDOM, ORDER_SEQUENCE } Order;

/* A shuffle gives each of `count` once a round, and keeps the end of one round apart from the start of the next. */
uint32_t selection_at(Order order, Draw draw, uint64_t turn, uint32_t count);
