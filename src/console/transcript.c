/* Keeps each line as it was typed, with the time at which it landed. */
#include "console/transcript.h"

#include "base/file_writer.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>

#define TIME_TEXT_SIZE 48

/* Rounded down, since a scene rounds each time up to the step that it lands in. */
static const char *time_text(Ticks time, char text[TIME_TEXT_SIZE])
{
    const int64_t milliseconds = ticks_floor(time, TICKS_PER_SECOND / 1000);
    (void)snprintf(text, TIME_TEXT_SIZE, "%" PRId64 ".%03d", milliseconds / 1000, (int)(milliseconds % 1000));
    return text;
}

void transcript_init(Transcript *transcript, uint64_t seed, uint32_t rate)
{
    *transcript = (Transcript){.text.allocator = system_allocator()};
    scene_text_add_heading(&transcript->text, "Saved from `segue play`.", seed, rate);
}

void transcript_free(Transcript *transcript)
{
    scene_text_free(&transcript->text);
}

/* The scene may be saved in any folder, so no line keeps a relative path. */
static void add_words(SceneText *text, const SceneLine *line)
{
    char path[LONGEST_PATH];
    if (line->verb->kind == LINE_RELOAD && path_on_disk(line->config, path)) {
        scene_text_add_string(text, "reload ");
        line_write_name(text, path);
    } else if (line->command.point_count) {
        line_write(text, &line->command, 0);
    } else {
        scene_text_add(text, line->place.source->text + line->place.offset, line->place.length);
    }
}

static void add_time(Transcript *transcript, Ticks time)
{
    char number[TIME_TEXT_SIZE];
    char lead[TIME_TEXT_SIZE + 1];
    transcript->time = ticks_max(transcript->time, time);
    (void)snprintf(lead, sizeof lead, "%-8s ", time_text(transcript->time, number));
    scene_text_add_string(&transcript->text, lead);
}

void transcript_add_line(Transcript *transcript, const SceneLine *line, Ticks time)
{
    add_time(transcript, time);
    add_words(&transcript->text, line);
    scene_text_add_string(&transcript->text, "\n");
}

void transcript_add_reload(Transcript *transcript, Ticks time)
{
    add_time(transcript, time);
    scene_text_add_string(&transcript->text, RELOADED_LINE "\n");
}

static bool write_to(FILE *stream, const Transcript *transcript, Ticks end)
{
    char number[TIME_TEXT_SIZE];
    const SceneText *text = &transcript->text;
    return fwrite(text->bytes, 1, text->size, stream) == text->size &&
           fprintf(stream, "%-8s end\n", time_text(ticks_max(end, transcript->time), number)) > 0;
}

static bool save_new(const Transcript *transcript, Ticks end, const char *path)
{
    FILE *stream = file_create_new(path);
    if (!stream) {
        return false;
    }
    const bool written = write_to(stream, transcript, end);
    if (fclose(stream) == 0 && written) {
        return true;
    }
    const int cause = errno;
    (void)remove(path);
    errno = cause;
    return false;
}

bool transcript_save(const Transcript *transcript, Ticks end, const char *path, bool replace)
{
    if (transcript->text.failed) {
        errno = ENOMEM;
        return false;
    }
    if (!replace) {
        return save_new(transcript, end, path);
    }
    FileWriter *writer = file_writer_open(system_allocator(), path);
    if (writer) {
        write_to(file_writer_stream(writer), transcript, end);
    }
    return writer && file_writer_commit(writer);
}
