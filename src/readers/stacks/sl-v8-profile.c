#include <glib/gi18n.h>

#include "base/sl-sort.h"
#include "base/sl-strings.h"
#include "readers/stacks/sl-frame-tree.h"
#include "readers/stacks/sl-stack-readers.h"

/* V8's CPU profiles: whole in a .cpuprofile, or in chunks among trace events. */

#define MAX_PLACE_LENGTH 300
#define TOO_LARGE G_MININT64

typedef struct
{
  const SlReading *reading;
  guint scale;
  guint32 lane;
  SlFrameTree *tree;
  SlTimeSum now;
  SlVector leaves; /* these two may come in different chunks */
  SlVector times;
} Profile;

static Profile *
profile_new (const SlReading *reading, guint scale, guint32 lane, gint64 start)
{
  Profile *self = g_new (Profile, 1);

  *self = (Profile){ reading, scale, lane, sl_frame_tree_new (reading), .now = start };
  return self;
}

static char *
dup_place (SlSlice frame)
{
  g_autofree char *url = sl_json_dup_text (sl_json_get_member (frame, "url"));
  g_autofree char *brief = sl_shorten (url, MAX_PLACE_LENGTH);
  gint64 line;

  if (*url == '\0' || !sl_json_read_ticks (sl_json_get_member (frame, "lineNumber"), 0, &line) ||
      line < 0)
    return g_steal_pointer (&brief);
  return g_strdup_printf ("%s:%" G_GINT64_FORMAT, brief, line + 1);
}

/* Functions without a name are told apart by their file and line. */
static void
add_node (Profile *self, SlSlice text)
{
  guint32 node = sl_frame_tree_find (self->tree, sl_json_get_member (text, "id"));
  SlSlice frame = sl_json_get_member (text, "callFrame");
  SlSlice parent = sl_json_get_member (text, "parent");
  g_autofree char *name = sl_json_dup_text (sl_json_get_member (frame, "functionName"));
  g_autofree char *place = dup_place (frame);
  g_autofree char *anonymous =
      g_strchomp (g_strconcat ("(anonymous) ", sl_path_get_tail (place, 1), NULL));
  SlJsonIter iter;
  SlSlice key;
  SlSlice child;

  sl_frame_tree_describe (self->tree, node, *name != '\0' ? name : anonymous, place,
                          g_str_equal (name, "(root)"));
  if (parent.data != NULL)
    sl_frame_tree_set_caller (self->tree, node, sl_frame_tree_find (self->tree, parent));
  for (sl_json_iter_init (&iter, sl_json_get_member (text, "children"));
       sl_json_iter_next (&iter, &key, &child);)
    sl_frame_tree_set_caller (self->tree, sl_frame_tree_find (self->tree, child), node);
}

static void
profile_add (Profile *self, SlSlice nodes, SlSlice leaves, SlSlice deltas)
{
  SlJsonIter iter;
  SlSlice key;
  SlSlice value;
  gint64 delta;

  for (sl_json_iter_init (&iter, nodes); sl_json_iter_next (&iter, &key, &value);)
    add_node (self, value);
  for (sl_json_iter_init (&iter, leaves); sl_json_iter_next (&iter, &key, &value);)
    *sl_vector_push (&self->leaves, guint32) = sl_frame_tree_find (self->tree, value);
  for (sl_json_iter_init (&iter, deltas); sl_json_iter_next (&iter, &key, &value);)
    {
      if (sl_json_read_ticks (value, self->scale, &delta))
        self->now += delta;
      else
        sl_builder_add_problem (self->reading->builder,
                                _ ("a profile’s time delta is not a number, and counts as 0"));
      *sl_vector_push (&self->times, gint64) =
          self->now > SL_FOR_ONE_PERIOD && self->now < SL_OPEN_END ? (gint64) self->now : TOO_LARGE;
    }
}

/* Frees the profile. */
static void
profile_finish (Profile *self, SlVector *samples)
{
  gsize count = MIN (self->leaves.len, self->times.len);
  const gint64 *times = self->times.data;
  gsize latest = 0;

  for (gsize i = 0; i < count; i++)
    latest = times[i] >= times[latest] ? i : latest;
  for (gsize i = 0; i < count; i++)
    if (times[i] == TOO_LARGE)
      sl_builder_add_problem (
          self->reading->builder,
          _ ("skipped an entry whose time is too large; its clock wrapped, or the unit is wrong"));
    else
      *sl_vector_push (samples, SlRawStackSample) = (SlRawStackSample){
        times[i], i == latest ? SL_FOR_ONE_PERIOD : SL_UNTIL_NEXT_SAMPLE, 1, .lane = self->lane,
        .stack = sl_frame_tree_get_stack (self->tree, sl_vector_at (&self->leaves, guint32, i))
      };
  if (count < self->leaves.len)
    sl_builder_add_problem (self->reading->builder,
                            _ ("skipped the samples of a profile that have no time delta"));
  sl_frame_tree_free (self->tree);
  sl_vector_clear (&self->leaves);
  sl_vector_clear (&self->times);
  g_free (self);
}

