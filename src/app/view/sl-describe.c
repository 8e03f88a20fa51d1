#include "app/view/sl-describe.h"

#include <glib/gi18n.h>

#include "analysis/sl-statistics.h"
#include "base/sl-strings.h"
#include "model/sl-event-reader.h"
#include "model/sl-schedule.h"
#include "report/sl-figures.h"

#define MAX_LINE 160

static char *
describe_text (const char *text, glong max_characters)
{
  return *text != '\0' ? sl_shorten (text, max_characters) : g_strdup (_ ("(unnamed)"));
}

char *
sl_describe_name (SlTrace *trace, SlSelection selection, glong max_characters)
{
  if (selection.counter != NULL)
    return describe_text (sl_counter_get_title (selection.counter), max_characters);
  return describe_text (
      sl_trace_get_string (trace, sl_trace_get_spans (trace)[selection.item].name), max_characters);
}

char *
sl_describe_subject (SlTrace *trace, SlSelection selection, glong max_characters)
{
  const char *detail =
      selection.item != SL_NO_ITEM
          ? sl_trace_get_detail (trace, &sl_trace_get_spans (trace)[selection.item])
          : "";

  return *detail != '\0' ? describe_text (detail, max_characters)
                         : sl_describe_name (trace, selection, max_characters);
}

char *
sl_describe_lane (SlLane *lane)
{
  g_autofree char *title = sl_process_dup_title (sl_lane_get_process (lane));
  g_autofree char *process = describe_text (title, MAX_LINE);
  g_autofree char *name = describe_text (sl_lane_get_name (lane), MAX_LINE);

  return g_strdup_printf ("%s / %s", process, name);
}

char *
sl_describe_length (SlTrace *trace, SlRange range)
{
  if (sl_trace_is_in_capture_order (trace))
    return g_strdup (_ ("unknown length"));
  return sl_time_format_exact (sl_trace_get_axis (trace), (SlTimeSum) range.end - range.start);
}

char *
sl_describe_capture (SlTrace *trace, SlSelection selection)
{
  g_autoptr (SlEventReader) reader = NULL;

  if (selection.counter != NULL || !sl_process_is_in_capture_order (sl_thread_get_process (
                                       sl_trace_get_thread_of (trace, selection.item))))
    return NULL;
  reader = sl_event_reader_new (trace);
  return sl_event_reader_dup_fact (reader, sl_trace_get_spans (trace)[selection.item].source,
                                   SL_FACT_TIME);
}

/* Takes @value. */
static void
add_line (GString *out, const char *format, char *value)
{
  g_string_append (out, out->len > 0 ? "\n" : "");
  g_string_append_printf (out, format, value);
  g_free (value);
}

static void
describe_sample (SlTrace *trace, SlSelection selection, GString *out)
{
  g_autoptr (SlEventReader) reader = sl_event_reader_new (trace);
  GString *value = g_string_new (NULL);
  gsize count;

  sl_event_reader_write_value (
      reader, selection.counter,
      &sl_counter_get_samples (selection.counter, &count)[selection.sample], value);
  add_line (out, _ ("Value: %s"), g_string_free (value, FALSE));
}

static void
describe_span (SlTrace *trace, const SlSpan *span, GString *out)
{
  SlAxis axis = sl_trace_get_axis (trace);

  if (*sl_trace_get_detail (trace, span) != '\0')
    add_line (out, "%s", sl_shorten (sl_trace_get_detail (trace, span), MAX_LINE));
  if (span->flags & SL_SPAN_INSTANT)
    return;
  add_line (out,
            span->flags & SL_SPAN_UNFINISHED ? _ ("Duration: %s, unfinished") : _ ("Duration: %s"),
            sl_time_format (axis, span->end - span->start));
  if (span->self != span->end - span->start)
    add_line (out, _ ("Self time: %s"), sl_time_format (axis, span->self));
}

char *
sl_describe_details (SlTrace *trace, SlSelection selection)
{
  GString *out = g_string_new (NULL);
  char *number = sl_describe_capture (trace, selection);

  if (selection.counter != NULL)
    describe_sample (trace, selection, out);
  else
    describe_span (trace, &sl_trace_get_spans (trace)[selection.item], out);
  if (number != NULL)
    add_line (out, _ ("Capture order: %s"), number);
  else
    add_line (out, _ ("Start: %s"),
              sl_format_moment (trace, sl_selection_get_time (trace, selection).start));
  add_line (out, "%s", sl_describe_lane (sl_selection_get_lane (trace, selection)));
  return g_string_free (out, FALSE);
}

static char *
describe_amount (const SlCounts *counts)
{
  guint64 samples = counts->stack_samples > 0 ? counts->stack_samples : counts->counter_samples;
  guint64 others = samples > 0 ? samples : counts->instants;
  gboolean is_of_intervals = counts->intervals > counts->stack_samples;
  guint64 count = is_of_intervals ? counts->intervals : others;
  g_autofree char *number = sl_format_count (count);

  if (is_of_intervals)
    return g_strdup_printf (ngettext ("%s interval", "%s intervals", count), number);
  if (counts->stack_samples + counts->counter_samples > 0)
    return g_strdup_printf (ngettext ("%s sample", "%s samples", count), number);
  return g_strdup_printf (ngettext ("%s instant", "%s instants", count), number);
}

char *
sl_describe_trace (SlTrace *trace)
{
  SlRange range = sl_trace_get_main_range (trace);
  guint n_cpus = sl_trace_get_cpus (trace)->len;
  SlCounts counts = sl_statistics_count (trace, SL_SCOPE_ALL);
  g_autofree char *amount = n_cpus > 0 && counts.intervals == 0
                                ? g_strdup_printf (ngettext ("%u CPU", "%u CPUs", n_cpus), n_cpus)
                                : describe_amount (&counts);
  g_autofree char *length = sl_time_format (sl_trace_get_axis (trace), range.end - range.start);

  /* Translators: the subtitle of a trace that is still being read or written: what it holds, and
   * its length. */
  return g_strdup_printf (sl_trace_is_partial (trace) ? _ ("So far: %s · %s") : "%s · %s", amount,
                          sl_trace_is_in_capture_order (trace) ? _ ("capture order, not time")
                                                               : length);
}
