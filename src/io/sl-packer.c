#include "io/sl-packer.h"

#include <zstd.h>

#include "base/sl-vector.h"

/* Trace JSON shrinks 7 to 12 times. The negative levels save a third of the time, and keep twice
 * the bytes. */
#define LEVEL 1

/* An event is much like the last few, so a table that fits the first-level cache finds as much. */
#define HASH_BITS 11
#define MIN_MATCH 7

struct _SlPacker
{
  ZSTD_CCtx *context;
  SlVector buffer;
};

SlPacker *
sl_packer_new (void)
{
  return g_new0 (SlPacker, 1);
}

void
sl_packer_free (SlPacker *self)
{
  ZSTD_freeCCtx (self->context);
  sl_vector_clear (&self->buffer);
  g_free (self);
}

/* With buffers of the right size, only a lack of memory makes zstd fail. */
static gsize
expect_success (gsize result)
{
  if (ZSTD_isError (result))
    g_error ("zstd: %s", ZSTD_getErrorName (result));
  return result;
}

static ZSTD_CCtx *
create_context (void)
{
  ZSTD_CCtx *context = ZSTD_createCCtx ();

  expect_success (ZSTD_CCtx_setParameter (context, ZSTD_c_compressionLevel, LEVEL));
  expect_success (ZSTD_CCtx_setParameter (context, ZSTD_c_hashLog, HASH_BITS));
  expect_success (ZSTD_CCtx_setParameter (context, ZSTD_c_minMatch, MIN_MATCH));
  return context;
}

GBytes *
sl_packer_pack (SlPacker *self, const char *text, gsize length)
{
  gsize size;

  if (self->context == NULL)
    self->context = create_context ();
  sl_vector_reserve (&self->buffer, 1, ZSTD_compressBound (length));
  size = expect_success (
      ZSTD_compress2 (self->context, self->buffer.data, self->buffer.capacity, text, length));
  return g_bytes_new (self->buffer.data, size);
}

void
sl_packer_unpack (GBytes *packed, char *text, gsize length)
{
  expect_success (
      ZSTD_decompress (text, length, g_bytes_get_data (packed, NULL), g_bytes_get_size (packed)));
}
