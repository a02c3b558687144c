/* Paths, reading, and replacing files. */
#include "base/file.h"
#include "base/file_writer.h"
#include "base/path.h"
#include "support/support.h"

#ifndef _WIN32
#include <fcntl.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>
#endif

#define FOREIGN_FOLDER "musique d'\xC3\xA9t\xC3\xA9"
#define FOREIGN_NAME   "\xE6\xA3\xAE \xF0\x9F\x8E\xB5.txt"

static Arena arena;

static void begin(void)
{
    arena = (Arena){.allocator = system_allocator()};
}

static void end(void)
{
    arena_free(&arena);
}

START_TEST(paths_are_joined_and_simplified)
{
    static const char *const cases[][3] = {
        {"a", "b.ogg", "a/b.ogg"},
        {".", "b", "b"},
        {"", "b", "b"},
        {"a/", "./b//c/", "a/b/c"},
        {"a", "b\\c", "a/b/c"},
        {"a/b", "../c", "a/c"},
        {"a", "..", "."},
        {"a", "../../../c/../d", "../../d"},
        {"/", "../a", "/a"},
        {"/a", "..", "/"},
        {"a", "/b", "/b"},
        {"a", "C:\\b\\..\\..\\c", "C:/c"},
        {"a", "...", "a/..."},
        {"\\\\server\\share", "a", "//server/share/a"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        ck_assert_str_eq(path_join(&arena, cases[i][0], cases[i][1]), cases[i][2]);
    }
}
END_TEST

START_TEST(paths_come_apart)
{
    ck_assert_str_eq(path_folder(&arena, "a/b/c.ogg"), "a/b");
    ck_assert_str_eq(path_folder(&arena, "c.ogg"), ".");
    ck_assert_str_eq(path_folder(&arena, "/c.ogg"), "/");
    ck_assert_str_eq(path_folder(&arena, "C:\\c.ogg"), "C:\\");
    ck_assert_str_eq(path_name("a\\c.ogg"), "c.ogg");
    ck_assert(path_ends_with("c.OGG", ".ogg") && !path_ends_with("gg", ".ogg") && !path_ends_with("c.ogv", ".ogg"));
}
END_TEST

static ReadResult try_reading(const Files *files, const char *path, size_t limit, const char *expected)
{
    char *text = NULL;
    size_t size = 0;
    const ReadResult result = file_read_all(files, path, limit, &arena, &text, &size);
    if (result == READ_OK) {
        ck_assert_str_eq(text, expected);
        ck_assert_uint_eq(size, strlen(expected));
    }
    return result;
}

START_TEST(reading_says_why_it_failed)
{
    write_text("folder/five", "1\r\n45");
    write_text("empty", "");
    ck_assert(try_reading(system_files(), "folder/five", 5, "1\r\n45") == READ_OK);
    ck_assert(try_reading(system_files(), "empty", 5, "") == READ_OK);
    ck_assert(try_reading(system_files(), "folder/five", 4, "") == READ_TOO_LARGE);
    ck_assert(try_reading(system_files(), "folder", 5, "") == READ_IS_FOLDER);
    ck_assert(try_reading(system_files(), "absent", 5, "") == READ_MISSING);
}
END_TEST

static bool stat_while_empty(void *user, const char *path, segue_file_info *info)
{
    const bool found = system_files()->stat(user, path, info);
    info->size = 0;
    return found;
}

START_TEST(a_file_that_grows_while_it_is_read_is_not_cut_short)
{
    Files files = *system_files();
    files.stat = stat_while_empty;
    write_text("file", "0123456789");
    ck_assert(try_reading(&files, "file", 10, "0123456789") == READ_OK);
    ck_assert(try_reading(&files, "file", 9, "") == READ_TOO_LARGE);
}
END_TEST

static void append_name(void *context, const char *name)
{
    char **names = context;
    *names = arena_format(&arena, "%s%s|", *names ? *names : "", name);
}

static const char *listing(const char *folder)
{
    char *names = NULL;
    ck_assert(system_files()->list(NULL, folder, append_name, &names));
    return names ? names : "";
}

static bool save(const char *path, const char *text)
{
    FileWriter *writer = file_writer_open(system_allocator(), path);
    if (!writer) {
        return false;
    }
    file_writer_write(writer, text, strlen(text));
    return file_writer_commit(writer);
}

START_TEST(names_beyond_ascii_are_written_listed_and_read)
{
    write_text(FOREIGN_FOLDER "/" FOREIGN_NAME, "old");
    ck_assert(save(FOREIGN_FOLDER "/" FOREIGN_NAME, "new"));
    ck_assert_str_eq(listing("."), FOREIGN_FOLDER "|");
    ck_assert_str_eq(listing(FOREIGN_FOLDER), FOREIGN_NAME "|");
    ck_assert_str_eq(read_file(FOREIGN_FOLDER "/" FOREIGN_NAME, NULL), "new");
}
END_TEST

START_TEST(the_old_file_stays_until_the_commit)
{
    write_text("file", "old");
    FileWriter *writer = file_writer_open(system_allocator(), "file");
    ck_assert(file_writer_write(writer, "new", 3));
    ck_assert_str_eq(read_file("file", NULL), "old");
    file_writer_discard(writer);
    ck_assert_str_eq(read_file("file", NULL), "old");
    ck_assert_str_eq(listing("."), "file|");
}
END_TEST

START_TEST(a_folder_or_a_missing_one_cannot_be_saved_to)
{
    write_text("folder/file", "");
    ck_assert(!save("folder", "text") && !save("absent/file", "text"));
    ck_assert_str_eq(listing("."), "folder|");
}
END_TEST

static uint64_t stamp_of(const char *path)
{
    segue_file_info info;
    ck_assert(system_files()->stat(NULL, path, &info));
    return info.stamp;
}

START_TEST(the_stamp_changes_when_a_file_is_replaced_by_one_of_the_same_size)
{
    ck_assert(save("file", "one"));
    const uint64_t before = stamp_of("file");
    ck_assert(stamp_of("file") == before);
    ck_assert(save("file", "two"));
    ck_assert(stamp_of("file") != before);
}
END_TEST

START_TEST(a_file_that_is_being_read_can_be_replaced)
{
    write_text("file", "old");
    const Files *files = system_files();
    void *file = files->open(NULL, "file");
    ck_assert(save("file", "new"));
    char text[8] = {0};
    ck_assert_int_eq(files->read(NULL, file, 1, text, sizeof text), 2);
    ck_assert_str_eq(text, "ld");
    ck_assert_int_eq(files->read(NULL, file, UINT64_C(1) << 33U, text, sizeof text), 0);
    files->close(NULL, file);
    ck_assert_str_eq(read_file("file", NULL), "new");
}
END_TEST

START_TEST(a_file_is_the_same_by_any_path_and_its_copy_is_not)
{
    write_text("a/file", "text");
    write_text("a/copy", "text");
    ck_assert(file_is_same("a/file", "./a/../a/file"));
    ck_assert(!file_is_same("a/file", "a/copy") && !file_is_same("a", "a") && !file_is_same("absent", "absent"));
}
END_TEST

START_TEST(a_path_may_pass_260_characters)
{
    const char *path = arena_format(&arena, "%0200d/%0200d", 1, 2);
    write_text(path, "old");
    ck_assert(save(path, "new"));
    ck_assert_str_eq(read_file(path, NULL), "new");
}
END_TEST

#ifndef _WIN32
START_TEST(saving_follows_a_link_and_keeps_permissions)
{
    write_text("real/file", "old");
    ck_assert(chmod("real/file", 0660) == 0 && symlink("file", "real/link") == 0 && symlink("real/link", "link") == 0);
    ck_assert(save("link", "new"));
    struct stat status;
    ck_assert(lstat("link", &status) == 0 && S_ISLNK(status.st_mode));
    ck_assert(stat("real/file", &status) == 0 && (status.st_mode & 0777) == 0660);
    ck_assert_str_eq(read_file("real/file", NULL), "new");
}
END_TEST

START_TEST(a_write_that_fails_leaves_the_old_file_and_nothing_else)
{
    write_text("file", "old");
    struct rlimit before;
    ck_assert(getrlimit(RLIMIT_FSIZE, &before) == 0 && signal(SIGXFSZ, SIG_IGN) != SIG_ERR);
    const char *text = memset(scratch_alloc(100001, 1), 'x', 100000);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){50000, before.rlim_max});
    const bool saved = save("file", text);
    setrlimit(RLIMIT_FSIZE, &before);
    ck_assert(!saved);
    ck_assert_str_eq(read_file("file", NULL), "old");
    ck_assert_str_eq(listing("."), "file|");
}
END_TEST

