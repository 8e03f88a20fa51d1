#include "chart/sl-layout.h"

#include <math.h>

#include "model/sl-lane-filter.h"
#include "model/sl-schedule.h"

#define COUNTER_ROWS 2.4
#define INSTANTS_HEIGHT 11
#define HIGH_ROW_HEIGHT 64
#define STRIP_HEIGHT 9

static const SlSpacing roomy = { .padding = 3, .low_row = 19, .heading = 26, .counter = 48 };
static const SlSpacing tight = { .padding = 1, .low_row = 15, .heading = 18, .counter = 34 };

typedef struct
{
  SlLayout *layout;
  const SlChartSettings *settings;
  SlLaneFilter *filter;
  GPtrArray *pinned;
  SlVector others;
} Plan;

/* A trace with few rows gets taller ones. */
static double
choose_row_height (SlTrace *trace)
{
  const GPtrArray *threads = sl_trace_get_threads (trace);
  guint64 n_rows = 0;

  for (guint i = 0; i < threads->len; i++)
    n_rows += MAX (sl_thread_get_rows (threads->pdata[i])->n_rows, 1);
  if (n_rows <= 20)
    return 28;
  return n_rows <= 36 ? 23 : roomy.low_row;
}

static double
get_instants_height (double row_height, const SlRows *rows)
{
  if (rows->n_rows == 0)
    return row_height;
  return rows->n_instants > 0 ? INSTANTS_HEIGHT : 0;
}

static double
get_height (const SlTrack *track, guint n_rows, double row_height)
{
  if (track->kind == SL_LANE_GROUP)
    return track->spacing->heading;
  if (sl_track_is_strip (track))
    return STRIP_HEIGHT + track->spacing->padding;
  if (sl_process_get_system_group (sl_lane_get_process (track->lane)) == SL_GROUP_CPU_COUNTERS)
    return tight.counter;
  if (track->thread == NULL)
    return MAX (track->spacing->counter,
                floor (COUNTER_ROWS * row_height) - 2 * track->spacing->padding);
  if (track->flags & SL_TRACK_COLLAPSED)
    return 2 * track->spacing->padding + row_height;
  return 2 * track->spacing->padding +
         get_instants_height (row_height, sl_thread_get_rows (track->thread)) + n_rows * row_height;
}

double
sl_track_measure (const SlTrack *track, guint max_rows)
{
  return get_height (track, MIN (track->n_rows, max_rows), track->spacing->low_row);
}

double
sl_layout_fit_rows (const SlLayout *self, double height)
{
  guint row_height = (guint) (self->n_tracks > 0 ? self->tracks[0].spacing : &roomy)->low_row;

  for (; row_height < HIGH_ROW_HEIGHT; row_height++)
    {
      double sum = 0;

      for (guint i = 0; i < self->n_tracks && sum <= height; i++)
        sum += get_height (&self->tracks[i], self->tracks[i].n_rows, row_height + 1);
      if (sum > height)
        break;
    }
  return row_height;
}

static SlTrack
make_track (const Plan *plan, SlLane *lane)
{
  guint n_short_rows = MAX (plan->settings->n_short_rows, 2);
  SlTrack track = { .spacing = plan->settings->is_tight ? &tight : &roomy,
                    .lane = lane,
                    .kind = sl_lane_get_kind (lane),
                    .thread = SL_IS_THREAD (lane) ? SL_THREAD (lane) : NULL,
                    .flags = sl_chart_settings_get_flags (plan->settings, lane),
                    .title = sl_chart_settings_get_title (plan->settings, lane) };

  track.n_rows = track.thread != NULL ? sl_thread_get_rows (track.thread)->n_rows : 0;

  /* What starts collapsed opens when it is asked for by name. */
  if (!sl_track_can_collapse (&track) ||
      (plan->filter != NULL && track.kind == SL_LANE_GROUP &&
       sl_process_get_system_group (SL_PROCESS (lane)) != SL_GROUP_NONE))
    track.flags &= ~SL_TRACK_COLLAPSED;
  if (track.n_rows <= n_short_rows || track.flags & SL_TRACK_COLLAPSED)
    track.flags &= ~SL_TRACK_SHORTENED;
  if (track.flags & SL_TRACK_FOLDED)
    track.n_rows = track.flags & SL_TRACK_COLLAPSED ? 1 : n_short_rows;
  return track;
}

