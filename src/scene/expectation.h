/* Expectations: what an `expect` line can ask, as one table of probes. */
#pragma once

#include "scene/bounds.h"
#include "scene/scene.h"

/* What follows a probe's words. */
typedef enum {
    SUBJECT_NONE,
    SUBJECT_NAME,
    SUBJECT_ANY_NAME, /* a name, or nothing for all */
    SUBJECT_IS_NAME,  /* `is`, and the rest of the line */
    SUBJECT_TEXT,
    SUBJECT_TONE,
} Subject;

/* What else a probe takes, and what it needs to be judged. */
enum {
    TAKES_WHICH = 1U << 0U,
    TAKES_SPAN = 1U << 1U,
    TAKES_WINDOW = 1U << 2U, /* a span of at most LONGEST_WINDOW, and USUAL_WINDOW unless given */
    TAKES_LENGTH = 1U << 3U,
    TAKES_CHOICE = 1U << 4U,
    TAKES_LABEL = 1U << 5U,
    TAKES_TEST = 1U << 6U,
    NEEDS_TEST = 1U << 7U | TAKES_TEST,
    FROM_SAMPLES = 1U << 8U,
    FROM_NOTICES = 1U << 9U,
    FROM_LIMITER = 1U << 10U,
};

#define USUAL_WINDOW   (TICKS_PER_SECOND / 10)
#define LONGEST_WINDOW (10 * TICKS_PER_SECOND)
#define FINDING_SIZE   200

/* With no test, an expectation holds if the value is above zero. A value of NaN fails it, with or without `not`. */
typedef struct {
    double value;
    char text[FINDING_SIZE]; /* follows "but found"; if empty, the value is shown */
} Finding;

typedef struct Expectation Expectation;
typedef struct Witness Witness;

typedef struct {
    const char *words;
    const char *usage; /* what follows the words */
    Subject subject;
    KindSet names; /* what its name must be; 0 if it is no definition of the config */
    unsigned traits;
    Scale scale;
    Finding (*measure)(const Witness *witness, const Expectation *expectation);
    int variant; /* tells apart the probes that share a `measure` */
} Probe;

typedef enum { EAR_LEFT, EAR_RIGHT, EAR_LOUDER } Ear;

struct Expectation {
    const Probe *probe;
    Word name, emitter, file, choice; /* the text of those not given is null */
    uint32_t label;
    Place place; /* what follows `expect` */
    Bounds bounds;
    Ticks since, until, length;
    double hertz;
    Ear ear;
    bool negated, reversed, has_span;
};

static inline bool line_expects(const SceneLine *line, unsigned traits)
{
    return line->verb->kind == LINE_EXPECT && line->expectation->probe->traits & traits;
}

/* Null past the last. A probe comes before any whose words its own begin with. */
const Probe *probe_at(size_t index);

/* Reads what follows `expect`, inside the scene's guard. */
const Expectation *expectation_read(Scene *scene, Scanner *scanner);

/* Whether it holds. `found` is filled in either way. */
bool expectation_judge(const Expectation *expectation, const Witness *witness, char found[FINDING_SIZE]);

Finding finding_of(double value, const char *format, ...) PRINTF_LIKE(2, 3);
