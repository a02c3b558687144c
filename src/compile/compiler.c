/* What every stage of compiling shares, and the wording that their mistakes have in common. */
#include "compile/compiler.h"

#include "syntax/bounds.h"
#include "syntax/quantity.h"

#include <string.h>

/* Comparing two names costs about this many times as much as passing one by. */
#define OFFER_COST 8

/* Wording a mistake costs about as much as reading this many entries. */
#define MISTAKE_WORK 16

const char *keep_text(Compiler *compiler, const char *text)
{
    return arena_text(compiler->arena, text, strlen(text));
}

void spend(Compiler *compiler, size_t work, Place place)
{
    budget_spend(&compiler->budget, work, place);
}

void count_mistake(Compiler *compiler)
{
    compiler->mistakes++;
    spend(compiler, MISTAKE_WORK, (Place){0});
    if (compiler->diagnostics->errors > MAX_ERRORS) {
        budget_exhaust(&compiler->budget);
    }
}

Draw unique_salt(Compiler *compiler, Draw salt)
{
    const uint32_t earlier = map_get(&compiler->salts, salt | 1U);
    const uint32_t turn = earlier == MAP_ABSENT ? 0 : earlier + 1;
    map_put_in(&compiler->salts, compiler->scratch, salt | 1U, turn);
    return draw_with(salt, turn);
}

bool offer(Compiler *compiler, Suggestion *suggestion, const char *candidate)
{
    if (compiler->offers_left <= 0) {
        return false;
    }
    compiler->offers_left -= candidate ? OFFER_COST : 1;
    suggestion_offer(suggestion, candidate);
    return true;
}

const char *did_you_mean(Compiler *compiler, const Suggestion *suggestion)
{
    return suggestion->best ? arena_format(compiler->scratch, "; did you mean \"%s\"?", suggestion->best) : "";
}

void report_unknown(Compiler *compiler, Item name, const char *noun, const Suggestion *suggestion)
{
    if (compiler->root->damaged && compiler->diagnostics->errors > 0 && !suggestion->best) {
        compiler->mistakes++;
        return;
    }
    const char *advice = did_you_mean(compiler, suggestion);
    if (strstr(name.text, " //")) {
        advice = "; a comment starts with \"#\"";
    } else if (!suggestion->best && strcmp(noun, "parameter") == 0) {
        advice = "; declare it under Parameters";
    }
    MISTAKE(compiler, name.place, "unknown-name", "there is no %s named \"%s\"%s", noun, name.text, advice);
}

const char *list_with(Compiler *compiler, const char *list, const char *item, bool last)
{
    return list ? arena_format(compiler->scratch, "%s%s%s", list, last ? " or " : ", ", item) : item;
}

const char *shown(Compiler *compiler, double number)
{
    return number_text((float)number, arena_alloc(compiler->scratch, NUMBER_TEXT_SIZE, 1));
}
