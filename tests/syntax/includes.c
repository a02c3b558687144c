/* Include and Audio Folder. */
#include "reading.h"

#include <stdio.h>
#include <string.h>

START_TEST(included_files_stand_where_they_are_named_in_natural_order)
{
    write_text("songs/s10.segue", "ten = 1");
    write_text("songs/s2.segue", "two = 1\nInclude = ../mix.segue");
    write_text("songs/.s3.segue", "hidden = 1");
    write_text("mix.segue", "mix = 1");
    write_text("empty.segue", "");
    check_loaded(load_text("a.segue", "x = 1\ninclude = songs\\*.segue, ./mix.segue\nInclude = empty.segue\ny = 2"),
                 &(Example){.tree = "x=1;two=1;mix=1;ten=1;y=2;"});
}
END_TEST

START_TEST(a_file_counts_once_in_each_block)
{
    write_text("keys.segue", "k = 1");
    check_loaded(
        load_text("a.segue", "a { Include = keys.segue }; b { Include = keys.segue }; A { Include = keys.segue }"),
        &(Example){.tree = "a{k=1;}b{k=1;}A{}"});
}
END_TEST

START_TEST(a_cycle_is_an_error_but_a_pattern_may_match_its_own_file)
{
    write_text("b.segue", "b = 1\nInclude = a.segue");
    check_loaded(load_text("a.segue", "Include = b.segue"),
                 &(Example){.tree = "b=1;", .problems = "include-cycle@2:11 note@1:11"});
    write_text("b.segue", "b = 1");
    check_loaded(load_text("a.segue", "Include = *.segue"), &(Example){.tree = "b=1;"});
}
END_TEST

START_TEST(two_rows_of_one_name_may_include_the_same_file)
{
    write_text("keys.segue", "k = 1");
    check_loaded(load_text("a.segue", "S { r { row { Include = keys.segue }; row { Include = keys.segue } } }"),
                 &(Example){.tree = "S{r{row{k=1;}row{k=1;}}}"});
}
END_TEST

START_TEST(an_audio_folder_covers_its_whole_file_and_what_it_includes)
{
    write_text("game/parts/b.segue", "b = 1");
    write_text("game/parts/c.segue", "c = 1\nAudio Folder = own");
    const Node *node = load_text("game/a.segue", "a = 1\nInclude = parts/*.segue\naudio_folder = ..\\sfx")->root->first;
    ck_assert_str_eq(node->key_place.source->audio_folder, "sfx");
    ck_assert_str_eq(node->next->key_place.source->audio_folder, "sfx");
    ck_assert_str_eq(node->next->next->key_place.source->audio_folder, "game/parts/own");
    Loaded *overridden = loaded_new();
    overridden->context.audio_folder = "other";
    ck_assert_str_eq(load_with(overridden, "game/a.segue")->root->first->next->next->key_place.source->audio_folder,
                     "other");
    node = load_text("game/a.segue", "Include = parts/b.segue")->root->first;
    ck_assert_str_eq(node->key_place.source->audio_folder, "game/parts");
    check_loaded(load_text("a.segue", "Audio Folder = a\nAudio Folder = b"),
                 &(Example){.problems = "duplicate-key@2:1 note@1:1"});
}
END_TEST

START_TEST(a_stand_in_is_read_as_if_it_were_the_config)
{
    write_text("game/b.segue", "b = 1");
    write_text("edits/new.txt", "Include = b.segue");
    Loaded *loaded = loaded_new();
    loaded->context.stand_in = "edits/new.txt";
    check_loaded(load_with(loaded, "game/a.segue"), &(Example){.tree = "b=1;"});
    check_loaded(load("game/a.segue"), &(Example){.problems = "missing-file@0:0"});
}
END_TEST

START_TEST(running_out_of_memory_anywhere_leaks_nothing)
{
    char name[160];
    for (int i = 0; i < 200; i++) {
        (void)snprintf(name, sizeof name, "parts/%0100d.cfg", i);
        write_text(name, "sounds = { a = { files = [\"a\", \"b\"]; }; };");
    }
    write_text("t.csv", "Name,Files\na,b\n");
    write_text("a.segue", "Include = parts/*.cfg\nSounds { Table = t.csv }");
    CountingAllocator counting;
    size_t failures = 0;
    for (bool finished = false; !finished; failures++) {
        counting_allocator_init(&counting);
        counting.fail_at = failures + 1;
        Loaded *loaded = loaded_new();
        loaded->arena.allocator = &counting.allocator;
        finished = load_with(loaded, "a.segue")->root != NULL;
        arena_free(&loaded->arena);
        ck_assert_uint_eq(counting.live_blocks, 0);
    }
    ck_assert_uint_gt(failures, 3);
}
END_TEST

void add_include_tests(Suite *suite)
{
    TCase *tests = add_case(suite, "includes");
    tcase_add_test(tests, included_files_stand_where_they_are_named_in_natural_order);
    tcase_add_test(tests, a_file_counts_once_in_each_block);
    tcase_add_test(tests, a_cycle_is_an_error_but_a_pattern_may_match_its_own_file);
    tcase_add_test(tests, two_rows_of_one_name_may_include_the_same_file);
    tcase_add_test(tests, an_audio_folder_covers_its_whole_file_and_what_it_includes);
    tcase_add_test(tests, a_stand_in_is_read_as_if_it_were_the_config);
    tcase_add_test(tests, running_out_of_memory_anywhere_leaks_nothing);
}
