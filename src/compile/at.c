/* Checks that the music has the beats or markers that an At waits for. */
#include "compile/stages.h"

/* A song with a mistake in it may have been meant to have either. A playlist has whatever its items have. */
Landmarks landmarks_of(const Compiler *compiler, const Playable *music)
{
    const bool unsure = compiler->playables.items[music->index].flawed || music->kind == PLAY_PLAYLIST;
    const Song *song = music->kind == PLAY_SONG ? (const Song *)music : NULL;
    return (Landmarks){unsure || (song && song->tempo.count > 0), unsure || (song && song->marker_count > 0),
                       music->named.name};
}

Landmarks landmarks_anywhere(const Compiler *compiler)
{
    Landmarks all = {compiler->root->damaged, compiler->root->damaged, NULL};
    for (uint32_t index = 0; index < compiler->song_count; index++) {
        const Landmarks one = landmarks_of(compiler, &compiler->songs[index]->song.piece.playable);
        all.tempo |= one.tempo;
        all.markers |= one.markers;
    }
    return all;
}

void check_at(Compiler *compiler, At at, Landmarks landmarks)
{
    const char *subject = landmarks.name ? landmarks.name : "no song";
    const char *verb = landmarks.name ? "has no" : "has";
    if ((at.kind == AT_BEATS || at.kind == AT_BARS) && !landmarks.tempo) {
        diagnose_warning(compiler->diagnostics, at.place, "at-without-tempo",
                         "this cannot wait for a %s, since %s %s%s Tempo; add one, or use \"At = now\"",
                         at.kind == AT_BARS ? "bar" : "beat", subject, verb, landmarks.name ? "" : " a");
    } else if (at.kind == AT_MARKER && !landmarks.markers) {
        MISTAKE(compiler, at.place, "no-marker",
                "this waits for a marker, but %s %s Markers; add some, or use \"At = now\"", subject, verb);
    }
}
