/* A file to a document that is ready for a reader. */
#include "syntax/source.h"

#include "syntax/bounds.h"
#include "syntax/text.h"

static bool read_bytes(Document *document, const char *path, Place named_at, char **text, size_t *size)
{
    Reading *reading = document->reading;
    const SyntaxContext *context = reading->context;
    const ReadResult result =
        file_read_all(context->files, path, (size_t)MAX_FILE_MEGABYTES * MEGABYTE, context->source_arena, text, size);
    if (result == READ_TOO_LARGE) {
        diagnose_error(document->diagnostics, named_at, "limit", "\"%s\" is larger than the %u MB that a config may be",
                       path, MAX_FILE_MEGABYTES);
        return false;
    }
    if (result != READ_OK) {
        diagnose_error(document->diagnostics, named_at, result == READ_MISSING ? "missing-file" : "unreadable-file",
                       "\"%s\" %s", path, read_result_text(result));
        return false;
    }
    reading->byte_count += *size;
    if (reading->byte_count > (size_t)MAX_TOTAL_MEGABYTES * MEGABYTE) {
        diagnose_error(document->diagnostics, named_at, "limit", "a config and all it includes may be at most %u MB",
                       MAX_TOTAL_MEGABYTES);
        reading->given_up = true;
    }
    return !reading->given_up;
}

static bool check_encoding(const Document *document, Span text)
{
    const Place whole_file = {.source = document->source};
    const Encoding encoding = text_encoding(text);
    if (encoding == ENCODING_UTF16) {
        diagnose_error(document->diagnostics, whole_file, "encoding", "this file is UTF-16; save it as UTF-8");
    } else if (encoding == ENCODING_BINARY) {
        diagnose_error(document->diagnostics, whole_file, "encoding", "this is not a text file; %s",
                       span_starts(text, "pk") ? "if it is a spreadsheet, export it as CSV" : "check the file's name");
    }
    return encoding == ENCODING_BYTES;
}

static bool check_line_lengths(const Document *document)
{
    Span rest = document->text;
    for (uint32_t line = 1; span_length(rest) > MAX_LINE_BYTES; line++) {
        const char *end = span_find(rest, '\n');
        if (span_length((Span){rest.start, end}) > MAX_LINE_BYTES) {
            diagnose_error(document->diagnostics, (Place){.source = document->source, .line = line}, "limit",
                           "a line may be at most %u bytes long", MAX_LINE_BYTES);
            return false;
        }
        rest.start = end + 1;
    }
    return true;
}

bool source_load(Document *document, const char *path, Place named_at, bool straighten_quotes)
{
    char *text = NULL;
    size_t size = 0;
    if (!read_bytes(document, path, named_at, &text, &size) || !check_encoding(document, (Span){text, text + size})) {
        return false;
    }
    size = text_tidy(text, size);
    if (straighten_quotes) {
        size = text_straighten_quotes(text, size);
    }
    document->text = (Span){text, text + size};
    document->has_bad_bytes = text_find_bad_byte(document->text) != NULL;
    return check_line_lengths(document);
}
