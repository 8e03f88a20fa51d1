#include "io/sl-input.h"

#include <gio/gunixinputstream.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <unistd.h>

#include "base/sl-error.h"
#include "base/sl-memory.h"
#include "io/sl-archive.h"
#include "io/sl-inflate-stream.h"
#include "io/sl-packer.h"
#include "io/sl-prefix-stream.h"
#include "io/sl-recode-stream.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"
#define MAX_CONTAINERS 4

struct _SlInput
{
  char *name;
  GInputStream *origin;
  GInputStream *stream;
  GPtrArray *containers; /* SlInflateStream */
  SlRecodeStream *recoder;
  SlJob *job;
  char *head;
  gsize head_length;
  gboolean head_is_all;
  gboolean is_archive;
  gboolean has_log; /* as SQLite keeps beside a database that is open */
  guint64 size;
  guint64 delivered;
  SlText *kept;
  SlPacker *packer;
};

static SlInput *
input_new (GInputStream *stream, guint64 size, const char *name)
{
  SlInput *self = g_new0 (SlInput, 1);

  self->name = g_strdup (name);
  self->origin = stream;
  self->stream = g_object_ref (stream);
  self->containers = g_ptr_array_new ();
  self->size = size;
  return self;
}

void
sl_input_free (SlInput *self)
{
  g_object_unref (self->stream);
  g_ptr_array_unref (self->containers);
  g_clear_object (&self->job);
  g_clear_object (&self->kept);
  g_clear_pointer (&self->packer, sl_packer_free);
  g_free (self->name);
  g_free (self->head);
  g_free (self);
}

static void
push_stream (SlInput *self, GInputStream *stream)
{
  g_object_unref (self->stream);
  self->stream = stream;
}

static gboolean
name_error (const char *name, GError **error)
{
  g_prefix_error (error, "%s: ", name);
  return FALSE;
}

/* The next @size bytes of the buffered stream, or all that is left. */
static const guint8 *
fill (SlInput *self, gsize size, gsize *length, GError **error)
{
  GBufferedInputStream *buffered = G_BUFFERED_INPUT_STREAM (self->stream);
  gssize count;

  do
    count = g_buffered_input_stream_fill (buffered, -1, sl_job_get_cancellable (self->job), error);
  while (count > 0 && g_buffered_input_stream_get_available (buffered) < size);
  self->head_is_all = count == 0;
  return count < 0 ? NULL : g_buffered_input_stream_peek_buffer (buffered, length);
}

static const guint8 *
peek (SlInput *self, gsize *length, GError **error)
{
  push_stream (self, g_buffered_input_stream_new_sized (self->stream, SL_INPUT_HEAD_SIZE));
  return fill (self, SL_INPUT_HEAD_SIZE, length, error);
}

static const guint8 *
open_containers (SlInput *self, gsize *length, GError **error)
{
  const guint8 *head;
  GInputStream *inner;

  while ((head = peek (self, length, error)) != NULL && self->containers->len < MAX_CONTAINERS &&
         (inner = sl_inflate_stream_new (self->stream, head, *length)) != NULL)
    {
      g_ptr_array_add (self->containers, inner);
      push_stream (self, inner);
    }
  return head;
}

static void
set_head (SlInput *self, const guint8 *head, gsize length)
{
  g_free (self->head);
  self->head = sl_json_pad ((const char *) head, length);
  self->head_length = length;
}

static gboolean
open_text (SlInput *self, const char *encoding, GError **error)
{
  gsize length;
  const guint8 *head = open_containers (self, &length, error);
  gsize mark = strlen (BYTE_ORDER_MARK);

  self->is_archive = head != NULL && sl_archive_starts (head, length);
  if (head != NULL && encoding != NULL && !self->is_archive)
    {
      if ((self->recoder = sl_recode_stream_new (self->stream, encoding, error)) == NULL)
        return FALSE;
      push_stream (self, G_INPUT_STREAM (self->recoder));
      head = peek (self, &length, error);
    }
  if (head == NULL)
    return FALSE;
  if (length < mark || memcmp (head, BYTE_ORDER_MARK, mark) != 0)
    mark = 0;
  set_head (self, head + mark, length - mark);
  return g_input_stream_skip (self->stream, mark, NULL, error) >= 0;
}

