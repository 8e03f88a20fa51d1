#include "io/sl-text.h"

#include <string.h>

#include "io/sl-packer.h"

#define BLOCK_SIZE ((gsize) 512 << 10)

typedef struct
{
  guint64 offset;
  gsize length;
  GBytes *packed;
} Block;

struct _SlText
{
  GObject parent_instance;

  GArray *blocks;
  guint64 length;
  guint64 memory;
};

G_DEFINE_FINAL_TYPE (SlText, sl_text, G_TYPE_OBJECT)

static void
block_clear (gpointer data)
{
  g_bytes_unref (((Block *) data)->packed);
}

static void
sl_text_finalize (GObject *object)
{
  g_array_unref (SL_TEXT (object)->blocks);
  G_OBJECT_CLASS (sl_text_parent_class)->finalize (object);
}

static void
sl_text_class_init (SlTextClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = sl_text_finalize;
}

static void
sl_text_init (SlText *self)
{
  self->blocks = g_array_new (FALSE, FALSE, sizeof (Block));
  g_array_set_clear_func (self->blocks, block_clear);
}

SlText *
sl_text_new (void)
{
  return g_object_new (SL_TYPE_TEXT, NULL);
}

SlText *
sl_text_new_from (const char *bytes, gsize length)
{
  g_autoptr (SlPacker) packer = sl_packer_new ();
  SlText *self = sl_text_new ();

  for (gsize offset = 0; offset < length; offset += BLOCK_SIZE)
    {
      gsize size = MIN (BLOCK_SIZE, length - offset);

      sl_text_append (self, sl_packer_pack (packer, bytes + offset, size), size);
    }
  return self;
}

void
sl_text_append (SlText *self, GBytes *packed, gsize length)
{
  Block block = { self->length, length, packed };

  g_array_append_val (self->blocks, block);
  self->length += length;
  self->memory += g_bytes_get_size (packed) + sizeof block;
}

guint64
sl_text_get_length (SlText *self)
{
  return self->length;
}

guint64
sl_text_get_memory (SlText *self)
{
  return self->memory;
}

guint
sl_text_get_n_blocks (SlText *self)
{
  return self->blocks->len;
}

guint64
sl_text_get_block_offset (SlText *self, guint block)
{
  return g_array_index (self->blocks, Block, block).offset;
}

guint
sl_text_find_block (SlText *self, guint64 offset)
{
  guint low = 0;
  guint high = self->blocks->len;

  while (high - low > 1)
    {
      guint middle = low + (high - low) / 2;

      if (sl_text_get_block_offset (self, middle) <= offset)
        low = middle;
      else
        high = middle;
    }
  return low;
}

void
sl_text_append_block_to (SlText *self, guint index, GString *out)
{
  const Block *block = &g_array_index (self->blocks, Block, index);
  gsize start = out->len;

  g_string_set_size (out, start + block->length);
  sl_packer_unpack (block->packed, out->str + start, block->length);
}

#define SL_TYPE_TEXT_STREAM (sl_text_stream_get_type ())
G_DECLARE_FINAL_TYPE (SlTextStream, sl_text_stream, SL, TEXT_STREAM, GInputStream)

struct _SlTextStream
{
  GInputStream parent_instance;

  SlText *text;
  guint next_block;
  GString *block;
  gsize position;
};

G_DEFINE_FINAL_TYPE (SlTextStream, sl_text_stream, G_TYPE_INPUT_STREAM)

static gssize
sl_text_stream_read (GInputStream *stream,
                     void *buffer,
                     gsize count,
                     GCancellable *cancellable,
                     GError **error)
{
  SlTextStream *self = SL_TEXT_STREAM (stream);

  if (g_cancellable_set_error_if_cancelled (cancellable, error))
    return -1;
  while (self->position == self->block->len && self->next_block < self->text->blocks->len)
    {
      sl_text_append_block_to (self->text, self->next_block++, g_string_truncate (self->block, 0));
      self->position = 0;
    }
  count = MIN (count, self->block->len - self->position);
  memcpy (buffer, self->block->str + self->position, count);
  self->position += count;
  return (gssize) count;
}

static void
sl_text_stream_finalize (GObject *object)
{
  SlTextStream *self = SL_TEXT_STREAM (object);

  g_object_unref (self->text);
  g_string_free (self->block, TRUE);
  G_OBJECT_CLASS (sl_text_stream_parent_class)->finalize (object);
}

static void
sl_text_stream_class_init (SlTextStreamClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = sl_text_stream_finalize;
  G_INPUT_STREAM_CLASS (klass)->read_fn = sl_text_stream_read;
}

static void
sl_text_stream_init (SlTextStream *self)
{
  self->block = g_string_new (NULL);
}

GInputStream *
sl_text_open (SlText *self)
{
  SlTextStream *stream = g_object_new (SL_TYPE_TEXT_STREAM, NULL);

  stream->text = g_object_ref (self);
  return G_INPUT_STREAM (stream);
}
