/* Open country: beds for areas and weather, loops for what the land is made of, and animals. */
#include "material.h"

#define BED    .layout = STEREO, .form = LOOP, .seconds = 10
#define SOURCE .form = LOOP, .seconds = 6
#define CALL   .takes = 2, .room = {1.2, 0.2}

/* clang-format off */
static const Effect effects[] = {
    {.name = "bed_lowlands", BED, .lufs = -33, .gestures = {
        {.source = NOISE, .hz = 380, .gust = 0.5},
        {.source = NOISE, .db = -13, .hz = 2600, .gust = 0.6},
        {.source = NOISE, .db = -14, .hz = 5200, .q = 16, .flutter_hz = 21, .flutter = 0.6}}},
    {.name = "bed_highlands", BED, .lufs = -31, .gestures = {
        {.source = NOISE, .hz = 240, .gust = 0.7},
        {.source = NOISE, .db = -3, .hz = 690, .q = 14, .gust = 0.8},
        {.source = NOISE, .db = -10, .hz = 1250, .q = 18, .gust = 0.7},
        {.source = NOISE, .db = -12, .hz = 3800, .gust = 0.3}}},
    {.name = "bed_rain", BED, .lufs = -29, .gestures = {
        {.source = NOISE, .hz = 2800, .q = 0.4, .gust = 0.15},
        {.source = CRACKLE, .db = -3, .hz = 1700, .density = 160},
        {.source = BUBBLES, .db = -12, .hz = 2000, .density = 25}}},
    {.name = "bed_storm", BED, .lufs = -26, .gestures = {
        {.source = NOISE, .hz = 2200, .q = 0.4, .gust = 0.4},
        {.source = NOISE, .db = 2, .hz = 130, .gust = 0.8},
        {.source = NOISE, .db = -3, .hz = 560, .q = 8, .gust = 1}}},
    {.name = "river", SOURCE, .lufs = -25, .gestures = {
        {.source = BUBBLES, .hz = 950, .density = 190},
        {.source = BUBBLES, .db = -6, .hz = 2300, .density = 240},
        {.source = NOISE, .db = -3, .hz = 1300, .q = 0.4}}},
    {.name = "sea", .form = LOOP, .seconds = 9, .lufs = -24, .gestures = {
        {.source = NOISE, .db = -6, .hz = 200, .gust = 0.4},
        {.source = NOISE, .db = -18, .hz = 3000},
        {.source = NOISE, .hz = 350, .to_hz = 1100, .attack = 1.8, .length = 5, .every = 4, .times = 2},
        {.source = CRACKLE, .db = -9, .hz = 4000, .density = 2500, .at = 1.4, .attack = 0.8, .length = 3.6,
         .every = 4, .times = 2}}},
    {.name = "lake", SOURCE, .lufs = -29, .gestures = {
        {.source = NOISE, .hz = 430, .flutter_hz = 0.67, .flutter = 0.45, .gust = 0.4},
        {.source = BUBBLES, .db = -2, .hz = 520, .density = 14}}},
    {.name = "waterfall", SOURCE, .lufs = -23, .gestures = {
        {.source = NOISE, .hz = 220},
        {.source = NOISE, .db = -1, .hz = 1600, .q = 0.4},
        {.source = BUBBLES, .db = -9, .hz = 800, .density = 200}}},
    {.name = "leaves", SOURCE, .lufs = -27, .gestures = {
        {.source = CRACKLE, .hz = 3000, .density = 1200, .gust = 0.5},
        {.source = NOISE, .db = -3, .hz = 750, .gust = 0.5}}},
    {.name = "grass", SOURCE, .lufs = -30, .gestures = {
        {.source = CRACKLE, .hz = 6000, .density = 2600, .gust = 0.4},
        {.source = NOISE, .db = -7, .hz = 1900, .gust = 0.4}}},
    {.name = "call_finch", CALL, .seconds = 1.4, .lufs = -26, .gestures = {
        {.source = TONE, .hz = 4300, .to_hz = 2900, .attack = 0.01, .length = 0.09, .every = 0.11, .times = 5},
        {.source = TONE, .hz = 2500, .to_hz = 3700, .at = 0.6, .attack = 0.04, .length = 0.35,
         .flutter_hz = 38, .warble = 0.06}}},
    {.name = "call_dove", CALL, .seconds = 1.9, .lufs = -26, .gestures = {
        {.source = BUZZ, .hz = 470, .to_hz = 590, .q = 1, .attack = 0.1, .length = 0.5},
        {.source = BUZZ, .db = -2, .hz = 520, .to_hz = 465, .q = 1, .at = 0.5, .attack = 0.08, .length = 0.45,
         .every = 0.42, .times = 2}}},
    {.name = "call_elk", CALL, .seconds = 2, .lufs = -25, .gestures = {
        {.source = BUZZ, .hz = 260, .to_hz = 620, .q = 2.5, .attack = 0.4, .length = 1.3,
         .flutter_hz = 6, .warble = 0.012},
        {.source = BUZZ, .db = -3, .hz = 560, .to_hz = 190, .q = 3, .at = 0.85, .attack = 0.1, .length = 0.6}}},
};
/* clang-format on */

void make_wilds(const char *folder)
{
    effects_save(folder, effects, COUNT_OF(effects));
}
