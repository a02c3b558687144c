/* A libconfig file cut into tokens. libconfig itself would stop at the first slip, lose the rest of the file after an
 * unclosed comment or string, and exit on some @include lines. */
#include "syntax/cfg_tokens.h"

#include "syntax/bounds.h"
#include "syntax/quantity.h"

/* A block may take two brackets: a list, and a group in it. */
#define MAX_BRACKETS (2 * MAX_BLOCK_DEPTH)

/* How far a run of words is followed in search of what it was meant to be. */
#define LONGEST_RUN 256

typedef struct {
    Token *open; /* null for the file itself */
    size_t indent;
    uint32_t members;
} Bracket;

typedef struct {
    Document *document;
    const char *at, *end;
    size_t indent; /* of the line */
    uint32_t line;
    Token *last, **tail;
    Bracket brackets[MAX_BRACKETS + 1];
    Bracket *top;
    const Token *misaligned; /* the first bracket whose partner is indented differently */
    bool failed;
} Lexer;

static Place here(const Lexer *lexer, Span text)
{
    return document_place(lexer->document, lexer->line, text);
}

static void give_up(Lexer *lexer, Place place, const char *code, const char *message)
{
    diagnose_error(lexer->document->diagnostics, place, code, "%s", message);
    lexer->failed = true;
}

static Token *add_token(Lexer *lexer, TokenKind kind, Span text)
{
    Token *token = ARENA_NEW(lexer->document->scratch, Token);
    *token = (Token){.kind = kind, .line = lexer->line, .text = text};
    *lexer->tail = lexer->last = token;
    lexer->tail = &token->next;
    document_count_token(lexer->document, here(lexer, text));
    return token;
}

static bool last_is(const Lexer *lexer, TokenKind kind)
{
    return lexer->last && lexer->last->kind == kind;
}

static bool in_list(const Lexer *lexer)
{
    return lexer->top->open && *lexer->top->open->text.start != '{';
}

static bool wants_value(const Lexer *lexer)
{
    return in_list(lexer) || last_is(lexer, TOKEN_EQUALS) || last_is(lexer, TOKEN_NAME);
}

/* Supplies the '=' or the ',' that should have come before a value. */
static void begin_value(Lexer *lexer, Span value)
{
    Diagnostics *diagnostics = lexer->document->diagnostics;
    if (lexer->last && lexer->last->kind == TOKEN_NAME) {
        const Span name = lexer->last->text;
        diagnose_error(diagnostics, token_place(lexer->document, lexer->last), "missing-equals",
                       "an \"=\" is missing after \"%.*s\"", quoted_length(name), name.start);
        add_token(lexer, TOKEN_EQUALS, value);
    } else if (in_list(lexer) && !last_is(lexer, TOKEN_OPEN) && !last_is(lexer, TOKEN_SEPARATOR)) {
        diagnose_error(diagnostics, here(lexer, value), "missing-comma", "a \",\" is missing before this");
        add_token(lexer, TOKEN_SEPARATOR, value);
    }
}

static void add_name(Lexer *lexer, Span name, bool quoted)
{
    bool spellable = !quoted && (ascii_is_letter(*name.start) || *name.start == '*');
    for (const char *at = name.start; at < name.end; at++) {
        spellable &= is_ascii(*at) && (is_word_byte(*at) || is_one_of(*at, "-*"));
    }
    if (!spellable) {
        diagnose_error(
            lexer->document->diagnostics, here(lexer, name), "bad-key",
            "libconfig cannot spell the name \"%.*s\"; use \"_\" for a space, or a list of groups with a \"name\"",
            quoted_length(name), name.start);
    }
    lexer->top->members++;
    add_token(lexer, TOKEN_NAME, name);
}

static void read_string(Lexer *lexer)
{
    Span text = {lexer->at + 1, lexer->at + 1};
    while (!is_one_of(*text.end, "\"\n") && text.end < lexer->end) {
        text.end += *text.end == '\\' && is_one_of(text.end[1], "\\\"") ? 2 : 1;
    }
    const bool closed = *text.end == '"';
    if (!closed) {
        give_up(lexer, here(lexer, (Span){lexer->at, text.start}), "unclosed-quote",
                "this quote is never closed; add a \" on the same line");
    }
    lexer->at = text.end + closed;
    document_check_bytes(lexer->document, lexer->line, text);
    const bool continues = last_is(lexer, TOKEN_STRING);
    if (!continues && !wants_value(lexer)) {
        add_name(lexer, text, true);
        return;
    }
    if (!continues) {
        begin_value(lexer, text);
    }
    add_token(lexer, TOKEN_STRING, text);
}

