#include "export/save/sl-page-report.h"

#include <glib/gi18n.h>

#include "analysis/sl-statistics.h"
#include "base/sl-strings.h"
#include "export/save/sl-page-chart.h"

#define MAX_ROWS 200
#define MAX_NAME_LENGTH 300

static const char style[] =
    ":root { color-scheme: light dark; --line: #8884; }\n"
    "body { font: 15px/1.45 system-ui, sans-serif; max-width: 1400px; margin: 2em auto;"
    " padding: 0 1.5em; }\n"
    "h1 { font-size: 1.6em; margin-bottom: .5em; overflow-wrap: anywhere; }\n"
    "h2 { font-size: 1.15em; margin-top: 1.8em; }\n"
    "dl { display: flex; flex-wrap: wrap; gap: .6em 2.5em; margin: 0 0 1.5em; }\n"
    "dt, p { opacity: .7; font-size: .9em; }\n"
    "dd { margin: 0; font-weight: 600; }\n"
    "img { max-width: 100%; border: 1px solid var(--line); border-radius: 8px; }\n"
    "table { border-collapse: collapse; width: 100%; font-variant-numeric: tabular-nums; }\n"
    "th, td { padding: .3em .7em; border-bottom: 1px solid var(--line); text-align: right;"
    " white-space: nowrap; }\n"
    "tr > :first-child { text-align: left; white-space: normal; overflow-wrap: anywhere;"
    " width: 100%; }\n";

static void
append_element (GString *out, const char *tag, const char *text)
{
  g_autofree char *shown = sl_shorten (text, MAX_NAME_LENGTH);
  g_autofree char *escaped = g_markup_escape_text (shown, -1);

  g_string_append_printf (out, "<%s>%s</%s>", tag, escaped, tag);
}

static void
take_element (GString *out, const char *tag, char *text)
{
  append_element (out, tag, text);
  g_free (text);
}

static void
write_head (const char *title, GString *out)
{
  g_string_append (out, "<!DOCTYPE html>\n<html>\n<head>\n<meta charset=\"utf-8\">\n"
                        "<meta name=\"viewport\" content=\"width=device-width\">\n"
                        "<meta name=\"generator\" content=\"Spanlane " PACKAGE_VERSION "\">\n");
  append_element (out, "title", title);
  g_string_append_printf (out, "\n<style>\n%s</style>\n</head>\n<body>\n", style);
  append_element (out, "h1", title);
}

static void
take_fact (GString *out, const char *label, char *value)
{
  append_element (g_string_append (out, "<div>"), "dt", label);
  take_element (out, "dd", value);
  g_string_append (out, "</div>\n");
}

static void
write_count (GString *out, const char *label, guint64 count)
{
  if (count > 0)
    take_fact (out, label, sl_format_count (count));
}

static void
write_summary (const SlWriteSetup *setup, GString *out)
{
  SlTrace *trace = setup->trace;
  SlRange range = sl_range_clip (setup->range, sl_trace_get_range (trace));
  SlCounts counts = sl_statistics_count (trace, setup->range, setup->lanes);

  g_string_append (out, "\n<dl>\n");
  if (!sl_trace_is_in_capture_order (trace))
    take_fact (out, _ ("Duration"),
               sl_time_format (sl_trace_get_axis (trace), range.end - range.start));
  write_count (out, _ ("Intervals"), counts.intervals);
  write_count (out, _ ("Unfinished"), counts.unfinished);
  write_count (out, _ ("Instants"), counts.instants);
  write_count (out, _ ("Counter samples"), counts.counter_samples);
  write_count (out, _ ("Flows"), counts.flows);
  g_string_append (out, "</dl>\n");
}

static void
write_row (SlTrace *trace, const SlNameStatistics *row, GString *out)
{
  const SlTimeSum times[] = { row->total, row->self, row->min, row->mean,
                              row->p50,   row->p95,  row->max };

  append_element (g_string_append (out, "<tr>"), "td", sl_trace_get_string (trace, row->name));
  take_element (out, "td", sl_format_count (row->count));
  for (gsize i = 0; i < G_N_ELEMENTS (times); i++)
    take_element (out, "td", sl_time_format_cell (sl_trace_get_axis (trace), times[i]));
  g_string_append (out, "</tr>\n");
}

static void
write_statistics (SlTrace *trace, const GArray *names, guint n_more, GString *out)
{
  const char *titles[] = { _ ("Name"), _ ("Count"),  _ ("Total"), _ ("Self"), _ ("Min"),
                           _ ("Mean"), _ ("Median"), _ ("p95"),   _ ("Max") };
  g_autofree char *count = sl_format_count (n_more);

  append_element (out, "h2",
                  sl_trace_get_axis (trace) == SL_AXIS_CYCLES ? _ ("Statistics, in cycles")
                                                              : _ ("Statistics"));
  g_string_append (out, "\n<table>\n<tr>");
  for (gsize i = 0; i < G_N_ELEMENTS (titles); i++)
    append_element (out, "th", titles[i]);
  g_string_append (out, "</tr>\n");
  for (guint i = 0; i < names->len; i++)
    write_row (trace, &g_array_index (names, SlNameStatistics, i), out);
  g_string_append (out, "</table>\n");
  if (n_more > 0)
    take_element (out, "p",
                  g_strdup_printf (ngettext ("%s more name is not listed.",
                                             "%s more names are not listed.", n_more),
                                   count));
}

gboolean
sl_page_report_write (const SlWriteSetup *setup, GString *out, GError **error)
{
  g_autofree char *title = sl_trace_dup_name (setup->trace);
  guint n_more = 0;
  g_autoptr (GArray) names = sl_statistics_of_leading_names (
      setup->trace, setup->range, setup->lanes, MAX_ROWS, &n_more, setup->job);

  if (!sl_job_check (setup->job, error))
    return FALSE;
  write_head (title, out);
  write_summary (setup, out);
  if (!sl_page_chart_write (setup, out, error))
    return FALSE;
  if (names->len > 0)
    write_statistics (setup->trace, names, n_more, out);
  append_element (out, "p",
                  _ ("This page holds the trace itself. Open it in Spanlane to explore it."));
  g_string_append_c (out, '\n');
  return TRUE;
}
