/* The player's INI file. */
#include "engine/settings_file.h"
#include "reading.h"

#include <stdio.h>
#include <string.h>

#define TEN_TIMES(text) text text text text text text text text text text
#define LONG_TEXT       TEN_TIMES(TEN_TIMES("a=b"))

/* The settings go where the tree would. */
static void read_settings(void *context)
{
    Loaded *loaded = context;
    const Settings settings = settings_read(system_files(), "s.ini", &loaded->arena, &loaded->diagnostics);
    char *out = loaded->tree + snprintf(loaded->tree, REPORT_SIZE, "%s", settings.damaged ? "damaged" : "");
    for (const Setting *setting = settings.items; setting && setting < settings.items + settings.count; setting++) {
        const size_t room = REPORT_SIZE - (size_t)(out - loaded->tree);
        if (setting->kind == SETTING_PARAMETER) {
            out += snprintf(out, room, "%s=%s;", setting->name, setting->text);
        } else if (setting->kind == SETTING_MUTE) {
            out += snprintf(out, room, "%s %s;", setting->name, setting->muted ? "muted" : "heard");
        } else {
            out += snprintf(out, room, "%s %.2f;", setting->name, (double)setting->volume);
        }
    }
}

static Loaded *read_back(void)
{
    Loaded *loaded = loaded_new();
    ck_assert(guard_run(&loaded->guard, read_settings, loaded));
    gather_diagnostics(loaded);
    return loaded;
}

static const Example files[] = {
    {.text = "[volume]\nmusic = 50%\n[mute]\nheart = yes\n[parameters]\nmode = arcade",
     .tree = "music 0.50;heart muted;mode=arcade;"},
    {.text = "\xEF\xBB\xBF[ Volume ]\r\na=-20dB # quiet\r\n  b: 1 ; full\r", .tree = "a 0.10;b 1.00;"},
    {.text = "[mute]\n; " LONG_TEXT "\nui:click = off\n\"a = b\" = on\n", .tree = "ui:click heard;a = b muted;"},
    {.text = "version = 2\n[video]\nfullscreen\nx = " LONG_TEXT "\n[volume]\na = 0", .tree = "a 0.00;"},
    {"[volume]\na = 50%\nb = 80\n", "damaged", "settings-damaged@3:1", "80%"},
    {"[volume]\na = 50%\n[mu", "damaged", "settings-damaged@3:1", NULL},
    {"[mute]\n" LONG_TEXT, "damaged", "settings-damaged@2:1", NULL},
    {"\xFF\xFE[", "damaged", "settings-damaged@0:0", "UTF-8"},
    {"[volumes]\na = 1", "", "settings-section@1:1", "[volume]"},
};

START_TEST(a_file_gives_its_settings_or_a_warning)
{
    check_loaded(read_back(), &(Example){.tree = ""});
    write_text("s.ini", files[_i].text);
    check_loaded(read_back(), &files[_i]);
}
END_TEST

static const Setting changes[] = {
    {.kind = SETTING_VOLUME, .name = "music", .volume = 0.29F},
    {.kind = SETTING_VOLUME, .name = "sfx", .volume = 1},
    {.kind = SETTING_MUTE, .name = "[a] = b ; c", .muted = true},
};

static segue_result save(bool overwrite_damaged)
{
    return settings_write(system_allocator(), "s.ini", changes, COUNT_OF(changes), overwrite_damaged);
}

START_TEST(writing_keeps_comments_foreign_lines_and_line_endings)
{
    write_text("s.ini", "\xEF\xBB\xBF; mine\r\n[Volume]\r\n  Music=1 ; loud\r\nui = 5%\r\n\r\n[video]\r\nmusic = on");
    ck_assert_int_eq(save(false), SEGUE_OK);
    ck_assert_str_eq(read_file("s.ini", NULL),
                     "\xEF\xBB\xBF; mine\r\n[Volume]\r\n  Music=29% ; loud\r\nui = 5%\r\nsfx = 100%\r\n\r\n"
                     "[video]\r\nmusic = on\r\n[mute]\r\n\"[a] = b ; c\" = yes\r\n");
}
END_TEST

START_TEST(what_is_written_reads_back)
{
    ck_assert_int_eq(save(false), SEGUE_OK);
    ck_assert_int_eq(save(false), SEGUE_OK);
    check_loaded(read_back(), &(Example){.tree = "music 0.29;sfx 1.00;[a] = b ; c muted;"});
    const Setting two_lines = {.kind = SETTING_PARAMETER, .name = "a", .text = "b\n[volume]"};
    ck_assert_int_eq(settings_write(system_allocator(), "s.ini", &two_lines, 1, true), SEGUE_ERROR_ARGUMENT);
}
END_TEST

START_TEST(a_damaged_file_is_overwritten_only_when_asked)
{
    write_text("s.ini", "[volume]\nui = loud\n");
    ck_assert_int_eq(save(false), SEGUE_ERROR_DAMAGED);
    ck_assert_str_eq(read_file("s.ini", NULL), "[volume]\nui = loud\n");
    ck_assert_int_eq(save(true), SEGUE_OK);
    ck_assert_ptr_nonnull(strstr(read_file("s.ini", NULL), "; ui = loud\n"));
    check_loaded(read_back(), &(Example){.tree = "music 0.29;sfx 1.00;[a] = b ; c muted;"});
}
END_TEST

START_TEST(a_write_without_memory_leaves_the_old_file)
{
    write_text("s.ini", "[volume]\n");
    for (size_t fail_at = 1;; fail_at++) {
        CountingAllocator counting;
        counting_allocator_init(&counting);
        counting.fail_at = fail_at;
        const segue_result result = settings_write(&counting.allocator, "s.ini", changes, COUNT_OF(changes), false);
        ck_assert_uint_eq(counting.live_blocks, 0);
        if (result == SEGUE_OK) {
            ck_assert_uint_gt(fail_at, 1);
            break;
        }
        ck_assert_str_eq(read_file("s.ini", NULL), "[volume]\n");
    }
}
END_TEST

void add_settings_tests(Suite *suite)
{
    TCase *tests = add_case(suite, "settings");
    tcase_add_loop_test(tests, a_file_gives_its_settings_or_a_warning, 0, COUNT(files));
    tcase_add_test(tests, writing_keeps_comments_foreign_lines_and_line_endings);
    tcase_add_test(tests, what_is_written_reads_back);
    tcase_add_test(tests, a_damaged_file_is_overwritten_only_when_asked);
    tcase_add_test(tests, a_write_without_memory_leaves_the_old_file);
}
