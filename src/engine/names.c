/* Finds and lists the config's definitions by kind, and says what a wrong name may have meant. */
#include "engine/engine.h"

#include <stdio.h>

static const char *const kind_words[] = {
    [SEGUE_KIND_SOUND] = "sound",       [SEGUE_KIND_ROUTE] = "route",
    [SEGUE_KIND_SONG] = "song",         [SEGUE_KIND_VIBE] = "vibe",
    [SEGUE_KIND_PLAYLIST] = "playlist", [SEGUE_KIND_RULE] = "rule",
    [SEGUE_KIND_EVENT] = "event",       [SEGUE_KIND_PARAMETER] = "parameter",
    [SEGUE_KIND_BUS] = "bus",           [SEGUE_KIND_TOP_BUS] = "top-level bus",
    [SEGUE_KIND_FIELD] = "field",       [SEGUE_KIND_MIX] = "mix",
};

_Static_assert((int)SEGUE_KIND_SOUND == (int)PLAY_SOUND && (int)SEGUE_KIND_RULE == (int)PLAY_RULE,
               "the kinds must line up");

/* Keeps a game that misspells a name in every frame from searching a huge config each time. */
#define MOST_SUGGESTIONS_TRIED 20000

static const Map *names_of(const Bank *bank, segue_kind kind)
{
    switch (kind) {
    case SEGUE_KIND_EVENT:
        return &bank->event_names;
    case SEGUE_KIND_PARAMETER:
        return &bank->parameter_names;
    case SEGUE_KIND_BUS:
    case SEGUE_KIND_TOP_BUS:
        return &bank->bus_names;
    case SEGUE_KIND_FIELD:
        return &bank->field_names;
    case SEGUE_KIND_MIX:
        return &bank->mix_names;
    default:
        return &bank->playable_names;
    }
}

/* The definition at an index of the set of names that this kind is in, or null past its end. */
static const Named *definition_at(const Bank *bank, segue_kind kind, uint32_t index)
{
    switch (kind) {
    case SEGUE_KIND_EVENT:
        return index < bank->event_count ? &bank->events[index] : NULL;
    case SEGUE_KIND_PARAMETER:
        return index < bank->parameter_count ? &bank->parameters[index].named : NULL;
    case SEGUE_KIND_BUS:
    case SEGUE_KIND_TOP_BUS:
        return index < bank->bus_count ? &bank->buses[index].named : NULL;
    case SEGUE_KIND_FIELD:
        return index < bank->field_count ? &bank->fields[index].named : NULL;
    case SEGUE_KIND_MIX:
        return index < bank->mix_count ? &bank->mixes[index].named : NULL;
    default:
        return index < bank->playable_count ? &bank->playables[index]->named : NULL;
    }
}

static segue_kind first_kind(uint32_t kinds)
{
    return (segue_kind)__builtin_ctz(kinds);
}

static bool is_among(const Bank *bank, uint32_t kinds, uint32_t index)
{
    const segue_kind kind = first_kind(kinds);
    if (kind <= SEGUE_KIND_RULE) {
        return !bank->playables[index]->is_layer && (kinds & KIND_BIT(bank->playables[index]->kind)) != 0;
    }
    return kind != SEGUE_KIND_TOP_BUS || (index != MASTER_BUS && bank->buses[index].parent == MASTER_BUS);
}

/* "song, vibe or playlist" */
static void list_kinds(uint32_t kinds, char *text, size_t size)
{
    size_t length = 0;
    for (uint32_t left = kinds; left != 0 && length < size; left &= left - 1) {
        const char *joint = (left & (left - 1)) == 0 ? " or " : ", ";
        length += (size_t)snprintf(text + length, size - length, "%s%s", left == kinds ? "" : joint,
                                   kind_words[first_kind(left)]);
    }
}

