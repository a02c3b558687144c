/* oaml's groups of tracks, as playlists that pick a track to start. */
#include "base/draw.h"
#include "import/oaml_writer.h"

#include <string.h>

static void join_group(Writer *writer, Map *indices, const OamlTrack *track, const char *label, Place place)
{
    const uint64_t key = bytes_digest(label, strlen(label)) | 1U;
    uint32_t index = map_get(indices, key);
    if (index == MAP_ABSENT) {
        index = writer->group_count++;
        map_put_in(indices, writer->arena, key, index);
        writer->groups = arena_grow(writer->arena, writer->groups, index, sizeof(Group));
        writer->groups[index] = (Group){.name = claim_known_name(writer, &writer->names, label, place)};
    }
    Group *group = &writer->groups[index];
    if (group->track_count == 0 || group->tracks[group->track_count - 1] != track) {
        group->tracks = arena_grow(writer->arena, (void *)group->tracks, group->track_count, sizeof(const OamlTrack *));
        group->tracks[group->track_count++] = track;
    }
}

void settle_groups(Writer *writer, const OamlProject *project)
{
    Map indices = {0};
    EACH_TRACK(track, project) {
        for (uint32_t i = 0; i < track->groups.count; i++) {
            const OamlLabel *group = &track->groups.items[i];
            join_group(writer, &indices, track, group->text, group->place);
            for (uint32_t j = 0; j < track->subgroups.count; j++) {
                const OamlLabel *subgroup = &track->subgroups.items[j];
                join_group(writer, &indices, track, arena_format(writer->arena, "%s_%s", group->text, subgroup->text),
                           subgroup->place);
            }
        }
    }
}

void write_groups(Writer *writer)
{
    for (uint32_t i = 0; i < writer->group_count; i++) {
        const Group *group = &writer->groups[i];
        open_playlist(writer, group->name);
        for (uint32_t j = 0; j < group->track_count; j++) {
            OamlChoices clips;
            oaml_first_clips(group->tracks[j], &clips);
            for (uint32_t k = 0; k < clips.count; k++) {
                clips.items[k].weight = 1.0 / clips.count;
            }
            write_choices(writer, &clips, "");
        }
        close_playlist(writer);
    }
}
