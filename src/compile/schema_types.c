/* What keys can take: units, ranges and words. */
#include "compile/schema.h"

static const Word order_words[] = {
    {"shuffle", ORDER_SHUFFLE}, {"random", ORDER_RANDOM}, {"sequence", ORDER_SEQUENCE}, {0}};
static const Word side_words[] = {{"both", SIDE_BOTH}, {"left", SIDE_LEFT}, {"right", SIDE_RIGHT}, {0}};
static const Word space_words[] = {{"2D", SPACE_2D}, {"3D", SPACE_3D}, {0}};
static const Word full_words[] = {{"steal oldest", FULL_STEAL_OLDEST},
                                  {"steal quietest", FULL_STEAL_QUIETEST},
                                  {"drop", FULL_DROP},
                                  {"queue", FULL_QUEUE},
                                  {0}};
static const Word tune_words[] = {
    {"no", TUNE_NO}, {"nearest", TUNE_NEAREST}, {"random", TUNE_RANDOM}, {"shuffle", TUNE_SHUFFLE}, {0}};
static const Word resume_words[] = {{"no", RESUME_NO}, {"yes", RESUME_YES}, {"running", RESUME_RUNNING}, {0}};
static const Word effect_words[] = {{"none", EFFECT_NONE}, {"reverb", EFFECT_REVERB}, {"echo", EFFECT_ECHO}, {0}};
static const Word mode_words[] = {
    {"location", FIELD_LOCATION}, {"direction", FIELD_DIRECTION}, {"density", FIELD_DENSITY}, {0}};

const Word at_words[] = {{"now", AT_NOW},       {"beat", AT_BEATS}, {"bar", AT_BARS},
                         {"marker", AT_MARKER}, {"end", AT_END},    {0}};
const Word enter_words[] = {
    {"start", ENTER_START}, {"same time", ENTER_SAME_TIME}, {"resume", ENTER_RESUME}, {"random", ENTER_RANDOM}, {0}};

const Scale scales[] = {
    {"major", "024579b"},
    {"minor", "023578a"},
    {"natural minor", "023578a"},
    {"harmonic minor", "023578b"},
    {"melodic minor", "023579b"},
    {"ionian", "024579b"},
    {"dorian", "023579a"},
    {"phrygian", "013578a"},
    {"lydian", "024679b"},
    {"mixolydian", "024579a"},
    {"aeolian", "023578a"},
    {"locrian", "013568a"},
    {"pentatonic", "02479"},
    {"major pentatonic", "02479"},
    {"minor pentatonic", "0357a"},
    {"blues", "03567a"},
    {"whole tone", "02468a"},
    {"chromatic", "0123456789ab"},
    {0},
};

#define NUMBER(of_kind, of_measure, words, low, high)                                                                  \
    .kind = (of_kind), .measure = (of_measure), .text = (words), .least = (low), .most = (high)
#define VARYING(of_measure, words, low, high) NUMBER(KIND_VALUE, of_measure, words, low, high), .varies = true

#define SOUNDS (ACCEPTS(PLAY_SOUND) | ACCEPTS(PLAY_ROUTE))
#define PIECES (ACCEPTS(PLAY_SONG) | ACCEPTS(PLAY_VIBE))
#define MUSIC  (PIECES | ACCEPTS(PLAY_PLAYLIST))

