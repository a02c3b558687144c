/* Vectors, shapes and lists of points on a scene line. */
#pragma once

#include "scene/points_file.h"
#include "scene/scanner.h"

segue_vec3 scan_vector(Scanner *scanner);
segue_shape scan_shape(Scanner *scanner);

/* Vectors with commas between them, or the name of a points file. */
PointList scan_points(Scanner *scanner, Scene *scene);