/* A profiler's own remarks, for example, are no more than that. */
static gboolean
has_substance (SlProcess *process)
{
  const GPtrArray *threads = sl_process_get_threads (process);

  for (guint i = 0; i < threads->len; i++)
    if ((sl_lane_holds_work (threads->pdata[i]) ||
         sl_lane_get_kind (threads->pdata[i]) == SL_LANE_STACKS) &&
        sl_thread_get_rows (threads->pdata[i])->n_rows > 0)
      return TRUE;
  return sl_process_get_counters (process)->len > 0 ||
         sl_process_get_system_group (process) == SL_GROUP_CPUS;
}

enum
{
  TIER_RESULTS,
  TIER_ORDINARY,
  TIER_SLIGHT,
  N_TIERS
};

static guint
get_tier (SlProcess *process)
{
  if (sl_process_holds_results (process))
    return TIER_RESULTS;
  return has_substance (process) ? TIER_ORDINARY : TIER_SLIGHT;
}

/* The processes if @parent is NULL. */
static GPtrArray *
dup_children (const SlChartSettings *settings, SlTrace *trace, SlLane *parent)
{
  const GPtrArray *all =
      parent != NULL ? sl_lane_get_children (parent) : sl_trace_get_processes (trace);
  GPtrArray *children = g_ptr_array_sized_new (all->len);

  for (guint tier = 0; tier < N_TIERS; tier++)
    for (guint i = 0; i < all->len; i++)
      if ((parent == NULL ? get_tier (all->pdata[i]) : TIER_ORDINARY) == tier)
        g_ptr_array_add (children, all->pdata[i]);
  sl_chart_settings_sort (settings, children, FALSE);
  return children;
}

GPtrArray *
sl_layout_dup_siblings (const SlLayout *self,
                        const SlChartSettings *settings,
                        SlTrace *trace,
                        const SlTrack *track)
{
  GPtrArray *pinned;

  if (track >= self->tracks + self->n_pinned)
    return dup_children (settings, trace, sl_lane_get_parent (track->lane));
  pinned = g_ptr_array_new ();
  for (guint i = 0; i < self->n_pinned; i++)
    g_ptr_array_add (pinned, self->tracks[i].lane);
  sl_chart_settings_sort (settings, pinned, TRUE);
  return pinned;
}

static gboolean
has_any (const SlItemSet *items, SlThread *thread)
{
  const SlRows *rows = thread != NULL ? sl_thread_get_rows (thread) : NULL;

  return rows != NULL && sl_item_set_has_any (items, rows->first,
                                              rows->first + rows->n_intervals + rows->n_instants);
}

/* A strip of states has no name, so the lane of work below it stays with it. */
static gboolean
is_emptied (const SlChartSettings *settings, const SlTrack *track)
{
  const SlItemSet *unhidden = sl_chart_settings_get_unhidden (settings);
  const SlTask *task;

  if (unhidden == NULL || sl_process_holds_results (sl_lane_get_process (track->lane)))
    return FALSE;
  task = track->thread != NULL ? sl_thread_get_task (track->thread) : NULL;
  return !has_any (unhidden, track->thread) && (task == NULL || !has_any (unhidden, task->states));
}

/* Each returns whether the lane belongs under its group's heading. @above has the flags of the
 * groups that it is in. */

