/* Watches the rules' conditions, and acts as they come to hold and cease to. */
#include "seq/inspect/input_text.h"
#include "seq/state.h"

static Reader rule_reader(const Seq *seq, const Rule *rule)
{
    return reader_for(seq, draw_with(draw_for(seq, rule->playable.named.id), history_of(seq, &rule->playable)->plays));
}

static Ticks own_fade(const Seq *seq, const Rule *rule)
{
    Reader reader = rule_reader(seq, rule);
    return value_time(rule->fade_time, &reader.scope, DEFAULT_FADE);
}

static void tell(Seq *seq, const Rule *rule, const char *what)
{
    segue_notice notice = notice_about(seq, SEGUE_NOTICE_RULE, &rule->playable.named);
    InputText inputs;
    notice.text = what;
    notice.inputs = seq->trace ? inputs_of_condition(&inputs, rule_reader(seq, rule), rule->when) : NULL;
    notify(seq, &notice);
}

static bool is_kept_by_a_rule(const Seq *seq, const Playable *sound)
{
    for (Link *link = seq->stage->playables[sound->index].instances.first; link != NULL; link = link->next) {
        const Play *play = LINK_OWNER(link, Instance, by_name)->play;
        if (play->played_by == PLAYED_BY_RULE && play->playable == sound && rule_state(seq, play->owner) != NULL) {
            return true;
        }
    }
    return false;
}

/* Rules that hold at once share one play of a loop. Returns whether one of them has taken it over. */
static bool hand_over(const Seq *seq, Play *play)
{
    for (uint32_t index = 0; index < seq->bank->rule_count && play->tree != NULL && playable_is_endless(play->playable);
         index++) {
        const Rule *rule = seq->bank->rules[index];
        if (seq->stage->rules[index].holds && playable_list_has(&rule->sounds, play->playable)) {
            play->owner = rule->playable.named.id;
            return true;
        }
    }
    return false;
}

static void start_sound(Seq *seq, const Rule *rule, const Playable *sound, EmitterSlot emitter)
{
    if (rule->when != NULL && emitter == NO_EMITTER && playable_is_endless(sound) && is_kept_by_a_rule(seq, sound)) {
        return;
    }
    Play *play = play_create(seq, sound, emitter, PLAYED_BY_RULE);
    if (play == NULL) {
        return;
    }
    play->owner = rule->playable.named.id;
    const Cue cue = play_cue(seq, play);
    play_begin(seq, &cue);
    const Ticks fade = unless_first_step(seq, own_fade(seq, rule));
    Instance *tree = play->tree;
    if (tree != NULL && fade > 0 && playable_is_endless(sound) && tree->fade.from == 1) {
        tree->fade = (Fade){0, 1, bus_clock(seq, tree->bus), fade, FADE_LINEAR};
        tree->fades_whole = tree->voices == NULL;
    }
}

static bool is_playing_for(const Play *play, NameId rule)
{
    return play->played_by == PLAYED_BY_RULE && play->owner == rule && !play->stopped;
}

void rule_stop_sounds(Seq *seq, const Rule *rule, Ticks fade)
{
    for (uint32_t index = 0; index < seq->watch_count && rule->sounds.count > 0; index++) {
        if (is_playing_for(seq->watches[index].play, rule->playable.named.id)) {
            play_stop(seq, seq->watches[index].play, fade, STOP_GENTLY);
        }
    }
}

/* All but what only one rule at a time can decide. */
static void act(Seq *seq, const Rule *rule, EmitterSlot emitter)
{
    const Ticks fade = own_fade(seq, rule);
    if (rule->stop_all) {
        plays_stop(seq, NULL, NO_EMITTER, fade);
    }
    for (uint32_t index = 0; index < rule->stops.count; index++) {
        plays_stop(seq, rule->stops.items[index], NO_EMITTER, fade);
    }
    for (uint32_t index = 0; index < rule->sounds.count; index++) {
        start_sound(seq, rule, rule->sounds.items[index], emitter);
    }
}

static void interrupt(Seq *seq, const Rule *rule, NameId holder)
{
    if (rule->interrupt.is_set) {
        music_interrupt(seq, rule->interrupt.playable, holder, rule->interrupt.place);
    }
}

