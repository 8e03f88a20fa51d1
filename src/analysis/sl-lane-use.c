#include "analysis/sl-lane-use.h"

#include "analysis/sl-ranking.h"
#include "base/sl-sort.h"
#include "model/sl-coverage.h"

static int
compare_gaps (gconstpointer a, gconstpointer b)
{
  const SlGap *one = a;
  const SlGap *other = b;
  int order = SL_COMPARE (other->range.end - other->range.start, one->range.end - one->range.start);

  if (order == 0)
    order = SL_COMPARE (one->range.start, other->range.start);
  if (order == 0)
    order = SL_COMPARE (sl_thread_get_index (one->thread), sl_thread_get_index (other->thread));
  return order;
}

static void
add_lane (SlLaneUse *self,
          SlThread *thread,
          const SlVector *coverage,
          gint64 min_busy,
          SlRanking *gaps)
{
  const SlRange *busy = coverage->data;
  SlBusyLane lane = { thread, sl_coverage_get_length (coverage) };

  g_array_append_val (self->lanes, lane);
  if (lane.busy < min_busy)
    return;
  self->n_gaps += MAX (coverage->len, 1) - 1;
  for (gsize i = 1; i < coverage->len; i++)
    sl_ranking_offer (gaps, &(SlGap){ thread, { busy[i - 1].end, busy[i].start } });
}

SlLaneUse *
sl_lane_use_new (SlTrace *trace, SlScope scope, guint max_gaps, gint64 min_busy, SlJob *job)
{
  g_autoptr (SlLaneUse) self = g_new0 (SlLaneUse, 1);
  g_auto (SlVector) coverage = { 0 };
  g_auto (SlRanking) gaps = { 0 };
  const GPtrArray *threads = sl_trace_get_threads (trace);

  self->trace = g_object_ref (trace);
  self->range = sl_range_clip (scope.range, sl_trace_get_range (trace));
  self->lanes = g_array_new (FALSE, FALSE, sizeof (SlBusyLane));
  sl_ranking_init (&gaps, sizeof (SlGap), max_gaps, compare_gaps);
  for (guint i = 0; i < threads->len && !sl_job_is_cancelled (job); i++)
    if (sl_lane_holds_work (threads->pdata[i]) && sl_lane_set_has (scope.lanes, threads->pdata[i]))
      {
        sl_coverage_of_thread (&coverage, trace, threads->pdata[i], scope.range, scope.items);
        add_lane (self, threads->pdata[i], &coverage, min_busy, &gaps);
      }
  self->gaps = g_array_ref (sl_ranking_settle (&gaps));
  return sl_job_is_cancelled (job) ? NULL : g_steal_pointer (&self);
}

void
sl_lane_use_free (SlLaneUse *self)
{
  g_array_unref (self->lanes);
  g_array_unref (self->gaps);
  g_object_unref (self->trace);
  g_free (self);
}

static int
busier_first (gconstpointer a, gconstpointer b)
{
  return SL_COMPARE (((const SlBusyLane *) b)->busy, ((const SlBusyLane *) a)->busy);
}

GArray *
sl_lane_use_dup_ranked (const SlLaneUse *self)
{
  GArray *lanes = g_array_copy (self->lanes);

  g_array_sort (lanes, busier_first);
  return lanes;
}

GPtrArray *
sl_lane_use_dup_busiest (const SlLaneUse *self, guint limit)
{
  g_autoptr (GArray) lanes = sl_lane_use_dup_ranked (self);
  GPtrArray *threads = g_ptr_array_new ();

  for (guint i = 0; i < MIN (lanes->len, limit); i++)
    if (g_array_index (lanes, SlBusyLane, i).busy > 0)
      g_ptr_array_add (threads, g_array_index (lanes, SlBusyLane, i).thread);
  return threads;
}

static int
longer_overlap_first (gconstpointer a, gconstpointer b)
{
  return SL_COMPARE (((const SlOverlap *) b)->both, ((const SlOverlap *) a)->both);
}

static void
add_overlap (GArray *overlaps, const SlBusyLane *lanes, const SlVector *coverages, guint a, guint b)
{
  guint one = lanes[a].busy <= lanes[b].busy ? a : b;
  guint other = a + b - one;
  SlOverlap overlap = { lanes[one], lanes[other],
                        .both = sl_coverage_get_overlap (&coverages[a], &coverages[b]) };

  overlap.is_trivial = overlap.both >= overlap.one.busy - overlap.one.busy / 100 &&
                       coverages[other].len <= MAX (coverages[one].len / 4, 1);
  g_array_append_val (overlaps, overlap);
}

GArray *
sl_overlaps_find (SlTrace *trace, const GPtrArray *threads, SlScope scope, SlJob *job)
{
  g_autoptr (GArray) overlaps = g_array_new (FALSE, FALSE, sizeof (SlOverlap));
  g_autofree SlVector *coverages = g_new0 (SlVector, threads->len);
  g_autofree SlBusyLane *lanes = g_new0 (SlBusyLane, threads->len);

  for (guint i = 0; i < threads->len && !sl_job_is_cancelled (job); i++)
    {
      sl_coverage_of_thread (&coverages[i], trace, threads->pdata[i], scope.range, scope.items);
      lanes[i] = (SlBusyLane){ threads->pdata[i], sl_coverage_get_length (&coverages[i]) };
      for (guint k = 0; k < i; k++)
        add_overlap (overlaps, lanes, coverages, k, i);
    }
  for (guint i = 0; i < threads->len; i++)
    sl_vector_clear (&coverages[i]);
  g_array_sort (overlaps, longer_overlap_first);
  return sl_job_is_cancelled (job) ? NULL : g_steal_pointer (&overlaps);
}