static gboolean
plan_leaf (Plan *plan, SlTrack track, SlTrackFlags above)
{
  if (track.flags & SL_TRACK_PINNED && !(track.flags & SL_TRACK_HIDDEN))
    {
      g_ptr_array_add (plan->pinned, track.lane);
      *sl_vector_push (&plan->layout->lanes, gpointer) = track.lane;
      return FALSE;
    }
  if ((track.flags | above) & SL_TRACK_HIDDEN || !sl_lane_filter_has (plan->filter, track.lane))
    {
      plan->layout->n_left_out++;
      return FALSE;
    }
  *sl_vector_push (&plan->layout->lanes, gpointer) = track.lane;
  if (is_emptied (plan->settings, &track))
    return FALSE;
  if (track.thread != NULL)
    plan->layout->thread_tracks[sl_thread_get_index (track.thread)] =
        (guint) plan->others.len - (above & SL_TRACK_COLLAPSED ? 1 : 0);
  if (!(above & SL_TRACK_COLLAPSED))
    *sl_vector_push (&plan->others, SlTrack) = track;
  return TRUE;
}

static gboolean
plan_lane (Plan *plan, SlLane *lane, SlTrackFlags above) /* NOLINT(misc-no-recursion) */
{
  g_autoptr (GPtrArray) children = NULL;
  SlTrack track = make_track (plan, lane);
  gsize n_before = plan->others.len;
  gboolean any = FALSE;

  if (sl_lane_get_children (lane) == NULL)
    return plan_leaf (plan, track, above);
  children = dup_children (plan->settings, NULL, lane);
  if (!(above & SL_TRACK_COLLAPSED))
    *sl_vector_push (&plan->others, SlTrack) = track;
  for (guint i = 0; i < children->len; i++)
    any |= plan_lane (plan, children->pdata[i], above | track.flags);
  if (!any)
    plan->others.len = n_before;
  return any;
}

void
sl_layout_stretch (SlLayout *self, const double *heights)
{
  self->height = 0;
  for (guint i = 0; i < self->n_tracks; i++)
    {
      SlTrack *track = &self->tracks[i];

      track->top = self->height;
      track->height = MAX (get_height (track, track->n_rows, self->row_height),
                           heights != NULL ? heights[i] : 0);
      self->height += track->height;
      if (i < self->n_pinned)
        self->pinned_height = self->height;
    }
}

void
sl_layout_init (SlLayout *self, SlTrace *trace, const SlChartSettings *settings)
{
  g_autoptr (SlLaneFilter) filter = sl_lane_filter_new (settings->lane_pattern);
  g_autoptr (GPtrArray) processes = dup_children (settings, trace, NULL);
  g_autoptr (GPtrArray) pinned = g_ptr_array_new ();
  guint n_threads = sl_trace_get_threads (trace)->len;
  Plan plan = { .layout = self, .settings = settings, .filter = filter, .pinned = pinned };
  SlVector tracks = { 0 };

  *self = (SlLayout){ .thread_tracks = g_new (guint, n_threads + 1) };
  memset (self->thread_tracks, 0xff, n_threads * sizeof (guint));
  for (guint i = 0; i < processes->len; i++)
    plan_lane (&plan, processes->pdata[i], 0);

  self->n_pinned = pinned->len;
  for (guint i = 0; i < n_threads; i++)
    self->thread_tracks[i] += self->thread_tracks[i] != G_MAXUINT ? self->n_pinned : 0;
  sl_chart_settings_sort (settings, pinned, TRUE);
  for (guint i = 0; i < pinned->len; i++)
    {
      *sl_vector_push (&tracks, SlTrack) = make_track (&plan, pinned->pdata[i]);
      if (SL_IS_THREAD (pinned->pdata[i]))
        self->thread_tracks[sl_thread_get_index (pinned->pdata[i])] = i;
    }
  sl_vector_append (&tracks, sizeof (SlTrack), plan.others.data, plan.others.len);
  sl_vector_clear (&plan.others);
  self->tracks = tracks.data;
  self->n_tracks = (guint) tracks.len;
  self->row_height = settings->height > 0 ? sl_layout_fit_rows (self, settings->height)
                                          : choose_row_height (trace);
  sl_layout_stretch (self, NULL);
}