static void ask_for_music(Seq *seq, const Rule *rule)
{
    music_request(seq, rule->music.playable, BY_RULE, rule->music.place, own_fade(seq, rule));
}

void rule_run(Seq *seq, const Rule *rule, EmitterSlot emitter)
{
    tell(seq, rule, "played");
    act(seq, rule, emitter);
    if (rule->music.is_set) {
        ask_for_music(seq, rule);
    }
    interrupt(seq, rule, 0);
    if (rule->event != NULL) {
        music_set_event(seq, rule->event);
    }
    if (rule->harmony != 0) {
        music_set_harmony(seq, rule->harmony);
    }
    history_of(seq, &rule->playable)->plays++;
}

typedef struct {
    const Rule *music, *event, *harmony;
} Leaders;

static Leaders last_holding(const Seq *seq)
{
    Leaders leaders = {0};
    for (uint32_t index = 0; index < seq->bank->rule_count; index++) {
        const Rule *rule = seq->bank->rules[index];
        if (seq->stage->rules[index].holds) {
            leaders.music = rule->music.is_set ? rule : leaders.music;
            leaders.event = rule->event != NULL ? rule : leaders.event;
            leaders.harmony = rule->harmony != 0 ? rule : leaders.harmony;
        }
    }
    return leaders;
}

static Winners winners_of(Leaders leaders)
{
    Winners winners = {0};
    if (leaders.music != NULL) {
        const Playable *music = leaders.music->music.playable;
        winners.music = draw_with(leaders.music->playable.named.id, music != NULL ? music->named.id : 0);
    }
    if (leaders.event != NULL) {
        winners.event = draw_with(leaders.event->playable.named.id, leaders.event->event->id);
    }
    if (leaders.harmony != NULL) {
        winners.harmony = draw_with(leaders.harmony->playable.named.id, leaders.harmony->harmony);
    }
    return winners;
}

static void let_winners_act(Seq *seq)
{
    const Leaders leaders = last_holding(seq);
    const Winners was = seq->winners;
    seq->winners = winners_of(leaders);
    if (leaders.music != NULL && seq->winners.music != was.music) {
        ask_for_music(seq, leaders.music);
    }
    if (seq->winners.event != was.event) {
        music_set_event(seq, leaders.event != NULL ? leaders.event->event : &seq->bank->events[0]);
    }
    const Deck *lead = music_lead(seq);
    const Harmony of_music = lead != NULL && lead->harmony != 0 ? lead->harmony : seq->music.harmony;
    if (seq->winners.harmony != was.harmony) {
        music_set_harmony(seq, leaders.harmony != NULL ? leaders.harmony->harmony : of_music);
    }
}

static void watch(Seq *seq, const Rule *rule, RuleState *state)
{
    Reader reader = rule_reader(seq, rule);
    const bool condition = condition_holds(rule->when, &reader.scope);
    seq->rule_inputs |= reader.inputs;
    if (condition != state->condition) {
        state->condition = condition;
        state->changes_at = seq->now + value_time(condition ? rule->after : rule->linger, &reader.scope, 0);
        if (condition && !state->holds && state->changes_at > seq->now) {
            playable_prepare(seq, &rule->playable);
        }
    }
    state->turned = state->condition != state->holds && state->changes_at <= seq->now;
    if (state->turned) {
        state->holds = condition;
    } else if (state->condition != state->holds) {
        seq->rules_wake = ticks_min(seq->rules_wake, state->changes_at);
    }
}

static void turn(Seq *seq, const Rule *rule, bool holds)
{
    tell(seq, rule, holds ? "holds" : "ends");
    if (holds) {
        act(seq, rule, NO_EMITTER);
        history_of(seq, &rule->playable)->plays++;
        return;
    }
    for (uint32_t index = 0; index < seq->watch_count && rule->sounds.count > 0; index++) {
        Play *play = seq->watches[index].play;
        if (is_playing_for(play, rule->playable.named.id) && !hand_over(seq, play)) {
            play_stop(seq, play, own_fade(seq, rule), STOP_GENTLY);
        }
    }
    music_return(seq, rule->playable.named.id);
}