static bool is_libconfig_word(Span word)
{
    Quantity quantity;
    if (span_is(word, "true") || span_is(word, "false")) {
        return true;
    }
    if (span_starts(word, "0x")) {
        return span_length(word) > 2 && word.start + 2 + strspn(word.start + 2, "0123456789abcdefABCDEFL") >= word.end;
    }
    word.end -= span_ends(word, 'L');
    word.end -= span_ends(word, 'L');
    return !span_is_empty(word) && quantity_read(word.start, span_length(word), &quantity) == span_length(word) &&
           quantity.suffix == SUFFIX_NONE;
}

static bool starts_comment(const char *at)
{
    return *at == '#' || (*at == '/' && is_one_of(at[1], "/*"));
}

static Span scan_to(const Lexer *lexer, const char *stops, ptrdiff_t longest)
{
    const char *at = lexer->at + 1;
    while (at < lexer->end && at - lexer->at < longest && !is_one_of(*at, stops) &&
           !(starts_comment(at) && !is_word_byte(at[-1]))) {
        at++;
    }
    return span_trim((Span){lexer->at, at});
}

static bool precedes_equals(const Lexer *lexer, Span words)
{
    return is_one_of(*skip_blanks(words.end, lexer->end), "=:");
}

/* A number may be followed by the next setting's name, but not by a unit. */
static bool is_whole_value(const Lexer *lexer, Span word)
{
    if (!is_libconfig_word(word)) {
        return false;
    }
    const Span run = in_list(lexer) ? word : scan_to(lexer, "\n,;)]}=:", LONGEST_RUN);
    return run.end <= word.end || precedes_equals(lexer, run);
}

/* A whole run of words is taken at once, so that Fade Time or 2 bars is one slip. */
static void read_words(Lexer *lexer)
{
    Span words = scan_to(lexer, " \t\n,;=:()[]{}\"#/", PTRDIFF_MAX);
    if (!wants_value(lexer)) {
        const Span run = scan_to(lexer, "\n,;=:(){}\"", LONGEST_RUN);
        words = precedes_equals(lexer, run) ? run : words;
        add_name(lexer, words, false);
    } else {
        if (!is_whole_value(lexer, words)) {
            words = scan_to(lexer, "\n,;)]}=", PTRDIFF_MAX);
            diagnose_error(lexer->document->diagnostics, here(lexer, words), "needs-quotes",
                           "in a .cfg file this value needs quotes: \"%.*s\"", quoted_length(words), words.start);
        }
        begin_value(lexer, words);
        add_token(lexer, TOKEN_WORD, words);
    }
    lexer->at = words.end;
}

static void weigh_group(Lexer *lexer, const Bracket *bracket)
{
    const Document *document = lexer->document;
    const Place place = bracket->open ? token_place(document, bracket->open) : (Place){.source = document->source};
    static const char fix[] = "write it as a list of groups that each have a name: ( { name = \"a\"; ... }, ... )";
    document->reading->group_work += (uint64_t)bracket->members * bracket->members;
    if (document->reading->group_work > (uint64_t)MAX_GROUP_MEMBERS * MAX_GROUP_MEMBERS) {
        diagnose_error(document->diagnostics, place, "limit",
                       "libconfig would take too long over this group of %u members; %s", bracket->members, fix);
        lexer->failed = document->reading->given_up = true;
    } else if (bracket->members >= LARGE_GROUP_MEMBERS) {
        diagnose_warning(document->diagnostics, place, "large-group",
                         "libconfig is slow to read a group of %u members; %s", bracket->members, fix);
    }
}

static void read_open(Lexer *lexer, Span text)
{
    if (lexer->top == lexer->brackets + MAX_BRACKETS) {
        lexer->failed = !document_check_depth(lexer->document, MAX_BRACKETS, here(lexer, text));
        return;
    }
    begin_value(lexer, text);
    Token *open = add_token(lexer, TOKEN_OPEN, text);
    *++lexer->top = (Bracket){open, lexer->indent, 0};
}

