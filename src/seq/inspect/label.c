/* Puts names to voices and instances, for notices. */
#include "seq/state.h"

#include <math.h>
#include <stdio.h>

static const char *emitter_label(const Seq *seq, const Site *site, const char *name, char text[EMITTER_LABEL_SIZE])
{
    const Emitter *emitter = site_emitter(seq, site);
    if (site->copy == 0) {
        return emitter != NULL ? emitter->name : NULL;
    }
    const int written = snprintf(text, EMITTER_LABEL_SIZE, "%.*s#%u", SEGUE_EMITTER_NAME_SIZE - 1,
                                 emitter != NULL ? emitter->name : name, (unsigned)site->copy);
    return written > 0 ? text : NULL;
}

static void name_layer(const Instance *instance, segue_notice *notice)
{
    const Instance *holder = instance;
    while (holder->parent != NULL && holder->playable->is_layer) {
        holder = holder->parent;
    }
    const size_t length = strlen(holder->playable->named.name);
    if (!holder->playable->is_layer && strlen(notice->name) > length) {
        notice->layer = notice->name + length + 1;
        notice->name = holder->playable->named.name;
    }
}

static void name_phrase(const Instance *instance, segue_notice *notice)
{
    const Phrase *phrase = phrase_of(instance->kind == INSTANCE_PHRASE ? instance : instance->parent);
    if (phrase != NULL) {
        notice->phrase = phrase->name;
        const bool is_layer = instance->kind == INSTANCE_PHRASE_LAYER && instance->layer < phrase->layer_count;
        notice->layer = is_layer ? phrase->layers[instance->layer].name : NULL;
    }
}

static const char *cause_of(const Seq *seq, const Instance *instance)
{
    const Play *play = instance->play;
    const Playable *rule = play->played_by == PLAYED_BY_RULE ? bank_playable(seq->bank, play->owner) : NULL;
    const uint32_t field =
        play->played_by == PLAYED_BY_FIELD ? map_get(&seq->bank->field_names, play->owner) : MAP_ABSENT;
    if (field != MAP_ABSENT) {
        return seq->bank->fields[field].named.name;
    }
    return (rule != NULL ? rule : play->playable)->named.name;
}

segue_notice instance_label(const Seq *seq, const Instance *instance, segue_notice_kind kind,
                            char emitter[EMITTER_LABEL_SIZE])
{
    segue_notice notice = notice_about(seq, kind, &instance->playable->named);
    if (instance->playable->is_layer) {
        name_layer(instance, &notice);
    } else if (instance->kind == INSTANCE_PHRASE || instance->kind == INSTANCE_PHRASE_LAYER) {
        name_phrase(instance, &notice);
    }
    const char *cause = cause_of(seq, instance);
    notice.cause = cause != notice.name ? cause : NULL;
    notice.handle = instance->play->handle;
    notice.emitter = emitter_label(seq, &instance->heritage.site, notice.name, emitter);
    return notice;
}

static segue_notice stem_label(const Seq *seq, const Voice *voice, segue_notice_kind kind)
{
    const Song *song = voice->deck->song;
    segue_notice notice = notice_about(seq, kind, &song->piece.playable.named);
    if (voice->stem < song->stem_count) {
        notice.layer = song->stems[voice->stem].named.name;
        notice_decided_at(&notice, song->stems[voice->stem].named.place);
    }
    const bool in_playlist = voice->deck == seq->music.current && seq->music.playlist != NULL;
    notice.cause = in_playlist ? seq->music.playlist->playable.named.name : NULL;
    return notice;
}

segue_notice voice_label(const Seq *seq, const Voice *voice, segue_notice_kind kind, char emitter[EMITTER_LABEL_SIZE])
{
    segue_notice notice =
        voice->deck != NULL ? stem_label(seq, voice, kind) : instance_label(seq, voice->instance, kind, emitter);
    const Sounding *sounding = &voice->sounding;
    notice.file = voice->file;
    notice.bus = seq->bank->buses[voice->bus].named.name;
    notice.volume = sounding->tone.gain * sounding->stem_volume;
    notice.pitch = sounding->tone.pitch;
    notice.pan = fminf(fmaxf(sounding->tone.pan + sounding->placement.pan, -1), 1);
    notice.reverse = voice->tape.reverse;
    return notice;
}