SlInput *
sl_input_new (GInputStream *stream,
              guint64 size,
              const char *name,
              const char *encoding,
              SlJob *job,
              GError **error)
{
  g_autoptr (SlInput) self = input_new (stream, size, name);

  g_set_object (&self->job, job);
  if (open_text (self, encoding, error))
    return g_steal_pointer (&self);
  name_error (name, error);
  return NULL;
}

SlInput *
sl_input_new_for_text (SlText *text, const char *name)
{
  g_autoptr (GInputStream) stream = sl_text_open (text);

  return input_new (stream, sl_text_get_length (text), name);
}

/* GIO's own words repeat the whole path. */
static void
explain_open_error (GError *cause, const char *name, GError **error)
{
  const char *reason = cause->message;

  if (g_error_matches (cause, G_IO_ERROR, G_IO_ERROR_NOT_FOUND))
    reason = _ ("there is no such file");
  else if (g_error_matches (cause, G_IO_ERROR, G_IO_ERROR_PERMISSION_DENIED))
    reason = _ ("you have no permission to read it");
  else if (g_error_matches (cause, G_IO_ERROR, G_IO_ERROR_IS_DIRECTORY))
    reason = _ ("this is a folder, not a file");
  g_set_error (error, cause->domain, cause->code, "%s: %s", name, reason);
}

static gboolean
has_log (GFile *file)
{
  const char *own = g_file_peek_path (file);
  g_autofree char *path = own != NULL ? g_strconcat (own, "-wal", NULL) : NULL;
  GStatBuf status;

  return path != NULL && g_stat (path, &status) == 0 && status.st_size > 0;
}

/* A @length of 0 is the whole. */
static SlInput *
open_file (GFile *file,
           guint64 length,
           const char *name,
           const char *encoding,
           SlJob *job,
           GError **error)
{
  GCancellable *cancellable = sl_job_get_cancellable (job);
  g_autoptr (GInputStream) stream = NULL;
  g_autoptr (GFileInfo) info = NULL;
  g_autoptr (GInputStream) prefix = NULL;
  g_autoptr (GError) cause = NULL;
  guint64 size;
  SlInput *self;

  if (file == NULL)
    {
      stream = g_unix_input_stream_new (STDIN_FILENO, FALSE);
      return sl_input_new (stream, 0, name, encoding, job, error);
    }
  stream = G_INPUT_STREAM (g_file_read (file, cancellable, &cause));
  if (stream == NULL)
    {
      explain_open_error (cause, name, error);
      return NULL;
    }
  info = g_file_input_stream_query_info (G_FILE_INPUT_STREAM (stream),
                                         G_FILE_ATTRIBUTE_STANDARD_SIZE, cancellable, NULL);
  size = info != NULL ? (guint64) g_file_info_get_size (info) : 0;
  if (length > 0)
    prefix = sl_prefix_stream_new (stream, MIN (length, size));
  self = sl_input_new (prefix != NULL ? prefix : stream, size, name, encoding, job, error);
  if (self != NULL)
    self->has_log = g_str_has_prefix (self->head, "SQLite format 3") && has_log (file);
  return self;
}

SlInput *
sl_input_open (GFile *file, const char *name, const char *encoding, SlJob *job, GError **error)
{
  return open_file (file, 0, name, encoding, job, error);
}

SlInput *
sl_input_open_start (GFile *file,
                     guint64 length,
                     const char *name,
                     const char *encoding,
                     SlJob *job,
                     GError **error)
{
  return open_file (file, length, name, encoding, job, error);
}

gboolean
sl_input_is_partial (SlInput *self)
{
  return SL_IS_PREFIX_STREAM (self->origin);
}

gboolean
sl_input_keep_to_lines (SlInput *self, GError **error)
{
  const guint8 *head;
  gsize length;

  if (!sl_input_is_partial (self))
    return TRUE;
  push_stream (self, sl_prefix_stream_new_of_lines (self->stream));
  if ((head = peek (self, &length, error)) == NULL)
    return name_error (self->name, error);
  set_head (self, head, length);
  return TRUE;
}

