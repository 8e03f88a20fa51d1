#include "chart/sl-folding.h"

#include <math.h>

#include "model/sl-schedule.h"

/* A lane matters if it weighs this share of the weightiest. */
#define LEAST_WEIGHT 0.12
#define MIN_SHORT_ROWS 2
#define COMFORTABLE_ROWS 4
#define AMPLE_ROWS 12
#define MAX_SHORT_ROWS 1000
#define NOWHERE G_MAXUINT

/* What is to become of the tracks of a chart. */
typedef struct
{
  SlChart *chart;
  const SlTrack *tracks;
  guint n_tracks;
  SlTrackFlags *flags; /* to add, by track */
  guint *headings;     /* by track: that of its process, or its own */
  guint n_short_rows;
  guint n_spare_rows; /* so few more are not worth hiding */
} Plan;

static Plan
plan_new (SlChart *chart)
{
  guint count = chart->layout.n_tracks;
  Plan plan = { chart,
                chart->layout.tracks,
                count,
                g_new0 (SlTrackFlags, count),
                g_new (guint, count),
                G_MAXUINT,
                0 };

  for (guint i = 0; i < count; i++)
    plan.headings[i] = i < chart->layout.n_pinned || i == 0 || plan.tracks[i].kind == SL_LANE_GROUP
                           ? i
                           : plan.headings[i - 1];
  return plan;
}

/* Of the tracks before @end. */
static double
measure (const Plan *plan, guint end)
{
  double height = 0;

  for (guint i = 0; i < end; i++)
    {
      SlTrack track = plan->tracks[i];
      SlTrackFlags above = plan->flags[plan->headings[i]];

      track.flags |= plan->flags[i];
      if (!((above | plan->flags[i]) & SL_TRACK_HIDDEN) &&
          (plan->headings[i] == i || !(above & SL_TRACK_COLLAPSED)))
        height += sl_track_measure (&track, plan->n_short_rows);
    }
  return height;
}

/* Takes the most rows, if not fewer than @least, with which the tracks before @end fit. */
static gboolean
shorten (Plan *plan, guint end, double height, guint least)
{
  guint low = least;
  guint high = MAX_SHORT_ROWS;

  plan->n_short_rows = least;
  if (measure (plan, end) > height)
    return FALSE;
  while (low < high)
    {
      plan->n_short_rows = (low + high + 1) / 2;
      if (measure (plan, end) <= height)
        low = plan->n_short_rows;
      else
        high = plan->n_short_rows - 1;
    }
  plan->n_short_rows = low;
  return TRUE;
}

/* Only the tracks before @n_shortened are shortened. */
static SlChart *
plan_finish (Plan *plan, guint n_shortened)
{
  static const SlTrackFlags kinds[] = { SL_TRACK_COLLAPSED, SL_TRACK_SHORTENED, SL_TRACK_HIDDEN };
  g_auto (SlChartSettings) settings;

  sl_chart_settings_copy (&settings, &plan->chart->settings);
  for (guint i = 0; i < n_shortened; i++)
    if (plan->tracks[i].n_rows > (guint64) plan->n_short_rows + plan->n_spare_rows &&
        !(plan->flags[i] & SL_TRACK_COLLAPSED))
      {
        plan->flags[i] |= SL_TRACK_SHORTENED;
        settings.n_short_rows = plan->n_short_rows;
      }
  for (gsize kind = 0; kind < G_N_ELEMENTS (kinds); kind++)
    {
      g_autoptr (GPtrArray) lanes = g_ptr_array_new ();

      for (guint i = 0; i < plan->n_tracks; i++)
        if (plan->flags[i] & kinds[kind])
          g_ptr_array_add (lanes, plan->tracks[i].lane);
      sl_chart_settings_change_flags (&settings, (SlLane *const *) lanes->pdata, lanes->len,
                                      kinds[kind], TRUE);
    }
  g_free (plan->flags);
  g_free (plan->headings);
  return sl_chart_new (plan->chart->trace, &settings, plan->chart);
}

