#include <glib/gi18n.h>
#include <math.h>

#include "base/sl-sort.h"
#include "readers/perfetto/sl-perfetto-private.h"

/* Makes counters of the tracks that have values. A thread's CPU time goes to its intervals. */

#define SERIES "value"

/* Sums start anew in each sequence, and whenever that is cleared. */
static void
settle_values (SlEventTrack *track)
{
  g_autoptr (GHashTable) latest = g_hash_table_new (NULL, NULL);

  for (gsize i = 0; i < track->values.len; i++)
    {
      SlTrackValue *own = &sl_vector_at (&track->values, SlTrackValue, i);
      gpointer key = GUINT_TO_POINTER (own->generation);
      const SlTrackValue *before = track->is_incremental ? g_hash_table_lookup (latest, key) : NULL;

      own->value = own->value * (double) track->multiplier + (before != NULL ? before->value : 0);
      if (track->is_incremental)
        g_hash_table_insert (latest, key, own);
    }
}

static void
add_thread_times (SlPerfetto *self, const SlEventTrack *track)
{
  for (gsize i = 0; i < track->values.len && self->keeps_text; i++)
    {
      const SlTrackValue *own = &sl_vector_at (&track->values, SlTrackValue, i);

      if (fabs (own->value) < 0x1p62)
        *sl_vector_push (&self->layout->thread_times, SlThreadTime) =
            (SlThreadTime){ (gint64) own->offset, (gint64) own->value };
    }
}

/* The tracks above it tell it from its namesakes, or else a number does. */
static guint32
make_series (SlPerfetto *self, const SlEventTrack *track, GHashTable *n_namesakes)
{
  guint32 pid;
  g_autofree char *path = sl_event_track_dup_path (self, track, &pid);
  SlSeriesKey key = {
    pid,
    *path != '\0' ? SL_ID_TEXT | sl_perfetto_intern (self, sl_slice_of (path)) : 0,
    self->part->placement.group,
    *path != '\0',
    track->name != 0 ? track->name : sl_perfetto_intern (self, sl_slice_of (_ ("Counter"))),
    sl_perfetto_intern (self, sl_slice_of (SERIES))
  };
  gpointer plain = GUINT_TO_POINTER (sl_interner_add (self->tables->series, &key, sizeof key)->id);
  guint count = GPOINTER_TO_UINT (g_hash_table_lookup (n_namesakes, plain)) + 1;
  g_autofree char *numbered = g_strdup_printf ("%s%s#%u", path, *path != '\0' ? " " : "", count);

  g_hash_table_insert (n_namesakes, plain, GUINT_TO_POINTER (count));
  sl_perfetto_find_lane (self, pid, 0); /* its ids are taken too */
  if (count == 1)
    return GPOINTER_TO_UINT (plain);
  key.id = SL_ID_TEXT | sl_perfetto_intern (self, sl_slice_of (numbered));
  key.has_id = TRUE;
  return sl_interner_add (self->tables->series, &key, sizeof key)->id;
}

static void
add_samples (SlPerfetto *self, const SlEventTrack *track, guint32 series)
{
  for (gsize i = 0; i < track->values.len; i++)
    {
      SlTrackValue *own = &sl_vector_at (&track->values, SlTrackValue, i);

      if (!sl_perfetto_convert (self, own->clock, &own->time))
        continue;
      *sl_vector_push (&self->batch.samples, SlSeriesSample) =
          (SlSeriesSample){ { own->time, isfinite (own->value) ? own->value : (double) NAN,
                              self->part->source + own->offset },
                            series };
      sl_range_include (&self->batch.extent, own->time, own->time);
    }
}

gboolean
sl_perfetto_add_counters (SlPerfetto *self, GError **error)
{
  g_autoptr (GHashTable) n_namesakes = g_hash_table_new (NULL, NULL);
  SlVector *thread_times = &self->layout->thread_times;

  for (guint i = 0; i < self->tracks->len; i++)
    {
      SlEventTrack *track = self->tracks->pdata[i];

      if (track->values.len == 0)
        continue;
      settle_values (track);
      if (track->is_thread_time)
        add_thread_times (self, track);
      else
        add_samples (self, track, make_series (self, track, n_namesakes));
      sl_vector_release (&track->values, sizeof (SlTrackValue));
      if (!sl_perfetto_flush (self, error))
        return FALSE;
    }
  sl_sort_records (thread_times->data, thread_times->len, sizeof (SlThreadTime), NULL);
  return TRUE;
}
