/* Reads standard input on a thread, which is the one way to do so without waiting that works on every system. */
#include "cli/line_input.h"

#include "base/thread.h"
#include "scene/scene_text.h"

#include <errno.h>
#include <unistd.h>

#define CHUNK_SIZE      4096U
#define LONGEST_WAIT_MS 1000U

/* Static, because the thread may still be blocked in a read when the command ends. */
static struct {
    Thread thread;
    Bell emptied;
    char chunk[CHUNK_SIZE];
    atomic_size_t size; /* the thread fills the chunk only while this is 0 */
    atomic_bool closed;
    size_t taken;
    SceneText line;
    bool after_return;
} input;

static void read_chunks(void *unused)
{
    (void)unused;
    for (;;) {
        const ssize_t size = read(STDIN_FILENO, input.chunk, CHUNK_SIZE);
        if (size == 0 || (size < 0 && errno != EINTR)) {
            input.closed = true;
            return;
        }
        input.size = size < 0 ? 0 : (size_t)size;
        while (input.size > 0) {
            bell_wait(&input.emptied, LONGEST_WAIT_MS);
        }
    }
}

bool line_input_start(void)
{
    input.line.allocator = system_allocator();
    return bell_init(&input.emptied) && thread_start(&input.thread, read_chunks, NULL);
}

static char take_byte(void)
{
    const char byte = input.chunk[input.taken++];
    if (input.taken == input.size) {
        input.taken = 0;
        input.size = 0;
        bell_ring(&input.emptied);
    }
    return byte;
}

static const char *hand_over(void)
{
    scene_text_add(&input.line, "", 1);
    input.line.size = 0;
    const bool whole = !input.line.failed;
    input.line.failed = false;
    return whole ? input.line.bytes : "";
}

const char *line_input_next(void)
{
    const bool was_closed = input.closed;
    while (input.size > 0) {
        const char byte = take_byte();
        const bool completes_ending = byte == '\n' && input.after_return;
        input.after_return = byte == '\r';
        if (byte != '\n' && byte != '\r') {
            scene_text_add(&input.line, &byte, 1);
        } else if (!completes_ending) {
            return hand_over();
        }
    }
    return was_closed && input.line.size > 0 ? hand_over() : NULL;
}

bool line_input_ended(void)
{
    return input.closed && input.line.size == 0;
}

void line_input_stop(void)
{
    if (input.closed) {
        thread_join(&input.thread);
    }
    scene_text_free(&input.line);
}