double
sl_fold_measure (const SlChart *chart)
{
  double height = 0;

  for (guint i = 0; i < chart->layout.n_tracks; i++)
    height += sl_track_measure (&chart->layout.tracks[i], G_MAXUINT);
  return height;
}

/* One long wait keeps a lane as busy as a million calls do, but says less. */
static double
weigh (const SlChart *chart, const SlTrack *track)
{
  if (track->thread == NULL || (!sl_lane_holds_work (track->lane) && track->kind != SL_LANE_STACKS))
    return 0;
  return sqrt (sl_chart_get_busy_shares (chart)[sl_thread_get_index (track->thread)]) *
         pow (log2 (1.0 + sl_thread_get_rows (track->thread)->n_intervals), 2);
}

/* Marks the tracks that matter and their headings. A process with states is a device, on which all
 * work matters. @last gets the last of them, and @last_kind the last that is the first of its kind.
 */
static gboolean *
find_what_matters (const Plan *plan, guint *last, guint *last_kind)
{
  gboolean *matters = g_new0 (gboolean, plan->n_tracks);
  gboolean is_kind_seen[SL_LANE_COUNTER + 1] = { FALSE };
  guint device = NOWHERE;
  double most = 0;

  for (guint i = 0; i < plan->n_tracks; i++)
    most = MAX (most, weigh (plan->chart, &plan->tracks[i]));
  for (guint i = 0; i < plan->n_tracks; i++)
    {
      SlLaneKind kind = plan->tracks[i].kind;
      double weight = weigh (plan->chart, &plan->tracks[i]);

      if (sl_lane_get_role (plan->tracks[i].lane) == &sl_role_thread_states)
        continue;
      device = kind == SL_LANE_STATES ? plan->headings[i] : device;
      if (kind == SL_LANE_COUNTER
              ? is_kind_seen[kind]
              : kind != SL_LANE_STATES &&
                    (weight == 0 || (weight < LEAST_WEIGHT * most && device != plan->headings[i])))
        continue;
      matters[i] = matters[plan->headings[i]] = TRUE;
      *last = i;
      *last_kind = is_kind_seen[kind] ? *last_kind : i;
      is_kind_seen[kind] = TRUE;
    }
  return matters;
}

/* Shortens what lies above @track until its first rows are in sight. */
static gboolean
bring_into_sight (Plan *plan, guint track, double height, guint least_rows)
{
  return shorten (plan, track, height - sl_track_measure (&plan->tracks[track], COMFORTABLE_ROWS),
                  least_rows);
}

static void
collapse_slight (Plan *plan, const gboolean *matters, gboolean processes, guint end)
{
  for (guint i = 0; i < end; i++)
    if (!matters[i] && (plan->tracks[i].kind == SL_LANE_GROUP) == processes &&
        sl_track_can_collapse (&plan->tracks[i]))
      plan->flags[i] |= SL_TRACK_COLLAPSED;
}

static guint
find_last_work (const Plan *plan)
{
  guint last = plan->n_tracks - 1;

  while (last > 0 && weigh (plan->chart, &plan->tracks[last]) == 0)
    last--;
  return last;
}

SlChart *
sl_fold_for_screen (SlChart *chart, double height)
{
  g_autofree gboolean *matters = NULL;
  guint last = 0;
  guint last_kind = 0;
  guint last_work;
  Plan plan;

  if (sl_fold_measure (chart) <= height)
    return sl_chart_ref (chart);
  plan = plan_new (chart);
  matters = find_what_matters (&plan, &last, &last_kind);
  collapse_slight (&plan, matters, FALSE, plan.n_tracks);
  last_work = find_last_work (&plan);
  if (last_work > last && bring_into_sight (&plan, last_work, height, AMPLE_ROWS))
    return plan_finish (&plan, last_work);
  if (bring_into_sight (&plan, last, height, COMFORTABLE_ROWS))
    return plan_finish (&plan, last);
  collapse_slight (&plan, matters, TRUE, last);
  if (!bring_into_sight (&plan, last, height, MIN_SHORT_ROWS))
    {
      bring_into_sight (&plan, last_kind, height, MIN_SHORT_ROWS);
      plan.n_short_rows = MIN (plan.n_short_rows, COMFORTABLE_ROWS);
      plan.n_spare_rows = 1;
    }
  return plan_finish (&plan, last);
}

