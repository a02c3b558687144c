/* A suit, a ship and their tools. Every sound has some hiss or grit above 4 kHz, so that muffling it can be heard. */
#include "material.h"

/* clang-format off */
static const Effect body[] = {
    {.name = "step_metal", .layout = BOTH, .takes = 3, .seconds = 0.3, .lufs = -27, .gestures = {
        {.source = TONE, .hz = 130, .to_hz = 70, .length = 0.09},
        {.source = METAL, .db = -4, .hz = 390, .length = 0.26},
        {.source = NOISE, .db = -4, .hz = 6000, .length = 0.07}}},
    {.name = "step_rock", .layout = BOTH, .takes = 3, .seconds = 0.25, .lufs = -28, .gestures = {
        {.source = TONE, .hz = 110, .to_hz = 60, .length = 0.08},
        {.source = CRACKLE, .db = -4, .hz = 1500, .density = 300, .length = 0.18},
        {.source = CRACKLE, .db = -8, .hz = 6000, .density = 400, .length = 0.22}}},
    {.name = "land_metal", .layout = BOTH, .seconds = 0.6, .lufs = -23, .gestures = {
        {.source = TONE, .hz = 110, .to_hz = 45, .length = 0.2},
        {.source = METAL, .db = -3, .hz = 240, .length = 0.5, .every = 0.05, .times = 2},
        {.source = NOISE, .db = -2, .hz = 6000, .length = 0.18}}},
    {.name = "land_rock", .layout = BOTH, .seconds = 0.5, .lufs = -24, .gestures = {
        {.source = TONE, .hz = 100, .to_hz = 42, .length = 0.2},
        {.source = CRACKLE, .db = -4, .hz = 1100, .density = 250, .length = 0.35},
        {.source = CRACKLE, .db = -7, .hz = 6000, .density = 300, .length = 0.45}}},
    {.name = "jump", .layout = BOTH, .seconds = 0.35, .lufs = -28, .gestures = {
        {.source = NOISE, .hz = 500, .to_hz = 1600, .attack = 0.04, .length = 0.3},
        {.source = NOISE, .db = -5, .hz = 6000, .attack = 0.02, .length = 0.25}}},
    {.name = "breath_calm", .layout = STEREO, .form = LOOP, .seconds = 4, .lufs = -34, .gestures = {
        {.source = NOISE, .hz = 1100, .to_hz = 1500, .q = 2, .attack = 0.8, .length = 1.8},
        {.source = NOISE, .hz = 850, .to_hz = 600, .q = 2, .at = 1.7, .attack = 0.35, .length = 2.3},
        {.source = NOISE, .db = -8, .hz = 6000, .attack = 0.6, .length = 2, .every = 1.7, .times = 2},
        {.source = NOISE, .db = -22, .hz = 5000}}},
    {.name = "breath_hard", .layout = STEREO, .form = LOOP, .seconds = 1.4, .lufs = -29, .gestures = {
        {.source = NOISE, .hz = 1300, .to_hz = 1800, .q = 2, .attack = 0.3, .length = 0.7},
        {.source = NOISE, .db = 2, .hz = 950, .to_hz = 650, .q = 2, .at = 0.6, .attack = 0.1, .length = 0.8},
        {.source = NOISE, .db = -6, .hz = 6000, .attack = 0.2, .length = 0.7, .every = 0.6, .times = 2},
        {.source = NOISE, .db = -22, .hz = 5000}}},
    {.name = "heartbeat", .layout = STEREO, .form = LOOP, .seconds = 0.8, .lufs = -27, .gestures = {
        {.source = TONE, .hz = 85, .to_hz = 48, .attack = 0.008, .length = 0.2},
        {.source = TONE, .db = -3, .hz = 100, .to_hz = 58, .at = 0.26, .attack = 0.008, .length = 0.16},
        {.source = NOISE, .db = -13, .hz = 6000, .attack = 0.02, .length = 0.14, .every = 0.26, .times = 2}}},
    {.name = "hud_click", .ending = ".wav", .layout = STEREO, .seconds = 0.06, .lufs = -32, .gestures = {
        {.source = BUZZ, .hz = 1760, .q = 5, .length = 0.05}}},
    {.name = "hud_warning", .layout = STEREO, .seconds = 0.7, .lufs = -24, .gestures = {
        {.source = BUZZ, .hz = 988, .q = 9, .attack = 0.005, .length = 0.25, .every = 0.2, .times = 3}}},
    {.name = "sight_on", .layout = BOTH, .seconds = 0.25, .lufs = -29, .gestures = {
        {.source = BUZZ, .hz = 700, .to_hz = 1500, .attack = 0.02, .length = 0.22},
        {.source = NOISE, .hz = 6000, .length = 0.03}}},
    {.name = "sight_off", .layout = BOTH, .seconds = 0.25, .lufs = -29, .gestures = {
        {.source = BUZZ, .hz = 1500, .to_hz = 700, .attack = 0.02, .length = 0.22},
        {.source = NOISE, .hz = 6000, .length = 0.03}}},
};

