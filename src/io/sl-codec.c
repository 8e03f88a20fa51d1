#include "io/sl-codec.h"

#include <bzlib.h>
#include <isa-l/igzip_lib.h>
#include <lzma.h>
#include <string.h>
#include <zstd.h>
#include <zstd_errors.h>

#define MAX_ATRACE_HEAD 256
#define MAX_ZSTD_WINDOW_BITS 31

static void
advance (SlCodecBuffers *buffers, gsize in_left, gsize out_left)
{
  buffers->in += buffers->in_left - in_left;
  buffers->in_left = in_left;
  buffers->out += buffers->out_left - out_left;
  buffers->out_left = out_left;
}

static gboolean
starts_gzip (const guint8 *head, gsize length)
{
  return length >= 2 && head[0] == 0x1f && head[1] == 0x8b;
}

static gpointer
begin_deflate (guint32 wrapper)
{
  struct inflate_state *stream = g_new (struct inflate_state, 1);

  isal_inflate_init (stream);
  stream->crc_flag = wrapper;
  return stream;
}

static gpointer
begin_gzip (void)
{
  return begin_deflate (ISAL_GZIP);
}

static SlCodecStatus
step_deflate (gpointer state, SlCodecBuffers *buffers)
{
  struct inflate_state *stream = state;
  int status;

  stream->next_in = buffers->in;
  stream->avail_in = (guint32) buffers->in_left;
  stream->next_out = buffers->out;
  stream->avail_out = (guint32) buffers->out_left;
  status = isal_inflate (stream);
  /* At damage in the last bytes, ISA-L's count of those left can wrap below zero. */
  advance (buffers, stream->avail_in <= buffers->in_left ? stream->avail_in : 0, stream->avail_out);

  if (status != ISAL_DECOMP_OK)
    return SL_CODEC_DAMAGED;
  return stream->block_state == ISAL_BLOCK_FINISH ? SL_CODEC_ENDED : SL_CODEC_GOES_ON;
}

/* Where zlib starts after the line "TRACE:", before which adb may have written. 0 if it does not.
 */
static gsize
measure_atrace_head (const guint8 *head, gsize length)
{
  static const char mark[] = "TRACE:\n\x78";
  const guint8 *found = memmem (head, MIN (length, MAX_ATRACE_HEAD), mark, strlen (mark));

  return found != NULL ? (gsize) (found - head) + strlen (mark) - 1 : 0;
}

static gboolean
starts_atrace (const guint8 *head, gsize length)
{
  gsize start = measure_atrace_head (head, length);

  /* The first two bytes of zlib are a multiple of 31. */
  return start > 0 && start + 1 < length && (head[start] << 8 | head[start + 1]) % 31 == 0 &&
         head[start + 1] != ' ';
}

static gpointer
begin_zlib (void)
{
  return begin_deflate (ISAL_ZLIB);
}

static SlCodecStatus
step_atrace (gpointer state, SlCodecBuffers *buffers)
{
  if (((const struct inflate_state *) state)->wrapper_flag == 0)
    advance (buffers, buffers->in_left - measure_atrace_head (buffers->in, buffers->in_left),
             buffers->out_left);
  return step_deflate (state, buffers);
}

static gboolean
starts_zstd (const guint8 *head, gsize length)
{
  guint32 magic = 0;

  if (length >= sizeof magic)
    memcpy (&magic, head, sizeof magic);
  magic = GUINT32_FROM_LE (magic);
  return magic == ZSTD_MAGICNUMBER ||
         (magic & ZSTD_MAGIC_SKIPPABLE_MASK) == ZSTD_MAGIC_SKIPPABLE_START;
}

static gpointer
begin_zstd (void)
{
  ZSTD_DStream *stream = ZSTD_createDStream ();

  if (stream != NULL)
    ZSTD_DCtx_setParameter (stream, ZSTD_d_windowLogMax, MAX_ZSTD_WINDOW_BITS);
  return stream;
}

