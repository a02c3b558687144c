/* Names: what makes two of them the same, and which one a misspelling meant. */
#include "base/name.h"

#include "base/ascii.h"
#include "base/draw.h"

#include <string.h>

#define LONGEST_SUGGESTION 64U

typedef struct {
    const char *next, *end;
    bool after_digit;
} Folding;

static bool is_separator(char letter)
{
    return letter == ' ' || letter == '\t' || letter == '_' || letter == '-';
}

/* Separators between digits fold to one '_', so that "1 2" is "1-2" and is not "12". */
static bool fold_next(Folding *folding, char *letter)
{
    const char *start = folding->next;
    while (folding->next < folding->end && is_separator(*folding->next)) {
        folding->next++;
    }
    if (folding->next == folding->end) {
        return false;
    }
    const bool digit = ascii_is_digit(*folding->next);
    if (digit && folding->after_digit && folding->next != start) {
        *letter = '_';
        return true;
    }
    folding->after_digit = digit;
    *letter = ascii_lower(*folding->next++);
    return true;
}

NameId name_id(const char *name)
{
    return name_id_of(name, strlen(name));
}

NameId name_id_of(const char *name, size_t length)
{
    Folding folding = {name, name + length, false};
    NameId hash = EMPTY_DIGEST;
    for (char letter = 0; fold_next(&folding, &letter);) {
        hash = digest_with(hash, (unsigned char)letter);
    }
    return hash ? hash : 1;
}

typedef struct {
    char letters[LONGEST_SUGGESTION];
    uint32_t length;
} Folded;

static bool fold(const char *name, Folded *folded)
{
    Folding folding = {name, name + strnlen(name, (size_t)LONGEST_SUGGESTION * 4), false};
    folded->length = 0;
    while (folded->length < LONGEST_SUGGESTION && fold_next(&folding, &folded->letters[folded->length])) {
        folded->length++;
    }
    return folded->length > 0 && folded->length < LONGEST_SUGGESTION;
}

static uint32_t least(uint32_t left, uint32_t right)
{
    return left < right ? left : right;
}

/* Damerau's distance, or something over `limit`. Only the cells within `limit` of the diagonal can matter. */
static uint32_t edit_distance(const Folded *left, const Folded *right, uint32_t limit)
{
    uint32_t rows[3][LONGEST_SUGGESTION + 1];
    for (uint32_t j = 0; j <= right->length; j++) {
        rows[0][j] = j;
    }
    for (uint32_t i = 1; i <= left->length; i++) {
        uint32_t *row = rows[i % 3];
        const uint32_t *above = rows[(i + 2) % 3];
        const uint32_t first = i > limit ? i - limit : 1;
        const uint32_t last = least(i + limit, right->length);
        uint32_t best = row[first - 1] = i;
        for (uint32_t j = first; j <= last; j++) {
            row[j] =
                least(least(above[j], row[j - 1]) + 1, above[j - 1] + (left->letters[i - 1] != right->letters[j - 1]));
            if (i > 1 && j > 1 && left->letters[i - 1] == right->letters[j - 2] &&
                left->letters[i - 2] == right->letters[j - 1]) {
                row[j] = least(row[j], rows[(i + 1) % 3][j - 2] + 1);
            }
            best = least(best, row[j]);
        }
        if (best > limit) {
            return best;
        }
        row[last + 1] = limit + 1;
    }
    return rows[left->length % 3][right->length];
}

Suggestion suggestion_for(const char *typed)
{
    return (Suggestion){typed, NULL, UINT32_MAX};
}

void suggestion_offer(Suggestion *suggestion, const char *candidate)
{
    Folded typed;
    Folded offered;
    if (!candidate || suggestion->distance == 0 || !fold(suggestion->typed, &typed) || !fold(candidate, &offered)) {
        return;
    }
    /* One slip in a short name, and up to three in a long one; never so many that nothing of it is left. */
    const uint32_t shorter = least(typed.length, offered.length);
    const uint32_t longer = typed.length + offered.length - shorter;
    const uint32_t limit = least(least((longer + 3) / 4, 3), least(longer - 1, suggestion->distance - 1));
    if (longer - shorter > limit) {
        return;
    }
    const uint32_t distance = edit_distance(&typed, &offered, limit);
    if (distance <= limit) {
        suggestion->best = candidate;
        suggestion->distance = distance;
    }
}

/* Compares the numbers that both begin with, however long, and steps past them. */
static int compare_numbers(const char **left, const char **right)
{
    *left += strspn(*left, "0");
    *right += strspn(*right, "0");
    int order = 0;
    for (; ascii_is_digit(**left) && ascii_is_digit(**right); ++*left, ++*right) {
        order = order ? order : **left - **right;
    }
    const int by_length = ascii_is_digit(**left) - ascii_is_digit(**right);
    return by_length ? by_length : order;
}

int natural_compare(const char *left, const char *right)
{
    const char *one = left;
    const char *other = right;
    int order = 0;
    while (order == 0 && (*one || *other)) {
        order = ascii_is_digit(*one) && ascii_is_digit(*other) ? compare_numbers(&one, &other)
                                                               : (unsigned char)*one++ - (unsigned char)*other++;
    }
    return order ? order : strcmp(left, right);
}
