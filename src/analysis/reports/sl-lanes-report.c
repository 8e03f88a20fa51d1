#include <glib/gi18n.h>

#include "analysis/sl-analyses.h"
#include "analysis/sl-lane-use.h"

/* Pairs grow with the square of the lanes, so only the busiest are tried for overlaps. */
#define MAX_USUAL_LANES 8
#define MAX_CHOSEN_LANES 64

/* A lane hardly works if the busiest does this many times as much. */
#define IDLE_DIVISOR 20

static void
fill_lane (gpointer length, gconstpointer data, SlValueList *values)
{
  const SlBusyLane *row = data;

  sl_value_list_add_amount (values, row->busy);
  sl_value_list_add_share (values, row->busy, *(const gint64 *) length);
  sl_value_list_add_lane (values, row->thread);
}

/* People get them ranked, without those that have only instants or no match, and programs in the
 * timeline's order. */
static void
add_lanes (SlReport *report, const SlLaneUse *use, gboolean is_filtered, SlMedium hidden_in)
{
  static const SlReportColumn columns[] = {
    { "busy", N_ ("Busy"), .type = SL_VALUE_DURATION },
    { "utilization", N_ ("Utilization"), .type = SL_VALUE_SHARE },
    { "lane", N_ ("Lane"), .type = SL_VALUE_LANE },
  };
  static const SlTableKind in_order = { "lanes", SL_COLUMNS (columns), .fill = fill_lane,
                                        .is_never_cut = TRUE };
  const SlTableKind by_time = { "lanes",
                                N_ ("Busiest lanes"),
                                N_ ("A lane is busy while it has any interval that is work."),
                                SL_COLUMNS (columns),
                                .fill = fill_lane,
                                .hidden_in = hidden_in | SL_IN_JSON,
                                .order = "busy" };
  g_autoptr (GArray) ranked = sl_lane_use_dup_ranked (use);
  gint64 length = use->range.end - use->range.start;
  guint n_kept = 0;

  for (guint i = 0; i < ranked->len; i++)
    {
      const SlRows *rows = sl_thread_get_rows (g_array_index (ranked, SlBusyLane, i).thread);

      if (is_filtered ? g_array_index (ranked, SlBusyLane, i).busy > 0
                      : rows->n_intervals > 0 || rows->n_instants == 0)
        g_array_index (ranked, SlBusyLane, n_kept++) = g_array_index (ranked, SlBusyLane, i);
    }
  g_array_set_size (ranked, n_kept);
  sl_report_take_table (report, sl_report_table_new (&in_order, report->times, use->lanes,
                                                     g_memdup2 (&length, sizeof length), g_free));
  sl_report_take_table (report, sl_report_table_new (&by_time, report->times, ranked,
                                                     g_memdup2 (&length, sizeof length), g_free));
}

static void
fill_gap (gpointer trace, gconstpointer data, SlValueList *values)
{
  const SlGap *row = data;

  sl_value_list_add_amount (values, row->range.end - row->range.start);
  sl_value_list_add_amount (values, row->range.start);
  sl_value_list_add_lane (values, row->thread);
}

/* Selecting the interval that ends the gap brings its lane into view. */
static void
locate_gap (gpointer trace, gconstpointer data, SlTarget *target)
{
  const SlGap *row = data;
  SlItem first;
  SlItem last;

  sl_rows_get_items (sl_thread_get_rows (row->thread), 0, &first, &last);
  first = sl_spans_find (sl_trace_get_spans (trace), first, last, row->range.end);
  target->item = first < last ? first : SL_NO_ITEM;
  target->range = row->range;
}

static void
add_gaps (SlReport *report, const SlLaneUse *use, SlMedium hidden_in)
{
  static const SlReportColumn columns[] = {
    { "duration", N_ ("Idle"), .type = SL_VALUE_DURATION },
    { "start", N_ ("Start"), .type = SL_VALUE_MOMENT },
    { "lane", N_ ("Lane"), .type = SL_VALUE_LANE },
  };
  const SlTableKind kind = {
    "gaps",
    N_ ("Idle gaps"),
    N_ ("A lane waits between two intervals. Look at what the other lanes do meanwhile."),
    SL_COLUMNS (columns),
    .fill = fill_gap,
    .hidden_in = hidden_in,
    .order = "duration",
    .locate = locate_gap
  };
  SlReportTable *table = sl_report_table_new (&kind, report->times, use->gaps, use->trace, NULL);

  sl_report_table_set_n_omitted (table, use->n_gaps - use->gaps->len);
  sl_report_take_table (report, table);
}

