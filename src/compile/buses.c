/* Reads buses and mixes, and puts the buses in the order in which they are summed. */
#include "compile/graph.h"
#include "compile/stages.h"

#include <math.h>

#define DECAYED_GAIN   0.001 /* -60 dB */
#define LEAST_FEEDBACK 0.0001
#define DRY_UNSET      (-1.0F)

static void read_ducks(Compiler *compiler, const BusDraft *draft, Bus *bus)
{
    bus->duck_attack = ticks_from_seconds(draft->duck_time[0]);
    bus->duck_release = ticks_from_seconds(draft->duck_time[1]);
    if (!draft->duck_under || !expect_entry(compiler, draft->duck_under, "Duck Under")) {
        return;
    }
    const ItemList names = syntax_items(draft->duck_under, compiler->scratch);
    BusIndex *buses = ARENA_ARRAY(compiler->arena, BusIndex, names.count);
    bool listed[MAX_BUSES] = {0};
    for (uint32_t index = 0; index < names.count; index++) {
        const BusIndex under = resolve_bus(compiler, names.items[index]);
        if (under != NO_BUS && !listed[under]) {
            listed[under] = true;
            buses[bus->duck_under_count++] = under;
        }
    }
    bus->duck_under = buses;
    bus->duck_place = place_of_value(draft->duck_under);
}

static void settle_effect(const Reading *reading, BusDraft *draft)
{
    EffectSpec *effect = &draft->bus.effect;
    const bool echo = effect->kind == EFFECT_ECHO;
    const void *const others[] = {echo ? &effect->size : &effect->time, echo ? &effect->pre_delay : &draft->feedback};
    for (size_t index = 0; effect->kind != EFFECT_NONE && index < COUNT_OF(others); index++) {
        const Node *node = given(reading, others[index]);
        if (node) {
            diagnose_warning(reading->compiler->diagnostics, node->key_place, "no-effect",
                             "%s does nothing to %s; remove it", node->key, echo ? "an echo" : "a reverb");
        }
    }
    effect->dry = given(reading, &effect->dry) || effect->kind == EFFECT_NONE ? effect->dry : DRY_UNSET;
    report_conflict(reading, &draft->feedback, &effect->decay, "they say the same thing, so keep one");
    if (echo && given(reading, &draft->feedback)) {
        effect->decay = (float)(effect->time * log(DECAYED_GAIN) / log(fmax(draft->feedback, LEAST_FEEDBACK)));
    }
}

static void link_sends(Compiler *compiler, Graph *graph, BusIndex bus, const Treatment *treatment)
{
    for (uint32_t index = 0; index < treatment->send_count; index++) {
        const SendValue *send = &treatment->sends[index];
        graph_link(compiler, graph,
                   (Link){.from = bus, .to = send->bus, .verb = "sends to", .place = send->volume->place});
    }
}

static void read_bus(Compiler *compiler, Graph *graph, BusIndex index, Bus *bus)
{
    const Definition *definition = &compiler->buses.items[index];
    Reading reading;
    BusDraft draft;
    read_definition(&reading, compiler, definition, &draft);
    settle_effect(&reading, &draft);
    *bus = draft.bus;
    bus->named = definition->named;
    bus->limit.place = given_place(&reading, &draft.bus.limit.most);
    read_ducks(compiler, &draft, bus);
    const Node *parent = given(&reading, &draft.bus.parent);
    if (index != MASTER_BUS) {
        graph_link(compiler, graph,
                   (Link){index, bus->parent, "is inside", parent ? place_of_value(parent) : (Place){0}, bus, false});
    } else if (parent) {
        MISTAKE(compiler, parent->key_place, "misplaced-key",
                "master feeds the output, so it has no Parent; remove it");
        bus->parent = MASTER_BUS;
    }
    link_sends(compiler, graph, index, &bus->treatment);
}

static bool is_part(const Reading *reading, const Node *node)
{
    Compiler *compiler = reading->compiler;
    if (node->value && catalogue_find(&compiler->buses, node->key)) {
        MISTAKE(compiler, node->key_place, "needs-block",
                "a bus within a mix is a block; did you mean \"%s { Volume = %s }\"?", node->key, node->value);
    } else if (!*node->key) {
        MISTAKE(compiler, node->key_place, "missing-name", "a mix's row needs its bus in a Name column");
    } else if (node->value) {
        report_unknown_key(compiler, reading->spec, node, NULL);
    }
    return *node->key && !node->value;
}

static void read_mix(Compiler *compiler, Graph *graph, const Definition *definition, Mix *mix)
{
    Reading reading;
    read_definition(&reading, compiler, definition, mix);
    mix->named = definition->named;
    Catalogue members = {0};
    for (uint32_t index = 0; index < reading.other_count; index++) {
        if (is_part(&reading, reading.others[index])) {
            catalogue_add(compiler, &members, reading.others[index], &mix_part_block);
        }
    }
    catalogue_expand(compiler, &members, NULL);
    MixPart *parts = ARENA_ARRAY(compiler->arena, MixPart, members.count);
    mix->parts = parts;
    for (uint32_t index = 0; index < members.count; index++) {
        const Definition *member = &members.items[index];
        MixPart *part = &parts[mix->part_count];
        Reading part_reading;
        read_block(&part_reading, compiler, &mix_part_block, member->node, draw_with(reading.salt, member->named.id),
                   part);
        part->bus = resolve_bus(compiler, key_item(member->node));
        part->place = member->named.place;
        if (part->bus != NO_BUS) {
            link_sends(compiler, graph, part->bus, &part->treatment);
            mix->part_count++;
        }
    }
}