static char partner_of(const Token *open)
{
    return strchr("{}()[]", *open->text.start)[1];
}

static void report_unclosed(Lexer *lexer, const Token *open)
{
    diagnose_error(lexer->document->diagnostics, token_place(lexer->document, open), "unclosed-brace",
                   "this \"%c\" is never closed; add a \"%c\"", *open->text.start, partner_of(open));
    lexer->failed = true;
}

static void read_close(Lexer *lexer, Span text)
{
    Token *open = lexer->top->open;
    if (!open) {
        give_up(lexer, here(lexer, text), "stray-brace", "this closes nothing; delete it, or add what should open it");
        return;
    }
    if (partner_of(open) != *text.start) {
        report_unclosed(lexer, open);
        return;
    }
    if (!lexer->misaligned && lexer->indent < lexer->top->indent) {
        lexer->misaligned = open;
    }
    weigh_group(lexer, lexer->top--);
    open->close = add_token(lexer, TOKEN_CLOSE, text);
}

static void advance(Lexer *lexer, const char *to)
{
    for (; lexer->at < to; lexer->at++) {
        if (*lexer->at == '\n') {
            lexer->line++;
            lexer->indent = strspn(lexer->at + 1, " \t");
        }
    }
}

static void skip_comment(Lexer *lexer)
{
    const Span rest = {lexer->at, lexer->end};
    if (!span_starts(rest, "/*")) {
        lexer->at = span_find(rest, '\n');
        return;
    }
    const char *close = span_search((Span){rest.start + 2, rest.end}, "*/");
    if (close) {
        advance(lexer, close + 2);
    } else {
        give_up(lexer, here(lexer, (Span){rest.start, rest.start + 2}), "unclosed-comment",
                "this comment is never closed; add a */");
    }
}

static void read_mark(Lexer *lexer)
{
    const Span mark = {lexer->at, lexer->at + 1};
    lexer->at++;
    if (is_one_of(*mark.start, "{([")) {
        read_open(lexer, mark);
    } else if (is_one_of(*mark.start, "})]")) {
        read_close(lexer, mark);
    } else if (is_one_of(*mark.start, "=:")) {
        add_token(lexer, TOKEN_EQUALS, mark);
    } else if (in_list(lexer) && *mark.start == ';') {
        report_unclosed(lexer, lexer->top->open);
    } else if (!last_is(lexer, TOKEN_SEPARATOR)) {
        add_token(lexer, TOKEN_SEPARATOR, mark);
    }
}

static void read_token(Lexer *lexer)
{
    const char *at = lexer->at;
    if (is_one_of(*at, " \t\n")) {
        advance(lexer, at + 1);
    } else if (starts_comment(at)) {
        skip_comment(lexer);
    } else if (*at == '"') {
        read_string(lexer);
    } else if (is_one_of(*at, "{}()[]=:,;")) {
        read_mark(lexer);
    } else if (span_starts((Span){at, lexer->end}, "@include")) {
        lexer->at = span_find((Span){at, lexer->end}, '\n');
        diagnose_error(lexer->document->diagnostics, here(lexer, (Span){at, lexer->at}), "cfg-include",
                       "@include is not read, since it depends on the working directory; write include = \"FILE\";");
    } else {
        read_words(lexer);
    }
}

bool cfg_tokens_read(Document *document, const Token **first)
{
    const Span text = document->text;
    Token *tokens = NULL;
    Lexer lexer = {.document = document, .at = text.start, .end = text.end, .line = 1, .tail = &tokens};
    lexer.top = lexer.brackets;
    while (lexer.at < lexer.end && !lexer.failed) {
        read_token(&lexer);
        lexer.failed |= document_given_up(document);
    }
    if (!lexer.failed && lexer.top->open) {
        report_unclosed(&lexer, lexer.misaligned ? lexer.misaligned : lexer.top->open);
    } else if (!lexer.failed) {
        weigh_group(&lexer, lexer.top);
    }
    *first = tokens;
    return !lexer.failed;
}
