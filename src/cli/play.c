/* segue play: a scene, the console, or lines from standard input, through the sound device. */
#include "cli/diagnostic_output.h"
#include "cli/interruption.h"
#include "cli/line_input.h"
#include "cli/scene_setup.h"
#include "cli/speaker.h"
#include "cli/subcommands.h"
#include "console/console.h"
#include "scene/runner.h"

#include <unistd.h>

#define TICK_MICROSECONDS 4000U
/* In ticks: how long decoding must be still before the opening counts as ready, and how long a wait may last. */
#define QUIET_TICKS  8U
#define LONGEST_WAIT 500U

typedef struct {
    Scene *scene;
    uint64_t seed;
    bool typed;       /* there is no scene file */
    Console *console; /* null without a terminal */
    bool on_screen;   /* the console has the terminal, so nothing may be printed */
    segue *engine;
    Live live;
    const SceneLine *waiting;    /* the next line to play */
    const SceneLine *unprepared; /* the next whose audio has not been asked for */
    Ticks end;                   /* TICKS_NEVER until it is known */
    bool failed;                 /* a line of the scene file was refused */
} Player;

static void take_diagnostic(void *user, const segue_diagnostic *diagnostic)
{
    const Player *player = user;
    if (player->console) {
        console_take_problem(player->console, diagnostic);
    }
    /* Checking a scene has shown the warnings of the config as it opens. */
    const bool is_news = player->engine || player->typed || diagnostic->severity == SEGUE_SEVERITY_ERROR;
    if (is_news && !player->on_screen) {
        print_diagnostic(NULL, diagnostic);
    }
}

static void take_notice(void *user, const segue_notice *notice)
{
    const Player *player = user;
    if (player->on_screen) {
        console_take_notice(player->console, notice);
    } else if (notice->kind == SEGUE_NOTICE_RELOADED) {
        puts("reloaded");
        fflush(stdout);
    }
}

static const SceneLine *next_typed(Player *player)
{
    const SceneLine *line = NULL;
    for (const char *text = NULL; !line && player->end == TICKS_NEVER && (text = line_input_next());) {
        line = live_read_typed(&player->live, player->scene, text);
        if (line && line->verb->kind == LINE_END) {
            player->end = line->time;
            line = NULL;
        }
        scene_report(player->scene, print_diagnostic, NULL);
    }
    if (!line && player->end == TICKS_NEVER && line_input_ended()) {
        player->end = ticks_max(player->scene->now, live_time(&player->live));
    }
    return line;
}

static bool reads_lines(const Player *player)
{
    return player->typed && !player->on_screen;
}

static bool offer_waiting_line(Player *player)
{
    Live *live = &player->live;
    const uint32_t refused = live->refused;
    if (!player->waiting || !live_offer(live, player->waiting, &player->scene->diagnostics)) {
        return false;
    }
    player->failed |= !player->typed && live->refused > refused;
    if (player->on_screen && live->refused == refused) {
        console_take_line(player->console, player->waiting);
    }
    return true;
}

static void send_due_lines(Player *player)
{
    Live *live = &player->live;
    player->unprepared = live_prepare(live, player->unprepared);
    player->waiting = reads_lines(player) && !player->waiting ? next_typed(player) : player->waiting;
    while (offer_waiting_line(player)) {
        player->waiting = reads_lines(player) ? next_typed(player) : player->waiting->next;
    }
    live_update(live, player->waiting);
    if (!player->on_screen) {
        scene_report(player->scene, print_diagnostic, NULL);
    }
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
        if (player->on_screen && !console_tick(player->console)) {
            break;
        }
        send_due_lines(player);
        thread_sleep(TICK_MICROSECONDS);
    }
    live_fade_out(live, live_time(live));
    for (unsigned tick = 0; tick < LONGEST_WAIT && !live_has_faded(live); tick++) {
        thread_sleep(TICK_MICROSECONDS);
        segue_update(player->engine);
    }
}

static void close_console(Player *player)
{
    console_free(player->console);
    player->console = NULL;
    player->on_screen = false;
}

static bool start_reading_lines(void)
{
    if (!line_input_start()) {
        fault("cannot read standard input");
        return false;
    }
    if (isatty(STDIN_FILENO)) {
        puts("Type scene lines, such as `music NAME`. Saving the config reloads it, and `end` stops.");
    }
    return true;
}

static int play_aloud(Player *player)
{
    if (!speaker_open(player->live.rate)) {
        return EXIT_FAULT;
    }
    if (!player->typed) {
        wait_for_opening(player);
    }
    player->on_screen = player->console && console_start(player->console, &player->live, player->scene, player->seed);
    if (!player->typed) {
        send_due_lines(player);
    }
    const segue_result attached = speaker_attach(player->engine);
    if (attached != SEGUE_OK) {
        close_console(player);
        return speaker_fault(attached);
    }
    if (reads_lines(player) && !start_reading_lines()) {
        return EXIT_FAULT;
    }
    play_to_end(player);
    line_input_stop();
    const bool was_on_screen = player->on_screen;
    close_console(player);
    if (player->failed && was_on_screen) {
        fault("a line of the scene was refused; `segue test` says which");
    }
    return player->failed ? EXIT_FAULT : EXIT_OK;
}

static int play(const Options *options, Scene *scene)
{
    const bool typed = options->operand_count == 1;
    const RunPlan plan = plan_from_options(options, scene);
    Player player = {.scene = scene,
                     .seed = plan.seed,
                     .typed = typed,
                     .console = options->plain ? NULL : console_new(options->operands[0]),
                     .waiting = scene->first,
                     .unprepared = scene->first,
                     .end = typed ? TICKS_NEVER : scene->end};
    segue_desc desc = plan.desc;
    desc.watch = true;
    desc.trace = player.console != NULL;
    desc.seed = engine_seed(player.seed);
    desc.rate = plan.rate;
    desc.user = &player;
    desc.on_diagnostic = take_diagnostic;
    desc.on_notice = take_notice;
    player.engine = segue_open(&desc);
    if (!player.engine) {
        close_console(&player);
        return EXIT_FAULT;
    }
    interruptions_catch();
    live_init(&player.live, player.engine, desc.rate);
    const int code = play_aloud(&player);
    close_console(&player);
    live_free(&player.live);
    segue_close(player.engine);
    speaker_close();
    return code;
}

static int run_play(const Options *options)
{
    if (options->operand_count > 1) {
        return run_on_scene(options, play);
    }
    Scene scene;
    warn_of_missing_settings(options);
    scene_init(&scene, system_files(), (uint32_t)options->rate);
    const int code = play(options, &scene);
    scene_free(&scene);
    return code;
}

const Subcommand play_subcommand = {
    .name = "play",
    .operands = "CONFIG [SCENE]",
    .summary = "Plays aloud, from a scene or a live console, and reloads on save",
    .example = "segue play game.segue tour.scene",
    .least_operands = 1,
    .most_operands = 2,
    .accepted = OPTION(RATE) | OPTION(PLAIN) | ENGINE_OPTIONS,
    .run = run_play,
};