/* Profiles by the number of their pid and id. */
static Profile **
find_profile (const SlReading *reading,
              SlInterner *keys,
              GPtrArray *all,
              const SlProfileEvent *event)
{
  const guint64 key[] = {
    sl_table_get (sl_builder_get_tables (reading->builder)->lanes, SlLaneKey, event->lane)->pid,
    event->id
  };
  guint32 number = sl_interner_add (keys, key, sizeof key)->id;

  if (number == all->len)
    g_ptr_array_add (all, NULL);
  return (Profile **) &all->pdata[number];
}

static int
starts_first (gconstpointer a, gconstpointer b, gpointer data)
{
  return ((const SlProfileEvent *) b)->is_start - ((const SlProfileEvent *) a)->is_start;
}

void
sl_v8_read_events (const SlReading *reading, SlVector *events, guint scale, SlVector *samples)
{
  g_autoptr (SlInterner) keys = events->len > 0 ? sl_interner_new_unshared () : NULL;
  g_autoptr (GPtrArray) profiles = g_ptr_array_new ();

  sl_sort_records (events->data, events->len, sizeof (SlProfileEvent), starts_first);
  for (gsize i = 0; i < events->len && !sl_job_is_cancelled (reading->job); i++)
    {
      const SlProfileEvent *event = &sl_vector_at (events, SlProfileEvent, i);
      Profile **profile = find_profile (reading, keys, profiles, event);
      SlSlice inner = sl_json_get_member (event->data, "cpuProfile");
      gint64 start;

      if (event->is_start && *profile != NULL)
        profile_finish (*profile, samples);
      if (event->is_start)
        *profile = profile_new (
            reading, scale, event->lane,
            sl_json_read_ticks (sl_json_get_member (event->data, "startTime"), scale, &start)
                ? start
                : event->time);
      if (*profile != NULL)
        profile_add (*profile, sl_json_get_member (inner, "nodes"),
                     sl_json_get_member (inner, SL_SAMPLES_KEY),
                     sl_json_get_member (event->data, "timeDeltas"));
      else
        sl_builder_add_problem (reading->builder,
                                _ ("skipped a ProfileChunk that follows no Profile event"));
    }
  for (guint i = 0; i < profiles->len; i++)
    if (profiles->pdata[i] != NULL)
      profile_finish (profiles->pdata[i], samples);
}

gboolean
sl_v8_is_member (const char *key)
{
  return g_strv_contains (
      (const char *const[]){ "nodes", SL_SAMPLES_KEY, "timeDeltas", "startTime", "endTime", NULL },
      key);
}

static guint32
make_lane (const SlReading *reading)
{
  const SlTables *tables = sl_builder_get_tables (reading->builder);
  SlLaneKey key = { .group = reading->part->placement.group };
  guint32 lane = sl_interner_add (tables->lanes, &key, sizeof key)->id;
  guint32 name = sl_interner_add (tables->strings, "JavaScript", strlen ("JavaScript"))->id;
  g_auto (SlBatch) batch = { 0 };

  sl_batch_reset (&batch);
  *sl_vector_push (&batch.metas, SlMeta) = (SlMeta){ name, SL_META_PROCESS_NAME, .lane = lane };
  *sl_vector_push (&batch.metas, SlMeta) = (SlMeta){ name, SL_META_THREAD_NAME, .lane = lane };
  sl_builder_add_batch (reading->builder, &batch, NULL);
  return lane;
}

void
sl_v8_read_members (const SlReading *reading, SlVector *samples)
{
  SlPart *part = reading->part;
  SlSlice nodes = sl_part_get_member (part, "nodes");
  gint64 start;
  Profile *profile;

  if (!sl_json_is_array (nodes) || !sl_json_shows_key (nodes, "\"callFrame\""))
    return;
  part->is_cpu_profile = TRUE;
  if (!sl_json_read_ticks (sl_part_get_member (part, "startTime"), part->scale, &start))
    start = 0;
  profile = profile_new (reading, part->scale, make_lane (reading), start);
  profile_add (profile, nodes, sl_part_get_member (part, SL_SAMPLES_KEY),
               sl_part_get_member (part, "timeDeltas"));
  if (profile->leaves.len == 0)
    sl_builder_add_problem (reading->builder, _ ("it is a CPU profile without “samples”"));
  profile_finish (profile, samples);
}