START_TEST(a_log_that_standard_output_leads_to_is_added_to)
{
    write_text("log.txt", "earlier\n");
    const int output = dup(STDOUT_FILENO);
    const int log = open("log.txt", O_WRONLY | O_APPEND | O_CLOEXEC);
    ck_assert_int_eq(dup2(log, STDOUT_FILENO), STDOUT_FILENO);
    FileWriter *writer = file_writer_open(system_allocator(), "/dev/stdout");
    const bool written = writer && file_writer_write(writer, "later\n", 6) && file_writer_commit(writer);
    dup2(output, STDOUT_FILENO);
    close(output);
    close(log);
    ck_assert(written);
    ck_assert_str_eq(read_file("log.txt", NULL), "earlier\nlater\n");
}
END_TEST

START_TEST(a_pipe_does_not_hang_a_read)
{
    ck_assert_int_eq(mkfifo("pipe", 0600), 0);
    ck_assert(try_reading(system_files(), "pipe", 100, "") == READ_FAILED);
}
END_TEST
#endif

Suite *test_suite(void)
{
    Suite *suite = suite_create("files");
    TCase *tests = add_case(suite, "files");
    tcase_add_checked_fixture(tests, begin, end);
    tcase_add_test(tests, paths_are_joined_and_simplified);
    tcase_add_test(tests, paths_come_apart);
    tcase_add_test(tests, reading_says_why_it_failed);
    tcase_add_test(tests, a_file_that_grows_while_it_is_read_is_not_cut_short);
    tcase_add_test(tests, names_beyond_ascii_are_written_listed_and_read);
    tcase_add_test(tests, the_old_file_stays_until_the_commit);
    tcase_add_test(tests, a_folder_or_a_missing_one_cannot_be_saved_to);
    tcase_add_test(tests, the_stamp_changes_when_a_file_is_replaced_by_one_of_the_same_size);
    tcase_add_test(tests, a_file_that_is_being_read_can_be_replaced);
    tcase_add_test(tests, a_file_is_the_same_by_any_path_and_its_copy_is_not);
    tcase_add_test(tests, a_path_may_pass_260_characters);
#ifndef _WIN32
    tcase_add_test(tests, saving_follows_a_link_and_keeps_permissions);
    tcase_add_test(tests, a_write_that_fails_leaves_the_old_file_and_nothing_else);
    tcase_add_test(tests, a_log_that_standard_output_leads_to_is_added_to);
    tcase_add_test(tests, a_pipe_does_not_hang_a_read);
#endif
    return suite;
}
