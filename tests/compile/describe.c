/* A bank as text, so that two can be compared. */
#include "compiling.h"

#include <inttypes.h>

#define VALUES(text, ...)                                                                                              \
    add_values(text, (const Value *const[]){__VA_ARGS__}, COUNT_OF(((const Value *const[]){__VA_ARGS__})))
#define NUMBERS(text, ...) add_numbers(text, (const double[]){__VA_ARGS__}, COUNT_OF(((const double[]){__VA_ARGS__})))

static void add_numbers(Text *text, const double *numbers, size_t count)
{
    for (size_t index = 0; index < count; index++) {
        add_text(text, " %.12g", numbers[index]);
    }
}

static void add_values(Text *text, const Value *const *values, size_t count)
{
    for (size_t index = 0; index < count; index++) {
        add_text(text, " (");
        for (const Value *term = values[index]; term; term = term->next) {
            NUMBERS(text, term->form, term->unit, term->stacking, term->whole, term->per_emitter, term->stacks,
                    term->low, term->high, term->input.kind, term->input.index);
            add_text(text, " %" PRIx64, term->salt);
            for (uint32_t part = 0; part < term->count; part++) {
                if (term->form == FORM_CURVE) {
                    NUMBERS(text, term->points[part].input, term->points[part].output);
                } else {
                    VALUES(text, &term->options[part]);
                }
            }
        }
        add_text(text, ")");
    }
}

static void add_condition(Text *text, const Condition *condition)
{
    add_text(text, " [");
    if (condition) {
        NUMBERS(text, condition->kind, condition->input.kind, condition->input.index, condition->low, condition->high);
        for (uint32_t index = 0; index < condition->count; index++) {
            add_condition(text, &condition->parts[index]);
        }
    }
    add_text(text, "]");
}

static void add_treatment(Text *text, const Treatment *treatment)
{
    VALUES(text, treatment->volume, treatment->pitch, treatment->pan, treatment->low_pass, treatment->high_pass,
           treatment->delay, treatment->chance, treatment->reverse);
    for (uint32_t index = 0; index < treatment->send_count; index++) {
        NUMBERS(text, treatment->sends[index].bus);
        VALUES(text, treatment->sends[index].volume);
    }
}

static void add_name(Text *text, const void *named)
{
    add_text(text, " %" PRIx64, named ? ((const Named *)named)->id : 0);
}

static void add_names(Text *text, PlayableList list)
{
    for (uint32_t index = 0; index < list.count; index++) {
        add_name(text, list.items[index]);
    }
    add_text(text, ";");
}

static void add_clips(Text *text, ClipList list)
{
    for (uint32_t index = 0; index < list.count; index++) {
        add_text(text, " %s", list.items[index] ? list.items[index]->name : "?");
    }
    add_text(text, ";");
}

static void add_sound(Text *text, const Sound *sound)
{
    add_treatment(text, &sound->treatment);
    add_clips(text, sound->files);
    add_clips(text, sound->start);
    add_clips(text, sound->end);
    add_condition(text, sound->follow);
    add_condition(text, sound->when);
    add_name(text, sound->on);
    add_text(text, " %s", sound->caption ? sound->caption : "");
    NUMBERS(text, sound->bus, sound->order, sound->side, sound->loop, sound->at.kind, sound->at.every, sound->space,
            sound->priority, sound->limit.most, sound->limit.when_full, sound->layer_count, sound->blend_around,
            sound->tune, sound->root, sound->endless, sound->pick.input.index, sound->pick.low, sound->pick.high,
            sound->blend.input.index, sound->blend.low, sound->blend.high);
    VALUES(text, sound->loop_start, sound->loop_end, sound->overlap, sound->fade_in, sound->fade_out, sound->length,
           sound->near, sound->far, sound->scatter, sound->arc, sound->height, sound->cooldown, sound->every,
           sound->times, sound->copies, sound->per_letter, sound->glide);
}

