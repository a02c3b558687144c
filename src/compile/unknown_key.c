/* Says where a key that a block does not have belongs, or what it may have meant. */
#include "compile/block.h"

#define HOMES_LISTED 4

/* What newcomers type, in a block that has `key`. */
static const struct {
    const char *typed, *key, *advice;
} other_words[] = {
    {"BPM", "Tempo", "did you mean \"Tempo\"?"},
    {"If", "When", "did you mean \"When\"?"},
    {"Play", "Sound", "did you mean \"Sound\"?"},
    {"File", "Channel", "a song's files are its channels, as in \"channel = a.ogg, b.ogg\""},
    {"Files", "Channel", "a song's files are its channels, as in \"channel = a.ogg, b.ogg\""},
    {"Reverb", "Send", "give a bus \"Effect = reverb\", and write \"Send[that bus] = 50%\""},
    {"Echo", "Send", "give a bus \"Effect = echo\", and write \"Send[that bus] = 50%\""},
};

/* Null if no block has it. */
static const char *homes_of(Compiler *compiler, const char *name)
{
    const char *nouns[MOST_BLOCKS];
    size_t count = 0;
    for (const BlockSpec *const *spec = all_blocks; *spec; spec++) {
        nouns[count] = (*spec)->noun;
        count += block_has_key(compiler, *spec, name);
    }
    if (count > HOMES_LISTED + 1) {
        count = HOMES_LISTED;
        nouns[count++] = "the like";
    }
    const char *homes = NULL;
    for (size_t index = 0; index < count; index++) {
        homes = list_with(compiler, homes, nouns[index], index + 1 == count);
    }
    return homes;
}

static void offer_keys(Compiler *compiler, const BlockSpec *spec, Suggestion *suggestion)
{
    for (const KeyGroup *group = spec->groups; group < spec->groups + MOST_GROUPS && group->keys; group++) {
        for (const KeySpec *key = group->keys; key->name; key++) {
            offer(compiler, suggestion, key->name);
        }
    }
    for (const Term *term = general_keys; term->name; term++) {
        offer(compiler, suggestion, same_name(term->name, suggestion->typed) ? NULL : term->name);
    }
}

/* Null if there is none. */
static const char *advice_for(Compiler *compiler, const BlockSpec *spec, const char *key)
{
    for (size_t index = 0; index < COUNT_OF(other_words); index++) {
        if (same_name(other_words[index].typed, key) && block_has_key(compiler, spec, other_words[index].key)) {
            return other_words[index].advice;
        }
    }
    if (spec == &mix_block && block_has_key(compiler, &mix_part_block, key)) {
        return arena_format(compiler->scratch, "put it in a bus's block, as in \"sfx { %s = ... }\"", key);
    }
    if (spec == &loadout_block && block_has_key(compiler, &treatment_block, key)) {
        return arena_format(compiler->scratch, "write \"Each Phrase { %s = ... }\"", key);
    }
    return spec == &sound_block && same_name(key, "When") ? "to play it while that holds, name it in a rule" : NULL;
}

void report_unknown_key(Compiler *compiler, const BlockSpec *spec, const Node *node, Suggestion *suggestion)
{
    if (!*node->key) {
        MISTAKE(compiler, node->key_place, "misplaced-row", "%s does not hold rows or unnamed members", spec->noun);
        return;
    }
    Suggestion nearest = suggestion ? *suggestion : suggestion_for(node->key);
    offer_keys(compiler, spec, &nearest);
    const char *homes = homes_of(compiler, node->key);
    const char *advice = advice_for(compiler, spec, node->key);
    if (!node->value && names_section(node->key)) {
        MISTAKE(compiler, node->key_place, "misplaced-key",
                "%s is a section, and belongs at the top level; is a } missing before it?", node->key);
    } else if (advice) {
        MISTAKE(compiler, node->key_place, homes ? "misplaced-key" : "unknown-key", "%s does not belong in %s; %s",
                node->key, spec->noun, advice);
    } else if (homes) {
        MISTAKE(compiler, node->key_place, "misplaced-key", "%s does not belong in %s, but in %s%s", node->key,
                spec->noun, homes, did_you_mean(compiler, &nearest));
    } else if (nearest.best) {
        MISTAKE(compiler, node->key_place, "unknown-key", "\"%s\" is not a key of %s%s", node->key, spec->noun,
                did_you_mean(compiler, &nearest));
    } else if (spec == &row_block) {
        MISTAKE(compiler, node->key_place, "unknown-key",
                "\"%s\" is not a key of %s, nor a parameter; to test it, declare it under Parameters%s", node->key,
                spec->noun, node->is_row ? ", or if the column is for people, head it Notes" : "");
    } else {
        MISTAKE(compiler, node->key_place, "unknown-key", "\"%s\" is not a key of %s%s%s%s", node->key, spec->noun,
                spec->others ? ", nor " : "", spec->others ? spec->others : "",
                node->is_row ? "; if the column is for people, head it Notes" : "");
    }
}
