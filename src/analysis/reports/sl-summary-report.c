#include "analysis/reports/sl-summary-report.h"

#include <glib/gi18n.h>

#include "analysis/build/sl-jobs.h"
#include "analysis/sl-statistics.h"
#include "base/sl-strings.h"
#include "model/sl-moments.h"

#define MAX_UNDRAWN_NAMED 3

typedef struct
{
  SlReport *report;
  SlMedium hidden_in;
} Summary;

static void
add_amount (const Summary *self,
            const char *id,
            const char *title,
            SlValueType type,
            SlTimeSum amount)
{
  sl_report_add_fact (self->report,
                      (SlReportColumn){ id, title, type, .hidden_in = self->hidden_in },
                      (SlValue){ .amount = amount });
}

static void
add_if_any (const Summary *self, const char *id, const char *title, guint64 count)
{
  add_amount (self, id, count > 0 ? title : NULL, SL_VALUE_COUNT, count);
}

static void
take_text (const Summary *self, const char *id, const char *title, SlValueType type, char *text)
{
  sl_report_add_fact (self->report,
                      (SlReportColumn){ id, title, type, .hidden_in = self->hidden_in },
                      (SlValue){ .text = text });
  g_free (text);
}

static char *
list_commonest (SlTrace *trace, const GArray *undrawn)
{
  GString *list = g_string_new (NULL);

  for (guint i = 0; i < MIN (undrawn->len, MAX_UNDRAWN_NAMED); i++)
    {
      const SlUndrawn *kind = &g_array_index (undrawn, SlUndrawn, i);
      g_autofree char *count = sl_format_count (kind->count);

      g_string_append_printf (list, "%s%s (%s)", i > 0 ? ", " : "",
                              sl_trace_get_string (trace, kind->name), count);
    }
  return g_string_free (list, FALSE);
}

static void
add_undrawn (const Summary *self, SlTrace *trace, const SlCounts *counts)
{
  g_autoptr (GArray) named = sl_trace_dup_undrawn (trace);
  GString *by_phase = g_string_new ("{");
  guint64 sum = 0;

  for (int phase = '!'; phase <= '~'; phase++)
    if (counts->undrawn[phase] > 0)
      {
        sl_json_write_string (g_string_append (by_phase, sum > 0 ? ", " : ""),
                              &(char){ (char) phase }, 1);
        g_string_append_printf (by_phase, ": %" G_GUINT64_FORMAT, counts->undrawn[phase]);
        sum += counts->undrawn[phase];
      }
  for (guint i = 0; i < named->len; i++)
    {
      const SlUndrawn *kind = &g_array_index (named, SlUndrawn, i);

      sl_json_write_string (g_string_append (by_phase, sum > 0 ? ", " : ""),
                            sl_trace_get_string (trace, kind->name), -1);
      g_string_append_printf (by_phase, ": %" G_GUINT64_FORMAT, kind->count);
      sum += kind->count;
    }
  take_text (self, "not_drawn", NULL, SL_VALUE_JSON,
             g_string_free (g_string_append_c (by_phase, '}'), FALSE));
  add_if_any (self, NULL, N_ ("Not drawn"), sum);
  if (named->len > 0)
    take_text (self, NULL, N_ ("Chiefly"), SL_VALUE_TEXT, list_commonest (trace, named));
}

static void
add_range (const Summary *self, SlTrace *trace, SlRange range)
{
  SlAxis axis = sl_trace_get_axis (trace);
  g_autofree char *start = sl_trace_format_time (trace, range.start);
  g_autofree char *end = sl_trace_format_time (trace, range.end);

  add_amount (self, "start", NULL, SL_VALUE_MOMENT, range.start);
  add_amount (self, "end", NULL, SL_VALUE_MOMENT, range.end);
  if (sl_trace_is_in_capture_order (trace))
    return;
  /* Translators: a range of time, from its start to its end. */
  take_text (self, NULL, N_ ("Range"), SL_VALUE_TEXT, g_strdup_printf (_ ("%s to %s"), start, end));
  take_text (self, NULL, N_ ("Duration"), SL_VALUE_TEXT,
             sl_time_format_exact (axis, range.end - range.start));
}

void
sl_report_add_summary (SlReport *report, SlTrace *trace, SlScope scope, SlMedium media)
{
  const Summary self = { report, SL_ANYWHERE & ~media };
  SlCounts counts = sl_statistics_count (trace, scope);
  SlLaneCounts lanes = sl_statistics_count_lanes (trace, scope.lanes);
  guint n_earlier = sl_parts_count_earlier_runs (sl_trace_get_parts (trace));

  add_amount (&self, "processes", N_ ("Processes"), SL_VALUE_COUNT, lanes.processes);
  add_amount (&self, "threads", N_ ("Threads"), SL_VALUE_COUNT, lanes.threads);
  add_amount (&self, "events", N_ ("Events read"), SL_VALUE_COUNT, counts.events);
  add_amount (&self, "intervals", N_ ("Intervals"), SL_VALUE_COUNT, counts.intervals);
  add_if_any (&self, "unfinished", N_ ("Unfinished"), counts.unfinished);
  add_if_any (&self, "instants", N_ ("Instants"), counts.instants);
  add_if_any (&self, "counter_samples", N_ ("Counter samples"), counts.counter_samples);
  if (sl_trace_get_counts (trace)->stack_samples > 0)
    add_amount (&self, "stack_samples", N_ ("Stack samples"), SL_VALUE_COUNT, counts.stack_samples);
  add_if_any (&self, "flows", N_ ("Flows"), counts.flows);
  add_amount (&self, "warnings", NULL, SL_VALUE_COUNT,
              sl_problems_get_total (sl_trace_get_problems (trace)));
  add_undrawn (&self, trace, &counts);
  if (n_earlier > 0)
    add_amount (&self, "earlier_builds", N_ ("Earlier builds"), SL_VALUE_COUNT, n_earlier);
  add_amount (&self, NULL, N_ ("Lanes"), SL_VALUE_COUNT, lanes.lanes);
  add_range (&self, trace, sl_range_clip (scope.range, sl_trace_get_range (trace)));
}

static gboolean
applies (const SlRun *run)
{
  return !sl_run_is_build (run) && !sl_trace_has_jobs (run->trace);
}

static void
report_summary (SlReport *report, const SlRun *run, SlJob *job)
{
  sl_report_add_summary (report, run->trace, run->scope, SL_IN_TERMINAL | SL_IN_HTML);
}

const SlAnalysis sl_analysis_summary = { applies, .report = report_summary };
