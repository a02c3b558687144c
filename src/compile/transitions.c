/* Reads transitions. */
#include "compile/stages.h"

typedef struct {
    Compiler *compiler;
    Landmarks anywhere;
    Map markers; /* from a song's index and a marker's name; and from the name alone */
} TransitionReader;

/* A null song is any. */
static uint64_t marker_key(const Playable *song, NameId marker)
{
    return draw_with(marker, song ? song->index : UINT32_MAX) | 1U;
}

static void index_markers(TransitionReader *reader)
{
    Compiler *compiler = reader->compiler;
    for (uint32_t index = 0; index < compiler->song_count; index++) {
        const Song *song = &compiler->songs[index]->song;
        for (uint32_t marker = 0; marker < song->marker_count; marker++) {
            const NameId id = song->markers[marker].named.id;
            map_put_in(&reader->markers, compiler->scratch, marker_key(&song->piece.playable, id), 0);
            map_put_in(&reader->markers, compiler->scratch, marker_key(NULL, id), 0);
        }
    }
}

/* Returns false if one of them may have lost its markers to a mistake. */
static bool offer_markers(Compiler *compiler, const Playable *only, Suggestion *suggestion)
{
    bool sure = true;
    for (uint32_t index = 0; index < compiler->song_count && offer(compiler, suggestion, NULL); index++) {
        const SongDraft *draft = compiler->songs[index];
        if (only && only->index != draft->song.piece.playable.index) {
            continue;
        }
        sure &= !draft->flawed;
        for (uint32_t marker = 0; marker < draft->song.marker_count; marker++) {
            offer(compiler, suggestion, draft->song.markers[marker].named.name);
        }
    }
    return sure;
}

/* Returns whether it is there. */
static bool check_marker(TransitionReader *reader, const Playable *to, Item name, NameId id)
{
    Compiler *compiler = reader->compiler;
    if (map_get(&reader->markers, marker_key(to, id)) != MAP_ABSENT) {
        return true;
    }
    Suggestion suggestion = suggestion_for(name.text);
    for (const Word *word = enter_words; word->word; word++) {
        offer(compiler, &suggestion, word->word);
    }
    if (offer_markers(compiler, to, &suggestion)) {
        MISTAKE(compiler, name.place, "no-marker", "%s%s marker named \"%s\"%s", to ? to->named.name : "no song",
                to ? " has no" : " has a", name.text,
                suggestion.best ? did_you_mean(compiler, &suggestion)
                                : "; Enter is start, same time, resume, random or a marker");
    }
    return false;
}

static void read_enter(TransitionReader *reader, const Node *entry, Transition *transition, bool to_known)
{
    const Item text = syntax_text(entry, reader->compiler->scratch);
    const Word *word = text.quoted ? NULL : find_word(enter_words, text.text);
    if (word) {
        transition->enter.kind = (EnterKind)word->number;
        return;
    }
    transition->enter = (Enter){ENTER_MARKER, name_id(text.text)};
    bool names_song = false;
    bool found = true;
    for (uint32_t index = 0; index < transition->to.count && found; index++) {
        const Playable *to = transition->to.items[index];
        if (to && to->kind == PLAY_SONG) {
            names_song = true;
            found = check_marker(reader, to, text, transition->enter.marker);
        }
    }
    if (!names_song && to_known) {
        check_marker(reader, NULL, text, transition->enter.marker);
    }
}

/* One with no name is told apart by what it joins. */
static Draw transition_salt(Compiler *compiler, const Definition *definition)
{
    Draw salt = draw_with(name_id(transition_block.noun), definition->named.id);
    const char *const keys[] = {"From", "To", "When"};
    for (size_t index = 0; !*definition->named.name && index < COUNT_OF(keys); index++) {
        const Node *entry = find_entry(definition->node, keys[index]);
        salt = draw_with(salt, entry ? name_id(entry->value) : 0);
    }
    return unique_salt(compiler, salt);
}

/* Those of the first music that it leads to with no tempo, if there is such. */
static Landmarks landmarks_ahead(const TransitionReader *reader, const Transition *transition)
{
    Landmarks ahead = reader->anywhere;
    for (uint32_t index = 0; index < transition->to.count && ahead.tempo; index++) {
        const Playable *to = transition->to.items[index];
        ahead = to ? landmarks_of(reader->compiler, to) : ahead;
    }
    return ahead;
}

/* Music with no tempo of its own fades in by that of the music before it. */
static void check_against(const TransitionReader *reader, const Transition *transition, Landmarks behind,
                          Landmarks ahead)
{
    Compiler *compiler = reader->compiler;
    check_at(compiler, transition->at, behind);
    behind = reader->anywhere.tempo ? behind : reader->anywhere;
    check_beats(compiler, transition->fade_out, behind);
    if (!behind.tempo) {
        check_beats(compiler, transition->fade_in, ahead);
    }
}

/* Returns false if it has a mistake that would make it seem to match more than it should. */
static bool read_transition(TransitionReader *reader, const Definition *definition, Transition *transition)
{
    Compiler *compiler = reader->compiler;
    const uint32_t mistakes = compiler->mistakes;
    Reading reading;
    TransitionDraft draft;
    read_block(&reading, compiler, &transition_block, definition->node, transition_salt(compiler, definition), &draft);
    const bool whole = compiler->mistakes == mistakes && !reading.incomplete;
    *transition = draft.transition;
    transition->place = definition->named.place;
    if (draft.enter && expect_entry(compiler, draft.enter, "Enter")) {
        read_enter(reader, draft.enter, transition, whole);
    }
    const Landmarks ahead = landmarks_ahead(reader, transition);
    if (transition->from.count == 0 && whole) {
        check_against(reader, transition, reader->anywhere, ahead);
    }
    for (uint32_t index = 0; index < transition->from.count; index++) {
        if (transition->from.items[index]) {
            check_against(reader, transition, landmarks_of(compiler, transition->from.items[index]), ahead);
        } else {
            check_beats(compiler, transition->fade_in, ahead);
        }
    }
    return whole;
}

void read_transitions(Compiler *compiler)
{
    Bank *bank = compiler->bank;
    TransitionReader reader = {.compiler = compiler, .anywhere = landmarks_anywhere(compiler)};
    Transition *transitions = ARENA_ARRAY(compiler->arena, Transition, compiler->transitions.count);
    bank->transitions = transitions;
    index_markers(&reader);
    for (uint32_t index = 0; index < compiler->transitions.count; index++) {
        bank->transition_count +=
            read_transition(&reader, &compiler->transitions.items[index], &transitions[bank->transition_count]);
    }
}
