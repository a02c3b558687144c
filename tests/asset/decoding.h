/* What the decoders' tests share. */
#pragma once

#include "asset/decoder.h"
#include "support/support.h"

/* These fail the test if the file does not open, or does not decode. */
Decoder *open_decoder(const char *path);
ClipInfo info_of(const char *path);
Audio decode_whole(const char *path);

/* Fails the test if the file opens. */
ClipProblem problem_of(const char *path);

/* Reads seeded spans in no order, and wants the bits of a straight decode from each. */
void assert_seeks_are_exact(const char *path, int seeks);
