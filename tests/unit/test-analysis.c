#include "analysis/sl-flame.h"
#include "analysis/sl-lane-use.h"
#include "analysis/sl-statistics.h"
#include "support/sl-test.h"

/* Brute force looks at every microsecond of small random traces. */

#define N_SEEDS 300
#define N_LANES 3
#define LENGTH 120
#define STEP ((gint64) 1000)

typedef struct
{
  SlTrace *trace;
  const SlSpan *spans;
  SlRange range;
} Sample;

typedef struct
{
  guint64 count;
  gint64 total;
  gint64 self;
} PathSums;

static Sample
make_sample (guint32 seed)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (seed);
  g_autoptr (GString) json = g_string_new ("[");
  Sample sample = { .range = SL_RANGE_ALL };

  for (int i = g_rand_int_range (random, 1, 60); i > 0; i--)
    {
      int start = g_rand_int_range (random, 0, LENGTH / 2);
      int duration = g_rand_int_range (random, 0, i % 6 == 0 ? LENGTH / 2 : 6);
      int name = g_rand_int_range (random, 'a', 'd');

      g_string_append_printf (json, "{'ph':'X','name':'%c','tid':%d,'ts':%d,'dur':%d},", name,
                              g_rand_int_range (random, 0, N_LANES), start, duration);
    }
  sample.trace = sl_test_load (json->str);
  sample.spans = sl_trace_get_spans (sample.trace);
  if (seed % 2 == 0)
    {
      sample.range.start = g_rand_int_range (random, 0, LENGTH / 3) * STEP;
      sample.range.end = sample.range.start + g_rand_int_range (random, 1, LENGTH / 3) * STEP;
    }
  return sample;
}

static gboolean
covers (const Sample *sample, SlItem item, gint64 time)
{
  return time >= MAX (sample->spans[item].start, sample->range.start) &&
         time < MIN (sample->spans[item].end, sample->range.end);
}

static gboolean
is_busy (const Sample *sample, SlThread *thread, gint64 time)
{
  const SlRows *rows = sl_thread_get_rows (thread);

  for (SlItem item = rows->first; item < rows->first + rows->n_intervals; item++)
    if (covers (sample, item, time))
      return TRUE;
  return FALSE;
}

static gint64
count_both_busy (const Sample *sample, SlThread *one, SlThread *other)
{
  gint64 sum = 0;

  for (gint64 time = 0; time < LENGTH * STEP; time += STEP)
    sum += is_busy (sample, one, time) && is_busy (sample, other, time) ? STEP : 0;
  return sum;
}

static guint
count_gaps (const Sample *sample, SlThread *thread)
{
  guint runs = 0;

  for (gint64 time = 0; time < LENGTH * STEP; time += STEP)
    runs += is_busy (sample, thread, time) && !is_busy (sample, thread, time - STEP);
  return MAX (runs, 1) - 1;
}

static void
check_gaps (const Sample *sample, const GArray *gaps)
{
  gint64 previous = G_MAXINT64;

  for (guint i = 0; i < gaps->len; i++)
    {
      SlGap gap = g_array_index (gaps, SlGap, i);

      g_assert_true (is_busy (sample, gap.thread, gap.range.start - STEP));
      g_assert_true (is_busy (sample, gap.thread, gap.range.end));
      for (gint64 time = gap.range.start; time < gap.range.end; time += STEP)
        g_assert_false (is_busy (sample, gap.thread, time));
      g_assert_cmpint (gap.range.end - gap.range.start, <=, previous);
      previous = gap.range.end - gap.range.start;
    }
}

static void
test_lanes (void)
{
  for (guint32 seed = 0; seed < N_SEEDS; seed++)
    {
      Sample sample = make_sample (seed);
      g_autoptr (SlTrace) trace = sample.trace;
      g_autoptr (SlLaneUse) use =
          sl_lane_use_new (trace, (SlScope){ .range = sample.range }, G_MAXUINT, 0, NULL);
      g_autoptr (SlLaneUse) brief =
          sl_lane_use_new (trace, (SlScope){ .range = sample.range }, 2, 0, NULL);
      guint n_gaps = 0;

      g_assert_cmpuint (use->lanes->len, ==, sl_trace_get_threads (trace)->len);
      for (guint i = 0; i < use->lanes->len; i++)
        {
          SlBusyLane lane = g_array_index (use->lanes, SlBusyLane, i);

          g_assert_cmpint (lane.busy, ==, count_both_busy (&sample, lane.thread, lane.thread));
          n_gaps += count_gaps (&sample, lane.thread);
        }
      g_assert_cmpuint (use->gaps->len, ==, n_gaps);
      check_gaps (&sample, use->gaps);
      g_assert_cmpmem (brief->gaps->data, brief->gaps->len * sizeof (SlGap), use->gaps->data,
                       MIN (n_gaps, 2) * sizeof (SlGap));
    }
}