const KeyType key_types[TYPE_COUNT] = {
    [TYPE_VOLUME] = {VARYING(MEASURE_VOLUME, "a volume", "0%", "+24dB")},
    [TYPE_PITCH] = {VARYING(MEASURE_PITCH, "a pitch", "-36st", "+36st")},
    [TYPE_PAN] = {VARYING(MEASURE_NUMBER, "a number", "-1", "1")},
    [TYPE_LOW_PASS] = {VARYING(MEASURE_LOW_PASS, "a frequency", "10Hz", "96kHz")},
    [TYPE_HIGH_PASS] = {VARYING(MEASURE_HIGH_PASS, "a frequency", "0Hz", "20kHz")},
    [TYPE_CHANCE] = {VARYING(MEASURE_CHANCE, "a chance", "0%", "100%")},
    [TYPE_AMOUNT] = {VARYING(MEASURE_CHANCE, "a share", "0%", "100%")},
    [TYPE_TIME] = {VARYING(MEASURE_TIME, "a time", "0s", "24h")},
    [TYPE_PERIOD] = {VARYING(MEASURE_TIME, "a time", "5ms", "24h")},
    [TYPE_POSITION] = {NUMBER(KIND_VALUE, MEASURE_TIME, "a time", "0s", "24h")},
    [TYPE_FILE_POSITION] = {NUMBER(KIND_VALUE, MEASURE_FILE_TIME, "seconds or frames", "0s", "24h")},
    [TYPE_DISTANCE] = {VARYING(MEASURE_PLAIN, "a distance", "0", "1000000000")},
    [TYPE_HEIGHT] = {VARYING(MEASURE_PLAIN, "a distance", "-1000000000", "1000000000")},
    [TYPE_ARC] = {VARYING(MEASURE_PLAIN, "degrees", "0", "360")},
    [TYPE_TIMES] = {VARYING(MEASURE_COUNT, "a count", "1", "1000000")},
    [TYPE_COPIES] = {VARYING(MEASURE_COUNT, "a count", "1", "8192")},
    [TYPE_PER_LETTER] = {VARYING(MEASURE_NUMBER, "a number", "0.01", "16")},
    [TYPE_LAYER_COUNT] = {VARYING(MEASURE_COUNT, "a count", "1", "8")},
    [TYPE_NUMBER] = {VARYING(MEASURE_NUMBER, "a number", "-1e30", "1e30")},
    [TYPE_SCALE] = {VARYING(MEASURE_FACTOR, "a number", "-1000000", "1000000")},
    [TYPE_WEIGHT] = {VARYING(MEASURE_NUMBER, "a number", "0", "1000000")},
    [TYPE_GAIN] = {NUMBER(KIND_FLOAT, MEASURE_VOLUME, "a volume", "0%", "+24dB")},
    [TYPE_DUCK] = {NUMBER(KIND_FLOAT, MEASURE_VOLUME, "a volume", "0%", "0dB")},
    [TYPE_SHARE] = {NUMBER(KIND_FLOAT, MEASURE_SHARE, "a share", "0%", "100%")},
    [TYPE_FEEDBACK] = {NUMBER(KIND_FLOAT, MEASURE_VOLUME, "a volume", "0%", "99%")},
    [TYPE_RADIUS] = {NUMBER(KIND_FLOAT, MEASURE_PLAIN, "a distance", "0", "1000000000")},
    [TYPE_FULL_AT] = {NUMBER(KIND_FLOAT, MEASURE_PLAIN, "a number", "1", "1000000000")},
    [TYPE_DECAY] = {NUMBER(KIND_FLOAT, MEASURE_SECONDS, "seconds", "50ms", "120s")},
    [TYPE_PRE_DELAY] = {NUMBER(KIND_FLOAT, MEASURE_SECONDS, "seconds", "0s", "250ms")},
    [TYPE_ECHO_TIME] = {NUMBER(KIND_FLOAT, MEASURE_SECONDS, "seconds", "5ms", "4s")},
    [TYPE_NOISE] = {NUMBER(KIND_DOUBLE, MEASURE_RATE, "a frequency", "0.00001Hz", "100Hz")},
    [TYPE_TEMPO] = {NUMBER(KIND_DOUBLE, MEASURE_PLAIN, "beats a minute", "1", "2000")},
    [TYPE_SECONDS] = {NUMBER(KIND_TICKS, MEASURE_SECONDS, "seconds", "0s", "24h")},
    [TYPE_LIMIT] = {NUMBER(KIND_INTEGER, MEASURE_COUNT, "a count", "1", "65535")},
    [TYPE_VOICES] = {NUMBER(KIND_INTEGER, MEASURE_COUNT, "a count", "1", "2048")},
    [TYPE_PRIORITY] = {NUMBER(KIND_INTEGER, MEASURE_COUNT, "a whole number", "-1000000", "1000000")},
    [TYPE_RANGE] = {NUMBER(KIND_PAIR, MEASURE_NUMBER, "two numbers", "-1e30", "1e30")},
    [TYPE_DUCK_TIME] = {NUMBER(KIND_PAIR, MEASURE_SECONDS, "one or two times in seconds", "0s", "60s")},
    [TYPE_FLAG] = {.kind = KIND_FLAG, .text = "yes or no"},
    [TYPE_ORDER] = {.kind = KIND_WORD, .words = order_words},
    [TYPE_SIDE] = {.kind = KIND_WORD, .words = side_words},
    [TYPE_SPACE] = {.kind = KIND_WORD, .words = space_words},
    [TYPE_WHEN_FULL] = {.kind = KIND_WORD, .words = full_words},
    [TYPE_TUNE] = {.kind = KIND_WORD, .words = tune_words},
    [TYPE_RESUME] = {.kind = KIND_WORD, .words = resume_words},
    [TYPE_EFFECT] = {.kind = KIND_WORD, .words = effect_words},
    [TYPE_MODE] = {.kind = KIND_WORD, .words = mode_words},
    [TYPE_TEXT] = {.kind = KIND_TEXT, .text = "text"},
    [TYPE_CONDITION] = {.kind = KIND_CONDITION, .text = "a condition"},
    [TYPE_INPUT] = {.kind = KIND_INPUT, .text = "a parameter"},
    [TYPE_AT] = {.kind = KIND_AT, .text = "now, beat, bar, a number of beats or bars, marker or end"},
    [TYPE_HARMONY] = {.kind = KIND_HARMONY, .text = "a harmony"},
    [TYPE_NOTE] = {.kind = KIND_NOTE, .text = "a note and its octave, or a frequency"},
    [TYPE_FILES] = {.kind = KIND_FILES, .text = "files"},
    [TYPE_BUS] = {.kind = KIND_BUS, .text = "a bus"},
    [TYPE_FIELD] = {.kind = KIND_FIELD, .text = "a field"},
    [TYPE_ROUTED] = {.kind = KIND_PLAYABLE,
                     .text = "a sound, route, vibe or none",
                     .accepts = SOUNDS | ACCEPTS(PLAY_VIBE) | ACCEPTS_NONE},
    [TYPE_SOUND] = {.kind = KIND_PLAYABLE, .text = "a sound, route or none", .accepts = SOUNDS | ACCEPTS_NONE},
    [TYPE_BRIDGE] = {.kind = KIND_PLAYABLE,
                     .text = "a song, sound or none",
                     .accepts = ACCEPTS(PLAY_SONG) | ACCEPTS(PLAY_SOUND) | ACCEPTS_NONE},
    [TYPE_MUSIC] = {.kind = KIND_TARGET, .text = "a song, vibe, playlist or none", .accepts = MUSIC | ACCEPTS_NONE},
    [TYPE_SONG] = {.kind = KIND_TARGET, .text = "a song", .accepts = ACCEPTS(PLAY_SONG)},
    [TYPE_SOUNDS] = {.kind = KIND_PLAYABLES, .text = "sounds and routes", .accepts = SOUNDS},
    [TYPE_MUSIC_LIST] = {.kind = KIND_PLAYABLES,
                         .text = "songs, vibes, playlists and none",
                         .accepts = MUSIC | ACCEPTS_NONE},
    [TYPE_PIECES] = {.kind = KIND_PLAYABLES, .text = "songs and vibes", .accepts = PIECES},
    [TYPE_VIBES] = {.kind = KIND_PLAYABLES, .text = "vibes", .accepts = ACCEPTS(PLAY_VIBE)},
    [TYPE_STOPPED] = {.kind = KIND_NODE, .text = "all, or sounds, routes and music", .accepts = SOUNDS | MUSIC},
    [TYPE_SENDS] = {.kind = KIND_SENDS, .text = "a volume for each bus"},
    [TYPE_BLOCK] = {.kind = KIND_BLOCK, .text = "a block"},
    [TYPE_OTHER] = {.kind = KIND_NODE},
};
