#include "readers/sl-clocks.h"

#include "readers/kernel/sl-kernel.h"

typedef struct
{
  SlPart **parts;
  guint count;
  gboolean *is_settled;
  GHashTable *moments; /* on the common clock, by the id of their sync point */
} Joining;

static gboolean
is_on_chromes_clock (const SlPart *part)
{
  SlSlice domain = sl_json_get_member (sl_part_get_member (part, "metadata"), "clock-domain");

  return !sl_part_is_kernel_text (part) &&
         (!sl_range_is_empty (part->drawn) || part->sync_points.len > 0) &&
         (domain.data == NULL || sl_json_text_equal (domain, "LINUX_CLOCK_MONOTONIC"));
}

static void
settle (Joining *self, guint index, gint64 shift)
{
  SlPart *part = self->parts[index];

  self->is_settled[index] = TRUE;
  part->document->shift = shift;
  for (gsize i = 0; i < part->sync_points.len; i++)
    {
      const SlSyncPoint *point = &sl_vector_at (&part->sync_points, SlSyncPoint, i);
      gint64 moment;

      if (!g_hash_table_contains (self->moments, GUINT_TO_POINTER (point->id)) &&
          !__builtin_add_overflow (point->time, shift, &moment))
        g_hash_table_insert (self->moments, GUINT_TO_POINTER (point->id),
                             g_memdup2 (&moment, sizeof moment));
    }
}

static gboolean
join (Joining *self, guint index)
{
  const SlVector *points = &self->parts[index]->sync_points;

  for (gsize i = 0; !self->is_settled[index] && i < points->len; i++)
    {
      const SlSyncPoint *point = &sl_vector_at (points, SlSyncPoint, i);
      const gint64 *moment = g_hash_table_lookup (self->moments, GUINT_TO_POINTER (point->id));
      gint64 shift;

      if (moment != NULL && !__builtin_sub_overflow (*moment, point->time, &shift))
        {
          settle (self, index, shift);
          return TRUE;
        }
    }
  return FALSE;
}

static void
spread (Joining *self)
{
  for (gboolean has_joined = TRUE; has_joined;)
    {
      has_joined = FALSE;
      for (guint i = 0; i < self->count; i++)
        has_joined |= join (self, i);
    }
}

void
sl_clocks_join (const GPtrArray *parts, guint first)
{
  g_autofree gboolean *is_settled = g_new0 (gboolean, parts->len - first);
  g_autoptr (GHashTable) moments = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  Joining self = { (SlPart **) parts->pdata + first, parts->len - first, is_settled, moments };
  gboolean has_events = FALSE;

  for (guint i = 0; i < self.count; i++)
    if (is_on_chromes_clock (self.parts[i]))
      {
        settle (&self, i, 0);
        has_events |= !sl_range_is_empty (self.parts[i]->drawn);
      }
  for (guint i = 0; i < self.count; i++)
    if (has_events && self.parts[i]->has_parent_clock)
      settle (&self, i, self.parts[i]->parent_shift);
  spread (&self);

  /* Of clocks that only know each other, the kernel's stands. */
  for (guint takes_any = FALSE; takes_any <= TRUE; takes_any++)
    for (guint i = 0; i < self.count; i++)
      if (!is_settled[i] && self.parts[i]->sync_points.len > 0 &&
          (takes_any || sl_part_is_kernel_text (self.parts[i])))
        {
          settle (&self, i, 0);
          spread (&self);
        }
}
