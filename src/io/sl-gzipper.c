#include "io/sl-gzipper.h"

#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>
#include <pthread.h>
#include <zlib.h>

#include "base/sl-parallel.h"

/* Each piece is deflated on its own, and ends on a whole byte, so the pieces can be joined. */

#define PIECE_SIZE ((gsize) 1 << 20)
#define PACKED_SIZE (PIECE_SIZE + PIECE_SIZE / 8)

/* Level 3 takes three times as long, for about the same size. */
#define LEVEL 2

/* One thread makes the text, and no more than these keep up with it. */
#define MAX_PIECES 4

typedef struct
{
  GString *text;
  gboolean is_last;
  gboolean is_started;
  gboolean has_thread;
  pthread_t thread;

  guint8 packed[PACKED_SIZE];
  gsize packed_length;
  guint32 checksum;
  struct isal_zstream stream;
  guint8 tables[ISAL_DEF_LVL2_DEFAULT];
} Piece;

struct _SlGzipper
{
  Piece *pieces[MAX_PIECES];
  guint n_pieces;
  guint filling;
  gboolean has_header;
  guint32 checksum;
  guint32 length; /* wraps, as in gzip's trailer */
};

static void *
pack (void *data)
{
  Piece *piece = data;
  struct isal_zstream *stream = &piece->stream;

  isal_deflate_stateless_init (stream);
  stream->level = LEVEL;
  stream->level_buf = piece->tables;
  stream->level_buf_size = sizeof piece->tables;
  stream->flush = piece->is_last ? NO_FLUSH : FULL_FLUSH;
  stream->end_of_stream = piece->is_last != FALSE;
  stream->next_in = (guint8 *) piece->text->str;
  stream->avail_in = (guint32) piece->text->len;
  stream->next_out = piece->packed;
  stream->avail_out = sizeof piece->packed;
  if (isal_deflate_stateless (stream) != COMP_OK)
    g_error ("ISA-L needs more room than for storing the text");
  piece->packed_length = stream->total_out;
  piece->checksum = crc32_gzip_refl (0, (const guint8 *) piece->text->str, piece->text->len);
  return NULL;
}

static void
await (Piece *piece)
{
  if (piece->has_thread)
    pthread_join (piece->thread, NULL);
  piece->has_thread = FALSE;
}

static void
collect (SlGzipper *self, Piece *piece, GString *out)
{
  static const char header[] = { 0x1f, (char) 0x8b, Z_DEFLATED, 0, 0, 0, 0, 0, 0, 3 };

  if (piece == NULL || !piece->is_started)
    return;
  await (piece);
  if (!self->has_header)
    g_string_append_len (out, header, sizeof header);
  self->has_header = TRUE;
  g_string_append_len (out, (const char *) piece->packed, (gssize) piece->packed_length);
  self->checksum =
      (guint32) crc32_combine (self->checksum, piece->checksum, (z_off_t) piece->text->len);
  self->length += (guint32) piece->text->len;
  g_string_truncate (piece->text, 0);
  piece->is_started = FALSE;
}

static Piece *
get_filling (SlGzipper *self, GString *out)
{
  Piece **piece = &self->pieces[self->filling];

  collect (self, *piece, out);
  if (*piece == NULL)
    {
      *piece = g_new0 (Piece, 1);
      (*piece)->text = g_string_new (NULL);
    }
  return *piece;
}

static void
start (SlGzipper *self, Piece *piece)
{
  piece->is_started = TRUE;
  piece->has_thread = self->n_pieces > 1 && !piece->is_last &&
                      pthread_create (&piece->thread, NULL, pack, piece) == 0;
  if (!piece->has_thread)
    pack (piece);
  self->filling = (self->filling + 1) % self->n_pieces;
}

SlGzipper *
sl_gzipper_new (void)
{
  SlGzipper *self = g_new0 (SlGzipper, 1);

  self->n_pieces = MIN (sl_parallel_get_width (), MAX_PIECES);
  return self;
}

void
sl_gzipper_free (SlGzipper *self)
{
  for (guint i = 0; i < self->n_pieces && self->pieces[i] != NULL; i++)
    {
      await (self->pieces[i]);
      g_string_free (self->pieces[i]->text, TRUE);
      g_free (self->pieces[i]);
    }
  g_free (self);
}

void
sl_gzipper_write (SlGzipper *self, const char *text, gsize length, GString *out)
{
  while (length > 0)
    {
      Piece *piece = get_filling (self, out);
      gsize taken = MIN (length, PIECE_SIZE - piece->text->len);

      g_string_append_len (piece->text, text, (gssize) taken);
      text += taken;
      length -= taken;
      if (piece->text->len == PIECE_SIZE)
        start (self, piece);
    }
}

void
sl_gzipper_finish (SlGzipper *self, GString *out)
{
  Piece *last = get_filling (self, out);
  guint32 trailer[2];

  last->is_last = TRUE;
  start (self, last);
  for (guint i = 0; i < self->n_pieces; i++)
    collect (self, self->pieces[(self->filling + i) % self->n_pieces], out);
  trailer[0] = GUINT32_TO_LE (self->checksum);
  trailer[1] = GUINT32_TO_LE (self->length);
  g_string_append_len (out, (const char *) trailer, sizeof trailer);
}
