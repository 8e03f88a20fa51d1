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
    n_rows += MAX (sl_thread_get_lane (threads->pdata[i])->n_rows, 1);
  if (n_rows <= 20)
    return 28;
  return n_rows <= 36 ? 23 : LOW_ROW_HEIGHT;
}

static double
get_instants_height (const SlLayout *self, const SlLane *lane)
{
  if (lane->n_rows == 0)
    return self->row_height;
  return lane->n_instants > 0 ? INSTANTS_HEIGHT : 0;
}

static double
get_height (const SlLayout *self, const SlTrack *track)
{
  const SlLane *lane;

  if (track->kind != SL_TRACK_THREAD)
    return track->kind == SL_TRACK_PROCESS ? HEADING_HEIGHT : COUNTER_HEIGHT;
  lane = sl_thread_get_lane (track->subject);
  if (track->flags & SL_TRACK_COLLAPSED)
    return 2 * SL_LANE_PADDING + self->row_height;
  return 2 * SL_LANE_PADDING + get_instants_height (self, lane) + lane->n_rows * self->row_height;
}

/* Returns whether the lane belongs under its process's heading. */
static gboolean
plan_lane (Plan *plan, SlTrack track, SlTrackFlags process_flags, gboolean matches)
{
  track.flags = sl_chart_settings_get_flags (plan->settings, track.subject);
  if (!sl_track_can_collapse (&track))
    track.flags &= ~SL_TRACK_COLLAPSED;
  if (track.flags & SL_TRACK_PINNED && !(track.flags & SL_TRACK_HIDDEN))
    {
      *sl_vector_push (&plan->pinned, SlTrack) = track;
      *sl_vector_push (&plan->layout->lanes, gpointer) = track.subject;
      return FALSE;
    }
  if (!matches || (track.flags | process_flags) & SL_TRACK_HIDDEN)
    {
      plan->layout->n_left_out++;
      return FALSE;
    }
  *sl_vector_push (&plan->layout->lanes, gpointer) = track.subject;
  if (track.kind == SL_TRACK_THREAD)
    plan->layout->thread_tracks[sl_thread_get_index (track.subject)] =
        (guint) plan->others.len - (process_flags & SL_TRACK_COLLAPSED ? 1 : 0);
  if (!(process_flags & SL_TRACK_COLLAPSED))
    *sl_vector_push (&plan->others, SlTrack) = track;
  return TRUE;
}

static void
plan_process (Plan *plan, SlProcess *process)
{
  const GPtrArray *counters = sl_process_get_counters (process);
  const GPtrArray *threads = sl_process_get_threads (process);
  SlTrackFlags flags = sl_chart_settings_get_flags (plan->settings, process);
  gboolean any = FALSE;

  *sl_vector_push (&plan->others, SlTrack) =
      (SlTrack){ .kind = SL_TRACK_PROCESS, .flags = flags, .subject = process };
  for (guint i = 0; i < counters->len; i++)
    any |= plan_lane (plan, (SlTrack){ .kind = SL_TRACK_COUNTER, .subject = counters->pdata[i] },
                      flags, sl_lane_filter_has_counter (plan->filter, counters->pdata[i]));
  for (guint i = 0; i < threads->len; i++)
    any |= plan_lane (plan, (SlTrack){ .kind = SL_TRACK_THREAD, .subject = threads->pdata[i] },
                      flags, sl_lane_filter_has_thread (plan->filter, threads->pdata[i]));
  plan->others.len -= !any;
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
    plan_process (&plan, processes->pdata[i]);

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
      if (track->kind == SL_TRACK_THREAD)
        self->thread_tracks[sl_thread_get_index (track->subject)] = i;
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
sl_layout_get_track (const SlLayout *self, gpointer subject)
{
  if (SL_IS_THREAD (subject))
    {
      guint index = self->thread_tracks[sl_thread_get_index (subject)];

      return index != G_MAXUINT ? &self->tracks[index] : NULL;
    }
  for (guint i = 0; i < self->n_tracks; i++)
    if (self->tracks[i].subject == subject)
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
  const SlLane *lane;
  double instants;

  *top = SL_LANE_PADDING;
  *height = track->height - 2 * SL_LANE_PADDING - 1;
  if (track->kind != SL_TRACK_THREAD || track->flags & SL_TRACK_COLLAPSED)
    return;
  lane = sl_thread_get_lane (track->subject);
  instants = get_instants_height (self, lane);
  *height = (row < lane->n_rows ? self->row_height : instants) - 1;
  if (row < lane->n_rows)
    *top += instants + row * self->row_height;
}

guint
sl_layout_find_row (const SlLayout *self, const SlTrack *track, double y)
{
  const SlLane *lane = sl_thread_get_lane (track->subject);
  double row = (y - SL_LANE_PADDING - get_instants_height (self, lane)) / self->row_height;

  if (lane->n_rows == 0 || (row < 0 && lane->n_instants > 0))
    return lane->n_rows;
  return (guint) CLAMP (row, 0, lane->n_rows - 1);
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
  return track->kind == SL_TRACK_PROCESS ||
         (track->kind == SL_TRACK_THREAD && sl_thread_get_lane (track->subject)->n_rows > 1);
}

SlProcess *
sl_track_get_process (const SlTrack *track)
{
  if (track->kind == SL_TRACK_PROCESS)
    return track->subject;
  return track->kind == SL_TRACK_THREAD ? sl_thread_get_process (track->subject)
                                        : sl_counter_get_process (track->subject);
}

char *
sl_track_dup_title (const SlTrack *track)
{
  g_autofree char *process = NULL;
  const char *name;

  if (track->kind == SL_TRACK_PROCESS)
    return sl_process_dup_title (track->subject);
  name = track->kind == SL_TRACK_THREAD ? sl_thread_get_name (track->subject)
                                        : sl_counter_get_title (track->subject);
  if (!(track->flags & SL_TRACK_PINNED))
    return g_strdup (name);
  process = sl_process_dup_title (sl_track_get_process (track));
  return g_strdup_printf ("%s · %s", name, process);
}
