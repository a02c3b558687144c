/* Blocks, arenas, guards and maps. */
#include "base/draw.h"
#include "base/map.h"
#include "support/support.h"

static CountingAllocator counting;
static Guard guard;
static Arena arena;

static void begin(void)
{
    counting_allocator_init(&counting);
    arena = (Arena){.allocator = &counting.allocator, .guard = &guard};
}

static void expect_no_leak(void)
{
    arena_free(&arena);
    ck_assert_uint_eq(counting.live_blocks, 0);
}

START_TEST(blocks_are_aligned_to_a_cache_line)
{
    for (size_t size = 0; size < 200; size += 7) {
        void *block = memory_zeroed(&counting.allocator, size, 1);
        ck_assert_ptr_nonnull(block);
        ck_assert_uint_eq((uintptr_t)block % 64, 0);
        memory_free(&counting.allocator, block);
    }
}
END_TEST

START_TEST(a_size_that_overflows_is_refused)
{
    ck_assert_ptr_null(memory_alloc(&counting.allocator, SIZE_MAX / 2 + 2, 2));
    ck_assert_ptr_null(memory_alloc(&counting.allocator, SIZE_MAX - 8, 1));
    ck_assert_ptr_null(arena_alloc(&arena, SIZE_MAX / 2 + 2, 2));
    ck_assert_ptr_null(arena_alloc(&arena, SIZE_MAX - 8, 1));
    ck_assert_uint_eq(counting.calls, 0);
}
END_TEST

START_TEST(a_failed_reserve_keeps_the_items)
{
    size_t capacity = 0;
    int *items = memory_reserve(&counting.allocator, NULL, &capacity, 20, sizeof *items);
    items[19] = 7;
    counting.fail_at = 2;
    ck_assert_ptr_null(memory_reserve(&counting.allocator, items, &capacity, 21, sizeof *items));
    ck_assert_uint_eq(capacity, 20);
    items = memory_reserve(&counting.allocator, items, &capacity, 21, sizeof *items);
    ck_assert_uint_eq(capacity, 40);
    ck_assert_int_eq(items[19], 7);
    memory_free(&counting.allocator, items);
}
END_TEST

START_TEST(arena_blocks_are_zeroed_aligned_and_apart)
{
    size_t faults = 0;
    for (uint64_t i = 0; i < 3000; i++) {
        const size_t size = draw_below(draw_with(1, i), i % 100 == 0 ? 300000 : 200);
        unsigned char *bytes = arena_alloc(&arena, size, 1);
        faults += (uintptr_t)bytes % _Alignof(max_align_t);
        for (size_t j = 0; j < size; j++) {
            faults += bytes[j];
            bytes[j] = 1;
        }
    }
    ck_assert_uint_eq(faults, 0);
    ck_assert_uint_lt(counting.calls, 60);
}
END_TEST

START_TEST(an_array_grows_in_linear_space)
{
    uint32_t *items = NULL;
    for (uint32_t i = 0; i < 100000; i++) {
        items = arena_grow(&arena, items, i, sizeof *items);
        items[i] = i;
    }
    uint32_t intact = 0;
    while (intact < 100000 && items[intact] == intact) {
        intact++;
    }
    ck_assert_uint_eq(intact, 100000);
    ck_assert_uint_lt(counting.peak_bytes, 100000 * sizeof *items * 4);
}
END_TEST

static void allocate_for_ever(void *context)
{
    for (int *made = context; *made >= 0; ++*made) {
        arena_format(&arena, "%1000d", *made);
    }
}

static void hold_something_while_allocating(void *context)
{
    void *held = memory_alloc(&counting.allocator, 1, 1);
    const bool finished = guard_run(&guard, allocate_for_ever, context);
    memory_free(&counting.allocator, held);
    if (!finished) {
        guard_escape(&guard);
    }
    ck_abort_msg("the outer guard was not reached");
}

START_TEST(running_out_of_memory_returns_from_each_guard_in_turn)
{
    int made = 0;
    counting.fail_at = 4;
    ck_assert(!guard_run(&guard, hold_something_while_allocating, &made));
    ck_assert_int_gt(made, 0);
    counting.fail_at = counting.calls + 1;
    ck_assert_ptr_null(arena_alloc(&arena, 1000000, 1));
}
END_TEST

START_TEST(a_map_agrees_with_an_array)
{
    enum { KEYS = 300 };
    uint32_t expected[KEYS];
    memset(expected, 0xFF, sizeof expected);
    Map map = {0};
    size_t faults = 0;
    for (uint32_t step = 0; step < 100000; step++) {
        const uint32_t index = draw_below(draw_with(2, step), KEYS);
        const uint64_t key = (uint64_t)(index + 1) << (_i * 20);
        faults += map_get(&map, key) != expected[index];
        if (draw_share(draw_with(3, step)) < 0.4F) {
            map_remove(&map, key);
            expected[index] = MAP_ABSENT;
        } else {
            faults += !map_put(&map, &counting.allocator, key, step);
            expected[index] = step;
        }
    }
    ck_assert_uint_eq(faults, 0);
    ck_assert_uint_le(map.count, KEYS);
    map_clear(&map);
    ck_assert_uint_eq(map_get(&map, 1), MAP_ABSENT);
    map_free(&map, &counting.allocator);
}
END_TEST

START_TEST(a_map_that_cannot_grow_keeps_its_keys)
{
    Map map = {0};
    counting.fail_at = 2;
    uint32_t key = 1;
    while (map_put(&map, &counting.allocator, key, key)) {
        key++;
    }
    ck_assert_uint_eq(map_get(&map, key), MAP_ABSENT);
    ck_assert_uint_eq(map_get(&map, key - 1), key - 1);
    ck_assert(map_put(&map, &counting.allocator, 1, 9));
    ck_assert_msg(counting.calls == 2, "replacing a value allocated");
    map_free(&map, &counting.allocator);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("memory");
    TCase *tests = add_case(suite, "memory");
    tcase_add_checked_fixture(tests, begin, expect_no_leak);
    tcase_add_test(tests, blocks_are_aligned_to_a_cache_line);
    tcase_add_test(tests, a_size_that_overflows_is_refused);
    tcase_add_test(tests, a_failed_reserve_keeps_the_items);
    tcase_add_test(tests, arena_blocks_are_zeroed_aligned_and_apart);
    tcase_add_test(tests, an_array_grows_in_linear_space);
    tcase_add_test(tests, running_out_of_memory_returns_from_each_guard_in_turn);
    tcase_add_loop_test(tests, a_map_agrees_with_an_array, 0, 3);
    tcase_add_test(tests, a_map_that_cannot_grow_keeps_its_keys);
    return suite;
}
