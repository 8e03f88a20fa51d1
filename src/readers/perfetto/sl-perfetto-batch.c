#include <glib/gi18n.h>

#include "readers/perfetto/sl-packet-stream.h"
#include "readers/perfetto/sl-perfetto-private.h"

/* How the reader's files add to its batch. */

#define BYTES_PER_NAME 64

guint32
sl_perfetto_find_lane (SlPerfetto *self, guint32 pid, guint64 tid)
{
  SlLaneKey key = { pid, tid & ~SL_ID_TEXT, .group = self->part->placement.group };

  return sl_interner_add (self->tables->lanes, &key, sizeof key)->id;
}

void
sl_perfetto_add_meta (SlPerfetto *self, guint32 lane, SlMetaKind kind, gint64 value)
{
  if (value != 0)
    *sl_vector_push (&self->batch.metas, SlMeta) = (SlMeta){ value, kind, .lane = lane };
}

void
sl_perfetto_count_undrawn (SlPerfetto *self, SlSlice name, guint64 count)
{
  gpointer key = GUINT_TO_POINTER (sl_perfetto_intern (self, name));

  if (count > 0 &&
      g_hash_table_insert (
          self->undrawn, key,
          GSIZE_TO_POINTER (GPOINTER_TO_SIZE (g_hash_table_lookup (self->undrawn, key)) + count)))
    self->memory += BYTES_PER_NAME;
}

void
sl_perfetto_warn (SlPerfetto *self, const char *message)
{
  sl_problems_add_at_byte (self->batch.problems, self->part->document->name, message,
                           self->file_offset);
}

void
sl_perfetto_count_timeless (SlPerfetto *self, guint64 count)
{
  if (count > 0)
    sl_problems_add_loss (self->batch.problems, self->part->document->name,
                          _ ("skipped an event whose time is too large, or on a clock that no "
                             "snapshot ties to the trace’s"),
                          NULL, count);
}

gboolean
sl_perfetto_convert (SlPerfetto *self, guint32 clock, gint64 *time)
{
  gboolean is_converted = sl_trace_clocks_convert (self->clocks, clock, time);

  sl_perfetto_count_timeless (self, !is_converted);
  return is_converted;
}

gboolean
sl_perfetto_flush (SlPerfetto *self, GError **error)
{
  gboolean is_added = sl_job_check (self->reading->job, error) &&
                      sl_builder_add_batch (self->reading->builder, &self->batch, error);

  sl_batch_reset (&self->batch);
  return is_added;
}
