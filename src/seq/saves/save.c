/* Writes the sequencer's logical state as records keyed by name. */
#include "seq/saves/format.h"
#include "seq/state.h"

enum { RECORDS_PER_PLAYABLE = 3, RECORDS_FOR_MUSIC = MAX_DECKS + MAX_PHRASE_LAYERS + MAX_LOADOUTS + 12 };

uint32_t seq_save_capacity(const Bank *bank)
{
    return RECORDS_PER_PLAYABLE * bank->playable_count + bank->parameter_count + MAX_FADERS + MAX_INTERRUPTIONS +
           RECORDS_FOR_MUSIC;
}

static void add(SaveBuffer *buffer, SaveRecord record)
{
    if (record.kind != 0 && buffer->count < buffer->capacity) {
        buffer->records[buffer->count++] = record;
    }
}

static NameId id_of(const void *playable)
{
    return playable != NULL ? ((const Playable *)playable)->named.id : 0;
}

/* The player's own are in their settings, which a saved game must not undo. */
static void save_parameters(const Seq *seq, SaveBuffer *buffer)
{
    for (uint32_t index = 0; index < seq->bank->parameter_count; index++) {
        const Parameter *parameter = &seq->bank->parameters[index];
        const ParameterState *state = &seq->stage->parameters[index];
        if ((state->set_by_game || parameter_is_computed(parameter)) && !parameter->player) {
            const int64_t values = pack_floats(slew_value(&state->slew, parameter, seq->now), state->slew.to);
            add(buffer, (SaveRecord){SAVED_PARAMETER,
                                     parameter->named.id,
                                     {values, (int64_t)parameter_choice_id(parameter, state->slew.to)}});
        }
    }
}

static void save_history(const Seq *seq, SaveBuffer *buffer, const Playable *playable)
{
    const History *history = history_of(seq, playable);
    const NameId id = playable->named.id;
    if (history_is_blank(history)) {
        return;
    }
    add(buffer, (SaveRecord){
                    SAVED_TURNS,
                    id,
                    {(int64_t)history->plays, (int64_t)history->turn, (int64_t)history->side_turn, history->tuned_to}});
    if (history->has_spot) {
        const Ticks away = bus_clock(seq, ((const Piece *)playable)->bus) - history->left_at;
        add(buffer,
            (SaveRecord){SAVED_SPOT,
                         id,
                         {history->spot.in_file, history->spot.pass, away, pack_floats(history->left_pitch, 0)}});
    } else if (history->visits > 0) {
        add(buffer, (SaveRecord){SAVED_PLACE,
                                 id,
                                 {(int64_t)history->handful, pack_halves(history->visits, history->last_phrase),
                                  pack_floats(history->place.x, history->place.y), pack_floats(history->place.z, 0)}});
    } else if (history->last_item != 0) {
        add(buffer, (SaveRecord){SAVED_LAST_ITEM, id, {(int64_t)history->last_item}});
    }
}

static void save_rules_and_faders(const Seq *seq, SaveBuffer *buffer)
{
    for (uint32_t index = 0; index < seq->bank->rule_count; index++) {
        const RuleState *state = &seq->stage->rules[index];
        if (state->holds || state->condition) {
            add(buffer, (SaveRecord){SAVED_RULE,
                                     id_of(seq->bank->rules[index]),
                                     {state->holds, state->condition, ticks_max(state->changes_at - seq->now, 0)}});
        }
    }
    for (const Fader *fader = seq->faders; fader < seq->faders + seq->fader_count; fader++) {
        add(buffer, (SaveRecord){SAVED_FADER,
                                 seq->bank->buses[fader->bus].named.id,
                                 {(int64_t)fader->id, pack_floats(fade_level(&fader->fade, seq->now), fader->fade.to),
                                  ticks_max(fade_end(&fader->fade) - seq->now, 0)}});
    }
}

static void save_phrase(const Seq *seq, SaveBuffer *buffer, const Instance *phrase)
{
    const PhraseState *state = &phrase->phrase;
    const Phrase *keys = phrase_of(phrase);
    const NameId vibe = id_of(phrase->playable);
    add(buffer, (SaveRecord){SAVED_PHRASE,
                             vibe,
                             {pack_halves(state->index, state->empty), (int64_t)phrase->draw,
                              bus_clock(seq, phrase->bus) - state->cued_at, (int64_t)state->loadouts}});
    add(buffer, (SaveRecord){SAVED_PHRASE_NAME, vibe, {(int64_t)name_id(keys->name)}});
    for (uint32_t index = 0; index < seq->bank->loadout_count; index++) {
        if (((state->loadouts >> index) & 1U) != 0) {
            add(buffer, (SaveRecord){SAVED_LOADOUT, seq->bank->loadouts[index].named.id, {0}});
        }
    }
    for (const Instance *layer = phrase->children; layer != NULL; layer = layer->next) {
        if (layer->voices != NULL && layer->layer < keys->layer_count) {
            add(buffer, (SaveRecord){SAVED_LAYER,
                                     vibe,
                                     {layer->layer, voice_position(seq, layer->voices),
                                      (int64_t)name_id(keys->layers[layer->layer].name)}});
        }
    }
}

