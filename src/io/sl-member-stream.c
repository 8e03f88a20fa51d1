#include "io/sl-member-stream.h"

#include <string.h>

struct _SlMemberStream
{
  GInputStream parent_instance;

  struct archive *archive;
  GError *const *read_error;
  const void *block;
  gsize length;
  gsize position;
  int status;
};

G_DEFINE_FINAL_TYPE (SlMemberStream, sl_member_stream, G_TYPE_INPUT_STREAM)

/* archive_read_data() would drop the last block of a member whose checksum is wrong. */
static gssize
sl_member_stream_read (GInputStream *stream,
                       void *out,
                       gsize size,
                       GCancellable *cancellable,
                       GError **error)
{
  SlMemberStream *self = SL_MEMBER_STREAM (stream);
  la_int64_t offset;

  while (self->position == self->length && self->status == ARCHIVE_OK)
    {
      self->block = NULL;
      self->position = self->length = 0;
      self->status = archive_read_data_block (self->archive, &self->block, &self->length, &offset);
      if (self->block == NULL || self->status == ARCHIVE_FATAL)
        self->length = 0;
    }
  if (*self->read_error != NULL)
    {
      g_propagate_error (error, g_error_copy (*self->read_error));
      return -1;
    }
  if (self->block == NULL)
    return 0;
  size = MIN (size, self->length - self->position);
  memcpy (out, (const char *) self->block + self->position, size);
  self->position += size;
  return (gssize) size;
}

static void
sl_member_stream_class_init (SlMemberStreamClass *klass)
{
  G_INPUT_STREAM_CLASS (klass)->read_fn = sl_member_stream_read;
}

static void
sl_member_stream_init (SlMemberStream *self)
{
}

SlMemberStream *
sl_member_stream_new (struct archive *archive, GError *const *read_error)
{
  SlMemberStream *self = g_object_new (SL_TYPE_MEMBER_STREAM, NULL);

  self->archive = archive;
  self->read_error = read_error;
  return self;
}

int
sl_member_stream_get_status (SlMemberStream *self)
{
  return self->status == ARCHIVE_EOF ? ARCHIVE_OK : self->status;
}