void rules_decide(Seq *seq)
{
    if ((seq->changed & (seq->rule_inputs | CHANGED_BUSES)) == 0 && seq->rules_wake > seq->now) {
        return;
    }
    const Bank *bank = seq->bank;
    RuleState *states = seq->stage->rules;
    seq->rule_inputs = 0;
    seq->rules_wake = TICKS_NEVER;
    for (uint32_t index = 0; index < bank->rule_count; index++) {
        if (bank->rules[index]->when != NULL) {
            watch(seq, bank->rules[index], &states[index]);
        }
    }
    for (uint32_t index = 0; index < bank->rule_count; index++) {
        if (states[index].turned) {
            turn(seq, bank->rules[index], states[index].holds);
        }
    }
    let_winners_act(seq);
    /* Last, so that the music they interrupt is the music that has just been chosen. */
    for (uint32_t index = 0; index < bank->rule_count; index++) {
        if (states[index].turned && states[index].holds) {
            interrupt(seq, bank->rules[index], bank->rules[index]->playable.named.id);
        }
    }
}

RuleState *rule_state(const Seq *seq, NameId id)
{
    const Playable *playable = bank_playable(seq->bank, id);
    const bool is_watched = playable != NULL && playable->kind == PLAY_RULE && ((const Rule *)playable)->when != NULL;
    return is_watched ? &seq->stage->rules[seq->stage->playables[playable->index].rule] : NULL;
}

/* Stops the sounds that their rules no longer ask for. */
static void stop_strays(Seq *seq)
{
    for (uint32_t index = 0; index < seq->watch_count; index++) {
        Play *play = seq->watches[index].play;
        if (play->tree == NULL || play->owner == 0 || !is_playing_for(play, play->owner) ||
            !playable_is_endless(play->playable)) {
            continue;
        }
        const Playable *rule = bank_playable(seq->bank, play->owner);
        const RuleState *state = rule_state(seq, play->owner);
        const bool wanted = rule != NULL && rule->kind == PLAY_RULE && (state == NULL || state->holds) &&
                            playable_list_has(&((const Rule *)rule)->sounds, play->playable);
        if (!wanted && !hand_over(seq, play)) {
            play_stop(seq, play, DEFAULT_FADE, STOP_GENTLY);
        }
    }
}

static bool has_play(const Seq *seq, const Rule *rule, const Playable *sound)
{
    for (Link *link = seq->stage->playables[sound->index].instances.first; link != NULL; link = link->next) {
        if (is_playing_for(LINK_OWNER(link, Instance, by_name)->play, rule->playable.named.id)) {
            return true;
        }
    }
    return false;
}

/* A loop that the rule had already, and that is not playing, was stopped by the game. */
static void start_missing(Seq *seq, const Rule *rule, const Bank *old)
{
    const Rule *was = old != NULL ? (const Rule *)playable_successor(old, &rule->playable) : NULL;
    for (uint32_t index = 0; index < rule->sounds.count; index++) {
        const Playable *sound = rule->sounds.items[index];
        const Playable *before = was != NULL ? playable_successor(old, sound) : NULL;
        const bool had_it = before != NULL && playable_is_endless(before) && playable_list_has(&was->sounds, before);
        if (playable_is_endless(sound) && !had_it && !has_play(seq, rule, sound)) {
            start_sound(seq, rule, sound, NO_EMITTER);
        }
    }
}

static void see_to_loops(Seq *seq, const Bank *old)
{
    stop_strays(seq);
    for (uint32_t index = 0; index < seq->bank->rule_count; index++) {
        if (seq->stage->rules[index].holds) {
            start_missing(seq, seq->bank->rules[index], old);
        }
    }
}

void rules_accept(Seq *seq)
{
    seq->winners = winners_of(last_holding(seq));
    see_to_loops(seq, NULL);
}

void rules_rebind(Seq *seq, const Stage *old)
{
    for (uint32_t was = 0; was < old->bank->rule_count; was++) {
        const NameId id = old->bank->rules[was]->playable.named.id;
        RuleState *state = rule_state(seq, id);
        if (state != NULL) {
            *state = old->rules[was];
        } else if (old->rules[was].holds) {
            music_return(seq, id);
        }
    }
    see_to_loops(seq, old->bank);
}
