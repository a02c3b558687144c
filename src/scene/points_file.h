/* Points, as spreadsheets and level editors export them. */
#pragma once

#include "scene/scene.h"

typedef struct {
    segue_vec3 *points;
    size_t count;
} PointList;

void point_list_add(PointList *list, Arena *arena, segue_vec3 point);

/* Runs inside the scene's guard. On false, it has reported each row at fault. */
bool points_file_read(Scene *scene, const char *path, Place named_at, PointList *list);