static void add_route(Text *text, const Route *route)
{
    add_treatment(text, &route->treatment);
    VALUES(text, route->fade_time);
    NUMBERS(text, route->endless, route->sieve_count);
    for (uint32_t index = 0; index < route->row_count; index++) {
        const RouteRow *row = &route->rows[index];
        add_condition(text, row->when);
        add_name(text, row->plays);
        NUMBERS(text, row->space, row->bus);
        add_treatment(text, &row->treatment);
    }
}

static void add_piece(Text *text, const Piece *piece)
{
    add_text(text, " %s %u", piece->title ? piece->title : "", piece->bus);
    add_treatment(text, &piece->treatment);
    VALUES(text, piece->fade_time, piece->fade_in, piece->fade_out);
    for (uint32_t index = 0; index < piece->harmony_count; index++) {
        NUMBERS(text, (double)piece->harmonies[index].position, piece->harmonies[index].harmony);
    }
}

static void add_song(Text *text, const Song *song)
{
    add_piece(text, &song->piece);
    add_clips(text, song->intro);
    NUMBERS(text, song->loop, song->tail, song->resume, (double)song->length, (double)song->loop_start,
            (double)song->loop_end, (double)song->overlap, (double)song->first_beat);
    for (uint32_t index = 0; index < song->stem_count; index++) {
        add_name(text, &song->stems[index]);
        add_clips(text, (ClipList){.items = (const Clip *[]){song->stems[index].clip}, .count = 1});
        add_treatment(text, &song->stems[index].treatment);
    }
    for (uint32_t index = 0; index < song->event_count; index++) {
        const SongEvent *event = &song->events[index];
        add_name(text, event);
        add_values(text, event->volumes, song->stem_count);
        VALUES(text, event->fade_time);
        NUMBERS(text, event->at.kind, event->at.every);
        add_treatment(text, &event->treatment);
    }
    for (uint32_t index = 0; index < song->tempo.count; index++) {
        const TempoSpan *span = &song->tempo.spans[index];
        NUMBERS(text, (double)span->start, span->beat, span->bar, span->beat_ticks, span->beats_per_bar);
    }
    for (uint32_t index = 0; index < song->marker_count; index++) {
        add_name(text, &song->markers[index]);
        NUMBERS(text, (double)song->markers[index].position);
    }
    for (uint32_t index = 0; index < song->next_count; index++) {
        add_name(text, song->next[index].playable);
        VALUES(text, song->next[index].weight);
        add_condition(text, song->next[index].when);
    }
}

static void add_phrasing(Text *text, const Phrasing *phrasing)
{
    VALUES(text, phrasing->gap, phrasing->layers);
    add_treatment(text, &phrasing->each_phrase);
    add_treatment(text, &phrasing->each_layer);
}

static void add_phrases(Text *text, PhraseList list)
{
    for (uint32_t index = 0; index < list.count; index++) {
        const Phrase *phrase = &list.items[index];
        for (uint32_t layer = 0; layer < phrase->layer_count; layer++) {
            add_text(text, " %s/%s=%s", phrase->name, phrase->layers[layer].name, phrase->layers[layer].clip->name);
        }
    }
    add_text(text, ";");
}

static void add_vibe(Text *text, const Vibe *vibe)
{
    add_piece(text, &vibe->piece);
    add_phrases(text, vibe->phrases);
    add_phrases(text, vibe->empty_phrases);
    add_phrasing(text, &vibe->phrasing);
    add_name(text, vibe->from);
    add_condition(text, vibe->wait_while);
    NUMBERS(text, vibe->order, vibe->same_within, vibe->same_count);
    VALUES(text, vibe->near, vibe->far, vibe->length);
}

static void add_rule(Text *text, const Rule *rule)
{
    add_condition(text, rule->when);
    VALUES(text, rule->after, rule->linger, rule->fade_time);
    NUMBERS(text, rule->music.is_set, rule->harmony, rule->stop_all);
    add_name(text, rule->music.playable);
    add_name(text, rule->interrupt.playable);
    add_name(text, rule->event);
    add_names(text, rule->sounds);
    add_names(text, rule->stops);
}

