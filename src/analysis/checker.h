/* The checks that follow compiling. Each runs inside a guard_run on the arena. */
#pragma once

#include "base/file.h"
#include "model/bank.h"

typedef struct {
    const Bank *bank;
    const Files *files;
    Arena *arena;
    Diagnostics *diagnostics;
} Checker;

/* Rows and conditions that can never match, and choices that no row covers. */
void check_logic(const Checker *checker);
void check_unused_definitions(const Checker *checker);
void check_field_ranges(const Checker *checker);

/* What shows in the text and in the files' headers. */
void check_songs(const Checker *checker);
void check_missing_parts(const Checker *checker);

/* What shows in the samples. */
void check_audio(const Checker *checker);

/* Only that each file decodes, for a bank that was made despite errors. */
void check_decoding(const Checker *checker);

/* Files by their stamps, so that each has one identity whatever path leads to it. Zeros are an empty set. */
typedef struct {
    Map stamps;
} FileSet;

void note_used_audio(const Checker *checker, FileSet *used);

/* Adds what it reports to `seen`, so that no other config reports it again. */
void check_unused_audio(const Checker *checker, FileSet *seen);

/* Where a warning about a song's loop belongs. */
static inline Place song_loop_place(const Song *song)
{
    return song->loop_place.source != NULL ? song->loop_place : song->piece.playable.named.place;
}

/* Whether the end of a pass is covered by an Overlap or a Tail, and so is no seam. */
static inline bool song_rings_over(const Song *song)
{
    return song->overlap > 0 || (song->tail && song->loop_end < song->length);
}

/* Whether one pass can be followed by another. */
bool song_can_repeat(const Song *song);