const char *
sl_input_get_name (SlInput *self)
{
  return self->name;
}

SlSlice
sl_input_get_head (SlInput *self)
{
  return (SlSlice){ self->head, self->head_length };
}

gboolean
sl_input_head_is_all (SlInput *self)
{
  return self->head_is_all;
}

SlSlice
sl_input_get_head_lines (SlInput *self)
{
  gsize length = self->head_length;

  while (!self->head_is_all && length > 0 && self->head[length - 1] != '\n' &&
         self->head[length - 1] != '\r')
    length--;
  return (SlSlice){ self->head, length > 0 ? length : self->head_length };
}

gboolean
sl_input_widen_head (SlInput *self, gsize size, GError **error)
{
  const guint8 *head;
  gsize length;

  g_buffered_input_stream_set_buffer_size (G_BUFFERED_INPUT_STREAM (self->stream), size);
  if ((head = fill (self, size, &length, error)) == NULL)
    return name_error (self->name, error);
  set_head (self, head, length);
  return TRUE;
}

gboolean
sl_input_is_archive (SlInput *self)
{
  return self->is_archive;
}

guint64
sl_input_get_length_read (SlInput *self)
{
  return MAX (self->delivered, self->head_length);
}

guint64
sl_input_get_packed_length (SlInput *self)
{
  return self->containers->len > 0
             ? sl_inflate_stream_get_packed_length (self->containers->pdata[0])
             : sl_input_get_length_read (self);
}

static void
show_progress (SlInput *self, SlJob *job)
{
  double position = (double) self->delivered;

  if (job == NULL || self->size == 0)
    return;
  if (G_IS_SEEKABLE (self->origin))
    position = (double) g_seekable_tell (G_SEEKABLE (self->origin));
  else if (sl_input_is_partial (self))
    position = (double) sl_prefix_stream_get_position (SL_PREFIX_STREAM (self->origin));
  sl_job_set_progress (job, MIN (position / (double) self->size, 1));
}

void
sl_input_keep (SlInput *self, SlText *text)
{
  if (g_set_object (&self->kept, text) && self->packer == NULL)
    self->packer = sl_packer_new ();
}

gboolean
sl_input_read (SlInput *self, char *buffer, gsize size, gsize *count, SlJob *job, GError **error)
{
  if (!sl_job_check (job, error) || !g_input_stream_read_all (self->stream, buffer, size, count,
                                                              sl_job_get_cancellable (job), error))
    return name_error (self->name, error);
  if (self->kept != NULL && *count > 0)
    sl_text_append (self->kept, sl_packer_pack (self->packer, buffer, *count), *count);
  self->delivered += *count;
  show_progress (self, job);
  return TRUE;
}

gboolean
sl_input_read_all (SlInput *self, GString *text, guint64 limit, SlJob *job, GError **error)
{
  g_autofree char *buffer = g_malloc (SL_INPUT_HEAD_SIZE);
  gsize count = SL_INPUT_HEAD_SIZE;

  while (count == SL_INPUT_HEAD_SIZE)
    {
      if (!sl_input_read (self, buffer, SL_INPUT_HEAD_SIZE, &count, job, error) ||
          !sl_memory_check (text->len + count, limit, self->name, error))
        return FALSE;
      g_string_append_len (text, buffer, (gssize) count);
    }
  return TRUE;
}

void
sl_input_report (SlInput *self, SlProblems *problems)
{
  for (guint i = 0; i < self->containers->len; i++)
    sl_inflate_stream_report (self->containers->pdata[i], self->name, sl_input_is_partial (self),
                              problems);
  if (self->recoder != NULL)
    sl_recode_stream_report (self->recoder, self->name, problems);
  if (self->has_log)
    sl_problems_add_loss (
        problems, self->name,
        _ ("its newest rows may still be in the “-wal” file beside it, which is not "
           "read. Let the profiler finish, or open and close it with sqlite3"),
        NULL, 1);
}
