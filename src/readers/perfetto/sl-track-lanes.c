#include <glib/gi18n.h>

#include "base/sl-parallel.h"
#include "base/sl-sort.h"
#include "base/sl-strings.h"
#include "readers/perfetto/sl-perfetto-private.h"

/* Gives each track its lane. A thread's tracks go on that thread. Any other is named after the
 * tracks above it, since lanes nest only in processes. */

#define MAX_DEPTH 64
#define MAX_NAMES_IN_PATH 3
#define MAX_NAME_LENGTH 200
#define GLOBAL_PID 0

enum
{
  ORDER_BY_TIME = 2,
  ORDER_BY_RANK = 3,
};

static void
convert_edges (gsize index, guint worker, gpointer data)
{
  const SlPerfetto *self = data;
  SlEventTrack *track = self->tracks->pdata[index];
  SlEdge *edges = track->edges.data;
  SlWholeSlice *slices = track->slices.data;
  gsize n_edges = 0;
  gsize n_slices = 0;

  for (gsize i = 0; i < track->edges.len; i++)
    if (!sl_trace_clocks_convert (self->clocks, edges[i].clock, &edges[i].time))
      continue;
    else if (n_edges++ < i)
      edges[n_edges - 1] = edges[i];
  for (gsize i = 0; i < track->slices.len; i++)
    if (sl_trace_clocks_convert (self->clocks, slices[i].begin.clock, &slices[i].begin.time))
      slices[n_slices++] = slices[i];
  track->n_timeless = track->edges.len - n_edges + track->slices.len - n_slices;
  track->edges.len = n_edges;
  track->slices.len = n_slices;
}

static SlEventTrack *
find_thread (SlPerfetto *self, const SlEventTrack *track)
{
  return sl_event_tracks_look_up (
      self, (SlTrackKey){ SL_TRACK_OF_THREAD, track->tid, .pid = track->pid });
}

void
sl_perfetto_gather_edges (SlPerfetto *self)
{
  sl_parallel_for (self->tracks->len, convert_edges, self);
  for (guint i = 0; i < self->tracks->len; i++)
    {
      SlEventTrack *track = self->tracks->pdata[i];
      SlEventTrack *thread =
          track->is_thread && !track->is_apart ? find_thread (self, track) : track;
      SlVector edges = track->edges;

      sl_perfetto_count_timeless (self, track->n_timeless);
      if (thread == track)
        continue;
      if (thread->edges.len < edges.len)
        {
          track->edges = thread->edges;
          thread->edges = edges;
        }
      sl_vector_append (&thread->edges, sizeof (SlEdge), track->edges.data, track->edges.len);
      sl_vector_clear (&track->edges);
    }
}

static void
prepend_name (GString *path, const char *name)
{
  g_autofree char *brief = sl_shorten (name, MAX_NAME_LENGTH);

  if (*name != '\0')
    g_string_prepend (g_string_prepend (path, path->len > 0 ? " / " : ""), brief);
}

static void
prepend_thread (SlPerfetto *self, GString *path, const SlEventTrack *track)
{
  guint32 name = find_thread (self, track)->name;
  g_autofree char *number = g_strdup_printf ("%" G_GUINT64_FORMAT, track->tid);
  g_autofree char *unnamed = g_strdup_printf (_ ("Thread %s"), number);

  prepend_name (path, name != 0 ? sl_interner_get_string (self->tables->strings, name) : unnamed);
}

/* It follows the real ones. */
static void
name_global_process (SlPerfetto *self)
{
  guint32 lane = sl_perfetto_find_lane (self, GLOBAL_PID, 0);
  const SlEventTrack *real =
      sl_event_tracks_look_up (self, (SlTrackKey){ SL_TRACK_OF_PROCESS, .pid = GLOBAL_PID });

  self->has_global_tracks = TRUE;
  if (real != NULL && real->process_name != 0)
    return;

  /* Translators: the group of lanes that belong to no process. */
  sl_perfetto_add_meta (self, lane, SL_META_PROCESS_NAME,
                        sl_perfetto_intern (self, sl_slice_of (_ ("Global"))));
  sl_perfetto_add_meta (self, lane, SL_META_PROCESS_SORT_INDEX, 1);
}

char *
sl_event_track_dup_path (SlPerfetto *self, const SlEventTrack *track, guint32 *pid)
{
  GString *path = g_string_new (NULL);
  guint n_names = 0;

  for (guint depth = 0; !track->has_process && track->parent != NULL; depth++)
    {
      if (depth == MAX_DEPTH)
        {
          sl_problems_add (self->batch.problems, self->part->document->name,
                           _ ("a track’s parents form a circle or go over the limit of 64, so it "
                              "stands in no process"),
                           NULL, 1);
          g_string_truncate (path, 0);
          break;
        }
      track = track->parent;
      if (!track->has_process && track->name != 0 && ++n_names < MAX_NAMES_IN_PATH)
        prepend_name (path, sl_interner_get_string (self->tables->strings, track->name));
    }
  if (track->is_thread)
    prepend_thread (self, path, track);
  *pid = track->has_process ? track->pid : GLOBAL_PID;
  if (!track->has_process && !self->has_global_tracks)
    name_global_process (self);
  return g_string_free (path, FALSE);
}

