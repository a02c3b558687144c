/* The player's choices: read from their file, kept across reloads, and written back. */
#include "engine/engine.h"

#include <string.h>

typedef struct {
    segue *engine;
    Arena arena;
    Diagnostics diagnostics;
} Reading;

static PlayerChoice *find_choice(const Player *player, SettingKind kind, NameId id)
{
    for (size_t index = 0; index < player->count; index++) {
        if (player->choices[index].id == id && player->choices[index].setting.kind == kind) {
            return &player->choices[index];
        }
    }
    return NULL;
}

static bool is_same(const Setting *left, const Setting *right)
{
    return left->volume == right->volume && left->muted == right->muted &&
           (left->kind != SETTING_PARAMETER || strcmp(left->text, right->text) == 0);
}

static bool keep(segue *engine, Setting setting, bool changed)
{
    Player *player = &engine->player;
    const Allocator *allocator = &engine->loader.allocator;
    const NameId id = name_id(setting.name);
    PlayerChoice *choice = find_choice(player, setting.kind, id);
    if (choice != NULL && is_same(&choice->setting, &setting)) {
        return true;
    }
    const size_t name_size = strlen(setting.name) + 1;
    const size_t text_size = setting.text != NULL ? strlen(setting.text) + 1 : 0;
    char *words = memory_alloc(allocator, name_size + text_size, 1);
    PlayerChoice *choices = choice != NULL ? player->choices
                                           : memory_reserve(allocator, player->choices, &player->capacity,
                                                            player->count + 1, sizeof(PlayerChoice));
    player->choices = choices != NULL ? choices : player->choices;
    if (words == NULL || choices == NULL) {
        memory_free(allocator, words);
        return false;
    }
    setting.name = memcpy(words, setting.name, name_size);
    setting.text = setting.text != NULL ? memcpy(words + name_size, setting.text, text_size) : NULL;
    setting.place = (Place){0};
    memory_free(allocator, choice != NULL ? choice->words : NULL);
    *(choice != NULL ? choice : &choices[player->count++]) = (PlayerChoice){setting, words, id, changed};
    return true;
}

bool player_remember(segue *engine, Setting setting)
{
    return engine->player.path == NULL || engine->player.applying || keep(engine, setting, true);
}

static segue_result send_setting(segue *engine, const Setting *setting, bool checking)
{
    const segue_value value = {.parameter.text = setting->name, .choice = setting->text};
    segue_command command = {.verb = SEGUE_USER_VOLUME, .name.text = setting->name, .volume = setting->volume};
    if (setting->kind == SETTING_MUTE) {
        command.verb = setting->muted ? SEGUE_MUTE : SEGUE_UNMUTE;
    } else if (setting->kind == SETTING_PARAMETER) {
        const Bank *bank = engine->newest->bank;
        const uint32_t index = name_index(bank, name_id(setting->name), KIND_BIT(SEGUE_KIND_PARAMETER));
        if (index != MAP_ABSENT && !bank->parameters[index].player) {
            return engine_fail(engine, SEGUE_ERROR_ARGUMENT,
                               "%s is not the player's to set, since it lacks Player = yes", setting->name);
        }
        command = (segue_command){.verb = SEGUE_SET, .values = &value, .value_count = 1};
    }
    return engine_send(engine, &command, checking, NULL);
}

/* Those that name nothing are kept, since a reload may bring what they name. */
bool player_apply(segue *engine)
{
    bool had_memory = true;
    engine->player.applying = true;
    for (size_t index = 0; index < engine->player.count; index++) {
        had_memory &= send_setting(engine, &engine->player.choices[index].setting, false) != SEGUE_ERROR_MEMORY;
    }
    engine->player.applying = false;
    return had_memory;
}

static void read_file(void *context)
{
    Reading *reading = context;
    segue *engine = reading->engine;
    /* The player's file is on their disk, even where the designer's are in a pack. */
    const Settings settings =
        settings_read(system_files(), engine->player.path, &reading->arena, &reading->diagnostics);
    for (uint32_t index = 0; index < settings.count; index++) {
        const Setting *setting = &settings.items[index];
        if (send_setting(engine, setting, true) != SEGUE_OK) {
            diagnose_warning(&reading->diagnostics, setting->place, "unknown-setting", "this line is ignored: %s",
                             engine->error);
        }
        if (!keep(engine, *setting, false)) {
            guard_escape(reading->arena.guard);
        }
    }
}

bool player_read(segue *engine)
{
    if (engine->player.path == NULL) {
        return true;
    }
    Guard guard = {0};
    Reading reading = {.engine = engine, .arena = {.allocator = &engine->loader.allocator, .guard = &guard}};
    reading.diagnostics.arena = &reading.arena;
    const bool finished = guard_run(&guard, read_file, &reading);
    if (finished && engine->desc.on_diagnostic != NULL) {
        diagnostics_deliver(&reading.diagnostics, engine->desc.on_diagnostic, engine->desc.user);
    }
    arena_free(&reading.arena);
    return finished && player_apply(engine);
}

static segue_result write_changes(segue *engine, bool overwrite_damaged)
{
    Player *player = &engine->player;
    if (player->path == NULL) {
        return engine_fail(engine, SEGUE_ERROR_STATE, "the engine was opened with no settings file");
    }
    Setting *changes = memory_alloc(&engine->loader.allocator, player->count + 1, sizeof(Setting));
    if (changes == NULL) {
        return engine_out_of_memory(engine);
    }
    uint32_t count = 0;
    for (size_t index = 0; index < player->count; index++) {
        if (player->choices[index].changed) {
            changes[count++] = player->choices[index].setting;
        }
    }
    const segue_result result =
        settings_write(&engine->loader.allocator, player->path, changes, count, overwrite_damaged);
    memory_free(&engine->loader.allocator, changes);
    return result == SEGUE_OK
               ? result
               : engine_fail(engine, result, "%s was not written: %s", player->path, segue_result_text(result));
}

segue_result segue_write_settings(segue *engine, bool overwrite_damaged)
{
    if (engine == NULL) {
        return SEGUE_ERROR_ARGUMENT;
    }
    mutex_lock(&engine->lock);
    const segue_result result = write_changes(engine, overwrite_damaged);
    mutex_unlock(&engine->lock);
    return result;
}

void player_free(segue *engine)
{
    for (size_t index = 0; index < engine->player.count; index++) {
        memory_free(&engine->loader.allocator, engine->player.choices[index].words);
    }
    memory_free(&engine->loader.allocator, engine->player.choices);
    memory_free(&engine->loader.allocator, engine->player.path);
}
