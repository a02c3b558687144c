/* Writes the editor grammars: TextMate's (VS Code, Sublime Text, JetBrains) and Vim's. */
#include "writers.h"

#define NO_WORDS (-1)

/* A pattern, with a list of words where it has an @. */
typedef struct {
    const char *name;
    int words;
    const char *pattern;
} Highlight;

/* Patterns are written as they stand in the JSON. The first that matches wins. */
static const Highlight textmate[] = {
    {"comment.line.number-sign", NO_WORDS, "^\\\\s*#.*|(?<=\\\\s)#(?!\\\\d).*"},
    {"string.quoted.double", NO_WORDS, "\\\"[^\\\"]*\\\""},
    {"keyword.control.section", WORDS_SECTIONS, "(?i)\\\\b(?:@)(?=\\\\s*(?:\\\\{|#|$))"},
    {"support.type.property-name", WORDS_KEYS, "(?i)(?<=^|[{;])\\\\s*(?:@)(?=\\\\s*(?:\\\\+?=|\\\\[|\\\\{|$))"},
    {"entity.name.function", NO_WORDS, "(?<=^|[{;])\\\\s*[^\\\\s=|{};#\\\\[][^=|{};#\\\\[]*(?=\\\\{|\\\\s#|$)"},
    {"constant.numeric", WORDS_UNITS, "(?i)(?<![\\\\w/])[-+]?\\\\d+(?:\\\\.\\\\d+)?(?:\\\\s*%|\\\\s*(?:@)\\\\b|\\\\b)"},
    {"keyword.operator.word", WORDS_OPERATORS, "(?i)\\\\b(?:@)\\\\b(?![./])"},
    {"constant.language", WORDS_CONSTANTS, "(?i)\\\\b(?:@)\\\\b(?![./])"},
    {"variable.language", WORDS_INPUTS, "(?i)\\\\b(?:@)\\\\b(?![./])"},
    {"keyword.operator", NO_WORDS, "\\\\+=|->|\\\\.\\\\.|[=<>|]"},
};

/* Named for the group that each links to. The last that matches wins. */
static const Highlight vim[] = {
    {"Operator", NO_WORDS, "\\v\\+\\=|-\\>|\\.\\.|[=<>|]"},
    {"Special", WORDS_INPUTS, "\\v<%(@)>[./]@!"},
    {"Constant", WORDS_CONSTANTS, "\\v<%(@)>[./]@!"},
    {"Keyword", WORDS_OPERATORS, "\\v<%(@)>[./]@!"},
    {"Number", WORDS_UNITS, "\\v[-+]?<\\d+%(\\.\\d+)?%(\\s*\\%|\\s*%(@)>|>)"},
    {"Identifier", WORDS_KEYS, "\\v<%(@)\\ze\\s*%(\\+?\\=|\\[|\\{|$)"},
    {"Structure", WORDS_SECTIONS, "\\v<%(@)\\ze\\s*%(\\{|#|$)"},
    {"String", NO_WORDS, "\"[^\"]*\""},
    {"Comment", NO_WORDS, "\\v^\\s*#.*|\\s#\\d@!.*"},
};

static void write_pattern(FILE *file, const Highlight *highlight, const char *dot)
{
    bool listed = highlight->words == NO_WORDS;
    for (const char *letter = highlight->pattern; *letter; letter++) {
        if (*letter == '@' && !listed) {
            write_alternatives(file, (WordKind)highlight->words, dot);
            listed = true;
        } else {
            fputc(*letter, file);
        }
    }
}

void write_textmate(FILE *file)
{
    fputs("{\n  \"comment\": \"Made from src/compile/schema*.c by `meson compile -C build reference`.\",\n"
          "  \"name\": \"Segue\",\n  \"scopeName\": \"source.segue\",\n  \"fileTypes\": [\"segue\"],\n  \"patterns\": "
          "[\n",
          file);
    for (size_t index = 0; index < COUNT_OF(textmate); index++) {
        fprintf(file, "    {\n      \"name\": \"%s.segue\",\n      \"match\": \"", textmate[index].name);
        write_pattern(file, &textmate[index], "\\\\.");
        fprintf(file, "\"\n    }%s\n", index + 1 < COUNT_OF(textmate) ? "," : "");
    }
    fputs("  ]\n}\n", file);
}

void write_vim(FILE *file)
{
    fputs("\" Vim syntax for Segue. Made from src/compile/schema*.c by `meson compile -C build reference`.\n"
          "if exists('b:current_syntax')\n  finish\nendif\nlet b:current_syntax = 'segue'\n\nsyntax case ignore\n",
          file);
    for (size_t index = 0; index < COUNT_OF(vim); index++) {
        fprintf(file, "syntax match segue%s '", vim[index].name);
        write_pattern(file, &vim[index], "\\.");
        fprintf(file, "'\nhighlight default link segue%s %s\n", vim[index].name, vim[index].name);
    }
}