static const Effect blows[] = {
    {.name = "explosion", .layout = BOTH, .seconds = 2.2, .lufs = -19, .room = {1.4, 0.2}, .gestures = {
        {.source = TONE, .hz = 90, .to_hz = 32, .length = 0.9},
        {.source = NOISE, .hz = 900, .to_hz = 110, .length = 2},
        {.source = CRACKLE, .db = -8, .hz = 6000, .density = 500, .length = 1.6}}},
    {.name = "crash_metal_metal", .layout = BOTH, .seconds = 1.2, .lufs = -21, .gestures = {
        {.source = METAL, .hz = 170, .length = 1.1},
        {.source = METAL, .db = -3, .hz = 610, .length = 0.7},
        {.source = NOISE, .db = -2, .hz = 6000, .length = 0.4}}},
    {.name = "crash_metal_rock", .layout = BOTH, .seconds = 0.9, .lufs = -21, .gestures = {
        {.source = METAL, .hz = 140, .length = 0.6},
        {.source = CRACKLE, .db = -2, .hz = 800, .density = 200, .length = 0.8},
        {.source = CRACKLE, .db = -6, .hz = 6000, .density = 400, .length = 0.7}}},
    {.name = "crash_rock_rock", .layout = BOTH, .seconds = 0.9, .lufs = -22, .gestures = {
        {.source = TONE, .hz = 85, .to_hz = 40, .length = 0.3},
        {.source = CRACKLE, .hz = 500, .density = 160, .length = 0.8},
        {.source = CRACKLE, .db = -7, .hz = 6000, .density = 300, .length = 0.8}}},
    {.name = "crash_human_metal", .layout = BOTH, .seconds = 0.5, .lufs = -23, .gestures = {
        {.source = TONE, .hz = 140, .to_hz = 60, .length = 0.16},
        {.source = METAL, .db = -6, .hz = 280, .length = 0.45},
        {.source = NOISE, .db = -5, .hz = 6000, .length = 0.16}}},
    {.name = "crash_human_rock", .layout = BOTH, .seconds = 0.4, .lufs = -24, .gestures = {
        {.source = TONE, .hz = 130, .to_hz = 55, .length = 0.16},
        {.source = NOISE, .db = -4, .hz = 600, .length = 0.2},
        {.source = CRACKLE, .db = -8, .hz = 6000, .density = 350, .length = 0.35}}},
    {.name = "crash_human_human", .layout = BOTH, .seconds = 0.3, .lufs = -26, .gestures = {
        {.source = TONE, .hz = 160, .to_hz = 75, .length = 0.13},
        {.source = NOISE, .db = -9, .hz = 5500, .attack = 0.01, .length = 0.22}}},
    {.name = "crash_heavy", .seconds = 2, .lufs = -19, .gestures = {
        {.source = METAL, .hz = 62, .length = 1.9},
        {.source = NOISE, .hz = 400, .to_hz = 90, .length = 1.4},
        {.source = CRACKLE, .db = -7, .hz = 6000, .density = 250, .length = 1.5}}},
    {.name = "rifle", .layout = BOTH, .takes = 2, .seconds = 0.4, .lufs = -22, .gestures = {
        {.source = TONE, .hz = 260, .to_hz = 60, .length = 0.12},
        {.source = NOISE, .db = -2, .hz = 2200, .to_hz = 600, .length = 0.35},
        {.source = NOISE, .db = -2, .hz = 7000, .length = 0.12}}},
    {.name = "launcher", .layout = BOTH, .seconds = 1.1, .lufs = -20, .gestures = {
        {.source = TONE, .db = 3, .hz = 150, .to_hz = 45, .length = 0.25},
        {.source = NOISE, .hz = 350, .to_hz = 1600, .attack = 0.06, .length = 1},
        {.source = NOISE, .db = -5, .hz = 6500, .attack = 0.03, .length = 0.9}}},
    {.name = "hit_ship", .seconds = 0.5, .lufs = -23, .gestures = {
        {.source = METAL, .hz = 720, .length = 0.45},
        {.source = TONE, .hz = 180, .to_hz = 90, .length = 0.08},
        {.source = NOISE, .hz = 6500, .length = 0.12}}},
    {.name = "hit_rock", .seconds = 0.4, .lufs = -25, .gestures = {
        {.source = NOISE, .hz = 700, .length = 0.1},
        {.source = CRACKLE, .db = -5, .hz = 5500, .density = 300, .length = 0.35}}},
    {.name = "hit_body", .layout = BOTH, .seconds = 0.25, .lufs = -25, .gestures = {
        {.source = TONE, .hz = 200, .to_hz = 70, .length = 0.14},
        {.source = NOISE, .db = -6, .hz = 5500, .length = 0.14}}},
    {.name = "gear_lock", .layout = BOTH, .seconds = 0.7, .lufs = -23, .gestures = {
        {.source = BUZZ, .db = -6, .hz = 120, .to_hz = 210, .attack = 0.1, .length = 0.3},
        {.source = METAL, .hz = 190, .at = 0.18, .length = 0.45},
        {.source = NOISE, .db = -3, .hz = 6000, .length = 0.2, .every = 0.18, .times = 2}}},
    {.name = "gear_release", .layout = BOTH, .seconds = 0.7, .lufs = -24, .gestures = {
        {.source = METAL, .hz = 230, .length = 0.3},
        {.source = BUZZ, .db = -6, .hz = 210, .to_hz = 110, .attack = 0.1, .length = 0.5},
        {.source = NOISE, .db = -6, .hz = 6000, .attack = 0.03, .length = 0.65}}},
};
/* clang-format on */

