/* Reads vectors, shapes and lists of points from a scene line. */
#include "scene/geometry_read.h"

segue_vec3 scan_vector(Scanner *scanner)
{
    const uint32_t start = scanner->at;
    segue_vec3 vector = {.x = scan_float(scanner, "a number for X")};
    const bool first_comma = scan_symbol(scanner, ",");
    vector.y = scan_float(scanner, "a number for Y");
    const bool second_comma = scan_symbol(scanner, ",");
    vector.z = scan_float(scanner, "a number for Z");
    if (first_comma != second_comma) {
        scan_fail(scanner, scan_place_since(scanner, start), "decimal-comma",
                  "write three numbers with spaces between them, and decimals with a point, as in 1.5 0 -4");
    }
    return vector;
}

segue_shape scan_shape(Scanner *scanner)
{
    for (segue_shape_kind kind = 0; kind < SHAPE_KIND_COUNT; kind++) {
        if (scan_keyword(scanner, shape_spelling(kind)->word)) {
            float sizes[3] = {0};
            for (unsigned i = 0; i < shape_spelling(kind)->size_count; i++) {
                sizes[i] = scan_float(scanner, "a size");
            }
            return (segue_shape){kind, {sizes[0], sizes[1], sizes[2]}};
        }
    }
    scan_expected(scanner, "a shape");
    return (segue_shape){0};
}

/* A file's name may begin with a number too, but then no second number follows it. */
static bool sees_vector(const Scanner *scanner)
{
    Scanner ahead = *scanner;
    if (!scan_sees_number(&ahead)) {
        return false;
    }
    scan_quantity(&ahead, "");
    return scan_done(&ahead) || scan_peek(&ahead) == ',' || scan_sees_number(&ahead);
}

PointList scan_points(Scanner *scanner, Scene *scene)
{
    PointList list = {0};
    if (sees_vector(scanner)) {
        do {
            point_list_add(&list, scanner->arena, scan_vector(scanner));
        } while (scan_symbol(scanner, ","));
        return list;
    }
    const Word path = scan_path(scanner, "X Y Z or a file");
    if (!scanner->failed && !points_file_read(scene, path.text, path.place, &list)) {
        scanner->failed = true;
    }
    return list;
}
