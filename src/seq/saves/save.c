/* Writes the sequencer's logical state as records keyed by name. */
#include "seq/saves/format.h"
#include "seq/state.h"

enum { RECORDS_PER_PLAYABLE = 3, RECORDS_FOR_MUSIC = MAX_DECKS + MAX_PHRASE_LAYERS + 8 };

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
        add(buffer, (SaveRecord){SAVED_SPOT, id, {history->spot.in_file, history->spot.pass, away}});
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

static void save_layers(const Seq *seq, SaveBuffer *buffer, const Instance *phrase)
{
    for (const Instance *layer = phrase->children; layer != NULL; layer = layer->next) {
        if (layer->voices != NULL) {
            add(buffer,
                (SaveRecord){SAVED_LAYER, id_of(phrase->playable), {layer->layer, voice_position(seq, layer->voices)}});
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
    const Instance *phrase = state->phrase;
    if (phrase != NULL) {
        add(buffer, (SaveRecord){SAVED_PHRASE,
                                 id_of(vibe->playable),
                                 {pack_halves(phrase->phrase.index, phrase->phrase.empty), (int64_t)phrase->draw,
                                  clock - phrase->phrase.cued_at, (int64_t)phrase->phrase.loadouts}});
        save_layers(seq, buffer, phrase);
    }
}

/* A song that is fading out will be resumed from about where it is now. */
static void save_leaving_songs(const Seq *seq, SaveBuffer *buffer)
{
    for (const Deck *deck = seq->music.decks; deck < seq->music.decks + MAX_DECKS; deck++) {
        if (deck->piece != NULL && deck->song != NULL && deck->leaving && !deck->ran_out) {
            const Ticks left = ticks_max(fade_end(&deck->fade) - deck_clock(seq, deck), 0);
            const SongSpot spot =
                song_spot(deck->song, deck->passes, ticks_min(deck_position_after(seq, deck, left), deck->until));
            add(buffer, (SaveRecord){SAVED_SPOT, id_of(deck->piece), {spot.in_file, spot.pass, -left}});
        }
    }
}

static void save_unstarted_music(const Restored *restored, SaveBuffer *buffer)
{
    if (!restored->waiting) {
        return;
    }
    add(buffer, restored->music);
    add(buffer, restored->vibe);
    add(buffer, restored->phrase);
    for (uint32_t layer = 0; layer < MAX_PHRASE_LAYERS; layer++) {
        add(buffer, restored->layers[layer]);
    }
    add(buffer, restored->request);
}

static void save_music(const Seq *seq, SaveBuffer *buffer)
{
    const Music *music = &seq->music;
    const Deck *deck = music->current;
    const Plan *plan = &music->plan;
    if (deck != NULL) {
        const SongSpot spot = deck_spot(seq, deck);
        add(buffer, (SaveRecord){SAVED_MUSIC,
                                 id_of(deck->piece),
                                 {spot.in_file, spot.pass, (int64_t)deck->draw, (int64_t)id_of(music->playlist)}});
    }
    if (deck != NULL && deck_vibe(deck) != NULL) {
        save_vibe(seq, buffer, deck_vibe(deck));
    }
    /* What follows on from the current song will be worked out again, to the same result. */
    if (plan_is_awaited(seq)) {
        const int64_t flags = (plan->resumes ? REQUEST_RESUMES : 0) | (plan->fresh ? REQUEST_IS_FRESH : 0);
        add(buffer, (SaveRecord){SAVED_REQUEST,
                                 plan->takes_turn ? 0 : id_of(plan->to.piece),
                                 {(int64_t)id_of(plan->to.playlist), plan->follows_on,
                                  plan->due - bus_clock(seq, music->bus), flags}});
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
    save_parameters(seq, buffer);
    for (uint32_t index = 0; index < seq->bank->playable_count; index++) {
        save_history(seq, buffer, seq->bank->playables[index]);
    }
    save_rules_and_faders(seq, buffer);
    save_leaving_songs(seq, buffer);
    save_unstarted_music(&seq->restored, buffer);
    save_music(seq, buffer);
}