static void add_playable(Text *text, const Playable *playable)
{
    const Playlist *playlist = (const Playlist *)playable;
    add_text(text, "\n%u", playable->index);
    add_name(text, playable);
    switch (playable->kind) {
    case PLAY_SOUND:
        add_sound(text, (const Sound *)playable);
        break;
    case PLAY_ROUTE:
        add_route(text, (const Route *)playable);
        break;
    case PLAY_SONG:
        add_song(text, (const Song *)playable);
        break;
    case PLAY_VIBE:
        add_vibe(text, (const Vibe *)playable);
        break;
    case PLAY_RULE:
        add_rule(text, (const Rule *)playable);
        break;
    case PLAY_PLAYLIST:
        add_names(text, playlist->items);
        NUMBERS(text, playlist->order, playlist->loop);
        VALUES(text, playlist->gap);
    }
}

static void add_buses_and_mixes(Text *text, const Bank *bank)
{
    for (const Bus *bus = bank->buses; bus < bank->buses + bank->bus_count; bus++) {
        add_text(text, "\nbus %s", bus->named.name);
        add_treatment(text, &bus->treatment);
        NUMBERS(text, bus->parent, bus->ceiling, bus->effect.kind, bus->effect.decay, bus->effect.damping,
                bus->effect.size, bus->effect.pre_delay, bus->effect.time, bus->effect.dry, bus->limit.most,
                bus->limit.when_full, bus->duck_under_count ? bus->duck_under[0] : -1, bus->duck,
                (double)bus->duck_attack, (double)bus->duck_release);
    }
    for (const Mix *mix = bank->mixes; mix < bank->mixes + bank->mix_count; mix++) {
        add_text(text, "\nmix %s", mix->named.name);
        add_condition(text, mix->when);
        VALUES(text, mix->amount, mix->fade_time);
        for (uint32_t index = 0; index < mix->part_count; index++) {
            NUMBERS(text, mix->parts[index].bus, mix->parts[index].pause);
            add_treatment(text, &mix->parts[index].treatment);
        }
    }
}

const char *describe_bank(const Bank *bank)
{
    Text text = {0};
    NUMBERS(&text, bank->voices, bank->event_count, bank->rule_count, bank->clip_count);
    for (uint32_t index = 0; index < bank->playable_count; index++) {
        add_playable(&text, bank->playables[index]);
    }
    add_buses_and_mixes(&text, bank);
    for (const Parameter *one = bank->parameters; one < bank->parameters + bank->parameter_count; one++) {
        add_text(&text, "\nparameter %s", one->named.name);
        NUMBERS(&text, one->kind, one->least, one->most, one->initial, one->choice_count, (double)one->rise,
                (double)one->fall, one->noise, one->player);
        VALUES(&text, one->value, one->scale);
    }
    for (const Field *field = bank->fields; field < bank->fields + bank->field_count; field++) {
        add_text(&text, "\nfield %s", field->named.name);
        add_name(&text, field->sound);
        NUMBERS(&text, field->mode, field->near, field->far, field->full_at, (double)field->glide);
    }
    for (const Transition *one = bank->transitions; one < bank->transitions + bank->transition_count; one++) {
        add_text(&text, "\ntransition %d %" PRIx64, one->enter.kind, one->enter.marker);
        add_names(&text, one->from);
        add_names(&text, one->to);
        add_name(&text, one->bridge);
        add_condition(&text, one->when);
        NUMBERS(&text, one->at.kind, one->at.every);
        VALUES(&text, one->fade_out, one->fade_in);
    }
    for (const Loadout *loadout = bank->loadouts; loadout < bank->loadouts + bank->loadout_count; loadout++) {
        add_text(&text, "\nloadout %s", loadout->named.name);
        add_condition(&text, loadout->when);
        add_names(&text, loadout->vibes);
        add_phrasing(&text, &loadout->phrasing);
    }
    return text.text;
}
