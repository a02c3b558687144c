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

static void check_marker(TransitionReader *reader, const Playable *to, Item name)
{
    Compiler *compiler = reader->compiler;
    if (map_get(&reader->markers, marker_key(to, name_id(name.text))) != MAP_ABSENT) {
        return;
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
    for (uint32_t index = 0; index < transition->to.count; index++) {
        const Playable *to = transition->to.items[index];
        if (to && to->kind == PLAY_SONG) {
            names_song = true;
            check_marker(reader, to, text);
        }
    }
    if (!names_song && to_known) {
        check_marker(reader, NULL, text);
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
    if (transition->from.count == 0 && whole) {
        check_at(compiler, transition->at, reader->anywhere);
    }
    for (uint32_t index = 0; index < transition->from.count; index++) {
        if (transition->from.items[index]) {
            check_at(compiler, transition->at, landmarks_of(compiler, transition->from.items[index]));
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
