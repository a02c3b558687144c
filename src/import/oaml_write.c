/* An oaml project as a config: each music clip is a song, and each sfx clip a sound. */
#include "base/decibels.h"
#include "base/path.h"
#include "import/oaml_writer.h"

#include <math.h>
#include <string.h>

typedef void (*WriteTrack)(Writer *writer, const OamlTrack *track);

/* Where a section began, so that it can be taken back if it stays empty. */
typedef struct {
    size_t start, body;
} Section;

static Section open_section(Output *output, const char *comment, const char *name)
{
    const size_t start = output->length;
    output_line(output, "%s", "");
    output_line(output, "# %s", comment);
    output_open(output, name);
    return (Section){start, output->length};
}

static void close_section(Output *output, Section section)
{
    const bool empty = output->length == section.body;
    output_close(output);
    output->length = empty ? section.start : output->length;
}

static const char *volume_text(Arena *arena, double gain)
{
    if (gain > 1) {
        return arena_format(arena, "+%sdB", output_number(arena, round(100 * decibels_of(gain)) / 100));
    }
    return arena_format(arena, "%s%%", output_number(arena, round(gain * 1e4) / 100));
}

static void write_file(Writer *writer, const char *name, const char *key, const OamlFile *file)
{
    Arena *arena = writer->arena;
    const char *chance =
        file->chance > 0 && file->chance < 100 ? arena_format(arena, "; Chance = %.0f%%", file->chance) : "";
    const char *volume = file->layer ? arena_format(arena, "; Volume = by %s: 0 -> 0%%, 1 -> 100%%", file->layer) : "";
    output_line(&writer->output, "%s { %s = %s%s%s }", name, key, output_text(arena, file->path), volume, chance);
}

static bool is_plain(const OamlFile *file)
{
    return !file->layer && file->chance <= 0;
}

static void write_length(Writer *writer, const OamlClip *clip)
{
    Output *output = &writer->output;
    if (clip->bpm.value == 0 || clip->beats_per_bar.value == 0) {
        return;
    }
    output_line(output, "Tempo = %s", output_number(writer->arena, clip->bpm.value));
    output_line(output, "Meter = %.0f/4", clip->beats_per_bar.value);
    if (clip->bars.value > 0) {
        output_line(output, "Loop End = %.0f bar%s", clip->bars.value, clip->bars.value == 1 ? "" : "s");
        output_line(output, "Tail = yes");
    }
}

static void write_volume(Writer *writer, const OamlTrack *track, const OamlClip *clip)
{
    const double gain = clip->volume.value * track->volume.value;
    const double fade = follow_on_fade(writer, track, clip);
    if (gain != 1) {
        output_line(&writer->output, "Volume = %s", volume_text(writer->arena, gain));
    }
    if (fade > 0) {
        output_line(&writer->output, "Volume %s by age: 0 -> 0%%, %s -> 100%%   # xfadeIn", gain != 1 ? "+=" : "=",
                    output_number(writer->arena, fade / 1000));
    }
}

static void write_song(Writer *writer, const OamlTrack *track, const OamlClip *clip)
{
    Output *output = &writer->output;
    output_open(output, clip->name);
    for (uint32_t i = 0; i < clip->file_count; i++) {
        const char *channel = arena_format(writer->arena, "channel[%u]", i);
        if (is_plain(&clip->files[i])) {
            output_line(output, "%s = %s", channel, output_text(writer->arena, clip->files[i].path));
        } else {
            write_file(writer, channel, "File", &clip->files[i]);
        }
    }
    write_volume(writer, track, clip);
    write_length(writer, clip);
    if (clip->role == ROLE_INTRO) {
        output_line(output, "Loop = no");
    }
    if (clip->fade_in.value > 0 || track->fade_in.value > 0) {
        output_line(output, "Fade In = %.0fms", clip->fade_in.value > 0 ? clip->fade_in.value : track->fade_in.value);
    }
    if (track->fade_out.value > 0) {
        output_line(output, "Fade Out = %.0fms", track->fade_out.value);
    }
    write_next(writer, track, clip);
    output_close(output);
}

