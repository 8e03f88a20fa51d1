#include <glib/gi18n.h>
#include <math.h>

#include "readers/stacks/sl-frame-tree.h"
#include "readers/stacks/sl-stack-readers.h"

/* The top-level "samples" of Trace Event JSON, whose stacks are in "stackFrames". */

typedef enum
{
  TIME,
  DURATION,
  PID,
  TID,
  WEIGHT,
  FRAME,
  EVENT,
  N_FIELDS
} Field;

typedef struct
{
  const SlReading *reading;
  const SlTables *tables;
  SlInternCache strings;
  SlFrameTree *tree;
  GRegex *events; /* matches the names of those that are not time */
  SlSlice last_name;
  guint32 last_event;
  GHashTable *pids; /* of the document's threads, by tid; both point into the table of lanes */
} List;

static void
read_frames (List *self, SlSlice frames)
{
  SlJsonIter iter;
  SlSlice id;
  SlSlice frame;

  for (sl_json_iter_init (&iter, frames); sl_json_iter_next (&iter, &id, &frame);)
    {
      g_autofree char *name = sl_json_dup_text (sl_json_get_member (frame, "name"));
      g_autofree char *category = sl_json_dup_text (sl_json_get_member (frame, "category"));
      SlSlice parent = sl_json_get_member (frame, "parent");
      guint32 node = sl_frame_tree_find (self->tree, id);

      sl_frame_tree_describe (self->tree, node, name, category, FALSE);
      if (parent.data != NULL && !sl_slice_equal (parent, "null"))
        sl_frame_tree_set_caller (self->tree, node, sl_frame_tree_find (self->tree, parent));
    }
}

/* Of two processes with one tid, the lower pid wins, because lanes have no fixed order. */
static void
list_pids (List *self)
{
  for (guint32 i = 0; i < sl_interner_get_count (self->tables->lanes); i++)
    {
      const SlLaneKey *key = sl_table_get (self->tables->lanes, SlLaneKey, i);
      const SlId *known = g_hash_table_lookup (self->pids, &key->tid);

      if (key->group == self->reading->part->placement.group &&
          (known == NULL || sl_id_compare (self->tables->strings, key->pid, *known) < 0))
        g_hash_table_insert (self->pids, (gpointer) &key->tid, (gpointer) &key->pid);
    }
}

static SlId
read_id (List *self, SlSlice value)
{
  g_autofree char *text = sl_json_dup_text (value);

  return value.data != NULL ? sl_id_from_text (&self->strings, text, strlen (text)) : 0;
}

static guint32
read_lane (List *self, const SlSlice *fields)
{
  SlLaneKey key = { read_id (self, fields[PID]), read_id (self, fields[TID]),
                    .group = self->reading->part->placement.group };
  const SlId *known = fields[PID].data == NULL ? g_hash_table_lookup (self->pids, &key.tid) : NULL;

  key.pid = known != NULL ? *known : key.pid;
  return sl_interner_add (self->tables->lanes, &key, sizeof key)->id;
}

static double
read_weight (SlSlice value)
{
  SlSlice digits = sl_json_unquote (value);
  double weight = digits.data != NULL && sl_json_is_number (digits.data, digits.length)
                      ? g_ascii_strtod (digits.data, NULL)
                      : 1;

  return isfinite (weight) ? weight : 1;
}

/* A sample is named after what was counted, as perf calls that. Other names are only titles. */
static guint32
read_event (List *self, SlSlice value)
{
  g_autofree char *name = NULL;

  if (value.data == NULL)
    return 0;
  if (value.length == self->last_name.length &&
      memcmp (value.data, self->last_name.data, value.length) == 0)
    return self->last_event;
  name = sl_json_dup_text (value);
  self->last_name = value;
  self->last_event = g_regex_match (self->events, name, 0, NULL)
                         ? sl_intern (&self->strings, name, strlen (name))
                         : 0;
  return self->last_event;
}

static gboolean
read_sample (List *self, SlSlice text, SlVector *samples)
{
  static const char *const keys[N_FIELDS] = { "ts", "dur", "pid", "tid", "weight", "sf", "name" };
  guint scale = self->reading->part->scale;
  SlSlice fields[N_FIELDS] = { 0 };
  SlRawStackSample sample = { .end = SL_FOR_ONE_PERIOD };
  SlJsonIter iter;
  SlSlice key;
  SlSlice value;
  gint64 duration;

  for (sl_json_iter_init (&iter, text); sl_json_iter_next (&iter, &key, &value);)
    for (Field field = 0; field < N_FIELDS; field++)
      if (sl_slice_equal (sl_json_unquote (key), keys[field]))
        fields[field] = value;
  if (fields[FRAME].data == NULL || !sl_json_read_ticks (fields[TIME], scale, &sample.start))
    return FALSE;
  if (sl_json_read_ticks (fields[DURATION], scale, &duration) && duration >= 0)
    sample.end = (gint64) MIN ((SlTimeSum) sample.start + duration, SL_OPEN_END - 1);
  sample.event = read_event (self, fields[EVENT]);
  sample.weight = read_weight (fields[WEIGHT]);
  sample.lane = read_lane (self, fields);
  sample.stack =
      sl_frame_tree_get_stack (self->tree, sl_frame_tree_find (self->tree, fields[FRAME]));
  *sl_vector_push (samples, SlRawStackSample) = sample;
  return TRUE;
}

void
sl_sample_list_read (const SlReading *reading, SlVector *samples)
{
  SlSlice list = sl_part_get_member (reading->part, SL_SAMPLES_KEY);
  SlSlice frames = sl_part_get_member (reading->part, SL_FRAMES_KEY);
  List self = { reading, .tables = sl_builder_get_tables (reading->builder) };
  SlJsonIter iter;
  SlSlice key;
  SlSlice value;

  if (!sl_json_is_array (list) || reading->part->is_cpu_profile)
    return;
  if (!sl_json_is_object (frames))
    {
      if (sl_json_shows_key (list, "\"sf\""))
        sl_builder_add_problem (reading->builder,
                                _ ("its samples are not drawn, because it has no “stackFrames”"));
      return;
    }
  self.tree = sl_frame_tree_new (reading);
  self.events = g_regex_new ("^(?!cycles:)\\w+:\\w|^" SL_UNNAMED_EVENT
                             "|faults|misses|instructions|switches|migrations",
                             0, 0, NULL);
  self.pids = g_hash_table_new (g_int64_hash, g_int64_equal);
  sl_intern_cache_init (&self.strings, self.tables->strings, 4);
  read_frames (&self, frames);
  list_pids (&self);
  for (sl_json_iter_init (&iter, list);
       !sl_job_is_cancelled (reading->job) && sl_json_iter_next (&iter, &key, &value);)
    if (!sl_json_is_object (value) || !read_sample (&self, value, samples))
      sl_builder_add_problem (reading->builder, _ ("skipped a sample without “ts” or “sf”"));
  sl_intern_cache_clear (&self.strings);
  g_hash_table_unref (self.pids);
  g_regex_unref (self.events);
  sl_frame_tree_free (self.tree);
}
