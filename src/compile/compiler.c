/* Budgets, and the wording that mistakes share. */
#include "compile/compiler.h"

#include "syntax/quantity.h"

#include <string.h>

/* Comparing two names costs about this many times as much as passing one by. */
#define OFFER_COST 8

const char *keep_text(Compiler *compiler, const char *text)
{
    return arena_text(compiler->arena, text, strlen(text));
}

bool spend(Compiler *compiler, size_t work, Place place)
{
    if (compiler->work_left < 0) {
        compiler->mistakes++;
        return false;
    }
    compiler->work_left -= (int64_t)work;
    if (compiler->work_left < 0) {
        MISTAKE(compiler, place, "too-large",
                "Like, layers and file patterns multiply this config to far more than its own size; share through "
                "routes instead of copying");
    }
    return compiler->work_left >= 0;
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
    MISTAKE(compiler, name.place, "unknown-name", "there is no %s named \"%s\"%s", noun, name.text,
            did_you_mean(compiler, suggestion));
}

const char *list_with(Compiler *compiler, const char *list, const char *item, bool last)
{
    return list ? arena_format(compiler->scratch, "%s%s%s", list, last ? " or " : ", ", item) : item;
}

const char *shown(Compiler *compiler, double number)
{
    return number_text((float)number, arena_alloc(compiler->scratch, NUMBER_TEXT_SIZE, 1));
}
