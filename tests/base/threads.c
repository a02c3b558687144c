/* Hand-overs between threads. */
#include "base/draw.h"
#include "base/latest.h"
#include "base/ring.h"
#include "base/thread.h"
#include "support/support.h"

#define RECORDS 20000U

static Ring ring;

static void begin(void)
{
    ck_assert(ring_init(&ring, system_allocator(), 10000));
}

static void end(void)
{
    ring_free(&ring, system_allocator());
}

START_TEST(records_are_unseen_until_published)
{
    *(int *)ring_stage(&ring, sizeof(int)) = 1;
    ck_assert_ptr_nonnull(ring_stage(&ring, 0));
    ck_assert_ptr_null(ring_peek(&ring));
    ring_publish(&ring);
    ck_assert_int_eq(*(int *)ring_peek(&ring), 1);
    ring_pop(&ring);
    ck_assert_ptr_nonnull(ring_peek(&ring));
    ring_pop(&ring);
    ck_assert_ptr_null(ring_peek(&ring));
    ck_assert_ptr_null(ring_stage(&ring, SIZE_MAX));
}
END_TEST

START_TEST(what_the_room_promises_fits)
{
    size_t staged = 0;
    size_t refused = 0;
    for (uint32_t round = 0; round < 5000; round++) {
        for (size_t room = ring_room(&ring);; staged++) {
            const size_t size = draw_below(draw_with(round, staged), 4097);
            if (ring_cost(size) > room) {
                break;
            }
            room -= ring_cost(size);
            refused += ring_stage(&ring, size) == NULL;
        }
        ring_publish(&ring);
        for (uint32_t i = 0; i < round % 6 && ring_peek(&ring); i++) {
            ring_pop(&ring);
        }
    }
    ck_assert_uint_gt(staged, 5000);
    ck_assert_uint_eq(refused, 0);
}
END_TEST

static size_t words_in(uint64_t record)
{
    return 1 + draw_below(draw_with(5, record), 40);
}

static void write_records(void *context)
{
    (void)context;
    for (uint64_t record = 0; record < RECORDS;) {
        uint64_t *words = ring_stage(&ring, words_in(record) * sizeof *words);
        if (!words) {
            thread_sleep(10);
            continue;
        }
        words[0] = words[words_in(record) - 1] = record;
        ring_publish(&ring);
        record++;
    }
}

START_TEST(records_cross_threads_whole_and_in_order)
{
    Thread writer;
    ck_assert(thread_start(&writer, write_records, NULL));
    size_t faults = 0;
    for (uint64_t record = 0; record < RECORDS;) {
        const uint64_t *words = ring_peek(&ring);
        if (!words) {
            thread_sleep(10);
            continue;
        }
        faults += words[0] != record || words[words_in(record) - 1] != record;
        ring_pop(&ring);
        record++;
    }
    thread_join(&writer);
    ck_assert_uint_eq(faults, 0);
}
END_TEST

typedef struct {
    Latest latest;
    uint32_t copies[3][2];
} Pairs;

static void publish_pairs(void *context)
{
    Pairs *pairs = context;
    for (uint32_t value = 1; value <= RECORDS; value++) {
        pairs->copies[pairs->latest.writing][0] = pairs->copies[pairs->latest.writing][1] = value;
        latest_publish(&pairs->latest);
        if (value % 500 == 0) {
            thread_sleep(10);
        }
    }
}

START_TEST(the_latest_copy_is_whole_and_never_older)
{
    Pairs pairs = {0};
    latest_init(&pairs.latest);
    Thread writer;
    ck_assert(thread_start(&writer, publish_pairs, &pairs));
    size_t faults = 0;
    for (uint32_t seen = 0; seen < RECORDS; thread_sleep(1)) {
        const uint32_t *pair = pairs.copies[latest_take(&pairs.latest)];
        faults += pair[0] != pair[1] || pair[0] < seen;
        seen = pair[0];
    }
    thread_join(&writer);
    ck_assert_uint_eq(faults, 0);
    ck_assert_uint_eq(pairs.copies[latest_take(&pairs.latest)][0], RECORDS);
}
END_TEST

typedef struct {
    Bell bell;
    Mutex mutex;
    uintptr_t identity;
} Meeting;

static void ring_twice(void *context)
{
    Meeting *meeting = context;
    mutex_lock(&meeting->mutex);
    meeting->identity = thread_identity();
    mutex_unlock(&meeting->mutex);
    bell_ring(&meeting->bell);
    bell_ring(&meeting->bell);
}

START_TEST(a_bell_ends_a_wait_that_would_outlast_the_test)
{
    Meeting meeting = {0};
    ck_assert(bell_init(&meeting.bell) && mutex_init(&meeting.mutex));
    bell_wait(&meeting.bell, 1);
    Thread ringer = {0};
    thread_join(&ringer);
    ck_assert(thread_start(&ringer, ring_twice, &meeting));
    bell_wait(&meeting.bell, 1000000);
    mutex_lock(&meeting.mutex);
    ck_assert(meeting.identity != 0 && meeting.identity != thread_identity());
    mutex_unlock(&meeting.mutex);
    thread_join(&ringer);
    bell_destroy(&meeting.bell);
    mutex_destroy(&meeting.mutex);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("threads");
    TCase *tests = add_case(suite, "threads");
    tcase_add_checked_fixture(tests, begin, end);
    tcase_add_test(tests, records_are_unseen_until_published);
    tcase_add_test(tests, what_the_room_promises_fits);
    tcase_add_test(tests, records_cross_threads_whole_and_in_order);
    tcase_add_test(tests, the_latest_copy_is_whole_and_never_older);
    tcase_add_test(tests, a_bell_ends_a_wait_that_would_outlast_the_test);
    return suite;
}