static void write_songs(Writer *writer, const OamlTrack *track)
{
    output_line(&writer->output, "%s", "");
    output_line(&writer->output, "# ---- The track %s ----", track->name);
    warn_of_lost_fades(writer, track);
    EACH_CLIP(clip, track) {
        write_song(writer, track, clip);
    }
}

static void write_sounds(Writer *writer, const OamlTrack *track)
{
    Output *output = &writer->output;
    EACH_CLIP(clip, track) {
        const char *volume = arena_format(writer->arena, "Volume = %s", volume_text(writer->arena, clip->volume.value));
        const bool has_volume = clip->volume.value != 1;
        if (clip->file_count == 1 && is_plain(&clip->files[0])) {
            output_line(output, "%s { Files = %s%s%s }", clip->name, output_text(writer->arena, clip->files[0].path),
                        has_volume ? "; " : "", has_volume ? volume : "");
            continue;
        }
        output_open(output, clip->name);
        if (has_volume) {
            output_line(output, "%s", volume);
        }
        output_open(output, "Layers");
        for (uint32_t i = 0; i < clip->file_count; i++) {
            write_file(writer, arena_format(writer->arena, "layer_%u", i + 1), "Files", &clip->files[i]);
        }
        output_close(output);
        output_close(output);
    }
}

/* Moves the folder that all the files share from their paths to the Audio Folder, which `segue check` then searches
 * for unused audio in place of the whole game's. */
static const char *narrow_audio_folder(Arena *arena, OamlProject *project, const char *audio_folder)
{
    const char *first = project->tracks[0].clips[0].files[0].path;
    size_t shared = (size_t)(path_name(first) - first);
    EACH_TRACK(track, project) {
        EACH_CLIP(clip, track) {
            for (uint32_t i = 0; i < clip->file_count; i++) {
                while (shared > 0 && (first[shared - 1] != '/' || strncmp(first, clip->files[i].path, shared) != 0)) {
                    shared--;
                }
            }
        }
    }
    EACH_TRACK(track, project) {
        EACH_CLIP(clip, track) {
            for (uint32_t i = 0; i < clip->file_count; i++) {
                clip->files[i].path += shared;
            }
        }
    }
    return path_join(arena, audio_folder, arena_text(arena, first, shared));
}

static const struct {
    const char *name, *comment, *opening;
    WriteTrack write;
    bool for_sfx;
} sections[] = {
    {"Playlists", "Each turn picks a clip whose condition holds, and not the last one again.", NULL, write_playlists,
     false},
    {"BGM", "Each clip is a song. Next says what may follow it, where a playlist does not.", "Default Fade Time = 0",
     write_songs, false},
    {"Transitions", "Fades from silence, and the ways into and out of conditional clips.",
     "| From | To | At | Fade Out | Fade In | Enter |", write_transitions, false},
    {"Rules", "Conditional clips.", NULL, write_rules, false},
    {"Sounds", "The sfx clips.", NULL, write_sounds, true},
};

Output oaml_write(Arena *arena, Diagnostics *diagnostics, OamlProject *project, const char *audio_folder)
{
    Writer writer = {.output = {.arena = arena}, .arena = arena, .diagnostics = diagnostics};
    Output *output = &writer.output;
    settle_names(&writer, project);
    output_line(output, "# Imported from oaml. `music NAME` starts a track, and `play NAME` an sfx clip.");
    output_line(output, "Audio Folder = %s", output_text(arena, narrow_audio_folder(arena, project, audio_folder)));
    output_line(output, "Buses { master { Volume = 50%% } }   # oaml's default volume");
    Section section = open_section(output, "The game sets these.", "Parameters");
    write_parameters(&writer, project);
    close_section(output, section);
    section = open_section(output, "Groups. Each picks a track, which then keeps playing.", "Playlists");
    write_groups(&writer);
    close_section(output, section);
    for (size_t i = 0; i < COUNT_OF(sections); i++) {
        section = open_section(output, sections[i].comment, sections[i].name);
        if (sections[i].opening) {
            output_line(output, "%s", sections[i].opening);
            section.body = output->length;
        }
        EACH_TRACK(track, project) {
            if (track->is_sfx == sections[i].for_sfx) {
                sections[i].write(&writer, track);
            }
        }
        close_section(output, section);
    }
    return writer.output;
}