void
sl_layout_clear (SlLayout *self)
{
  for (guint i = 0; i < self->n_tracks; i++)
    {
      g_clear_pointer (&self->tracks[i].merged_row, sl_merged_row_unref);
      g_clear_pointer (&self->tracks[i].highlight, sl_merged_row_unref);
    }
  g_free (self->tracks);
  g_free (self->thread_tracks);
  sl_vector_clear (&self->lanes);
  *self = (SlLayout){ 0 };
}

guint
sl_layout_find (const SlLayout *self, double y)
{
  guint low = 0;
  guint high = self->n_tracks;

  while (high - low > 1)
    {
      guint middle = low + (high - low) / 2;

      if (self->tracks[middle].top <= y)
        low = middle;
      else
        high = middle;
    }
  return low;
}

const SlTrack *
sl_layout_get_track (const SlLayout *self, SlLane *lane)
{
  if (SL_IS_THREAD (lane))
    {
      guint index = self->thread_tracks[sl_thread_get_index (SL_THREAD (lane))];

      return index != G_MAXUINT ? &self->tracks[index] : NULL;
    }
  for (guint i = 0; i < self->n_tracks; i++)
    if (self->tracks[i].lane == lane)
      return &self->tracks[i];
  return NULL;
}

void
sl_layout_get_row (const SlLayout *self,
                   const SlTrack *track,
                   guint row,
                   double *top,
                   double *height)
{
  const SlRows *rows;
  double instants;

  *top = track->spacing->padding;
  *height = track->height - 2 * track->spacing->padding - 1;
  if (sl_track_is_strip (track))
    *height = STRIP_HEIGHT;
  if (track->thread == NULL || track->flags & SL_TRACK_COLLAPSED || sl_track_is_strip (track))
    return;
  rows = sl_thread_get_rows (track->thread);
  instants = get_instants_height (self->row_height, rows);
  *height = (row < rows->n_rows ? self->row_height : instants) - 1;
  if (row < rows->n_rows)
    *top += instants + MIN (row, track->n_rows - 1) * self->row_height;
}

guint
sl_layout_find_row (const SlLayout *self, const SlTrack *track, double y)
{
  const SlRows *rows = sl_thread_get_rows (track->thread);
  double row = (y - track->spacing->padding - get_instants_height (self->row_height, rows)) /
               self->row_height;

  if (rows->n_rows == 0 || (row < 0 && rows->n_instants > 0))
    return rows->n_rows;
  return (guint) CLAMP (row, 0, track->n_rows - 1);
}

SlLaneSet *
sl_layout_dup_lanes (const SlLayout *self)
{
  SlLaneSet *lanes = self->n_left_out > 0 ? sl_lane_set_new () : NULL;

  for (gsize i = 0; lanes != NULL && i < self->lanes.len; i++)
    g_hash_table_add (lanes, sl_vector_at (&self->lanes, gpointer, i));
  return lanes;
}

gboolean
sl_track_is_strip (const SlTrack *track)
{
  return track->thread != NULL && sl_thread_is_strip (track->thread) &&
         !(track->flags & SL_TRACK_PINNED);
}

gboolean
sl_track_can_collapse (const SlTrack *track)
{
  return track->kind == SL_LANE_GROUP ||
         (track->thread != NULL && sl_thread_get_rows (track->thread)->n_rows > 1);
}

char *
sl_track_dup_title (const SlTrack *track)
{
  g_autofree char *process = NULL;

  if (track->title != NULL)
    return g_strdup (track->title);
  if (!(track->flags & SL_TRACK_PINNED) || track->kind == SL_LANE_GROUP)
    return sl_lane_dup_title (track->lane);
  process = sl_process_dup_title (sl_lane_get_process (track->lane));
  return g_strdup_printf ("%s · %s", sl_lane_get_name (track->lane), process);
}
