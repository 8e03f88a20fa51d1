#include "io/sl-recode-stream.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <string.h>

#include "base/sl-error.h"

#define BUFFER_SIZE ((gsize) 64 << 10)
#define REPLACEMENT "\ufffd"

struct _SlRecodeStream
{
  GFilterInputStream parent_instance;

  GIConv converter;
  gsize unit_size;
  char *raw;
  gsize raw_length;
  gboolean base_ended;
  GString *text;
  gsize position;

  guint64 line;
  GArray *bad_places; /* SlPlace: the first few */
  guint64 n_bad;
};

G_DEFINE_FINAL_TYPE (SlRecodeStream, sl_recode_stream, G_TYPE_FILTER_INPUT_STREAM)

/* Appends what converts, and returns why it stopped, or 0 at the end. */
static int
convert (SlRecodeStream *self, char **in, gsize *in_left)
{
  char piece[4096];
  char *out = piece;
  gsize out_left = sizeof piece;
  int cause = g_iconv (self->converter, in, in_left, &out, &out_left) == (gsize) -1 ? errno : 0;

  /* Some converters hold back a letter in case an accent follows. */
  if (cause == 0 && self->base_ended)
    g_iconv (self->converter, NULL, NULL, &out, &out_left);
  for (const char *p = piece; p < out; p++)
    self->line += *p == '\n';
  g_string_append_len (self->text, piece, out - piece);
  return cause;
}

static void
convert_raw (SlRecodeStream *self)
{
  char *in = self->raw;
  int cause;

  while ((cause = convert (self, &in, &self->raw_length)) != 0 &&
         (cause != EINVAL || self->base_ended))
    if (cause != E2BIG)
      {
        gsize length = MIN (self->raw_length, cause == EINVAL ? G_MAXSIZE : self->unit_size);

        in += length;
        self->raw_length -= length;
        g_string_append (self->text, REPLACEMENT);
        if (self->n_bad++ < SL_PROBLEM_MAX_PLACES)
          g_array_append_vals (self->bad_places, &(SlPlace){ .line = self->line }, 1);
      }
  memmove (self->raw, in, self->raw_length);
}

static gssize
sl_recode_stream_read (GInputStream *stream,
                       void *out,
                       gsize size,
                       GCancellable *cancellable,
                       GError **error)
{
  SlRecodeStream *self = SL_RECODE_STREAM (stream);
  GInputStream *base = g_filter_input_stream_get_base_stream (G_FILTER_INPUT_STREAM (self));

  while (self->position == self->text->len && !self->base_ended)
    {
      gssize count = g_input_stream_read (base, self->raw + self->raw_length,
                                          BUFFER_SIZE - self->raw_length, cancellable, error);

      if (count < 0)
        return -1;
      self->raw_length += (gsize) count;
      self->base_ended = count == 0;
      self->position = g_string_truncate (self->text, 0)->len;
      convert_raw (self);
    }
  size = MIN (size, self->text->len - self->position);
  memcpy (out, self->text->str + self->position, size);
  self->position += size;
  return (gssize) size;
}

static void
sl_recode_stream_finalize (GObject *object)
{
  SlRecodeStream *self = SL_RECODE_STREAM (object);

  g_iconv_close (self->converter);
  g_free (self->raw);
  g_string_free (self->text, TRUE);
  g_array_unref (self->bad_places);
  G_OBJECT_CLASS (sl_recode_stream_parent_class)->finalize (object);
}

static void
sl_recode_stream_class_init (SlRecodeStreamClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = sl_recode_stream_finalize;
  G_INPUT_STREAM_CLASS (klass)->read_fn = sl_recode_stream_read;
}

static void
sl_recode_stream_init (SlRecodeStream *self)
{
  self->raw = g_malloc (BUFFER_SIZE);
  self->text = g_string_new (NULL);
  self->bad_places = g_array_new (FALSE, FALSE, sizeof (SlPlace));
  self->line = 1;
}

/* Skipping one byte of UTF-16 would spoil all that follows. */
static gsize
measure_unit (const char *encoding)
{
  gsize one = 0;
  gsize two = 0;

  g_free (g_convert ("0", 1, encoding, "UTF-8", NULL, &one, NULL));
  g_free (g_convert ("00", 2, encoding, "UTF-8", NULL, &two, NULL));
  return two > one ? two - one : 1;
}

SlRecodeStream *
sl_recode_stream_new (GInputStream *base, const char *encoding, GError **error)
{
  GIConv converter = g_iconv_open ("UTF-8", encoding);
  SlRecodeStream *self;

  if ((gintptr) converter == -1)
    {
      g_set_error (error, SL_ERROR, SL_ERROR_INVALID,
                   _ ("there is no encoding “%s”; try a name such as UTF-16 or CP1252"), encoding);
      return NULL;
    }
  self = g_object_new (SL_TYPE_RECODE_STREAM, "base-stream", base, NULL);
  self->converter = converter;
  self->unit_size = measure_unit (encoding);
  return self;
}

void
sl_recode_stream_report (SlRecodeStream *self, const char *file, SlProblems *problems)
{
  guint n_places = self->bad_places->len;

  for (guint i = 0; i < n_places; i++)
    sl_problems_add (
        problems, file, _ ("replaced a character that is cut off or not in the chosen encoding"),
        &g_array_index (self->bad_places, SlPlace, i), i + 1 < n_places ? 1 : self->n_bad - i);
}