static void
fill_overlap (gpointer trace, gconstpointer data, SlValueList *values)
{
  const SlOverlap *row = data;

  sl_value_list_add_amount (values, row->both);
  sl_value_list_add_share (values, row->both, row->one.busy);
  sl_value_list_add_lane (values, row->one.thread);
  sl_value_list_add_lane (values, row->other.thread);
}

static void
fill_partner (gpointer context, gconstpointer data, SlValueList *values)
{
  const SlBusyLane *row = data;

  sl_value_list_add_lane (values, row->thread);
  sl_value_list_add_amount (values, row->busy);
}

static SlReportTable *
nest_partners (gpointer trace, gconstpointer data)
{
  static const SlReportColumn columns[] = {
    { "lane", .type = SL_VALUE_LANE },
    { "busy", .type = SL_VALUE_DURATION },
  };
  static const SlTableKind kind = { "lanes", SL_COLUMNS (columns), .fill = fill_partner };
  const SlOverlap *overlap = data;
  g_autoptr (GArray) rows = g_array_new (FALSE, FALSE, sizeof (SlBusyLane));

  g_array_append_val (rows, overlap->one);
  g_array_append_val (rows, overlap->other);
  return sl_report_table_new (&kind, (SlTimeContext){ sl_trace_get_axis (trace), trace }, rows,
                              NULL, NULL);
}

static void
add_overlaps (SlReport *report, const GArray *overlaps, SlMedium hidden_in)
{
  static const SlReportColumn columns[] = {
    { "overlap", N_ ("Both busy"), .type = SL_VALUE_DURATION },
    /* Translators: a column: the share of a lane's busy time during which the other lane is busy
       too. */
    { "hidden", N_ ("Hidden"), SL_VALUE_SHARE, .hidden_in = SL_IN_JSON },
    { "lane", N_ ("Lane"), SL_VALUE_LANE, .hidden_in = SL_IN_JSON },
    /* Translators: a column: the other lane, whose work hides that of the first. */
    { "behind", N_ ("Behind"), SL_VALUE_LANE, .hidden_in = SL_IN_JSON },
  };
  const SlTableKind kind = {
    "overlaps",
    N_ ("Overlaps"),
    N_ ("“Hidden” is how much of the first lane’s work happens while the second is busy too."),
    SL_COLUMNS (columns),
    .fill = fill_overlap,
    .hint = N_ ("To choose lanes, filter or hide them in the timeline."),
    .hidden_in = hidden_in,
    .order = "overlap",
    .nest = nest_partners
  };

  sl_report_take_table (
      report, sl_report_table_new (&kind, report->times, overlaps, report->times.trace, NULL));
}

static gboolean
applies (const SlRun *run)
{
  return run->trace != NULL;
}

static gboolean
has_signals (SlTrace *trace)
{
  const GPtrArray *parts = sl_trace_get_parts (trace);

  for (guint i = 0; i < parts->len; i++)
    if (!((const SlPart *) parts->pdata[i])->producer->has_signals)
      return FALSE;
  return TRUE;
}

/* A GPU hides nothing behind its host. Lanes that the user chose are all of interest. */
static GArray *
dup_telling_overlaps (const GArray *overlaps, const SlRun *run, gint64 min_busy)
{
  GArray *telling = g_array_new (FALSE, FALSE, sizeof (SlOverlap));
  gboolean is_gpu = sl_trace_has_producer (run->trace, &sl_producer_pytorch);

  for (guint i = 0; i < overlaps->len; i++)
    {
      const SlOverlap *overlap = &g_array_index (overlaps, SlOverlap, i);
      gboolean is_apart = is_gpu && sl_thread_get_process (overlap->one.thread) !=
                                        sl_thread_get_process (overlap->other.thread);

      if (run->scope.lanes != NULL ||
          (!overlap->is_trivial && !is_apart &&
           !sl_trace_get_presentation (run->trace).lists_tasks && overlap->one.busy >= min_busy))
        g_array_append_vals (telling, overlap, 1);
    }
  return telling;
}

