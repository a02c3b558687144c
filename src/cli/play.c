/* segue play: a scene, or lines from standard input, through the sound device. */
#include "cli/diagnostic_output.h"
#include "cli/interruption.h"
#include "cli/line_input.h"
#include "cli/scene_setup.h"
#include "cli/speaker.h"
#include "cli/subcommands.h"
#include "scene/live.h"
#include "scene/runner.h"

#include <unistd.h>

#define TICK_MICROSECONDS 4000U
/* In ticks: how long decoding must be still before the opening counts as ready, and how long a wait may last. */
#define QUIET_TICKS  8U
#define LONGEST_WAIT 500U

typedef struct {
    Scene *scene;
    bool typed;
    segue *engine;
    Live live;
    const SceneLine *waiting;    /* the next line to play */
    const SceneLine *unprepared; /* the next whose audio has not been asked for */
    Ticks end;                   /* TICKS_NEVER until it is known */
    bool knows_warnings;         /* those of the config as it opens have been shown already */
} Player;

static void take_diagnostic(void *user, const segue_diagnostic *diagnostic)
{
    const Player *player = user;
    if (player->engine || !player->knows_warnings || diagnostic->severity == SEGUE_SEVERITY_ERROR) {
        print_diagnostic(NULL, diagnostic);
    }
}

static void take_notice(void *user, const segue_notice *notice)
{
    (void)user;
    if (notice->kind == SEGUE_NOTICE_RELOADED) {
        puts("reloaded");
        fflush(stdout);
    }
}

/* Null for a line that has nothing to play. */
static const SceneLine *read_typed(Player *player, const char *text)
{
    Scene *scene = player->scene;
    const SceneLine *line = scene_read_typed(scene, text, live_time(&player->live));
    const LineKind kind = line ? line->verb->kind : LINE_UPDATE;
    if (kind == LINE_END) {
        player->end = line->time;
    } else if (kind == LINE_EXPECT || kind == LINE_SEED || kind == LINE_RATE) {
        diagnose_warning(&scene->diagnostics, line->place, "not-live",
                         "`%s` does nothing here; put it in a scene for `segue test`", line->verb->words);
    } else if (kind != LINE_COMMAND || check_command_line(player->engine, line, &scene->diagnostics)) {
        return line;
    }
    return NULL;
}

static const SceneLine *next_typed(Player *player)
{
    const SceneLine *line = NULL;
    for (const char *text = NULL; !line && player->end == TICKS_NEVER && (text = line_input_next());) {
        line = read_typed(player, text);
        scene_report(player->scene, print_diagnostic, NULL);
    }
    if (!line && player->end == TICKS_NEVER && line_input_ended()) {
        player->end = ticks_max(player->scene->now, live_time(&player->live));
    }
    return line;
}

static void send_due_lines(Player *player)
{
    Live *live = &player->live;
    player->unprepared = live_prepare(live, player->unprepared);
    player->waiting = player->typed && !player->waiting ? next_typed(player) : player->waiting;
    while (player->waiting && live_offer(live, player->waiting, &player->scene->diagnostics)) {
        player->waiting = player->typed ? next_typed(player) : player->waiting->next;
    }
    live_update(live, player->waiting);
    scene_report(player->scene, print_diagnostic, NULL);
}

/* So that the scene's opening starts on frame 0, and not when the disk gets round to it. */
static void wait_for_opening(Player *player)
{
    player->unprepared = live_prepare(&player->live, player->unprepared);
    segue_update(player->engine);
    segue_settle(player->engine);
    uint64_t decoded = 0;
    for (unsigned tick = 0, quiet = 0; tick < LONGEST_WAIT && quiet < QUIET_TICKS && !interrupted(); tick++) {
        thread_sleep(TICK_MICROSECONDS);
        segue_stats stats = {0};
        segue_get_stats(player->engine, &stats);
        quiet = stats.decoded_frames == decoded ? quiet + 1 : 0;
        decoded = stats.decoded_frames;
    }
    /* Says that a device is on its way, or the engine would make up for the wait by moving on in silence. */
    segue_set_output(player->engine, &(segue_output){.rate = player->live.rate});
}

static void play_to_end(Player *player)
{
    Live *live = &player->live;
    while (!interrupted() && (player->waiting || live_time(live) < player->end)) {
        send_due_lines(player);
        thread_sleep(TICK_MICROSECONDS);
    }
    live_fade_out(live, live_time(live));
    for (unsigned tick = 0; tick < LONGEST_WAIT && !live_has_faded(live); tick++) {
        thread_sleep(TICK_MICROSECONDS);
        segue_update(player->engine);
    }
}

static int play_aloud(Player *player)
{
    if (!speaker_open(player->live.rate)) {
        return EXIT_FAULT;
    }
    if (!player->typed) {
        wait_for_opening(player);
        send_due_lines(player);
    }
    if (!speaker_attach(player->engine)) {
        return EXIT_FAULT;
    }
    if (player->typed && !line_input_start()) {
        return fault("cannot read standard input");
    }
    if (player->typed && isatty(STDIN_FILENO)) {
        puts("Type scene lines, such as `music NAME`. Saving the config reloads it, and `end` stops.");
    }
    play_to_end(player);
    line_input_stop();
    return !player->typed && player->live.refused ? EXIT_FAULT : EXIT_OK;
}

static int play(const Options *options, Scene *scene, bool typed)
{
    Player player = {.scene = scene,
                     .typed = typed,
                     .waiting = scene->first,
                     .unprepared = scene->first,
                     .end = typed ? TICKS_NEVER : scene->end,
                     .knows_warnings = !typed};
    segue_desc desc = desc_from_options(options);
    desc.watch = true;
    desc.seed = engine_seed(seed_for(options, scene));
    desc.rate = options->rate ? (uint32_t)options->rate : scene->rate;
    desc.user = &player;
    desc.on_diagnostic = take_diagnostic;
    desc.on_notice = take_notice;
    player.engine = segue_open(&desc);
    if (!player.engine) {
        return EXIT_FAULT;
    }
    interruptions_catch();
    live_init(&player.live, player.engine, desc.rate);
    const int code = play_aloud(&player);
    live_free(&player.live);
    segue_close(player.engine);
    speaker_close();
    return code;
}

static int run_play(const Options *options)
{
    if (options->operand_count == 1) {
        Scene scene;
        warn_of_missing_settings(options);
        scene_init(&scene, system_files(), (uint32_t)options->rate);
        const int code = play(options, &scene, true);
        scene_free(&scene);
        return code;
    }
    CheckedScene checked;
    const int code = checked_scene_load(&checked, options) ? play(options, &checked.scene, false) : EXIT_FAULT;
    checked_scene_free(&checked);
    return code;
}

const Subcommand play_subcommand = {
    .name = "play",
    .operands = "CONFIG [SCENE]",
    .summary = "Plays a scene aloud, or lines from standard input, and reloads on save",
    .example = "segue play game.segue tour.scene",
    .least_operands = 1,
    .most_operands = 2,
    .accepted = OPTION(RATE) | ENGINE_OPTIONS,
    .run = run_play,
};
