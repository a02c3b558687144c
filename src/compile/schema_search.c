/* Looks words up in the schema. */
#include "base/ascii.h"
#include "compile/schema.h"

#include <string.h>

const char *bare_noun(const BlockSpec *spec)
{
    return strchr(spec->noun, ' ') + 1;
}

/* The first letters nearly always differ, which saves hashing. */
bool same_name(const char *left, const char *right)
{
    if (ascii_is_letter(*left) && ascii_is_letter(*right) && ascii_lower(*left) != ascii_lower(*right)) {
        return false;
    }
    return name_id(left) == name_id(right);
}

SectionId section_named(const char *name)
{
    SectionId section = 0;
    while (section < SECTION_COUNT && !same_name(sections[section].name, name)) {
        section++;
    }
    return section;
}

bool names_section(const char *name)
{
    return section_named(name) != SECTION_COUNT;
}

static bool is_key_of(const BlockSpec *block, const char *name)
{
    for (const KeyGroup *group = block->groups; group < block->groups + MOST_GROUPS && group->keys; group++) {
        for (const KeySpec *key = group->keys; key->name; key++) {
            if (same_name(key->name, name)) {
                return true;
            }
        }
    }
    return false;
}

bool names_key(const char *name)
{
    bool found = false;
    for (const Term *term = general_keys; term->name && !found; term++) {
        found = same_name(term->name, name);
    }
    for (const BlockSpec *const *block = all_blocks; *block && !found; block++) {
        found = is_key_of(*block, name);
    }
    return found;
}