/* zstd, too, forgets the output of a call that fails, so each call gets one block at most. */
static SlCodecStatus
step_zstd (gpointer state, SlCodecBuffers *buffers)
{
  ZSTD_outBuffer output = { buffers->out, buffers->out_left, 0 };
  ZSTD_inBuffer input = { buffers->in, 0, 0 };
  gsize wanted = ZSTD_decompressStream (state, &output, &input);

  if (!ZSTD_isError (wanted) && wanted > 0 && output.pos == 0)
    {
      input.size = MIN (buffers->in_left, wanted);
      wanted = ZSTD_decompressStream (state, &output, &input);
    }
  advance (buffers, buffers->in_left - input.pos, output.size - output.pos);
  if (!ZSTD_isError (wanted))
    return wanted == 0 ? SL_CODEC_ENDED : SL_CODEC_GOES_ON;
  return ZSTD_getErrorCode (wanted) == ZSTD_error_memory_allocation ? SL_CODEC_OUT_OF_MEMORY
                                                                    : SL_CODEC_DAMAGED;
}

static void
end_zstd (gpointer state)
{
  ZSTD_freeDStream (state);
}

static gboolean
starts_xz (const guint8 *head, gsize length)
{
  static const guint8 magic[] = { 0xfd, '7', 'z', 'X', 'Z', 0 };

  return length >= sizeof magic && memcmp (head, magic, sizeof magic) == 0;
}

static gpointer
begin_xz (void)
{
  g_autofree lzma_stream *stream = g_new0 (lzma_stream, 1);

  return lzma_stream_decoder (stream, UINT64_MAX, 0) == LZMA_OK ? g_steal_pointer (&stream) : NULL;
}

static SlCodecStatus
step_xz (gpointer state, SlCodecBuffers *buffers)
{
  lzma_stream *stream = state;
  lzma_ret status;

  stream->next_in = buffers->in;
  stream->avail_in = buffers->in_left;
  stream->next_out = buffers->out;
  stream->avail_out = buffers->out_left;
  status = lzma_code (stream, LZMA_RUN);
  advance (buffers, stream->avail_in, stream->avail_out);
  if (status == LZMA_OK || status == LZMA_BUF_ERROR)
    return SL_CODEC_GOES_ON;
  if (status == LZMA_STREAM_END)
    return SL_CODEC_ENDED;
  return status == LZMA_MEM_ERROR ? SL_CODEC_OUT_OF_MEMORY : SL_CODEC_DAMAGED;
}

static void
end_xz (gpointer state)
{
  lzma_end (state);
  g_free (state);
}

/* Text may start with "BZh" too, so the mark of the first block, or of the end, must follow. */
static gboolean
starts_bzip2 (const guint8 *head, gsize length)
{
  return length >= SL_CODEC_MAGIC_SIZE && memcmp (head, "BZh", 3) == 0 &&
         (memcmp (head + 4, "1AY&SY", 6) == 0 ||
          memcmp (head + 4, "\x17\x72\x45\x38\x50\x90", 6) == 0);
}

static gpointer
begin_bzip2 (void)
{
  g_autofree bz_stream *stream = g_new0 (bz_stream, 1);

  return BZ2_bzDecompressInit (stream, 0, 0) == BZ_OK ? g_steal_pointer (&stream) : NULL;
}

static SlCodecStatus
step_bzip2 (gpointer state, SlCodecBuffers *buffers)
{
  bz_stream *stream = state;
  int status;

  stream->next_in = (char *) buffers->in;
  stream->avail_in = (unsigned) buffers->in_left;
  stream->next_out = (char *) buffers->out;
  stream->avail_out = (unsigned) buffers->out_left;
  status = BZ2_bzDecompress (stream);
  advance (buffers, stream->avail_in, stream->avail_out);
  if (status == BZ_OK)
    return SL_CODEC_GOES_ON;
  if (status == BZ_STREAM_END)
    return SL_CODEC_ENDED;
  return status == BZ_MEM_ERROR ? SL_CODEC_OUT_OF_MEMORY : SL_CODEC_DAMAGED;
}

static void
end_bzip2 (gpointer state)
{
  BZ2_bzDecompressEnd (state);
  g_free (state);
}

const SlCodec sl_codec_zlib = { NULL, begin_zlib, step_deflate, g_free, FALSE };

const SlCodec *
sl_codec_find (const guint8 *head, gsize length)
{
  static const SlCodec codecs[] = {
    { starts_gzip, begin_gzip, step_deflate, g_free, FALSE },
    { starts_zstd, begin_zstd, step_zstd, end_zstd, FALSE },
    { starts_xz, begin_xz, step_xz, end_xz, FALSE },
    { starts_bzip2, begin_bzip2, step_bzip2, end_bzip2, FALSE },
    { starts_atrace, begin_zlib, step_atrace, g_free, TRUE },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (codecs); i++)
    if (codecs[i].starts_member (head, length))
      return &codecs[i];
  return NULL;
}
