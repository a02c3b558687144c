/* Character tests that, unlike ctype.h's, do not depend on the C locale. */
#pragma once

#include <stdbool.h>

static inline bool ascii_is_digit(char letter)
{
    return letter >= '0' && letter <= '9';
}

static inline char ascii_lower(char letter)
{
    return (char)(letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter);
}

static inline bool ascii_is_letter(char letter)
{
    return ascii_lower(letter) >= 'a' && ascii_lower(letter) <= 'z';
}