static void
test_overlaps (void)
{
  for (guint32 seed = 0; seed < N_SEEDS; seed++)
    {
      Sample sample = make_sample (seed);
      g_autoptr (SlTrace) trace = sample.trace;
      const GPtrArray *threads = sl_trace_get_threads (trace);
      g_autoptr (GArray) overlaps =
          sl_overlaps_find (trace, threads, (SlScope){ .range = sample.range }, NULL);

      g_assert_cmpuint (overlaps->len, ==, threads->len * (threads->len - 1) / 2);
      for (guint i = 0; i < overlaps->len; i++)
        {
          SlOverlap pair = g_array_index (overlaps, SlOverlap, i);

          g_assert_true (pair.one.thread != pair.other.thread);
          g_assert_cmpint (pair.one.busy, <=, pair.other.busy);
          g_assert_cmpint (pair.both, ==,
                           count_both_busy (&sample, pair.one.thread, pair.other.thread));
        }
    }
}

static gint64
count_self (const Sample *sample, SlItem item)
{
  gint64 sum = 0;

  for (gint64 time = 0; time < LENGTH * STEP; time += STEP)
    {
      gboolean is_own = covers (sample, item, time);

      for (SlItem child = 0; is_own && child < sl_trace_get_n_items (sample->trace); child++)
        is_own = sample->spans[child].parent != item || !covers (sample, child, time);
      sum += is_own ? STEP : 0;
    }
  return sum;
}

static GHashTable *
sum_by_path (const Sample *sample)
{
  GHashTable *paths = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);

  for (SlItem item = 0; item < sl_trace_get_n_items (sample->trace); item++)
    {
      g_autoptr (GString) path = g_string_new (NULL);
      PathSums *sums;

      for (SlItem up = item;
           up != SL_NO_ITEM && sl_span_reaches (&sample->spans[up], sample->range);
           up = sample->spans[up].parent)
        g_string_append (path, sl_trace_get_string (sample->trace, sample->spans[up].name));
      if (path->len == 0)
        continue;
      if (!g_hash_table_contains (paths, path->str))
        g_hash_table_insert (paths, g_strdup (path->str), g_new0 (PathSums, 1));
      sums = g_hash_table_lookup (paths, path->str);
      sums->count++;
      sums->total += sl_span_get_clipped_duration (&sample->spans[item], sample->range);
      sums->self += count_self (sample, item);
    }
  return paths;
}

static void
check_node (const SlFlame *flame, const SlFlameNode *node, GHashTable *paths)
{
  const SlFlameNode *parent = &flame->nodes[node->parent];
  g_autoptr (GString) path = g_string_new (NULL);
  const PathSums *sums;

  for (const SlFlameNode *up = node; up != flame->nodes; up = &flame->nodes[up->parent])
    g_string_append (path, sl_flame_get_label (flame, up));
  sums = g_hash_table_lookup (paths, path->str);
  g_assert_nonnull (sums);
  g_assert_cmpuint (node->count, ==, sums->count);
  g_assert_cmpint ((gint64) node->total, ==, sums->total);
  g_assert_cmpint ((gint64) node->self, ==, sums->self);
  g_assert_cmpuint (node->depth, ==, path->len);
  g_assert_cmpfloat (node->offset, >=, parent->offset);
  g_assert_cmpfloat (node->offset + node->width, <=, parent->offset + parent->width);
  if (node->width > 0)
    g_assert_true (sl_flame_find (flame, node->depth, node->offset + node->width / 2) == node);
}

static void
test_flame (void)
{
  for (guint32 seed = 0; seed < N_SEEDS; seed++)
    {
      Sample sample = make_sample (seed);
      g_autoptr (SlTrace) trace = sample.trace;
      g_autoptr (SlFlame) flame = sl_flame_new (trace, (SlScope){ .range = sample.range }, NULL);
      g_autoptr (GHashTable) paths = sum_by_path (&sample);

      g_assert_cmpuint (flame->n_nodes - 1, ==, g_hash_table_size (paths));
      for (guint32 i = 1; i < flame->n_nodes; i++)
        check_node (flame, &flame->nodes[i], paths);
      g_assert_null (sl_flame_find (flame, 1, flame->nodes[0].width));
    }
}

static void
test_cancelled (void)
{
  g_autoptr (SlTrace) trace = make_sample (1).trace;
  g_autoptr (SlJob) job = sl_job_new ();

  sl_job_cancel (job);
  g_assert_null (sl_flame_new (trace, SL_SCOPE_ALL, job));
  g_assert_null (sl_lane_use_new (trace, SL_SCOPE_ALL, 1, 0, job));
  g_assert_null (sl_overlaps_find (trace, sl_trace_get_threads (trace), SL_SCOPE_ALL, job));
}

int
main (int argc, char **argv)
{
  sl_test_init (&argc, &argv);
  g_test_add_func ("/analysis/lanes-and-gaps", test_lanes);
  g_test_add_func ("/analysis/overlaps", test_overlaps);
  g_test_add_func ("/analysis/flame", test_flame);
  g_test_add_func ("/analysis/cancelled", test_cancelled);
  return g_test_run ();
}