/* Collapses as few as it takes of the processes that matter, or of the others: the last first. */
static void
collapse_processes (Plan *plan, const gboolean *matters, gboolean do_matter, double height)
{
  double excess = measure (plan, plan->n_tracks) - height;

  for (guint end = plan->n_tracks; end > 0 && excess > 0; end = plan->headings[end - 1])
    {
      guint heading = plan->headings[end - 1];

      if (matters[heading] != do_matter || plan->tracks[heading].kind != SL_LANE_GROUP)
        continue;
      plan->flags[heading] |= SL_TRACK_COLLAPSED;
      for (guint i = heading + 1; i < end; i++)
        {
          SlTrack track = plan->tracks[i];

          track.flags |= plan->flags[i];
          excess -= track.flags & SL_TRACK_HIDDEN ? 0 : sl_track_measure (&track, 1);
        }
    }
}

static void
hide_slight (Plan *plan, const gboolean *matters, double height)
{
  double excess = measure (plan, plan->n_tracks) - height;

  for (guint i = plan->n_tracks; i-- > plan->chart->layout.n_pinned && excess > 0;)
    if (!matters[i] && (plan->headings[i] == i || matters[plan->headings[i]]))
      {
        SlTrack track = plan->tracks[i];

        track.flags |= plan->flags[i];
        excess -= sl_track_measure (&track, 1);
        plan->flags[i] |= SL_TRACK_HIDDEN;
      }
}

/* What matters least gives way first. */
static void
give_way (Plan *plan, double height)
{
  guint last = NOWHERE;
  guint last_kind = 0;
  g_autofree gboolean *matters = find_what_matters (plan, &last, &last_kind);

  collapse_processes (plan, matters, FALSE, height);
  if (last != NOWHERE)
    hide_slight (plan, matters, height);
  collapse_processes (plan, matters, TRUE, height);
}

SlChart *
sl_fold_to_fit (SlChart *chart, double height, gboolean may_shorten)
{
  Plan plan = plan_new (chart);
  gboolean fits = shorten (&plan, plan.n_tracks, height, may_shorten ? MIN_SHORT_ROWS : 1);
  double bottom = 0;

  if (fits && may_shorten)
    return plan_finish (&plan, plan.n_tracks);
  for (guint i = 0; i < plan.n_tracks; i++)
    if (plan.tracks[i].n_rows > (fits ? plan.n_short_rows : 1))
      plan.flags[i] |= SL_TRACK_COLLAPSED;
  if (may_shorten)
    give_way (&plan, height);
  fits = measure (&plan, plan.n_tracks) <= height;
  for (guint i = 0; !fits && i < plan.n_tracks; i++)
    if (plan.headings[i] == i && !(plan.flags[i] & SL_TRACK_HIDDEN))
      {
        bottom += sl_track_measure (&plan.tracks[i], 1);
        plan.flags[i] |= bottom > height && bottom > sl_track_measure (&plan.tracks[i], 1)
                             ? SL_TRACK_HIDDEN
                             : SL_TRACK_COLLAPSED;
      }
  return plan_finish (&plan, 0);
}

SlChart *
sl_fold_evenly (SlChart *chart, double height)
{
  Plan plan = plan_new (chart);

  if (!shorten (&plan, plan.n_tracks, height, MIN_SHORT_ROWS + 1))
    for (guint i = 0; i < plan.n_tracks; i++)
      if (plan.tracks[i].n_rows > 1)
        plan.flags[i] |= SL_TRACK_COLLAPSED;
  return plan_finish (&plan, plan.n_tracks);
}
