/* The pages lead to each other, and to files that exist. */
#include "page.h"

#include <string.h>

static bool has_heading(Page page, const char *anchor)
{
    const Part *part = page.parts;
    while (part && strcmp(part->section, anchor) != 0) {
        part = part->next;
    }
    return part != NULL;
}

static void check_link(Page page, const Part *link)
{
    const char *slash = strrchr(page.path, '/');
    const int folder_length = slash ? (int)(slash + 1 - page.path) : 0;
    const int file_length = (int)strcspn(link->text, "#");
    const char *path =
        file_length > 0 ? format_text("%.*s%.*s", folder_length, page.path, file_length, link->text) : page.path;
    const char *anchor = strchr(link->text, '#');
    ck_assert_msg(file_exists(project_path(path)), "%s:%u: there is no %s", page.path, link->line, path);
    ck_assert_msg(!anchor || has_heading(read_page(path), anchor + 1), "%s:%u: %s has no heading %s", page.path,
                  link->line, path, anchor);
}

static unsigned check_links(const char *const *paths)
{
    unsigned count = 0;
    for (; *paths; paths++) {
        const Page page = read_page(*paths);
        for (const Part *part = page.parts; part; part = part->next) {
            if (part->kind == PART_LINK && !strstr(part->text, "://")) {
                check_link(page, part);
                count++;
            }
        }
    }
    return count;
}

START_TEST(every_link_leads_to_a_file_and_its_heading)
{
    const char *const others[] = {"CHANGELOG.md", "configs/README.md", "examples/README.md", "samples/README.md", NULL};
    ck_assert_uint_gt(check_links(manual_paths()), 0);
    ck_assert_uint_gt(check_links(others), 0);
}
END_TEST

START_TEST(the_readme_leads_to_every_page)
{
    const char *readme = read_page("README.md").text;
    for (const char **path = manual_paths() + 1; *path; path++) {
        ck_assert_msg(strstr(readme, format_text("](%s)", *path)), "README.md has no link to %s", *path);
    }
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("docs");
    TCase *links = add_case(suite, "links");
    tcase_add_test(links, every_link_leads_to_a_file_and_its_heading);
    tcase_add_test(links, the_readme_leads_to_every_page);
    add_example_tests(suite);
    return suite;
}
