/* Measures the music, buses, parameters and mixes through the engine's queries. */
#include "scene/measures.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static segue_music_status music_status(const Witness *witness)
{
    segue_music_status status = {0};
    segue_get_music(witness->engine, &status);
    return status;
}

static Finding not_in_config(const Expectation *expectation)
{
    return finding_of(NAN, "that the config no longer has '%s'", expectation->name.text);
}

Finding measure_music(const Witness *witness, const Expectation *expectation)
{
    const segue_music_status status = music_status(witness);
    const char *current = status.name ? status.name : "none";
    const bool matches =
        names_match(current, expectation->name.text) || names_match(status.playlist, expectation->name.text);
    if (status.waiting) {
        return finding_of(matches, "%s, waiting to go to %s", current, status.waiting);
    }
    return finding_of(matches, "%s", current);
}

Finding measure_event(const Witness *witness, const Expectation *expectation)
{
    const segue_music_status status = music_status(witness);
    const char *current = status.event ? status.event : "Default";
    const char *wanted = expectation->name.text;
    return finding_of(names_match(current, wanted) || (is_default_event(current) && is_default_event(wanted)), "%s",
                      current);
}

Finding measure_stem(const Witness *witness, const Expectation *expectation)
{
    const segue_music_status status = music_status(witness);
    double by_number = NAN;
    for (uint32_t index = 0; index < status.stem_count; index++) {
        const char *name = NULL;
        float volume = NAN;
        char number[NUMBER_TEXT_SIZE];
        segue_get_stem(witness->engine, index, &name, &volume);
        (void)snprintf(number, sizeof number, "%u", (unsigned)index);
        if (names_match(name, expectation->name.text)) {
            return (Finding){.value = volume};
        }
        by_number = names_match(number, expectation->name.text) ? volume : by_number;
    }
    if (!status.name) {
        return finding_of(NAN, "that no music is playing");
    }
    return isnan(by_number) ? finding_of(NAN, "that %s has no stem '%s'", status.name, expectation->name.text)
                            : (Finding){.value = by_number};
}

Finding measure_position(const Witness *witness, const Expectation *expectation)
{
    const segue_music_status status = music_status(witness);
    const int variant = expectation->probe->variant;
    if (!status.name) {
        return finding_of(NAN, "that no music is playing");
    }
    if (variant == POSITION_SECONDS) {
        return (Finding){.value = status.seconds};
    }
    if (status.beat == 0) {
        return finding_of(NAN, "that %s has no beat here", status.name);
    }
    return (Finding){.value = variant == POSITION_BAR ? status.bar : status.beat};
}

Finding measure_bus(const Witness *witness, const Expectation *expectation)
{
    segue_bus_status status = {0};
    const bool known = segue_get_bus(witness->engine, expectation->name.text, &status) == SEGUE_OK;
    return known ? (Finding){.value = status.rms} : not_in_config(expectation);
}

double parameter_choice_value(const segue_parameter_status *status, const char *word)
{
    for (uint32_t index = 0; index < status->choice_count; index++) {
        if (names_match(status->choices[index], word)) {
            return index;
        }
    }
    bool flag = false;
    return status->choice_count == 0 && flag_read(word, strlen(word), &flag) ? (double)flag : NAN;
}

Finding measure_parameter(const Witness *witness, const Expectation *expectation)
{
    segue_parameter_status status = {0};
    if (segue_get_parameter(witness->engine, expectation->name.text, &status) != SEGUE_OK) {
        return not_in_config(expectation);
    }
    if (expectation->bounds.given && status.choice) {
        /* Choices may be named 1, 2 and 3, and then it is the name that is compared. */
        Quantity quantity = {.number = NAN};
        quantity_read(status.choice, strlen(status.choice), &quantity);
        return finding_of(quantity.number, "%s", status.choice);
    }
    if (expectation->bounds.given) {
        return (Finding){.value = status.value};
    }
    const bool matches = status.value == parameter_choice_value(&status, expectation->choice.text);
    if (status.choice) {
        return finding_of(matches, "%s", status.choice);
    }
    if (status.value == 0 || status.value == 1) {
        return finding_of(matches, "%s", status.value == 1 ? "yes" : "no");
    }
    return finding_of(matches, "%g", status.value);
}

Finding measure_mix(const Witness *witness, const Expectation *expectation)
{
    float amount = 0;
    const bool known = segue_get_mix(witness->engine, expectation->name.text, &amount) == SEGUE_OK;
    return known ? finding_of(amount, "it %.4g%% in", amount * 100) : not_in_config(expectation);
}
