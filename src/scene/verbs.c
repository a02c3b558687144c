/* How each verb of a scene is spelt. */
#include "scene/verbs.h"

#include "base/memory.h"
#include "base/name.h"

#include <stdio.h>
#include <string.h>

/* clang-format off */
#define NEEDS(text, where)           {.placeholder = (text), .slot = (where)}
#define NAMES(text, where, kinds)    {.placeholder = (text), .slot = (where), .names = (kinds)}
#define MAY_HAVE(word, text, where)  {.keyword = (word), .placeholder = (text), .slot = (where), .optional = true}
#define MAY_NAME(text, where, kinds) {.placeholder = (text), .slot = (where), .names = (kinds), .optional = true}
#define NOTHING                      {.slot = SLOT_NONE}

#define EMITTER  NEEDS("EMITTER", SLOT_EMITTER)
#define POSITION NEEDS("X Y Z", SLOT_POSITION)
#define VOLUME   NEEDS("VOLUME", SLOT_VOLUME)
#define BUS      NAMES("BUS", SLOT_NAME, KIND(BUS))
#define FIELD    NAMES("FIELD", SLOT_NAME, KIND(FIELD))
#define MUTABLE  NAMES("NAME", SLOT_WHOLE_NAME, KIND(BUS) | KIND(SOUND) | KIND(ROUTE))
#define ANY_BUS  MAY_NAME("BUS", SLOT_NAME, KIND(BUS))
#define ON       MAY_HAVE("on", "EMITTER", SLOT_EMITTER)
#define WITH     MAY_HAVE("with", "P=V, ...", SLOT_OVERRIDES)
#define LABEL    MAY_HAVE("as", "LABEL", SLOT_LABEL)
#define CHUNK    MAY_HAVE("as", "CHUNK", SLOT_CHUNK)
#define FADE     MAY_HAVE("over", "TIME", SLOT_FADE)
#define GLIDE    MAY_HAVE("over", "TIME", SLOT_GLIDE)
#define FACING   MAY_HAVE("facing", "X Y Z", SLOT_FACING)

#define SENDS(verb) LINE_COMMAND, SEGUE_##verb
/* A line that sends nothing has the one command that takes nothing. */
#define OWN(kind)   LINE_##kind, SEGUE_RETURN