static void
tell_lanes (SlReport *report, const SlLaneUse *use, const SlBusyLane *busiest)
{
  const SlGap *gap = use->gaps->len > 0 ? &g_array_index (use->gaps, SlGap, 0) : NULL;
  gint64 length = use->range.end - use->range.start;
  g_autofree char *lane = sl_thread_dup_title (busiest->thread);
  SlTarget target = { use->range, .item = sl_thread_get_rows (busiest->thread)->first };

  sl_report_add_finding (report, "lanes", target,
                         use->lanes->len > 1 ? _ ("The busiest lane, %s, works %s of the time.")
                                             : _ ("%s works %s of the time."),
                         sl_report_spell_name (report, lane),
                         sl_report_spell_share (report, busiest->busy, length));
  if (gap == NULL || gap->range.end - gap->range.start < length / IDLE_DIVISOR)
    return;
  g_free (lane);
  lane = sl_thread_dup_title (gap->thread);
  locate_gap (use->trace, gap, &target);
  sl_report_add_finding (report, "gaps", target,
                         _ ("The longest pause of a working lane is %s, on %s."),
                         sl_report_spell_time (report, gap->range.end - gap->range.start),
                         sl_report_spell_name (report, lane));
}

/* Programs get every row. People are spared those of lanes that hardly work. */
static void
report_lanes (SlReport *report, const SlRun *run, SlJob *job)
{
  g_autoptr (SlLaneUse) use = sl_lane_use_new (run->trace, run->scope, run->max_rows, 0, job);
  g_autoptr (GArray) ranked = use != NULL ? sl_lane_use_dup_ranked (use) : NULL;
  g_autoptr (SlLaneUse) working = NULL;
  g_autoptr (GPtrArray) busiest = NULL;
  g_autoptr (GArray) overlaps = NULL;
  g_autoptr (GArray) telling = NULL;
  gint64 min_busy = 0;
  SlMedium hidden_in;

  if (use == NULL)
    return;
  if (ranked->len > 0 && run->scope.lanes == NULL)
    min_busy = g_array_index (ranked, SlBusyLane, 0).busy / IDLE_DIVISOR;
  busiest =
      sl_lane_use_dup_busiest (use, run->scope.lanes != NULL ? MAX_CHOSEN_LANES : MAX_USUAL_LANES);
  if ((overlaps = sl_overlaps_find (run->trace, busiest, run->scope, job)) == NULL ||
      (working = sl_lane_use_new (run->trace, run->scope, run->max_rows, min_busy, job)) == NULL)
    return;
  telling = dup_telling_overlaps (overlaps, run, min_busy);

  /* A compiler's one thread is always busy, which is no news. */
  hidden_in = sl_run_is_build (run) && overlaps->len == 0 ? SL_IN_TERMINAL : 0;
  if (busiest->len > 0 && run->scope.items == NULL &&
      sl_report_find_table (report, "self_times") != NULL)
    tell_lanes (report, working, &g_array_index (ranked, SlBusyLane, 0));
  sl_report_add_amount (report, "start", NULL, SL_VALUE_MOMENT, use->range.start);
  sl_report_add_amount (report, "end", NULL, SL_VALUE_MOMENT, use->range.end);
  add_lanes (report, use, run->scope.items != NULL, hidden_in);
  add_gaps (report, use, SL_ANYWHERE & ~SL_IN_JSON);

  /* Between two matches a lane is not idle. */
  add_gaps (report, working,
            run->scope.items != NULL || (has_signals (run->trace) && run->scope.lanes == NULL)
                ? SL_ANYWHERE
                : hidden_in | SL_IN_JSON);
  add_overlaps (report, overlaps, SL_ANYWHERE & ~SL_IN_JSON);
  add_overlaps (report, telling, SL_IN_JSON);
}

const SlAnalysis sl_analysis_lanes = { applies, .report = report_lanes };
