#include "io/sl-prefix-stream.h"

#define CHUNK_SIZE ((gsize) 256 << 10)

/* A longer line is passed on, for its reader to judge. */
#define MAX_HELD ((gsize) 4 << 20)

struct _SlPrefixStream
{
  GFilterInputStream parent_instance;

  guint64 length;
  guint64 position;
  GString *held; /* NULL unless it gives whole lines */
  gsize next;    /* in that: from here to the end of its last line is still to be given */
  gsize end;
};

G_DEFINE_FINAL_TYPE (SlPrefixStream, sl_prefix_stream, G_TYPE_FILTER_INPUT_STREAM)

static gssize
read_base (SlPrefixStream *self, void *out, gsize size, GCancellable *cancellable, GError **error)
{
  gssize count =
      g_input_stream_read (G_FILTER_INPUT_STREAM (self)->base_stream, out,
                           MIN (size, self->length - self->position), cancellable, error);

  self->position += (guint64) MAX (count, 0);
  return count;
}

static gssize
refill (SlPrefixStream *self, GCancellable *cancellable, GError **error)
{
  gsize kept = g_string_erase (self->held, 0, (gssize) self->end)->len;
  gssize count = read_base (self, g_string_set_size (self->held, kept + CHUNK_SIZE)->str + kept,
                            CHUNK_SIZE, cancellable, error);
  const char *text = self->held->str;
  gsize end = g_string_truncate (self->held, kept + (gsize) MAX (count, 0))->len;

  while (end > kept && text[end - 1] != '\n' && text[end - 1] != '\r')
    end--;
  self->next = 0;
  if (end > kept)
    self->end = end;
  else
    self->end = kept > MAX_HELD ? self->held->len : 0;
  return count;
}

static gssize
sl_prefix_stream_read (GInputStream *stream,
                       void *out,
                       gsize size,
                       GCancellable *cancellable,
                       GError **error)
{
  SlPrefixStream *self = SL_PREFIX_STREAM (stream);

  if (self->held == NULL)
    return read_base (self, out, size, cancellable, error);
  while (self->next == self->end)
    {
      gssize count = refill (self, cancellable, error);

      if (count <= 0)
        return count;
    }
  size = MIN (size, self->end - self->next);
  memcpy (out, self->held->str + self->next, size);
  self->next += size;
  return (gssize) size;
}

static void
sl_prefix_stream_finalize (GObject *object)
{
  if (SL_PREFIX_STREAM (object)->held != NULL)
    g_string_free (SL_PREFIX_STREAM (object)->held, TRUE);
  G_OBJECT_CLASS (sl_prefix_stream_parent_class)->finalize (object);
}

static void
sl_prefix_stream_class_init (SlPrefixStreamClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = sl_prefix_stream_finalize;
  G_INPUT_STREAM_CLASS (klass)->read_fn = sl_prefix_stream_read;
}

static void
sl_prefix_stream_init (SlPrefixStream *self)
{
}

GInputStream *
sl_prefix_stream_new (GInputStream *base, guint64 length)
{
  SlPrefixStream *self = g_object_new (SL_TYPE_PREFIX_STREAM, "base-stream", base, NULL);

  self->length = length;
  return G_INPUT_STREAM (self);
}

GInputStream *
sl_prefix_stream_new_of_lines (GInputStream *base)
{
  GInputStream *self = sl_prefix_stream_new (base, G_MAXUINT64);

  SL_PREFIX_STREAM (self)->held = g_string_new (NULL);
  return self;
}

guint64
sl_prefix_stream_get_position (SlPrefixStream *self)
{
  return self->position;
}