static void renumber_sends(const Treatment *treatment, const BusIndex *numbers)
{
    SendValue *sends = unfinished(treatment->sends);
    for (uint32_t index = 0; index < treatment->send_count; index++) {
        sends[index].bus = numbers[sends[index].bus];
    }
}

static void renumber_bus(Bus *bus, const BusIndex *numbers)
{
    BusIndex *duck_under = unfinished(bus->duck_under);
    bus->parent = numbers[bus->parent];
    renumber_sends(&bus->treatment, numbers);
    for (uint32_t index = 0; index < bus->duck_under_count; index++) {
        duck_under[index] = numbers[duck_under[index]];
    }
}

/* The catalogue is put in the same order, so that later stages read the final numbers from it. */
static void place_buses(Compiler *compiler, const Bus *written, const uint32_t *order)
{
    Bank *bank = compiler->bank;
    Catalogue *catalogue = &compiler->buses;
    Bus *buses = ARENA_ARRAY(compiler->arena, Bus, bank->bus_count);
    Definition *definitions = ARENA_ARRAY(compiler->scratch, Definition, bank->bus_count);
    BusIndex *numbers = ARENA_ARRAY(compiler->scratch, BusIndex, bank->bus_count);
    for (uint32_t index = 0; index < bank->bus_count; index++) {
        numbers[order[index]] = (BusIndex)index;
        buses[index] = written[order[index]];
        definitions[index] = catalogue->items[order[index]];
        map_put_in(&catalogue->names, compiler->scratch, buses[index].named.id, index);
        map_put_in(&bank->bus_names, compiler->arena, buses[index].named.id, index);
    }
    for (uint32_t index = 0; index < bank->bus_count; index++) {
        renumber_bus(&buses[index], numbers);
    }
    for (const Mix *mix = bank->mixes; mix < bank->mixes + bank->mix_count; mix++) {
        MixPart *parts = unfinished(mix->parts);
        for (uint32_t index = 0; index < mix->part_count; index++) {
            parts[index].bus = numbers[parts[index].bus];
            renumber_sends(&parts[index].treatment, numbers);
        }
    }
    catalogue->items = definitions;
    bank->buses = buses;
}

/* After a cycle they are ordered by their parents alone, so that the checks that follow still meet a tree. */
static const uint32_t *order_buses(Compiler *compiler, Graph *graph)
{
    const uint32_t mistakes = compiler->mistakes;
    const uint32_t *order = graph_order(compiler, graph, &compiler->buses);
    if (compiler->mistakes == mistakes) {
        return order;
    }
    Graph parents = {0};
    for (Link *link = graph->links; link < graph->links + graph->count; link++) {
        Bus *child = link->origin;
        if (child) {
            child->parent = link->closes_cycle ? MASTER_BUS : child->parent;
            graph_link(compiler, &parents, (Link){.from = link->from, .to = child->parent});
        }
    }
    return graph_order(compiler, &parents, &compiler->buses);
}

static void check_ducks(Compiler *compiler)
{
    const Bank *bank = compiler->bank;
    Graph graph = {0};
    for (uint32_t index = 0; index < bank->bus_count; index++) {
        const Bus *bus = &bank->buses[index];
        for (uint32_t duck = 0; duck < bus->duck_under_count; duck++) {
            const BusIndex under = bus->duck_under[duck];
            if (under != index && bus_is_within(bank, (BusIndex)index, under)) {
                MISTAKE(compiler, bus->duck_place, "cycle",
                        "%s is inside %s, so it would duck under its own sound; name a bus beside it", bus->named.name,
                        bank->buses[under].named.name);
            } else {
                graph_link(compiler, &graph,
                           (Link){.from = index, .to = under, .verb = "ducks under", .place = bus->duck_place});
            }
        }
    }
    graph_order(compiler, &graph, &compiler->buses);
}

void read_buses_and_mixes(Compiler *compiler)
{
    Bank *bank = compiler->bank;
    Graph graph = {0};
    bank->bus_count = compiler->buses.count;
    Bus *written = ARENA_ARRAY(compiler->scratch, Bus, bank->bus_count);
    for (uint32_t index = 0; index < bank->bus_count; index++) {
        read_bus(compiler, &graph, (BusIndex)index, &written[index]);
    }
    bank->mix_count = compiler->mixes.count;
    Mix *mixes = ARENA_ARRAY(compiler->arena, Mix, bank->mix_count);
    bank->mixes = mixes;
    for (uint32_t index = 0; index < bank->mix_count; index++) {
        read_mix(compiler, &graph, &compiler->mixes.items[index], &mixes[index]);
    }
    place_buses(compiler, written, order_buses(compiler, &graph));
    check_ducks(compiler);
}

/* What is sent to a bus is heard dry elsewhere. What only plays on it is not. */
void settle_dry_levels(Compiler *compiler)
{
    for (uint32_t index = 0; index < compiler->bank->bus_count; index++) {
        Bus *bus = unfinished(&compiler->bank->buses[index]);
        if (bus->effect.dry == DRY_UNSET) {
            bus->effect.dry = map_get(&compiler->sent_to, bus->named.id) == MAP_ABSENT ? 1 : 0;
        }
    }
}
