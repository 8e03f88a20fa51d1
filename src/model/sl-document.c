#include "model/sl-document.h"

#include <glib/gi18n.h>

#include "base/sl-error.h"
#include "model/sl-producer.h"

void
sl_reader_data_clear (SlReaderData *self)
{
  if (self->data != NULL)
    self->free (g_steal_pointer (&self->data));
}

SlDocument *
sl_document_new (const char *name, const SlReader *reader)
{
  SlDocument *self = g_atomic_rc_box_new0 (SlDocument);

  self->name = g_strdup (name);
  self->reader = reader;
  self->problems = sl_problems_new ();
  return self;
}

SlDocument *
sl_document_ref (SlDocument *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
document_clear (gpointer data)
{
  SlDocument *self = data;

  g_free (self->name);
  sl_reader_data_clear (&self->setup);
  sl_reader_data_clear (&self->provenance);
  g_clear_object (&self->text);
  sl_problems_free (self->problems);
  g_clear_pointer (&self->foreign_blocks, g_ptr_array_unref);
}

void
sl_document_unref (SlDocument *self)
{
  g_atomic_rc_box_release_full (self, document_clear);
}

char *
sl_document_dup_file_name (const SlDocument *self)
{
  return self->archive_length > 0 ? g_strndup (self->name, self->archive_length - 1)
                                  : g_strdup (self->name);
}

void
sl_member_clear (SlMember *member)
{
  g_free (member->key);
  g_free ((char *) member->value.data);
}

void
sl_profile_events_clear (SlVector *events)
{
  for (gsize i = 0; i < events->len; i++)
    g_free ((char *) sl_vector_at (events, SlProfileEvent, i).data.data);
  sl_vector_clear (events);
}

SlPart *
sl_part_new (SlDocument *document, const SlPlacement *placement)
{
  static const SlProducer unknown = { 0 };
  SlPart *self = g_new0 (SlPart, 1);

  self->producer = &unknown;
  self->document = sl_document_ref (document);
  self->placement = *placement;
  self->extent = self->drawn = SL_RANGE_EMPTY;
  self->members = g_array_new (FALSE, FALSE, sizeof (SlMember));
  g_array_set_clear_func (self->members, (GDestroyNotify) sl_member_clear);
  return self;
}

void
sl_part_free (SlPart *self)
{
  sl_reader_data_clear (&self->layout);
  sl_document_unref (self->document);
  g_array_unref (self->members);
  sl_vector_clear (&self->sync_points);
  sl_vector_clear (&self->undrawn);
  sl_profile_events_clear (&self->profile_events);
  g_clear_pointer (&self->process_ends, g_hash_table_unref);
  g_free (self);
}

static const SlMember *
find_member (const SlPart *self, const char *key)
{
  for (guint i = 0; i < self->members->len; i++)
    if (g_str_equal (g_array_index (self->members, SlMember, i).key, key))
      return &g_array_index (self->members, SlMember, i);
  return NULL;
}

gboolean
sl_parts_have_other_member (const GPtrArray *parts, const SlPart *except, const char *key)
{
  for (guint i = 0; i < parts->len; i++)
    if (parts->pdata[i] != except && find_member (parts->pdata[i], key) != NULL)
      return TRUE;
  return FALSE;
}

SlSlice
sl_part_get_member (const SlPart *self, const char *key)
{
  const SlMember *member = find_member (self, key);

  return member != NULL ? member->value : (SlSlice){ 0 };
}

void
sl_part_drop_member (SlPart *self, const char *key)
{
  for (guint i = self->members->len; i-- > 0;)
    if (g_str_equal (g_array_index (self->members, SlMember, i).key, key))
      g_array_remove_index (self->members, i);
}

void
sl_part_present (SlPart *self, SlPresentation presentation)
{
  self->presentation = presentation;
  self->has_origin |= presentation.calendar >= SL_CALENDAR_DATES;
}

SlUnit
sl_part_get_implied_unit (const SlPart *self)
{
  const SlProducer *producer = self->producer;

  return producer->counts_cycles != NULL && producer->counts_cycles (self) ? SL_UNIT_CYCLES
                                                                           : SL_UNIT_US;
}

void
sl_part_settle_time_base (SlPart *self)
{
  self->time_base =
      sl_time_base_complete (sl_time_base_complete (self->placement.time_base, self->stored),
                             (SlTimeBase){ .unit = sl_part_get_implied_unit (self) });
  if (self->time_base.unit != SL_UNIT_CYCLES)
    self->time_base.clock_hz = 0;
}

SlAxis
sl_part_get_axis (const SlPart *self)
{
  if (self->time_base.unit == SL_UNIT_CYCLES)
    return sl_axis_for_clock (self->time_base.clock_hz);
  return sl_axis_for_digits (self->scale -
                             MIN (sl_unit_get_scale (self->time_base.unit), self->scale));
}

SlTimeSum
sl_part_place (const SlPart *self, gint64 ticks, SlAxis axis)
{
  return sl_axis_convert (ticks, sl_part_get_axis (self), axis) +
         sl_axis_convert (sl_part_get_offset (self), SL_AXIS_TIME, axis);
}

gint64
sl_part_place_end (const SlPart *self, SlAxis axis)
{
  return (gint64) sl_part_place (self, self->end, axis);
}

SlTimeSum
sl_part_measure (const SlPart *self, SlTimeBase time_base)
{
  SlTimeSum length = MAX ((SlTimeSum) self->drawn.end - self->drawn.start, 0);

  length *= sl_unit_get_size (time_base.unit);
  length /= self->time_base.unit > SL_UNIT_CYCLES
                ? sl_unit_get_size (self->time_base.unit) / SL_SECOND
                : 1;
  for (guint i = 0; i < self->scale; i++)
    length /= 10;
  return length > G_MAXINT64 ? length : sl_time_base_apply (time_base, (gint64) length);
}

gboolean
sl_part_set_offset (SlPart *self, SlTimeSum offset, GError **error)
{
  if (offset < -G_MAXINT64 || offset > G_MAXINT64)
    {
      g_set_error (error, SL_ERROR, SL_ERROR_LIMIT,
                   _ ("%s: with this clock rate or offset, its times do not fit 64 bits"),
                   self->document->name);
      return FALSE;
    }
  self->placement.offset = (gint64) offset;
  return TRUE;
}

guint
sl_parts_find_index (const GPtrArray *parts, guint64 source)
{
  guint low = 0;
  guint high = parts->len;

  while (high - low > 1)
    {
      guint middle = low + (high - low) / 2;

      if (((const SlPart *) parts->pdata[middle])->source <= source)
        low = middle;
      else
        high = middle;
    }
  return low;
}

const SlPart *
sl_parts_find (const GPtrArray *parts, guint64 source)
{
  return parts->pdata[sl_parts_find_index (parts, source)];
}

guint
sl_parts_count_groups (const GPtrArray *parts)
{
  guint count = 0;

  for (guint i = 0; i < parts->len; i++)
    count = MAX (count, ((const SlPart *) parts->pdata[i])->placement.group + 1);
  return count;
}

guint
sl_parts_count_earlier_runs (const GPtrArray *parts)
{
  guint count = 0;

  for (guint i = 0; i < parts->len; i++)
    count += ((const SlPart *) parts->pdata[i])->n_earlier_runs;
  return count;
}
