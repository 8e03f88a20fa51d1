#include "chart/sl-layout.h"

#include "model/sl-lane-filter.h"

#define HEADING_HEIGHT 26
#define COUNTER_HEIGHT 48
#define INSTANTS_HEIGHT 11
#define LOW_ROW_HEIGHT 19

typedef struct
{
  SlLayout *layout;
  const SlChartSettings *settings;
  SlLaneFilter *filter;
  SlVector pinned;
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
  return n_rows <= 36 ? 23 : LOW_ROW_HEIGHT;
}

static double
get_instants_height (const SlLayout *self, const SlRows *rows)
{
  if (rows->n_rows == 0)
    return self->row_height;
  return rows->n_instants > 0 ? INSTANTS_HEIGHT : 0;
}

static double
get_height (const SlLayout *self, const SlTrack *track)
{
  const SlRows *rows;

  if (track->thread == NULL)
    return track->kind == SL_LANE_GROUP ? HEADING_HEIGHT : COUNTER_HEIGHT;
  rows = sl_thread_get_rows (track->thread);
  if (track->flags & SL_TRACK_COLLAPSED)
    return 2 * SL_LANE_PADDING + self->row_height;
  return 2 * SL_LANE_PADDING + get_instants_height (self, rows) + rows->n_rows * self->row_height;
}

static SlTrack
make_track (const Plan *plan, SlLane *lane)
{
  SlTrack track = { .lane = lane,
                    .kind = sl_lane_get_kind (lane),
                    .thread = SL_IS_THREAD (lane) ? SL_THREAD (lane) : NULL,
                    .flags = sl_chart_settings_get_flags (plan->settings, lane) };

  if (!sl_track_can_collapse (&track))
    track.flags &= ~SL_TRACK_COLLAPSED;
  return track;
}

/* Each returns whether the lane belongs under its group's heading. @above has the flags of the
 * groups that it is in. */

static gboolean
plan_leaf (Plan *plan, SlTrack track, SlTrackFlags above)
{
  if (track.flags & SL_TRACK_PINNED && !(track.flags & SL_TRACK_HIDDEN))
    {
      *sl_vector_push (&plan->pinned, SlTrack) = track;
      *sl_vector_push (&plan->layout->lanes, gpointer) = track.lane;
      return FALSE;
    }
  if ((track.flags | above) & SL_TRACK_HIDDEN || !sl_lane_filter_has (plan->filter, track.lane))
    {
      plan->layout->n_left_out++;
      return FALSE;
    }
  *sl_vector_push (&plan->layout->lanes, gpointer) = track.lane;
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
  const GPtrArray *children = sl_lane_get_children (lane);
  SlTrack track = make_track (plan, lane);
  gsize n_before = plan->others.len;
  gboolean any = FALSE;

  if (children == NULL)
    return plan_leaf (plan, track, above);
  if (!(above & SL_TRACK_COLLAPSED))
    *sl_vector_push (&plan->others, SlTrack) = track;
  for (guint i = 0; i < children->len; i++)
    any |= plan_lane (plan, children->pdata[i], above | track.flags);
  if (!any)
    plan->others.len = n_before;
  return any;
}

void
sl_layout_init (SlLayout *self, SlTrace *trace, const SlChartSettings *settings)
{
  g_autoptr (SlLaneFilter) filter = sl_lane_filter_new (settings->lane_pattern);
  const GPtrArray *processes = sl_trace_get_processes (trace);
  guint n_threads = sl_trace_get_threads (trace)->len;
  Plan plan = { .layout = self, .settings = settings, .filter = filter };

  *self =
      (SlLayout){ .row_height = settings->is_compact ? LOW_ROW_HEIGHT : choose_row_height (trace),
                  .thread_tracks = g_new (guint, n_threads + 1) };
  memset (self->thread_tracks, 0xff, n_threads * sizeof (guint));
  for (guint i = 0; i < processes->len; i++)
    plan_lane (&plan, processes->pdata[i], 0);

  self->n_pinned = (guint) plan.pinned.len;
  for (guint i = 0; i < n_threads; i++)
    self->thread_tracks[i] += self->thread_tracks[i] != G_MAXUINT ? self->n_pinned : 0;
  sl_vector_append (&plan.pinned, sizeof (SlTrack), plan.others.data, plan.others.len);
  sl_vector_clear (&plan.others);
  self->tracks = plan.pinned.data;
  self->n_tracks = (guint) plan.pinned.len;

  for (guint i = 0; i < self->n_tracks; i++)
    {
      SlTrack *track = &self->tracks[i];

      track->top = self->height;
      track->height = get_height (self, track);
      self->height += track->height;
      if (i < self->n_pinned)
        self->pinned_height = self->height;
      if (track->thread != NULL)
        self->thread_tracks[sl_thread_get_index (track->thread)] = i;
    }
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

  *top = SL_LANE_PADDING;
  *height = track->height - 2 * SL_LANE_PADDING - 1;
  if (track->thread == NULL || track->flags & SL_TRACK_COLLAPSED)
    return;
  rows = sl_thread_get_rows (track->thread);
  instants = get_instants_height (self, rows);
  *height = (row < rows->n_rows ? self->row_height : instants) - 1;
  if (row < rows->n_rows)
    *top += instants + row * self->row_height;
}

guint
sl_layout_find_row (const SlLayout *self, const SlTrack *track, double y)
{
  const SlRows *rows = sl_thread_get_rows (track->thread);
  double row = (y - SL_LANE_PADDING - get_instants_height (self, rows)) / self->row_height;

  if (rows->n_rows == 0 || (row < 0 && rows->n_instants > 0))
    return rows->n_rows;
  return (guint) CLAMP (row, 0, rows->n_rows - 1);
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
sl_track_can_collapse (const SlTrack *track)
{
  return track->kind == SL_LANE_GROUP ||
         (track->thread != NULL && sl_thread_get_rows (track->thread)->n_rows > 1);
}

char *
sl_track_dup_title (const SlTrack *track)
{
  g_autofree char *process = NULL;

  if (!(track->flags & SL_TRACK_PINNED) || track->kind == SL_LANE_GROUP)
    return sl_lane_dup_title (track->lane);
  process = sl_process_dup_title (sl_lane_get_process (track->lane));
  return g_strdup_printf ("%s · %s", sl_lane_get_name (track->lane), process);
}