static int
earlier_in_file_first (gconstpointer a, gconstpointer b, gpointer data)
{
  return SL_COMPARE ((guint64) ((const SlEdge *) a)->source,
                     (guint64) ((const SlEdge *) b)->source);
}

static void
sort_edges (gsize index, guint worker, gpointer tracks)
{
  SlEventTrack *track = ((GPtrArray *) tracks)->pdata[index];

  sl_sort_records (track->edges.data, track->edges.len, sizeof (SlEdge), earlier_in_file_first);
}

/* NULL if it has none. */
static const SlEdge *
find_first_event (const SlEventTrack *track)
{
  for (gsize i = 0; i < track->edges.len; i++)
    if (sl_vector_at (&track->edges, SlEdge, i).kind != SL_EDGE_END)
      return &sl_vector_at (&track->edges, SlEdge, i);
  return track->slices.len > 0 ? &sl_vector_at (&track->slices, SlWholeSlice, 0).begin : NULL;
}

typedef struct
{
  SlPerfetto *load;
  SlInterner *families;   /* of a lane's plain key, with a merge key */
  GPtrArray *firsts;      /* by family: its first track */
  GHashTable *n_families; /* by the number of the plain key */
} Naming;

static guint32
find_named_lane (SlPerfetto *self, guint32 pid, const char *title)
{
  SlLaneKey key = { pid, SL_ID_TEXT | sl_perfetto_intern (self, sl_slice_of (title)), NULL,
                    self->part->placement.group, TRUE };

  return sl_interner_add (self->tables->lanes, &key, sizeof key)->id;
}

static char *
dup_title (SlPerfetto *self, const SlEventTrack *track, const SlEdge *first, guint32 *pid)
{
  g_autofree char *path = sl_event_track_dup_path (self, track, pid);
  const char *name =
      sl_interner_get_string (self->tables->strings, track->name != 0 ? track->name : first->name);

  if (track->has_process || (track->name == 0 && track->parent == NULL && track->key.id == 0))
    name = _ ("Events");
  return g_strconcat (path, *path != '\0' ? " / " : "", name, NULL);
}

/* A title may leave out tracks above, and threads may share a name. */
static guint64
hash_ancestry (const SlEventTrack *track)
{
  guint64 hash = 0;

  for (guint depth = 0; !track->has_process && track->parent != NULL && depth < MAX_DEPTH; depth++)
    {
      track = track->parent;
      hash = track->has_process ? sl_hash_mix (hash, track->tid)
                                : sl_hash_mix (sl_hash_mix (hash, track->name), track->merge_key);
    }
  return hash;
}

/* Namesakes that are not to be merged get a number. */
static void
name_lane (Naming *naming, SlEventTrack *track, const SlEdge *first)
{
  SlPerfetto *self = naming->load;
  guint32 pid;
  g_autofree char *title = dup_title (self, track, first, &pid);
  const guint64 key[] = { find_named_lane (self, pid, title), track->merge_key,
                          hash_ancestry (track) };
  guint32 family = sl_interner_add (naming->families, key, sizeof key)->id;
  guint count =
      GPOINTER_TO_UINT (g_hash_table_lookup (naming->n_families, GUINT_TO_POINTER (key[0]))) + 1;
  g_autofree char *numbered = g_strdup_printf ("%s (%u)", title, count);
  guint order = track->parent != NULL ? track->parent->child_order : 0;

  if (family < naming->firsts->len)
    {
      SlEventTrack *sibling = naming->firsts->pdata[family];

      track->lane = sibling->lane;
      track->shares_lane = sibling->shares_lane = TRUE;
      return;
    }
  g_ptr_array_add (naming->firsts, track);
  g_hash_table_insert (naming->n_families, GUINT_TO_POINTER (key[0]), GUINT_TO_POINTER (count));
  track->lane = count > 1 ? find_named_lane (self, pid, numbered) : (guint32) key[0];
  if (order == ORDER_BY_TIME || order == ORDER_BY_RANK)
    sl_perfetto_add_meta (self, track->lane, SL_META_THREAD_SORT_INDEX,
                          order == ORDER_BY_TIME ? first->time : track->rank);
}

void
sl_perfetto_assign_lanes (SlPerfetto *self)
{
  g_autoptr (SlInterner) families = sl_interner_new_unshared ();
  g_autoptr (GPtrArray) firsts = g_ptr_array_new ();
  g_autoptr (GHashTable) n_families = g_hash_table_new (NULL, NULL);
  Naming naming = { self, families, firsts, n_families };

  sl_parallel_for (self->tracks->len, sort_edges, self->tracks);
  for (guint i = 0; i < self->tracks->len; i++)
    {
      SlEventTrack *track = self->tracks->pdata[i];
      const SlEdge *first;

      first = find_first_event (track);
      if (track->is_thread || first == NULL)
        track->lane = sl_perfetto_find_lane (self, track->pid, track->is_thread ? track->tid : 0);
      else
        name_lane (&naming, track, first);
      if (track->key.kind == SL_TRACK_OF_THREAD)
        sl_perfetto_add_meta (self, track->lane, SL_META_THREAD_NAME, track->name);
      if (track->key.kind != SL_TRACK_OF_PROCESS)
        continue;
      sl_perfetto_add_meta (self, track->lane, SL_META_PROCESS_NAME, track->process_name);
      sl_perfetto_add_meta (self, track->lane, SL_META_PROCESS_LABELS, track->labels);
    }
}