static const Verb verbs[] = {
    {"move", SENDS(MOVE), "Places an emitter", {EMITTER, POSITION, FACING, GLIDE}},
    {"update", OWN(UPDATE), "Sends the lines before it, as the recorded game did", {NOTHING}},
    {"listener on", SENDS(LISTENER_ON), "Makes the listener follow an emitter", {NEEDS("EMITTER|none", SLOT_EMITTER_OR_NONE)}},
    {"listener", SENDS(LISTENER), "Places the listener", {POSITION, FACING, MAY_HAVE("up", "X Y Z", SLOT_UP), GLIDE}},
    {"set", SENDS(SET), "Sets a parameter", {NAMES("PARAMETER VALUE", SLOT_SETTING, KIND(PARAMETER)), ON, GLIDE}},
    {"play", SENDS(PLAY), "Plays a sound, route, rule or phrase", {NAMES("NAME", SLOT_NAME, PLAYABLE_KINDS), ON, WITH, LABEL}},
    {"say", SENDS(SAY), "Speaks text in the bites of a sound",
     {NAMES("SOUND", SLOT_NAME, KIND(SOUND) | KIND(ROUTE)), NEEDS("\"TEXT\"", SLOT_TEXT), ON, WITH, LABEL}},
    {"stop", SENDS(STOP), "Stops a name, a label, what is on an emitter, or all",
     {MAY_NAME("NAME|LABEL|all", SLOT_TARGET, PLAYABLE_KINDS), ON, FADE}},
    {"music", SENDS(MUSIC), "Goes to a song, vibe or playlist", {NAMES("NAME|none", SLOT_WHOLE_NAME, MUSIC_KINDS)}},
    {"event", SENDS(EVENT), "Changes the event", {NAMES("NAME", SLOT_WHOLE_NAME, KIND(EVENT))}},
    {"interrupt", SENDS(INTERRUPT), "Plays a song in place of the music", {NAMES("NAME", SLOT_WHOLE_NAME, KIND(SONG))}},
    {"return", SENDS(RETURN), "Goes back to the interrupted music", {NOTHING}},
    {"prepare", SENDS(PREPARE), "Starts decoding something", {NAMES("NAME", SLOT_WHOLE_NAME, MUSIC_KINDS | PLAYABLE_KINDS)}},
    {"pause", SENDS(PAUSE), "Freezes a bus, or all but ui", {ANY_BUS, FADE}},
    {"resume", SENDS(RESUME), "Undoes a pause", {ANY_BUS, FADE}},
    {"fader", SENDS(FADER), "Moves a named fader on a bus", {BUS, NEEDS("FADER", SLOT_TEXT), VOLUME, FADE}},
    {"user", SENDS(USER_VOLUME), "Sets the player's own volume", {BUS, VOLUME}},
    {"mute", SENDS(MUTE), "Mutes a bus, sound or route for the player", {MUTABLE}},
    {"unmute", SENDS(UNMUTE), "Undoes a mute", {MUTABLE}},
    {"shape", SENDS(SHAPE), "Gives an emitter a shape",
     {EMITTER, NEEDS("point|sphere RADIUS|box X Y Z|capsule RADIUS HEIGHT", SLOT_SHAPE)}},
    {"attach", SENDS(ATTACH), "Makes an emitter follow another",
     {EMITTER, {.keyword = "to", .placeholder = "PARENT", .slot = SLOT_PARENT}}},
    {"detach", SENDS(ATTACH), "Undoes an attach", {EMITTER}},
    {"point", SENDS(POINTS), "Adds points to a field", {FIELD, NEEDS("X Y Z, ...", SLOT_POINTS), CHUNK}},
    {"points", SENDS(POINTS), "Adds the rows of a CSV file to a field", {FIELD, NEEDS("FILE", SLOT_POINTS), CHUNK}},
    {"line", SENDS(LINE), "Adds a line through points to a field", {FIELD, NEEDS("X Y Z, X Y Z, ...", SLOT_POINTS), CHUNK}},
    {"join", SENDS(JOIN), "Puts an emitter in a field", {FIELD, EMITTER}},
    {"leave", SENDS(LEAVE), "Takes an emitter out of a field", {FIELD, EMITTER}},
    {"remove", SENDS(REMOVE), "Takes out an emitter or a chunk", {NEEDS("NAME", SLOT_EMITTER)}},
    {"save", OWN(SAVE), "Saves the game's audio in memory", {NEEDS("SLOT", SLOT_NEW_SAVE)}},
    {"restore", SENDS(RESTORE), "Goes back to a save", {NEEDS("SLOT", SLOT_OLD_SAVE)}},
    {"reload", OWN(RELOAD), "Acts as if the config had been saved with a file's contents", {NEEDS("FILE", SLOT_CONFIG)}},
    {"wait", SENDS(WAIT), "Holds audio back for a step, as the recorded disk did", {NEEDS("NAME", SLOT_WHOLE_NAME)}},
    {"inexact", OWN(INEXACT), "Warns that a replay does not repeat something that happened", {NEEDS("\"WHAT\"", SLOT_TEXT)}},
    {"expect", OWN(EXPECT), "Says what must be true", {NEEDS("...", SLOT_EXPECTATION)}},
    {"seed", OWN(SEED), "Chooses the seed, unless --seed does", {NEEDS("N", SLOT_SEED)}},
    {"rate", OWN(RATE), "Gives the rate that frames are counted at", {NEEDS("HZ", SLOT_RATE)}},
    {"end", OWN(END), "Ends the scene", {NOTHING}},
};
/* clang-format on */

const Verb *verb_at(size_t index)
{
    return index < COUNT_OF(verbs) ? &verbs[index] : NULL;
}

const Verb *verb_for(const segue_command *command)
{
    for (const Verb *verb = verbs; verb < verbs + COUNT_OF(verbs); verb++) {
        const bool lacks_parent = verb->parts[1].slot == SLOT_PARENT && !command->name.text;
        if (verb->kind == LINE_COMMAND && verb->command == command->verb && !lacks_parent) {
            return verb;
        }
    }
    return NULL;
}

bool verb_is_for_recordings(const Verb *verb)
{
    return verb->kind == LINE_UPDATE || verb->kind == LINE_INEXACT || verb->command == SEGUE_WAIT;
}

bool is_scene_keyword(const char *word)
{
    static const char *const keywords[] = {"all", "as", "bytes", "none", "on", "over", "to", "with"};
    const NameId id = name_id(word);
    for (size_t i = 0; i < COUNT_OF(keywords); i++) {
        if (id == name_id(keywords[i])) {
            return true;
        }
    }
    return false;
}

const char *verb_usage(const Verb *verb, char usage[VERB_USAGE_SIZE])
{
    (void)snprintf(usage, VERB_USAGE_SIZE, "%s", verb->words);
    for (const Part *part = verb->parts; part->slot != SLOT_NONE; part++) {
        const size_t used = strlen(usage);
        (void)snprintf(usage + used, VERB_USAGE_SIZE - used, " %s%s%s%s%s", part->optional ? "[" : "",
                       part->keyword ? part->keyword : "", part->keyword ? " " : "", part->placeholder,
                       part->optional ? "]" : "");
    }
    return usage;
}

const ShapeSpelling *shape_spelling(segue_shape_kind kind)
{
    static const ShapeSpelling spellings[SHAPE_KIND_COUNT] = {
        [SEGUE_SHAPE_POINT] = {"point", 0},
        [SEGUE_SHAPE_SPHERE] = {"sphere", 1},
        [SEGUE_SHAPE_BOX] = {"box", 3},
        [SEGUE_SHAPE_CAPSULE] = {"capsule", 2},
    };
    return &spellings[kind];
}