#define RUNNING  .layout = BOTH, .form = LOOP, .seconds = 1.5
#define SWITCHED .layout = BOTH, .form = MACHINE, .seconds = 1.5

/* clang-format off */
static const Effect machines[] = {
    {.name = "reactor", SWITCHED, .lufs = -29, .gestures = {
        {.source = BUZZ, .hz = 110, .q = 4, .flutter_hz = 4, .flutter = 0.12},
        {.source = TONE, .db = -5, .hz = 56},
        {.source = NOISE, .db = -10, .hz = 6000, .q = 2}}},
    {.name = "cannon", SWITCHED, .lufs = -21, .gestures = {
        {.source = TONE, .hz = 190, .to_hz = 60, .length = 0.1, .every = 0.1, .times = 15},
        {.source = NOISE, .db = -1, .hz = 1200, .length = 0.1, .every = 0.1, .times = 15},
        {.source = NOISE, .db = -6, .hz = 6500, .length = 0.08, .every = 0.1, .times = 15},
        {.source = BUZZ, .db = -12, .hz = 160}}},
    {.name = "ship_drill", SWITCHED, .lufs = -24, .gestures = {
        {.source = BUZZ, .hz = 62, .q = 14, .flutter_hz = 12, .flutter = 0.35},
        {.source = NOISE, .db = -5, .hz = 420, .q = 2},
        {.source = NOISE, .db = -8, .hz = 6000, .flutter_hz = 12, .flutter = 0.4}}},
    {.name = "hand_drill", SWITCHED, .lufs = -25, .gestures = {
        {.source = BUZZ, .hz = 176, .q = 12, .flutter_hz = 22, .flutter = 0.35, .warble = 0.01},
        {.source = NOISE, .db = -8, .hz = 6000, .flutter_hz = 22, .flutter = 0.4}}},
    {.name = "jetpack", SWITCHED, .lufs = -31, .gestures = {
        {.source = NOISE, .hz = 480},
        {.source = TONE, .db = -12, .hz = 880},
        {.source = NOISE, .db = -9, .hz = 6000}}},
    {.name = "jetpack_thrust", RUNNING, .lufs = -26, .gestures = {
        {.source = NOISE, .hz = 260},
        {.source = NOISE, .db = -4, .hz = 1400},
        {.source = NOISE, .db = -8, .hz = 6500}}},
    {.name = "thruster_small", RUNNING, .lufs = -27, .gestures = {
        {.source = NOISE, .hz = 340},
        {.source = BUZZ, .db = -7, .hz = 146, .q = 4},
        {.source = NOISE, .db = -10, .hz = 6000}}},
    {.name = "thruster_large", RUNNING, .lufs = -24, .gestures = {
        {.source = NOISE, .hz = 130},
        {.source = BUZZ, .db = -5, .hz = 56, .q = 6},
        {.source = CRACKLE, .db = -11, .hz = 6000, .density = 900}}},
    {.name = "missile", .form = LOOP, .seconds = 1.5, .lufs = -24, .gestures = {
        {.source = NOISE, .hz = 900, .q = 3},
        {.source = CRACKLE, .db = -4, .hz = 6000, .density = 900}}},
    {.name = "welder", RUNNING, .lufs = -27, .gestures = {
        {.source = CRACKLE, .hz = 5000, .density = 350},
        {.source = BUZZ, .db = -3, .hz = 100, .q = 16}}},
    {.name = "grinder", RUNNING, .lufs = -26, .gestures = {
        {.source = BUZZ, .hz = 392, .q = 9, .flutter_hz = 6, .warble = 0.012},
        {.source = NOISE, .db = -4, .hz = 5500, .q = 2}}},
    {.name = "crush_metal", RUNNING, .lufs = -25, .gestures = {
        {.source = CRACKLE, .hz = 1250, .q = 25, .density = 60},
        {.source = CRACKLE, .hz = 430, .q = 14, .density = 45},
        {.source = CRACKLE, .db = -4, .hz = 6000, .density = 400}}},
    {.name = "crush_rock", RUNNING, .lufs = -25, .gestures = {
        {.source = CRACKLE, .hz = 300, .density = 120},
        {.source = CRACKLE, .db = -4, .hz = 1300, .density = 200},
        {.source = CRACKLE, .db = -8, .hz = 6000, .density = 400}}},
};
/* clang-format on */

void make_space(const char *folder)
{
    effects_save(folder, body, COUNT_OF(body));
    effects_save(folder, blows, COUNT_OF(blows));
    effects_save(folder, machines, COUNT_OF(machines));
}
