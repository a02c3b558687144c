/* What the decoders' tests share. */
#include "decoding.h"

#include "base/draw.h"

Decoder *open_decoder(const char *path)
{
    ClipProblem problem = {0};
    Decoder *decoder = decoder_open(system_allocator(), system_files(), path, NULL, &problem);
    ck_assert_msg(decoder != NULL, "%s %s", path, problem.text);
    return decoder;
}

ClipInfo info_of(const char *path)
{
    Decoder *decoder = open_decoder(path);
    ClipInfo info = *decoder_info(decoder);
    decoder_close(decoder);
    return info;
}

Audio decode_whole(const char *path)
{
    Decoder *decoder = open_decoder(path);
    const ClipInfo *info = decoder_info(decoder);
    Audio audio = audio_silence((size_t)info->frames, info->channels, info->rate);
    ck_assert_msg(decoder_read(decoder, 0, (uint32_t)info->frames, audio.samples), "%s does not decode", path);
    decoder_close(decoder);
    return audio;
}

ClipProblem problem_of(const char *path)
{
    ClipProblem problem = {0};
    Decoder *decoder = decoder_open(system_allocator(), system_files(), path, NULL, &problem);
    ck_assert_msg(decoder == NULL, "%s opened", path);
    return problem;
}

void assert_seeks_are_exact(const char *path, int seeks)
{
    enum { LONGEST = 5000 };
    Audio whole = decode_whole(path);
    ClipInfo info = info_of(path);
    ClipProblem problem;
    Decoder *decoder = decoder_open(system_allocator(), system_files(), path, &info, &problem);
    ck_assert_ptr_nonnull(decoder);
    Audio span = audio_silence(LONGEST, whole.channels, whole.rate);
    size_t first = 0;
    for (int seek = 0; seek < seeks; seek++) {
        Draw draw = draw_with(whole.frames, (uint64_t)seek);
        size_t near = draw_below(draw_with(draw, 1), 2 * LONGEST) % whole.frames;
        size_t starts[] = {draw_below(draw, (uint32_t)whole.frames), (first + near) % whole.frames, near,
                           whole.frames - 1 - near, draw_below(draw, (uint32_t)whole.frames)};
        first = starts[(size_t)seek % COUNT_OF(starts)];
        uint32_t count = 1 + draw_below(draw_with(draw, 2), LONGEST);
        ck_assert_msg(decoder_read(decoder, (int64_t)first, count, span.samples), "%s at %zu", path, first);
        size_t inside = count < whole.frames - first ? count : whole.frames - first;
        double error = audio_largest_difference(audio_part(span, 0, inside), audio_part(whole, first, inside));
        ck_assert_msg(error == 0, "%s is off by %g at frame %zu", path, error, first);
        ck_assert(audio_peak(audio_part(span, inside, count - inside)) == 0);
    }
    decoder_close(decoder);
}
