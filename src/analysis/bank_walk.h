/* Visits everything in a bank that reads an input or reaches a bus. */
#pragma once

#include "model/bank.h"

/* Each may be null. */
typedef struct {
    void *context;
    void (*input)(void *context, Input input);
    void (*comparison)(void *context, const Condition *comparison, Place place);
    void (*curve)(void *context, const Value *curve);
    void (*bus)(void *context, BusIndex bus); /* that something plays on, or sends to */
} BankVisitor;

void bank_walk(const Bank *bank, const BankVisitor *visitor);