static void offer_names(const Bank *bank, uint32_t kinds, Suggestion *suggestion)
{
    const Named *each = NULL;
    for (uint32_t index = 0;
         index < MOST_SUGGESTIONS_TRIED && (each = definition_at(bank, first_kind(kinds), index)) != NULL; index++) {
        if (is_among(bank, kinds, index)) {
            suggestion_offer(suggestion, each->name);
        }
    }
}

segue_result name_refuse(segue *engine, const Bank *bank, Name name, uint32_t kinds)
{
    char wanted[80] = "";
    list_kinds(kinds, wanted, sizeof(wanted));
    const char *article = first_kind(kinds) == SEGUE_KIND_EVENT ? "an" : "a";
    if (name.id == 0) {
        return engine_fail(engine, SEGUE_ERROR_ARGUMENT, "the call needs the name of %s %s", article, wanted);
    }
    const Playable *other = bank_playable(bank, name.id);
    if (other != NULL) {
        return engine_fail(engine, SEGUE_ERROR_UNKNOWN_NAME, "%s is a %s, and this needs %s %s", name.text,
                           other->is_layer ? "layer" : kind_words[other->kind], article, wanted);
    }
    Suggestion suggestion = suggestion_for(name.text);
    const uint32_t sets[] = {kinds & PLAYABLE_KINDS, kinds & ~PLAYABLE_KINDS};
    for (size_t set = 0; set < COUNT_OF(sets); set++) {
        if (sets[set] != 0) {
            offer_names(bank, sets[set], &suggestion);
        }
    }
    if (suggestion.best != NULL) {
        return engine_fail(engine, SEGUE_ERROR_UNKNOWN_NAME, "there is no %s named %s; did you mean %s?", wanted,
                           name.text, suggestion.best);
    }
    return engine_fail(engine, SEGUE_ERROR_UNKNOWN_NAME, "there is no %s named %s", wanted, name.text);
}

uint32_t name_index(const Bank *bank, NameId id, uint32_t kinds)
{
    const uint32_t index = id != 0 ? map_get(names_of(bank, first_kind(kinds)), id) : MAP_ABSENT;
    return index != MAP_ABSENT && is_among(bank, kinds, index) ? index : MAP_ABSENT;
}

segue_result name_find(segue *engine, const Bank *bank, Name name, uint32_t kinds, uint32_t *index)
{
    *index = name_index(bank, name.id, kinds);
    return *index != MAP_ABSENT ? SEGUE_OK : name_refuse(engine, bank, name, kinds);
}

const char *segue_name_at(segue *engine, segue_kind kind, uint32_t index)
{
    if (engine == NULL || (uint32_t)kind > SEGUE_KIND_MIX) {
        return NULL;
    }
    mutex_lock(&engine->lock);
    const Bank *bank = engine->newest->bank;
    /* Callers walk the list in order, so each search carries on from the last. */
    NameCursor *cursor = &engine->names.cursor;
    if (cursor->kind != kind || cursor->found > index) {
        *cursor = (NameCursor){.kind = kind};
    }
    const Named *named = NULL;
    for (; (named = definition_at(bank, kind, cursor->place)) != NULL; cursor->place++) {
        const bool counts = is_among(bank, KIND_BIT(kind), cursor->place);
        if (counts && cursor->found == index) {
            break;
        }
        cursor->found += counts;
    }
    mutex_unlock(&engine->lock);
    return named != NULL ? named->name : NULL;
}

const char *segue_stem_name_at(segue *engine, const char *song, uint32_t index)
{
    if (engine == NULL || song == NULL) {
        return NULL;
    }
    mutex_lock(&engine->lock);
    const Playable *playable = bank_playable(engine->newest->bank, name_id(song));
    const Song *found = playable != NULL && playable->kind == PLAY_SONG ? (const Song *)playable : NULL;
    const char *name = found != NULL && index < found->stem_count ? found->stems[index].named.name : NULL;
    mutex_unlock(&engine->lock);
    return name;
}