static void save_vibe(const Seq *seq, SaveBuffer *buffer, const Instance *vibe)
{
    const VibeState *state = &vibe->vibe;
    const Ticks clock = bus_clock(seq, vibe->bus);
    const Ticks to_last_start = state->last_start < TICKS_NEVER ? state->last_start - clock : TICKS_NEVER;
    add(buffer,
        (SaveRecord){SAVED_VIBE, id_of(vibe->playable), {state->phrase_end - clock, state->gap, to_last_start}});
    if (state->phrase != NULL && phrase_of(state->phrase) != NULL) {
        save_phrase(seq, buffer, state->phrase);
    }
}

/* A song that is fading out is saved as left at a time still to come. */
static void save_leaving_songs(const Seq *seq, SaveBuffer *buffer)
{
    for (const Deck *deck = seq->music.decks; deck < seq->music.decks + MAX_DECKS; deck++) {
        if (deck->piece != NULL && deck->song != NULL && deck->leaving && !deck->ran_out) {
            const Ticks position = deck_last_position(seq, deck);
            const SongSpot spot = song_spot(deck->song, deck->passes, position);
            add(buffer, (SaveRecord){SAVED_SPOT,
                                     id_of(deck->piece),
                                     {spot.in_file, spot.pass, -deck_time_to(seq, deck, position),
                                      pack_floats(deck->tone.pitch, 0)}});
        }
    }
}

static void save_unstarted_music(const Restored *restored, SaveBuffer *buffer)
{
    if (!restored->waiting) {
        return;
    }
    add(buffer, restored->music);
    add(buffer, restored->delay);
    add(buffer, restored->vibe);
    add(buffer, restored->phrase);
    add(buffer, restored->phrase_name);
    for (uint32_t index = 0; index < restored->loadout_count; index++) {
        add(buffer, (SaveRecord){SAVED_LOADOUT, restored->loadouts[index], {0}});
    }
    for (uint32_t layer = 0; layer < MAX_PHRASE_LAYERS; layer++) {
        add(buffer, restored->layers[layer]);
    }
    add(buffer, restored->request);
    add(buffer, restored->manner);
}

static void save_request(const Seq *seq, SaveBuffer *buffer)
{
    const Plan *plan = &seq->music.plan;
    const int64_t flags = (plan->resumes ? REQUEST_RESUMES : 0) | (plan->fresh ? REQUEST_IS_FRESH : 0) |
                          (plan->bridged ? REQUEST_IS_BRIDGED : 0);
    const Ticks wait = plan->follows_on && seq->music.current == NULL ? plan->due - bus_clock(seq, seq->music.bus) : 0;
    add(buffer, (SaveRecord){SAVED_REQUEST,
                             plan->takes_turn ? 0 : id_of(plan->to.piece),
                             {(int64_t)id_of(plan->to.playlist), plan->follows_on, wait, flags}});
    add(buffer,
        (SaveRecord){SAVED_MANNER, plan->enter.marker, {plan->reason, plan->enter.kind, plan->same_time, plan->fade}});
}

static void save_music(const Seq *seq, SaveBuffer *buffer)
{
    const Music *music = &seq->music;
    const Deck *deck = music->current;
    if (deck != NULL) {
        const SongSpot spot = deck_spot(seq, deck);
        add(buffer, (SaveRecord){SAVED_MUSIC,
                                 id_of(deck->piece),
                                 {spot.in_file, spot.pass, (int64_t)deck->draw, (int64_t)id_of(music->playlist)}});
    }
    if (deck != NULL && deck->song != NULL && deck_position(seq, deck) < deck->entry) {
        add(buffer, (SaveRecord){SAVED_DELAY, id_of(deck->piece), {deck_time_to(seq, deck, deck->entry)}});
    }
    if (deck != NULL && deck_vibe(deck) != NULL) {
        save_vibe(seq, buffer, deck_vibe(deck));
    }
    /* What follows on from the current song will be worked out again, to the same result. */
    if (plan_is_awaited(seq)) {
        save_request(seq, buffer);
    }
    for (uint32_t index = 0; index < music->interruption_count; index++) {
        const Interruption *each = &music->interruptions[index];
        add(buffer, (SaveRecord){SAVED_INTERRUPTION,
                                 id_of(each->interrupted.piece),
                                 {(int64_t)id_of(each->interrupted.playlist), (int64_t)each->rule}});
    }
}

static bool is_harmony_overruled(const Seq *seq)
{
    const Deck *deck = seq->music.current;
    if (seq->restored.waiting) {
        return seq->restored.harmony_overruled;
    }
    return deck != NULL && deck->harmony != 0 && deck->harmony != seq->music.harmony;
}

void seq_save(Seq *seq, SaveBuffer *buffer)
{
    add(buffer, (SaveRecord){
                    SAVED_ENGINE,
                    seq->music.event,
                    {(int64_t)seq->seed, seq->now - seq->noise_origin, seq->music.harmony, is_harmony_overruled(seq)}});
    if (seq->music.has_had_tempo) {
        add(buffer,
            (SaveRecord){SAVED_TEMPO, 0, {ticks_rounded(seq->music.beat_ticks), ticks_rounded(seq->music.bar_ticks)}});
    }
    save_parameters(seq, buffer);
    for (uint32_t index = 0; index < seq->bank->playable_count; index++) {
        save_history(seq, buffer, seq->bank->playables[index]);
    }
    save_rules_and_faders(seq, buffer);
    save_leaving_songs(seq, buffer);
    save_unstarted_music(&seq->restored, buffer);
    save_music(seq, buffer);
}
